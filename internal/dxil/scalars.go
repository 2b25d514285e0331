package dxil

// Lowering a function. Each value of the old body becomes a list of scalars in a new one, which is
// folded and shares its repeated computations as it is built.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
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

// A computation is an instruction without effects.
type computation struct {
	op    ir.Op
	sub   uint8
	flags ir.Flags
	t     ir.Type
	args  [4]ir.Value
}

type computed struct {
	v     ir.Value
	block ir.Block
}

type lowerer struct {
	*Program
	*ir.Context
	*ir.Builder // into the new body, whose blocks are those of the old one
	old         *ir.Func
	graph       cfg.Graph

	lowered  [][]ir.Value // by old Value
	spare    []ir.Value   // which lists are cut from
	known    map[computation]computed
	prologue []ir.Value // the allocas and the handles that any block may use
	handles  map[[2]ir.Value]ir.Value
	asWords  map[ir.Value]bool // the variables whose floats are stored as integers, for their atomics
}

func (p *Program) lower(old *ir.Func) *ir.Func {
	l := &lowerer{Program: p, Context: p.Context, old: old, handles: map[[2]ir.Value]ir.Value{}}
	l.shapeFlow()
	f := p.Define(old.Global)
	room := 3 * len(old.Insts)
	f.Insts, f.Operands, f.Blocks = slices.Grow(f.Insts, room), make([]ir.Value, 0, 3*room), make([]ir.BlockData, len(old.Blocks))
	l.Builder, l.lowered, l.known = f.Builder(ir.Entry), make([][]ir.Value, len(old.Insts)), make(map[computation]computed, len(old.Insts))
	l.Intercept = l.place
	l.findFloatAtomics()
	for i := range f.NumParams() {
		l.lowered[ir.Param(i)] = l.takeApart(ir.Param(i))
	}
	for b, block := range old.Blocks {
		l.Block = ir.Block(b)
		for _, v := range block.Insts {
			in := &old.Insts[v]
			if l.Pos, l.Math = in.Pos, 0; p.Fuse(in.Flags &^ ir.Contract) { // DXIL cannot allow fusing alone.
				l.Math = ir.FastMath
			}
			l.lowered[v] = l.lowerInst(v, in, old.Args(v))
		}
	}
	l.fillPhis()
	f.Blocks[ir.Entry].Insts = append(l.prologue, f.Blocks[ir.Entry].Insts...)
	return f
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

// scalars returns what an old value has become. The list is shared, so it is never changed.
func (l *lowerer) scalars(v ir.Value) []ir.Value {
	if v.IsLocal() {
		return l.lowered[v]
	}
	return l.takeApart(v)
}

func (l *lowerer) scalar(v ir.Value) ir.Value { return l.scalars(v)[0] }

func (l *lowerer) newList(n int) []ir.Value {
	if n > len(l.spare) {
		l.spare = make([]ir.Value, max(n, 512))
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

// place takes each new instruction.
func (l *lowerer) place(v ir.Value) ir.Value {
	in, args := &l.Insts[v], l.Args(v)
	shares := in.Op.IsPure() && in.Op != ir.OpPhi
	if shares {
		if simpler := l.simplify(in, args); simpler != ir.None {
			return l.takeBack(v, simpler)
		}
	}
	key := computation{op: in.Op, sub: in.Sub, flags: in.Flags, t: in.Type}
	if in.Op == ir.OpCall {
		code, _ := opcodeOf(l.Func, v)
		shares, args = operations[code].traits&steady != 0, args[1:]
		if l.Math == 0 && l.Info(in.Type).Kind == ir.KindFloat && code >= opFAbs && code <= opDot4 {
			l.Attach(v, l.preciseMark())
			key.sub = 1
		}
	}
	if !shares || len(args) > len(key.args) {
		return l.Place(v)
	}
	copy(key.args[:], args)
	if earlier, ok := l.known[key]; ok && (earlier.block == l.Block || l.graph.Dominates(earlier.block, l.Block)) {
		return l.takeBack(v, earlier.v)
	}
	l.known[key] = computed{v, l.Block}
	return l.Place(v)
}

// takeBack frees the room of the latest instruction, which another value stands for.
func (l *lowerer) takeBack(v, other ir.Value) ir.Value {
	delete(l.Metadata, v)
	l.Func.Operands, l.Insts = l.Func.Operands[:l.Insts[v].Start], l.Insts[:v]
	return other
}

func (l *lowerer) simplify(in *ir.Inst, args []ir.Value) ir.Value {
	last := args[len(args)-1]
	switch op := in.Op; {
	case op == ir.OpSelect && (args[1] == last || l.IsZero(args[0])):
		return last
	case op == ir.OpSelect && args[0].IsConst():
		return args[1]
	case !last.IsConst() && (op != ir.OpAdd || !args[0].IsConst()), op == ir.OpGEP:
	case !slices.ContainsFunc(args, ir.Value.IsLocal) && (op < ir.OpUDiv || op > ir.OpSRem || !l.IsZero(last)):
		return fold.Folder{Context: l.Context, Floats: true}.Inst(in, args)
	case op == ir.OpAdd && l.IsZero(args[0]):
		return last
	case op >= ir.OpUDiv && op <= ir.OpSRem && l.IsZero(last): // The validator refuses it, and this is what devices give.
		return l.SignedConst(in.Type, -1)
	case l.IsZero(last) && (op == ir.OpAdd || op == ir.OpOr || op == ir.OpShl || op == ir.OpLShr), op == ir.OpMul && l.Bits(last) == 1:
		return args[0]
	}
	return ir.None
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

// arithmetic repeats an instruction for each lane. An operand of one scalar serves them all.
func (l *lowerer) arithmetic(in *ir.Inst, args []ir.Value) []ir.Value {
	var operands [3][]ir.Value
	for i, arg := range args {
		operands[i] = l.scalars(arg)
	}
	return l.each(len(operands[len(args)-1]), func(lane int) ir.Value {
		var x [3]ir.Value
		for i := range args {
			x[i] = operands[i][min(lane, len(operands[i])-1)]
		}
		switch t := l.Scalar(in.Type); {
		case in.Op == ir.OpFNeg:
			return l.negate(x[0])
		case in.Op == ir.OpSelect:
			return l.Select(x[0], x[1], x[2])
		case in.Op == ir.OpTrunc && t == ir.I1:
			return l.CompareConst(ir.NE, l.BinaryConst(ir.OpAnd, x[0], 1), 0)
		case in.Op.IsCast():
			return l.Cast(in.Op, x[0], t)
		case in.Op == ir.OpFRem && t == ir.Double:
			diag.Fail(l.Pos, "Direct3D does not have a remainder for type double")
		case in.Op.IsBinary():
			return l.Binary(in.Op, x[0], x[1])
		}
		if p := in.Predicate(); p == ir.FFalse || p == ir.FTrue {
			return l.Bool(p == ir.FTrue)
		}
		return l.Compare(in.Predicate(), x[0], x[1])
	})
}

// rearrange lowers the instructions that move the parts of vectors and aggregates.
func (l *lowerer) rearrange(in *ir.Inst, args []ir.Value) []ir.Value {
	whole := l.scalars(args[0])
	switch in.Op {
	case ir.OpExtractElement:
		return l.list(l.choose(l.scalar(args[1]), whole))
	case ir.OpInsertElement:
		part, index := l.scalar(args[1]), l.scalar(args[2])
		n, constant := l.Uint(index)
		return l.each(len(whole), func(i int) ir.Value {
			switch {
			case !constant:
				return l.Select(l.CompareConst(ir.EQ, index, uint64(i)), part, whole[i])
			case n == uint64(i):
				return part
			}
			return whole[i]
		})
	case ir.OpShuffleVector:
		other := l.scalars(args[1])
		return l.each(l.Lanes(in.Type), func(i int) ir.Value {
			lane, _ := l.Uint(l.Part(args[2], uint64(i)))
			if int(lane) < len(whole) {
				return whole[lane]
			}
			return other[int(lane)-len(whole)]
		})
	}
	path, t, start := args[1:], l.old.TypeOf(args[0]), uint64(0)
	if in.Op == ir.OpInsertValue {
		path = args[2:]
	}
	for _, index := range path {
		start, t = start+l.countBefore(l.Info(t), l.Bits(index), ir.NoType), l.Info(t).Part(l.Bits(index))
	}
	if in.Op == ir.OpExtractValue {
		return whole[start : start+l.count(t, ir.NoType)]
	}
	whole = l.list(whole...)
	copy(whole[start:], l.scalars(args[1]))
	return whole
}

// choose returns one of some scalars.
func (l *lowerer) choose(index ir.Value, among []ir.Value) ir.Value {
	if n, ok := l.Uint(index); ok {
		return among[n%uint64(len(among))]
	}
	chosen := among[0]
	for i := 1; i < len(among); i++ {
		chosen = l.Select(l.CompareConst(ir.EQ, index, uint64(i)), among[i], chosen)
	}
	return chosen
}

// reinterpret returns the bits of some scalars of one type as scalars of another.
func (l *lowerer) reinterpret(from []ir.Value, to ir.Type) []ir.Value {
	t := l.TypeOf(from[0])
	have, want := int(l.Info(t).Bits), int(l.Info(to).Bits)
	bits := func(v ir.Value) ir.Value { return l.Cast(ir.OpBitCast, v, l.Int(uint32(have))) }
	return l.each(len(from)*have/want, func(i int) ir.Value {
		whole := l.Int(uint32(want))
		switch {
		case have == want:
			return l.Cast(ir.OpBitCast, from[i], to)
		case to == ir.Double && have == 32: // These two spare the shader 64-bit integers.
			return l.op(opMakeDouble, to, bits(from[2*i]), bits(from[2*i+1]))
		case t == ir.Double && want == 32:
			return l.Cast(ir.OpBitCast, l.Extract(l.apply(opSplitDouble, from[i/2]), i%2), to)
		case have > want:
			part := l.BinaryConst(ir.OpLShr, bits(from[i*want/have]), uint64(i*want%have))
			return l.Cast(ir.OpBitCast, l.Cast(ir.OpTrunc, part, whole), to)
		}
		joined := l.Zero(whole)
		for k, part := range from[i*want/have:][:want/have] {
			joined = l.Binary(ir.OpOr, l.BinaryConst(ir.OpShl, l.Cast(ir.OpZExt, bits(part), whole), uint64(k*have)), joined)
		}
		return l.Cast(ir.OpBitCast, joined, to)
	})
}
