package dxil

// Lowering a function. Each value of the old body becomes a list of scalars in a new one, which is
// folded and shares its repeated computations as it is built.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxScalars limits one value.
const maxScalars = 1 << 16

// A leaf is a scalar of a type, and its offset in bytes.
type leaf struct {
	t      ir.Type
	offset uint64
}

// leavesOf returns the scalars of a type, in order.
func (l *lowerer) leavesOf(t ir.Type) []leaf {
	leaves, ok := l.leaves[t]
	if ok {
		return leaves
	}
	if l.count(t, ir.NoType) > maxScalars {
		diag.Errorf(l.Pos, "a value of type %s is past the limit of %d scalars", l.TypeString(t), maxScalars).WithRemedy("copy it in a loop").Raise()
	}
	info := l.Info(t)
	if info.Bits > 0 {
		leaves = []leaf{{t, 0}}
	}
	for i := uint64(0); i < info.NumParts() && l.count(t, ir.NoType) > 0; i++ {
		for _, inner := range l.leavesOf(info.Part(i)) {
			leaves = append(leaves, leaf{inner.t, inner.offset + l.layout.Offset(t, int(i))})
		}
	}
	l.leaves[t] = leaves
	return leaves
}

// count returns how many scalars of one type t holds, or with NoType, of any.
func (p *Program) count(t, scalar ir.Type) uint64 {
	const countless = 1 << 31
	info := p.Info(t)
	switch {
	case info.Bits > 0 && (scalar == t || scalar == ir.NoType):
		return 1
	case info.Kind == ir.KindArray, info.Kind == ir.KindVector:
		return min(min(info.Len, countless)*p.count(info.Elem, scalar), countless)
	case info.Kind != ir.KindStruct:
		return 0
	}
	n, ok := p.counts[[2]ir.Type{t, scalar}]
	if !ok {
		n = min(p.countBefore(info, uint64(len(info.Members)), scalar), countless)
		p.counts[[2]ir.Type{t, scalar}] = n
	}
	return n
}

// countBefore is count for the parts before part i.
func (p *Program) countBefore(info *ir.TypeInfo, i uint64, scalar ir.Type) (n uint64) {
	if info.Kind != ir.KindStruct {
		return i * p.count(info.Elem, scalar)
	}
	for _, member := range info.Members[:i] {
		n += p.count(member, scalar)
	}
	return n
}

type lowerer struct {
	*Program
	*ir.Context
	*ir.Builder // into the new body, whose blocks are those of the old one
	old         *ir.Func
	graph       cfg.Graph

	lowered  [][]ir.Value // by old Value
	uses     []uint32     // by old Value, once they are needed
	spare    []ir.Value   // which lists are cut from
	known    computations
	prologue []ir.Value // the allocas and the handles that any block may use
	handles  map[[2]ir.Value]ir.Value
	asWords  map[ir.Value]bool // the variables whose floats are stored as integers, for their atomics
}

func (p *Program) lower(old *ir.Func) *ir.Func {
	l := &lowerer{Program: p, Context: p.Context, old: old, handles: map[[2]ir.Value]ir.Value{}}
	l.shapeFlow()
	f := p.Define(old.Global)
	room := l.estimate()
	f.Insts, f.Operands, f.Blocks = slices.Grow(f.Insts, room), make([]ir.Value, 0, 3*room), make([]ir.BlockData, len(old.Blocks))
	f.Calls = make([]ir.Call, 0, room/4)
	l.Builder, l.lowered = f.Builder(ir.Entry), make([][]ir.Value, len(old.Insts))
	l.known.reserve(f, room/2)
	l.Intercept = l.place
	l.findFloatAtomics()
	for i := range f.NumParams() {
		l.lowered[ir.Param(i)] = l.takeApart(ir.Param(i))
	}
	free := make([]ir.Value, 0, room) // which the blocks share
	for b, block := range old.Blocks {
		l.Block, f.Blocks[b].Insts = ir.Block(b), append(free, f.Blocks[b].Insts...)
		for _, v := range block.Insts {
			in := &old.Insts[v]
			if l.Pos, l.Math = in.Pos, 0; p.Fuse(in.Flags &^ ir.Contract) { // DXIL cannot allow fusing alone.
				l.Math = ir.FastMath
			}
			l.lowered[v] = l.lowerInst(v, in, old.Args(v))
		}
		insts := f.Blocks[b].Insts
		f.Blocks[b].Insts, free = slices.Clip(insts), insts[len(insts):]
	}
	l.fillPhis()
	f.Blocks[ir.Entry].Insts = append(l.prologue, f.Blocks[ir.Entry].Insts...)
	return f
}

