package shader

// The forms of what lies outside logical memory: device addresses, ray queries, the clock and the debugger.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// atAddress returns a pointer to a value of type t at the address that is a call's first argument.
func (w *worker) atAddress(c call, t ir.Type) (pointer, align Word) {
	if w.TypeOf(c.args[0]) != ir.I64 || w.Scalar(t) == ir.I1 {
		w.Fail("%v takes an i64, and accesses numbers", c.id)
	}
	w.Require("an address of the device", spec.CapabilityPhysicalStorageBufferAddresses)
	w.addresses.Store(true)
	if is16Bit(w.ScalarInfo(t)) {
		w.Require("a 16-bit number in a buffer", spec.CapabilityStorageBuffer16BitAccess)
	}
	pointer = w.Temp()
	w.Known(spec.OpConvertUToPtr, w.pointerType(spec.StorageClassPhysicalStorageBuffer, w.Type(t)), pointer, w.ID(c.args[0]))
	return pointer, Word(w.ScalarInfo(t).Bits / 8)
}

func loadAddress(w *worker, c call) {
	pointer, align := w.atAddress(c, c.t)
	w.Set(c.v, spec.OpLoad, pointer, Word(spec.MemoryAccessAligned), align)
}

func storeAddress(w *worker, c call) {
	pointer, align := w.atAddress(c, w.TypeOf(c.args[1]))
	w.Op(spec.OpStore, pointer, w.ID(c.args[1]), Word(spec.MemoryAccessAligned), align)
}

// updateAddress is the form of the relaxed atomics. With the number of an ir.RMWOp it updates, and else it compares and exchanges.
func updateAddress(w *worker, c call) {
	pointer, _ := w.atAddress(c, c.t)
	if c.t == ir.I64 {
		w.Require("an atomic of 64 bits", spec.CapabilityInt64Atomics)
	}
	scope, relaxed := w.scope(ir.ScopeDevice), w.semantics(ir.Monotonic)
	if c.id == ir.AddressCmpXchg {
		w.Set(c.v, spec.OpAtomicCompareExchange, pointer, scope, relaxed, relaxed, w.ID(c.args[2]), w.ID(c.args[1]))
		return
	}
	op := w.Bits(c.args[2])
	if op > uint64(ir.RMWUMin) || emit.Updates[op] == 0 || c.t != ir.I32 && c.t != ir.I64 {
		w.Fail("%v has no operation %d of %s", c.id, op, w.TypeString(c.t))
	}
	w.Set(c.v, emit.Updates[op], pointer, scope, relaxed, w.ID(c.args[1]))
}

// query returns the variable of the ray query that a call's first argument names. Since nothing
// recurses, each allocation can have one variable.
func (w *worker) query(c call) Word {
	if w.F.IntrinsicOf(c.args[0]) != ir.RayQueryAllocate {
		w.Fail("which ray query this is must be known when the shader is compiled")
	}
	identity := module.Identity(uint32(len(w.numbers)) + w.numbers[w.F.Global]<<20 + uint32(c.args[0]))
	return w.variable(spec.StorageClassPrivate, w.Declare(spec.OpTypeRayQueryKHR, module.Self), 0, identity)
}

func traceQuery(w *worker, c call) {
	if descriptorOf(w.Context, w.F.TypeOf(c.args[1])) != scene {
		w.Fail("%v needs an acceleration structure", c.id)
	}
	if flags, known := w.Uint(c.args[2]); known && spec.RayFlags(flags)&(spec.RayFlagsSkipTrianglesKHR|spec.RayFlagsSkipAABBsKHR) != 0 {
		w.Require("a ray that skips a kind of primitive", spec.CapabilityRayTraversalPrimitiveCullingKHR)
	}
	structure, _ := w.loadHandle(c.args[1])
	w.Op(spec.OpRayQueryInitializeKHR, w.ids([]Word{w.query(c), structure}, c.args[2:])...)
}

// askQuery emits the instruction whose opcode is the second argument. A matrix comes as an array of its columns.
func askQuery(w *worker, c call) {
	op, operands := spec.Op(w.Bits(c.args[1])), w.ids([]Word{w.query(c)}, c.args[2:])
	if (op < spec.OpRayQueryTerminateKHR || op > spec.OpRayQueryGetIntersectionTypeKHR) &&
		(op < spec.OpRayQueryGetRayTMinKHR || op > spec.OpRayQueryGetIntersectionWorldToObjectKHR) {
		w.Fail("%d is no instruction of a ray query", op)
	}
	switch info := w.Info(c.t); {
	case c.id == ir.RayQueryTell:
		w.Op(op, operands...)
	case w.isMatrix(info):
		matrix, columns := w.Temp(), make([]Word, info.Len)
		w.OpResult(op, w.matrixType(info), matrix, operands)
		for i := range columns {
			columns[i] = w.Do(spec.OpCompositeExtract, info.Elem, matrix, Word(i))
		}
		w.Set(c.v, spec.OpCompositeConstruct, columns...)
	default:
		w.Set(c.v, op, operands...)
	}
}

func statement(w *worker, c call) { w.Op(spec.Op(c.code)) }

func debugPrint(w *worker, c call) {
	w.Use("printf", spec.KHRNonSemanticInfo)
	format := w.Declare(spec.OpString, w.ExactString([]Word{module.Self}, w.Node(c.args[0].MD()).Text)...)
	w.Ext(&spec.PrintfSet, spec.DebugPrintf, ir.Void, w.ids([]Word{format}, c.args[1:])...)
}

func debugBreak(w *worker, _ call) {
	w.Use("DebugBreak", spec.KHRNonSemanticInfo)
	w.Ext(&spec.BreakSet, spec.DebugBreak, ir.Void)
}

// keep declares the variable of a resource that nothing else may use. A value only has to be computed.
func keep(w *worker, c call) {
	if w.F.IntrinsicOf(c.args[0]) == ir.HandleFromBinding {
		w.Keep(w.resource(c.args[0]).base)
	}
}
