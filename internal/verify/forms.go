package verify

// The short cut. Whether an instruction is right depends, for most, only on its operation and its
// types, and a program has few such forms. One that was right before needs no rule.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	usualForms = 256
	packedBits = 16 // of the type of each operand
)

// A form is all that the rules read of most instructions, packed for a quick comparison.
type form struct {
	operation uint64 // with the number of operands and the type of the result
	operands  uint64 // their types
	aux       uint32
}

func (f form) hash() uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return (f.operation*goldenRatio + f.operands + uint64(f.aux)<<24) * goldenRatio >> 48
}

// plainIntrinsic returns the intrinsic of a call record, and clears isPacked if the record holds
// more than that for the rules to check.
func (c *checker) plainIntrinsic(record uint32, isPacked bool) (id uint32, stillPacked bool) {
	if int(record) >= len(c.f.Calls) {
		return 0, false
	}
	call := &c.f.Calls[record]
	return uint32(call.Intrinsic), isPacked && len(call.Bundles) == 0 && (call.Attrs == nil || isPlain(call.Attrs))
}

// isPlain reports whether the rules have nothing to check in a list of attributes.
func isPlain(list *ir.AttrList) bool {
	for i := range list.Params {
		if list.Params[i].Flags != 0 || list.Params[i].Align != 0 {
			return false
		}
	}
	return list.Result.Flags == 0 && list.Result.Align == 0
}

// dependsOnForm reports whether the rules read no more of an instruction than its form.
func (c *checker) dependsOnForm(in *ir.Inst) bool {
	switch op := in.Op; op {
	case ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue, ir.OpCall, ir.OpDebug:
		return false
	case ir.OpGEP: // An index into a struct counts by its value.
		return in.Count <= 2 || in.Count == 3 && c.Kind(in.ElemType()) != ir.KindStruct
	case ir.OpIntrinsic: // So does an argument that must be a constant.
		return !strings.ContainsAny(c.f.Calls[in.Aux].Intrinsic.Info().Signature, "kbc")
	default:
		return !op.IsTerminator()
	}
}
