package shader

// Loads, stores, atomics and barriers.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// reference reads a pointer in the form that package logical leaves.
func (w *worker) reference(pointer ir.Value) reference {
	f := w.F
	var ref reference
	var t ir.Type
	var path []ir.Value
	if f.OpOf(pointer) == ir.OpGEP {
		pointer, path = f.Args(pointer)[0], f.Args(pointer)[2:]
	}
	switch g := w.GlobalOf(pointer); {
	case g != nil:
		if ref, t = w.global(g), g.Type; g.Metadata.Get(ir.VariableSigned) != ir.NoMD || g.Metadata.Get(ir.VariableMatrix) != ir.NoMD {
			ref.spelled = g
		}
		if slices.Contains(w.perVertex, g) {
			ref.indices = []Word{w.U32(0)}
		}
	case f.OpOf(pointer) == ir.OpAlloca:
		ref, t = reference{base: w.ID(pointer), class: spec.StorageClassFunction}, f.Insts[pointer].ElemType()
	default:
		handle := f.Args(pointer)[0]
		ref, t = w.resource(handle), w.Info(f.TypeOf(handle)).Members[0]
	}
	if ref.explicit && w.Kind(t) != ir.KindStruct {
		ref.indices = append(ref.indices, w.U32(0)) // Into the block around it.
	}
	for _, index := range path {
		info := w.Info(t)
		n, _ := w.Uint(index)
		switch t = info.Part(n); {
		case !ref.explicit || info.Kind != ir.KindStruct:
			ref.indices = append(ref.indices, w.ID(index))
		case info.Name != strided && w.matrixIn(info) == nil:
			ref.indices = append(ref.indices, w.U32(uint32(n/2)))
		}
	}
	return ref
}

// chain returns the pointer that a reference stands for.
func (w *worker) chain(ref reference, pointee Word) Word {
	if len(ref.indices) == 0 {
		return ref.base
	}
	id := w.Temp()
	w.OpResult(spec.OpAccessChain, w.pointerType(ref.class, pointee), id, append([]Word{ref.base}, ref.indices...))
	return w.markNonUniform(id, ref.nonUniform)
}

func (w *worker) access(v ir.Value, in *ir.Inst) {
	args, t := w.F.Args(v), in.Type
	if in.Op != ir.OpLoad {
		t = w.TypeOf(args[1])
	}
	if w.F.IntrinsicOf(args[0]) == ir.ResourcePointer {
		w.texelAtomic(v, t, w.F.Args(args[0]))
		return
	}
	ref := w.reference(args[0])
	if g := w.GlobalOf(args[0]); g != nil && t != ir.I1 && w.isBoolean(g) {
		w.Set(v, spec.OpSelect, w.Do(spec.OpLoad, ir.I1, ref.base), w.Number(t, 1), w.Number(t, 0))
		return
	}
	if ref.spelled != nil {
		w.accessSpelled(v, ref, t)
		return
	}
	pointer := w.chain(ref, w.Type(t))
	var volatile []Word
	if in.Flags&ir.Volatile != 0 {
		volatile = []Word{Word(spec.MemoryAccessVolatile)}
	}
	switch memory := memoryOf(ref.class); {
	case memory != 0 && in.Atomic().Ordering != ir.NotAtomic:
		w.atomic(v, pointer, t, memory)
	case in.Op == ir.OpLoad:
		w.Set(v, spec.OpLoad, append([]Word{pointer}, volatile...)...)
	case in.Op == ir.OpStore:
		w.Op(spec.OpStore, append([]Word{pointer, w.ID(args[1])}, volatile...)...)
	default:
		w.privateUpdate(v, pointer, t)
	}
}

// memoryOf returns the kind of memory of a storage class, or 0 if it belongs to one thread.
func memoryOf(class spec.StorageClass) spec.MemorySemantics {
	switch class {
	case spec.StorageClassWorkgroup:
		return spec.MemorySemanticsWorkgroupMemory
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer:
		return spec.MemorySemanticsUniformMemory
	}
	return 0
}

const (
	deviceMemory = spec.MemorySemanticsUniformMemory | spec.MemorySemanticsImageMemory
	groupMemory  = spec.MemorySemanticsWorkgroupMemory
)

func (w *worker) inCompute() bool { return w.entry == nil || w.entry.stage == compute }

// scope returns the narrowest scope that Vulkan allows here and that covers s.
func (w *worker) scope(s ir.Scope) Word {
	if s >= ir.ScopeWorkgroup && w.inCompute() {
		return w.U32(uint32(spec.ScopeWorkgroup))
	}
	return w.U32(uint32(spec.ScopeDevice))
}

