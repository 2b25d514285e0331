// The inputs and outputs of an entry point. A struct is taken apart into elements, and each element
// is a variable in address space 7 or 8.

package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A signature holds the elements of one direction, in the order of their declarations.
type signature struct {
	elements []*element
	output   bool
	role     string // see docs/dxil.md
	next     int    // the element that is read or written next
}

type element struct {
	t      *types.Type
	at     token.Index
	attrs  types.Attrs // its own, and then those of the structs around it
	format types.Format

	vertices int // how many there are, if Vulkan has the element once for each

	written, name string // the semantic as it is written, and without its index
	index         int

	system   *systemValue
	location int
	global   *ir.Global
	first    int // its place in an array that several share
}

// A semantic is what a struct passes down to its fields, which take its indices in turn.
type semantic struct {
	written, name string
	index         int
}

func (l *lowerer) declareSignatures(e *entry) {
	if l.Vulkan && e.hull != nil {
		return
	}
	if l.collectElements(e); l.Vulkan && e.patch != nil {
		for _, el := range e.outputs.elements {
			el.vertices = max(l.controlPoints(e, "outputpatch"), 1)
		}
		l.adoptPatchFunction(e)
	}
	for _, s := range [...]*signature{&e.inputs, &e.outputs} {
		l.refuseDuplicates(s)
		l.declareElements(s)
	}
}

func (l *lowerer) collectElements(e *entry) {
	if e.outputs.output = true; e.hull != nil {
		e.outputs.role = "patchconstant"
	}
	if e.Result.Kind != types.KindVoid {
		l.flatten(&e.outputs, element{t: e.Result, at: e.At, attrs: e.Attrs, format: e.Format}, nil, e.Name)
	}
	for _, p := range e.Params {
		whole := element{t: p.Type, at: p.At, attrs: p.Attrs, format: p.Format}
		if l.declarePrimitive(e, p, whole) {
			continue
		}
		if p.Modifiers.Has(syntax.In) || !p.Modifiers.Has(syntax.Out) {
			l.flatten(&e.inputs, whole, nil, p.Name)
		}
		if p.Modifiers.Has(syntax.Out) {
			l.flatten(&e.outputs, whole, nil, p.Name)
		}
	}
}

func (l *lowerer) declareElements(s *signature) {
	l.locate(s)
	for _, el := range s.elements {
		l.at(el.at)
		l.declareElement(s, el)
	}
}

func (l *lowerer) flatten(s *signature, el element, inherited *semantic, name string) {
	l.at(el.at)
	if own := el.attrs.Get(types.Semantic); inherited == nil && own != nil {
		inherited = &semantic{own.Text, strings.TrimRight(own.Text, "0123456789"), int(own.Ints[0])}
	}
	switch t := el.t; {
	case t.Holds&types.Resources != 0:
		l.fail("'%s' is a resource, and cannot be an %s of a shader", name, direction(s.output))
	case t.Kind == types.KindStruct:
		for _, f := range t.Record.Fields {
			l.flatten(s, element{t: f.Type, at: f.At, attrs: slices.Concat(f.Attrs, el.attrs), format: f.Format, vertices: el.vertices}, inherited, f.Name)
		}
	case t.Innermost().Kind == types.KindStruct:
		l.limitParts(t)
		for el.t = t.Elem; t.Len > 0; t = l.program.Array(t.Elem, t.Len-1) {
			l.flatten(s, el, inherited, name)
		}
	case inherited == nil && !el.attrs.Has(types.BuiltIn):
		l.errorf("the %s '%s' needs a semantic", direction(s.output), name).WithRemedy("write one after a colon, such as TEXCOORD0").Raise()
	default:
		l.addElement(s, el, cmp.Or(inherited, &semantic{}))
	}
}

