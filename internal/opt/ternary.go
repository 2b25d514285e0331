package opt

// For SPV_INTEL_ternary_bitwise_function: a tree of and, or, xor and not over at most three values
// becomes one instruction with a truth table, wherever that makes another instruction dead.
//
// As in mapping logic to lookup tables, each operation first gets a few cuts, which are the sets of
// values that it can be computed from. Then the last operations choose theirs first.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

const (
	maxCuts     = 8  // of one operation
	maxTreeSize = 12 // operations above a cut
)

// operandTables holds the truth tables of the operands A, B and C, as the extension defines them.
var operandTables = [3]uint8{0xAA, 0xCC, 0xF0}

type cut struct {
	leaves      [3]ir.Value
	count, size uint8
}

func (c *cut) has(v ir.Value) int { return slices.Index(c.leaves[:c.count], v) }

type ternaryScratch struct {
	nodes []treeNode // by Value
	cuts  []cut
}

type treeNode struct {
	uses       uint32
	start, end uint32 // of its cuts; equal unless it is a bitwise operation of the current block
}

func (w *worker) fuseBitwiseTrees() (left work) {
	s := &w.ternary
	nodes := scratch.Zero(&s.nodes, len(w.Insts))
	for v := range w.All() {
		for _, arg := range w.Args(v) {
			if int(arg) < len(nodes) && w.Insts[v].Op != ir.OpDebug {
				nodes[arg].uses++
			}
		}
	}
	for _, block := range w.Blocks {
		operations := w.list[:0]
		s.cuts = s.cuts[:0]
		for _, v := range block.Insts {
			if in := &w.Insts[v]; ir.OpAnd <= in.Op && in.Op <= ir.OpXor && w.laneBytes(in.Type) != 0 && !isPinned(w.Func, v) {
				operations = append(operations, v)
				w.findCuts(v)
			}
		}
		for _, v := range slices.Backward(operations) {
			if nodes[v].uses > 0 && w.fuse(v) {
				left = deadCode
			}
			nodes[v].end = nodes[v].start
		}
		w.list = operations
	}
	return left
}

// constantTable returns the truth table of zero or of all ones, which need no operand.
func (w *worker) constantTable(v ir.Value) (table uint8, ok bool) {
	bits, ok := w.splatBits(v)
	return uint8(bits), ok && (bits == 0 || bits == w.allOnes(w.ConstType(v)))
}

// choices returns the cuts of an operand, the deepest first, and last the operand itself.
func (w *worker) choices(buffer []cut, v ir.Value) []cut {
	if _, ok := w.constantTable(v); ok {
		return append(buffer, cut{})
	}
	if s := &w.ternary; v.IsLocal() && s.nodes[v].start != s.nodes[v].end {
		buffer = append(buffer, s.cuts[s.nodes[v].start:s.nodes[v].end]...)
	}
	return append(buffer, cut{leaves: [3]ir.Value{v}, count: 1})
}

func (w *worker) findCuts(v ir.Value) {
	s, start := &w.ternary, len(w.ternary.cuts)
	var left, right [maxCuts + 1]cut
	seconds := w.choices(right[:0], w.Args(v)[1])
	for _, first := range w.choices(left[:0], w.Args(v)[0]) {
		for _, second := range seconds {
			if both, ok := unite(first, second); ok && len(s.cuts)-start < maxCuts {
				s.cuts = append(s.cuts, both)
			}
		}
	}
	s.nodes[v].start, s.nodes[v].end = uint32(start), uint32(len(s.cuts))
}

func unite(c, other cut) (both cut, ok bool) {
	for _, leaf := range other.leaves[:other.count] {
		if c.has(leaf) >= 0 {
			continue
		}
		if int(c.count) == len(c.leaves) {
			return c, false
		}
		c.leaves[c.count] = leaf
		c.count++
	}
	c.size += other.size + 1
	return c, c.size <= maxTreeSize
}

// fuse replaces v with the function of the cut that saves most, and reports whether one saves any.
func (w *worker) fuse(v ir.Value) bool {
	s := &w.ternary
	var best *cut
	most := 0
	for i := s.nodes[v].start; i < s.nodes[v].end; i++ {
		if c := &s.cuts[i]; c.size > 1 && c.count > 0 {
			if saved := w.countUses(v, c, -1); saved > most {
				best, most = c, saved
			}
			w.countUses(v, c, 1)
		}
	}
	if best == nil {
		return false
	}
	table := w.truthTable(v, best)
	w.countUses(v, best, -1)
	args := [4]ir.Value{best.leaves[0], best.leaves[0], best.leaves[0], w.Const(ir.I32, uint64(table))}
	for i, leaf := range best.leaves[:best.count] {
		if args[i] = leaf; leaf.IsLocal() {
			s.nodes[leaf].uses++
		}
	}
	w.Insts[v].Op, w.Insts[v].Flags, w.Insts[v].Aux = ir.OpIntrinsic, 0, w.AddCall(ir.Call{Intrinsic: ir.BitwiseFunction})
	w.SetArgs(v, args[:]...)
	return true
}

// countUses takes away the uses that v makes, with a step of -1, or gives them back, with 1. It goes
// on into each operation above the cut that dies or revives, and returns how many did.
func (w *worker) countUses(v ir.Value, c *cut, step int) (affected int) {
	for _, arg := range w.Args(v) {
		if !arg.IsLocal() {
			continue
		}
		uses := &w.ternary.nodes[arg].uses
		before := *uses
		if *uses += uint32(step); min(before, *uses) == 0 && c.has(arg) < 0 {
			affected += 1 + w.countUses(arg, c, step)
		}
	}
	return affected
}

func (w *worker) truthTable(v ir.Value, c *cut) uint8 {
	if i := c.has(v); i >= 0 {
		return operandTables[i]
	}
	if table, ok := w.constantTable(v); ok {
		return table
	}
	x, y := w.truthTable(w.Args(v)[0], c), w.truthTable(w.Args(v)[1], c)
	switch w.Insts[v].Op {
	case ir.OpAnd:
		return x & y
	case ir.OpOr:
		return x | y
	}
	return x ^ y
}
