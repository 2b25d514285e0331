package source

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                           "",
		"caf\xE9":                    "caf\xE9",
		"\xEF\xBB\xBFcaf\xE9":        "caf\xE9",
		"\xFF\xFE@\x00\xE9\x00":      "@é",
		"\xFE\xFF\x00@\x00\xE9":      "@é",
		"BC\xC0\xDE\xEF\xBB\xBF\x00": "BC\xC0\xDE\xEF\xBB\xBF\x00",
	} {
		if got, err := Decode([]byte(data)); got != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", data, got, err, want)
		}
	}
}

func TestDecodeCopiesNothingWithoutAMark(t *testing.T) {
	data := make([]byte, 1000)
	if n := testing.AllocsPerRun(1, func() { _, _ = Decode(data) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestGuess(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       Language
		offset     int
	}{
		{"a.ll", " \r\n", Empty, 0},
		{"a.ll", "; only a comment", Unknown, 16},
		{"a.hlsl", "; SV_Position\ndefine void @f()", Unknown, 14},
		{"a.c", "/* #include */ @x = global i8 0", Unknown, 15},
		{"a.ll", "defne void @f()", Unknown, 0},
		{"a.ll", "\x03\x02\x23\x07", SPIRV, 0},
		{"a.ll", "; SPIR-V\n\tOpCapability Kernel", SPIRVAssembly, 10},
		{"a.ll", "\n#include <stdio.h>", C, 1},
		{"a.cl", "typedef int number", C, 0},
		{"a", "[numthreads(1, 1, 1)] void main() {}", HLSL, 0},
		{"a.o", "\x7FELF\x02\x01\x01\x00", Binary, 0},
		{"a.ll", "t\x00a\x00r\x00", Binary, 0},
		{"a.c", strings.Repeat(" ", sniffed-3) + "define void @f()", Unknown, sniffed - 3},
	} {
		if got, offset := Guess(test.name, test.text); got != test.want || offset != test.offset {
			t.Errorf("%.40q: got %d at %d, want %d at %d", test.text, got, offset, test.want, test.offset)
		}
	}
}
