package kernel

// Intel's front ends write decorations into an annotation's text, each in braces: by name, as in
// {memory:MLAB}{bank_bits:4,5}, or by number, as in {6442:"0,1"}.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// attributeRows holds the names of SPV_INTEL_fpga_memory_attributes. Where a row has a value, that
// chooses the decoration and is no operand.
var attributeRows = [...]struct {
	key, value string
	decoration spec.Decoration
}{
	{"register", "1", spec.DecorationRegisterALTERA},
	{"memory", "", spec.DecorationMemoryALTERA},
	{"numbanks", "", spec.DecorationNumbanksALTERA},
	{"bankwidth", "", spec.DecorationBankwidthALTERA},
	{"private_copies", "", spec.DecorationMaxPrivateCopiesALTERA},
	{"pump", "1", spec.DecorationSinglepumpALTERA},
	{"pump", "2", spec.DecorationDoublepumpALTERA},
	{"max_replicates", "", spec.DecorationMaxReplicatesALTERA},
	{"simple_dual_port", "1", spec.DecorationSimpleDualPortALTERA},
	{"true_dual_port", "1", spec.DecorationTrueDualPortALTERA},
	{"merge", "", spec.DecorationMergeALTERA},
	{"bank_bits", "", spec.DecorationBankBitsALTERA},
	{"force_pow2_depth", "", spec.DecorationForcePow2DepthALTERA},
	{"stride_size", "", spec.DecorationStridesizeALTERA},
	{"word_size", "", spec.DecorationWordsizeALTERA},
}

// accessBits holds the decorations of SPV_INTEL_fpga_memory_accesses by their bits in {params:N}.
var accessBits = [...]spec.Decoration{
	spec.DecorationBurstCoalesceALTERA, spec.DecorationCacheSizeALTERA,
	spec.DecorationDontStaticallyCoalesceALTERA, spec.DecorationPrefetchALTERA,
}

// A clause is what stands in one pair of braces.
type clause struct{ text, key, value string }

// clausesOf returns nothing unless the text is made of clauses alone.
func clausesOf(text string) (clauses []clause) {
	for text != "" {
		end := strings.IndexByte(text, '}')
		if text[0] != '{' || end < 0 {
			return nil
		}
		key, value, _ := strings.Cut(text[1:end], ":")
		clauses, text = append(clauses, clause{text[:end+1], key, value}), text[end+1:]
	}
	return clauses
}

// readAnnotation returns the decorations of id that text states and the target allows, and the rest of the text.
func (w *worker) readAnnotation(id Word, text string) (notes []module.Inst, rest string) {
	clauses := clausesOf(text)
	if notes = w.accessNotes(id, clauses); notes != nil {
		clauses = slices.DeleteFunc(clauses, func(c clause) bool { return c.key == "params" || c.key == "cache-size" })
	}
	var unread strings.Builder
	for _, c := range clauses {
		if note, ok := w.readClause(id, c); ok {
			notes = append(notes, note)
		} else {
			unread.WriteString(c.text)
		}
	}
	if notes == nil {
		return nil, text
	}
	return notes, unread.String()
}

func (w *worker) accessNotes(id Word, clauses []clause) (notes []module.Inst) {
	number := func(key string) (n uint64) {
		if i := slices.IndexFunc(clauses, func(c clause) bool { return c.key == key }); i >= 0 {
			n, _ = strconv.ParseUint(clauses[i].value, 10, 32)
		}
		return n
	}
	mask := number("params")
	for bit, decoration := range accessBits {
		switch {
		case mask&(1<<bit) == 0:
		case decoration == spec.DecorationCacheSizeALTERA:
			notes = w.offer(notes, id, decoration, Word(number("cache-size")))
		case decoration == spec.DecorationPrefetchALTERA:
			notes = w.offer(notes, id, decoration, 0) // The size of the buffer is left to the device.
		default:
			notes = w.offer(notes, id, decoration)
		}
	}
	return notes
}

func (w *worker) readClause(id Word, c clause) (note module.Inst, ok bool) {
	row, value := decorationOf(c)
	if row == nil || !w.Allows(&row.Requirement) {
		return note, false
	}
	values := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ':' || r == '"' })
	note = module.Decoration(id, spec.Decoration(row.Value))
	for _, place := range row.Parameters {
		if len(values) == 0 {
			return note, false
		}
		for more := true; more; more = place.Quantifier == spec.Variadic && len(values) > 0 {
			if note.Operands, ok = appendLiteral(note.Operands, place.Kind, values[0]); !ok {
				return note, false
			}
			values = values[1:]
		}
	}
	return note, len(values) == 0
}

// decorationOf returns the decoration that a clause names, and the text of its operands. By number it
// takes only the hints of Intel's extensions, which suit any pointer.
func decorationOf(c clause) (row *spec.Enumerant, operands string) {
	if n, err := strconv.ParseUint(c.key, 10, 32); err == nil {
		row = spec.KindDecoration.Valued(uint32(n))
		if row == nil || !isHint(spec.Decoration(n)) || !strings.HasSuffix(row.Name, "ALTERA") && !isCacheControl(spec.Decoration(n)) {
			return nil, ""
		}
		return row, c.value
	}
	for _, named := range attributeRows {
		if named.key == c.key && (named.value == "" || named.value == c.value) {
			return spec.KindDecoration.Valued(uint32(named.decoration)), c.value[len(named.value):]
		}
	}
	return nil, ""
}

func appendLiteral(operands []Word, kind spec.Kind, text string) (_ []Word, ok bool) {
	if kind == spec.KindLiteralString {
		return module.AppendString(operands, text), true
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 33) // Either sign fits a word.
	return append(operands, Word(uint32(n))), err == nil && (kind == spec.KindLiteralInteger || kind.Valued(uint32(n)) != nil)
}
