// Entry points: finding them, their attributes, and the function that an application starts.

package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

type entry struct {
	*check.Func
	stage   Stage
	global  *ir.Global
	inputs  signature
	outputs signature
	streams []*outputStream
	patch   *entry   // of a hull shader: its function that gives patch constants
	vertex  ir.Value // the one whose elements are being read or written
	hull    *entry   // of a function that gives patch constants
	ordered bool     // it uses a rasterizer-ordered view
}

// declaredStage returns the stage that a function's attributes give it, or 0.
func (l *lowerer) declaredStage(f *check.Func) Stage {
	if a := f.Attrs.Get(types.Shader); a != nil {
		if StageNamed(a.Text) == 0 {
			l.source.Fail(a.At, "%s shaders are not supported", a.Text)
		}
		return StageNamed(a.Text)
	}
	if f.Attrs.Has(types.NumThreads) && l.Stage != Library {
		return Compute
	}
	return 0
}

func (l *lowerer) findEntries() (entries []*entry) {
	name := cmp.Or(l.Entry, "main")
	matching := func(is func(*check.Func) bool) {
		for _, f := range l.program.Funcs {
			if f.Body != nil && f.This == nil && is(f) {
				entries = append(entries, &entry{Func: f, stage: cmp.Or(l.Stage&^Library, l.declaredStageIfAsked(f))})
			}
		}
	}
	if l.Stage != Library {
		matching(func(f *check.Func) bool { return f.Name == name })
	}
	if entries == nil && (l.Stage == Library || l.Stage == 0 && l.Entry == "") {
		matching(func(f *check.Func) bool { return l.declaredStage(f) != 0 })
	} else if len(entries) > 1 {
		l.source.Errorf(entries[1].At, "the entry point '%s' is overloaded", name).WithNote(l.source.Pos(entries[0].At), "the other").Raise()
	}
	if entries == nil {
		l.failNoEntry(name)
	}
	return entries
}

func (l *lowerer) declaredStageIfAsked(f *check.Func) Stage {
	if l.Stage&^Library != 0 {
		return 0
	}
	return l.declaredStage(f)
}

func (l *lowerer) failNoEntry(name string) {
	if l.Stage == Library {
		diag.Errorf(diag.NoPos, "the library has no entry point").WithRemedy(`mark one with an attribute such as [shader("compute")]`).Raise()
	}
	var names []string
	likely := ""
	for _, f := range l.program.Funcs {
		if names = append(names, f.Name); f.Attrs.Has(types.NumThreads) || f.Attrs.Has(types.Semantic) {
			likely = f.Name
		}
	}
	nearest, _ := suggest.Nearest(name, names)
	e := diag.Errorf(diag.NoPos, "the entry point '%s' is not defined", name).WithRemedy("name the entry point with -E")
	if other := cmp.Or(nearest, likely); other != "" && other != name {
		e.WithRemedy("name the entry point, as in -E %s", other)
	}
	e.Raise()
}

func (l *lowerer) onlyIn(stages Stage, what string) {
	if l.entry.stage&stages == 0 {
		l.fail("%s is only for %s shaders, and '%s' is a %s shader", what, stages, l.entry.Name, l.entry.stage)
	}
}

func (l *lowerer) needsModel(least Model, what string) {
	if l.Model < least {
		l.errorf("%s needs shader model %s, and the profile has %s", what, least, l.Model).
			WithRemedy("compile with a profile that ends in _6_%d", uint8(least)).Raise()
	}
}

// entryPoint lowers one shader. Its functions are its own, since what they may do depends on the stage.
func (l *lowerer) entryPoint(e *entry) {
	l.entry = e
	switch l.at(e.At); {
	case e.stage == 0:
		l.errorf("the stage of '%s' is not known", e.Name).
			WithRemedy(`name a profile such as ps_6_0, or give the function an attribute such as [shader("pixel")]`).Raise()
	case e.stage&supportedStages == 0:
		l.fail("%s shaders are not supported", e.stage)
	}
	name := e.Name
	if e.hull == nil {
		name = l.nameOf(e)
	}
	if e.stage == Hull && e.hull == nil {
		e.patch = &entry{Func: l.patchFunction(e), stage: Hull, hull: e}
	}
	isPhase := l.Vulkan && e.stage == Hull
	if isPhase {
		name += ".phase"
	}
	e.global = l.entryFunction(e, name)
	l.begin(e.global, e.At)
	l.isEntry = true
	l.declareSignatures(e)
	l.keepBindings()
	l.initializeStatics()
	l.readInputs(e)
	l.finish(e.Func)
	for i := 0; i < len(l.queue); i++ { //nolint:intrange // It grows.
		l.function(l.queue[i])
	}
	if l.Vulkan && !isPhase {
		l.executionModes(e)
	}
	clear(l.instances)
	l.queue = l.queue[:0]
	for _, v := range l.program.Vars {
		if v.Storage == check.Static || v.Storage == check.StaticLocal || v.Storage == check.Shared {
			l.vars[v.ID] = place{}
		}
	}
	if e.patch != nil {
		if l.entryPoint(e.patch); isPhase {
			l.joinPhases(e)
		}
	}
}

func (l *lowerer) nameOf(e *entry) string { return cmp.Or(l.EntryName, e.Name) }

