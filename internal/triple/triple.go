// Package triple reads the target triples that name an environment of SPIR-V or of DXIL.
package triple

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// API is the interface through which a driver takes a module.
type API uint8

// The interfaces.
const (
	OpenCL API = iota + 1
	Vulkan
	Direct3D
)

func (a API) String() string {
	return [...]string{OpenCL: "OpenCL", Vulkan: "Vulkan", Direct3D: "Direct3D"}[a]
}

// A Triple is what a target triple says.
type Triple struct {
	API         API
	PointerBits int

	// A module's version is the lowest from Floor to Ceiling that holds it. They are equal if the
	// triple names a version of SPIR-V.
	Floor, Ceiling spec.Version

	Stage string // of a shader, such as "compute"; empty if the triple names none
	Model int    // for Direct3D, which has shader model 6.Model
}

type architecture struct {
	name        string
	api         API
	pointerBits int
}

// Of two names that start alike, the longer comes first. Bare "spirv" has logical addressing, which
// OpenCL lacks.
var architectures = [...]architecture{
	{"spirv64", OpenCL, 64}, {"spirv32", OpenCL, 32}, {"spirv", Vulkan, 64}, {"spir64", OpenCL, 64}, {"spir", OpenCL, 32},
}

// SYCL's ahead-of-time compilers add the device to the architecture. The IR is the same.
var devices = [...]string{"", "_gen", "_x86_64", "_fpga"}

// The versions of SPIR-V that each Vulkan takes ("Vulkan Environment for SPIR-V", Versions and
// Formats). Vulkan 1.1 takes 1.4 only with VK_KHR_spirv_1_4, so a triple has to ask for it.
var vulkans = [...]struct {
	version        string
	usual, highest spec.Version
}{
	{"", spec.Latest, spec.Latest},
	{"1.0", spec.V10, spec.V10},
	{"1.1", spec.V13, spec.V14},
	{"1.2", spec.V15, spec.V15},
	{"1.3", spec.V16, spec.V16},
	{"1.4", spec.V16, spec.V16},
}

var stages = [...]string{
	"compute", "vertex", "pixel", "geometry", "hull", "domain", "mesh", "amplification", "library",
	"raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable",
}

// Parse reads a triple. As in LLVM, the parts after the architecture may be missing or out of
// order, and a vendor or a system that means nothing to SPIR-V is passed over.
func Parse(text string) (Triple, error) {
	parts := strings.Split(text, "-")
	if strings.HasPrefix(parts[0], "dxil") {
		return parseDXIL(text, parts)
	}
	t, ok := parseArchitecture(parts[0])
	if !ok {
		return Triple{}, fmt.Errorf("the triple %q is not one of SPIR-V 1.0 to %s", text, spec.Latest)
	}
	for _, part := range parts[1:] {
		if slices.Contains(stages[:], part) {
			t.Stage = part
		} else if version, ok := strings.CutPrefix(part, "vulkan"); ok {
			if err := t.setVulkan(version); err != nil {
				return Triple{}, fmt.Errorf("the triple %q %w", text, err)
			}
		}
	}
	return t, nil
}

// LatestModel is the minor number of the highest shader model that DXIL is made for.
const LatestModel = 8

// parseDXIL takes the model from the system, or else from the version of DXIL.
func parseDXIL(text string, parts []string) (Triple, error) {
	t, model := Triple{API: Direct3D, PointerBits: 32}, "6.0"
	if version := strings.TrimPrefix(parts[0], "dxil"); version != "" {
		model = strings.Replace(version, "v1.", "6.", 1)
	}
	for _, part := range parts[1:] {
		if slices.Contains(stages[:], part) {
			t.Stage = part
		} else if version, ok := strings.CutPrefix(part, "shadermodel"); ok && version != "" {
			model = version
		}
	}
	if len(model) != 3 || model[:2] != "6." || model[2]-'0' > LatestModel {
		return Triple{}, fmt.Errorf("the triple %q names a shader model other than 6.0 to 6.%d", text, LatestModel)
	}
	t.Model = int(model[2] - '0')
	return t, nil
}

func parseArchitecture(name string) (Triple, bool) {
	for _, arch := range architectures {
		rest, ok := strings.CutPrefix(name, arch.name)
		if !ok {
			continue
		}
		t := Triple{API: arch.api, PointerBits: arch.pointerBits, Ceiling: spec.Latest}
		if slices.Contains(devices[:], rest) {
			return t, true
		}
		t.Floor, ok = ParseVersion(strings.TrimPrefix(rest, "v"))
		t.Ceiling = t.Floor
		return t, ok
	}
	return Triple{}, false
}

// VulkanFor returns the first version of Vulkan whose triple allows a version of SPIR-V.
func VulkanFor(version spec.Version) string {
	i := 1 // The first row has no version.
	for i < len(vulkans)-1 && vulkans[i].usual < version {
		i++
	}
	return vulkans[i].version
}

func (t *Triple) setVulkan(version string) error {
	for _, vulkan := range vulkans {
		if vulkan.version != version {
			continue
		}
		if t.Floor > vulkan.highest {
			return fmt.Errorf("asks for SPIR-V %s, and Vulkan %s takes at most %s", t.Floor, version, vulkan.highest)
		}
		t.API, t.Ceiling = Vulkan, max(t.Floor, min(t.Ceiling, vulkan.usual))
		return nil
	}
	return fmt.Errorf("names a Vulkan other than 1.0 to %s", vulkans[len(vulkans)-1].version)
}

// ParseVersion reads a version of SPIR-V, such as "1.4".
func ParseVersion(text string) (spec.Version, bool) {
	if len(text) != 3 || text[:2] != "1." || text[2]-'0' > byte(spec.Latest) {
		return 0, false
	}
	return spec.Version(text[2] - '0'), true
}
