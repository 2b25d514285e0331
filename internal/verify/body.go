package verify

// The walk over a body. It takes the blocks in the order of layout, and puts off to the end only
// the uses of values that are neither earlier in the same block nor in the entry block.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A home is the block of an instruction, plus one. It is zero until the walk has passed it.
type home uint32

const entryHome = home(ir.Entry) + 1

func (h home) block() ir.Block { return ir.Block(h - 1) }

// A use is an operand, def, of the instruction user.
type use struct {
	user, def ir.Value
	early     bool // the walk met the user first
}

func (c *checker) function(f *ir.Func) {
	if c.Context != f.Context {
		*c = checker{Context: f.Context}
	}
	c.f, c.pos = f, f.Global.Pos
	c.distant, c.phiBlocks, c.controlled = c.distant[:0], c.phiBlocks[:0], c.controlled[:0]
	scratch.Zero(&c.homes, len(f.Insts))
	for i, t := range c.declaration(f.Global).Members {
		c.expect("a parameter", f.Insts[ir.Param(i)].Type, t)
		c.homes[ir.Param(i)] = entryHome
	}
	if len(f.Blocks) == 0 {
		c.fail("the body of %v has no blocks", f.Global)
	}
	for b := range ir.Block(len(f.Blocks)) {
		c.block(b)
	}

	c.graph.Reset(f)
	c.dominance()
	c.phis()
	c.tokens()
}

func (c *checker) block(b ir.Block) {
	f, here := c.f, home(b)+1
	list, last := f.Blocks[b].Insts, ir.OpInvalid
	for _, v := range list {
		if v == ir.None || int(v) >= len(c.homes) || c.homes[v] != 0 {
			c.fail("a block of %v lists an instruction that is not its own", f.Global)
		}
		in := &f.Insts[v]
		c.pos = in.Pos
		switch {
		case last.IsTerminator():
			c.fail("an instruction follows the terminator of its block")
		case in.Op != ir.OpPhi:
			c.instruction(v, in, here)
		case last == ir.OpInvalid:
			c.phiBlocks = append(c.phiBlocks, b)
		case last != ir.OpPhi:
			c.fail("a phi must come before the other instructions of its block")
		}
		c.homes[v], last = here, in.Op
	}
	if !last.IsTerminator() {
		c.fail("a block does not end with a terminator, such as br or ret")
	}
}

// instruction is the hot path. It notes the operands that may not dominate v, and applies the rules
// only if the form of v is a new one.
func (c *checker) instruction(v ir.Value, in *ir.Inst, here home) {
	homes, insts := c.homes, c.f.Insts
	var packed uint64
	var all ir.Type
	for i, arg := range c.f.Operands[in.Start : in.Start+in.Count] {
		var t ir.Type
		if int(arg) < len(homes) && (homes[arg] == here || homes[arg] == entryHome) {
			t = insts[arg].Type
		} else if n := arg.Index(); arg.IsConst() && int(n) < len(c.constTypes) && c.constTypes[n] != ir.NoType {
			t = c.constTypes[n]
		} else {
			t = c.otherOperand(v, arg, i)
		}
		packed, all = packed<<packedBits|uint64(t), all|t
	}
	aux, isPacked := in.Aux, in.Count <= 64/packedBits && all < 1<<packedBits
	if in.Op == ir.OpIntrinsic {
		aux, isPacked = c.plainIntrinsic(aux, isPacked)
	}
	f := form{uint64(in.Op) | uint64(in.Sub)<<8 | uint64(in.Count+1)<<16 | uint64(in.Type)<<32, packed, aux}
	usual := &c.usual[f.hash()%usualForms]
	if isPacked && *usual == f {
		return
	}
	if c.applyRules(v, in, here.block()); isPacked && c.dependsOnForm(in) {
		*usual = f
	}
}

func (c *checker) otherOperand(user, v ir.Value, place int) ir.Type {
	switch {
	case v.IsLocal():
		t := c.local(v)
		c.distant = append(c.distant, use{user, v, c.homes[v] == 0})
		return t
	case !v.IsConst():
		return c.labelOrMetadata(v)
	case place == 0 && c.f.Insts[user].Op == ir.OpCall && c.ConstKind(v) == ir.ConstAsm:
		return ir.Ptr
	}
	return c.constant(v)
}

