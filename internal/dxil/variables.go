package dxil

// Variables. DXIL has only flat arrays of scalars, so each becomes one array for every type of
// scalar that it holds.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
)

// The address spaces that mean something of their own. Any other is private to a thread.
const (
	constantSpace    ir.AddrSpace = 2
	groupSharedSpace ir.AddrSpace = 3
	inputSpace       ir.AddrSpace = 7
	outputSpace      ir.AddrSpace = 8
)

func (p *Program) variableMemory(l *layout.Layout, g *ir.Global) logical.Memory {
	memory, space := logical.Memory{Type: g.Type, Size: max(l.Size(g.Type), 1), ReadOnly: g.Constant}, p.SpaceOf(g)
	_, isPort := p.ports[g]
	switch {
	case isPort:
		memory.Fixed, memory.ReadOnly = true, space == inputSpace
	case space == groupSharedSpace && g.Init != ir.None && !p.IsUndef(g.Init):
		diag.Fail(g.Pos, "Direct3D cannot initialize the groupshared variable %v", g)
	case space == groupSharedSpace:
		memory.Shared = true
	case space == inputSpace, space == outputSpace:
		diag.Fail(g.Pos, "%v is an input or an output, and needs !%s", g, ir.VariableSemantic)
	case g.Init == ir.None && space == constantSpace:
		diag.Fail(g.Pos, "%v is in no constant buffer that has a binding", g)
	case g.Init == ir.None:
		diag.Fail(g.Pos, "%v is not defined", g)
	}
	return memory
}

// An access is a load, a store or an atomic.
type access struct {
	*ir.Inst
	leaves   []leaf
	operands [2][]ir.Value // what it stores, or compares and then stores
	root     ir.Value      // in the old body
	path     []ir.Value    // from the root, in the old body
}

func (a *access) isAtomic() bool { return a.Atomic().Ordering != ir.NotAtomic }

// rootOf takes apart a pointer as package logical leaves it.
func (l *lowerer) rootOf(pointer ir.Value) (root ir.Value, path []ir.Value) {
	if l.old.OpOf(pointer) == ir.OpGEP {
		return l.old.Args(pointer)[0], l.old.Args(pointer)[1:]
	}
	return pointer, nil
}

func (l *lowerer) access(in *ir.Inst, args []ir.Value) []ir.Value {
	a, t := &access{Inst: in}, in.Type
	for i, arg := range args[1:] {
		a.operands[i], t = l.scalars(arg), l.old.TypeOf(arg)
	}
	a.leaves = l.leavesOf(t)
	if a.root, a.path = l.rootOf(args[0]); l.old.OpOf(a.root) == ir.OpIntrinsic {
		return l.accessResource(a)
	}
	a.path = a.path[min(1, len(a.path)):]
	if ports, ok := l.ports[l.GlobalOf(a.root)]; ok {
		return l.accessPorts(a, ports)
	}
	return l.accessVariable(a)
}

func (l *lowerer) findFloatAtomics() {
	for v := range l.old.All() {
		if in := &l.old.Insts[v]; in.Op >= ir.OpLoad && in.Op <= ir.OpCmpXchg && in.Atomic().Ordering != ir.NotAtomic {
			if l.asWords == nil {
				l.asWords = map[ir.Value]bool{}
			}
			root, _ := l.rootOf(l.old.Args(v)[0])
			l.asWords[root] = true
		}
	}
}

type arrayKey struct {
	f      *ir.Func // of an alloca
	root   ir.Value
	scalar ir.Type
}

type array struct {
	address ir.Value
	t       ir.Type
}

func (l *lowerer) typeOfRoot(root ir.Value) ir.Type {
	if g := l.GlobalOf(root); g != nil {
		return g.Type
	}
	return l.old.Insts[root].ElemType()
}

