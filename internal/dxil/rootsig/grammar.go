// Package rootsig compiles the text of a root signature to the part of a container that holds it, in
// version 1.1. Direct3D 12's "Specifying Root Signatures in HLSL" defines the language.
package rootsig

import "math"

// A keyword is a word that stands for a number.
type keyword struct {
	name  string
	value uint32
}

// A field is an argument of a clause: a number, or one of some keywords.
type field struct {
	name     string
	standard uint32
	keywords []keyword
	form     form
}

type form uint8

const (
	whole   form = iota // a number or a keyword
	choice              // a keyword
	flagSet             // 0, or keywords joined by |
	real
	filter
)

const (
	unbounded = math.MaxUint32
	appended  = math.MaxUint32 // as an offset
)

// The flags of descriptors.
const (
	descriptorsVolatile = 1
	dataVolatile        = 2
	dataStaticAtExecute = 4
	dataStatic          = 8
	keepsBoundsChecks   = 0x10000
	dataFlags           = dataVolatile | dataStaticAtExecute | dataStatic
)

var (
	rootFlags = field{"RootFlags", 0, []keyword{
		{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 1}, {"DENY_VERTEX_SHADER_ROOT_ACCESS", 2}, {"DENY_HULL_SHADER_ROOT_ACCESS", 4},
		{"DENY_DOMAIN_SHADER_ROOT_ACCESS", 8}, {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10}, {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20},
		{"ALLOW_STREAM_OUTPUT", 0x40}, {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100}, {"DENY_MESH_SHADER_ROOT_ACCESS", 0x200},
		{"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400}, {"SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800},
	}, flagSet}

	visibilities = []keyword{
		{"SHADER_VISIBILITY_ALL", 0}, {"SHADER_VISIBILITY_VERTEX", 1}, {"SHADER_VISIBILITY_HULL", 2}, {"SHADER_VISIBILITY_DOMAIN", 3},
		{"SHADER_VISIBILITY_GEOMETRY", 4}, {"SHADER_VISIBILITY_PIXEL", 5}, {"SHADER_VISIBILITY_AMPLIFICATION", 6}, {"SHADER_VISIBILITY_MESH", 7},
	}
	rangeFlags = []keyword{
		{"DATA_VOLATILE", dataVolatile}, {"DATA_STATIC_WHILE_SET_AT_EXECUTE", dataStaticAtExecute}, {"DATA_STATIC", dataStatic},
		{"DESCRIPTORS_VOLATILE", descriptorsVolatile}, {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", keepsBoundsChecks},
	}
	addressModes = []keyword{
		{"TEXTURE_ADDRESS_WRAP", 1}, {"TEXTURE_ADDRESS_MIRROR", 2}, {"TEXTURE_ADDRESS_CLAMP", 3},
		{"TEXTURE_ADDRESS_BORDER", 4}, {"TEXTURE_ADDRESS_MIRROR_ONCE", 5},
	}
	comparisons = []keyword{
		{"COMPARISON_NEVER", 1}, {"COMPARISON_LESS", 2}, {"COMPARISON_EQUAL", 3}, {"COMPARISON_LESS_EQUAL", 4},
		{"COMPARISON_GREATER", 5}, {"COMPARISON_NOT_EQUAL", 6}, {"COMPARISON_GREATER_EQUAL", 7}, {"COMPARISON_ALWAYS", 8},
	}
	borders = []keyword{
		{"STATIC_BORDER_COLOR_TRANSPARENT_BLACK", 0}, {"STATIC_BORDER_COLOR_OPAQUE_BLACK", 1}, {"STATIC_BORDER_COLOR_OPAQUE_WHITE", 2},
		{"STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", 3}, {"STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", 4},
	}

	// The name of a filter is a reduction and then a way to interpolate.
	reductions = []keyword{{"FILTER_COMPARISON_", 0x80}, {"FILTER_MINIMUM_", 0x100}, {"FILTER_MAXIMUM_", 0x180}, {"FILTER_", 0}}
	filters    = []keyword{
		{"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 1}, {"MIN_POINT_MAG_LINEAR_MIP_POINT", 4}, {"MIN_POINT_MAG_MIP_LINEAR", 5},
		{"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11}, {"MIN_MAG_LINEAR_MIP_POINT", 0x14},
		{"MIN_MAG_MIP_LINEAR", 0x15}, {"MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54}, {"ANISOTROPIC", 0x55},
	}
)

// The fields that several clauses have. A register has no name before it.
const (
	register   = "register"
	space      = "space"
	visibility = "visibility"
	flags      = "flags"
	count      = "numDescriptors"
	offset     = "offset"
	constants  = "num32BitConstants"
)

// The fields of each clause, in the order of its record. A parameter's visibility is stored apart.
var (
	tableFields      = []field{{visibility, 0, visibilities, choice}}
	constantFields   = []field{{name: register}, {name: space}, {name: constants}, {visibility, 0, visibilities, choice}}
	descriptorFields = []field{{name: register}, {name: space}, {flags, 0, rangeFlags, flagSet}, {visibility, 0, visibilities, choice}}
	rangeFields      = []field{
		{count, 1, []keyword{{"unbounded", unbounded}}, whole}, {name: register}, {name: space}, {flags, 0, rangeFlags, flagSet},
		{offset, appended, []keyword{{"DESCRIPTOR_RANGE_OFFSET_APPEND", appended}}, whole},
	}
	samplerFields = []field{
		{"filter", 0x55, filters, filter},
		{"addressU", 1, addressModes, choice}, {"addressV", 1, addressModes, choice}, {"addressW", 1, addressModes, choice},
		{"mipLODBias", 0, nil, real}, {"maxAnisotropy", 16, nil, whole},
		{"comparisonFunc", 4, comparisons, choice}, {"borderColor", 2, borders, choice},
		{"minLOD", 0, nil, real}, {"maxLOD", 0x7F7FFFFF, nil, real},
		{name: register}, {name: space}, {visibility, 0, visibilities, choice},
	}
)

// A kind is a sort of clause.
type kind struct {
	name   string
	letter byte   // of its register
	code   uint32 // of its record
	fields *[]field
}

var (
	rootKinds = []kind{
		{"DescriptorTable", 0, 0, &tableFields}, {"RootConstants", 'b', 1, &constantFields}, {"CBV", 'b', 2, &descriptorFields},
		{"SRV", 't', 3, &descriptorFields}, {"UAV", 'u', 4, &descriptorFields}, {"StaticSampler", 's', 0, &samplerFields},
	}
	rangeKinds = []kind{{"SRV", 't', 0, &rangeFields}, {"UAV", 'u', 1, &rangeFields}, {"CBV", 'b', 2, &rangeFields}, {"Sampler", 's', 3, &rangeFields}}
)
