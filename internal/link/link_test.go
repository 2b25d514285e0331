package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/link"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// readAll reads the modules of a source, which "--" separates. The files are named a, b and so on.
func readAll(t testing.TB, source string) ([]*ir.Module, *diag.FileSet) {
	t.Helper()
	var mods []*ir.Module
	c, files := ir.NewContext(), new(diag.FileSet)
	for i, part := range strings.Split(source, "--") {
		file, _ := files.Add(string(rune('a'+i)), part)
		m, err := text.Read(c, file, llvm.Options{Debug: true})
		if err != nil {
			t.Fatalf("module %s: %v", file.Name, err)
		}
		mods = append(mods, m)
	}
	return mods, files
}

// requireModule checks that m is valid, and prints as the source want does.
func requireModule(t *testing.T, m *ir.Module, want string) {
	t.Helper()
	if err := verify.Module(m); err != nil {
		t.Fatalf("%v\n%s", err, text.Print(m))
	}
	wanted, _ := readAll(t, want)
	if diff := cmp.Diff(string(text.Print(wanted[0])), string(text.Print(m))); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestStrongerLinkageStays(t *testing.T) {
	ranks := [][]string{
		{"extern_weak global i32"}, {"external global i32"}, {"available_externally global i32 %d"},
		{"linkonce global i32 %d", "linkonce_odr global i32 %d"}, {"weak global i32 %d", "weak_odr global i32 %d"},
		{"common global i32 0"}, {"global i32 %d"},
	}
	spell := func(form string, n int) string { return "@x = " + strings.ReplaceAll(form, "%d", fmt.Sprint(n)) + "\n" }
	for i, earlier := range ranks {
		for j, later := range ranks {
			if i == len(ranks)-1 && i == j {
				continue
			}
			a, b := spell(earlier[0], 1), spell(later[len(later)-1], 2)
			mods, _ := readAll(t, a+"@p = global ptr @x --"+b+"@q = global ptr @x")
			m, err := link.Modules(mods...)
			if err != nil {
				t.Fatalf("%s with %s: %v", a, b, err)
			}
			want := a + "@p = global ptr @x @q = global ptr @x"
			if j > i {
				want = "@p = global ptr @x " + b + "@q = global ptr @x"
			}
			requireModule(t, m, want)
		}
	}
}

func TestModules(t *testing.T) {
	for _, test := range []struct{ name, source, want string }{
		{"a call finds its definition",
			`declare i32 @f() define i32 @g() { %r = call i32 @f() ret i32 %r } -- define i32 @f() { ret i32 7 }`,
			`define i32 @g() { %r = call i32 @f() ret i32 %r } define i32 @f() { ret i32 7 }`},
		{"uses in expressions and metadata follow",
			`@x = external global [0 x i8] @p = global { ptr } { ptr getelementptr (i8, ptr @x, i64 1) } !n = !{!0} !0 = !{ptr @x}
			 -- @x = global [2 x i8] c"ab"`,
			`@p = global { ptr } { ptr getelementptr (i8, ptr @x, i64 1) } @x = global [2 x i8] c"ab" !n = !{!0} !0 = !{ptr @x}`},
		{"locals give way",
			`@x = internal global i8 1 @0 = private global ptr @x -- @x = private global i8 2 @0 = private global ptr @x
			 -- @x = global i8 3 @x.1 = global i8 4`,
			`@x.2 = internal global i8 1 @0 = private global ptr @x.2 @x.3 = private global i8 2 @1 = private global ptr @x.3
			 @x = global i8 3 @x.1 = global i8 4`},
		{"the larger common stays, with the larger alignment",
			`@x = common global i8 0, align 16 -- @x = common global i64 0, align 8`, `@x = common global i64 0, align 16`},
		{"visibility narrows, and an address that matters anywhere matters",
			`@x = external hidden global i8 -- @x = protected unnamed_addr global i8 1`, `@x = hidden global i8 1`},
		{"a generic declaration is cast",
			`@x = external addrspace(4) global i8 @p = global ptr addrspace(4) @x -- @x = addrspace(1) global i8 1`,
			`@p = global ptr addrspace(4) addrspacecast (ptr addrspace(1) @x to ptr addrspace(4)) @x = addrspace(1) global i8 1`},
		{"an alias defines a function",
			`declare void @f() @p = global ptr @f -- @f = alias void (), ptr @g define void @g() { ret void }`,
			`@p = global ptr @f @f = alias void (), ptr @g define void @g() { ret void }`},
		{"appending",
			`@a = appending global [1 x i8] [i8 1] -- @a = appending global [2 x i8] zeroinitializer`,
			`@a = appending global [3 x i8] [i8 1, i8 0, i8 0]`},
		{"appending across address spaces",
			`@x = global i8 0 @llvm.used = appending global [1 x ptr] [ptr @x] -- @y = global i8 0
			 @llvm.used = appending global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr @y to ptr addrspace(4))]`,
			`@x = global i8 0 @llvm.used = appending global [2 x ptr] [ptr @x, ptr @y] @y = global i8 0`},
		{"a comdat stays or goes whole",
			`$c = comdat any @c = global i8 1, comdat @d = linkonce global i8 1, comdat($c)
			 -- $c = comdat any @c = global i8 2, comdat @d = weak global i8 2, comdat($c)`,
			`$c = comdat any @c = global i8 1, comdat @d = linkonce global i8 1, comdat($c)`},
		{"the largest comdat",
			`$c = comdat any @c = global i8 1, comdat -- $c = comdat largest @c = global i16 2, comdat`,
			`$c = comdat largest @c = global i16 2, comdat`},
		{"structs of one shape",
			`%a = type { i32 } declare %a @f(%a) define %a @g(%a %x) { %r = call %a @f(%a %x) ret %a %r }
			 -- %b = type { i32 } define %b @f(%b %x) { ret %b %x }`,
			`%a = type { i32 } %b = type { i32 }
			 define %a @g(%a %x) {
			   %out = alloca %a  %in = alloca %b
			   store %a %x, ptr %in  %y = load %b, ptr %in
			   %r = call %b @f(%b %y)
			   store %b %r, ptr %out  %s = load %a, ptr %out
			   ret %a %s
			 }
			 define %b @f(%b %x) { ret %b %x }`},
		{"a declaration without a prototype",
			`declare void @f(...) define void @g() { call void (...) @f(i32 1) ret void } -- define void @f(i32) { ret void }`,
			`define void @g() { call void @f(i32 1) ret void } define void @f(i32) { ret void }`},
		{"the first triple counts",
			`@x = global i8 0 -- target triple = "spir64" -- target triple = "spirv64" target datalayout = "e"`,
			`target triple = "spir64" target datalayout = "e" @x = global i8 0`},
		{"named metadata has no repeats",
			`!v = !{!0} !0 = !{i32 2, !"a"} -- !v = !{!0, !1} !w = !{} !0 = !{i32 2, !"a"} !1 = !{!1}`,
			`!v = !{!0, !1} !w = !{} !0 = !{i32 2, !"a"} !1 = !{!1}`},
		{"module flags",
			flags(`1, !"same", i32 1`, `2, !"first", i32 1`, `1, !"over", i32 1`, `5, !"all", !{i8 1}`, `6, !"set", !{i8 1}`,
				`7, !"max", i32 1`, `8, !"min", i32 2`, `3, !"r", !{!"max", i32 2}`) + "--" +
				flags(`1, !"same", i32 1`, `2, !"first", i32 2`, `4, !"over", i32 2`, `5, !"all", !{i8 1}`, `6, !"set", !{i8 1, i8 2}`,
					`7, !"max", i32 2`, `8, !"min", i32 1`),
			flags(`1, !"same", i32 1`, `2, !"first", i32 1`, `4, !"over", i32 2`, `5, !"all", !{i8 1, i8 1}`, `6, !"set", !{i8 1, i8 2}`,
				`7, !"max", i32 2`, `8, !"min", i32 1`, `3, !"r", !{!"max", i32 2}`)},
	} {
		t.Run(test.name, func(t *testing.T) {
			mods, _ := readAll(t, test.source)
			m, err := link.Modules(mods...)
			if err != nil {
				t.Fatal(err)
			}
			requireModule(t, m, test.want)
		})
	}
}

func flags(each ...string) string {
	return "!llvm.module.flags = !{!{i32 " + strings.Join(each, "}, !{i32 ") + "}}"
}

func TestClashesNameBothPlaces(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{`@x = global i8 1 -- @x = global i8 1`, "b: @x is defined twice; a"},
		{`define void @f() { ret void } -- declare void @f() -- define void @f() { ret void }`, "c: @f is defined twice; a"},
		{`declare void @x() -- @x = global i8 1`, "b: @x is a function in one module and a variable in another; a"},
		{`@x = external addrspace(2) global i8 -- @x = addrspace(1) global i8 1`,
			"a: @x is in address space 2 here, and in 1 in another module; b"},
		{`declare void @f(i32) define void @g() { call void @f(i32 0) ret void } -- define void @f(float) { ret void }`,
			"a: @f is called as void (i32), but has the type void (float) in another module; b"},
		{`@a = appending global [1 x i8] [i8 1] -- @a = global [1 x i8] [i8 1]`, "b: @a has appending linkage in only one module; a"},
		{`@a = appending global [1 x i8] [i8 1] -- @a = appending global [1 x i16] [i16 1]`,
			"b: @a holds i16 here, and i8 in another module; a"},
		{`$c = comdat any @c = global i8 1, comdat -- $c = comdat samesize @c = global i8 1, comdat`,
			"b: the comdat $c has another selection kind in another module; a"},
		{`$c = comdat samesize @c = global i8 1, comdat -- $c = comdat samesize @c = global i16 1, comdat`,
			"b: the comdat $c has another size in another module; a"},
		{`$c = comdat exactmatch @c = global i8 1, comdat -- $c = comdat exactmatch @c = global i8 2, comdat`,
			"b: the comdat $c has another content in another module; a"},
		{`$c = comdat nodeduplicate @c = global i8 1, comdat -- $c = comdat nodeduplicate @c = global i8 1, comdat`,
			"b: @c is defined twice; a"},
		{`target triple = "spir64" -- target triple = "spirv32"`,
			"b: a module with 32-bit pointers cannot be linked to one with 64-bit pointers; a"},
		{`target datalayout = "e-p:32:32" -- target triple = "spirv64"`,
			"b: a module with 64-bit pointers cannot be linked to one with 32-bit pointers; a"},
		{`target triple = "spirv64" -- target triple = "spirv-unknown-vulkan1.3"`,
			"b: a module for Vulkan cannot be linked to one for OpenCL; a"},
		{flags(`1, !"k", i32 1`) + "--" + flags(`1, !"k", i32 2`), `b: the module flag "k" has another value in another module; a`},
		{flags(`3, !"r", !{!"k", i32 1}`) + "--" + flags(`1, !"k", i32 2`),
			`a: after linking, the module flag "k" lacks the value that this module requires`},
	} {
		mods, files := readAll(t, test.source)
		_, err := link.Modules(mods...)
		if err == nil {
			t.Errorf("%s: linked, want %s", test.source, test.want)
			continue
		}
		got := files.File(diag.From(err).Pos).Name + ": " + err.Error()
		for _, note := range diag.From(err).Notes {
			got += "; " + files.File(note.Pos).Name
		}
		if got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", test.source, got, test.want)
		}
	}
}

// BenchmarkLibrary links and prunes a small kernel with a library of 100,000 instructions.
func BenchmarkLibrary(b *testing.B) {
	var source strings.Builder
	source.WriteString("declare i32 @f7(i32) define spir_kernel void @k() { call i32 @f7(i32 1) ret void } --")
	for f := range 2500 {
		fmt.Fprintf(&source, "define i32 @f%d(i32) {\n%sret i32 %%0\n}\n", f, strings.Repeat(fmt.Sprintf("add i32 %%0, %d\n", f), 39))
	}
	for b.Loop() {
		b.StopTimer()
		mods, _ := readAll(b, source.String())
		b.StartTimer()
		m, err := link.Modules(mods...)
		if err != nil || link.Prune(m, nil) != nil || len(m.Globals) != 2 {
			b.Fatal("the library was not linked and pruned")
		}
	}
}
