// Likely slips: code that is legal but seldom meant, and words from other languages.

package check

import (
	"math"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// warnOfLoss warns if an implicit conversion changes the value of a literal.
func (c *checker) warnOfLoss(x *Expr, to *types.Type) {
	if x.Op != Const || to.Kind != types.KindScalar || !to.Scalar.IsInteger() || c.Tokens[x.At].Kind != token.Number {
		return
	}
	switch {
	case x.Type.Scalar.IsFloat() && x.Float() != math.Trunc(x.Float()):
		c.Warn(token.LiteralConversion, x.At, "implicit conversion to %s changes %g to %g", to, x.Float(), math.Trunc(x.Float()))
	case x.Type.Scalar == types.LiteralInt && int64(x.N) > 0 && x.N>>to.Scalar.Bits() != 0:
		c.Warn(token.ConstantConversion, x.At, "implicit conversion to %s changes %d to %d", to, x.N, int64(c.convertConst(x, to).N))
	}
}

// warnOfComma warns of (1, 2, 3) in place of float3(1, 2, 3).
func (c *checker) warnOfComma(init *syntax.Expr, t *types.Type) {
	if init.Kind == syntax.Binary && init.Op == token.Comma && t.IsNumeric() && t.Components > 1 {
		c.Warn(token.CommaInInit, init.At, "the comma drops what stands before it; did you mean %s(...)?", t)
	}
}

func (c *checker) warnOfSlips(s *syntax.Stmt) {
	is := func(op token.Kind) bool { return s.X != nil && s.X.Kind == syntax.Binary && s.X.Op == op }
	switch {
	case s.Kind == syntax.Eval && is(token.Equal) && c.Tokens[s.X.At].Origin == 0:
		c.Warn(token.UnusedComparison, s.X.At, "the result of this comparison is not used; did you mean '='?")
	case s.Kind != syntax.If && s.Kind != syntax.While:
	case is(token.Assign) && c.Tokens[s.At+2].Kind != token.LParen:
		c.Warn(token.Parentheses, s.X.At, "this condition assigns; did you mean '=='?")
	case s.Kind == syntax.If && s.Else == nil && c.isStraySemicolon(s.Body.At):
		c.Warn(token.EmptyBody, s.Body.At, "this ';' is the whole body of the if")
	}
}

// isStraySemicolon reports whether a semicolon follows a parenthesis directly, with no macro that expands to nothing between.
func (c *checker) isStraySemicolon(at token.Index) bool {
	t, before := c.Tokens[at], c.Tokens[at-1]
	return t.Kind == token.Semicolon && t.Origin == 0 && before.Origin == 0 && t.Pos == before.Pos+1
}

var foreignWords = [...]struct{ words, remedy string }{
	{"long", "write int or int64_t"}, {"short", "write int16_t or min16int"}, {"signed size_t", "write int or uint"},
	{"char int8_t uint8_t", "HLSL has no integers of 8 bits; pack them in a uint"},
	{"static_cast reinterpret_cast const_cast", "write a cast as (T)x, or reinterpret with asuint or asfloat"},
	{"goto", "HLSL has no goto; use break, continue or return"},
	{"new delete malloc nullptr NULL", "HLSL has no pointers or heap; use an array or a buffer"},
	{"vec2 vec3 vec4", "write float2, float3 or float4"}, {"ivec2 ivec3 ivec4", "write int2, int3 or int4"},
	{"uvec2 uvec3 uvec4", "write uint2, uint3 or uint4"}, {"mat2 mat3 mat4", "write float2x2, float3x3 or float4x4"},
	{"mix", "call lerp"}, {"mod", "call fmod, whose result has the sign of the dividend"}, {"inversesqrt", "call rsqrt"},
	{"dFdx dFdy", "call ddx or ddy"}, {"floatBitsToUint floatBitsToInt uintBitsToFloat intBitsToFloat", "call asuint, asint or asfloat"},
	{"sampler2D samplerCUBE tex2D tex2Dlod texCUBE textureLod", "declare a texture and a SamplerState, and call the texture's Sample or SampleLevel"},
	{"vk", "compile with -spirv, or guard this with #ifdef __spirv__"},
}

// remedyForWord says what to write for a word of C++, GLSL or Direct3D 9, or is empty.
func remedyForWord(word string) string {
	for _, row := range foreignWords {
		if slices.Contains(strings.Fields(row.words), word) {
			return row.remedy
		}
	}
	return ""
}
