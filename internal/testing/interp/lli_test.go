// The interpreter against lli, which compiles the same IR for this processor.

package interp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/randprog"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

const hostLayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

// lli runs statements, which fill @out with so many bytes, and returns those.
func lli(t *testing.T, definitions, statements string, size int) ([]byte, error) {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the programs are for x86-64 Linux")
	}
	source := fmt.Sprintf(`%s
@out = global [%[3]d x i8] zeroinitializer, align 256
declare i64 @write(i32, ptr, i64)
define i32 @main() {
%[2]s
call i64 @write(i32 1, ptr @out, i64 %[3]d)
ret i32 0
}`, definitions, statements, size)
	// The system's libgcc may be too old to convert to bfloat.
	return tools.Try(t, tools.Lli, []byte(source), "-O0", "-fast-isel=false", "-dlopen", tools.File(t, "spirv-tools/lib/libgcc_s.so.1"), "-")
}

func mustLli(t *testing.T, definitions, statements string, size int) []byte {
	t.Helper()
	out, err := lli(t, definitions, statements, size)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// bytesGlobal defines a variable that holds content.
func bytesGlobal(name string, content []byte) string {
	var escaped strings.Builder
	for _, b := range content {
		fmt.Fprintf(&escaped, `\%02X`, b)
	}
	return fmt.Sprintf("@%s = global [%d x i8] c\"%s\", align 256\n", name, len(content), &escaped)
}

// outAt returns the operand that points into @out.
func outAt(offset int) string { return fmt.Sprintf("ptr getelementptr (i8, ptr @out, i64 %d)", offset) }

// resultSize is the room that each result has in @out.
const resultSize = 32

func load(t *testing.T, m *interp.Machine, typ ir.Type, buffer interp.Value, offset int) interp.Value {
	t.Helper()
	v, err := m.Load(typ, buffer, uint64(offset))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestCasesOnLli(t *testing.T) {
	var defined []testCase
	definitions := fmt.Sprintf("target datalayout = %q\n%s", hostLayout, shared)
	for _, c := range cases() {
		if _, reason := c.stop(); reason == nil && !c.open {
			definitions += c.functions(fmt.Sprint(len(defined)))
			defined = append(defined, c)
		}
	}
	module := read(t, definitions)
	typeOf := func(i int) ir.Type { return module.Info(module.Lookup(fmt.Sprint("got", i)).Type).Elem }
	var statements strings.Builder
	for i := range defined {
		fmt.Fprintf(&statements, "%%r%d = call %s @got%[1]d()\nstore %[2]s %%r%[1]d, %[3]s\n", i, module.TypeString(typeOf(i)), outAt(i*resultSize))
	}
	m := interp.New(module, interp.Options{})
	out := m.Alloc(mustLli(t, definitions, statements.String(), len(defined)*resultSize))
	for i, c := range defined {
		want, err := m.Call(fmt.Sprint("want", i))
		if got := load(t, m, typeOf(i), out, i*resultSize); err != nil || !interp.Refines(m.Context, typeOf(i), want, got) {
			t.Errorf("%slli gives %v; error %v", c.line, got, err)
		}
	}
}

// The programs keep to common types: with odd ones lli 22 often aborts, and gets some values wrong, such as a
// conversion from i129 to half that overflows.
func TestRandomProgramsOnLli(t *testing.T) {
	const programs = 20
	refused := 0
	for seed := range uint64(programs) {
		p := randprog.New(seed, randprog.Options{Results: 20, Plain: true, Portable: true, DataLayout: hostLayout})
		p.Module.Triple, p.Module.Lookup(randprog.Kernel).Conv = "", ir.ConvC
		got, err := p.Interpret(interp.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		flat := strings.NewReplacer(" addrspace(1)", "", "addrspacecast", "bitcast").Replace(string(text.Print(p.Module)))
		want, err := lli(t, flat+bytesGlobal("in", p.Input), "call void @"+randprog.Kernel+"(ptr @in, ptr @out)", p.OutputBytes)
		if err != nil {
			// Its code generator still gives up on about one program in forty.
			if refused++; !strings.Contains(err.Error(), "LLVM ERROR") || refused > programs/4 {
				t.Fatalf("seed %d: %v", seed, err)
			}
		} else if diff := p.Diff(want, got); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}
