// The methods of textures and of typed buffers.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	texture    = types.Texture
	unfiltered = types.Writable | types.Multisampled // what cannot be sampled
	multi      = types.Multisampled
)

// A row that samples has the intrinsic without a clamp, and then that with one.
var textureRows = [...]intrinsic{
	{name: "Sample", signature: "E S fc [io f >u", ids: ids{ir.Sample, ir.SampleClamp}, expand: sample, n: 2, on: texture, without: unfiltered, stages: derives},
	{name: "SampleBias", signature: "E S fc f [io f >u", ids: ids{ir.SampleBias, ir.SampleBiasClamp}, expand: sample, n: 3, on: texture, without: unfiltered, stages: derives},
	{name: "SampleLevel", signature: "E S fc f [io >u", ids: ids{ir.SampleLevel}, expand: sample, n: 3, on: texture, without: unfiltered},
	{name: "SampleGrad", signature: "E S fc fg fg [io f >u", ids: ids{ir.SampleGrad, ir.SampleGradClamp}, expand: sample, n: 4, on: texture, without: unfiltered},
	{name: "SampleCmp", signature: "f C fc f [io f >u", ids: ids{ir.SampleCmp, ir.SampleCmpClamp}, expand: sample, n: 3, on: texture, without: unfiltered, stages: derives},
	{name: "SampleCmpLevelZero", signature: "f C fc f [io >u", ids: ids{ir.SampleCmpLevelZero}, expand: sample, n: 3, on: texture, without: unfiltered},
	{name: "SampleCmpLevel", signature: "f C fc f f [io >u", ids: ids{ir.SampleCmpLevel}, expand: sample, n: 4, on: texture, without: unfiltered},
	{name: "SampleCmpBias", signature: "f C fc f f [io f >u", ids: ids{ir.SampleCmpBias, ir.SampleCmpBiasClamp}, expand: sample, n: 4, on: texture, without: unfiltered, stages: derives},
	{name: "SampleCmpGrad", signature: "f C fc f fg fg [io f >u", ids: ids{ir.SampleCmpGrad, ir.SampleCmpGradClamp}, expand: sample, n: 5, on: texture, without: unfiltered},
	{name: "CalculateLevelOfDetail", signature: "f S fg", ids: ids{ir.CalculateLOD}, expand: levelOfDetail, on: texture, without: unfiltered, stages: derives},
	{name: "CalculateLevelOfDetailUnclamped", signature: "f S fg", ids: ids{ir.CalculateLODUnclamped}, expand: levelOfDetail, on: texture, without: unfiltered, stages: derives},

	{name: "Gather", signature: gathers, expand: gatherTexels, on: texture, without: unfiltered},
	{name: "GatherRed", signature: gathers, expand: gatherTexels, on: texture, without: unfiltered},
	{name: "GatherRed", signature: gathersApart, expand: gatherTexels, on: texture, without: unfiltered | types.Cube},
	{name: "GatherGreen", signature: gathers, expand: gatherTexels, n: 1, on: texture, without: unfiltered},
	{name: "GatherGreen", signature: gathersApart, expand: gatherTexels, n: 1, on: texture, without: unfiltered | types.Cube},
	{name: "GatherBlue", signature: gathers, expand: gatherTexels, n: 2, on: texture, without: unfiltered},
	{name: "GatherBlue", signature: gathersApart, expand: gatherTexels, n: 2, on: texture, without: unfiltered | types.Cube},
	{name: "GatherAlpha", signature: gathers, expand: gatherTexels, n: 3, on: texture, without: unfiltered},
	{name: "GatherAlpha", signature: gathersApart, expand: gatherTexels, n: 3, on: texture, without: unfiltered | types.Cube},
	{name: "GatherCmp", signature: compares, expand: gatherDepths, on: texture, without: unfiltered},
	{name: "GatherCmpRed", signature: compares, expand: gatherDepths, on: texture, without: unfiltered},
	{name: "GatherCmpRed", signature: comparesApart, expand: gatherDepths, on: texture, without: unfiltered | types.Cube},

	{name: "Load", signature: "E ip [io >u", expand: loadLevel, on: texture, without: unfiltered | types.Cube},
	{name: "Load", signature: "E ic i [io >u", expand: loadSample, on: texture, with: multi},
	{name: "Load", signature: "E ic [>u", expand: loadPlain, on: texture, with: writable, without: multi},
	{name: "Load", signature: "E ic [>u", expand: loadPlain, on: types.TypedBuffer},
	{name: "SubpassLoad", signature: "E", expand: loadSubpass, on: types.Subpass, without: multi, stages: Pixel},
	{name: "SubpassLoad", signature: "E i", expand: loadSubpass, on: types.Subpass, with: multi, stages: Pixel},
	{name: "CheckAccessFullyMapped", signature: "b u", ids: ids{ir.IsResident}},

	{name: "GetDimensions", signature: "v >uz", expand: dimensions, on: texture, without: multi},
	{name: "GetDimensions", signature: "v u >uz >u", ids: ids{ir.DimensionsLevelsX}, expand: dimensions, on: texture, without: unfiltered},
	{name: "GetDimensions", signature: "v >uz >u", ids: ids{ir.DimensionsSamplesXY}, expand: dimensions, on: texture, with: multi},
	{name: "GetSamplePosition", signature: "f2 i", expand: samplePosition, on: texture, with: multi},
}

