// The arguments of a kernel. Their constants are those of CL/cl.h.

package opencl

import "github.com/spirea-gpu/spirea/internal/testing/driver"

// An Arg is an argument of a kernel. The types that it is made from must hold no pointers, and lie as OpenCL's do.
type Arg struct {
	argument
	memory memory
}

type argKind uint8

const (
	valueArg argKind = iota
	memoryArg
	samplerArg
)

type argument struct {
	Kind    argKind
	Size    int
	Value   []byte // nil for local memory and for a null pointer
	Memory  int    // an index into the request's
	Sampler Sampling
}

// A memory is a buffer or an image.
type memory struct {
	Content []byte
	Image   ImageShape // zero for a buffer
}

func (m memory) is(other memory) bool {
	return len(m.Content) == len(other.Content) && len(m.Content) > 0 && &m.Content[0] == &other.Content[0] && m.Image == other.Image
}

// Scalar returns an argument that is passed by value: a number, an array for a vector, or a struct.
func Scalar[T any](value T) Arg {
	bytes := driver.Bytes([]T{value})
	return Arg{argument: argument{Size: len(bytes), Value: bytes}}
}

// Buffer returns a pointer to global or constant memory that starts as elements and is copied back to them.
func Buffer[T any](elements []T) Arg { return Image(ImageShape{}, elements) }

// Null returns a null pointer to global or constant memory.
func Null() Arg { return Scalar(driver.Handle(0)) }

// Local returns a pointer to so many bytes of local memory.
func Local(size int) Arg { return Arg{argument: argument{Size: size}} }

// Image returns an image that starts as texels, row after row, and is copied back to them.
func Image[T any](shape ImageShape, texels []T) Arg {
	return Arg{argument{Kind: memoryArg}, memory{driver.Bytes(texels), shape}}
}

// An ImageShape is the format and the extent of an image. The sizes that it has decide its kind.
type ImageShape struct {
	Order                        ChannelOrder
	Type                         ChannelType
	Width, Height, Depth, Layers int
}

// A ChannelOrder is a cl_channel_order.
type ChannelOrder uint32

// The orders that every device has.
const (
	R    ChannelOrder = 0x10B0
	RG   ChannelOrder = 0x10B2
	RGBA ChannelOrder = 0x10B5
)

// A ChannelType is a cl_channel_type.
type ChannelType uint32

// Some types that every device has.
const (
	UnormInt8     ChannelType = 0x10D2
	SignedInt32   ChannelType = 0x10D9
	UnsignedInt32 ChannelType = 0x10DC
	Float         ChannelType = 0x10DE
)

// Sampler returns a sampler.
func Sampler(s Sampling) Arg { return Arg{argument: argument{Kind: samplerArg, Sampler: s}} }

// Sampling is the state of a sampler.
type Sampling struct {
	Normalized, Linear bool
	Addressing         Addressing
}

// Addressing says what a coordinate outside an image reads.
type Addressing uint32

// The addressing modes, counted from CL_ADDRESS_NONE.
const (
	AddressNone Addressing = iota
	ClampToEdge
	Clamp
	Repeat
	MirroredRepeat
)
