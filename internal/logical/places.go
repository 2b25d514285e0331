package logical

// Reducing pointers and handles to places.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type worker struct {
	Target
	layout *layout.Layout
	graph  cfg.Graph

	memories map[ir.Type]Memory
	spare    []place
	steps    []step // for the paths of the current access
}

func (w *worker) memoryOf(handle ir.Type) Memory {
	memory, ok := w.memories[handle]
	if !ok {
		if memory = w.Resource(w.layout, handle); w.memories == nil {
			w.memories = map[ir.Type]Memory{}
		}
		w.memories[handle] = memory
	}
	return memory
}

func (fn *function) walker() walker { return walker{fn.Context, fn.layout, &fn.steps} }

// A function is one body, between its analysis and its rewriting.
type function struct {
	*worker
	*ir.Func
	pos diag.Pos

	places    []*place // by Value
	constants map[ir.Value]*place
	roots     []*root // in the order of first use
	rootByKey map[key]*root
	merges    []*merge
	stored    []ir.Value // the handles that are stored in memory
	edges     map[ir.Block][]phiInput
	accesses  int
	copies    bool   // it holds a memcpy or the like
	varies    []bool // by Value: it derives from a NonUniformIndex; nil if none does
}

// A key tells roots apart: an alloca, a global's address or null; or else a binding.
type key struct {
	value   ir.Value
	binding Binding
}

type root struct {
	key
	Memory
	number int     // in the function
	alone  []*root // a list of only this
	demands
	view *view
}

// A term is an index times a stride in bytes.
type term struct {
	index   ir.Value
	stride  int64
	bounded bool // the index stays inside the array that it steps through
}

// A sum is an offset in bytes. It counts modulo 2³².
type sum struct {
	constant int64
	terms    []term // shared, so never changed in place
}

func (s sum) plus(bytes uint64) sum { return sum{s.constant + int64(bytes), s.terms} }

// A place is what a pointer points to, or what a handle names. One of root and merge is set,
// unless it is undefined.
type place struct {
	root  *root
	merge *merge // whose offset is to be added
	sum
	member   int64    // one more than the offset of a member of the root that the place cannot leave
	slot     ir.Value // the index into an array of resources
	texel    ir.Value // the coordinates, or the row of a root whose steps are rows
	channels int      // of the texel, if the front end says
}

// analyse returns nil for a function that touches no memory.
func (w *worker) analyse(f *ir.Func) *function {
	fn := &function{worker: w, Func: f}
	if fn.findPlaces(); fn.copies {
		fn.splitCopies()
		fn.findPlaces()
	}
	if fn.places == nil && fn.constants == nil {
		return nil
	}
	for v := range f.All() {
		if access, ok := fn.accessOf(v); ok {
			fn.pos = f.Insts[v].Pos
			fn.noteDemands(v, access)
			fn.accesses++
		}
	}
	return fn
}

func (fn *function) isReference(v ir.Value) bool {
	t := fn.TypeOf(v)
	if t <= ir.Ptr {
		return t == ir.Ptr
	}
	info := fn.ScalarInfo(t)
	return info.Kind == ir.KindPointer || info.Kind == ir.KindTarget
}

func (fn *function) findPlaces() {
	*fn = function{worker: fn.worker, Func: fn.Func}
	if len(fn.Blocks) > 1 {
		fn.graph.Reset(fn.Func)
		fn.Reorder(fn.graph.Order())
	}
	for v := range fn.All() {
		in := &fn.Insts[v]
		fn.pos = in.Pos
		switch {
		case fn.isReference(v):
			fn.define(v, fn.placeOfInst(v, *in, fn.Args(v)))
		case in.Op == ir.OpStore && fn.isHandle(fn.TypeOf(fn.Args(v)[1])):
			fn.stored = append(fn.stored, fn.Args(v)[1])
		case in.Op == ir.OpIntrinsic:
			fn.copies = fn.copies || SplitsCopy(fn.Func, v)
			if fn.IntrinsicOf(v) == ir.NonUniformIndex && fn.varies == nil {
				fn.findVarying()
			}
		}
		if op := fn.Insts[v].Op; op >= ir.OpLoad && op != ir.OpCall && op != ir.OpDebug || op == ir.OpICmp || op == ir.OpPtrToInt {
			fn.placeConstants(v)
		}
	}
	fn.solveMerges()
}

// placeConstants finds the places of the constant pointers that an instruction uses.
func (fn *function) placeConstants(v ir.Value) {
	if fn.IntrinsicOf(v) == ir.HandleFromBinding {
		return // Its name is no memory.
	}
	for _, arg := range fn.Args(v) {
		if arg.IsConst() && fn.isReference(arg) {
			fn.placeOf(arg)
		}
	}
}

