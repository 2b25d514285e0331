// Reading the inputs of an entry point, and writing its outputs.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (s *signature) take() *element {
	s.next++
	return s.elements[s.next-1]
}

func (l *lowerer) readInputs(e *entry) {
	for _, p := range e.Params {
		if hasVertices(p) && l.Vulkan {
			l.at(p.At)
			l.bind(p, l.valuePlace(l.readVertices(e, p), p.Type))
		}
		if isPrimitive(p) {
			continue
		}
		if l.at(p.At); p.Modifiers.Has(syntax.Out) && !p.Modifiers.Has(syntax.In) {
			l.vars[p.ID] = l.temporary(p.Type)
		} else {
			l.bind(p, l.valuePlace(l.readInput(&e.inputs, p.Type), p.Type))
		}
	}
}

func (l *lowerer) readInput(s *signature, t *types.Type) ir.Value {
	if t.Innermost().Kind == types.KindStruct {
		return l.assemble(t, func(part *types.Type) ir.Value { return l.readInput(s, part) })
	}
	el := s.take()
	if el.system == nil || !l.Vulkan && el.global != nil {
		own := l.interfaceType(t)
		return l.convert(l.loadInterface(l.interfacePlace(el, own)), own, t)
	}
	row := el.system
	own := l.program.Vector(row.scalar, max(row.lanes, 1))
	switch {
	case row.lanes == 0:
		n := el.first - 1
		return l.convert(l.build(l.program.Array(l.program.Scalar(row.scalar), t.Components), func(int) ir.Value {
			n++
			return l.load(l.index(l.sharedVariable(el), l.i32(n)))
		}), l.program.Array(l.program.Scalar(row.scalar), t.Components), t)
	case row.query != ir.NotIntrinsic && row.lanes == 1:
		return l.convert(l.op(row.query, l.typeOf(own)), own, t)
	case row.query != ir.NotIntrinsic:
		own = l.program.Vector(row.scalar, t.Components)
		return l.convert(l.build(own, func(i int) ir.Value { return l.op(row.query, ir.I32, l.i32(i)) }), own, t)
	}
	return l.convert(l.adjustInput(row.builtIn, l.load(l.interfacePlace(el, own))), own, t)
}

// interfacePlace returns the variable of an element, or the part of it that belongs to the current vertex.
func (l *lowerer) interfacePlace(el *element, t *types.Type) place {
	p := place{kind: inMemory, t: t, v: el.global.Addr, stored: el.global.Type, whole: true}
	if el.vertices > 0 {
		p.v, p.stored, p.whole = l.boundedGEP(p.stored, p.v, l.entry.vertex), l.Info(p.stored).Elem, false
	}
	return p
}

func (l *lowerer) sharedVariable(el *element) place {
	p := l.interfacePlace(el, nil)
	p.t = l.program.Array(l.program.Scalar(el.system.scalar), int(l.Info(p.stored).Len))
	return p
}

// loadInterface and storeInterface take one vector at a time, which lets a back end declare the
// variable with signs and matrices.
func (l *lowerer) loadInterface(p place) ir.Value {
	if p.t.Kind != types.KindArray && p.t.Kind != types.KindMatrix {
		v := l.load(p)
		if l.KeepInterface && l.Vulkan {
			l.op(ir.Keep, ir.Void, v)
		}
		return v
	}
	l.limitParts(p.t)
	return l.build(p.t, func(i int) ir.Value { return l.loadInterface(l.index(p, l.i32(i))) })
}

func (l *lowerer) storeInterface(p place, v ir.Value) {
	if p.t.Kind != types.KindArray && p.t.Kind != types.KindMatrix {
		l.store(p, v)
		return
	}
	l.limitParts(p.t)
	for i := range numParts(p.t) {
		l.storeInterface(l.index(p, l.i32(i)), l.extract(v, i))
	}
}

// loadBuiltIn reads an integer that Vulkan gives, whether or not the shader declares it.
func (l *lowerer) loadBuiltIn(builtIn spec.BuiltIn) ir.Value {
	notes := ir.Attachments{{Kind: "spirv.Decorations", Node: l.tuple(l.numbers(uint32(spec.DecorationBuiltIn), uint32(builtIn)))}}
	g := l.add(&ir.Global{Name: "builtin", Type: ir.I32, Visibility: ir.Hidden, ExternallyInitialized: true, Metadata: notes}, inputSpace)
	return l.Load(ir.I32, g.Addr, l.alignOf(ir.I32))
}

// adjustInput makes up for where Vulkan differs from Direct3D, if an option asks for that.
func (l *lowerer) adjustInput(builtIn spec.BuiltIn, v ir.Value) ir.Value {
	without := func(base spec.BuiltIn) ir.Value { return l.Binary(ir.OpSub, v, l.loadBuiltIn(base)) }
	switch {
	case builtIn == spec.BuiltInVertexIndex && l.BaseVertex:
		return without(spec.BuiltInBaseVertex)
	case builtIn == spec.BuiltInInstanceIndex && l.BaseInstance:
		return without(spec.BuiltInBaseInstance)
	case builtIn == spec.BuiltInFragCoord && l.InvertW:
		return l.Insert(v, l.Binary(ir.OpFDiv, l.float(ir.Float, 1), l.extract(v, 3)), 3)
	}
	return v
}

func (l *lowerer) writeOutputs(result ir.Value) {
	e := l.entry
	if e.patch != nil && l.Vulkan {
		e.vertex = l.loadBuiltIn(spec.BuiltInInvocationId)
	}
	if e.outputs.next = 0; e.Result.Kind != types.KindVoid {
		l.writeOutput(&e.outputs, l.valuePlace(result, e.Result))
	}
	for _, p := range e.Params {
		if p.Modifiers.Has(syntax.Out) && !isPrimitive(p) {
			l.writeOutput(&e.outputs, l.vars[p.ID])
		}
	}
}

func (l *lowerer) writeOutput(s *signature, from place) {
	switch t := from.t; {
	case t.Kind == types.KindStruct:
		for i := range t.Record.Fields {
			l.writeOutput(s, l.field(from, i))
		}
	case t.Innermost().Kind == types.KindStruct:
		for i := range t.Len {
			l.writeOutput(s, l.index(from, l.i32(i)))
		}
	default:
		l.writeElement(s.take(), l.load(from))
	}
}

func (l *lowerer) writeElement(el *element, v ir.Value) {
	row := el.system
	switch {
	case row == nil || !l.Vulkan:
		own := l.interfaceType(el.t)
		l.storeInterface(l.interfacePlace(el, own), l.convert(v, el.t, own))
	case row.lanes == 0:
		flat := l.program.Array(l.program.Scalar(row.scalar), el.t.Components)
		v = l.convert(v, el.t, flat)
		for i := range flat.Len {
			l.store(l.index(l.sharedVariable(el), l.i32(el.first+i)), l.extract(v, i))
		}
	default:
		own := l.program.Vector(row.scalar, row.lanes)
		if v = l.convert(v, el.t, own); row.builtIn == spec.BuiltInPosition && l.InvertY && l.entry.stage != Hull {
			v = l.Insert(v, l.FNeg(l.extract(v, 1)), 1)
		}
		l.store(l.interfacePlace(el, own), v)
	}
}
