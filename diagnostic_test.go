package spirea_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spirea-gpu/spirea"
)

func TestDiagnosticText(t *testing.T) {
	type at = spirea.Location
	for want, d := range map[string]spirea.Diagnostic{
		"error: m":                          {Message: "m"},
		"a.bc: error: m\n  in @f: ret void": {Location: at{File: "a.bc", Global: "@f", Source: "ret void"}, Message: "m"},
		"a.ll:2:6: error: m\n\té\\FF x\n\t     ^\nb.bc: note: n\n  in @g\nremedy: r": {
			Location: at{File: "a.ll", Line: 2, Column: 6, Source: "\té\xff x", Caret: 5},
			Message:  "m", Remedy: "r", Notes: []spirea.Note{{Location: at{File: "b.bc", Global: "@g"}, Message: "n"}},
		},
		`a\0A.ll: error: \1B[2J\E2\80\AE\C2\A0`: {Location: at{File: "a\n.ll"}, Message: "\x1b[2J\u202e\u00a0"},
	} {
		if got := d.Error(); got != want {
			t.Errorf("want\n%s\ngot\n%s", want, got)
		}
	}
}

func TestLongLinesAndNamesAreCut(t *testing.T) {
	long := strings.Repeat("配", 1<<18)
	before := `define void @"` + long + `"() { call void `
	d := diagnose(t, spirea.Options{Triple: "spirv64"}, input(before+`@"missing`+long+`"() ret void }`))
	if d.Line != 1 || d.Column != len(before)+1 || !strings.HasPrefix(d.Source[d.Caret:], `@"missing`) {
		t.Errorf("the place is %d:%d, with the caret at %d of %s", d.Line, d.Column, d.Caret, d.Source)
	}
	if text := d.Error(); len(text) > 5000 || !utf8.ValidString(d.Source+d.Message) {
		t.Errorf("%d bytes: %.5000s", len(text), text)
	}
}

func TestDiagnosticOutlivesTheInput(t *testing.T) {
	in := input("define void @f() {\n  br label %nowhere\n}")
	d := diagnose(t, spirea.Options{Triple: "spirv64"}, in)
	want := d.Error()
	clear(in.Data)
	if got := d.Error(); got != want {
		t.Errorf("want\n%s\ngot\n%s", want, got)
	}
}
