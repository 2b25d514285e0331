package text

// The printer. Whatever it numbers, it numbers in the order of first use, so the text does not
// depend on the order of the IR's indices, and reading and printing it again changes nothing.

import (
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

type printer struct {
	*ir.Context
	out          []byte
	programSpace ir.AddrSpace
	brief        bool // leave out what refers to other lines: attribute groups and attachments
	directX      bool // intrinsics take the names that they have there

	globalNames uniqueNames[*ir.Global]
	structNames uniqueNames[ir.Type]
	structs     numbering[ir.Type]
	groups      numbering[string]
	nodes       numbering[printedNode]
	intrinsics  numbering[intrinsicUse]

	f            *ir.Func
	valueNumbers []uint32 // by Value: its number plus one
	blockNumbers []uint32
}

// A numbering lists distinct keys in the order in which they first came.
type numbering[K comparable] struct {
	keys    []K
	numbers map[K]int
}

func (n *numbering[K]) of(key K) int {
	number, ok := n.numbers[key]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[K]int{}
		}
		number = len(n.keys)
		n.keys, n.numbers[key] = append(n.keys, key), number
	}
	return number
}

// uniqueNames gives each key a name of its own: the one that it wants, or that with a suffix.
type uniqueNames[K comparable] struct {
	names    map[K]string
	suffixes map[string]int // of each name that is taken: the last suffix that was tried
	unnamed  numbering[K]
}

func (u *uniqueNames[K]) of(key K, wanted string) string {
	if given, ok := u.names[key]; ok {
		return given
	}
	if u.names == nil {
		u.names, u.suffixes = map[K]string{}, map[string]int{}
	}
	given := wanted
	for _, taken := u.suffixes[given]; taken; _, taken = u.suffixes[given] {
		u.suffixes[wanted]++
		given = wanted + "." + strconv.Itoa(u.suffixes[wanted])
	}
	u.names[key], u.suffixes[given] = given, 0
	return given
}

// Print returns m as text that LLVM 22 reads.
func Print(m *ir.Module) []byte {
	p := &printer{Context: m.Context, programSpace: layoutSpace(m.DataLayout, "P"), directX: strings.HasPrefix(m.Triple, "dxil")}
	p.nameGlobals(m.Globals)
	for i, g := range m.Globals {
		if g.Kind == ir.Function || i == 0 || m.Globals[i-1].Kind == ir.Function {
			p.text("\n")
		}
		p.global(g)
	}
	p.intrinsicDeclarations()
	p.attrGroups()
	p.metadataDefinitions(m.Named)

	// Only now is it known which structs the text uses, but they must come first.
	rest := p.out
	p.out = nil
	p.header(m)
	p.structDefinitions()
	p.comdats(m.Globals)
	return append(p.out, rest...)
}

// PrintInst returns one instruction as a line for a message, with values numbered as Print and
// llvm-dis number them. It takes time in proportion to the function.
func PrintInst(f *ir.Func, v ir.Value) string {
	p := &printer{Context: f.Context, brief: true}
	p.beginFunction(f)
	p.instruction(v)
	return string(p.out)
}

func (p *printer) text(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *printer) textIf(condition bool, parts ...string) {
	if condition {
		p.text(parts...)
	}
}

func (p *printer) unsigned(n uint64) { p.out = strconv.AppendUint(p.out, n, 10) }
func (p *printer) signed(n int64)    { p.out = strconv.AppendInt(p.out, n, 10) }
func (p *printer) quoted(s string)   { p.out = ir.AppendQuoted(p.out, s) }

// comma separates item i of a list from the one before.
func (p *printer) comma(i int) { p.textIf(i > 0, ", ") }

// appendName appends a sigil and a name, in quotes unless it is one word that is not a number.
func appendName(out []byte, sigil byte, text string) []byte {
	out = append(out, sigil)
	if s := (scanner{src: text}); text == "" || isDigit(text[0]) || s.wordEnd(0) < len(text) {
		return ir.AppendQuoted(out, text)
	}
	return append(out, text...)
}

func (p *printer) header(m *ir.Module) {
	for _, line := range [...][2]string{
		{"source_filename", m.SourceName}, {"target datalayout", m.DataLayout}, {"target triple", m.Triple},
	} {
		if line[1] != "" {
			p.text(line[0], " = ")
			p.quoted(line[1])
			p.text("\n")
		}
	}
	for line := range strings.Lines(m.Asm) {
		p.text("module asm ")
		p.quoted(strings.TrimSuffix(line, "\n"))
		p.text("\n")
	}
}

func (p *printer) typ(t ir.Type) { p.out = p.AppendType(p.out, t, p.appendStructName) }

func (p *printer) structName(t ir.Type) string {
	p.structs.of(t)
	return p.structNames.of(t, p.Info(t).Name)
}

func (p *printer) appendStructName(out []byte, t ir.Type) []byte {
	return appendName(out, '%', p.structName(t))
}

func (p *printer) structDefinitions() {
	for i := 0; i < len(p.structs.keys); i++ { //nolint:intrange // A definition may add more.
		p.textIf(i == 0, "\n")
		p.typ(p.structs.keys[i])
		p.text(" = type ")
		p.out = append(p.AppendStructBody(p.out, p.structs.keys[i], p.appendStructName), '\n')
	}
}

func (p *printer) comdats(globals []*ir.Global) {
	var names numbering[string]
	for _, g := range globals {
		if count := len(names.keys); g.Comdat != nil && names.of(g.Comdat.Name) == count {
			p.textIf(count == 0, "\n")
			p.out = appendName(p.out, '$', g.Comdat.Name)
			p.text(" = comdat ", selectionNames[g.Comdat.Selection], "\n")
		}
	}
}

// space prints an address space, unless it is the one that LLVM would assume.
func (p *printer) space(before string, space, assumed ir.AddrSpace) {
	if space != assumed {
		p.text(before, "addrspace(")
		p.unsigned(uint64(space))
		p.text(")")
	}
}

func (p *printer) align(before string, align ir.Align) {
	if align != 0 {
		p.text(before, "align ")
		p.unsigned(align.Bytes())
	}
}
