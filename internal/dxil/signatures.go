package dxil

// Inputs and outputs. Each is a variable with a semantic, and most are elements of a signature.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// The signatures of a shader.
const (
	inputs = iota
	outputs
	patchConstants
	numSignatures
)

const numStreams = 4

// The ways to interpolate. Those without perspective follow their twins by 2, or for samples by 1.
const (
	flat = iota + 1
	linear
	centroid
	perSample = 6
)

type element struct {
	name          string
	pos           diag.Pos
	kind          semanticKind
	meaning       meaning
	index, stream uint32 // of its semantic, and of a geometry shader
	scalar        ir.Type
	component     component
	interpolation uint8
	rows, columns int
	width         int  // of the vectors of its variable
	transposed    bool // each register holds a column of a matrix

	id          int
	row, column int   // where it is packed; -1 if it is not
	used        uint8 // the columns that the code reads or writes
	indexed     uint8 // those whose row is not always constant
}

// A port is how a variable reaches an element. One that holds structs has a port for each of their members.
type port struct {
	*element
	op        opcode // that loads or stores it
	perVertex bool   // the variable is an array with an element for each vertex
	start     uint64 // the scalars before it, in one vertex
}

// A member is a part of a variable that has a semantic.
type member struct {
	*ir.Global
	t  ir.Type
	md ir.MD
}

func (p *Program) findElements() {
	p.ports = map[*ir.Global][]port{}
	for _, readsBack := range [...]bool{false, true} { // A hull shader may read its own outputs.
		for _, g := range p.module.Globals {
			if md := g.Metadata.Get(ir.VariableSemantic); md != ir.NoMD && readsBack == (p.says(md, "outputpatch") && p.entry.stage == hull) {
				p.addPorts(g, p.says(md, "inputpatch") || p.says(md, "outputpatch"))
			}
		}
	}
	p.checkFactors()
	for which := range numSignatures {
		p.pack(which)
	}
	p.checkSizes()
	p.checkDepth()
}

// shadesSamples reports whether a pixel shader runs once for each sample.
func (p *Program) shadesSamples() bool {
	return slices.ContainsFunc(p.signatures[inputs], func(e *element) bool { return e.interpolation >= perSample || e.kind == svSampleIndex })
}

// checkDepth sees that a bounded depth is compared with a position that lies inside the primitive.
func (p *Program) checkDepth() {
	depth, position := p.elementOf(outputs, svDepthLessEqual, svDepthGreaterEqual), p.elementOf(inputs, svPosition)
	if depth != nil && position != nil && position.interpolation == linear+2 && !p.shadesSamples() {
		diag.Errorf(position.pos, "a shader that writes %s cannot take SV_Position at the center of the pixel", depth.name).
			WithRemedy("declare it centroid or sample").Raise()
	}
}

// checkSizes sees that all the vertices of a geometry or a hull shader fit its output.
func (p *Program) checkSizes() {
	scalars := func(which int) (n uint32) {
		for _, e := range p.signatures[which] {
			n += uint32(e.rows * e.columns)
		}
		return n
	}
	limit := uint32(1024)
	if p.entry.stage == hull {
		limit = 3968
	}
	if total := p.entry.outputPoints * scalars(outputs); total > limit {
		diag.Fail(p.entry.Pos, "the vertices of %v have %d scalars in all, which is past Direct3D's limit of %d", p.entry.Global, total, limit)
	}
}

// says reports whether a semantic has a word among its qualifiers.
func (p *Program) says(md ir.MD, word string) bool {
	items := p.Node(md).Items
	return slices.ContainsFunc(items[min(1, len(items)):], func(item ir.MD) bool { return p.Node(item).Text == word })
}

func (p *Program) addPorts(g *ir.Global, perVertex bool) {
	t, space := g.Type, p.SpaceOf(g)
	switch {
	case p.entry.Global == nil || g.Kind != ir.Variable || space != inputSpace && space != outputSpace:
		diag.Fail(g.Pos, "a semantic belongs on an entry point's variable in address space %d or %d", inputSpace, outputSpace)
	case perVertex && (p.Kind(t) != ir.KindArray || space != inputSpace || p.entry.stage&(geometry|hull|domain) == 0):
		diag.Fail(g.Pos, "a patch or a primitive is an array, and an input of a %v shader", geometry|hull|domain)
	case perVertex:
		t = p.Info(t).Elem
	}
	notes := slices.DeleteFunc(slices.Clone(g.Metadata), func(a ir.Attachment) bool { return a.Kind != ir.VariableSemantic })
	start := uint64(0)
	var visit func(t ir.Type)
	visit = func(t ir.Type) {
		switch info := p.Info(t); {
		case p.holdsStruct(t):
			for i := uint64(0); i < info.NumParts() && p.count(t, ir.NoType) > 0; i++ {
				visit(info.Part(i))
			}
		case len(notes) == 0:
			diag.Fail(g.Pos, "%v needs a semantic for each of its members", g)
		default:
			port := p.newPort(member{g, t, notes[0].Node}, perVertex)
			port.start, start = start, start+p.count(t, ir.NoType)
			p.ports[g], notes = append(p.ports[g], port), notes[1:]
		}
	}
	visit(t)
}

