package shader

// Images: their types, and reading, writing, sampling and measuring them.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const texelLanes = 4

// An image is what target("spirv.Image", channel, dim, depth, arrayed, multisampled, sampled, format) says.
type image struct {
	descriptor
	channel               ir.Type
	signed                bool
	dim                   spec.Dim
	depth                 uint32
	arrayed, multisampled bool
	format                spec.ImageFormat
}

func (im image) isStorage() bool {
	return im.descriptor == storageImage || im.descriptor == storageTexels
}

// imageOf takes only the images that Vulkan has.
func imageOf(c *ir.Context, t ir.Type) (image, bool) {
	const sampled, storage = 1, 2
	info := c.Info(t)
	signed := info.Name == "spirv.SignedImage"
	if info.Name != "spirv.Image" && !signed || len(info.Members) != 1 || len(info.Ints) < 6 {
		return image{}, false
	}
	n := info.Ints
	im := image{sampledImage, info.Members[0], signed, spec.Dim(n[0]), n[1], n[2] != 0, n[3] != 0, spec.ImageFormat(n[5])}
	if im.dim == spec.DimBuffer {
		im.descriptor = uniformTexels
	}
	if n[4] == storage {
		im.descriptor++
	}
	if !slices.Contains([]ir.Type{ir.I16, ir.I32, ir.I64, ir.Half, ir.Float}, im.channel) || n[4] != sampled && n[4] != storage ||
		im.dim == spec.DimRect || im.dim > spec.DimSubpassData || im.depth > 2 || im.multisampled && im.axes() != 2 ||
		im.arrayed && (im.dim == spec.Dim3D || im.dim == spec.DimBuffer) {
		return image{}, false
	}
	return im, true
}

// channelsOf counts the letters that start the name of a format, such as Rg32f.
func channelsOf(format spec.ImageFormat) int {
	row := spec.KindImageFormat.Valued(uint32(format))
	switch {
	case row == nil || format == spec.ImageFormatUnknown:
		return 0
	case format == spec.ImageFormatR11fG11fB10f:
		return 3
	case strings.HasSuffix(strings.TrimSuffix(strings.ToLower(row.Name), "ui"), "a2"):
		return texelLanes
	}
	return strings.IndexAny(row.Name, "0123456789")
}

// axes returns the number of dimensions in which texels have neighbours.
func (im image) axes() int {
	switch im.dim {
	case spec.DimBuffer:
		return 1
	case spec.DimSubpassData:
		return 2
	}
	return min(int(im.dim)+1, 3)
}

func (im image) layers() int {
	if im.arrayed {
		return 1
	}
	return 0
}

// wide returns the type that a channel has in SPIR-V, where it has at least 32 bits.
func (im image) wide() ir.Type {
	switch im.channel {
	case ir.Half:
		return ir.Float
	case ir.I16:
		return ir.I32
	}
	return im.channel
}

// signedInt names the type of a signed channel, which is the one place where SPIR-V's integers need a sign.
const signedInt = "spirv.SignedInt"

// texelType returns the type of so many channels.
func (w *worker) texelType(im image, lanes int) ir.Type {
	t := im.wide()
	if im.signed && w.Kind(t) == ir.KindInt {
		t = w.withSign(t)
	}
	return w.shaped(t, lanes)
}

func bit(b bool) Word {
	if b {
		return 1
	}
	return 0
}

func (w *worker) imageType(im image) Word {
	storage := im.isStorage() && im.dim != spec.DimSubpassData
	for _, need := range [...]struct {
		when       bool
		capability spec.Capability
	}{
		{storage && im.dim == spec.Dim1D, spec.CapabilityImage1D},
		{storage && im.dim == spec.DimBuffer, spec.CapabilityImageBuffer},
		{storage && im.dim == spec.DimCube && im.arrayed, spec.CapabilityImageCubeArray},
		{!storage && im.dim == spec.DimCube && im.arrayed, spec.CapabilitySampledCubeArray},
		{storage && im.multisampled, spec.CapabilityStorageImageMultisample},
		{storage && im.multisampled && im.arrayed, spec.CapabilityImageMSArray},
		{im.channel == ir.I64, spec.CapabilityInt64ImageEXT},
	} {
		if need.when {
			w.Require("this kind of image", need.capability)
		}
	}
	return w.Declare(spec.OpTypeImage, module.Self, w.Type(w.texelType(im, 1)), Word(im.dim), Word(im.depth),
		bit(im.arrayed), bit(im.multisampled), 1+bit(im.isStorage()), Word(im.format))
}

// imageArgument returns the image that is a call's first argument, which must be of one of some kinds.
func (w *worker) imageArgument(c call, kinds ...descriptor) image {
	im, _ := imageOf(w.Context, w.F.TypeOf(c.args[0]))
	if !slices.Contains(kinds, im.descriptor) {
		w.Fail("%v does not take a %s", c.id, w.TypeString(w.F.TypeOf(c.args[0])))
	}
	return im
}

