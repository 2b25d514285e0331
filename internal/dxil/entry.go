package dxil

// The entry point: its stage, and the attributes that each stage has.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil/rootsig"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/prepare"
)

// A stage is one bit, so that a table can give a set of them. The number of the bit is DXIL's.
type stage uint8

const (
	pixel stage = 1 << iota
	vertex
	geometry
	hull
	domain
	compute
)

var stages = [...]struct {
	name, profile string
	visibility    uint32 // in a root signature
}{{"pixel", "ps", 5}, {"vertex", "vs", 1}, {"geometry", "gs", 4}, {"hull", "hs", 2}, {"domain", "ds", 3}, {"compute", "cs", 0}}

func (s stage) String() string {
	var names []string
	for i, row := range stages {
		if s>>i&1 != 0 {
			names = append(names, row.name)
		}
	}
	return strings.Join(names, " or ")
}

// The domains of tessellation.
const (
	isolines = iota + 1
	triangles
	quads
)

// An entry is the shader. Its Global is nil in a module that has none.
type entry struct {
	*ir.Global
	stage stage
	kind  uint32 // the number of the stage
	root  *rootsig.Signature
	attrs *ir.AttrList // that it has in DXIL

	threads   [3]uint32
	waveSizes [3]uint32 // the least, the greatest or 0, and the preferred or 0

	inputPoints, outputPoints uint32 // the vertices of a primitive or a patch
	primitive, topology       uint32
	instances                 uint32
	domain, partitioning      uint32
	maxFactor                 float64
	patchFunction             *ir.Global
}

func (e *entry) functions() []*ir.Global {
	return slices.DeleteFunc([]*ir.Global{e.Global, e.patchFunction}, func(g *ir.Global) bool { return g == nil })
}

func (p *Program) findEntry() {
	e := &p.entry
	for _, g := range p.module.Globals {
		switch name, ok := g.Attrs.OfFunc().Lookup("hlsl.shader"); {
		case g.IsKernel():
			diag.Errorf(g.Pos, "%v is an OpenCL kernel, and the target is Direct3D", g).WithRemedy("compile it for spirv64-unknown-unknown").Raise()
		case !ok || g.Body == nil:
		case g.Type != p.FuncType(ir.Void) || g.Name == "":
			diag.Fail(g.Pos, "an entry point needs a name, and can have no parameters and no result")
		case name == "patchconstant":
			e.patchFunction = g
		case e.Global != nil:
			diag.Errorf(g.Pos, "a DXIL container holds one shader, and %v is a second", g).
				WithNote(e.Pos, "the first is %v", e.Global).WithRemedy("choose one with --entry").Raise()
		default:
			e.Global = g
			p.readEntry(name)
		}
	}
	if (e.stage == hull) != (e.patchFunction != nil) {
		diag.Fail(p.module.Pos, `a hull shader, and no other, needs a function with "hlsl.shader"="patchconstant"`)
	}
}

func (p *Program) readEntry(name string) {
	e := &p.entry
	for i, row := range stages {
		if row.name == name {
			e.stage, e.kind = 1<<i, uint32(i)
		}
	}
	switch {
	case e.stage == 0:
		diag.Fail(e.Pos, "%v is a %s shader, which is not supported", e.Global, name)
	case p.Stage != "" && p.Stage != "library" && p.Stage != name:
		diag.Fail(e.Pos, "%v is a %s shader, and the triple names the stage %s", e.Global, name, p.Stage)
	case len(p.module.NamedNodes("dx.rootsignatures")) > 0:
		diag.Errorf(e.Pos, "a root signature in !dx.rootsignatures is not supported").
			WithRemedy(`give its text as the attribute "hlsl.rootsignature"`).Raise()
	}
	if text, ok := e.attribute("rootsignature"); ok {
		e.root = rootsig.Parse(text, e.Pos)
	}
	if _, ok := e.attribute("earlydepthstencil"); ok && e.stage == pixel {
		p.flags |= earlyDepthStencil
	}
	if _, ok := e.attribute("waveopsincludehelperlanes"); ok && e.stage == pixel {
		p.needModel(e.Pos, 7, "WaveOpsIncludeHelperLanes")
		e.attrs = &ir.AttrList{Func: ir.Attrs{Strings: []ir.StringAttr{{Key: "waveops-include-helper-lanes"}}}}
	}
	switch e.stage {
	case compute:
		p.readThreads()
		p.readWaveSizes()
	case geometry:
		const patch = 8 // and one more for each control point after the first
		if e.primitive = e.choice("inputprimitive", "point", "line", "triangle", "", "", "lineadj", "triangleadj", "patch"); e.primitive == patch {
			e.primitive += e.number("inputcontrolpoints", "", 1, 32) - 1
		}
		e.topology = e.choice("outputtopology", "point", "", "line", "", "triangle")
		e.outputPoints, e.instances = e.number("maxvertexcount", "", 1, 1024), e.number("instance", "1", 1, 32)
	case hull, domain:
		e.readTessellation()
	}
}

