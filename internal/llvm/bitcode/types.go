package bitcode

// The type table. Where pointers are typed, a type may name a struct that comes later, so the
// records are stored first and turned into types on demand.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxLanes limits vectors, since one small record can fill every lane of a constant.
const maxLanes = 1 << 16

type typeTable struct {
	records []typeRecord
	ops     []uint64
	hints   []ir.Type // by number, once known; nil unless pointers are typed
}

type typeRecord struct {
	code       bitstream.Code
	pos        diag.Pos
	start, end uint32 // in typeTable.ops
	name       string
}

var plainTypes = [...]ir.Type{
	typeVoid: ir.Void, typeFloat: ir.Float, typeDouble: ir.Double, typeLabel: ir.Label, typeHalf: ir.Half,
	typeX86FP80: ir.X86FP80, typeFP128: ir.FP128, typePPCFP128: ir.PPCFP128, typeMetadata: ir.Metadata,
	typeToken: ir.Token, typeBFloat: ir.BFloat,
}

func (d *decoder) typeAt(number uint64) ir.Type {
	if number >= uint64(len(d.types)) {
		d.undefined("type", number)
	}
	return d.types[number]
}

func (d *decoder) takeType() ir.Type { return d.typeAt(d.Take()) }

func (m *moduleDecoder) readTypes(block bitstream.Block) {
	if m.types != nil {
		m.Malformed("the module has two type tables")
	}
	table, name, hasTypedPointers := &m.typeTable, "", false
	for code := range m.Records(block) {
		switch code {
		case typeCount:
			table.records = make([]typeRecord, 0, min(m.Take(), uint64(block.Bytes())))
		case typeName:
			name = m.text(m.Rest())
		default:
			m.checkTypeRecord(code)
			record := typeRecord{code: code, pos: m.Pos(), start: uint32(len(table.ops))}
			table.ops = append(table.ops, m.Ops...)
			record.end = uint32(len(table.ops))
			if code == typeNamedStruct || code == typeOpaque || code == typeTarget {
				record.name, name = name, ""
			}
			table.records = append(table.records, record)
			hasTypedPointers = hasTypedPointers || code == typeTypedPointer
		}
	}
	m.types = make([]ir.Type, len(table.records))
	for number := range m.types {
		m.resolveType(uint64(number), 1)
	}
	if hasTypedPointers {
		table.hints = make([]ir.Type, len(m.types))
	}
}

// checkTypeRecord checks all but the types that the current record names.
func (m *moduleDecoder) checkTypeRecord(code bitstream.Code) {
	switch code {
	case typeInteger, typeByte:
		if bits := m.Take(); bits == 0 || bits > ir.MaxIntBits {
			m.Malformed("an integer type has %d bits", bits)
		}
	case typeTypedPointer:
		m.addrSpace(m.TakeMany(2)[1])
	case typePointer:
		m.addrSpace(m.Take())
	case typeVector:
		if lanes := m.TakeMany(2)[0]; m.Optional() != 0 {
			m.unsupported("a scalable vector")
		} else if lanes == 0 || lanes > maxLanes {
			diag.Fail(m.Pos(), "a vector has %d lanes; the limit is 1 to %d", lanes, maxLanes)
		}
	case typeArray, typeFunction:
		m.TakeMany(2)
	case typeStruct, typeNamedStruct:
		m.Take()
	case typeTarget:
		m.TakeMany(m.Take())
		for _, n := range m.Rest() {
			if n > math.MaxUint32 {
				m.Malformed("a parameter of a target type has more than 32 bits")
			}
		}
	case typeX86AMX:
		m.unsupported("the type x86_amx")
	case typeOpaque, typeX86MMX:
	default:
		if int(code) >= len(plainTypes) || plainTypes[code] == ir.NoType {
			m.unknown("type record", uint64(code))
		}
	}
}

// resolveType returns a type that is within depth-1 others. The limit on depth also ends a cycle.
func (m *moduleDecoder) resolveType(number uint64, depth int) ir.Type {
	if m.types[number] == ir.NoType {
		m.types[number] = m.buildType(number, depth, (*moduleDecoder).resolveType)
	}
	return m.types[number]
}

