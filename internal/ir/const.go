package ir

import (
	"math/big"
	"slices"

	"github.com/spirea-gpu/spirea/internal/intern"
)

// ConstKind classifies constants.
type ConstKind uint8

// The kinds of constant. Each value has one form, so equal constants are equal Values.
const (
	NotConst       ConstKind = iota
	ConstInt                 // a scalar
	ConstFloat               // a scalar, by its bits
	ConstNull                // zero of any type but a scalar integer or float; the token none
	ConstUndef               //
	ConstPoison              //
	ConstAggregate           // a vector, array or struct whose parts are not all zero, all undef or all poison
	ConstGlobal              // the address of a global
	ConstExpr                // an instruction whose operands are constants
	ConstAsm                 // inline assembly, as a callee
)

// A constant is stored as words: its kind, its type, and then
//
//	ConstInt, ConstFloat  the bits from the low word up: at least two words, and no further leading zeros
//	ConstGlobal           the index of the global, and 0
//	ConstAggregate        the parts
//	ConstExpr             Op, Sub and Flags in one word, Aux, the operands
//	ConstAsm              flags, the text, the constraints
const constHeader = 2

func (c *Context) constWords(v Value) []Value {
	if !v.IsConst() {
		return nil
	}
	return c.consts.At(v.Index())
}

func (c *Context) constant(words []Value) Value { return Value(c.consts.Add(words)) | tagConst }

func (c *Context) scalar(kind ConstKind, t Type, bits uint64) Value {
	return c.constant([]Value{Value(kind), Value(t), Value(bits), Value(bits >> 32)})
}

// NumConsts bounds Value.Index of the constants so far. Other workers may add more.
func (c *Context) NumConsts() int { return c.consts.Len() + 1 }

// ConstKind returns the kind of v, which is NotConst for any other value.
func (c *Context) ConstKind(v Value) ConstKind {
	if !v.IsConst() {
		return NotConst
	}
	return ConstKind(c.consts.At(v.Index())[0])
}

// ConstType returns the type of a constant.
func (c *Context) ConstType(v Value) Type { return Type(c.consts.At(v.Index())[1]) }

// IsUndef reports whether v is undef or poison.
func (c *Context) IsUndef(v Value) bool {
	kind := c.ConstKind(v)
	return kind == ConstUndef || kind == ConstPoison
}

// IsZero reports whether v is a constant whose bits are all zero.
func (c *Context) IsZero(v Value) bool {
	switch c.ConstKind(v) {
	case ConstInt, ConstFloat:
		words := c.constWords(v)[constHeader:]
		return len(words) == 2 && words[0]|words[1] == 0
	case ConstNull:
		return true
	}
	return false
}

// Const returns the integer or float of type t with these bits, cut or zero-extended to its width.
// For a vector type, that value fills every lane.
func (c *Context) Const(t Type, bits uint64) Value {
	info := c.Info(t)
	if info.Kind == KindVector {
		return c.Splat(t, c.Const(info.Elem, bits))
	}
	if info.Bits < 64 {
		bits &= 1<<info.Bits - 1
	}
	return c.scalar(numberKind(info), t, bits)
}

// SignedConst is Const with sign extension, which matters past 64 bits.
func (c *Context) SignedConst(t Type, n int64) Value {
	if n < 0 && c.ScalarInfo(t).Bits > 64 {
		return c.BigConst(t, big.NewInt(n))
	}
	return c.Const(t, uint64(n))
}

// BigConst is Const for any width. A negative n is taken in two's complement.
func (c *Context) BigConst(t Type, n *big.Int) Value {
	info := c.Info(t)
	if info.Kind == KindVector {
		return c.Splat(t, c.BigConst(info.Elem, n))
	}
	if n.Sign() < 0 || n.BitLen() > int(info.Bits) {
		mask := new(big.Int).Lsh(big.NewInt(1), uint(info.Bits))
		n = mask.And(n, mask.Sub(mask, big.NewInt(1)))
	}
	bytes := n.Bytes()
	words := make([]Value, constHeader+max(2, (len(bytes)+3)/4))
	words[0], words[1] = Value(numberKind(info)), Value(t)
	for i, b := range slices.Backward(bytes) {
		place := len(bytes) - 1 - i
		words[constHeader+place/4] |= Value(b) << (place % 4 * 8)
	}
	return c.constant(words)
}

