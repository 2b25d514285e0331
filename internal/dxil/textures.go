package dxil

// Textures and typed buffers: loads, stores, samples and dimensions.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// texture is handle for a texture or a typed buffer.
func (l *lowerer) texture(c *call) (*resource, ir.Value) {
	r, handle := l.handle(c.old[0])
	if !r.kind.isTyped() {
		diag.Fail(l.Pos, "%s needs a texture or a typed buffer", c.name)
	}
	return r, handle
}

// leading returns the first n lanes of an old value.
func (l *lowerer) leading(old ir.Value, n int) []ir.Value {
	lanes := l.scalars(old)
	if len(lanes) < n {
		diag.Fail(l.Pos, "an argument needs %d components here, and has %d", n, len(lanes))
	}
	return lanes[:n]
}

// coordinates appends those of a texel, as n integers.
func (l *lowerer) coordinates(args []ir.Value, r *resource, old ir.Value, n int) []ir.Value {
	if textures[r.kind].offsets == 0 && r.kind != typedBuffer {
		diag.Fail(l.Pos, "a cube texture can only be sampled")
	}
	lanes := l.leading(old, textures[r.kind].coordinates)
	return l.padded(args, l.each(len(lanes), func(i int) ir.Value { return l.Resize(ir.OpZExt, lanes[i], ir.I32) }), ir.I32, n)
}

// offsets appends n of them. Only those of a gather may be wide or vary in every shader model.
func (l *lowerer) offsets(args []ir.Value, r *resource, old ir.Value, n int) []ir.Value {
	const ofGather = 2
	var lanes []ir.Value
	if wanted := textures[r.kind].offsets; old != ir.None && wanted > 0 {
		lanes = l.leading(old, wanted)
	}
	for _, lane := range lanes {
		switch k, constant := l.Sint(lane); {
		case n == ofGather:
		case !constant:
			l.needModel(l.Pos, 7, "an offset that is not constant")
		case k < -8 || k > 7:
			diag.Fail(l.Pos, "the offset %d is outside the range from -8 to 7", k)
		}
	}
	return l.padded(args, lanes, ir.I32, n)
}

// channelOf returns the type as which the channels of a texel travel.
func (l *lowerer) channelOf(r *resource) ir.Type {
	if t := l.Scalar(r.content); l.Info(t).Bits < 64 {
		return t
	}
	return ir.I32
}

// texel returns what an operation read as a value of type t, which may be a pair with its status.
func (l *lowerer) texel(result ir.Value, t ir.Type) []ir.Value {
	const status = 4
	if pair := l.Info(t).Members; len(pair) == 2 {
		return append(l.texel(result, pair[0]), l.Extract(result, status))
	}
	lanes := l.reinterpret(l.members(result, 4), l.Scalar(t))
	return l.each(l.Lanes(t), func(i int) ir.Value { return lanes[i%len(lanes)] })
}

// loadTexel takes a handle and coordinates, and then perhaps a level or a sample, and offsets.
func (l *lowerer) loadTexel(c *call) []ir.Value {
	r, handle := l.texture(c)
	if r.kind == typedBuffer {
		return l.texel(l.op(opBufferLoad, l.channelOf(r), l.coordinates([]ir.Value{handle}, r, c.old[1], 2)...), c.t)
	}
	level, offset := l.word(0), ir.None
	switch {
	case r.class == writable && !r.kind.isMultisampled():
		level = l.Undef(ir.I32)
	case len(c.old) > 2 && r.class == writable && !l.IsZero(c.old[3]):
		diag.Fail(l.Pos, "a load from a writable texture cannot have an offset")
	case len(c.old) > 2:
		if level = l.scalar(c.old[2]); r.class != writable {
			offset = c.old[3]
		}
	}
	args := l.offsets(l.coordinates([]ir.Value{handle, level}, r, c.old[1], 3), r, offset, 3)
	return l.texel(l.op(opTextureLoad, l.channelOf(r), args...), c.t)
}

func (l *lowerer) storeTexel(c *call) []ir.Value {
	r, handle := l.texture(c)
	if r.class != writable {
		diag.Fail(l.Pos, "this writes to memory that a shader can only read")
	}
	code, n := opTextureStore, 3
	if r.kind == typedBuffer {
		code, n = opBufferStore, 2
	}
	args, channels := l.coordinates([]ir.Value{handle}, r, c.old[1], n), l.reinterpret(l.scalars(c.old[2]), l.channelOf(r))
	for i := range 4 { // A typed store writes every channel.
		args = append(args, channels[i%min(len(channels), l.wordsOfTexel(&r.shape))])
	}
	if args = append(args, l.octet(0xF)); len(c.old) > 3 {
		code, args = opStoreSample, append(args, l.scalar(c.old[3]))
	} else if r.kind.isMultisampled() {
		code, args = opStoreSample, append(args, l.word(0))
	}
	l.op(code, l.channelOf(r), args...)
	return nil
}