// arrayOf returns the array that holds one type of scalar for a variable.
func (l *lowerer) arrayOf(root ir.Value, scalar ir.Type) array {
	key, g := arrayKey{root: root, scalar: scalar}, l.GlobalOf(root)
	if g == nil {
		key.f = l.old
	}
	a, ok := l.arrays[key]
	if ok {
		return a
	}
	stored := scalar
	if scalar == ir.I1 || l.asWords[root] && (scalar == ir.Float || scalar == ir.Double) {
		stored = l.Int(max(l.Info(scalar).Bits, 32))
	}
	a.t = l.Array(stored, max(l.count(l.typeOfRoot(root), scalar), 1))
	switch align := l.alignOf(stored); {
	case g == nil:
		a.address = l.NewInst(ir.Inst{Op: ir.OpAlloca, Type: ir.Ptr, Sub: uint8(align), Aux: uint32(a.t), Pos: l.Pos}, l.word(1))
		l.prologue = append(l.prologue, a.address)
	case l.SpaceOf(g) == groupSharedSpace:
		a.address = l.Register(&ir.Global{Name: g.Name, Pos: g.Pos, Type: a.t, Align: align}, groupSharedSpace).Addr
	default:
		a.address = l.Register(&ir.Global{
			Name: g.Name, Pos: g.Pos, Type: a.t, Align: align, Linkage: ir.Internal, Constant: g.Constant, Init: l.initializer(g, scalar, a.t),
		}, 0).Addr
	}
	l.arrays[key] = a
	return a
}

func (l *lowerer) alignOf(scalar ir.Type) ir.Align {
	return ir.AlignOf(uint64(l.Info(scalar).Bits / 8))
}

func (l *lowerer) initializer(g *ir.Global, scalar, t ir.Type) ir.Value {
	if l.IsZero(g.Init) || l.IsUndef(g.Init) {
		return l.Zero(t)
	}
	var parts []ir.Value
	for _, part := range l.takeApart(g.Init) {
		if l.ConstKind(part) == ir.ConstExpr {
			diag.Fail(g.Pos, "a shader cannot have an address in the initializer of %v", g)
		}
		if l.TypeOf(part) == scalar {
			parts = append(parts, l.Const(l.Info(t).Elem, l.Bits(part)))
		}
	}
	return l.Aggregate(t, parts)
}

// position returns the index, in the array of one type of scalar, where the part that an access names starts.
func (l *lowerer) position(a *access, scalar ir.Type) (variable ir.Value, constant uint64) {
	variable = l.word(0)
	t := l.typeOfRoot(a.root)
	for _, step := range a.path {
		info, index := l.Info(t), l.scalar(step)
		n, ok := l.Sint(index)
		if t = info.Part(uint64(n)); ok {
			constant += l.countBefore(info, uint64(n), scalar)
		} else {
			variable = l.Binary(ir.OpAdd, variable, l.BinaryConst(ir.OpMul, index, l.count(t, scalar)))
		}
	}
	return variable, constant
}

func (l *lowerer) accessVariable(a *access) []ir.Value {
	var passed [ir.Ptr]uint64 // by the type of scalar
	var result []ir.Value
	loaded := l.each(len(a.leaves), func(i int) ir.Value {
		t := a.leaves[i].t
		array := l.arrayOf(a.root, t)
		index, constant := l.position(a, t)
		index, passed[t] = l.BinaryConst(ir.OpAdd, index, constant+passed[t]), passed[t]+1
		if n, ok := l.Uint(index); ok && n >= l.Info(array.t).Len { // It is undefined, and the validator refuses it.
			index = l.word(0)
		}
		gep := ir.Inst{Op: ir.OpGEP, Type: l.TypeOf(array.address), Aux: uint32(array.t)}
		pointer, stored := l.Emit(gep, array.address, l.word(0), index), l.Info(array.t).Elem
		plain := ir.Inst{Op: a.Op, Type: ir.Void, Sub: uint8(l.alignOf(stored)), Flags: a.Flags & ir.Volatile}
		switch {
		case a.isAtomic():
			result = l.sharedAtomic(a, pointer, stored)
		case a.Op == ir.OpStore:
			l.Emit(plain, pointer, l.convert(a.operands[0][i], stored))
		default:
			plain.Type = stored
			return l.convert(l.Emit(plain, pointer), t)
		}
		return ir.None
	})
	if a.isAtomic() {
		return result
	}
	return loaded
}

