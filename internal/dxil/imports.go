package dxil

// The llvm.dx functions that SPIR-V has no twin of, which stay declarations until here.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// An imported is a function named llvm.dx.NAME, with any overloads.
type imported struct {
	name string

	// The types of the parameters, one letter each: those of overloads, * for any number, or H for a handle.
	parameters string

	form
	expand func(b *ir.Builder, t ir.Type, args []ir.Value) ir.Value // for one that takes a handle
}

var imports = [...]imported{
	{"asdouble", "ii", form{lane: func(l *lowerer, _ *call, x []ir.Value) ir.Value { return l.op(opMakeDouble, ir.Double, x...) }}, nil},
	{"splitdouble", "d", form{op: opSplitDouble, whole: (*lowerer).unpack}, nil},
	{"discard", "1", form{lane: (*lowerer).discard}, nil},
	{"dot2", "****", form{op: opDot2, whole: (*lowerer).scalarsOnly}, nil},
	{"dot3", "******", form{op: opDot3, whole: (*lowerer).scalarsOnly}, nil},
	{"dot4", "********", form{op: opDot4, whole: (*lowerer).scalarsOnly}, nil},
	{"dot2add", "fhhhh", form{op: opDot2Add, whole: (*lowerer).scalarsOnly}, nil},
	{"firstbituhigh", "*", form{op: opFirstBitHigh}, nil},
	{"firstbitshigh", "*", form{op: opFirstBitSigned}, nil},
	{"imad", "***", form{op: opIMad}, nil},
	{"umad", "***", form{op: opUMad}, nil},
	{"legacyf16tof32", "i", form{op: opFromHalfBits}, nil},
	{"legacyf32tof16", "f", form{op: opToHalfBits}, nil},
	{"wave.ballot", "1", form{op: opWaveBallot, whole: (*lowerer).unpack}, nil},
	{"emit.stream", "i", form{op: opEmitStream, lane: (*lowerer).stream}, nil},
	{"cut.stream", "i", form{op: opCutStream, lane: (*lowerer).stream}, nil},
	{"resource.load.typedbuffer", "Hi", form{}, loadTyped},
	{"resource.load.rawbuffer", "Hii", form{}, loadRaw},
	{"resource.store.rawbuffer", "Hii*", form{}, storeRaw},
	{"resource.load.cbufferrow", "Hi", form{}, loadRow},
}

func importNamed(name string) *imported {
	name, ok := strings.CutPrefix(name, "llvm.dx.")
	for i := 0; ok && i < len(imports); i++ {
		if rest, found := strings.CutPrefix(name, imports[i].name); found && (rest == "" || rest[0] == '.') {
			return &imports[i]
		}
	}
	return nil
}

// importOf returns the row of the function that v calls, or nil. It fails if the arguments do not fit.
func importOf(f *ir.Func, v ir.Value) *imported {
	callee := f.Callee(v)
	if callee == nil {
		return nil
	}
	row := importNamed(callee.Name)
	if row != nil && !slices.EqualFunc(f.CallArgs(v), []byte(row.parameters), func(arg ir.Value, letter byte) bool {
		t := f.Scalar(f.TypeOf(arg))
		return letter == '*' && f.Info(t).Bits > 0 || letter == 'H' && f.Kind(t) == ir.KindTarget || isAmong(t, string(letter))
	}) {
		diag.Fail(f.Insts[v].Pos, "%v does not take these arguments", callee)
	}
	return row
}

func (l *lowerer) formOfImport(v ir.Value) (*form, string) {
	row := importOf(l.old, v)
	switch callee := l.old.Callee(v); {
	case callee == nil:
		diag.Fail(l.Pos, "a shader cannot call through a pointer")
	case row == nil && strings.HasPrefix(callee.Name, "llvm."):
		diag.Fail(l.Pos, "the target has no %s", callee.Name)
	case row == nil:
		diag.Errorf(l.Pos, "%v is not defined", callee).WithRemedy("link the module that defines it").Raise()
	}
	return &row.form, row.name
}

func (l *lowerer) scalarsOnly(c *call) []ir.Value {
	return l.list(l.apply(c.op, l.each(len(c.old), func(i int) ir.Value { return l.scalar(c.old[i]) })...))
}

// withStatus gives a value the bit that says whether its memory is mapped, which expandImports sees that nothing reads.
func withStatus(b *ir.Builder, t ir.Type, load func(t ir.Type) ir.Value) ir.Value {
	if members := b.Info(t).Members; len(members) == 2 && members[1] == ir.I1 {
		return b.Insert(b.Zero(t), load(members[0]), 0)
	}
	return load(t)
}

func loadTyped(b *ir.Builder, t ir.Type, args []ir.Value) ir.Value {
	return withStatus(b, t, func(t ir.Type) ir.Value { return b.Intrinsic(ir.LoadTexel, t, args...) })
}

func rawPointer(b *ir.Builder, args []ir.Value) ir.Value {
	return b.GEP(ir.I8, b.Intrinsic(ir.ResourcePointer, ir.Ptr, args[0], args[1]), args[2])
}

func loadRaw(b *ir.Builder, t ir.Type, args []ir.Value) ir.Value {
	return withStatus(b, t, func(t ir.Type) ir.Value { return b.Load(t, rawPointer(b, args), 0) })
}

func storeRaw(b *ir.Builder, _ ir.Type, args []ir.Value) ir.Value {
	b.Store(rawPointer(b, args), args[3], 0)
	return ir.None
}

func loadRow(b *ir.Builder, t ir.Type, args []ir.Value) ir.Value {
	return b.Load(t, b.GEP(b.Array(ir.I8, rowBytes), b.Intrinsic(ir.ResourceBasePointer, ir.Ptr, args[0]), args[1]), 0)
}

// expandImports turns those that take a handle into what package logical follows.
func expandImports(f *ir.Func) {
	hasStatus := func(v ir.Value) bool {
		row := importOf(f, v)
		return row != nil && row.expand != nil && len(f.Info(f.TypeOf(v)).Members) == 2 && f.Info(f.TypeOf(v)).Members[1] == ir.I1
	}
	for v := range f.All() {
		if args := f.Args(v); slices.ContainsFunc(args, hasStatus) && (f.OpOf(v) != ir.OpExtractValue || !f.IsZero(args[1])) {
			diag.Fail(f.Insts[v].Pos, "the status of a load is not supported")
		}
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if row := importOf(f, v); row != nil && row.expand != nil {
			return row.expand(b, f.TypeOf(v), slices.Clone(f.CallArgs(v)))
		}
		return v
	})
}
