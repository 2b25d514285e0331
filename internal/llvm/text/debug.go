package text

// Debug nodes, locations and records. Their fields say by their spelling what they hold, so one
// routine reads every kind of node.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// debugKindNamed returns a kind of debug node, or MDNull for one that no target can express.
func debugKindNamed(word string) ir.NodeKind {
	if word == "DIFixedPointType" {
		return ir.DIBasicType
	}
	return ir.NodeKind(max(slices.Index(ir.NodeKindNames[:], word), 0))
}

// defaultFields holds the fields that are not zero when the text leaves them out.
var defaultFields = [...]struct {
	kind  ir.NodeKind
	field ir.Field
}{
	{ir.DIBasicType, ir.Field{Key: ir.FieldTag, Num: 0x24}},              // DW_TAG_base_type
	{ir.DIStringType, ir.Field{Key: ir.FieldTag, Num: 0x12}},             // DW_TAG_string_type
	{ir.DITemplateValueParameter, ir.Field{Key: ir.FieldTag, Num: 0x30}}, // DW_TAG_template_value_parameter
	{ir.DIMacroFile, ir.Field{Key: ir.FieldType, Num: 3}},                // DW_MACINFO_start_file
	{ir.DIGlobalVariable, ir.Field{Key: ir.FieldIsDefinition, Num: 1}},
	{ir.DISubprogram, ir.Field{Key: ir.FieldIsDefinition, Num: 1}},
}

// fieldVirtuality is the key of a field that lasts only until it is folded into ir.FieldSPFlags.
const fieldVirtuality = ir.FieldKey(len(ir.FieldKeyNames))

// fillDebugNode reads a node from its keyword on.
func (p *parser) fillDebugNode(n *ir.Node) {
	p.pass(p.peekWord())
	if n.Kind == ir.DIExpression {
		p.expect('(')
		p.list(')', func() { n.Ops = append(n.Ops, p.debugNumber()) })
		return
	}
	stated := ir.Node{Fields: p.debugFields()}
	for _, d := range defaultFields {
		if _, present := stated.Field(d.field.Key); d.kind == n.Kind && !present {
			stated.Fields = append(stated.Fields, d.field)
		}
	}
	if n.Kind == ir.DISubprogram {
		foldSubprogramFlags(&stated)
	}
	n.Fields = slices.Clone(slices.DeleteFunc(stated.Fields, isAbsent))
}

// isAbsent reports whether a node leaves a field out. A bound or an address space counts even if it is zero.
func isAbsent(f ir.Field) bool {
	isBound := ir.FieldCount <= f.Key && f.Key <= ir.FieldStride
	return f.Ref == ir.NoMD && f.Num == 0 && !isBound && f.Key != ir.FieldDwarfAddressSpace
}

// foldSubprogramFlags replaces the fields that came before spFlags, which overrides them.
func foldSubprogramFlags(n *ir.Node) {
	take := func(key ir.FieldKey) uint64 {
		field, _ := n.Field(key)
		n.Fields = slices.DeleteFunc(n.Fields, func(f ir.Field) bool { return f.Key == key })
		return field.Num
	}
	flags := llvm.SubprogramFlags(take(ir.FieldIsLocal) != 0, take(ir.FieldIsDefinition) != 0,
		take(ir.FieldIsOptimized) != 0, take(fieldVirtuality))
	if _, present := n.Field(ir.FieldSPFlags); !present {
		n.Fields = append(n.Fields, ir.Field{Key: ir.FieldSPFlags, Num: flags})
	}
}

// debugFields reads fields in brackets, and returns those that the IR knows until it is next called.
func (p *parser) debugFields() []ir.Field {
	base := len(p.fields)
	p.expect('(')
	p.list(')', func() {
		word := p.peekWord()
		key, known := p.fieldKeys.find(word)
		if word == "virtuality" {
			key, known = int(fieldVirtuality), true
		}
		p.pass(word)
		p.expect(':')
		if !known {
			for p.peek() != ',' && p.peek() != ')' {
				p.skipToken()
			}
		} else if !p.acceptWord("null") {
			field := p.debugField(ir.FieldKey(key))
			p.fields = append(p.fields, field)
		}
	})
	fields := p.fields[base:]
	p.fields = p.fields[:base]
	return fields
}

