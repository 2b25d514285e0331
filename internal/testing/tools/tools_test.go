package tools

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// A recorder is a test that only notes how it was ended.
type recorder struct {
	testing.TB
	verdict string
}

func (r *recorder) Fatal(args ...any)                 { r.end("fail: " + fmt.Sprint(args...)) }
func (r *recorder) Fatalf(format string, args ...any) { r.end("fail: " + fmt.Sprintf(format, args...)) }
func (r *recorder) Skipf(format string, args ...any)  { r.end("skip: " + fmt.Sprintf(format, args...)) }

func (r *recorder) end(verdict string) {
	r.verdict = verdict
	runtime.Goexit()
}

// verdict returns how body ends a test, or "" if it does not.
func verdict(t *testing.T, body func(testing.TB)) string {
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		body(r)
	}()
	<-done
	return r.verdict
}

func TestMissingToolSkipsUnlessRequired(t *testing.T) {
	t.Setenv("SPIREA_TOOLS", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	for _, c := range []struct{ require, want string }{{"", "skip: "}, {"1", "fail: "}} {
		t.Setenv("SPIREA_REQUIRE_TOOLS", c.require)
		if got := verdict(t, func(t testing.TB) { Path(t, SpirvVal) }); !strings.HasPrefix(got, c.want+"spirv-val") {
			t.Errorf("Path with SPIREA_REQUIRE_TOOLS=%s: %q", c.require, got)
		}
		if got := verdict(t, func(t testing.TB) { File(t, "lavapipe/lib") }); !strings.HasPrefix(got, c.want) {
			t.Errorf("File with SPIREA_REQUIRE_TOOLS=%s: %q", c.require, got)
		}
	}
}

func TestValidate(t *testing.T) {
	const library = "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\nOpMemoryModel Physical64 OpenCL\n"
	module := Assemble(t, library)
	Validate(t, module)
	if text := Disassemble(t, module, "--no-header"); !strings.Contains(text, "OpMemoryModel Physical64 OpenCL") {
		t.Errorf("disassembly:\n%s", text)
	}
	invalid := Assemble(t, library+"%long = OpTypeInt 64 0\n")
	if got := verdict(t, func(t testing.TB) { Validate(t, invalid) }); !strings.Contains(got, "Int64") {
		t.Errorf("a module that lacks a capability: %q", got)
	}
}

func TestBitcode(t *testing.T) {
	if got := Bitcode(t, "@g = global i32 1"); !strings.HasPrefix(string(got), "BC\xc0\xde") {
		t.Errorf("got %q, want bitcode", got)
	}
}
