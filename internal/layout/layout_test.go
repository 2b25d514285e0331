package layout

import (
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func TestPlacement(t *testing.T) {
	c := ir.NewContext()
	packed := c.Intern(ir.TypeInfo{Kind: ir.KindStruct, Packed: true, Members: []ir.Type{ir.I8, ir.I32}})
	for _, test := range []struct {
		layout             string
		pointerBits        int
		t                  ir.Type
		store, size, align uint64
	}{
		{"", 64, ir.I1, 1, 1, 1},
		{"", 64, c.Int(24), 3, 4, 4},
		{"", 64, c.Int(33), 5, 8, 8},
		{"", 64, c.Int(128), 16, 16, 8},
		{"e-i128:128", 64, c.Int(65), 9, 16, 16},
		{"e-i128:128", 64, c.Int(129), 17, 32, 16},
		{"e", 64, ir.I64, 8, 8, 4},
		{"e-i1:32", 64, ir.I1, 1, 4, 4},
		{"", 64, ir.X86FP80, 10, 16, 16},
		{"", 64, c.Vector(ir.Float, 3), 12, 16, 16},
		{"e-ve", 64, c.Vector(ir.I16, 3), 6, 6, 2},
		{"e-v96:32", 64, c.Vector(ir.Float, 3), 12, 12, 4},
		{"", 64, c.Vector(ir.I1, 9), 2, 2, 2},
		{"", 64, c.Vector(ir.I16, 5), 10, 16, 16},
		{"", 32, c.Vector(ir.Ptr, 2), 8, 8, 8},
		{"e-p:32:32", 64, ir.Ptr, 8, 8, 8},
		{"e-p3:32:32-p:64:64", 0, c.Pointer(3), 4, 4, 4},
		{"e-p3:32:32-p:16:16", 0, c.Pointer(1), 2, 2, 2},
		{"", 32, c.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: "spirv.Event"}), 4, 4, 4},
		{"", 64, c.Struct(), 0, 0, 1},
		{"", 64, c.Struct(ir.I8, c.Array(ir.I64, 0)), 8, 8, 8},
		{"e-a:32", 64, c.Struct(ir.I8), 1, 4, 4},
		{"", 64, c.Array(packed, 3), 15, 15, 1},
		{"", 64, c.Struct(ir.I8, c.Array(ir.I64, 1<<62)), TooLarge, TooLarge, 8},
		{"--i:-vx-q", 64, ir.I32, 4, 4, 4},
	} {
		m := c.NewModule()
		m.DataLayout = test.layout
		l := New(m, test.pointerBits)
		got := [...]uint64{l.StoreSize(test.t), l.Size(test.t), l.Align(test.t).Bytes()}
		if want := [...]uint64{test.store, test.size, test.align}; got != want {
			t.Errorf("%s in %q: store size, size and alignment are %v, want %v", c.TypeString(test.t), test.layout, got, want)
		}
	}
}

func TestOffsets(t *testing.T) {
	c := ir.NewContext()
	l := Natural(c, 64)
	mixed := c.Struct(ir.I8, c.Vector(ir.I16, 3), ir.I1, c.Int(24))
	for i, want := range []uint64{0, 8, 16, 20} {
		if got := l.Offset(mixed, i); got != want {
			t.Errorf("member %d is at %d, want %d", i, got, want)
		}
	}
	if array, vector := l.Offset(c.Array(c.Int(24), 4), 2), l.Offset(c.Vector(c.Int(24), 4), 2); array != 8 || vector != 6 {
		t.Errorf("the third i24 is at %d in an array and %d in a vector, want 8 and 6", array, vector)
	}
}
