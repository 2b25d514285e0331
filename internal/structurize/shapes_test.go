package structurize

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
)

const prologue = `declare i32 @llvm.spv.flattened.thread.id.in.group()
declare i32 @llvm.spv.wave.reduce.sum.i32(i32)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
define i32 @f() convergent {
entry:
  %t = call token @llvm.experimental.convergence.entry()
  %x = call i32 @llvm.spv.flattened.thread.id.in.group()
  %a = icmp ult i32 %x, 11
  %b = trunc i32 %x to i1
`

func read(t testing.TB, body string) *ir.Module {
	m, err := text.Read(ir.NewContext(), diag.NewFile("test.ll", prologue+body+"\n}"), llvm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// A census counts what structurizing left.
type census struct{ blocks, selections, loops, phis, allocas, depth int }

func count(f *ir.Func, constructs []Construct) (c census) {
	c.blocks = len(f.Blocks)
	var merges []ir.Block
	for b, construct := range constructs {
		if len(merges) > 0 && merges[len(merges)-1] == ir.Block(b) {
			merges = merges[:len(merges)-1]
		}
		if construct.Continue != none {
			c.loops++
		} else if construct.Merge != none {
			c.selections++
		}
		if construct.Merge != none {
			merges = append(merges, construct.Merge)
		}
		c.depth = max(c.depth, len(merges))
	}
	for v := range f.All() {
		if f.OpOf(v) == ir.OpPhi {
			c.phis++
		} else if f.OpOf(v) == ir.OpAlloca {
			c.allocas++
		}
	}
	return c
}

func TestOrdinarySourceGainsLittle(t *testing.T) {
	const loop = `br label %head
head:
  %i = phi i32 [0, %entry], [%next, %latch]
  %iteration = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]
  %more = icmp ult i32 %i, 9
  br i1 %more, label %body, label %done
latch:
  %next = add i32 %i, 1
  br label %head
body:
  %hit = icmp eq i32 %i, %x
`
	for _, test := range []struct {
		name, body string
		want       census
	}{
		{"if-else", `br i1 %a, label %then, label %else
then: br label %join
else: br label %join
join: %r = phi i32 [1, %then], [2, %else]
  ret i32 %r`, census{blocks: 4, selections: 1, phis: 1, depth: 1}},

		{"early returns", `br i1 %a, label %one, label %on
one: ret i32 1
on: br i1 %b, label %two, label %last
two: ret i32 2
last: ret i32 3`, census{blocks: 5, selections: 2, depth: 1}},

		{"a && b", `br i1 %a, label %second, label %else
second: br i1 %b, label %then, label %else
then: br label %join
else: %e = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %x) ["convergencectrl"(token %t)]
  br label %join
join: %r = phi i32 [1, %then], [%e, %else]
  ret i32 %r`, census{blocks: 7, selections: 3, phis: 3, depth: 2}},

		{"switch with a shared case", `switch i32 %x, label %join [i32 1, label %low i32 2, label %low i32 9, label %high]
low: br label %join
high: br label %join
join: %r = phi i32 [0, %entry], [1, %low], [2, %high]
  ret i32 %r`, census{blocks: 4, selections: 1, phis: 1, depth: 1}},

		{"loop with a break", loop + `br i1 %hit, label %found, label %latch
found: %twice = shl i32 %i, 1
  br label %done
done: %r = phi i32 [-1, %head], [%twice, %found]
  ret i32 %r`, census{blocks: 7, selections: 1, loops: 1, phis: 2, depth: 2}},

		{"wave operations before and after a break", loop + `br i1 %hit, label %done, label %latch
done: %alone = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %x) ["convergencectrl"(token %iteration)]
  %together = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %alone) ["convergencectrl"(token %t)]
  %r = xor i32 %alone, %together
  ret i32 %r`, census{blocks: 8, selections: 1, loops: 1, phis: 1, depth: 2}},
	} {
		m := read(t, test.body)
		if got := count(m.Lookup("f").Body, keepsValues(t, new(Structurizer), m, test.name)); got != test.want {
			t.Errorf("%s: got %+v, want %+v\n%s", test.name, got, test.want, text.Print(m))
		}
	}
}

// The short path out of the inner loop holds a shorter one out of the outer loop, and the join of the two.
func TestShortExitsOfNestedLoops(t *testing.T) {
	keepsValues(t, new(Structurizer), read(t, `br label %outer
outer: %i = phi i32 [0, %entry], [%next, %again]
  %next = add i32 %i, 1
  br label %inner
inner: %j = phi i32 [0, %outer], [1, %latch]
  %hit = icmp ult i32 %i, %x
  br i1 %hit, label %fork, label %latch
latch: switch i32 %j, label %done [i32 0, label %inner i32 2, label %again]
fork: switch i32 %next, label %again [i32 3, label %side i32 7, label %join]
side: br label %join
join: br label %done
again: br label %outer
done: %r = phi i32 [%next, %latch], [%x, %join]
  ret i32 %r`), "nested exits")
}

// repeat formats a piece for each i below n. Its verbs may name i as [1] and i+1 as [2].
func repeat(n int, piece string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, piece+"%.0[3]s\n", i, i+1, "")
	}
	return all.String()
}

