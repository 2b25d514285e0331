package hlsl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// compile returns a valid module for Vulkan 1.3.
func compile(t *testing.T, name string, source []byte, options spirea.Options) []byte {
	t.Helper()
	options.Language, options.Verify, options.Extensions = spirea.HLSL, true, []string{"all"}
	result, err := spirea.Compile(t.Context(), options, spirea.Input{Name: name, Data: source})
	if err != nil {
		t.Fatal(err)
	}
	tools.Validate(t, result.Output, "--target-env", "vulkan1.3", "--scalar-block-layout")
	return result.Output
}

// eachFile runs a test on each file that a pattern names, with the options that its name asks for.
func eachFile(t *testing.T, pattern string, test func(t *testing.T, name string, source []byte, options spirea.HLSLOptions)) {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			source, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			options := spirea.HLSLOptions{FS: os.DirFS("."), Native16Bit: strings.Contains(name, "16bit")}
			for _, version := range []string{"2018", "202x"} {
				if strings.Contains(name, version) {
					options.Version = version
				}
			}
			test(t, filepath.ToSlash(name), source, options)
		})
	}
}

// The programs of testdata/run check themselves. Each runs twice: with operands that the compiler
// can fold, and with operands that come from a buffer.
func TestPrograms(t *testing.T) {
	eachFile(t, "testdata/run/*.hlsl", func(t *testing.T, name string, source []byte, options spirea.HLSLOptions) {
		for _, zero := range []string{"0", "int(Report[2])"} {
			options.Defines = []string{"ZERO=" + zero}
			report, memory := make([]uint32, 3), make([]uint32, 256)
			for i := range memory {
				memory[i] = uint32(i)
			}
			module := compile(t, name, source, spirea.Options{HLSL: options})
			vulkan.Run(t, module, vulkan.Dispatch{Bindings: []vulkan.Binding{
				vulkan.Storage(0, 0, report), vulkan.Storage(0, 1, memory), vulkan.Uniform(0, 2, memory),
				vulkan.Storage(0, 3, make([]uint32, 64)), vulkan.Storage(0, 4, make([]uint32, 1)),
			}})
			if checks, failed := report[0], report[1]; failed != 0 || checks == 0 {
				t.Errorf("with ZERO as %s, %d checks ran, and the one at %s:%d failed", zero, checks, name, failed)
			}
		}
	})
}

// The IR of a program prints as text that LLVM takes, and that compiles again.
func TestIRCompilesAgain(t *testing.T) {
	eachFile(t, "testdata/run/*.hlsl", func(t *testing.T, name string, source []byte, options spirea.HLSLOptions) {
		options.Defines = []string{"ZERO=int(Report[2])"}
		printed, err := spirea.Compile(t.Context(), spirea.Options{HLSL: options, Level: spirea.O0, Format: spirea.LLVMText},
			spirea.Input{Name: name, Data: source})
		if err != nil {
			t.Fatal(err)
		}
		again, err := spirea.Compile(t.Context(), spirea.Options{Verify: true}, spirea.Input{Name: "a.bc", Data: tools.Bitcode(t, string(printed.Output))})
		if err != nil {
			t.Fatal(err)
		}
		tools.Validate(t, again.Output, "--target-env", "vulkan1.3", "--scalar-block-layout")
	})
}

// Preprocessed text gives the module that its source gives.
func TestPreprocessedCompilesAlike(t *testing.T) {
	eachFile(t, "testdata/run/*.hlsl", func(t *testing.T, name string, source []byte, options spirea.HLSLOptions) {
		options.Defines = []string{"ZERO=0"}
		text, err := spirea.Compile(t.Context(), spirea.Options{HLSL: options, Format: spirea.Preprocessed}, spirea.Input{Name: name, Data: source})
		if err != nil {
			t.Fatal(err)
		}
		direct := compile(t, name, source, spirea.Options{HLSL: options})
		if string(direct) != string(compile(t, name, text.Output, spirea.Options{HLSL: options})) {
			t.Errorf("the modules differ; the preprocessed text is:\n%s", text.Output)
		}
	})
}
