// Running a program as a filter: bytes in, bytes out, and its complaints in the error.

package tools

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// runLimit stops a program that hangs long before the test binary's own timeout does.
const runLimit = 2 * time.Minute

// Try runs a program with input on its standard input and returns its standard output. If it does not exit with status
// 0, the error holds its standard error and wraps an *exec.ExitError.
func Try(t testing.TB, p Program, input []byte, args ...string) ([]byte, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, Path(t, p), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		return output, fmt.Errorf("%s %s: %w\n%s", p, strings.Join(args, " "), err, &complaints)
	}
	return output, nil
}

// Run is Try for a program that must succeed.
func Run(t testing.TB, p Program, input []byte, args ...string) []byte {
	t.Helper()
	output, err := Try(t, p, input, args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// Validate ends the test with a failure unless spirv-val accepts a binary module. Flags are spirv-val's, such as
// "--target-env", "vulkan1.3".
func Validate(t testing.TB, module []byte, flags ...string) {
	t.Helper()
	Run(t, SpirvVal, module, slices.Concat(flags, []string{"-"})...)
}

// Assemble returns the binary module that spirv-as makes of assembly text.
func Assemble(t testing.TB, text string, flags ...string) []byte {
	t.Helper()
	return Run(t, SpirvAs, []byte(text), slices.Concat(flags, []string{"-o", "-", "-"})...)
}

// Disassemble returns the text that spirv-dis makes of a binary module.
func Disassemble(t testing.TB, module []byte, flags ...string) string {
	t.Helper()
	return string(Run(t, SpirvDis, module, slices.Concat(flags, []string{"-"})...))
}

// Bitcode returns the bitcode that llvm-as makes of LLVM text, which it also verifies.
func Bitcode(t testing.TB, text string) []byte {
	t.Helper()
	return Run(t, LLVMAs, []byte(text), "-o", "-", "-")
}
