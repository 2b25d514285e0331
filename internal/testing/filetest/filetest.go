// Package filetest runs tests that hold LLVM IR and what its SPIR-V must show in one file.
//
// A file is a series of cases. Text before the first is part of each. A case starts with
//
//	; CASE name [ext=A,B] [triple=T] [max=1.N] [level=N] [contract=off|fast] [emulate]
//	  [debug=nonsemantic|opencl|lines] [excuse=WORD]
//
// and is compiled for spirv64 unless it says otherwise. spirv-val must accept the module, or complain
// with the excusing word where it lags behind a specification. Comments in the case then say:
//
//	; CHECK: pattern   an instruction matches, after that of the previous CHECK
//	; HAS: pattern     an instruction matches, anywhere
//	; NOT: pattern     none matches
//	; ERROR: text      the compilation fails on this line, with a message that holds the text
//
// A pattern is an instruction as Readable shows it, word for word. Its result may be left out, "_"
// matches any word, "..." the rest, and %name an id, the same one each time.
package filetest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// A Case is one compilation and what is expected of it.
type Case struct {
	Name    string
	Options spirea.Options
	Source  string // with the lines of other cases blank, so that its lines have their numbers
	excuse  string
}

// Run runs the cases of the files that match a glob.
func Run(t *testing.T, glob string) {
	for _, c := range Load(t, glob) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			c.run(t)
		})
	}
}

// Load returns the cases of the files that match a glob.
func Load(t testing.TB, glob string) []*Case {
	paths, err := filepath.Glob(glob)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %s (%v)", glob, err)
	}
	var cases []*Case
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parts := strings.Split("\n"+string(text), "\n; CASE ")
		skipped := ""
		for _, part := range parts[1:] {
			header, _, _ := strings.Cut(part, "\n")
			c := newCase(t, strings.Fields(header))
			c.Name = strings.TrimSuffix(filepath.Base(path), ".ll") + "/" + c.Name
			c.Source = (parts[0] + skipped + "\n; " + part)[1:]
			skipped += strings.Repeat("\n", 1+strings.Count(part, "\n"))
			cases = append(cases, c)
		}
	}
	return cases
}

func newCase(t testing.TB, header []string) *Case {
	c := &Case{Name: header[0], Options: spirea.Options{Triple: "spirv64", Verify: true}}
	for _, setting := range header[1:] {
		key, value, _ := strings.Cut(setting, "=")
		n, _ := strconv.Atoi(strings.TrimPrefix(value, "1."))
		switch key {
		case "ext":
			c.Options.Extensions = strings.Split(value, ",")
		case "triple":
			c.Options.Triple = value
		case "max":
			c.Options.MaxVersion = spirea.SPIRV10 + spirea.Version(n)
		case "level":
			c.Options.Level = spirea.O0 + spirea.Level(n)
		case "contract":
			c.Options.Contraction = spirea.Contraction(slices.Index([]string{"on", "off", "fast"}, value))
		case "debug":
			c.Options.Debug = spirea.Debug(slices.Index([]string{"none", "target", "nonsemantic", "opencl", "lines"}, value))
		case "emulate":
			c.Options.Emulate = true
		case "intrinsics":
			c.Options.UnknownIntrinsics = []string{value}
		case "excuse":
			c.excuse = value
		default:
			t.Fatalf("case %s: unknown setting %q", c.Name, setting)
		}
	}
	return c
}

// Compile compiles the case.
func (c *Case) Compile(t testing.TB) (*spirea.Result, error) {
	return spirea.Compile(t.Context(), c.Options, spirea.Input{Name: c.Name, Data: []byte(c.Source)})
}

func (c *Case) run(t *testing.T) {
	result, err := c.Compile(t)
	if before, after, fails := strings.Cut(c.Source, "; ERROR: "); fails {
		want, _, _ := strings.Cut(after, "\n")
		line := 1 + strings.Count(before, "\n")
		if d, ok := errors.AsType[*spirea.Diagnostic](err); !ok || d.Line != line || !strings.Contains(d.Message, want) {
			t.Fatalf("want an error on line %d that says %q, got: %v", line, want, err)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	code := Readable(t, result.Output)
	if failure := check(c.Source, code); failure != "" {
		t.Fatalf("%s in:\n%s", failure, strings.Join(code, "\n"))
	}
	c.validate(t, result)
}

func (c *Case) validate(t *testing.T, result *spirea.Result) {
	environment := "spv" + result.Version.String()
	if strings.Contains(c.Options.Triple, "vulkan") {
		environment = "vulkan1.3"
	}
	_, err := tools.Try(t, tools.SpirvVal, result.Output, "--target-env", environment, "-")
	if err != nil && (c.excuse == "" || !strings.Contains(err.Error(), c.excuse)) {
		t.Fatal(err)
	}
}
