package fold_test

import (
	"math/rand/v2"
	"testing"

	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

var (
	integers = []ir.Type{ir.I1, ir.I8, ir.I16, ir.I32, ir.I64}
	floats   = []ir.Type{ir.Half, ir.BFloat, ir.Float, ir.Double}
)

type generator struct {
	*rand.Rand
	*ir.Builder
}

func pick[T any](g generator, items ...T) T { return items[g.IntN(len(items))] }

// number favours runs of ones and zeros, which give the ties, denormals and extremes.
func (g generator) number(t ir.Type) ir.Value {
	width := int(g.Info(t).Bits)
	runs := func(edges int) (bits uint64) {
		for range edges {
			bits ^= 1<<g.IntN(width+1) - 1
		}
		return bits
	}
	return g.Const(t, pick(g, g.Uint64(), runs(2), runs(4), g.Uint64()&^runs(1)^1, g.Uint64N(9)))
}

func (g generator) operation() ir.Value {
	n, x := pick(g, integers...), pick(g, floats...)
	between := func(first, last ir.Op) ir.Op { return first + ir.Op(g.IntN(int(last-first)+1)) }
	switch g.IntN(11) {
	case 0:
		return g.Binary(between(ir.OpAdd, ir.OpXor), g.number(n), g.number(n))
	case 1, 2:
		return g.Binary(between(ir.OpFAdd, ir.OpFRem), g.number(x), g.number(x))
	case 3:
		return g.Compare(ir.EQ+ir.Predicate(g.IntN(10)), g.number(n), g.number(n))
	case 4:
		return g.Compare(ir.Predicate(g.IntN(16)), g.number(x), g.number(x))
	case 5:
		return g.Cast(between(ir.OpUIToFP, ir.OpSIToFP), g.number(n), x)
	case 6:
		return g.Cast(between(ir.OpFPToUI, ir.OpFPToSI), g.number(x), n)
	case 7:
		return g.Cast(ir.OpFPTrunc, g.number(ir.Double), pick(g, floats[:3]...))
	case 8:
		id := pick(g, ir.Sqrt, ir.Floor, ir.Ceil, ir.Trunc, ir.Round, ir.RoundEven, ir.FAbs, ir.Minimum, ir.MaxNum, ir.CopySign, ir.FMA)
		return g.call(id, x)
	case 9:
		return g.call(pick(g, ir.Abs, ir.SMin, ir.UMax, ir.Ctpop, ir.Ctlz, ir.Cttz, ir.BitReverse, ir.FShl, ir.FShr, ir.UAddSat, ir.USubSat), n)
	}
	return g.Cast(ir.OpBitCast, g.Aggregate(g.Vector(ir.I16, 2), []ir.Value{g.number(ir.I16), g.number(ir.I16)}), ir.Float)
}

func (g generator) call(id ir.Intrinsic, t ir.Type) ir.Value {
	var args []ir.Value
	for _, letter := range id.Info().Signature[2:] {
		if args = append(args, g.number(t)); letter == 'b' {
			args[len(args)-1] = g.Bool(false)
		}
	}
	return g.Intrinsic(id, t, args...)
}

func TestAgreesWithTheInterpreter(t *testing.T) {
	const tries = 20_000
	random, folded := rand.New(rand.NewPCG(1, 2)), 0
	for range tries {
		m := ir.NewContext().NewModule()
		global := m.Add(&ir.Global{Name: "f", Kind: ir.Function, Type: m.FuncType(ir.Void)}, 0)
		f := m.Define(global)
		g, folder := generator{random, f.Builder(f.NewBlock())}, fold.Folder{Context: m.Context, Floats: true}
		v := g.operation()
		global.Type = m.FuncType(f.TypeOf(v))
		g.Ret(v)
		got := folder.Intrinsic(f.IntrinsicOf(v), f.TypeOf(v), f.Args(v))
		if f.OpOf(v) != ir.OpIntrinsic {
			got = folder.Inst(&f.Insts[v], f.Args(v))
		}
		if got == ir.None {
			continue
		}
		folded++
		want, err := interp.New(m, interp.Options{}).Call("f")
		if err != nil || want.IsPoison() || want.Uint() != m.Bits(got) {
			t.Fatalf("%s folds to %#x, want %v (%v)", text.PrintInst(f, v), m.Bits(got), want, err)
		}
	}
	if folded < tries*2/3 {
		t.Errorf("only %d of %d operations fold", folded, tries)
	}
}

func TestLoad(t *testing.T) {
	c := ir.NewContext()
	pair := c.Aggregate(c.Vector(ir.I16, 2), []ir.Value{c.Const(ir.I16, 0x0201), c.Const(ir.I16, 0x0403)})
	record := c.Aggregate(c.Struct(ir.I8, c.ConstType(pair), ir.Float), []ir.Value{c.Const(ir.I8, 9), pair, c.Const(ir.Float, 0x08070605)})
	for _, test := range []struct {
		offset uint64
		t      ir.Type
		want   ir.Value
	}{
		{4, c.ConstType(pair), pair},
		{5, ir.I8, c.Const(ir.I8, 2)},
		{6, ir.I32, c.Const(ir.I32, 0x06050403)},
		{4, ir.Double, c.Const(ir.Double, 0x0807060504030201)},
		{1, ir.I8, ir.None},   // padding
		{10, ir.I32, ir.None}, // past the end
		{4, ir.Ptr, ir.None},
	} {
		if got := (fold.Folder{Context: c}).Load(layout.Natural(c, 64), record, test.offset, test.t); got != test.want {
			t.Errorf("the %s at %d is constant %#x, want %#x", c.TypeString(test.t), test.offset, got, test.want)
		}
	}
}
