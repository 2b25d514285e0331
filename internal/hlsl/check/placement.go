// Where each modifier and attribute may stand, and which of them exclude each other.

package check

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A bearer is a set of the things that modifiers and attributes stand before.
type bearer uint16

const (
	onGlobal bearer = 1 << iota
	onLocal
	onParameter
	onField
	onFunction
	onLoop
	onIf
	onSwitch
	onOther // another statement

	onInterface = onParameter | onField | onFunction
)

func (b bearer) String() string {
	var names []string
	for i, name := range [...]string{
		"a global variable", "a local variable", "a parameter", "a field", "a function", "a loop", "an if", "a switch", "this statement",
	} {
		if b&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

var modifierPlaces = [...]struct {
	modifier syntax.Modifiers
	on       bearer
	excludes syntax.Modifiers
}{
	{syntax.Static, onGlobal | onLocal | onFunction, syntax.Extern | syntax.Uniform},
	{syntax.Extern, onGlobal | onFunction, 0},
	{syntax.Uniform, onGlobal | onParameter | onField, syntax.GroupShared},
	{syntax.GroupShared, onGlobal | onParameter, 0},
	{syntax.Export, onFunction, 0},
	{syntax.In, onParameter, 0},
	{syntax.Out, onParameter, syntax.Const | syntax.Uniform},
	{syntax.RowMajor, ^bearer(0), syntax.ColumnMajor},
	{syntax.UNorm, ^bearer(0), syntax.SNorm},
	{syntax.NoInterpolation, ^bearer(0), syntax.Linear | syntax.Centroid | syntax.NoPerspective | syntax.Sample},
}

// dxc only warns of a misplaced hint for control flow.
var attributePlaces = [...]struct {
	name     types.AttrName
	on       bearer
	excludes types.AttrName
}{
	{"unroll", onLoop, "loop"}, {"loop", onLoop, ""}, {"fastopt", onLoop, ""}, {"allow_uav_condition", onLoop, ""},
	{"branch", onIf | onSwitch, "flatten"}, {"flatten", onIf | onSwitch, ""}, {"forcecase", onSwitch, ""}, {"call", onSwitch, ""},

	{types.NumThreads, onFunction, ""}, {types.Shader, onFunction, ""},
	{types.Semantic, onInterface | onGlobal, ""}, {types.Register, onGlobal | onParameter | onField, ""},
	{types.Binding, onGlobal, types.PushConstant}, {types.CounterBinding, onGlobal, ""}, {types.PushConstant, onGlobal, ""},
	{types.ConstantID, onGlobal, ""}, {types.Attachment, onGlobal, ""},
	{types.Location, onInterface, ""}, {types.BlendIndex, onInterface, ""}, {types.BuiltIn, onInterface, ""},
}

// placedAttributes checks what stands before a declaration, and returns its attributes.
func (c *checker) placedAttributes(d *syntax.Decl, modifiers syntax.Modifiers, on bearer) types.Attrs {
	for i := 0; i < len(modifierPlaces) && d.Modifiers != 0; i++ {
		switch row := &modifierPlaces[i]; {
		case !d.Modifiers.Has(row.modifier):
		case row.on&on == 0:
			c.Fail(d.At, "%s cannot be '%s'", on, row.modifier)
		case d.Modifiers.Has(row.excludes):
			c.Fail(d.At, "'%s' cannot be both '%s' and '%s'", c.Text(d.Name), row.modifier, d.Modifiers&row.excludes)
		}
	}
	return c.placed(c.attributes(d.Notes, modifiers), on)
}

// placed returns the attributes that have a meaning where they stand.
func (c *checker) placed(attrs types.Attrs, on bearer) types.Attrs {
	kept := attrs[:0:0]
next:
	for _, a := range attrs {
		for _, row := range attributePlaces {
			switch name := strings.TrimPrefix(string(a.Name), ":"); {
			case row.name != a.Name:
			case row.on&on != 0 && attrs.Has(row.excludes):
				c.Fail(a.At, "the attributes '%s' and '%s' contradict each other", name, row.excludes)
			case row.on&on != 0 && a.Name != types.Register && a.Name != types.Semantic && !slices.Equal(attrs.Get(a.Name).Ints, a.Ints):
				c.Fail(a.At, "the attribute '%s' is given twice, with different values", name)
			case row.on&on != 0:
			case row.on >= onLoop:
				c.Warn(token.IgnoredAttributes, a.At, "'%s' is ignored: it is only for %s", name, row.on)
				continue next
			default:
				c.Fail(a.At, "%s cannot have a '%s': that is for %s", on, name, row.on)
			}
		}
		kept = append(kept, a)
	}
	return kept
}

func bearerOf(s *syntax.Stmt) bearer {
	switch s.Kind {
	case syntax.For, syntax.While, syntax.Do:
		return onLoop
	case syntax.If:
		return onIf
	case syntax.Switch:
		return onSwitch
	}
	return onOther
}

// checkGlobal refuses the modifiers and attributes that only another kind of global variable can have.
func (c *checker) checkGlobal(v *Var) {
	o := v.Type.Innermost().Object
	if v.Modifiers.Has(syntax.Coherent) && v.Type.Innermost().Kind != types.KindStruct && (o == nil || !o.Has(types.Writable)) {
		c.Fail(v.At, "only a writable resource can be coherent, and this is %s", v.Type)
	}
	if a := v.Attrs.Get(types.Binding); a != nil && v.Modifiers.Has(syntax.Static|syntax.GroupShared) {
		c.Fail(a.At, "the application does not bind a static or groupshared variable")
	}
}

// withinRegister refuses a packoffset that makes a member straddle two registers when it need not.
func (c *checker) withinRegister(v *Var) {
	const registerBytes = 16
	a := v.Attrs.Get(types.Offset)
	if a == nil || !strings.EqualFold(c.TextAt(a.At), "packoffset") {
		return
	}
	if start := int(a.Ints[0] % registerBytes); start > 0 && start+types.Registers.LayOut(v.Type, v.Format).Size > registerBytes {
		c.Errorf(a.At, "%s does not fit the rest of this register", v.Type).WithRemedy("start it at a component x").Raise()
	}
}
