// Calls of intrinsic functions and of the methods of objects, by the signatures of a Library.

package check

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A Library holds the intrinsics.
type Library interface {
	// Overloads returns the rows of a name: the methods of an object, or if that is nil, functions.
	Overloads(name string, object *types.Object) []Overload

	// Names returns the names for which Overloads gives something.
	Names(object *types.Object) []string
}

// An Overload is one row of a Library.
//
// Its signature is the result and then the parameters, with spaces between. The parameters from one
// that starts with [ on may be left out. A > marks an output, and a & a place that is passed itself.
// A letter gives the components. Capitals are one type for the whole call, which the arguments choose:
//
//	F  half or float     N  a number         W  32 bits wide     b  bool       h  float16_t   l  uint64_t
//	D  any float         I  an integer       H  16 bits wide     i  int        s  int16_t     v  void
//	A  any scalar        U  as the place is  L  64 bits wide     u  uint       w  uint16_t    e  as the object's
//	                                                             f  float      d  double
//
// What follows gives the shape, which is a scalar if nothing does:
//
//   - any, one for the whole call     3  a vector      c  a texel's coordinates    o  an offset, which a cube lacks
//     ~  likewise, but no matrix         34  a matrix     p  those and the level      g  a gradient
//     #  a square matrix                 ?  as it is      x  the product of the two   t  the transpose of the first
//     z  one scalar for each extent of the texture
//
// These letters stand for whole types:
//
//	E  the object's element    T  the template argument, or uint    X  any value       S  a sampler
//	R  RayDesc                 B  an acceleration structure         P  a pointer to T  C  one that compares
type Overload struct {
	Row       int
	Signature string
}

type pattern struct {
	mode, letter byte
	shape        string
	optional     bool
}

const mostParameters = 12

// A match is an overload with the types that a call gives it.
type match struct {
	Overload
	patterns [mostParameters]pattern // from the result on
	types    [mostParameters]*types.Type
	args     [mostParameters]*Expr // nil for the result, and for what is left out
	n        int
	cost     cost
}

func (m *match) parse(object *Expr) {
	optional := false
	for text := range strings.SplitSeq(m.Signature, " ") {
		p := &m.patterns[m.n]
		if text[0] == '[' {
			optional, text = true, text[1:]
		}
		if text[0] == '>' || text[0] == '&' {
			p.mode, text = text[0], text[1:]
		}
		p.letter, p.shape, p.optional = text[0], text[1:], optional
		if m.n++; p.shape == "z" {
			p.shape = ""
			for range object.Type.Object.Extents() - 1 {
				m.patterns[m.n], m.n = *p, m.n+1
			}
		}
	}
}

// lacks reports whether the methods of an object go without a parameter.
func (p *pattern) lacks(object *Expr) bool {
	return object != nil && (p.shape == "o" && object.Type.Object.Has(types.Cube) ||
		(p.letter == 'S' || p.letter == 'C') && object.Type.Object.Has(types.Combined))
}

func (c *checker) method(s site) *Expr {
	var overloads []Overload
	var names []string
	t, name := s.object.Type, c.TextAt(s.at)
	if t.Is(types.Pointer) && name == "Get" && len(s.args) == 0 {
		c.needComplete(s.at, t.Elem)
		return c.node(Content, s.at, t.Elem, s.object, nil)
	}
	if t.Object != nil {
		if overloads = c.Library.Overloads(name, t.Object); overloads == nil {
			names = c.Library.Names(t.Object)
		}
	}
	if overloads == nil {
		c.failUnknown(s.at, names, "%s has no method '%s'", t, name)
	}
	m, ok := c.chooseIntrinsic(s, overloads)
	if !ok {
		c.failOverload(s, &symbol{callable: &callable{intrinsics: overloads}})
	}
	return c.callIntrinsic(s, &m)
}

// chooseIntrinsic returns the first overload that fits.
func (c *checker) chooseIntrinsic(s site, overloads []Overload) (m match, ok bool) {
	for _, o := range overloads {
		m = match{Overload: o}
		if m.parse(s.object); m.place(s) && c.fit(s, &m) {
			return m, true
		}
	}
	return m, false
}

// place gives each parameter its argument, and reports whether their numbers agree.
func (m *match) place(s site) bool {
	args := s.args
	for i := 1; i < m.n; i++ {
		switch p := &m.patterns[i]; {
		case p.lacks(s.object):
		case len(args) > 0:
			m.args[i], args = args[0], args[1:]
		case !p.optional:
			return false
		}
	}
	return len(args) == 0
}

