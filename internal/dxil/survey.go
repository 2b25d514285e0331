package dxil

// What the lowered code needs of a device and of its stage. Only code that is in use counts.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// flags are the shader flags of the metadata.
type flags uint64

const (
	usesDoubles       flags = 1 << 2
	earlyDepthStencil flags = 1 << 3
	rawBuffers        flags = 1 << 4
	lowPrecision      flags = 1 << 5
	doubleExtensions  flags = 1 << 6
	layerFromAnyStage flags = 1 << 9
	usesInnerCoverage flags = 1 << 10
	stencilRef        flags = 1 << 11
	tiledResources    flags = 1 << 12
	typedLoads        flags = 1 << 13
	manyWritables     flags = 1 << 15
	writesInAnyStage  flags = 1 << 16
	orderedViews      flags = 1 << 18
	waveOps           flags = 1 << 19
	usesInt64         flags = 1 << 20
	usesViewID        flags = 1 << 21
	barycentrics      flags = 1 << 22
	native16Bits      flags = 1 << 23
	shadingRate       flags = 1 << 24
	typedAtomics64    flags = 1 << 27
	sharedAtomics64   flags = 1 << 28
	resourceHeap      flags = 1 << 30
	samplerHeap       flags = 1 << 31
	heapAtomics64     flags = 1 << 32
	noAliasing        flags = 1 << 33
	advancedTextures  flags = 1 << 34
	writableSamples   flags = 1 << 35
	compareVariants   flags = 1 << 37
	commandInfo       flags = 1 << 38
)

// features gives, by the number of each bit of the container's features, the flags that set it.
var features = [...]flags{
	0: usesDoubles, 2: writesInAnyStage, 3: manyWritables, 5: doubleExtensions, 8: tiledResources, 9: stencilRef,
	10: usesInnerCoverage, 11: typedLoads, 12: orderedViews, 13: layerFromAnyStage, 14: waveOps, 15: usesInt64,
	16: usesViewID, 17: barycentrics, 18: lowPrecision, 19: shadingRate, 22: typedAtomics64, 23: sharedAtomics64,
	25: resourceHeap, 26: samplerHeap, 28: heapAtomics64, 29: advancedTextures, 30: writableSamples, 31: compareVariants, 32: commandInfo,
}

func (f *flags) set(flag flags, when bool) {
	if when {
		*f |= flag
	}
}

func hasEffects(f *ir.Func, v ir.Value) bool {
	switch op := f.Insts[v].Op; op {
	case ir.OpCall:
		code, _ := opcodeOf(f, v)
		return operations[code].traits&(readNone|reads) == 0
	case ir.OpAlloca, ir.OpLoad, ir.OpIntrinsic:
		return f.Insts[v].Flags&ir.Volatile != 0
	default:
		return !op.IsPure()
	}
}

// sweep deletes what no effect depends on, such as the unused lanes of a vector.
func sweep(f *ir.Func) {
	live := make([]bool, len(f.Insts))
	var work []ir.Value
	for v := range f.All() {
		if !hasEffects(f, v) {
			continue
		}
		for live[v], work = true, append(work, v); len(work) > 0; {
			for _, arg := range f.Args(scratch.Pop(&work)) {
				if arg.IsLocal() && !live[arg] {
					live[arg], work = true, append(work, arg)
				}
			}
		}
	}
	for b := range f.Blocks {
		f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, func(v ir.Value) bool { return !live[v] })
	}
}

func (p *Program) need16Bits(pos diag.Pos) {
	p.needModel(pos, 2, "a number of 16 bits")
	p.flags |= native16Bits
}

func (p *Program) survey(f *ir.Func) {
	for v := range f.All() {
		in := &f.Insts[v]
		types := uint32(1) << min(in.Type, ir.Ptr)
		if types&(1<<ir.I8|1<<ir.BFloat|1<<ir.FP128|1<<ir.X86FP80|1<<ir.PPCFP128) != 0 {
			diag.Fail(in.Pos, "Direct3D has no type %s", p.TypeString(in.Type))
		}
		for _, arg := range f.Args(v) {
			types |= 1 << min(f.TypeOf(arg), ir.Ptr)
			if isStatus(f, arg) && (in.Op != ir.OpCall || f.Bits(f.Args(v)[1]) != uint64(opCheckMapped)) {
				diag.Fail(in.Pos, "only CheckAccessFullyMapped can take the status of a load or a sample")
			}
		}
		if types&(1<<ir.I16|1<<ir.Half) != 0 {
			p.need16Bits(in.Pos)
			p.flags |= lowPrecision
		}
		double, long := types&(1<<ir.Double) != 0, types&(1<<ir.I64) != 0
		p.flags.set(usesDoubles, double)
		p.flags.set(doubleExtensions, double && (in.Op == ir.OpFDiv || in.Op >= ir.OpFPToUI && in.Op <= ir.OpSIToFP))
		p.flags.set(usesInt64, long)
		p.flags.set(sharedAtomics64, long && (in.Op == ir.OpAtomicRMW || in.Op == ir.OpCmpXchg))
		switch {
		case in.Op == ir.OpCall:
			p.surveyCall(f, v)
		case in.Op == ir.OpIntrinsic:
			p.resourceOf(f, v).used = true
		case types&(1<<ir.I8) != 0:
			diag.Fail(in.Pos, "Direct3D has no type i8")
		}
	}
	p.flags.set(compareVariants, p.lastSample == opSampleCmpBias || p.lastSample == opSampleCmpGrad)
}

