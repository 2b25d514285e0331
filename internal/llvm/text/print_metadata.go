package text

// Printing metadata, debug nodes and debug records.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A printedNode is what gets a number: a node, or else the location of instructions.
type printedNode struct {
	md  ir.MD
	loc ir.Loc
}

func (p *printer) nodeNumber(n printedNode) {
	p.text("!")
	p.signed(int64(p.nodes.of(n)))
}

// reference prints metadata where it is used.
func (p *printer) reference(md ir.MD) {
	switch n := p.Node(md); n.Kind {
	case ir.MDNull:
		p.text("null")
	case ir.MDString:
		p.text("!")
		p.quoted(n.Text)
	case ir.MDValue:
		p.operand(n.Value)
	case ir.DIExpression:
		p.debugExpression(n.Ops)
	default:
		p.nodeNumber(printedNode{md: md})
	}
}

func (p *printer) metadataName(text string) {
	p.text("!")
	for i := range len(text) {
		if c := text[i]; isWordByte(c) && (i > 0 || !isDigit(c)) {
			p.out = append(p.out, c)
		} else {
			p.out = fmt.Appendf(p.out, `\%02X`, c)
		}
	}
}

func (p *printer) attachments(before string, list ir.Attachments) {
	for _, a := range list {
		p.text(before)
		p.metadataName(a.Kind)
		p.text(" ")
		p.reference(a.Node)
	}
}

func (p *printer) locationOf(v ir.Value) ir.Loc {
	if p.f.Locs == nil {
		return ir.Loc{}
	}
	return p.f.Locs[v]
}

func (p *printer) instAttachments(v ir.Value) {
	if loc := p.locationOf(v); loc.Scope != ir.NoMD {
		p.text(", !dbg ")
		p.nodeNumber(printedNode{loc: loc})
	}
	p.attachments(", ", p.f.Metadata[v])
}

func (p *printer) metadataDefinitions(lists []ir.NamedMetadata) {
	for i, named := range lists {
		p.textIf(i == 0, "\n")
		p.metadataName(named.Name)
		p.text(" = ")
		p.tuple(named.Nodes)
		p.text("\n")
	}
	for i := 0; i < len(p.nodes.keys); i++ { //nolint:intrange // A definition may add more.
		p.textIf(i == 0, "\n")
		p.nodeNumber(p.nodes.keys[i])
		p.text(" = ")
		n := p.nodeFor(p.nodes.keys[i])
		if p.textIf(n.Distinct, "distinct "); n.Kind == ir.MDTuple {
			p.tuple(n.Items)
		} else {
			p.debugNode(n)
		}
		p.text("\n")
	}
}

func (p *printer) nodeFor(n printedNode) *ir.Node {
	if n.md != ir.NoMD {
		return p.Node(n.md)
	}
	fields := []ir.Field{
		{Key: ir.FieldScope, Ref: n.loc.Scope}, {Key: ir.FieldInlinedAt, Ref: n.loc.InlinedAt},
		{Key: ir.FieldLine, Num: uint64(n.loc.Line)}, {Key: ir.FieldColumn, Num: uint64(n.loc.Column)},
	}
	return &ir.Node{Kind: ir.DILocation, Fields: slices.DeleteFunc(fields, isAbsent)}
}

func (p *printer) tuple(items []ir.MD) {
	p.text("!{")
	for i, item := range items {
		p.comma(i)
		p.reference(item)
	}
	p.text("}")
}

// A requiredField is one that the text must state even if it is zero, and its spelling then.
type requiredField struct {
	key  ir.FieldKey
	zero string
}

const null, emptyString = "null", `""`

var requiredFields = [len(ir.NodeKindNames)][]requiredField{
	ir.DIFile:                     {{ir.FieldFilename, emptyString}, {ir.FieldDirectory, emptyString}},
	ir.DICompileUnit:              {{ir.FieldLanguage, "0"}},
	ir.DIBasicType:                {{ir.FieldTag, "0"}},
	ir.DIDerivedType:              {{ir.FieldTag, "0"}, {ir.FieldBaseType, null}},
	ir.DICompositeType:            {{ir.FieldTag, "0"}},
	ir.DISubroutineType:           {{ir.FieldTypes, null}},
	ir.DIEnumerator:               {{ir.FieldName, emptyString}, {ir.FieldValue, "0"}},
	ir.DISubprogram:               {{ir.FieldSPFlags, "0"}},
	ir.DILexicalBlockFile:         {{ir.FieldDiscriminator, "0"}},
	ir.DINamespace:                {{ir.FieldScope, null}},
	ir.DIModule:                   {{ir.FieldScope, null}, {ir.FieldName, emptyString}},
	ir.DICommonBlock:              {{ir.FieldScope, null}},
	ir.DITemplateTypeParameter:    {{ir.FieldType, null}},
	ir.DITemplateValueParameter:   {{ir.FieldValue, null}},
	ir.DIGlobalVariable:           {{ir.FieldIsDefinition, "false"}},
	ir.DIGlobalVariableExpression: {{ir.FieldVar, null}, {ir.FieldExpr, null}},
	ir.DILabel:                    {{ir.FieldName, emptyString}, {ir.FieldFile, null}, {ir.FieldLine, "0"}},
	ir.DIImportedEntity:           {{ir.FieldScope, null}},
	ir.DIMacro:                    {{ir.FieldName, emptyString}},
	ir.DIMacroFile:                {{ir.FieldFile, null}},
}

