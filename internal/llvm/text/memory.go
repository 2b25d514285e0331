package text

// The instructions that touch memory.

import "github.com/spirea-gpu/spirea/internal/ir"

func (p *parser) memoryInstruction(op ir.Op) {
	switch op {
	case ir.OpLoad:
		isAtomic := p.accessFlags()
		p.in.Type = p.valueType()
		p.expect(',')
		p.operand()
		p.finishAccess(isAtomic)
	case ir.OpStore:
		isAtomic := p.accessFlags()
		stored := p.value(p.valueType())
		p.expect(',')
		p.operand()
		p.add(stored)
		p.finishAccess(isAtomic)
	case ir.OpAlloca:
		p.alloca()
	case ir.OpAtomicRMW:
		p.atomicRMW()
	case ir.OpCmpXchg:
		p.cmpXchg()
	case ir.OpFence:
		p.in.Aux = p.synchronization().Aux()
	case ir.OpVAArg:
		p.operand()
		p.expect(',')
		p.in.Type = p.valueType()
	}
}

// accessFlags reads what may follow `load` or `store`.
func (p *parser) accessFlags() (isAtomic bool) {
	isAtomic = p.acceptWord("atomic")
	if p.acceptWord("volatile") {
		p.in.Flags = ir.Volatile
	}
	return isAtomic
}

func (p *parser) finishAccess(isAtomic bool) {
	if isAtomic {
		p.in.Aux = p.synchronization().Aux()
	}
	p.optionalAlign()
}

func (p *parser) optionalAlign() {
	if p.acceptText(", align ") {
		p.in.Sub = uint8(p.alignment())
	} else if p.more() {
		p.expectWord("align")
		p.in.Sub = uint8(p.alignment())
	}
}

// synchronization reads a scope, if there is one, and an ordering.
func (p *parser) synchronization() (a ir.Atomic) {
	if p.acceptWord("syncscope") {
		p.expect('(')
		a.Scope = ir.ScopeNamed(p.quoted())
		p.expect(')')
	}
	a.Ordering = p.ordering()
	return a
}

func (p *parser) ordering() ir.Ordering {
	return ir.Ordering(p.expectOneOf(ir.OrderingNames[:], "a memory ordering, such as 'seq_cst'"))
}

func (p *parser) alloca() {
	p.acceptWord("inalloca")
	p.acceptWord("swifterror")
	p.in.Aux, p.in.Type = uint32(p.memberType()), ir.Ptr
	count := p.number(ir.I32, 1)
	for p.more() {
		switch {
		case p.acceptWord("align"):
			p.in.Sub = uint8(p.alignment())
		case p.peekWord() == "addrspace":
			p.in.Type = p.pointer(p.optionalSpace(0))
		default:
			count = p.value(p.valueType())
		}
	}
	p.add(count)
}

func (p *parser) atomicRMW() {
	p.in.Flags = p.instFlags()
	p.acceptWord("elementwise") // To be atomic as a whole is to be so for each element.
	operation := p.expectOneOf(ir.RMWNames[:], "an operation of atomicrmw, such as 'add'")
	p.operand()
	p.expect(',')
	p.in.Type = p.operand()
	atomic := p.synchronization()
	atomic.Op = ir.RMWOp(operation)
	p.in.Aux = atomic.Aux()
	p.optionalAlign()
}

func (p *parser) cmpXchg() {
	p.in.Flags = p.instFlags()
	p.operands(2)
	p.expect(',')
	p.in.Type = p.Struct(p.operand(), ir.I1)
	atomic := p.synchronization()
	atomic.Failure = p.ordering()
	p.in.Aux = atomic.Aux()
	p.optionalAlign()
}
