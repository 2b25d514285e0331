package kernel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
	"github.com/spirea-gpu/spirea/internal/testing/opencl"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// A step is a block that mixes its number into a hash. While there is fuel, a bit of the hash may
// send it to any block; otherwise it goes forward. The block after the last returns.
type step struct{ jump, next int }

const fuel = 40

func randomSteps(r *rand.Rand) []step {
	steps := make([]step, 2+r.IntN(9))
	for i := range steps {
		steps[i] = step{jump: r.IntN(len(steps) + 1), next: min(i+1+r.IntN(5)/4, len(steps))}
	}
	return steps
}

func walk(steps []step, hash uint32) uint32 {
	for at, used := 0, 0; at < len(steps); used++ {
		if hash = hash*2654435761 + uint32(at); hash&0x100 != 0 && used < fuel {
			at = steps[at].jump
		} else {
			at = steps[at].next
		}
	}
	return hash
}

// writeSteps defines @fN, with a hint on every branch.
func writeSteps(out *strings.Builder, n int, steps []step) {
	incoming := func(to int, value, first string) string {
		var edges []string
		if to == 0 {
			edges = append(edges, "["+first+", %entry]")
		}
		for from, s := range steps {
			for _, target := range []int{s.jump, s.next} {
				if target == to {
					edges = append(edges, fmt.Sprintf("[%%%s%d, %%b%[2]d]", value, from))
				}
			}
		}
		return strings.Join(edges, ", ")
	}
	fmt.Fprintf(out, "define spir_func i32 @f%d(i32 %%seed) noinline {\nentry:\n br label %%b0\n", n)
	for i, s := range steps {
		if incoming(i, "h", "") == "" {
			fmt.Fprintf(out, "b%d:\n %%old%[1]d = add i32 0, 0\n %%used%[1]d = add i32 0, 0\n", i)
		} else {
			fmt.Fprintf(out, "b%d:\n %%old%[1]d = phi i32 %s\n %%used%[1]d = phi i32 %[3]s\n", i, incoming(i, "h", "%seed"), incoming(i, "u", "0"))
		}
		fmt.Fprintf(out, ` %%m%[1]d = mul i32 %%old%[1]d, 2654435761
 %%h%[1]d = add i32 %%m%[1]d, %[1]d
 %%u%[1]d = add i32 %%used%[1]d, 1
 %%bit%[1]d = and i32 %%h%[1]d, 256
 %%wants%[1]d = icmp ne i32 %%bit%[1]d, 0
 %%may%[1]d = icmp ult i32 %%used%[1]d, %[2]d
 %%c%[1]d = and i1 %%wants%[1]d, %%may%[1]d
 br i1 %%c%[1]d, label %%b%[3]d, label %%b%[4]d, !llvm.loop !%[5]d
`, i, fuel, s.jump, s.next, i%2)
	}
	fmt.Fprintf(out, "b%d:\n %%r = phi i32 %s\n ret i32 %%r\n}\n", len(steps), incoming(len(steps), "h", ""))
}

// TestHintedLoopsKeepTheirMeaning runs arbitrary graphs, whose loops get new latches and merge blocks.
func TestHintedLoopsKeepTheirMeaning(t *testing.T) {
	const programs = 120
	r := rand.New(rand.NewPCG(1, 2))
	var source, kernel strings.Builder
	want := make([]uint32, programs)
	for n := range programs {
		steps, seed := randomSteps(r), r.Uint32()
		want[n] = walk(steps, seed)
		writeSteps(&source, n, steps)
		fmt.Fprintf(&kernel, " %%p%[1]d = getelementptr i32, ptr addrspace(1) %%out, i32 %[1]d\n"+
			" %%s%[1]d = load i32, ptr addrspace(1) %%p%[1]d\n %%x%[1]d = xor i32 %%s%[1]d, %[2]d\n"+
			" %%r%[1]d = call spir_func i32 @f%[1]d(i32 %%x%[1]d)\n store i32 %%r%[1]d, ptr addrspace(1) %%p%[1]d\n", n, seed)
	}
	fmt.Fprintf(&source, "define spir_kernel void @k(ptr addrspace(1) %%out) {\n%s ret void\n}\n", &kernel)
	source.WriteString(`!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 2}}`)

	result, err := spirea.Compile(t.Context(), spirea.Options{Triple: "spirv64-unknown-unknown", Verify: true},
		spirea.Input{Name: "loops.ll", Data: []byte(source.String())})
	if err != nil {
		t.Fatal(err)
	}
	tools.Validate(t, result.Output)
	if merges := strings.Count(strings.Join(filetest.Readable(t, result.Output), "\n"), "OpLoopMerge"); merges < programs {
		t.Errorf("only %d loops have their hints", merges)
	}
	got := make([]uint32, programs)
	opencl.Run(t, result.Output, opencl.Launch{Kernel: "k", Args: []opencl.Arg{opencl.Buffer(got)}})
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
