package link

// Which of two globals of one name stays ("Linkage Types" and "Comdats" in LLVM's Language Reference).

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A strength orders globals: the stronger stays, and of two equals the earlier.
type strength uint8

const (
	weakReference strength = iota
	reference
	copyForInlining
	discardable
	replaceable
	tentative
	final
)

func strengthOf(g *ir.Global) strength {
	if g.IsDeclaration() && g.Linkage != ir.ExternWeak {
		return reference
	}
	return [...]strength{
		ir.ExternWeak: weakReference, ir.AvailableExternally: copyForInlining,
		ir.LinkOnce: discardable, ir.LinkOnceODR: discardable, ir.Weak: replaceable, ir.WeakODR: replaceable,
		ir.Common: tentative, ir.External: final, ir.Appending: final,
	}[g.Linkage]
}

// choose returns the global that a name stands for, once later has joined earlier, which may be nil.
func (l *linker) choose(earlier, later *ir.Global) *ir.Global {
	if earlier == nil {
		return later
	}
	if earlier.Kind != later.Kind && earlier.Kind != ir.Alias && later.Kind != ir.Alias {
		clash(earlier, later, "%v is a function in one module and a variable in another", later).Raise()
	}
	if earlier.Linkage == ir.Appending || later.Linkage == ir.Appending {
		return l.concatenate(earlier, later)
	}
	chosen := earlier
	switch a, b := strengthOf(earlier), strengthOf(later); {
	case a == final && b == final:
		clash(earlier, later, "%v is defined twice", later).
			WithRemedy("remove one definition, or make it static or inline").Raise()
	case a == tentative && b == tentative:
		if l.layout.Size(later.Type) > l.layout.Size(earlier.Type) {
			chosen = later
		}
		chosen.Align = max(earlier.Align, later.Align)
	case a <= reference && b <= reference:
		if b > a {
			chosen = later
		}
		chosen.Constant = earlier.Constant && later.Constant
	case b > a:
		chosen = later
	}
	chosen.UnnamedAddr = earlier.UnnamedAddr && later.UnnamedAddr
	chosen.Visibility = narrower(earlier.Visibility, later.Visibility)
	return chosen
}

// clash makes an error at the later of two globals, with a note at the earlier.
func clash(earlier, later *ir.Global, format string, args ...any) *diag.Error {
	return diag.Errorf(later.Pos, format, args...).WithNote(earlier.Pos, "the other %v is here", earlier)
}

func narrower(a, b ir.Visibility) ir.Visibility {
	if a == ir.Hidden || b == ir.DefaultVisibility {
		return a
	}
	return b
}

// concatenate appends the elements of later to those of earlier.
func (l *linker) concatenate(earlier, later *ir.Global) *ir.Global {
	switch {
	case later.IsDeclaration():
		return earlier
	case earlier.IsDeclaration():
		return later
	case earlier.Linkage != later.Linkage:
		clash(earlier, later, "%v has appending linkage in only one module", later).Raise()
	}
	elements, more := l.elements(earlier), l.elements(later)
	if elem := l.Info(earlier.Type).Elem; elem != l.Info(later.Type).Elem {
		for i, v := range more {
			if more[i] = l.recast(v, elem); more[i] == ir.None {
				clash(earlier, later, "%v holds %s here, and %s in another module", later,
					l.TypeString(l.Info(later.Type).Elem), l.TypeString(elem)).Raise()
			}
		}
	}
	setElements(l.Context, earlier, append(elements, more...))
	return earlier
}

// recast returns v as a constant of type t, or None. The two may differ only in address spaces,
// which versions of clang choose differently for llvm.used and its kin.
func (l *linker) recast(v ir.Value, t ir.Type) ir.Value {
	from, to := l.Info(l.ConstType(v)), l.Info(t)
	switch {
	case from == to:
		return v
	case from.Kind == ir.KindPointer && to.Kind == ir.KindPointer:
		if l.IsZero(v) {
			return l.Zero(t)
		}
		if v = withoutCasts(l.Context, v); l.ConstType(v) == t {
			return v
		}
		return l.Expr(ir.Inst{Op: ir.OpAddrSpaceCast, Type: t}, v)
	case from.Kind != ir.KindStruct || to.Kind != ir.KindStruct || len(from.Members) != len(to.Members):
		return ir.None
	}
	parts := make([]ir.Value, len(to.Members))
	for i, member := range to.Members {
		if parts[i] = l.Part(v, uint64(i)); parts[i] != ir.None {
			parts[i] = l.recast(parts[i], member)
		}
	}
	if slices.Contains(parts, ir.None) {
		return ir.None
	}
	return l.Aggregate(t, parts)
}