func (c *checker) fit(s site, m *match) bool {
	scalar, shape, ok := m.generics()
	for i := m.n - 1; i >= 0 && ok; i-- {
		p, arg := &m.patterns[i], m.args[i]
		if arg == nil && i > 0 {
			continue
		}
		t := c.wholeType(s, m, i)
		if t == nil {
			t = c.numericType(s, m, i, scalar, shape)
		}
		switch m.types[i] = t; {
		case t == nil, p.mode == '&' && arg.Type.Scalar != t.Scalar:
			return false
		case p.mode == '>':
			m.cost += c.costOf(t, arg.Type)
		case i > 0:
			m.cost += c.costOf(arg.Type, t)
		}
	}
	ok = ok && m.cost < impossible
	m.cost = m.cost<<7 + 1<<7 - 1 // as in rank; a function of the shader's own wins a tie
	return ok
}

// generics returns the scalar of the capitals, and the shape of the * and ~.
func (m *match) generics() (scalar types.Scalar, shape types.Shape, ok bool) {
	class, fixed := byte(0), false
	shape, ok = types.Single, true
	for i := 1; i < m.n && ok; i++ {
		p, arg := &m.patterns[i], m.args[i]
		if arg == nil || !arg.Type.IsNumeric() {
			continue
		}
		if strings.IndexByte("FDNIAUWHL", p.letter) >= 0 && !fixed && (p.mode != '>' || class == 0) {
			class, fixed, scalar = p.letter, p.mode == '&', types.Common(scalar, arg.Type.Scalar)
			if arg.Op == Const && scalar == types.LiteralInt && fitting(arg) != types.Int {
				scalar = fitting(arg)
			}
		}
		if p.shape == "*" || p.shape == "~" || p.shape == "#" {
			if shape, ok = joinShapes(shape, arg.Type.Shape); p.shape == "~" && shape.Kind == types.KindMatrix {
				shape, ok = types.VectorOf(shape.Size()), shape.Size() <= 4
			}
			ok = ok && (p.shape != "#" || shape.Kind == types.KindMatrix && shape.Rows == shape.Cols)
		}
	}
	return member(class, scalar), shape, ok
}

// member returns the type of a class that takes values of type s, or NoScalar.
func member(class byte, s types.Scalar) types.Scalar {
	if class == 'H' && s == types.LiteralInt {
		return types.Int16
	} else if class == 'H' && s == types.LiteralFloat {
		return types.Float16
	}
	switch s = s.Concrete(); {
	case class == 'F' && (!s.IsFloat() || s == types.Double), class == 'D' && !s.IsFloat():
		return types.Float
	case class == 'L' && s.IsUnsigned():
		return types.Uint64
	case class == 'L':
		return types.Int64
	case s == types.Bool && class != 'A':
		return types.Int
	case class == 'I' && s.IsFloat(), class == 'W' && s.Bits() != 32, class == 'H' && s.Bits() != 16:
		return types.NoScalar
	}
	return s
}

func (c *checker) wholeType(s site, m *match, i int) *types.Type {
	object := func(name string) *types.Type { return c.Instance(types.ObjectNamed(name), nil, 0, 0) }
	stated := len(s.stated) > 0 && s.stated[0].Type != nil
	switch m.patterns[i].letter {
	case 'v':
		return c.Void()
	case 'E':
		return s.object.Type.Elem
	case 'T', 'X':
		switch {
		case stated && m.patterns[i].letter == 'T':
			return s.stated[0].Type
		case i == 0 && m.patterns[0].letter == 'X':
			return m.types[1]
		case i == 0:
			return c.Scalar(types.Uint)
		}
		return c.concrete(c.content(m.args[i])).Type
	case 'P':
		if stated && i == 0 {
			return c.Instance(types.ObjectNamed("BufferPointer"), s.stated[0].Type, 0, int(s.stated[len(s.stated)-1].value))
		} else if i > 0 && m.args[i].Type.Is(types.Pointer) {
			return m.args[i].Type
		}
	case 'S':
		if i == 0 {
			return m.types[m.n-1]
		}
		if m.args[i].Type.Is(types.Sampler) {
			return m.args[i].Type
		}
		return object("SamplerState")
	case 'C':
		return object("SamplerComparisonState")
	case 'B':
		return object("RaytracingAccelerationStructure")
	case 'R':
		return c.findIn(c.global, c.Intern("RayDesc")).Type
	}
	return nil
}

var letterScalars = [...]types.Scalar{
	'b': types.Bool, 'i': types.Int, 'u': types.Uint, 'f': types.Float, 'd': types.Double,
	'h': types.Float16, 's': types.Int16, 'w': types.Uint16, 'l': types.Uint64,
}

func (c *checker) numericType(s site, m *match, i int, scalar types.Scalar, shape types.Shape) *types.Type {
	switch p := &m.patterns[i]; {
	case p.letter == 'e':
		scalar = s.object.Type.Elem.Leaf(0).Scalar
	case p.letter == 'h':
		scalar = c.native(types.Half)
	case p.letter >= 'a':
		scalar = letterScalars[p.letter]
	}
	if shape = m.shapeOf(i, s.object, shape); scalar == types.NoScalar || shape.Size() == 0 || m.patterns[i].letter == 'P' {
		return nil
	}
	return c.Numeric(scalar, shape)
}

