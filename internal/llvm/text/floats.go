package text

// The spellings of floats. Up to LLVM 22 a float is a decimal, the bits of a double that holds the
// same value, or a letter for the format and its own bits. LLVM 23 rounds decimals, and adds f0x
// for the bits, +inf, +qnan, +nan(0x1), +snan(0x1) and the hexadecimal floats of C.

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A floatFormat is the widths of the fields of a binary format of IEEE 754, and its letter after 0x.
type floatFormat struct {
	exponent, fraction uint
	letter             byte
}

// formatOf returns the format of a type of floats. x86_fp80 has one more bit, which stores the
// leading one. A literal of ppc_fp128 is the first of its two doubles.
func formatOf(t ir.Type) floatFormat {
	return [...]floatFormat{
		ir.Half: {5, 10, 'H'}, ir.BFloat: {8, 7, 'R'}, ir.Float: {8, 23, 0}, ir.Double: {11, 52, 0},
		ir.FP128: {15, 112, 'L'}, ir.X86FP80: {15, 63, 'K'}, ir.PPCFP128: {11, 52, 'M'},
	}[t]
}

const doubleDigits = 16 // in hexadecimal

func (p *parser) float(t ir.Type) ir.Value {
	end := p.wordEnd(p.at + 1)
	if last := p.src[end-1] | 0x20; p.byteAt(end) == '+' && (last == 'e' || last == 'p') {
		end = p.wordEnd(end + 1)
	} else if p.byteAt(end) == '(' {
		end = min(p.wordEnd(end+1)+1, len(p.src))
	}
	literal := p.src[p.at:end]
	v := ir.None
	if p.Kind(t) == ir.KindFloat {
		if bits, ok := commonFloat(t, literal); ok {
			v = p.number(t, bits)
		} else if bits := anyFloat(t, literal); bits != nil && bits.BitLen() <= int(p.Info(t).Bits) {
			v = p.BigConst(t, bits)
		}
	}
	p.passIf(v != ir.None, literal, t)
	return v
}

// commonFloat gives the bits of the literals that compilers print most, without big numbers.
func commonFloat(t ir.Type, literal string) (bits uint64, ok bool) {
	if t != ir.Float && t != ir.Double {
		return 0, false
	}
	if digits, isHex := strings.CutPrefix(literal, "0x"); isHex {
		bits, err := strconv.ParseUint(digits, 16, 64)
		if x := math.Float64frombits(bits); t == ir.Float {
			return uint64(math.Float32bits(float32(x))), err == nil && float64(float32(x)) == x
		}
		return bits, err == nil
	}
	if !strings.Contains(literal, ".") {
		return 0, false
	}
	if t == ir.Float {
		x, err := strconv.ParseFloat(literal, 32)
		return uint64(math.Float32bits(float32(x))), err == nil
	}
	x, err := strconv.ParseFloat(literal, 64)
	return math.Float64bits(x), err == nil
}

// anyFloat returns the bits of a literal, or nil if it is malformed or t cannot hold it.
func anyFloat(t ir.Type, literal string) *big.Int {
	format := formatOf(t)
	if digits, ok := strings.CutPrefix(literal, "f0x"); ok {
		return hexOrNil(digits)
	}
	digits, isHex := strings.CutPrefix(literal, "0x")
	if isHex && digits != "" && digits[0] == format.letter {
		if digits = digits[1:]; t == ir.FP128 || t == ir.PPCFP128 { // The low word comes first.
			low := min(len(digits), doubleDigits)
			digits = digits[low:] + strings.Repeat("0", doubleDigits-low) + digits[:low]
		}
		return hexOrNil(digits)
	}
	var magnitude *big.Int
	negative := literal[0] == '-'
	if double, err := strconv.ParseUint(digits, 16, 64); isHex && err == nil {
		magnitude, negative = format.fromDouble(double&math.MaxInt64), double > math.MaxInt64
	} else if negative || literal[0] == '+' {
		magnitude = format.fromText(literal[1:])
	} else {
		magnitude = format.fromText(literal)
	}
	if magnitude == nil {
		return nil
	}
	return format.finish(magnitude, negative, t == ir.X86FP80)
}

