// Geometry, hull and domain shaders, which take whole primitives or patches.

package lower

import (
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const primitiveStages = Geometry | Hull | Domain

// An outputStream is a parameter that a geometry shader appends vertices to.
type outputStream struct {
	signature
	t *types.Type
}

// hasVertices reports whether a parameter is an array with an element for each vertex.
func hasVertices(p *check.Var) bool {
	return p.Attrs.Has(types.PatchOf) || p.Attrs.Has(types.Primitive)
}

func isPrimitive(p *check.Var) bool { return hasVertices(p) || p.Type.Is(types.Stream) }

// declarePrimitive gives a parameter its variables and its place, if it is a primitive, a patch or a stream.
func (l *lowerer) declarePrimitive(e *entry, p *check.Var, whole element) bool {
	const mostStreams = 4
	if !isPrimitive(p) {
		return false
	}
	l.at(p.At)
	l.onlyIn(primitiveStages, "'"+p.Name+"'")
	if whole.t = p.Type.Elem; hasVertices(p) {
		l.declareVertices(p, whole)
		return true
	}
	if l.onlyIn(Geometry, "a stream"); len(e.streams) == mostStreams {
		l.fail("a geometry shader has at most %d streams", mostStreams)
	}
	if l.Vulkan && len(e.streams) > 0 {
		l.fail("a geometry shader for Vulkan has one stream")
	}
	s := &outputStream{signature{output: true, role: "stream" + strconv.Itoa(len(e.streams))}, p.Type}
	l.flatten(&s.signature, whole, nil, p.Name)
	l.declareElements(&s.signature)
	l.bind(p, l.valuePlace(l.i32(len(e.streams)), p.Type))
	e.streams = append(e.streams, s)
	return true
}

// declareVertices gives Direct3D one variable for all of them, which has the semantic of each member of a vertex.
func (l *lowerer) declareVertices(p *check.Var, vertex element) {
	if p.Type.Kind != types.KindArray {
		l.fail("'%s' must be an array, with an element for each vertex", p.Name)
	}
	if a := p.Attrs.Get(types.Primitive); a != nil && int(a.Ints[0]) != p.Type.Len {
		l.fail("this primitive has %d vertices, and '%s' has %d", a.Ints[0], p.Name, p.Type.Len)
	}
	s := signature{role: "inputpatch"}
	if a := p.Attrs.Get(types.PatchOf); a != nil {
		s.role = a.Text
	}
	if hull := l.entry.hull; hull != nil && p.Type.Len != l.controlPoints(hull, s.role) && (!l.Vulkan || l.controlPoints(hull, s.role) > 0) {
		l.fail("'%s' has %d control points, and the hull shader has %d", p.Name, p.Type.Len, l.controlPoints(hull, s.role))
	}
	if l.Vulkan {
		vertex.vertices = p.Type.Len
		l.flatten(&l.entry.inputs, vertex, nil, p.Name)
		return
	}
	l.flatten(&s, vertex, nil, p.Name)
	g := &ir.Global{Name: "in.var." + p.Name, Type: l.storedType(p.Type), Visibility: ir.Hidden, ExternallyInitialized: true}
	for _, el := range s.elements {
		g.Metadata = append(g.Metadata, l.semanticNotes(el, s.role)...)
	}
	l.at(p.At)
	l.bind(p, place{kind: inMemory, t: p.Type, v: l.add(g, inputSpace).Addr, stored: g.Type, whole: true, readOnly: true})
}

// controlPoints counts the vertices that a shader takes, or with the role of an output patch, that it gives.
func (l *lowerer) controlPoints(e *entry, role string) int {
	if role == "outputpatch" {
		return int(e.Attrs.Get("outputcontrolpoints").Int(0, 0))
	}
	if i := slices.IndexFunc(e.Params, hasVertices); i >= 0 {
		return e.Params[i].Type.Len
	}
	return 0
}

// primitiveAttributes passes them on as text, for the back end to check.
func (l *lowerer) primitiveAttributes(e *entry, add func(key, value string)) {
	for _, a := range e.Attrs {
		switch a.Name {
		case "domain", "partitioning":
			add("hlsl."+string(a.Name), a.Text)
		case "outputtopology":
			if e.stage == Hull {
				add("hlsl.outputtopology", a.Text)
			}
		case "outputcontrolpoints", "maxtessfactor", "maxvertexcount", "instance":
			add("hlsl."+string(a.Name), strconv.FormatInt(a.Ints[0], 10))
		}
	}
	add("hlsl.inputcontrolpoints", strconv.Itoa(l.controlPoints(e, "inputpatch")))
	if e.stage != Geometry {
		return
	}
	primitives := [...]string{1: "point", 2: "line", 3: "triangle", 4: "lineadj", 6: "triangleadj"}
	var streams []*types.Object
	for _, p := range e.Params {
		if a := p.Attrs.Get(types.Primitive); a != nil {
			add("hlsl.inputprimitive", primitives[a.Ints[0]])
		} else if p.Attrs.Has(types.PatchOf) {
			add("hlsl.inputprimitive", "patch")
		} else if p.Type.Is(types.Stream) {
			streams = append(streams, p.Type.Object)
		}
	}
	if streams == nil || len(streams) > 1 && slices.ContainsFunc(streams, func(o *types.Object) bool { return o.Dims != 1 }) {
		l.fail("a geometry shader needs one stream, or several of points")
	}
	add("hlsl.outputtopology", primitives[streams[0].Dims])
}

// patchFunction returns the last function of the name that a hull shader gives, as dxc does.
func (l *lowerer) patchFunction(e *entry) *check.Func {
	a := e.Attrs.Get("patchconstantfunc")
	if l.at(e.At); a == nil {
		l.fail("the hull shader '%s' needs the attribute patchconstantfunc", e.Name)
	}
	for _, f := range slices.Backward(l.program.Funcs) {
		if f.Name == a.Text && f.Body != nil && f.This == nil && f != e.Func {
			return f
		}
	}
	l.source.Fail(a.At, "the function '%s' is not defined", a.Text)
	return nil
}

// streamCall calls the function that emits a vertex or ends a strip.
func (c *call) streamCall(name string) ir.Value {
	if c.Vulkan {
		return c.op(c.id(), ir.Void)
	}
	g := c.module.Lookup(name)
	if g == nil {
		g = c.add(&ir.Global{Name: name, Kind: ir.Function, Type: c.FuncType(ir.Void, ir.I32)}, 0)
	}
	c.CallFunc(g, c.load(c.object))
	return ir.None
}

func appendVertex(c *call) ir.Value {
	streams := slices.DeleteFunc(slices.Clone(c.entry.streams), func(s *outputStream) bool { return s.t != c.object.t })
	if len(streams) != 1 {
		c.errorf("the shader must have exactly one stream of type %s", c.object.t).WithRemedy("give each stream its own struct").Raise()
	}
	streams[0].next = 0
	c.writeOutput(&streams[0].signature, c.valuePlace(c.args[0], c.object.t.Elem))
	return c.streamCall("llvm.dx.emit.stream")
}

func restartStrip(c *call) ir.Value { return c.streamCall("llvm.dx.cut.stream") }
