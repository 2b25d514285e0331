package text

// The first pass finds the definitions of a file. It reads only those that can refer to no other.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A span is the text of one definition, with the gap that follows it.
type span struct{ start, end int }

// An outline lists the definitions of a file. Each table of names holds an index, plus one, into
// the list before it.
type outline struct {
	globalSpans   []span
	namedMetadata []span
	groupSpans    []span
	asm           []byte

	groups      []ir.Attrs
	groupNames  symbols
	namedTypes  []namedType
	typeNames   symbols
	comdats     []*ir.Comdat
	comdatNames symbols
	nodeStarts  []uint32
	nodeNames   symbols
}

const aDefinition = "a top-level definition of LLVM IR, such as 'define'"

func (p *parser) makeOutline() {
	for _, table := range [...]*symbols{&p.groupNames, &p.typeNames, &p.comdatNames, &p.nodeNames, &p.globalNames} {
		table.reset(len(p.src))
	}
	for p.moveTo(0); !p.atEnd(); {
		switch p.peek() {
		case '@':
			collect(&p.globalSpans, p.skipDefinition())
		case '%':
			p.outlineType()
		case '$':
			p.comdatDefinition()
		case '!':
			p.outlineMetadata()
		case '^':
			p.skipSummary()
		default:
			p.outlineKeyword()
		}
	}
	p.module.Asm = string(p.asm)
}

func (p *parser) outlineKeyword() {
	switch word := p.peekWord(); word {
	case "define", "declare":
		collect(&p.globalSpans, p.skipDefinition())
	case "attributes":
		p.groupSpans = append(p.groupSpans, p.skipDefinition())
	case "source_filename":
		p.module.SourceName = p.assignedString(word)
	case "target":
		p.pass(word)
		p.target()
	case "module":
		p.pass(word)
		p.expectWord("asm")
		for more := true; more; more = p.peek() == '"' {
			p.asm = append(append(p.asm, p.quoted()...), '\n')
		}
	case "uselistorder", "uselistorder_bb":
		p.skipUseListOrder()
	default:
		p.failExpected(aDefinition)
	}
}

func (p *parser) target() {
	switch word := p.peekWord(); word {
	case "triple":
		p.module.Pos = p.pos()
		p.module.Triple = p.assignedString(word)
	case "datalayout":
		p.module.DataLayout = p.assignedString(word)
	default:
		p.failExpected("'triple' or 'datalayout'")
	}
}

// assignedString reads `word = "text"`.
func (p *parser) assignedString(word string) string {
	p.pass(word)
	p.expect('=')
	return p.quoted()
}

// skipDefinition passes all up to the next definition. Line ends mean nothing in LLVM's grammar.
func (p *parser) skipDefinition() span {
	start := p.at
	for p.skipToken(); !p.atEnd() && !p.atDefinition(); {
		p.skipToken()
	}
	return span{start, p.at}
}

func (p *parser) atDefinition() bool {
	switch p.peek() {
	case '@', '%', '$', '!', '^':
		ahead := p.scanner
		if ahead.skipToken(); ahead.at == p.at+1 && ahead.peek() == '"' {
			ahead.skipToken()
		}
		for ahead.peek() == '\\' { // Names of metadata have escapes.
			ahead.moveTo(ahead.wordEnd(ahead.at + 1))
		}
		return ahead.peek() == '='
	}
	switch word := p.peekWord(); word {
	case "define", "declare", "attributes", "source_filename", "module", "uselistorder", "uselistorder_bb":
		return true
	case "target":
		return p.byteAfter(word) != '('
	}
	return false
}

// enter starts to read a definition, at whose end the text then seems to stop.
func (p *parser) enter(s span) { p.src, p.at = p.file.Data[:s.end], s.start }

// leave checks that the whole of a definition has been read.
func (p *parser) leave() {
	if !p.atEnd() {
		p.failExpected(aDefinition)
	}
}

// defineName reads `name =`, and enters it in table as the last of count items.
func (p *parser) defineName(table *symbols, count int) name {
	at := p.at
	n := p.name()
	place := table.place(n)
	if *place != 0 {
		p.fail(at, "%c%s is defined twice", p.src[at], n)
	}
	*place = uint32(count)
	p.expect('=')
	return n
}

// lookup reads a name, and returns the index that table has for it.
func (p *parser) lookup(table *symbols, what string) int {
	at := p.at
	n := p.name()
	index := table.find(n)
	if index == 0 {
		p.fail(at, "the %s %c%s is not defined", what, p.src[at], n)
	}
	return int(index - 1)
}

func (p *parser) outlineType() {
	n := p.defineName(&p.typeNames, len(p.namedTypes)+1)
	if p.peekWord() != "type" {
		diag.Errorf(p.pos(), "expected 'type' after %%%s outside a function", n).
			WithRemedy("if this is an instruction, move it into a function").Raise()
	}
	collect(&p.namedTypes, namedType{name: n.String(), span: p.skipDefinition()})
}

var selectionNames = [...]string{"any", "exactmatch", "largest", "nodeduplicate", "samesize"}

func (p *parser) comdatDefinition() {
	n := p.defineName(&p.comdatNames, len(p.comdats)+1)
	p.expectWord("comdat")
	selection := p.expectOneOf(selectionNames[:], "a kind of comdat, such as 'any'")
	p.comdats = append(p.comdats, &ir.Comdat{Name: n.String(), Selection: ir.ComdatSelection(selection)})
}

func (p *parser) outlineMetadata() {
	if !isDigit(p.byteAt(p.at + 1)) {
		p.namedMetadata = append(p.namedMetadata, p.skipDefinition())
		return
	}
	p.defineName(&p.nodeNames, len(p.nodeStarts)+1)
	collect(&p.nodeStarts, uint32(p.at))
	if next := p.byteAt(p.at + 1); p.peek() == '!' && (isDigit(next) || next == '"') {
		p.failExpected("a node, such as !{}")
	}
	p.skipNode()
}

// skipSummary passes `^0 = kind: value`, which only link-time optimization reads.
func (p *parser) skipSummary() {
	p.name()
	p.expect('=')
	p.skipToken()
	p.expect(':')
	p.skipToken()
}

// skipUseListOrder passes a directive, which ends with `, { indices }`.
func (p *parser) skipUseListOrder() {
	for !p.accept(',') || p.peek() != '{' {
		p.skipToken()
	}
	p.skipBrackets()
}
