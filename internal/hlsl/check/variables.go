// Variables: where each lives, and how it starts.

package check

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// variable checks the type and the attributes of a declaration.
func (c *checker) variable(d *syntax.Decl, storage Storage) *Var {
	v := c.newVar(Var{Name: c.fullName(d.Name), At: d.At, Storage: storage})
	var t qualified
	if c.isAuto(d.Type) {
		if d.Init == nil || d.Init.Kind == syntax.List {
			c.Fail(d.At, "'auto' needs an initializer to take the type from")
		}
		v.Init = c.concrete(c.value(d.Init))
		t = qualified{v.Init.Type, d.Type.Qualifiers}
	} else {
		t = c.typeOf(d.Type)
	}
	v.Type, v.Format, v.Modifiers = t.Type, c.format(t), d.Modifiers|syntax.Modifiers(t.qualifiers)
	v.Attrs = c.placedAttributes(d, v.Modifiers, [...]bearer{Local: onLocal, Parameter: onParameter, Static: onGlobal}[storage])
	if t.Is(types.Patch) { // It is an array that only an entry point tells from another.
		v.Type = c.array(d.At, t.Elem, int64(t.Len))
		v.Attrs = append(v.Attrs, types.Attr{Name: types.PatchOf, Text: strings.ToLower(t.Object.Name)})
	}
	if d.Width != nil {
		c.Fail(d.At, "only a field can be a bit-field")
	}
	return v
}

func (c *checker) isAuto(t *syntax.Expr) bool {
	return t.Kind == syntax.Name && c.TextAt(t.At) == "auto"
}

// initialize checks the initializer of v, which may give an array its length.
func (c *checker) initialize(v *Var, init *syntax.Expr) {
	if init != nil && v.Init == nil {
		v.Init = c.initializer(init, v.Type)
		v.Type = v.Init.Type
	}
	c.needComplete(v.At, v.Type)
}

func (c *checker) localVariable(d *syntax.Decl, ofLoop bool) *Var {
	v := c.variable(d, Local)
	switch {
	case d.Modifiers.Has(syntax.Static):
		v.Storage = StaticLocal
	case d.Init == nil && v.Modifiers.Has(syntax.Const):
		c.Fail(d.At, "the constant '%s' needs a value", v.Name)
	}
	var sym *symbol
	if ofLoop {
		sym = c.add(c.scope, d.Name, d.At, isVariable)
	} else {
		sym = c.declare(d, isVariable)
	}
	sym.variable, sym.ofLoop = v, ofLoop
	c.initialize(v, d.Init)
	return v
}

func (c *checker) globalVariable(d *syntax.Decl) {
	if d.Path != nil {
		c.defineStaticMember(d)
		return
	}
	v := c.variable(d, Static)
	c.checkGlobal(v)
	switch {
	case v.Type.Innermost().Kind == types.KindString:
	case v.Attrs.Has(types.ConstantID):
		c.specConstant(v, d)
	case v.Attrs.Has(types.PushConstant):
		c.pushConstant(v)
	case d.Modifiers.Has(syntax.GroupShared):
		if c.needComplete(d.At, v.Type); d.Init != nil {
			c.Warn(token.IgnoredInitializer, d.At, "the initializer of a groupshared variable is ignored")
		}
		if v.Storage = Shared; v.Type.Holds&types.Resources != 0 {
			c.Fail(d.At, "groupshared memory cannot hold %s", v.Type)
		}
	case d.Modifiers.Has(syntax.Static):
		c.declare(d, isVariable).variable = v
		c.initialize(v, d.Init)
		c.Globals = append(c.Globals, v)
		return
	case v.Type.Holds&types.Resources == 0:
		c.blockMember(v, d)
		return
	case v.Type.Holds&types.Data != 0:
		c.mixedGlobal(v, d)
		return
	default:
		c.ignoreInitializer(d)
		v.Storage = Resource
	}
	c.declare(d, isVariable).variable = v
	if v.Type.Innermost().Kind != types.KindString {
		c.Globals = append(c.Globals, v)
	}
}

func (c *checker) specConstant(v *Var, d *syntax.Decl) {
	if v.Type.Kind != types.KindScalar || d.Init == nil {
		c.Fail(d.At, "a specialization constant is a scalar with a default value")
	}
	if v.Storage, v.Init = SpecConstant, c.component(c.initializer(d.Init, v.Type), 0, 0); v.Init == nil {
		c.Fail(d.Init.At, "the default of a specialization constant must be a constant")
	}
}

func (c *checker) pushConstant(v *Var) {
	if v.Storage = PushConstant; v.Type.Is(types.Constants) {
		return
	}
	if v.Type.Kind != types.KindStruct || v.Type.Holds&types.Resources != 0 {
		c.Fail(v.At, "a push constant is a struct of data, not %s", v.Type)
	}
	v.Type = c.Instance(types.ObjectNamed("ConstantBuffer"), v.Type, 0, 0)
}

func (c *checker) ignoreInitializer(d *syntax.Decl) {
	if d.Init != nil {
		c.Warn(token.IgnoredInitializer, d.At, "the initializer of '%s' is ignored: the application gives its value, unless it is static", c.Text(d.Name))
	}
}

// blockMember puts a variable in the cbuffer around it, or else in $Globals.
func (c *checker) blockMember(v *Var, d *syntax.Decl) {
	c.initialize(v, d.Init)
	c.ignoreInitializer(d)
	c.withinRegister(v)
	block := c.block
	if block == nil {
		if c.loose == nil {
			c.loose = c.newBlock("$Globals", "ConstantBuffer")
			c.loose.At, c.Globals = d.At, append(c.Globals, c.loose)
		}
		block = c.loose
	}
	const registerBytes = 16
	if r := v.Attrs.Get(types.Register); r != nil && r.Text == "c" && block == c.loose {
		v.Attrs = append(v.Attrs, types.Attr{Name: types.Offset, At: r.At, Ints: []int64{r.Ints[0] * registerBytes}})
	}
	content := block.Type.Elem
	sym := c.declare(d, isBlockMember)
	sym.variable, sym.n = block, len(content.Record.Fields)
	content.AddField(types.Field{Name: v.Name, At: v.At, Type: v.Type, Format: v.Format, Attrs: v.Attrs})
	c.limit(d.At, content)
}

// defineStaticMember gives its value to a static member that a struct has declared.
func (c *checker) defineStaticMember(d *syntax.Decl) {
	sym := c.resolve(d.Path)
	if d.Path.Kind != syntax.Name || sym.kind != isVariable || sym.variable.Storage != Static {
		c.Fail(d.At, "'%s' is not a static member", c.Text(d.Name))
	}
	if sym.variable.Init != nil && d.Init != nil {
		c.failRedefined(d, sym.at)
	}
	c.within(c.scopeNamed(d.Path.X), func() { c.initialize(sym.variable, d.Init) })
}
