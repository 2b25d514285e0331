package debuginfo_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/opencl"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

var formats = [...]struct {
	name  string
	debug spirea.Debug
}{{"nonsemantic", spirea.NonSemanticDebug}, {"opencl", spirea.OpenCLDebug}, {"lines", spirea.LineDebug}}

func clangBitcode(t testing.TB, clang tools.Program, flags string) []byte {
	common := []string{"--target=spir64", "-g", "-emit-llvm", "-c", "-o", "-", "testdata/program.cl"}
	return tools.Run(t, clang, nil, slices.Concat(strings.Fields(flags), common)...)
}

func compile(t testing.TB, options spirea.Options, input []byte) *spirea.Result {
	t.Helper()
	result, err := spirea.Compile(t.Context(), options, spirea.Input{Name: "input", Data: input})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestClangProgramsValidateAndRun(t *testing.T) {
	const c, cpp = " -cl-std=CL2.0", " -cl-std=clc++"
	for _, producer := range []struct {
		clang tools.Program
		flags string
	}{
		{tools.Clang14, "-O0" + cpp}, {tools.Clang14, "-O2" + c},
		{tools.Clang19, "-O0 -cl-std=CL1.2"}, {tools.Clang19, "-O2" + cpp},
		{tools.Clang22, "-O0 -gdwarf-5 -gembed-source" + cpp}, {tools.Clang22, "-O2 -fdebug-macro" + c},
	} {
		t.Run(fmt.Sprint(producer), func(t *testing.T) {
			t.Parallel()
			input := clangBitcode(t, producer.clang, producer.flags)
			plain := compile(t, spirea.Options{}, input)
			for _, format := range formats {
				t.Run(format.name, func(t *testing.T) {
					result := compile(t, spirea.Options{Debug: format.debug, Workers: 1}, input)
					if !slices.Equal(result.Capabilities, plain.Capabilities) || result.Version != plain.Version {
						t.Errorf("needs %v of %v, and without debug information %v of %v",
							result.Capabilities, result.Version, plain.Capabilities, plain.Version)
					}
					if !bytes.Equal(result.Output, compile(t, spirea.Options{Debug: format.debug, Workers: 4}, input).Output) {
						t.Error("the module depends on the number of workers")
					}
					tools.Validate(t, result.Output)
					if format.debug != spirea.LineDebug { // The OpenCL set has the same lines.
						run(t, result.Output)
					}
				})
			}
		})
	}
}

func run(t *testing.T, module []byte) {
	out := make([]int32, 4)
	opencl.Run(t, module, opencl.Launch{Kernel: "compute", Global: []int{4}, Local: []int{4}, Args: []opencl.Arg{opencl.Buffer(out)}})
	if want := []int32{45, 48, 51, 54}; !slices.Equal(out, want) {
		t.Errorf("got %v, want %v", out, want)
	}
}
