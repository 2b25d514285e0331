package hlsl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/cli"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// A file of testdata/interface gives dxc's flags after FLAGS, and after each HAS a text that the
// disassembly of its valid module must hold.
func TestInterfaces(t *testing.T) {
	eachFile(t, "testdata/interface/*.hlsl", func(t *testing.T, name string, source []byte, _ spirea.HLSLOptions) {
		output := filepath.Join(t.TempDir(), "out.spv")
		args, wanted := []string{"dxc", "-spirv", "--verify-each", name, "-Fo", output}, []string(nil)
		for line := range strings.Lines(string(source)) {
			if flags, ok := strings.CutPrefix(line, "// FLAGS:"); ok {
				args = append(args, strings.Fields(flags)...)
			} else if text, ok := strings.CutPrefix(line, "// HAS:"); ok {
				wanted = append(wanted, strings.TrimSpace(text))
			}
		}
		if cli.Main(args, func(int) {}) != 0 {
			t.Fatalf("%v fails", args)
		}
		module, err := os.ReadFile(output)
		if err != nil {
			t.Fatal(err)
		}
		tools.Validate(t, module, "--target-env", "vulkan1.2", "--scalar-block-layout")
		listing := tools.Disassemble(t, module)
		for _, text := range wanted {
			if !strings.Contains(listing, text) {
				t.Errorf("the module lacks %s", text)
			}
		}
		if t.Failed() {
			t.Log(listing)
		}
	})
}
