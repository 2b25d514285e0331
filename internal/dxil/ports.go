package dxil

// Reading inputs and writing outputs, one scalar at a time.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func (l *lowerer) accessPort(a *access, p port) []ir.Value {
	stores := operations[p.op].result == 'v'
	if a.isAtomic() || stores != (a.Op == ir.OpStore) {
		diag.Errorf(l.Pos, "a shader can only read an input, and only write an output").WithRemedy("keep the value in a local variable").Raise()
	}
	zero := l.word(0)
	vertex, row, column, t := zero, zero, zero, l.typeOfRoot(a.root)
	for i, step := range a.path {
		info, index := l.Info(t), l.scalar(step)
		switch t = info.Elem; {
		case i == 0 && p.perVertex:
			vertex = index
		case info.Kind == ir.KindVector:
			column = index
		default:
			row = l.Binary(ir.OpAdd, row, l.BinaryConst(ir.OpMul, index, l.count(t, ir.NoType)/uint64(p.width)))
		}
	}
	return l.each(len(a.leaves), func(i int) ir.Value {
		size := p.rows * p.columns
		vertex, row := l.BinaryConst(ir.OpAdd, vertex, uint64(i/size)), l.BinaryConst(ir.OpAdd, row, uint64(i%size/p.width))
		column := l.BinaryConst(ir.OpAdd, column, uint64(i%p.width))
		if height := uint64(p.columns); p.transposed {
			first := l.BinaryConst(ir.OpMul, l.BinaryConst(ir.OpUDiv, row, height), uint64(p.width))
			row, column = l.Binary(ir.OpAdd, first, column), l.BinaryConst(ir.OpURem, row, height)
		}
		if n, ok := l.Uint(row); ok && n >= uint64(p.rows) {
			diag.Fail(l.Pos, "this index is outside %s", p.name)
		}
		switch {
		case stores && column.IsConst():
			v := l.convert(a.operands[0][i], l.carrierOf(p))
			return l.op(p.op, l.TypeOf(v), l.word(uint64(p.id)), row, l.octet(l.Bits(column)%uint64(p.columns)), v)
		case stores:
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
