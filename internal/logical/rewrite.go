package logical

// Rewriting the users of pointers and handles, and deleting what made them.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type rewriter struct {
	*function
	b       *ir.Builder
	walk    walker
	block   ir.Block   // the one whose instructions are being visited
	varying bool       // the current pointer or handle is not uniform
	skipped []ir.Value // indices that were read through, and may now have no use
}

func (fn *function) rewrite() {
	r := &rewriter{function: fn, walk: fn.walker()}
	fn.findPhiInputs()
	// An access gains at most a handle, a base and a GEP, as a rule. Growing once spares the copies.
	fn.Insts, fn.Operands = slices.Grow(fn.Insts, 4*fn.accesses), slices.Grow(fn.Operands, 12*fn.accesses)
	fn.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		r.b, r.pos, r.steps = b, b.Pos, r.steps[:0]
		return r.visit(v)
	})
	r.dropSkipped()
	fn.RepairDebugRecords()
}

func (r *rewriter) visit(v ir.Value) ir.Value {
	op := r.Insts[v].Op
	if op.IsTerminator() {
		r.giveInputs(r.block)
		r.block++
	}
	switch {
	case op == ir.OpAlloca:
		r.Insts[v].Aux = uint32(r.places[v].root.view.t)
		r.SetArgs(v, r.Const(ir.I32, 1))
		return v
	case r.movesHandle(v):
		r.moveHandle(v)
		return ir.None
	case r.isReference(v):
		if m := r.places[v].merge; m != nil && m.value == v {
			r.placeMerge(m)
		}
		for _, arg := range r.Args(v) {
			if op := r.OpOf(arg); (op.IsBinary() || op.IsCast()) && !r.isReference(arg) {
				r.skipped = append(r.skipped, arg)
			}
		}
		return ir.None
	case op == ir.OpDebug:
		return v
	}
	args := r.Args(v)
	if op == ir.OpCall {
		args = args[1:]
	}
	if !slices.ContainsFunc(args, r.isReference) {
		return v
	}
	if a, ok := r.accessOf(v); ok {
		return r.eachRoot(args[0], r.Insts[v].Type, func(at place) ir.Value { return r.access(v, a, at) })
	}
	switch op {
	case ir.OpICmp:
		return r.compare(r.Insts[v].Predicate(), r.choiceOf(r.placeOf(args[0])), r.choiceOf(r.placeOf(args[1])))
	case ir.OpIntrinsic:
		return r.withHandles(v, slices.Clone(args), 0)
	}
	r.failOn(op)
	return ir.None
}

func (r *rewriter) isVarying(v ir.Value) bool { return int(v) < len(r.varies) && r.varies[v] }

// eachRoot builds a value of type t for the root that a pointer or a handle has, in a switch if it may have several.
func (r *rewriter) eachRoot(reference ir.Value, t ir.Type, build func(at place) ir.Value) ir.Value {
	c := r.choiceOf(r.placeOf(reference))
	roots, isNull := c.roots, func(root *root) bool { return r.IsZero(root.value) }
	if slices.ContainsFunc(roots, isNull) {
		roots = slices.DeleteFunc(slices.Clone(roots), isNull)
	}
	one := func(root *root) ir.Value {
		at := c.place
		at.root, r.varying = root, r.isVarying(reference)
		return build(at)
	}
	switch {
	case len(roots) == 1:
		return one(roots[0])
	case len(roots) == 0 && t == ir.Void: // The program is undefined if it comes here.
		return ir.None
	case len(roots) == 0:
		return r.Undef(t)
	}
	head, join := r.b.Block, r.NewBlock()
	targets, results := []ir.Value{c.which}, []ir.Value(nil)
	for i, root := range roots {
		if i > 0 {
			targets = append(targets, r.Const(ir.I32, uint64(root.number)))
		}
		r.b.Block = r.NewBlock()
		targets = append(targets, r.b.Block.Value())
		results = append(results, one(root), r.b.Block.Value())
		r.b.Br(join)
	}
	r.b.Block = head
	r.b.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void}, targets...)
	if r.b.Block = join; t == ir.Void {
		return ir.None
	}
	return r.b.Phi(t, results...)
}

// withHandles repeats an intrinsic with new handles in place of those from args[i] on.
func (r *rewriter) withHandles(v ir.Value, args []ir.Value, i int) ir.Value {
	original, t := r.Args(v), r.Insts[v].Type
	for i < len(args) && !r.isReference(original[i]) {
		i++
	}
	if i == len(args) {
		return r.b.Copy(r.Func, v, args...)
	}
	handle := original[i]
	if r.Kind(r.TypeOf(handle)) != ir.KindTarget {
		diag.Fail(r.pos, "a shader cannot call %v, because addresses are logical", r.IntrinsicOf(v))
	}
	build := func(at place) ir.Value {
		args[i] = r.handle(at)
		if r.IntrinsicOf(v) == ir.DimensionsX && !at.root.Texel {
			return r.elementCount(r.withHandles(v, args, i+1), at.root)
		}
		return r.withHandles(v, args, i+1)
	}
	c := r.choiceOf(r.placeOf(handle))
	if len(c.roots) < 2 || t == ir.Void || !r.IsConvergent(v) {
		return r.eachRoot(handle, t, build)
	}
	// A convergent operation cannot move into a branch. It only reads, so all lanes do it for every root.
	result := r.Undef(t)
	for _, root := range c.roots {
		at, chosen := c.place, r.b.CompareConst(ir.EQ, c.which, uint64(root.number))
		if at.root, r.varying = root, true; at.slot != ir.None {
			at.slot = r.b.Select(chosen, at.slot, r.Zero(ir.I32))
		}
		result = r.b.Select(chosen, build(at), result)
	}
	return result
}

