package ir

import "strings"

// The intrinsics of shaders. Each stands for llvm.spv.X and, where DirectX has an intrinsic with
// the same operands and meaning, for that one too.
const (
	ThreadID Intrinsic = shaderBase + iota
	GroupID
	ThreadIDInGroup
	FlatThreadIDInGroup
	NumWorkgroups
	WorkgroupSize
	GlobalSize
	GlobalOffset
	WaveID
	NumWaves
	WaveSize
	WaveMaxSize
	WaveLaneCount
	WaveLaneIndex

	WaveIsFirstLane
	WaveAll
	WaveAny
	WaveAllEqual
	WaveBallot
	WaveCountBits
	WavePrefixCountBits
	WaveReadLane
	WaveSum
	WaveProduct
	WaveMin
	WaveMax
	WaveUMin
	WaveUMax
	WaveAnd
	WaveOr
	WaveXor
	WavePrefixSum
	WavePrefixProduct
	QuadAcrossX
	QuadAcrossY
	QuadAcrossDiagonal
	QuadReadLane
	WaveReadFirst
	WaveMatch
	WaveMultiPrefixSum
	WaveMultiPrefixProduct
	WaveMultiPrefixAnd
	WaveMultiPrefixOr
	WaveMultiPrefixXor

	GroupBarrier
	GroupBarrierSync
	DeviceBarrier
	DeviceBarrierSync
	AllBarrier
	AllBarrierSync
	InterlockedAdd
	InterlockedOr

	Discard
	IsHelperLane
	DDX
	DDY
	DDXCoarse
	DDYCoarse
	DDXFine
	DDYFine
	FWidth

	EmitVertex
	EndPrimitive
	PatchBarrier

	HandleFromBinding
	HandleFromImplicitBinding
	CounterFromBinding
	CounterFromImplicitBinding
	HandleFromHeap
	NonUniformIndex
	ResourcePointer
	ResourceBasePointer
	UpdateCounter
	LoadTexel
	StoreTexel
	StoreSample
	LoadLevel
	Sample
	SampleClamp
	SampleBias
	SampleBiasClamp
	SampleGrad
	SampleGradClamp
	SampleLevel
	SampleCmp
	SampleCmpClamp
	SampleCmpLevelZero
	SampleCmpLevel
	SampleCmpBias
	SampleCmpBiasClamp
	SampleCmpGrad
	SampleCmpGradClamp
	IsResident
	Gather
	GatherCmp
	CalculateLOD
	CalculateLODUnclamped
	DimensionsX
	DimensionsXY
	DimensionsXYZ
	DimensionsLevelsX
	DimensionsLevelsXY
	DimensionsLevelsXYZ
	DimensionsSamplesXY
	DimensionsSamplesXYZ

	AddressLoad
	AddressStore
	AddressUpdate
	AddressCmpXchg
	RayQueryAllocate
	RayQueryTrace
	RayQueryAsk
	RayQueryTell
	EvaluateAtCentroid
	EvaluateAtSample
	EvaluateAtOffset
	AttributeAtVertex
	BeginInterlock
	EndInterlock
	ReadClock
	DebugPrint
	DebugBreak
	Keep

	AllOf
	AnyOf
	Cross
	Degrees
	Radians
	Distance
	Length
	Normalize
	FaceForward
	Reflect
	Refract
	FDot
	SDot
	UDot
	SDot4Add
	UDot4Add
	FirstBitLow
	FirstBitUHigh
	FirstBitSHigh
	Frac
	RSqrt
	Lerp
	Step
	SmoothStep
	Saturate
	NClamp
	SClamp
	UClamp
	Sign
	IsInf
	IsNaN
	IsFinite
	IsNormal
	PackHalf2x16
	UnpackHalf2x16
	MatrixMultiply
	MatrixTranspose

	// NumIntrinsics bounds the intrinsics, for tables indexed by them.
	NumIntrinsics
)

// IsShaderElementwise reports whether id is an intrinsic of shaders that treats each element of a vector on its own.
func (id Intrinsic) IsShaderElementwise() bool {
	return WaveReadLane <= id && id <= QuadAcrossDiagonal || DDX <= id && id <= FWidth || FirstBitLow <= id && id <= IsNormal ||
		id == WaveAllEqual || id == Degrees || id == Radians
}

