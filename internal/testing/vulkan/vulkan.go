// Package vulkan runs SPIR-V compute shaders on lavapipe, with every feature that it offers to shaders turned on.
//
//	out := make([]uint32, 8)
//	vulkan.Run(t, module, vulkan.Dispatch{Bindings: []vulkan.Binding{vulkan.Storage(0, 0, out)}})
//
// A test is skipped, as package tools says, where the driver is missing.
package vulkan

import (
	"cmp"
	"runtime"
	"testing"

	"github.com/spirea-gpu/spirea/internal/testing/driver"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// WaveSize is the number of lanes in a subgroup, on any processor.
const WaveSize = 8

// A Dispatch is one run of a compute shader.
type Dispatch struct {
	Entry     string // "main" if empty
	Groups    [3]int // workgroups in each dimension; 0 counts as 1
	Bindings  []Binding
	Push      []uint32          // the push constants
	Constants map[uint32]uint32 // 32-bit specialization constants, by id
}

// A Binding is a descriptor, or an array of them if it is made from several slices. Their elements must hold no pointers.
type Binding struct{ binding }

type binding struct {
	Set, Number uint32
	Type        descriptorType
	Format      Format
	Contents    [][]byte
}

type descriptorType uint32

const (
	uniformTexelBuffer descriptorType = 4 + iota
	storageTexelBuffer
	uniformBuffer
	storageBuffer
)

// A Format is a VkFormat.
type Format uint32

// The formats of one and of four 32-bit channels.
const (
	R32Uint     Format = 98
	R32Sint     Format = 99
	R32Float    Format = 100
	RGBA32Uint  Format = 107
	RGBA32Sint  Format = 108
	RGBA32Float Format = 109
)

// Storage returns a storage buffer.
func Storage[T any](set, number uint32, buffers ...[]T) Binding {
	return bind(binding{Set: set, Number: number, Type: storageBuffer}, buffers)
}

// Uniform returns a uniform buffer.
func Uniform[T any](set, number uint32, buffers ...[]T) Binding {
	return bind(binding{Set: set, Number: number, Type: uniformBuffer}, buffers)
}

// StorageTexels returns a storage texel buffer, which HLSL calls RWBuffer.
func StorageTexels[T any](set, number uint32, format Format, buffers ...[]T) Binding {
	return bind(binding{Set: set, Number: number, Type: storageTexelBuffer, Format: format}, buffers)
}

// UniformTexels returns a uniform texel buffer, which HLSL calls Buffer.
func UniformTexels[T any](set, number uint32, format Format, buffers ...[]T) Binding {
	return bind(binding{Set: set, Number: number, Type: uniformTexelBuffer, Format: format}, buffers)
}

func bind[T any](b binding, buffers [][]T) Binding {
	for _, buffer := range buffers {
		b.Contents = append(b.Contents, driver.Bytes(buffer))
	}
	return Binding{b}
}

// Run dispatches a module, and copies each buffer back to the slice that it was made from. Any error ends the test.
// A driver need not check a module, so validate it first.
func Run(t testing.TB, module []byte, d Dispatch) {
	t.Helper()
	if err := Try(t, module, d); err != nil {
		t.Fatal(err)
	}
}

// Try is Run for a module that may fail.
func Try(t testing.TB, module []byte, d Dispatch) error {
	t.Helper()
	if !driver.Supported {
		tools.Missing(t, "lavapipe")
	}
	r := request{Loader: tools.File(t, "lavapipe/lib/libvulkan.so.1"), Module: module,
		Entry: cmp.Or(d.Entry, "main"), Groups: d.Groups, Push: d.Push, Constants: d.Constants}
	var buffers [][]byte
	for _, b := range d.Bindings {
		r.Bindings, buffers = append(r.Bindings, b.binding), append(buffers, b.Contents...)
	}
	contents, _, err := server.Ask(r, environment(t), 0)
	for i, content := range contents {
		copy(buffers[i], content)
	}
	return err
}

type request struct {
	Loader    string
	Module    []byte
	Entry     string
	Groups    [3]int
	Bindings  []binding
	Push      []uint32
	Constants map[uint32]uint32
}

// The reply is the content of every buffer, in order.
var server = driver.Server[request, [][]byte]{Name: "Vulkan", Handle: serve}

func init() { server.ServeIfChild() } //nolint:gochecknoinits // The child must not run the tests.

// environment makes the loader see lavapipe and nothing else.
func environment(t testing.TB) []string {
	t.Helper()
	processor := "x86_64"
	if runtime.GOARCH == "arm64" {
		processor = "aarch64"
	}
	return []string{
		"VK_DRIVER_FILES=" + tools.File(t, "lavapipe/share/vulkan/icd.d/lvp_icd."+processor+".json"),
		"VK_LOADER_LAYERS_DISABLE=~all~",
		"MESA_SHADER_CACHE_DISABLE=true",
		"LP_NATIVE_VECTOR_WIDTH=256", // WaveSize lanes of 32 bits
	}
}
