package link_test

import (
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/link"
)

func TestPrune(t *testing.T) {
	const (
		k     = "define spir_kernel void @k() { ret void }\n"
		other = "define spir_kernel void @other() { ret void }\n"
		dead  = "@dead = global ptr @unused declare void @unused() define void @loop() { call void @loop() ret void }\n"
		debug = `!0 = distinct !DISubprogram(name: "k") !1 = !DILocalVariable(scope: !0) !2 = !DILocation(scope: !0)`
	)
	const chain = `define spir_kernel void @k() { call void @f() ret void, !note !{ptr @noted} }
		define void @f() { store ptr @alias, ptr getelementptr (i8, ptr @table, i64 8) ret void }
		@table = global [2 x ptr] [ptr null, ptr @g] declare void @g()
		@alias = alias i8, ptr @x @x = global i8 0 @noted = global i8 0 `
	for _, test := range []struct {
		name, source string
		entries      []string
		want         string
	}{
		{"all kernels stay", k + dead + other, nil, k + other},
		{"one kernel stays", k + dead + other, []string{"other"}, other},
		{"a shader stays", dead + `define void @main() "hlsl.shader"="compute" { ret void }`, nil,
			`define void @main() "hlsl.shader"="compute" { ret void }`},
		{"every kind of use counts", dead + chain, nil, chain},
		{"llvm.used keeps all but other kernels",
			k + other + dead + `@x = global i8 0 @llvm.used = appending global [2 x ptr] [ptr @other, ptr @x]`, []string{"k"},
			k + `@x = global i8 0 @llvm.used = appending global [1 x ptr] [ptr @x]`},
		{"annotations follow their subject",
			k + other + `@a = global i8 0 @b = global i8 0 @llvm.global.annotations = appending global [2 x { ptr, ptr }]
				[{ ptr, ptr } { ptr @other, ptr @a }, { ptr, ptr } { ptr @k, ptr @b }]`, []string{"k"},
			k + `@b = global i8 0 @llvm.global.annotations = appending global [1 x { ptr, ptr }] [{ ptr, ptr } { ptr @k, ptr @b }]`},
		{"an emptied list goes", k + other + `@llvm.used = appending global [1 x ptr] [ptr @other]`, []string{"k"}, k},
		{"named metadata follows its subject",
			k + other + `@a = global i8 0 @b = global i8 0 !modes = !{!{ptr @other, ptr @a}, !{i8 1, ptr @k, ptr @b}}
				!gone = !{!{ptr @other}} !flag = !{}`, []string{"k"},
			k + `@b = global i8 0 !modes = !{!{i8 1, ptr @k, ptr @b}} !flag = !{}`},
		{"a called kernel becomes a function",
			other + `define spir_kernel void @k() { call spir_kernel void @other() call spir_kernel void @other() ret void }
				!modes = !{!{ptr @other}}`, []string{"k"},
			`define internal spir_func void @other() { ret void }
				define spir_kernel void @k() { call spir_func void @other() call spir_func void @other() ret void }`},
		{"an enqueued kernel stays one",
			other + `define spir_kernel void @k() { store ptr @other, ptr null ret void }`, []string{"k"},
			other + `define spir_kernel void @k() { store ptr @other, ptr null ret void }`},
		{"debug information keeps nothing",
			`@x = global i8 0 define spir_kernel void @k() { #dbg_value(ptr @x, !1, !DIExpression(), !2) ret void }` + debug, nil,
			`define spir_kernel void @k() { #dbg_value(ptr poison, !1, !DIExpression(), !2) ret void }` + debug},
	} {
		t.Run(test.name, func(t *testing.T) {
			mods, _ := readAll(t, test.source)
			if err := link.Prune(mods[0], test.entries); err != nil {
				t.Fatal(err)
			}
			requireModule(t, mods[0], test.want)
		})
	}
}

func TestPruneErrors(t *testing.T) {
	const kernels = "define spir_kernel void @blur() { ret void } define spir_kernel void @sharpen() { ret void }"
	for _, test := range []struct{ source, entry, message, remedy string }{
		{kernels, "sharpn", `no kernel is named "sharpn"; the kernels are: blur, sharpen`, "name the kernel sharpen"},
		{kernels + "define void @f() { ret void }", "f", `no kernel is named "f"; the kernels are: blur, sharpen`, ""},
		{"define void @f() { ret void }", "f", "the input has no kernel, so nothing would be left", "add the file that defines the kernels"},
	} {
		mods, _ := readAll(t, test.source)
		err := link.Prune(mods[0], []string{test.entry})
		if err == nil || err.Error() != test.message || diag.From(err).Remedy != test.remedy {
			t.Errorf("entry %s: got %+v, want %s (%s)", test.entry, err, test.message, test.remedy)
		}
	}
}
