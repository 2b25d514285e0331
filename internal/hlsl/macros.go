package hlsl

import (
	"math/bits"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/lower"
)

// predefined gives the macros that dxc defines. Its version is the one whose language is taken.
func (o *Options) predefined(name string) (value int, ok bool) {
	if stage, isStage := strings.CutPrefix(name, "__SHADER_STAGE_"); isStage {
		named := lower.StageNamed(strings.ToLower(stage))
		return stageNumber(named), named != 0
	}
	switch name {
	case "__hlsl_dx_compiler", "__DXC_VERSION_MAJOR":
		return 1, true
	case "__DXC_VERSION_MINOR":
		return 8, true
	case "__DXC_VERSION_RELEASE", "__DXC_VERSION_COMMITS":
		return 0, true
	case "__HLSL_VERSION":
		return int(o.Version), true
	case "__HLSL_ENABLE_16_BIT":
		return 1, o.Native16Bit
	case "__SHADER_TARGET_MAJOR":
		return 6, true
	case "__SHADER_TARGET_MINOR":
		return int(o.Model), true
	case "__SHADER_TARGET_STAGE":
		return stageNumber(o.Stage), o.Stage != 0
	case "__spirv__", "__SPIRV_MAJOR_VERSION__":
		return 1, o.Vulkan
	case "__SPIRV_MINOR_VERSION__":
		return o.SPIRVMinor, o.Vulkan
	}
	return 0, false
}

// stageNumber is the number of a stage in DXIL, where those of ray tracing come before Mesh.
func stageNumber(s lower.Stage) int {
	const rayStages = 6
	n := bits.TrailingZeros16(uint16(s))
	if s >= lower.Mesh {
		n += rayStages
	}
	return n
}