func numberKind(info *TypeInfo) ConstKind {
	if info.Kind == KindFloat {
		return ConstFloat
	}
	return ConstInt
}

// Bool returns true or false.
func (c *Context) Bool(b bool) Value { return c.scalar(ConstInt, I1, uint64(bit(b))) }

// Bits returns the low 64 bits of a ConstInt or ConstFloat, zero-extended.
func (c *Context) Bits(v Value) uint64 {
	words := c.consts.At(v.Index())
	return uint64(words[constHeader]) | uint64(words[constHeader+1])<<32
}

// BigBits returns all the bits of a ConstInt or ConstFloat, as a number that is not negative.
func (c *Context) BigBits(v Value) *big.Int {
	words := c.constWords(v)[constHeader:]
	bytes := make([]byte, 0, 4*len(words))
	for _, w := range slices.Backward(words) {
		bytes = append(bytes, byte(w>>24), byte(w>>16), byte(w>>8), byte(w))
	}
	return new(big.Int).SetBytes(bytes)
}

// Uint returns the value of v if it is a scalar integer constant below 2^64.
func (c *Context) Uint(v Value) (n uint64, ok bool) {
	words := c.constWords(v)
	if len(words) != constHeader+2 || ConstKind(words[0]) != ConstInt {
		return 0, false
	}
	return uint64(words[constHeader]) | uint64(words[constHeader+1])<<32, true
}

// Sint returns the sign-extended value of v if it is a scalar integer constant. Of a wider integer
// it returns the low 64 bits, as a GEP takes them.
func (c *Context) Sint(v Value) (n int64, ok bool) {
	if c.ConstKind(v) != ConstInt {
		return 0, false
	}
	unused := 64 - min(c.Info(c.ConstType(v)).Bits, 64)
	return int64(c.Bits(v)<<unused) >> unused, true
}

// Zero returns the value of type t whose bits are all zero.
func (c *Context) Zero(t Type) Value {
	if kind := c.Kind(t); kind == KindInt || kind == KindFloat {
		return c.Const(t, 0)
	}
	return c.constant([]Value{Value(ConstNull), Value(t)})
}

// Undef returns undef of type t.
func (c *Context) Undef(t Type) Value { return c.constant([]Value{Value(ConstUndef), Value(t)}) }

// Poison returns poison of type t.
func (c *Context) Poison(t Type) Value { return c.constant([]Value{Value(ConstPoison), Value(t)}) }

// Aggregate returns the vector, array or struct of type t with these parts.
func (c *Context) Aggregate(t Type, parts []Value) Value {
	all := func(is func(Value) bool) bool {
		return !slices.ContainsFunc(parts, func(part Value) bool { return !is(part) })
	}
	switch {
	case all(c.IsZero):
		return c.Zero(t)
	case all(func(part Value) bool { return c.ConstKind(part) == ConstPoison }):
		return c.Poison(t)
	case all(c.IsUndef):
		return c.Undef(t)
	}
	var buffer [constHeader + 16]Value
	return c.constant(append(append(buffer[:0], Value(ConstAggregate), Value(t)), parts...))
}

// Splat returns the vector of type t with lane in every lane, or lane itself if t is a scalar.
func (c *Context) Splat(t Type, lane Value) Value {
	if c.Kind(t) != KindVector {
		return lane
	}
	return c.Aggregate(t, slices.Repeat([]Value{lane}, c.Lanes(t)))
}

