package token

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// A Literal is the value of a Number token.
type Literal struct {
	IsFloat bool
	Decimal bool
	Int     uint64
	Float   float64
	Suffix  string // in lower case
}

// ParseNumber reads a Number token. It returns false if that is malformed, or an integer past 64 bits.
func ParseNumber(text string) (Literal, bool) {
	if len(text) == 1 {
		return Literal{Decimal: true, Int: uint64(text[0] - '0')}, true
	}
	hex := len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x'
	suffixes, floatSigns := "uUlLfFhH", ".eE"
	if hex {
		floatSigns = "pP"
	}
	isFloat := strings.ContainsAny(text, floatSigns)
	if hex && !isFloat {
		suffixes = "uUlL"
	}
	digits := strings.TrimRight(text, suffixes)
	l := Literal{Suffix: strings.ToLower(text[len(digits):]), Decimal: text[0] != '0'}
	switch {
	case strings.Contains(text, "_"):
		return l, false
	case strings.HasPrefix(text, "1.#INF"):
		return Literal{IsFloat: true, Float: math.Inf(1)}, true
	case isFloat, l.Suffix == "f", l.Suffix == "h":
		value, err := strconv.ParseFloat(digits, 64)
		l.IsFloat, l.Float = true, value
		return l, (err == nil || errors.Is(err, strconv.ErrRange)) && len(l.Suffix) <= 1 && l.Suffix != "u"
	}
	value, err := strconv.ParseUint(digits, 0, 64)
	l.Int = value
	switch l.Suffix {
	case "", "u", "l", "ul", "lu", "ll", "ull", "llu":
		return l, err == nil
	}
	return l, false
}

// ParseChar reads a Char token.
func ParseChar(text string) (uint64, bool) {
	if text == `'\0'` {
		return 0, true
	}
	value, _, rest, err := strconv.UnquoteChar(text[1:], '\'')
	return uint64(value), err == nil && rest == "'"
}

// IsUnsigned reports whether the suffix has a u.
func (l Literal) IsUnsigned() bool { return strings.Contains(l.Suffix, "u") }

// Compute applies a binary operator to integers of 64 bits. It returns false for a division by zero.
func Compute(op Kind, x, y uint64, unsigned bool) (result uint64, ok bool) {
	switch {
	case (op == Slash || op == Percent) && y == 0:
		return 0, false
	case unsigned:
		return compute(op, x, y), true
	}
	return uint64(compute(op, int64(x), int64(y))), true
}

func compute[T int64 | uint64](op Kind, x, y T) T {
	switch op {
	case Plus:
		return x + y
	case Minus:
		return x - y
	case Star:
		return x * y
	case Slash:
		return x / y
	case Percent:
		return x % y
	case And:
		return x & y
	case Or:
		return x | y
	case Xor:
		return x ^ y
	case Shl:
		return x << (y & 63)
	case Shr:
		return x >> (y & 63)
	}
	if Holds(op, x, y) {
		return 1
	}
	return 0
}

// Holds applies a comparison or a logical operator.
func Holds[T int64 | uint64 | float64](op Kind, x, y T) bool {
	switch op {
	case AndAnd:
		return x != 0 && y != 0
	case OrOr:
		return x != 0 || y != 0
	case Equal:
		return x == y
	case NotEqual:
		return x != y
	case Less:
		return x < y
	case Greater:
		return x > y
	case LessEqual:
		return x <= y
	}
	return x >= y
}
