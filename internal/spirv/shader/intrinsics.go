package shader

// The table of intrinsics. What has no row, or fails the row's test, is expanded before: by
// expand.go if it is a shader's, and else by the legalizer.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// An intrinsicRow says how an intrinsic is emitted.
type intrinsicRow struct {
	form func(*worker, call)
	code uint32 // for the form: an opcode, a built-in variable or the like

	onFloats, onBools spec.Op // in place of the code, for such operands
	operands          string  // see sample
	widths            uint32  // the sum of the widths that the first operand may have; 0 for any
}

// A call is an intrinsic that is being emitted.
type call struct {
	*intrinsicRow
	id   ir.Intrinsic
	v    ir.Value
	t    ir.Type
	args []ir.Value
}

const upTo32 = 16 + 32 // GLSL.std.450 has no transcendental functions of doubles.

var intrinsics = [ir.NumIntrinsics]intrinsicRow{
	// Integers.
	ir.Abs:           {form: extended, code: uint32(spec.GLSLSAbs)},
	ir.SMin:          {form: extended, code: uint32(spec.GLSLSMin)},
	ir.SMax:          {form: extended, code: uint32(spec.GLSLSMax)},
	ir.UMin:          {form: extended, code: uint32(spec.GLSLUMin)},
	ir.UMax:          {form: extended, code: uint32(spec.GLSLUMax)},
	ir.SClamp:        {form: extended, code: uint32(spec.GLSLSClamp)},
	ir.UClamp:        {form: extended, code: uint32(spec.GLSLUClamp)},
	ir.Ctpop:         {form: plain, code: uint32(spec.OpBitCount), widths: 32},
	ir.BitReverse:    {form: plain, code: uint32(spec.OpBitReverse), widths: 32},
	ir.Ctlz:          {form: leadingZeros, widths: 32},
	ir.Cttz:          {form: trailingZeros, widths: 32},
	ir.FirstBitLow:   {form: extended, code: uint32(spec.GLSLFindILsb), widths: 32},
	ir.FirstBitUHigh: {form: extended, code: uint32(spec.GLSLFindUMsb), widths: 32},
	ir.FirstBitSHigh: {form: extended, code: uint32(spec.GLSLFindSMsb), widths: 32},
	ir.SDot4Add:      {form: packedDot, code: uint32(spec.OpSDot)},
	ir.UDot4Add:      {form: packedDot, code: uint32(spec.OpUDot)},

	// Floats.
	ir.FAbs:           {form: extended, code: uint32(spec.GLSLFAbs)},
	ir.Sqrt:           {form: extended, code: uint32(spec.GLSLSqrt)},
	ir.RSqrt:          {form: extended, code: uint32(spec.GLSLInverseSqrt)},
	ir.Floor:          {form: extended, code: uint32(spec.GLSLFloor)},
	ir.Ceil:           {form: extended, code: uint32(spec.GLSLCeil)},
	ir.Trunc:          {form: extended, code: uint32(spec.GLSLTrunc)},
	ir.Rint:           {form: extended, code: uint32(spec.GLSLRoundEven)},
	ir.NearbyInt:      {form: extended, code: uint32(spec.GLSLRoundEven)},
	ir.RoundEven:      {form: extended, code: uint32(spec.GLSLRoundEven)},
	ir.Frac:           {form: extended, code: uint32(spec.GLSLFract)},
	ir.MinNum:         {form: extended, code: uint32(spec.GLSLNMin)},
	ir.MaxNum:         {form: extended, code: uint32(spec.GLSLNMax)},
	ir.NClamp:         {form: extended, code: uint32(spec.GLSLNClamp)},
	ir.FMA:            {form: extended, code: uint32(spec.GLSLFma)},
	ir.FMulAdd:        {form: extended, code: uint32(spec.GLSLFma)},
	ir.Lerp:           {form: extended, code: uint32(spec.GLSLFMix)},
	ir.Step:           {form: extended, code: uint32(spec.GLSLStep)},
	ir.SmoothStep:     {form: extended, code: uint32(spec.GLSLSmoothStep)},
	ir.Sin:            {form: extended, code: uint32(spec.GLSLSin), widths: upTo32},
	ir.Cos:            {form: extended, code: uint32(spec.GLSLCos), widths: upTo32},
	ir.Tan:            {form: extended, code: uint32(spec.GLSLTan), widths: upTo32},
	ir.Asin:           {form: extended, code: uint32(spec.GLSLAsin), widths: upTo32},
	ir.Acos:           {form: extended, code: uint32(spec.GLSLAcos), widths: upTo32},
	ir.Atan:           {form: extended, code: uint32(spec.GLSLAtan), widths: upTo32},
	ir.Atan2:          {form: extended, code: uint32(spec.GLSLAtan2), widths: upTo32},
	ir.Sinh:           {form: extended, code: uint32(spec.GLSLSinh), widths: upTo32},
	ir.Cosh:           {form: extended, code: uint32(spec.GLSLCosh), widths: upTo32},
	ir.Tanh:           {form: extended, code: uint32(spec.GLSLTanh), widths: upTo32},
	ir.Exp:            {form: extended, code: uint32(spec.GLSLExp), widths: upTo32},
	ir.Exp2:           {form: extended, code: uint32(spec.GLSLExp2), widths: upTo32},
	ir.Log:            {form: extended, code: uint32(spec.GLSLLog), widths: upTo32},
	ir.Log2:           {form: extended, code: uint32(spec.GLSLLog2), widths: upTo32},
	ir.Pow:            {form: extended, code: uint32(spec.GLSLPow), widths: upTo32},
	ir.Degrees:        {form: extended, code: uint32(spec.GLSLDegrees), widths: upTo32},
	ir.Radians:        {form: extended, code: uint32(spec.GLSLRadians), widths: upTo32},
	ir.IsNaN:          {form: plain, code: uint32(spec.OpIsNan)},
	ir.IsInf:          {form: plain, code: uint32(spec.OpIsInf)},
	ir.PackHalf2x16:   {form: packHalves, code: uint32(spec.GLSLPackHalf2x16)},
	ir.UnpackHalf2x16: {form: packHalves, code: uint32(spec.GLSLUnpackHalf2x16)},

	// Vectors.
	ir.AllOf:       {form: vote, code: uint32(spec.OpAll)},
	ir.AnyOf:       {form: vote, code: uint32(spec.OpAny)},
	ir.FDot:        {form: dot},
	ir.Length:      {form: extended, code: uint32(spec.GLSLLength)},
	ir.Distance:    {form: extended, code: uint32(spec.GLSLDistance)},
	ir.Normalize:   {form: extended, code: uint32(spec.GLSLNormalize)},
	ir.Cross:       {form: cross, code: uint32(spec.GLSLCross)},
	ir.FaceForward: {form: extended, code: uint32(spec.GLSLFaceForward)},
	ir.Reflect:     {form: extended, code: uint32(spec.GLSLReflect)},
	ir.Refract:     {form: refract, code: uint32(spec.GLSLRefract)},

	// Where an invocation is.
	ir.ThreadID:            {form: input, code: uint32(spec.BuiltInGlobalInvocationId)},
	ir.GroupID:             {form: input, code: uint32(spec.BuiltInWorkgroupId)},
	ir.ThreadIDInGroup:     {form: input, code: uint32(spec.BuiltInLocalInvocationId)},
	ir.FlatThreadIDInGroup: {form: input, code: uint32(spec.BuiltInLocalInvocationIndex)},
	ir.NumWorkgroups:       {form: input, code: uint32(spec.BuiltInNumWorkgroups)},
	ir.WaveID:              {form: input, code: uint32(spec.BuiltInSubgroupId)},
	ir.NumWaves:            {form: input, code: uint32(spec.BuiltInNumSubgroups)},
	ir.WaveSize:            {form: input, code: uint32(spec.BuiltInSubgroupSize)},
	ir.WaveMaxSize:         {form: input, code: uint32(spec.BuiltInSubgroupSize)},
	ir.WaveLaneCount:       {form: input, code: uint32(spec.BuiltInSubgroupSize)},
	ir.WaveLaneIndex:       {form: input, code: uint32(spec.BuiltInSubgroupLocalInvocationId)},
	ir.WorkgroupSize:       {form: workgroupSize},
	ir.GlobalSize:          {form: globalSize},
	ir.GlobalOffset:        {form: globalOffset},

	// Waves.
	ir.WaveIsFirstLane:        {form: wave, code: uint32(spec.OpGroupNonUniformElect)},
	ir.WaveAll:                {form: wave, code: uint32(spec.OpGroupNonUniformAll)},
	ir.WaveAny:                {form: wave, code: uint32(spec.OpGroupNonUniformAny)},
	ir.WaveBallot:             {form: wave, code: uint32(spec.OpGroupNonUniformBallot)},
	ir.WaveReadLane:           {form: wave, code: uint32(spec.OpGroupNonUniformShuffle)},
	ir.WaveAllEqual:           {form: allEqual, code: uint32(spec.OpGroupNonUniformAllEqual)},
	ir.WaveCountBits:          {form: countBits, code: uint32(spec.GroupOperationReduce)},
	ir.WavePrefixCountBits:    {form: countBits, code: uint32(spec.GroupOperationExclusiveScan)},
	ir.WaveSum:                {form: reduce, code: uint32(spec.OpGroupNonUniformIAdd), onFloats: spec.OpGroupNonUniformFAdd, onBools: spec.OpGroupNonUniformLogicalXor},
	ir.WaveProduct:            {form: reduce, code: uint32(spec.OpGroupNonUniformIMul), onFloats: spec.OpGroupNonUniformFMul, onBools: spec.OpGroupNonUniformLogicalAnd},
	ir.WaveMin:                {form: reduce, code: uint32(spec.OpGroupNonUniformSMin), onFloats: spec.OpGroupNonUniformFMin, onBools: spec.OpGroupNonUniformLogicalOr},
	ir.WaveMax:                {form: reduce, code: uint32(spec.OpGroupNonUniformSMax), onFloats: spec.OpGroupNonUniformFMax, onBools: spec.OpGroupNonUniformLogicalAnd},
	ir.WaveUMin:               {form: reduce, code: uint32(spec.OpGroupNonUniformUMin), onBools: spec.OpGroupNonUniformLogicalAnd},
	ir.WaveUMax:               {form: reduce, code: uint32(spec.OpGroupNonUniformUMax), onBools: spec.OpGroupNonUniformLogicalOr},
	ir.WaveAnd:                {form: reduce, code: uint32(spec.OpGroupNonUniformBitwiseAnd), onBools: spec.OpGroupNonUniformLogicalAnd},
	ir.WaveOr:                 {form: reduce, code: uint32(spec.OpGroupNonUniformBitwiseOr), onBools: spec.OpGroupNonUniformLogicalOr},
	ir.WaveXor:                {form: reduce, code: uint32(spec.OpGroupNonUniformBitwiseXor), onBools: spec.OpGroupNonUniformLogicalXor},
	ir.WavePrefixSum:          {form: scan, code: uint32(spec.OpGroupNonUniformIAdd), onFloats: spec.OpGroupNonUniformFAdd, onBools: spec.OpGroupNonUniformLogicalXor},
	ir.WavePrefixProduct:      {form: scan, code: uint32(spec.OpGroupNonUniformIMul), onFloats: spec.OpGroupNonUniformFMul, onBools: spec.OpGroupNonUniformLogicalAnd},
	ir.QuadAcrossX:            {form: quadSwap, code: 0},
	ir.QuadAcrossY:            {form: quadSwap, code: 1},
	ir.QuadAcrossDiagonal:     {form: quadSwap, code: 2},
	ir.QuadReadLane:           {form: quadRead},
	ir.WaveReadFirst:          {form: wave, code: uint32(spec.OpGroupNonUniformBroadcastFirst)},
	ir.WaveMatch:              {form: plain, code: uint32(spec.OpGroupNonUniformPartitionEXT)},
	ir.WaveMultiPrefixSum:     {form: partitionedScan, code: uint32(spec.OpGroupNonUniformIAdd), onFloats: spec.OpGroupNonUniformFAdd},
	ir.WaveMultiPrefixProduct: {form: partitionedScan, code: uint32(spec.OpGroupNonUniformIMul), onFloats: spec.OpGroupNonUniformFMul},
	ir.WaveMultiPrefixAnd:     {form: partitionedScan, code: uint32(spec.OpGroupNonUniformBitwiseAnd)},
	ir.WaveMultiPrefixOr:      {form: partitionedScan, code: uint32(spec.OpGroupNonUniformBitwiseOr)},
	ir.WaveMultiPrefixXor:     {form: partitionedScan, code: uint32(spec.OpGroupNonUniformBitwiseXor)},

	// Barriers.
	ir.GroupBarrier:      {form: memoryBarrier, code: uint32(groupMemory)},
	ir.DeviceBarrier:     {form: memoryBarrier, code: uint32(deviceMemory)},
	ir.AllBarrier:        {form: memoryBarrier, code: uint32(groupMemory | deviceMemory)},
	ir.GroupBarrierSync:  {form: controlBarrier, code: uint32(groupMemory)},
	ir.DeviceBarrierSync: {form: controlBarrier, code: uint32(deviceMemory)},
	ir.AllBarrierSync:    {form: controlBarrier, code: uint32(groupMemory | deviceMemory)},

	// Pixels.
	ir.Discard:            {form: discard},
	ir.IsHelperLane:       {form: isHelper},
	ir.DDX:                {form: derivative, code: uint32(spec.OpDPdx)},
	ir.DDY:                {form: derivative, code: uint32(spec.OpDPdy)},
	ir.DDXCoarse:          {form: derivative, code: uint32(spec.OpDPdxCoarse)},
	ir.DDYCoarse:          {form: derivative, code: uint32(spec.OpDPdyCoarse)},
	ir.DDXFine:            {form: derivative, code: uint32(spec.OpDPdxFine)},
	ir.DDYFine:            {form: derivative, code: uint32(spec.OpDPdyFine)},
	ir.FWidth:             {form: derivative, code: uint32(spec.OpFwidth)},
	ir.EvaluateAtCentroid: {form: evaluate, code: uint32(spec.GLSLInterpolateAtCentroid)},
	ir.EvaluateAtSample:   {form: evaluate, code: uint32(spec.GLSLInterpolateAtSample)},
	ir.EvaluateAtOffset:   {form: evaluate, code: uint32(spec.GLSLInterpolateAtOffset)},
	ir.AttributeAtVertex:  {form: evaluate},
	ir.BeginInterlock:     {form: statement, code: uint32(spec.OpBeginInvocationInterlockEXT)},
	ir.EndInterlock:       {form: statement, code: uint32(spec.OpEndInvocationInterlockEXT)},

	// The device.
	ir.AddressLoad:      {form: loadAddress},
	ir.AddressStore:     {form: storeAddress},
	ir.AddressUpdate:    {form: updateAddress},
	ir.AddressCmpXchg:   {form: updateAddress},
	ir.RayQueryAllocate: {form: nothing},
	ir.RayQueryTrace:    {form: traceQuery},
	ir.RayQueryAsk:      {form: askQuery},
	ir.RayQueryTell:     {form: askQuery},
	ir.ReadClock:        {form: plain, code: uint32(spec.OpReadClockKHR)},
	ir.DebugPrint:       {form: debugPrint},
	ir.DebugBreak:       {form: debugBreak},
	ir.Keep:             {form: keep},

	// Geometry and hull shaders.
	ir.EmitVertex:   {form: primitiveStep, code: uint32(spec.OpEmitVertex)},
	ir.EndPrimitive: {form: primitiveStep, code: uint32(spec.OpEndPrimitive)},
	ir.PatchBarrier: {form: patchBarrier},

	// Resources. What uses a handle or a pointer looks through the intrinsic that makes it.
	ir.HandleFromBinding:     {form: nothing},
	ir.ResourceBasePointer:   {form: nothing},
	ir.ResourcePointer:       {form: nothing},
	ir.NonUniformIndex:       {form: firstArgument},
	ir.LoadTexel:             {form: loadTexel},
	ir.LoadLevel:             {form: loadTexel},
	ir.StoreTexel:            {form: storeTexel},
	ir.StoreSample:           {form: storeTexel},
	ir.IsResident:            {form: plain, code: uint32(spec.OpImageSparseTexelsResident)},
	ir.Sample:                {form: sample, code: uint32(spec.OpImageSampleImplicitLod), operands: "o"},
	ir.SampleClamp:           {form: sample, code: uint32(spec.OpImageSampleImplicitLod), operands: "om"},
	ir.SampleBias:            {form: sample, code: uint32(spec.OpImageSampleImplicitLod), operands: "bo"},
	ir.SampleBiasClamp:       {form: sample, code: uint32(spec.OpImageSampleImplicitLod), operands: "bom"},
	ir.SampleGrad:            {form: sample, code: uint32(spec.OpImageSampleExplicitLod), operands: "go"},
	ir.SampleGradClamp:       {form: sample, code: uint32(spec.OpImageSampleExplicitLod), operands: "gom"},
	ir.SampleLevel:           {form: sample, code: uint32(spec.OpImageSampleExplicitLod), operands: "lo"},
	ir.SampleCmp:             {form: sample, code: uint32(spec.OpImageSampleDrefImplicitLod), operands: "do"},
	ir.SampleCmpClamp:        {form: sample, code: uint32(spec.OpImageSampleDrefImplicitLod), operands: "dom"},
	ir.SampleCmpLevelZero:    {form: sample, code: uint32(spec.OpImageSampleDrefExplicitLod), operands: "d0o"},
	ir.SampleCmpLevel:        {form: sample, code: uint32(spec.OpImageSampleDrefExplicitLod), operands: "dlo"},
	ir.SampleCmpBias:         {form: sample, code: uint32(spec.OpImageSampleDrefImplicitLod), operands: "dbo"},
	ir.SampleCmpBiasClamp:    {form: sample, code: uint32(spec.OpImageSampleDrefImplicitLod), operands: "dbom"},
	ir.SampleCmpGrad:         {form: sample, code: uint32(spec.OpImageSampleDrefExplicitLod), operands: "dgo"},
	ir.SampleCmpGradClamp:    {form: sample, code: uint32(spec.OpImageSampleDrefExplicitLod), operands: "dgom"},
	ir.Gather:                {form: sample, code: uint32(spec.OpImageGather), operands: "ko"},
	ir.GatherCmp:             {form: sample, code: uint32(spec.OpImageDrefGather), operands: "do"},
	ir.CalculateLOD:          {form: levelOfDetail, code: 0},
	ir.CalculateLODUnclamped: {form: levelOfDetail, code: 1},
	ir.DimensionsX:           {form: dimensions},
	ir.DimensionsXY:          {form: dimensions},
	ir.DimensionsXYZ:         {form: dimensions},
	ir.DimensionsLevelsX:     {form: dimensions, code: uint32(spec.OpImageQueryLevels)},
	ir.DimensionsLevelsXY:    {form: dimensions, code: uint32(spec.OpImageQueryLevels)},
	ir.DimensionsLevelsXYZ:   {form: dimensions, code: uint32(spec.OpImageQueryLevels)},
	ir.DimensionsSamplesXY:   {form: dimensions, code: uint32(spec.OpImageQuerySamples)},
	ir.DimensionsSamplesXYZ:  {form: dimensions, code: uint32(spec.OpImageQuerySamples)},
}

// hasRow reports whether the table has a form for a call.
func hasRow(f *ir.Func, v ir.Value) bool {
	row := &intrinsics[f.IntrinsicOf(v)]
	return row.form != nil && (row.widths == 0 || row.widths&f.ScalarInfo(f.TypeOf(f.Args(v)[0])).Bits != 0)
}

func (w *worker) intrinsic(v ir.Value) {
	id := w.F.IntrinsicOf(v)
	if !hasRow(w.F, v) {
		w.Fail("SPIR-V for Vulkan has no %v of this type", id)
	}
	intrinsics[id].form(w, call{&intrinsics[id], id, v, w.F.Insts[v].Type, w.F.CallArgs(v)})
}

func (w *worker) ids(first []Word, args []ir.Value) []Word {
	for _, arg := range args {
		first = append(first, w.ID(arg))
	}
	return first
}

func nothing(*worker, call) {}

func firstArgument(w *worker, c call) { w.Bind(c.v, w.ID(c.args[0]), c.t) }

func plain(w *worker, c call) { w.Set(c.v, spec.Op(c.code), w.ids(nil, c.args)...) }
