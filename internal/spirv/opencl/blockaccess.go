package opencl

// Intel's block access, by which a subgroup reads, writes or prefetches a run of memory or a patch of an
// image together. A name ends with the type that each lane gets, as in intel_sub_group_block_read_us4.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var blockAccessRows = [...]special{
	{"block_read", "Z:_?n", func(c *call) Word {
		return c.blockAccess(len(c.args) == 2, spec.OpSubgroupBlockReadINTEL, spec.OpSubgroupImageBlockReadINTEL, c.result)
	}},
	{"block_write", "v:_n?n", func(c *call) Word {
		data := c.typeOf(len(c.args) - 1)
		return c.blockAccess(len(c.args) == 3, spec.OpSubgroupBlockWriteINTEL, spec.OpSubgroupImageBlockWriteINTEL, data)
	}},
	{"block_prefetch", "v:*", blockPrefetch},
	{"media_block_read", "Z:niig", func(c *call) Word { return c.mediaBlock(spec.OpSubgroupImageMediaBlockReadINTEL) }},
	{"media_block_write", "v:niiZg", func(c *call) Word { return c.mediaBlock(spec.OpSubgroupImageMediaBlockWriteINTEL) }},
}

func withoutCount(name string) string { return strings.TrimRight(name, "0123456789") }

// cutBlockType splits a name into its stem and the type of its data, which is uint unless it says otherwise.
func cutBlockType(name string) (stem string, element ir.Type, lanes int) {
	stem, element, lanes = withoutCount(name), ir.I32, 1
	if len(stem) < len(name) {
		lanes, _ = strconv.Atoi(name[len(stem):])
	}
	at := max(len(stem)-len("_ui"), 0)
	if i := slices.Index([]string{"_uc", "_us", "_ui", "_ul"}, stem[at:]); i >= 0 {
		stem, element = stem[:at], [...]ir.Type{ir.I8, ir.I16, ir.I32, ir.I64}[i]
	}
	return stem, element, lanes
}

func blockAccessNamed(name string) form {
	if rest, ok := strings.CutPrefix(name, "intel_sub_group_"); ok {
		if stem, _, lanes := cutBlockType(rest); lanes == 1 || IsVectorLength(lanes) {
			return specialNamed(blockAccessRows[:], stem)
		}
	}
	return form{}
}

func (c *call) blockAccess(ofImage bool, inMemory, inImage spec.Op, data ir.Type) Word {
	if ofImage {
		c.image()
		return c.instruction(inImage, nil)
	}
	return c.do(inMemory, c.appendArgs([]Word{c.Pointer(c.args[0], c.Scalar(data))}, 1)...)
}

func blockPrefetch(c *call) Word {
	_, element, lanes := cutBlockType(c.Builtin.Base)
	return c.do(spec.OpSubgroupBlockPrefetchINTEL, c.Pointer(c.args[0], element), c.U32(c.Info(element).Bits/8*uint32(lanes)))
}

// mediaBlock moves the image from the last place to the first.
func (c *call) mediaBlock(op spec.Op) Word {
	operands := c.appendArgs(nil, 0)
	last := len(operands) - 1
	return c.do(op, append([]Word{operands[last]}, operands[:last]...)...)
}
