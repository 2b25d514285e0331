// Literal numbers, whose width and meaning come from a type. Each is printed so that it reads back
// with the same bits.

package disasm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// An encoding says what the bits of a number mean.
type encoding uint8

const (
	opaque encoding = iota
	unsigned
	signed
	binary16
	binary32
	binary64
	bfloat16
	float8E4M3
	float8E5M2
)

// ieee stands for the absence of OpTypeFloat's encoding operand.
const ieee spec.FPEncoding = math.MaxUint32

var floats = [...]struct {
	operand             spec.FPEncoding
	width, exponentBits uint32
}{
	binary16:   {ieee, 16, 5},
	binary32:   {ieee, 32, 8},
	binary64:   {ieee, 64, 11},
	bfloat16:   {spec.FPEncodingBFloat16KHR, 16, 8},
	float8E4M3: {spec.FPEncodingFloat8E4M3EXT, 8, 4},
	float8E5M2: {spec.FPEncodingFloat8E5M2EXT, 8, 5},
}

// A numberType describes a scalar type. Any other type has the zero value.
type numberType struct {
	encoding encoding
	width    uint16
}

func (t numberType) words() int { return (int(t.width) + 31) / 32 }

// declaredNumber reads the operands that follow the result of an OpTypeInt or an OpTypeFloat.
func declaredNumber(op spec.Op, operands words) numberType {
	width := operands.at(0)
	t := numberType{opaque, uint16(min(width, math.MaxUint16))}
	if op == spec.OpTypeInt {
		if width <= 64 {
			t.encoding = unsigned + encoding(min(operands.at(1), 1))
		}
		return t
	}
	operand := ieee
	if operands.len() > 1 {
		operand = spec.FPEncoding(operands.at(1))
	}
	for e := binary16; int(e) < len(floats); e++ {
		if floats[e].width == width && floats[e].operand == operand {
			t.encoding = e
		}
	}
	return t
}

// numberTypes holds, by id, what each scalar type is, and the type of each scalar value.
type numberTypes struct {
	byID  []numberType
	limit uint32 // of the ids that are kept, so that a wild one allocates little
}

func (n *numberTypes) of(id uint32) numberType {
	if id >= uint32(len(n.byID)) {
		return numberType{}
	}
	return n.byID[id]
}

func (n *numberTypes) set(id uint32, t numberType) {
	if t.width == 0 || id > n.limit {
		return
	}
	if missing := int(id) + 1 - len(n.byID); missing > 0 {
		n.byID = append(n.byID, make([]numberType, missing+len(n.byID))...)
	}
	n.byID[id] = t
}

// number prints a literal of so many words. It is raw if no number of type t has those words.
func (p *printer) number(t numberType, count int) {
	p.need(max(count, 1))
	if t.encoding == opaque || count != t.words() || p.raw {
		p.rawWords(count)
		return
	}
	stored, spare := uint64(p.rest.at(0)), 64-t.width
	if count == 2 {
		stored |= uint64(p.rest.at(1)) << 32
	}
	// Section 2.2.1: the bits past the width are copies of the sign for a signed type, and else 0.
	value := stored << spare >> spare
	if t.encoding == signed {
		value = uint64(int64(stored<<spare) >> spare)
	}
	if (value^stored)<<(64-32*count) != 0 {
		p.rawWords(count)
		return
	}
	p.rest, p.out = p.rest.from(count), append(p.out, ' ')
	switch t.encoding {
	case unsigned:
		p.out = strconv.AppendUint(p.out, value, 10)
	case signed:
		p.out = strconv.AppendInt(p.out, int64(value), 10)
	default:
		p.out = appendFloat(p.out, value, floats[t.encoding].width, floats[t.encoding].exponentBits)
	}
}

// appendFloat writes a normal number in decimal. The others are in hexadecimal, where spirv-as takes
// the highest exponent, which no finite number has, for infinities and NaNs.
func appendFloat(out []byte, bits uint64, width, exponentBits uint32) []byte {
	fractionBits, highest := int(width-1-exponentBits), 1<<exponentBits-1
	fraction, exponent, bias := bits&(1<<fractionBits-1), int(bits>>fractionBits)&highest, highest/2
	if bits>>(width-1) != 0 {
		out = append(out, '-')
	}
	switch {
	case exponent == highest:
		digits := strings.TrimRight(fmt.Sprintf(".%016x", fraction<<(64-fractionBits)), ".0")
		return fmt.Appendf(out, "0x1%sp+%d", digits, exponent-bias)
	case exponent > 0:
		value := math.Ldexp(float64(1<<fractionBits|fraction), exponent-bias-fractionBits)
		return strconv.AppendFloat(out, value, 'g', -1, max(int(width), 32))
	case fraction > 0:
		return strconv.AppendFloat(out, math.Ldexp(float64(fraction), 1-bias-fractionBits), 'x', -1, 64)
	}
	return append(out, '0')
}
