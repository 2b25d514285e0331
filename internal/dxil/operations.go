package dxil

// The operations of DXIL, from "DXIL operations" in its specification.

// An opcode is the first argument of a call of a dx.op function.
type opcode uint16

const (
	opLoadInput           opcode = 4
	opStoreOutput         opcode = 5
	opFAbs                opcode = 6
	opSaturate            opcode = 7
	opIsNaN               opcode = 8
	opIsInf               opcode = 9
	opIsFinite            opcode = 10
	opCos                 opcode = 12
	opSin                 opcode = 13
	opTan                 opcode = 14
	opAcos                opcode = 15
	opAsin                opcode = 16
	opAtan                opcode = 17
	opCosh                opcode = 18
	opSinh                opcode = 19
	opTanh                opcode = 20
	opExp2                opcode = 21
	opFrac                opcode = 22
	opLog2                opcode = 23
	opSqrt                opcode = 24
	opRsqrt               opcode = 25
	opRoundEven           opcode = 26
	opRoundDown           opcode = 27
	opRoundUp             opcode = 28
	opRoundToZero         opcode = 29
	opReverseBits         opcode = 30
	opCountBits           opcode = 31
	opFirstBitLow         opcode = 32
	opFirstBitHigh        opcode = 33
	opFirstBitSigned      opcode = 34
	opFMax                opcode = 35
	opFMin                opcode = 36
	opIMax                opcode = 37
	opIMin                opcode = 38
	opUMax                opcode = 39
	opUMin                opcode = 40
	opFMad                opcode = 46
	opFma                 opcode = 47
	opIMad                opcode = 48
	opUMad                opcode = 49
	opDot2                opcode = 54
	opDot3                opcode = 55
	opDot4                opcode = 56
	opCreateHandle        opcode = 57
	opCbufferLoad         opcode = 59
	opSample              opcode = 60
	opSampleBias          opcode = 61
	opSampleLevel         opcode = 62
	opSampleGrad          opcode = 63
	opSampleCmp           opcode = 64
	opSampleCmpLevelZero  opcode = 65
	opTextureLoad         opcode = 66
	opTextureStore        opcode = 67
	opBufferLoad          opcode = 68
	opBufferStore         opcode = 69
	opUpdateCounter       opcode = 70
	opCheckMapped         opcode = 71
	opGetDimensions       opcode = 72
	opGather              opcode = 73
	opGatherCmp           opcode = 74
	opAtomicUpdate        opcode = 78
	opAtomicCompare       opcode = 79
	opBarrier             opcode = 80
	opCalculateLOD        opcode = 81
	opDiscard             opcode = 82
	opCoarseX             opcode = 83
	opCoarseY             opcode = 84
	opFineX               opcode = 85
	opFineY               opcode = 86
	opSampleIndex         opcode = 90
	opCoverage            opcode = 91
	opInnerCoverage       opcode = 92
	opThreadID            opcode = 93
	opGroupID             opcode = 94
	opThreadIDInGroup     opcode = 95
	opFlatThreadID        opcode = 96
	opEmitStream          opcode = 97
	opCutStream           opcode = 98
	opGsInstanceID        opcode = 100
	opMakeDouble          opcode = 101
	opSplitDouble         opcode = 102
	opLoadControlPoint    opcode = 103
	opLoadPatchConstant   opcode = 104
	opDomainLocation      opcode = 105
	opStorePatchConstant  opcode = 106
	opControlPointID      opcode = 107
	opPrimitiveID         opcode = 108
	opWaveIsFirstLane     opcode = 110
	opWaveLaneIndex       opcode = 111
	opWaveLaneCount       opcode = 112
	opWaveAny             opcode = 113
	opWaveAll             opcode = 114
	opWaveAllEqual        opcode = 115
	opWaveBallot          opcode = 116
	opWaveReadLane        opcode = 117
	opWaveReadFirst       opcode = 118
	opWaveReduce          opcode = 119
	opWaveBits            opcode = 120
	opWavePrefix          opcode = 121
	opQuadReadLane        opcode = 122
	opQuadAcross          opcode = 123
	opToHalfBits          opcode = 130
	opFromHalfBits        opcode = 131
	opWaveCountBits       opcode = 135
	opWavePrefixCountBits opcode = 136
	opViewID              opcode = 138
	opRawLoad             opcode = 139
	opRawStore            opcode = 140
	opDot2Add             opcode = 162
	opDot4AddSigned       opcode = 163
	opDot4AddUnsigned     opcode = 164
	opWaveMatch           opcode = 165
	opWaveMultiPrefix     opcode = 166
	opAnnotateHandle      opcode = 216
	opBindHandle          opcode = 217
	opHeapHandle          opcode = 218
	opIsHelperLane        opcode = 221
	opSampleCmpLevel      opcode = 224
	opStoreSample         opcode = 225
	opSampleCmpGrad       opcode = 254
	opSampleCmpBias       opcode = 255
	opStartVertex         opcode = 256
	opStartInstance       opcode = 257
)

