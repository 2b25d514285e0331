package opencl

// A function __spirv_X stands for the instruction OpX, __spirv_ocl_x for x of OpenCL.std, and
// __spirv_BuiltInX for a variable. Words after an underscore modify it: the result type, which only
// keeps names apart, saturation, and rounding. A regular instruction needs no row here.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// irregulars holds the instructions whose operands are not simply the arguments.
var irregulars = [...]special{
	{"SpecConstant", "T:iT", specConstant},
	{"SpecConstantComposite", "", specComposite},
	{"SampledImage", "_:gm", sampledImage},
	{"ImageRead", "n:gn.", imageReadCall},
	{"ImageWrite", "v:gnn.", imageWriteCall},
	{"LessOrGreater", "I:FF", func(c *call) Word { return c.instruction(spec.OpFOrdNotEqual, nil) }},
	{"AtomicCompareExchangeWeak", "", func(c *call) Word { return c.instruction(spec.OpAtomicCompareExchange, nil) }},
	{"GenericCastToPtr", "*:*?i", genericCast},
	{"GenericCastToPtrExplicit", "*:*?i", checkedCast},
	{"GroupAsyncCopy", "e:i**iie", asyncCopyCall},
	{"CreatePipeFromPipeStorage", "", pipeFromStorage},
	{"AccessChain", "*:*i.", accessChain},
	{"InBoundsAccessChain", "*:*i.", accessChain},
	{"UntypedAccessChainKHR", "*:*i.", accessChain},
	{"BuildNDRange", "_:__?__", buildRange},
	{"AbortKHR", "v:_", func(c *call) Word { return c.do(spec.OpAbortKHR, c.Type(c.typeOf(0)), c.arg(0)) }},
	{"CooperativeMatrixLengthKHR", "i:_", func(c *call) Word {
		return c.do(spec.OpCooperativeMatrixLengthKHR, c.Type(c.typeOf(0)))
	}},
}

func spirvNamed(name string) form {
	if rest, ok := strings.CutPrefix(name, "ocl_"); ok {
		return stdNamed(rest)
	}
	if rest, ok := strings.CutPrefix(name, "BuiltIn"); ok {
		return variableNamed(rest)
	}
	name, suffixes, _ := strings.Cut(name, "_")
	if f := specialNamed(irregulars[:], name); f.lower != nil {
		return f
	}
	row := spec.Core.Named("Op" + name)
	if row == nil {
		return form{}
	}
	var m modifiers
	for word := range strings.SplitSeq(suffixes, "_") {
		m.take(word)
	}
	return form{lower: func(c *call) Word { return m.decorate(c, c.instruction(spec.Op(row.Number), nil)) }}
}

func stdNamed(name string) form {
	if i := strings.Index(name, "_R"); i >= 0 {
		name = strings.TrimSuffix(name[:i], "_")
	}
	row := spec.OpenCLStd.Named(name)
	if row == nil {
		return form{}
	}
	op := spec.ExtOp(row.Number)
	if math := mathTaking(op); math != nil {
		return form{math.signature, func(c *call) Word { return c.math(op) }}
	}
	if f := specialNamed(memoryRows[:], name); f.lower != nil {
		return f
	}
	return vectorDataInstruction(op)
}

func specConstant(c *call) Word {
	id := c.literal(0, "the specialization id")
	if kind := c.ConstKind(c.args[1]); kind != ir.ConstInt && kind != ir.ConstFloat {
		c.fail("the default value (argument 2) must be a constant")
	}
	return c.DeclareWith(c.ScalarConstant(c.args[1], true), module.Decoration(module.Self, spec.DecorationSpecId, Word(uint32(id))))
}

func specComposite(c *call) Word {
	info := c.Info(c.result)
	if uint64(len(c.args)) != info.NumParts() {
		c.fail("%s has %d parts, and there are %d arguments", c.TypeString(c.result), info.NumParts(), len(c.args))
	}
	parts := make([]Word, len(c.args))
	computed := false
	for i := range parts {
		parts[i] = c.As(c.args[i], info.Part(uint64(i)))
		computed = computed || c.DeclaringOp(parts[i]) == spec.OpNop
	}
	if computed { // Such as a bool that was widened. The value is the same.
		return c.do(spec.OpCompositeConstruct, parts...)
	}
	return c.ConstantComposite(c.result, parts)
}

// pipeFromStorage takes the storage as a handle, or as a pointer to a variable that holds one.
func pipeFromStorage(c *call) Word {
	if len(c.args) != 1 {
		c.fail("%s", wrongCount(1, 1, len(c.args)))
	}
	storage := c.ID(c.args[0])
	if t := PipeStorage(c.Context); c.Kind(c.typeOf(0)) == ir.KindPointer {
		storage = c.Do(spec.OpLoad, t, c.Pointer(c.args[0], t))
	}
	return c.do(spec.OpCreatePipeFromPipeStorage, storage)
}

// PipeStorage returns the type of a pipe's storage.
func PipeStorage(c *ir.Context) ir.Type { return handle(c, "spirv.PipeStorage", nil) }
