package text

// Printing blocks and instructions.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// beginFunction numbers the parameters, blocks and results of f in the order of layout.
func (p *printer) beginFunction(f *ir.Func) {
	p.f = f
	scratch.Zero(&p.valueNumbers, len(f.Insts))
	scratch.Zero(&p.blockNumbers, len(f.Blocks))
	var count uint32
	for i := range f.NumParams() {
		count++
		p.valueNumbers[ir.Param(i)] = count
	}
	for b, block := range f.Blocks {
		count++
		p.blockNumbers[b] = count
		for _, v := range block.Insts {
			if f.Insts[v].Type != ir.Void {
				count++
				p.valueNumbers[v] = count
			}
		}
	}
}

func (p *printer) body() {
	p.text(" {\n")
	for b, block := range p.f.Blocks {
		if b > 0 {
			p.text("\n")
			p.unsigned(uint64(p.blockNumbers[b] - 1))
			p.text(":\n")
		}
		for _, v := range block.Insts {
			isRecord := p.f.Insts[v].Op == ir.OpDebug
			if isRecord && p.locationOf(v).Scope == ir.NoMD {
				continue // LLVM has no record without a location.
			}
			p.text("  ")
			p.textIf(isRecord, "  ")
			p.instruction(v)
			p.text("\n")
		}
	}
	p.text("}")
}

// value prints an operand without its type.
func (p *printer) value(v ir.Value) {
	numbers := p.valueNumbers
	switch {
	case v.IsConst():
		p.constant(v)
		return
	case v.IsMD():
		p.reference(v.MD())
		return
	case v.IsBlock():
		numbers = p.blockNumbers
	}
	if i := int(v.Index()); i < len(numbers) && numbers[i] != 0 {
		p.text("%")
		p.unsigned(uint64(numbers[i] - 1))
	} else {
		p.text("%deleted.") // A dump after a faulty pass must still show what is wrong.
		p.unsigned(uint64(i))
	}
}

func (p *printer) typeOf(v ir.Value) ir.Type {
	if v.IsConst() {
		return p.ConstType(v)
	}
	return p.f.TypeOf(v)
}

func (p *printer) operand(v ir.Value) {
	p.typ(p.typeOf(v))
	p.text(" ")
	p.value(v)
}

func (p *printer) operands(values []ir.Value) {
	for i, v := range values {
		p.comma(i)
		p.operand(v)
	}
}

func (p *printer) instruction(v ir.Value) {
	in, args := &p.f.Insts[v], p.f.Args(v)
	if in.Op == ir.OpDebug {
		p.debugRecord(v)
		return
	}
	if in.Type != ir.Void {
		p.value(v)
		p.text(" = ")
	}
	p.opcode(in)
	switch {
	case in.Op.IsCall():
		p.call(v)
	case in.Op == ir.OpFence:
		p.synchronization(in.Atomic())
	case in.Op != ir.OpUnreachable:
		p.text(" ")
		p.afterOpcode(in, args)
	}
	if !p.brief {
		p.instAttachments(v)
	}
}

// opcode prints the keyword of an operation, and those that refine it.
func (p *printer) opcode(in *ir.Inst) {
	p.text(in.Op.String())
	p.textIf((in.Op == ir.OpLoad || in.Op == ir.OpStore) && in.Atomic().Ordering != ir.NotAtomic, " atomic")
	p.textIf(in.Flags&ir.WeakExchange != 0, " weak") // It precedes volatile.
	flags := in.Flags &^ ir.WeakExchange
	if flags&ir.FastMath == ir.FastMath {
		p.text(" fast")
		flags &^= ir.FastMath
	}
	for bit := 0; flags>>bit != 0; bit++ {
		p.textIf(flags>>bit&1 != 0, " ", ir.FlagNames[bit])
	}
	switch in.Op {
	case ir.OpICmp, ir.OpFCmp:
		p.text(" ", ir.PredicateNames[in.Predicate()])
	case ir.OpAtomicRMW:
		p.text(" ", ir.RMWNames[in.Atomic().Op])
	}
}

func (p *printer) afterOpcode(in *ir.Inst, args []ir.Value) {
	switch op := in.Op; {
	case op.IsBinary(), op == ir.OpICmp, op == ir.OpFCmp:
		p.operand(args[0])
		p.text(", ")
		p.value(args[1])
	case op == ir.OpRet && len(args) == 0:
		p.text("void")
	case op == ir.OpSwitch:
		p.switchCases(args)
	case op == ir.OpPhi:
		p.phi(in.Type, args)
	case op > ir.OpGEP:
		p.memoryInstruction(in, args)
	default:
		p.computation(in, args)
	}
}

// computation prints operands in the form that instructions and constant expressions share.
func (p *printer) computation(in *ir.Inst, args []ir.Value) {
	typed := len(args)
	switch in.Op {
	case ir.OpGEP:
		p.typ(in.ElemType())
		p.text(", ")
	case ir.OpExtractValue:
		typed = 1
	case ir.OpInsertValue:
		typed = 2
	}
	p.operands(args[:typed])
	for _, index := range args[typed:] {
		p.text(", ")
		p.unsigned(p.Bits(index))
	}
	if in.Op.IsCast() {
		p.text(" to ")
		p.typ(in.Type)
	}
}

func (p *printer) switchCases(args []ir.Value) {
	p.operands(args[:2])
	p.text(" [")
	for i := 2; i+1 < len(args); i += 2 {
		p.textIf(!p.brief, "\n   ")
		p.text(" ")
		p.operands(args[i : i+2])
	}
	p.textIf(!p.brief, "\n ")
	p.text(" ]")
}

func (p *printer) phi(t ir.Type, args []ir.Value) {
	p.typ(t)
	for i := 0; i+1 < len(args); i += 2 {
		p.textIf(i > 0, ",")
		p.text(" [ ")
		p.value(args[i])
		p.text(", ")
		p.value(args[i+1])
		p.text(" ]")
	}
}

func (p *printer) memoryInstruction(in *ir.Inst, args []ir.Value) {
	switch in.Op {
	case ir.OpAlloca:
		if p.typ(in.ElemType()); args[0] != p.Const(ir.I32, 1) {
			p.text(", ")
			p.operand(args[0])
		}
		p.align(", ", in.Align())
		p.space(", ", p.Info(in.Type).Space, 0)
		return
	case ir.OpVAArg:
		p.operand(args[0])
		p.text(", ")
		p.typ(in.Type)
		return
	case ir.OpLoad:
		p.typ(in.Type)
		p.text(", ")
	case ir.OpStore:
		args = []ir.Value{args[1], args[0]}
	}
	p.operands(args)
	p.synchronization(in.Atomic())
	p.align(", ", in.Align())
}

func (p *printer) synchronization(a ir.Atomic) {
	if a.Ordering == ir.NotAtomic {
		return
	}
	p.textIf(a.Scope != ir.ScopeSystem, ` syncscope("`, ir.ScopeNames[a.Scope], `")`)
	p.text(" ", ir.OrderingNames[a.Ordering])
	p.textIf(a.Failure != ir.NotAtomic, " ", ir.OrderingNames[a.Failure])
}
