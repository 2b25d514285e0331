// Products of matrices. An operand keeps the orientation that it is stored in, so that a matrix
// from a buffer needs no transposing.

package lower

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A matrix is its rows or its columns.
type matrix struct {
	vectors   [4]ir.Value
	n         int
	byColumns bool
}

func (m matrix) transposed() matrix {
	m.byColumns = !m.byColumns
	return m
}

func (l *lowerer) rowsOf(v ir.Value, t *types.Type) matrix {
	if t.Kind != types.KindMatrix {
		return matrix{vectors: [4]ir.Value{v}, n: 1}
	}
	m := matrix{n: int(t.Rows)}
	for i := range m.n {
		m.vectors[i] = l.part(v, t, i)
	}
	return m
}

func (l *lowerer) oriented(m matrix, byColumns bool) matrix {
	if m.byColumns == byColumns {
		return m
	}
	other := matrix{n: l.Lanes(l.TypeOf(m.vectors[0])), byColumns: byColumns}
	for i := range other.n {
		var lanes [4]ir.Value
		for j := range m.n {
			lanes[j] = l.extract(m.vectors[j], i)
		}
		other.vectors[i] = l.vectorOf(lanes[:m.n]...)
	}
	return other
}

func (l *lowerer) matrixValue(m matrix, t *types.Type) ir.Value {
	m = l.oriented(m, false)
	return l.build(t, func(i int) ir.Value { return m.vectors[i] })
}

// matrixOf evaluates a matrix, or a vector as one row.
func (l *lowerer) matrixOf(e *check.Expr) matrix {
	t := e.Type
	if e.Op == check.Convert && t.Kind == types.KindMatrix && e.X.Type.Kind == t.Kind && e.X.Type.Components > 1 {
		m := l.matrixOf(e.X)
		count, lanes := t.Rows, t.Cols
		if m.byColumns {
			count, lanes = lanes, count
		}
		for m.n = 0; m.n < int(count); m.n++ {
			m.vectors[m.n] = l.rescale(l.shuffle(m.vectors[m.n], firstLanes[:lanes]...), e.X.Type.Scalar, t.Scalar)
		}
		return m
	}
	p := l.placeOf(e)
	if p.kind == inBuffer && t.Kind == types.KindMatrix {
		return l.loadMatrix(p)
	}
	return l.rowsOf(l.load(p), t)
}

func (l *lowerer) isFloat(v ir.Value) bool { return l.ScalarInfo(l.TypeOf(v)).Kind == ir.KindFloat }

// sum, difference and product take integers or floats.
func (l *lowerer) sum(x, y ir.Value) ir.Value        { return l.either(ir.OpAdd, ir.OpFAdd, x, y) }
func (l *lowerer) difference(x, y ir.Value) ir.Value { return l.either(ir.OpSub, ir.OpFSub, x, y) }
func (l *lowerer) product(x, y ir.Value) ir.Value    { return l.either(ir.OpMul, ir.OpFMul, x, y) }

func (l *lowerer) either(onIntegers, onFloats ir.Op, x, y ir.Value) ir.Value {
	if l.isFloat(x) {
		return l.Binary(onFloats, x, y)
	}
	return l.Binary(onIntegers, x, y)
}

func (l *lowerer) dot(x, y ir.Value) ir.Value {
	switch t := l.TypeOf(x); {
	case l.Lanes(t) == 1:
		return l.product(x, y)
	case l.isFloat(x):
		return l.Intrinsic(ir.FDot, l.Scalar(t), x, y)
	default:
		return l.Intrinsic(ir.SDot, l.Scalar(t), x, y)
	}
}

// rowTimes multiplies a row by a matrix.
func (l *lowerer) rowTimes(row ir.Value, m matrix) ir.Value {
	var terms [4]ir.Value
	for i, vector := range m.vectors[:m.n] {
		if m.byColumns {
			terms[i] = l.dot(row, vector)
			continue
		}
		term := l.product(vector, l.shuffle(row, slices.Repeat([]int{i}, l.Lanes(l.TypeOf(vector)))...))
		if i > 0 {
			term = l.sum(terms[0], term)
		}
		terms[0] = term
	}
	if m.byColumns {
		return l.vectorOf(terms[:m.n]...)
	}
	return terms[0]
}

func mul(c *call) ir.Value {
	x, y := c.e.X, c.e.X.Next
	if x.Type.Kind == types.KindScalar || y.Type.Kind == types.KindScalar {
		a, b := c.convert(c.value(x), x.Type, c.t), c.convert(c.value(y), y.Type, c.t)
		return c.byRows(c.t, func(row func(ir.Value, *types.Type) ir.Value) ir.Value { return c.product(row(a, c.t), row(b, c.t)) })
	}
	a, b := c.matrixOf(x), c.matrixOf(y)
	switch c.at(c.e.At); {
	case y.Type.Kind == types.KindVector:
		return c.rowTimes(b.vectors[0], a.transposed())
	case x.Type.Kind == types.KindVector:
		return c.rowTimes(a.vectors[0], b)
	case a.byColumns && b.byColumns:
		for i := range b.n {
			b.vectors[i] = c.rowTimes(b.vectors[i], a.transposed())
		}
		return c.matrixValue(b, c.t)
	}
	a = c.oriented(a, false)
	return c.build(c.t, func(i int) ir.Value { return c.rowTimes(a.vectors[i], b) })
}

func transpose(c *call) ir.Value { return c.matrixValue(c.matrixOf(c.e.X).transposed(), c.t) }

// determinant expands along the rows, and computes each minor once.
func determinant(c *call) ir.Value {
	m := c.matrixOf(c.e.X)
	var minors [1 << 4]ir.Value // by the set of their columns; they take the last rows
	var minor func(row, columns int) ir.Value
	minor = func(row, columns int) ir.Value {
		for col, sign := 0, 0; minors[columns] == ir.None || sign > 0 && col < m.n; col++ {
			if columns&(1<<col) == 0 {
				continue
			}
			term := c.extract(m.vectors[row], col)
			if row < m.n-1 {
				term = c.product(term, minor(row+1, columns&^(1<<col)))
			}
			if sign++; sign%2 == 0 {
				term = c.difference(minors[columns], term)
			} else if sign > 1 {
				term = c.sum(minors[columns], term)
			}
			minors[columns] = term
		}
		return minors[columns]
	}
	return minor(0, 1<<m.n-1)
}
