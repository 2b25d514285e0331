package opencl

// An instruction's operands are a call's arguments, in the order of the grammar. The grammar does not
// give their types, so what some instructions demand of them stands here.

import (
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// instruction emits op with these operands first, and then the call's arguments.
func (c *call) instruction(op spec.Op, operands []Word) Word {
	row := op.Info()
	c.checkOperands(op, len(operands))
	reader := operandReader{call: c, op: op, operands: operands}
	reader.read(row.Inputs()[len(operands):])
	if reader.next < len(c.args) {
		c.fail("%s takes %d arguments here, not %d", row.Name, reader.next, len(c.args))
	}
	switch {
	case row.HasType() && c.result == ir.Void && !mayBeVoid(op):
		c.fail("%s has a result, and the function is declared without one", row.Name)
	case !row.HasResult() && c.result != ir.Void:
		c.fail("%s has no result, and the function is declared with one", row.Name)
	case row.HasResult() && !row.HasType(), isStructural(op):
		c.fail("%s cannot be called as a function", row.Name)
	case givesBoolean(op):
		return c.test(op, 1, reader.operands...)
	}
	return c.do(op, reader.operands...)
}

type operandReader struct {
	*call
	op       spec.Op
	operands []Word
	next     int // argument
}

func (r *operandReader) read(layout []spec.Operand) {
	for _, place := range layout {
		if place.Quantifier == spec.One && r.next == len(r.args) {
			r.fail("%d arguments are too few for the operands of %s", len(r.args), r.op)
		}
		for more := r.next < len(r.args); more; more = place.Quantifier == spec.Variadic && r.next < len(r.args) {
			r.readOne(place.Kind)
		}
	}
}

func (r *operandReader) readOne(kind spec.Kind) {
	info, i := kind.Info(), r.next
	if info.Category == spec.Composite {
		r.read(info.Bases)
		return
	}
	r.next++
	switch {
	case kind == spec.KindIdScope, kind == spec.KindIdMemorySemantics:
		r.operands = append(r.operands, r.integer(i, ir.I32))
	case info.Category == spec.ID:
		r.operands = append(r.operands, r.operand(r.op, i))
	default:
		value := uint32(r.literal(i, "the "+info.Name))
		r.operands = append(r.operands, Word(value))
		if info.Category == spec.ValueEnum {
			r.readParameters(kind, value)
		}
		for ; info.Category == spec.BitEnum && value != 0; value &= value - 1 {
			r.readParameters(kind, 1<<bits.TrailingZeros32(value))
		}
	}
}

func (r *operandReader) readParameters(kind spec.Kind, value uint32) {
	if enumerant := kind.Valued(value); enumerant != nil { // The module refuses any other.
		r.read(enumerant.Parameters)
	}
}

// operand returns argument i with the type that op needs it to have.
func (c *call) operand(op spec.Op, i int) Word {
	last := i == len(c.args)-1
	switch {
	case last && takesPredicate(op), i == 0 && op == spec.OpSelect:
		return c.boolean(i)
	case c.function(i) != nil:
		return c.Function(c.function(i))
	case c.Kind(c.typeOf(i)) != ir.KindPointer:
	case i == 0 && spec.OpImageSampleImplicitLod <= op && op <= spec.OpImageQuerySamples && c.Kind(c.params[0]) != ir.KindTarget:
		c.fail("argument 1 must be an image, and nothing says which kind this pointer is")
	case c.passedByValue(i) != ir.NoType: // As clang passes a wide integer or a class.
		t := c.passedByValue(i)
		if c.Info(c.result).Name == matrixType {
			t = c.componentOf(c.result)
		}
		return c.Do(spec.OpLoad, t, c.Pointer(c.args[i], t))
	case i == 0 && isMatrixAccess(op):
		return c.matrixMemory()
	case op == spec.OpGroupWaitEvents:
		return c.Pointer(c.args[i], handle(c.Context, eventType, nil))
	case op == spec.OpEnqueueMarker:
		return c.Pointer(c.args[i], handle(c.Context, deviceEventType, nil))
	case op == spec.OpAtomicFlagClear, op == spec.OpAtomicFlagTestAndSet:
		return c.Pointer(c.args[i], ir.I32)
	case i == 0 && (op == spec.OpStore || op == spec.OpAtomicStore || op == spec.OpPredicatedStoreINTEL):
		return c.Pointer(c.args[i], c.storedType(op))
	case i == 0 && (op == spec.OpLoad || op == spec.OpPredicatedLoadINTEL || isAtomic(op)):
		return c.Pointer(c.args[i], c.result)
	case op == spec.OpPtrEqual, op == spec.OpPtrNotEqual, op == spec.OpPtrDiff, op == spec.OpSelect:
		return c.sharedPointer(op, i)
	}
	return c.arg(i)
}

// passedByValue returns the type of which argument i points to a copy, or NoType.
func (c *call) passedByValue(i int) ir.Type {
	callee := c.Builtin.declaration
	if attrs := callee.Attrs.OfParam(i + resultPointers(callee)); attrs.Has(ir.ByVal) {
		return attrs.Type
	}
	return ir.NoType
}

// function returns the function whose address argument i is, or nil.
func (c *call) function(i int) *ir.Global {
	if g := c.GlobalOf(Underlying(c.Context, c.F, c.args[i])); g != nil && g.Kind == ir.Function {
		return g
	}
	return nil
}

func (c *call) storedType(op spec.Op) ir.Type {
	if op != spec.OpAtomicStore {
		return c.typeOf(min(1, len(c.args)-1))
	}
	t := c.typeOf(len(c.args) - 1)
	c.NeedAs(spec.OpAtomicExchange, c.Type(t))
	return t
}

// sharedPointer returns one of the pointers that must have the same type.
func (c *call) sharedPointer(op spec.Op, i int) Word {
	switch {
	case op == spec.OpSelect:
		return c.As(c.args[i], c.result)
	case c.Info(c.params[0]).Elem != ir.NoType:
		return c.As(c.args[i], c.params[0])
	}
	return c.As(c.args[i], c.typeOf(0))
}

// checkOperands refuses the constants that op's specification forbids. given operands precede the arguments.
func (c *call) checkOperands(op spec.Op, given int) {
	const clusterSize, table = 3, 3 // The places of these operands.
	switch {
	case op == spec.OpReadClockKHR && given == 1 && !c.Can(spec.CapabilityShaderClockKHR):
		c.Require(c.Builtin.Base+": the builtin", spec.CapabilityShaderClockKHR) // In the words of llc.
	case op == spec.OpGroupNonUniformRotateKHR && len(c.args)+given > clusterSize:
		c.clusterSize(clusterSize - given)
	case c.Info(c.result).Name == matrixType, isMatrixAccess(op):
		c.requireForMatrix(op)
	case op == spec.OpControlBarrier && len(c.args) > 0 && c.Enabled(spec.INTELDeviceBarrier):
		if scope, isConstant := c.Uint(c.args[0]); !isConstant || scope == uint64(device) {
			c.Require("a barrier across the device", spec.CapabilityDeviceBarrierINTEL)
		}
	case isMotionEstimation(op):
		c.requireForMotion(op)
	case isIntegerDot(op) && len(c.args) > 0:
		c.requireDotInput(op)
	case op == spec.OpBitwiseFunctionINTEL && len(c.args) > table:
		if n := c.literal(table, "the table index"); n > 255 {
			c.fail("the table index must be from 0 to 255, not %d", n)
		}
		for i := range table {
			if c.typeOf(i) != c.result || c.ScalarInfo(c.result).Kind != ir.KindInt {
				c.fail("the three operands and the result must be integers of one type")
			}
		}
	}
}

func (c *call) clusterSize(i int) Word {
	n := c.literal(i, "the cluster size")
	if bits.OnesCount64(n) != 1 {
		c.fail("the cluster size must be a power of two, not %d", n)
	}
	return c.U32(uint32(n))
}

func isAtomic(op spec.Op) bool {
	return spec.OpAtomicLoad <= op && op <= spec.OpAtomicXor ||
		op == spec.OpAtomicFAddEXT || op == spec.OpAtomicFMinEXT || op == spec.OpAtomicFMaxEXT
}

// isStructural reports whether op declares something or shapes a function, which only the compiler may do.
func isStructural(op spec.Op) bool {
	return op <= spec.OpVariable && op != spec.OpUndef && op != spec.OpNop ||
		spec.OpDecorate <= op && op <= spec.OpGroupMemberDecorate || spec.OpPhi <= op && op <= spec.OpUnreachable
}

func mayBeVoid(op spec.Op) bool { return op == spec.OpTaskSequenceGetALTERA }

// takesPredicate reports whether op's last operand is a boolean, which OpenCL C passes as an integer.
func takesPredicate(op spec.Op) bool {
	switch op {
	case spec.OpAny, spec.OpAll, spec.OpGroupAll, spec.OpGroupAny,
		spec.OpGroupNonUniformAll, spec.OpGroupNonUniformAny, spec.OpGroupNonUniformBallot:
		return true
	}
	return false
}

// givesBoolean reports whether op's result is a boolean, which a function may return as an integer.
func givesBoolean(op spec.Op) bool {
	switch op {
	case spec.OpGroupAll, spec.OpGroupAny, spec.OpGroupNonUniformElect, spec.OpGroupNonUniformAll,
		spec.OpGroupNonUniformAny, spec.OpGroupNonUniformAllEqual, spec.OpGroupNonUniformInverseBallot,
		spec.OpGroupNonUniformBallotBitExtract, spec.OpIsValidEvent, spec.OpIsValidReserveId,
		spec.OpAtomicFlagTestAndSet, spec.OpPtrEqual, spec.OpPtrNotEqual:
		return true
	}
	return spec.OpAny <= op && op <= spec.OpFUnordGreaterThanEqual && op != spec.OpSelect
}