func (fn *function) define(v ir.Value, p place) *place {
	const chunk = 64
	if len(fn.spare) == 0 {
		fn.spare = make([]place, chunk)
	}
	stored := &fn.spare[0]
	*stored, fn.spare = p, fn.spare[1:]
	switch {
	case v.IsLocal():
		scratch.Extend(&fn.places, len(fn.Insts))[v] = stored
	case fn.constants == nil:
		fn.constants = map[ir.Value]*place{v: stored}
	default:
		fn.constants[v] = stored
	}
	return stored
}

// placeOf returns nil for an instruction that has not been reached yet.
func (fn *function) placeOf(v ir.Value) *place {
	if v.IsLocal() {
		return scratch.Extend(&fn.places, int(v)+1)[v]
	}
	if p := fn.constants[v]; p != nil {
		return p
	}
	p := fn.define(v, place{})
	switch fn.ConstKind(v) {
	case ir.ConstGlobal:
		*p = fn.placeOfGlobal(fn.GlobalOf(v))
	case ir.ConstNull:
		p.root = fn.root(key{value: fn.Zero(ir.Ptr)}, func() Memory { return Memory{} })
	case ir.ConstExpr:
		*p = fn.placeOfInst(v, fn.ExprInst(v), fn.Context.Operands(v))
	}
	return p
}

func (fn *function) root(k key, describe func() Memory) *root {
	r := fn.rootByKey[k]
	if r == nil {
		r = &root{key: k, Memory: describe(), number: len(fn.roots)}
		if fn.rootByKey == nil {
			fn.rootByKey = map[key]*root{}
		}
		r.alone, fn.rootByKey[k], fn.roots = []*root{r}, r, append(fn.roots, r)
	}
	return r
}

func (fn *function) resource(b Binding) *root {
	return fn.root(key{binding: b}, func() Memory { return fn.memoryOf(b.Type) })
}

func (fn *function) placeOfGlobal(g *ir.Global) place {
	if member, ok := fn.Members[g]; ok {
		offset := int64(member.Offset)
		return place{root: fn.resource(member.Binding), sum: sum{constant: offset}, member: offset + 1}
	}
	if g.Kind != ir.Variable {
		diag.Fail(fn.pos, "a shader cannot take the address of %v", g)
	}
	return place{root: fn.root(key{value: g.Addr}, func() Memory { return fn.Variable(fn.layout, g) })}
}

func (fn *function) placeOfInst(v ir.Value, in ir.Inst, args []ir.Value) place {
	if fn.Kind(in.Type) == ir.KindVector {
		diag.Fail(fn.pos, "a shader cannot have a vector of pointers")
	}
	switch in.Op {
	case ir.OpAlloca:
		return fn.placeOfAlloca(v)
	case ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpFreeze:
		return *fn.placeOf(args[0])
	case ir.OpGEP:
		p := *fn.placeOf(args[0])
		if len(args) > 1 {
			fn.addIndex(&p, args[1], fn.layout.Size(in.ElemType()), false)
			fn.descend(&p, in.ElemType(), args[2:], false)
		}
		return fn.shorten(v, p)
	case ir.OpPhi, ir.OpSelect:
		return fn.newMerge(v, fn.firstInput(args))
	case ir.OpLoad:
		if fn.isHandle(in.Type) {
			return fn.newMerge(v, &place{})
		}
	case ir.OpIntrinsic:
		return fn.placeOfIntrinsic(v, fn.CallArgs(v))
	}
	fn.failOn(in.Op)
	return place{}
}

func (fn *function) failOn(op ir.Op) {
	if op == ir.OpLoad || op == ir.OpStore {
		diag.Errorf(fn.pos, "a shader cannot keep a pointer in memory").
			WithRemedy("keep it in a local variable that is indexed only by constants, or keep an index in its place").Raise()
	}
	diag.Errorf(fn.pos, "a shader cannot have a pointer or a resource in this %s, because addresses are logical", op).
		WithRemedy("use an index into an array").Raise()
}

func (fn *function) placeOfAlloca(v ir.Value) place {
	t := fn.Insts[v].ElemType()
	count, ok := fn.Uint(fn.Args(v)[0])
	if !ok {
		diag.Fail(fn.pos, "a shader cannot have a variable whose size is not constant")
	}
	if count != 1 {
		t = fn.Array(t, count)
	}
	memory := Memory{Type: t, Size: max(fn.layout.Size(t), 1)}
	if fn.IsReference(t) {
		memory.Type = ir.NoType
	}
	return place{root: fn.root(key{value: v}, func() Memory { return memory })}
}