// elementCount turns the length of a flat buffer into that of the array that it was declared as.
func (r *rewriter) elementCount(length ir.Value, root *root) ir.Value {
	declared := r.Info(root.binding.Type).Members[0]
	if !root.view.flat || r.Kind(declared) != ir.KindArray {
		return length
	}
	bytes := r.b.BinaryConst(ir.OpMul, length, r.layout.Offset(root.view.t, 1))
	if stride := r.layout.Offset(declared, 1); stride > 1 {
		return r.b.BinaryConst(ir.OpUDiv, bytes, stride)
	}
	return bytes
}

func (r *rewriter) slotOf(p place) ir.Value {
	if p.slot == ir.None {
		return r.Zero(ir.I32)
	}
	return r.index(p.slot)
}

func (r *rewriter) handle(at place) ir.Value {
	binding, slot := at.root.binding, r.slotOf(at)
	if binding.Type == ir.NoType {
		diag.Fail(r.pos, "this resource has no binding")
	}
	if r.varying && slot.IsLocal() && r.IntrinsicOf(slot) != ir.NonUniformIndex {
		slot = r.b.Intrinsic(ir.NonUniformIndex, ir.I32, slot)
	}
	t := binding.Type
	if info := *r.Info(t); !at.root.Texel && at.root.Step == 0 && len(info.Members) > 0 {
		info.Members = []ir.Type{at.root.view.t}
		t = r.Intern(info)
	}
	return r.b.Intrinsic(ir.HandleFromBinding, t, binding.Set, binding.Number, binding.Count, slot, binding.Name)
}

// compare orders pointers by their offsets, which means something only if they have one root.
func (r *rewriter) compare(p ir.Predicate, x, y choice) ir.Value {
	if x.texel != y.texel {
		diag.Fail(r.pos, "a shader cannot compare the addresses of two elements of this resource")
	}
	offsets := r.b.Compare(p, r.quotient(x.sum, 1), r.quotient(y.sum, 1))
	if p != ir.EQ && p != ir.NE {
		return offsets
	}
	join := ir.OpAnd
	if p == ir.NE {
		join = ir.OpOr
	}
	for _, pair := range [...][2]ir.Value{{r.rootNumber(x), r.rootNumber(y)}, {r.slotOf(x.place), r.slotOf(y.place)}} {
		if pair[0] != pair[1] {
			offsets = r.b.Binary(join, offsets, r.b.Compare(p, pair[0], pair[1]))
		}
	}
	return offsets
}

// quotient computes an offset divided by a number that divides each part of it.
func (r *rewriter) quotient(s sum, by int64) ir.Value {
	total := ir.None
	add := func(v ir.Value) {
		if total != ir.None {
			v = r.b.Binary(ir.OpAdd, total, v)
		}
		total = v
	}
	for _, t := range s.terms {
		v := r.index(t.index)
		if t.stride != by {
			v = r.b.BinaryConst(ir.OpMul, v, uint64(t.stride/by))
		}
		add(v)
	}
	if s.constant != 0 || total == ir.None {
		add(r.Const(ir.I32, uint64(s.constant/by)))
	}
	return total
}

// index returns an index as an i32. It reads through the widening to 64 bits that optimizers add,
// so that a shader needs 64-bit integers only if it computes with them.
func (r *rewriter) index(v ir.Value) ir.Value {
	const depth = 3
	return r.narrow(r.Current(v), depth)
}

func (r *rewriter) narrow(v ir.Value, depth int) ir.Value {
	if n, ok := r.Sint(v); ok {
		return r.Const(ir.I32, uint64(n))
	}
	if r.TypeOf(v) == ir.I64 && depth > 0 {
		switch op := r.OpOf(v); op {
		case ir.OpZExt, ir.OpSExt:
			return r.b.Resize(op, r.Current(r.Args(v)[0]), ir.I32)
		case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
			x, y := r.Args(v)[0], r.Args(v)[1]
			return r.b.Binary(op, r.narrow(r.Current(x), depth-1), r.narrow(r.Current(y), depth-1))
		case ir.OpShl:
			if by, ok := r.Uint(r.Args(v)[1]); ok && by < 32 {
				return r.b.BinaryConst(op, r.narrow(r.Current(r.Args(v)[0]), depth-1), by)
			}
		}
	}
	return r.b.Resize(ir.OpSExt, v, ir.I32)
}

// dropSkipped deletes the arithmetic that only the old pointers used.
func (r *rewriter) dropSkipped() {
	if r.skipped == nil {
		return
	}
	const deleted = -1
	uses := make([]int32, len(r.Insts))
	for v := range r.All() {
		for _, arg := range r.Args(v) {
			if arg.IsLocal() && r.Insts[v].Op != ir.OpDebug {
				uses[arg]++
			}
		}
	}
	for len(r.skipped) > 0 {
		v := scratch.Pop(&r.skipped)
		if op := r.OpOf(v); !(op.IsBinary() || op.IsCast()) || uses[v] != 0 || r.isReference(v) {
			continue
		}
		uses[v] = deleted
		for _, arg := range r.Args(v) {
			if arg.IsLocal() {
				uses[arg]--
				r.skipped = append(r.skipped, arg)
			}
		}
	}
	for b := range r.Blocks {
		block := &r.Blocks[b]
		block.Insts = slices.DeleteFunc(block.Insts, func(v ir.Value) bool { return uses[v] == deleted })
	}
}