func hexOrNil(digits string) *big.Int {
	if n, ok := parseHex(digits); ok {
		return n
	}
	return nil
}

// finish adds the sign to the other bits, and the leading bit if the format stores it.
func (f floatFormat) finish(bits *big.Int, negative, storesLeadingBit bool) *big.Int {
	sign := f.exponent + f.fraction
	if storesLeadingBit {
		exponent, fraction := new(big.Int).DivMod(bits, powerOfTwo(f.fraction), new(big.Int))
		fraction.SetBit(fraction, int(f.fraction), uint(exponent.Sign()))
		bits.Or(exponent.Lsh(exponent, f.fraction+1), fraction)
		sign++
	}
	if negative {
		bits.SetBit(bits, int(sign), 1)
	}
	return bits
}

// special returns an infinity or a NaN.
func (f floatFormat) special(fraction *big.Int) *big.Int {
	bits := big.NewInt(1<<f.exponent - 1)
	return bits.Or(bits.Lsh(bits, f.fraction), fraction)
}

// fromDouble converts a positive double, or returns nil if that would change it.
func (f floatFormat) fromDouble(bits uint64) *big.Int {
	const doubleFraction = 52
	if x := math.Float64frombits(bits); x <= math.MaxFloat64 {
		if rounded, exact := f.round(big.NewFloat(x)); exact {
			return rounded
		}
		return nil
	}
	fraction := new(big.Int).SetUint64(bits % (1 << doubleFraction))
	if fraction.Lsh(fraction, f.fraction); fraction.Sign() != 0 && fraction.TrailingZeroBits() < doubleFraction {
		return nil
	}
	return f.special(fraction.Rsh(fraction, doubleFraction))
}

// fromText converts a literal without its sign, or returns nil.
func (f floatFormat) fromText(text string) *big.Int {
	quiet := powerOfTwo(f.fraction - 1)
	switch kind, argument, _ := strings.Cut(text, "(0x"); kind {
	case "inf":
		return f.special(new(big.Int))
	case "qnan":
		return f.special(quiet)
	case "nan", "snan":
		payload := hexOrNil(strings.TrimSuffix(argument, ")"))
		if payload == nil || payload.Cmp(quiet) >= 0 || kind == "snan" && payload.Sign() == 0 {
			return nil
		}
		if kind == "nan" {
			payload.Or(payload, quiet)
		}
		return f.special(payload)
	}
	const precision = 512 // far past any format's, so that rounding twice does no harm
	x, _, err := big.ParseFloat(text, 0, precision, big.ToNearestEven)
	if err != nil || !isDigit(text[0]) || !strings.ContainsAny(text, ".pP") || x.IsInf() {
		return nil
	}
	bits, _ := f.round(x)
	return bits
}

// round returns the bits of the nearest value to a positive x, with ties to even, or nil on overflow.
func (f floatFormat) round(x *big.Float) (bits *big.Int, exact bool) {
	if x.Sign() == 0 {
		return new(big.Int), true
	}
	lowest := 2 - 1<<(f.exponent-1)
	exponent := max(x.MantExp(nil)-1, lowest)
	scaled := new(big.Float).SetMantExp(x, int(f.fraction)-exponent)
	bits, _ = scaled.Int(nil)
	rest := scaled.Sub(scaled, new(big.Float).SetInt(bits))
	if order := rest.Cmp(big.NewFloat(0.5)); order > 0 || order == 0 && bits.Bit(0) == 1 {
		bits.Add(bits, big.NewInt(1))
	}
	// The leading one of a normal number carries into the exponent, which is why that starts at 0.
	biased := big.NewInt(int64(exponent - lowest))
	if bits.Add(bits, biased.Lsh(biased, f.fraction)); bits.Cmp(f.special(new(big.Int))) >= 0 {
		return nil, false
	}
	return bits, rest.Sign() == 0
}
