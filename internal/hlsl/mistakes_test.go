package hlsl_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/spirea-gpu/spirea"
)

// diagnose returns the errors and the warnings of a compute shader.
func diagnose(t *testing.T, source string, options spirea.HLSLOptions) []*spirea.Diagnostic {
	t.Helper()
	options.Profile = "cs_6_0"
	result, err := spirea.Compile(t.Context(), spirea.Options{HLSL: options}, spirea.Input{Name: "a.hlsl", Data: []byte(source)})
	if d, ok := errors.AsType[*spirea.Diagnostic](err); ok {
		more := d.More
		d.More = nil
		return append([]*spirea.Diagnostic{d}, more...)
	}
	return result.Warnings
}

// TestMistakes checks files in the manner of go/types. A comment /* ERROR text */ or /* WARNING text */
// stands right before the token that must get such a diagnostic, whose message, notes or remedy hold
// the text. There must be no other. Lines of dashes divide a file into sources.
func TestMistakes(t *testing.T) {
	paths, _ := filepath.Glob("testdata/mistakes/*.hlsl")
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		skipped := ""
		for source := range strings.SplitSeq(string(text), "// ----") {
			checkMarks(t, path, skipped+source)
			skipped += strings.Repeat("\n", strings.Count(source, "\n"))
		}
	}
}

func checkMarks(t *testing.T, path, source string) {
	got, mark := diagnose(t, source, spirea.HLSLOptions{}), regexp.MustCompile(`/\* (ERROR|WARNING) (.*?) \*/ *`)
	for i, line := range strings.Split(source, "\n") {
		for _, m := range mark.FindAllStringSubmatchIndex(line, -1) {
			severity, want := line[m[2]:m[3]], line[m[4]:m[5]]
			at := slices.IndexFunc(got, func(d *spirea.Diagnostic) bool {
				return d.Line == i+1 && d.Column == m[1]+1 && d.Warning == (severity == "WARNING") &&
					strings.Contains(fmt.Sprint(d.Message, " ", d.Remedy, noteTexts(d)), want)
			})
			if at < 0 {
				t.Errorf("%s:%d:%d: no %s with %q", path, i+1, m[1]+1, severity, want)
			} else {
				got = slices.Delete(got, at, at+1)
			}
		}
	}
	for _, d := range got {
		t.Errorf("%s:%d:%d: unexpected: %s %s %v", path, d.Line, d.Column, d.Message, d.Remedy, noteTexts(d))
	}
}

func noteTexts(d *spirea.Diagnostic) (texts []string) {
	for _, note := range d.Notes {
		texts = append(texts, note.Message)
	}
	return texts
}

func TestErrorShowsItsMacrosAndIncludes(t *testing.T) {
	files := fstest.MapFS{"b.hlsli": {Data: []byte("#define INNER(x) (x + missing)\n#define OUTER INNER(1)\nstatic int i = OUTER;\n")}}
	got := diagnose(t, "#include \"b.hlsli\"\n", spirea.HLSLOptions{FS: files})
	want := `b.hlsli:3:16: error: 'missing' is not declared
static int i = OUTER;
               ^
b.hlsli:2:15: note: expanded from the macro 'OUTER'
#define OUTER INNER(1)
              ^
b.hlsli:1:23: note: expanded from the macro 'INNER'
#define INNER(x) (x + missing)
                      ^
a.hlsl:1:10: note: included from here
#include "b.hlsli"
         ^`
	if diff := cmp.Diff(want, got[0].Error()); diff != "" {
		t.Error(diff)
	}
}

func TestWarningOptions(t *testing.T) {
	const source = "[numthreads(1, 1, 1)] void main() { float2 v = float3(1, 2, 3); }"
	for _, c := range []struct {
		options spirea.HLSLOptions
		want    []bool // whether each diagnostic is a warning
	}{
		{spirea.HLSLOptions{}, []bool{true}},
		{spirea.HLSLOptions{WarningsAsErrors: true}, []bool{false}},
		{spirea.HLSLOptions{WarningsAsErrors: true, IgnoredWarnings: []string{"conversion"}}, nil},
		{spirea.HLSLOptions{IgnoredWarnings: []string{"everything"}}, nil},
		{spirea.HLSLOptions{IgnoredWarnings: []string{"parentheses", "of-another-compiler"}}, []bool{true}},
	} {
		var got []bool
		for _, d := range diagnose(t, source, c.options) {
			got = append(got, d.Warning)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.options, got, c.want)
		}
	}
}

func TestStraySemicolon(t *testing.T) {
	got := diagnose(t, "[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { if (i); }", spirea.HLSLOptions{})
	if len(got) != 1 || !strings.HasSuffix(got[0].Message, "[-Wempty-body]") {
		t.Errorf("got %v", got)
	}
}
