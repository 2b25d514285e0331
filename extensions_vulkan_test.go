package spirea_test

import (
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// A shader that needs an extension in a version of Vulkan. One with no profile is LLVM IR.
type extendedShader struct{ vulkan, profile, source string }

func computeShader(vulkan, body string) extendedShader {
	return extendedShader{vulkan, "cs_6_7", `
		RWStructuredBuffer<uint> b;
		RWTexture2D<uint64_t> wide;
		RWStructuredBuffer<uint16_t> narrow;
		RWBuffer<uint> many[];
		RaytracingAccelerationStructure scene;
		[numthreads(2, 2, 1)] void main(uint i : SV_GroupIndex) {` + body + "}"}
}

func pixelShader(attribute, parameter, value string) extendedShader {
	return extendedShader{"1.3", "ps_6_7", attribute + " float main(" + parameter + ") : SV_Target { return " + value + "; }"}
}

func vertexShader(parameter, value string) extendedShader {
	return extendedShader{"1.0", "vs_6_7", "float4 main(" + parameter + ") : SV_Position { return " + value + "; }"}
}

func sharedFloat(operation string) extendedShader {
	return extendedShader{"1.3", "", `
		@sum = internal addrspace(3) global float undef
		define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
			%old = atomicrmw ` + operation + ` ptr addrspace(3) @sum, float 1.0 syncscope("workgroup") monotonic
			ret void
		}`}
}

var extendedShaders = map[string]extendedShader{
	"SPV_AMD_shader_early_and_late_fragment_tests": pixelShader("[[vk::early_and_late_tests]]", "", "1"),
	"SPV_EXT_demote_to_helper_invocation":          {"1.2", "ps_6_7", "void main(float x : X) { clip(x); }"},
	"SPV_EXT_descriptor_indexing":                  computeShader("1.1", "many[NonUniformResourceIndex(i)][0] = 1;"),
	"SPV_EXT_fragment_fully_covered":               pixelShader("", "uint covered : SV_InnerCoverage", "covered"),
	"SPV_EXT_fragment_shader_interlock":            {"1.3", "ps_6_7", "RasterizerOrderedBuffer<uint> b; void main() { b[0] += 1; }"},
	"SPV_EXT_shader_atomic_float_add":              sharedFloat("fadd"),
	"SPV_EXT_shader_atomic_float_min_max":          sharedFloat("fmax"),
	"SPV_EXT_shader_image_int64":                   computeShader("1.3", "InterlockedAdd(wide[uint2(i, 0)], 1ull);"),
	"SPV_EXT_shader_stencil_export":                {"1.3", "ps_6_7", "uint main() : SV_StencilRef { return 1; }"},
	"SPV_EXT_shader_subgroup_partitioned":          computeShader("1.3", "b[i] = WaveMatch(b[i]).x;"),
	"SPV_EXT_shader_viewport_index_layer":          vertexShader("out uint layer : SV_RenderTargetArrayIndex", "layer = 1"),
	"SPV_KHR_16bit_storage":                        computeShader("1.0", "narrow[i] = 1;"),
	"SPV_KHR_compute_shader_derivatives":           computeShader("1.3", "b[i] = ddx(float(i));"),
	"SPV_KHR_device_group":                         vertexShader(`[[vk::builtin("DeviceIndex")]] int device : D`, "device"),
	"SPV_KHR_float_controls":                       computeShader("1.1", "b[i] = asfloat(b[i]) * 2;"),
	"SPV_KHR_fragment_shader_barycentric":          pixelShader("", "float3 weights : SV_Barycentrics", "weights.x"),
	"SPV_KHR_fragment_shading_rate":                pixelShader("", "uint rate : SV_ShadingRate", "rate"),
	"SPV_KHR_integer_dot_product":                  computeShader("1.2", "b[i] = dot4add_u8packed(b[0], b[1], 0);"),
	"SPV_KHR_maximal_reconvergence":                computeShader("1.3", "b[i] = WaveIsFirstLane();"),
	"SPV_KHR_multiview":                            vertexShader("uint view : SV_ViewID", "view"),
	"SPV_KHR_non_semantic_info":                    computeShader("1.2", `printf("%u", i);`),
	"SPV_KHR_physical_storage_buffer":              computeShader("1.1", "b[i] = vk::RawBufferLoad<uint>(uint64_t(b[0]));"),
	"SPV_KHR_post_depth_coverage":                  pixelShader("[[vk::post_depth_coverage]] [earlydepthstencil]", "uint mask : SV_Coverage", "mask"),
	"SPV_KHR_ray_query":                            computeShader("1.3", "RayQuery<0> q; q.TraceRayInline(scene, 0, 255, (RayDesc)0); b[i] = q.Proceed();"),
	"SPV_KHR_shader_clock":                         computeShader("1.3", "b[i] = uint(vk::ReadClock(vk::SubgroupScope));"),
	"SPV_KHR_shader_draw_parameters":               vertexShader(`[[vk::builtin("DrawIndex")]] int draw : D`, "draw"),
	"SPV_KHR_storage_buffer_storage_class":         computeShader("1.0", "b[i] = 1;"),
}

func TestEveryVulkanExtensionIsEmitted(t *testing.T) {
	for _, e := range spirea.Extensions(spirea.Vulkan) {
		t.Run(e.Name, func(t *testing.T) {
			shader, ok := extendedShaders[e.Name]
			if !ok {
				t.Fatal("no shader needs it")
			}
			input := spirea.Input{Name: "shader.hlsl", Data: []byte(shader.source)}
			if shader.profile == "" {
				input.Name = "shader.ll"
			}
			options := spirea.Options{
				Triple:     "spirv-unknown-vulkan" + shader.vulkan,
				Extensions: []string{"all"},
				HLSL:       spirea.HLSLOptions{Profile: shader.profile, Native16Bit: true, StrictFloats: true},
			}
			result, err := spirea.Compile(t.Context(), options, input)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Contains(result.Extensions, e.Name) && !slices.Contains(result.Extensions, e.Alias) {
				t.Errorf("the module declares only %v", result.Extensions)
			}
			tools.Validate(t, result.Output, "--target-env", "vulkan"+shader.vulkan)

			options.Extensions = []string{"all", "-" + e.Name}
			if result, err := spirea.Compile(t.Context(), options, input); err == nil && slices.Contains(result.Extensions, e.Name) {
				t.Error("the module declares it when it is off")
			}
		})
	}
}
