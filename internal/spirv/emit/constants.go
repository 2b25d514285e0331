package emit

import (
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Constant returns the id of a constant, which has the type TypeOf(v).
func (e *Emitter) Constant(v ir.Value) Word {
	if i := int(v.Index()); i < len(e.consts) && e.consts[i] != 0 {
		return e.consts[i]
	}
	return e.newConstant(v)
}

func (e *Emitter) newConstant(v ir.Value) Word {
	var id Word
	switch t := e.ConstType(v); e.ConstKind(v) {
	case ir.ConstInt, ir.ConstFloat:
		id = e.DeclareWith(e.ScalarConstant(v, false))
	case ir.ConstNull:
		id = e.Declare(spec.OpConstantNull, e.Type(t), module.Self)
	case ir.ConstUndef:
		id = e.Declare(spec.OpUndef, e.Type(t), module.Self)
	case ir.ConstPoison:
		id = e.poison(t)
	case ir.ConstAggregate:
		id = e.aggregate(v, t)
	default:
		id, _ = e.dialect.Address(v)
	}
	scratch.Extend(&e.consts, e.NumConsts())[v.Index()] = id
	return id
}

func (e *Emitter) poison(t ir.Type) Word {
	if e.Can(spec.CapabilityPoisonFreezeKHR) {
		return e.Declare(spec.OpPoisonKHR, e.Type(t), module.Self)
	}
	return e.Declare(spec.OpUndef, e.Type(t), module.Self)
}

// ScalarConstant returns the declaration of a number or a boolean, or of a specialization constant
// that has it as its default.
func (e *Emitter) ScalarConstant(v ir.Value, specializable bool) module.Inst {
	t := e.ConstType(v)
	inst := module.Inst{Op: spec.OpConstant, Operands: append(make([]Word, 0, 4), e.Type(t), module.Self)}
	switch bits := e.Info(t).Bits; {
	case t == ir.I1 && e.IsZero(v):
		inst.Op = spec.OpConstantFalse
	case t == ir.I1:
		inst.Op = spec.OpConstantTrue
	case bits <= 64:
		inst.Operands = module.AppendNumber(inst.Operands, e.Bits(v), bits)
	default:
		inst.Operands = appendWide(inst.Operands, e.BigBits(v), bits)
	}
	if specializable {
		inst.Op += spec.OpSpecConstant - spec.OpConstant // The three are in the same order.
	}
	return inst
}

func appendWide(words []Word, n *big.Int, bits uint32) []Word {
	for low := 0; low < int(bits); low += 32 {
		var w Word
		for bit := range 32 {
			w |= Word(n.Bit(low+bit)) << bit
		}
		words = append(words, w)
	}
	return words
}

func (e *Emitter) aggregate(v ir.Value, t ir.Type) Word {
	info, parts := e.Info(t), e.Operands(v)
	ids := make([]Word, len(parts))
	for i, part := range parts {
		ids[i] = e.ConstantAs(part, info.Part(uint64(i)))
	}
	return e.ConstantComposite(t, ids)
}

// ConstantComposite declares a composite of constants, which is specializable if one of them is.
func (e *Emitter) ConstantComposite(t ir.Type, parts []Word) Word {
	operands := append(make([]Word, 0, 2+len(parts)), e.Type(t), module.Self)
	op, continued := spec.OpConstantComposite, spec.OpConstantCompositeContinuedINTEL
	for i, part := range parts {
		switch e.DeclaringOp(part) {
		case spec.OpVariable, spec.OpUntypedVariableKHR: // A variable is no constant, but a cast of one is.
			part = e.SpecOp(spec.OpBitcast, e.Info(t).Part(uint64(i)), part)
			fallthrough
		case spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstantComposite, spec.OpSpecConstantOp:
			op, continued = spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeContinuedINTEL
		}
		operands = append(operands, part)
	}
	return e.declareLong(module.Inst{Op: op, Operands: operands}, continued, nil)
}

// ConstantAs returns a constant as one of type t, which differs from its own at most in the pointee.
func (e *Emitter) ConstantAs(v ir.Value, t ir.Type) Word {
	switch own := e.TypeOf(v); {
	case own == t:
		return e.Constant(v)
	case e.ConstKind(v) == ir.ConstNull:
		return e.Constant(e.Zero(t))
	case e.IsUndef(v):
		return e.Constant(e.Undef(t))
	default:
		e.mustCast(own, t)
		return e.SpecOp(spec.OpBitcast, t, e.Constant(v))
	}
}

// SpecOp declares an OpSpecConstantOp.
func (e *Emitter) SpecOp(op spec.Op, t ir.Type, operands ...Word) Word {
	e.Need(op.String()+" instruction", &op.Info().Requirement)
	return e.Declare(spec.OpSpecConstantOp, append([]Word{e.Type(t), module.Self, Word(op)}, operands...)...)
}
