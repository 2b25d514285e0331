package logical

// Finding, in the type of a root, the part that an offset names.

import (
	"slices"
	"sort"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// A step is one index of a path: a sum of offsets, to be divided by a stride.
type step struct {
	sum
	stride int64
}

// A spot is a part of a root, and an offset into it.
type spot struct {
	path []step
	t    ir.Type
	sum
}

// A walker descends through types.
type walker struct {
	*ir.Context
	layout *layout.Layout
	steps  *[]step // holds the paths that descend returns, until it is emptied
}

// descend returns the outermost part of t that an access of type want can use as it is, or else the
// scalar that holds the offset. It fails if the offset is in padding, or if the indices could lead
// to parts that have different paths.
func (w walker) descend(t ir.Type, at place, want ir.Type) (s spot, ok bool) {
	depth := int(w.Info(t).Depth)
	all := slices.Grow(*w.steps, depth)
	s, *w.steps = spot{path: all[len(all) : len(all) : len(all)+depth], t: t, sum: at.sum}, all[:len(all)+depth]
	for member := at.member; !w.serves(s, want); member = 0 {
		switch info := w.Info(s.t); info.Kind {
		case ir.KindStruct:
			ok = w.enterMember(&s, info, member)
		case ir.KindArray, ir.KindVector:
			ok = w.enterElement(&s, info)
		default:
			scalar := info.Kind == ir.KindInt || info.Kind == ir.KindFloat
			return s, scalar && s.terms == nil && uint64(s.constant) < w.layout.StoreSize(s.t)
		}
		if !ok {
			return s, false
		}
	}
	return s, true
}

// serves reports whether a spot is a value of a type, or one bitcast away from it.
func (w walker) serves(s spot, want ir.Type) bool {
	if s.constant != 0 || s.terms != nil || want == ir.NoType {
		return false
	}
	isNumber := func(t ir.Type) bool {
		info := w.ScalarInfo(t)
		return info.Kind == ir.KindFloat || info.Kind == ir.KindInt && info.Bits > 1
	}
	return s.t == want || isNumber(s.t) && isNumber(want) && w.layout.Bits(s.t) == w.layout.Bits(want)
}

func allBounded(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.bounded })
}

func (w walker) enterMember(s *spot, info *ir.TypeInfo, member int64) bool {
	n, offset := len(info.Members), s.constant
	switch {
	case member != 0:
		offset = member - 1
	case n > 0 && w.layout.Size(info.Members[n-1]) == w.layout.Size(s.t) && w.layout.Offset(s.t, n-1) == 0:
		offset = 0 // The one member is all there is.
	case !allBounded(s.terms):
		return false
	}
	i := sort.Search(n, func(i int) bool { return int64(w.layout.Offset(s.t, i)) > offset }) - 1
	if i < 0 {
		return false
	}
	s.constant -= int64(w.layout.Offset(s.t, i))
	s.path, s.t = append(s.path, step{sum{constant: int64(i)}, 1}), info.Members[i]
	return true
}

func (w walker) enterElement(s *spot, info *ir.TypeInfo) bool {
	stride := int64(w.layout.Offset(s.t, 1))
	if stride <= 0 || info.Kind == ir.KindVector && info.Elem == ir.I1 {
		return false
	}
	inner := (s.constant%stride + stride) % stride
	index, rest := sum{s.constant - inner, s.terms}, []term(nil)
	if slices.ContainsFunc(s.terms, func(t term) bool { return t.stride%stride != 0 }) {
		index.terms = nil
		for _, t := range s.terms {
			if t.stride%stride == 0 {
				index.terms = append(index.terms, t)
			} else {
				rest = append(rest, t)
			}
		}
	}
	outside := index.terms == nil && info.Len != 0 && uint64(index.constant/stride) >= info.Len
	s.path, s.t, s.sum = append(s.path, step{index, stride}), info.Elem, sum{inner, rest}
	return allBounded(rest) && !outside
}

// direct returns the part of a root that one instruction can access as a value of type t.
func (w walker) direct(m *Memory, root ir.Type, at place, t ir.Type) (spot, bool) {
	if m.Host && w.Info(t).IsAggregate() {
		return spot{}, false
	}
	s, ok := w.descend(root, at, t)
	return s, ok && w.serves(s, t)
}

// A cell is a scalar of a root that holds some bytes of an access.
type cell struct {
	spot
	bytes uint64
}

// cells returns the scalars that hold so many bytes from a place.
func (w walker) cells(root ir.Type, at place, bytes uint64) (cells []cell, ok bool) {
	for bytes > 0 {
		s, ok := w.descend(root, at, ir.NoType)
		if !ok || s.t == ir.I1 {
			return nil, false
		}
		n := min(bytes, w.layout.StoreSize(s.t)-uint64(s.constant))
		cells, at.sum, bytes = append(cells, cell{s, n}), at.plus(n), bytes-n
	}
	return cells, true
}

// split returns the type of the parts that an access is made of, if it is wider than a word.
func (w walker) split(t ir.Type) (parts ir.Type, ok bool) {
	const wordBits = 32
	if info := w.Info(t); info.Bits > wordBits {
		return w.Vector(ir.I32, int(info.Bits/wordBits)), true
	} else if info.Bits > 0 {
		return t, false
	}
	return t, true
}

// fits reports whether the declared type of a root serves an access.
func (w walker) fits(m *Memory, at place, t ir.Type, stores bool) bool {
	if _, ok := w.direct(m, m.Type, at, t); ok {
		return true
	}
	if whole, ok := w.split(t); ok {
		info := w.Info(whole)
		for i := range info.NumParts() {
			part := at
			part.sum = at.plus(w.layout.Offset(whole, int(i)))
			if !w.fits(m, part, info.Part(i), stores) {
				return false
			}
		}
		return true
	}
	cells, ok := w.cells(m.Type, at, w.layout.StoreSize(t))
	return ok && !(stores && m.Shared && slices.ContainsFunc(cells, func(c cell) bool {
		return c.bytes < w.layout.StoreSize(c.t) && c.t != ir.I32 // Only a word has the atomics to change a part of it.
	}))
}
