package legalize

// This file says which types are legal, and what stands for a value of any other. Each form takes
// one step towards legality: an i100 is one i128, which in turn is two i64.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// The limits on what is taken apart, which keep the code for one instruction within reason.
const (
	maxIntBits = 4096
	maxLanes   = 4096
)

// limbBits is the width of the pieces of a wide integer.
const limbBits = 64

// A form is how the values of an illegal type are held:
//
//	an integer of a whole number of limbs  those limbs, from the lowest
//	any other integer                      the next wider one, zero-extended
//	bfloat                                 its bits, in an i16
//	a vector                               shorter vectors and single lanes, from the first lane
//	an aggregate                           its carrier
type form struct {
	parts  []ir.Type
	starts []int // of a vector: the first lane of each part, and then the number of lanes

	// carrier is one legal type that holds all the parts, for a signature or a member.
	carrier ir.Type
}

func (l *legalizer) isLegal(t ir.Type) bool {
	switch info := l.Info(t); info.Kind {
	case ir.KindInt:
		return t == ir.I1 || isStandard(info.Bits) || l.target.Int(info.Bits)
	case ir.KindFloat:
		return t != ir.BFloat || l.target.BFloat
	case ir.KindVector:
		return !l.is(info.Elem, illegal) && l.target.Vector(info.Elem, int(info.Len))
	case ir.KindArray:
		return !l.is(info.Elem, illegal) && info.Len > 0
	case ir.KindStruct, ir.KindFunc:
		return !l.is(info.Elem, illegal) && !slices.ContainsFunc(info.Members, func(t ir.Type) bool { return l.is(t, illegal) })
	}
	return true
}

// isStandard reports whether every target has arithmetic of a width.
func isStandard(bits uint32) bool { return bits == standardWidth(bits) && bits <= limbBits }

// standardWidth rounds a width up to a standard one, or to a whole number of limbs.
func standardWidth(bits uint32) uint32 {
	for width := uint32(8); width < limbBits; width *= 2 {
		if bits <= width {
			return width
		}
	}
	return (bits + limbBits - 1) / limbBits * limbBits
}

// width returns the width of a number, or of each lane.
func (l *legalizer) width(t ir.Type) uint32 { return l.ScalarInfo(t).Bits }

// withWidth returns the integers of a width in the shape of t.
func (l *legalizer) withWidth(t ir.Type, bits uint32) ir.Type { return l.WithScalar(t, l.Int(bits)) }

// isWide reports whether t is an integer that is held in limbs.
func (l *legalizer) isWide(t ir.Type) bool {
	info := l.Info(t)
	return info.Kind == ir.KindInt && info.Bits%limbBits == 0 && l.is(t, illegal)
}

// isPromoted reports whether t is an integer that is held in a wider one.
func (l *legalizer) isPromoted(t ir.Type) bool {
	info := l.Info(t)
	return info.Kind == ir.KindInt && info.Bits%limbBits != 0 && l.is(t, illegal)
}

// isSplit reports whether t is a vector that is held in parts.
func (l *legalizer) isSplit(t ir.Type) bool { return l.is(t, illegal) && l.Kind(t) == ir.KindVector }

// formOf returns the form of an illegal type.
func (l *legalizer) formOf(t ir.Type) *form {
	if known := l.forms[t]; known != nil {
		return known
	}
	f := new(form)
	switch info := l.Info(t); {
	case info.Bits > maxIntBits:
		l.refuseSize(t, maxIntBits, "bits")
	case l.isWide(t):
		f.parts = slices.Repeat([]ir.Type{ir.I64}, int(info.Bits/limbBits))
	case info.Kind == ir.KindVector:
		f.parts, f.starts = l.partition(t)
	case info.Kind == ir.KindArray && info.Len > 0:
		f.parts = []ir.Type{l.Array(l.carrier(info.Elem), info.Len)}
	case info.IsAggregate():
		f.parts = []ir.Type{l.Struct(mapped(info.Members, l.carrier)...)}
	default:
		f.parts = []ir.Type{l.Int(standardWidth(info.Bits))}
	}
	if carriers := mapped(f.parts, l.carrier); len(carriers) == 1 {
		f.carrier = carriers[0]
	} else {
		f.carrier = l.Struct(carriers...)
	}
	l.forms[t] = f
	return f
}

// checkSize refuses a type past the limits, before anything of its size is made.
func (l *legalizer) checkSize(t ir.Type) {
	if l.is(t, illegal) {
		l.formOf(t)
	}
}

// partition cuts a vector into the longest legal ones, and single lanes.
func (l *legalizer) partition(t ir.Type) (parts []ir.Type, starts []int) {
	elem, lanes := l.Scalar(t), l.Lanes(t)
	if lanes > maxLanes {
		l.refuseSize(t, maxLanes, "lanes")
	}
	for start, n := 0, lanes; start < lanes; start += n {
		n = min(n, lanes-start)
		for n > 1 && (l.is(elem, illegal) || !l.target.Vector(elem, n)) {
			n--
		}
		parts, starts = append(parts, l.lanesOf(elem, n)), append(starts, start)
	}
	return parts, append(starts, lanes)
}

// lanesOf returns a vector of n lanes, or the scalar for one.
func (l *legalizer) lanesOf(elem ir.Type, n int) ir.Type {
	if n == 1 {
		return elem
	}
	return l.Vector(elem, n)
}

// carrier returns the one legal type that can hold a value of type t.
func (l *legalizer) carrier(t ir.Type) ir.Type {
	if !l.is(t, illegal) {
		return t
	}
	return l.formOf(t).carrier
}

func (l *legalizer) refuseSize(t ir.Type, limit int, unit string) {
	diag.Errorf(l.Pos, "a value of type %s exceeds the limit of %d %s", l.TypeString(t), limit, unit).
		WithRemedy("keep the data in memory and work on it in smaller pieces").Raise()
}

// mapped returns the results of f on each item.
func mapped[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
