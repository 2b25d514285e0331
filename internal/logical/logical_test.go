package logical

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/verify"
)

const variables = `
@a = internal global [4 x { i32, i32 }] [{ i32, i32 } { i32 1, i32 2 }, { i32, i32 } { i32 3, i32 4 },
  { i32, i32 } { i32 5, i32 6 }, { i32, i32 } { i32 7, i32 8 }]
@b = internal global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
define i32 @f(i32 %n) {
entry:
`

var plainMemory = Target{Variable: func(l *layout.Layout, g *ir.Global) Memory {
	return Memory{Type: g.Type, Size: l.Size(g.Type), Shared: true}
}}

func read(t testing.TB, body string) *ir.Module {
	m, err := text.Read(ir.NewContext(), diag.NewFile("test.ll", variables+body+"\n}"), llvm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func results(t *testing.T, m *ir.Module) (all []uint64) {
	for n := range uint64(4) {
		v, err := interp.New(m, interp.Options{}).Call("f", interp.Uint(n))
		if err != nil || v.IsPoison() {
			t.Fatalf("f(%d) = %v, %v\n%s", n, v, err, text.Print(m))
		}
		all = append(all, v.Uint())
	}
	return all
}

// strayPointer returns an instruction that breaks the form that the package promises, or None.
func strayPointer(f *ir.Func) ir.Value {
	for v := range f.All() {
		in, args := f.Insts[v], f.Args(v)
		isRoot := func(p ir.Value) bool { return f.OpOf(p) == ir.OpAlloca || f.GlobalOf(p) != nil }
		if in.Type == ir.Ptr && !isRoot(v) && (in.Op != ir.OpGEP || !isRoot(args[0]) || !f.IsZero(args[1])) {
			return v
		}
	}
	return ir.None
}

func chain(links int) string {
	var s strings.Builder
	s.WriteString("%p0 = getelementptr i32, ptr @b, i32 %n\n%back = sub i32 0, %n\n")
	for i := range links {
		fmt.Fprintf(&s, "%%p%d = getelementptr i32, ptr %%p%d, i32 %s\n", i+1, i, []string{"%back", "%n"}[i%2])
	}
	return fmt.Sprintf("%s%%x = load i32, ptr %%p%d\nret i32 %%x", &s, links)
}

func TestPointersBecomeIndices(t *testing.T) {
	const pairs = "[4 x { i32, i32 }]"
	for _, test := range []struct{ name, typeOfA, body string }{
		{"bytes name a member", pairs, `%p = getelementptr [8 x i8], ptr getelementptr (i8, ptr @a, i32 4), i32 %n
  %x = load i32, ptr %p
  ret i32 %x`},
		{"a flat index", "[8 x i32]", `%p = getelementptr i32, ptr @a, i32 %n
  %x = load i32, ptr %p
  ret i32 %x`},
		{"a walk to the end", pairs, `br label %loop
loop: %p = phi ptr [getelementptr (i8, ptr @a, i32 4), %entry], [%q, %loop]
  %s = phi i32 [%n, %entry], [%t, %loop]
  %x = load i32, ptr %p
  %t = mul i32 %s, %x
  %q = getelementptr i8, ptr %p, i32 8
  %more = icmp ne ptr %q, getelementptr (i8, ptr @a, i32 36)
  br i1 %more, label %loop, label %done
done: ret i32 %t`},
		{"two pointers that swap", "[8 x i32]", `br label %loop
loop: %p = phi ptr [@a, %entry], [%next, %loop]
  %q = phi ptr [@b, %entry], [%p, %loop]
  %i = phi i32 [0, %entry], [%j, %loop]
  %next = getelementptr i32, ptr %q, i32 1
  store i32 %i, ptr %q
  %j = add i32 %i, 1
  %more = icmp ule i32 %j, %n
  br i1 %more, label %loop, label %done
done: %x = load i32, ptr %p
  %y = load i32, ptr getelementptr (i32, ptr @b, i32 1)
  %z = xor i32 %x, %y
  ret i32 %z`},
		{"null and repeated edges", "[8 x i32]", `%own = getelementptr i32, ptr @b, i32 %n
  switch i32 %n, label %none [i32 1, label %join i32 2, label %join]
none: br label %join
join: %p = phi ptr [%own, %entry], [%own, %entry], [null, %none]
  %absent = icmp eq ptr %p, null
  %q = select i1 %absent, ptr @a, ptr %p
  %x = load i32, ptr %q
  ret i32 %x`},
		{"a byte of a word", pairs, `%p = getelementptr { i32, i32 }, ptr @a, i32 %n
  %q = getelementptr i8, ptr %p, i32 5
  store i8 9, ptr %q
  %x = load i64, ptr %p
  %y = lshr i64 %x, 24
  %z = trunc i64 %y to i32
  ret i32 %z`},
		{"a long copy", "[8 x i32]", `%big = alloca [301 x i8]
  %other = alloca [80 x float]
  call void @llvm.memset.p0.i32(ptr %other, i8 3, i32 320, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %big, ptr %other, i32 301, i1 false)
  %from = getelementptr i8, ptr %big, i32 298
  %to = getelementptr i8, ptr @a, i32 %n
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 3, i1 false)
  %x = load i32, ptr @a
  ret i32 %x`},
		{"a long chain", pairs, chain(41)},
	} {
		m := read(t, test.body)
		want := fmt.Sprint(results(t, m))
		if err := Module(m, plainMemory, parallel.Pool{}); err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		f := m.Lookup("f").Body
		if err := verify.Module(m); err != nil || strayPointer(f) != ir.None {
			t.Fatalf("%s: %v\n%s", test.name, err, text.Print(m))
		}
		if got, gotType := fmt.Sprint(results(t, m)), m.TypeString(m.Lookup("a").Type); got != want || gotType != test.typeOfA {
			t.Errorf("%s: got %s with %s, want %s with %s\n%s", test.name, got, gotType, want, test.typeOfA, text.Print(m))
		}
	}
}

func TestWhatHasNoRootIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		"%i = ptrtoint ptr @a to i32\nret i32 %i":                              "addresses are logical",
		"store ptr @b, ptr @a\nret i32 0":                                      "pointer in memory",
		"%p = alloca i32, i32 %n\nstore i32 0, ptr %p\nret i32 0":              "size is not constant",
		"%p = getelementptr i32, ptr @b, <2 x i32> zeroinitializer\nret i32 0": "vector of pointers",
	} {
		if err := Module(read(t, body), plainMemory, parallel.Pool{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func BenchmarkChain(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		m := read(b, chain(10000))
		b.StartTimer()
		diag.Must(Module(m, plainMemory, parallel.Pool{}))
	}
}