// SplatOf returns the constant that fills every lane of v: v itself if it is a scalar constant,
// and None if the lanes differ or v is not constant.
func (c *Context) SplatOf(v Value) Value {
	switch {
	case !v.IsConst():
		return None
	case c.Kind(c.ConstType(v)) != KindVector:
		return v
	}
	first := c.Part(v, 0)
	if slices.ContainsFunc(c.Operands(v), func(lane Value) bool { return lane != first }) {
		return None
	}
	return first
}

// Part returns part i of a constant vector, array or struct, or None if v is not one, or is an
// expression, or has no such part.
func (c *Context) Part(v Value, i uint64) Value {
	if !v.IsConst() || i >= c.Info(c.ConstType(v)).NumParts() {
		return None
	}
	switch t := c.Info(c.ConstType(v)).Part(i); c.ConstKind(v) {
	case ConstAggregate:
		return c.Operands(v)[i]
	case ConstNull:
		return c.Zero(t)
	case ConstUndef:
		return c.Undef(t)
	case ConstPoison:
		return c.Poison(t)
	}
	return None
}

// Operands returns the constants that v is made of: the parts of a ConstAggregate, or the operands
// of a ConstExpr. The caller must not change them.
func (c *Context) Operands(v Value) []Value {
	switch c.ConstKind(v) {
	case ConstAggregate:
		return c.constWords(v)[constHeader:]
	case ConstExpr:
		return c.constWords(v)[constHeader+2:]
	}
	return nil
}

// Expr returns the constant expression that applies inst to constant operands. It folds nothing.
func (c *Context) Expr(inst Inst, operands ...Value) Value {
	var buffer [12]Value
	operation := Value(inst.Op) | Value(inst.Sub)<<8 | Value(inst.Flags)<<16
	return c.constant(append(append(buffer[:0], Value(ConstExpr), Value(inst.Type), operation, Value(inst.Aux)), operands...))
}

// ExprInst returns the operation of a ConstExpr, whose operands are Operands(v).
func (c *Context) ExprInst(v Value) Inst {
	words := c.constWords(v)
	operation := words[constHeader]
	return Inst{Op: Op(operation), Sub: uint8(operation >> 8), Flags: Flags(operation >> 16),
		Type: Type(words[1]), Aux: uint32(words[constHeader+1])}
}

// WithOperands returns the ConstAggregate or ConstExpr v with other operands.
func (c *Context) WithOperands(v Value, operands []Value) Value {
	if c.ConstKind(v) == ConstExpr {
		return c.Expr(c.ExprInst(v), operands...)
	}
	return c.Aggregate(c.ConstType(v), operands)
}

// Bytes returns the array of i8 that holds text, with no terminator added.
func (c *Context) Bytes(text string) Value {
	parts := make([]Value, len(text))
	for i := range parts {
		parts[i] = c.Const(I8, uint64(text[i]))
	}
	return c.Aggregate(c.Array(I8, uint64(len(text))), parts)
}

// CString returns the text before the first zero of a constant array of i8.
func (c *Context) CString(v Value) (text string, ok bool) {
	if !v.IsConst() || c.Info(c.ConstType(v)).Elem != I8 || c.ConstKind(v) == ConstExpr {
		return "", false
	}
	var bytes []byte
	for _, part := range c.Operands(v) {
		b, _ := c.Uint(part)
		if b == 0 {
			break
		}
		bytes = append(bytes, byte(b))
	}
	return string(bytes), true
}

// InlineAsm is the callee of a call to inline assembly.
type InlineAsm struct {
	Text, Constraints string
	SideEffects       bool
}

// Asm returns inline assembly as a constant of type ptr.
func (c *Context) Asm(asm InlineAsm) Value {
	words := []Value{Value(ConstAsm), Value(Ptr), Value(bit(asm.SideEffects))}
	return c.constant(intern.AppendString(intern.AppendString(words, asm.Text), asm.Constraints))
}

// AsmOf returns the content of a ConstAsm.
func (c *Context) AsmOf(v Value) InlineAsm {
	words := c.constWords(v)[constHeader:]
	text, rest := intern.CutString(words[1:])
	constraints, _ := intern.CutString(rest)
	return InlineAsm{text, constraints, words[0] != 0}
}
