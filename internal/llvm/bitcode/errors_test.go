package bitcode_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

func requireError(t *testing.T, code, want string) {
	t.Helper()
	if _, err := read(code, llvm.Options{}); err == nil || !strings.Contains(err.Error(), want) || diag.From(err).Pos == diag.NoPos {
		t.Errorf("got %v, want an error with a place and %q", err, want)
	}
}

func nested(open, inner, end string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(end, levels)
}

func deepType(depth int) string { return "@g = external global " + nested("[1 x ", "i8", "]", depth-1) }

func deepConstant(depth int) string {
	const address = "i64 ptrtoint (ptr @g to i64)"
	return "@g = global " + nested("i64 xor ("+address+", ", address, ")", depth-2)
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ want, source string }{
		{"a scalable vector", "declare void @f(<vscale x 2 x i32>)"},
		{"an ifunc", "@i = ifunc void (), ptr @r\ndefine ptr @r() { ret ptr null }"},
		{"indirectbr", "define void @f(ptr %p) { indirectbr ptr %p, [label %a]\na: ret void }"},
		{"blockaddress", "@g = global ptr blockaddress(@f, %a)\ndefine void @f() { br label %a\na: ret void }"},
		{"callbr", `define void @f() { callbr void asm "", ""() to label %a []` + "\na: ret void }"},
		{"funclet", "define void @f() personality ptr @f { invoke void @f() to label %a unwind label %b\n" +
			"a: ret void\nb: %pad = cleanuppad within none []\ncleanupret from %pad unwind to caller }"},
		{"the limit is 1 to 65536", "declare void @f(<65537 x i8>)"},
		{"a type is nested deeper", deepType(ir.MaxDepth + 1)},
		{"a constant is nested deeper", deepConstant(ir.MaxDepth + 1)},
	} {
		t.Run(c.want, func(t *testing.T) { requireError(t, string(tools.Bitcode(t, c.source)), c.want) })
	}
}

func TestNestingUpToTheLimit(t *testing.T) {
	for _, source := range []string{deepType(ir.MaxDepth), deepConstant(ir.MaxDepth)} {
		if _, err := read(string(tools.Bitcode(t, source)), llvm.Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestTwoModules(t *testing.T) {
	code := load(t, "llvm22.bc")
	requireError(t, code+code[4:], "more than a single module")
}

func TestEveryTruncation(t *testing.T) {
	code := load(t, "llvm23.bc")
	for size := 4; size < len(code); size++ {
		requireError(t, code[:size], "truncated bitcode")
	}
}

// requireNoFault holds that any input gives a module, or an error that blames the input.
func requireNoFault(t *testing.T, code []byte, debug bool) {
	if _, err := read("BC\xc0\xde"+string(code), llvm.Options{Debug: debug}); err != nil && strings.Contains(err.Error(), "internal compiler error") {
		t.Fatalf("%v %v", err, diag.From(err).Notes)
	}
}

func TestFlippedBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtures {
		whole := load(t, name+".bc")[4:]
		for round := range 1500 {
			code := []byte(whole)
			for range 1 + round%3 {
				code[random.IntN(len(code))] ^= 1 << random.IntN(8)
			}
			requireNoFault(t, code, round%4 != 0)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range fixtures {
		f.Add([]byte(load(f, name+".bc")[4:]), true)
	}
	f.Fuzz(requireNoFault)
}
