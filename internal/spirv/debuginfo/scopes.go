package debuginfo

// Units, functions, and the variables and imports in them.

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (d *describer) textOf(md ir.MD, key ir.FieldKey) Word { return d.text(d.TextField(md, key)) }

func (d *describer) name(md ir.MD) []Word { return []Word{d.textOf(md, ir.FieldName)} }

// flags returns the operand Flags of a node, with further ones.
func (d *describer) flags(md ir.MD, more spec.DebugInfoFlagsEnum) Word {
	return d.number(uint64(flags.ofBits(d.NumField(md, ir.FieldFlags)) | more))
}

// parent returns the scope that a node is in. A non-semantic record is not waited for, since its
// members may need the node whole.
func (d *describer) parent(md ir.MD) Word {
	scope := d.lexicalScope(d.Node(md).Ref(ir.FieldScope))
	if scope == ir.NoMD {
		scope = d.ofKind(d.Node(md).Ref(ir.FieldUnit), ir.DICompileUnit)
	}
	if d.format == NonSemantic && d.isRecord(scope) && !d.states[scope].written && d.typeNode(md) == md {
		d.later = append(d.later, scope)
		return d.forward(scope)
	}
	if id := d.need(scope); id != 0 {
		return id
	}
	return d.symbol(d.unit, itself)
}

func (d *describer) placeAndParent(md ir.MD) []Word { return append(d.place(md), d.parent(md)) }

// heading returns the operands that most declarations start with: Name, Type, Source, Line, Column, Parent.
func (d *describer) heading(md ir.MD, t Word) []Word {
	return append(append(d.name(md), t), d.placeAndParent(md)...)
}

func (d *describer) compileUnit(md ir.MD) inst {
	version := uint64(1 << 16) // 1.0
	if d.format == NonSemantic {
		version = 100
	}
	language, _ := languages.of(d.NumField(md, ir.FieldLanguage))
	return inst{spec.DebugCompilationUnit,
		[]Word{d.number(version), d.number(d.dwarfVersion()), d.source(d.fileOf(md)), d.number(uint64(language))}}
}

func (d *describer) dwarfVersion() uint64 {
	const llvmDefault = 4
	for _, flag := range d.info.source.NamedNodes("llvm.module.flags") {
		if version, ok := d.UintItem(flag, 2); ok && d.TextItem(flag, 1) == "Dwarf Version" {
			return version
		}
	}
	return llvmDefault
}

// describeFunction writes what the body of a function names.
func (d *describer) describeFunction(f *function) {
	if unit := d.ofKind(d.Node(f.subprogram).Ref(ir.FieldUnit), ir.DICompileUnit); unit != ir.NoMD {
		d.describe(unit)
		d.unit = unit
	}
	d.describe(f.subprogram)
	d.describe(f.uses...)
	if f.isEntry && f.subprogram != ir.NoMD && d.format == NonSemantic {
		d.write(d.Temp(), spec.DebugEntryPoint, d.symbol(f.subprogram, itself), d.symbol(d.unit, itself),
			d.textOf(d.unit, ir.FieldProducer), d.textOf(d.unit, ir.FieldFlags))
	}
}

func (d *describer) subprogram(md ir.MD) inst {
	n := d.Node(md)
	signature := d.need(d.ofKind(n.Ref(ir.FieldType), ir.DISubroutineType))
	if signature == 0 {
		signature = d.declare(spec.DebugTypeFunction, d.number(0), d.Type(ir.Void))
	}
	operands := append(d.heading(md, signature),
		d.textOf(md, ir.FieldLinkageName), d.flags(md, subprogramFlags.ofBits(d.NumField(md, ir.FieldSPFlags))))
	if !isDefinition(d.Context, md) {
		return inst{spec.DebugFunctionDeclaration, operands}
	}
	operands = append(operands, d.number(d.NumField(md, ir.FieldScopeLine)))
	if f := d.info.owners[md]; d.format == OpenCL && f != nil && f.id != 0 {
		operands = append(operands, f.id)
	} else if d.format == OpenCL {
		operands = append(operands, d.none())
	}
	if declaration := d.ofKind(n.Ref(ir.FieldDeclaration), ir.DISubprogram); !isDefinition(d.Context, declaration) {
		operands = append(operands, optional(d.need(declaration))...)
	}
	return inst{spec.DebugFunction, operands}
}

