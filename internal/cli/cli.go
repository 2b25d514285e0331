// Package cli is the command line. Each command is a table of flags that fill one spirea.Options,
// and a function that reads the inputs, compiles them and writes the output.
package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

// A command is one face of the program.
type command struct {
	name     string
	usage    string // the operands, as help shows them
	summary  string
	examples []string
	flags    [][]flag
	run      func(*job) error

	// dropIn says that the command stands in for the tool of its name, and that a link of that name chooses it.
	dropIn bool

	// slashes says that a flag may also start with a slash.
	slashes bool

	// extensionFlag is what a remedy puts before the name of a missing extension.
	extensionFlag string

	// errorPrefix, if set, starts a last line that repeats a failed compilation's message, for scripts to match.
	errorPrefix string
}

var commands = [...]*command{&build, &clang, &dis, &dxc, &extensions, &llc, &llvmSPIRV, &opt, &version, &help}

// A job is what one command line asks for.
type job struct {
	*command
	spirea.Options
	prepare  func(inputBytes int)
	operands []string
	output   string // empty if no flag names it
	discard  bool   // whether the output is only computed

	// These wait for the other flags, since their meaning depends on them.
	emitLLVM              bool   // of build
	binary                bool   // of llc
	architecture          string // of llc
	frontEnd, unoptimized bool   // of clang
	dxcJob

	mistake error // in the value of a flag

	wantsHelp, wantsVersion bool // in place of what the command does
}

// Main runs a command line, whose first word is the name of the program, and returns the exit status.
// It calls prepare with the size of the inputs just before it compiles them.
func Main(args []string, prepare func(inputBytes int)) int {
	j := &job{prepare: prepare}
	if err := j.execute(args); err != nil {
		j.report(err)
		return 1
	}
	return 0
}

func (j *job) execute(args []string) error {
	words, err := expandResponseFiles(args[1:])
	if err != nil {
		return err
	}
	if j.command = commandOfProgram(args[0]); j.command == nil {
		if len(words) == 0 {
			return failure("there is no command", `run "spirea help" for the commands`)
		}
		if j.command, err = commandNamed(words[0]); err != nil {
			return err
		}
		words = words[1:]
	}
	if err := j.parse(words); err != nil {
		return err
	}
	switch {
	case j.wantsHelp || j.command == &help:
		return j.showHelp()
	case j.wantsVersion:
		return runVersion(j)
	case j.usage == "" && len(j.operands) > 0:
		return fmt.Errorf("%s takes no file, and got %q", j.name, j.operands[0])
	}
	return j.run(j)
}

// commandOfProgram returns the command that a program's name chooses, as "llc" or "llc-22.exe" do, or nil.
func commandOfProgram(path string) *command {
	name := strings.TrimRight(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe"), "-.0123456789")
	for _, c := range commands {
		if c.dropIn && c.name == name {
			return c
		}
	}
	return nil
}

func commandNamed(word string) (*command, error) {
	switch word {
	case "-h", "-help", "--help":
		return &help, nil
	case "-version", "--version":
		return &version, nil
	}
	var names []string
	for _, c := range commands {
		if c.name == word {
			return c, nil
		}
		names = append(names, c.name)
	}
	remedy := `run "spirea help" for the commands`
	if nearest, ok := suggest.Nearest(word, names); ok {
		remedy = "write " + nearest
	} else if filepath.Ext(word) != "" {
		remedy = fmt.Sprintf(`to compile a file, run "spirea build %s"`, word)
	}
	return nil, failure(fmt.Sprintf("unknown command %q", word), remedy)
}

// failure returns an error that has no place in an input.
func failure(message, remedy string) error {
	return &spirea.Diagnostic{Message: message, Remedy: remedy}
}

// A compileError is a diagnostic of the compiler, as against one of the command line or of a file.
type compileError struct{ *spirea.Diagnostic }

func (e compileError) Unwrap() error { return e.Diagnostic }

func (j *job) report(err error) {
	d, ok := errors.AsType[*spirea.Diagnostic](err)
	if !ok {
		d = &spirea.Diagnostic{Message: err.Error()}
	}
	if d.File == "" {
		d.File = "spirea"
	}
	if d.Emulable {
		d.Remedy = "--emulate for an equivalent that needs no extension"
	}
	if d.Extension != "" {
		d.Remedy = strings.TrimSuffix("add "+j.extensionFlag+d.Extension+", or "+d.Remedy, ", or ")
	}
	text := d.Error() + "\n"
	if _, compiled := errors.AsType[compileError](err); compiled && j.errorPrefix != "" {
		text += j.errorPrefix + strings.TrimPrefix((&spirea.Diagnostic{Message: d.Message}).Error(), "error: ") + "\n"
	}
	fmt.Fprint(os.Stderr, text)
}
