// The types of handles, as clang writes them for each target.

package lower

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (l *lowerer) target(name string, member ir.Type, ints ...uint32) ir.Type {
	info := ir.TypeInfo{Kind: ir.KindTarget, Name: name, Ints: ints}
	if member != ir.NoType {
		info.Members = []ir.Type{member}
	}
	return l.Intern(info)
}

func flag(b bool) uint32 { return uint32(bit(b)) }

// hasCounter reports whether a value of type t has a second handle, for its counter.
func (l *lowerer) hasCounter(t *types.Type) bool {
	return l.Vulkan && t.Object != nil && t.Object.HasCounter()
}

func (l *lowerer) counterType() ir.Type {
	return l.target("spirv.VulkanBuffer", ir.I32, uint32(spec.StorageClassStorageBuffer), 1)
}

func (l *lowerer) handleType(t *types.Type) ir.Type {
	switch o := t.Object; {
	case o.Class == types.Pointer:
		return ir.I64
	case o.Class == types.RayQuery:
		return ir.I32
	case o.Class == types.Heap:
		l.fail("assign the descriptor to a variable of a resource's type")
	case o.Class == types.Stream && l.entry.stage == Geometry:
		return ir.I32
	case o.Class&(types.Patch|types.Stream) != 0:
		l.fail("a %s shader has no %s", l.Stage, o.Name)
	case l.Vulkan:
		return l.vulkanHandle(t, o)
	case o.Class == types.Subpass:
		l.fail("%s is only for Vulkan", o.Name)
	}
	return l.directXHandle(t, t.Object)
}

// contentType returns what a buffer holds. For Vulkan, that of a structured one is the whole array.
func (l *lowerer) contentType(t *types.Type) ir.Type {
	switch o, rule := t.Object, l.ruleOf(t.Object); {
	case o.Class == types.ByteAddress && l.Vulkan:
		return l.Array(ir.I8, 0)
	case o.Class == types.ByteAddress:
		return ir.I8
	case o.Class == types.Structured && l.Vulkan:
		return l.bufferType(l.program.Array(t.Elem, 0), rule, t.Format)
	default:
		return l.bufferType(t.Elem, rule, t.Format)
	}
}

func (l *lowerer) vulkanHandle(t *types.Type, o *types.Object) ir.Type {
	switch o.Class {
	case types.Sampler:
		return l.target("spirv.Sampler", ir.NoType)
	case types.Scene:
		return l.target("spirv.AccelerationStructureKHR", ir.NoType)
	case types.Structured, types.ByteAddress, types.Constants:
		class := spec.StorageClassStorageBuffer
		if o.Register() == 'b' {
			class = spec.StorageClassUniform
		}
		return l.target("spirv.VulkanBuffer", l.contentType(t), uint32(class), flag(o.Has(types.Writable)))
	}
	const unknownDepth = 2
	channel, name, dim := l.channels(t).Scalar, "spirv.Image", spec.Dim(o.Dims-1)
	if channel.IsInteger() && !channel.IsUnsigned() {
		name = "spirv.SignedImage"
	}
	switch {
	case o.Class == types.TypedBuffer:
		dim = spec.DimBuffer
	case o.Class == types.Subpass:
		dim = spec.DimSubpassData
	case o.Has(types.Cube):
		dim = spec.DimCube
	}
	return l.target(name, storedScalar(channel), uint32(dim), unknownDepth, flag(o.Has(types.Layered)), flag(o.Has(types.Multisampled)),
		1+flag(o.Has(types.Writable) || o.Class == types.Subpass), uint32(l.impliedFormat(t)))
}

// channelOf returns the type of the components of a texture or a typed buffer.
func channelOf(t *types.Type) types.Scalar { return t.Elem.Leaf(0).Scalar }

// impliedFormat returns the format that dxc takes a storage image to have.
func (l *lowerer) impliedFormat(t *types.Type) spec.ImageFormat {
	channel, n := l.channels(t).Scalar, l.channels(t).Components
	if !t.Object.Has(types.Writable) || l.UnknownFormats && (n > 1 || channel.IsFloat()) || n == 3 {
		return spec.ImageFormatUnknown
	}
	suffix := triple[string]{"f", "i", "ui"}.of(channel)
	format, _ := formatNamed("rgba"[:n] + [...]string{"16", "32", "64"}[channel.Bits()/32] + suffix)
	return format
}

func formatNamed(name string) (spec.ImageFormat, bool) {
	if name == "r11g11b10f" {
		return spec.ImageFormatR11fG11fB10f, true
	}
	rows := spec.KindImageFormat.Info().Enumerants
	i := slices.IndexFunc(rows, func(row spec.Enumerant) bool { return strings.EqualFold(row.Name, name) })
	if i < 0 {
		return spec.ImageFormatUnknown, false
	}
	return spec.ImageFormat(rows[i].Value), true
}

func (l *lowerer) directXHandle(t *types.Type, o *types.Object) ir.Type {
	writable, ordered := flag(o.Has(types.Writable)), flag(o.Has(types.Ordered))
	switch o.Class {
	case types.Sampler:
		return l.target("dx.Sampler", ir.NoType, flag(o.Has(types.Compares)))
	case types.Scene:
		return l.target("dx.RTAccelerationStructure", ir.NoType)
	case types.Structured, types.ByteAddress:
		return l.target("dx.RawBuffer", l.contentType(t), writable, ordered)
	case types.Constants:
		if o.Has(types.InTexture) {
			return l.target("dx.TBuffer", l.contentType(t))
		}
		return l.target("dx.CBuffer", l.contentType(t))
	}
	texel, signed := l.texelType(t), flag(channelOf(t).IsInteger() && !channelOf(t).IsUnsigned())
	switch {
	case o.Class == types.TypedBuffer:
		return l.target("dx.TypedBuffer", texel, writable, ordered, signed)
	case o.Has(types.Multisampled):
		return l.target("dx.MSTexture", texel, writable, uint32(t.Len), signed, resourceKind(o))
	}
	return l.target("dx.Texture", texel, writable, ordered, signed, resourceKind(o))
}

// resourceKind returns the number that DXIL gives a kind of texture.
func resourceKind(o *types.Object) uint32 {
	plain, layered := [...]uint32{1, 2, 4}[o.Dims-1], uint32(5+o.Dims)
	if o.Has(types.Multisampled) {
		plain, layered = 3, 8
	} else if o.Has(types.Cube) {
		plain, layered = 5, 9
	}
	if o.Has(types.Layered) {
		return layered
	}
	return plain
}