// sampling returns a texture, and the arguments that every sample starts with.
func (l *lowerer) sampling(c *call) (*resource, []ir.Value) {
	r, texture := l.texture(c)
	s, state := l.handle(c.old[1])
	switch compares := slices.Contains([]byte(c.roles), 'r'); {
	case r.class != readable || r.kind == typedBuffer || r.kind.isMultisampled() || s.kind != sampler:
		diag.Fail(l.Pos, "%s needs a read-only texture of one sample, and a sampler", operations[c.op].what)
	case compares && !s.compares:
		diag.Fail(l.Pos, "%s needs a SamplerComparisonState", operations[c.op].what)
	case s.compares && !compares && c.op == opCalculateLOD:
		l.needModel(l.Pos, 8, "CalculateLevelOfDetail with a SamplerComparisonState")
	case s.compares && !compares:
		diag.Fail(l.Pos, "%s needs a SamplerState", operations[c.op].what)
	}
	return r, append(make([]ir.Value, 0, 20), texture, state)
}

// reals appends the first of an old value's lanes, as n floats.
func (l *lowerer) reals(args []ir.Value, old ir.Value, given, n int) []ir.Value {
	lanes := l.leading(old, given)
	return l.padded(args, l.each(given, func(i int) ir.Value {
		if l.TypeOf(lanes[i]) == ir.Double {
			return l.Cast(ir.OpFPTrunc, lanes[i], ir.Float)
		}
		return l.Cast(ir.OpFPExt, lanes[i], ir.Float)
	}), ir.Float, n)
}

// sample lowers a sample or a gather. The roles of the form give a letter to each argument after
// the coordinates: o offsets, k a channel, r a reference, l a level, b a bias, x and y gradients, c a clamp.
func (l *lowerer) sample(c *call) []ir.Value {
	r, args := l.sampling(c)
	role := func(letter byte) ir.Value {
		if i := slices.Index([]byte(c.roles), letter); i >= 0 {
			return c.old[3+i]
		}
		return ir.None
	}
	shape, gathers := textures[r.kind], c.op == opGather || c.op == opGatherCmp
	switch t := l.Scalar(r.content); {
	case gathers && shape.dimensions != 2 && shape.offsets != 0, role('r') != ir.None && r.kind == texture3D:
		diag.Fail(l.Pos, "a texture of these dimensions does not have %s", operations[c.op].what)
	case !gathers && l.Kind(t) == ir.KindInt:
		l.needModel(l.Pos, 7, "sampling a texture of integers")
	}
	args = l.offsets(l.reals(args, c.old[2], shape.coordinates, 4), r, role('o'), 3-int(boolIndex(gathers)))
	if channel := role('k'); channel != ir.None {
		args = append(args, l.scalar(channel))
	} else if gathers {
		args = append(args, l.word(0))
	}
	for _, letter := range []byte("rlbxy") {
		switch old := role(letter); {
		case old == ir.None:
		case letter >= 'x':
			args = l.reals(args, old, shape.dimensions, 3)
		default:
			args = l.reals(args, old, 1, 1)
		}
		if bias := args[len(args)-1]; letter == 'b' && role('b') != ir.None && bias.IsConst() {
			args[len(args)-1] = l.real(ir.Float, min(max(l.valueOf(bias), -16), 15.99))
		}
	}
	if clamp := role('c'); clamp != ir.None {
		args = l.reals(args, clamp, 1, 1)
	} else if clamps(c.op) {
		args = append(args, l.Undef(ir.Float))
	}
	return l.texel(l.op(c.op, l.channelOf(r), args...), c.t)
}

// clamps reports whether the last argument of an operation is a least level.
func clamps(code opcode) bool {
	return slices.Contains([]opcode{opSample, opSampleBias, opSampleGrad, opSampleCmp, opSampleCmpBias, opSampleCmpGrad}, code)
}

func (l *lowerer) levelOfDetail(c *call) []ir.Value {
	r, args := l.sampling(c)
	args = append(l.reals(args, c.old[2], textures[r.kind].dimensions, 3), l.Bool(c.mode[0] != 0))
	return l.list(l.op(c.op, c.t, args...))
}

// dimensions gives sizes, and then if the form's mode says so, the number of levels or of samples.
func (l *lowerer) dimensions(c *call) []ir.Value {
	r, handle := l.handle(c.old[0])
	level := l.word(0)
	switch {
	case r.kind > structuredBuffer:
		diag.Fail(l.Pos, "%s has no dimensions", r.name)
	case r.kind >= typedBuffer || r.kind.isMultisampled():
		level = l.Undef(ir.I32)
	case len(c.old) > 1:
		level = l.scalar(c.old[1])
	}
	result, n := l.op(opGetDimensions, ir.NoType, handle, level), min(l.Lanes(c.t), 4)
	return l.each(l.Lanes(c.t), func(i int) ir.Value {
		if i >= n || c.mode[0] != 0 && i == n-1 {
			i = 3
		}
		return l.Resize(ir.OpZExt, l.Extract(result, i), l.Scalar(c.t))
	})
}
