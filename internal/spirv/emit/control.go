package emit

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Body emits the blocks in the order of layout, where each must follow its dominators, and ends the
// function. variables runs at the start of the entry block. The dialect gets each terminator when
// nothing else is left of its block, so it may put a merge instruction first.
func (e *Emitter) Body(variables func()) {
	f := e.F
	e.planEdgeCasts()
	e.casts.entry = e.casts.block + 1
	for b := range ir.Block(len(f.Blocks)) {
		e.Block = b
		e.casts.block++
		e.Known(spec.OpLabel, e.Label(b))
		if b == ir.Entry {
			variables()
		}
		if e.Observer != nil {
			e.Observer.BeginBlock()
		}
		insts := f.Blocks[b].Insts
		for i, v := range insts {
			e.Pos = f.Insts[v].Pos
			if i == len(insts)-1 {
				e.emitEdgeCasts(b)
			}
			if e.Observer != nil {
				e.Observer.Before(v)
			}
			e.dialect.Inst(v)
		}
	}
	e.Op(spec.OpFunctionEnd)
}

func (e *Emitter) phi(v ir.Value, args []ir.Value) {
	t, operands := e.F.Insts[v].Type, e.list[:0]
	for i := 0; i < len(args); i += 2 {
		value, pred := args[i], args[i+1].Block()
		if !e.firstEdge(v, pred) {
			continue
		}
		id, isCast := e.edges.ids[[2]ir.Value{v, args[i+1]}]
		if !isCast {
			if id = e.As(value, t); value.IsLocal() {
				e.values[value].id = id // If it is yet to come, it must take this id.
			}
		}
		operands = append(operands, id, e.Label(pred))
	}
	e.list = operands
	e.Set(v, spec.OpPhi, operands...)
}

func (e *Emitter) conditionalBranch(args []ir.Value) {
	if args[1] == args[2] { // Forbidden since version 1.6.
		e.Known(spec.OpBranch, e.Label(args[1].Block()))
		return
	}
	e.Known(spec.OpBranchConditional, e.ID(args[0]), e.Label(args[1].Block()), e.Label(args[2].Block()))
}

func (e *Emitter) multiwayBranch(args []ir.Value) {
	if cases := len(args)/2 - 1; cases > spec.MaxSwitchCases {
		e.Fail("a switch has %d cases, and SPIR-V's limit is %d", cases, spec.MaxSwitchCases)
	}
	width := e.Info(e.TypeOf(args[0])).Bits
	operands := append(e.list[:0], e.ID(args[0]), e.Label(args[1].Block()))
	for i := 2; i < len(args); i += 2 {
		if width > 64 {
			operands = appendWide(operands, e.BigBits(args[i]), width)
		} else {
			operands = module.AppendNumber(operands, e.Bits(args[i]), width)
		}
		operands = append(operands, e.Label(args[i+1].Block()))
	}
	e.list = operands
	e.Op(spec.OpSwitch, operands...)
}
