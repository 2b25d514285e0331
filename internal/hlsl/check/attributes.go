// Attributes, semantics and registers, as values.

package check

import (
	"math"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// Each argument is an i for an integer or an s for a string. A capital may be left out.
var knownAttributes = [...]struct {
	name      types.AttrName
	arguments string
}{
	{types.NumThreads, "iii"}, {types.Shader, "s"}, {"rootsignature", "s"}, {"earlydepthstencil", ""}, {"wavesize", "iII"},
	{"waveopsincludehelperlanes", ""}, {"noinline", ""}, {"experimental", "ss"},
	{"unroll", "I"}, {"loop", ""}, {"fastopt", ""}, {"allow_uav_condition", ""},
	{"branch", ""}, {"flatten", ""}, {"forcecase", ""}, {"call", ""},
	{"domain", "s"}, {"partitioning", "s"}, {"outputtopology", "s"}, {"outputcontrolpoints", "i"}, {"patchconstantfunc", "s"},
	{"maxtessfactor", "i"}, {"maxvertexcount", "i"}, {"instance", "i"},

	{types.Binding, "iI"}, {types.CounterBinding, "i"}, {types.PushConstant, ""}, {types.ConstantID, "i"},
	{types.Location, "i"}, {types.BlendIndex, "i"}, {types.BuiltIn, "s"}, {types.Offset, "i"}, {types.ImageFormat, "s"},
	{types.Attachment, "i"}, {types.WithSampler, ""}, {"vk::aliased_pointer", ""},
	{"vk::post_depth_coverage", ""}, {"vk::early_and_late_tests", ""}, {"vk::depth_unchanged", ""},
	{"vk::stencil_ref_unchanged_front", ""}, {"vk::stencil_ref_greater_equal_front", ""}, {"vk::stencil_ref_less_equal_front", ""},
	{"vk::stencil_ref_unchanged_back", ""}, {"vk::stencil_ref_greater_equal_back", ""}, {"vk::stencil_ref_less_equal_back", ""},
}

var modifierAttributes = [...]struct {
	modifier syntax.Modifiers
	name     types.AttrName
	n        int64
}{
	{syntax.Coherent, types.Coherent, 0},
	{syntax.NoInterpolation, types.Flat, 0}, {syntax.NoPerspective, types.Linear, 0},
	{syntax.Centroid, types.Centroid, 0}, {syntax.Sample, types.PerSample, 0},
	{syntax.Point, types.Primitive, 1}, {syntax.Line, types.Primitive, 2}, {syntax.Triangle, types.Primitive, 3},
	{syntax.LineAdjacency, types.Primitive, 4}, {syntax.TriangleAdjacency, types.Primitive, 6},
}

func (c *checker) attributes(note *syntax.Note, modifiers syntax.Modifiers) (attrs types.Attrs) {
	for ; note != nil; note = note.Next {
		var a types.Attr
		switch note.Kind {
		case syntax.Semantic:
			a = types.Attr{Name: types.Semantic, Text: c.TextAt(note.At)}
			index, _ := strconv.Atoi(a.Text[len(strings.TrimRight(a.Text, "0123456789")):])
			a.Ints = []int64{int64(index)}
		case syntax.Register:
			a = c.register(note)
		case syntax.PackOffset:
			a = c.packOffset(note)
		case syntax.Attribute:
			a = c.attribute(note, "")
		case syntax.VulkanAttribute:
			if c.Vulkan {
				a = c.attribute(note, vulkanPrefix)
			}
		}
		if a.At = note.At; a.Name != "" {
			attrs = append(attrs, a)
		}
	}
	c.Precise = c.Precise || modifiers.Has(syntax.Precise)
	for i := 0; i < len(modifierAttributes) && modifiers != 0; i++ {
		if row := &modifierAttributes[i]; modifiers.Has(row.modifier) {
			attrs = append(attrs, types.Attr{Name: row.name, Ints: []int64{row.n}})
		}
	}
	return attrs
}

func (c *checker) attribute(note *syntax.Note, prefix string) types.Attr {
	written := prefix + c.TextAt(note.At)
	for _, row := range knownAttributes {
		if strings.EqualFold(string(row.name), written) {
			return c.attributeArguments(note, row.name, row.arguments)
		}
	}
	var names []string
	for _, row := range knownAttributes {
		names = append(names, string(row.name))
	}
	if prefix != "" { // Each of these changes the module, so none may be dropped.
		c.Fail(note.At, "the attribute '%s' is not supported%s", written, didYouMean(written, names))
	}
	c.Warn(token.UnknownAttributes, note.At, "the attribute '%s' is unknown, and is ignored%s", written, didYouMean(written, names))
	return types.Attr{}
}

func (c *checker) attributeArguments(note *syntax.Note, name types.AttrName, wanted string) types.Attr {
	if n := note.Args.Len(); n > len(wanted) || n < len(strings.TrimRight(wanted, "I")) {
		c.Fail(note.At, "the attribute '%s' takes %d arguments, not %d", name, len(wanted), n)
	}
	a := types.Attr{Name: name}
	for i, arg := 0, note.Args; arg != nil; i, arg = i+1, arg.Next {
		if wanted[i] == 's' {
			if arg.Op != token.String {
				c.Fail(arg.At, "the attribute '%s' takes a string", name)
			}
			a.Text = strings.Trim(c.TextAt(arg.At), `"`)
			continue
		}
		n := int64(c.constantOf(arg, c.Scalar(types.Int64)).N)
		if a.Ints = append(a.Ints, n); n < 0 || n > math.MaxUint32 {
			c.Fail(arg.At, "the attribute '%s' cannot take %d", name, n)
		}
	}
	return a
}

// numberAfter reads a name such as t3 or space1.
func (c *checker) numberAfter(e *syntax.Expr, letters int) int64 {
	text := c.TextAt(e.At)
	n, err := strconv.ParseUint(text[min(letters, len(text)):], 10, 32)
	if err != nil || e.Kind != syntax.Name {
		c.Fail(e.At, "expected a register such as t0 or a space such as space1, not '%s'", text)
	}
	return int64(n)
}

func (c *checker) register(note *syntax.Note) types.Attr {
	a := types.Attr{Name: types.Register, Ints: []int64{-1, -1}}
	for arg := note.Args; arg != nil; arg = arg.Next {
		name, offset := arg, int64(0)
		if arg.Kind == syntax.Index && arg.Y != nil {
			name, offset = arg.X, c.integer(arg.Y)
		}
		switch text := strings.ToLower(c.TextAt(name.At)); {
		case strings.HasPrefix(text, "space"):
			a.Ints[1] = c.numberAfter(name, len("space"))
		case arg == note.Args && arg.Next != nil && len(text) > 1 && text[1] == 's': // A profile, such as ps_5_0.
		case strings.IndexByte("btusci", text[0]) < 0:
			c.Fail(name.At, "a register starts with b, t, u, s or c")
		default:
			a.Text, a.Ints[0] = text[:1], c.numberAfter(name, 1)+offset
		}
	}
	return a
}

func (c *checker) packOffset(note *syntax.Note) types.Attr {
	if note.Args == nil || c.block == nil {
		c.Fail(note.At, "packoffset names a register such as c1.y, for a member of a cbuffer")
	}
	register, lane := note.Args, 0
	if register.Kind == syntax.Member {
		if register, lane = register.X, laneNamed(c.TextAt(register.At)[0]); lane < 0 {
			c.Fail(note.Args.At, "a component of a register is x, y, z or w")
		}
	}
	return types.Attr{Name: types.Offset, Ints: []int64{16*c.numberAfter(register, 1) + 4*int64(lane%4)}}
}
