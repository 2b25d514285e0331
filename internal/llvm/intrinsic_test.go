package llvm

import (
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func TestCalleeNamed(t *testing.T) {
	for name, want := range map[string]Callee{
		"sqrt":          {},
		"llvm.unheard":  {},
		"llvm.sqrt.f32": {Intrinsic: ir.Sqrt},
		"llvm.experimental.vector.reduce.v2.fadd.f32.v4f32": {Intrinsic: ir.ReduceFAdd},
		"llvm.experimental.vector.reverse.v2i32":            {Intrinsic: ir.VectorReverse},
		"llvm.dbg.assign":                                   {IsDebug: true, DebugKind: ir.DebugValue},
		"llvm.dbg.addr":                                     {IsDebug: true, DebugKind: ir.DebugDeclare},
	} {
		if got := CalleeNamed(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestUpgradeCall(t *testing.T) {
	c := ir.NewContext()
	p, q, r, eight, no := ir.Param(0), ir.Param(1), ir.Param(2), c.Const(ir.I32, 8), c.Bool(false)
	for _, row := range []struct {
		id        ir.Intrinsic
		old, want []ir.Value
		aligned   []int
	}{
		{ir.LifetimeStart, []ir.Value{eight, p}, []ir.Value{p}, nil},
		{ir.LifetimeEnd, []ir.Value{p}, []ir.Value{p}, nil},
		{ir.MaskedLoad, []ir.Value{p, eight, q, r}, []ir.Value{p, q, r}, []int{0}},
		{ir.MaskedScatter, []ir.Value{p, q, eight, r}, []ir.Value{p, q, r}, []int{1}},
		{ir.MemCpy, []ir.Value{p, q, r, eight, no}, []ir.Value{p, q, r, no}, []int{0, 1}},
		{ir.Ctlz, []ir.Value{p}, []ir.Value{p, no}, nil},
		{ir.ObjectSize, []ir.Value{p, no}, []ir.Value{p, no, no, no}, nil},
	} {
		var call ir.Call
		got := UpgradeCall(c, row.id, &call, row.old)
		if !slices.Equal(got, row.want) || call.Intrinsic != row.id {
			t.Errorf("%s: got the arguments %v, want %v", row.id, got, row.want)
		}
		for i := range got {
			if aligned := call.Attrs.OfParam(i).Align.Bytes() == 8; aligned != slices.Contains(row.aligned, i) {
				t.Errorf("%s: argument %d is aligned: %v", row.id, i, aligned)
			}
		}
	}
}
