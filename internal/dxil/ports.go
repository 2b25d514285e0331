package dxil

// Reading inputs and writing outputs, one scalar at a time.

import (
	"sort"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A cursor is a place in the variable of some ports.
type cursor struct {
	vertex, row, column ir.Value
	start               uint64 // the scalars before the member that it is in
}

func (l *lowerer) cursorOf(a *access, ports []port) cursor {
	c, t := cursor{vertex: l.word(0), row: l.word(0), column: l.word(0)}, l.typeOfRoot(a.root)
	for i, step := range a.path {
		info, index, inStruct := l.Info(t), l.scalar(step), l.holdsStruct(t)
		n, constant := l.Uint(index)
		switch t = info.Part(n); {
		case i == 0 && ports[0].perVertex:
			c.vertex = index
		case inStruct && !constant:
			diag.Errorf(l.Pos, "an array of structs in an input needs a constant index").WithRemedy("copy it to a local variable").Raise()
		case inStruct:
			c.start += l.countBefore(info, n, ir.NoType)
		case info.Kind == ir.KindVector:
			c.column = index
		default:
			c.row = l.Binary(ir.OpAdd, c.row, l.BinaryConst(ir.OpMul, index, l.count(t, ir.NoType)/uint64(portAt(ports, c.start).width)))
		}
	}
	return c
}

func portAt(ports []port, scalar uint64) port {
	return ports[sort.Search(len(ports), func(i int) bool { return ports[i].start > scalar })-1]
}

func (l *lowerer) accessPorts(a *access, ports []port) []ir.Value {
	if a.isAtomic() || (operations[ports[0].op].result == 'v') != (a.Op == ir.OpStore) {
		diag.Errorf(l.Pos, "a shader can only read an input, and only write an output").WithRemedy("keep the value in a local variable").Raise()
	}
	first, last := l.cursorOf(a, ports), ports[len(ports)-1]
	size := last.start + uint64(last.rows*last.columns)
	return l.each(len(a.leaves), func(i int) ir.Value {
		n := first.start + uint64(i)
		p := portAt(ports, n%size)
		vertex, width := l.BinaryConst(ir.OpAdd, first.vertex, n/size), uint64(p.width)
		n = n%size - p.start
		row, column := l.BinaryConst(ir.OpAdd, first.row, n/width), l.BinaryConst(ir.OpAdd, first.column, n%width)
		if height := uint64(p.columns); p.transposed {
			matrix := l.BinaryConst(ir.OpMul, l.BinaryConst(ir.OpUDiv, row, height), width)
			row, column = l.Binary(ir.OpAdd, matrix, column), l.BinaryConst(ir.OpURem, row, height)
		}
		if n, ok := l.Uint(row); ok && n >= uint64(p.rows) {
			diag.Fail(l.Pos, "this index is outside %s", p.name)
		}
		switch {
		case a.Op == ir.OpStore && column.IsConst():
			v := l.convert(a.operands[0][i], l.carrierOf(p))
			return l.op(p.op, l.TypeOf(v), l.word(uint64(p.id)), row, l.octet(l.Bits(column)%uint64(p.columns)), v)
		case a.Op == ir.OpStore:
			diag.Errorf(l.Pos, "the component of an output must be constant").WithRemedy("build the value in a local variable").Raise()
		case column.IsConst():
			return l.loadPort(p, vertex, row, l.Bits(column)%uint64(p.columns))
		}
		return l.choose(column, l.each(p.columns, func(i int) ir.Value { return l.loadPort(p, vertex, row, uint64(i)) }))
	})
}

// carrierOf returns the type as which an element is loaded and stored.
func (l *lowerer) carrierOf(p port) ir.Type {
	if p.scalar == ir.I1 {
		return ir.I32
	}
	return p.scalar
}

func (l *lowerer) loadPort(p port, vertex, row ir.Value, column uint64) ir.Value {
	switch p.op {
	case opLoadInput, opLoadControlPoint:
		if !p.perVertex {
			vertex = l.Undef(ir.I32)
		}
		return l.convert(l.op(p.op, l.carrierOf(p), l.word(uint64(p.id)), row, l.octet(column), vertex), p.scalar)
	case opLoadPatchConstant:
		return l.convert(l.op(p.op, l.carrierOf(p), l.word(uint64(p.id)), row, l.octet(column)), p.scalar)
	case opDomainLocation:
		if column == 2 && l.entry.domain != triangles {
			diag.Fail(l.Pos, "only the domain tri has a third component of SV_DomainLocation")
		}
		return l.op(p.op, ir.Float, l.octet(column))
	case opThreadID, opGroupID, opThreadIDInGroup:
		return l.Resize(ir.OpZExt, l.op(p.op, ir.I32, l.word(column)), p.scalar)
	}
	return l.Resize(ir.OpZExt, l.op(p.op, ir.I32), p.scalar)
}
