package text

// Variables, aliases and the headers of functions. Each is read in two steps: first up to its
// address space, which makes its address, and then the rest, which may use any other's address.

import (
	"slices"
	"sync/atomic"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

type global struct {
	ir.Global
	pointer ir.Type // the type of Addr
	rest    span    // what is still to be read
	defined bool    // whether an initializer or a body follows
	params  int     // where its names start in reader.paramNames

	callee    llvm.Callee
	addressed atomic.Bool // whether a known callee is used other than by calling it
}

var (
	visibilityNames = [...]string{"default", "hidden", "protected"}

	// propertyNames may follow the attributes of a function, or the initializer of a variable.
	propertyNames = [...]string{"section", "partition", "comdat", "gc", "prefix", "prologue", "personality"}
)

func (p *parser) declareGlobals() {
	p.programSpace = layoutSpace(p.module.DataLayout, "P")
	p.globals = make([]global, len(p.globalSpans))
	for i, s := range p.globalSpans {
		g := &p.globals[i]
		p.enter(s)
		var space ir.AddrSpace
		if p.peek() == '@' {
			space = p.declareVariable(i)
		} else {
			space = p.declareFunction(i)
		}
		p.Register(&g.Global, space)
		g.pointer, g.rest = p.pointer(space), span{p.at, s.end}
	}
}

// nameGlobal reads the name of global i.
func (p *parser) nameGlobal(i int) {
	if p.peek() != '@' {
		p.failExpected("the name of the function")
	}
	g := &p.globals[i]
	g.Pos = p.pos()
	n := p.name()
	place := p.globalNames.place(n)
	if *place != 0 {
		diag.Errorf(g.Pos, "@%s is defined twice", n).WithNote(p.globals[*place-1].Pos, "it first appears here").Raise()
	}
	*place, g.Name = uint32(i+1), n.text
}

// linkage reads the keywords that every global starts with, and reports whether a linkage was one.
func (p *parser) linkage(g *global) (stated bool) {
	linkage, stated := p.acceptOneOf(ir.LinkageNames[:])
	p.acceptOneOf([]string{"dso_local", "dso_preemptable"})
	visibility, _ := p.acceptOneOf(visibilityNames[:])
	p.acceptOneOf([]string{"dllimport", "dllexport"})
	g.Linkage, g.Visibility = ir.Linkage(linkage), ir.Visibility(visibility)
	return stated
}

func (p *parser) unnamedAddr(g *global) {
	if g.UnnamedAddr = p.acceptWord("unnamed_addr"); !g.UnnamedAddr {
		p.acceptWord("local_unnamed_addr")
	}
}

func (p *parser) declareVariable(i int) ir.AddrSpace {
	g := &p.globals[i]
	p.nameGlobal(i)
	p.expect('=')
	g.defined = !p.linkage(g) || g.Linkage != ir.External && g.Linkage != ir.ExternWeak
	if g.ThreadLocal = p.acceptWord("thread_local"); p.peek() == '(' {
		p.skipBrackets()
	}
	p.unnamedAddr(g)
	space := p.optionalSpace(0)
	g.ExternallyInitialized = p.acceptWord("externally_initialized")
	if p.peekWord() == "ifunc" {
		p.failUnsupported(p.at, "ifunc", "call the implementation directly")
	}
	if p.acceptWord("alias") {
		return p.declareAlias(g)
	}
	g.Constant = p.expectOneOf([]string{"global", "constant"}, "'global', 'constant' or 'alias'") == 1
	g.setType(p.hinted((*parser).memberType))
	return space
}

func (g *global) setType(t, hint ir.Type) {
	if g.Type = t; hint != t {
		g.Hints = hint
	}
}

func (p *parser) declareAlias(g *global) ir.AddrSpace {
	g.Kind, g.defined = ir.Alias, true
	g.setType(p.hinted((*parser).anyType))
	p.expect(',')
	start := p.at
	p.mode = typingOnly
	info := p.Info(p.ConstType(p.aliasee()))
	p.mode, p.at = plain, start
	if info.Kind != ir.KindPointer {
		p.fail(start, "an alias must name a pointer")
	}
	return info.Space
}

// aliasee reads a constant whose type is left out if it is an expression.
func (p *parser) aliasee() ir.Value {
	if op, ok := p.opNamed(p.peekWord()); ok {
		return p.expression(op)
	}
	return p.typedConstant()
}

func (p *parser) declareFunction(i int) ir.AddrSpace {
	g := &p.globals[i]
	g.Kind, g.defined = ir.Function, p.expectOneOf([]string{"declare", "define"}, aDefinition) == 1
	for !g.defined && p.peek() == '!' { // defineFunction comes back for these.
		p.metadataName()
		p.skipNode()
	}
	p.linkage(g)
	g.Conv = p.callConv()
	attrs := p.attrLists.beginAttrs()
	p.attributes(&attrs.Result, beforeType)
	result, resultHint := p.hinted((*parser).anyType)
	p.nameGlobal(i)
	p.parameters(g, result, resultHint)
	p.unnamedAddr(g)
	space := p.optionalSpace(p.programSpace)
	p.attributes(&attrs.Func, beforeProperties)
	g.Align, attrs.Func.Align = attrs.Func.Align, 0
	g.Attrs = p.attrLists.finishAttrs()
	if !g.defined {
		g.callee = llvm.CalleeNamed(g.Name)
	}
	return space
}

// parameters reads those of g, and gives it its type.
func (p *parser) parameters(g *global, result, resultHint ir.Type) {
	var buffer [16]ir.Type
	at, hints := p.at, buffer[:0]
	info := ir.TypeInfo{Kind: ir.KindFunc, Elem: result}
	g.params = len(p.paramNames)
	p.expect('(')
	p.list(')', func() {
		if info.Variadic = p.acceptEllipsis(); info.Variadic {
			return
		}
		t, hint := p.hinted((*parser).valueType)
		p.paramAttributes(len(hints))
		p.pushType(t)
		hints = append(hints, hint)
		param := localName{at: unnamed}
		if p.peek() == '%' {
			param.at = p.at
			param.name = p.name()
		}
		if g.defined {
			collect(&p.paramNames, param)
		}
	})
	hasHints := result != resultHint || !slices.Equal(p.typeStack, hints)
	g.Type = p.internWithMembers(at, info, 0)
	if hasHints {
		info.Elem, p.typeStack = resultHint, append(p.typeStack, hints...)
		g.Hints = p.internWithMembers(at, info, 0)
	}
}

// defineGlobals reads the rest of each global, and returns the functions, which rest at their bodies.
func (p *parser) defineGlobals() (bodies []*global) {
	for i := range p.globals {
		g := &p.globals[i]
		if g.Kind != ir.Function {
			p.defineVariable(g)
			continue
		}
		p.defineFunction(g, p.globalSpans[i])
		if g.defined {
			bodies = append(bodies, g)
		}
	}
	return bodies
}

func (p *parser) defineVariable(g *global) {
	p.enter(g.rest)
	if g.Kind == ir.Alias {
		g.Init = p.aliasee()
	} else if g.defined {
		g.Init = p.constant(g.Type)
	}
	for p.accept(',') {
		if !p.property(g) && !p.skipVariableProperty() {
			p.failExpected("a property of the variable, such as 'align'")
		}
	}
	if c := p.peek(); c == '#' || c == '"' {
		p.attributes(&p.attrLists.beginAttrs().Func, beforeProperties)
		g.Attrs = p.attrLists.finishAttrs()
	}
	p.leave()
}

// skipVariableProperty passes what only a CPU's code generator or sanitizer reads.
func (p *parser) skipVariableProperty() bool {
	_, found := p.acceptOneOf([]string{
		"code_model", "no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit",
	})
	if found && p.peek() == '"' {
		p.quoted()
	}
	return found
}

func (p *parser) defineFunction(g *global, whole span) {
	if p.enter(whole); p.acceptWord("declare") {
		for p.peek() == '!' {
			p.property(g)
		}
	}
	p.enter(g.rest)
	for more := true; more; {
		more = p.property(g)
	}
	if g.rest.start = p.at; !g.defined {
		p.leave()
	}
}

// property reads one property or attachment of a global, if one is next.
func (p *parser) property(g *global) bool {
	at := p.at
	if p.peek() == '!' {
		if a := p.attachment(p.metadataName()); a.Node != ir.NoMD {
			g.Metadata = append(g.Metadata, a)
		}
		return true
	}
	if p.acceptWord("align") {
		g.Align = p.alignment()
		return true
	}
	index, found := p.acceptOneOf(propertyNames[:])
	if !found {
		return false
	}
	switch property := propertyNames[index]; property {
	case "section":
		g.Section = p.quoted()
	case "comdat":
		g.Comdat = p.comdat(at, g.Name)
	case "partition", "gc":
		p.quoted()
	case "personality": // Nothing unwinds, so it is never called.
		p.typedConstant()
	default:
		p.failUnsupported(at, property+" data", "remove it from the function")
	}
	return true
}

// comdat reads what follows the keyword at offset at. Without brackets, it has the global's name.
func (p *parser) comdat(at int, globalName string) *ir.Comdat {
	n := name{text: globalName}
	if p.accept('(') {
		if p.peek() != '$' {
			p.failExpected("the name of a comdat")
		}
		n = p.name()
		p.expect(')')
	}
	index := p.comdatNames.find(n)
	if index == 0 {
		p.fail(at, "the comdat $%s is not defined", n)
	}
	return p.comdats[index-1]
}

// address reads the name of a global as a constant of type t.
func (p *parser) address(t ir.Type) ir.Value {
	if p.mode == typingOnly {
		p.name()
		return p.Poison(t)
	}
	at := p.at
	g := &p.globals[p.lookup(&p.globalNames, "global")]
	if g.pointer != t {
		p.failType(at, g.String(), g.pointer, t)
	}
	if g.callee.IsKnown() {
		g.addressed.Store(true)
	}
	return g.Addr
}

func (p *parser) failType(at int, what string, has, expected ir.Type) {
	p.fail(at, "%s has the type %s, but %s is expected", what, p.TypeString(has), p.TypeString(expected))
}

// listGlobals fills the module's list, once it is known which intrinsics need a declaration.
func (r *reader) listGlobals() {
	listed := make([]*ir.Global, 0, len(r.globals))
	for i := range r.globals {
		if g := &r.globals[i]; !g.callee.IsKnown() || g.addressed.Load() {
			listed = append(listed, &g.Global)
		}
	}
	r.module.Globals = r.undeclared.appendTo(listed)
}
