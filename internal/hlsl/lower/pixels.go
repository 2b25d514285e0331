// The intrinsics of pixels, and those for debugging.

package lower

import (
	"strconv"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

var stageRows = [...]intrinsic{
	{name: "clip", signature: "v F*", expand: clip, takes: whole, stages: Pixel},
	{name: "EvaluateAttributeCentroid", signature: "F* F*", ids: ids{ir.EvaluateAtCentroid}, stages: Pixel},
	{name: "EvaluateAttributeAtSample", signature: "F* F* u", ids: ids{ir.EvaluateAtSample}, stages: Pixel},
	{name: "EvaluateAttributeSnapped", signature: "F* F* i2", expand: snapped, stages: Pixel},
	{name: "GetAttributeAtVertex", signature: "N* N* u", ids: ids{ir.AttributeAtVertex}, stages: Pixel, model: 1},

	{name: "printf", signature: "v X [X X X X X X X X X X", expand: printf, takes: whole},
	{name: "DebugBreak", signature: "v", ids: ids{ir.DebugBreak}},
	{name: "vk::ReadClock", signature: "l u", ids: ids{ir.ReadClock}},
}

func clip(c *call) ir.Value {
	rows := c.rowsOf(c.args[0], c.exprs[0].Type)
	for i := range rows.n {
		rows.vectors[i] = c.CompareConst(ir.FOLT, rows.vectors[i], 0)
	}
	return c.conditional(c.reduceBools(ir.AnyOf, ir.OpOr, rows), c.t,
		func() ir.Value { return c.op(ir.Discard, ir.Void) }, func() ir.Value { return ir.None })
}

// snapped takes an offset in sixteenths of a pixel, of which only the low four bits count.
func snapped(c *call) ir.Value {
	sixteenths := c.rescale(c.BinaryConst(ir.OpAShr, c.BinaryConst(ir.OpShl, c.args[1], 28), 28), types.Int, types.Float)
	return c.same(ir.EvaluateAtOffset, c.args[0], c.product(sixteenths, c.like(sixteenths, 1.0/16)))
}

// stringValue returns a string as metadata.
func (l *lowerer) stringValue(e *check.Expr) ir.Value {
	text, err := strconv.Unquote(l.source.TextAt(e.At))
	if err != nil {
		l.source.Fail(e.At, "the string has an unknown escape")
	}
	return l.textNode(text).Value()
}

func printf(c *call) ir.Value {
	n := 0
	for ; n < c.count && c.args[n] != ir.None; n++ {
		if t := c.exprs[n].Type; (n == 0) != (t.Kind == types.KindString) || n > 0 && (!t.IsNumeric() || t.Kind == types.KindMatrix) {
			c.fail("printf takes a string, and then scalars and vectors")
		} else if n > 0 {
			c.args[n] = c.toStored(c.args[n])
		}
	}
	return c.op(ir.DebugPrint, ir.Void, c.args[:n]...)
}
