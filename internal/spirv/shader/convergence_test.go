package shader_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/structurize"
	"github.com/spirea-gpu/spirea/internal/testing/flowgen"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

var (
	programs  = flag.Int("programs", 24, "how many random programs of each kind to run")
	firstSeed = flag.Int("seed", 0, "the seed of the first random program")
	sparsity  = flag.Int("every", 1, "run only every nth batch of TestConvergence on lavapipe, which takes ten times as long as the rest")
)

// TestConvergence holds each lane of random programs to what LLVM's rules give it: in the interpreter after
// optimizing and after structurizing, and on lavapipe, where every other batch is optimized.
func TestConvergence(t *testing.T) {
	const batch = 8
	for first := *firstSeed; first < *firstSeed+*programs; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			m := ir.NewContext().NewModule()
			var names []string
			for seed := first; seed < first+batch; seed++ {
				names = append(names, flowgen.Add(m, fmt.Sprint("seed", seed), uint64(seed)).Name)
			}
			source, want := string(text.Print(m)), interpret(t, m, names, nil)
			same := func(when string, got []uint32) {
				for i, name := range names {
					if g, w := got[i*flowgen.Lanes:][:flowgen.Lanes], want[i*flowgen.Lanes:][:flowgen.Lanes]; !slices.Equal(g, w) {
						t.Errorf("%s %s: got %x, want %x", name, when, g, w)
					}
				}
			}
			optimized := compile(t, source, spirea.Options{Level: spirea.O2, Format: spirea.LLVMText})
			after, err := text.Read(ir.NewContext(), diag.NewFile("optimized.ll", string(optimized)), llvm.Options{})
			if err != nil {
				t.Fatal(err)
			}
			same("after optimizing", interpret(t, after, names, nil))
			same("after structurizing", interpret(t, m, names, structured(m)))
			same("after both", interpret(t, after, names, structured(after)))

			options := spirea.Options{Level: []spirea.Level{spirea.O0, spirea.O2}[first/batch%2], Extensions: []string{"SPV_KHR_maximal_reconvergence"}}
			module := compile(t, source+callAll(names), options)
			if first/batch%*sparsity == 0 {
				got := make([]uint32, len(want))
				vulkan.Run(t, module, vulkan.Dispatch{Bindings: []vulkan.Binding{vulkan.Storage(0, 0, got)}})
				same("on lavapipe", got)
			}
		})
	}
}

func interpret(t *testing.T, m *ir.Module, names []string, policy interp.Policy) (all []uint32) {
	for _, name := range names {
		results, err := flowgen.Run(m, name, policy)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all = append(all, results...)
	}
	return all
}

// structured structurizes m, and returns the rules by which SPIR-V then runs it.
func structured(m *ir.Module) interp.Policy {
	constructs := map[*ir.Func][]structurize.Construct{}
	for _, f := range m.Funcs() {
		constructs[f] = new(structurize.Structurizer).Run(f)
	}
	return interp.Structured{Construct: func(f *ir.Func, b ir.Block) interp.Construct {
		return interp.Construct{Merge: constructs[f][b].Merge, Continue: constructs[f][b].Continue}
	}}
}

// callAll returns a shader that stores the result of each program for each lane.
func callAll(names []string) string {
	var s strings.Builder
	fmt.Fprintf(&s, `%sdefine void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="%d,1,1" {
  %%token = call token @llvm.experimental.convergence.entry()
  %%out = call %%Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %%lane = call i32 @llvm.spv.flattened.thread.id.in.group()
`, words, flowgen.Lanes)
	for i, name := range names {
		fmt.Fprintf(&s, `  %%r%[1]d = call i32 @%[2]s() ["convergencectrl"(token %%token)]
  %%i%[1]d = add i32 %%lane, %[3]d
  %%p%[1]d = call ptr addrspace(11) @llvm.spv.resource.getpointer(%%Words %%out, i32 %%i%[1]d)
  store i32 %%r%[1]d, ptr addrspace(11) %%p%[1]d
`, i, name, i*flowgen.Lanes)
	}
	return s.String() + "  ret void\n}\n"
}
