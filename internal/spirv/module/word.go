package module

import (
	"strings"
	"unicode/utf8"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A Word is one operand: any 32-bit literal, or an id that has no number yet.
//
// Ids get their numbers last, in the order of first use, so the output does not depend on which
// worker declared what. A local id means something only inside one unit of code.
type Word uint64

// In stored code a word is 32 bits. An id has the top bit set, and so a literal that has it too is
// preceded by escape. The first word of an instruction is as in the output, and counts no escape.
const (
	localTag  = 2 << 30
	globalTag = 3 << 30
	indexMask = 1<<30 - 1
	escape    = 1<<32 - 1
	idMark    = 1 << 32
)

// Self stands, in a declaration, for the id that it declares.
const Self Word = idMark | globalTag

// Local returns the local id with an index.
func Local(index uint32) Word { return idMark | localTag | Word(index) }

func global(index uint32) Word { return idMark | globalTag | Word(index) }

// LocalIndex undoes Local.
func (w Word) LocalIndex() (index uint32, isLocal bool) {
	return uint32(w & indexMask), idMark <= w && w < Self
}

// AppendString appends s as a literal string, which is UTF-8 and holds no zero: other bytes
// become U+FFFD. Where a name must survive exactly, check it with IsString first.
func AppendString(words []Word, s string) []Word {
	if !IsString(s) {
		s = strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
	}
	for start := 0; start <= len(s); start += 4 {
		var w Word
		for i := start; i < min(start+4, len(s)); i++ {
			w |= Word(s[i]) << (8 * (i - start))
		}
		words = append(words, w)
	}
	return words
}

// IsString reports whether a literal string can hold s.
func IsString(s string) bool { return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 }

// AppendNumber appends the bits of a number of some width, low word first.
func AppendNumber(words []Word, bits uint64, width uint32) []Word {
	if width > 32 {
		return append(words, Word(uint32(bits)), Word(bits>>32))
	}
	return append(words, Word(uint32(bits)))
}

// An Inst is an instruction that has not been written yet.
type Inst struct {
	Op       spec.Op
	Operands []Word
}

// Name returns an OpName.
func Name(target Word, name string) Inst {
	return Inst{spec.OpName, AppendString([]Word{target}, name)}
}

// Decoration returns an OpDecorate.
func Decoration(target Word, decoration spec.Decoration, parameters ...Word) Inst {
	return Inst{spec.OpDecorate, append([]Word{target, Word(decoration)}, parameters...)}
}

// Identity keeps a declaration apart from one that would otherwise be equal. It gives no output.
func Identity(key uint32) Inst { return Inst{spec.OpNop, []Word{Word(key)}} }

func encode(code []uint32, op spec.Op, operands []Word) []uint32 {
	return appendOperands(append(code, uint32(len(operands)+1)<<16|uint32(op)), operands)
}

func appendOperands(code []uint32, operands []Word) []uint32 {
	for _, w := range operands {
		if w>>31 == 1 {
			code = append(code, escape)
		}
		code = append(code, uint32(w))
	}
	return code
}

// storedLength returns the number of words that the first instruction of code takes, with its escapes.
func storedLength(code []uint32) int {
	length := 1
	for range code[0]>>16 - 1 {
		if code[length] == escape {
			length++
		}
		length++
	}
	return length
}

// decode returns the first instruction of code.
func decode(code []uint32, operands []Word) Inst {
	inst := Inst{spec.Op(code[0]), operands[:0]}
	for i, count := 1, int(code[0]>>16); len(inst.Operands) < count-1; i++ {
		switch w := Word(code[i]); {
		case w == escape:
			i++
			inst.Operands = append(inst.Operands, Word(code[i]))
		case w >= localTag:
			inst.Operands = append(inst.Operands, w|idMark)
		default:
			inst.Operands = append(inst.Operands, w)
		}
	}
	return inst
}
