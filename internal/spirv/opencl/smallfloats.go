package opencl

// LLVM has no floats of 8 or 4 bits. They travel as integers, perhaps several in one, and are converted by
// __builtin_spirv_[Clamp](Convert|StochasticRound)<format>To<format>(EXT|INTEL).

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A formatRow is a format by its name. It has a type in the IR, or else an encoding, or it is an integer.
type formatRow struct {
	name     string
	bits     uint32
	native   ir.Type
	encoding spec.FPEncoding
}

var formatRows = [...]formatRow{
	{"FP16", 16, ir.Half, 0},
	{"BF16", 16, ir.BFloat, 0},
	{"E4M3", 8, ir.NoType, spec.FPEncodingFloat8E4M3EXT},
	{"E5M2", 8, ir.NoType, spec.FPEncodingFloat8E5M2EXT},
	{"E2M1", 4, ir.NoType, spec.FPEncodingFloat4E2M1EXT},
	{"Int4", 4, ir.NoType, 0},
}

func (r formatRow) key() string { return r.name }

func (r *formatRow) isInteger() bool { return r.native == ir.NoType && r.encoding == 0 }

type smallConversion struct {
	from, to                  *formatRow
	clamps, stochastic, intel bool
}

func smallFloatNamed(name string) form {
	var s smallConversion
	name, ok := strings.CutPrefix(name, "__builtin_spirv_")
	name, s.clamps = strings.CutPrefix(name, "Clamp")
	name, s.stochastic = strings.CutPrefix(strings.TrimPrefix(name, "Convert"), "StochasticRound")
	name, s.intel = strings.CutSuffix(strings.TrimSuffix(name, "EXT"), "INTEL")
	from, to, _ := strings.Cut(name, "To")
	s.from, s.to = named(formatRows[:], from), named(formatRows[:], to)
	switch {
	case !ok || s.from == nil || s.to == nil:
		return form{}
	case s.stochastic:
		return form{"_:_i?*", s.lower}
	}
	return form{"_:_", s.lower}
}

func (s smallConversion) lower(c *call) Word {
	from, to := s.unpacked(c, s.from, c.typeOf(0)), s.unpacked(c, s.to, c.result)
	if c.Lanes(from) != c.Lanes(to) {
		c.fail("the argument holds %d values and the result %d", c.Lanes(from), c.Lanes(to))
	}
	operands := c.appendArgs(nil, 0)
	if from != c.typeOf(0) {
		operands[0] = c.Do(spec.OpBitcast, from, operands[0])
	}
	id := c.Do(s.instruction(), to, operands...)
	if s.clamps && !s.to.isInteger() {
		c.Decorate(id, spec.DecorationSaturatedToLargestFloat8NormalConversionEXT)
	}
	if to != c.result {
		return c.do(spec.OpBitcast, id)
	}
	return id
}

func (s smallConversion) instruction() spec.Op {
	switch toInteger := s.to.isInteger(); {
	case s.from.isInteger():
		return spec.OpConvertSToF
	case s.stochastic && toInteger:
		return spec.OpClampStochasticRoundFToSINTEL
	case s.stochastic:
		return spec.OpStochasticRoundFToFINTEL
	case s.clamps && toInteger:
		return spec.OpClampConvertFToSINTEL
	case toInteger:
		return spec.OpConvertFToS
	}
	return spec.OpFConvert
}

// unpacked returns the type that has the bits of t as values of a format.
func (s smallConversion) unpacked(c *call, format *formatRow, t ir.Type) ir.Type {
	scalar := format.native
	switch encoding := format.encoding; {
	case format.isInteger():
		scalar = c.Int(format.bits)
	case encoding != 0:
		// Intel had its own number for E2M1, which a plain conversion names. The others take what is on.
		if encoding == spec.FPEncodingFloat4E2M1EXT && s.intel && (!s.stochastic || !c.Can(spec.CapabilityFloat4EXT)) {
			encoding = spec.FPEncodingFloat4E2M1INTEL
		}
		scalar = handle(c.Context, floatType, nil, format.bits, uint32(encoding))
	}
	if info := c.Info(t); info.Name == matrixType {
		return handle(c.Context, matrixType, []ir.Type{scalar}, info.Ints...)
	}
	bits := c.ScalarInfo(t).Bits * uint32(c.Lanes(t))
	switch {
	case bits == 0 || bits%format.bits != 0:
		c.fail("%s cannot hold %s", c.TypeString(t), format.name)
	case bits > format.bits:
		return c.Vector(scalar, int(bits/format.bits))
	}
	return scalar
}
