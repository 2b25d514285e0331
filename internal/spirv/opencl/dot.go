package opencl

// dot on floats, and the integer dot products of cl_khr_integer_dot_product.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// dotOps holds the instructions by whether they accumulate, and by how many operands are unsigned.
var dotOps = [2][3]spec.Op{
	{spec.OpSDot, spec.OpSUDot, spec.OpUDot},
	{spec.OpSDotAccSat, spec.OpSUDotAccSat, spec.OpUDotAccSat},
}

func dotProductNamed(name string) form {
	stem, signs, packed := strings.Cut(name, "_4x8packed_")
	signature := signature("n:TT")
	switch {
	case stem != "dot" && stem != "dot_acc_sat":
		return form{}
	case packed && signs != "ss_int" && signs != "su_int" && signs != "us_int" && signs != "uu_uint":
		return form{}
	case stem == "dot_acc_sat":
		signature = "i:ZZi"
	}
	return form{signature, func(c *call) Word {
		switch {
		case packed:
			return c.integerDot(signs[0] == 'u', signs[1] == 'u')
		case !c.isFloat(c.typeOf(0)):
			return c.integerDot(c.isUnsigned(0), c.isUnsigned(1))
		case c.result != c.Scalar(c.typeOf(0)):
			c.fail("the result must have the type of a lane")
		case c.Kind(c.typeOf(0)) != ir.KindVector:
			return c.do(spec.OpFMul, c.arg(0), c.arg(1))
		}
		return c.do(spec.OpDot, c.arg(0), c.arg(1))
	}}
}

func (c *call) integerDot(firstUnsigned, secondUnsigned bool) Word {
	operands := c.appendArgs(nil, 0)
	if firstUnsigned && !secondUnsigned { // The signed one comes first.
		operands[0], operands[1] = operands[1], operands[0]
	}
	if c.Kind(c.typeOf(0)) != ir.KindVector {
		operands = append(operands, Word(spec.PackedVectorFormatPackedVectorFormat4x8Bit))
	}
	op := dotOps[len(c.args)-2][emit.Index(firstUnsigned)+emit.Index(secondUnsigned)]
	id := c.do(op, operands...)
	c.requireDotInput(op)
	return id
}

func isIntegerDot(op spec.Op) bool { return spec.OpSDot <= op && op <= spec.OpSUDotAccSat }

// requireDotInput declares the capability for the type of the operands.
func (c *call) requireDotInput(op spec.Op) {
	capability := spec.CapabilityDotProductInputAll
	if t := c.typeOf(0); c.Kind(t) != ir.KindVector {
		capability = spec.CapabilityDotProductInput4x8BitPacked
	} else if t == c.Vector(ir.I8, 4) {
		capability = spec.CapabilityDotProductInput4x8Bit
	}
	c.Require(op.String()+" instruction", capability)
}
