// The intrinsics of arithmetic and geometry.

package lower

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

var mathRows = [...]intrinsic{
	{name: "abs", signature: "N* N*", expand: abs},
	{name: "min", signature: "N* N* N*", ids: ids{ir.MinNum, ir.SMin, ir.UMin}},
	{name: "max", signature: "N* N* N*", ids: ids{ir.MaxNum, ir.SMax, ir.UMax}},
	{name: "clamp", signature: "N* N* N* N*", ids: ids{ir.NClamp, ir.SClamp, ir.UClamp}},
	{name: "saturate", signature: "D* D*", ids: ids{ir.Saturate}},
	{name: "sign", signature: "i* N*", ids: ids{ir.Sign}, expand: sign},
	{name: "mad", signature: "N* N* N* N*", ids: ids{ir.FMulAdd}, expand: mad},
	{name: "fma", signature: "D* D* D* D*", ids: ids{ir.FMA}},
	{name: "rcp", signature: "D* D*", expand: rcp},
	{name: "fmod", signature: "F* F* F*", expand: fmod},
	{name: "lerp", signature: "F* F* F* F*", ids: ids{ir.Lerp}},
	{name: "step", signature: "F* F* F*", ids: ids{ir.Step}},
	{name: "smoothstep", signature: "F* F* F* F*", ids: ids{ir.SmoothStep}},

	{name: "floor", signature: "F* F*", ids: ids{ir.Floor}},
	{name: "ceil", signature: "F* F*", ids: ids{ir.Ceil}},
	{name: "trunc", signature: "F* F*", ids: ids{ir.Trunc}},
	{name: "round", signature: "F* F*", ids: ids{ir.RoundEven}},
	{name: "frac", signature: "F* F*", ids: ids{ir.Frac}},
	{name: "modf", signature: "F* F* >F*", expand: modf},
	{name: "frexp", signature: "F* F* >F*", expand: frexp},
	{name: "ldexp", signature: "F* F* F*", expand: ldexp},
	{name: "isnan", signature: "b* D*", ids: ids{ir.IsNaN}},
	{name: "isinf", signature: "b* D*", ids: ids{ir.IsInf}},
	{name: "isfinite", signature: "b* D*", ids: ids{ir.IsFinite}},
	{name: "isnormal", signature: "b* D*", ids: ids{ir.IsNormal}},

	{name: "sqrt", signature: "F* F*", ids: ids{ir.Sqrt}},
	{name: "rsqrt", signature: "F* F*", ids: ids{ir.RSqrt}},
	{name: "pow", signature: "F* F* F*", ids: ids{ir.Pow}},
	{name: "exp", signature: "F* F*", ids: ids{ir.Exp}},
	{name: "exp2", signature: "F* F*", ids: ids{ir.Exp2}},
	{name: "log", signature: "F* F*", ids: ids{ir.Log}},
	{name: "log2", signature: "F* F*", ids: ids{ir.Log2}},
	{name: "log10", signature: "F* F*", expand: log10},
	{name: "sin", signature: "F* F*", ids: ids{ir.Sin}},
	{name: "cos", signature: "F* F*", ids: ids{ir.Cos}},
	{name: "sincos", signature: "v F* >F* >F*", expand: sincos},
	{name: "tan", signature: "F* F*", ids: ids{ir.Tan}},
	{name: "asin", signature: "F* F*", ids: ids{ir.Asin}},
	{name: "acos", signature: "F* F*", ids: ids{ir.Acos}},
	{name: "atan", signature: "F* F*", ids: ids{ir.Atan}},
	{name: "atan2", signature: "F* F* F*", ids: ids{ir.Atan2}},
	{name: "sinh", signature: "F* F*", ids: ids{ir.Sinh}},
	{name: "cosh", signature: "F* F*", ids: ids{ir.Cosh}},
	{name: "tanh", signature: "F* F*", ids: ids{ir.Tanh}},
	{name: "degrees", signature: "F* F*", ids: ids{ir.Degrees}},
	{name: "radians", signature: "F* F*", ids: ids{ir.Radians}},

	{name: "dot", signature: "N N~ N~", expand: dot},
	{name: "dot2add", signature: "f h2 h2 f", expand: dot2add, model: 4},
	{name: "cross", signature: "F3 F3 F3", ids: ids{ir.Cross}},
	{name: "length", signature: "F F~", ids: ids{ir.Length}},
	{name: "distance", signature: "F F~ F~", ids: ids{ir.Distance}},
	{name: "normalize", signature: "F~ F~", ids: ids{ir.Normalize}},
	{name: "reflect", signature: "F~ F~ F~", ids: ids{ir.Reflect}},
	{name: "refract", signature: "F~ F~ F~ F", ids: ids{ir.Refract}},
	{name: "faceforward", signature: "F~ F~ F~ F~", ids: ids{ir.FaceForward}},
	{name: "dst", signature: "N4 N4 N4", expand: dst},
	{name: "lit", signature: "F4 F F F", expand: lit},
	{name: "D3DCOLORtoUBYTE4", signature: "i4 f4", expand: colorToBytes},

	{name: "mul", signature: "Nx N? N?", expand: mul, takes: unevaluated},
	{name: "transpose", signature: "At A*", expand: transpose, takes: unevaluated},
	{name: "determinant", signature: "F F#", expand: determinant, takes: unevaluated},

	{name: "all", signature: "b b*", ids: ids{ir.AllOf}, expand: vote, n: int(ir.OpAnd), takes: whole},
	{name: "any", signature: "b b*", ids: ids{ir.AnyOf}, expand: vote, n: int(ir.OpOr), takes: whole},
	{name: "and", signature: "b* b* b*", expand: operate, n: int(ir.OpAnd)},
	{name: "or", signature: "b* b* b*", expand: operate, n: int(ir.OpOr)},
	{name: "select", signature: "A* b* A* A*", expand: selectLanes},
	{name: "select", signature: "S b S S", expand: selectLanes},

	{name: "ddx", signature: "F* F*", ids: ids{ir.DDX}, stages: derives},
	{name: "ddy", signature: "F* F*", ids: ids{ir.DDY}, stages: derives},
	{name: "ddx_coarse", signature: "F* F*", ids: ids{ir.DDXCoarse}, stages: derives},
	{name: "ddy_coarse", signature: "F* F*", ids: ids{ir.DDYCoarse}, stages: derives},
	{name: "ddx_fine", signature: "F* F*", ids: ids{ir.DDXFine}, stages: derives},
	{name: "ddy_fine", signature: "F* F*", ids: ids{ir.DDYFine}, stages: derives},
	{name: "fwidth", signature: "F* F*", ids: ids{ir.FWidth}, stages: derives},
}

