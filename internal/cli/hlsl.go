// The flags for HLSL that several commands share, and those that say how Vulkan sees a shader.

package cli

import (
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea"
)

var preprocessorFlags = []flag{
	{name: "D", form: joined, value: "NAME[=VALUE]", help: "define a macro of HLSL",
		set: func(j *job, v value) { j.HLSL.Defines = append(j.HLSL.Defines, v.text) }},
	{name: "I", form: joined, value: "FOLDER", help: "look there for included files",
		set: func(j *job, v value) { j.HLSL.IncludeDirs = append(j.HLSL.IncludeDirs, v.text) }},
}

var languageFlags = []flag{
	{name: "enable-16bit-types", help: "give half 16 bits, and allow int16_t", set: setNative16Bit},
}

func setProfile(j *job, v value)          { j.HLSL.Profile = v.text }
func setLanguageVersion(j *job, v value)  { j.HLSL.Version = strings.TrimPrefix(v.text, "hlsl") }
func setNative16Bit(j *job, _ value)      { j.HLSL.Native16Bit = true }
func setRowMajor(j *job, _ value)         { j.HLSL.RowMajor = true }
func setWarningsAsErrors(j *job, _ value) { j.HLSL.WarningsAsErrors = true }
func setDefaultSet(j *job, v value)       { j.HLSL.Bindings.DefaultSet = j.number(v.text) }

// The triples of the environments, in the order of the flag's choices. Each has the version of SPIR-V that dxc gives it.
var environments = [...]string{
	"spirv1.0-unknown-vulkan1.0", "spirv1.3-unknown-vulkan1.1", "spirv1.4-unknown-vulkan1.1", "spirv1.5-unknown-vulkan1.2",
	"spirv1.6-unknown-vulkan1.3", "spirv1.6-unknown-vulkan1.4", "spirv1.5-unknown-vulkan1.2",
}

const (
	shiftValue = "BY SPACE"
	slotValue  = "BINDING SET"
)

var vulkanFlags = []flag{
	{name: "fspv-target-env", form: valued, help: "the environment; vulkan1.0 by default",
		choices: []string{"vulkan1.0", "vulkan1.1", "vulkan1.1spirv1.4", "vulkan1.2", "vulkan1.3", "vulkan1.4", "universal1.5"},
		set:     func(j *job, v value) { j.Triple = environments[v.choice] }},
	{name: "fspv-extension", form: valued, value: "NAME", help: "allow only this extension, or KHR for those of Khronos; may be repeated", set: allowExtension},
	{name: "fspv-entrypoint-name", form: valued, value: "NAME", help: "the name of the entry point in the module",
		set: func(j *job, v value) { j.HLSL.EntryName = v.text }},
	{name: "fspv-enable-maximal-reconvergence", help: "make the driver promise HLSL's convergence",
		set: func(j *job, _ value) { j.HLSL.Reconvergence = spirea.ReconvergeAlways }},
	{name: "fspv-flatten-resource-arrays", help: "give each element of an array of resources its own binding",
		set: func(j *job, _ value) { j.HLSL.Bindings.FlattenArrays = true }},
	{name: "fspv-preserve-bindings", help: "declare the resources that are not used too", set: func(j *job, _ value) { j.HLSL.KeepBindings = true }},
	{name: "fspv-preserve-interface", help: "declare the inputs that are not used too", set: func(j *job, _ value) { j.HLSL.KeepInterface = true }},
	{name: "fspv-use-unknown-image-format", help: "give storage images the format Unknown", set: func(j *job, _ value) { j.HLSL.UnknownFormats = true }},
	{name: "fspv-use-legacy-buffer-matrix-order", help: "store the matrices of a ByteAddressBuffer by rows",
		set: func(j *job, _ value) { j.HLSL.RowsInByteBuffers = true }},

	{name: "fvk-use-gl-layout", help: "lay buffers out by std140 and std430", set: func(j *job, _ value) { j.HLSL.Layout = spirea.OpenGLLayout }},
	{name: "fvk-use-dx-layout", help: "lay buffers out as Direct3D does", set: func(j *job, _ value) { j.HLSL.Layout = spirea.DirectXLayout }},
	{name: "fvk-use-scalar-layout", help: "align each member of a buffer as its scalars", set: func(j *job, _ value) { j.HLSL.Layout = spirea.ScalarLayout }},
	{name: "fvk-invert-y", help: "negate the y of the position that a vertex gives", set: func(j *job, _ value) { j.HLSL.InvertY = true }},
	{name: "fvk-use-dx-position-w", help: "invert the w of the position that a pixel gets", set: func(j *job, _ value) { j.HLSL.InvertW = true }},
	{name: "fvk-support-nonzero-base-vertex", help: "count SV_VertexID from the first vertex", set: func(j *job, _ value) { j.HLSL.BaseVertex = true }},
	{name: "fvk-support-nonzero-base-instance", help: "count SV_InstanceID from the first instance", set: func(j *job, _ value) { j.HLSL.BaseInstance = true }},
	{name: "fvk-stage-io-order", form: valued, choices: []string{"decl", "alpha"}, help: "the order of locations",
		set: func(j *job, v value) { j.HLSL.SortLocations = v.text == "alpha" }},

	{name: "fvk-b-shift", form: several, value: shiftValue, help: "add BY to the b registers of a space, or of all", set: func(j *job, v value) { j.shift('b', v) }},
	{name: "fvk-t-shift", form: several, value: shiftValue, help: "likewise the t registers", set: func(j *job, v value) { j.shift('t', v) }},
	{name: "fvk-s-shift", form: several, value: shiftValue, help: "likewise the s registers", set: func(j *job, v value) { j.shift('s', v) }},
	{name: "fvk-u-shift", form: several, value: shiftValue, help: "likewise the u registers", set: func(j *job, v value) { j.shift('u', v) }},
	{name: "fvk-auto-shift-bindings", help: "also shift the resources that name no register", set: func(j *job, _ value) { j.HLSL.Bindings.ShiftImplicit = true }},
	{name: "fvk-bind-register", form: several, value: "REGISTER SPACE BINDING SET", help: "bind a register; if one is, all must be", set: mapRegister},
	{name: "vkbr", form: several, value: "REGISTER SPACE BINDING SET", set: mapRegister},
	{name: "fvk-bind-globals", form: several, value: slotValue, help: "bind $Globals", set: func(j *job, v value) { j.HLSL.Bindings.Globals = j.slot(v.list()) }},
	{name: "fvk-bind-resource-heap", form: several, value: slotValue, help: "bind ResourceDescriptorHeap",
		set: func(j *job, v value) { j.HLSL.Bindings.ResourceHeap = j.slot(v.list()) }},
	{name: "fvk-bind-sampler-heap", form: several, value: slotValue, help: "bind SamplerDescriptorHeap",
		set: func(j *job, v value) { j.HLSL.Bindings.SamplerHeap = j.slot(v.list()) }},
	{name: "fvk-bind-counter-heap", form: several, value: slotValue, help: "bind the counters of ResourceDescriptorHeap",
		set: func(j *job, v value) { j.HLSL.Bindings.CounterHeap = j.slot(v.list()) }},
}