// A shaderIntrinsic is a row with its other names, which are separated by spaces.
type shaderIntrinsic struct {
	IntrinsicInfo
	aliases string
}

const (
	inDirectX = "=" // as an alias: the same name, with dx for spv
	crossLane = pure | Convergent
	barrier   = effects | Convergent
)

const shaderBase = numGeneralIntrinsics

var shaderIntrinsics = [NumIntrinsics - shaderBase]shaderIntrinsic{
	// Where an invocation is. The argument is the dimension.
	ThreadID - shaderBase:            {IntrinsicInfo{"spv.thread.id", "I:w", pure}, inDirectX},
	GroupID - shaderBase:             {IntrinsicInfo{"spv.group.id", "I:w", pure}, inDirectX},
	ThreadIDInGroup - shaderBase:     {IntrinsicInfo{"spv.thread.id.in.group", "I:w", pure}, inDirectX},
	FlatThreadIDInGroup - shaderBase: {IntrinsicInfo{"spv.flattened.thread.id.in.group", "w:", pure}, inDirectX},
	NumWorkgroups - shaderBase:       {IntrinsicInfo{"spv.num.workgroups", "I:w", pure}, ""},
	WorkgroupSize - shaderBase:       {IntrinsicInfo{"spv.workgroup.size", "I:w", pure}, ""},
	GlobalSize - shaderBase:          {IntrinsicInfo{"spv.global.size", "I:w", pure}, ""},
	GlobalOffset - shaderBase:        {IntrinsicInfo{"spv.global.offset", "I:w", pure}, ""},
	WaveID - shaderBase:              {IntrinsicInfo{"spv.subgroup.id", "w:", pure}, ""},
	NumWaves - shaderBase:            {IntrinsicInfo{"spv.num.subgroups", "w:", pure}, ""},
	WaveSize - shaderBase:            {IntrinsicInfo{"spv.subgroup.size", "w:", pure}, ""},
	WaveMaxSize - shaderBase:         {IntrinsicInfo{"spv.subgroup.max.size", "w:", pure}, ""},
	WaveLaneCount - shaderBase:       {IntrinsicInfo{"spv.wave.get.lane.count", "w:", pure}, inDirectX},
	WaveLaneIndex - shaderBase:       {IntrinsicInfo{"spv.subgroup.local.invocation.id", "w:", pure}, "dx.wave.getlaneindex"},

	// Waves and quads. Min and max compare floats or signed integers.
	WaveIsFirstLane - shaderBase:        {IntrinsicInfo{"spv.wave.is.first.lane", "y:", barrier}, inDirectX},
	WaveAll - shaderBase:                {IntrinsicInfo{"spv.wave.all", "y:y", crossLane}, inDirectX},
	WaveAny - shaderBase:                {IntrinsicInfo{"spv.wave.any", "y:y", crossLane}, inDirectX},
	WaveAllEqual - shaderBase:           {IntrinsicInfo{"spv.wave.all.equal", "m:N", crossLane}, inDirectX},
	WaveBallot - shaderBase:             {IntrinsicInfo{"spv.subgroup.ballot", "x:y", crossLane}, "spv.wave.ballot"},
	WaveCountBits - shaderBase:          {IntrinsicInfo{"spv.wave.active.countbits", "w:y", crossLane}, inDirectX},
	WavePrefixCountBits - shaderBase:    {IntrinsicInfo{"spv.subgroup.prefix.bit.count", "w:y", crossLane}, "dx.wave.prefix.bit.count"},
	WaveReadLane - shaderBase:           {IntrinsicInfo{"spv.wave.readlane", "N:0w", crossLane}, inDirectX},
	WaveSum - shaderBase:                {IntrinsicInfo{"spv.wave.reduce.sum", "N:0", crossLane}, inDirectX + " dx.wave.reduce.usum"},
	WaveProduct - shaderBase:            {IntrinsicInfo{"spv.wave.product", "N:0", crossLane}, inDirectX + " dx.wave.uproduct"},
	WaveMin - shaderBase:                {IntrinsicInfo{"spv.wave.reduce.min", "N:0", crossLane}, inDirectX},
	WaveMax - shaderBase:                {IntrinsicInfo{"spv.wave.reduce.max", "N:0", crossLane}, inDirectX},
	WaveUMin - shaderBase:               {IntrinsicInfo{"spv.wave.reduce.umin", "I:0", crossLane}, inDirectX},
	WaveUMax - shaderBase:               {IntrinsicInfo{"spv.wave.reduce.umax", "I:0", crossLane}, inDirectX},
	WaveAnd - shaderBase:                {IntrinsicInfo{"spv.wave.reduce.and", "I:0", crossLane}, inDirectX},
	WaveOr - shaderBase:                 {IntrinsicInfo{"spv.wave.reduce.or", "I:0", crossLane}, inDirectX},
	WaveXor - shaderBase:                {IntrinsicInfo{"spv.wave.reduce.xor", "I:0", crossLane}, inDirectX},
	WavePrefixSum - shaderBase:          {IntrinsicInfo{"spv.wave.prefix.sum", "N:0", crossLane}, inDirectX + " dx.wave.prefix.usum"},
	WavePrefixProduct - shaderBase:      {IntrinsicInfo{"spv.wave.prefix.product", "N:0", crossLane}, inDirectX + " dx.wave.prefix.uproduct"},
	QuadAcrossX - shaderBase:            {IntrinsicInfo{"spv.quad.read.across.x", "N:0", crossLane}, inDirectX},
	QuadAcrossY - shaderBase:            {IntrinsicInfo{"spv.quad.read.across.y", "N:0", crossLane}, inDirectX},
	QuadAcrossDiagonal - shaderBase:     {IntrinsicInfo{"spv.quad.read.across.diagonal", "N:0", crossLane}, inDirectX},
	QuadReadLane - shaderBase:           {IntrinsicInfo{"spv.quad.read.lane.at", "N:0w", crossLane}, inDirectX},
	WaveReadFirst - shaderBase:          {IntrinsicInfo{"spv.wave.read.first", "N:0", crossLane}, inDirectX},
	WaveMatch - shaderBase:              {IntrinsicInfo{"spv.wave.match", "x:N", crossLane}, inDirectX},
	WaveMultiPrefixSum - shaderBase:     {IntrinsicInfo{"spv.wave.multi.prefix.sum", "N:0x", crossLane}, inDirectX},
	WaveMultiPrefixProduct - shaderBase: {IntrinsicInfo{"spv.wave.multi.prefix.product", "N:0x", crossLane}, inDirectX},
	WaveMultiPrefixAnd - shaderBase:     {IntrinsicInfo{"spv.wave.multi.prefix.and", "N:0x", crossLane}, inDirectX},
	WaveMultiPrefixOr - shaderBase:      {IntrinsicInfo{"spv.wave.multi.prefix.or", "N:0x", crossLane}, inDirectX},
	WaveMultiPrefixXor - shaderBase:     {IntrinsicInfo{"spv.wave.multi.prefix.xor", "N:0x", crossLane}, inDirectX},

	// Synchronization. An interlocked operation is a relaxed atomicrmw.
	GroupBarrier - shaderBase:      {IntrinsicInfo{"spv.group.memory.barrier", "v:", barrier}, inDirectX},
	GroupBarrierSync - shaderBase:  {IntrinsicInfo{"spv.group.memory.barrier.with.group.sync", "v:", barrier}, inDirectX},
	DeviceBarrier - shaderBase:     {IntrinsicInfo{"spv.device.memory.barrier", "v:", barrier}, inDirectX},
	DeviceBarrierSync - shaderBase: {IntrinsicInfo{"spv.device.memory.barrier.with.group.sync", "v:", barrier}, inDirectX},
	AllBarrier - shaderBase:        {IntrinsicInfo{"spv.all.memory.barrier", "v:", barrier}, inDirectX},
	AllBarrierSync - shaderBase:    {IntrinsicInfo{"spv.all.memory.barrier.with.group.sync", "v:", barrier}, inDirectX},
	InterlockedAdd - shaderBase:    {IntrinsicInfo{"spv.interlocked.add", "I:P0", effects}, inDirectX},
	InterlockedOr - shaderBase:     {IntrinsicInfo{"spv.interlocked.or", "I:P0", effects}, inDirectX},

	// Pixels. A derivative reads the other lanes of its quad, so it is convergent, though not in LLVM.
	Discard - shaderBase:      {IntrinsicInfo{"spv.discard", "v:", barrier}, ""},
	IsHelperLane - shaderBase: {IntrinsicInfo{"spv.is.helper.lane", "y:", effects}, inDirectX},
	DDX - shaderBase:          {IntrinsicInfo{"spv.ddx", "F:0", crossLane}, ""},
	DDY - shaderBase:          {IntrinsicInfo{"spv.ddy", "F:0", crossLane}, ""},
	DDXCoarse - shaderBase:    {IntrinsicInfo{"spv.ddx.coarse", "F:0", crossLane}, inDirectX},
	DDYCoarse - shaderBase:    {IntrinsicInfo{"spv.ddy.coarse", "F:0", crossLane}, inDirectX},
	DDXFine - shaderBase:      {IntrinsicInfo{"spv.ddx.fine", "F:0", crossLane}, inDirectX},
	DDYFine - shaderBase:      {IntrinsicInfo{"spv.ddy.fine", "F:0", crossLane}, inDirectX},
	FWidth - shaderBase:       {IntrinsicInfo{"spv.fwidth", "F:0", crossLane}, ""},

	// Geometry and hull shaders.
	EmitVertex - shaderBase:   {IntrinsicInfo{"spv.emit.vertex", "v:", effects}, ""},
	EndPrimitive - shaderBase: {IntrinsicInfo{"spv.end.primitive", "v:", effects}, ""},
	PatchBarrier - shaderBase: {IntrinsicInfo{"spv.patch.barrier", "v:", barrier}, ""},

	// Resources. docs/vulkan.md lists the operands.
	HandleFromBinding - shaderBase:          {IntrinsicInfo{"spv.resource.handlefrombinding", "T:wwwwp", pure}, inDirectX},
	HandleFromImplicitBinding - shaderBase:  {IntrinsicInfo{"spv.resource.handlefromimplicitbinding", "T:wwwwp", pure}, inDirectX},
	CounterFromBinding - shaderBase:         {IntrinsicInfo{"spv.resource.counterhandlefrombinding", "T:Tww", pure}, ""},
	CounterFromImplicitBinding - shaderBase: {IntrinsicInfo{"spv.resource.counterhandlefromimplicitbinding", "T:Tww", pure}, ""},
	HandleFromHeap - shaderBase:             {IntrinsicInfo{"spv.resource.handlefromheap", "T:w", pure}, inDirectX},
	NonUniformIndex - shaderBase:            {IntrinsicInfo{"spv.resource.nonuniformindex", "w:w", pure}, inDirectX},
	ResourcePointer - shaderBase:            {IntrinsicInfo{"spv.resource.getpointer", "P:TI", pure}, inDirectX},
	ResourceBasePointer - shaderBase:        {IntrinsicInfo{"spv.resource.getbasepointer", "P:T", pure}, inDirectX},
	UpdateCounter - shaderBase:              {IntrinsicInfo{"spv.resource.updatecounter", "w:Ti", effects}, inDirectX},
	LoadTexel - shaderBase:                  {IntrinsicInfo{"spv.resource.load.typedbuffer", "R:Ti", reads}, ""},
	StoreTexel - shaderBase:                 {IntrinsicInfo{"spv.resource.store.typedbuffer", "v:TiN", effects}, inDirectX},
	StoreSample - shaderBase:                {IntrinsicInfo{"spv.resource.store.sample", "v:TINw", effects}, inDirectX},
	LoadLevel - shaderBase:                  {IntrinsicInfo{"spv.resource.load.level", "R:TIII", reads}, inDirectX},
	Sample - shaderBase:                     {IntrinsicInfo{"spv.resource.sample", "R:TTFI", reads | Convergent}, inDirectX},
	SampleClamp - shaderBase:                {IntrinsicInfo{"spv.resource.sample.clamp", "R:TTFIz", reads | Convergent}, inDirectX},
	SampleBias - shaderBase:                 {IntrinsicInfo{"spv.resource.samplebias", "R:TTFzI", reads | Convergent}, inDirectX},
	SampleBiasClamp - shaderBase:            {IntrinsicInfo{"spv.resource.samplebias.clamp", "R:TTFzIz", reads | Convergent}, inDirectX},
	SampleGrad - shaderBase:                 {IntrinsicInfo{"spv.resource.samplegrad", "R:TTFFFI", reads}, inDirectX},
	SampleGradClamp - shaderBase:            {IntrinsicInfo{"spv.resource.samplegrad.clamp", "R:TTFFFIz", reads}, inDirectX},
	SampleLevel - shaderBase:                {IntrinsicInfo{"spv.resource.samplelevel", "R:TTFzI", reads}, inDirectX},
	SampleCmp - shaderBase:                  {IntrinsicInfo{"spv.resource.samplecmp", "R:TTFzI", reads | Convergent}, inDirectX},
	SampleCmpClamp - shaderBase:             {IntrinsicInfo{"spv.resource.samplecmp.clamp", "R:TTFzIz", reads | Convergent}, inDirectX},
	SampleCmpLevelZero - shaderBase:         {IntrinsicInfo{"spv.resource.samplecmplevelzero", "R:TTFzI", reads}, inDirectX},
	SampleCmpLevel - shaderBase:             {IntrinsicInfo{"spv.resource.samplecmplevel", "R:TTFzzI", reads}, inDirectX},
	SampleCmpBias - shaderBase:              {IntrinsicInfo{"spv.resource.samplecmpbias", "R:TTFzzI", reads | Convergent}, inDirectX},
	SampleCmpBiasClamp - shaderBase:         {IntrinsicInfo{"spv.resource.samplecmpbias.clamp", "R:TTFzzIz", reads | Convergent}, inDirectX},
	SampleCmpGrad - shaderBase:              {IntrinsicInfo{"spv.resource.samplecmpgrad", "R:TTFzFFI", reads}, inDirectX},
	SampleCmpGradClamp - shaderBase:         {IntrinsicInfo{"spv.resource.samplecmpgrad.clamp", "R:TTFzFFIz", reads}, inDirectX},
	IsResident - shaderBase:                 {IntrinsicInfo{"spv.resource.check.access", "y:w", pure}, inDirectX},
	Gather - shaderBase:                     {IntrinsicInfo{"spv.resource.gather", "R:TTFwI", reads}, inDirectX},
	GatherCmp - shaderBase:                  {IntrinsicInfo{"spv.resource.gather.cmp", "R:TTFzI", reads}, ""},
	CalculateLOD - shaderBase:               {IntrinsicInfo{"spv.resource.calculate.lod", "F:TTF", reads | Convergent}, inDirectX},
	CalculateLODUnclamped - shaderBase:      {IntrinsicInfo{"spv.resource.calculate.lod.unclamped", "F:TTF", reads | Convergent}, inDirectX},
	DimensionsX - shaderBase:                {IntrinsicInfo{"spv.resource.getdimensions.x", "w:T", pure}, inDirectX},
	DimensionsXY - shaderBase:               {IntrinsicInfo{"spv.resource.getdimensions.xy", "i:T", pure}, inDirectX},
	DimensionsXYZ - shaderBase:              {IntrinsicInfo{"spv.resource.getdimensions.xyz", "i:T", pure}, ""},
	DimensionsLevelsX - shaderBase:          {IntrinsicInfo{"spv.resource.getdimensions.levels.x", "i:Tw", pure}, ""},
	DimensionsLevelsXY - shaderBase:         {IntrinsicInfo{"spv.resource.getdimensions.levels.xy", "i:Tw", pure}, inDirectX},
	DimensionsLevelsXYZ - shaderBase:        {IntrinsicInfo{"spv.resource.getdimensions.levels.xyz", "i:Tw", pure}, ""},
	DimensionsSamplesXY - shaderBase:        {IntrinsicInfo{"spv.resource.getdimensions.ms.xy", "i:T", pure}, ""},
	DimensionsSamplesXYZ - shaderBase:       {IntrinsicInfo{"spv.resource.getdimensions.ms.xyz", "i:T", pure}, ""},

	// What HLSL has and clang does not yet. docs/vulkan.md lists the operands.
	AddressLoad - shaderBase:        {IntrinsicInfo{"spv.address.load", "N:i", reads}, ""},
	AddressStore - shaderBase:       {IntrinsicInfo{"spv.address.store", "v:iN", effects}, ""},
	AddressUpdate - shaderBase:      {IntrinsicInfo{"spv.address.update", "I:i0k", effects}, ""},
	AddressCmpXchg - shaderBase:     {IntrinsicInfo{"spv.address.cmpxchg", "I:i00", effects}, ""},
	RayQueryAllocate - shaderBase:   {IntrinsicInfo{"spv.rayquery.allocate", "w:w", effects}, ""},
	RayQueryTrace - shaderBase:      {IntrinsicInfo{"spv.rayquery.trace", "v:wTwwFz1z", effects}, ""},
	RayQueryAsk - shaderBase:        {IntrinsicInfo{"spv.rayquery.ask", "A:wk*", effects}, ""},
	RayQueryTell - shaderBase:       {IntrinsicInfo{"spv.rayquery.tell", "v:wk*", effects}, ""},
	EvaluateAtCentroid - shaderBase: {IntrinsicInfo{"spv.evaluate.at.centroid", "F:0", crossLane}, ""},
	EvaluateAtSample - shaderBase:   {IntrinsicInfo{"spv.evaluate.at.sample", "F:0w", crossLane}, ""},
	EvaluateAtOffset - shaderBase:   {IntrinsicInfo{"spv.evaluate.at.offset", "F:0f", crossLane}, ""},
	AttributeAtVertex - shaderBase:  {IntrinsicInfo{"spv.attribute.at.vertex", "N:0w", pure}, ""},
	BeginInterlock - shaderBase:     {IntrinsicInfo{"spv.begin.interlock", "v:", effects}, ""},
	EndInterlock - shaderBase:       {IntrinsicInfo{"spv.end.interlock", "v:", effects}, ""},
	ReadClock - shaderBase:          {IntrinsicInfo{"spv.read.clock", "I:w", effects}, ""},
	DebugPrint - shaderBase:         {IntrinsicInfo{"spv.debug.print", "v:d*", effects}, ""},
	DebugBreak - shaderBase:         {IntrinsicInfo{"spv.debug.break", "v:", effects}, ""},
	Keep - shaderBase:               {IntrinsicInfo{"spv.keep", "v:A", effects}, ""},

	// Arithmetic.
	AllOf - shaderBase:          {IntrinsicInfo{"spv.all", "y:N", pure}, inDirectX},
	AnyOf - shaderBase:          {IntrinsicInfo{"spv.any", "y:N", pure}, inDirectX},
	Cross - shaderBase:          {IntrinsicInfo{"spv.cross", "F:00", pure}, inDirectX},
	Degrees - shaderBase:        {IntrinsicInfo{"spv.degrees", "F:0", pure}, inDirectX},
	Radians - shaderBase:        {IntrinsicInfo{"spv.radians", "F:0", pure}, inDirectX},
	Distance - shaderBase:       {IntrinsicInfo{"spv.distance", "e:F0", pure}, ""},
	Length - shaderBase:         {IntrinsicInfo{"spv.length", "e:F", pure}, ""},
	Normalize - shaderBase:      {IntrinsicInfo{"spv.normalize", "F:0", pure}, inDirectX},
	FaceForward - shaderBase:    {IntrinsicInfo{"spv.faceforward", "F:000", pure}, ""},
	Reflect - shaderBase:        {IntrinsicInfo{"spv.reflect", "F:00", pure}, ""},
	Refract - shaderBase:        {IntrinsicInfo{"spv.refract", "F:00F", pure}, ""},
	FDot - shaderBase:           {IntrinsicInfo{"spv.fdot", "e:F0", pure}, inDirectX},
	SDot - shaderBase:           {IntrinsicInfo{"spv.sdot", "e:I0", pure}, inDirectX},
	UDot - shaderBase:           {IntrinsicInfo{"spv.udot", "e:I0", pure}, inDirectX},
	SDot4Add - shaderBase:       {IntrinsicInfo{"spv.dot4add.i8packed", "w:www", pure}, inDirectX},
	UDot4Add - shaderBase:       {IntrinsicInfo{"spv.dot4add.u8packed", "w:www", pure}, inDirectX},
	FirstBitLow - shaderBase:    {IntrinsicInfo{"spv.firstbitlow", "n:I", pure}, inDirectX},
	FirstBitUHigh - shaderBase:  {IntrinsicInfo{"spv.firstbituhigh", "n:I", pure}, ""},
	FirstBitSHigh - shaderBase:  {IntrinsicInfo{"spv.firstbitshigh", "n:I", pure}, ""},
	Frac - shaderBase:           {IntrinsicInfo{"spv.frac", "F:0", pure}, inDirectX},
	RSqrt - shaderBase:          {IntrinsicInfo{"spv.rsqrt", "F:0", pure}, inDirectX},
	Lerp - shaderBase:           {IntrinsicInfo{"spv.lerp", "F:000", pure}, inDirectX},
	Step - shaderBase:           {IntrinsicInfo{"spv.step", "F:00", pure}, inDirectX},
	SmoothStep - shaderBase:     {IntrinsicInfo{"spv.smoothstep", "F:000", pure}, ""},
	Saturate - shaderBase:       {IntrinsicInfo{"spv.saturate", "F:0", pure}, inDirectX},
	NClamp - shaderBase:         {IntrinsicInfo{"spv.nclamp", "F:000", pure}, inDirectX},
	SClamp - shaderBase:         {IntrinsicInfo{"spv.sclamp", "I:000", pure}, inDirectX},
	UClamp - shaderBase:         {IntrinsicInfo{"spv.uclamp", "I:000", pure}, inDirectX},
	Sign - shaderBase:           {IntrinsicInfo{"spv.sign", "n:N", pure}, inDirectX},
	IsInf - shaderBase:          {IntrinsicInfo{"spv.isinf", "m:F", pure}, inDirectX},
	IsNaN - shaderBase:          {IntrinsicInfo{"spv.isnan", "m:F", pure}, inDirectX},
	IsFinite - shaderBase:       {IntrinsicInfo{"spv.isfinite", "m:F", pure}, ""},
	IsNormal - shaderBase:       {IntrinsicInfo{"spv.isnormal", "m:F", pure}, ""},
	PackHalf2x16 - shaderBase:   {IntrinsicInfo{"spv.packhalf2x16", "I:F", pure}, ""},
	UnpackHalf2x16 - shaderBase: {IntrinsicInfo{"spv.unpackhalf2x16", "F:w", pure}, ""},

	// Matrices, as vectors of their columns. The constants count rows and columns.
	MatrixMultiply - shaderBase:  {IntrinsicInfo{"matrix.multiply", "V:VVkkk", pure}, ""},
	MatrixTranspose - shaderBase: {IntrinsicInfo{"matrix.transpose", "V:0kk", pure}, ""},
}

