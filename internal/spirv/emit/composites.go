package emit

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (e *Emitter) element(v ir.Value, in *ir.Inst, args []ir.Value) {
	vectorType, index := e.TypeOf(args[0]), args[len(args)-1]
	vector, elem := e.ID(args[0]), e.Scalar(vectorType)
	lane, isConstant := e.Uint(index)
	switch {
	case e.IsUndef(index), isConstant && lane >= uint64(e.Lanes(vectorType)):
		e.Bind(v, e.Constant(e.Poison(in.Type)), in.Type)
	case in.Op == ir.OpExtractElement && isConstant:
		e.SetAs(v, elem, spec.OpCompositeExtract, vector, Word(lane))
	case in.Op == ir.OpExtractElement:
		e.SetAs(v, elem, spec.OpVectorExtractDynamic, vector, e.ID(index))
	case isConstant:
		e.Set(v, spec.OpCompositeInsert, e.As(args[1], elem), vector, Word(lane))
	default:
		e.Set(v, spec.OpVectorInsertDynamic, vector, e.As(args[1], elem), e.ID(index))
	}
}

func (e *Emitter) member(v ir.Value, in *ir.Inst, args []ir.Value) {
	path := args[1:]
	if in.Op == ir.OpInsertValue {
		path = args[2:]
	}
	var buffer [8]Word
	operands, t := append(buffer[:0], 0, e.ID(args[0])), e.TypeOf(args[0])
	for _, index := range path {
		operands, t = append(operands, Word(e.Bits(index))), e.Info(t).Part(e.Bits(index))
	}
	if in.Op == ir.OpExtractValue {
		e.SetAs(v, t, spec.OpCompositeExtract, operands[1:]...)
		return
	}
	operands[0] = e.As(args[1], t)
	e.Set(v, spec.OpCompositeInsert, operands...)
}

func (e *Emitter) shuffle(v ir.Value, t ir.Type, args []ir.Value) {
	operands := append(e.list[:0], e.ID(args[0]), e.ID(args[1]))
	for i := range e.Info(t).Len {
		lane, ok := e.Uint(e.Part(args[2], i))
		if !ok {
			lane = math.MaxUint32 // Undefined.
		}
		operands = append(operands, Word(lane))
	}
	e.list = operands
	e.Set(v, spec.OpVectorShuffle, operands...)
}

func (e *Emitter) choose(v ir.Value, t ir.Type, args []ir.Value) {
	condition, x, y := e.ID(args[0]), e.As(args[1], t), e.As(args[2], t)
	if e.Floor >= spec.V14 || e.TypeOf(args[0]) != ir.I1 || e.Kind(t) != ir.KindVector && !e.Info(t).IsAggregate() {
		e.Set(v, spec.OpSelect, condition, x, y)
	} else {
		e.Bind(v, e.chooseParts(t, condition, x, y), t)
	}
}

// chooseParts selects by a scalar condition in the terms of versions before 1.4, where OpSelect
// takes no aggregate, and a condition for each lane.
func (e *Emitter) chooseParts(t ir.Type, condition, x, y Word) Word {
	info := e.Info(t)
	if !info.IsAggregate() {
		return e.Do(spec.OpSelect, t, e.Splat(condition, e.WithScalar(t, ir.I1)), x, y)
	}
	if info.NumParts() >= spec.MaxInstructionWords {
		e.Fail("a select between aggregates of %d parts is past SPIR-V's limit of %d words", info.NumParts(), spec.MaxInstructionWords)
	}
	parts := make([]Word, info.NumParts())
	for i := range parts {
		part := info.Part(uint64(i))
		parts[i] = e.chooseParts(part, condition,
			e.Do(spec.OpCompositeExtract, part, x, Word(i)), e.Do(spec.OpCompositeExtract, part, y, Word(i)))
	}
	if len(parts) == 0 {
		return x
	}
	return e.Do(spec.OpCompositeConstruct, t, parts...)
}