// semantics orders all memory, as LLVM does. Vulkan has no sequential consistency.
func (w *worker) semantics(o ir.Ordering) Word {
	bits := emit.Orderings[min(o, ir.AcqRel)]
	if bits != 0 {
		if bits |= deviceMemory; w.inCompute() {
			bits |= groupMemory
		}
	}
	return w.U32(uint32(bits))
}

func (w *worker) atomic(v ir.Value, pointer Word, pointee ir.Type, memory spec.MemorySemantics) {
	in := &w.F.Insts[v]
	a := in.Atomic()
	switch a.Failure = min(a.Failure, ir.Acquire); {
	case a.Ordering == ir.SeqCst && in.Op == ir.OpLoad:
		a.Ordering = ir.Acquire
	case a.Ordering == ir.SeqCst && in.Op == ir.OpStore:
		a.Ordering = ir.Release
	}
	if memory == groupMemory {
		a.Scope = ir.ScopeWorkgroup
	}
	in.Aux = a.Aux()
	w.AtomicAs(v, pointee, pointer, w.scope(a.Scope), w.semantics)
}

// privateUpdates holds the arithmetic of each atomicrmw that reaches the back end.
var privateUpdates = [len(ir.RMWNames)]struct {
	op  spec.Op
	ext spec.ExtOp
}{
	ir.RMWAdd: {op: spec.OpIAdd}, ir.RMWSub: {op: spec.OpISub}, ir.RMWFAdd: {op: spec.OpFAdd}, ir.RMWFSub: {op: spec.OpFSub},
	ir.RMWAnd: {op: spec.OpBitwiseAnd}, ir.RMWOr: {op: spec.OpBitwiseOr}, ir.RMWXor: {op: spec.OpBitwiseXor},
	ir.RMWMax: {ext: spec.GLSLSMax}, ir.RMWMin: {ext: spec.GLSLSMin}, ir.RMWUMax: {ext: spec.GLSLUMax}, ir.RMWUMin: {ext: spec.GLSLUMin},
	ir.RMWFMax: {ext: spec.GLSLNMax}, ir.RMWFMin: {ext: spec.GLSLNMin},
}

// privateUpdate emits an atomicrmw or a cmpxchg of memory that no other thread sees, where Vulkan allows no atomics.
func (w *worker) privateUpdate(v ir.Value, pointer Word, t ir.Type) {
	in, args := &w.F.Insts[v], w.F.Args(v)
	old, value := w.Do(spec.OpLoad, t, pointer), w.ID(args[1])
	if in.Op == ir.OpCmpXchg {
		equal := w.Do(spec.OpIEqual, ir.I1, old, value)
		w.Op(spec.OpStore, pointer, w.Do(spec.OpSelect, t, equal, w.ID(args[2]), old))
		w.Set(v, spec.OpCompositeConstruct, old, equal)
		return
	}
	if row := privateUpdates[in.Atomic().Op]; row.op != 0 {
		value = w.Do(row.op, t, old, value)
	} else if row.ext != 0 {
		value = w.glsl(row.ext, t, old, value)
	}
	w.Op(spec.OpStore, pointer, value)
	w.Bind(v, old, t)
}

func (w *worker) fence(a ir.Atomic) {
	if a.Scope != ir.ScopeThread {
		w.Op(spec.OpMemoryBarrier, w.scope(a.Scope), w.semantics(a.Ordering))
	}
}

func (w *worker) barrierOperands(memory spec.MemorySemantics) (scope, semantics Word) {
	scope = w.scope(ir.ScopeDevice)
	if memory == groupMemory {
		scope = w.scope(ir.ScopeWorkgroup)
	}
	return scope, w.U32(uint32(memory | spec.MemorySemanticsAcquireRelease))
}

func memoryBarrier(w *worker, c call) {
	memory := spec.MemorySemantics(c.code)
	if memory&groupMemory != 0 {
		w.onlyIn(compute, c.id)
	}
	scope, semantics := w.barrierOperands(memory)
	w.Op(spec.OpMemoryBarrier, scope, semantics)
}

func controlBarrier(w *worker, c call) {
	w.onlyIn(compute, c.id)
	scope, semantics := w.barrierOperands(spec.MemorySemantics(c.code))
	w.Op(spec.OpControlBarrier, w.scope(ir.ScopeWorkgroup), scope, semantics)
}
