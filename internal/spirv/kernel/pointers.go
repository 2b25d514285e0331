package kernel

import (
	"sort"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// chainOps holds the access chains by whether they are untyped, whether they are in bounds, and
// whether they step over the pointee first.
var chainOps = [2][2][2]spec.Op{
	{{spec.OpAccessChain, spec.OpPtrAccessChain}, {spec.OpInBoundsAccessChain, spec.OpInBoundsPtrAccessChain}},
	{{spec.OpUntypedAccessChainKHR, spec.OpUntypedPtrAccessChainKHR},
		{spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR}},
}

func (w *worker) chainOp(flags ir.Flags, steps bool) spec.Op {
	return chainOps[emit.Index(w.untyped)][emit.Index(flags&ir.InBounds != 0)][emit.Index(steps)]
}

// chainStart appends the operands that an access chain over t has before its base.
func (w *worker) chainStart(operands []Word, t ir.Type) []Word {
	if w.untyped {
		return append(operands, w.Type(t))
	}
	return operands
}

func (w *worker) gep(v ir.Value, in *ir.Inst) {
	args, over := w.F.Args(v), in.ElemType()
	base, indices := args[0], args[1:]
	if len(indices) > spec.MaxIndices {
		w.Fail("a getelementptr has %d indices, and SPIR-V's limit is %d", len(indices), spec.MaxIndices)
	}
	if len(indices) == 0 {
		w.Bind(v, w.As(base, in.Type), in.Type)
		return
	}
	if len(indices) == 1 && stepsBytes(w.Context, over) && w.typedStep(v, in, base, indices[0]) {
		return
	}
	t := w.pointees.pointerTo(indexedType(w.Context, over, indices), w.Info(in.Type).Space)
	steps := len(indices) == 1 || !w.IsZero(indices[0])
	if !steps {
		indices = indices[1:]
	}
	var buffer [8]Word
	operands := append(w.chainStart(buffer[:0], over), w.place(base, over))
	for _, index := range indices {
		operands = append(operands, w.ID(index))
	}
	w.SetAs(v, t, w.chainOp(in.Flags, steps), operands...)
}

// typedStep emits a GEP over bytes as a path through what base points to, which saves two casts.
// It reports whether there is such a path.
func (w *worker) typedStep(v ir.Value, in *ir.Inst, base, index ir.Value) bool {
	t, wanted := w.Info(w.TypeOf(base)).Elem, w.Info(in.Type).Elem
	size, stride := int64(w.Layout.Size(t)), int64(w.Layout.Size(in.ElemType()))
	if wanted == ir.NoType || size <= 0 || w.Kind(w.TypeOf(base)) != ir.KindPointer {
		return false
	}
	if t == wanted && size == stride {
		w.Set(v, w.chainOp(in.Flags, true), w.ID(base), w.ID(index))
		return true
	}
	n, isConstant := w.Sint(index)
	if !isConstant || n < 0 || n > 1<<30 || stride > 1<<30 {
		return false
	}
	var buffer [8]uint64
	path, offset := append(buffer[:0], uint64(n*stride/size)), uint64(n*stride%size)
	for t != wanted || offset != 0 {
		part, ok := w.partAt(t, offset)
		if !ok {
			return false
		}
		path, offset, t = append(path, part), offset-w.Layout.Offset(t, int(part)), w.Info(t).Part(part)
	}
	steps := len(path) == 1 || path[0] != 0
	if !steps {
		path = path[1:]
	}
	operands := append(w.list[:0], w.ID(base))
	for _, part := range path {
		if part >= 1<<31 {
			return false
		}
		operands = append(operands, w.U32(uint32(part)))
	}
	w.list = operands
	w.Set(v, w.chainOp(in.Flags, steps), operands...)
	return true
}

// partAt returns the member or element of t that holds the byte at offset.
func (w *worker) partAt(t ir.Type, offset uint64) (part uint64, ok bool) {
	switch info := w.Info(t); {
	case info.Kind == ir.KindStruct && len(info.Members) > 0:
		return uint64(sort.Search(len(info.Members), func(i int) bool { return w.Layout.Offset(t, i) > offset }) - 1), true
	case info.Kind == ir.KindArray && w.Layout.Size(info.Elem) > 0:
		part = offset / w.Layout.Size(info.Elem)
		return part, part < info.Len
	}
	return 0, false
}

func (w *worker) pointerCast(v ir.Value, in *ir.Inst) {
	x := w.F.Operands[in.Start]
	from := w.TypeOf(x)
	switch fromKind, toKind := w.ScalarInfo(from).Kind, w.ScalarInfo(in.Type).Kind; {
	case fromKind == ir.KindTarget && from == in.Type, in.Op == ir.OpBitCast && toKind == ir.KindPointer:
		w.Bind(v, w.As(x, in.Type), in.Type)
	case in.Op != ir.OpPtrToInt && w.ConstKind(x) == ir.ConstNull && fromKind == ir.KindPointer:
		w.Bind(v, w.Constant(w.Zero(in.Type)), in.Type)
	case fromKind == ir.KindTarget, toKind == ir.KindTarget:
		w.Fail("SPIR-V cannot convert %s to %s", w.TypeString(from), w.TypeString(in.Type))
	case in.Op == ir.OpAddrSpaceCast:
		source := w.inSpace(in.Type, w.ScalarInfo(from).Space)
		w.Bind(v, w.castSpace(w.As(x, source), source, in.Type, w.Do), in.Type)
	default:
		w.Common(v)
	}
}

// inSpace returns the pointer, or vector of pointers, that differs from t only in its address space.
func (w *worker) inSpace(t ir.Type, space ir.AddrSpace) ir.Type {
	return w.WithScalar(t, w.pointees.pointerTo(w.ScalarInfo(t).Elem, space))
}

// castSpace converts id between address spaces, by instructions or by constant operations as do makes them.
func (w *worker) castSpace(id Word, from, to ir.Type, do func(spec.Op, ir.Type, ...Word) Word) Word {
	source, target := w.StorageClass(w.ScalarInfo(from).Space), w.StorageClass(w.ScalarInfo(to).Space)
	isPart := func(class spec.StorageClass) bool {
		return class == spec.StorageClassDeviceOnlyALTERA || class == spec.StorageClassHostOnlyALTERA
	}
	via := func(space ir.AddrSpace) Word {
		middle := w.inSpace(to, space)
		return w.castSpace(w.castSpace(id, from, middle, do), middle, to, do)
	}
	switch {
	case source == target:
		return id
	case isPart(source) && target == spec.StorageClassCrossWorkgroup:
		return do(spec.OpPtrCastToCrossWorkgroupALTERA, to, id)
	case isPart(target) && source == spec.StorageClassCrossWorkgroup:
		return do(spec.OpCrossWorkgroupCastToPtrALTERA, to, id)
	case isPart(source), isPart(target):
		return via(opencl.Global)
	case source == spec.StorageClassCodeSectionINTEL, target == spec.StorageClassCodeSectionINTEL:
		return do(spec.OpConvertUToPtr, to, do(spec.OpConvertPtrToU, w.WithScalar(to, w.SizeT), id))
	case !isGeneric(source) || !isGeneric(target):
		diag.Errorf(w.Pos, "OpenCL cannot cast %s to %s: only private, local and global pointers can be generic",
			w.TypeString(from), w.TypeString(to)).WithRemedy("put the data in address space 1").Raise()
	case target == spec.StorageClassGeneric:
		return do(spec.OpPtrCastToGeneric, to, id)
	case source == spec.StorageClassGeneric:
		return do(spec.OpGenericCastToPtr, to, id)
	}
	return via(opencl.Generic)
}

func isGeneric(class spec.StorageClass) bool {
	return class == spec.StorageClassGeneric || class == spec.StorageClassFunction ||
		class == spec.StorageClassWorkgroup || class == spec.StorageClassCrossWorkgroup
}

// compare compares pointers as integers, which every version can.
func (w *worker) compare(v ir.Value, in *ir.Inst) {
	args := w.F.Args(v)
	t := w.F.TypeOf(args[0])
	if t < ir.Ptr || w.ScalarInfo(t).Kind == ir.KindInt {
		w.Common(v)
		return
	}
	bits := func(pointer ir.Value) Word {
		integer := w.WithScalar(t, w.SizeT)
		switch {
		case w.Kind(w.TypeOf(pointer)) == ir.KindTarget:
			w.Fail("SPIR-V cannot compare values of type %s", w.TypeString(w.TypeOf(pointer)))
		case w.IsZero(pointer):
			return w.Number(integer, 0)
		}
		return w.Do(spec.OpConvertPtrToU, integer, w.ID(pointer))
	}
	w.Set(v, emit.Comparisons[in.Predicate()], bits(args[0]), bits(args[1]))
}
