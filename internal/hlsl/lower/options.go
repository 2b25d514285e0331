package lower

import (
	"fmt"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// Options say which shader to make, and how an application sees it.
type Options struct {
	Stage     Stage  // zero to take it from the entry point's attributes
	Model     Model  //
	Entry     string // empty to find it
	EntryName string // in the module, if that differs
	Vulkan    bool   // and not Direct3D
	Strict    bool   // floats are computed as they are written

	// The rest is for Vulkan.
	Layout   Layout
	Bindings Bindings

	Reconvergence Reconvergence

	SortLocations     bool // by semantic, and not in the order of declaration
	InvertY, InvertW  bool // of the position that a vertex gives, and of the one that a pixel gets
	BaseVertex        bool // SV_VertexID does not count the first vertex
	BaseInstance      bool // likewise SV_InstanceID
	UnknownFormats    bool // a storage image has the format Unknown, unless an attribute names one
	RowsInByteBuffers bool // a matrix in a ByteAddressBuffer is stored by rows
	KeepBindings      bool // the module declares the resources that the shader does not use
	KeepInterface     bool // likewise the inputs
}

// A Stage is one bit, so that a table can give a set of them.
type Stage uint16

// The stages, in the order of stageNames.
const (
	Pixel Stage = 1 << iota
	Vertex
	Geometry
	Hull
	Domain
	Compute
	Library
	Mesh
	Amplification

	supportedStages = Pixel | Vertex | primitiveStages | Compute | Library
)

var stageNames = [...]struct{ name, prefix string }{
	{"pixel", "ps"}, {"vertex", "vs"}, {"geometry", "gs"}, {"hull", "hs"}, {"domain", "ds"}, {"compute", "cs"},
	{"library", "lib"}, {"mesh", "ms"}, {"amplification", "as"},
}

// StageNamed returns the stage of a name such as "pixel", or of a profile's prefix such as "ps", or 0.
func StageNamed(name string) Stage {
	for i, row := range stageNames {
		if name == row.name || name == row.prefix {
			return 1 << i
		}
	}
	return 0
}

func (s Stage) String() string {
	var names []string
	for i, row := range stageNames {
		if s&(1<<i) != 0 {
			names = append(names, row.name)
		}
	}
	return strings.Join(names, " or ")
}

// A Model is the minor number of shader model 6.
type Model uint8

// LatestModel is the highest that is known.
const LatestModel Model = 10

func (m Model) String() string { return fmt.Sprintf("6.%d", uint8(m)) }

// A Layout chooses the rules for buffers.
type Layout uint8

// The layouts.
const (
	RelaxedLayout Layout = iota
	OpenGLLayout
	DirectXLayout
	ScalarLayout
)

var layouts = [...]struct {
	constants, texture, storage types.Rule
	feature                     string // of the device
}{
	RelaxedLayout: {types.Relaxed140, types.Relaxed430, types.Relaxed430, "relaxed"},
	OpenGLLayout:  {types.Std140, types.Std430, types.Std430, ""},
	DirectXLayout: {types.Registers, types.Registers, types.Packed, "scalar"},
	ScalarLayout:  {types.Packed, types.Packed, types.Packed, "scalar"},
}

// Bindings map registers to descriptor sets and bindings.
type Bindings struct {
	DefaultSet    uint32
	Shifts        []Shift // of two that apply, the later counts
	ShiftImplicit bool    // the shifts also apply to resources without a register
	Registers     []Mapping
	FlattenArrays bool // each element of an array of resources has its own binding

	Globals, ResourceHeap, SamplerHeap, CounterHeap *Slot
}

// A Slot is where an application binds a descriptor.
type Slot struct{ Set, Binding uint32 }

// A Shift adds to the numbers of the registers of one letter.
type Shift struct {
	Letter    byte
	Space     uint32
	AllSpaces bool
	By        uint32
}

// A Mapping gives one register its slot.
type Mapping struct {
	Letter        byte
	Number, Space uint32
	Slot
}

// Reconvergence chooses when the driver must promise HLSL's convergence.
type Reconvergence uint8

// The choices.
const (
	ReconvergeIfAllowed Reconvergence = iota
	ReconvergeIfAsked
	ReconvergeAlways
)
