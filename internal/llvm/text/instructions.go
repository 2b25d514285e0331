package text

// The instructions that compute values, and the terminators.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// otherInstructions start a statement, and are the name of no Op.
var otherInstructions = [...]string{
	"tail", "musttail", "notail", "invoke", "landingpad", "resume", "uselistorder",
	"indirectbr", "callbr", "catchswitch", "catchpad", "catchret", "cleanuppad", "cleanupret",
}

func isOtherInstruction(word string) bool { return slices.Contains(otherInstructions[:], word) }

func (r *reader) opNamed(word string) (ir.Op, bool) {
	if op, ok := r.ops.find(word); ok {
		return ir.Op(op), true
	}
	return ir.OpPtrToInt, word == "ptrtoaddr"
}

// instruction reads from the opcode to the last attachment.
func (p *parser) instruction(result localName) {
	at, word := p.at, p.peekWord()
	op, ok := p.opNamed(word)
	if !ok {
		p.otherInstruction(word, result)
		return
	}
	p.pass(word)
	p.in.Op = op
	switch {
	case op == ir.OpCall:
		p.call()
	case op > ir.OpGEP:
		p.memoryInstruction(op)
	case op.IsTerminator():
		p.terminator(op)
	default:
		p.computation(at, op)
	}
	p.finishInstruction(result)
}

func (p *parser) finishInstruction(result localName) {
	v := ir.None
	if p.in.Op != ir.OpDebug || p.options.Debug {
		v = p.emit(result)
	}
	for p.accept(',') || p.peek() == '!' {
		p.instAttachment(v)
	}
}

// more passes a comma, and reports whether more of the instruction follows, and not an attachment.
func (p *parser) more() bool { return p.accept(',') && p.peek() != '!' }

func (p *parser) otherInstruction(word string, result localName) {
	switch word {
	case "tail", "musttail", "notail":
		p.pass(word)
		p.expectWord("call")
		p.call()
	case "invoke":
		p.pass(word)
		p.invoke(result)
		return
	case "landingpad":
		p.pass(word)
		p.landingPad()
	case "resume":
		p.pass(word)
		p.value(p.valueType())
		p.in.Op = ir.OpUnreachable
	case "indirectbr":
		p.failUnsupported(p.at, word, "use a switch in place of a computed goto")
	case "callbr":
		p.failUnsupported(p.at, word, "remove the asm goto")
	default:
		if isOtherInstruction(word) {
			p.failUnsupported(p.at, word, "compile without exceptions")
		}
		p.failExpected("the opcode of an instruction")
	}
	p.finishInstruction(result)
}

func (p *parser) landingPad() {
	in, operand := llvm.LandingPad(p.Context, p.valueType())
	p.in.Op, p.in.Type = in.Op, in.Type
	p.add(operand)
	p.acceptWord("cleanup")
	for p.acceptWord("catch") || p.acceptWord("filter") {
		p.typedConstant()
	}
}

// instFlags reads the flags that are next, and drops those that no target can use.
func (p *parser) instFlags() (flags ir.Flags) {
	for isLetter(p.peek()) && !isDigit(p.byteAt(p.at+1)) {
		word := p.peekWord()
		bit, kept := p.flags.find(word)
		switch {
		case kept:
			flags |= 1 << bit
		case word == "fast":
			flags |= ir.FastMath
		case word != "nneg" && word != "disjoint" && word != "samesign" && word != "nusw" && word != "inrange":
			return flags
		}
		if p.pass(word); word == "inrange" && p.peek() == '(' {
			p.skipBrackets()
		}
	}
	return flags
}

func (p *parser) predicate(op ir.Op) uint8 {
	if op == ir.OpFCmp {
		return uint8(p.expectOneOf(ir.PredicateNames[:ir.FTrue+1], "a predicate of fcmp, such as 'oeq'"))
	}
	return uint8(ir.EQ) + uint8(p.expectOneOf(ir.PredicateNames[ir.EQ:], "a predicate of icmp, such as 'eq'"))
}

