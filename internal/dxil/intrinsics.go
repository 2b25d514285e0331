package dxil

// The table of what each intrinsic becomes.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A form says how to lower an intrinsic. With neither function, it is op for each lane, with the
// intrinsic's arguments and then the modes.
type form struct {
	op    opcode
	modes int // how many of mode follow the arguments
	mode  [2]uint8
	roles string // see sample

	lane  func(l *lowerer, c *call, x []ir.Value) ir.Value // gives one lane of the result, from one of each argument
	whole func(l *lowerer, c *call) []ir.Value
}

// A call is an intrinsic that is being lowered.
type call struct {
	*form
	name string
	t    ir.Type
	old  []ir.Value // the arguments
}

// The modes of reductions over a wave.
const (
	sum, product, least, greatest = 0, 1, 2, 3
	unsigned                      = 1
)

// The modes of a barrier.
const (
	syncGroup        = 1
	fenceDevice      = 2
	fenceGroupShared = 8
)

var forms = [ir.NumIntrinsics]form{
	ir.Abs:        {op: opIMax, lane: (*lowerer).abs},
	ir.SMin:       {op: opIMin},
	ir.SMax:       {op: opIMax},
	ir.UMin:       {op: opUMin},
	ir.UMax:       {op: opUMax},
	ir.BitReverse: {op: opReverseBits},
	ir.Ctpop:      {op: opCountBits, lane: (*lowerer).countBits},
	ir.Ctlz:       {op: opFirstBitHigh, lane: (*lowerer).countBits},
	ir.Cttz:       {op: opFirstBitLow, lane: (*lowerer).countBits},

	ir.FirstBitLow:   {op: opFirstBitLow},
	ir.FirstBitUHigh: {op: opFirstBitHigh, lane: (*lowerer).highestBit},
	ir.FirstBitSHigh: {op: opFirstBitSigned, lane: (*lowerer).highestBit},
	ir.SClamp:        {op: opIMax, lane: (*lowerer).clamp},
	ir.UClamp:        {op: opUMax, lane: (*lowerer).clamp},
	ir.NClamp:        {op: opFMax, lane: (*lowerer).clamp},
	ir.SDot4Add:      {op: opDot4AddSigned, lane: (*lowerer).packedDot},
	ir.UDot4Add:      {op: opDot4AddUnsigned, lane: (*lowerer).packedDot},

	ir.FAbs:       {op: opFAbs},
	ir.Saturate:   {op: opSaturate},
	ir.Sqrt:       {op: opSqrt},
	ir.RSqrt:      {op: opRsqrt},
	ir.Frac:       {op: opFrac},
	ir.Floor:      {op: opRoundDown},
	ir.Ceil:       {op: opRoundUp},
	ir.Trunc:      {op: opRoundToZero},
	ir.RoundEven:  {op: opRoundEven},
	ir.Sin:        {op: opSin},
	ir.Cos:        {op: opCos},
	ir.Tan:        {op: opTan},
	ir.Asin:       {op: opAsin},
	ir.Acos:       {op: opAcos},
	ir.Atan:       {op: opAtan},
	ir.Sinh:       {op: opSinh},
	ir.Cosh:       {op: opCosh},
	ir.Tanh:       {op: opTanh},
	ir.Exp2:       {op: opExp2},
	ir.Log2:       {op: opLog2},
	ir.MinNum:     {op: opFMin},
	ir.MaxNum:     {op: opFMax},
	ir.MinimumNum: {op: opFMin},
	ir.MaximumNum: {op: opFMax},
	ir.FMulAdd:    {op: opFMad},
	ir.FMA:        {op: opFma},
	ir.Exp:        {op: opExp2, lane: (*lowerer).exp},
	ir.Log:        {op: opLog2, lane: (*lowerer).log},
	ir.Pow:        {op: opExp2, lane: (*lowerer).pow},
	ir.Atan2:      {op: opAtan, lane: (*lowerer).atan2},
	ir.IsNaN:      {op: opIsNaN, lane: (*lowerer).classify},
	ir.IsInf:      {op: opIsInf, lane: (*lowerer).classify},
	ir.IsFinite:   {op: opIsFinite, lane: (*lowerer).classify},
	ir.Lerp:       {lane: (*lowerer).lerp},
	ir.Step:       {lane: (*lowerer).step},
	ir.SmoothStep: {lane: (*lowerer).smoothStep},

	ir.PackHalf2x16:   {whole: (*lowerer).packHalves},
	ir.UnpackHalf2x16: {whole: (*lowerer).unpackHalves},

	ir.AllOf:       {mode: [2]uint8{uint8(ir.OpAnd)}, whole: (*lowerer).vote},
	ir.AnyOf:       {mode: [2]uint8{uint8(ir.OpOr)}, whole: (*lowerer).vote},
	ir.FDot:        {whole: (*lowerer).dotProduct},
	ir.Cross:       {whole: (*lowerer).cross},
	ir.Length:      {whole: (*lowerer).distance},
	ir.Distance:    {whole: (*lowerer).distance},
	ir.Normalize:   {whole: (*lowerer).normalize},
	ir.FaceForward: {whole: (*lowerer).faceForward},
	ir.Reflect:     {whole: (*lowerer).reflect},
	ir.Refract:     {whole: (*lowerer).refract},

	ir.ThreadID:            {op: opThreadID, lane: (*lowerer).position3},
	ir.GroupID:             {op: opGroupID, lane: (*lowerer).position3},
	ir.ThreadIDInGroup:     {op: opThreadIDInGroup, lane: (*lowerer).position3},
	ir.FlatThreadIDInGroup: {op: opFlatThreadID},

	ir.WaveLaneCount:       {op: opWaveLaneCount},
	ir.WaveSize:            {op: opWaveLaneCount},
	ir.WaveLaneIndex:       {op: opWaveLaneIndex},
	ir.WaveIsFirstLane:     {op: opWaveIsFirstLane},
	ir.WaveAll:             {op: opWaveAll},
	ir.WaveAny:             {op: opWaveAny},
	ir.WaveAllEqual:        {op: opWaveAllEqual},
	ir.WaveBallot:          {op: opWaveBallot, whole: (*lowerer).unpack},
	ir.WaveCountBits:       {op: opWaveCountBits},
	ir.WavePrefixCountBits: {op: opWavePrefixCountBits},
	ir.WaveReadLane:        {op: opWaveReadLane},
	ir.WaveReadFirst:       {op: opWaveReadFirst},
	ir.WaveMatch:           {op: opWaveMatch, whole: (*lowerer).match},
	ir.WaveSum:             {op: opWaveReduce, modes: 2, mode: [2]uint8{sum}},
	ir.WaveProduct:         {op: opWaveReduce, modes: 2, mode: [2]uint8{product}},
	ir.WaveMin:             {op: opWaveReduce, modes: 2, mode: [2]uint8{least}},
	ir.WaveMax:             {op: opWaveReduce, modes: 2, mode: [2]uint8{greatest}},
	ir.WaveUMin:            {op: opWaveReduce, modes: 2, mode: [2]uint8{least, unsigned}},
	ir.WaveUMax:            {op: opWaveReduce, modes: 2, mode: [2]uint8{greatest, unsigned}},
	ir.WaveAnd:             {op: opWaveBits, modes: 1, mode: [2]uint8{0}},
	ir.WaveOr:              {op: opWaveBits, modes: 1, mode: [2]uint8{1}},
	ir.WaveXor:             {op: opWaveBits, modes: 1, mode: [2]uint8{2}},
	ir.WavePrefixSum:       {op: opWavePrefix, modes: 2, mode: [2]uint8{sum}},
	ir.WavePrefixProduct:   {op: opWavePrefix, modes: 2, mode: [2]uint8{product}},
	ir.QuadReadLane:        {op: opQuadReadLane},
	ir.QuadAcrossX:         {op: opQuadAcross, modes: 1, mode: [2]uint8{0}},
	ir.QuadAcrossY:         {op: opQuadAcross, modes: 1, mode: [2]uint8{1}},
	ir.QuadAcrossDiagonal:  {op: opQuadAcross, modes: 1, mode: [2]uint8{2}},

	ir.WaveMultiPrefixSum:     {mode: [2]uint8{0}, whole: (*lowerer).multiPrefix},
	ir.WaveMultiPrefixAnd:     {mode: [2]uint8{1}, whole: (*lowerer).multiPrefix},
	ir.WaveMultiPrefixOr:      {mode: [2]uint8{2}, whole: (*lowerer).multiPrefix},
	ir.WaveMultiPrefixXor:     {mode: [2]uint8{3}, whole: (*lowerer).multiPrefix},
	ir.WaveMultiPrefixProduct: {mode: [2]uint8{4}, whole: (*lowerer).multiPrefix},

	ir.GroupBarrier:      {mode: [2]uint8{fenceGroupShared}, whole: (*lowerer).synchronize},
	ir.GroupBarrierSync:  {mode: [2]uint8{fenceGroupShared | syncGroup}, whole: (*lowerer).synchronize},
	ir.DeviceBarrier:     {mode: [2]uint8{fenceDevice}, whole: (*lowerer).synchronize},
	ir.DeviceBarrierSync: {mode: [2]uint8{fenceDevice | syncGroup}, whole: (*lowerer).synchronize},
	ir.AllBarrier:        {mode: [2]uint8{fenceDevice | fenceGroupShared}, whole: (*lowerer).synchronize},
	ir.AllBarrierSync:    {mode: [2]uint8{fenceDevice | fenceGroupShared | syncGroup}, whole: (*lowerer).synchronize},

	ir.Discard:      {lane: (*lowerer).discard},
	ir.IsHelperLane: {op: opIsHelperLane},
	ir.DDX:          {op: opCoarseX},
	ir.DDY:          {op: opCoarseY},
	ir.DDXCoarse:    {op: opCoarseX},
	ir.DDYCoarse:    {op: opCoarseY},
	ir.DDXFine:      {op: opFineX},
	ir.DDYFine:      {op: opFineY},
	ir.FWidth:       {lane: (*lowerer).width},

	ir.NonUniformIndex:       {lane: func(_ *lowerer, _ *call, x []ir.Value) ir.Value { return x[0] }},
	ir.UpdateCounter:         {whole: (*lowerer).updateCounter},
	ir.LoadTexel:             {whole: (*lowerer).loadTexel},
	ir.LoadLevel:             {whole: (*lowerer).loadTexel},
	ir.StoreTexel:            {whole: (*lowerer).storeTexel},
	ir.StoreSample:           {whole: (*lowerer).storeTexel},
	ir.IsResident:            {op: opCheckMapped},
	ir.Sample:                {op: opSample, roles: "o", whole: (*lowerer).sample},
	ir.SampleClamp:           {op: opSample, roles: "oc", whole: (*lowerer).sample},
	ir.SampleBias:            {op: opSampleBias, roles: "bo", whole: (*lowerer).sample},
	ir.SampleBiasClamp:       {op: opSampleBias, roles: "boc", whole: (*lowerer).sample},
	ir.SampleGrad:            {op: opSampleGrad, roles: "xyo", whole: (*lowerer).sample},
	ir.SampleGradClamp:       {op: opSampleGrad, roles: "xyoc", whole: (*lowerer).sample},
	ir.SampleLevel:           {op: opSampleLevel, roles: "lo", whole: (*lowerer).sample},
	ir.SampleCmp:             {op: opSampleCmp, roles: "ro", whole: (*lowerer).sample},
	ir.SampleCmpClamp:        {op: opSampleCmp, roles: "roc", whole: (*lowerer).sample},
	ir.SampleCmpLevelZero:    {op: opSampleCmpLevelZero, roles: "ro", whole: (*lowerer).sample},
	ir.SampleCmpLevel:        {op: opSampleCmpLevel, roles: "rlo", whole: (*lowerer).sample},
	ir.SampleCmpBias:         {op: opSampleCmpBias, roles: "rbo", whole: (*lowerer).sample},
	ir.SampleCmpBiasClamp:    {op: opSampleCmpBias, roles: "rboc", whole: (*lowerer).sample},
	ir.SampleCmpGrad:         {op: opSampleCmpGrad, roles: "rxyo", whole: (*lowerer).sample},
	ir.SampleCmpGradClamp:    {op: opSampleCmpGrad, roles: "rxyoc", whole: (*lowerer).sample},
	ir.Gather:                {op: opGather, roles: "ko", whole: (*lowerer).sample},
	ir.GatherCmp:             {op: opGatherCmp, roles: "ro", whole: (*lowerer).sample},
	ir.CalculateLOD:          {op: opCalculateLOD, mode: [2]uint8{1}, whole: (*lowerer).levelOfDetail},
	ir.CalculateLODUnclamped: {op: opCalculateLOD, whole: (*lowerer).levelOfDetail},
	ir.DimensionsX:           {whole: (*lowerer).dimensions},
	ir.DimensionsXY:          {whole: (*lowerer).dimensions},
	ir.DimensionsXYZ:         {whole: (*lowerer).dimensions},
	ir.DimensionsLevelsX:     {mode: [2]uint8{1}, whole: (*lowerer).dimensions},
	ir.DimensionsLevelsXY:    {mode: [2]uint8{1}, whole: (*lowerer).dimensions},
	ir.DimensionsLevelsXYZ:   {mode: [2]uint8{1}, whole: (*lowerer).dimensions},
	ir.DimensionsSamplesXY:   {mode: [2]uint8{1}, whole: (*lowerer).dimensions},
	ir.DimensionsSamplesXYZ:  {mode: [2]uint8{1}, whole: (*lowerer).dimensions},
}

