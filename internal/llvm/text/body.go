package text

// The body of a function: its blocks, and the names of its values. A value that is used before its
// definition gets its place in the pool at once. A block cannot, because blocks are numbered in the
// order of layout, so operands name labels until the body ends.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A body is the scratch that a worker reads functions into.
type body struct {
	f           ir.Func
	in          ir.Inst // the instruction that is being read; its operands are the last of f's
	layout      []ir.Value
	blockStarts []int // by Block: an index into layout
	inBlock     bool  // whether the last block still lacks its terminator

	locals     symbols // an ir.Value; that of a block indexes labels
	labels     []label
	nextNumber uint32
	forward    int // values and labels that are used and not yet defined
}

type label struct {
	block    ir.Value // None until it is defined
	firstUse int
}

// A localName is the name of a parameter or of a result, and its offset.
type localName struct {
	name name
	at   int
}

// unnamed is the offset of a name that the text leaves out.
const unnamed = -1

func (p *parser) function(g *global) *ir.Func {
	p.enter(g.rest)
	p.beginBody(g)
	p.expect('{')
	for p.peek() != '}' {
		p.statement()
	}
	if p.inBlock {
		p.failUnterminated()
	}
	if len(p.blockStarts) == 0 {
		p.failExpected("an instruction")
	}
	p.expect('}')
	p.leave()
	return p.finishBody()
}

func (p *parser) beginBody(g *global) {
	// Compilers print about 45 bytes for an instruction, and 20 for an operand.
	const bytesPerInst, bytesPerOperand = 24, 12
	size := g.rest.end - g.rest.start
	llvm.BeginBody(&p.f, &g.Global, p.options.Debug)
	p.layout, p.blockStarts, p.labels, p.nextNumber = p.layout[:0], p.blockStarts[:0], p.labels[:0], 0
	reserve(&p.f.Insts, size/bytesPerInst)
	reserve(&p.layout, size/bytesPerInst)
	reserve(&p.f.Operands, size/bytesPerOperand)
	p.locals.reset(size)
	for i, param := range p.paramNames[g.params:][:p.f.NumParams()] {
		place := p.placeLocal(param)
		if *place != 0 {
			p.failRedefined(param)
		}
		*place = uint32(ir.Param(i))
	}
}

func (p *parser) finishBody() *ir.Func {
	if p.forward > 0 {
		p.failUndefined()
	}
	for i, v := range p.f.Operands {
		if v.IsBlock() {
			p.f.Operands[i] = p.labels[v.Index()].block
		}
	}
	p.blockStarts = append(p.blockStarts, len(p.layout))
	reserve(&p.f.Blocks, len(p.blockStarts))
	for i, end := range p.blockStarts[1:] {
		p.f.Blocks = append(p.f.Blocks, ir.BlockData{Insts: p.layout[p.blockStarts[i]:end]})
	}
	return llvm.FinishBody(&p.f)
}

// statement reads a label, an instruction or a debug record.
func (p *parser) statement() {
	start, result := p.at, localName{at: unnamed}
	c := p.peek()
	if c != '%' && p.atLabel() {
		if p.inBlock {
			p.failUnterminated()
		}
		p.beginBlock(localName{p.bareName(), start})
		p.expect(':')
		return
	}
	if c == 'u' && p.peekWord() == "uselistorder" {
		p.skipUseListOrder()
		return
	}
	if !p.inBlock {
		p.beginBlock(result)
	}
	p.in = ir.Inst{Type: ir.Void, Pos: p.pos(), Start: uint32(len(p.f.Operands))}
	switch c {
	case '#':
		p.debugRecord()
		return
	case '%':
		result = localName{p.name(), start}
		p.expect('=')
	}
	p.instruction(result)
}

func (s *scanner) atLabel() bool {
	if s.peek() == '"' {
		return s.byteAt(s.stringEnd(s.at)) == ':'
	}
	return s.byteAt(s.wordEnd(s.at)) == ':'
}

// placeLocal returns where the value of a name that is being defined is kept. What has no name
// takes the next number.
func (p *parser) placeLocal(n localName) *uint32 {
	if n.at == unnamed {
		n.name.number = p.nextNumber
	}
	if n.name.text == "" {
		p.nextNumber = max(p.nextNumber, n.name.number+1)
	}
	return p.locals.place(n.name)
}

func (p *parser) beginBlock(n localName) {
	block := ir.Block(len(p.blockStarts)).Value()
	collect(&p.blockStarts, len(p.layout))
	p.inBlock = true
	place := p.placeLocal(n)
	switch v := ir.Value(*place); {
	case v == ir.None:
		*place = uint32(p.newLabel(label{block: block}))
	case v.IsBlock() && p.labels[v.Index()].block == ir.None:
		p.labels[v.Index()].block = block
		p.forward--
	case v.IsLocal() && p.f.Insts[v].Op == ir.OpInvalid:
		p.failMisused(p.f.Insts[v].Pos, ir.Label, p.f.Insts[v].Type)
	default:
		p.failRedefined(n)
	}
}