const (
	gathers       = "e4 S fc [io >u"
	gathersApart  = "e4 S fc io io io io [>u"
	compares      = "f4 C fc f [io >u"
	comparesApart = "f4 C fc f io io io io [>u"
)

// texelType returns the scalar or the vector that holds the channels of a texel.
func (l *lowerer) texelType(t *types.Type) ir.Type { return l.storedType(l.channels(t)) }

// channels returns what the image holds of an element. As in Direct3D, a number of 64 bits takes two
// channels, but for one integer alone, which Vulkan has a format for.
func (l *lowerer) channels(t *types.Type) *types.Type {
	s, n := channelOf(t), t.Elem.Components
	if l.Vulkan && s.Bits() == 64 && (n > 1 || s.IsFloat()) {
		if n > 2 {
			l.fail("an element of a %s has at most 16 bytes", t.Object.Name)
		}
		s, n = types.Uint, 2*n
	}
	return l.program.Vector(s, n)
}

// components returns the vector of the components of an element.
func (l *lowerer) components(t *types.Type) *types.Type {
	return l.program.Vector(channelOf(t), t.Elem.Components)
}

func (l *lowerer) texelAt(t *types.Type, handle, coordinates, level ir.Value) place {
	if t.Object.Has(types.Ordered) {
		l.entry.ordered = true
	}
	p := l.inside(place{t: t}, inTexel, t.Elem)
	p.v, p.index, p.level = handle, coordinates, level
	return p
}

func (l *lowerer) noOffset(o *types.Object) ir.Value { return l.Zero(l.lanes(ir.I32, o.Dims)) }

// texelOffset has the loops around an offset unrolled, as dxc does, if that must become a constant.
func (l *lowerer) texelOffset(offset ir.Value, o *types.Object) ir.Value {
	const variesFrom = 7
	for c := l.cycle; c != nil && offset.IsLocal() && !l.Vulkan && l.Model < variesFrom; c = c.outer {
		c.hasOffsets = true
	}
	return or(offset, l.noOffset(o))
}

// fetch returns the intrinsic that reads a texel, and its arguments.
func (l *lowerer) fetch(p place, offset ir.Value) (ir.Intrinsic, []ir.Value) {
	o := p.outer.t.Object
	if !o.HasLevels() && !o.Has(multi) {
		return ir.LoadTexel, []ir.Value{p.v, p.index}
	}
	return ir.LoadLevel, []ir.Value{p.v, p.index, or(p.level, l.i32(0)), l.texelOffset(offset, o)}
}

func or(v, otherwise ir.Value) ir.Value {
	if v == ir.None {
		return otherwise
	}
	return v
}

func (l *lowerer) fromChannels(v ir.Value, resource *types.Type) ir.Value {
	t := l.components(resource)
	return l.convert(l.fromStored(l.Cast(ir.OpBitCast, v, l.storedType(t)), t), t, resource.Elem)
}

func (l *lowerer) loadTexel(p place) ir.Value {
	id, args := l.fetch(p, ir.None)
	return l.fromChannels(l.op(id, l.texelType(p.outer.t), args...), p.outer.t)
}

func (l *lowerer) storeTexel(p place, v ir.Value) {
	resource := p.outer.t
	if v = l.Cast(ir.OpBitCast, l.toStored(l.convert(v, resource.Elem, l.components(resource))), l.texelType(resource)); p.level != ir.None {
		l.op(ir.StoreSample, ir.Void, p.v, p.index, v, p.level)
	} else {
		l.op(ir.StoreTexel, ir.Void, p.v, p.index, v)
	}
}

// read calls an intrinsic that gives a texel. If the last argument asks for the status, it gives a pair.
func (c *call) read(id ir.Intrinsic, t ir.Type, args ...ir.Value) ir.Value {
	if c.count == 0 || c.exprs[c.count-1].Op != check.Output {
		return c.op(id, t, args...)
	}
	pair := c.op(id, c.Struct(t, ir.I32), args...)
	c.args[c.count-1] = c.extract(pair, 1)
	return c.extract(pair, 0)
}

func (c *call) loadAt(coordinates, level, offset ir.Value) ir.Value {
	t := c.object.t
	id, args := c.fetch(c.texelAt(t, c.handleOf(c.object), coordinates, level), offset)
	return c.fromChannels(c.read(id, c.texelType(t), args...), t)
}

