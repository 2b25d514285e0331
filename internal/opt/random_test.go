package opt_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/opt"
	"github.com/spirea-gpu/spirea/internal/testing/flowgen"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/randprog"
	"github.com/spirea-gpu/spirea/internal/verify"
)

var programs = flag.Uint64("programs", 150, "how many random programs each test tries")

// optimize runs passes with the verifier after each.
func optimize(m *ir.Module, passes ...opt.Pass) error {
	return opt.Run(m, opt.Options{After: func(pass string) {
		if err := verify.Module(m); err != nil {
			diag.Fail(diag.NoPos, "after %s: %v", pass, err)
		}
	}}, passes...)
}

func everything() []opt.Pass { return append(opt.ForLevel(2), opt.Ternary()...) }

func parse(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := text.Read(ir.NewContext(), diag.NewFile("test.ll", source), llvm.Options{Debug: true, Check: verify.NewChecker})
	if err != nil {
		t.Fatalf("%v, at byte %d of\n%s", err, diag.From(err).Pos, source)
	}
	return m
}

func TestRandomKernelsKeepTheirResults(t *testing.T) {
	for seed := range *programs {
		p := randprog.New(seed, randprog.Options{Results: 12, Plain: seed%2 == 0})
		want, err := p.Interpret(interp.Options{Garbage: 0x5A})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if err := optimize(p.Module, everything()...); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, err := p.Interpret(interp.Options{Garbage: 0x5A})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if diff := p.Diff(want, got); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

// sameLanes optimizes m, and checks that each lane of @main returns what it did.
func sameLanes(m *ir.Module, transform func(*ir.Module) error) error {
	before := text.Print(m)
	want, err := flowgen.Run(m, "main", nil)
	if err != nil {
		return fmt.Errorf("before: %w\n%s", err, before)
	}
	if err := transform(m); err != nil {
		return fmt.Errorf("%w\n%s", err, before)
	}
	if got, err := flowgen.Run(m, "main", nil); err != nil || !slices.Equal(got, want) {
		return fmt.Errorf("got %v (%w), want %v\n%s\nbecame\n%s", got, err, want, before, text.Print(m))
	}
	return nil
}

func TestRandomFlowKeepsItsLanes(t *testing.T) {
	for seed := range *programs {
		m := ir.NewContext().NewModule()
		flowgen.Add(m, "main", seed)
		if err := sameLanes(m, func(m *ir.Module) error { return optimize(m, everything()...) }); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