func withoutCasts(c *ir.Context, v ir.Value) ir.Value {
	for c.ConstKind(v) == ir.ConstExpr && c.ExprInst(v).Op.IsCast() {
		v = c.Operands(v)[0]
	}
	return v
}

// elements returns those of a variable that is an array.
func (l *linker) elements(g *ir.Global) []ir.Value {
	const limit = 1 << 24 // A few bytes of zeroinitializer could ask for any amount.
	length := l.Info(g.Type).Len
	if length > limit || l.ConstKind(g.Init) == ir.ConstExpr {
		diag.Fail(g.Pos, "%v cannot be appended to: the limit is a plain array of %d elements", g, limit)
	}
	elements := make([]ir.Value, length)
	for i := range elements {
		elements[i] = l.Part(g.Init, uint64(i))
	}
	return elements
}

func setElements(c *ir.Context, g *ir.Global, elements []ir.Value) {
	g.Type, g.Hints = c.Array(c.Info(g.Type).Elem, uint64(len(elements))), ir.NoType
	g.Init = c.Aggregate(g.Type, elements)
}

// A group is one module's members of a comdat.
type group struct {
	comdat *ir.Comdat
	leader *ir.Global // the member with the comdat's name, or else the first
}

// selectComdats keeps one group of each name, and makes declarations of the members of the others.
func (l *linker) selectComdats(mods []*ir.Module) {
	kept := map[string]group{}
	for _, m := range mods {
		for _, later := range groupsOf(m) {
			if earlier, ok := kept[later.comdat.Name]; !ok || l.prefersLater(earlier, later) {
				kept[later.comdat.Name] = later
			}
		}
	}
	for _, m := range mods {
		for _, g := range m.Globals {
			if g.Comdat == nil {
				continue
			}
			if winner := kept[g.Comdat.Name].comdat; winner.Selection == ir.SelectNoDeduplicate {
				g.Comdat = winner
			} else if g.Comdat != winner {
				discard(g)
			}
		}
	}
}

func groupsOf(m *ir.Module) (groups []group) {
	index := map[*ir.Comdat]int{}
	for _, g := range m.Globals {
		if g.Comdat == nil {
			continue
		}
		if i, ok := index[g.Comdat]; !ok {
			index[g.Comdat], groups = len(groups), append(groups, group{g.Comdat, g})
		} else if g.Name == g.Comdat.Name {
			groups[i].leader = g
		}
	}
	return groups
}

func (l *linker) prefersLater(earlier, later group) bool {
	size := func(g *ir.Global) uint64 {
		if g.Kind != ir.Variable {
			clash(earlier.leader, later.leader, "the comdat $%s is chosen by its data, but %v is no variable", later.comdat.Name, g).Raise()
		}
		return l.layout.Size(g.Type)
	}
	var fault string
	switch a, b := earlier.comdat.Selection, later.comdat.Selection; {
	case max(a, b) == ir.SelectLargest && min(a, b) != ir.SelectExactMatch:
		return size(later.leader) > size(earlier.leader)
	case a != b:
		fault = "selection kind"
	case (a == ir.SelectSameSize || a == ir.SelectExactMatch) && size(earlier.leader) != size(later.leader):
		fault = "size"
	case a == ir.SelectExactMatch && earlier.leader.Init != later.leader.Init:
		fault = "content"
	default:
		return false
	}
	clash(earlier.leader, later.leader, "the comdat $%s has another %s in another module", later.comdat.Name, fault).Raise()
	return false
}

// discard takes g out of its comdat. A local member stays, since nothing could take its place.
func discard(g *ir.Global) {
	if g.Comdat = nil; isVisible(g) {
		g.Body, g.Init, g.Linkage, g.Metadata = nil, ir.None, ir.External, nil
	}
}
