package legalize

// This file works on vectors that are held in parts. Every rearrangement is a list of the lanes
// that make up the result, from which gather builds each part with as few instructions as it can.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A lane is a scalar, or a lane of a legal vector. The zero value is poison.
type lane struct {
	of    ir.Value
	index int
}

// laneAt returns lane i of any vector, or a scalar itself.
func (l *legalizer) laneAt(x ir.Value, i int) lane {
	t := l.TypeOf(x)
	if !l.isSplit(t) {
		return lane{l.Current(x), i}
	}
	starts := l.formOf(t).starts
	part, _ := slices.BinarySearch(starts, i+1)
	return lane{l.Current(l.parts(x)[part-1]), i - starts[part-1]}
}

func (l *legalizer) appendLanes(lanes []lane, x ir.Value, start, end int) []lane {
	for i := start; i < end; i++ {
		lanes = append(lanes, l.laneAt(x, i))
	}
	return lanes
}

// slice returns a run of the lanes of x: a scalar if it is one lane.
func (l *legalizer) slice(x ir.Value, start, end int) ir.Value {
	return l.gather(l.lanesOf(l.Scalar(l.TypeOf(x)), end-start), l.appendLanes(nil, x, start, end))
}

// vectorOf returns the vector of type t that holds the lanes of these scalars and vectors in turn.
func (l *legalizer) vectorOf(t ir.Type, runs []ir.Value) ir.Value {
	lanes := make([]lane, 0, l.Lanes(t))
	for _, run := range runs {
		lanes = l.appendLanes(lanes, run, 0, l.Lanes(l.TypeOf(run)))
	}
	return l.gather(t, lanes)
}

// gather returns the vector or scalar of type t that holds these lanes.
func (l *legalizer) gather(t ir.Type, lanes []lane) ir.Value {
	elem := l.Scalar(t)
	read := func(from lane) ir.Value {
		switch {
		case from.of == ir.None:
			return l.Poison(elem)
		case l.TypeOf(from.of) == elem:
			return from.of
		}
		return l.Extract(from.of, from.index)
	}
	switch {
	case t == elem:
		return read(lanes[0])
	case l.isSplit(t):
		starts := l.formOf(t).starts
		return l.joinEach(t, func(i int, part ir.Type) ir.Value { return l.gather(part, lanes[starts[i]:starts[i+1]]) })
	case !slices.ContainsFunc(lanes, func(from lane) bool { return from.of.IsLocal() }):
		return l.Aggregate(t, mapped(lanes, read))
	}
	result, mask := l.shuffleMost(t, lanes)
	for i, from := range lanes {
		if mask[i] < 0 && from.of != ir.None {
			result = l.Insert(result, read(from), i)
		}
	}
	return result
}

// shuffleMost takes the lanes that come from the first two vectors of one type. In the mask that
// it returns, the other lanes are negative.
func (l *legalizer) shuffleMost(t ir.Type, lanes []lane) (result ir.Value, mask []int) {
	var first, second ir.Value
	mask, inPlace := make([]int, len(lanes)), true
	for i, from := range lanes {
		switch mask[i] = -1; {
		case from.of == ir.None || l.Kind(l.TypeOf(from.of)) != ir.KindVector:
			continue
		case first == ir.None || from.of == first:
			first, mask[i] = from.of, from.index
		case from.of == second || second == ir.None && l.TypeOf(from.of) == l.TypeOf(first):
			second, mask[i] = from.of, from.index+l.Lanes(l.TypeOf(first))
		}
		inPlace = inPlace && (mask[i] == i || mask[i] < 0)
	}
	switch {
	case first == ir.None:
		return l.Poison(t), mask
	case inPlace && l.TypeOf(first) == t:
		return first, mask
	case second == ir.None:
		second = first
	}
	return l.Shuffle(first, second, mask...), mask
}

// splitVectorOf returns the type of a vector in v's result or operands that is held in parts, or NoType.
func (l *legalizer) splitVectorOf(v ir.Value) ir.Type {
	result := l.Insts[v].Type
	if l.isSplit(result) {
		return result
	}
	for _, arg := range l.Args(v) {
		if t := l.TypeOf(arg); l.isSplit(t) {
			return t
		}
	}
	if l.OpOf(v) == ir.OpIntrinsic {
		if i := slices.IndexFunc(l.Info(result).Members, l.isSplit); i >= 0 {
			return l.Info(result).Members[i]
		}
	}
	return ir.NoType
}

