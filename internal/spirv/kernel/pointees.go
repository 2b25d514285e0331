package kernel

// SPIR-V's pointers have pointees and LLVM's have none. Within a function, pointers that flow into one
// another form a class (by union-find), and the class takes the pointee with the best evidence.
// Any choice is right, since the emitter casts wherever types differ; a good one saves casts.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
)

// rank orders evidence. Uses outrank definitions: a value is defined once, and may be used often.
type rank uint8

const (
	unknown     rank = iota
	defined          // by an alloca, a GEP, a global or a signature
	passed           // to a function
	accessed         // by a load, a store or a GEP
	holdsHandle      // it points to a handle
	isHandle         // it is no pointer at all, but a handle of old IR
)

// A class is indexed by one of its values. Value 0 stands for what the function returns.
type class struct {
	parent   ir.Value // None at the root; else one more than the parent, which may be value 0
	evidence ir.Type  // the pointee, or the handle
	held     ir.Value // a pointer that is loaded or stored through this class
	rank     rank
	state    uint8
}

// The states of a class's evidence.
const (
	unsettled = iota
	settling
	settled
)

// maxPointerDepth ends types such as that of a pointer which is stored through itself.
const maxPointerDepth = 8

type inference struct {
	*ir.Context
	program  *program
	f        *ir.Func
	classes  []class
	pointers [][opencl.Generic + 1]ir.Type // by pointee and address space
}

func (n *inference) root(v ir.Value) ir.Value {
	for {
		parent := n.classes[v].parent
		if parent == ir.None {
			return v
		}
		if grandparent := n.classes[parent-1].parent; grandparent != ir.None {
			n.classes[v].parent = grandparent
		}
		v = parent - 1
	}
}

func (n *inference) suggest(v ir.Value, evidence ir.Type, r rank) {
	if v.IsConst() {
		return
	}
	if c := &n.classes[n.root(v)]; r > c.rank {
		c.evidence, c.rank = evidence, r
	}
}

// suggestType takes evidence from a refined type, which v meets in a call or a definition.
func (n *inference) suggestType(v ir.Value, t ir.Type, r rank) {
	switch info := n.Info(t); {
	case info.Kind == ir.KindTarget && n.program.oldHandles:
		n.suggest(v, t, isHandle)
	case info.Kind != ir.KindPointer:
	case n.Kind(info.Elem) == ir.KindTarget:
		n.suggest(v, info.Elem, holdsHandle)
	default:
		n.suggest(v, opencl.Pointee(n.Context, t), r)
	}
}

// join puts other, which may be a constant, in the class of v; and so too the pointers that they hold.
func (n *inference) join(v, other ir.Value) {
	if s := n.program.symbolAt(other); s != nil && s.Kind == ir.Variable {
		n.suggestType(v, s.refined, defined)
	}
	for other.IsLocal() {
		a, b := n.root(v), n.root(other)
		if a == b {
			return
		}
		kept, merged := &n.classes[min(a, b)], &n.classes[max(a, b)]
		merged.parent = min(a, b) + 1
		if merged.rank > kept.rank {
			kept.evidence, kept.rank = merged.evidence, merged.rank
		}
		if kept.held == ir.None {
			kept.held = merged.held
			return
		}
		v, other = kept.held, merged.held
	}
}

func (n *inference) access(pointer, value ir.Value, t ir.Type) {
	if !pointer.IsLocal() {
		return
	}
	n.suggest(pointer, t, accessed)
	if t >= ir.Ptr && value.IsLocal() && n.Kind(t) == ir.KindPointer {
		if c := &n.classes[n.root(pointer)]; c.held == ir.None {
			c.held = value
		} else {
			n.join(c.held, value)
		}
	}
}

func (n *inference) solve(s *symbol) {
	f, signature := s.Body, n.Info(s.refined)
	n.f = f
	scratch.Zero(&n.classes, len(f.Insts))
	for i, t := range signature.Members {
		n.suggestSlot(s, ir.Param(i), t, defined)
	}
	n.suggestSlot(s, ir.None, signature.Elem, passed)
	for v := range f.All() {
		n.observe(v, &f.Insts[v])
	}
	if n.program.oldHandles {
		for i := range n.classes {
			if c := &n.classes[i]; c.rank == holdsHandle && c.held != ir.None {
				n.suggest(c.held, c.evidence, isHandle)
			}
		}
	}
}

// suggestSlot takes no evidence from an opaque pointer that is still to be refined.
func (n *inference) suggestSlot(s *symbol, v ir.Value, t ir.Type, r rank) {
	if t >= ir.Ptr && (!s.open && s.builtin == nil || !n.program.isOpaque(t)) {
		n.suggestType(v, t, r)
	}
}