func (fn *function) placeOfIntrinsic(v ir.Value, args []ir.Value) place {
	switch id := fn.IntrinsicOf(v); id {
	case ir.HandleFromBinding:
		return place{root: fn.resource(BindingOf(fn.Func, v)), slot: args[3]}
	case ir.ResourceBasePointer:
		return *fn.placeOf(args[0])
	case ir.ResourcePointer:
		p, handle := *fn.placeOf(args[0]), fn.TypeOf(args[0])
		if memory := fn.memoryOf(handle); memory.Texel {
			p.texel = args[1]
			p.channels = int(fn.Call(v).Attrs.OfResult().Dereferenceable / fn.layout.Size(memory.Type))
			return p
		} else if memory.Step != 0 && memory.Step == memory.Row {
			p.texel = args[1]
			return p
		} else if memory.Step != 0 {
			fn.addIndex(&p, args[1], memory.Step, true)
			return p
		}
		if len(fn.Info(handle).Members) == 0 {
			diag.Fail(fn.pos, "a %s holds no memory", fn.TypeString(handle))
		}
		content := fn.Info(handle).Members[0]
		if fn.descend(&p, content, args[1:], true); layout.Arranged(fn.Context, content).Kind == ir.KindStruct {
			p.member = p.constant + 1
		}
		return p
	case ir.StructuredGEP:
		p := *fn.placeOf(args[0])
		fn.descend(&p, fn.Call(v).Attrs.OfParam(0).Type, args[1:], true)
		return fn.shorten(v, p)
	default:
		diag.Fail(fn.pos, "a shader cannot call %v, because addresses are logical", id)
		return place{}
	}
}

// BindingOf returns what a HandleFromBinding names.
func BindingOf(f *ir.Func, v ir.Value) Binding {
	args := f.CallArgs(v)
	return Binding{f.Insts[v].Type, args[0], args[1], args[2], args[4]}
}

func (fn *function) descend(p *place, t ir.Type, indices []ir.Value, bounded bool) {
	for _, index := range indices {
		info := layout.Arranged(fn.Context, t)
		if info.Kind == ir.KindArray || info.Kind == ir.KindVector {
			fn.addIndex(p, index, fn.layout.Offset(t, 1), bounded)
			t = info.Elem
			continue
		}
		i, ok := fn.Uint(index)
		if !ok || i >= info.NumParts() {
			diag.Fail(fn.pos, "this index selects no part of %s", fn.TypeString(t))
		}
		p.constant += int64(fn.layout.Offset(t, int(i)))
		t = info.Members[i]
	}
}

func (fn *function) addIndex(p *place, index ir.Value, size uint64, bounded bool) {
	stride := int64(size)
	for !bounded && fn.scales(index) {
		args := fn.Args(index)
		factor, _ := fn.Sint(args[1])
		if fn.OpOf(index) == ir.OpShl {
			factor = 1 << (factor & 63)
		}
		index, stride = args[0], stride*factor
	}
	if n, ok := fn.Sint(index); ok || fn.IsUndef(index) {
		p.constant += n * stride
	} else if stride != 0 {
		p.terms = append(slices.Clip(p.terms), term{index, stride, bounded})
	}
}

// scales reports whether v is exactly another value times a constant.
func (fn *function) scales(v ir.Value) bool {
	op := fn.OpOf(v)
	return (op == ir.OpMul || op == ir.OpShl) && fn.Insts[v].Flags&ir.NoSignedWrap != 0 &&
		fn.ConstKind(fn.Args(v)[1]) == ir.ConstInt
}

// shorten keeps a long chain of GEPs linear, by having its offset computed now and then.
func (fn *function) shorten(v ir.Value, p place) place {
	const maxTerms = 8
	if len(p.terms) <= maxTerms || !v.IsLocal() {
		return p
	}
	short := fn.newMerge(v, &p)
	short.merge.only = &p
	return short
}

func (fn *function) findVarying() {
	fn.varies = make([]bool, len(fn.Insts))
	varies := func(v ir.Value) bool { return v.IsLocal() && fn.varies[v] }
	for changed := true; changed; {
		changed = false
		for v := range fn.All() {
			if !fn.varies[v] && (fn.IntrinsicOf(v) == ir.NonUniformIndex || fn.movesHandle(v) || slices.ContainsFunc(fn.Args(v), varies)) {
				fn.varies[v], changed = true, true
			}
		}
	}
}