// convert turns a scalar into the type that it is kept as, or back.
func (l *lowerer) convert(v ir.Value, to ir.Type) ir.Value {
	switch from := l.TypeOf(v); {
	case from == to:
		return v
	case from == ir.I1:
		return l.Cast(ir.OpZExt, v, to)
	case to == ir.I1:
		return l.CompareConst(ir.NE, v, 0)
	}
	return l.Cast(ir.OpBitCast, v, to)
}

// atomic lowers an atomic access to an integer of type t, with a way to update it and one to compare
// and exchange it. Both return the old value.
func (l *lowerer) atomic(a *access, t ir.Type, update func(ir.RMWOp, ir.Value) ir.Value, exchange func(expected, v ir.Value) ir.Value) []ir.Value {
	if t == ir.I64 {
		l.needModel(l.Pos, 6, "an atomic of 64 bits")
	}
	var old ir.Value
	switch a.Op {
	case ir.OpLoad:
		old = update(ir.RMWOr, l.Zero(t))
	case ir.OpCmpXchg:
		old = exchange(a.operands[0][0], a.operands[1][0])
		return l.list(old, l.Compare(ir.EQ, old, a.operands[0][0]))
	default:
		old = update(a.Atomic().Op, l.convert(a.operands[0][0], t))
	}
	return l.list(l.convert(old, a.leaves[0].t))
}

// atomicCode returns the number that an update has on a resource. A subtraction adds the negation.
func atomicCode(op ir.RMWOp) (code uint64, ok bool) {
	if op == ir.RMWSub {
		op = ir.RMWAdd
	}
	i := slices.Index([]ir.RMWOp{ir.RMWAdd, ir.RMWAnd, ir.RMWOr, ir.RMWXor, ir.RMWMin, ir.RMWMax, ir.RMWUMin, ir.RMWUMax, ir.RMWXchg}, op)
	return uint64(i), i >= 0
}

func (l *lowerer) sharedAtomic(a *access, pointer ir.Value, t ir.Type) []ir.Value {
	if l.Info(l.TypeOf(pointer)).Space != groupSharedSpace {
		diag.Fail(l.Pos, "an atomic needs groupshared memory or a writable resource")
	}
	align := uint8(l.alignOf(t))
	return l.atomic(a, t, func(op ir.RMWOp, v ir.Value) ir.Value {
		return l.Emit(ir.Inst{Op: ir.OpAtomicRMW, Type: t, Sub: align, Aux: ir.Atomic{Ordering: ir.SeqCst, Op: op}.Aux()}, pointer, v)
	}, func(expected, v ir.Value) ir.Value {
		aux := ir.Atomic{Ordering: ir.SeqCst, Failure: ir.SeqCst}.Aux()
		return l.Extract(l.Emit(ir.Inst{Op: ir.OpCmpXchg, Type: l.Struct(t, ir.I1), Sub: align, Aux: aux}, pointer, expected, v), 0)
	})
}

// nameApart gives each variable a name that no other global has.
func (p *Program) nameApart(variables, functions []*ir.Global) {
	taken := map[string]bool{}
	for _, g := range functions {
		taken[g.Name] = true
	}
	for i, g := range variables {
		for g.Name = cmp.Or(g.Name, "variable"); taken[g.Name]; {
			g.Name += "." + strconv.Itoa(i)
		}
		taken[g.Name] = true
	}
}

func (p *Program) checkGroupShared(variables []*ir.Global) {
	const limit = 32 << 10
	total := uint64(0)
	for _, g := range variables {
		if p.SpaceOf(g) != groupSharedSpace {
			continue
		}
		p.onlyIn(g.Pos, compute, "groupshared memory")
		if total += p.layout.Size(g.Type); total > limit {
			diag.Fail(g.Pos, "this brings groupshared memory to %d bytes, which is past Direct3D's limit of %d", total, limit)
		}
	}
}
