package opt

// Inlining, second part: copying. Each function that remains is built anew from the bodies as they
// were, from the top down, so every instruction is copied once and functions are built in parallel.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type inlineScratch struct {
	mentioned []bool // by the index of a constant

	graph   *callGraph
	b       *ir.Builder
	free    []ir.Value // room for the lists of blocks
	sites   []site
	hoisted []ir.Value // what belongs at the start of the entry block

	// The copy of one body.
	source       *function
	site         site
	values       []ir.Value // by Value of the source
	heads, tails []ir.Block // by Block of the source: where its copy starts and ends
	copies       []ir.Value
	returns      []ir.Value // pairs of a value of the source and a block, as in a phi
	places       inlinedPlaces
	control      control
}

// A site is a call that is yet to be inlined. It is the first instruction of the block after, and
// the block before still lacks its terminator. The zero site stands for the function itself.
type site struct {
	call
	before, after ir.Block
}

func (r *run) inline(g *callGraph) {
	var callers []*function
	for i := range g.functions {
		if f := &g.functions[i]; f.remains && f.total != f.own {
			callers = append(callers, f)
		}
	}
	bodies := make([]*ir.Func, len(callers))
	r.each(len(callers), func(w *worker, job int) { bodies[job] = w.inlineInto(g, callers[job]) })
	for _, body := range bodies {
		body.Global.Body, r.done[body.Global.Addr.Index()] = body, 0
	}
	r.m.Globals = slices.DeleteFunc(r.m.Globals, func(global *ir.Global) bool {
		f := g.functionAt(global.Addr)
		return f != nil && !f.remains
	})
}

func (w *worker) inlineInto(g *callGraph, f *function) *ir.Func {
	s, insts := &w.inliner, 1+f.NumParams()+f.total.insts
	body := &ir.Func{
		Context: f.Context, Global: f.Global, Insts: f.AppendParams(make([]ir.Inst, 0, insts), f.Global),
		Operands: make([]ir.Value, 0, f.total.operands), Blocks: make([]ir.BlockData, 0, f.total.blocks),
	}
	if f.Locs != nil {
		body.Locs = make([]ir.Loc, len(body.Insts), insts)
	}
	w.open(body)
	defer w.close()
	s.graph, s.b, s.free, s.hoisted = g, body.Builder(ir.Entry), make([]ir.Value, insts), s.hoisted[:0]
	w.copyBody(f, site{})
	for len(s.sites) > 0 {
		at := scratch.Pop(&s.sites)
		w.copyBody(at.callee, at)
	}
	w.Blocks[ir.Entry].Insts = slices.Insert(w.Blocks[ir.Entry].Insts, 0, s.hoisted...)
	w.graph.Reset(body)
	w.layOut(w.graph.LoopOrder())
	w.joinBlocks()
	return body
}

func (w *worker) copyBody(source *function, at site) {
	s := &w.inliner
	s.source, s.site, s.copies, s.returns = source, at, s.copies[:0], s.returns[:0]
	scratch.Extend(&s.values, len(source.Insts))
	scratch.Zero(&s.heads, len(source.Blocks))
	scratch.Zero(&s.tails, len(source.Blocks))
	w.beginPlaces()
	w.beginControl()
	w.passArguments()
	for b := range ir.Block(len(source.Blocks)) {
		w.copyBlock(b)
	}
	for _, v := range s.copies {
		w.renameOperands(v)
	}
	w.finishControl()
	if at.v == ir.None {
		return
	}
	s.b.Block = at.before
	s.b.From(at.v)
	s.b.Br(s.heads[ir.Entry])
	if result := &w.Insts[at.v]; result.Type == ir.Void {
		w.Blocks[at.after].Insts = w.Blocks[at.after].Insts[1:]
	} else {
		result.Op, result.Aux, result.Flags = ir.OpPhi, 0, 0
		for i := 0; i < len(s.returns); i += 2 {
			s.returns[i] = w.renamed(s.returns[i])
		}
		w.SetArgs(at.v, s.returns...)
	}
	delete(w.Metadata, at.v)
}

func (w *worker) passArguments() {
	s := &w.inliner
	for i := range s.source.NumParams() {
		arg := ir.Param(i)
		if s.site.v != ir.None {
			arg = w.CallArgs(s.site.v)[i]
			if attrs := byValue(w.Call(s.site.v), s.source.Global, i); attrs.Has(ir.ByVal) {
				arg = w.copyArgument(arg, attrs)
			}
		}
		s.values[ir.Param(i)] = arg
	}
}