func (l *lowerer) entryFunction(e *entry, name string) *ir.Global {
	return l.add(&ir.Global{Name: name, Kind: ir.Function, Type: l.FuncType(ir.Void), Attrs: l.entryAttributes(e)}, 0)
}

func (l *lowerer) entryAttributes(e *entry) *ir.AttrList {
	attrs := ir.Attrs{Flags: ir.Convergent | ir.NoInline | ir.NoUnwind}
	add := func(key, value string) { attrs.Strings = append(attrs.Strings, ir.StringAttr{Key: key, Value: value}) }
	// Only maximal reconvergence keeps helper lanes in Vulkan's wave operations.
	asked := l.Reconvergence == ReconvergeAlways || e.Attrs.Get("waveopsincludehelperlanes") != nil
	if l.Vulkan && (asked || l.Reconvergence == ReconvergeIfAsked) {
		add("enable-maximal-reconvergence", fmt.Sprint(asked))
	}
	if e.stage == Compute {
		add("hlsl.numthreads", l.numThreads(e))
	}
	if e.hull != nil {
		add("hlsl.shader", "patchconstant")
		return &ir.AttrList{Func: attrs}
	}
	add("hlsl.shader", e.stage.String())
	if e.stage&primitiveStages != 0 {
		l.primitiveAttributes(e, add)
	}
	if a := e.Attrs.Get("wavesize"); a != nil {
		l.needsModel(6, "[WaveSize]")
		add("hlsl.wavesize", fmt.Sprintf("%d,%d,%d", a.Ints[0], a.Int(1, 0), a.Int(2, 0)))
	}
	for _, name := range [...]types.AttrName{"rootsignature", "earlydepthstencil", "waveopsincludehelperlanes"} {
		if a := e.Attrs.Get(name); a != nil && !l.Vulkan {
			add("hlsl."+string(name), a.Text)
		}
	}
	return &ir.AttrList{Func: attrs}
}

func (l *lowerer) numThreads(e *entry) string {
	const mostThreads, mostDeep = 1024, 64
	a := e.Attrs.Get(types.NumThreads)
	if a == nil {
		l.errorf("the compute shader '%s' needs the attribute numthreads", e.Name).WithRemedy("write [numthreads(64, 1, 1)] before it").Raise()
	}
	x, y, z := a.Ints[0], a.Ints[1], a.Ints[2]
	if slices.Min(a.Ints) == 0 || !l.Vulkan && (max(x, y) > mostThreads || z > mostDeep || x*y*z > mostThreads) {
		l.source.Fail(a.At, "a group has from 1 to %d threads, and at most %d along z", mostThreads, mostDeep)
	}
	return strconv.Itoa(int(x)) + "," + strconv.Itoa(int(y)) + "," + strconv.Itoa(int(z))
}

var pixelModes = [...]struct {
	attribute types.AttrName
	mode      spec.ExecutionMode
}{
	{"earlydepthstencil", spec.ExecutionModeEarlyFragmentTests},
	{"vk::post_depth_coverage", spec.ExecutionModePostDepthCoverage},
	{"vk::early_and_late_tests", spec.ExecutionModeEarlyAndLateFragmentTestsAMD},
	{"vk::depth_unchanged", spec.ExecutionModeDepthUnchanged},
	{"vk::stencil_ref_unchanged_front", spec.ExecutionModeStencilRefUnchangedFrontAMD},
	{"vk::stencil_ref_greater_equal_front", spec.ExecutionModeStencilRefGreaterFrontAMD},
	{"vk::stencil_ref_less_equal_front", spec.ExecutionModeStencilRefLessFrontAMD},
	{"vk::stencil_ref_unchanged_back", spec.ExecutionModeStencilRefUnchangedBackAMD},
	{"vk::stencil_ref_greater_equal_back", spec.ExecutionModeStencilRefGreaterBackAMD},
	{"vk::stencil_ref_less_equal_back", spec.ExecutionModeStencilRefLessBackAMD},
}

func (l *lowerer) mode(mode spec.ExecutionMode, operands ...uint32) {
	items := l.Node(l.numbers(append([]uint32{uint32(mode)}, operands...)...)).Items
	l.addNamed("spirv.ExecutionMode", l.tuple(append([]ir.MD{l.valueNode(l.entry.global.Addr)}, items...)...))
}

func (l *lowerer) executionModes(e *entry) {
	for _, row := range pixelModes {
		if e.stage == Pixel && e.Attrs.Has(row.attribute) {
			l.mode(row.mode)
		}
	}
	if e.ordered && e.stage == Pixel {
		l.mode(spec.ExecutionModePixelInterlockOrderedEXT)
		interlock(e.global.Body)
	}
	if l.Strict {
		l.mode(spec.ExecutionModeSignedZeroInfNanPreserve, 32)
	}
}

// interlock makes a whole pixel shader the critical section that its ordered views need.
func interlock(f *ir.Func) {
	begun := false
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if !begun && f.IntrinsicOf(v) != ir.ConvergenceEntry {
			begun = true
			b.Intrinsic(ir.BeginInterlock, ir.Void)
		}
		if f.OpOf(v) == ir.OpRet {
			b.Intrinsic(ir.EndInterlock, ir.Void)
		}
		return v
	})
}
