package debuginfo

// Types other than records.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// typeNode returns the type that stands for md, which is its base if SPIR-V has nothing like it.
// The validator allows a typedef of basic types alone.
func (e *encoder) typeNode(md ir.MD) ir.MD {
	return e.follow(md, ir.FieldBaseType, func(md ir.MD) bool {
		switch e.Node(md).Kind {
		case ir.DIBasicType, ir.DIStringType, ir.DICompositeType, ir.DISubroutineType:
			return true
		case ir.DIDerivedType:
			tag := e.tag(md)
			_, isPointer := pointerFlags.of(tag)
			_, isQualifier := qualifiers.of(tag)
			return isPointer || isQualifier || tag == tagPointerToMember ||
				e.isTypedef(md) && e.Node(e.withoutTypedefs(md)).Kind == ir.DIBasicType
		}
		return false
	})
}

func (e *encoder) isTypedef(md ir.MD) bool {
	return e.tag(md) == tagTypedef || e.tag(md) == tagTemplateAlias
}

func (e *encoder) withoutTypedefs(md ir.MD) ir.MD {
	return e.follow(md, ir.FieldBaseType, func(md ir.MD) bool { return !e.isTypedef(md) })
}

// typeName returns the name of a record or an enumeration, or else that of its first typedef.
func (d *describer) typeName(md ir.MD) []Word {
	if d.TextField(md, ir.FieldName) == "" {
		return d.name(d.states[md].typedef)
	}
	return d.name(md)
}

// resolveType is typeNode, and lets a typedef that it passes over name its base.
func (d *describer) resolveType(md ir.MD) ir.MD {
	if s := &d.states[d.withoutTypedefs(md)]; d.isTypedef(md) && s.typedef == ir.NoMD {
		s.typedef = d.follow(md, ir.FieldBaseType, func(md ir.MD) bool { return !d.isTypedef(d.Node(md).Ref(ir.FieldBaseType)) })
	}
	return d.typeNode(md)
}

// plainNode returns a type without its typedefs and qualifiers.
func (e *encoder) plainNode(md ir.MD) ir.MD {
	return e.follow(md, ir.FieldBaseType, func(md ir.MD) bool {
		_, isPointer := pointerFlags.of(e.tag(md))
		return e.Node(md).Kind != ir.DIDerivedType || isPointer || e.tag(md) == tagPointerToMember
	})
}

// basicNode is plainNode for a basic type, and gives NoMD for any other.
func (e *encoder) basicNode(md ir.MD) ir.MD { return e.ofKind(e.plainNode(md), ir.DIBasicType) }

// typeID returns a debug type. Where an operand must be one, void is a basic type of no size.
func (d *describer) typeID(md ir.MD) Word {
	if id := d.need(d.resolveType(md)); id != 0 {
		return id
	}
	return d.declare(spec.DebugTypeBasic, d.basicOperands(ir.NoMD, "void")...)
}

func (d *describer) typeOf(md ir.MD, key ir.FieldKey) Word { return d.typeID(d.Node(md).Ref(key)) }

// amount returns a size or an offset in bits, or a count, which both sets have as a constant.
func (d *describer) amount(n uint64) Word {
	if id := d.integer(n, false); id != 0 {
		return id
	}
	return d.U32(0)
}

func (d *describer) basicType(md ir.MD) inst {
	return inst{spec.DebugTypeBasic, d.basicOperands(md, d.TextField(md, ir.FieldName))}
}

func (d *describer) basicOperands(md ir.MD, name string) []Word {
	encoding, _ := encodings.of(d.NumField(md, ir.FieldEncoding))
	operands := []Word{d.text(name), d.amount(d.NumField(md, ir.FieldSize)), d.number(uint64(encoding))}
	if d.format == NonSemantic {
		operands = append(operands, d.flags(md, 0))
	}
	return operands
}

func (d *describer) derivedType(md ir.MD) inst {
	tag := d.tag(md)
	switch {
	case tag == tagInheritance:
		return d.inheritance(md)
	case d.isDataMember(md):
		return d.member(md)
	case d.isTypedef(md):
		return inst{spec.DebugTypedef, d.heading(md, d.typeID(d.withoutTypedefs(md)))}
	}
	base := d.typeOf(md, ir.FieldBaseType)
	if more, isPointer := pointerFlags.of(tag); isPointer {
		class := d.host.DebugStorageClass(d.NumField(md, ir.FieldDwarfAddressSpace))
		return inst{spec.DebugTypePointer, []Word{base, d.number(uint64(class)), d.flags(md, more)}}
	}
	if qualifier, ok := qualifiers.of(tag); ok {
		return inst{spec.DebugTypeQualifier, []Word{base, d.number(uint64(qualifier))}}
	}
	return inst{spec.DebugTypePtrToMember, []Word{base, d.typeID(d.plainNode(d.Node(md).Ref(ir.FieldExtraData)))}}
}

