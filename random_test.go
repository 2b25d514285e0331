package spirea_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/opencl"
	"github.com/spirea-gpu/spirea/internal/testing/randprog"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

var programs = flag.Uint64("programs", 12, "how many random programs to run on the OpenCL driver")

func TestRandomProgramsOnTheDriver(t *testing.T) {
	for seed := range *programs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := randprog.New(seed, randprog.Options{Results: 8, Portable: true})
			want, err := program.Interpret(interp.Options{})
			if err != nil {
				t.Fatal(err)
			}
			input := spirea.Input{Name: "random.ll", Data: text.Print(program.Module)}
			result, err := spirea.Compile(t.Context(), spirea.Options{Verify: true}, input)
			if err != nil {
				t.Fatal(err)
			}
			tools.Validate(t, result.Output)
			got := make([]byte, program.OutputBytes)
			opencl.Run(t, result.Output, opencl.Launch{Kernel: randprog.Kernel, Args: []opencl.Arg{opencl.Buffer(program.Input), opencl.Buffer(got)}})
			if diff := program.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
