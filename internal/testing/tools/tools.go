// Package tools finds the outside programs and drivers that tests use as oracles.
//
// A test that needs a missing tool is skipped, with the reason, so that "go test ./..." passes where there is only Go.
// With SPIREA_REQUIRE_TOOLS=1 it fails instead. .ci/run installs every tool, one package to a directory, under
// $SPIREA_TOOLS (by default ~/.cache/spirea-tools).
package tools

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A Program is the name of an executable.
type Program string

// The programs that .ci/run provides.
const (
	SpirvVal Program = "spirv-val"
	SpirvAs  Program = "spirv-as"
	SpirvDis Program = "spirv-dis"
	LLVMAs   Program = "llvm-as-22"
	LLVMDis  Program = "llvm-dis-22"
	Opt      Program = "opt-22"
	Lli      Program = "lli-22"
	Clang14  Program = "clang-14"
	Clang19  Program = "clang-19"
	Clang22  Program = "clang-22"
	Clang23  Program = "clang-23"
)

// Path returns the file of a program, and ends the test if there is none. The pinned packages come before PATH.
func Path(t testing.TB, p Program) string {
	t.Helper()
	for _, pinned := range [...]string{"spirv-tools", "clang23"} {
		if path, err := exec.LookPath(filepath.Join(root(), pinned, "bin", string(p))); err == nil {
			return path
		}
	}
	path, err := exec.LookPath(string(p))
	if err != nil {
		Missing(t, string(p))
	}
	return path
}

// File returns the path of a file in the tools directory, such as "lavapipe/lib/libvulkan.so.1", and ends the test if
// there is none.
func File(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root(), filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, path)
	}
	return path
}

// Missing ends a test that cannot run without what: with a failure if tools are required, and otherwise with a skip.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("SPIREA_REQUIRE_TOOLS") == "1" {
		t.Fatalf("%s is missing, and SPIREA_REQUIRE_TOOLS=1; .ci/run installs it", what)
	}
	t.Skipf("%s is missing; .ci/run installs it", what)
}

// root returns the tools directory.
func root() string {
	if dir := os.Getenv("SPIREA_TOOLS"); dir != "" {
		return dir
	}
	// Without a home the path names nothing, and every tool in it counts as missing.
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".cache", "spirea-tools")
}