// copyArgument returns the callee's own copy of an argument that is passed by value.
func (w *worker) copyArgument(pointer ir.Value, attrs ir.Attrs) ir.Value {
	s, b := &w.inliner, w.inliner.b
	b.Block = s.site.before
	b.From(s.site.v)
	align, size := max(attrs.Align, w.layout.Align(attrs.Type)), w.layout.Size(attrs.Type)
	own := w.NewInst(ir.Inst{Op: ir.OpAlloca, Type: w.TypeOf(pointer), Sub: uint8(align), Aux: uint32(attrs.Type), Pos: b.Pos}, w.Const(ir.I32, 1))
	s.hoisted = append(s.hoisted, own)
	length := w.Const(ir.I32, size)
	if size >= 1<<31 {
		length = w.Const(ir.I64, size)
	}
	transfer := b.Intrinsic(ir.MemCpy, ir.Void, own, pointer, length, w.Bool(false))
	w.Call(transfer).Attrs = &ir.AttrList{Params: []ir.Attrs{{Align: align}, {Align: attrs.Align}}}
	return own
}

// startBlock moves the builder to a new block, whose list may grow into all the free room.
func (w *worker) startBlock() ir.Block {
	s := &w.inliner
	s.b.Block = w.NewBlock()
	w.Blocks[s.b.Block].Insts = s.free[:0]
	return s.b.Block
}

// endBlock gives back the room that the builder's block has not used, but for some spare places.
func (w *worker) endBlock(spare int) {
	s := &w.inliner
	list := w.Blocks[s.b.Block].Insts
	room := min(len(list)+spare, cap(list))
	w.Blocks[s.b.Block].Insts, s.free = list[:len(list):room], s.free[min(room, len(s.free)):]
}

func (w *worker) copyBlock(block ir.Block) {
	s, source := &w.inliner, w.inliner.source
	s.heads[block] = w.startBlock()
	phis := source.Phis(block)
	for _, v := range phis {
		w.copyInst(v)
	}
	rest := source.Blocks[block].Insts[len(phis):]
	token := w.copyToken(block, rest)
	for _, v := range rest {
		switch in := &source.Insts[v]; {
		case v == token, in.Op == ir.OpDebug && !s.places.kept:
		case in.Op == ir.OpRet && s.site.v != ir.None:
			s.returns = append(append(s.returns, source.Args(v)...), s.b.Block.Value())
			w.takePlace(v)
			s.b.Br(s.site.after)
		case in.Op == ir.OpAlloca && block == ir.Entry && source.Args(v)[0].IsConst():
			w.copyInst(v)
			s.hoisted = append(s.hoisted, scratch.Pop(&w.Blocks[s.b.Block].Insts))
		case in.Op.IsCall():
			w.copyCall(v, block)
		default:
			w.copyInst(v)
		}
	}
	w.endBlock(0)
	s.tails[block] = s.b.Block
}

func (w *worker) copyCall(v ir.Value, block ir.Block) {
	s := &w.inliner
	var callee *function
	if s.source.Insts[v].Op == ir.OpCall {
		callee = s.graph.functionAt(s.source.Args(v)[0])
	}
	if callee == nil || !s.graph.inlines(s.source, call{v, callee}) {
		w.copyInst(v)
	} else {
		before := s.b.Block
		w.endBlock(1)
		after := w.startBlock()
		s.sites = append(s.sites, site{call{w.copyInst(v), callee}, before, after})
	}
	w.noteControlled(v, block)
}

func (w *worker) copyInst(v ir.Value) ir.Value {
	s := &w.inliner
	w.takePlace(v)
	copied := s.b.Copy(s.source.Func, v, s.source.Args(v)...)
	if s.site.v != ir.None && len(s.source.Metadata) > 0 {
		w.detach(copied, isAliasScope) // A scope speaks of one call, and there may be several.
		w.moveLoopPlaces(copied)
	}
	s.values[v], s.copies = copied, append(s.copies, copied)
	return copied
}

func (w *worker) renamed(v ir.Value) ir.Value {
	if v.IsLocal() {
		return w.inliner.values[v]
	}
	return v
}

func (w *worker) renameOperands(v ir.Value) {
	blocks := w.inliner.heads
	if w.Insts[v].Op == ir.OpPhi {
		blocks = w.inliner.tails
	}
	args := w.Args(v)
	for i, arg := range args {
		if args[i] = w.renamed(arg); arg.IsBlock() {
			args[i] = blocks[arg.Block()].Value()
		}
	}
}
