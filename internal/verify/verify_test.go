package verify_test

import (
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/randprog"
	"github.com/spirea-gpu/spirea/internal/verify"
)

const prelude = `
%opaque = type opaque
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare void @wave() convergent
`

// body wraps instructions, which ";" separates, in a function.
func body(instructions string) string {
	return "define void @f(i32 %x, float %y, i1 %c, ptr %p, <2 x i32> %v) {\nentry:\n" +
		strings.ReplaceAll(instructions, "; ", "\n") + "\nret void\n}\n"
}

const (
	entryToken = "%e = call token @llvm.experimental.convergence.entry(); "
	heart      = `call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ]`
	wave       = `call void @wave() [ "convergencectrl"(token %e) ]`
)

// Each message must hold the text, and point at the line that holds "^", which is then removed.
var mistakes = []struct{ message, source string }{
	{"float, which is not an integer type", body("^add float %y, %y")},
	{"i32, which is not a floating-point type", body("add i32 %x, %x; ^fadd i32 %x, %x")},
	{"zext cannot convert i32 to i8", body("^zext i32 %x to i8")},
	{"bitcast cannot convert ptr to i64", body("^bitcast ptr %p to i64")},
	{"sitofp cannot convert <2 x i32> to float", body("^sitofp <2 x i32> %v to float")},
	{"cannot convert ptr to ptr", body("^addrspacecast ptr %p to ptr")},
	{"not an integer or pointer type", body("^icmp eq float %y, %y")},
	{"condition has type i32", body("^select i32 %x, i32 1, i32 2")},
	{"number below 4", body("^shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> <i32 0, i32 4>")},
	{"must be a constant", body("^shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v")},
	{"inserted element has type float", body("^insertelement <2 x i32> %v, float %y, i32 0")},
	{"no member with the index 1", body("getelementptr {i8}, ptr %p, i32 0, i32 0; ^getelementptr {i8}, ptr %p, i32 0, i32 1")},
	{"must be an i32 constant", body("^getelementptr {i8}, ptr %p, i32 0, i32 %x")},
	{"too many indices", body("^getelementptr i8, ptr %p, i32 0, i32 0")},
	{"%opaque, which is not a type with a size", body("^load %opaque, ptr %p")},
	{"not a type with a size", body("^alloca [2 x %opaque]")},
	{"address has type i32", body("^store i32 %x, i32 %x")},
	{"load cannot have the ordering release", body("load atomic i32, ptr %p acquire, align 4; ^load atomic i32, ptr %p release, align 4")},
	{"power of two of bytes", body("^atomicrmw add ptr %p, i24 1 monotonic, align 4")},
	{"not a floating-point type", body("^atomicrmw fadd ptr %p, i32 1 monotonic")},
	{"fails cannot have the ordering release", body("^cmpxchg ptr %p, i32 1, i32 2 seq_cst release")},
	{"fence cannot have the ordering monotonic", body("^fence monotonic")},

	{"returns i32, but @f returns void", body("^ret i32 %x; dead:")},
	{"entry block", body("br label %a; a:; ^br i1 %c, label %entry, label %b; b:")},
	{"duplicate case for -1", body("^switch i32 %x, label %a [ i32 -1, label %a i32 -1, label %a ]; a:")},
	{"dominate", body("br i1 %c, label %a, label %b; a:; %s = add i32 %x, 1; br label %b; b:; ^add i32 %s, 1")},
	{"dominate", body("^%s = add i32 %t, 1; %t = add i32 %x, 1")},
	{"dominate", body("br label %a; a:; ^%s = add i32 %s, 1")},
	{"dominate", body("br i1 %c, label %a, label %b; a:; %s = add i32 %x, 1; br label %b; b:; ^phi i32 [ %s, %entry ], [ %s, %a ]")},
	{"it has 1, and its block has 2", body("br i1 %c, label %a, label %a; a:; ^phi i32 [ 1, %entry ]")},
	{"different values", body("br i1 %c, label %a, label %a; a:; ^phi i32 [ 1, %entry ], [ 2, %entry ]")},
	{"not a predecessor", body("br label %a; a:; ^phi i32 [ 1, %a ]")},
	{"must come before", body("br label %a; a:; add i32 %x, 1; ^phi i32 [ 1, %entry ]")},

	{"argument 2 of llvm.smax must be i32", body("^call i32 @llvm.smax.i32(i32 %x, i8 1)") + "declare i32 @llvm.smax.i32(i32, i8)"},
	{"argument 2 of llvm.abs must be true or false",
		body("call i32 @llvm.abs.i32(i32 %x, i1 true); ^call i32 @llvm.abs.i32(i32 %x, i1 %c)") + "declare i32 @llvm.abs.i32(i32, i1)"},
	{"argument 2 of llvm.pow must be present", body("^call float @llvm.pow.f32(float %y)") + "declare float @llvm.pow.f32(float)"},
	{"result of llvm.sqrt must be a floating", body("^call i32 @llvm.sqrt.i32(i32 %x)") + "declare i32 @llvm.sqrt.i32(i32)"},
	{"even number of bytes", body("^call i8 @llvm.bswap.i8(i8 1)") + "declare i8 @llvm.bswap.i8(i8)"},
	{"byval", body("^call void @wave(i32 byval(i8) %x)")},

	{"phi has type token", body(entryToken + "br label %a; a:; ^phi token [ %e, %entry ]")},
	{"must stand in the entry block", body("br label %a; a:; ^" + entryToken)},
	{"must come from", body(`^call void @wave() [ "convergencectrl"(token none) ]`)},
	{"loop that does not define it", body(entryToken + "br label %a; a:; ^" + wave + "; br i1 %c, label %a, label %b; b:")},
	{"two calls", body(entryToken + "br label %a; a:; " + heart + "; ^" + heart + "; br i1 %c, label %a, label %b; b:")},

	{"must return void", "^define spir_kernel i32 @k() { ret i32 0 }"},
	{"parameter of a function has type token", "^declare void @g(token)"},
	{"not a type with a size", "^@g = global %opaque undef"},
	{"trunc cannot convert i8 to i32", "^@g = global i32 trunc (i8 ptrtoint (ptr @g to i8) to i32)"},
	{"cycle of aliases", "^@a = alias i8, ptr @b\n@b = alias i8, ptr getelementptr (i8, ptr @a, i32 1)"},
}

