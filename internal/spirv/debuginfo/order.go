package debuginfo

// The serial step writes each node after those that it names. Chains of types are as long as the
// input likes, so it keeps its own stack: it tries to build a node's instruction, and if operands are
// missing, writes those and tries again.
//
// The cycles of well-formed input all pass through a record. OpenCL.DebugInfo.100 lets a record name
// its members before they are written. The non-semantic set has no forward references, so there
// whatever a record reaches names it by a forward declaration, as C does.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

type describer struct {
	encoder
	info      *Info
	host      Host
	unit      ir.MD                // the parent of what has no scope
	variables map[ir.MD]definition // by DIGlobalVariable

	states  []state // by MD
	level   int32   // 1, plus the number of records that are being built
	missing []ir.MD // what the last attempt lacked
	later   []ir.MD // what is to be written though nothing waits for it
	words   []Word
}

type state struct {
	written  bool
	declared bool  // its forward declaration is written
	level    int32 // describer.level when it was last begun, or 0
	owner    ir.MD // of a member: the record that lists it
	typedef  ir.MD // of a type: the first that names it
}

// An inst is the instruction for a node, without its result.
type inst struct {
	op       spec.ExtOp
	operands []Word
}

func newInst(op spec.ExtOp, parts ...[]Word) inst { return inst{op, slices.Concat(parts...)} }

// Finish writes all that stands outside functions to the current unit of e, once every function is emitted.
func (info *Info) Finish(e *emit.Emitter, host Host) {
	if info == nil || info.format == Lines {
		return
	}
	d := &describer{encoder: newEncoder(e, info.format), info: info, host: host, states: make([]state, e.NumNodes()), level: 1}
	d.findVariables()
	for _, unit := range info.units {
		d.unit = unit
		d.describe(unit)
	}
	for _, g := range info.source.Globals {
		if f := info.functions[g]; f != nil && f.id != 0 {
			d.describeFunction(f)
		}
	}
	for _, unit := range info.units {
		d.unit = unit
		for _, key := range [...]ir.FieldKey{ir.FieldEnums, ir.FieldRetainedTypes, ir.FieldGlobals, ir.FieldImports} {
			d.describe(d.list(unit, key)...)
		}
		d.writeMacros(unit)
	}
	for _, g := range info.source.Globals {
		for _, attachment := range g.Metadata {
			if attachment.Kind == "dbg" {
				d.describe(attachment.Node)
			}
		}
	}
}

// describe writes the nodes that have an instruction, and all that they lead to.
func (d *describer) describe(nodes ...ir.MD) {
	for d.later = append(d.later, nodes...); len(d.later) > 0; d.later = d.later[1:] {
		if md := d.described(d.later[0]); d.Node(md).Kind == ir.DIFile {
			d.source(md)
		} else if md != ir.NoMD {
			d.complete(md)
		}
	}
}

// complete writes a node, after what it needs.
func (d *describer) complete(root ir.MD) {
	type frame struct {
		md    ir.MD
		level int32 // to return to, once it has begun
	}
	for stack := []frame{{md: root}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if s := &d.states[top.md]; !s.written {
			if top.level == 0 {
				top.level = d.level
				d.level += int32(emit.Index(d.isRecord(top.md)))
				s.level = d.level
			}
			if !d.attempt(top.md) {
				for _, md := range slices.Backward(d.missing) {
					stack = append(stack, frame{md: md})
				}
				continue
			}
		}
		if top.level != 0 {
			d.level = top.level
		}
		stack = stack[:len(stack)-1]
	}
}

// attempt writes a node, unless something that it needs is missing.
func (d *describer) attempt(md ir.MD) bool {
	d.missing = d.missing[:0]
	own := d.build(md)
	template := d.templateOf(md)
	if len(d.missing) > 0 {
		return false
	}
	d.write(d.symbol(md, itself), own.op, own.operands...)
	d.states[md].written = true
	if template != nil {
		d.write(d.Temp(), spec.DebugTypeTemplate, template...)
	}
	d.later = append(d.later, d.list(md, ir.FieldRetainedNodes)...)
	return true
}

// need returns the id of a node that the current attempt names. It returns 0 if the node is itself
// waiting for this attempt. One that began outside the innermost open record may begin again, since
// this time it will meet that record's forward declaration.
func (d *describer) need(md ir.MD) Word {
	switch s := d.states[md]; {
	case md == ir.NoMD:
		return 0
	case s.written:
	case s.level == 0, s.level < d.level && !d.isRecord(md):
		d.missing = append(d.missing, md)
	case d.isRecord(md):
		return d.forward(md)
	default:
		return 0
	}
	return d.symbol(md, itself)
}

// optional returns an operand that may be left out, which it is if it is 0.
func optional(id Word) []Word {
	if id == 0 {
		return nil
	}
	return []Word{id}
}

func (d *describer) write(id Word, op spec.ExtOp, operands ...Word) {
	d.words = d.appendInst(d.words[:0], id, op, operands)
	d.Note(module.Inst{Op: spec.OpExtInst, Operands: d.words})
}

// described returns the node whose instruction stands for md, or NoMD if none does.
func (d *describer) described(md ir.MD) ir.MD {
	if d.format == OpenCL {
		// Drivers built on Khronos's translator read an operand more of this set's DebugImportedEntity
		// than it has, and crash. So only what is imported is described.
		md = d.follow(md, ir.FieldEntity, func(md ir.MD) bool { return d.Node(md).Kind != ir.DIImportedEntity })
	}
	switch n := d.Node(md); n.Kind {
	case ir.DIGlobalVariableExpression:
		return d.ofKind(n.Ref(ir.FieldVar), ir.DIGlobalVariable)
	case ir.DIFile, ir.DICompileUnit, ir.DISubprogram, ir.DILexicalBlock, ir.DINamespace, ir.DIModule, ir.DICommonBlock,
		ir.DIGlobalVariable, ir.DILocalVariable, ir.DILocation, ir.DIImportedEntity:
		return md
	}
	if d.states[md].owner != ir.NoMD {
		return md
	}
	return d.resolveType(md)
}

func (e *encoder) ofKind(md ir.MD, kind ir.NodeKind) ir.MD {
	if e.Node(md).Kind != kind {
		return ir.NoMD
	}
	return md
}

func (d *describer) build(md ir.MD) inst {
	switch d.Node(md).Kind {
	case ir.DICompileUnit:
		return d.compileUnit(md)
	case ir.DISubprogram:
		return d.subprogram(md)
	case ir.DILexicalBlock:
		return newInst(spec.DebugLexicalBlock, d.placeAndParent(md))
	case ir.DINamespace, ir.DIModule, ir.DICommonBlock:
		// DebugModuleINTEL is no choice: drivers and the grammar disagree on the order of its operands.
		return newInst(spec.DebugLexicalBlock, d.placeAndParent(md), d.name(md))
	case ir.DILocation:
		return d.inlinedAt(md)
	case ir.DIGlobalVariable:
		return d.globalVariable(md)
	case ir.DILocalVariable:
		return d.localVariable(md)
	case ir.DIImportedEntity:
		return d.importedEntity(md)
	case ir.DITemplateTypeParameter, ir.DITemplateValueParameter:
		return d.templateParameter(md)
	case ir.DIDerivedType:
		return d.derivedType(md)
	case ir.DICompositeType:
		return d.compositeType(md)
	case ir.DISubroutineType:
		return d.functionType(md)
	}
	return d.basicType(md)
}
