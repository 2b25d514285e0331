// Telling what a file is that was mistaken for LLVM IR. Whatever starts as LLVM text does is Unknown.
// The other answers only word an error, so they need to be likely and not certain.

package source

import (
	"path"
	"slices"
	"strings"
)

// Language is a kind of file.
type Language uint8

// The kinds of file.
const (
	Unknown Language = iota // which may be LLVM text
	Empty
	SPIRV
	SPIRVAssembly
	HLSL
	C // or C++, or OpenCL C
	Binary
)

// HasLines reports whether a place in such a file is a line and a column.
func (l Language) HasLines() bool { return l != Empty && l != SPIRV && l != Binary }

// sniffed is how much of a file is searched for signs of its language.
const sniffed = 16 << 10

// Guess returns the language of a file, and the offset of the first thing in it that is no comment.
func Guess(name, text string) (language Language, offset int) {
	switch {
	case hasPrefix(text, "\x03\x02\x23\x07", "\x07\x23\x02\x03"):
		return SPIRV, 0
	case strings.TrimSpace(text) == "":
		return Empty, 0
	}
	code := skipComments(text)
	offset, code = len(text)-len(code), code[:min(len(code), sniffed)]
	firstLine, _, _ := strings.Cut(code, "\n")
	extension := strings.ToLower(path.Ext(name))
	switch {
	case strings.Contains(firstLine, "\x00"):
		return Binary, 0
	case hasPrefix(code, "OpCapability "):
		return SPIRVAssembly, offset
	case code == "" || startsLLVM(code):
		return Unknown, offset
	case extension == ".hlsl" || extension == ".hlsli" || contains(code, "[numthreads", "SV_", "cbuffer ", ": register("):
		return HLSL, offset
	case slices.Contains([]string{".c", ".cl", ".clcpp", ".cpp", ".h"}, extension) || contains(code, "#include", "#define", ");", "kernel void "):
		return C, offset
	}
	return Unknown, offset
}

// skipComments skips white space and the comments of LLVM text and of SPIR-V assembly.
func skipComments(text string) string {
	for {
		if text = strings.TrimLeft(text, " \t\r\n"); strings.HasPrefix(text, ";") {
			_, text, _ = strings.Cut(text, "\n")
		} else if strings.HasPrefix(text, "/*") {
			_, text, _ = strings.Cut(text[2:], "*/")
		} else {
			return text
		}
	}
}

func startsLLVM(code string) bool {
	return hasPrefix(code, "source_filename", "target", "define", "declare", "attributes", "module", "uselistorder",
		"@", "%", "!", "$", "^")
}

func contains(text string, signs ...string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}
