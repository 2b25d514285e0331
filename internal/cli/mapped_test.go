//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
)

func TestAMappedInputThatShrinksIsAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "long.ll")
	if err := os.WriteFile(path, []byte(strings.Repeat("; a comment\n", 10_000)), 0o644); err != nil {
		t.Fatal(err)
	}
	input, err := readInput(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	_, err = spirea.Compile(t.Context(), spirea.Options{Triple: "spirv64"}, input)
	if err == nil || !strings.Contains(err.Error(), "could no longer be read") {
		t.Errorf("got %v", err)
	}
}
