package types

import "github.com/spirea-gpu/spirea/internal/hlsl/token"

// An AttrName says what an attribute is. For one in brackets it is the name, in lower case.
type AttrName string

// The attributes that stand after a colon or before a type.
const (
	Semantic   AttrName = ":semantic"   // Text as written, and Ints holds its index
	Register   AttrName = ":register"   // Text is the letter or empty; Ints holds the number and the space, or -1
	Offset     AttrName = "vk::offset"  // in bytes; also from packoffset and register(cN)
	Coherent   AttrName = ":coherent"   //
	Flat       AttrName = ":flat"       //
	Linear     AttrName = ":linear"     // without perspective
	Centroid   AttrName = ":centroid"   //
	PerSample  AttrName = ":sample"     //
	Primitive  AttrName = ":primitive"  // Ints holds the number of its vertices
	PatchOf    AttrName = ":patch"      // Text is "inputpatch" or "outputpatch"
	NumThreads AttrName = "numthreads"  //
	Shader     AttrName = "shader"      //
	Binding    AttrName = "vk::binding" //

	CounterBinding AttrName = "vk::counter_binding"
	PushConstant   AttrName = "vk::push_constant"
	ConstantID     AttrName = "vk::constant_id"
	Location       AttrName = "vk::location"
	BlendIndex     AttrName = "vk::index"
	BuiltIn        AttrName = "vk::builtin"
	ImageFormat    AttrName = "vk::image_format"
	Attachment     AttrName = "vk::input_attachment_index"
	WithSampler    AttrName = "vk::combinedimagesampler"
)

// An Attr is an attribute, with the values of its arguments.
type Attr struct {
	Name AttrName
	At   token.Index
	Ints []int64
	Text string
}

// Attrs are the attributes of one declaration or statement.
type Attrs []Attr

// Get returns the first attribute of a name, or nil.
func (list Attrs) Get(name AttrName) *Attr {
	for i := range list {
		if list[i].Name == name {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether there is an attribute of a name.
func (list Attrs) Has(name AttrName) bool { return list.Get(name) != nil }

// Int returns argument i, or otherwise if a is nil or has no such argument.
func (a *Attr) Int(i int, otherwise int64) int64 {
	if a == nil || i >= len(a.Ints) || a.Ints[i] < 0 {
		return otherwise
	}
	return a.Ints[i]
}
