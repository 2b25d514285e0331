package ir

import "slices"

// Replace arranges that every use of the local value old becomes a use of with, at the next Resolve.
func (f *Func) Replace(old, with Value) {
	if missing := len(f.Insts) - len(f.forward); missing > 0 {
		f.forward = append(f.forward, make([]Value, missing)...)
	}
	if with = f.Current(with); with != old {
		f.forward[old] = with
	}
}

// Current returns what v has been replaced with, or v itself.
func (f *Func) Current(v Value) Value {
	last := v
	for int(last) < len(f.forward) && f.forward[last] != None {
		last = f.forward[last]
	}
	for v != last {
		v, f.forward[v] = f.forward[v], last
	}
	return last
}

// Refresh applies the pending replacements to the operands of v, and returns them.
func (f *Func) Refresh(v Value) []Value {
	args := f.Args(v)
	if len(f.forward) > 0 {
		for i, arg := range args {
			args[i] = f.Current(arg)
		}
	}
	return args
}

// Resolve applies the pending replacements to the whole function. Every pass ends with none pending.
func (f *Func) Resolve() {
	if len(f.forward) == 0 {
		return
	}
	for v := range f.All() {
		f.Refresh(v)
	}
	f.forward = f.forward[:0]
}

// SwapScratch exchanges the array in which f notes replacements, of which none may be pending.
// A worker lends one array to each function in turn, so that Replace does not allocate.
func (f *Func) SwapScratch(array *[]Value) { f.forward, *array = *array, f.forward }

// Rewrite visits every instruction once, in the order of layout, with the replacements so far
// applied to its operands. The visitor may add instructions before it through b, and blocks too:
// what remains of the old block then follows in the builder's last block. It returns v to keep the
// instruction, another value to replace it, or None to delete it. What it adds is not visited.
func (f *Func) Rewrite(visit func(b *Builder, v Value) Value) {
	b := f.Builder(Entry)
	var old []Value
	var tails []Block // by old block: where its terminator went, if not Entry
	for block := range Block(len(f.Blocks)) {
		old = append(old[:0], f.Blocks[block].Insts...)
		f.Blocks[block].Insts = f.Blocks[block].Insts[:0]
		b.Block = block
		for _, v := range old {
			f.Refresh(v)
			b.From(v)
			if result := visit(b, v); result == v {
				b.Place(v)
			} else if result != None {
				f.Replace(v, result)
			}
		}
		if b.Block != block {
			tails = append(tails, make([]Block, int(block)+1-len(tails))...)
			tails[block] = b.Block
		}
	}
	f.followSplits(tails)
	f.Resolve()
}

// followSplits makes phis name the block that now holds a split block's terminator.
func (f *Func) followSplits(tails []Block) {
	if tails == nil {
		return
	}
	done := make([]bool, len(f.Blocks))
	for _, tail := range tails {
		if tail == Entry {
			continue
		}
		for succ := range f.Succs(tail) {
			if !done[succ] {
				done[succ] = true
				f.renamePreds(succ, tails)
			}
		}
	}
}

func (f *Func) renamePreds(b Block, tails []Block) {
	for _, phi := range f.Phis(b) {
		args := f.Args(phi)
		for i := 1; i < len(args); i += 2 {
			if pred := args[i].Block(); int(pred) < len(tails) && tails[pred] != Entry {
				args[i] = tails[pred].Value()
			}
		}
	}
}

// Reorder lays the blocks out in order, which starts with Entry, and renumbers them. The blocks
// that it leaves out must be unreachable; they are deleted, with their edges into phis.
func (f *Func) Reorder(order []Block) {
	renamed := make([]Value, len(f.Blocks))
	blocks := make([]BlockData, len(order))
	for i, b := range order {
		renamed[b], blocks[i] = Block(i).Value(), f.Blocks[b]
	}
	lostValues := len(order) < len(f.Blocks) && f.Locs != nil
	f.Blocks = blocks
	for b := range Block(len(blocks)) {
		for _, phi := range f.Phis(b) {
			args := f.Args(phi)
			kept := args[:0]
			for i := 0; i < len(args); i += 2 {
				if pred := renamed[args[i+1].Block()]; pred != None {
					kept = append(kept, args[i], pred)
				}
			}
			f.SetArgs(phi, kept...)
		}
		args := f.Args(f.Terminator(b))
		for i, arg := range args {
			if arg.IsBlock() {
				args[i] = renamed[arg.Block()]
			}
		}
	}
	if lostValues {
		f.RepairDebugRecords()
	}
}

// RepairDebugRecords makes the records that name a deleted instruction say that the value is unknown.
func (f *Func) RepairDebugRecords() {
	if f.Locs == nil {
		return
	}
	present := make([]bool, len(f.Insts))
	for v := range f.All() {
		present[v] = true
	}
	for v := range f.All() {
		if f.Insts[v].Op != OpDebug {
			continue
		}
		args := f.Args(v)
		for i, arg := range args {
			if arg.IsLocal() && !present[arg] && f.Insts[arg].Op != OpParam {
				args[i] = f.Poison(f.TypeOf(arg))
			}
		}
	}
}

// AddIncoming gives a phi one more edge.
func (f *Func) AddIncoming(phi, value Value, pred Block) {
	if in := &f.Insts[phi]; int(in.Start+in.Count) == len(f.Operands) {
		f.Operands = append(f.Operands, value, pred.Value())
		in.Count += 2
		return
	}
	f.SetArgs(phi, append(f.Args(phi), value, pred.Value())...)
}

// Incoming returns the value that a phi takes from pred, or None. It takes linear time.
func (f *Func) Incoming(phi Value, pred Block) Value {
	args := f.Args(phi)
	if i := slices.Index(args, pred.Value()); i > 0 {
		return args[i-1]
	}
	return None
}
