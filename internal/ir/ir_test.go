package ir

import (
	"math/big"
	"slices"
	"testing"
	"unsafe"
)

// The speed of every stage follows from these.
func TestSizes(t *testing.T) {
	if inst, value := unsafe.Sizeof(Inst{}), unsafe.Sizeof(None); inst != 24 || value != 4 {
		t.Errorf("an Inst has %d bytes and a Value %d", inst, value)
	}
}

func TestEqualConstantsAreOneValue(t *testing.T) {
	c := NewContext()
	pair, wide := c.Struct(I32, Float), c.Int(100)
	allOnes := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 100), big.NewInt(1))
	for name, same := range map[string][2]Value{
		"cut to the width":  {c.Const(I8, 0x1FF), c.SignedConst(I8, -1)},
		"wide and negative": {c.SignedConst(wide, -1), c.BigConst(wide, allOnes)},
		"wide and small":    {c.Const(wide, 5), c.BigConst(wide, big.NewInt(5))},
		"zero parts":        {c.Aggregate(pair, []Value{c.Const(I32, 0), c.Const(Float, 0)}), c.Zero(pair)},
		"undefined parts":   {c.Aggregate(pair, []Value{c.Undef(I32), c.Poison(Float)}), c.Undef(pair)},
		"a lane of a splat": {c.SplatOf(c.Const(c.Vector(I16, 3), 9)), c.Const(I16, 9)},
	} {
		if same[0] != same[1] {
			t.Errorf("%s: two values", name)
		}
	}
	if got := c.BigBits(c.SignedConst(wide, -1)); got.Cmp(allOnes) != 0 {
		t.Errorf("-1 reads back as %x", got)
	}
}

func TestRewriteKeepsPhisRightWhenItSplitsABlock(t *testing.T) {
	m := NewContext().NewModule()
	f := m.Define(m.Add(&Global{Kind: Function, Type: m.FuncType(I32, I32)}, 0))
	b := f.Builder(f.NewBlock())
	sum, exit := b.BinaryConst(OpAdd, Param(0), 1), f.NewBlock()
	b.Br(exit)
	b.Block = exit
	phi := b.Phi(I32, sum, Entry.Value())
	b.Ret(phi)

	var tail Block
	var product Value
	f.Rewrite(func(b *Builder, v Value) Value {
		if v != sum {
			return v
		}
		tail = b.NewBlock()
		b.Br(tail)
		b.Block = tail
		product = b.BinaryConst(OpMul, Param(0), 2)
		return product
	})
	if got := f.Args(phi); !slices.Equal(got, []Value{product, tail.Value()}) {
		t.Errorf("the phi takes %v", got)
	}
}

func TestIntrinsicNamed(t *testing.T) {
	for name, want := range map[string]Intrinsic{
		"llvm.memcpy.p0.p1.i64": MemCpy, "llvm.memcpy.inline.p0.p0.i32": MemCpyInline, "llvm.trap": Trap,
		"llvm.memcpy.element.unordered.atomic.p0.p0.i32": NotIntrinsic, "llvm.sinister": NotIntrinsic, "fabs": NotIntrinsic,
	} {
		if got := IntrinsicNamed(name); got != want {
			t.Errorf("%s is %v", name, got)
		}
	}
}