// unasked holds the extensions that would be used though a shader can do without. An application
// that has not named one has not enabled it on its device either.
var unasked = [...]string{
	"-SPV_KHR_storage_buffer_storage_class", "-SPV_KHR_integer_dot_product", "-SPV_EXT_demote_to_helper_invocation",
}

func allowExtension(j *job, v value) {
	if v.text == "KHR" {
		j.Extensions = slices.Concat(unasked[:], j.Extensions, []string{"khr"})
	} else {
		j.Extensions = append(j.Extensions, v.text)
	}
}

// number reads the value of a flag. A mistake fails the job once all flags are read.
func (j *job) number(text string) uint32 {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil && j.mistake == nil {
		j.mistake = failure(strconv.Quote(text)+" is not a number from 0 to 4294967295", "")
	}
	return uint32(n)
}

func (j *job) slot(words []string) *spirea.Slot {
	return &spirea.Slot{Binding: j.number(words[0]), Set: j.number(words[1])}
}

func (j *job) shift(letter byte, v value) {
	words := v.list()
	s := spirea.Shift{Letter: letter, By: j.number(words[0]), AllSpaces: words[1] == "all"}
	if !s.AllSpaces {
		s.Space = j.number(words[1])
	}
	j.HLSL.Bindings.Shifts = append(j.HLSL.Bindings.Shifts, s)
}

func mapRegister(j *job, v value) {
	words := v.list()
	m := spirea.Mapping{Letter: words[0][0], Number: j.number(words[0][1:]), Space: j.number(words[1]), Slot: *j.slot(words[2:])}
	j.HLSL.Bindings.Registers = append(j.HLSL.Bindings.Registers, m)
}

// hostFiles is the file system of the process. Unlike os.DirFS, it takes any path.
type hostFiles struct{}

func (hostFiles) Open(name string) (fs.File, error) { return openFile(name, os.O_RDONLY, 0) }

func (hostFiles) ReadFile(name string) ([]byte, error) {
	file, err := openFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return readAll(file)
}