func (p *Program) holdsStruct(t ir.Type) bool {
	for p.Kind(t) == ir.KindArray {
		t = p.Info(t).Elem
	}
	return p.Kind(t) == ir.KindStruct
}

func (p *Program) newPort(g member, perVertex bool) port {
	stage, isOutput := p.entry.stage, p.SpaceOf(g.Global) == outputSpace
	at, which, op := between, inputs, opLoadInput
	switch {
	case perVertex && stage == hull && p.says(g.md, "outputpatch"):
		which, op = outputs, opLoadControlPoint
	case perVertex:
	case !isOutput:
		if at = [...]point{pixelIn, vertexIn, geometryIn, hullIn, domainIn, computeIn}[p.entry.kind]; at == domainIn {
			which, op = patchConstants, opLoadPatchConstant
		}
	case stage == compute:
		diag.Fail(g.Pos, "a compute shader has no outputs")
	case stage == hull && p.says(g.md, "patchconstant"):
		at, which, op = patchOut, patchConstants, opStorePatchConstant
	default:
		at, which, op = [...]point{pixelOut, between, geometryOut, between, between}[p.entry.kind], outputs, opStoreOutput
	}
	e := p.newElement(g, at)
	if twin := p.twinOf(e, which); twin != nil && !isOutput && stage == hull { // Both of its functions take the patch.
		e = twin
	} else if op == opLoadControlPoint {
		diag.Fail(g.Pos, "%s%d of the OutputPatch is no output of the hull shader", e.name, e.index)
	} else if e.meaning != provided {
		p.addElement(e, which)
	} else if e.kind == svCoverage || e.kind == svInnerCoverage {
		if p.coverage != svArbitrary && p.coverage != e.kind {
			diag.Fail(e.pos, "a shader can take SV_Coverage or SV_InnerCoverage, but not both")
		}
		p.coverage = e.kind
	}
	if e.meaning == provided || e.meaning == shadow {
		op = semantics[e.kind].op
	}
	return port{element: e, op: op, perVertex: perVertex}
}

func (p *Program) twinOf(e *element, which int) *element {
	for _, other := range p.signatures[which] {
		if strings.EqualFold(other.name, e.name) && other.index == e.index && other.rows == e.rows && other.columns == e.columns && other.scalar == e.scalar {
			return other
		}
	}
	return nil
}

func (p *Program) addElement(e *element, which int) {
	const most = 4 * numRegisters
	isDepth := func(e *element) bool { return e.kind >= svDepth && e.kind <= svDepthGreaterEqual }
	for _, other := range p.signatures[which] {
		overlaps := other.index < e.index+uint32(e.rows) && e.index < other.index+uint32(other.rows)
		if strings.EqualFold(other.name, e.name) && overlaps && other.stream == e.stream || isDepth(e) && isDepth(other) {
			diag.Errorf(e.pos, "the semantic %s%d is used twice", e.name, max(e.index, other.index)).WithNote(other.pos, "the other use").Raise()
		}
	}
	if e.id = len(p.signatures[which]); e.id >= most {
		diag.Fail(e.pos, "a signature has at most %d elements", most)
	}
	p.signatures[which] = append(p.signatures[which], e)
}