// estimate returns about how many instructions the new body will have.
func (l *lowerer) estimate() int {
	n := 16
	for v := range l.old.All() {
		switch in := &l.old.Insts[v]; {
		case in.Op >= ir.OpExtractElement && in.Op <= ir.OpGEP:
		case in.Op == ir.OpLoad, in.Op == ir.OpStore:
			n += 2 + l.Lanes(in.Type)
		default:
			n += min(l.Lanes(in.Type), 4)
		}
	}
	return n + n/4
}

// takeApart returns the scalars of a constant, or of a parameter.
func (l *lowerer) takeApart(v ir.Value) (scalars []ir.Value) {
	t := l.TypeOf(v)
	info := l.Info(t)
	switch {
	case info.Bits > 0 && l.IsUndef(v): // The validator refuses arithmetic on undef.
		return l.list(l.Zero(t))
	case info.Bits > 0:
		return l.list(v)
	case len(l.leavesOf(t)) == 0:
		return nil
	}
	for i := range info.NumParts() {
		part := l.Part(v, i)
		if part == ir.None {
			part = l.Extract(v, int(i))
		}
		scalars = append(scalars, l.takeApart(part)...)
	}
	return scalars
}

// putTogether is the reverse, for a result.
func (l *lowerer) putTogether(t ir.Type, scalars []ir.Value) ir.Value {
	info := l.Info(t)
	if info.Bits > 0 {
		return scalars[0]
	}
	return l.Compose(t, l.each(int(info.NumParts()), func(i int) ir.Value {
		return l.putTogether(info.Part(uint64(i)), scalars[l.countBefore(info, uint64(i), ir.NoType):])
	})...)
}

// scalars returns what an old value has become. Only the last user of a list may change it.
func (l *lowerer) scalars(v ir.Value) []ir.Value {
	if v.IsLocal() {
		return l.lowered[v]
	}
	return l.takeApart(v)
}

func (l *lowerer) scalar(v ir.Value) ir.Value { return l.scalars(v)[0] }

func (l *lowerer) newList(n int) []ir.Value {
	if n > len(l.spare) {
		l.spare = make([]ir.Value, max(n, 128))
	}
	list := l.spare[:n:n]
	l.spare = l.spare[n:]
	return list
}

func (l *lowerer) list(values ...ir.Value) []ir.Value {
	return append(l.newList(len(values))[:0], values...)
}

// each returns a list of n values.
func (l *lowerer) each(n int, value func(i int) ir.Value) []ir.Value {
	list := l.newList(n)
	for i := range list {
		list[i] = value(i)
	}
	return list
}

func (l *lowerer) lowerInst(v ir.Value, in *ir.Inst, args []ir.Value) []ir.Value {
	switch op := in.Op; {
	case op.IsTerminator():
		l.terminator(op, args)
	case op == ir.OpBitCast:
		return l.reinterpret(l.scalars(args[0]), l.Scalar(in.Type))
	case op == ir.OpFreeze:
		return l.scalars(args[0])
	case op <= ir.OpSelect:
		return l.arithmetic(in, args)
	case op == ir.OpPhi:
		leaves := l.leavesOf(in.Type)
		return l.each(len(leaves), func(i int) ir.Value { return l.Phi(leaves[i].t, args...) })
	case op <= ir.OpInsertValue:
		return l.rearrange(in, args)
	case op == ir.OpLoad, op == ir.OpStore, op == ir.OpAtomicRMW, op == ir.OpCmpXchg:
		return l.access(in, args)
	case op == ir.OpFence:
		l.barrier(fenceDevice | fenceGroupShared)
	case op.IsCall():
		return l.lowerCall(v)
	case op == ir.OpVAArg:
		diag.Fail(l.Pos, "a shader cannot have variable arguments")
	}
	return nil
}

func (l *lowerer) terminator(op ir.Op, args []ir.Value) {
	switch {
	case op == ir.OpUnreachable && l.Info(l.Global.Type).Elem != ir.Void:
		l.Ret(l.Zero(l.Info(l.Global.Type).Elem))
	case op == ir.OpUnreachable:
		l.Ret()
	case op == ir.OpBr || len(args) == 0:
		l.Emit(ir.Inst{Op: op, Type: ir.Void}, args...)
	default:
		args[0] = l.putTogether(l.old.TypeOf(args[0]), l.scalars(args[0]))
		l.Emit(ir.Inst{Op: op, Type: ir.Void}, args...)
	}
}

func (l *lowerer) fillPhis() {
	for b := range ir.Block(len(l.old.Blocks)) {
		for _, phi := range l.old.Phis(b) {
			for args, i := l.old.Args(phi), 0; i < len(args); i += 2 {
				for lane, input := range l.scalars(args[i]) {
					l.Args(l.lowered[phi][lane])[i] = input
				}
			}
		}
	}
}
