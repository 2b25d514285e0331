package text

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// In each source, ‸ marks where the error must point.
func TestErrors(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"‸#include <stdio.h>", `expected a top-level definition of LLVM IR, such as 'define', but found "#include"`},
		{"!0 = !{}\n‸defin void @f() { ret void }", `but found "defin"`},
		{"@x = global i8 0 ‸garbage", `but found "garbage"`},
		{inBody("") + "‸ret void", `but found "ret"`},
		{"%x = ‸add i32 1, 2", "expected 'type' after %x outside a function"},
		{"define void @f() {\n  %x = add i32 1,‸\n\n", "expected '}' before the end of the file"},
		{"define void @f() {\n  ret void\n‸define void @g() { ret void }", "expected '}' before the next definition"},
		{"define void @f()‸", "expected '{', but found the end of the file"},
		{"define void @f() { ‸}", `expected an instruction, but found "}"`},
		{`source_filename = ‸"open`, "the string is still open"},
		{"‸/* open", "the comment is still open"},
		{"@x = global i8 0 ‸@x = global i8 0", "@x is defined twice"},
		{"%t = type {} ‸%t = type {}", "%t is defined twice"},
		{"!0 = !{} ‸!0 = !{}", "!0 is defined twice"},
		{"define void @f(i8 %a, i8 ‸%a) { ret void }", "%a is defined twice"},
		{inBody("‸%i = add i32 1, 2"), "%i is defined twice"},
		{inBody("br label %a a: br label %a ‸a:"), "%a is defined twice"},
		{`@‸"a\00" = global i8 0`, "a name cannot hold a zero byte"},
		{"@x = global ptr ‸@y", "the global @y is not defined"},
		{"@x = global ‸%t zeroinitializer", "the type %t is not defined"},
		{"@x = global i8 0, ‸comdat", "the comdat $x is not defined"},
		{"!a = !{‸!1}", "the metadata !1 is not defined"},
		{inBody("call void ‸@g()"), "the function @g is not defined"},
		{inBody("add i32 ‸%j, %k"), "the value %j is not defined"},
		{inBody("br label ‸%out"), "the label %out is not defined"},
		{inBody("%x = ‸fmull float 1.0, 1.0"), `expected the opcode of an instruction, but found "fmull"`},
		{inBody("call void %p()\n‸stor i32 1, ptr %p"), `expected the opcode of an instruction, but found "stor"`},
		{"declare void @f(i8 ‸i16)", `expected ',' or ')', but found "i16"`},
		{"declare ‸flaot @f()", `expected a type, but found "flaot"`},
		{"declare ‸spir_kernal void @f()", `but found "spir_kernal"`},
		{inBody("add i32 1, 2\n‸next:"), "the block before this has no terminator"},
		{"define void @f() { add i32 1, 2 ‸}", "the block before this has no terminator"},
		{inBody("fadd float 1.0, ‸%i"), "%i has the type i32, but float is expected"},
		{inBody("add i8 ‸%later, 1 %later = add i16 1, 1"), "%later has the type i16, but i8 is expected"},
		{inBody("br label ‸%i"), "%i has the type i32, but label is expected"},
		{inBody("add i8 ‸%b, 1 br label %c b:"), "%b has the type label, but i8 is expected"},
		{inBody("‸%x = store i32 1, ptr %p"), "%x names an instruction that gives no value"},
		{inBody("‸extractvalue { i8 } undef, 1"), "extractvalue cannot take member 1 of { i8 }"},
		{inBody("load i8, ptr %p, align ‸3"), "the alignment 3 is not a power of two"},
		{inBody("icmp ‸oeq i32 1, 2"), "expected a predicate of icmp"},
		{inBody("load ‸void, ptr %p"), "a value cannot have the type void"},
		{"@x = addrspace(1) global ptr ‸@x", "@x has the type ptr addrspace(1), but ptr is expected"},
		{"@x = global float ‸1", `expected a value of type float, but found "1"`},
		{"@x = global i8 ‸1.5", `expected a value of type i8, but found "1.5"`},
		{"@x = global i8 ‸null", `expected a value of type i8, but found "null"`},
		{"@x = global [2 x i8] ‸[i8 1]", "the constant has 1 elements, but [2 x i8] has 2"},
		{"@x = global [1 x i8] [i8 1, ‸i8 2]", "[1 x i8] has only 1 elements"},
		{"@x = global [1 x i8] [‸i16 1]", "the element has the type i16, but i8 is expected"},
		{`@x = global [1 x i8] ‸c"ab"`, "the string has the type [2 x i8], but [1 x i8] is expected"},
		{"@x = global i8 ‸add (i8 1)", "add cannot have 1 operands"},
		{"%a = type { %b } %b = type { [2 x ‸%a] }", "the type %a is recursive"},
		{"@x = global ‸i9999999 0", "the limit of 8388608 bits"},
		{"@x = global <‸70000 x i8> splat (i8 1)", "the number exceeds the limit of 65536"},
		{"@x = global [‸99999999999999999999 x i8] undef", "the number exceeds the limit"},
		{"declare void @f(‸<vscale x 4 x i8>)", "a GPU has no scalable vectors"},
		{"@f = ‸ifunc void (), ptr @g", "a GPU has no ifunc"},
		{"@x = global ptr ‸blockaddress(@f, %b)", "a GPU has no blockaddress"},
		{inBody("‸indirectbr ptr %p, []"), "a GPU has no indirectbr"},
		{inBody(`‸callbr void asm "", ""() to label %a []`), "a GPU has no callbr"},
		{inBody("%c = ‸cleanuppad within none []"), "a GPU has no cleanuppad"},
		{"define void @f() ‸prologue i8 1 { ret void }", "a GPU has no prologue data"},
		{"!a = !{!DIExpression(‸DW_OP_novel)}", "expected a number or a constant of DWARF"},
		{inBody("‸#dbg_value(i32 1, !2)") + debugNodes, "the debug record has the wrong number of arguments"},
	} {
		before, after, _ := strings.Cut(test.source, "‸")
		_, err := read(before+after, llvm.Options{Debug: true})
		if err == nil {
			t.Errorf("%s: no error, want %s", test.source, test.want)
		} else if at := int(diag.From(err).Pos) - 1; at != len(before) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s:\ngot  %d: %v\nwant %d: %s", test.source, at, err, len(before), test.want)
		}
	}
}

