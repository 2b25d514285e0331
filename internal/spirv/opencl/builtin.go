package opencl

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/builtin"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Builtin is a declaration whose calls become instructions.
type Builtin struct {
	builtin.Name

	// Type is the function's type with what is known of its pointers: pointees, and handles.
	Type ir.Type

	form
	declaration *ir.Global
	generic     ir.Type // what T stands for in the signature
	fault       string  // why no call can be right, if that is so
}

// A form is what a table makes of a name.
type form struct {
	signature signature
	lower     func(*call) Word // returns the result, which has the type call.result
}

// families lists the tables of OpenCL C. Each knows a name, or gives the zero form.
var families = [...]func(name string) form{
	mathNamed, workItemNamed, directNamed, relationalNamed, conversionNamed, vectorDataNamed, atomicNamed,
	barrierNamed, groupNamed, imageNamed, enqueueNamed, memoryNamed, dotProductNamed, smallFloatNamed,
	blockAccessNamed, motionNamed,
}

// Resolve returns the builtin that g declares, or nil if g is the program's own function.
func Resolve(c *ir.Context, g *ir.Global) *Builtin {
	if g.Kind != ir.Function || g.Body != nil {
		return nil
	}
	b := &Builtin{Name: builtin.Demangle(g.Name), declaration: g}
	if name, ok := strings.CutPrefix(b.Base, "__spirv_"); ok {
		b.form = spirvNamed(name)
	} else if name, ok := strings.CutPrefix(b.Base, "llvm.fpbuiltin."); ok {
		b.form = boundedNamed(name)
	} else if b.Mangled || strings.HasPrefix(b.Base, "__") || b.Base == "printf" {
		for i := 0; i < len(families) && b.lower == nil; i++ {
			b.form = families[i](b.Base)
		}
	}
	if b.lower == nil {
		return nil
	}
	b.Type = withHintedResult(c, RefineSignature(c, g, &b.Name), g.Hints)
	if b.fault = b.match(c); b.fault != "" && b.isOverload(c, g) {
		return nil
	}
	return b
}

// withHintedResult gives a function type the handle that the typed pointer of its result names, since
// a mangled name does not tell the result.
func withHintedResult(c *ir.Context, function, hints ir.Type) ir.Type {
	pointee := c.Info(c.Info(c.Info(hints).Elem).Elem)
	if !pointee.Opaque || HandleNamed(c, pointee.Name) == ir.NoType {
		return function
	}
	info := *c.Info(function)
	info.Elem = HandleNamed(c, pointee.Name)
	return c.Intern(info)
}

// Fits reports whether the declaration has types that the builtin takes.
func (b *Builtin) Fits() bool { return b.fault == "" }

// isOverload reports whether a declaration that does not fit a builtin of its name is, by its
// mangling, simply another function.
func (b *Builtin) isOverload(c *ir.Context, g *ir.Global) bool {
	return b.Mangled && !strings.HasPrefix(b.Base, "__spirv_") &&
		(!b.Complete || len(b.Params) == len(c.Info(g.Type).Members)-resultPointers(g))
}

// resultPointers returns 1 if the first parameter receives the result, and else 0.
func resultPointers(g *ir.Global) int {
	if g.Attrs.OfParam(0).Has(ir.StructRet) {
		return 1
	}
	return 0
}

// RefineSignature returns the type of function g with what its attributes and its name say of its
// pointers. Any two modules that declare g agree on that.
func RefineSignature(c *ir.Context, g *ir.Global, name *builtin.Name) ir.Type {
	info := *c.Info(g.Type)
	if !slices.ContainsFunc(info.Members, func(t ir.Type) bool { return c.Kind(t) == ir.KindPointer }) {
		return g.Type
	}
	info.Members = slices.Clone(info.Members)
	skipped := resultPointers(g)
	named := len(name.Params) == len(info.Members)-skipped || !name.Complete || info.Variadic
	for i, t := range info.Members {
		attrs := g.Attrs.OfParam(i)
		switch {
		case c.Kind(t) != ir.KindPointer:
		case attrs.Has(ir.TypedAttrs) && attrs.Type != ir.NoType:
			info.Members[i] = PointerTo(c, attrs.Type, c.Info(t).Space)
		case named && i >= skipped:
			info.Members[i] = Refine(c, t, name.Param(i-skipped))
		}
	}
	return c.Intern(info)
}

// Emit lowers v, a call of b.
func (b *Builtin) Emit(e *Env, v ir.Value) {
	if b.fault != "" {
		e.Fail("the builtin %s %s", b.Base, b.fault)
	}
	signature := e.Info(b.Type)
	c := &e.current
	*c = call{Env: e, Builtin: b, value: v, args: e.F.CallArgs(v), params: signature.Members, result: signature.Elem}
	if kind := e.Kind(c.result); kind == ir.KindPointer || e.Kind(e.F.Insts[v].Type) == ir.KindTarget && kind != ir.KindTarget {
		c.result = e.F.Insts[v].Type
	}
	if strings.HasPrefix(string(b.signature[min(2, len(b.signature)):]), "g") {
		c.image() // A pointer of old IR may have turned out to be no image.
	}
	if resultPointers(b.declaration) == 1 {
		c.emitThroughPointer()
	} else if id := b.lower(c); e.F.Insts[v].Type != ir.Void {
		e.Bind(v, id, c.result)
	}
}

// named returns the row with a name, or nil.
func named[Row interface{ key() string }](rows []Row, name string) *Row {
	for i := range rows {
		if rows[i].key() == name {
			return &rows[i]
		}
	}
	return nil
}

// A special is a row for a builtin that has code of its own.
type special struct {
	name      string
	signature signature
	lower     func(*call) Word
}

func (s special) key() string { return s.name }

func specialNamed(rows []special, name string) form {
	if row := named(rows, name); row != nil {
		return form{row.signature, row.lower}
	}
	return form{}
}