// shaderIntrinsicNamed is IntrinsicNamed for the shader table, and a name without its "llvm.".
func shaderIntrinsicNamed(name string) Intrinsic {
	inSPIRV := name
	if rest, ok := strings.CutPrefix(name, "dx."); ok {
		inSPIRV = "spv." + rest
	}
	for i := range shaderIntrinsics {
		row := &shaderIntrinsics[i]
		found := isOverloadOf(name, row.Name)
		for alias := range strings.FieldsSeq(row.aliases) {
			found = found || isOverloadOf(name, alias) || alias == inDirectX && isOverloadOf(inSPIRV, row.Name)
		}
		if found {
			return shaderBase + Intrinsic(i)
		}
	}
	return NotIntrinsic
}

func isOverloadOf(name, row string) bool {
	suffix, ok := strings.CutPrefix(name, row)
	return ok && isOverloadSuffix(suffix)
}

// DirectXName returns the name that an intrinsic has in IR for DirectX.
func (id Intrinsic) DirectXName() string {
	if id >= shaderBase {
		for alias := range strings.FieldsSeq(shaderIntrinsics[id-shaderBase].aliases) {
			if alias == inDirectX {
				return "llvm.dx." + strings.TrimPrefix(id.Info().Name, "spv.")
			} else if strings.HasPrefix(alias, "dx.") {
				return "llvm." + alias
			}
		}
	}
	return id.String()
}
