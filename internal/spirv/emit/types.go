package emit

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Type returns the id of a type. Integers have no sign.
func (e *Emitter) Type(t ir.Type) Word {
	if int(t) < len(e.types) && e.types[t] != 0 {
		return e.types[t]
	}
	return e.newType(t)
}

func (e *Emitter) newType(t ir.Type) Word {
	id := e.dialect.DeclareType(t)
	if id == 0 {
		id = e.CommonType(t, e.Type)
	}
	scratch.Extend(&e.types, e.NumTypes())[t] = id
	return id
}

// CommonType declares a type that is not a pointer or a target type. part gives the ids of the
// types in it, and notes may decorate it.
func (e *Emitter) CommonType(t ir.Type, part func(ir.Type) Word, notes ...module.Inst) Word {
	info := e.Info(t)
	declaration := module.Inst{Operands: []Word{module.Self}}
	with := func(op spec.Op, operands ...Word) {
		declaration.Op, declaration.Operands = op, append(declaration.Operands, operands...)
	}
	switch {
	case t == ir.Void:
		with(spec.OpTypeVoid)
	case t == ir.I1:
		with(spec.OpTypeBool)
	case info.Kind == ir.KindInt:
		with(spec.OpTypeInt, Word(info.Bits), 0)
	case t == ir.BFloat:
		with(spec.OpTypeFloat, Word(info.Bits), Word(spec.FPEncodingBFloat16KHR))
	case t == ir.Half, t == ir.Float, t == ir.Double:
		with(spec.OpTypeFloat, Word(info.Bits))
	case info.Kind == ir.KindVector:
		with(spec.OpTypeVector, part(info.Elem), Word(info.Len))
	case info.Kind == ir.KindArray:
		with(spec.OpTypeArray, part(info.Elem), e.arrayLength(info.Len))
	case info.Opaque:
		with(spec.OpTypeOpaque, module.AppendString(nil, info.Name)...)
	case info.Kind == ir.KindStruct:
		return e.structType(info, part, notes)
	case info.Kind == ir.KindFunc:
		with(spec.OpTypeFunction, e.signature(info, part)...)
	default:
		e.Fail("SPIR-V has no type like %s", e.TypeString(t))
	}
	return e.DeclareWith(declaration, notes...)
}

func (e *Emitter) arrayLength(n uint64) Word {
	switch {
	case n == 0:
		e.Fail("SPIR-V has no arrays of no elements")
	case n > math.MaxUint32:
		return e.Number(ir.I64, n)
	}
	return e.Number(ir.I32, n)
}

func (e *Emitter) signature(info *ir.TypeInfo, part func(ir.Type) Word) []Word {
	if len(info.Members) > spec.MaxParameters {
		diag.Errorf(e.Pos, "a function has %d parameters, and SPIR-V's limit is %d", len(info.Members), spec.MaxParameters).
			WithRemedy("pass them in a struct").Raise()
	}
	ids := []Word{part(info.Elem)}
	for _, param := range info.Members {
		ids = append(ids, part(param))
	}
	return ids
}

func (e *Emitter) structType(info *ir.TypeInfo, part func(ir.Type) Word, notes []module.Inst) Word {
	if len(info.Members) > spec.MaxStructMembers && !e.Can(spec.CapabilityLongCompositesINTEL) {
		e.Fail("a struct has %d members, and SPIR-V's limit is %d", len(info.Members), spec.MaxStructMembers)
	}
	operands := append(make([]Word, 0, 1+len(info.Members)), module.Self)
	for _, member := range info.Members {
		operands = append(operands, part(member))
	}
	if info.Name != "" {
		notes = append(notes, module.Name(module.Self, info.Name))
	}
	if info.Packed && e.Base == spec.CapabilityKernel {
		notes = append(notes, module.Decoration(module.Self, spec.DecorationCPacked))
	}
	return e.declareLong(module.Inst{Op: spec.OpTypeStruct, Operands: operands}, spec.OpTypeStructContinuedINTEL, notes)
}

// declareLong declares a composite whose operands, past the limit of one instruction, go on in others.
func (e *Emitter) declareLong(declaration module.Inst, continued spec.Op, notes []module.Inst) Word {
	const room = spec.MaxInstructionWords - 1
	all := declaration.Operands
	if len(all) <= room {
		return e.DeclareWith(declaration, notes...)
	}
	e.Require("an aggregate past SPIR-V's limit of 65535 words", spec.CapabilityLongCompositesINTEL)
	declaration.Operands = all[:room]
	for rest := all[room:]; len(rest) > 0; rest = rest[min(room, len(rest)):] {
		notes = append(notes, module.Inst{Op: continued, Operands: rest[:min(room, len(rest))]})
	}
	return e.DeclareWith(declaration, notes...)
}
