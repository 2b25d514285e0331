package triple

import (
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Triple{
		"spir":                               {OpenCL, 32, spec.V10, spec.V16, "", 0},
		"spir64-unknown-unknown":             {OpenCL, 64, spec.V10, spec.V16, "", 0},
		"spir64_gen-unknown-unknown":         {OpenCL, 64, spec.V10, spec.V16, "", 0},
		"spir64v1.1":                         {OpenCL, 64, spec.V11, spec.V11, "", 0},
		"spirv1.4":                           {Vulkan, 64, spec.V14, spec.V14, "", 0},
		"spirv32v1.0-unknown-unknown":        {OpenCL, 32, spec.V10, spec.V10, "", 0},
		"spirv64v1.6-intel-opencl":           {OpenCL, 64, spec.V16, spec.V16, "", 0},
		"spirv-unknown-linux":                {Vulkan, 64, spec.V10, spec.V16, "", 0},
		"spirv-vulkan-unknown":               {Vulkan, 64, spec.V10, spec.V16, "", 0},
		"spirv-pc-vulkan-compute":            {Vulkan, 64, spec.V10, spec.V16, "compute", 0},
		"spirv-unknown-vulkan1.0-vertex":     {Vulkan, 64, spec.V10, spec.V10, "vertex", 0},
		"spirv-unknown-vulkan1.1-pixel":      {Vulkan, 64, spec.V10, spec.V13, "pixel", 0},
		"spirv1.4-unknown-vulkan1.1-compute": {Vulkan, 64, spec.V14, spec.V14, "compute", 0},
		"spirv1.3-unknown-vulkan1.4-compute": {Vulkan, 64, spec.V13, spec.V13, "compute", 0},
		"dxil-pc-shadermodel6.3-compute":     {Direct3D, 32, 0, 0, "compute", 3},
		"dxilv1.6-unknown-shadermodel":       {Direct3D, 32, 0, 0, "", 6},
		"spirv-unknown-vulkan1.2":            {Vulkan, 64, spec.V10, spec.V15, "", 0},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%s: got %+v, %v, want %+v", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "not one of SPIR-V",
		"x86_64-unknown-linux-gnu":   "not one of SPIR-V",
		"dxil-pc-shadermodel6.9":     "other than 6.0 to 6.8",
		"spirv16":                    "not one of SPIR-V",
		"spirv64v1.7":                "not one of SPIR-V 1.0 to 1.6",
		"spirv-unknown-vulkan1.5":    "other than 1.0 to 1.4",
		"spirv1.6-unknown-vulkan1.2": "Vulkan 1.2 takes at most 1.5",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
