package shader_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

func TestFiles(t *testing.T) { filetest.Run(t, "testdata/*.ll") }

// compile returns a valid module for Vulkan 1.3, unless the options name another triple.
func compile(t *testing.T, source string, options spirea.Options) []byte {
	t.Helper()
	options.Triple, options.Verify = cmp.Or(options.Triple, "spirv-unknown-vulkan1.3"), true
	result, err := spirea.Compile(t.Context(), options, spirea.Input{Name: "test.ll", Data: []byte(source)})
	if err != nil {
		t.Fatal(err)
	}
	if options.Format == spirea.Binary {
		tools.Validate(t, result.Output, "--target-env", strings.Split(options.Triple, "-")[2])
	}
	return result.Output
}

// words declares the type of a storage buffer of words.
const words = `%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)` + "\n"