func (l *lowerer) addElement(s *signature, el element, from *semantic) {
	el.written, el.name, el.index = from.written, from.name, from.index
	if l.Vulkan {
		from.index += locations(el.t)
	} else {
		from.index += registers(el.t, el.format)
	}
	from.written = from.name + strconv.Itoa(from.index)
	isSystem := len(el.name) > 3 && strings.EqualFold(el.name[:3], "SV_")
	switch builtIn := el.attrs.Get(types.BuiltIn); {
	case builtIn != nil:
		el.system = l.systemValueOf(builtIn.Text, s.output)
	case l.entry.stage&primitiveStages != 0 && !l.Vulkan: // The back end knows their system values.
	case isSystem:
		el.system = l.systemValueOf(el.name, s.output)
	case l.entry.stage == Compute, l.entry.stage == Pixel && s.output:
		l.fail("%s is not an %s of a %s shader", el.written, direction(s.output), l.entry.stage)
	}
	if row := el.system; row != nil && row.lanes > 0 {
		fits := el.t.Components == row.lanes || el.t.Components < row.lanes && !s.output
		if scalar := el.t.Innermost().Scalar; !fits || row.scalar.IsFloat() != scalar.IsFloat() && row.query == 0 && row.scalar != types.Bool {
			l.fail("%s is %s, not %s", row.name, l.program.Vector(row.scalar, row.lanes), el.t)
		}
	}
	if row := el.system; row != nil && row.lanes == 0 && row.scalar.IsFloat() != el.t.Innermost().Scalar.IsFloat() {
		l.fail("%s is %s, not %s", row.name, row.scalar, el.t)
	}
	if l.Vulkan && l.entry.stage&(Geometry|Hull) != 0 && !s.output && el.system == nil && el.vertices == 0 {
		l.errorf("the input %s of a %s shader must belong to a vertex", el.written, l.entry.stage).
			WithRemedy("put it in a parameter that is a primitive, such as triangle V v[3], or an InputPatch").Raise()
	}
	if row := el.system; row != nil && row.length > 0 && el.t.Components > row.length {
		l.fail("%s has at most %d components, and %s has more", row.name, row.length, el.t)
	}
	s.elements = append(s.elements, &el)
}

// registers counts those of Direct3D that a type takes.
func registers(t *types.Type, format types.Format) int {
	switch t.Kind {
	case types.KindArray:
		return t.Len * registers(t.Elem, format)
	case types.KindMatrix:
		count, _ := t.Vectors(format)
		return count
	}
	return 1
}

// locations counts those of Vulkan that a type takes.
func locations(t *types.Type) int {
	if t.Kind == types.KindArray {
		return t.Len * locations(t.Elem)
	}
	rows, lanes := int(t.Rows), int(t.Cols)
	if lanes == 1 {
		rows, lanes = 1, rows
	}
	return rows * (1 + int(bit(t.Scalar.Bits() == 64 && lanes > 2)))
}

func (l *lowerer) refuseDuplicates(s *signature) {
	seen := make(map[semantic]*element, len(s.elements))
	for _, el := range s.elements {
		key := semantic{name: strings.ToUpper(el.name), index: el.index}
		if el.vertices > 0 { // A patch and its control points each have their own semantics.
			key.written = "vertex"
		}
		if first := seen[key]; first != nil && !el.attrs.Has(types.BuiltIn) && (el.system == nil || s.output) {
			l.source.Errorf(el.at, "two %ss have the semantic %s", direction(s.output), el.written).
				WithNote(l.source.Pos(first.at), "the first").Raise()
		}
		seen[key] = el
	}
}

// locate gives the elements their locations: those that attributes state, or else one after the other.
func (l *lowerer) locate(s *signature) {
	located := slices.DeleteFunc(slices.Clone(s.elements), func(el *element) bool { return el.system != nil })
	if l.SortLocations || l.passesPatches(s) {
		slices.SortStableFunc(located, func(a, b *element) int { return strings.Compare(a.written, b.written) })
	}
	next := 0
	var previous *types.Attr
	for _, el := range located {
		switch stated := el.attrs.Get(types.Location); {
		case (stated != nil) != located[0].attrs.Has(types.Location):
			l.source.Fail(el.at, "either all %ss have the attribute vk::location, or none", direction(s.output))
		case stated != nil && (previous == nil || previous.At != stated.At):
			next, previous = int(stated.Ints[0]), stated
		case stated == nil && s.output && l.entry.stage == Pixel:
			next = el.index
		}
		el.location, next = next, next+locations(el.t)
	}
}

// interfaceType returns the type of the variable of an element that has a location. A matrix is an
// array of its rows, unless it is one row or one column.
func (l *lowerer) interfaceType(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.KindArray:
		return l.program.Array(l.interfaceType(t.Elem), t.Len)
	case l.Vulkan && (t.Rows == 1 || t.Cols == 1):
		return l.program.Vector(t.Scalar, t.Size())
	}
	return t
}

