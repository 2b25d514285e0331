package text

// Named types. One may use another that is defined later, and with typed pointers it may point to
// itself, but it may not contain itself.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A namedType is a definition `%name = type ...`, which is read when it is first needed.
type namedType struct {
	name    string
	span    span
	t, hint ir.Type // hint differs only if the name stands for another type that has typed pointers
	open    bool
}

func (p *parser) namedType() ir.Type {
	at := p.at
	named := &p.namedTypes[p.lookup(&p.typeNames, "type")]
	if named.open {
		diag.Errorf(p.file.Pos(at), "the type %%%s is recursive: it contains itself", named.name).
			WithRemedy("refer to it through a pointer").Raise()
	}
	if named.t == ir.NoType {
		p.defineType(named)
	}
	p.sawTyped = p.sawTyped || named.hint != named.t
	if p.mode == hinting {
		return named.hint
	}
	return named.t
}

// defineTypes reads every named type, so that workers need only look them up.
func (p *parser) defineTypes() {
	for i := range p.namedTypes {
		if p.namedTypes[i].t == ir.NoType {
			p.defineType(&p.namedTypes[i])
		}
	}
}

func (p *parser) defineType(named *namedType) {
	outer, outerMode, sawTyped := p.scanner, p.mode, p.sawTyped
	p.enter(named.span)
	p.expectWord("type")
	p.nest()
	named.open, p.mode = true, defining
	switch {
	case p.acceptWord("opaque"):
		named.t = p.Intern(ir.TypeInfo{Kind: ir.KindStruct, Name: named.name, Opaque: true})
		named.hint = named.t
	case p.atStruct():
		named.t = p.structType(named.name)
		named.hint = named.t
	default:
		named.t, named.hint = p.hinted((*parser).anyType)
	}
	p.leave()
	p.depth--
	named.open = false
	p.scanner, p.mode, p.sawTyped = outer, outerMode, sawTyped
}

// skipTypedPointer reads a typed pointer without looking at its pointee. It returns NoType, and
// stays where it is, if another type is next.
func (p *parser) skipTypedPointer() ir.Type {
	start, t := p.at, ir.NoType
	if p.skipToken(); p.src[start:p.at] == "%" {
		p.skipToken()
	}
	for {
		if p.peek() == '(' {
			p.skipBrackets()
			t = ir.NoType
		} else if space := p.optionalSpace(0); p.accept('*') {
			t, p.sawTyped = p.pointer(space), true
		} else {
			break
		}
	}
	if t == ir.NoType {
		p.at = start
	}
	return t
}
