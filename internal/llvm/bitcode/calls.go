package bitcode

// Calls and invokes, and the operand bundles that come in records before them.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// convMask covers the bits of a calling convention.
const convMask = 1<<10 - 1

func (w *worker) readCall() {
	const convShift, hasMathFlags = 1, 1 << 17
	attrs, markers := w.attrList(w.Take()), w.Take()
	var flags ir.Flags
	if markers&hasMathFlags != 0 {
		flags = mathFlags(w.Take())
	}
	w.emitCall(attrs, ir.CallConv(markers>>convShift&convMask), flags)
}

func (w *worker) readInvoke() {
	attrs, conv := w.attrList(w.Take()), ir.CallConv(w.Take()&convMask)
	branch, operands := llvm.InvokeBranch(w.Context, w.takeBlock(), w.takeBlock())
	w.emitCall(attrs, conv, 0)
	w.f.Operands = append(w.f.Operands, operands[:]...)
	w.terminate(branch.Op)
	w.numbered = w.numbered[:len(w.numbered)-1] // The invoke's number stays with the call.
}

// emitCall reads the function type, the callee and the arguments.
func (w *worker) emitCall(attrs *ir.AttrList, conv ir.CallConv, flags ir.Flags) {
	t := w.takeType()
	signature := w.Info(t)
	if signature.Kind != ir.KindFunc {
		w.Malformed("a call has the type %s, which is not a function type", w.TypeString(t))
	}
	var callee llvm.Callee
	number := w.takeNumber()
	if uint(number) < uint(len(w.callees)) {
		callee = w.callees[number]
	}
	if callee.IsDebug {
		w.readDebugCall(callee, signature)
		return
	}

	call, op := extend(&w.f.Calls), ir.OpCall
	call.Intrinsic, call.Conv, call.Type, call.Attrs, call.Bundles = ir.NotIntrinsic, conv, t, attrs, nil
	if callee.Intrinsic == ir.NotIntrinsic {
		w.pushTypedNumber(number)
		w.pushArguments(signature)
	} else {
		op = ir.OpIntrinsic
		w.pushArguments(signature)
		w.f.Operands = append(w.f.Operands[:w.start], llvm.UpgradeCall(w.Context, callee.Intrinsic, call, w.f.Operands[w.start:])...)
	}
	if len(w.bundles) > 0 {
		call.Bundles = w.pushBundles()
	}
	w.emit(op, 0, flags, signature.Elem, uint32(len(w.f.Calls)-1))
}

func (w *worker) pushArguments(signature *ir.TypeInfo) {
	if w.Left() < len(signature.Members) || w.Left() > len(signature.Members) && !signature.Variadic {
		w.Malformed("a call does not have the %d arguments of its type", len(signature.Members))
	}
	for _, t := range signature.Members {
		switch t {
		case ir.Metadata:
			w.pushMetadata()
		case ir.Label:
			w.pushBlock()
		default:
			w.pushValue()
		}
	}
	for w.Left() > 0 {
		w.pushTyped()
	}
}

// pushMetadata pushes an operand that is metadata. Its number is counted back like a value's.
func (w *worker) pushMetadata() { w.push(w.metadata.node(uint64(w.takeNumber())).Value()) }

func (w *worker) readBundle() {
	const metadataFollows = 1 << 31
	tag := lookup(&w.decoder, w.bundleTags, w.Take(), "bundle tag")
	for w.Left() > 0 {
		if w.Op(len(w.Ops)-w.Left()) == metadataFollows {
			w.Take()
			w.pushMetadata()
		} else {
			w.pushTyped()
		}
	}
	inputs := w.f.Operands[w.start:]
	w.bundles = append(w.bundles, ir.Bundle{Tag: tag, Inputs: len(inputs)})
	w.bundleInputs = append(w.bundleInputs, inputs...)
	w.f.Operands = w.f.Operands[:w.start]
}

// pushBundles pushes the inputs of the waiting bundles, and returns the bundles.
func (w *worker) pushBundles() []ir.Bundle {
	if !slices.Equal(w.bundles, w.lastBundles) {
		w.lastBundles = slices.Clip(slices.Clone(w.bundles))
	}
	w.f.Operands = append(w.f.Operands, w.bundleInputs...)
	w.noteForward()
	w.bundles, w.bundleInputs = w.bundles[:0], w.bundleInputs[:0]
	return w.lastBundles
}
