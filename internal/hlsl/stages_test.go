package hlsl_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// TestStages compiles NAME.PROFILE.hlsl for Vulkan at two levels. The module must be valid, and match
// the pattern of each HAS comment, in which a dot also matches the end of a line.
func TestStages(t *testing.T) {
	paths, _ := filepath.Glob("testdata/stages/*.hlsl")
	if len(paths) == 0 {
		t.Fatal("no shaders")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, level := range []spirea.Level{spirea.O0, spirea.O2} {
				options := spirea.Options{Level: level, Verify: true, HLSL: spirea.HLSLOptions{Profile: strings.Split(path, ".")[1]}}
				options.Extensions = []string{"SPV_KHR_ray_query"}
				result, err := spirea.Compile(t.Context(), options, spirea.Input{Name: path, Data: source})
				if err != nil {
					t.Fatal(err)
				}
				tools.Validate(t, result.Output, "--target-env", "vulkan1.3")
				text := tools.Disassemble(t, result.Output)
				for _, has := range regexp.MustCompile(`// HAS (.*)`).FindAllSubmatch(source, -1) {
					if !regexp.MustCompile("(?s)" + string(has[1])).MatchString(text) {
						t.Errorf("nothing matches %s in\n%s", has[1], text)
					}
				}
			}
		})
	}
}
