package structurize

import (
	"flag"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/flowgen"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/verify"
)

var programs = flag.Uint64("programs", 2000, "how many random programs to try")

// keepsValues structurizes @f, and checks that each lane then computes by SPIR-V's rules of
// convergence what it did by LLVM's.
func keepsValues(t *testing.T, s *Structurizer, m *ir.Module, about any) []Construct {
	t.Helper()
	diag.Must(verify.Module(m))
	want, err := flowgen.Run(m, "f", nil)
	if err != nil {
		t.Fatalf("%v: %v\n%s", about, err, text.Print(m))
	}
	var constructs []Construct
	if err := diag.Catch(func() { constructs = s.Run(m.Lookup("f").Body) }); err != nil {
		t.Fatalf("%v: %v %v", about, err, diag.From(err).Notes)
	}
	if err := verify.Module(m); err != nil {
		t.Fatalf("%v: %v\n%s", about, err, text.Print(m))
	}
	got, err := flowgen.Run(m, "f", interp.Structured{Construct: func(_ *ir.Func, b ir.Block) interp.Construct {
		return interp.Construct{Merge: constructs[b].Merge, Continue: constructs[b].Continue}
	}})
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("%v: got %x (%v), want %x\n%v\n%s", about, got, err, want, constructs, text.Print(m))
	}
	return constructs
}

func TestRandomProgramsKeepTheirValues(t *testing.T) {
	var s Structurizer
	for seed := range *programs {
		m := ir.NewContext().NewModule()
		flowgen.Add(m, "f", seed)
		keepsValues(t, &s, m, seed)
	}
}
