package text

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

func read(source string, opts llvm.Options) (*ir.Module, error) {
	return Read(ir.NewContext(), diag.NewFile("test.ll", source), opts)
}

func mustRead(t testing.TB, source string, opts llvm.Options) *ir.Module {
	t.Helper()
	m, err := read(source, opts)
	if err != nil {
		line, column, text := diag.NewFile("", source).Line(max(diag.From(err).Pos, 1))
		t.Fatalf("%d:%d: %v\n%.200s", line, column, err, text)
	}
	return m
}

// reprint reads source with debug information, and prints it.
func reprint(t testing.TB, source string) string {
	t.Helper()
	return string(Print(mustRead(t, source, llvm.Options{Debug: true})))
}

func requireEqual(t *testing.T, want, got string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// inBody wraps instructions in a function.
func inBody(instructions string) string {
	return "\ndefine void @test(i32 %i, ptr %p) {\n" + instructions + "\nret void\n}\n"
}

const debugNodes = ` !0 = distinct !DISubprogram() !1 = !DILocalVariable(scope: !0) !2 = !DILocation(line: 1, scope: !0)`

// Each old, rare or redundant spelling means what the plain one beside it does.
func TestSpellings(t *testing.T) {
	for _, test := range []struct{ name, spelled, plain string }{
		{"comments", "/* { \" */ @x = ; } \"\n global /**/ i8 0 ;", "@x = global i8 0"},
		{"braces in a body", inBody(`; }` + "\n" + `%"}" = add i32 1, /* } */ 2 call void asm "{", ";"()`),
			inBody(`add i32 1, 2 call void asm "{", ";"()`)},
		{"no spaces", `@x=global{i8,[1 x ptr]}{i8 1,[1 x ptr][ptr@x]}define{}@f(){ret{}{}}`,
			`@x = global { i8, [1 x ptr] } { i8 1, [1 x ptr] [ptr @x] } define {} @f() { ret {} zeroinitializer }`},
		{"escapes", `@"\67\\\zz" = global [2 x i8] c"\\\0a"`, `@"g\5C\5Czz" = global [2 x i8] [i8 92, i8 10]`},
		{"names of blocks", inBody(`br label %"a b" "a b": br label %-1.x -1.x: br label %add add:`),
			inBody("br label %1 br label %2 br label %3")},
		{"numbers with gaps", inBody(`%7 = add i32 %i, 1 %4000000000 = add i32 %7, 1 add i32 %4000000000, 1 add i32 %4000000001, 1`),
			inBody(`%a = add i32 %i, 1 %b = add i32 %a, 1 %c = add i32 %b, 1 add i32 %c, 1`)},
		{"a quoted number is a name", inBody(`%"1" = add i32 %i, 1 %1 = add i32 %i, 2 add i32 %"1", %1`),
			inBody(`%a = add i32 %i, 1 %b = add i32 %i, 2 add i32 %a, %b`)},
		{"integers", `@x = global { i8, i8, i16, i16, i72 } { i8 255, i8 257, i16 u0xFF, i16 s0xFF, i72 4722366482869645213695 }`,
			`@x = global { i8, i8, i16, i16, i72 } { i8 -1, i8 1, i16 255, i16 -1, i72 -1 }`},
		{"byte types", `@x = global b16 1`, `@x = global i16 1`},
		{"types before their definition", `@x = global %a zeroinitializer %a = type { %b } %b = type %c %c = type i8`,
			`%a = type { i8 } @x = global %a zeroinitializer`},
		{"typed pointers", `%n = type { %n*, [2 x %n] addrspace(1)*, void (%n)** } @x = global %n zeroinitializer
			@y = global i8* bitcast (%n* @x to i8*)` + inBody(`load <2 x i8 addrspace(3)*>, <2 x i8 addrspace(3)*>* %p`),
			`%n = type { ptr, ptr addrspace(1), ptr } @x = global %n zeroinitializer @y = global ptr @x` +
				inBody(`load <2 x ptr addrspace(3)>, ptr %p`)},
		{"a step of zero", `@x = global i8* getelementptr ([1 x i8], [1 x i8]* @x, i32 0, i64 0)`, `@x = global ptr @x`},
		{"named address spaces", `target datalayout = "P9-G1" @x = addrspace("G") global ptr addrspace(9) @f declare void @f()`,
			`target datalayout = "P9-G1" @x = addrspace(1) global ptr addrspace(9) @f declare void @f() addrspace(9)`},
		{"dropped flags", inBody(`zext nneg i32 %i to i64 or disjoint i32 %i, 1 icmp samesign ult i32 %i, 1
			getelementptr nusw i8, ptr %p, i32 1 ptrtoaddr ptr %p to i64`),
			inBody(`zext i32 %i to i64 or i32 %i, 1 icmp ult i32 %i, 1 getelementptr i8, ptr %p, i32 1 ptrtoint ptr %p to i64`)},
		{"inrange", `@x = global [2 x ptr] [ptr getelementptr inrange(0, 8) (i8, ptr @x, i8 1), ptr getelementptr (i8, ptr @x, inrange i8 1)]`,
			`@x = global [2 x ptr] [ptr getelementptr (i8, ptr @x, i8 1), ptr getelementptr (i8, ptr @x, i8 1)]`},
		{"ignored properties", `$x = comdat any @x = dso_local dllexport thread_local(localexec) local_unnamed_addr global ptr no_cfi @f,
			partition "p", comdat, code_model "large", no_sanitize_address declare ccc void @f() gc "g"`,
			`$x = comdat any @x = thread_local global ptr @f, comdat($x) declare void @f()`},
		{"unknown attributes", `declare noundef range(i8 0, 2) novel i8 @f(ptr nonnull initializes((0, 4)) captures(ret: address) novel(1))
			novel uwtable(sync) #0 #9 attributes #0 = { alignstack=8 allockind("alloc,zeroed") nounwind } attributes #0 = { noinline }`,
			`declare i8 @f(ptr) nounwind noinline`},
		{"folded attributes", `declare cc75 void @f(ptr captures(none) align(4)) memory(argmem: write, errnomem: none) declare void @g() memory(read, argmem: write)`,
			`declare spir_func void @f(ptr nocapture align 4) writeonly declare void @g()`},
		{"attributes end before the next statement",
			inBody("tail call void %p(i1 noundef true, ptr nonnull null) nofree\n cold\n br label %cold cold: notail call void %p() \"k\""),
			inBody(`call void %p(i1 true, ptr null) br label %b b: call void %p() "k"`)},
		{"old intrinsics", `declare void @llvm.lifetime.start.p0i8(i64, i8*)` + inBody(`%a = alloca i8 call void @llvm.lifetime.start.p0i8(i64 1, i8* %a)`),
			inBody(`%a = alloca i8 call void @llvm.lifetime.start.p0(ptr %a)`)},
		{"undeclared intrinsics", inBody(`call i32 @llvm.umax(i32 %i, i32 1) call void @llvm.novel(i32 %i)`),
			inBody(`call i32 @llvm.umax.i32(i32 %i, i32 1) call void @llvm.novel(i32 %i)`) + `declare void @llvm.novel(i32)`},
		{"unwinding", `define void @f(ptr %p) personality ptr @f { %r = invoke i8 %p() nounwind to label %ok unwind label %pad
			ok: ret void pad: %l = landingpad i32 cleanup catch ptr null resume i32 %l }`,
			`define void @f(ptr %p) { %r = call i8 %p() nounwind br i1 true, label %ok, label %pad ok: ret void pad: freeze i32 poison unreachable }`},
		{"use lists and summaries", `@x = global i8 0 uselistorder ptr @x, { 1, 0 } ^0 = module: (path: "a", hash: (0, 0)) ^1 = flags: 8
			define void @f(i8 %a) { ret void uselistorder i8 %a, { 1, 0 } } uselistorder_bb @f, %b, { 1, 0 }`,
			`@x = global i8 0 define void @f(i8) { ret void }`},
		{"metadata in line", `!a = !{!{!{}, !"s"}} !a = !{!0} !0 = !{}` + inBody(`load i8, ptr %p, !tbaa !{!{}}, !kept !{}`),
			`!a = !{!1, !0} !0 = !{} !1 = !{!2, !"s"} !2 = !{} !3 = !{}` + inBody(`load i8, ptr %p, !kept !3`)},
		{"debug intrinsics", inBody(`call void @llvm.dbg.declare(metadata ptr %p, metadata !1, metadata !DIExpression()), !dbg !2
			tail call void @llvm.dbg.value(metadata i32 %i, i64 0, metadata !1, metadata !DIExpression()) #0, !dbg !2
			#dbg_assign(i32 1, !1, !DIExpression(), !3, ptr %p, !DIExpression(), !2)`) + debugNodes + ` !3 = distinct !DIAssignID()`,
			inBody(`#dbg_declare(ptr %p, !1, !DIExpression(), !2) #dbg_value(i32 %i, !1, !DIExpression(), !2)
			#dbg_value(i32 1, !1, !DIExpression(), !DILocation(line: 1, scope: !0))`) + debugNodes},
		{"old and default fields", `!a = !{!DISubprogram(isLocal: true, virtuality: DW_VIRTUALITY_virtual, thisAdjustment: -8, name: ""),
			!DIBasicType(), !DIExpression(DW_OP_lit3)}`,
			`!a = !{!DISubprogram(spFlags: DISPFlagVirtual | DISPFlagLocalToUnit | DISPFlagDefinition), !DIBasicType(tag: 36), !DIExpression(51)}`},
	} {
		t.Run(test.name, func(t *testing.T) { requireEqual(t, reprint(t, test.plain), reprint(t, test.spelled)) })
	}
}

func TestOldExpressionsStay(t *testing.T) {
	for _, constant := range []string{
		"i1 icmp ult (ptr @x, ptr null)",
		"i8 select (i1 fcmp olt (half 0xH0000, half 0xH3C00), i8 1, i8 zext (i1 true to i8))",
		"i8 udiv exact (i8 4, i8 2)",
		"float fneg (float 1.000000e+00)",
		"i8 extractvalue ({ i8 } insertvalue ({ i8 } undef, i8 1, 0), 0)",
		"i8 extractelement (<1 x i8> shufflevector (<2 x i8> undef, <2 x i8> undef, <1 x i32> zeroinitializer), i32 0)",
	} {
		line := "\n@x = global " + constant + "\n"
		requireEqual(t, line, reprint(t, line))
	}
}

func TestHints(t *testing.T) {
	m := mustRead(t, `%s = type { i8* } %alias = type float*
		@x = global [2 x i32 addrspace(1)*] zeroinitializer
		declare %s* @f(i32, ptr, %alias, i8** nocapture, ...)
		declare void @g(ptr byval(i8*), %s)`, llvm.Options{})
	s := m.Info(m.Lookup("g").Type).Members[1]
	signature := ir.TypeInfo{Kind: ir.KindFunc, Elem: m.TypedPointer(s, 0), Variadic: true,
		Members: []ir.Type{ir.I32, ir.Ptr, m.TypedPointer(ir.Float, 0), m.TypedPointer(m.TypedPointer(ir.I8, 0), 0)}}
	for name, want := range map[string]ir.Type{"x": m.Array(m.TypedPointer(ir.I32, 1), 2), "f": m.Intern(signature), "g": ir.NoType} {
		if got := m.Lookup(name).Hints; got != want {
			t.Errorf("@%s has the hints %+v, want %+v", name, m.Info(got), m.Info(want))
		}
	}
}

func TestIntrinsicIsListedOnlyIfAddressed(t *testing.T) {
	m := mustRead(t, `declare void @llvm.trap() declare void @llvm.debugtrap() @x = global ptr @llvm.debugtrap`+
		inBody("call void @llvm.trap()"), llvm.Options{})
	if m.Lookup("llvm.trap") != nil || m.Lookup("llvm.debugtrap") == nil {
		t.Errorf("the globals are %v, want only the addressed intrinsic among them", m.Globals)
	}
}

func TestDebugInformationIsSkippedUnlessWanted(t *testing.T) {
	m := mustRead(t, `define void @f(i32 %i) !dbg !0 {
		#dbg_value(i32 %i, !1, !DIExpression(), !2)
		call void @llvm.dbg.value(metadata i32 %i, metadata !1, metadata !DIExpression()), !dbg !2
		ret void, !dbg !2, !llvm.loop !{!2} } !llvm.dbg.cu = !{!0}`+debugNodes, llvm.Options{})
	requireEqual(t, "\ndefine void @f(i32 %0) {\n  ret void, !llvm.loop !0\n}\n\n!0 = !{null}\n", string(Print(m)))
	if m.NumNodes() != 2 || m.Funcs()[0].Locs != nil {
		t.Errorf("got %d nodes and the locations %v, want only null and the loop's node", m.NumNodes(), m.Funcs()[0].Locs)
	}
}

func TestLongChainOfMetadata(t *testing.T) {
	const length = 100_000
	var source strings.Builder
	for i := range length {
		fmt.Fprintf(&source, "!%d = !{!%d}\n", i, (i+1)%length)
	}
	m := mustRead(t, source.String()+"!chain = !{!0}", llvm.Options{})
	if printed := Print(m); !strings.HasSuffix(string(printed), source.String()) {
		t.Error("the chain changed")
	}
}

// sample returns functions with the mix of instructions that a compiler prints.
func sample(functions, blocks int) string {
	var out strings.Builder
	for f := range functions {
		fmt.Fprintf(&out, "define spir_func i32 @f%d(ptr addrspace(1) noundef %%0, i32 noundef %%1) #0 {\n", f)
		for b := range blocks {
			fmt.Fprintf(&out, `  %%%[2]d = getelementptr inbounds i8, ptr addrspace(1) %%0, i64 %[1]d
  %%%[3]d = load i32, ptr addrspace(1) %%%[2]d, align 4, !tbaa !0
  %%%[4]d = tail call i32 @llvm.fshl.i32(i32 %%%[3]d, i32 %%1, i32 7)
  %%%[5]d = xor i32 %%%[4]d, %%%[3]d
  store i32 %%%[5]d, ptr addrspace(1) %%%[2]d, align 4, !tbaa !0
  br label %%%[6]d

%[6]d:
`, 4*b, 5*b+3, 5*b+4, 5*b+5, 5*b+6, 5*b+7)
		}
		fmt.Fprintf(&out, "  call void @llvm.novel.%d(), !note !%d\n  ret i32 %%1\n}\n", f%7, f%2)
	}
	return out.String() + "attributes #0 = { nounwind }\n!0 = !{!1, !\"a\"}\n!1 = !{!0, i32 1}\n"
}

func TestWorkersChangeNothing(t *testing.T) {
	source := sample(300, 3)
	serial := reprint(t, source)
	for range 5 {
		m := mustRead(t, source, llvm.Options{Pool: parallel.New(context.Background(), 8)})
		requireEqual(t, serial, string(Print(m)))
	}
}

func TestCheckSeesEachBody(t *testing.T) {
	_, err := read(sample(3, 1), llvm.Options{Check: func() func(*ir.Func) {
		return func(f *ir.Func) {
			if f.Global.Name == "f2" {
				diag.Fail(f.Global.Pos, "%d blocks", len(f.Blocks))
			}
		}
	}})
	if err == nil || err.Error() != "2 blocks" {
		t.Errorf("got %v, want the checker's error", err)
	}
}

func BenchmarkRead(b *testing.B) {
	const functions, blocks, perBlock = 200, 100, 6
	source := sample(functions, blocks)
	b.ReportAllocs()
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		mustRead(b, source, llvm.Options{})
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*functions*blocks*perBlock), "ns/instruction")
}
