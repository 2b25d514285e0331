package bitcode

// A constants block, of the module or of a function. Numbers and data are made at once. Aggregates
// and expressions may name later constants, so they wait until the end of the block.

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

type constantScratch struct {
	compounds []compound // in the order of their numbers
	operands  []uint64
	stack     []ir.Value // the parts of the constants that are being made
}

// A compound is a constant that waits for its operands.
type compound struct {
	number uint64
	code   bitstream.Code
	inst   ir.Inst // of an expression; Start and Count are in constantScratch.operands
}

func (d *decoder) readConstants(block bitstream.Block) {
	s := &d.constants
	s.compounds, s.operands = s.compounds[:0], s.operands[:0]
	t := ir.I32
	for code := range d.Records(block) {
		if code != constSetType {
			d.values = append(d.values, slot{value: d.readConstant(code, t), typ: t})
			continue
		}
		switch t = d.takeType(); d.Kind(t) {
		case ir.KindVoid, ir.KindLabel, ir.KindMetadata, ir.KindFunc:
			d.Malformed("a constant cannot have the type %s", d.TypeString(t))
		}
	}
	for i := range s.compounds {
		d.resolveCompound(&s.compounds[i], 1)
	}
}

// readConstant returns the constant of the current record, or None if it has to wait.
func (d *decoder) readConstant(code bitstream.Code, t ir.Type) ir.Value {
	switch code {
	case constNull:
		return d.Zero(t)
	case constUndef:
		return d.Undef(t)
	case constPoison:
		return d.Poison(t)
	case constInteger, constByte:
		d.requireScalar(t, ir.KindInt)
		return d.SignedConst(t, signed(d.Take()))
	case constWideInteger, constWideByte:
		d.requireScalar(t, ir.KindInt)
		for i, word := range d.Ops {
			d.Ops[i] = uint64(signed(word))
		}
		return d.BigConst(t, fromWords(d.Ops...))
	case constFloat:
		return d.readFloat(t)
	case constString, constData:
		return d.sequence(t, d.Ops)
	case constCString:
		return d.sequence(t, append(d.Ops, 0))
	case constAsm, constAsmUntyped, constAsmNoUnwind:
		return d.readAsm(code)
	case constBlockAddress:
		d.unsupported("blockaddress")
	}
	s := &d.constants
	c := compound{uint64(len(d.values)), code, ir.Inst{Type: t, Pos: d.Pos(), Start: uint32(len(s.operands))}}
	s.operands = append(s.operands, d.readCompound(code, &c.inst)...)
	c.inst.Count = uint32(len(s.operands)) - c.inst.Start
	s.compounds = append(s.compounds, c)
	return ir.None
}

func (d *decoder) requireScalar(t ir.Type, kind ir.TypeKind) {
	if d.ScalarInfo(t).Kind != kind {
		d.wrongConstant(d.Pos(), t)
	}
}

func (d *decoder) wrongConstant(pos diag.Pos, t ir.Type) {
	d.MalformedAt(pos, "a constant does not fit its type %s", d.TypeString(t))
}

// fromWords returns the number with these 64-bit words, from the lowest up.
func fromWords(words ...uint64) *big.Int {
	bytes := make([]byte, 8*len(words))
	for i := range bytes {
		bytes[len(bytes)-1-i] = byte(words[i/8] >> (i % 8 * 8))
	}
	return new(big.Int).SetBytes(bytes)
}

func (d *decoder) readFloat(t ir.Type) ir.Value {
	d.requireScalar(t, ir.KindFloat)
	first := d.Take()
	switch d.Scalar(t) {
	case ir.X86FP80: // The high 64 bits come before the low 16.
		return d.BigConst(t, fromWords(first<<16|d.Take()&0xFFFF, first>>48))
	case ir.FP128, ir.PPCFP128:
		return d.BigConst(t, fromWords(first, d.Take()))
	}
	return d.Const(t, first)
}

// sequence returns the array or vector of numbers that have these bits.
func (d *decoder) sequence(t ir.Type, elements []uint64) ir.Value {
	info := d.Info(t)
	if kind := d.Kind(info.Elem); kind != ir.KindInt && kind != ir.KindFloat || info.Len != uint64(len(elements)) {
		d.wrongConstant(d.Pos(), t)
	}
	parts := slices.Grow(d.constants.stack[:0], len(elements))
	for _, bits := range elements {
		parts = append(parts, d.Const(info.Elem, bits))
	}
	d.constants.stack = parts[:0]
	return d.Aggregate(t, parts)
}

func (d *decoder) readAsm(code bitstream.Code) ir.Value {
	const hasSideEffects = 1
	if code == constAsm {
		d.takeType()
	}
	return d.Asm(ir.InlineAsm{
		SideEffects: d.Take()&hasSideEffects != 0,
		Text:        d.text(d.TakeMany(d.Take())),
		Constraints: d.text(d.TakeMany(d.Take())),
	})
}

