package hlsl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
)

// FuzzCompile holds that no text makes the compiler fail by a fault of its own, or give invalid IR.
func FuzzCompile(f *testing.F) {
	names, _ := filepath.Glob("testdata/*/*.hlsl")
	for _, name := range names {
		if source, err := os.ReadFile(name); err == nil {
			f.Add(string(source))
		}
	}
	options := spirea.Options{Language: spirea.HLSL, Verify: true, Extensions: []string{"all"}}
	options.HLSL = spirea.HLSLOptions{FS: os.DirFS("testdata/run"), Defines: []string{"ZERO=int(Report[2])"}}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := spirea.Compile(t.Context(), options, spirea.Input{Name: "fuzz.hlsl", Data: []byte(source)})
		if err != nil && strings.Contains(err.Error(), "internal compiler error") {
			t.Fatal(err)
		}
	})
}