func (p *parser) newLabel(l label) ir.Value {
	collect(&p.labels, l)
	return ir.Block(len(p.labels) - 1).Value()
}

// emit ends the instruction that is being read, and appends it to the block.
func (p *parser) emit(result localName) ir.Value {
	p.in.Count = uint32(len(p.f.Operands)) - p.in.Start
	v := ir.Value(len(p.f.Insts))
	if p.in.Type == ir.Void {
		if result.at != unnamed {
			p.fail(result.at, "%%%s names an instruction that gives no value", result.name)
		}
		p.f.Insts, p.inBlock = append(p.f.Insts, p.in), !p.in.Op.IsTerminator()
	} else if place := p.placeLocal(result); *place == 0 {
		p.f.Insts, *place = append(p.f.Insts, p.in), uint32(v)
	} else {
		v = ir.Value(*place)
		p.fillReserved(v, result)
	}
	p.layout = append(p.layout, v)
	if p.options.Debug {
		scratch.Extend(&p.f.Locs, len(p.f.Insts))
	}
	return v
}

// fillReserved puts the instruction where an earlier use of its name expects it.
func (p *parser) fillReserved(v ir.Value, result localName) {
	if v.IsBlock() && p.labels[v.Index()].block == ir.None {
		p.failMisused(p.file.Pos(p.labels[v.Index()].firstUse), p.in.Type, ir.Label)
	}
	if v.IsBlock() || p.f.Insts[v].Op != ir.OpInvalid {
		p.failRedefined(result)
	}
	if reserved := p.f.Insts[v]; reserved.Type != p.in.Type {
		p.failMisused(reserved.Pos, p.in.Type, reserved.Type)
	}
	p.f.Insts[v] = p.in
	p.forward--
}

func (p *parser) add(v ir.Value) { p.f.Operands = append(p.f.Operands, v) }

// value reads an operand of type t.
func (p *parser) value(t ir.Type) ir.Value {
	if p.peek() != '%' {
		return p.constant(t)
	}
	at := p.at
	if n, end := p.digits(at + 1); n < uint64(len(p.locals.dense)) && end > at+1 && end <= at+safeDigits && !isWordByte(p.byteAt(end)) {
		if v := ir.Value(p.locals.dense[n]); v.IsLocal() && p.f.Insts[v].Type == t {
			p.moveTo(end)
			return v
		}
	}
	place := p.locals.place(p.name())
	v := ir.Value(*place)
	if v == ir.None {
		v = ir.Value(len(p.f.Insts))
		p.f.Insts, *place = append(p.f.Insts, ir.Inst{Type: t, Pos: p.file.Pos(at)}), uint32(v)
		p.forward++
	} else if has := p.f.TypeOf(v); has != t {
		p.failMisused(p.file.Pos(at), has, t)
	}
	return v
}

// operand reads a type and a value, which it adds to the instruction.
func (p *parser) operand() ir.Type {
	t := p.valueType()
	p.add(p.value(t))
	return t
}

// block reads the name of a block.
func (p *parser) block() ir.Value {
	at := p.at
	if p.peek() != '%' {
		p.failExpected("the name of a block")
	}
	place := p.locals.place(p.name())
	if *place == 0 {
		*place = uint32(p.newLabel(label{firstUse: at}))
		p.forward++
	}
	v := ir.Value(*place)
	if !v.IsBlock() {
		p.failMisused(p.file.Pos(at), p.f.TypeOf(v), ir.Label)
	}
	return v
}

// successor reads `label %name`.
func (p *parser) successor() ir.Value {
	p.expectWord("label")
	return p.block()
}

// nameAt reads again the name of a local, to keep messages off the paths that succeed.
func (p *parser) nameAt(pos diag.Pos) (at int, spelled string) {
	p.at = int(pos - p.file.Pos(0))
	at = p.at
	return at, "%" + p.name().String()
}

func (p *parser) failMisused(use diag.Pos, has, expected ir.Type) {
	at, spelled := p.nameAt(use)
	p.failType(at, spelled, has, expected)
}

func (p *parser) failRedefined(n localName) {
	if n.at == unnamed {
		p.fail(p.at, "the values of the function are numbered past their limit")
	}
	p.fail(n.at, "%%%s is defined twice", n.name)
}

func (p *parser) failUnterminated() {
	diag.Errorf(p.pos(), "the block before this has no terminator").
		WithRemedy("end it with br, switch, ret or unreachable").Raise()
}

// failUndefined reports the first use of a name that the function never defines.
func (p *parser) failUndefined() {
	first, what := p.file.Pos(len(p.src)), "value"
	for _, in := range p.f.Insts[1:] {
		if in.Op == ir.OpInvalid {
			first = min(first, in.Pos)
		}
	}
	for _, l := range p.labels {
		if use := p.file.Pos(l.firstUse); l.block == ir.None && use < first {
			first, what = use, "label"
		}
	}
	at, spelled := p.nameAt(first)
	p.fail(at, "the %s %s is not defined", what, spelled)
}
