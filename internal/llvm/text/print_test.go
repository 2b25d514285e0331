package text

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// printedFiles returns the files of testdata by name. After its first line, each is as Print writes it.
func printedFiles(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.ll")
	files := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, files[filepath.Base(path)], _ = strings.Cut(string(data), "\n")
	}
	if len(files) == 0 {
		t.Fatal("testdata is empty")
	}
	return files
}

func TestFilesPrintAsTheyAre(t *testing.T) {
	for name, source := range printedFiles(t) {
		t.Run(name, func(t *testing.T) {
			if err := verify.Module(mustRead(t, source, llvm.Options{Debug: true})); err != nil {
				t.Error(err)
			}
			requireEqual(t, source, reprint(t, source))
			requireEqual(t, source, reprint(t, strings.NewReplacer("\n", "\r\n", "  ", "\t", ", !", ",\t!", " = ", "\n=\n").Replace(source)))
		})
	}
}

// LLVM accepts what is printed, and what LLVM prints of it reads the same.
func TestFilesPassThroughLLVM(t *testing.T) {
	for name, source := range printedFiles(t) {
		t.Run(name, func(t *testing.T) {
			m := mustRead(t, string(tools.Run(t, tools.LLVMDis, tools.Bitcode(t, source))), llvm.Options{Debug: true})
			if !strings.Contains(source, "source_filename") {
				m.SourceName = ""
			}
			requireEqual(t, source, string(Print(m)))
		})
	}
}

func TestNamesBecomeUnique(t *testing.T) {
	m := ir.NewContext().NewModule()
	for _, v := range []struct {
		name    string
		linkage ir.Linkage
		member  ir.Type
	}{{"x", ir.Internal, ir.I8}, {"", ir.Private, ir.I8}, {"x", ir.External, ir.I16}, {"x.1", ir.Weak, ir.I16}} {
		t := m.Intern(ir.TypeInfo{Kind: ir.KindStruct, Name: "s", Members: []ir.Type{v.member}})
		m.Add(&ir.Global{Name: v.name, Linkage: v.linkage, Type: t, Init: m.Undef(t)}, 0)
	}
	requireEqual(t, `
%s = type { i8 }
%s.1 = type { i16 }

@x.2 = internal global %s undef
@0 = private global %s undef
@x = global %s.1 undef
@x.1 = weak global %s.1 undef
`, string(Print(m)))
}

func TestNamesOfOverloads(t *testing.T) {
	var calls string
	for _, t := range []string{
		"i1", "half", "bfloat", "fp128", "x86_fp80", "ppc_fp128", "<3 x ptr addrspace(2)>", "[2 x { double, %named }]",
		`target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)`,
	} {
		calls += "call i1 @llvm.is.constant(" + t + " poison)\n"
	}
	printed := reprint(t, "%named = type { i8 }\n"+inBody(calls))
	// LLVM corrects a name that is wrong.
	corrected := string(tools.Run(t, tools.LLVMDis, tools.Bitcode(t, printed)))
	for line := range strings.Lines(printed) {
		if strings.Contains(line, " call ") && !strings.Contains(corrected, line) {
			t.Errorf("LLVM changed %sin\n%s", line, corrected)
		}
	}
}

func TestLifetimeMarkersNameAllocas(t *testing.T) {
	printed := reprint(t, inBody(`%a = alloca i32 %b = bitcast i32* %a to i8*
		call void @llvm.lifetime.start(i64 4, i8* %b) call void @llvm.lifetime.end(i64 4, ptr %p)`))
	if !strings.Contains(printed, "start.p0(ptr %3)") || !strings.Contains(printed, "end.p0(ptr poison)") {
		t.Errorf("got\n%s", printed)
	}
}

func TestPrintInst(t *testing.T) {
	f := mustRead(t, inBody(`%n = call i32 @llvm.ctpop(i32 %i) nounwind, !note !{}
		switch i32 %n, label %out [ i32 1, label %out ] out:`), llvm.Options{}).Funcs()[0]
	insts := f.Blocks[ir.Entry].Insts
	requireEqual(t, "%3 = call i32 @llvm.ctpop.i32(i32 %0)", PrintInst(f, insts[0]))
	requireEqual(t, "switch i32 %3, label %4 [ i32 1, label %4 ]", PrintInst(f, insts[1]))
	f.Blocks[ir.Entry].Insts = insts[1:]
	requireEqual(t, "switch i32 %deleted.3, label %3 [ i32 1, label %3 ]", PrintInst(f, insts[1]))
}

func BenchmarkPrint(b *testing.B) {
	m := mustRead(b, sample(200, 100), llvm.Options{})
	b.ReportAllocs()
	for b.Loop() {
		b.SetBytes(int64(len(Print(m))))
	}
}
