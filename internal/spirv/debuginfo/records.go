package debuginfo

// Structs, classes and unions, and the parameters of templates.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (e *encoder) isDataMember(md ir.MD) bool {
	return e.Node(md).Kind == ir.DIDerivedType && (e.tag(md) == tagMember || e.tag(md) == tagStaticMember)
}

// baseOf returns the struct or class that an inheritance names, or NoMD.
func (e *encoder) baseOf(md ir.MD) ir.MD {
	if e.Node(md).Kind == ir.DIDerivedType && e.tag(md) == tagInheritance {
		if base := e.plainNode(e.Node(md).Ref(ir.FieldBaseType)); e.isRecord(base) && e.tag(base) != tagUnion {
			return base
		}
	}
	return ir.NoMD
}

// recordOperands returns all but the members.
func (d *describer) recordOperands(md ir.MD, parent, size Word, more spec.DebugInfoFlagsEnum) []Word {
	tag := spec.DebugCompositeTypeStructure
	switch d.tag(md) {
	case tagClass:
		tag = spec.DebugCompositeTypeClass
	case tagUnion:
		tag = spec.DebugCompositeTypeUnion
	}
	operands := append(append(d.typeName(md), d.number(uint64(tag))), d.place(md)...)
	return append(operands, parent, d.textOf(md, ir.FieldIdentifier), size, d.flags(md, more))
}

// forward returns a declaration of a record without its members, and writes it if it is the first to ask.
func (d *describer) forward(md ir.MD) Word {
	id := d.symbol(md, forwardDeclaration)
	if s := &d.states[md]; !s.declared {
		s.declared = true
		scope := d.lexicalScope(d.Node(md).Ref(ir.FieldScope))
		if scope == ir.NoMD || !d.states[scope].written {
			scope = d.unit
		}
		d.write(id, spec.DebugTypeComposite, d.recordOperands(md, d.symbol(scope, itself), d.none(), spec.DebugInfoFlagsFlagFwdDecl)...)
	}
	return id
}

func (d *describer) record(md ir.MD) inst {
	size := d.none()
	if d.NumField(md, ir.FieldFlags)&flagForward == 0 {
		size = d.amount(d.NumField(md, ir.FieldSize))
	}
	operands := d.recordOperands(md, d.parent(md), size, 0)
	for _, element := range d.list(md, ir.FieldElements) {
		if !d.isDataMember(element) && (d.baseOf(element) == ir.NoMD || d.tag(md) == tagUnion) {
			d.later = append(d.later, element) // A method or a type, which names the record as its parent.
			continue
		}
		if s := &d.states[element]; s.owner == ir.NoMD {
			s.owner = md
		}
		if d.format == NonSemantic {
			operands = append(operands, optional(d.need(element))...)
		} else {
			operands, d.later = append(operands, d.symbol(element, itself)), append(d.later, element)
		}
	}
	return inst{spec.DebugTypeComposite, operands}
}

// owner returns the operand by which only OpenCL.DebugInfo.100 names the record of a member.
func (d *describer) owner(member ir.MD) []Word {
	if d.format == NonSemantic {
		return nil
	}
	return []Word{d.need(d.states[member].owner)}
}

func (d *describer) member(md ir.MD) inst {
	const flagStatic = spec.DebugInfoFlagsFlagStaticMember
	layout := []Word{d.amount(d.NumField(md, ir.FieldOffset)), d.amount(d.NumField(md, ir.FieldSize)), d.flags(md, 0)}
	if flags.ofBits(d.NumField(md, ir.FieldFlags))&flagStatic != 0 { // The extra data of a bit field is no value.
		layout = append(layout, optional(d.constantIn(d.Node(md).Ref(ir.FieldExtraData)))...)
	}
	return newInst(spec.DebugTypeMember, append(d.name(md), d.typeOf(md, ir.FieldBaseType)), d.place(md), d.owner(md), layout)
}

// inheritance is a member with the name of the base in the non-semantic set. The validator holds that
// set's DebugTypeInheritance to the operands of the other, and so refuses every one.
func (d *describer) inheritance(md ir.MD) inst {
	base := d.baseOf(md)
	layout := []Word{d.amount(d.NumField(md, ir.FieldOffset)), d.amount(d.NumField(base, ir.FieldSize)), d.flags(md, 0)}
	if d.format == NonSemantic {
		return newInst(spec.DebugTypeMember, append(d.typeName(base), d.need(base)), d.place(base), layout)
	}
	return newInst(spec.DebugTypeInheritance, d.owner(md), []Word{d.need(base)}, layout)
}

// constantIn returns the number that metadata holds, or 0 if it holds none that the module can have.
func (d *describer) constantIn(md ir.MD) Word {
	v := d.Node(md).Value
	if n, isInteger := d.Sint(v); isInteger && d.ConstType(v) == ir.I1 {
		return d.U32(uint32(n & 1))
	} else if isInteger {
		return d.integer(uint64(n), d.Info(d.ConstType(v)).Bits <= 32)
	}
	if d.ConstKind(v) == ir.ConstFloat && d.ConstType(v) == ir.Float {
		return d.Constant(v)
	}
	return 0
}

// templateOf returns the operands of the DebugTypeTemplate that follows a record or a function, if any does.
func (d *describer) templateOf(md ir.MD) []Word {
	parameters := d.list(md, ir.FieldTemplateParams)
	if len(parameters) == 0 || !d.isRecord(md) && !isDefinition(d.Context, md) {
		return nil
	}
	if operands := d.appendParameters(nil, parameters); operands != nil {
		return append([]Word{d.symbol(md, itself)}, operands...)
	}
	return nil
}

// appendParameters lists those of a pack in its place, since a DebugTypeTemplate takes no pack.
func (d *describer) appendParameters(operands []Word, parameters []ir.MD) []Word {
	for _, md := range parameters {
		items := []ir.MD{md}
		if d.tag(md) == tagTemplatePack {
			items = d.list(md, ir.FieldValue)
		}
		for _, item := range items {
			if kind := d.Node(item).Kind; kind == ir.DITemplateTypeParameter || kind == ir.DITemplateValueParameter {
				operands = append(operands, optional(d.need(item))...)
			}
		}
	}
	return operands
}

func (d *describer) templateParameter(md ir.MD) inst {
	if d.tag(md) == tagTemplateTemplate {
		return newInst(spec.DebugTypeTemplateTemplateParameter, append(d.name(md), d.textOf(md, ir.FieldValue)), d.place(md))
	}
	value := d.constantIn(d.Node(md).Ref(ir.FieldValue))
	if value == 0 {
		value = d.none()
	}
	return newInst(spec.DebugTypeTemplateParameter, append(d.name(md), d.typeOf(md, ir.FieldType), value), d.place(md))
}