func (f *form) exists() bool { return f.op != 0 || f.lane != nil || f.whole != nil }

// hasForm reports whether an intrinsic is lowered here. The legalizer expands LLVM's own for other types.
func hasForm(f *ir.Func, v ir.Value) bool {
	id := f.IntrinsicOf(v)
	form := &forms[id]
	if !form.exists() || id >= ir.ThreadID {
		return form.exists()
	}
	return isAmong(f.Scalar(f.TypeOf(f.Args(v)[0])), operations[form.op].overloads)
}

func (l *lowerer) lowerCall(v ir.Value) []ir.Value {
	id := l.old.IntrinsicOf(v)
	c := &call{&forms[id], id.Info().Name, l.old.TypeOf(v), l.old.CallArgs(v)}
	if id == ir.NotIntrinsic {
		c.form, c.name = l.formOfImport(v)
	}
	if !c.exists() { // A token, a handle or a pointer, which its users look at.
		return nil
	}
	result := l.follow(c)
	if c.t != ir.Void && !slices.EqualFunc(result, l.leavesOf(c.t), func(v ir.Value, scalar leaf) bool { return l.TypeOf(v) == scalar.t }) {
		diag.Fail(l.Pos, "%s does not give a value of type %s", c.name, l.TypeString(c.t))
	}
	return result
}