func (l *lowerer) declareElement(s *signature, el *element) {
	row, space := el.system, inputSpace
	if s.output {
		space = outputSpace
	}
	g := &ir.Global{Name: [...]string{"in.var.", "out.var."}[bit(s.output)] + el.written, Visibility: ir.Hidden, ExternallyInitialized: !s.output}
	switch {
	case row != nil && row.query != ir.NotIntrinsic:
		return
	case row == nil || !l.Vulkan:
		g.Type = l.storedType(l.interfaceType(el.t))
	case row.lanes > 0:
		g.Type = l.lanes(storedScalar(row.scalar), row.lanes)
	default:
		if g.Type = l.sharedArray(s, el); el.global != nil {
			return
		}
	}
	if el.vertices > 0 {
		g.Type = l.Array(g.Type, uint64(el.vertices))
	}
	if l.Vulkan {
		g.Metadata = l.decorations(s, el)
	} else {
		g.Metadata = l.semanticNotes(el, s.role)
	}
	el.global = l.add(g, space)
	if row != nil && row.mode != 0 && l.Vulkan {
		l.mode(row.mode)
	}
}

// sharedArray returns the type of the array that holds all clip or cull distances, in the order of
// their indices. It gives el its place there, and the variable if another element has made it.
func (l *lowerer) sharedArray(s *signature, el *element) ir.Type {
	n := 0
	for _, other := range s.elements {
		if other.system == el.system {
			if n += other.t.Components; other.index < el.index {
				el.first += other.t.Components
			}
			el.global = cmp.Or(el.global, other.global)
		}
	}
	return l.Array(scalarType(el.system.scalar), uint64(max(n, el.system.length)))
}

var interpolations = [...]struct {
	attribute  types.AttrName
	decoration spec.Decoration
}{
	{types.Flat, spec.DecorationFlat}, {types.Linear, spec.DecorationNoPerspective},
	{types.Centroid, spec.DecorationCentroid}, {types.PerSample, spec.DecorationSample},
}

func (l *lowerer) decorations(s *signature, el *element) (notes ir.Attachments) {
	var list []ir.MD
	add := func(d spec.Decoration, operands ...uint32) {
		list = append(list, l.numbers(append([]uint32{uint32(d)}, operands...)...))
	}
	isPixel, leaf := l.entry.stage == Pixel, el.t.Innermost()
	interpolated := isPixel != s.output && el.system == nil
	if el.system == nil {
		add(spec.DecorationLocation, uint32(el.location))
		if index := el.attrs.Get(types.BlendIndex); index != nil && isPixel && s.output {
			add(spec.DecorationIndex, uint32(index.Ints[0]))
		}
		if leaf.Scalar.IsInteger() && !leaf.Scalar.IsUnsigned() {
			notes = append(notes, ir.Attachment{Kind: ir.VariableSigned, Node: l.tuple()})
		}
		if leaf.Scalar.IsFloat() && leaf.Rows > 1 && leaf.Cols > 1 {
			notes = append(notes, ir.Attachment{Kind: ir.VariableMatrix, Node: l.tuple()})
		}
	} else if builtIn := el.system.builtIn; builtIn == spec.BuiltInBaryCoordKHR && el.attrs.Has(types.Linear) {
		add(spec.DecorationBuiltIn, uint32(spec.BuiltInBaryCoordNoPerspKHR))
	} else {
		add(spec.DecorationBuiltIn, uint32(builtIn))
	}
	if l.isPatchConstant(s, el) {
		add(spec.DecorationPatch)
	}
	for i, row := range interpolations {
		isBarycentric := el.system != nil && el.system.builtIn == spec.BuiltInBaryCoordKHR && i >= 2
		if (interpolated && leaf.Scalar.IsFloat() || isBarycentric) && el.attrs.Has(row.attribute) {
			add(row.decoration)
		}
	}
	return append(notes, ir.Attachment{Kind: "spirv.Decorations", Node: l.tuple(list...)})
}

// semanticNotes gives Direct3D the name and the index, the type, and the words for interpolation and order.
func (l *lowerer) semanticNotes(el *element, role string) ir.Attachments {
	items := []ir.MD{l.textNode(el.name), l.valueNode(l.i32(el.index)), l.textNode(el.t.Innermost().Scalar.String())}
	for _, row := range interpolations {
		if el.attrs.Has(row.attribute) {
			items = append(items, l.textNode(string(row.attribute[1:])))
		}
	}
	if el.t.Innermost().Kind == types.KindMatrix && el.format&types.RowMajor == 0 {
		items = append(items, l.textNode("column_major"))
	}
	if role != "" {
		items = append(items, l.textNode(role))
	}
	return ir.Attachments{{Kind: ir.VariableSemantic, Node: l.tuple(items...)}}
}