func (d *describer) inlinedAt(md ir.MD) inst {
	outer := d.need(d.ofKind(d.Node(md).Ref(ir.FieldInlinedAt), ir.DILocation))
	return newInst(spec.DebugInlinedAt, []Word{d.number(d.NumField(md, ir.FieldLine)), d.parent(md)}, optional(outer))
}

func (d *describer) localVariable(md ir.MD) inst {
	operands := append(d.heading(md, d.typeOf(md, ir.FieldType)), d.flags(md, 0))
	if argument := d.NumField(md, ir.FieldArg); argument != 0 {
		operands = append(operands, d.number(argument))
	}
	return inst{spec.DebugLocalVariable, operands}
}

// A definition is where the value of a global variable is.
type definition struct {
	global     *ir.Global // nil if it has no memory
	expression ir.MD
}

func (d *describer) findVariables() {
	d.variables = map[ir.MD]definition{}
	add := func(md ir.MD, g *ir.Global) {
		if variable := d.described(md); d.Node(variable).Kind == ir.DIGlobalVariable {
			d.variables[variable] = definition{g, d.Node(md).Ref(ir.FieldExpr)}
		}
	}
	for _, unit := range d.info.units {
		for _, md := range d.list(unit, ir.FieldGlobals) {
			add(md, nil)
		}
	}
	for _, g := range d.info.source.Globals {
		for _, attachment := range g.Metadata {
			if attachment.Kind == "dbg" && g.Kind == ir.Variable {
				add(attachment.Node, g)
			}
		}
	}
}

// valueOf returns the variable or the constant that a global variable is.
func (d *describer) valueOf(md ir.MD) Word {
	def := d.variables[md]
	ops := d.Node(def.expression).Ops
	switch {
	case def.global != nil && isPlainAddress(ops):
		if id := d.host.VariableID(def.global); id != 0 {
			return id
		}
	case len(ops) == 3 && (ops[0] == opConstU || ops[0] == opConstS) && ops[2] == opStackValue:
		if id := d.integer(ops[1], d.NumField(d.basicNode(d.Node(md).Ref(ir.FieldType)), ir.FieldSize) <= 32); id != 0 {
			return id
		}
	}
	return d.none()
}

func (d *describer) globalVariable(md ir.MD) inst {
	var more spec.DebugInfoFlagsEnum
	if d.NumField(md, ir.FieldIsLocal) != 0 {
		more |= spec.DebugInfoFlagsFlagIsLocal
	}
	if d.NumField(md, ir.FieldIsDefinition) != 0 {
		more |= spec.DebugInfoFlagsFlagIsDefinition
	}
	operands := append(d.heading(md, d.typeOf(md, ir.FieldType)), d.textOf(md, ir.FieldLinkageName), d.valueOf(md), d.flags(md, more))

	member := d.Node(md).Ref(ir.FieldDeclaration)
	if record := d.Node(member).Ref(ir.FieldScope); d.isRecord(record) && d.isDataMember(member) {
		if d.need(record); d.states[member].owner != ir.NoMD {
			operands = append(operands, optional(d.need(member))...)
		}
	}
	return inst{spec.DebugGlobalVariable, operands}
}

// integer returns a constant of 32 bits if that holds n, or if it is known to be narrow. Otherwise it
// returns one of 64 bits if the module has such integers anyway, and else 0.
func (d *describer) integer(n uint64, narrow bool) Word {
	switch {
	case narrow || n <= math.MaxUint32:
		return d.U32(uint32(n))
	case d.Declares(spec.CapabilityInt64):
		return d.Number(ir.I64, n)
	}
	return 0
}

func (d *describer) importedEntity(md ir.MD) inst {
	tag := spec.DebugImportedEntityImportedDeclaration
	if d.tag(md) == tagImportedModule {
		tag = spec.DebugImportedEntityImportedModule
	}
	var entity Word
	if target := d.described(d.Node(md).Ref(ir.FieldEntity)); d.Node(target).Kind != ir.DIFile {
		entity = d.need(target)
	}
	if entity == 0 {
		entity = d.none()
	}
	place := d.place(md)
	return newInst(spec.DebugImportedEntity, d.name(md), []Word{d.number(uint64(tag)), place[0], entity, place[1], place[2], d.parent(md)})
}
