package text

// Constants, and the constant expressions of every version.

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// goldenRatio is 2^64 divided by it, which spreads small keys over the high bits of a product.
const goldenRatio = 0x9E3779B97F4A7C15

// A numberCache spares a worker the shared table for the scalars that it meets most.
type numberCache [512]struct {
	t    ir.Type
	v    ir.Value
	bits uint64
}

// number returns the scalar of type t, with bits extended by their sign.
func (p *parser) number(t ir.Type, bits uint64) ir.Value {
	cached := &p.numbers[(bits+uint64(t)<<20)*goldenRatio>>55]
	if cached.t != t || cached.bits != bits {
		cached.t, cached.bits, cached.v = t, bits, p.SignedConst(t, int64(bits))
	}
	return cached.v
}

func (p *parser) typedConstant() ir.Value { return p.constant(p.valueType()) }

// constant reads a constant of type t.
func (p *parser) constant(t ir.Type) ir.Value {
	switch c := p.peek(); {
	case isDigit(c), c == '-', c == '+':
		if ir.I1 <= t && t <= ir.I64 || p.Kind(t) == ir.KindInt {
			return p.integer(t)
		}
		return p.float(t)
	case c == '@':
		return p.address(t)
	case c == '[', c == '<', c == '{':
		return p.aggregate(t)
	}
	return p.keywordConstant(t)
}

