// The built-in object types: resources, samplers and their like.

package types

// An Object is a built-in type that has methods.
type Object struct {
	Name   string
	Class  Class
	Dims   int // of a texture's coordinates, without the layer
	Traits Traits
}

// A Class is a family of objects. Classes combine as sets.
type Class uint16

// The classes.
const (
	Texture Class = 1 << iota
	TypedBuffer
	Structured
	Constants // ConstantBuffer and TextureBuffer
	Subpass
	Pointer
	RayQuery
	Patch
	Stream

	ByteAddress
	Sampler
	Scene // an acceleration structure
	Heap
)

// TakesArguments reports whether the objects of c are templates.
func (c Class) TakesArguments() bool { return c < ByteAddress }

// Traits tell the objects of one class apart.
type Traits uint16

// The traits.
const (
	Writable Traits = 1 << iota
	Ordered         // by the rasterizer
	Layered
	Multisampled
	Cube
	Combined // with a sampler
	Compares
	Appends
	Consumes
	InTexture // a TextureBuffer
	Samplers  // the heap of them
	Outgoing  // an OutputPatch

	rov = Writable | Ordered
)

// Has reports whether o has any of these traits.
func (o *Object) Has(some Traits) bool { return o.Traits&some != 0 }

// HasLevels reports whether o is a texture with mip levels.
func (o *Object) HasLevels() bool { return o.Class == Texture && !o.Has(Writable|Multisampled) }

// HasCounter reports whether o is a buffer that may have a counter.
func (o *Object) HasCounter() bool { return o.Class == Structured && o.Has(Writable) }

// Coordinates counts the coordinates of a texel, with the layer.
func (o *Object) Coordinates() int {
	if o.Has(Layered) {
		return o.Dims + 1
	}
	return o.Dims
}

// Extents counts the numbers that give the size of a texture. The faces of a cube have two.
func (o *Object) Extents() int {
	if o.Has(Cube) {
		return o.Coordinates() - 1
	}
	return o.Coordinates()
}

// InVulkanNamespace reports whether the object's name needs vk:: before it.
func (o *Object) InVulkanNamespace() bool { return o.Class == Pointer || o.Has(Combined) }

// Register returns the letter of the registers that o is bound to.
func (o *Object) Register() byte {
	switch {
	case o.Has(Writable):
		return 'u'
	case o.Class == Sampler:
		return 's'
	case o.Class == Constants && !o.Has(InTexture):
		return 'b'
	}
	return 't'
}

var objects = [...]Object{
	{"Texture2D", Texture, 2, 0},
	{"Texture1D", Texture, 1, 0},
	{"Texture3D", Texture, 3, 0},
	{"TextureCube", Texture, 3, Cube},
	{"Texture1DArray", Texture, 1, Layered},
	{"Texture2DArray", Texture, 2, Layered},
	{"TextureCubeArray", Texture, 3, Cube | Layered},
	{"Texture2DMS", Texture, 2, Multisampled},
	{"Texture2DMSArray", Texture, 2, Multisampled | Layered},
	{"RWTexture1D", Texture, 1, Writable},
	{"RWTexture2D", Texture, 2, Writable},
	{"RWTexture3D", Texture, 3, Writable},
	{"RWTexture1DArray", Texture, 1, Writable | Layered},
	{"RWTexture2DArray", Texture, 2, Writable | Layered},
	{"RWTexture2DMS", Texture, 2, Writable | Multisampled},
	{"RWTexture2DMSArray", Texture, 2, Writable | Multisampled | Layered},
	{"RasterizerOrderedTexture1D", Texture, 1, rov},
	{"RasterizerOrderedTexture2D", Texture, 2, rov},
	{"RasterizerOrderedTexture3D", Texture, 3, rov},
	{"RasterizerOrderedTexture1DArray", Texture, 1, rov | Layered},
	{"RasterizerOrderedTexture2DArray", Texture, 2, rov | Layered},
	{"SampledTexture1D", Texture, 1, Combined},
	{"SampledTexture2D", Texture, 2, Combined},
	{"SampledTexture3D", Texture, 3, Combined},
	{"SampledTextureCUBE", Texture, 3, Combined | Cube},
	{"SampledTexture1DArray", Texture, 1, Combined | Layered},
	{"SampledTexture2DArray", Texture, 2, Combined | Layered},
	{"SampledTextureCUBEArray", Texture, 3, Combined | Cube | Layered},
	{"SampledTexture2DMS", Texture, 2, Combined | Multisampled},
	{"SampledTexture2DMSArray", Texture, 2, Combined | Multisampled | Layered},
	{"Buffer", TypedBuffer, 1, 0},
	{"RWBuffer", TypedBuffer, 1, Writable},
	{"RasterizerOrderedBuffer", TypedBuffer, 1, rov},
	{"StructuredBuffer", Structured, 1, 0},
	{"RWStructuredBuffer", Structured, 1, Writable},
	{"RasterizerOrderedStructuredBuffer", Structured, 1, rov},
	{"AppendStructuredBuffer", Structured, 1, Writable | Appends},
	{"ConsumeStructuredBuffer", Structured, 1, Writable | Consumes},
	{"ByteAddressBuffer", ByteAddress, 1, 0},
	{"RWByteAddressBuffer", ByteAddress, 1, Writable},
	{"RasterizerOrderedByteAddressBuffer", ByteAddress, 1, rov},
	{"ConstantBuffer", Constants, 0, 0},
	{"TextureBuffer", Constants, 0, InTexture},
	{"SamplerState", Sampler, 0, 0},
	{"SamplerComparisonState", Sampler, 0, Compares},
	{"SubpassInput", Subpass, 2, 0},
	{"SubpassInputMS", Subpass, 2, Multisampled},
	{"BufferPointer", Pointer, 0, 0},
	{"RayQuery", RayQuery, 0, 0},
	{"RaytracingAccelerationStructure", Scene, 0, 0},
	{"InputPatch", Patch, 0, 0},
	{"OutputPatch", Patch, 0, Outgoing},
	{"PointStream", Stream, 1, 0},
	{"LineStream", Stream, 2, 0},
	{"TriangleStream", Stream, 3, 0},
	{".Resource", Heap, 0, 0},
	{".Sampler", Heap, 0, Samplers},
}

// ObjectNamed returns the object of a name, or nil.
func ObjectNamed(name string) *Object {
	if name == "sampler" {
		name = "SamplerState"
	}
	for i := 0; i < len(objects) && name[0] <= 'Z'; i++ {
		if objects[i].Name == name {
			return &objects[i]
		}
	}
	return nil
}

// ObjectNames returns the names of the objects, for suggestions.
func ObjectNames() []string {
	names := make([]string, len(objects))
	for i := range objects {
		names[i] = objects[i].Name
	}
	return names
}