// byLanes repeats an operation that treats each lane on its own, on each part of a vector type.
func (l *legalizer) byLanes(v ir.Value, vector ir.Type) ir.Value {
	return l.byRuns(v, l.formOf(vector).starts)
}

// byRuns repeats v on the lanes between each two starts. An intrinsic may give a struct of vectors.
func (l *legalizer) byRuns(v ir.Value, starts []int) ir.Value {
	t := l.Insts[v].Type
	members := l.Info(t).Members
	runs := make([]ir.Value, len(starts)-1)
	for i := range runs {
		shorten := func(t ir.Type) ir.Type { return l.lanesOf(l.Scalar(t), starts[i+1]-starts[i]) }
		args := mapped(l.Args(v), func(arg ir.Value) ir.Value {
			if l.Kind(l.TypeOf(arg)) != ir.KindVector {
				return arg
			}
			return l.slice(arg, starts[i], starts[i+1])
		})
		if l.Kind(t) == ir.KindStruct {
			runs[i] = l.like(v, l.Struct(mapped(members, shorten)...), args...)
		} else {
			runs[i] = l.like(v, shorten(t), args...)
		}
	}
	if l.Kind(t) != ir.KindStruct {
		return l.vectorOf(t, runs)
	}
	results := make([]ir.Value, len(members))
	for i, member := range members {
		results[i] = l.vectorOf(member, mapped(runs, func(run ir.Value) ir.Value { return l.Extract(run, i) }))
	}
	return l.Compose(t, results...)
}

func (l *legalizer) lowerShuffle(v ir.Value) ir.Value {
	t, args := l.Insts[v].Type, l.Args(v)
	l.checkSize(t)
	length := uint64(l.Lanes(l.TypeOf(args[0])))
	lanes := make([]lane, l.Lanes(t))
	for i := range lanes {
		if n, ok := l.Uint(l.Part(args[2], uint64(i))); ok && l.ConstKind(args[n/length]) != ir.ConstPoison {
			lanes[i] = l.laneAt(args[n/length], int(n%length))
		}
	}
	return l.gather(t, lanes)
}

func (l *legalizer) lowerExtractElement(v ir.Value) ir.Value {
	t, x, index := l.Insts[v].Type, l.Args(v)[0], l.zext(l.Args(v)[1], ir.I32)
	if !l.isSplit(l.TypeOf(x)) {
		return l.like(v, t, x, index)
	}
	if i, ok := l.Uint(index); ok && i < uint64(l.Lanes(l.TypeOf(x))) {
		return l.slice(x, int(i), int(i)+1)
	}
	result := ir.None
	for i, part := range l.parts(x) {
		inside, within := l.locate(index, l.TypeOf(x), i)
		if within != ir.None {
			part = l.like(v, t, part, within)
		}
		if i > 0 {
			part = l.Select(inside, part, result)
		}
		result = part
	}
	return result
}

func (l *legalizer) lowerInsertElement(v ir.Value) ir.Value {
	t, args := l.Insts[v].Type, l.Args(v)
	index := l.zext(args[2], ir.I32)
	if !l.isSplit(t) {
		return l.like(v, t, args[0], args[1], index)
	}
	old, starts := l.parts(args[0]), l.formOf(t).starts
	n, known := l.Uint(index)
	return l.joinEach(t, func(i int, part ir.Type) ir.Value {
		if known && (n < uint64(starts[i]) || n >= uint64(starts[i+1])) {
			return old[i]
		}
		inside, within := l.locate(index, t, i)
		if within == ir.None {
			return l.Select(inside, args[1], old[i])
		}
		return l.Select(inside, l.like(v, part, old[i], args[1], within), old[i])
	})
}

// locate returns whether part i of a vector type holds the lane at index. If that part is a vector
// it also returns the index within it, which is kept in range since SPIR-V leaves any other undefined.
func (l *legalizer) locate(index ir.Value, t ir.Type, i int) (inside, within ir.Value) {
	starts := l.formOf(t).starts
	length := uint64(starts[i+1] - starts[i])
	if length == 1 {
		return l.CompareConst(ir.EQ, index, uint64(starts[i])), ir.None
	}
	within = l.BinaryConst(ir.OpSub, index, uint64(starts[i]))
	inside = l.CompareConst(ir.ULT, within, length)
	return inside, l.Select(inside, within, l.Zero(ir.I32))
}
