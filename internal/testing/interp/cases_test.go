package interp_test

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

func read(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := text.Read(ir.NewContext(), diag.NewFile("test.ll", source), llvm.Options{})
	if err != nil {
		t.Fatalf("%v in\n%.3000s", err, source)
	}
	return m
}

//go:embed testdata/cases.txt
var caseText string

// shared is what the cases refer to.
const shared = `
@table = constant [4 x i16] [i16 10, i16 20, i16 30, i16 40]
@ring = global [2 x ptr] [ptr @ring, ptr getelementptr (i16, ptr @table, i64 2)]
@other = alias [4 x i16], ptr @table
declare void @llvm.va_start.p0(ptr)
define ptr @leak() {
  %p = alloca i8
  ret ptr %p
}
define void @scribble(ptr byval(i8) %p) {
  store i8 9, ptr %p
  ret void
}
define i8 @factorial(i8 %n) {
  switch i8 %n, label %more [i8 0, label %done]
more:
  %less = sub i8 %n, 1
  %rest = call i8 @factorial(i8 %less)
  %product = mul i8 %n, %rest
  ret i8 %product
done:
  ret i8 1
}
define double @secondExtra(i8 %fixed, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %first = va_arg ptr %list, i32
  %second = va_arg ptr %list, double
  ret double %second
}
`

type testCase struct {
	line, body, want string
	open             bool // lli may differ
}

func cases() (all []testCase) {
	for line := range strings.Lines(caseText) {
		if body, want, ok := strings.Cut(strings.TrimSpace(line), " => "); ok {
			body, open := strings.CutPrefix(body, "~")
			all = append(all, testCase{line, body, want, open})
		}
	}
	return all
}

var lastInstruction = regexp.MustCompile(`^(.* ; )?(\w+: )?(.*)$`)

// functions defines @got and @want, with a suffix. They return the result of the case and the one that it should have.
func (c testCase) functions(suffix string) string {
	// The type is the shortest run of words whose brackets are balanced.
	end, depth := 0, 0
	for ; depth > 0 || c.want[end] != ' '; end++ {
		depth += strings.Count("<[{", c.want[end:end+1]) - strings.Count(">]}", c.want[end:end+1])
	}
	body := strings.ReplaceAll(lastInstruction.ReplaceAllString(c.body, "$1$2%r = $3"), " ; ", "\n")
	return fmt.Sprintf("define %[1]s @got%[2]s() {\n%[3]s\nret %[1]s %%r\n}\ndefine %[1]s @want%[2]s() {\nret %[4]s\n}\n",
		c.want[:end], suffix, body, c.want)
}

// stop returns the error that the case should end with, and part of its message.
func (c testCase) stop() (message string, reason error) {
	kind, message, _ := strings.Cut(c.want, ": ")
	return message, map[string]error{"undefined": interp.ErrUndefined, "trap": interp.ErrTrap}[kind]
}

func TestCases(t *testing.T) {
	for _, c := range cases() {
		if message, reason := c.stop(); reason != nil {
			m := read(t, shared+"define void @got() {\n"+strings.ReplaceAll(c.body, " ; ", "\n")+"\nret void\n}")
			if _, err := interp.New(m, interp.Options{}).Call("got"); !errors.Is(err, reason) || !strings.Contains(err.Error(), message) {
				t.Errorf("%sgot error %v", c.line, err)
			}
			continue
		}
		machine := interp.New(read(t, shared+c.functions("")), interp.Options{Garbage: 0x5a})
		got, err := machine.Call("got")
		if want, _ := machine.Call("want"); err != nil || got.String() != want.String() {
			t.Errorf("%sgot %v, error %v", c.line, got, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for body, want := range map[string]error{
		"br label %l\nl: br label %l":                     interp.ErrSteps,
		"call void @f()\nret void":                        interp.ErrSteps,
		"call void @unknown()\nret void":                  interp.ErrUnsupported,
		"alloca i64, i64 u0x2000000000000000\nret void":   interp.ErrUnsupported,
		"fptrunc fp128 zeroinitializer to half\nret void": interp.ErrUnsupported,
	} {
		m := read(t, "declare void @unknown()\ndefine void @f() {\n"+body+"\n}")
		if _, err := interp.New(m, interp.Options{MaxSteps: 20_000}).Call("f"); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", body, err, want)
		}
	}
}

func TestRefines(t *testing.T) {
	c := ir.NewContext()
	pair, one := c.Struct(ir.I32, ir.Float), interp.Uint(1)
	nan, otherNaN := interp.Uint(0x7fc00000), interp.Uint(0xffc00001)
	for _, test := range []struct {
		before, after interp.Value
		want          bool
	}{
		{interp.Compose(interp.Poison(), nan), interp.Compose(one, otherNaN), true},
		{interp.Compose(one, one), interp.Compose(interp.Poison(), one), false},
		{interp.Compose(nan, one), interp.Compose(otherNaN, one), false},
		{interp.Compose(one, interp.Float32(0)), interp.Compose(one, interp.Uint(1<<31)), false},
	} {
		if got := interp.Refines(c, pair, test.before, test.after); got != test.want {
			t.Errorf("%v into %v: got %v", test.before, test.after, got)
		}
	}
}
