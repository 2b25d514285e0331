package text

// Printing constants. Floats have the spellings that every version of LLVM reads.

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (p *printer) constant(v ir.Value) {
	t := p.ConstType(v)
	switch p.ConstKind(v) {
	case ir.ConstInt:
		p.integer(v, p.Info(t).Bits)
	case ir.ConstFloat:
		p.float(v, t)
	case ir.ConstNull:
		p.text(zeroKeyword(p.Kind(t)))
	case ir.ConstUndef:
		p.text("undef")
	case ir.ConstPoison:
		p.text("poison")
	case ir.ConstGlobal:
		p.globalName(p.GlobalOf(v))
	case ir.ConstAggregate:
		p.aggregate(v, p.Info(t))
	case ir.ConstExpr:
		in := p.ExprInst(v)
		p.opcode(&in)
		p.text(" (")
		p.computation(&in, p.Operands(v))
		p.text(")")
	case ir.ConstAsm:
		asm := p.AsmOf(v)
		p.text("asm ")
		p.textIf(asm.SideEffects, "sideeffect ")
		p.quoted(asm.Text)
		p.text(", ")
		p.quoted(asm.Constraints)
	}
}

func zeroKeyword(kind ir.TypeKind) string {
	switch kind {
	case ir.KindPointer:
		return "null"
	case ir.KindToken:
		return "none"
	}
	return "zeroinitializer"
}

func (p *printer) integer(v ir.Value, bits uint32) {
	switch n, _ := p.Sint(v); {
	case bits == 1:
		p.out = strconv.AppendBool(p.out, n != 0)
	case bits <= 64:
		p.signed(n)
	default:
		wide := p.BigBits(v)
		if wide.BitLen() == int(bits) {
			wide.Sub(wide, powerOfTwo(uint(bits)))
		}
		p.out = wide.Append(p.out, 10)
	}
}

func (p *printer) float(v ir.Value, t ir.Type) {
	switch t {
	case ir.Double:
		p.double(p.Bits(v))
	case ir.Float:
		p.double(widen(uint32(p.Bits(v))))
	default:
		digits := fmt.Sprintf("%0*X", p.Info(t).Bits/4, p.BigBits(v))
		if t == ir.FP128 || t == ir.PPCFP128 {
			digits = digits[doubleDigits:] + digits[:doubleDigits]
		}
		p.text("0x", string(rune(formatOf(t).letter)), digits)
	}
}

// widen returns the double with the value of a float. The processor would make a signaling NaN quiet.
func widen(bits uint32) uint64 {
	const fractionShift, floatFraction, doubleExponent = 52 - 23, 1<<23 - 1, 0x7FF << 52
	if x := float64(math.Float32frombits(bits)); !math.IsNaN(x) {
		return math.Float64bits(x)
	}
	return uint64(bits>>31)<<63 | doubleExponent | uint64(bits&floatFraction)<<fractionShift
}

// double prints seven digits if they give the value back, as LLVM does, and else the bits.
func (p *printer) double(bits uint64) {
	x := math.Float64frombits(bits)
	decimal := strconv.FormatFloat(x, 'e', 6, 64)
	if back, err := strconv.ParseFloat(decimal, 64); err == nil && back == x && !math.IsInf(x, 0) {
		p.text(decimal)
	} else {
		p.out = fmt.Appendf(p.out, "0x%016X", bits)
	}
}

func (p *printer) aggregate(v ir.Value, info *ir.TypeInfo) {
	parts, opening, closing := p.Operands(v), "{ ", " }"
	switch {
	case info.Kind == ir.KindArray && info.Elem == ir.I8 && p.byteString(parts):
		return
	case info.Kind == ir.KindArray:
		opening, closing = "[", "]"
	case info.Kind == ir.KindVector:
		opening, closing = "<", ">"
		if kind := p.ConstKind(p.SplatOf(v)); kind == ir.ConstInt || kind == ir.ConstFloat {
			parts, opening, closing = parts[:1], "splat (", ")"
		}
	case info.Packed:
		opening, closing = "<{ ", " }>"
	}
	p.text(opening)
	p.operands(parts)
	p.text(closing)
}

// byteString prints the parts of an array as c"...", if they are all numbers.
func (p *printer) byteString(parts []ir.Value) bool {
	bytes := make([]byte, len(parts))
	for i, part := range parts {
		n, ok := p.Uint(part)
		if !ok {
			return false
		}
		bytes[i] = byte(n)
	}
	p.text("c")
	p.quoted(string(bytes))
	return true
}
