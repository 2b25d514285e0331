package legalize_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/randprog"
	"github.com/spirea-gpu/spirea/internal/verify"
)

var seeds = flag.Uint64("seeds", 150, "how many random programs to try on each target")

// A profile is a target. Each has few native operations, so that every expansion is tried.
type profile struct {
	name             string
	anyType, vectors bool
	anyIntrinsic     bool
}

var profiles = []profile{
	{name: "bare", vectors: true},
	{name: "scalar"},
	{name: "any-type", anyType: true},
	{name: "any-intrinsic", vectors: true, anyIntrinsic: true},
}

func (p profile) target(m *ir.Module) legalize.Target {
	return legalize.Target{
		PointerBits: 64,
		Int:         func(uint32) bool { return p.anyType },
		Vector: func(elem ir.Type, lanes int) bool {
			return p.anyType || p.vectors && m.Kind(elem) != ir.KindPointer && slices.Contains([]int{2, 3, 4, 8, 16}, lanes)
		},
		BFloat:      p.anyType,
		Native:      p.native,
		Builtin:     func(g *ir.Global) bool { return strings.HasPrefix(g.Name, "_Z") },
		GlobalSpace: 1, ConstantSpace: 2, GenericSpace: 4,
	}
}

func (p profile) native(f *ir.Func, v ir.Value) bool {
	args := f.Args(v)
	switch f.OpOf(v) {
	case ir.OpIntrinsic:
		id := f.IntrinsicOf(v)
		inexact := slices.Contains([]ir.Intrinsic{ir.FMA, ir.Sqrt, ir.Sin, ir.Cos, ir.Pow, ir.Log2}, id)
		return p.anyIntrinsic && id != ir.Trap || inexact && f.Scalar(f.TypeOf(v)) != ir.BFloat
	case ir.OpLoad:
		return f.TypeOf(v) == ir.I32 || f.TypeOf(v) == ir.I64
	case ir.OpStore, ir.OpCmpXchg:
		return f.TypeOf(args[1]) == ir.I32 || f.TypeOf(args[1]) == ir.I64
	}
	return false
}

// legalize legalizes m, and checks that it is then well formed and all that a back end expects.
func (p profile) legalize(t *testing.T, m *ir.Module) {
	t.Helper()
	if err := legalize.Module(m, p.target(m), parallel.Pool{}); err != nil {
		t.Fatalf("%v %v", err, diag.From(err).Notes)
	}
	if err := errors.Join(verify.Module(m), breach(m, p.target(m))); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := text.Read(ir.NewContext(), diag.NewFile("test.ll", source), llvm.Options{Debug: true})
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRandomProgramsKeepTheirValues(t *testing.T) {
	for _, p := range profiles {
		for seed := range *seeds {
			t.Run(fmt.Sprint(p.name, "/", seed), func(t *testing.T) {
				program := randprog.New(seed, randprog.Options{Results: 8})
				if err := verify.Module(program.Module); err != nil {
					t.Fatal("the generator is wrong:", err)
				}
				want, err := program.Interpret(interp.Options{})
				if err != nil {
					t.Fatal("the generator is wrong:", err)
				}
				p.legalize(t, program.Module)
				got, err := program.Interpret(interp.Options{Garbage: 0xa5})
				if err != nil {
					t.Fatal(err)
				}
				if diff := program.Diff(want, got); diff != "" {
					t.Fatal(diff)
				}
			})
		}
	}
}

func TestOutputIsTheSameForAnyWorkers(t *testing.T) {
	var outputs []string
	for _, workers := range []int{1, 8} {
		m := randprog.New(1, randprog.Options{Results: 100}).Module
		if err := legalize.Module(m, profiles[0].target(m), parallel.New(t.Context(), workers)); err != nil {
			t.Fatal(err)
		}
		outputs = append(outputs, string(text.Print(m)))
	}
	if outputs[0] != outputs[1] {
		t.Error("one worker and eight give different modules")
	}
}

func TestFiles(t *testing.T) { filetest.Run(t, "testdata/*.ll") }

// TestFilesKeepTheirValues runs each function of the files whose name starts with "value".
func TestFilesKeepTheirValues(t *testing.T) {
	for _, c := range filetest.Load(t, "testdata/*.ll") {
		if strings.Contains(c.Source, "; ERROR:") {
			continue
		}
		for _, p := range profiles {
			t.Run(c.Name+"/"+p.name, func(t *testing.T) {
				before, after := read(t, c.Source), read(t, c.Source)
				p.legalize(t, after)
				for _, g := range before.Globals {
					if strings.HasPrefix(g.Name, "value") {
						compareCalls(t, before, after, g)
					}
				}
			})
		}
	}
}

func compareCalls(t *testing.T, before, after *ir.Module, g *ir.Global) {
	want, err := interp.New(before, interp.Options{PointerBits: 64}).Call(g.Name)
	if err != nil || want.IsPoison() {
		t.Fatalf("%s is no test: it gives %v, %v", g, want, err)
	}
	got, err := interp.New(after, interp.Options{PointerBits: 64}).Call(g.Name)
	if err != nil || !interp.Refines(before.Context, before.Info(g.Type).Elem, want, got) {
		t.Errorf("%s gives %v (%v), want %v", g, got, err, want)
	}
}

func TestTrapEndsTheThread(t *testing.T) {
	const source = `
define internal void @fail() noreturn {
  call void @llvm.ubsantrap(i8 1)
  unreachable
}
define i32 @checked(i32 %x) {
  %bad = icmp ugt i32 %x, 9
  br i1 %bad, label %no, label %yes
no:
  call void @fail() noreturn
  unreachable
yes:
  ret i32 %x
}
define spir_kernel void @run(ptr addrspace(1) %out, i32 %x) {
  store i32 100, ptr addrspace(1) %out
  %y = call i32 @checked(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
declare void @llvm.ubsantrap(i8)`
	m := read(t, source)
	profiles[0].legalize(t, m)
	if got := m.TypeString(m.Lookup("checked").Type); got != "i32 (i32)" {
		t.Errorf("the exported function has become %s", got)
	}
	for x, want := range map[uint64]byte{7: 7, 10: 100} {
		machine := interp.New(m, interp.Options{})
		out := machine.Alloc(make([]byte, 4))
		_, err := machine.Call("run", out, interp.Uint(x))
		if got, _ := machine.Bytes(out); err != nil || got[0] != want {
			t.Errorf("for %d the kernel leaves %d (%v), want %d", x, got[0], err, want)
		}
	}
}

func BenchmarkPlainModule(b *testing.B) {
	m := randprog.New(1, randprog.Options{Results: 5000, Plain: true}).Module
	target := profiles[3].target(m)
	run := func() {
		if err := legalize.Module(m, target, parallel.Pool{}); err != nil {
			b.Fatal(err)
		}
	}
	run()
	insts := 0
	for _, f := range m.Funcs() {
		insts += len(slices.Collect(f.All()))
	}
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*insts), "ns/inst")
}
