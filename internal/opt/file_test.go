package opt_test

// The cases of testdata/*.ll. Text before the first case is part of each. A case is
//
//	; CASE name: pass...
//
// and a module, which must stay as it is, unless "; BECOMES" and another module follow, or
// "; FAILS message". O2 stands for the passes of that level.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/opt"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

func TestFiles(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		cases := strings.Split(string(content), "; CASE ")
		for _, c := range cases[1:] {
			header, body, _ := strings.Cut(c, "\n")
			name, passes, _ := strings.Cut(header, ": ")
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) { runCase(t, cases[0], body, strings.Fields(passes)) })
		}
	}
}

func runCase(t *testing.T, prelude, body string, names []string) {
	var passes []opt.Pass
	for _, name := range names {
		if p, ok := opt.Named(name); ok {
			passes = append(passes, p)
		} else if name == "O2" {
			passes = append(passes, opt.ForLevel(2)...)
		} else {
			t.Fatalf("no pass is named %s", name)
		}
	}
	input, want, changes := strings.Cut(body, "; BECOMES")
	if !changes {
		want = input
	}
	m := parse(t, prelude+input)
	err := optimize(m, passes...)
	if _, message, fails := strings.Cut(body, "; FAILS "); fails {
		if err == nil || err.Error() != strings.TrimSpace(message) {
			t.Fatalf("got %v, want the error %s", err, message)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(text.Print(parse(t, prelude+want))), string(text.Print(m))); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// callChain returns functions of which each calls the next so many times.
func callChain(length, calls int) string {
	var source strings.Builder
	source.WriteString("define void @main(ptr %p) {\n call void @f0(ptr %p)\n ret void\n}\n")
	for i := range length {
		fmt.Fprintf(&source, "define internal void @f%d(ptr %%p) alwaysinline {\n store volatile i32 %d, ptr %%p\n%s ret void\n}\n",
			i, i, strings.Repeat(fmt.Sprintf(" call void @f%d(ptr %%p)\n", i+1), calls))
	}
	return source.String() + fmt.Sprintf("define internal void @f%d(ptr %%p) { ret void }\n", length)
}

func always(*ir.Global) bool { return true }

func TestEachLinkOfAChainIsCopiedOnce(t *testing.T) {
	const length = 20_000
	m := parse(t, callChain(length, 1))
	if err := opt.Inline(m, always, parallel.Pool{}); err != nil {
		t.Fatal(err)
	}
	if f := m.Funcs(); len(f) != 1 || len(f[0].Blocks[ir.Entry].Insts) != length+1 || len(f[0].Insts) > 5*length {
		t.Errorf("%d functions remain, and the first has made %d instructions", len(f), len(f[0].Insts))
	}
}

func TestExponentialInlining(t *testing.T) {
	source := callChain(80, 2)
	if err := opt.Inline(parse(t, source), always, parallel.Pool{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a shader gives %v, and not an error that names the limit", err)
	}
	m := parse(t, source)
	if err := optimize(m, opt.ForLevel(2)...); err != nil || len(m.Funcs()) < 2 {
		t.Errorf("a kernel gives %v, and keeps %d functions", err, len(m.Funcs()))
	}
}

func TestResultDoesNotDependOnWorkers(t *testing.T) {
	for seed := range uint64(20) {
		stepwise, fused := parse(t, randomSource(seed)), parse(t, randomSource(seed))
		if err := optimize(stepwise, everything()...); err != nil {
			t.Fatal(err)
		}
		if err := opt.Run(fused, opt.Options{Pool: parallel.New(t.Context(), 4)}, everything()...); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(text.Print(stepwise)), string(text.Print(fused))); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

// BenchmarkLevel2 optimizes code as a front end writes it, and then the result, which has settled.
func BenchmarkLevel2(b *testing.B) {
	for _, earlier := range []int{0, 2} {
		b.Run(fmt.Sprint("from level ", earlier), func(b *testing.B) {
			instructions := 0
			for seed := uint64(0); b.Loop(); seed++ {
				b.StopTimer()
				m := parse(b, randomSource(seed%64))
				if err := opt.Run(m, opt.Options{}, opt.ForLevel(earlier)...); err != nil {
					b.Fatal(err)
				}
				for _, f := range m.Funcs() {
					for range f.All() {
						instructions++
					}
				}
				b.StartTimer()
				if err := opt.Run(m, opt.Options{}, opt.ForLevel(2)...); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(instructions), "ns/instruction")
		})
	}
}
