package driver

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// mock does what it is told, as a driver might, and replies with its process id.
var mock = Server[string, int]{Name: "mock", Handle: func(order string) int {
	switch order {
	case "print":
		fmt.Print(os.Getenv("GREETING"))
	case "fail":
		Fail("refused")
	case "crash":
		Open("libc.so.6").Call("strlen", nil)
	case "hang":
		Open("libc.so.6").Call("sleep", 1000)
	case "call":
		text := make([]byte, 8)
		Open("libc.so.6").Must("strcmp", Bytes([]uint16{'h' | 'i'<<8, 0}), "hi")
		Open("libc.so.6").Call("strncpy", text, "abcdef", 3)
		fmt.Printf("%q", text)
	}
	return os.Getpid()
}}

func TestMain(m *testing.M) {
	mock.ServeIfChild()
	m.Run()
}

func TestOneChildServesUntilItDies(t *testing.T) {
	if !Supported {
		t.Skip("libraries cannot be loaded on this system")
	}
	last := 0
	for _, step := range []struct {
		order, printed, err string
		timeout             time.Duration
		newChild            bool
	}{
		{order: "print", printed: "hello", newChild: true},
		{order: "call", printed: `"abc\x00\x00\x00\x00\x00"`},
		{order: "fail", err: "refused"},
		{order: "print", printed: "hello"},
		{order: "crash", err: "SIGSEGV"},
		{order: "print", printed: "hello", newChild: true},
		{order: "hang", err: "did not answer", timeout: 50 * time.Millisecond},
		{order: "nothing", newChild: true},
	} {
		pid, printed, err := mock.Ask(step.order, []string{"GREETING=hello"}, step.timeout)
		if step.err != "" {
			if err == nil || !strings.Contains(err.Error(), step.err) {
				t.Fatalf("%s: got error %v, want %q", step.order, err, step.err)
			}
			continue
		}
		if err != nil || printed != step.printed || (pid != last) != step.newChild || pid == os.Getpid() {
			t.Fatalf("%+v: process %d after %d printed %q, error %v", step, pid, last, printed, err)
		}
		last = pid
	}
}
