package prepare

// A choice between aggregates that hold handles, as a function with two returns leaves, becomes
// choices between the parts that are read. The aggregates are then dead.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A piece is one part of an aggregate.
type piece struct{ whole, index ir.Value }

type splitter struct {
	*ir.Func
	made    map[piece]ir.Value
	after   map[ir.Value][]ir.Value // the new instructions that follow an old one
	pending []piece                 // whose phi or select has no operands yet
}

// splitChoices takes one level of aggregates apart, and reports whether it found any.
func splitChoices(f *ir.Func) bool {
	s := splitter{Func: f}
	for v := range f.All() {
		if f.OpOf(v) != ir.OpExtractValue || f.Insts[v].Count != 2 {
			continue
		}
		p := piece{f.Args(v)[0], f.Args(v)[1]}
		if op := f.OpOf(p.whole); (op == ir.OpPhi || op == ir.OpSelect || op == ir.OpInsertValue) && f.IsReference(f.TypeOf(p.whole)) {
			if s.made == nil {
				s.made, s.after = map[piece]ir.Value{}, map[ir.Value][]ir.Value{}
			}
			f.Replace(v, s.valueOf(p))
		}
	}
	if s.made == nil {
		return false
	}
	for len(s.pending) > 0 {
		s.fill(scratch.Pop(&s.pending))
	}
	for b := range f.Blocks {
		var insts []ir.Value
		for _, v := range f.Blocks[b].Insts {
			insts = append(append(insts, v), s.after[v]...)
		}
		f.Blocks[b].Insts = insts
	}
	f.Resolve()
	return true
}

func (s *splitter) valueOf(p piece) ir.Value {
	for s.OpOf(p.whole) == ir.OpInsertValue {
		if args := s.Args(p.whole); args[2] != p.index {
			p.whole = args[0]
		} else if len(args) == 3 {
			return args[1]
		} else {
			break
		}
	}
	if p.whole.IsConst() {
		return s.Part(p.whole, s.Bits(p.index))
	}
	if s.made[p] == ir.None {
		old := s.Insts[p.whole]
		in := ir.Inst{Op: ir.OpExtractValue, Type: s.Info(old.Type).Part(s.Bits(p.index)), Pos: old.Pos}
		if old.Op == ir.OpPhi || old.Op == ir.OpSelect {
			in.Op, s.pending = old.Op, append(s.pending, p)
		}
		s.made[p] = s.NewInst(in, p.whole, p.index)
		s.after[p.whole] = append(s.after[p.whole], s.made[p])
	}
	return s.made[p]
}

func (s *splitter) fill(p piece) {
	args := slices.Clone(s.Args(p.whole))
	for i, arg := range args {
		if s.TypeOf(arg) == s.TypeOf(p.whole) {
			args[i] = s.valueOf(piece{arg, p.index})
		}
	}
	s.SetArgs(s.made[p], args...)
}
