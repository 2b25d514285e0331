package legalize

// In OpenCL, address space 0 is the stack, so a variable there must move, and with it every pointer
// that may point to it. This file sorts the values that hold such pointers into classes that must
// share a space. All the pointers that pass through memory or through an integer are one class.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A fact is something that holds for a class of pointers.
type fact uint8

const (
	toVariable fact = 1 << iota // it may point to a variable that must move
	toMutable                   // and that is not a constant
	toStack                     // it may point to the stack, or to a function
	fixed                       // code that we cannot see shares it, so it must stay in space 0
	unconstant                  // it is written through, or cast to a space that holds no constants
	escapes                     // it may outlive the function that named the variable
	uncopyable                  // it is compared, or the variable is large: a copy is a last resort
)

// A class is an index into flow.parents.
type class uint32

const inMemory class = 1

type flow struct {
	*legalizer
	parents []class
	facts   []fact // of a class that is its own parent

	// classes holds the class of each variable that must move. For a function it holds that of its
	// result, which those of its values follow in order.
	classes  map[*ir.Global]class
	operands map[*ir.Value]class // of each operand that is a constant
	roots    map[class]bool      // the values that point to the stack whatever their class does
	casts    map[class]class     // for each addrspacecast, the class of its end in space 0
	matched  map[*ir.Call]bool   // the calls that have the type of their callee
	holding  map[ir.Type]bool
	mentions map[ir.Value]class
}

func (p *flow) newClasses(n int) class {
	first := class(len(p.parents))
	for i := range class(n) {
		p.parents, p.facts = append(p.parents, first+i), append(p.facts, 0)
	}
	return first
}

func (p *flow) find(c class) class {
	for p.parents[c] != c {
		c, p.parents[c] = p.parents[c], p.parents[p.parents[c]]
	}
	return c
}

// merge joins two classes and returns the result. Class 0 is none, and joins nothing.
func (p *flow) merge(a, b class) class {
	if a == 0 || b == 0 {
		return a | b
	}
	a, b = p.find(a), p.find(b)
	p.parents[b] = a
	p.facts[a] |= p.facts[b]
	return a
}

func (p *flow) note(c class, facts fact) {
	if c != 0 {
		p.facts[p.find(c)] |= facts
	}
}

// holds reports whether a value of type t holds a pointer into space 0.
func (p *flow) holds(t ir.Type) bool {
	holds, ok := p.holding[t]
	if !ok && t != ir.NoType {
		info := p.Info(t)
		holds = t == ir.Ptr || info.Kind != ir.KindTarget && (p.holds(info.Elem) || slices.ContainsFunc(info.Members, p.holds))
		p.holding[t] = holds
	}
	return holds
}

// local returns the class of a value of g, if its type t holds a pointer. None is g's result.
func (p *flow) local(g *ir.Global, v ir.Value, t ir.Type) class {
	return choose(p.holds(t), p.classes[g]+class(v), 0)
}

// mentioned joins the variables that a constant names, and returns their class.
func (p *flow) mentioned(c ir.Value) class {
	result, ok := p.mentions[c]
	if ok || p.Context.Operands(c) == nil && p.GlobalOf(c) == nil {
		return result
	}
	for _, part := range p.Context.Operands(c) {
		result = p.merge(result, p.mentioned(part))
	}
	g, t := p.GlobalOf(c), p.ConstType(c)
	switch {
	case g != nil && g.Kind == ir.Variable && p.classes[g] != 0:
		result = p.classes[g]
	case t == ir.Ptr && (g != nil || p.ExprInst(c).Op == ir.OpAddrSpaceCast):
		result = p.merge(result, p.newClasses(1))
		p.note(result, toStack)
	case g == nil && !p.holds(t): // A cast to another space or to an integer.
		p.note(result, escapes|choose(p.Info(t).Space == p.target.ConstantSpace, 0, unconstant))
	}
	p.mentions[c] = result
	return result
}

// operand returns the class of an operand, or 0.
func (p *flow) operand(f *ir.Func, arg *ir.Value) class {
	if !arg.IsConst() {
		return p.local(f.Global, *arg, f.TypeOf(*arg))
	}
	if p.operands[arg] == 0 && p.holds(p.ConstType(*arg)) {
		p.operands[arg] = p.merge(p.mentioned(*arg), p.newClasses(1))
		if p.GlobalOf(*arg) == nil && p.mentioned(*arg) != 0 {
			p.note(p.operands[arg], escapes) // No copy can stand inside a constant.
		}
	}
	return p.operands[arg]
}

// maxCopyBytes is the size of the largest constant that is readily copied to the stack.
const maxCopyBytes = 256

// trace finds the classes of the whole module, given the functions whose address is taken.
func (p *flow) trace(taken map[*ir.Global]bool) {
	p.newClasses(int(inMemory) + 1)
	p.note(inMemory, escapes)
	for _, g := range p.module.Globals {
		switch {
		case p.mustMove(g):
			p.classes[g] = p.newClasses(1)
			p.note(p.classes[g], toVariable|choose(g.Constant, 0, toMutable)|choose(p.layout.Size(g.Type) > maxCopyBytes, uncopyable, 0))
		case g.Body != nil:
			p.classes[g] = p.newClasses(len(g.Body.Insts))
		case g.Kind == ir.Function:
			p.classes[g] = p.newClasses(1 + len(p.Info(g.Type).Members))
		}
	}
	for _, g := range p.module.Globals {
		if g.Kind == ir.Function {
			p.traceSignature(g, taken[g])
		} else if !isReserved(g) {
			p.merge(inMemory, p.mentioned(g.Init))
		}
		if g.Body != nil {
			for v := range g.Body.All() {
				p.traceInst(g.Body, v)
			}
		}
	}
}

