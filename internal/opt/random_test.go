package opt_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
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

// bitwiseFunction follows the extension's text: each bit of the result is looked up in the table.
func bitwiseFunction(args []interp.Value) interp.Value {
	if parts := args[0].Parts(); parts != nil {
		lanes := make([]interp.Value, len(parts))
		for i := range lanes {
			lanes[i] = bitwiseFunction([]interp.Value{parts[i], args[1].Parts()[i], args[2].Parts()[i], args[3]})
		}
		return interp.Compose(lanes...)
	}
	if slices.ContainsFunc(args, interp.Value.IsPoison) {
		return interp.Poison()
	}
	var result uint64
	for bit := range 64 {
		row := args[0].Uint()>>bit&1 | args[1].Uint()>>bit&1<<1 | args[2].Uint()>>bit&1<<2
		result |= args[3].Uint() >> row & 1 << bit
	}
	return interp.Uint(result)
}

func machine() interp.Options {
	return interp.Options{Garbage: 0x5A, Intrinsics: map[ir.Intrinsic]interp.Operation{
		ir.BitwiseFunction: interp.LaneOp(func(c *interp.Call) interp.Value { return bitwiseFunction(c.Args) }),
	}}
}

func TestRandomKernelsKeepTheirResults(t *testing.T) {
	for seed := range *programs {
		p := randprog.New(seed, randprog.Options{Results: 12, Plain: seed%2 == 0})
		want, err := p.Interpret(machine())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if err := optimize(p.Module, everything()...); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, err := p.Interpret(machine())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if diff := p.Diff(want, got); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

// sameLanes optimizes m, and checks that each lane of a function returns what it did.
func sameLanes(m *ir.Module, name string, passes []opt.Pass) error {
	before := text.Print(m)
	want, err := flowgen.Run(m, name, nil)
	if err != nil {
		return fmt.Errorf("before: %w\n%s", err, before)
	}
	if err := optimize(m, passes...); err != nil {
		return fmt.Errorf("%w\n%s", err, before)
	}
	if got, err := flowgen.Run(m, name, nil); err != nil || !slices.Equal(got, want) {
		return fmt.Errorf("got %v (%w), want %v\n%s\nbecame\n%s", got, err, want, before, text.Print(m))
	}
	return nil
}

func TestRandomFlowKeepsItsLanes(t *testing.T) {
	for seed := range *programs {
		m := ir.NewContext().NewModule()
		flowgen.Add(m, "main", seed)
		if err := sameLanes(m, "main", opt.ForLevel(2)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