// derives holds the stages whose threads run in quads.
const derives = Pixel | Compute

func abs(c *call) ir.Value {
	switch s := c.scalar(); {
	case s.IsFloat():
		return c.same(ir.FAbs, c.args[0])
	case s.IsUnsigned():
		return c.args[0]
	}
	return c.same(ir.Abs, c.args[0], c.Bool(false))
}

func sign(c *call) ir.Value {
	if c.scalar().IsUnsigned() {
		return c.Cast(ir.OpZExt, c.CompareConst(ir.NE, c.args[0], 0), c.typeOf(c.t))
	}
	return direct(c)
}

func mad(c *call) ir.Value {
	if c.scalar().IsFloat() {
		return direct(c)
	}
	return c.sum(c.product(c.args[0], c.args[1]), c.args[2])
}

func rcp(c *call) ir.Value { return c.Binary(ir.OpFDiv, c.like(c.args[0], 1), c.args[0]) }

func fmod(c *call) ir.Value { return c.Binary(ir.OpFRem, c.args[0], c.args[1]) }

func log10(c *call) ir.Value {
	return c.product(c.same(ir.Log2, c.args[0]), c.like(c.args[0], math.Ln2/math.Ln10))
}

func ldexp(c *call) ir.Value { return c.product(c.args[0], c.same(ir.Exp2, c.args[1])) }

