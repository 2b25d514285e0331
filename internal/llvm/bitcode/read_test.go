package bitcode_test

// Each testdata/*.bc is made from the text beside it, and has to give the same module:
//
//	llvm-as-14 llvm14.ll
//	llvm-as-22 llvm22.ll
//	llvm-as-22 debug22.ll
//	clang-23 --target=spir64 -Xclang -disable-llvm-passes -emit-llvm -c llvm23.ll

import (
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/bitcode"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
	"github.com/spirea-gpu/spirea/internal/verify"
)

var fixtures = [...]string{"llvm14", "llvm22", "debug22", "llvm23"}

func load(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// read reads and verifies text or bitcode.
func read(data string, options llvm.Options) (*ir.Module, error) {
	reader := text.Read
	if bitcode.Is(data) {
		reader = bitcode.Read
	}
	options.Check = verify.NewChecker
	m, err := reader(ir.NewContext(), diag.NewFile("input", data), options)
	if err != nil {
		return nil, err
	}
	return m, verify.Globals(m)
}

func printed(t testing.TB, data string, options llvm.Options) string {
	t.Helper()
	m, err := read(data, options)
	if err != nil {
		t.Fatal(err)
	}
	listing := string(text.Print(m))
	for _, g := range m.Globals {
		if g.Hints != ir.NoType {
			listing += fmt.Sprintf("; %s has the hints %s\n", g, m.TypeString(g.Hints))
		}
	}
	return listing
}

func requireSameModule(t *testing.T, source, code string) {
	t.Helper()
	for _, options := range []llvm.Options{{}, {Debug: true}, {Debug: true, Pool: parallel.New(t.Context(), 4)}} {
		if diff := cmp.Diff(printed(t, source, options), printed(t, code, options)); diff != "" {
			t.Errorf("with Debug %v (-text +bitcode):\n%s", options.Debug, diff)
		}
	}
}

func TestBitcodeGivesWhatTextDoes(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) { requireSameModule(t, load(t, name+".ll"), load(t, name+".bc")) })
	}
}

func TestOutputOfClang(t *testing.T) {
	const program = `
		typedef struct { float4 at; int weights[3]; } sample;
		constant char name[] = "blur";
		static float weigh(const sample *s, int i) { return s->at.y * s->weights[i]; }
		kernel void blur(read_only image2d_t in, global sample *out, int n) {
			for (int i = 0; i < n; i++) {
				sample s = out[i];
				out[i].at = read_imagef(in, (int2)(i, name[i])) * weigh(&s, i % 3);
			}
		}`
	for _, clang := range []tools.Program{tools.Clang14, tools.Clang19, tools.Clang22} {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(string(clang)+level, func(t *testing.T) {
				t.Parallel()
				output := func(form string) string {
					return string(tools.Run(t, clang, []byte(program), "--target=spir64", "-xcl", "-g", level, "-emit-llvm", form, "-o", "-", "-"))
				}
				requireSameModule(t, output("-S"), output("-c"))
			})
		}
	}
}

func TestWrapperAndPadding(t *testing.T) {
	code := load(t, "llvm22.bc")
	var header []byte
	for _, word := range []uint32{0x0B17C0DE, 0, 20, uint32(len(code)), 0} {
		header = binary.LittleEndian.AppendUint32(header, word)
	}
	requireSameModule(t, code, string(header)+code+"trailing bytes")
	requireSameModule(t, code, code+strings.Repeat("\x00", 13))
	requireError(t, string(header)+code[:100], "truncated bitcode")
	requireError(t, string(header[:9]), "truncated bitcode")
	requireError(t, string(header)+strings.Repeat("x", len(code)), "not LLVM bitcode")
}

func TestPositionsAreInTheFileAndInOrder(t *testing.T) {
	code := load(t, "llvm22.bc")
	m, err := read(code, llvm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := m.Lookup("integers").Body
	last := f.Global.Pos
	for v := range f.All() {
		pos := f.Insts[v].Pos
		if pos <= last || int(pos) > len(code) {
			t.Fatalf("%s is at %d, after %d", text.PrintInst(f, v), pos, last)
		}
		last = pos
	}
}

// unrolled returns the bitcode of functions that look like those of unoptimized code.
func unrolled(t testing.TB, functions, steps int) (code string, instructions int) {
	var source strings.Builder
	source.WriteString("declare i32 @mix(i32, i32)\n")
	for f := range functions {
		fmt.Fprintf(&source, "define void @f%d(ptr %%p) {\n", f)
		for i := range steps {
			fmt.Fprintf(&source, "%%at%[1]d = getelementptr i32, ptr %%p, i64 %[2]d\n%%old%[1]d = load i32, ptr %%at%[1]d\n"+
				"%%sum%[1]d = add i32 %%old%[1]d, 1\n%%new%[1]d = call i32 @mix(i32 %%old%[1]d, i32 %%sum%[1]d)\n"+
				"store i32 %%new%[1]d, ptr %%at%[1]d\n", i, i%64)
		}
		source.WriteString("ret void\n}\n")
	}
	return string(tools.Bitcode(t, source.String())), 5 * functions * steps
}

func readOnly(t testing.TB, code string) {
	if _, err := bitcode.Read(ir.NewContext(), diag.NewFile("input", code), llvm.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestRecordsAllocateNothing(t *testing.T) {
	allocations := func(steps int) float64 {
		code, _ := unrolled(t, 2, steps)
		return testing.AllocsPerRun(1, func() { readOnly(t, code) })
	}
	if few, many := allocations(100), allocations(2000); many > few+20 {
		t.Errorf("got %v allocations for 1,000 instructions and %v for 20,000", few, many)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, size := range [][2]int{{1, 20}, {200, 250}} {
		code, instructions := unrolled(b, size[0], size[1])
		b.Run(fmt.Sprint(instructions), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				readOnly(b, code)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*instructions), "ns/inst")
		})
	}
}
