package shader

// Sampling, gathering, and the level of detail.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// sampled returns the first operands of a call whose arguments start with an image, a sampler and coordinates.
func (w *worker) sampled(c call, withLayer bool) (image, []Word) {
	im := w.imageArgument(c, sampledImage)
	own, other := logical.BindingOf(w.F, c.args[0]), logical.BindingOf(w.F, c.args[1])
	combined := w.isCombined(own) && own.Set == other.Set && own.Number == other.Number
	if descriptorOf(w.Context, other.Type) != sampler && !combined || im.multisampled {
		w.Fail("%v needs an image that is not multisampled, and a sampler", c.id)
	}
	lanes := im.axes()
	if withLayer {
		lanes += im.layers()
	}
	coordinates := w.operand(c.args[2], lanes)
	if combined {
		both, _ := w.loadDescriptor(c.args[0])
		return im, []Word{both, coordinates}
	}
	texture, textureVaries := w.loadHandle(c.args[0])
	filter, filterVaries := w.loadHandle(c.args[1])
	both := w.Temp()
	w.OpResult(spec.OpSampledImage, w.Declare(spec.OpTypeSampledImage, module.Self, w.imageType(im)), both, []Word{texture, filter})
	return im, []Word{w.markNonUniform(both, textureVaries || filterVaries), coordinates}
}

// sample is the form of the sampling instructions. The row's operands name the arguments after the
// coordinates, in the order that SPIR-V gives them too:
//
//	d  the reference for a depth      k  the channel to gather
//	b  the bias                       l  the level; 0 is level zero, and takes no argument
//	g  the gradients, two arguments   o  the offset        m  the least level
func sample(w *worker, c call) {
	op, lanes := spec.Op(c.code), texelLanes
	if op == spec.OpImageSampleImplicitLod || op == spec.OpImageSampleDrefImplicitLod {
		w.derive(c.id)
	}
	im, operands := w.sampled(c, true)
	gathers := op == spec.OpImageGather || op == spec.OpImageDrefGather
	if gathers && im.dim != spec.Dim2D && im.dim != spec.DimCube || c.operands[0] == 'd' && (im.dim == spec.Dim3D || im.wide() != ir.Float) {
		w.Fail("%v does not take a %s", c.id, w.TypeString(w.F.TypeOf(c.args[0])))
	}
	var mask spec.ImageOperands
	var extras []Word
	add := func(bit spec.ImageOperands, ids ...Word) { mask, extras = mask|bit, append(extras, ids...) }
	args := c.args[3:]
	for _, letter := range c.operands {
		switch letter {
		case 'd':
			if operands = append(operands, w.ID(args[0])); !gathers {
				lanes = 1
			}
		case 'k':
			if n, ok := w.Uint(args[0]); !ok || n >= texelLanes {
				w.Fail("the channel to gather must be a constant from 0 to 3")
			}
			operands = append(operands, w.ID(args[0]))
		case 'b':
			add(spec.ImageOperandsBias, w.ID(args[0]))
		case 'l':
			add(spec.ImageOperandsLod, w.ID(args[0]))
		case '0':
			add(spec.ImageOperandsLod, w.Number(ir.Float, 0))
			continue
		case 'g':
			add(spec.ImageOperandsGrad, w.operand(args[0], im.axes()), w.operand(args[1], im.axes()))
			args = args[1:]
		case 'o':
			if !w.IsZero(args[0]) && !w.IsUndef(args[0]) {
				add(w.offset(im, args[0], gathers))
			}
		case 'm':
			add(spec.ImageOperandsMinLod, w.ID(args[0]))
		}
		args = args[1:]
	}
	if mask != 0 {
		operands = append(append(operands, Word(mask)), extras...)
	}
	w.setTexel(c, im, lanes, op, operands)
}

func (w *worker) offset(im image, v ir.Value, gathers bool) (spec.ImageOperands, Word) {
	switch {
	case im.dim == spec.DimCube:
		w.Fail("a cube map takes no offset")
	case v.IsConst() && w.ConstType(v) == w.shaped(ir.I32, im.axes()):
		return spec.ImageOperandsConstOffset, w.ID(v)
	case !gathers:
		w.Fail("the offset of a sample must be a constant of %s", w.TypeString(w.shaped(ir.I32, im.axes())))
	}
	return spec.ImageOperandsOffset, w.operand(v, im.axes())
}

// levelOfDetail is the form of the two queries, whose code is the lane of the answer.
func levelOfDetail(w *worker, c call) {
	w.derive(c.id)
	if w.Lanes(c.t) != 1 {
		w.Fail("%v must return one number", c.id)
	}
	_, operands := w.sampled(c, false)
	both := w.Do(spec.OpImageQueryLod, w.Vector(ir.Float, 2), operands...)
	w.Bind(c.v, w.convert(w.Do(spec.OpCompositeExtract, ir.Float, both, Word(c.code)), ir.Float, c.t, false), c.t)
}
