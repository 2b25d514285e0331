package ir

// The metadata by which a shader says what its types cannot. docs/vulkan.md describes each.
const (
	// On the string that names a resource.
	ResourceCoherent   = "hlsl.coherent"
	ResourceCombined   = "spirv.CombinedImageSampler"
	ResourceAttachment = "spirv.InputAttachmentIndex"
	ResourceFormat     = "spirv.ImageFormat"
	ResourceNormalized = "dx.normalized" // 0 for unorm, and 1 for snorm

	// On an input or an output.
	VariableSigned   = "spirv.Signed"
	VariableMatrix   = "spirv.Matrix"
	VariableSemantic = "hlsl.semantic" // name, index, HLSL's scalar type, and the words for interpolation and order

	// Named metadata.
	MemberNames = "hlsl.members"      // for each struct of a buffer, its name and those of its members
	BlockLayout = "spirv.BlockLayout" // "relaxed" or "scalar", if the device has that feature
)

// MatrixName names a struct in a buffer whose one member is the array of a matrix's columns or rows.
// A suffix may follow.
const MatrixName = "hlsl.matrix"
