package debuginfo

// DWARF expressions. Both sets have ten operations, with operands of 32 bits.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// DW_OP.
const (
	opDeref      = 0x06
	opConstU     = 0x10
	opConstS     = 0x11
	opSwap       = 0x16
	opXDeref     = 0x18
	opMinus      = 0x1c
	opPlus       = 0x22
	opPlusConstU = 0x23
	opLiteral0   = 0x30
	opLiteral31  = 0x4f
	opStackValue = 0x9f
	opFragment   = 0x1000
	opArgument   = 0x1005
)

var operations = translation[spec.DebugOperationEnum]{
	{opDeref, spec.DebugOperationDeref}, {opPlus, spec.DebugOperationPlus}, {opMinus, spec.DebugOperationMinus},
	{opPlusConstU, spec.DebugOperationPlusUconst}, {opSwap, spec.DebugOperationSwap}, {opXDeref, spec.DebugOperationXderef},
	{opStackValue, spec.DebugOperationStackValue}, {opConstU, spec.DebugOperationConstu}, {opConstS, spec.DebugOperationConstu},
	{opFragment, spec.DebugOperationFragment},
}

// expression returns a DebugExpression, or 0 if the sets lack one of the operations.
func (e *encoder) expression(ops []uint64) Word {
	if len(ops) >= 2 && ops[0] == opArgument && ops[1] == 0 { // The one location is on the stack anyway.
		ops = ops[2:]
	}
	var buffer [8]Word
	ids := buffer[:0]
	for len(ops) > 0 {
		op, rest := ops[0], ops[1:]
		if opLiteral0 <= op && op <= opLiteral31 {
			ids, ops = append(ids, e.operation(spec.DebugOperationConstu, op-opLiteral0)), rest
			continue
		}
		operation, ok := operations.of(op)
		n := len(spec.KindDebugOperation.Valued(uint32(operation)).Parameters)
		if !ok || n > len(rest) || slices.ContainsFunc(rest[:n], func(operand uint64) bool { return operand > math.MaxUint32 }) {
			return 0
		}
		ids, ops = append(ids, e.operation(operation, rest[:n]...)), rest[n:]
	}
	if len(ids) > maxOperands {
		return 0
	}
	return e.declare(spec.DebugExpression, ids...)
}

func (e *encoder) operation(operation spec.DebugOperationEnum, operands ...uint64) Word {
	var buffer [3]Word
	words := append(buffer[:0], e.number(uint64(operation)))
	for _, operand := range operands {
		words = append(words, e.number(operand))
	}
	return e.declare(spec.DebugOperation, words...)
}

// cutFragment splits off the end of an expression that says which part of a variable it is about.
func cutFragment(ops []uint64) (computation, fragment []uint64) {
	if at := len(ops) - 3; at >= 0 && ops[at] == opFragment {
		return ops[:at], ops[at:]
	}
	return ops, nil
}

// isPlainAddress reports whether an expression leaves an address as it is, but for the address
// space that clang adds for GPUs.
func isPlainAddress(ops []uint64) bool {
	return len(ops) == 0 || len(ops) == 4 && ops[0] == opConstU && ops[2] == opSwap && ops[3] == opXDeref
}