// buildType makes the type of a record, with each part that it names from resolve.
func (m *moduleDecoder) buildType(number uint64, depth int, resolve func(*moduleDecoder, uint64, int) ir.Type) ir.Type {
	record := &m.typeTable.records[number]
	ops := m.typeTable.ops[record.start:record.end]
	info := ir.TypeInfo{Name: record.name}
	var elem, members []uint64
	switch record.code {
	case typeInteger, typeByte:
		return m.Int(uint32(ops[0]))
	case typePointer:
		return m.Pointer(ir.AddrSpace(ops[0]))
	case typeTypedPointer:
		return m.Pointer(ir.AddrSpace(ops[1]))
	case typeX86MMX:
		return m.Vector(ir.I64, 1)
	case typeArray:
		info.Kind, info.Len, elem = ir.KindArray, ops[0], ops[1:2]
	case typeVector:
		info.Kind, info.Len, elem = ir.KindVector, ops[0], ops[1:2]
	case typeStruct, typeNamedStruct:
		info.Kind, info.Packed, members = ir.KindStruct, ops[0] != 0, ops[1:]
	case typeOpaque:
		info.Kind, info.Opaque = ir.KindStruct, true
	case typeFunction:
		info.Kind, info.Variadic, elem, members = ir.KindFunc, ops[0] != 0, ops[1:2], ops[2:]
	case typeTarget:
		info.Kind, members = ir.KindTarget, ops[1:1+ops[0]]
		for _, n := range ops[1+ops[0]:] {
			info.Ints = append(info.Ints, uint32(n))
		}
	default:
		return plainTypes[record.code]
	}

	part := func(number uint64, isElem bool) ir.Type {
		m.checkPart(record, number, depth)
		t := resolve(m, number, depth+1)
		if !canHold(info.Kind, m.Kind(t), isElem) {
			m.MalformedAt(record.pos, "a type cannot have %s as a part", m.TypeString(t))
		}
		return t
	}
	for _, number := range elem {
		info.Elem = part(number, true)
	}
	info.Members = make([]ir.Type, len(members))
	for i, number := range members {
		info.Members[i] = part(number, false)
	}
	return m.internType(record, info)
}

func (m *moduleDecoder) checkPart(record *typeRecord, number uint64, depth int) {
	if number >= uint64(len(m.types)) {
		m.MalformedAt(record.pos, "type %d is not defined", number)
	}
	if depth >= ir.MaxDepth {
		tooDeep(record.pos, "a type")
	}
}

func (m *moduleDecoder) internType(record *typeRecord, info ir.TypeInfo) ir.Type {
	t := m.Intern(info)
	if m.Info(t).Depth > ir.MaxDepth {
		tooDeep(record.pos, "a type")
	}
	return t
}

// canHold reports whether a kind of type may have a part of another kind, as its Elem or as a member.
func canHold(whole, part ir.TypeKind, isElem bool) bool {
	switch {
	case part == ir.KindInt, part == ir.KindFloat, part == ir.KindPointer, part == ir.KindTarget, whole == ir.KindTarget:
		return true
	case whole == ir.KindVector:
		return false
	case part == ir.KindVoid:
		return whole == ir.KindFunc && isElem
	case part == ir.KindToken:
		return whole == ir.KindFunc
	case part == ir.KindLabel, part == ir.KindMetadata:
		return whole == ir.KindFunc && !isElem
	}
	return part != ir.KindFunc
}

// hintsOf returns the Hints of a global whose type has a valid number.
func (m *moduleDecoder) hintsOf(number uint64) ir.Type {
	if m.typeTable.hints == nil {
		return ir.NoType
	}
	if hints := m.resolveHint(number, 1); hints != m.types[number] {
		return hints
	}
	return ir.NoType
}

// resolveHint returns a type with its pointers typed. It stops at identified structs, which alone
// can lead back to themselves.
func (m *moduleDecoder) resolveHint(number uint64, depth int) ir.Type {
	hint, record := &m.typeTable.hints[number], &m.typeTable.records[number]
	switch {
	case *hint != ir.NoType:
	case record.code == typeNamedStruct:
		*hint = m.types[number]
	case record.code == typeTypedPointer:
		pointee := m.typeTable.ops[record.start]
		m.checkPart(record, pointee, depth)
		info := *m.Info(m.types[number])
		info.Elem = m.resolveHint(pointee, depth+1)
		*hint = m.internType(record, info)
	default:
		*hint = m.buildType(number, depth, (*moduleDecoder).resolveHint)
	}
	return *hint
}