// isConstantWord reports whether a constant starts with word, which is next.
func (p *parser) isConstantWord(word string) bool {
	switch word {
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer", "splat", "c",
		"blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	}
	_, isOp := p.opNamed(word)
	return isOp || isPrefixedHex(word)
}

// isPrefixedHex reports whether word is an unsigned or signed integer, or a float, by its bits.
func isPrefixedHex(word string) bool {
	return len(word) > 3 && word[1:3] == "0x" && strings.IndexByte("usf", word[0]) >= 0
}

func (p *parser) keywordConstant(t ir.Type) ir.Value {
	at, word := p.at, p.peekWord()
	if t == ir.Metadata {
		p.failExpected("metadata")
	}
	switch word {
	case "true", "false":
		p.passIf(t == ir.I1, word, t)
		return p.Bool(word == "true")
	case "null":
		p.passIf(p.Kind(t) == ir.KindPointer, word, t)
		return p.Zero(t)
	case "none":
		p.passIf(t == ir.Token, word, t)
		return p.Zero(t)
	case "zeroinitializer":
		p.pass(word)
		return p.Zero(t)
	case "undef":
		p.pass(word)
		return p.Undef(t)
	case "poison":
		p.pass(word)
		return p.Poison(t)
	case "splat":
		p.passIf(p.Kind(t) == ir.KindVector, word, t)
		return p.splat(t)
	case "c":
		return p.byteString(t)
	case "dso_local_equivalent", "no_cfi": // Both only choose among the symbols of one function.
		if p.pass(word); p.peek() != '@' {
			p.failExpected("the name of a function")
		}
		return p.address(t)
	case "blockaddress":
		p.failUnsupported(at, "blockaddress", "use a switch in place of a computed goto")
	case "ptrauth":
		p.failUnsupported(at, "signed pointers", "compile without pointer authentication")
	}
	if isPrefixedHex(word) {
		if word[0] == 'f' {
			return p.float(t)
		}
		return p.hexInteger(t, word)
	}
	op, ok := p.opNamed(word)
	if !ok {
		p.failExpected("a value of type " + p.TypeString(t))
	}
	v := p.expression(op)
	if has := p.ConstType(v); has != t {
		p.failType(at, "the expression", has, t)
	}
	return v
}

// passIf passes a word that starts a constant, provided that it suits the type t.
func (p *parser) passIf(suits bool, word string, t ir.Type) {
	if !suits {
		p.failExpected("a value of type " + p.TypeString(t))
	}
	p.pass(word)
}

// integer reads a decimal integer. As in LLVM, one that is too large for t loses its high bits.
func (p *parser) integer(t ir.Type) ir.Value {
	start, first := p.at, p.at
	if !isDigit(p.peek()) {
		first++
	}
	n, end := p.digits(first)
	if end == first || isWordByte(p.byteAt(end)) {
		p.failExpected("a value of type " + p.TypeString(t))
	}
	p.moveTo(end)
	if end-first > safeDigits && p.Info(t).Bits > 64 {
		wide, _ := new(big.Int).SetString(p.src[start:end], 10)
		return p.BigConst(t, wide)
	}
	if p.src[start] == '-' {
		n = -n
	}
	return p.number(t, n)
}

// hexInteger reads u0x or s0x. The sign of the second is its highest bit that is set.
func (p *parser) hexInteger(t ir.Type, word string) ir.Value {
	n, ok := parseHex(word[len("u0x"):])
	p.passIf(ok && p.Kind(t) == ir.KindInt, word, t)
	if word[0] == 's' && n.Sign() != 0 {
		n.Sub(n, powerOfTwo(uint(n.BitLen())))
	}
	return p.BigConst(t, n)
}

func parseHex(digits string) (n *big.Int, ok bool) {
	n, ok = new(big.Int).SetString(digits, 16)
	return n, ok && digits[0] != '-' && digits[0] != '+'
}

func powerOfTwo(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }

func (p *parser) splat(t ir.Type) ir.Value {
	p.nest()
	p.expect('(')
	lane := p.part(p.Info(t).Elem)
	p.expect(')')
	p.depth--
	base := len(p.stack)
	for range p.Lanes(t) {
		p.push(lane)
	}
	return p.Aggregate(t, p.popFrom(base))
}

// part reads a type, which must be t, and a constant.
func (p *parser) part(t ir.Type) ir.Value {
	at := p.at
	if has := p.anyType(); has != t {
		p.failType(at, "the element", has, t)
	}
	return p.constant(t)
}

func (p *parser) byteString(t ir.Type) ir.Value {
	at, info := p.at, p.Info(t)
	p.pass("c")
	text := p.quoted()
	if info.Kind != ir.KindArray || info.Elem != ir.I8 || info.Len != uint64(len(text)) {
		p.failType(at, "the string", p.Array(ir.I8, uint64(len(text))), t)
	}
	base := len(p.stack)
	reserve(&p.stack, base+len(text))
	for i := range len(text) {
		p.push(p.number(ir.I8, uint64(text[i])))
	}
	return p.Aggregate(t, p.popFrom(base))
}

func (p *parser) push(v ir.Value) { p.stack = append(p.stack, v) }

// popFrom removes the values from base on, and returns them until the next push.
func (p *parser) popFrom(base int) []ir.Value {
	values := p.stack[base:]
	p.stack = p.stack[:base]
	return values
}

func (p *parser) aggregate(t ir.Type) ir.Value {
	at, base, info := p.at, len(p.stack), p.Info(t)
	kind := ir.KindVector
	if p.atStruct() {
		kind = ir.KindStruct
	} else if p.peek() == '[' {
		kind = ir.KindArray
	}
	if kind != info.Kind || info.Opaque || kind == ir.KindStruct && info.Packed != p.accept('<') {
		p.at = at
		p.failExpected("a value of type " + p.TypeString(t))
	}
	closer := closerOf(p.peek())
	p.nest()
	p.moveTo(p.at + 1)
	p.list(closer, func() {
		i := uint64(len(p.stack) - base)
		if i == info.NumParts() {
			p.fail(p.at, "%s has only %d elements", p.TypeString(t), i)
		}
		p.push(p.part(info.Part(i)))
	})
	if info.Packed {
		p.expect('>')
	}
	p.depth--
	parts := p.popFrom(base)
	if uint64(len(parts)) != info.NumParts() {
		p.fail(at, "the constant has %d elements, but %s has %d", len(parts), p.TypeString(t), info.NumParts())
	}
	return p.Aggregate(t, parts)
}

// expression reads a constant expression, whose keyword is next.
func (p *parser) expression(op ir.Op) ir.Value {
	at, base := p.at, len(p.stack)
	if !op.IsPure() || op == ir.OpPhi || op == ir.OpFreeze {
		p.failExpected("a constant")
	}
	p.pass(p.peekWord())
	in := ir.Inst{Op: op, Flags: p.instFlags()}
	if op == ir.OpICmp || op == ir.OpFCmp {
		in.Sub = p.predicate(op)
	}
	p.nest()
	p.expect('(')
	if op == ir.OpGEP {
		in.Aux = uint32(p.memberType())
		p.expect(',')
	}
	p.list(')', func() {
		if p.acceptWord("inrange"); isDigit(p.peek()) && (op == ir.OpExtractValue || op == ir.OpInsertValue) {
			p.push(p.memberIndex())
			return
		}
		if p.push(p.typedConstant()); op.IsCast() {
			p.expectWord("to")
			in.Type = p.valueType()
		}
	})
	p.depth--
	operands := p.popFrom(base)
	if least, most := operandCounts(op); len(operands) < least || len(operands) > most {
		p.fail(at, "%s cannot have %d operands", op, len(operands))
	}
	if !op.IsCast() {
		in.Type = p.resultType(at, op, operands)
	}
	// LLVM folds away what changed only the pointee of a typed pointer, so its bitcode has none.
	moves := slices.ContainsFunc(operands[1:], func(index ir.Value) bool { return !p.IsZero(index) })
	if (op == ir.OpBitCast || op == ir.OpGEP && !moves) && in.Type == p.ConstType(operands[0]) {
		return operands[0]
	}
	return p.Expr(in, operands...)
}

// operandCounts bounds the operands of an operation that only computes a value.
func operandCounts(op ir.Op) (least, most int) {
	switch {
	case op == ir.OpGEP:
		return 1, math.MaxInt
	case op == ir.OpExtractValue:
		return 2, math.MaxInt
	case op == ir.OpInsertValue:
		return 3, math.MaxInt
	case op == ir.OpSelect, op == ir.OpInsertElement, op == ir.OpShuffleVector:
		return 3, 3
	case op == ir.OpFNeg, op == ir.OpFreeze, op.IsCast():
		return 1, 1
	}
	return 2, 2
}

// memberIndex reads an index of extractvalue or insertvalue.
func (p *parser) memberIndex() ir.Value { return p.number(ir.I32, p.unsigned(math.MaxUint32)) }
