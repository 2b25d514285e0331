package opencl

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// The first of OpenCL's codes for the orders and the types of channels. SPIR-V counts both from 0.
const (
	firstChannelOrder = 0x10B0 // CLK_R
	firstChannelType  = 0x10D0 // CLK_SNORM_INT8
)

var imageRows = [...]special{
	{"__translate_sampler_initializer", "m:i", func(c *call) Word { return c.literalSampler(0) }},
	{"read_imagef", "F:g_?nnn", readImage},
	{"read_imageh", "F:g_?nnn", readImage},
	{"read_imagei", "Z:g_?nnn", readImage},
	{"read_imageui", "Z:g_?nnn", readImage},
	{"write_imagef", "v:gnn?n", writeImage},
	{"write_imageh", "v:gnn?n", writeImage},
	{"write_imagei", "v:gnn?n", writeImage},
	{"write_imageui", "v:gnn?n", writeImage},
	{"get_image_width", "i:g", func(c *call) Word { return c.imageExtent(0) }},
	{"get_image_height", "i:g", func(c *call) Word { return c.imageExtent(1) }},
	{"get_image_depth", "i:g", func(c *call) Word { return c.imageExtent(2) }},
	{"get_image_array_size", "i:g", func(c *call) Word { return c.imageExtent(c.image().dimensions()) }},
	{"get_image_dim", "Z:g", imageDim},
	{"get_image_channel_order", "i:g", func(c *call) Word { return c.channels(spec.OpImageQueryOrder, firstChannelOrder) }},
	{"get_image_channel_data_type", "i:g", func(c *call) Word { return c.channels(spec.OpImageQueryFormat, firstChannelType) }},
	{"get_image_num_samples", "i:g", func(c *call) Word { return c.do(spec.OpImageQuerySamples, c.arg(0)) }},
	{"get_image_num_mip_levels", "i:g", func(c *call) Word {
		c.requireMipmaps()
		return c.do(spec.OpImageQueryLevels, c.arg(0))
	}},
}

func imageNamed(name string) form { return specialNamed(imageRows[:], name) }

// imageType returns the type of the first argument, which the signature gives if that is null or undefined.
func (c *call) imageType() ir.Type {
	if c.Kind(c.typeOf(0)) == ir.KindTarget {
		return c.typeOf(0)
	}
	return c.params[0]
}

func (c *call) image() imageInfo { return c.imageOf(c.imageType()) }

func (image imageInfo) dimensions() int {
	if image.dim == spec.Dim2D || image.dim == spec.Dim3D {
		return int(image.dim) + 1
	}
	return 1
}

func (c *call) requireMipmaps() { c.Require("a mipmap level", spec.CapabilityImageMipmap) }

// literalSampler declares the sampler that the CLK_ flags in argument i describe.
func (c *call) literalSampler(i int) Word {
	const normalized, addressing, linear = 0x1, 0xE, 0x20
	flags, ok := c.Uint(c.args[i])
	if v := c.args[i]; c.F.OpOf(v) == ir.OpLoad {
		if g := c.GlobalOf(c.F.Args(v)[0]); g != nil && g.Constant {
			flags, ok = c.Uint(g.Init)
		}
	}
	if !ok {
		c.fail("a sampler must be made from a constant")
	}
	return c.Declare(spec.OpConstantSampler, c.Type(handle(c.Context, samplerType, nil)), module.Self,
		Word(flags&addressing>>1), Word(flags&normalized), Word(emit.Index(flags&linear != 0)))
}

// sample combines the image and the sampler in the first two arguments.
func (c *call) sample() (Word, ir.Type) {
	c.image()
	t, sampler := Sampled(c.Context, c.imageType()), c.arg(1)
	if c.typeOf(1) == ir.I32 {
		sampler = c.literalSampler(1)
	}
	return c.Do(spec.OpSampledImage, t, c.arg(0), sampler), t
}

func sampledImage(c *call) (id Word) {
	id, c.result = c.sample()
	return id
}

// An imageOperands is a mask, and the operands of its bits in their order.
type imageOperands struct {
	mask spec.ImageOperands
	ids  []Word
}

// appendImageOperands appends them, with the extension of integer texels where the version has it.
func (c *call) appendImageOperands(operands []Word, extra imageOperands, texel ir.Type, unsigned bool) []Word {
	if c.Floor >= spec.V14 && !c.isFloat(texel) {
		extra.mask |= [...]spec.ImageOperands{spec.ImageOperandsSignExtend, spec.ImageOperandsZeroExtend}[emit.Index(unsigned)]
	}
	if extra.mask == 0 {
		return operands
	}
	return append(append(operands, Word(extra.mask)), extra.ids...)
}

// level returns the operands for the mipmap level in argument i. Level 0 needs none.
func (c *call) level(i int) imageOperands {
	if c.IsZero(c.args[i]) {
		return imageOperands{}
	}
	c.requireMipmaps()
	return imageOperands{spec.ImageOperandsLod, []Word{c.arg(i)}}
}

func readImage(c *call) Word {
	unsigned := strings.HasSuffix(c.Builtin.Base, "ui")
	if c.Builtin.Param(1).Name == "ocl_sampler" || c.Kind(c.typeOf(1)) == ir.KindTarget {
		return c.readSampled(unsigned)
	}
	extra := imageOperands{ids: c.appendArgs(nil, 2)}
	switch {
	case len(extra.ids) > 1:
		c.fail("without a sampler it %s", wrongCount(2, 3, len(c.args)))
	case len(extra.ids) == 1 && c.image().multisampled != 0:
		extra.mask = spec.ImageOperandsSample
	case len(extra.ids) == 1:
		extra = c.level(2)
	}
	return c.do(spec.OpImageRead, c.appendImageOperands([]Word{c.arg(0), c.arg(1)}, extra, c.result, unsigned)...)
}

