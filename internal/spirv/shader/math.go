package shader

// The forms of arithmetic.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (w *worker) glsl(op spec.ExtOp, t ir.Type, operands ...Word) Word {
	return w.Ext(&spec.GLSLStd, op, t, operands...)
}

// extended is the form of an instruction of GLSL.std.450. It takes as many arguments as that does.
func extended(w *worker, c call) {
	if w.Scalar(c.t) == ir.I1 {
		w.Fail("SPIR-V for Vulkan has no %v of i1", c.id)
	}
	n := len(spec.GLSLStd.Numbered(uint16(c.code)).Operands)
	w.Bind(c.v, w.glsl(spec.ExtOp(c.code), c.t, w.ids(nil, c.args[:n])...), c.t)
}

// leadingZeros relies on FindUMsb giving -1 for zero.
func leadingZeros(w *worker, c call) {
	w.Set(c.v, spec.OpISub, w.Number(c.t, 31), w.glsl(spec.GLSLFindUMsb, c.t, w.ID(c.args[0])))
}

func trailingZeros(w *worker, c call) {
	w.Bind(c.v, w.glsl(spec.GLSLUMin, c.t, w.glsl(spec.GLSLFindILsb, c.t, w.ID(c.args[0])), w.Number(c.t, 32)), c.t)
}

func packedDot(w *worker, c call) {
	w.Require(c.id.String(), spec.CapabilityDotProductInput4x8BitPacked)
	sum := w.Do(spec.Op(c.code), c.t, w.ID(c.args[0]), w.ID(c.args[1]), Word(spec.PackedVectorFormatPackedVectorFormat4x8Bit))
	w.Set(c.v, spec.OpIAdd, sum, w.ID(c.args[2]))
}

func packHalves(w *worker, c call) {
	word, pair := c.t, w.TypeOf(c.args[0])
	if c.id == ir.UnpackHalf2x16 {
		word, pair = pair, word
	}
	if word != ir.I32 || pair != w.Vector(ir.Float, 2) {
		w.Fail("%v converts between i32 and <2 x float>", c.id)
	}
	extended(w, c)
}

// vote is the form of all and any, which take numbers for true unless they are zero.
func vote(w *worker, c call) {
	t, id := w.TypeOf(c.args[0]), w.ID(c.args[0])
	if w.Scalar(t) != ir.I1 {
		id = w.Do(w.byKind(t, spec.OpINotEqual, spec.OpFUnordNotEqual), w.WithScalar(t, ir.I1), id, w.Number(t, 0))
	}
	if w.Kind(t) == ir.KindVector {
		id = w.Do(spec.Op(c.code), c.t, id)
	}
	w.Bind(c.v, id, c.t)
}

func (w *worker) byKind(t ir.Type, onIntegers, onFloats spec.Op) spec.Op {
	if w.ScalarInfo(t).Kind == ir.KindFloat {
		return onFloats
	}
	return onIntegers
}

func dot(w *worker, c call) {
	op := spec.OpDot
	if w.Lanes(w.TypeOf(c.args[0])) == 1 {
		op = spec.OpFMul
	}
	w.Set(c.v, op, w.ids(nil, c.args)...)
}

func cross(w *worker, c call) {
	if w.Lanes(c.t) != 3 {
		w.Fail("%v takes vectors of 3", c.id)
	}
	extended(w, c)
}

func refract(w *worker, c call) {
	ratio := w.TypeOf(c.args[2])
	eta := w.convert(w.relane(w.ID(c.args[2]), ratio, 1), w.Scalar(ratio), w.Scalar(c.t), false)
	w.Bind(c.v, w.glsl(spec.ExtOp(c.code), c.t, w.ID(c.args[0]), w.ID(c.args[1]), eta), c.t)
}