func (c *checker) applyRules(v ir.Value, in *ir.Inst, b ir.Block) {
	args, types := c.f.Args(v), c.types[:0]
	for _, arg := range args {
		types = append(types, c.f.TypeOf(arg))
	}
	c.types = types
	c.arity(in.Op, len(args))
	switch op := in.Op; {
	case op.IsPure():
		c.computation(in, args, types)
	case op.IsTerminator():
		c.terminator(in, args, types)
	case op.IsCall():
		c.call(v, in, args, types, b)
	case op == ir.OpDebug:
		c.debugRecord(in, args)
	default:
		c.access(in, types)
	}
}

// local returns the type of an operand that the walk may not have passed yet.
func (c *checker) local(v ir.Value) ir.Type {
	if int(v) >= len(c.homes) || c.f.Insts[v].Op == ir.OpInvalid {
		c.fail("an operand is not defined")
	}
	return c.f.Insts[v].Type
}

func (c *checker) labelOrMetadata(v ir.Value) ir.Type {
	switch {
	case v.IsBlock() && int(v.Block()) < len(c.f.Blocks):
		return ir.Label
	case v.IsMD() && int(v.MD()) < c.NumNodes():
		return ir.Metadata
	}
	c.fail("an operand is not defined")
	return ir.NoType
}

func (c *checker) debugRecord(in *ir.Inst, args []ir.Value) {
	if !args[0].IsMD() || !args[1].IsMD() || in.DebugKind() > ir.DebugLabel || in.Type != ir.Void {
		c.fail("a debug record is malformed")
	}
}

// An arity is the least and the greatest number of operands of an operation.
type arity struct{ least, most uint32 }

const many = ^uint32(0)

// arities lacks phis, which are checked with the edges, and the operations that take no operand.
var arities = [256]arity{
	ir.OpRet: {0, 1}, ir.OpBr: {1, 1}, ir.OpCondBr: {3, 3}, ir.OpSwitch: {2, many}, ir.OpFNeg: {1, 1},
	ir.OpAdd: {2, 2}, ir.OpSub: {2, 2}, ir.OpMul: {2, 2}, ir.OpUDiv: {2, 2}, ir.OpSDiv: {2, 2}, ir.OpURem: {2, 2},
	ir.OpSRem: {2, 2}, ir.OpShl: {2, 2}, ir.OpLShr: {2, 2}, ir.OpAShr: {2, 2}, ir.OpAnd: {2, 2}, ir.OpOr: {2, 2},
	ir.OpXor: {2, 2}, ir.OpFAdd: {2, 2}, ir.OpFSub: {2, 2}, ir.OpFMul: {2, 2}, ir.OpFDiv: {2, 2}, ir.OpFRem: {2, 2},
	ir.OpTrunc: {1, 1}, ir.OpZExt: {1, 1}, ir.OpSExt: {1, 1}, ir.OpFPToUI: {1, 1}, ir.OpFPToSI: {1, 1},
	ir.OpUIToFP: {1, 1}, ir.OpSIToFP: {1, 1}, ir.OpFPTrunc: {1, 1}, ir.OpFPExt: {1, 1}, ir.OpPtrToInt: {1, 1},
	ir.OpIntToPtr: {1, 1}, ir.OpBitCast: {1, 1}, ir.OpAddrSpaceCast: {1, 1},
	ir.OpICmp: {2, 2}, ir.OpFCmp: {2, 2}, ir.OpSelect: {3, 3}, ir.OpFreeze: {1, 1},
	ir.OpExtractElement: {2, 2}, ir.OpInsertElement: {3, 3}, ir.OpShuffleVector: {3, 3},
	ir.OpExtractValue: {2, many}, ir.OpInsertValue: {3, many},
	ir.OpGEP: {1, many}, ir.OpAlloca: {1, 1}, ir.OpLoad: {1, 1}, ir.OpStore: {2, 2}, ir.OpAtomicRMW: {2, 2},
	ir.OpCmpXchg: {3, 3}, ir.OpVAArg: {1, 1}, ir.OpCall: {1, many}, ir.OpIntrinsic: {0, many}, ir.OpDebug: {2, many},
}

func (c *checker) arity(op ir.Op, n int) {
	if a := arities[op]; uint32(n) < a.least || uint32(n) > a.most {
		c.failArity(op, n)
	}
}

func (c *checker) failArity(op ir.Op, n int) { c.fail("%v cannot have %d operands", op, n) }
