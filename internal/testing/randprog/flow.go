package randprog

// This file passes values through branches, loops and calls.

import (
	"fmt"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// branched merges the arms of a branch or a switch, whose first arm may be an edge that repeats.
func (g *generator) branched(t ir.Type) ir.Value {
	direct, tested := g.operand(t), g.below(g.intType(), 4)
	arm, merge := g.NewBlock(), g.NewBlock()
	incoming := []ir.Value{direct, g.Block.Value()}
	if g.chance(2) {
		g.CondBr(g.CompareConst(ir.EQ, tested, 0), arm, merge)
	} else {
		args := []ir.Value{tested, merge.Value(), g.Const(g.TypeOf(tested), 0), arm.Value()}
		for _, value := range []ir.Value{g.Const(g.TypeOf(tested), 1), g.constant(g.TypeOf(tested))} {
			if !slices.Contains(args[2:], value) {
				args, incoming = append(args, value, merge.Value()), append(incoming, incoming[:2]...)
			}
		}
		g.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, args...)
	}
	outside := len(g.visible)
	g.Block = arm
	computed := g.operand(t)
	incoming = append(incoming, computed, g.Block.Value())
	g.Br(merge)
	g.Block, g.visible = merge, g.visible[:outside]
	return g.Phi(t, incoming...)
}

// looped swaps two values round a loop, and changes one on the way.
func (g *generator) looped(t ir.Type) ir.Value {
	first, second, last := g.operand(t), g.operand(t), g.below(ir.I32, 3)
	before, head, after := g.Block.Value(), g.NewBlock(), g.NewBlock()
	g.Br(head)
	g.Block = head
	round, x, y := g.Phi(ir.I32, g.Zero(ir.I32), before), g.Phi(t, first, before), g.Phi(t, second, before)
	g.visible = append(g.visible, x, y, round)
	changed, next := g.operand(t), g.BinaryConst(ir.OpAdd, round, 1)
	g.AddIncoming(round, next, g.Block)
	g.AddIncoming(x, y, g.Block)
	g.AddIncoming(y, changed, g.Block)
	g.CondBr(g.Compare(ir.ULT, round, last), head, after)
	g.Block = after
	return x
}

func (g *generator) called(t ir.Type) ir.Value {
	params := []ir.Type{t, g.anyType(1)}
	args := []ir.Value{input, output, g.operand(t), g.operand(params[1])}
	callee := &ir.Global{Name: fmt.Sprint("f", len(g.program.Module.Globals)), Linkage: pick(g, ir.Internal, ir.External), Conv: ir.ConvSPIRFunc}
	g.function(callee, t, params, func() { g.Ret(g.operand(t)) })
	return g.CallFunc(callee, args...)
}
