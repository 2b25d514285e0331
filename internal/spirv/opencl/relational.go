package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A relationalRow is a test of floats. In OpenCL C it gives 1 for a scalar, and -1 in a vector's lanes.
type relationalRow struct {
	name      string
	signature signature
	op        spec.Op
}

var relationalRows = [...]relationalRow{
	{"isequal", "I:FF", spec.OpFOrdEqual},
	{"isnotequal", "I:FF", spec.OpFUnordNotEqual},
	{"isgreater", "I:FF", spec.OpFOrdGreaterThan},
	{"isgreaterequal", "I:FF", spec.OpFOrdGreaterThanEqual},
	{"isless", "I:FF", spec.OpFOrdLessThan},
	{"islessequal", "I:FF", spec.OpFOrdLessThanEqual},
	{"islessgreater", "I:FF", spec.OpFOrdNotEqual},
	{"isordered", "I:FF", spec.OpOrdered},
	{"isunordered", "I:FF", spec.OpUnordered},
	{"isfinite", "I:F", spec.OpIsFinite},
	{"isinf", "I:F", spec.OpIsInf},
	{"isnan", "I:F", spec.OpIsNan},
	{"isnormal", "I:F", spec.OpIsNormal},
	{"signbit", "I:F", spec.OpSignBitSet},
}

func (r relationalRow) key() string { return r.name }

func relationalNamed(name string) form {
	switch row := named(relationalRows[:], name); {
	case row != nil:
		return form{row.signature, row.lower}
	case name == "any":
		return form{"i:Z", func(c *call) Word { return c.signBits(spec.OpAny) }}
	case name == "all":
		return form{"i:Z", func(c *call) Word { return c.signBits(spec.OpAll) }}
	}
	return form{}
}

func (r *relationalRow) lower(c *call) Word {
	truth := int64(1)
	if c.Kind(c.result) == ir.KindVector {
		truth = -1
	}
	return c.test(r.op, truth, c.appendArgs(nil, 0)...)
}

// signBits tests whether any or all of the lanes are negative.
func (c *call) signBits(reduce spec.Op) Word {
	t := c.typeOf(0)
	if c.Kind(t) != ir.KindVector {
		return c.test(spec.OpSLessThan, 1, c.arg(0), c.Number(t, 0))
	}
	return c.test(reduce, 1, c.Do(spec.OpSLessThan, c.WithScalar(t, ir.I1), c.arg(0), c.Number(t, 0)))
}
