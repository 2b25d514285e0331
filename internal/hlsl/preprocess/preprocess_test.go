package preprocess

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
)

var headers = fstest.MapFS{
	"once.h":        {Data: []byte("#pragma once\nonce")},
	"dir/outer.h":   {Data: []byte(`#include "inner.h"`)},
	"dir/inner.h":   {Data: []byte("inner __FILE__\n#include \"../once.h\"")},
	"system/deep.h": {Data: []byte("\xFF\xFEd\x00e\x00e\x00p\x00")},
	"self.h":        {Data: []byte(`#include "self.h"`)},
	"open.h":        {Data: []byte("#if 1")},
}

// run returns the tokens with a space after each, or the first error.
func run(t *testing.T, source string) string {
	t.Helper()
	s := &token.Stream{Files: new(diag.FileSet)}
	file, err := s.Files.Add("main.hlsl", source)
	if err != nil {
		t.Fatal(err)
	}
	Run(s, file, Options{
		FS: headers, IncludeDirs: []string{"system"}, Defines: []string{"ON", "TWICE(x)=x x"},
		Predefined: func(name string) (int, bool) { return 7, name == "__SEVEN" },
	})
	if s.Errors != nil {
		return "error: " + s.Errors[0].Message
	}
	var words []string
	for _, each := range s.Tokens[1 : len(s.Tokens)-1] {
		words = append(words, s.Spelling(each))
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	for _, c := range [][2]string{
		{"a>>=b<<c...d::e", "a >>= b << c ... d :: e"},
		{"1.xxx 1.5f.rr 1e+5 0x1e+5 1.#INF .5", "1 . xxx 1.5f . rr 1e+5 0x1e + 5 1.#INF .5"},
		{"// a\r#define B c\rB\r\nd", "c d"},
		{"a/* b */c // d \\\n e\nf", "a c f"},
		{"lo\\\r\nng \"a\\\nb\" größe", `long "ab" größe`},

		{"ON TWICE(ON) __SEVEN __EIGHT", "1 1 1 7 __EIGHT"},
		{"#define A A B\n#define B A\nA B", "A A A B"},
		{"#define F(x) x\n#define G F\nG(1) G F\n(2)", "1 F 2"},
		{"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"},
		{"#define S(x) #x\nS( a  +\"\\n\" ) S()", `"a +\"\\n\"" ""`},
		{"#define CAT(a, b) a##b\nCAT(O, N) CAT(,x) CAT(x,) CAT(,) CAT(<, <) CAT(a, .b) CAT(ON, 2)", "1 x x << a . b ON2"},
		{"#define T(a, b, c) a##b##c\nT(x,,z) T(,,z)", "xz z"},
		{"#define V(f, ...) f(0, ##__VA_ARGS__)\nV(g) V(g, 1, (2, 3))", "g ( 0 ) g ( 0 , 1 , ( 2 , 3 ) )"},
		{"#define N(rest...) rest\nN(1, 2)", "1 , 2"},
		{"#define F(x) x\nF(a\n#ifdef ON\nb\n#endif\n)", "a b"},
		{"#define X 1\n#undef X\nX", "X"},
		{"__LINE__\n#line 40 \"b\"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__", `1 40 "b" 0 1`},

		{"#if 0\n#if 1\na\n#else\nb\n#endif\n#elif ON\nc\n#elif 1/0\nd\n#else\ne\n#endif", "c"},
		{"#if 0\ndon't /*\n#endif\n*/\n#bad\n#endif\na", "a"},
		{"#if -1 < 0u || (0 && 1/0) || unknown\na\n#else\nb\n#endif", "b"},
		{"#if defined ON && !defined(OFF) && (1 ? 2 : 3) == 2 && 'a' == 97 && true\na\n#endif", "a"},
		{"#if __has_include(\"once.h\") && !__has_include(<none.h>)\na\n#endif", "a"},

		{"#include \"once.h\"\n#include \"once.h\"", "once"},
		{"#include \"dir\\outer.h\"", `inner "dir/inner.h" once`},
		{"#define H <deep.h>\n#include H", "deep"},
	} {
		if got := run(t, c[0]); got != c[1] {
			t.Errorf("%q gives %s, want %s", c[0], got, c[1])
		}
	}
}

func TestMistakes(t *testing.T) {
	doubling := "#define M0 x x\n"
	for i := range 40 {
		doubling += "#define M" + strconv.Itoa(i+1) + strings.Repeat(" M"+strconv.Itoa(i), 2) + "\n"
	}
	for _, c := range [][2]string{
		{"/* a", "never ends"},
		{"#error no good", "#error no good"},
		{"#else", "#else has no #if"},
		{"#if 1\n#else\n#elif 1\n#endif", "comes after #else"},
		{"#if 0", "has no #endif"},
		{"#include \"open.h\"\n#endif", "has no #endif"},
		{"#if 1/0\n#endif", "division by zero"},
		{"#if 1 2\n#endif", "expected an operator"},
		{"#defin X", "no directive #defin"},
		{"TWICE(1, 2)", "takes 1 arguments, not 2"},
		{"TWICE(1", "never end"},
		{"#include \"none.h\"", "cannot find"},
		{"#include \"self.h\"", "includes itself"},
		{doubling + "M40", "past the limit"},
		{"#define F(x) x\n" + strings.Repeat("F(", 2000) + strings.Repeat(")", 2000), "nested too deeply"},
		{"#if " + strings.Repeat("(", 2000), "nested too deeply"},
	} {
		if got := run(t, c[0]); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, c[1]) {
			t.Errorf("%.60q gives %.80s, want an error with %q", c[0], got, c[1])
		}
	}
}