func modf(c *call) ir.Value {
	c.args[1] = c.same(ir.Trunc, c.args[0])
	return c.difference(c.args[0], c.args[1])
}

// frexp reads the fields of a float. As in Direct3D, the mantissa has no sign and a denormal is not normalized.
func frexp(c *call) ir.Value {
	const exponentBits, half, mantissaBits, shift = 0x7F800000, 0x3F000000, 0x007FFFFF, 23
	s := c.scalar()
	x := c.rescale(c.args[0], s, types.Float)
	ints := c.WithScalar(c.TypeOf(x), ir.I32)
	bits, nonZero := c.Cast(ir.OpBitCast, x, ints), c.CompareConst(ir.FUNE, x, 0)
	exponent := c.BinaryConst(ir.OpAShr, c.BinaryConst(ir.OpSub, c.BinaryConst(ir.OpAnd, bits, exponentBits), half), shift)
	mantissa := c.BinaryConst(ir.OpOr, c.BinaryConst(ir.OpAnd, bits, mantissaBits), half)
	c.args[1] = c.rescale(c.Select(nonZero, exponent, c.Zero(ints)), types.Int, s)
	return c.rescale(c.Cast(ir.OpBitCast, c.Select(nonZero, mantissa, c.Zero(ints)), c.TypeOf(x)), types.Float, s)
}

func sincos(c *call) ir.Value {
	c.args[1], c.args[2] = c.same(ir.Sin, c.args[0]), c.same(ir.Cos, c.args[0])
	return ir.None
}

func dot(c *call) ir.Value { return c.dot(c.args[0], c.args[1]) }

func dot2add(c *call) ir.Value {
	return c.sum(c.dot(c.rescale(c.args[0], c.scalar(), types.Float), c.rescale(c.args[1], c.scalar(), types.Float)), c.args[2])
}

func dst(c *call) ir.Value {
	x, y := c.args[0], c.args[1]
	one := c.rescale(c.i32(1), types.Int, c.scalar())
	return c.vectorOf(one, c.product(c.extract(x, 1), c.extract(y, 1)), c.extract(x, 2), c.extract(y, 3))
}

func lit(c *call) ir.Value {
	diffuse, specular := c.args[0], c.args[1]
	zero, one := c.like(diffuse, 0), c.like(diffuse, 1)
	unlit := c.Compare(ir.FOLT, c.same(ir.MinNum, diffuse, specular), zero)
	return c.vectorOf(one, c.same(ir.MaxNum, diffuse, zero), c.Select(unlit, zero, c.same(ir.Pow, specular, c.args[2])), one)
}

func colorToBytes(c *call) ir.Value {
	const scale = 255.001953 // Direct3D's, which makes up for truncation
	return c.rescale(c.product(c.shuffle(c.args[0], 2, 1, 0, 3), c.like(c.args[0], scale)), types.Float, types.Int)
}

// reduceBools joins all components of a value of type t.
func (l *lowerer) reduceBools(id ir.Intrinsic, join ir.Op, rows matrix) (result ir.Value) {
	for i, row := range rows.vectors[:rows.n] {
		if i > 0 {
			row = l.Binary(join, result, row)
		}
		result = row
	}
	if l.Lanes(l.TypeOf(result)) > 1 {
		result = l.op(id, ir.I1, result)
	}
	return result
}

func vote(c *call) ir.Value {
	return c.reduceBools(c.id(), ir.Op(c.row.n), c.rowsOf(c.args[0], c.exprs[0].Type))
}

func operate(c *call) ir.Value { return c.Binary(ir.Op(c.row.n), c.args[0], c.args[1]) }

func selectLanes(c *call) ir.Value { return c.choose(c.args[0], c.args[1], c.args[2]) }