func (w *worker) shaped(scalar ir.Type, lanes int) ir.Type {
	if lanes == 1 {
		return scalar
	}
	return w.Vector(scalar, lanes)
}

// relane cuts a value of type t to so many lanes, or extends it with zeros.
func (w *worker) relane(id Word, t ir.Type, lanes int) Word {
	scalar, have := w.Scalar(t), w.Lanes(t)
	switch {
	case lanes == have:
		return id
	case lanes == 1:
		return w.Do(spec.OpCompositeExtract, scalar, id, 0)
	case lanes < have:
		return w.Do(spec.OpVectorShuffle, w.Vector(scalar, lanes), []Word{id, id, 0, 1, 2}[:2+lanes]...)
	}
	zeros := slices.Repeat([]Word{w.Number(scalar, 0)}, lanes-have)
	return w.Do(spec.OpCompositeConstruct, w.Vector(scalar, lanes), append([]Word{id}, zeros...)...)
}

func (w *worker) convert(id Word, from, to ir.Type, signed bool) Word {
	if from != to && w.ScalarInfo(to).Kind == ir.KindFloat {
		return w.Do(spec.OpFConvert, to, id)
	}
	return w.Resize(id, from, to, signed)
}

// operand returns an argument as so many lanes of 32 bits.
func (w *worker) operand(v ir.Value, lanes int) Word {
	t, scalar := w.TypeOf(v), ir.I32
	if w.Lanes(t) < lanes || w.Scalar(t) == ir.I1 {
		w.Fail("an operand of this image operation has type %s, and the image needs %d numbers", w.TypeString(t), lanes)
	}
	if w.ScalarInfo(t).Kind == ir.KindFloat {
		scalar = ir.Float
	}
	return w.convert(w.relane(w.ID(v), t, lanes), w.shaped(w.Scalar(t), lanes), w.shaped(scalar, lanes), true)
}

func (w *worker) checkTexel(im image, t ir.Type) {
	if w.ScalarInfo(t).Kind != w.Kind(im.channel) || w.Scalar(t) == ir.I1 {
		w.Fail("an image of %s has no texel of type %s", w.TypeString(im.channel), w.TypeString(t))
	}
}

// setTexel emits an instruction that gives so many channels, and makes the call's result of those.
// A result that is a pair also gets the code of residency.
func (w *worker) setTexel(c call, im image, lanes int, op spec.Op, operands []Word) {
	own, pair := w.texelType(im, lanes), w.Info(c.t)
	if pair.Kind != ir.KindStruct || len(pair.Members) != 2 || pair.Members[1] != ir.I32 {
		w.Bind(c.v, w.texelAs(c.t, im, lanes, w.Do(op, own, operands...)), c.t)
		return
	}
	sparse := slices.IndexFunc(sparseOps[:], func(ops [2]spec.Op) bool { return ops[0] == op })
	both := w.Do(sparseOps[sparse][1], w.Struct(ir.I32, own), operands...)
	texel := w.texelAs(pair.Members[0], im, lanes, w.Do(spec.OpCompositeExtract, own, both, 1))
	w.Set(c.v, spec.OpCompositeConstruct, texel, w.Do(spec.OpCompositeExtract, ir.I32, both, 0))
}

// sparseOps pairs each instruction that gives a texel with the one that also says whether it is resident.
var sparseOps = [...][2]spec.Op{
	{spec.OpImageSampleImplicitLod, spec.OpImageSparseSampleImplicitLod},
	{spec.OpImageSampleExplicitLod, spec.OpImageSparseSampleExplicitLod},
	{spec.OpImageSampleDrefImplicitLod, spec.OpImageSparseSampleDrefImplicitLod},
	{spec.OpImageSampleDrefExplicitLod, spec.OpImageSparseSampleDrefExplicitLod},
	{spec.OpImageGather, spec.OpImageSparseGather}, {spec.OpImageDrefGather, spec.OpImageSparseDrefGather},
	{spec.OpImageFetch, spec.OpImageSparseFetch}, {spec.OpImageRead, spec.OpImageSparseRead},
}

// texelAs converts so many channels of an image to a type.
func (w *worker) texelAs(to ir.Type, im image, lanes int, id Word) Word {
	w.checkTexel(im, to)
	t := w.shaped(im.wide(), lanes)
	if id = w.Bitcast(id, w.texelType(im, lanes), t); lanes == 1 {
		id = w.Splat(id, w.WithScalar(to, t))
	} else {
		id = w.relane(id, t, w.Lanes(to))
	}
	return w.convert(id, w.WithScalar(to, im.wide()), to, im.signed)
}