func (p *Program) newElement(g member, at point) *element {
	md := g.md
	index, _ := p.UintItem(md, 1)
	stream := max(slices.IndexFunc([]string{"stream0", "stream1", "stream2", "stream3"}, func(word string) bool { return p.says(md, word) }), 0)
	e := &element{name: p.TextItem(md, 0), pos: g.Pos, index: uint32(index), stream: uint32(stream), rows: 1, row: -1, column: -1}
	for kind := range semantics {
		if strings.EqualFold(semantics[kind].name, e.name) {
			e.kind = semanticKind(kind)
		}
	}
	e.meaning = meaning(semantics[e.kind].meanings[at])
	switch {
	case e.name == "", stream != 0 && at != geometryOut:
		diag.Fail(e.pos, "a semantic needs a name, and has a stream only in a geometry shader")
	case e.kind == svArbitrary && strings.HasPrefix(strings.ToUpper(e.name), "SV_"):
		diag.Fail(e.pos, "there is no system value %s", e.name)
	case e.meaning == forbidden:
		diag.Fail(e.pos, "a %v shader cannot have %s as this %s", p.entry.stage, e.name, [...]string{"input", "output"}[p.SpaceOf(g.Global)-inputSpace])
	case e.meaning == arbitrary:
		e.kind = svArbitrary
	default:
		e.name = semantics[e.kind].name
		p.needModel(e.pos, semantics[e.kind].model, e.name)
	}
	p.measure(e, g.t, p.says(md, "column_major"))
	e.component = componentOf(e.scalar, isSigned(p.TextItem(md, 2)) && (e.kind == svArbitrary || e.kind == svTarget))
	if at == between || at == geometryOut || at == pixelIn {
		e.interpolation = p.interpolationOf(e, md)
	}
	if e.kind == svBarycentrics && e.interpolation == flat {
		diag.Fail(e.pos, "SV_Barycentrics must be interpolated")
	}
	return e
}

// isSigned takes the name that HLSL gives a scalar.
func isSigned(name string) bool {
	return strings.Contains(name, "int") && !strings.Contains(name, "uint")
}

// measure finds the rows and columns of an element, and checks them.
func (p *Program) measure(e *element, t ir.Type, byColumns bool) {
	const mostTargets, tooMany = 8, 1 << 10
	height := 0
	for ; p.Kind(t) == ir.KindArray; t = p.Info(t).Elem {
		e.rows = min(e.rows*int(min(p.Info(t).Len, tooMany)), tooMany)
		height = int(p.Info(t).Len)
	}
	e.scalar, e.columns = p.Scalar(t), p.Lanes(t)
	if e.width = e.columns; byColumns && height > 0 {
		e.rows, e.columns, e.transposed = e.rows/height*e.width, height, true
	}
	row := &semantics[e.kind]
	switch plural := strings.IndexByte("actf", byte(e.meaning)) >= 0; {
	case !isAmong(e.scalar, row.types) || e.columns < row.columns[0] || e.columns > row.columns[1] || e.rows == 0 || e.rows > 1 && !plural:
		diag.Fail(e.pos, "the semantic %s cannot have this type", e.name)
	case e.index != 0 && (!plural || e.meaning == factor) && (e.kind != svBarycentrics || e.index > 1), e.kind == svTarget && int(e.index)+e.rows > mostTargets:
		diag.Fail(e.pos, "the semantic %s cannot have the index %d", e.name, int(e.index)+e.rows-1)
	case p.Info(e.scalar).Bits == 16:
		p.need16Bits(e.pos)
	}
}

func (p *Program) interpolationOf(e *element, md ir.MD) uint8 {
	mode, step := uint8(linear), uint8(2)
	switch {
	case p.Kind(e.scalar) == ir.KindInt, p.says(md, "flat") && e.kind != svPosition:
		return flat
	case p.says(md, "sample"):
		mode, step = perSample, 1
	case p.says(md, "centroid"):
		mode = centroid
	}
	if p.says(md, "linear") || e.kind == svPosition {
		mode += step
	}
	return mode
}

// checkFactors sees that the patch constants have the factors of their domain.
func (p *Program) checkFactors() {
	if p.entry.domain == 0 {
		return
	}
	for i, wanted := range factors[p.entry.domain].rows {
		rows, pos := 0, p.entry.Pos
		if e := p.elementOf(patchConstants, svTessFactor+semanticKind(i)); e != nil {
			rows, pos = e.rows, e.pos
		}
		if rows != wanted && (rows != 0 || p.entry.stage == hull) {
			diag.Fail(pos, "this domain needs %d of %s, and there are %d", wanted, semantics[svTessFactor+semanticKind(i)].name, rows)
		}
	}
}

// elementOf returns the first element of a signature that is one of some system values, or nil.
func (p *Program) elementOf(which int, kinds ...semanticKind) *element {
	for _, e := range p.signatures[which] {
		if slices.Contains(kinds, e.kind) {
			return e
		}
	}
	return nil
}

// checkOutputs sees that the system gets all of each value that it reads.
func (p *Program) checkOutputs() {
	for _, e := range p.signatures[outputs] {
		if e.kind != svArbitrary && e.kind != svTarget && e.used != 1<<e.columns-1 {
			diag.Fail(e.pos, "the shader does not write all of %s", e.name)
		}
	}
}