// largeShapes are graphs that would nest, or need phis, in proportion to their size.
var largeShapes = map[string]func(n int) string{
	"ladder": func(n int) string {
		return "br label %t0\n" + repeat(n, "t%[1]d: %%c%[1]d = icmp eq i32 %%x, %[1]d\n br i1 %%c%[1]d, label %%e%[1]d, label %%t%[2]d\n"+
			"e%[1]d: br label %%join") + fmt.Sprintf("t%d: br label %%join\njoin: %%r = phi i32 [0, %%t%[1]d]", n) +
			repeat(n, ", [%[1]d, %%e%[1]d]") + "ret i32 %r"
	},
	"fall-through": func(n int) string {
		return "switch i32 %x, label %c0 [" + repeat(n, "i32 %[2]d, label %%c%[2]d") + "]\nc0: %v0 = add i32 %x, 1\n" +
			repeat(n, "br label %%c%[2]d\nc%[2]d: %%p%[2]d = phi i32 [7, %%entry], [%%v%[1]d, %%c%[1]d]\n%%v%[2]d = mul i32 %%p%[2]d, 3") +
			fmt.Sprintf("ret i32 %%v%d", n)
	},
	"exits": func(n int) string {
		return fmt.Sprintf("br label %%t0\nt%d: br label %%t0\n", n) +
			repeat(n, "t%[1]d: %%v%[1]d = xor i32 %%x, %[1]d\n%%c%[1]d = icmp ult i32 %%v%[1]d, 2\n br i1 %%c%[1]d, label %%e%[1]d, label %%t%[2]d\n"+
				"e%[1]d: %%w%[1]d = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %%v%[1]d) [\"convergencectrl\"(token %%t)]\n ret i32 %%w%[1]d")
	},
	"tangle": func(n int) string { // A chain that is entered at both ends, and walked in both directions.
		return fmt.Sprintf("br i1 %%a, label %%t0, label %%t%d\nt%[1]d: br label %%u%d\nt0: br label %%out0\nout0: br label %%u0\n", n, n-1) +
			repeat(n, "u%[1]d: %%c%[1]d = icmp eq i32 %%x, %[1]d\n br i1 %%c%[1]d, label %%e%[1]d, label %%s%[1]d\n"+
				"e%[1]d: ret i32 %[2]d\ns%[1]d: br i1 %%a, label %%f%[2]d, label %%b%[1]d") +
			repeat(n-1, "f%[2]d: br label %%u%[2]d\nb%[2]d: br label %%u%[1]d") + fmt.Sprintf("b0: br label %%t0\nf%d: br label %%t%[1]d", n)
	},
}

func TestLargeShapesStayShallowAndLinear(t *testing.T) {
	const n, growth, deepest = 1500, 12, 24
	for name, shape := range largeShapes {
		m := read(t, shape(n))
		f := m.Lookup("f").Body
		before := len(f.Operands)
		if c := count(f, keepsValues(t, new(Structurizer), m, name)); c.depth > deepest || len(f.Operands) > growth*before {
			t.Errorf("%s: %+v, and %d operands from %d", name, c, len(f.Operands), before)
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	nest := func(n int) string {
		return "br label %in0\n" + repeat(n, "in%[1]d: br i1 %%a, label %%in%[2]d, label %%out%[1]d\nout%[2]d: br label %%out%[1]d") +
			fmt.Sprintf("in%d: br label %%out%[1]d\nout0: ret i32 %%x", n)
	}
	keepsValues(t, new(Structurizer), read(t, nest(MaxNesting)), "at the limit")
	err := diag.Catch(func() { new(Structurizer).Run(read(t, nest(MaxNesting+1)).Lookup("f").Body) })
	if err == nil || !strings.Contains(err.Error(), "limit of 1023") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLargeShapes(b *testing.B) {
	for name, shape := range largeShapes {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				var s Structurizer
				for b.Loop() {
					b.StopTimer()
					f := read(b, shape(n)).Lookup("f").Body
					b.StartTimer()
					s.Run(f)
				}
			})
		}
	}
}
