package opencl

// SPV_INTEL_fp_max_error states how far a result may be from the exact one.

import (
	"math"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// boundedNamed serves llvm.fpbuiltin.X.<type>, which DPC++ writes for X with a bound on its error.
func boundedNamed(name string) form {
	name, _, _ = strings.Cut(name, ".")
	for op := ir.OpFAdd; op <= ir.OpFRem; op++ {
		if op.String() == name {
			return form{"F:FF", func(c *call) Word { return c.instruction(emit.Opcodes[op], nil) }}
		}
	}
	if name != "sincos" {
		return mathNamed(name)
	}
	return form{"v:Fpp", func(c *call) Word {
		sine := c.Ext(&spec.OpenCLStd, spec.CLSincos, c.typeOf(0), c.arg(0), c.arg(2))
		c.BoundError(c.value, sine)
		return c.do(spec.OpStore, c.arg(1), sine)
	}}
}

// BoundError gives id the error, in units of the last place, that instruction v allows. That is only
// a hint for !fpmath, which allows more than the default. An attribute may allow less.
func (e *Env) BoundError(v ir.Value, id Word) {
	var bound uint64
	if value := e.Node(e.Node(e.Attached(v).Get("fpmath")).Item(0)).Value; e.ConstKind(value) == ir.ConstFloat && e.Can(spec.CapabilityFPMaxErrorINTEL) {
		bound = e.Bits(value)
	}
	if e.F.OpOf(v).IsCall() {
		if text, ok := e.F.Call(v).Attrs.OfFunc().Lookup("fpbuiltin-max-error"); ok {
			ulps, err := strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32)
			if err != nil {
				e.Fail("the attribute fpbuiltin-max-error is %q, which is no number", text)
			}
			bound = uint64(math.Float32bits(float32(ulps)))
		}
	}
	if bound != 0 {
		e.Decorate(id, spec.DecorationFPMaxErrorDecorationINTEL, Word(uint32(bound)))
	}
}