func (d *describer) functionType(md ir.MD) inst {
	operands := []Word{d.flags(md, 0), d.Type(ir.Void)}
	for i, t := range d.list(md, ir.FieldTypes) {
		switch {
		case t == ir.NoMD: // The result is void, or further arguments may follow.
		case i == 0:
			operands[1] = d.typeID(t)
		default:
			operands = append(operands, d.typeID(t))
		}
	}
	return inst{spec.DebugTypeFunction, operands}
}

func (d *describer) compositeType(md ir.MD) inst {
	switch d.tag(md) {
	case tagArray:
		return d.array(md)
	case tagEnumeration:
		return d.enumeration(md)
	}
	return d.record(md)
}

// maxVectorLanes is all that the validator allows a DebugTypeVector. A longer vector becomes an array.
const maxVectorLanes = 4

func (d *describer) array(md ir.MD) inst {
	base, ranges := d.Node(md).Ref(ir.FieldBaseType), d.list(md, ir.FieldElements)
	if len(ranges) == 0 {
		ranges = []ir.MD{ir.NoMD}
	}
	if lanes := d.length(ranges[0]); d.NumField(md, ir.FieldFlags)&flagVector != 0 &&
		len(ranges) == 1 && 0 < lanes && lanes <= maxVectorLanes && d.basicNode(base) != ir.NoMD {
		return inst{spec.DebugTypeVector, []Word{d.typeID(d.basicNode(base)), d.number(lanes)}}
	}
	operands := []Word{d.typeID(base)}
	for _, subrange := range ranges {
		operands = append(operands, d.count(subrange))
	}
	return inst{spec.DebugTypeArray, operands}
}

// bound returns a field of a subrange if it is a constant.
func (d *describer) bound(subrange ir.MD, key ir.FieldKey) (n int64, ok bool) {
	field, present := d.Node(subrange).Field(key)
	if ops := d.Node(field.Ref).Ops; len(ops) == 2 && (ops[0] == opConstS || ops[0] == opConstU) {
		return int64(ops[1]), true
	}
	return int64(d.NumField(subrange, key)), present && (field.Ref == ir.NoMD || d.Node(field.Ref).Kind == ir.MDValue)
}

// length returns the number of elements in a subrange, or 0 if that is not a constant.
func (d *describer) length(subrange ir.MD) uint64 {
	if count, ok := d.bound(subrange, ir.FieldCount); ok {
		return uint64(max(count, 0))
	}
	upper, hasUpper := d.bound(subrange, ir.FieldUpperBound)
	lower, hasLower := d.bound(subrange, ir.FieldLowerBound)
	if _, stated := d.Node(subrange).Field(ir.FieldLowerBound); !stated {
		lower, hasLower = 1, true // as in Fortran, since languages that count from 0 state a count
	}
	if !hasUpper || !hasLower {
		return 0
	}
	return uint64(max(upper-lower+1, 0))
}

// count returns the length of an array: a constant, or a variable of an unsigned type. For one that
// is not known, the non-semantic set has 0; the other allows no 0, so it gets 1, as in old C.
func (d *describer) count(subrange ir.MD) Word {
	variable := d.Node(subrange).Ref(ir.FieldCount)
	if n := d.Node(variable); n.Kind == ir.DILocalVariable || n.Kind == ir.DIGlobalVariable {
		t := d.ofKind(n.Ref(ir.FieldType), ir.DIBasicType)
		encoding, _ := encodings.of(d.NumField(t, ir.FieldEncoding))
		if size := d.NumField(t, ir.FieldSize); encoding == spec.DebugBaseTypeAttributeEncodingUnsigned && (size == 32 || size == 64) {
			if id := d.need(variable); id != 0 {
				return id
			}
		}
	}
	return d.positive(d.length(subrange), d.format == OpenCL)
}

// positive is amount, with 1 in place of what is 0 in its low word if that is not allowed.
func (d *describer) positive(n uint64, required bool) Word {
	id := d.amount(n)
	if required && (uint32(n) == 0 || id == d.U32(0)) {
		return d.U32(1)
	}
	return id
}

func (d *describer) enumeration(md ir.MD) inst {
	const sizeOfInt = 32
	underlying := d.need(d.typeNode(d.Node(md).Ref(ir.FieldBaseType)))
	if underlying == 0 {
		underlying = d.none()
	}
	size := d.NumField(md, ir.FieldSize)
	if size == 0 {
		size = sizeOfInt
	}
	operands := append(append(d.typeName(md), underlying), d.placeAndParent(md)...)
	operands = append(operands, d.positive(size, true), d.flags(md, 0))
	for _, enumerator := range d.list(md, ir.FieldElements) {
		if value := d.integer(d.NumField(enumerator, ir.FieldValue), size <= sizeOfInt || d.format == NonSemantic); value != 0 {
			operands = append(operands, value, d.textOf(enumerator, ir.FieldName))
		}
	}
	return inst{spec.DebugTypeEnum, operands}
}
