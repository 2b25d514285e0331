package shader

// Resources: what each type of handle stands for, and the variable of each binding.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A descriptor is a kind of resource.
type descriptor uint8

const (
	noDescriptor descriptor = iota
	uniformBuffer
	storageBuffer
	sampler
	sampledImage
	storageImage
	uniformTexels
	storageTexels
	scene // an acceleration structure
)

// descriptors holds what an array of each kind needs for an index that is not constant, and for one that is not uniform.
var descriptors = [...]struct{ dynamic, nonUniform spec.Capability }{
	uniformBuffer: {spec.CapabilityUniformBufferArrayDynamicIndexing, spec.CapabilityUniformBufferArrayNonUniformIndexing},
	storageBuffer: {spec.CapabilityStorageBufferArrayDynamicIndexing, spec.CapabilityStorageBufferArrayNonUniformIndexing},
	sampler:       {spec.CapabilitySampledImageArrayDynamicIndexing, spec.CapabilitySampledImageArrayNonUniformIndexing},
	sampledImage:  {spec.CapabilitySampledImageArrayDynamicIndexing, spec.CapabilitySampledImageArrayNonUniformIndexing},
	storageImage:  {spec.CapabilityStorageImageArrayDynamicIndexing, spec.CapabilityStorageImageArrayNonUniformIndexing},
	uniformTexels: {spec.CapabilityUniformTexelBufferArrayDynamicIndexing, spec.CapabilityUniformTexelBufferArrayNonUniformIndexing},
	storageTexels: {spec.CapabilityStorageTexelBufferArrayDynamicIndexing, spec.CapabilityStorageTexelBufferArrayNonUniformIndexing},
	scene:         {spec.CapabilityShader, spec.CapabilityShaderNonUniform},
}

func (d descriptor) isBuffer() bool { return d == uniformBuffer || d == storageBuffer }

// descriptorOf returns noDescriptor for a type that is no handle of Vulkan's, or is malformed.
func descriptorOf(c *ir.Context, t ir.Type) descriptor {
	switch info := c.Info(t); {
	case info.Name == "spirv.Sampler":
		return sampler
	case info.Name == "spirv.AccelerationStructureKHR":
		return scene
	case info.Name != "spirv.VulkanBuffer":
		im, _ := imageOf(c, t)
		return im.descriptor
	case len(info.Members) != 1 || len(info.Ints) != 2:
		return noDescriptor
	case spec.StorageClass(info.Ints[0]) == spec.StorageClassUniform:
		return uniformBuffer
	case spec.StorageClass(info.Ints[0]) == spec.StorageClassStorageBuffer:
		return storageBuffer
	}
	return noDescriptor
}

func isReadOnlyBuffer(info *ir.TypeInfo) bool {
	return spec.StorageClass(info.Ints[0]) == spec.StorageClassUniform || info.Ints[1] == 0
}

// Address gives the module logical addresses.
func (p *Program) Address() error {
	return logical.Module(p.source, logical.Target{Resource: p.resourceMemory, Variable: p.variableMemory, Members: p.members}, p.pool)
}

func (p *Program) resourceMemory(l *layout.Layout, handle ir.Type) logical.Memory {
	c := p.source.Context
	if im, ok := imageOf(c, handle); ok {
		return logical.Memory{Type: im.channel, Texel: true, Channels: channelsOf(im.format), ReadOnly: !im.isStorage()}
	}
	if !descriptorOf(c, handle).isBuffer() {
		return logical.Memory{Type: c.Struct(), Fixed: true}
	}
	info := c.Info(handle)
	content, class := info.Members[0], spec.StorageClass(info.Ints[0])
	memory := logical.Memory{
		Type: p.blockType(l, content, class), Size: sizeOfContent(c, l, content),
		Shared: true, Host: true, Raw: content == c.Array(ir.I8, 0),
		ReadOnly: isReadOnlyBuffer(info), Rows: class == spec.StorageClassUniform,
	}
	if memory.Rows && memory.Size == 0 {
		memory.Size = 1 << 16 // A uniform buffer has a fixed size, and this is Direct3D's greatest.
	}
	return memory
}

// A variableKey names the variable of a binding or of a global, which may differ between stages.
type variableKey struct {
	binding logical.Binding
	global  *ir.Global
	stage   stage
}

// A reference is a pointer to a variable, and the indices of an access chain from there.
type reference struct {
	base       Word
	indices    []Word
	class      spec.StorageClass
	explicit   bool // its types have the regular form of buffers
	nonUniform bool
	spelled    *ir.Global // an input or an output that is declared with signs or matrices
}

// resource returns the element of its variable that a HandleFromBinding names.
func (w *worker) resource(handle ir.Value) reference {
	binding, index := logical.BindingOf(w.F, handle), w.F.Args(handle)[3]
	kind, key := descriptorOf(w.Context, binding.Type), variableKey{binding: binding}
	ref := reference{base: w.variables[key], class: w.classOf(kind), explicit: kind.isBuffer()}
	if ref.base == 0 {
		ref.base = w.declareResource(binding, kind)
		w.variables[key] = ref.base
	}
	if w.Bits(binding.Count) == 1 {
		return ref
	}
	ref.indices, ref.nonUniform = []Word{w.ID(index)}, w.F.IntrinsicOf(index) == ir.NonUniformIndex
	if ref.nonUniform {
		w.Require("an index into resources that is not uniform", descriptors[kind].nonUniform)
	} else if !index.IsConst() {
		w.Require("an index into resources that is not constant", descriptors[kind].dynamic)
	}
	return ref
}

func (w *worker) classOf(kind descriptor) spec.StorageClass {
	class := spec.StorageClassStorageBuffer
	switch {
	case !kind.isBuffer():
		return spec.StorageClassUniformConstant
	case kind == uniformBuffer || !w.Allows(&spec.KindStorageClass.Valued(uint32(class)).Requirement):
		return spec.StorageClassUniform
	}
	return class
}

