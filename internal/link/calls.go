package link

// Calls of a function that another module declares with another type. Each compilation numbers
// clashing names of structs in its own way, so one C type may be two types here.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// adaptCalls gives the direct calls of these functions their callee's type.
func (l *linker) adaptCalls(callees map[*ir.Global]bool) {
	same := shapes{l.Context, map[[2]ir.Type]bool{}}
	for _, f := range l.Funcs() {
		misfits := func(v ir.Value) bool { return callees[f.Callee(v)] && f.Call(v).Type != f.Callee(v).Type }
		for v := range f.All() {
			if !misfits(v) {
				continue
			}
			f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
				if misfits(v) && same.adaptable(f, v) {
					return adaptCall(b, v)
				}
				return v
			})
			break
		}
	}
}

// shapes compares types without regard to the names of structs.
type shapes struct {
	*ir.Context
	known map[[2]ir.Type]bool
}

func (s shapes) equal(a, b ir.Type) bool {
	x, y := s.Info(a), s.Info(b)
	if a == b || !x.IsAggregate() || x.Kind != y.Kind {
		return a == b
	}
	equal, ok := s.known[[2]ir.Type{a, b}]
	if !ok {
		equal = x.Packed == y.Packed && x.Len == y.Len && s.equal(x.Elem, y.Elem) && slices.EqualFunc(x.Members, y.Members, s.equal)
		s.known[[2]ir.Type{a, b}] = equal
	}
	return equal
}

// adaptable reports whether a call differs from its callee only in the names of structs. It fails
// on any other difference but one: an image or a sampler is a pointer up to LLVM 16 and a target
// type since, which a back end makes one type again.
func (s shapes) adaptable(f *ir.Func, v ir.Value) bool {
	callee := f.Callee(v)
	signature := s.Info(callee.Type)
	passed := []ir.Type{f.Insts[v].Type}
	for _, arg := range f.CallArgs(v) {
		passed = append(passed, f.TypeOf(arg))
	}
	wanted := append([]ir.Type{signature.Elem}, signature.Members...)
	if signature.Variadic {
		passed = passed[:min(len(passed), len(wanted))]
	}
	if slices.EqualFunc(passed, wanted, s.equal) {
		return true
	}
	if slices.EqualFunc(passed, wanted, func(a, b ir.Type) bool {
		x, y := s.Kind(a), s.Kind(b)
		return s.equal(a, b) || min(x, y) == ir.KindPointer && max(x, y) == ir.KindTarget
	}) {
		return false
	}
	diag.Errorf(f.Insts[v].Pos, "%v is called as %s, but has the type %s in another module", callee,
		s.TypeString(s.FuncType(passed[0], passed[1:]...)), s.TypeString(callee.Type)).
		WithNote(callee.Pos, "the other %v is here", callee).WithRemedy("declare it alike in both").Raise()
	return false
}

// adaptCall replaces a call with one of its callee's type, and returns the result in the old type.
func adaptCall(b *ir.Builder, v ir.Value) ir.Value {
	callee, args, result := b.Callee(v), slices.Clone(b.Args(v)), b.Insts[v].Type
	signature := b.Info(callee.Type)
	for i, t := range signature.Members {
		args[1+i] = reinterpret(b, args[1+i], t)
	}
	call := b.Copy(b.Func, v, args...)
	b.Insts[call].Type, b.Call(call).Type = signature.Elem, callee.Type
	return reinterpret(b, call, result)
}

// reinterpret passes a value through memory, which takes three instructions whatever its size.
func reinterpret(b *ir.Builder, v ir.Value, t ir.Type) ir.Value {
	if b.TypeOf(v) == t {
		return v
	}
	place := b.Alloca(t, 0)
	b.Store(place, v, 0)
	return b.Load(t, place, 0)
}
