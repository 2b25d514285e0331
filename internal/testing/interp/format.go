// The binary formats of IEEE 754, and rounding into them. A float64 holds every value of each exactly.

package interp

import (
	"math"
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A format is the widths of the fields of a float.
type format struct{ exponent, fraction int }

var (
	half   = format{5, 10}
	bfloat = format{8, 7}
	single = format{8, 23}
	double = format{11, 52}
)

func formatOf(t ir.Type) (f format, ok bool) {
	switch t {
	case ir.Half:
		return half, true
	case ir.BFloat:
		return bfloat, true
	case ir.Float:
		return single, true
	}
	return double, t == ir.Double
}

func (m *Machine) formatOf(t ir.Type) format {
	f, ok := formatOf(t)
	if !ok {
		m.fail(ErrUnsupported, "arithmetic on %s", m.TypeString(t))
	}
	return f
}

// format returns that of the first operand.
func (e *element) format() format { return e.formatOf(e.from) }

func (f format) sign() uint64     { return 1 << (f.exponent + f.fraction) }
func (f format) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }
func (f format) quiet() uint64    { return 1 << (f.fraction - 1) }
func (f format) nan() Value       { return Uint(f.infinity() | f.quiet()) }

// minExponent is that of the least normal number.
func (f format) minExponent() int { return 2 - 1<<(f.exponent-1) }

func (f format) decode(v Value) float64 {
	switch f {
	case single:
		return float64(math.Float32frombits(uint32(v.bits)))
	case double:
		return math.Float64frombits(v.bits)
	}
	magnitude, x := v.bits&^f.sign(), math.NaN()
	if magnitude == f.infinity() {
		x = math.Inf(1)
	} else if magnitude < f.infinity() {
		binade := max(int(magnitude>>f.fraction)-1, 0) // Subnormal numbers have the spacing of the least normal ones.
		x = math.Ldexp(float64(magnitude-uint64(binade)<<f.fraction), f.minExponent()+binade-f.fraction)
	}
	if v.bits&f.sign() != 0 {
		return -x
	}
	return x
}

// encode rounds x to the nearest value, ties to even.
func (f format) encode(x float64) Value {
	switch {
	case math.IsNaN(x):
		return f.nan()
	case f == single:
		return Float32(float32(x))
	case f == double:
		return Float64(x)
	}
	return f.round(big.NewFloat(x), big.ToNearestEven)
}

// round rounds x once.
func (f format) round(x *big.Float, mode big.RoundingMode) Value {
	var sign uint64
	if x.Signbit() {
		sign = f.sign()
	}
	switch {
	case x.IsInf():
		return Uint(sign | f.infinity())
	case x.Sign() == 0:
		return Uint(sign)
	}
	binade := max(x.MantExp(nil)-1-f.minExponent(), 0)
	units := roundToInteger(new(big.Float).SetMantExp(x, f.fraction-f.minExponent()-binade), mode)
	// The leading bit of a normal number carries into the exponent, as does rounding up to a power of two.
	magnitude := uint64(min(binade, 1<<f.exponent-1))<<f.fraction + units.Abs(units).Uint64()
	if magnitude < f.infinity() {
		return Uint(sign | magnitude)
	}
	if truncates(mode, x.Signbit()) {
		return Uint(sign | (f.infinity() - 1))
	}
	return Uint(sign | f.infinity())
}

// truncates reports whether a mode always rounds a number of this sign toward zero.
func truncates(mode big.RoundingMode, negative bool) bool {
	return mode == big.ToZero || mode == big.ToPositiveInf && negative || mode == big.ToNegativeInf && !negative
}

func roundToInteger(x *big.Float, mode big.RoundingMode) *big.Int {
	n, accuracy := x.Int(nil)
	if accuracy == big.Exact || truncates(mode, x.Signbit()) {
		return n
	}
	rest := new(big.Float).SetPrec(x.Prec()).Sub(x, new(big.Float).SetInt(n))
	side := rest.Abs(rest).Cmp(big.NewFloat(0.5))
	if mode == big.ToNearestAway && side < 0 || mode == big.ToNearestEven && (side < 0 || side == 0 && n.Bit(0) == 0) {
		return n
	}
	return n.Add(n, big.NewInt(int64(x.Sign())))
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// screen turns into poison what the flags nnan and ninf promise that v does not hold.
func (m *Machine) screen(t ir.Type, flags ir.Flags, v Value) Value {
	if flags&(ir.NoNaNs|ir.NoInfs) == 0 {
		return v
	}
	return m.mapScalars(t, v, func(t ir.Type, v Value) Value {
		if f, ok := formatOf(t); ok {
			if x := f.decode(v); flags&ir.NoNaNs != 0 && math.IsNaN(x) || flags&ir.NoInfs != 0 && math.IsInf(x, 0) {
				return Poison()
			}
		}
		return v
	})
}
