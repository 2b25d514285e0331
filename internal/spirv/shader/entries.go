package shader

// Entry points, their stages and their execution modes.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/prepare"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A stage is one bit, so that a table can give a set of them.
type stage uint8

const (
	compute stage = 1 << iota
	vertex
	pixel
	geometry
	hull
	domain

	primitiveStages = geometry | hull | domain
	beforePixels    = vertex | primitiveStages
)

var stages = [...]struct {
	stage stage
	name  string
	model spec.ExecutionModel
}{
	{compute, "compute", spec.ExecutionModelGLCompute},
	{vertex, "vertex", spec.ExecutionModelVertex},
	{pixel, "pixel", spec.ExecutionModelFragment},
	{geometry, "geometry", spec.ExecutionModelGeometry},
	{hull, "hull", spec.ExecutionModelTessellationControl},
	{domain, "domain", spec.ExecutionModelTessellationEvaluation},
}

func (s stage) String() string {
	var names []string
	for _, row := range stages {
		if s&row.stage != 0 {
			names = append(names, row.name)
		}
	}
	return strings.Join(names, " or ")
}

type entry struct {
	*ir.Global
	stage   stage
	model   spec.ExecutionModel
	threads [3]uint32
}

func isExported(g *ir.Global) bool {
	return !g.Linkage.IsLocal() && g.Visibility != ir.Hidden && g.Name != ""
}

// entryOf returns the entry point that reaches a function. Where there are several, nothing else is left.
func (p *Program) entryOf(g *ir.Global) *entry {
	if i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.Global == g }); i >= 0 {
		return p.entries[i]
	}
	if len(p.entries) == 0 {
		return nil
	}
	return p.entries[0]
}

func (p *Program) findEntries() {
	for _, g := range p.source.Globals {
		if name, ok := g.Attrs.OfFunc().Lookup("hlsl.shader"); ok && g.Body != nil {
			p.entries = append(p.entries, p.newEntry(g, name))
		} else if g.IsKernel() {
			diag.Errorf(g.Pos, "%v is an OpenCL kernel, and the target is Vulkan", g).
				WithRemedy("compile it for spirv64-unknown-unknown").Raise()
		}
	}
	if len(p.entries) > 0 && p.entries[0].stage&(hull|domain) != 0 { // The device may have no geometry shaders.
		p.options.Preferred = spec.CapabilityTessellation
	}
	if stage := p.options.Stage; len(p.entries) == 0 && stage != "" && stage != "library" {
		diag.Errorf(p.source.Pos, "the module has no entry point").
			WithRemedy(`give a function the attribute "hlsl.shader"=%q, or name the stage library in the triple`, stage).Raise()
	}
}

func (p *Program) newEntry(g *ir.Global, name string) *entry {
	e := &entry{Global: g}
	for _, row := range stages {
		if row.name == name {
			e.stage, e.model = row.stage, row.model
		}
	}
	switch {
	case e.stage == 0:
		diag.Fail(g.Pos, "%v is a %s shader, and that stage is not supported", g, name)
	case g.Type != p.source.FuncType(ir.Void) || g.Name == "":
		diag.Errorf(g.Pos, "an entry point needs a name, and can have no parameters and no result").
			WithRemedy("use variables in address spaces 7 and 8 for its inputs and outputs").Raise()
	case e.stage == compute:
		e.threads = prepare.NumThreads(g)
	}
	return e
}

// onlyIn fails unless the current function belongs to one of some stages.
func (w *worker) onlyIn(allowed stage, what any) {
	if w.entry != nil && w.entry.stage&allowed == 0 {
		diag.Errorf(w.Pos, "%v is only for a %v shader", what, allowed).
			WithNote(w.entry.Pos, "%v is a %v shader", w.entry.Global, w.entry.stage).Raise()
	}
}

// derive notes that an operation takes the difference between the lanes of a quad.
func (w *worker) derive(what ir.Intrinsic) {
	w.onlyIn(pixel|compute, what)
	if w.entry == nil || w.entry.stage != compute {
		return
	}
	mode, capability := w.entry.derivativeGroup()
	if mode == 0 {
		w.Fail("%v needs a workgroup whose size is a multiple of 4 in one dimension, or of 2 in two", what)
	}
	w.Require(what.String()+" in a compute shader", capability)
	w.uses.derivatives = true
}