func (p *parser) debugField(key ir.FieldKey) ir.Field {
	field := ir.Field{Key: key}
	switch c := p.peek(); {
	case c == '"':
		if text := p.quoted(); text != "" {
			field.Ref = p.textNode(text)
		}
	case !isWordByte(c), isTypeWord(p.peekWord()), p.peekWord() == "distinct":
		field.Ref = p.node()
	default:
		for more := true; more; more = p.accept('|') {
			field.Num |= p.debugNumber()
		}
	}
	return field
}

// debugNumber reads a number, modulo 2^64, or a keyword that stands for one.
func (p *parser) debugNumber() uint64 {
	if c := p.peek(); isDigit(c) || c == '-' && isDigit(p.byteAt(p.at+1)) {
		negative := p.accept('-')
		n, end := p.digits(p.at)
		if p.moveTo(end); negative {
			return -n
		}
		return n
	}
	word := p.peekWord()
	n, ok := dwarfNumber(word)
	if !ok {
		p.failExpected("a number or a constant of DWARF")
	}
	p.pass(word)
	return n
}

// location reads a DILocation, or a reference to one, and makes no node of it.
func (p *parser) location() (loc ir.Loc) {
	if p.atReference() {
		index := p.lookup(&p.nodeNames, "metadata")
		outer := p.scanner
		defer func() { p.scanner = outer }()
		p.enterNode(index)
	}
	p.acceptWord("distinct")
	p.expect('!')
	p.expectWord("DILocation")
	for _, field := range p.debugFields() {
		switch field.Key {
		case ir.FieldLine:
			loc.Line = uint32(min(field.Num, math.MaxUint32))
		case ir.FieldColumn:
			loc.Column = uint32(min(field.Num, math.MaxUint32))
		case ir.FieldScope:
			loc.Scope = field.Ref
		case ir.FieldInlinedAt:
			loc.InlinedAt = field.Ref
		}
	}
	return loc
}

// recordNames holds the keyword of each ir.DebugKind, and then those that count as value records.
var recordNames = [...]string{"dbg_value", "dbg_declare", "dbg_label", "dbg_assign", "dbg_declare_value"}

// debugRecord reads #dbg_value and its kin. They are the intrinsics with a location at the end.
func (p *parser) debugRecord() {
	p.at++
	kind := ir.DebugKind(p.expectOneOf(recordNames[:], "a debug record, such as #dbg_value"))
	if kind > ir.DebugLabel {
		kind = ir.DebugValue
	}
	if starts := p.debugArguments(); starts != nil {
		end, last := p.at, len(starts)-1
		p.debugOperands(llvm.Callee{IsDebug: true, DebugKind: kind}, starts[:last])
		v := p.emit(localName{at: unnamed})
		p.at = starts[last]
		p.f.Locs[v] = p.location()
		p.at = end
	}
}

// debugCall reads the arguments of llvm.dbg.value and its kin.
func (p *parser) debugCall(callee llvm.Callee) {
	p.in.Op, p.in.Type = ir.OpDebug, ir.Void
	if starts := p.debugArguments(); starts != nil {
		end := p.at
		p.debugOperands(callee, starts)
		p.at = end
	}
}

// debugArguments passes arguments in brackets. If they are wanted, it returns where each starts,
// since their number says what each one is.
func (p *parser) debugArguments() []int {
	if !p.options.Debug && p.peek() == '(' {
		p.skipBrackets()
		return nil
	}
	p.argumentStarts = p.argumentStarts[:0]
	p.expect('(')
	for more := true; more; more = p.accept(',') {
		p.acceptWord("metadata")
		p.argumentStarts = append(p.argumentStarts, p.at)
		for p.peek() != ',' && p.peek() != ')' {
			p.skipToken()
		}
	}
	p.expect(')')
	return p.argumentStarts
}

func (p *parser) debugOperands(callee llvm.Callee, starts []int) {
	location, variable, expression, ok := callee.DebugArgs(len(starts))
	if !ok {
		p.fail(int(p.in.Pos-p.file.Pos(0)), "the debug record has the wrong number of arguments")
	}
	p.in.Op, p.in.Sub, p.in.Flags = ir.OpDebug, uint8(callee.DebugKind), 0
	for _, i := range [...]int{variable, expression} {
		md := ir.NoMD
		if i >= 0 {
			p.at = starts[i]
			md = p.node()
		}
		p.add(md.Value())
	}
	if location < 0 {
		return
	}
	// Any other node in this place is an empty one, which says that the value is unknown.
	if p.at = starts[location]; !p.accept('!') {
		p.operand()
	} else if p.acceptWord("DIArgList") {
		p.expect('(')
		p.list(')', func() { p.operand() })
	} else {
		p.at = starts[location]
		p.skipNode()
	}
}
