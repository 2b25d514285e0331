package module

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A Writer is one worker's way into a Module. What the target does not allow fails at Pos.
type Writer struct {
	*Module
	Pos diag.Pos

	unit    *unit
	scratch []uint32
	known   known

	lastSet    *spec.Set
	lastImport Word
}

// Writer returns a new writer, at the start of a unit.
func (m *Module) Writer() *Writer { return &Writer{Module: m, unit: new(unit)} }

// Finish ends the current unit and starts another. Every number from 0 up must be used once;
// units appear in that order, except that function declarations go before definitions.
func (w *Writer) Finish(number int) { w.unit = w.commit(number, w.unit) }

// Reserve sets aside n local ids of the current unit, and returns the index of the first.
func (w *Writer) Reserve(n int) uint32 {
	w.unit.locals += uint32(n)
	return w.unit.locals - uint32(n)
}

// Expect makes room for about so many words of the unit's function.
func (w *Writer) Expect(words int) { w.unit.body = scratch.Grow(w.unit.body, words) }

// Temp returns a new local id.
func (w *Writer) Temp() Word { return Local(w.Reserve(1)) }

// Op appends an instruction to the unit's function.
func (w *Writer) Op(op spec.Op, operands ...Word) {
	w.check(op, operands)
	w.unit.body = encode(w.unit.body, op, operands)
}

// OpResult is Op for an instruction with a result type and a result.
func (w *Writer) OpResult(op spec.Op, resultType, result Word, operands []Word) {
	if !w.known.isPlain(op) || len(operands) >= spec.MaxInstructionWords-2 {
		var buffer [16]Word
		w.checkOperands(op, append(append(buffer[:0], resultType, result), operands...))
	}
	header := uint32(len(operands)+3)<<16 | uint32(op)
	w.unit.body = appendOperands(append(w.unit.body, header, uint32(resultType), uint32(result)), operands)
}

// Known is Op for the hottest instructions, whose caller knows that they need nothing of the target.
func (w *Writer) Known(op spec.Op, operands ...Word) {
	w.unit.body = encode(w.unit.body, op, operands)
}

// Note adds an instruction that stands outside functions, such as a decoration or an entry point
// without its interface. What has no section of its own follows the declarations that it uses.
func (w *Writer) Note(inst Inst) {
	w.check(inst.Op, inst.Operands)
	w.unit.rest = encode(w.unit.rest, inst.Op, inst.Operands)
}

// Keep makes the module hold a declaration, whether or not anything uses it.
func (w *Writer) Keep(id Word) { w.Note(Inst{spec.OpNop, []Word{id}}) }

// Decorate adds an OpDecorate.
func (w *Writer) Decorate(target Word, decoration spec.Decoration, parameters ...Word) {
	var buffer [8]Word
	w.Note(Inst{spec.OpDecorate, append(append(buffer[:0], target, Word(decoration)), parameters...)})
}

// Declare returns the id of a type, constant, variable, string or import, with Self among its
// operands. Equal declarations are one. It is written to the module only if a unit uses it, but its
// capabilities are needed at once, so declare nothing in vain.
func (w *Writer) Declare(op spec.Op, operands ...Word) Word {
	return w.DeclareWith(Inst{op, operands})
}

// DeclareWith is Declare with further instructions that belong to the declaration, such as its name
// and decorations. Two that differ in these are different declarations.
func (w *Writer) DeclareWith(declaration Inst, notes ...Inst) Word {
	w.check(declaration.Op, declaration.Operands)
	code := encode(w.scratch[:0], declaration.Op, declaration.Operands)
	for _, note := range notes {
		w.check(note.Op, note.Operands)
		code = encode(code, note.Op, note.Operands)
	}
	w.scratch = code
	return global(w.declarations.Add(code))
}

// Import returns the id of an extended instruction set.
func (w *Writer) Import(set *spec.Set) Word {
	if set != w.lastSet {
		w.lastSet, w.lastImport = set, w.declareImport(set)
	}
	return w.lastImport
}

func (w *Writer) declareImport(set *spec.Set) Word {
	if strings.HasPrefix(set.Name, "NonSemantic.") {
		w.Need(set.Name, &spec.Requirement{Since: spec.V16, Extensions: []spec.Extension{spec.KHRNonSemanticInfo}})
	}
	var buffer [12]Word
	return w.Declare(spec.OpExtInstImport, AppendString(append(buffer[:0], Self), set.Name)...)
}

// Fail abandons the compilation with an error at Pos.
func (w *Writer) Fail(format string, args ...any) { diag.Fail(w.Pos, format, args...) }
