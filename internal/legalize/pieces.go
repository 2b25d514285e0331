package legalize

// A value of an illegal type is in no block once it is lowered: it only names its parts. Blocks
// come in any order, so a use may ask for parts before the definition is reached. It then gets
// placeholders, which the definition replaces.

import (
	"math/big"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// pieces holds the parts of the values of one function.
type pieces struct {
	ends   []uint32 // by local Value: where its parts end in all, or 0 if it has none yet
	all    []ir.Value
	consts map[ir.Value][]ir.Value // outlives the function
}

func (p *pieces) reset() { p.ends, p.all = p.ends[:0], p.all[:0] }

func (p *pieces) set(v ir.Value, parts []ir.Value) {
	p.all = append(p.all, parts...)
	p.ends = setAt(p.ends, int(v), uint32(len(p.all)))
}

func (p *pieces) has(v ir.Value) bool { return int(v) < len(p.ends) && p.ends[v] != 0 }

// parts returns the parts of a value of an illegal type. The caller must not change them.
func (l *legalizer) parts(v ir.Value) []ir.Value {
	if v = l.Current(v); v.IsConst() {
		return l.constParts(v)
	}
	types := l.formOf(l.TypeOf(v)).parts
	if !l.pieces.has(v) {
		l.pieces.set(v, mapped(types, l.placeholder))
	}
	end := int(l.pieces.ends[v])
	return l.pieces.all[end-len(types) : end : end]
}

// placeholder returns a value that something must replace, unless its type is illegal and it is given parts.
func (l *legalizer) placeholder(t ir.Type) ir.Value { return l.NewInst(ir.Inst{Type: t}) }

// join returns the value of an illegal type that has these parts.
func (l *legalizer) join(t ir.Type, parts ...ir.Value) ir.Value {
	v := l.placeholder(t)
	l.pieces.set(v, parts)
	return v
}

// joinEach is join with the part of each index and type that part gives.
func (l *legalizer) joinEach(t ir.Type, part func(i int, t ir.Type) ir.Value) ir.Value {
	types := l.formOf(t).parts
	parts := make([]ir.Value, len(types))
	for i := range parts {
		parts[i] = part(i, types[i])
	}
	return l.join(t, parts...)
}

// replace makes every use of old, and of the parts that it has handed out, a use of with.
func (l *legalizer) replace(old, with ir.Value) {
	if l.Current(with) == old {
		with = l.Poison(l.TypeOf(old)) // Only in unreachable code can a value be its own operand.
	}
	if l.pieces.has(old) {
		actual := l.parts(with)
		for i, promised := range l.parts(old) {
			l.replace(promised, actual[i])
		}
	}
	l.Replace(old, with)
}

func (l *legalizer) constParts(c ir.Value) []ir.Value {
	if parts := l.pieces.consts[c]; parts != nil {
		return parts
	}
	t := l.ConstType(c)
	form := l.formOf(t)
	parts := make([]ir.Value, len(form.parts))
	for i, part := range form.parts {
		switch kind := l.ConstKind(c); {
		case kind == ir.ConstPoison:
			parts[i] = l.Poison(part)
		case kind == ir.ConstNull, kind == ir.ConstUndef: // An undef part would not be zero-extended.
			parts[i] = l.Zero(part)
		case kind != ir.ConstAggregate:
			parts[i] = l.BigConst(part, new(big.Int).Rsh(l.BigBits(c), uint(i*limbBits)))
		case l.Kind(t) != ir.KindVector:
			parts[i] = l.Aggregate(part, mapped(l.Context.Operands(c), l.pack))
		case l.Kind(part) == ir.KindVector:
			parts[i] = l.Aggregate(part, l.Context.Operands(c)[form.starts[i]:form.starts[i+1]])
		default:
			parts[i] = l.Context.Operands(c)[form.starts[i]]
		}
	}
	if l.pieces.consts == nil {
		l.pieces.consts = map[ir.Value][]ir.Value{}
	}
	l.pieces.consts[c] = parts
	return parts
}

// pack returns v in its carrier.
func (l *legalizer) pack(v ir.Value) ir.Value {
	t := l.TypeOf(v)
	if !l.is(t, illegal) {
		return v
	}
	parts := mapped(l.parts(v), l.pack)
	if len(parts) == 1 {
		return parts[0]
	}
	return l.Compose(l.carrier(t), parts...)
}

// unpack returns the value of type t that a carrier holds.
func (l *legalizer) unpack(carried ir.Value, t ir.Type) ir.Value {
	if !l.is(t, illegal) {
		return carried
	}
	if parts := l.formOf(t).parts; len(parts) == 1 {
		return l.join(t, l.unpack(carried, parts[0]))
	}
	return l.joinEach(t, func(i int, part ir.Type) ir.Value { return l.unpack(l.Extract(carried, i), part) })
}
