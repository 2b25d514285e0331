package opencl

// Device-side enqueue. Clang passes a block as a kernel and a pointer to the block's literal.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var enqueueRows = [...]special{
	{"ndrange_1D", "v:*i?ii", func(c *call) Word { return c.ndrange(1) }},
	{"ndrange_2D", "v:**?**", func(c *call) Word { return c.ndrange(2) }},
	{"ndrange_3D", "v:**?**", func(c *call) Word { return c.ndrange(3) }},
	{"__enqueue_kernel_basic", "i:Qi***", enqueueKernel},
	{"__enqueue_kernel_varargs", "i:Qi***i*", enqueueKernel},
	{"__enqueue_kernel_basic_events", "i:Qi*i****", enqueueKernel},
	{"__enqueue_kernel_events_varargs", "i:Qi*i****i*", enqueueKernel},
	{"__get_kernel_work_group_size_impl", "i:**", func(c *call) Word {
		return c.do(spec.OpGetKernelWorkGroupSize, c.appendBlock(nil, 0)...)
	}},
	{"__get_kernel_preferred_work_group_size_multiple_impl", "i:**", func(c *call) Word {
		return c.do(spec.OpGetKernelPreferredWorkGroupSizeMultiple, c.appendBlock(nil, 0)...)
	}},
	{"__get_kernel_max_sub_group_size_for_ndrange_impl", "i:***", func(c *call) Word {
		return c.do(spec.OpGetKernelNDrangeMaxSubGroupSize, c.appendBlock([]Word{c.loadRange(0)}, 1)...)
	}},
	{"__get_kernel_sub_group_count_for_ndrange_impl", "i:***", func(c *call) Word {
		return c.do(spec.OpGetKernelNDrangeSubGroupCount, c.appendBlock([]Word{c.loadRange(0)}, 1)...)
	}},
}

func enqueueNamed(name string) form { return specialNamed(enqueueRows[:], name) }

// IsBlock reports whether g is a function that clang made of a block. Its address stands in the
// block's literal, but OpenCL C never calls through it.
func IsBlock(g *ir.Global) bool {
	return g.Kind == ir.Function && strings.Contains(g.Name, "_block_invoke")
}

// buildRange serves __spirv_BuildNDRange_1D to _3D, which take their operands in SPIR-V's order.
func buildRange(c *call) Word {
	return c.ndrange(1 + uint64(max(0, slices.IndexFunc([]string{"1D", "2D", "3D"}, func(suffix string) bool {
		return strings.HasSuffix(c.Builtin.Base, suffix)
	}))))
}

// ndrange takes the global size; or that and the local size; or an offset and those two.
func (c *call) ndrange(dimensions uint64) Word {
	if c.Kind(c.result) != ir.KindStruct || len(c.args) > 3 {
		c.fail("it takes up to three sizes, and gives a struct or stores one through sret")
	}
	t := c.SizeT
	if dimensions > 1 {
		t = c.Array(t, dimensions)
	}
	zero := c.Constant(c.Zero(t))
	sizes := []Word{zero, zero, zero}
	for i, arg := range c.args {
		if c.Kind(c.typeOf(i)) == ir.KindArray {
			sizes[i] = c.As(arg, t)
		} else if dimensions > 1 {
			sizes[i] = c.Do(spec.OpLoad, t, c.Pointer(arg, t))
		} else {
			sizes[i] = c.integer(i, t)
		}
	}
	if len(c.args) == len(sizes) && strings.HasPrefix(c.Builtin.Base, "ndrange") {
		sizes = append(sizes[1:], sizes[0])
	}
	return c.do(spec.OpBuildNDRange, sizes...)
}

// objectType returns the type of the variable that argument i points to, or NoType.
func (c *call) objectType(i int) ir.Type {
	v := Underlying(c.Context, c.F, c.args[i])
	if g := c.GlobalOf(v); g != nil {
		return g.Type
	}
	if c.F.OpOf(v) == ir.OpAlloca {
		return c.F.Insts[v].ElemType()
	}
	return ir.NoType
}

func (c *call) loadRange(i int) Word {
	t := c.objectType(i)
	if c.Kind(t) != ir.KindStruct {
		sizes := c.Array(c.SizeT, 3)
		t = c.Intern(ir.TypeInfo{Kind: ir.KindStruct, Name: "struct.ndrange_t", Members: []ir.Type{ir.I32, sizes, sizes, sizes}})
	}
	return c.Do(spec.OpLoad, t, c.Pointer(c.args[i], t))
}

// appendBlock appends the kernel in argument i, the literal after it, and that literal's size and alignment.
func (c *call) appendBlock(operands []Word, i int) []Word {
	kernel := c.function(i)
	if kernel == nil {
		c.fail("argument %d must be a block's kernel", i+1)
	}
	literal := c.args[i+1]
	operands = append(operands, c.Function(kernel), c.Pointer(literal, ir.I8))
	if t := c.objectType(i + 1); t != ir.NoType {
		return append(operands, c.U32(uint32(c.Layout.Size(t))), c.U32(uint32(c.blockAlign(literal, t).Bytes())))
	}
	header := c.Vector(ir.I32, 2) // Every literal starts with its own size and alignment.
	both := c.Do(spec.OpLoad, header, c.Pointer(literal, header), Word(spec.MemoryAccessAligned), 4)
	return append(operands, c.Do(spec.OpCompositeExtract, ir.I32, both, 0), c.Do(spec.OpCompositeExtract, ir.I32, both, 1))
}

// blockAlign returns the alignment of a literal, whose struct is packed and so does not tell.
func (c *call) blockAlign(literal ir.Value, t ir.Type) ir.Align {
	v := Underlying(c.Context, c.F, literal)
	if g := c.GlobalOf(v); g != nil {
		return max(g.Align, c.Layout.Align(t))
	}
	return max(c.F.Insts[v].Align(), c.Layout.Align(t))
}

func enqueueKernel(c *call) Word {
	operands, next := []Word{c.arg(0), c.arg(1), c.loadRange(2)}, 3
	event := handle(c.Context, deviceEventType, nil)
	if strings.Contains(c.Builtin.Base, "events") {
		operands, next = append(operands, c.arg(3), c.Pointer(c.args[4], event), c.Pointer(c.args[5], event)), 6
	} else {
		none := c.Constant(c.Zero(PointerTo(c.Context, event, Generic)))
		operands = append(operands, c.U32(0), none, none)
	}
	operands = c.appendBlock(operands, next)
	if next += 2; next < len(c.args) {
		operands = c.appendLocalSizes(operands, next)
	}
	return c.do(spec.OpEnqueueKernel, operands...)
}

// appendLocalSizes appends the sizes of a block's local buffers: argument i counts them, and the next points to them.
func (c *call) appendLocalSizes(operands []Word, i int) []Word {
	count := c.literal(i, "the number of local buffers")
	if count > spec.MaxParameters {
		c.fail("%d local buffers are more than the limit of %d", count, spec.MaxParameters)
	}
	first := c.Pointer(c.args[i+1], c.SizeT)
	pointer := PointerTo(c.Context, c.SizeT, c.Info(c.typeOf(i+1)).Space)
	for n := range uint32(count) {
		size := c.Do(spec.OpLoad, c.SizeT, c.Do(spec.OpInBoundsPtrAccessChain, pointer, first, c.U32(n)))
		operands = append(operands, c.Resize(size, c.SizeT, ir.I32, false))
	}
	return operands
}