func (m *match) shapeOf(i int, object *Expr, generic types.Shape) types.Shape {
	line := func(n int) types.Shape {
		if n == 1 {
			return types.Single
		}
		return types.VectorOf(n)
	}
	switch text := m.patterns[i].shape; text {
	case "":
		return types.Single
	case "*", "~", "#":
		return generic
	case "c":
		return line(object.Type.Object.Coordinates())
	case "p":
		return line(object.Type.Object.Coordinates() + 1)
	case "o", "g":
		return line(object.Type.Object.Dims)
	case "t":
		if t := m.types[1]; t.Kind == types.KindMatrix {
			return types.MatrixOf(int(t.Cols), int(t.Rows))
		}
		return types.Shape{}
	case "?", "x":
		if m.patterns[0].shape != "x" {
			return m.args[i].Type.Shape
		}
		return productShapes(m.args[1].Type.Shape, m.args[2].Type.Shape)[i]
	default:
		if len(text) == 2 {
			return types.MatrixOf(int(text[0]-'0'), int(text[1]-'0'))
		}
		return line(int(text[0] - '0'))
	}
}

// productShapes returns the shapes of the result and the operands of mul, which cuts the longer of
// the dimensions that meet.
func productShapes(a, b types.Shape) [3]types.Shape {
	switch {
	case a.Size() == 1 && a.Kind != types.KindMatrix:
		return [...]types.Shape{b, types.Single, b}
	case b.Size() == 1 && b.Kind != types.KindMatrix:
		return [...]types.Shape{a, a, types.Single}
	case b.Kind == types.KindVector:
		a.Cols = min(a.Cols, b.Cols)
		if b.Cols = a.Cols; a.Kind == types.KindVector {
			return [...]types.Shape{types.Single, a, b}
		}
		return [...]types.Shape{types.VectorOf(int(a.Rows)), a, b}
	}
	a.Cols = min(a.Cols, b.Rows)
	b.Rows = a.Cols
	return [...]types.Shape{{Kind: a.Kind, Rows: a.Rows, Cols: b.Cols}, a, b}
}

// callIntrinsic converts the arguments.
func (c *checker) callIntrinsic(s site, m *match) *Expr {
	if s.instance && !strings.ContainsAny(m.Signature, "TP") {
		c.Fail(s.at, "'%s' takes no template arguments", c.TextAt(s.at))
	}
	for i := 1; i < m.n; i++ {
		switch arg := m.args[i]; {
		case arg == nil:
			m.args[i] = c.node(Absent, s.at, c.Void(), nil, nil)
		case m.patterns[i].mode == '>':
			m.args[i] = c.node(Output, arg.At, m.types[i], c.written(arg), nil)
		case m.patterns[i].mode == '&':
			if v := c.variableOf(c.written(arg)); v != nil {
				v.Atomic = true
			}
			m.args[i] = c.node(Reference, arg.At, arg.Type, arg, nil)
		default:
			m.args[i] = c.convert(arg, m.types[i])
		}
	}
	if result := m.types[0]; m.patterns[0].letter == 'T' {
		if c.needComplete(s.at, result); result.Holds != types.Data {
			c.Fail(s.at, "a buffer cannot hold %s", result)
		}
	}
	e := c.numbered(Intrinsic, s.at, m.types[0], link(m.args[1:m.n]), m.Row)
	e.Y = s.object
	return e
}

// describeIntrinsic writes a signature as the documentation of HLSL would.
func describeIntrinsic(name string, o Overload, object *Expr) string {
	m := match{Overload: o}
	m.parse(object)
	var params []string
	for i, p := range m.patterns[:m.n] {
		text := patternNames[p.letter]
		if p.shape != "" && p.shape[0] <= '9' && p.shape[0] >= '1' || object != nil && p.shape != "" && p.shape[0] >= 'a' {
			if shape := m.shapeOf(i, object, types.Single); shape.Size() > 1 {
				text += strings.TrimPrefix((&types.Type{Shape: shape, Scalar: types.Int}).String(), "int")
			}
		} else if p.shape != "" {
			text += "<>"
		}
		if p.mode != 0 {
			text = "out " + text
		}
		if p.optional {
			text = "[" + text + "]"
		}
		if !p.lacks(object) {
			params = append(params, text)
		}
	}
	return params[0] + " " + name + "(" + strings.Join(params[1:], ", ") + ")"
}

var patternNames = [...]string{
	'F': "float", 'D': "float", 'N': "number", 'I': "integer", 'A': "scalar", 'U': "number", 'W': "32-bit", 'H': "16-bit", 'L': "64-bit",
	'b': "bool", 'i': "int", 'u': "uint", 'f': "float", 'd': "double", 'h': "half", 's': "int16_t", 'w': "uint16_t",
	'l': "uint64_t", 'v': "void", 'e': "element", 'E': "element", 'T': "T", 'X': "T", 'S': "SamplerState",
	'C': "SamplerComparisonState", 'R': "RayDesc", 'B': "RaytracingAccelerationStructure", 'P': "BufferPointer",
}
