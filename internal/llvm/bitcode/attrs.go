package bitcode

// Attributes come in groups, each for a function, a result or one parameter. A list names its groups.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// How an attribute of a group is stored.
const (
	formFlag        = 0
	formInteger     = 1
	formKey         = 3
	formKeyAndValue = 4
	formWithoutType = 5
	formWithType    = 6
	formRange       = 7
	formRanges      = 8
)

// The attributes with a number that we keep.
const (
	attrAlign           = 1
	attrDereferenceable = 41
	attrMemory          = 86
	attrCaptures        = 102
)

// flagAttrs is indexed by the number of an attribute.
var flagAttrs = [...]ir.Attr{
	2: ir.AlwaysInline, 3: ir.ByVal, 4: ir.InlineHint, 9: ir.NoAlias, 10: ir.NoBuiltin, 11: ir.NoCapture,
	12: ir.NoDuplicate, 14: ir.NoInline, 17: ir.NoReturn, 18: ir.NoUnwind, 20: ir.ReadNone, 21: ir.ReadOnly,
	24: ir.SignExt, 29: ir.StructRet, 34: ir.ZeroExt, 37: ir.OptNone, 43: ir.Convergent, 52: ir.WriteOnly,
	54: ir.StrictFP, 61: ir.WillReturn, 69: ir.ByRef, 77: ir.ElementType,
}

// What a group is for. Any other number is that of a parameter, from 1.
const (
	ofResult   = 0
	ofFunction = math.MaxUint32
)

type attrGroup struct {
	of    uint64
	attrs ir.Attrs
}

func (d *decoder) attrList(number uint64) *ir.AttrList {
	return lookupOptional(d, d.attrLists, number, "attribute list")
}

// readAttrGroups stores the groups in which we keep anything.
func (m *moduleDecoder) readAttrGroups(block bitstream.Block) {
	m.attrGroups = map[uint64]attrGroup{}
	for range m.Records(block) {
		number, group := m.Take(), attrGroup{of: m.Take()}
		a := &group.attrs
		for m.Left() > 0 {
			m.takeAttr(a)
		}
		if a.Flags != 0 || a.Align != 0 || a.Dereferenceable != 0 || a.Strings != nil {
			a.Strings = slices.Clip(a.Strings)
			m.attrGroups[number] = group
		}
	}
}

func (m *moduleDecoder) takeAttr(a *ir.Attrs) {
	switch form := m.Take(); form {
	case formFlag, formWithoutType, formWithType:
		var flag ir.Attr
		if number := m.Take(); number < uint64(len(flagAttrs)) {
			flag = flagAttrs[number]
		}
		a.Flags |= flag
		if form == formWithType {
			if t := m.takeType(); flag&ir.TypedAttrs != 0 {
				a.Type = t
			}
		} else if flag&ir.TypedAttrs != 0 {
			m.unknown("form of attribute", form)
		}
	case formInteger:
		m.setIntegerAttr(a, m.Take(), m.Take())
	case formKey:
		a.Strings = append(a.Strings, ir.StringAttr{Key: m.takeCString()})
	case formKeyAndValue:
		a.Strings = append(a.Strings, ir.StringAttr{Key: m.takeCString(), Value: m.takeCString()})
	case formRange:
		m.Take()
		m.skipRange(m.Take())
	case formRanges:
		m.Take()
		for count, bits := m.Take(), m.Take(); count > 0; count-- {
			m.skipRange(bits)
		}
	default:
		m.unknown("form of attribute", form)
	}
}

func (m *moduleDecoder) setIntegerAttr(a *ir.Attrs, number, value uint64) {
	switch number {
	case attrAlign:
		if a.Align = m.alignment(uint64(ir.AlignOf(value))); a.Align.Bytes() != value {
			m.badAlignment()
		}
	case attrDereferenceable:
		a.Dereferenceable = value
	case attrMemory:
		const readBits = 0x00555555_55555555 // Each location has two bits; the top byte is a version.
		a.Flags |= llvm.MemoryAttr(value&readBits != 0, value>>1&readBits != 0)
	case attrCaptures:
		if value == 0 {
			a.Flags |= ir.NoCapture
		}
	}
}

func (m *moduleDecoder) takeCString() string {
	chars := m.TakeMany(uint64(slices.Index(m.Ops[len(m.Ops)-m.Left():], 0)))
	m.Take()
	return m.text(chars)
}

// skipRange steps over the two bounds of a range of integers.
func (d *decoder) skipRange(bits uint64) {
	words := uint64(2)
	if bits > 64 {
		counts := d.Take()
		words = counts&math.MaxUint32 + counts>>32
	}
	d.TakeMany(words)
}

func (m *moduleDecoder) readAttrLists(block bitstream.Block) {
	// A list has an item for each parameter up to its last, which one small operand names.
	budget := 1<<20 + 8*uint64(block.Bytes())
	for range m.Records(block) {
		var list ir.AttrList
		isEmpty, params := true, uint64(0)
		for _, number := range m.Ops {
			if group, ok := m.attrGroups[number]; ok && group.of != ofFunction {
				params = max(params, group.of)
			}
		}
		if params > budget {
			diag.Fail(m.Pos(), "the attributes of parameter %d exceed the limit for a file of this size", params)
		}
		if budget -= params; params > 0 {
			list.Params = make([]ir.Attrs, params)
		}
		for _, number := range m.Ops {
			switch group, ok := m.attrGroups[number]; {
			case !ok:
				continue
			case group.of == ofFunction:
				list.Func = group.attrs
			case group.of == ofResult:
				list.Result = group.attrs
			default:
				list.Params[group.of-1] = group.attrs
			}
			isEmpty = false
		}
		if m.attrLists = append(m.attrLists, nil); !isEmpty {
			m.attrLists[len(m.attrLists)-1] = new(list)
		}
	}
}