func loadLevel(c *call) ir.Value {
	n := c.object.t.Object.Coordinates()
	return c.loadAt(c.shuffle(c.args[0], firstLanes[:n]...), c.extract(c.args[0], n), c.args[1])
}

func loadSample(c *call) ir.Value { return c.loadAt(c.args[0], c.args[1], c.args[2]) }

func loadPlain(c *call) ir.Value { return c.loadAt(c.args[0], ir.None, ir.None) }

func loadSubpass(c *call) ir.Value {
	return c.loadAt(c.noOffset(c.object.t.Object), c.args[0], ir.None)
}

// sampling returns the first arguments of an intrinsic that samples. A texture that has its own
// sampler stands for that too.
func (c *call) sampling() []ir.Value {
	handle := c.handleOf(c.object)
	return append(make([]ir.Value, 0, mostArguments), handle, or(c.args[0], handle), c.args[1])
}

// sample finds the offset at the argument that the row's number names.
func sample(c *call) ir.Value {
	t, at := c.object.t, c.row.n
	id, args := c.row.ids[0], append(append(c.sampling(), c.args[2:at]...), c.texelOffset(c.args[at], t.Object))
	if clamped := c.row.ids[1]; clamped != ir.NotIntrinsic && c.args[at+1] != ir.None {
		id, args = clamped, append(args, c.args[at+1])
	}
	if c.row.signature[0] == 'f' {
		return c.read(id, ir.Float, args...)
	}
	return c.fromChannels(c.read(id, c.texelType(t), args...), t)
}

func levelOfDetail(c *call) ir.Value { return c.op(c.id(), ir.Float, c.sampling()...) }

func gatherTexels(c *call) ir.Value {
	return c.gatherWith(ir.Gather, c.i32(c.row.n), c.args[2:c.count-1])
}

func gatherDepths(c *call) ir.Value {
	return c.gatherWith(ir.GatherCmp, c.args[2], c.args[3:c.count-1])
}

// gatherWith takes one offset for the four texels, or one for each.
func (c *call) gatherWith(id ir.Intrinsic, operand ir.Value, offsets []ir.Value) ir.Value {
	o := c.object.t.Object
	if o.Dims != 2 && !o.Has(types.Cube) {
		c.fail("%s has no method '%s'", c.object.t, c.row.name)
	}
	one := func(offset ir.Value) ir.Value {
		return c.fromStored(c.read(id, c.storedType(c.t), append(c.sampling(), operand, or(offset, c.noOffset(o)))...), c.t)
	}
	if len(offsets) == 1 {
		return one(offsets[0])
	}
	return c.build(c.t, func(i int) ir.Value { return c.extract(one(offsets[i]), i) })
}

// dimensions gives each output a lane of one query. The row's intrinsic is the first of its family.
func dimensions(c *call) ir.Value {
	n, first := c.object.t.Object.Extents(), 0
	id, args, lanes := ir.DimensionsX+ir.Intrinsic(n-1), []ir.Value{c.handleOf(c.object)}, n
	switch c.row.ids[0] {
	case ir.DimensionsLevelsX:
		id, args, lanes, first = ir.DimensionsLevelsX+ir.Intrinsic(n-1), append(args, c.args[0]), n+1, 1
	case ir.DimensionsSamplesXY:
		id, lanes = ir.DimensionsSamplesXY+ir.Intrinsic(n-2), n+1
	}
	size := c.op(id, c.lanes(ir.I32, lanes), args...)
	for i := range lanes {
		c.args[first+i] = c.extract(size, i)
	}
	return ir.None
}

// standardPositions holds Direct3D's patterns of 2, 4, 8 and 16 samples, in sixteenths of a pixel.
// A pattern of n samples starts at entry n.
var standardPositions = [32][2]int8{
	2: {4, 4}, {-4, -4},
	{-2, -6}, {6, -2}, {-6, 2}, {2, 6},
	{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
	{1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
	{-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
}

// samplePosition gives the standard positions, since Vulkan cannot ask for those of an image.
func samplePosition(c *call) ir.Value {
	n := c.object.t.Object.Extents()
	samples := c.extract(c.op(ir.DimensionsSamplesXY+ir.Intrinsic(n-2), c.Vector(ir.I32, n+1), c.handleOf(c.object)), n)
	t := c.program.Array(c.t, len(standardPositions))
	table := c.build(t, func(i int) ir.Value {
		return c.vectorOf(c.float(ir.Float, float64(standardPositions[i][0])/16), c.float(ir.Float, float64(standardPositions[i][1])/16))
	})
	known := c.Binary(ir.OpAnd, c.Compare(ir.ULT, c.args[0], samples), c.CompareConst(ir.ULE, samples, 16))
	return c.load(c.index(c.valuePlace(table, t), c.Select(known, c.sum(samples, c.args[0]), c.i32(0))))
}
