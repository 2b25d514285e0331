package opencl

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// modifiers are the suffixes of a conversion's name.
type modifiers struct {
	saturates, rounds bool
	rounding          spec.FPRoundingMode
}

// take notes a suffix, and reports whether it is one.
func (m *modifiers) take(word string) bool {
	if mode := slices.Index([]string{"rte", "rtz", "rtp", "rtn"}, word); mode >= 0 {
		m.rounds, m.rounding = true, spec.FPRoundingMode(mode)
		return true
	}
	m.saturates = m.saturates || word == "sat"
	return word == "sat"
}

// cutModifiers returns a name without its suffixes.
func cutModifiers(name string) (stem string, m modifiers) {
	for {
		i := strings.LastIndexByte(name, '_')
		if i < 0 || !m.take(name[i+1:]) {
			return name, m
		}
		name = name[:i]
	}
}

func (m modifiers) decorate(c *call, id Word) Word {
	if m.saturates {
		c.Decorate(id, spec.DecorationSaturatedConversion)
	}
	if m.rounds {
		c.Decorate(id, spec.DecorationFPRoundingMode, Word(m.rounding))
	}
	return id
}

// cutLanes returns a name without the vector length at its end.
func cutLanes(name string) (stem string, isVector bool) {
	stem = strings.TrimRight(name, "0123456789")
	if !slices.Contains([]string{"2", "3", "4", "8", "16"}, name[len(stem):]) {
		return name, false
	}
	return stem, true
}

// conversionNamed serves convert_<type>[_sat][_<rounding>].
func conversionNamed(name string) form {
	if rest, ok := strings.CutPrefix(name, "intel_convert_"); ok {
		return bfloatConversionNamed(rest)
	}
	name, ok := strings.CutPrefix(name, "convert_")
	if !ok {
		return form{}
	}
	name, m := cutModifiers(name)
	name, _ = cutLanes(name)
	if NumberNamed(name) == ir.NoType {
		return form{}
	}
	return form{"T:n", func(c *call) Word { return c.convert(m, name[0] == 'u') }}
}

func (c *call) convert(m modifiers, toUnsigned bool) Word {
	from, to, x := c.typeOf(0), c.result, c.arg(0)
	var op spec.Op
	switch {
	case c.Lanes(from) != c.Lanes(to):
		c.fail("the argument and the result differ in length")
	case c.isFloat(to) && from == to:
		return x
	case c.isFloat(to):
		m.saturates = false
		op = bySign(c, from, 0, spec.OpFConvert, spec.OpConvertSToF, spec.OpConvertUToF)
	case c.isFloat(from) && toUnsigned:
		op = spec.OpConvertFToU
	case c.isFloat(from):
		op = spec.OpConvertFToS
	default:
		return c.convertInteger(m.saturates, c.isUnsigned(0), toUnsigned)
	}
	return m.decorate(c, c.do(op, x))
}

func (c *call) convertInteger(saturates, fromUnsigned, toUnsigned bool) Word {
	from, to, x := c.typeOf(0), c.result, c.arg(0)
	switch {
	case saturates && fromUnsigned && !toUnsigned:
		return c.do(spec.OpSatConvertUToS, x)
	case saturates && !fromUnsigned && toUnsigned:
		return c.do(spec.OpSatConvertSToU, x)
	}
	narrows := c.ScalarInfo(to).Bits < c.ScalarInfo(from).Bits
	return modifiers{saturates: saturates && narrows}.decorate(c, c.Resize(x, from, to, !fromUnsigned))
}

// bfloatConversionNamed serves cl_intel_bfloat16_conversions, which holds a bfloat16 in a ushort.
func bfloatConversionNamed(name string) form {
	convert := func(op spec.Op, from, to ir.Type) form {
		return form{"n:n", func(c *call) Word {
			if c.Scalar(c.result) != to || c.typeOf(0) != c.WithScalar(c.result, from) {
				c.fail("it converts %s to %s, in as many lanes", c.TypeString(from), c.TypeString(to))
			}
			return c.do(op, c.arg(0))
		}}
	}
	switch lanes := name[len(withoutCount(name)):]; name {
	case "bfloat16" + lanes + "_as_ushort" + lanes:
		return convert(spec.OpConvertFToBF16INTEL, ir.Float, ir.I16)
	case "as_bfloat16" + lanes + "_float" + lanes:
		return convert(spec.OpConvertBF16ToFINTEL, ir.I16, ir.Float)
	}
	return form{}
}