func (l *lowerer) follow(c *call) []ir.Value {
	if c.whole != nil {
		return c.whole(l, c)
	}
	var args [4][]ir.Value
	for i, arg := range c.old {
		args[i] = l.scalars(arg)
	}
	x := l.newList(len(c.old) + c.modes)
	return l.each(max(int(l.count(c.t, ir.NoType)), 1), func(lane int) ir.Value {
		for i := range c.old {
			x[i] = args[i][min(lane, len(args[i])-1)]
		}
		if c.lane != nil {
			return c.lane(l, c, x)
		}
		return l.direct(c, x)
	})
}

func (l *lowerer) direct(c *call, x []ir.Value) ir.Value {
	for i := range c.modes {
		x[len(c.old)+i] = l.octet(uint64(c.mode[i]))
	}
	if len(c.old) == 0 {
		return l.op(c.op, c.t, x...)
	}
	if overloads := operations[c.op].overloads; l.TypeOf(x[0]) == ir.I1 && overloads != "" && !isAmong(ir.I1, overloads) {
		x[0] = l.convert(x[0], ir.I32)
		return l.convert(l.apply(c.op, x...), ir.I1)
	}
	if t := l.TypeOf(x[0]); operations[c.op].traits&finite != 0 && x[0].IsConst() && math.IsInf(l.valueOf(x[0]), 0) {
		if c.op == opLog2 && l.valueOf(x[0]) > 0 {
			return x[0]
		}
		return l.real(t, math.NaN())
	}
	return l.apply(c.op, x...)
}