func TestNesting(t *testing.T) {
	nested := func(before, opening, core, closing, after string) func(int) string {
		return func(n int) string {
			return before + strings.Repeat(opening, n) + core + strings.Repeat(closing, n) + after
		}
	}
	// A link is formatted with the numbers of two neighbours, and the end with the first and the last.
	chain := func(link, end string) func(int) string {
		return func(n int) string {
			var source strings.Builder
			for i := range n {
				fmt.Fprintf(&source, link+"\n", i, i+1)
			}
			return source.String() + fmt.Sprintf(end, 0, n)
		}
	}
	for name, source := range map[string]func(depth int) string{
		"arrays":           nested("@x = global ", "[1 x ", "i8", "]", " undef"),
		"structs":          nested("%t = type ", "{", "i8", "}", ""),
		"typed pointers":   nested("@x = global i8", "", "", "*", " null"),
		"function types":   nested("declare void @f(", "i8 (", "i8", ")*", ")"),
		"expressions":      nested("@x = global ptr ", "getelementptr (i8, ptr ", "@x", ", i8 1)", ""),
		"body expressions": nested("define i8 @f() { ret i8 ", "add (i8 ", "1", ", i8 1)", "}"),
		"metadata":         nested("!a = !{!0} !0 = ", "!{", "", "}", ""),
		"growing structs":  chain("%%s%[2]d = type { %%s%[1]d }", "%%s%[1]d = type i8"),
		"waiting structs":  chain("%%s%[1]d = type { %%s%[2]d }", "%%s%[2]d = type i8"),
		"waiting aliases":  chain("%%s%[1]d = type %%s%[2]d", "%%s%[2]d = type i8"),
	} {
		t.Run(name, func(t *testing.T) {
			allowed := ir.MaxDepth - 1
			if name == "function types" { // Each level is a function and a pointer.
				allowed = allowed/2 - 1
			}
			mustRead(t, source(allowed), llvm.Options{})
			for _, depth := range []int{ir.MaxDepth + 1, 50_000} {
				if _, err := read(source(depth), llvm.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 255") {
					t.Errorf("at depth %d: got %v, want an error that names the limit", depth, err)
				}
			}
		})
	}
}

// Any text gives a located error or a module, and a module that is valid prints as text that reads back.
func FuzzRead(f *testing.F) {
	for _, source := range printedFiles(f) {
		f.Add(source)
	}
	f.Add(`%n = type { %n* } declare i8 addrspace(1)* @f(%n* byval(%n)) @x = global half +nan(0x1)`)
	f.Add(inBody(`invoke void %p() to label %a unwind label %a a: landingpad i8 cleanup
		call void @llvm.dbg.value(metadata i32 %i, metadata !1, metadata !DIExpression()), !dbg !2`) + debugNodes)
	f.Fuzz(func(t *testing.T, source string) {
		for _, debug := range []bool{false, true} {
			m, err := read(source, llvm.Options{Debug: debug})
			if err != nil && diag.From(err).Pos == diag.NoPos {
				t.Fatalf("%v %v", err, diag.From(err).Notes)
			}
			if err == nil && verify.Module(m) == nil {
				mustRead(t, string(Print(m)), llvm.Options{Debug: debug})
			}
		}
	})
}
