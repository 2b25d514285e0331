package legalize

// SPIR-V for OpenCL cannot state an offset, so a type in memory must fall where the data layout
// says by itself. This file finds such a type for each, and encodes initializers in it.

import (
	"math/big"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A storage is a legal type of the same size as another, in the data layout and in the natural one.
type storage struct {
	t     ir.Type
	slots []int // of a struct: where each member went among the padding; nil if none moved
}

// checkDataLayout refuses a layout under which not even bytes and words lie as on a GPU.
func (l *legalizer) checkDataLayout() {
	padded := func(t ir.Type) bool { return l.layout.Size(t) != l.natural.Size(t) }
	if l.layout.BigEndian() || slices.ContainsFunc([]ir.Type{ir.I8, ir.I16, ir.I32, ir.I64, ir.Half, ir.Float, ir.Double, ir.Ptr}, padded) {
		diag.Errorf(l.module.Pos, "the data layout %q is big-endian or pads its scalars, unlike any GPU", l.module.DataLayout).
			WithRemedy("generate the module for a SPIR-V target").Raise()
	}
}

// stored returns the type that stands for t in memory.
func (l *legalizer) stored(t ir.Type) ir.Type {
	if !l.is(t, repacked) {
		return t
	}
	return l.storageOf(t).t
}

func (l *legalizer) storageOf(t ir.Type) storage {
	s, ok := l.storages[t]
	if ok {
		return s
	}
	switch info := l.Info(t); {
	case info.Kind == ir.KindStruct:
		s = l.storeStruct(t)
	case info.Kind == ir.KindArray && info.Len == 0 && !l.target.ExplicitLayout:
		s.t = l.Struct()
	case info.Kind == ir.KindArray && !l.is(info.Elem, repacked):
		return storage{t: t}
	case info.Kind == ir.KindArray:
		s.t = l.Array(l.stored(info.Elem), info.Len)
	case info.Kind == ir.KindFunc, l.isLegal(t) && l.Scalar(t) != ir.I1 && l.layout.Size(t) == l.natural.Size(t):
		return storage{t: t}
	case info.Kind == ir.KindVector && l.hasWholeLanes(t) && l.stored(info.Elem) == info.Elem:
		s.t = l.Array(info.Elem, l.layout.Size(t)/l.layout.Size(info.Elem))
	default:
		s.t = l.filler(l.layout.Size(t), l.layout.Align(t))
	}
	if s.t != t {
		l.storages[t] = s
	}
	return s
}

// hasWholeLanes reports whether the lanes of a vector lie as the elements of an array would.
func (l *legalizer) hasWholeLanes(vector ir.Type) bool {
	elem := l.Scalar(vector)
	return l.layout.Bits(elem) == 8*l.layout.Size(elem) && l.layout.Size(vector)%l.layout.Size(elem) == 0
}

// filler returns an integer or an array of them that takes so many bytes.
func (l *legalizer) filler(size uint64, align ir.Align) ir.Type {
	unit := min(align.At(size).Bytes(), limbBits/8)
	if unit == size {
		return l.Int(uint32(8 * unit))
	}
	return l.Array(l.Int(uint32(8*unit)), size/unit)
}

// storeStruct keeps a struct's shape if its members then fall in place, and else packs it with explicit padding.
func (l *legalizer) storeStruct(t ir.Type) storage {
	info := *l.Info(t)
	members := mapped(info.Members, l.stored)
	same := t
	if !slices.Equal(members, info.Members) {
		info.Members = members
		same = l.Intern(info)
	}
	fits := l.natural.Size(same) == l.layout.Size(t) && l.layout.Size(same) == l.layout.Size(t)
	for i := range members {
		fits = fits && l.natural.Offset(same, i) == l.layout.Offset(t, i) && l.layout.Offset(same, i) == l.layout.Offset(t, i)
	}
	if fits {
		return storage{t: same}
	}
	info.Members, info.Packed = nil, true
	var slots []int
	var end uint64
	padTo := func(offset uint64) {
		if offset > end {
			info.Members = append(info.Members, l.Array(ir.I8, offset-end))
		}
	}
	for i, member := range members {
		padTo(l.layout.Offset(t, i))
		slots, info.Members = append(slots, len(info.Members)), append(info.Members, member)
		end = l.layout.Offset(t, i) + l.layout.Size(member)
	}
	padTo(l.layout.Size(t))
	return storage{l.Intern(info), slots}
}

// alignOf returns the stated alignment, or else that of t.
func (l *legalizer) alignOf(stated ir.Align, t ir.Type) ir.Align {
	if stated != 0 {
		return stated
	}
	return l.layout.Align(t)
}

// isReserved reports whether g is a variable that no memory holds: the back end knows it by name.
func isReserved(g *ir.Global) bool {
	return strings.HasPrefix(g.Name, "llvm.") || strings.HasPrefix(g.Name, "__spirv_BuiltIn") || g.Section == "llvm.metadata"
}

// legalizeVariables gives each variable its stored type, and encodes its initializer in that.
func (l *legalizer) legalizeVariables() {
	for _, g := range l.module.Globals {
		if g.Kind != ir.Variable || isReserved(g) {
			continue
		}
		if l.Pos = g.Pos; g.Init != ir.None {
			g.Init = l.encode(g.Init)
		}
		if l.is(g.Type, repacked) {
			g.Type, g.Align, g.Hints = l.stored(g.Type), l.alignOf(g.Align, g.Type), ir.NoType
		}
	}
}

// encode returns a constant of the stored type with the bytes of c.
func (l *legalizer) encode(c ir.Value) ir.Value {
	if l.traitsOfConst(c)&(repacked|expression) == 0 {
		return c
	}
	if l.encoded[c] == ir.None {
		l.encoded[c] = l.encodeAnew(c)
	}
	return l.encoded[c]
}

func (l *legalizer) encodeAnew(c ir.Value) ir.Value {
	t := l.ConstType(c)
	s := l.storageOf(t)
	switch kind := l.ConstKind(c); {
	case kind == ir.ConstNull:
		return l.Zero(s.t)
	case l.IsUndef(c):
		return l.Undef(s.t)
	case kind == ir.ConstExpr:
		return l.encodeExpression(c)
	case kind != ir.ConstAggregate, l.Kind(t) == ir.KindVector && s.t != t && !(l.hasWholeLanes(t) && l.Info(s.t).Elem == l.Scalar(t)):
		return l.encodeBits(c, s.t)
	}
	info := l.Info(s.t)
	parts := make([]ir.Value, info.NumParts())
	for i := range parts {
		parts[i] = l.Zero(info.Part(uint64(i)))
	}
	for i, part := range l.Context.Operands(c) {
		if s.slots != nil {
			i = s.slots[i]
		}
		parts[i] = l.encode(part)
	}
	return l.Aggregate(s.t, parts)
}

// encodeBits spreads the bits of a number or a vector over a filler.
func (l *legalizer) encodeBits(c ir.Value, filler ir.Type) ir.Value {
	t, lanes := l.ConstType(c), []ir.Value{c}
	if l.Kind(t) == ir.KindVector {
		lanes = l.Context.Operands(c)
	}
	width := l.layout.Bits(l.Scalar(t))
	bytes := make([]byte, l.layout.Size(t)) // from the lowest
	for i, lane := range lanes {
		if kind := l.ConstKind(lane); kind == ir.ConstExpr || kind == ir.ConstGlobal {
			l.refuseInitializer(t)
		} else if kind == ir.ConstInt || kind == ir.ConstFloat {
			at, bits := uint64(i)*width, l.BigBits(lane)
			for j, b := range reversed(bits.Lsh(bits, uint(at%8)).Bytes()) {
				bytes[at/8+uint64(j)] |= b
			}
		}
	}
	unit := choose(l.Kind(filler) == ir.KindArray, l.Info(filler).Elem, filler)
	var units []ir.Value
	for chunk := range slices.Chunk(bytes, int(l.width(unit)/8)) {
		units = append(units, l.BigConst(unit, new(big.Int).SetBytes(reversed(chunk))))
	}
	if unit == filler {
		return units[0]
	}
	return l.Aggregate(filler, units)
}

func reversed(bytes []byte) []byte {
	slices.Reverse(bytes)
	return bytes
}

// encodeExpression keeps an expression of legal types. A GEP over any other becomes a byte offset.
func (l *legalizer) encodeExpression(c ir.Value) ir.Value {
	in, operands := l.ExprInst(c), l.Context.Operands(c)
	unusual := func(operand ir.Value) bool { return l.traitsOfConst(operand)&piecewise != 0 }
	if in.Op == ir.OpGEP && (l.is(in.ElemType(), repacked) || slices.ContainsFunc(operands, unusual)) {
		offset := l.walkGEP(in.ElemType(), operands[1:], func(ir.Type, ir.Value) { l.refuseInitializer(in.ElemType()) })
		in.Aux, operands = uint32(ir.I8), []ir.Value{operands[0], l.Const(l.address(in.Type), offset)}
	}
	if l.is(in.Type, piecewise) {
		l.refuseInitializer(in.Type)
	}
	if i := slices.IndexFunc(operands, unusual); i >= 0 {
		l.refuseInitializer(l.ConstType(operands[i]))
	}
	return l.Expr(in, mapped(operands, l.encode)...)
}

func (l *legalizer) refuseInitializer(t ir.Type) {
	diag.Errorf(l.Pos, "an initializer cannot compute with an address in type %s", l.TypeString(t)).
		WithRemedy("store the value from a kernel instead").Raise()
}