// unpack is the form of an operation that gives a struct.
func (l *lowerer) unpack(c *call) []ir.Value {
	x := l.scalars(c.old[0])
	results := l.each(len(x), func(i int) ir.Value { return l.apply(c.op, x[i]) })
	return l.each(len(l.leavesOf(c.t)), func(i int) ir.Value { return l.Extract(results[i%len(x)], i/len(x)) })
}

// match finds the lanes that agree in every scalar.
func (l *lowerer) match(c *call) (mask []ir.Value) {
	for _, x := range l.scalars(c.old[0]) {
		if l.TypeOf(x) == ir.I1 {
			x = l.convert(x, ir.I32)
		}
		words := l.members(l.apply(c.op, x), 4)
		for i := range mask {
			words[i] = l.Binary(ir.OpAnd, mask[i], words[i])
		}
		mask = words
	}
	return mask
}

func (l *lowerer) multiPrefix(c *call) []ir.Value {
	x, mask := l.scalars(c.old[0]), l.leading(c.old[1], 4)
	return l.each(len(x), func(i int) ir.Value {
		return l.apply(opWaveMultiPrefix, x[i], mask[0], mask[1], mask[2], mask[3], l.octet(uint64(c.mode[0])), l.octet(0))
	})
}

func (l *lowerer) position3(c *call, x []ir.Value) ir.Value {
	const dimensions = 3
	all := l.each(dimensions, func(i int) ir.Value { return l.op(c.op, ir.I32, l.word(uint64(i))) })
	return l.Resize(ir.OpZExt, l.choose(x[0], all), c.t)
}

func (l *lowerer) synchronize(c *call) []ir.Value {
	if mode := c.mode[0]; mode&syncGroup != 0 || mode&fenceDevice == 0 {
		l.onlyIn(l.Pos, compute, "a barrier of a group")
	}
	l.barrier(uint64(c.mode[0]))
	return nil
}

func (l *lowerer) barrier(mode uint64) {
	if l.entry.Global != nil && l.entry.stage != compute {
		mode &= fenceDevice
	}
	l.op(opBarrier, ir.NoType, l.word(mode))
}

func (l *lowerer) discard(_ *call, x []ir.Value) ir.Value {
	return l.op(opDiscard, ir.NoType, append(x, l.Bool(true))[0])
}

func (l *lowerer) stream(c *call, x []ir.Value) ir.Value {
	n, ok := l.Uint(x[0])
	if !ok || n >= numStreams {
		diag.Fail(l.Pos, "the number of a stream is a constant below %d", numStreams)
	}
	return l.op(c.op, ir.NoType, l.octet(n))
}