func (w *worker) declareResource(binding logical.Binding, kind descriptor) Word {
	class := w.classOf(kind)
	var t Word
	if kind.isBuffer() {
		t = w.bufferType(w.Info(binding.Type), kind, class)
	} else {
		t = w.descriptorType(binding)
	}
	switch count := w.Bits(binding.Count); count {
	case 1:
	case 0, math.MaxUint32:
		w.Require("an array of resources without a bound", spec.CapabilityRuntimeDescriptorArray)
		t = w.Declare(spec.OpTypeRuntimeArray, module.Self, t)
	default:
		t = w.Declare(spec.OpTypeArray, module.Self, t, w.U32(uint32(count)))
	}
	notes := []module.Inst{
		module.Decoration(module.Self, spec.DecorationDescriptorSet, Word(w.Bits(binding.Set))),
		module.Decoration(module.Self, spec.DecorationBinding, Word(w.Bits(binding.Number))),
	}
	if w.noteOf(binding.Name, ir.ResourceCoherent) != ir.NoMD {
		notes = append(notes, module.Decoration(module.Self, spec.DecorationCoherent))
	}
	if index, ok := w.UintItem(w.noteOf(binding.Name, ir.ResourceAttachment), 0); ok {
		notes = append(notes, module.Decoration(module.Self, spec.DecorationInputAttachmentIndex, Word(index)))
	}
	if g := w.GlobalOf(binding.Name); g != nil {
		if name, ok := w.CString(g.Init); ok {
			notes = append(notes, module.Name(module.Self, name))
		}
	}
	return w.variable(class, t, 0, notes...)
}

func (w *worker) bufferType(info *ir.TypeInfo, kind descriptor, class spec.StorageClass) Word {
	content, decoration, narrow := info.Members[0], spec.DecorationBlock, spec.CapabilityStorageBuffer16BitAccess
	if kind == uniformBuffer {
		narrow = spec.CapabilityUniformAndStorageBuffer16BitAccess
	} else if class == spec.StorageClassUniform { // Before SPIR-V 1.3.
		decoration = spec.DecorationBufferBlock
	}
	if holds(w.Context, content, is16Bit) {
		w.Require("a 16-bit number in a buffer", narrow)
	}
	return w.block(content, decoration, kind == storageBuffer && isReadOnlyBuffer(info))
}

// handleType declares the type of a sampler or an image.
func (w *worker) handleType(t ir.Type) Word {
	if im, ok := imageOf(w.Context, t); ok {
		return w.imageType(im)
	}
	if info := w.Info(t); info.Name == signedInt && len(info.Members) == 1 {
		return w.Declare(spec.OpTypeInt, module.Self, Word(w.Info(info.Members[0]).Bits), 1)
	}
	if descriptorOf(w.Context, t) == scene {
		w.Require("an acceleration structure", spec.CapabilityRayQueryKHR)
		return w.Declare(spec.OpTypeAccelerationStructureKHR, module.Self)
	}
	if descriptorOf(w.Context, t) != sampler {
		diag.Fail(w.Pos, "a shader cannot have a value of type %s", w.TypeString(t))
	}
	return w.Declare(spec.OpTypeSampler, module.Self)
}

func (w *worker) isCombined(binding logical.Binding) bool {
	return w.noteOf(binding.Name, ir.ResourceCombined) != ir.NoMD
}

// descriptorType declares the type of a sampler, of an image, or of the two combined.
func (w *worker) descriptorType(binding logical.Binding) Word {
	switch {
	case !w.isCombined(binding):
		return w.Type(binding.Type)
	case descriptorOf(w.Context, binding.Type) != sampledImage:
		w.Fail("a sampler that is combined with an image can sample only that image")
	}
	return w.Declare(spec.OpTypeSampledImage, module.Self, w.Type(binding.Type))
}

// loadDescriptor returns what a handle names, and whether that may differ between lanes.
func (w *worker) loadDescriptor(handle ir.Value) (Word, bool) {
	t, ref := w.descriptorType(logical.BindingOf(w.F, handle)), w.resource(handle)
	pointer, id := w.chain(ref, t), w.Temp()
	w.OpResult(spec.OpLoad, t, id, []Word{pointer})
	return w.markNonUniform(id, ref.nonUniform), ref.nonUniform
}

// loadHandle is loadDescriptor, but gives the image of one that is combined with a sampler.
func (w *worker) loadHandle(handle ir.Value) (Word, bool) {
	id, varies := w.loadDescriptor(handle)
	if w.isCombined(logical.BindingOf(w.F, handle)) {
		id = w.markNonUniform(w.Do(spec.OpImage, w.F.TypeOf(handle), id), varies)
	}
	return id, varies
}

func (w *worker) markNonUniform(id Word, nonUniform bool) Word {
	if nonUniform {
		w.Decorate(id, spec.DecorationNonUniform)
	}
	return id
}

// bufferLength emits the length of the array of unknown length that ends a buffer.
func (w *worker) bufferLength(v, handle ir.Value) {
	info := w.Info(w.F.TypeOf(handle))
	last, member := w.Info(info.Members[0]), 0
	if last.Kind == ir.KindStruct {
		last, member = w.Info(last.Members[len(last.Members)-1]), len(last.Members)/2-1
	}
	if last.Kind != ir.KindArray || last.Len != 0 {
		w.Fail("only a buffer that ends in an array of unknown length has a dimension")
	}
	ref := w.resource(handle)
	w.Set(v, spec.OpArrayLength, w.chain(ref, w.bufferType(info, storageBuffer, ref.class)), Word(member))
}
