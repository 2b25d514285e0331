// Package driver keeps a native driver in a process of its own, and calls into it without cgo.
//
// Drivers crash, hang, and install signal handlers that Go's runtime cannot live with. So the test binary starts itself
// again as a child that loads the driver and serves requests. One child serves every test until it dies; that fails one
// request, and the next starts another.
package driver

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// roleVariable tells a child which Server it is.
const roleVariable = "SPIREA_DRIVER_PROCESS"

// The child's ends of the pipes follow its standard streams.
const (
	requestsFile = 3 + iota
	repliesFile
)

// defaultTimeout is generous, since a busy machine must not fail a test.
const defaultTimeout = 2 * time.Minute

// A Server answers requests in a child process. Both types must suit encoding/gob.
type Server[Request, Reply any] struct {
	Name   string
	Handle func(Request) Reply // runs in the child, always on one thread, and fails through Fail

	mu    sync.Mutex
	child *child
}

type answer[Reply any] struct {
	Reply   Reply
	Failure string
}

// A failure is the panic that abandons a request.
type failure string

// Fail abandons the request that is being handled.
func Fail(format string, args ...any) { panic(failure(fmt.Sprintf(format, args...))) }

// ServeIfChild never returns in the server's child, and does nothing in any other process. Called from an init
// function, it spares each test package a TestMain and keeps the driver on the main thread, which has a large stack.
func (s *Server[Request, Reply]) ServeIfChild() {
	if os.Getenv(roleVariable) != s.Name {
		return
	}
	requests := make(chan Request)
	go func() {
		// This keeps reading while the driver works, so that even a child that hangs ends with its parent.
		for decoder := gob.NewDecoder(os.NewFile(requestsFile, "requests")); ; {
			var request Request
			if decoder.Decode(&request) != nil {
				os.Exit(0)
			}
			requests <- request
		}
	}()
	for encoder := gob.NewEncoder(os.NewFile(repliesFile, "replies")); ; {
		if err := encoder.Encode(s.answer(<-requests)); err != nil {
			panic(err)
		}
	}
}

func (s *Server[Request, Reply]) answer(request Request) (a answer[Reply]) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case failure:
			a.Failure = string(raised)
		default:
			panic(raised)
		}
	}()
	return answer[Reply]{Reply: s.Handle(request)}
}

// Ask returns the reply to a request, and what the child printed meanwhile. If it must start the child, it adds env to
// the environment. A timeout of 0 is two minutes.
func (s *Server[Request, Reply]) Ask(request Request, env []string, timeout time.Duration) (reply Reply, printed string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.child == nil {
		if s.child, err = start(s.Name, env); err != nil {
			return reply, "", fmt.Errorf("starting the %s process: %w", s.Name, err)
		}
	}
	c, timeout := s.child, cmp.Or(timeout, defaultTimeout)
	watchdog := time.AfterFunc(timeout, c.kill)
	var a answer[Reply]
	if err = c.requests.Encode(request); err == nil {
		err = c.replies.Decode(&a)
	}
	switch hung := !watchdog.Stop(); {
	case hung:
		s.child, err = nil, fmt.Errorf("the %s process did not answer within %v%s", s.Name, timeout, c.end())
	case err != nil:
		s.child, err = nil, fmt.Errorf("the %s process died (%w)%s", s.Name, err, c.end())
	case a.Failure != "":
		err = fmt.Errorf("%s\n%s", a.Failure, c.printed())
	default:
		return a.Reply, c.printed(), nil
	}
	return reply, "", err
}

type child struct {
	cmd      *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
	output   *os.File // its standard output and error; unlike a pipe, a file is complete when the reply arrives
	read     int64    // how much of output has been returned
	files    []*os.File
}

func start(name string, env []string) (*child, error) {
	self, selfErr := os.Executable()
	output, outputErr := os.CreateTemp("", "spirea-"+name)
	requestsIn, requestsOut, requestsErr := os.Pipe()
	repliesIn, repliesOut, repliesErr := os.Pipe()
	defer closeAll(requestsIn, repliesOut)
	c := &child{cmd: exec.Command(self), requests: gob.NewEncoder(requestsOut), replies: gob.NewDecoder(repliesIn),
		output: output, files: []*os.File{output, requestsOut, repliesIn}}
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.ExtraFiles = output, output, []*os.File{requestsIn, repliesOut}
	// Go preempts with a signal, which would interrupt the driver's system calls.
	c.cmd.Env = slices.Concat(os.Environ(), env, []string{roleVariable + "=" + name, "GODEBUG=asyncpreemptoff=1"})
	err := errors.Join(selfErr, outputErr, requestsErr, repliesErr)
	if err == nil {
		err = errors.Join(os.Remove(output.Name()), c.cmd.Start())
	}
	if err != nil {
		closeAll(c.files...)
		return nil, err
	}
	return c, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // Nothing that was written is still needed.
	}
}

func (c *child) kill() { _ = c.cmd.Process.Kill() } // It may be dead already.

// printed returns the output since the last call.
func (c *child) printed() string {
	const limit = 1 << 24
	text, err := io.ReadAll(io.NewSectionReader(c.output, c.read, limit))
	if err != nil {
		return err.Error()
	}
	c.read += int64(len(text))
	return string(text)
}

// end stops the child, and describes how it ended and the start of its last words.
func (c *child) end() string {
	defer closeAll(c.files...)
	c.kill()
	status := c.cmd.Wait()
	return fmt.Sprintf(": %v\n%.2000s", status, c.printed())
}
