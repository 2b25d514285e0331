package dxil

// The system values, and what each means where it appears: "Semantic Interpretations" in DXIL's specification.

// A point is where an input or an output appears.
type point uint8

const (
	vertexIn point = iota
	between        // a vertex that leaves a stage or enters one, but for the first and the last
	hullIn
	patchOut
	domainIn
	geometryIn
	geometryOut
	pixelIn
	pixelOut
	computeIn
)

// A meaning is what a semantic is at one point.
type meaning byte

const (
	forbidden meaning = '-'
	arbitrary meaning = 'a'
	system    meaning = 's'
	generated meaning = 'g' // by the system, and so packed last in its register
	distance  meaning = 'c' // for clipping or culling
	factor    meaning = 'f' // of tessellation
	target    meaning = 't'
	unpacked  meaning = 'u' // in the signature, in no register
	shadow    meaning = 'h' // likewise, and read by an operation
	provided  meaning = 'o' // read by an operation, and in no signature
)

// A semanticKind is DXIL's number of a system value.
type semanticKind uint8

const (
	svArbitrary semanticKind = iota
	svVertexID
	svInstanceID
	svPosition
	svRenderTargetArrayIndex
	svViewportArrayIndex
	svClipDistance
	svCullDistance
	svOutputControlPointID
	svDomainLocation
	svPrimitiveID
	svGSInstanceID
	svSampleIndex
	svIsFrontFace
	svCoverage
	svInnerCoverage
	svTarget
	svDepth
	svDepthLessEqual
	svDepthGreaterEqual
	svStencilRef
	svDispatchThreadID
	svGroupID
	svGroupIndex
	svGroupThreadID
	svTessFactor
	svInsideTessFactor
	svViewID
	svBarycentrics
	svShadingRate
	svCullPrimitive
	svStartVertexLocation
	svStartInstanceLocation
)

var semantics = [...]struct {
	name     string
	meanings string // by point
	types    string // the letters of those that it may have
	columns  [2]int // the least and the most
	number   uint32 // its D3D_NAME
	model    int
	op       opcode
}{
	svArbitrary:              {"", "aa-aa-aa--", "hf1wi", [2]int{1, 4}, 0, 0, 0},
	svVertexID:               {"SV_VertexID", "s---------", "i", [2]int{1, 1}, 6, 0, 0},
	svInstanceID:             {"SV_InstanceID", "sa----aa--", "i", [2]int{1, 1}, 8, 0, 0},
	svPosition:               {"SV_Position", "as-aa-ss--", "hf", [2]int{4, 4}, 1, 0, 0},
	svRenderTargetArrayIndex: {"SV_RenderTargetArrayIndex", "as-aa-ss--", "i", [2]int{1, 1}, 4, 0, 0},
	svViewportArrayIndex:     {"SV_ViewportArrayIndex", "as-aa-ss--", "i", [2]int{1, 1}, 5, 0, 0},
	svClipDistance:           {"SV_ClipDistance", "ac-aa-cc--", "hf", [2]int{1, 4}, 2, 0, 0},
	svCullDistance:           {"SV_CullDistance", "ac-aa-cc--", "hf", [2]int{1, 4}, 3, 0, 0},
	svOutputControlPointID:   {"SV_OutputControlPointID", "--o-------", "i", [2]int{1, 1}, 0, 0, opControlPointID},
	svDomainLocation:         {"SV_DomainLocation", "----o-----", "f", [2]int{1, 3}, 0, 0, opDomainLocation},
	svPrimitiveID:            {"SV_PrimitiveID", "--o-ohgg--", "i", [2]int{1, 1}, 7, 0, opPrimitiveID},
	svGSInstanceID:           {"SV_GSInstanceID", "-----o----", "i", [2]int{1, 1}, 0, 0, opGsInstanceID},
	svSampleIndex:            {"SV_SampleIndex", "-------h--", "i", [2]int{1, 1}, 10, 0, opSampleIndex},
	svIsFrontFace:            {"SV_IsFrontFace", "------gg--", "1i", [2]int{1, 1}, 9, 0, 0},
	svCoverage:               {"SV_Coverage", "-------ou-", "i", [2]int{1, 1}, 66, 0, opCoverage},
	svInnerCoverage:          {"SV_InnerCoverage", "-------o--", "i", [2]int{1, 1}, 70, 0, opInnerCoverage},
	svTarget:                 {"SV_Target", "--------t-", "hf1wi", [2]int{1, 4}, 64, 0, 0},
	svDepth:                  {"SV_Depth", "--------u-", "hf", [2]int{1, 1}, 65, 0, 0},
	svDepthLessEqual:         {"SV_DepthLessEqual", "--------u-", "hf", [2]int{1, 1}, 68, 0, 0},
	svDepthGreaterEqual:      {"SV_DepthGreaterEqual", "--------u-", "hf", [2]int{1, 1}, 67, 0, 0},
	svStencilRef:             {"SV_StencilRef", "--------u-", "i", [2]int{1, 1}, 69, 0, 0},
	svDispatchThreadID:       {"SV_DispatchThreadID", "---------o", "wi", [2]int{1, 3}, 0, 0, opThreadID},
	svGroupID:                {"SV_GroupID", "---------o", "wi", [2]int{1, 3}, 0, 0, opGroupID},
	svGroupIndex:             {"SV_GroupIndex", "---------o", "wi", [2]int{1, 1}, 0, 0, opFlatThreadID},
	svGroupThreadID:          {"SV_GroupThreadID", "---------o", "wi", [2]int{1, 3}, 0, 0, opThreadIDInGroup},
	svTessFactor:             {"SV_TessFactor", "---ff-----", "hf", [2]int{1, 1}, 0, 0, 0},
	svInsideTessFactor:       {"SV_InsideTessFactor", "---ff-----", "hf", [2]int{1, 1}, 0, 0, 0},
	svViewID:                 {"SV_ViewID", "o-o-oo-o--", "i", [2]int{1, 1}, 0, 1, opViewID},
	svBarycentrics:           {"SV_Barycentrics", "-------u--", "f", [2]int{3, 3}, 23, 1, 0},
	svShadingRate:            {"SV_ShadingRate", "-s----ss--", "i", [2]int{1, 1}, 24, 4, 0},
	svCullPrimitive:          {"SV_CullPrimitive", "----------", "1i", [2]int{1, 1}, 25, 5, 0},
	svStartVertexLocation:    {"SV_StartVertexLocation", "o---------", "i", [2]int{1, 1}, 0, 8, opStartVertex},
	svStartInstanceLocation:  {"SV_StartInstanceLocation", "o---------", "i", [2]int{1, 1}, 0, 8, opStartInstance},
}

// factors gives, by domain, the rows of SV_TessFactor and of SV_InsideTessFactor, and the D3D_NAME of each.
var factors = [...]struct {
	rows    [2]int
	numbers [2]uint32
}{isolines: {[2]int{2, 0}, [2]uint32{16, 15}}, triangles: {[2]int{3, 1}, [2]uint32{13, 14}}, quads: {[2]int{4, 2}, [2]uint32{11, 12}}}