func (p *flow) traceSignature(g *ir.Global, taken bool) {
	info, imported := p.Info(g.Type), g.Body == nil && !p.isBuiltin(g)
	p.note(p.local(g, ir.None, info.Elem), escapes|choose(g.Body == nil || taken, toStack|fixed, 0))
	for i, t := range info.Members {
		switch param := p.local(g, ir.Param(i), t); {
		case imported:
			p.note(param, toStack|fixed)
		case g.Body != nil && (taken || g.IsKernel() || !g.Linkage.IsLocal() || g.Attrs.OfParam(i).Has(ir.ByVal)):
			p.note(param, toStack|choose(t == ir.Ptr && !info.Variadic, 0, fixed))
			p.roots[p.classes[g]+class(ir.Param(i))] = true
		}
	}
}

func (p *flow) traceInst(f *ir.Func, v ir.Value) {
	in, args := f.Insts[v], f.Args(v)
	result := p.local(f.Global, v, in.Type)
	// from joins the operands from the first on.
	from := func(first int) (joined class) {
		for i := first; i < len(args); i++ {
			joined = p.merge(joined, p.operand(f, &args[i]))
		}
		return joined
	}
	switch in.Op {
	case ir.OpDebug:
	case ir.OpAlloca:
		p.note(result, toStack)
		p.roots[result] = true
	case ir.OpAddrSpaceCast:
		p.casts[p.classes[f.Global]+class(v)] = result | from(0)
		p.note(result, toStack)
		p.note(from(0), escapes|choose(p.ScalarInfo(in.Type).Space == p.target.ConstantSpace, 0, unconstant))
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpVAArg:
		p.note(p.operand(f, &args[0]), choose(in.Op == ir.OpLoad && in.Atomic().Ordering == ir.NotAtomic, 0, unconstant))
		p.merge(inMemory, p.merge(result, from(1)))
	case ir.OpPtrToInt, ir.OpIntToPtr:
		p.merge(inMemory, p.merge(result, from(0)))
	case ir.OpRet:
		p.merge(p.local(f.Global, ir.None, p.Info(f.Global.Type).Elem), from(0))
	case ir.OpICmp:
		p.note(from(0), choose(slices.ContainsFunc(args, p.IsZero), 0, uncopyable))
	case ir.OpCall:
		p.traceCall(f, v, result)
	case ir.OpIntrinsic:
		p.traceIntrinsic(f, v, result)
	default:
		p.merge(result, from(0))
	}
}

func (p *flow) traceCall(f *ir.Func, v ir.Value, result class) {
	callee, args := calleeOf(f, v), f.CallArgs(v)
	if callee == nil {
		p.note(p.operand(f, &f.Args(v)[0]), toStack)
	}
	known := callee != nil && callee.Type == f.Call(v).Type
	if p.matched[f.Call(v)] = known; known {
		p.merge(result, p.local(callee, ir.None, f.TypeOf(v)))
	} else {
		p.note(result, toStack|fixed)
	}
	for i := range args {
		switch arg := p.operand(f, &args[i]); {
		case arg == 0, byValue(f, v, i).Has(ir.ByVal): // The callee gets a copy.
		case known && i < len(p.Info(callee.Type).Members):
			p.merge(arg, p.local(callee, ir.Param(i), f.TypeOf(args[i])))
		case !known || !p.isBuiltin(callee):
			p.note(arg, toStack|fixed)
		}
	}
}

// byValue returns the attributes that say whether a call passes a copy of what argument i points to.
func byValue(f *ir.Func, v ir.Value, i int) ir.Attrs {
	if callee := calleeOf(f, v); callee != nil && callee.Attrs.OfParam(i).Has(ir.ByVal) {
		return callee.Attrs.OfParam(i)
	}
	return f.Call(v).Attrs.OfParam(i)
}

// traceIntrinsic relies on each pointer of an intrinsic being an overload, which may have any space.
func (p *flow) traceIntrinsic(f *ir.Func, v ir.Value, result class) {
	id, args := f.Call(v).Intrinsic, f.CallArgs(v)
	classes := make([]class, len(args))
	for i := range args {
		classes[i] = p.operand(f, &args[i])
	}
	switch id {
	case ir.MemCpy, ir.MemCpyInline, ir.MemMove, ir.MemSet, ir.MemSetInline:
		p.note(classes[0], unconstant)
	case ir.MaskedStore, ir.MaskedScatter, ir.MaskedCompressStore:
		p.note(classes[1], unconstant)
		p.merge(inMemory, classes[0])
	case ir.MaskedLoad, ir.MaskedGather, ir.MaskedExpandLoad:
		p.merge(inMemory, p.merge(result, classes[2]))
	case ir.StackSave, ir.StructuredAlloca:
		p.note(result, toStack)
		p.roots[result] = true
	case ir.PtrAnnotation:
		p.merge(result, classes[0])
	default:
		for _, arg := range classes {
			p.merge(result, choose(result != 0, arg, 0))
		}
	}
}
