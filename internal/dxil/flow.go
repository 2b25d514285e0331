package dxil

// Control flow. DXIL wants it reducible, with a way out of every loop, and has no convergence tokens.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/structurize"
)

// shapeFlow leaves the old body's blocks after their dominators, and its graph in l.graph.
func (l *lowerer) shapeFlow() {
	order := func() {
		l.graph.Reset(l.old)
		l.old.Reorder(l.graph.Order())
		l.graph.Reset(l.old)
	}
	if len(l.old.Blocks) == 1 {
		return
	}
	if order(); l.graph.Irreducible() {
		new(structurize.Structurizer).Run(l.old)
		order()
	}
	if len(l.graph.Loops()) > 0 {
		l.refuseEndlessLoops()
		if l.keepInLoops() {
			order()
		}
	}
}

func (l *lowerer) refuseEndlessLoops() {
	ends := make([]bool, len(l.old.Blocks))
	var work []ir.Block
	for _, b := range l.graph.Order() {
		if len(l.graph.Succs(b)) == 0 {
			work = append(work, b)
		}
	}
	for len(work) > 0 {
		if b := scratch.Pop(&work); !ends[b] {
			ends[b], work = true, append(work, l.graph.Preds(b)...)
		}
	}
	for _, loop := range l.graph.Loops() {
		if !ends[loop.Header] {
			diag.Fail(l.old.Insts[l.old.Terminator(loop.Header)].Pos, "this loop never ends, which Direct3D does not allow")
		}
	}
}

// strays returns, for each block, the header of a loop that it is outside of but belongs to by the
// token of a convergent operation, as the block of `if (c) { WaveOp(); break; }` does.
func (l *lowerer) strays() map[ir.Block][]ir.Block {
	f, strays := l.old, map[ir.Block][]ir.Block{}
	blocks, followed := map[ir.Value]ir.Block{}, map[ir.Value]bool{} // of the tokens
	for b := range ir.Block(len(f.Blocks)) {
		for _, v := range f.Blocks[b].Insts {
			if f.Insts[v].Type == ir.Token {
				blocks[v] = b
				continue
			}
			for user, token := b, f.ConvergenceToken(v); f.IntrinsicOf(token) == ir.ConvergenceLoop; token = f.ConvergenceToken(token) {
				header := blocks[token]
				loop := l.graph.LoopOf(header)
				if loop != nil && loop.Header == header && !l.graph.InLoop(loop, user) && !slices.Contains(strays[user], header) {
					strays[user] = append(strays[user], header)
				}
				if followed[token] {
					break
				}
				followed[token], user = true, header
			}
		}
	}
	return strays
}

// keepInLoops gives each stray block a branch back into its loop that is never taken, so that a
// driver runs it with the lanes of one iteration. Drivers know the name of the condition from dxc.
func (l *lowerer) keepInLoops() bool {
	f, strays := l.old, l.strays()
	if len(strays) == 0 {
		return false
	}
	if l.neverSet == nil {
		l.neverSet = l.Register(&ir.Global{Name: "dx.break.cond", Type: ir.I32, Init: l.word(0), Constant: true}, 0)
	}
	latches := map[ir.Block]ir.Block{}
	for b := range ir.Block(len(f.Blocks)) {
		for _, header := range strays[b] {
			if latches[header] == ir.Entry {
				latches[header] = l.addLatch(header)
			}
		}
	}
	block := ir.Entry
	var edges [][2]ir.Block
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if !f.Insts[v].Op.IsTerminator() {
			return v
		}
		for _, header := range strays[block] {
			rest := f.NewBlock()
			b.CondBr(b.CompareConst(ir.EQ, b.Load(ir.I32, l.neverSet.Addr, 0), 0), rest, latches[header])
			edges, b.Block = append(edges, [2]ir.Block{b.Block, latches[header]}), rest
		}
		block++
		return v
	})
	for _, edge := range edges {
		for _, phi := range f.Phis(edge[1]) {
			f.AddIncoming(phi, f.Undef(f.TypeOf(phi)), edge[0])
		}
	}
	return true
}

// addLatch leads the back edges of a loop through one new block.
func (l *lowerer) addLatch(header ir.Block) ir.Block {
	f, loop := l.old, l.graph.LoopOf(header)
	b := f.Builder(f.NewBlock())
	for _, phi := range f.Phis(header) {
		var edges [2][]ir.Value // from outside, and from inside
		for pair := range slices.Chunk(f.Args(phi), 2) {
			side := boolIndex(l.graph.InLoop(loop, pair[1].Block()))
			edges[side] = append(edges[side], pair...)
		}
		joined := b.Phi(f.TypeOf(phi), edges[1]...)
		f.SetArgs(phi, append(edges[0], joined, b.Block.Value())...)
	}
	b.Br(header)
	for _, pred := range l.graph.Preds(header) {
		targets := f.Args(f.Terminator(pred))
		for i, target := range targets {
			if target == header.Value() && l.graph.InLoop(loop, pred) {
				targets[i] = b.Block.Value()
			}
		}
	}
	return b.Block
}

func boolIndex(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