// derivativeGroup says which lanes of a compute shader make a quad, by the rule of shader model 6.6.
func (e *entry) derivativeGroup() (spec.ExecutionMode, spec.Capability) {
	switch x, y, z := e.threads[0], e.threads[1], e.threads[2]; {
	case x%4 == 0 && y == 1 && z == 1:
		return spec.ExecutionModeDerivativeGroupLinearKHR, spec.CapabilityComputeDerivativeGroupLinearKHR
	case x%2 == 0 && y%2 == 0:
		return spec.ExecutionModeDerivativeGroupQuadsKHR, spec.CapabilityComputeDerivativeGroupQuadsKHR
	}
	return 0, 0
}

// uses is what emitting a function has found that matters to its entry point.
type uses struct {
	entry       *entry
	variables   []*ir.Global // inputs, outputs and push constants
	derivatives bool
}

func (w *worker) entryPoints(functions []uses) {
	w.Pos = w.source.Pos
	w.Require("a shader", spec.CapabilityShader)
	addressing := spec.AddressingModelLogical
	if w.addresses.Load() {
		addressing = spec.AddressingModelPhysicalStorageBuffer64
	}
	w.Note(module.Inst{Op: spec.OpMemoryModel, Operands: []Word{Word(addressing), Word(spec.MemoryModelGLSL450)}})
	if len(w.entries) == 0 {
		w.Require("a module without entry points", spec.CapabilityLinkage)
	}
	for _, e := range w.entries {
		w.Pos, w.entry = e.Pos, e
		w.Note(module.Inst{Op: spec.OpEntryPoint, Operands: w.ExactString([]Word{Word(e.model), w.functionID(e.Global)}, e.Name)})
		all := uses{entry: e}
		for _, u := range functions {
			if u.entry == e {
				all.variables, all.derivatives = append(all.variables, u.variables...), all.derivatives || u.derivatives
			}
		}
		w.executionModes(e, w.checkInterface(all.variables), all.derivatives)
	}
}

func (w *worker) executionModes(e *entry, builtIns []spec.BuiltIn, derivatives bool) {
	w.Pos = e.Pos
	var given []Word
	id := w.functionID(e.Global)
	mode := func(when bool, mode spec.ExecutionMode, operands ...Word) {
		if when && !slices.Contains(given, Word(mode)) {
			w.Note(module.Inst{Op: spec.OpExecutionMode, Operands: append([]Word{id, Word(mode)}, operands...)})
		}
	}
	for _, md := range w.source.NamedNodes("spirv.ExecutionMode") {
		if w.GlobalOf(w.Node(w.Node(md).Item(0)).Value) != e.Global {
			continue
		}
		n, ok := w.UintItem(md, 1)
		row := spec.KindExecutionMode.Valued(uint32(n))
		if !ok || row == nil {
			w.Fail("an entry of !spirv.ExecutionMode must have a number that SPIR-V gives a mode")
		}
		note := module.Inst{Op: spec.OpExecutionMode, Operands: w.AppendParameters([]Word{id, Word(n)}, row, w.Node(md).Items[2:])}
		if emit.TakesIDs(row) {
			note.Op = spec.OpExecutionModeId
		}
		w.Note(note)
		given = append(given, Word(n))
	}
	asked, _ := e.Attrs.OfFunc().Lookup("enable-maximal-reconvergence")
	group, _ := e.derivativeGroup()
	mode(e.stage == compute, spec.ExecutionModeLocalSize, Word(e.threads[0]), Word(e.threads[1]), Word(e.threads[2]))
	mode(e.stage == pixel, spec.ExecutionModeOriginUpperLeft)
	mode(slices.Contains(builtIns, spec.BuiltInFragDepth), spec.ExecutionModeDepthReplacing)
	mode(slices.Contains(builtIns, spec.BuiltInFragStencilRefEXT), spec.ExecutionModeStencilRefReplacingEXT)
	mode(derivatives, group)
	w.primitiveModes(e, mode)
	mode(asked == "true" || asked != "false" && w.Enabled(spec.KHRMaximalReconvergence), spec.ExecutionModeMaximallyReconvergesKHR)
}