func check(source string) (line string, err error) {
	file := diag.NewFile("test.ll", source)
	m, err := text.Read(ir.NewContext(), file, llvm.Options{Check: verify.NewChecker})
	if err == nil {
		err = verify.Globals(m)
	}
	if err != nil {
		_, _, line = file.Line(diag.From(err).Pos)
	}
	return line, err
}

func TestMistakes(t *testing.T) {
	for _, m := range mistakes {
		before, after, _ := strings.Cut(prelude+m.source, "^")
		want, _, _ := strings.Cut(after, "\n")
		if line, err := check(before + after); err == nil || !strings.Contains(err.Error(), m.message) || line != want {
			t.Errorf("want %q at %q, got %v at %q", m.message, want, err, line)
		}
	}
}

func TestOddButLegal(t *testing.T) {
	for _, source := range []string{
		body("ret void; dead:; %s = add i32 %s, 1; br label %dead; more:"),
		body("br label %b; a:; add i32 %s, 1; ret void; b:; %s = add i32 %x, 1; br label %a; end:"),
		body("getelementptr {i8, i8}, ptr %p, <2 x i32> %v, <2 x i32> splat (i32 1)"),
		body("call i32 @wave(float %y)"),
		body(`call void asm "nop", ""()`),
		body(entryToken + "br label %a; a:; " + heart + "; br i1 %c, label %a, label %b; b:; " + wave),
	} {
		if _, err := check(prelude + source); err != nil {
			t.Errorf("%v in\n%s", err, source)
		}
	}
}

// A damaged file can give an instruction any operation, operand or type. None may cause a panic.
func TestDamageIsReportedAsSuch(t *testing.T) {
	f := randprog.New(1, randprog.Options{Results: 4}).Module.Lookup(randprog.Kernel).Body
	checker, refused := verify.NewChecker(), 0
	try := func() {
		if err := diag.Catch(func() { checker(f) }); err != nil {
			if refused++; strings.Contains(err.Error(), "internal compiler error") {
				t.Fatal(err, diag.From(err).Notes)
			}
		}
	}
	for v := range f.All() {
		in, args := f.Insts[v], f.Args(v)
		for op := range ir.NumOps {
			f.Insts[v].Op = op
			try()
		}
		for _, other := range []ir.Type{ir.NoType, ir.Void, ir.Label, ir.Token, ir.Ptr, f.Global.Type} {
			f.Insts[v] = in
			f.Insts[v].Type = other
			try()
		}
		f.Insts[v] = in
		for i, arg := range args {
			for _, other := range []ir.Value{ir.None, v, 1 << 20, ir.Block(99999).Value(), ir.NoMD.Value(), f.Bool(true)} {
				args[i] = other
				try()
			}
			args[i] = arg
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func BenchmarkBody(b *testing.B) {
	f := randprog.New(1, randprog.Options{Results: 400, Plain: true}).Module.Lookup(randprog.Kernel).Body
	checker := verify.NewChecker()
	for b.Loop() {
		checker(f)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(f.Insts)), "ns/instruction")
}