func (n *inference) observe(v ir.Value, in *ir.Inst) {
	f := n.f
	switch in.Op {
	case ir.OpLoad, ir.OpAtomicRMW:
		n.access(f.Operands[in.Start], v, in.Type)
	case ir.OpStore, ir.OpCmpXchg:
		value := f.Operands[in.Start+1]
		n.access(f.Operands[in.Start], value, f.TypeOf(value))
	case ir.OpAlloca:
		n.suggest(v, in.ElemType(), defined)
	case ir.OpGEP:
		if args := f.Args(v); !stepsBytes(n.Context, in.ElemType()) {
			n.suggest(args[0], in.ElemType(), accessed)
			n.suggest(v, indexedType(n.Context, in.ElemType(), args[1:]), defined)
		}
	case ir.OpPhi, ir.OpSelect, ir.OpFreeze, ir.OpBitCast, ir.OpAddrSpaceCast:
		n.observeFlow(v, v, in.Type)
	case ir.OpRet:
		n.observeFlow(ir.None, v, n.Info(f.Global.Type).Elem)
	case ir.OpIntrinsic:
		if f.Call(v).Intrinsic == ir.PtrAnnotation {
			n.join(v, f.Args(v)[0])
		}
	case ir.OpCall:
		n.observeCall(v)
	}
}

// observeFlow joins to, of type t, with the pointers among the operands of v.
func (n *inference) observeFlow(to, v ir.Value, t ir.Type) {
	if t < ir.Ptr || n.Kind(t) != ir.KindPointer {
		return
	}
	for _, arg := range n.f.Args(v) {
		if !arg.IsBlock() && n.Kind(n.f.TypeOf(arg)) == ir.KindPointer {
			n.join(to, arg)
		}
	}
}

func (n *inference) observeCall(v ir.Value) {
	s := n.program.callee(n.f, v)
	if s == nil {
		return
	}
	signature, args := n.Info(s.refined), n.f.CallArgs(v)
	for i, t := range signature.Members[:min(len(args), len(signature.Members))] {
		n.suggestSlot(s, args[i], t, passed)
	}
	n.suggestSlot(s, v, signature.Elem, defined)
	if s.builtin != nil && n.program.oldHandles && s.builtin.Samples() && args[0].IsLocal() {
		n.suggestType(v, opencl.Sampled(n.Context, signature.Members[0], n.classes[n.root(args[0])].evidence), defined)
	}
}

// stepsBytes reports whether a GEP over t says nothing of the pointee: optimizers write i8 or [N x i8]
// for any offset or stride.
func stepsBytes(c *ir.Context, t ir.Type) bool {
	return t == ir.I8 || t > ir.Ptr && c.Info(t).Elem == ir.I8 && c.Kind(t) == ir.KindArray
}

// indexedType returns what a GEP over t with these indices points to.
func indexedType(c *ir.Context, t ir.Type, indices []ir.Value) ir.Type {
	for _, index := range indices[min(1, len(indices)):] {
		info := c.Info(t)
		if t = info.Elem; info.Kind == ir.KindStruct {
			t = info.Part(c.Bits(c.SplatOf(index)))
		}
	}
	return t
}

// typeOf returns the refined type of v, a pointer of type t.
func (n *inference) typeOf(v ir.Value, t ir.Type) ir.Type {
	return n.typeAt(v, t, 0)
}

func (n *inference) typeAt(v ir.Value, t ir.Type, depth int) ir.Type {
	c := &n.classes[n.root(v)]
	if c.rank == isHandle {
		return c.evidence
	}
	if c.held != ir.None && c.state == unsettled && depth < maxPointerDepth && n.program.isOpaque(c.evidence) {
		c.state = settling
		held := n.typeAt(c.held, c.evidence, depth+1)
		if n.Info(held).Depth < maxPointerDepth || n.Kind(n.Info(held).Elem) != ir.KindPointer {
			c.evidence = held
		}
		c.state = settled
	}
	return n.pointerTo(c.evidence, n.Info(t).Space)
}

func (n *inference) pointerTo(pointee ir.Type, space ir.AddrSpace) ir.Type {
	if n.program.untyped {
		pointee = ir.NoType
	}
	if space > opencl.Generic {
		return opencl.PointerTo(n.Context, pointee, space)
	}
	cached := &scratch.Extend(&n.pointers, int(pointee)+1)[pointee][space]
	if *cached == ir.NoType {
		*cached = opencl.PointerTo(n.Context, pointee, space)
	}
	return *cached
}

// refine gives every pointer in the body of s its inferred type.
func (n *inference) refine(s *symbol) {
	n.solve(s)
	for i, t := range n.Info(s.refined).Members {
		if param := &n.f.Insts[ir.Param(i)]; param.Type == ir.I32 {
			param.Type = t // It may be a sampler.
		}
	}
	for i := range n.f.Insts {
		if in := &n.f.Insts[i]; in.Type >= ir.Ptr && n.Kind(in.Type) == ir.KindPointer {
			in.Type = n.typeOf(ir.Value(i), in.Type)
		}
	}
}