// computation reads what follows the opcode, at offset at, of an operation that only gives a value.
func (p *parser) computation(at int, op ir.Op) {
	p.in.Flags = p.instFlags()
	switch {
	case op.IsBinary():
		p.in.Type = p.operandPair()
		return
	case op.IsCast():
		p.operand()
		p.expectWord("to")
		p.in.Type = p.valueType()
		return
	case op == ir.OpPhi:
		p.phi()
		return
	case op == ir.OpICmp, op == ir.OpFCmp:
		p.in.Sub = p.predicate(op)
		p.operandPair()
	case op == ir.OpGEP:
		p.gep()
		return
	case op == ir.OpExtractValue, op == ir.OpInsertValue:
		least, _ := operandCounts(op)
		p.operands(least - 1)
		p.expect(',')
		for more := true; more; more = p.more() {
			p.add(p.memberIndex())
		}
	default:
		count, _ := operandCounts(op)
		p.operands(count)
	}
	p.in.Type = p.resultType(at, op, p.f.Operands[p.in.Start:])
}

// operands reads count operands, each with its type.
func (p *parser) operands(count int) {
	for p.operand(); count > 1; count-- {
		p.expect(',')
		p.operand()
	}
}

// operandPair reads one type and two operands.
func (p *parser) operandPair() ir.Type {
	t := p.operand()
	p.expect(',')
	p.add(p.value(t))
	return t
}

func (p *parser) gep() {
	p.in.Aux = uint32(p.memberType())
	p.expect(',')
	p.in.Type = p.operand()
	for p.more() {
		if index := p.operand(); index > ir.I64 {
			p.in.Type = p.indexedBy(p.in.Type, index)
		}
	}
}

// indexedBy returns the type of a GEP with one more index: a vector if either is one.
func (p *parser) indexedBy(pointer, index ir.Type) ir.Type {
	if p.Kind(pointer) != ir.KindPointer {
		return pointer
	}
	return p.WithScalar(index, pointer)
}

func (p *parser) phi() {
	p.in.Type = p.valueType()
	for more := p.peek() == '['; more; more = p.more() {
		p.expect('[')
		p.add(p.value(p.in.Type))
		p.expect(',')
		p.add(p.block())
		p.expect(']')
	}
}

// resultType returns the type that an instruction or a constant expression, other than a cast or a
// phi, gives for these operands.
func (p *parser) resultType(at int, op ir.Op, operands []ir.Value) ir.Type {
	t := p.f.TypeOf(operands[0])
	switch op {
	case ir.OpICmp, ir.OpFCmp:
		return p.WithScalar(t, ir.I1)
	case ir.OpSelect:
		return p.f.TypeOf(operands[1])
	case ir.OpExtractElement:
		return p.Scalar(t)
	case ir.OpShuffleVector:
		if p.Kind(t) == ir.KindVector {
			return p.sequence(at, ir.KindVector, p.Scalar(t), uint64(p.Lanes(p.f.TypeOf(operands[2]))))
		}
	case ir.OpGEP:
		for _, index := range operands[1:] {
			t = p.indexedBy(t, p.f.TypeOf(index))
		}
	case ir.OpExtractValue:
		for _, index := range operands[1:] {
			i, ok := p.Uint(index)
			if info := p.Info(t); !ok || !info.IsAggregate() || i >= info.NumParts() {
				p.fail(at, "extractvalue cannot take member %d of %s", i, p.TypeString(t))
			}
			t = p.Info(t).Part(i)
		}
	}
	return t
}

func (p *parser) terminator(op ir.Op) {
	switch op {
	case ir.OpRet:
		if at := p.at; p.anyType() != ir.Void {
			p.at = at
			p.operand()
		}
	case ir.OpBr:
		if p.acceptWord("label") {
			p.add(p.block())
			return
		}
		p.in.Op = ir.OpCondBr
		p.operand()
		for range 2 {
			p.expect(',')
			p.add(p.successor())
		}
	case ir.OpSwitch:
		p.operand()
		p.expect(',')
		p.add(p.successor())
		for p.expect('['); !p.accept(']'); p.add(p.successor()) {
			p.add(p.typedConstant())
			p.expect(',')
		}
	}
}