// isStatus reports whether v is the last member of what a load or a sample gives.
func isStatus(f *ir.Func, v ir.Value) bool {
	return f.OpOf(v) == ir.OpExtractValue && f.Bits(f.Args(v)[1]) == 4 && len(f.Info(f.TypeOf(f.Args(v)[0])).Members) == 5
}

func (p *Program) surveyCall(f *ir.Func, v ir.Value) {
	code, args := opcodeOf(f, v)
	op, pos := &operations[code], f.Insts[v].Pos
	p.needModel(pos, int(op.model), op.what)
	if p.flags |= op.flags; op.stages != 0 {
		p.onlyIn(pos, op.stages, op.what)
	}
	if op.traits&derives != 0 {
		p.needQuads(pos, op.what)
	}
	varies := func(offsets []ir.Value) bool { return slices.ContainsFunc(offsets, ir.Value.IsLocal) }
	switch code {
	case opLoadInput:
		p.signatures[inputs][p.Bits(args[0])].use(f, args)
	case opStoreOutput:
		p.signatures[outputs][p.Bits(args[0])].use(f, args)
	case opLoadPatchConstant, opStorePatchConstant:
		p.signatures[patchConstants][p.Bits(args[0])].use(f, args)
	case opCheckMapped:
		if !isStatus(f, args[0]) {
			diag.Fail(pos, "CheckAccessFullyMapped must take its status straight from one load or sample")
		}
	case opBufferLoad, opTextureLoad:
		r := p.resourceOf(f, args[0])
		p.flags.set(typedLoads, r.class == writable && r.kind.isTyped() && p.Lanes(r.content) > 1)
		p.flags.set(advancedTextures, code == opTextureLoad && varies(args[5:]))
	case opSample, opSampleBias, opSampleLevel, opSampleGrad, opSampleCmp, opSampleCmpLevelZero, opSampleCmpBias, opSampleCmpGrad:
		if clamps(code) { // The validator lets the last such sample of a function decide.
			p.lastSample = code
		}
		clamp := args[len(args)-1]
		p.flags.set(advancedTextures, varies(args[6:9]))
		p.flags.set(tiledResources, clamps(code) && !p.IsUndef(clamp) && !p.IsZero(clamp))
	}
}

// use notes an access, whose arguments are the element, the row and the column.
func (e *element) use(f *ir.Func, args []ir.Value) {
	column := uint8(1) << f.Bits(args[2])
	if e.used |= column; args[1].IsLocal() {
		e.indexed |= column
	}
}

// addModuleFlags adds those that resources and signatures call for.
func (p *Program) addModuleFlags() {
	const fewWritables = 8
	stage, writables := p.entry.stage, uint64(0)
	for _, r := range p.resources {
		if !r.used {
			continue
		}
		if r.class == writable && !r.inHeap {
			writables += uint64(r.count)
		}
		p.flags.set(rawBuffers, !r.inHeap && (r.kind == rawBuffer || r.kind == structuredBuffer))
		p.flags.set(orderedViews, !r.inHeap && r.ordered)
		p.flags.set(noAliasing, r.class == writable && p.Model >= 7)
		p.flags.set(writableSamples, r.class == writable && r.kind.isMultisampled())
		p.flags.set(resourceHeap, r.inHeap && r.class != samplers)
		p.flags.set(samplerHeap, r.inHeap && r.class == samplers)
		p.flags.set(heapAtomics64, r.inHeap && r.atomics64)
		if r.kind == structuredBuffer && r.size%4 != 0 || r.kind.isTyped() && p.ScalarInfo(r.content).Bits == 16 {
			p.need16Bits(r.pos)
		}
	}
	has := func(which int, kinds ...semanticKind) bool { return p.elementOf(which, kinds...) != nil }
	p.flags.set(manyWritables, writables > fewWritables)
	p.flags.set(writesInAnyStage, writables > 0 && stage&(vertex|geometry|hull|domain) != 0)
	p.flags.set(layerFromAnyStage, stage != pixel && has(inputs, svRenderTargetArrayIndex, svViewportArrayIndex) ||
		stage != geometry && has(outputs, svRenderTargetArrayIndex, svViewportArrayIndex))
	p.flags.set(stencilRef, has(outputs, svStencilRef))
	p.flags.set(barycentrics, has(inputs, svBarycentrics))
	p.flags.set(shadingRate, has(inputs, svShadingRate) || has(outputs, svShadingRate))
}