func (c *call) readSampled(unsigned bool) Word {
	if len(c.args) < 3 {
		c.fail("with a sampler it %s", wrongCount(3, 5, len(c.args)))
	}
	extra := imageOperands{spec.ImageOperandsLod, c.appendArgs(nil, 3)}
	if len(extra.ids) == 0 {
		extra.ids = []Word{c.Number(ir.Float, 0)}
	} else if c.requireMipmaps(); len(extra.ids) == 2 {
		extra = imageOperands{spec.ImageOperandsGrad, []Word{c.gradient(3), c.gradient(4)}}
	}
	sampled, _ := c.sample()
	texel := c.Vector(c.Scalar(c.result), 4)
	id := c.Do(spec.OpImageSampleExplicitLod, texel, c.appendImageOperands([]Word{sampled, c.arg(2)}, extra, texel, unsigned)...)
	if c.result != texel { // A depth.
		return c.do(spec.OpCompositeExtract, id, 0)
	}
	return id
}

// gradient returns argument i without the fourth lane that OpenCL C gives a gradient in three dimensions.
func (c *call) gradient(i int) Word {
	if c.Lanes(c.typeOf(i)) < 4 {
		return c.arg(i)
	}
	return c.Do(spec.OpVectorShuffle, c.Vector(c.Scalar(c.typeOf(i)), 3), c.arg(i), c.arg(i), 0, 1, 2)
}

func writeImage(c *call) Word {
	texel := len(c.args) - 1
	var extra imageOperands
	if texel == 3 {
		extra = c.level(2)
	}
	operands := []Word{c.arg(0), c.arg(1), c.arg(texel)}
	return c.do(spec.OpImageWrite, c.appendImageOperands(operands, extra, c.typeOf(texel), c.isUnsigned(texel))...)
}

// imageReadCall and imageWriteCall serve __spirv_ calls, whose names tell the sign where no mask does.
func imageReadCall(c *call) Word {
	if len(c.args) > 2 {
		return c.instruction(spec.OpImageRead, nil)
	}
	unsigned := c.Builtin.Result.Unsigned || strings.Contains(c.Builtin.Base, "_Ru")
	return c.do(spec.OpImageRead, c.appendImageOperands(c.appendArgs(nil, 0), imageOperands{}, c.result, unsigned)...)
}

func imageWriteCall(c *call) Word {
	if len(c.args) > 3 {
		return c.instruction(spec.OpImageWrite, nil)
	}
	return writeImage(c)
}

// imageSize returns the extents and then the layers, as so many integers of type scalar.
func (c *call) imageSize(scalar ir.Type) (id Word, count int) {
	image := c.image()
	count, t := image.dimensions()+int(image.arrayed), scalar
	if count > 1 {
		t = c.Vector(scalar, count)
	}
	if image.dim == spec.DimBuffer || image.multisampled != 0 {
		return c.Do(spec.OpImageQuerySize, t, c.arg(0)), count
	}
	return c.Do(spec.OpImageQuerySizeLod, t, c.arg(0), c.U32(0)), count
}

func (c *call) imageExtent(axis int) Word {
	size, count := c.imageSize(ir.I32)
	if axis >= count {
		c.fail("this kind of image has no such extent")
	}
	if count > 1 {
		size = c.Do(spec.OpCompositeExtract, ir.I32, size, Word(axis))
	}
	return c.Resize(size, ir.I32, c.result, false)
}

// imageDim gives an int2, or for three dimensions an int4 whose last lane is 0.
func imageDim(c *call) Word {
	scalar, lanes := c.Scalar(c.result), c.Lanes(c.result)
	size, count := c.imageSize(scalar)
	if dimensions := c.image().dimensions(); dimensions == 1 || lanes != dimensions+dimensions%2 {
		c.fail("this kind of image gives no %s", c.TypeString(c.result))
	}
	if count == lanes {
		return size
	}
	return c.do(spec.OpVectorShuffle, slices.Concat([]Word{size, c.Number(c.Vector(scalar, count), 0)}, []Word{0, 1, 2, 3}[:lanes])...)
}

func (c *call) channels(query spec.Op, first uint64) Word {
	if query == spec.OpImageQueryFormat && c.Enabled(spec.EXTImageRaw10Raw12) && c.mentionsRawFormats() {
		c.Use(c.Builtin.Base, spec.EXTImageRaw10Raw12)
	}
	return c.do(spec.OpIAdd, c.do(query, c.arg(0)), c.Number(c.result, first))
}

// Samples reports whether b makes a sampled image of its first argument.
func (b *Builtin) Samples() bool {
	return b.fault == "" && strings.HasPrefix(b.Base, "__spirv_SampledImage")
}

// Sampled returns the type of a sampled image, made from the first of images that is one; else NoType.
func Sampled(c *ir.Context, images ...ir.Type) ir.Type {
	for _, image := range images {
		if info := c.Info(image); info.Name == imageType {
			return handle(c, sampledImageType, info.Members, info.Ints...)
		}
	}
	return ir.NoType
}

// mentionsRawFormats reports whether the function knows the codes that only an extension lets a query give.
func (c *call) mentionsRawFormats() bool {
	return slices.Contains(c.F.Operands, c.Const(c.result, firstChannelType+uint64(spec.ImageChannelDataTypeUnsignedIntRaw10EXT))) ||
		slices.Contains(c.F.Operands, c.Const(c.result, firstChannelType+uint64(spec.ImageChannelDataTypeUnsignedIntRaw12EXT)))
}