// readCompound fills in the operation of an expression, and returns the numbers of the operands.
func (d *decoder) readCompound(code bitstream.Code, in *ir.Inst) (operands []uint64) {
	switch code {
	case constAggregate:
		return d.Rest()
	case constLocalEquivalent, constNoCFI:
		return d.TakeMany(2)[1:]
	case constUnary:
		in.Op = ir.OpFNeg
		return d.TakeMany(2)[1:]
	case constBinary:
		in.Op = d.binaryOp(d.Take(), in.Type)
		operands = d.TakeMany(2)
		in.Flags = binaryFlags(in.Op, d.Optional())
	case constCast:
		in.Op = d.castOp(d.Take())
		return d.TakeMany(2)[1:]
	case constCompare:
		operands = d.TakeMany(3)[1:]
		in.Op, in.Sub = d.comparison(d.Take())
	case constSelect:
		in.Op = ir.OpSelect
		return d.TakeMany(3)
	case constExtractElement:
		in.Op = ir.OpExtractElement
		return withoutTypes(d.TakeMany(4))
	case constInsertElement:
		in.Op = ir.OpInsertElement
		return slices.Delete(d.TakeMany(4), 2, 3)
	case constShuffle:
		in.Op = ir.OpShuffleVector
		return d.TakeMany(3)
	case constResizingShuffle:
		in.Op = ir.OpShuffleVector
		return d.TakeMany(4)[1:]
	case constPlainGEP, constInBoundsGEP, constInRangeIndexGEP, constInRangeGEP, constGEP:
		return d.readConstantGEP(code, in)
	default:
		d.unknown("constant record", uint64(code))
	}
	return operands
}

func (d *decoder) readConstantGEP(code bitstream.Code, in *ir.Inst) []uint64 {
	in.Op, in.Aux = ir.OpGEP, uint32(d.takeType())
	switch code {
	case constInBoundsGEP:
		in.Flags = ir.InBounds
	case constInRangeIndexGEP:
		in.Flags = gepFlags(d.Take() & 1)
	case constInRangeGEP:
		in.Flags = gepFlags(d.Take())
		d.skipRange(d.Take())
	case constGEP:
		in.Flags = gepFlags(d.Take())
	}
	if d.Left() < 2 || d.Left()%2 != 0 {
		d.Malformed("a constant getelementptr lacks an operand")
	}
	return withoutTypes(d.Rest())
}

// withoutTypes keeps the values of pairs of a type and a value, in place.
func withoutTypes(pairs []uint64) []uint64 {
	for i := range len(pairs) / 2 {
		pairs[i] = pairs[2*i+1]
	}
	return pairs[:len(pairs)/2]
}

// resolveCompound makes a constant that is within depth-1 others. The limit on depth also ends a cycle.
func (d *decoder) resolveCompound(c *compound, depth int) {
	s, result := &d.constants, &d.values[c.number]
	if result.value != ir.None {
		return
	}
	base := len(s.stack)
	for _, number := range s.operands[c.inst.Start:][:c.inst.Count] {
		if inner := d.waitingCompound(number); inner != nil {
			if depth >= ir.MaxDepth {
				tooDeep(c.inst.Pos, "a constant")
			}
			d.resolveCompound(inner, depth+1)
		}
		operand := d.constantAt(number, c.inst.Pos)
		s.stack = append(s.stack, operand.value)
		result.depth = max(result.depth, operand.depth+1)
	}
	if result.depth >= ir.MaxDepth {
		tooDeep(c.inst.Pos, "a constant")
	}
	result.value = d.makeCompound(c, s.stack[base:])
	s.stack = s.stack[:base]
}

func (d *decoder) waitingCompound(number uint64) *compound {
	if number >= uint64(len(d.values)) || d.values[number].value != ir.None {
		return nil
	}
	compounds := d.constants.compounds
	i, found := slices.BinarySearchFunc(compounds, number, func(c compound, n uint64) int { return cmp.Compare(c.number, n) })
	if !found {
		return nil
	}
	return &compounds[i]
}

func (d *decoder) makeCompound(c *compound, operands []ir.Value) ir.Value {
	t := c.inst.Type
	switch {
	case c.code == constAggregate:
		info := d.Info(t)
		fits := info.NumParts() == uint64(len(operands)) && (info.IsAggregate() || info.Kind == ir.KindVector)
		for i, part := range operands {
			fits = fits && d.ConstType(part) == info.Part(uint64(i))
		}
		if !fits {
			d.wrongConstant(c.inst.Pos, t)
		}
		return d.Aggregate(t, operands)
	case c.inst.Op == ir.OpInvalid, c.inst.Op == ir.OpBitCast && d.ConstType(operands[0]) == t:
		if d.ConstType(operands[0]) != t {
			d.wrongConstant(c.inst.Pos, t)
		}
		return operands[0]
	}
	return d.Expr(c.inst, operands...)
}
