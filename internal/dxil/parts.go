package dxil

// The parts of the container.

import (
	"cmp"
	"math"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil/container"
	"github.com/spirea-gpu/spirea/internal/dxil/llvm37"
	"github.com/spirea-gpu/spirea/internal/dxil/rootsig"
)

// Container returns the signed container of the lowered module.
func (p *Program) Container() (data []byte, err error) {
	err = diag.Catch(func() {
		e, m := &p.entry, p.module
		switch {
		case p.Stage == "library":
			diag.Errorf(m.Pos, "a DXIL library is not supported").WithRemedy("compile each entry point for its own stage").Raise()
		case e.Global == nil:
			diag.Errorf(m.Pos, "the module has no entry point").
				WithRemedy(`give a function the attribute "hlsl.shader"=%q`, cmp.Or(p.Stage, "compute")).Raise()
		}
		m.Triple, m.DataLayout = "dxil-ms-dx", "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
		if p.flags&native16Bits != 0 {
			m.DataLayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
		}
		parts := []container.Part{
			{Name: container.Features, Data: p.features()},
			{Name: container.Inputs, Data: p.signaturePart(inputs)},
			{Name: container.Outputs, Data: p.signaturePart(outputs)},
		}
		if len(p.signatures[patchConstants]) > 0 {
			parts = append(parts, container.Part{Name: container.PatchConstants, Data: p.signaturePart(patchConstants)})
		}
		parts = append(parts, container.Part{Name: container.PipelineState, Data: p.state().Bytes()})
		if e.root != nil {
			p.checkRootSignature()
			parts = append(parts, container.Part{Name: container.RootSignature, Data: e.root.Bytes()})
		}
		data = container.Write(append(parts, container.ProgramParts(e.kind, uint32(p.Model), llvm37.Write(m))...))
	})
	return data, err
}

func (p *Program) features() []byte {
	var set uint64
	for bit, flag := range features {
		set |= boolIndex(p.flags&flag != 0) << bit
	}
	return container.Words(nil, uint32(set), uint32(set>>32))
}

// registerTypes gives each component its D3D_REGISTER_COMPONENT_TYPE.
var registerTypes = [...]uint8{uint32s: 1, int32s: 2, floats: 3, uint16s: 4, int16s: 5, halves: 6}

func (p *Program) signaturePart(which int) []byte {
	var rows []container.Row
	for _, e := range p.signatures[which] {
		column := max(e.column, 0)
		row := container.Row{
			Semantic: e.name, Stream: e.stream, SystemValue: semantics[e.kind].number, Component: uint32(registerTypes[e.component]),
			Register: math.MaxUint32, Mask: (1<<e.columns - 1) << column, Usage: e.used << column,
		}
		if which == outputs || which == patchConstants && p.entry.stage == hull {
			row.Usage ^= 1<<numColumns - 1
		}
		for i := range e.rows {
			if row.Index = e.index + uint32(i); e.row >= 0 {
				row.Register = uint32(e.row + i)
			}
			if numbers := factors[p.entry.domain].numbers; e.meaning == factor && p.entry.domain == isolines {
				row.SystemValue = numbers[i]
			} else if e.meaning == factor {
				row.SystemValue = numbers[e.kind-svTessFactor]
			}
			rows = append(rows, row)
		}
	}
	return container.Signature(rows)
}

func (p *Program) state() *container.State {
	e := &p.entry
	s := &container.State{
		Stage: uint8(e.kind), WaveSizes: [2]uint32{0, math.MaxUint32}, UsesViewID: p.flags&usesViewID != 0,
		Threads: e.threads, Entry: e.Name, Dependencies: p.dependencyTables(),
	}
	if e.waveSizes[0] != 0 {
		s.WaveSizes = [2]uint32{e.waveSizes[0], max(e.waveSizes[0], e.waveSizes[1])}
	}
	registers := func(which int, stream uint32) uint8 {
		n, _ := p.extent(which, stream)
		return uint8(n)
	}
	s.Registers = [...]uint8{registers(inputs, 0), registers(outputs, 0), registers(outputs, 1), registers(outputs, 2), registers(outputs, 3)}
	s.Extent = uint16(registers(patchConstants, 0))
	position := uint32(boolIndex(p.elementOf(outputs, svPosition) != nil))
	switch e.stage {
	case vertex:
		s.OfStage[0] = position
	case pixel:
		s.OfStage[0] = uint32(boolIndex(p.elementOf(outputs, svDepth, svDepthLessEqual, svDepthGreaterEqual) != nil) | boolIndex(p.shadesSamples())<<8)
	case geometry:
		s.OfStage, s.Extent = [...]uint32{e.primitive, e.topology, p.streamMask(), position}, uint16(e.outputPoints)
	case hull:
		s.OfStage = [...]uint32{e.inputPoints, e.outputPoints, e.domain, e.topology}
	case domain:
		s.OfStage = [4]uint32{e.inputPoints, position, e.domain}
	}
	for _, c := range [...]class{constants, samplers, readable, writable} {
		for _, r := range p.inClass(c) {
			s.Bindings = append(s.Bindings, container.Binding{
				Type: r.bindingType(), Space: r.space, First: r.first, Last: r.last(), Kind: uint32(r.kind), Flags: uint32(boolIndex(r.atomics64)),
			})
		}
	}
	for which, elements := range p.signatures {
		for _, e := range elements {
			s.Elements[which] = append(s.Elements[which], e.state())
		}
	}
	return s
}

func (r *resource) bindingType() uint32 {
	typed := [...]uint32{readable: 3, writable: 6, constants: 2, samplers: 1}[r.class]
	switch r.kind {
	case rawBuffer:
		return typed + 1
	case structuredBuffer:
		return typed + 2 + uint32(boolIndex(r.step != 0))
	}
	return typed
}

func (e *element) state() container.Element {
	s := container.Element{
		Index: e.index, Rows: uint8(e.rows), Columns: uint8(e.columns), Row: uint8(max(e.row, 0)), Column: uint8(max(e.column, 0)), Packed: e.row >= 0,
		Kind: uint8(e.kind), Component: registerTypes[e.component], Interpolation: e.interpolation, Indexed: e.indexed, Stream: uint8(e.stream),
	}
	if e.kind == svArbitrary {
		s.Semantic = e.name
	}
	return s
}

func (p *Program) checkRootSignature() {
	binds := p.entry.root.Binder(stages[p.entry.kind].visibility)
	for _, r := range p.resources {
		needsTable := r.kind.isTyped() || r.step != 0
		if r.used && !binds(rootsig.Range{Letter: r.class.letter(), Space: r.space, First: r.first, Last: r.last()}, needsTable) {
			err := diag.Errorf(r.pos, "the root signature does not bind %s, which is at register %c%d of space %d, for a %v shader",
				r.name, r.class.letter(), r.first, r.space, p.entry.stage).WithNote(p.entry.Pos, "the root signature")
			if needsTable {
				err = err.WithRemedy("put it in a DescriptorTable")
			}
			err.Raise()
		}
	}
}
