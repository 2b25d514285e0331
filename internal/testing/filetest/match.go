package filetest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
)

// Readable returns the instructions of a module, with the ids of common types and constants spelt
// out: i32, f16, bool, void, 4xf32, [8]i8, {i32,f32}, CrossWorkgroup*i8, i32:7, 2xi8:{1,2}, i8:null.
func Readable(t testing.TB, module []byte) []string {
	text, err := spirea.Disassemble(spirea.Input{Data: module})
	if err != nil {
		t.Fatal(err)
	}
	var code [][]string
	names := map[string]string{}
	spell := func(words []string) {
		for i, word := range words {
			if name, ok := names[word]; ok && (i > 0 || len(words) < 2 || words[1] != "=") {
				words[i] = name
			}
		}
	}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == ";" {
			continue
		}
		if spell(words); len(words) > 2 && words[1] == "=" {
			if name := nameOf(words[2], words[3:]); name != "" {
				names[words[0]] = name
			}
		}
		code = append(code, words)
	}
	lines := make([]string, len(code))
	for i, words := range code {
		spell(words) // Decorations come before what they name.
		lines[i] = strings.Join(words, " ")
	}
	return lines
}

func nameOf(op string, operands []string) string {
	value := func(constant string) string { return constant[strings.IndexByte(constant, ':')+1:] }
	switch op {
	case "OpTypeInt":
		return "i" + operands[0]
	case "OpTypeFloat":
		return "f" + strings.Join(operands, "")
	case "OpTypeVoid", "OpTypeBool", "OpTypeSampler", "OpTypeEvent", "OpTypeDeviceEvent", "OpTypeQueue", "OpTypeReserveId":
		return strings.ToLower(strings.TrimPrefix(op, "OpType"))
	case "OpTypeVector":
		return operands[1] + "x" + operands[0]
	case "OpTypeArray":
		return "[" + value(operands[1]) + "]" + operands[0]
	case "OpTypeStruct":
		return "{" + strings.Join(operands, ",") + "}"
	case "OpTypePointer":
		return operands[0] + "*" + operands[1]
	case "OpConstant":
		return operands[0] + ":" + operands[1]
	case "OpConstantTrue", "OpConstantFalse", "OpConstantNull", "OpUndef":
		return operands[0] + ":" + strings.ToLower(strings.TrimPrefix(strings.TrimPrefix(op, "Op"), "Constant"))
	case "OpConstantComposite":
		parts := slices.Clone(operands[1:])
		for i, part := range parts {
			parts[i] = value(part)
		}
		return operands[0] + ":{" + strings.Join(parts, ",") + "}"
	case "OpExtInstImport":
		return strings.Trim(operands[0], `"`)
	}
	return ""
}

// check returns the first directive of source that code does not meet, or "".
func check(source string, code []string) string {
	bound, next, directives := map[string]string{}, 0, 0
	for line := range strings.Lines(source) {
		_, comment, _ := strings.Cut(line, "; ")
		directive, pattern, _ := strings.Cut(comment, ": ")
		matches := func(instruction string) bool {
			return match(strings.Fields(pattern), strings.Fields(instruction), bound)
		}
		var met bool
		switch directive {
		case "CHECK":
			i := slices.IndexFunc(code[next:], matches)
			met, next = i >= 0, next+i+1
		case "HAS":
			met = slices.ContainsFunc(code, matches)
		case "NOT":
			met = !slices.ContainsFunc(code, matches)
		default:
			continue
		}
		if directives++; !met {
			return "failed: " + strings.TrimSpace(comment)
		}
	}
	if directives == 0 {
		return "the case checks nothing"
	}
	return ""
}

// match binds the pattern's new names only if all of it matches.
func match(pattern, words []string, bound map[string]string) bool {
	if !slices.Contains(pattern, "=") && len(words) > 1 && words[1] == "=" {
		words = words[2:]
	}
	if last := len(pattern) - 1; pattern[last] == "..." && len(words) >= last {
		pattern, words = pattern[:last], words[:last]
	}
	trial := maps.Clone(bound)
	matched := slices.EqualFunc(pattern, words, func(want, got string) bool {
		if want[0] != '%' || got[0] != '%' {
			return want == got || want == "_"
		}
		if _, ok := trial[want]; !ok {
			trial[want] = got
		}
		return trial[want] == got
	})
	if matched {
		maps.Copy(bound, trial)
	}
	return matched
}