func (e *entry) attribute(name string) (string, bool) { return e.Attrs.OfFunc().Lookup("hlsl." + name) }

// choice returns the place of an attribute's value among some words, counting from 1.
func (e *entry) choice(name string, words ...string) uint32 {
	text, _ := e.attribute(name)
	i := slices.Index(words, text)
	if i < 0 || text == "" {
		diag.Fail(e.Pos, "a %v shader needs the attribute %s, as one of: %s", e.stage, name, strings.Join(strings.Fields(strings.Join(words, " ")), ", "))
	}
	return uint32(i + 1)
}

func (e *entry) number(name, standard string, least, most uint64) uint32 {
	text, ok := e.attribute(name)
	if !ok {
		text = standard
	}
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil || n < least || n > most {
		diag.Fail(e.Pos, "a %v shader needs the attribute %s, from %d to %d", e.stage, name, least, most)
	}
	return uint32(n)
}

func (e *entry) readTessellation() {
	const mostPoints, line = 32, 2
	e.domain, e.inputPoints = e.choice("domain", "isoline", "tri", "quad"), e.number("inputcontrolpoints", "0", 0, mostPoints)
	if e.stage == domain {
		return
	}
	e.outputPoints = e.number("outputcontrolpoints", "", 0, mostPoints)
	e.partitioning = e.choice("partitioning", "integer", "pow2", "fractional_odd", "fractional_even")
	e.topology = e.choice("outputtopology", "point", "line", "triangle_cw", "triangle_ccw")
	if e.topology >= line && (e.topology == line) != (e.domain == isolines) {
		diag.Fail(e.Pos, "the domain isoline gives points or lines, and the others give points or triangles")
	}
	e.maxFactor = 64
	if text, ok := e.attribute("maxtessfactor"); ok {
		if e.maxFactor, _ = strconv.ParseFloat(text, 32); !(1 <= e.maxFactor && e.maxFactor <= 64) {
			diag.Fail(e.Pos, "maxtessfactor must be from 1 to 64")
		}
	}
}

func (p *Program) readThreads() {
	const most, deepest = 1024, 64
	e := &p.entry
	e.threads = prepare.NumThreads(e.Global)
	if x, y, z := uint64(e.threads[0]), uint64(e.threads[1]), uint64(e.threads[2]); max(x, y) > most || z > deepest || x*y*z > most {
		diag.Fail(e.Pos, "numthreads(%d, %d, %d) is past Direct3D's limit of %d threads in all and %d in z", x, y, z, most, deepest)
	}
}

func (p *Program) readWaveSizes() {
	e := &p.entry
	text, ok := e.attribute("wavesize")
	if !ok {
		return
	}
	for i, item := range strings.SplitN(text, ",", len(e.waveSizes)) {
		n, err := strconv.ParseUint(item, 10, 8)
		if err != nil || n&(n-1) != 0 || n < 4 && (n != 0 || i == 0) {
			diag.Fail(e.Pos, "the size of a wave is a power of two from 4 to 128")
		}
		e.waveSizes[i] = uint32(n)
	}
	switch least, most, best := e.waveSizes[0], e.waveSizes[1], e.waveSizes[2]; {
	case max(most, least) == least && (best == 0 || best == least) && (most == 0 || most == least):
		e.waveSizes = [3]uint32{least}
		p.needModel(e.Pos, 6, "WaveSize")
	case most < least || best != 0 && (best < least || best > most):
		diag.Fail(e.Pos, "WaveSize takes the least size, the greatest, and a preferred one between them")
	default:
		p.needModel(e.Pos, 8, "a range of wave sizes")
	}
}

// needModel fails below shader model 6.model.
func (p *Program) needModel(pos diag.Pos, model int, what string) {
	if p.Model < model {
		diag.Errorf(pos, "%s needs shader model 6.%d, and the target is 6.%d", what, model, p.Model).
			WithRemedy("compile with -T %s_6_%d, or with shadermodel6.%d in the triple", stages[p.entry.kind].profile, model, model).Raise()
	}
}

// onlyIn fails unless the shader is of one of some stages.
func (p *Program) onlyIn(pos diag.Pos, allowed stage, what string) {
	if e := &p.entry; e.Global != nil && e.stage&allowed == 0 {
		diag.Errorf(pos, "%s is only for a %v shader", what, allowed).WithNote(e.Pos, "%v is a %v shader", e.Global, e.stage).Raise()
	}
}

// needQuads fails unless the lanes of the shader come in quads, as a derivative needs them.
func (p *Program) needQuads(pos diag.Pos, what string) {
	if p.entry.stage != compute {
		return
	}
	p.needModel(pos, 6, what+" in a compute shader")
	if x, y, z := p.entry.threads[0], p.entry.threads[1], p.entry.threads[2]; (x%4 != 0 || y*z != 1) && (x%2 != 0 || y%2 != 0) {
		diag.Fail(pos, "%s needs a group whose size is a multiple of 4 in one dimension, or of 2 in two", what)
	}
}