func (p *printer) debugNode(n *ir.Node) {
	p.text("!", ir.NodeKindNames[n.Kind], "(")
	fields := slices.SortedFunc(slices.Values(n.Fields), func(a, b ir.Field) int { return cmp.Compare(a.Key, b.Key) })
	for i, field := range fields {
		p.comma(i)
		p.text(ir.FieldKeyNames[field.Key], ": ")
		p.debugField(n, field)
	}
	count := len(fields)
	for _, required := range requiredFields[n.Kind] {
		if _, present := n.Field(required.key); !present {
			p.comma(count)
			p.text(ir.FieldKeyNames[required.key], ": ", required.zero)
			count++
		}
	}
	p.text(")")
}

// fieldPrefixes says which keywords spell the number in a field.
var fieldPrefixes = [len(ir.FieldKeyNames)]string{
	ir.FieldTag: dwarfTag, ir.FieldEncoding: dwarfEncoding, ir.FieldLanguage: dwarfLanguage, ir.FieldCC: dwarfConv,
	ir.FieldType: dwarfMacro, ir.FieldChecksumKind: checksumKind,
}

func (p *printer) debugField(n *ir.Node, field ir.Field) {
	key, target := field.Key, p.Node(field.Ref)
	_, isUnsigned := n.Field(ir.FieldIsUnsigned)
	switch {
	case target.Kind == ir.MDString && spellsStringsBare(n.Kind, key):
		p.quoted(target.Text)
	case field.Ref != ir.NoMD:
		p.reference(field.Ref)
	case ir.FieldIsUnsigned <= key && key <= ir.FieldIsDefault, key == ir.FieldExportSymbols, key == ir.FieldIsDecl:
		p.out = strconv.AppendBool(p.out, field.Num != 0)
	case ir.FieldCount <= key && key <= ir.FieldValue && !isUnsigned:
		p.signed(int64(field.Num))
	case key == ir.FieldFlags:
		p.text(flagKeywords(debugFlag, field.Num))
	case key == ir.FieldSPFlags:
		p.text(flagKeywords(subprogramFlag, field.Num))
	default:
		p.text(dwarfKeyword(fieldPrefixes[key], field.Num))
	}
}

// spellsStringsBare reports whether a field holds only strings, and so has no ! before them.
func spellsStringsBare(kind ir.NodeKind, key ir.FieldKey) bool {
	switch key {
	case ir.FieldValue:
		return kind == ir.DIMacro
	case ir.FieldName, ir.FieldLinkageName, ir.FieldIdentifier, ir.FieldTargetFuncName, ir.FieldFilename,
		ir.FieldDirectory, ir.FieldChecksum, ir.FieldSource, ir.FieldProducer, ir.FieldSplitDebugFilename,
		ir.FieldConfigMacros, ir.FieldIncludePath, ir.FieldAPINotes, ir.FieldFlags:
		return true
	}
	return false
}

func (p *printer) debugExpression(ops []uint64) {
	p.text("!DIExpression(")
	operands := 0
	for i, op := range ops {
		if p.comma(i); operands > 0 {
			p.unsigned(op)
			operands--
			continue
		}
		keyword := dwarfKeyword(dwarfOp, op)
		p.text(keyword)
		operands = dwarfOperands(keyword)
	}
	p.text(")")
}

func (p *printer) debugRecord(v ir.Value) {
	kind, args := p.f.Insts[v].DebugKind(), p.f.Args(v)
	p.text("#", recordNames[kind], "(")
	if kind == ir.DebugLabel {
		p.value(args[0])
	} else {
		p.debugLocations(args[2:], p.Node(args[1].MD()))
		for _, md := range args[:2] {
			p.text(", ")
			p.value(md)
		}
	}
	p.text(", ")
	p.nodeNumber(printedNode{loc: p.locationOf(v)})
	p.text(")")
}

func (p *printer) debugLocations(values []ir.Value, expression *ir.Node) {
	argOp, _ := dwarfNumber("DW_OP_LLVM_arg")
	switch {
	case len(values) == 0:
		p.text("!{}")
	case len(values) > 1 || len(expression.Ops) > 0 && expression.Ops[0] == argOp:
		p.text("!DIArgList(")
		p.operands(values)
		p.text(")")
	default:
		p.operand(values[0])
	}
}
