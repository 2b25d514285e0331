package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A vectorDataRow is a family of loads or stores. Its name may go on with a length and a rounding mode.
type vectorDataRow struct {
	name         string
	stores, half bool
	ops          [2][2]spec.ExtOp // by whether it is a vector, and whether it rounds
}

var vectorDataRows = [...]vectorDataRow{
	{"vload", false, false, [2][2]spec.ExtOp{1: {spec.CLVloadn}}},
	{"vload_half", false, true, [2][2]spec.ExtOp{{spec.CLVloadHalf}, {spec.CLVloadHalfn}}},
	{"vloada_half", false, true, [2][2]spec.ExtOp{{spec.CLVloadHalf}, {spec.CLVloadaHalfn}}},
	{"vstore", true, false, [2][2]spec.ExtOp{1: {spec.CLVstoren}}},
	{"vstore_half", true, true, [2][2]spec.ExtOp{{spec.CLVstoreHalf, spec.CLVstoreHalfR}, {spec.CLVstoreHalfn, spec.CLVstoreHalfnR}}},
	{"vstorea_half", true, true, [2][2]spec.ExtOp{{spec.CLVstoreHalf, spec.CLVstoreHalfR}, {spec.CLVstoreaHalfn, spec.CLVstoreaHalfnR}}},
}

func (r vectorDataRow) key() string { return r.name }

func vectorDataNamed(name string) form {
	name, m := cutModifiers(name)
	name, isVector := cutLanes(name)
	row := named(vectorDataRows[:], name)
	if row == nil || m.saturates || row.ops[emit.Index(isVector)][emit.Index(m.rounds)] == 0 {
		return form{}
	}
	return row.form(isVector, m.rounds, func(*call) Word { return Word(m.rounding) })
}

// vectorDataInstruction serves the __spirv_ocl_ names, whose literal operand is a last argument.
func vectorDataInstruction(op spec.ExtOp) form {
	for i := range vectorDataRows {
		for shape, ops := range vectorDataRows[i].ops {
			if ops[0] == op || ops[1] == op {
				f := vectorDataRows[i].form(shape == 1, ops[1] == op, func(c *call) Word {
					return Word(c.literal(len(c.args)-1, "the rounding mode") & 3)
				})
				f.signature += "?i"
				return f
			}
		}
	}
	return form{}
}

func (r *vectorDataRow) form(isVector, rounds bool, rounding func(*call) Word) form {
	op := r.ops[emit.Index(isVector)][emit.Index(rounds)]
	place := func(c *call, i int) []Word {
		pointee := c.Scalar(c.Builtin.generic)
		if r.half {
			pointee = ir.Half
		}
		if isVector != (c.Kind(c.Builtin.generic) == ir.KindVector) {
			c.fail("the data cannot have type %s", c.TypeString(c.Builtin.generic))
		}
		if pointee == ir.BFloat {
			c.Require(c.Builtin.Base+" on bfloat", spec.CapabilityBFloat16ArithmeticINTEL)
		}
		return []Word{c.integer(i, c.SizeT), c.Pointer(c.args[i+1], pointee)}
	}
	if !r.stores {
		return form{"T:i*", func(c *call) Word {
			if isVector {
				return c.std(op, append(place(c, 0), Word(c.Lanes(c.result)))...)
			}
			return c.std(op, place(c, 0)...)
		}}
	}
	return form{"v:Ti*", func(c *call) Word {
		operands := append([]Word{c.arg(0)}, place(c, 1)...)
		if rounds {
			operands = append(operands, rounding(c))
		}
		return c.std(op, operands...)
	}}
}