// loadTexel is the form of LoadTexel and LoadLevel. Of a multisampled image, the level is the sample.
func loadTexel(w *worker, c call) {
	im := w.imageArgument(c, sampledImage, storageImage, uniformTexels, storageTexels)
	if im.dim == spec.DimCube && !im.isStorage() {
		w.Fail("a cube map can only be sampled")
	}
	lanes := im.coordinates()
	id, _ := w.loadHandle(c.args[0])
	operands, level := []Word{id, w.operand(c.args[1], lanes)}, w.U32(0)
	if c.id == ir.LoadLevel {
		level = w.operand(c.args[2], 1)
		if offset := c.args[3]; !w.IsZero(offset) {
			moved := w.relane(w.operand(offset, im.axes()), w.shaped(ir.I32, im.axes()), lanes)
			operands[1] = w.Do(spec.OpIAdd, w.shaped(ir.I32, lanes), operands[1], moved)
		}
	}
	if im.multisampled {
		operands = append(operands, Word(spec.ImageOperandsSample), level)
	} else if im.descriptor == sampledImage {
		operands = append(operands, Word(spec.ImageOperandsLod), level)
	}
	op := spec.OpImageFetch
	if im.isStorage() {
		if op = spec.OpImageRead; im.format == spec.ImageFormatUnknown && im.dim != spec.DimSubpassData {
			w.Require("reading an image of unknown format", spec.CapabilityStorageImageReadWithoutFormat)
		}
	}
	w.setTexel(c, im, texelLanes, op, operands)
}

// coordinates counts the integers that name a texel. The faces and layers of cube maps share the third.
func (im image) coordinates() int { return min(im.axes()+im.layers(), 3) }

func storeTexel(w *worker, c call) {
	im, t := w.imageArgument(c, storageImage, storageTexels), w.TypeOf(c.args[2])
	w.checkTexel(im, t)
	if im.format == spec.ImageFormatUnknown {
		w.Require("writing an image of unknown format", spec.CapabilityStorageImageWriteWithoutFormat)
	}
	wide := w.WithScalar(t, im.wide())
	texel := w.relane(w.convert(w.ID(c.args[2]), t, wide, im.signed), wide, texelLanes)
	texel = w.Bitcast(texel, w.Vector(im.wide(), texelLanes), w.texelType(im, texelLanes))
	id, _ := w.loadHandle(c.args[0])
	operands := []Word{id, w.operand(c.args[1], im.coordinates()), texel}
	if im.multisampled && c.id == ir.StoreSample {
		operands = append(operands, Word(spec.ImageOperandsSample), w.operand(c.args[3], 1))
	} else if im.multisampled {
		operands = append(operands, Word(spec.ImageOperandsSample), w.U32(0))
	}
	w.Op(spec.OpImageWrite, operands...)
}

// texelAtomic emits an atomic on the ResourcePointer that has these arguments.
func (w *worker) texelAtomic(v ir.Value, t ir.Type, args []ir.Value) {
	im, _ := imageOf(w.Context, w.F.TypeOf(args[0]))
	if channelsOf(im.format) != 1 || t != im.wide() || !im.isStorage() {
		w.Fail("an atomic needs a writable image whose format has one channel of 32 or 64 bits")
	}
	ref, pointer, own := w.resource(args[0]), w.Temp(), w.texelType(im, 1)
	w.OpResult(spec.OpImageTexelPointer, w.pointerType(spec.StorageClassImage, w.Type(own)), pointer,
		[]Word{w.chain(ref, w.imageType(im)), w.operand(args[1], im.coordinates()), w.U32(0)})
	w.markNonUniform(pointer, ref.nonUniform)
	w.atomic(v, pointer, own, spec.MemorySemanticsImageMemory)
}

// dimensions is the form of the queries of size. A result may end in the number of levels or samples.
func dimensions(w *worker, c call) {
	if c.id == ir.DimensionsX && descriptorOf(w.Context, w.F.TypeOf(c.args[0])).isBuffer() {
		w.bufferLength(c.v, c.args[0])
		return
	}
	im, count := w.imageArgument(c, sampledImage, storageImage, uniformTexels, storageTexels), spec.Op(c.code)
	hasLevels, lanes, wanted := im.descriptor == sampledImage && !im.multisampled, im.axes()+im.layers(), w.Lanes(c.t)
	if im.dim == spec.DimCube {
		lanes--
	}
	if count != 0 {
		wanted--
	}
	if w.Scalar(c.t) != ir.I32 || wanted < 1 || wanted > lanes ||
		count == spec.OpImageQueryLevels && !hasLevels || count == spec.OpImageQuerySamples && !im.multisampled {
		w.Fail("%v gives no %s for a %s", c.id, w.TypeString(c.t), w.TypeString(w.F.TypeOf(c.args[0])))
	}
	w.Require("the size of an image", spec.CapabilityImageQuery)
	id, _ := w.loadHandle(c.args[0])
	t := w.shaped(ir.I32, lanes)
	var size Word
	switch {
	case count == spec.OpImageQueryLevels:
		size = w.Do(spec.OpImageQuerySizeLod, t, id, w.ID(c.args[1]))
	case hasLevels:
		size = w.Do(spec.OpImageQuerySizeLod, t, id, w.U32(0))
	default:
		size = w.Do(spec.OpImageQuerySize, t, id)
	}
	if size = w.relane(size, t, wanted); count == 0 {
		w.Bind(c.v, size, c.t)
	} else {
		w.Set(c.v, spec.OpCompositeConstruct, size, w.Do(count, ir.I32, id))
	}
}