// An operation is a row of the table. The types of its parameters are those of its arguments.
type operation struct {
	what  string // in messages
	class string // the name of its function, after "dx.op."

	// The result: v nothing, o the overload, b i1, i i32, f float, or the letter of one of the structs.
	result byte

	overloads string // the letters of their types; empty if the function has no suffix
	traits    traits
	model     uint8 // the least is 6.model
	stages    stage // 0 for all
	flags     flags
}

type traits uint8

const (
	effects  traits = 0
	readNone traits = 1 << iota
	reads
	steady  // the same arguments give the same result anywhere
	derives // it takes the difference between the lanes of a quad
	finite  // the validator refuses an infinite constant as its argument
	unique  // it may not be duplicated

	pure = readNone | steady
)

// An operation whose result depends on which lanes are active has effects, so that no driver merges two calls.
var operations = [...]operation{
	opLoadInput:           {"an input", "loadInput", 'o', "hfwi", pure, 0, 0, 0},
	opStoreOutput:         {"an output", "storeOutput", 'v', "hfwi", effects, 0, 0, 0},
	opFAbs:                {"abs", "unary", 'o', "hfd", pure, 0, 0, 0},
	opSaturate:            {"saturate", "unary", 'o', "hfd", pure, 0, 0, 0},
	opIsNaN:               {"isnan", "isSpecialFloat", 'b', "f", pure, 0, 0, 0},
	opIsInf:               {"isinf", "isSpecialFloat", 'b', "f", pure, 0, 0, 0},
	opIsFinite:            {"isfinite", "isSpecialFloat", 'b', "f", pure, 0, 0, 0},
	opCos:                 {"cos", "unary", 'o', "hf", pure, 0, 0, 0},
	opSin:                 {"sin", "unary", 'o', "hf", pure, 0, 0, 0},
	opTan:                 {"tan", "unary", 'o', "hf", pure, 0, 0, 0},
	opAcos:                {"acos", "unary", 'o', "hf", pure | finite, 0, 0, 0},
	opAsin:                {"asin", "unary", 'o', "hf", pure | finite, 0, 0, 0},
	opAtan:                {"atan", "unary", 'o', "hf", pure, 0, 0, 0},
	opCosh:                {"cosh", "unary", 'o', "hf", pure, 0, 0, 0},
	opSinh:                {"sinh", "unary", 'o', "hf", pure, 0, 0, 0},
	opTanh:                {"tanh", "unary", 'o', "hf", pure, 0, 0, 0},
	opExp2:                {"exp2", "unary", 'o', "hf", pure, 0, 0, 0},
	opFrac:                {"frac", "unary", 'o', "hf", pure, 0, 0, 0},
	opLog2:                {"log2", "unary", 'o', "hf", pure | finite, 0, 0, 0},
	opSqrt:                {"sqrt", "unary", 'o', "hf", pure, 0, 0, 0},
	opRsqrt:               {"rsqrt", "unary", 'o', "hf", pure, 0, 0, 0},
	opRoundEven:           {"round", "unary", 'o', "hf", pure, 0, 0, 0},
	opRoundDown:           {"floor", "unary", 'o', "hf", pure, 0, 0, 0},
	opRoundUp:             {"ceil", "unary", 'o', "hf", pure, 0, 0, 0},
	opRoundToZero:         {"trunc", "unary", 'o', "hf", pure, 0, 0, 0},
	opReverseBits:         {"reversebits", "unary", 'o', "wil", pure, 0, 0, 0},
	opCountBits:           {"countbits", "unaryBits", 'i', "wil", pure, 0, 0, 0},
	opFirstBitLow:         {"firstbitlow", "unaryBits", 'i', "wil", pure, 0, 0, 0},
	opFirstBitHigh:        {"firstbithigh", "unaryBits", 'i', "wil", pure, 0, 0, 0},
	opFirstBitSigned:      {"firstbithigh", "unaryBits", 'i', "wil", pure, 0, 0, 0},
	opFMax:                {"max", "binary", 'o', "hfd", pure, 0, 0, 0},
	opFMin:                {"min", "binary", 'o', "hfd", pure, 0, 0, 0},
	opIMax:                {"max", "binary", 'o', "wil", pure, 0, 0, 0},
	opIMin:                {"min", "binary", 'o', "wil", pure, 0, 0, 0},
	opUMax:                {"max", "binary", 'o', "wil", pure, 0, 0, 0},
	opUMin:                {"min", "binary", 'o', "wil", pure, 0, 0, 0},
	opFMad:                {"mad", "tertiary", 'o', "hfd", pure, 0, 0, 0},
	opFma:                 {"fma", "tertiary", 'o', "d", pure, 0, 0, doubleExtensions},
	opIMad:                {"mad", "tertiary", 'o', "wil", pure, 0, 0, 0},
	opUMad:                {"mad", "tertiary", 'o', "wil", pure, 0, 0, 0},
	opDot2:                {"dot", "dot2", 'o', "hf", pure, 0, 0, 0},
	opDot3:                {"dot", "dot3", 'o', "hf", pure, 0, 0, 0},
	opDot4:                {"dot", "dot4", 'o', "hf", pure, 0, 0, 0},
	opCreateHandle:        {"a resource", "createHandle", 'H', "", reads, 0, 0, 0},
	opCbufferLoad:         {"a constant buffer", "cbufferLoadLegacy", 'C', "hfdwil", reads | steady, 0, 0, 0},
	opSample:              {"Sample", "sample", 'R', "hfwi", reads | derives, 0, pixel | compute, 0},
	opSampleBias:          {"SampleBias", "sampleBias", 'R', "hfwi", reads | derives, 0, pixel | compute, 0},
	opSampleLevel:         {"SampleLevel", "sampleLevel", 'R', "hfwi", reads, 0, 0, 0},
	opSampleGrad:          {"SampleGrad", "sampleGrad", 'R', "hfwi", reads, 0, 0, 0},
	opSampleCmp:           {"SampleCmp", "sampleCmp", 'R', "hf", reads | derives, 0, pixel | compute, 0},
	opSampleCmpLevelZero:  {"SampleCmpLevelZero", "sampleCmpLevelZero", 'R', "hf", reads, 0, 0, 0},
	opTextureLoad:         {"a load from a texture", "textureLoad", 'R', "hfwi", reads, 0, 0, 0},
	opTextureStore:        {"a store to a texture", "textureStore", 'v', "hfwi", effects, 0, 0, 0},
	opBufferLoad:          {"a load from a buffer", "bufferLoad", 'R', "hfwi", reads, 0, 0, 0},
	opBufferStore:         {"a store to a buffer", "bufferStore", 'v', "hfwi", effects, 0, 0, 0},
	opUpdateCounter:       {"a counter", "bufferUpdateCounter", 'i', "", effects, 0, 0, 0},
	opCheckMapped:         {"CheckAccessFullyMapped", "checkAccessFullyMapped", 'b', "i", reads, 0, 0, tiledResources},
	opGetDimensions:       {"GetDimensions", "getDimensions", 'D', "", reads | steady, 0, 0, 0},
	opGather:              {"Gather", "textureGather", 'R', "hfwi", reads, 0, 0, 0},
	opGatherCmp:           {"GatherCmp", "textureGatherCmp", 'R', "hfwi", reads, 0, 0, 0},
	opAtomicUpdate:        {"an atomic", "atomicBinOp", 'o', "il", effects, 0, 0, 0},
	opAtomicCompare:       {"an atomic", "atomicCompareExchange", 'o', "il", effects, 0, 0, 0},
	opBarrier:             {"a barrier", "barrier", 'v', "", effects | unique, 0, 0, 0},
	opCalculateLOD:        {"CalculateLevelOfDetail", "calculateLOD", 'o', "f", reads | derives, 0, pixel | compute, 0},
	opDiscard:             {"discard", "discard", 'v', "", effects, 0, pixel, 0},
	opCoarseX:             {"ddx", "unary", 'o', "hf", readNone | derives | finite, 0, pixel | compute, 0},
	opCoarseY:             {"ddy", "unary", 'o', "hf", readNone | derives | finite, 0, pixel | compute, 0},
	opFineX:               {"ddx_fine", "unary", 'o', "hf", readNone | derives | finite, 0, pixel | compute, 0},
	opFineY:               {"ddy_fine", "unary", 'o', "hf", readNone | derives | finite, 0, pixel | compute, 0},
	opSampleIndex:         {"SV_SampleIndex", "sampleIndex", 'o', "i", pure, 0, pixel, 0},
	opCoverage:            {"SV_Coverage", "coverage", 'o', "i", pure, 0, pixel, 0},
	opInnerCoverage:       {"SV_InnerCoverage", "innerCoverage", 'o', "i", pure, 0, pixel, usesInnerCoverage},
	opThreadID:            {"SV_DispatchThreadID", "threadId", 'o', "i", pure, 0, compute, 0},
	opGroupID:             {"SV_GroupID", "groupId", 'o', "i", pure, 0, compute, 0},
	opThreadIDInGroup:     {"SV_GroupThreadID", "threadIdInGroup", 'o', "i", pure, 0, compute, 0},
	opFlatThreadID:        {"SV_GroupIndex", "flattenedThreadIdInGroup", 'o', "i", pure, 0, compute, 0},
	opEmitStream:          {"Append", "emitStream", 'v', "", effects, 0, geometry, 0},
	opCutStream:           {"RestartStrip", "cutStream", 'v', "", effects, 0, geometry, 0},
	opGsInstanceID:        {"SV_GSInstanceID", "gsInstanceID", 'o', "i", pure, 0, geometry, 0},
	opMakeDouble:          {"asdouble", "makeDouble", 'o', "d", pure, 0, 0, 0},
	opSplitDouble:         {"asuint", "splitDouble", 'S', "d", pure, 0, 0, 0},
	opLoadControlPoint:    {"an OutputPatch", "loadOutputControlPoint", 'o', "hfwi", pure, 0, hull | domain, 0},
	opLoadPatchConstant:   {"a patch constant", "loadPatchConstant", 'o', "hfwi", pure, 0, hull | domain, 0},
	opDomainLocation:      {"SV_DomainLocation", "domainLocation", 'o', "f", pure, 0, domain, 0},
	opStorePatchConstant:  {"a patch constant", "storePatchConstant", 'v', "hfwi", effects, 0, hull, 0},
	opControlPointID:      {"SV_OutputControlPointID", "outputControlPointID", 'o', "i", pure, 0, hull, 0},
	opPrimitiveID:         {"SV_PrimitiveID", "primitiveID", 'o', "i", pure, 0, geometry | hull | domain, 0},
	opWaveIsFirstLane:     {"WaveIsFirstLane", "waveIsFirstLane", 'b', "", effects, 0, 0, waveOps},
	opWaveLaneIndex:       {"WaveGetLaneIndex", "waveGetLaneIndex", 'i', "", reads | steady, 0, 0, waveOps},
	opWaveLaneCount:       {"WaveGetLaneCount", "waveGetLaneCount", 'i', "", pure, 0, 0, waveOps},
	opWaveAny:             {"WaveActiveAnyTrue", "waveAnyTrue", 'b', "", effects, 0, 0, waveOps},
	opWaveAll:             {"WaveActiveAllTrue", "waveAllTrue", 'b', "", effects, 0, 0, waveOps},
	opWaveAllEqual:        {"WaveActiveAllEqual", "waveActiveAllEqual", 'b', "hfd1wil", effects, 0, 0, waveOps},
	opWaveBallot:          {"WaveActiveBallot", "waveActiveBallot", '4', "", effects, 0, 0, waveOps},
	opWaveReadLane:        {"WaveReadLaneAt", "waveReadLaneAt", 'o', "hfd1wil", effects, 0, 0, waveOps},
	opWaveReadFirst:       {"WaveReadLaneFirst", "waveReadLaneFirst", 'o', "hfd1wil", effects, 0, 0, waveOps},
	opWaveReduce:          {"a reduction over a wave", "waveActiveOp", 'o', "hfdwil", effects, 0, 0, waveOps},
	opWaveBits:            {"a reduction over a wave", "waveActiveBit", 'o', "wil", effects, 0, 0, waveOps},
	opWavePrefix:          {"a prefix of a wave", "wavePrefixOp", 'o', "hfdwil", effects, 0, 0, waveOps},
	opQuadReadLane:        {"QuadReadLaneAt", "quadReadLaneAt", 'o', "hfd1wil", effects, 0, pixel | compute, waveOps},
	opQuadAcross:          {"a read across a quad", "quadOp", 'o', "hfdwil", effects, 0, pixel | compute, waveOps},
	opToHalfBits:          {"f32tof16", "legacyF32ToF16", 'i', "", pure, 0, 0, 0},
	opFromHalfBits:        {"f16tof32", "legacyF16ToF32", 'f', "", pure, 0, 0, 0},
	opWaveCountBits:       {"WaveActiveCountBits", "waveAllOp", 'i', "", effects, 0, 0, waveOps},
	opWavePrefixCountBits: {"WavePrefixCountBits", "wavePrefixOp", 'i', "", effects, 0, 0, waveOps},
	opViewID:              {"SV_ViewID", "viewID", 'o', "i", pure, 1, 0, usesViewID},
	opRawLoad:             {"a load from a buffer", "rawBufferLoad", 'R', "hfdwil", reads, 2, 0, 0},
	opRawStore:            {"a store to a buffer", "rawBufferStore", 'v', "hfdwil", effects, 2, 0, 0},
	opDot2Add:             {"dot2add", "dot2AddHalf", 'o', "f", pure, 4, 0, 0},
	opDot4AddSigned:       {"dot4add_i8packed", "dot4AddPacked", 'o', "i", pure, 4, 0, 0},
	opDot4AddUnsigned:     {"dot4add_u8packed", "dot4AddPacked", 'o', "i", pure, 4, 0, 0},
	opWaveMatch:           {"WaveMatch", "waveMatch", '4', "hfdwil", effects, 5, 0, waveOps},
	opWaveMultiPrefix:     {"a prefix of a part of a wave", "waveMultiPrefixOp", 'o', "hfdwil", effects, 5, 0, waveOps},
	opAnnotateHandle:      {"a resource", "annotateHandle", 'H', "", pure, 6, 0, 0},
	opBindHandle:          {"a resource", "createHandleFromBinding", 'H', "", pure, 6, 0, 0},
	opHeapHandle:          {"a descriptor heap", "createHandleFromHeap", 'H', "", pure, 6, 0, 0},
	opIsHelperLane:        {"IsHelperLane", "isHelperLane", 'o', "1", reads, 6, 0, 0},
	opSampleCmpLevel:      {"SampleCmpLevel", "sampleCmpLevel", 'R', "hf", reads, 7, 0, advancedTextures},
	opStoreSample:         {"a store to a sample", "textureStoreSample", 'v', "hfwi", effects, 7, 0, advancedTextures},
	opSampleCmpGrad:       {"SampleCmpGrad", "sampleCmpGrad", 'R', "hf", reads, 8, 0, 0},
	opSampleCmpBias:       {"SampleCmpBias", "sampleCmpBias", 'R', "hf", reads | derives, 8, pixel | compute, 0},
	opStartVertex:         {"SV_StartVertexLocation", "startVertexLocation", 'o', "i", pure, 8, vertex, commandInfo},
	opStartInstance:       {"SV_StartInstanceLocation", "startInstanceLocation", 'o', "i", pure, 8, vertex, commandInfo},
}
