package bitcode

// The records of debug nodes. Each starts with an operand of flags, and LLVM only ever appends
// operands, so one layout for each serves every version.

import "github.com/spirea-gpu/spirea/internal/ir"

// A fieldForm says how an operand holds a field.
type fieldForm uint8

const (
	skipped    fieldForm = iota
	asNumber             //
	asRef                // counts from 1
	asScope              // a reference that counts from 0
	asBound              // a reference, which stands for a number if it is to a constant
	asSize               // a number, or a bound if the record has its layout's sizeFlag
	asOptional           // a number plus 1, or 0 if it is not stated
	asLanguage           // a number, skipped if its top bit says that it is one of DWARF 6's names
)

type fieldLayout struct {
	form fieldForm
	key  ir.FieldKey
}

type debugLayout struct {
	kind     ir.NodeKind
	sizeFlag uint64
	fields   []fieldLayout // from the second operand on
}

var debugLayouts = [...]debugLayout{
	mdExpression: {kind: ir.DIExpression},
	mdEnumerator: {kind: ir.DIEnumerator, fields: []fieldLayout{{}, {asRef, ir.FieldName}}},
	mdLocation: {kind: ir.DILocation, fields: []fieldLayout{
		{asNumber, ir.FieldLine}, {asNumber, ir.FieldColumn}, {asScope, ir.FieldScope}, {asRef, ir.FieldInlinedAt}}},
	mdSubrange: {kind: ir.DISubrange, fields: []fieldLayout{
		{asBound, ir.FieldCount}, {asBound, ir.FieldLowerBound}, {asBound, ir.FieldUpperBound}, {asBound, ir.FieldStride}}},
	mdGenericSubrange: {kind: ir.DIGenericSubrange, fields: []fieldLayout{
		{asRef, ir.FieldCount}, {asRef, ir.FieldLowerBound}, {asRef, ir.FieldUpperBound}, {asRef, ir.FieldStride}}},
	mdBasicType: {kind: ir.DIBasicType, sizeFlag: 2, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldName}, {asSize, ir.FieldSize}, {asNumber, ir.FieldAlign},
		{asNumber, ir.FieldEncoding}, {asNumber, ir.FieldFlags}}},
	mdStringType: {kind: ir.DIStringType, sizeFlag: 2, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldName}, {asRef, ir.FieldStringLength},
		{asRef, ir.FieldStringLengthExpression}, {asRef, ir.FieldStringLocationExpression}, {asSize, ir.FieldSize},
		{asNumber, ir.FieldAlign}, {asNumber, ir.FieldEncoding}}},
	mdDerivedType: {kind: ir.DIDerivedType, sizeFlag: 2, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldName}, {asRef, ir.FieldFile}, {asNumber, ir.FieldLine},
		{asRef, ir.FieldScope}, {asRef, ir.FieldBaseType}, {asSize, ir.FieldSize}, {asNumber, ir.FieldAlign},
		{asSize, ir.FieldOffset}, {asNumber, ir.FieldFlags}, {asRef, ir.FieldExtraData},
		{asOptional, ir.FieldDwarfAddressSpace}}},
	mdCompositeType: {kind: ir.DICompositeType, sizeFlag: 4, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldName}, {asRef, ir.FieldFile}, {asNumber, ir.FieldLine},
		{asRef, ir.FieldScope}, {asRef, ir.FieldBaseType}, {asSize, ir.FieldSize}, {asNumber, ir.FieldAlign},
		{asSize, ir.FieldOffset}, {asNumber, ir.FieldFlags}, {asRef, ir.FieldElements}, {}, {},
		{asRef, ir.FieldTemplateParams}, {asRef, ir.FieldIdentifier}, {asRef, ir.FieldDiscriminator},
		{asRef, ir.FieldDataLocation}, {asRef, ir.FieldAssociated}, {asRef, ir.FieldAllocated}, {asBound, ir.FieldRank}}},
	mdSubroutineType: {kind: ir.DISubroutineType, fields: []fieldLayout{
		{asNumber, ir.FieldFlags}, {asRef, ir.FieldTypes}, {asNumber, ir.FieldCC}}},
	mdFile: {kind: ir.DIFile, fields: []fieldLayout{
		{asRef, ir.FieldFilename}, {asRef, ir.FieldDirectory}, {asNumber, ir.FieldChecksumKind},
		{asRef, ir.FieldChecksum}, {asRef, ir.FieldSource}}},
	mdCompileUnit: {kind: ir.DICompileUnit, fields: []fieldLayout{
		{asLanguage, ir.FieldLanguage}, {asRef, ir.FieldFile}, {asRef, ir.FieldProducer}, {asNumber, ir.FieldIsOptimized},
		{asRef, ir.FieldFlags}, {asNumber, ir.FieldRuntimeVersion}, {asRef, ir.FieldSplitDebugFilename},
		{asNumber, ir.FieldEmissionKind}, {asRef, ir.FieldEnums}, {asRef, ir.FieldRetainedTypes}, {},
		{asRef, ir.FieldGlobals}, {asRef, ir.FieldImports}, {asNumber, ir.FieldDwoID}, {asRef, ir.FieldMacros}}},
	mdSubprogram: {kind: ir.DISubprogram, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldName}, {asRef, ir.FieldLinkageName}, {asRef, ir.FieldFile},
		{asNumber, ir.FieldLine}, {asRef, ir.FieldType}, {asNumber, ir.FieldScopeLine}, {asRef, ir.FieldContainingType},
		{asNumber, ir.FieldSPFlags}, {asNumber, ir.FieldVirtualIndex}, {asNumber, ir.FieldFlags}, {asRef, ir.FieldUnit},
		{asRef, ir.FieldTemplateParams}, {asRef, ir.FieldDeclaration}, {asRef, ir.FieldRetainedNodes}, {}, {}, {},
		{asRef, ir.FieldTargetFuncName}}},
	mdLexicalBlock: {kind: ir.DILexicalBlock, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldFile}, {asNumber, ir.FieldLine}, {asNumber, ir.FieldColumn}}},
	mdLexicalBlockFile: {kind: ir.DILexicalBlockFile, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldFile}, {asNumber, ir.FieldDiscriminator}}},
	mdNamespace: {kind: ir.DINamespace, fields: []fieldLayout{{asRef, ir.FieldScope}, {asRef, ir.FieldName}}},
	mdModule: {kind: ir.DIModule, fields: []fieldLayout{
		{asRef, ir.FieldFile}, {asRef, ir.FieldScope}, {asRef, ir.FieldName}, {asRef, ir.FieldConfigMacros},
		{asRef, ir.FieldIncludePath}, {asRef, ir.FieldAPINotes}, {asNumber, ir.FieldLine}, {asNumber, ir.FieldIsDecl}}},
	mdCommonBlock: {kind: ir.DICommonBlock, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldDeclaration}, {asRef, ir.FieldName}, {asRef, ir.FieldFile},
		{asNumber, ir.FieldLine}}},
	mdTemplateType: {kind: ir.DITemplateTypeParameter, fields: []fieldLayout{
		{asRef, ir.FieldName}, {asRef, ir.FieldType}, {asNumber, ir.FieldIsDefault}}},
	mdTemplateValue: {kind: ir.DITemplateValueParameter, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldName}, {asRef, ir.FieldType}, {asNumber, ir.FieldIsDefault},
		{asRef, ir.FieldValue}}},
	mdGlobalVariable: {kind: ir.DIGlobalVariable, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldName}, {asRef, ir.FieldLinkageName}, {asRef, ir.FieldFile},
		{asNumber, ir.FieldLine}, {asRef, ir.FieldType}, {asNumber, ir.FieldIsLocal}, {asNumber, ir.FieldIsDefinition},
		{asRef, ir.FieldDeclaration}, {asRef, ir.FieldTemplateParams}, {asNumber, ir.FieldAlign}}},
	mdGlobalVariableExpr: {kind: ir.DIGlobalVariableExpression, fields: []fieldLayout{
		{asRef, ir.FieldVar}, {asRef, ir.FieldExpr}}},
	mdLocalVariable: {kind: ir.DILocalVariable, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldName}, {asRef, ir.FieldFile}, {asNumber, ir.FieldLine},
		{asRef, ir.FieldType}, {asNumber, ir.FieldArg}, {asNumber, ir.FieldFlags}, {asNumber, ir.FieldAlign}}},
	mdLabel: {kind: ir.DILabel, fields: []fieldLayout{
		{asRef, ir.FieldScope}, {asRef, ir.FieldName}, {asRef, ir.FieldFile}, {asNumber, ir.FieldLine},
		{asNumber, ir.FieldColumn}}},
	mdImportedEntity: {kind: ir.DIImportedEntity, fields: []fieldLayout{
		{asNumber, ir.FieldTag}, {asRef, ir.FieldScope}, {asRef, ir.FieldEntity}, {asNumber, ir.FieldLine},
		{asRef, ir.FieldName}, {asRef, ir.FieldFile}, {asRef, ir.FieldElements}}},
	mdMacro: {kind: ir.DIMacro, fields: []fieldLayout{
		{asNumber, ir.FieldType}, {asNumber, ir.FieldLine}, {asRef, ir.FieldName}, {asRef, ir.FieldValue}}},
	mdMacroFile: {kind: ir.DIMacroFile, fields: []fieldLayout{
		{asNumber, ir.FieldType}, {asNumber, ir.FieldLine}, {asRef, ir.FieldFile}, {asRef, ir.FieldNodes}}},
}

func (t *metadataTable) fillDebugNode(n *ir.Node, entry *metadataEntry) {
	const isDistinct, secondFlag = 1, 2
	if entry.start == entry.end {
		t.MalformedAt(entry.pos, "a debug node has no operands")
	}
	layout := &debugLayouts[entry.code]
	flags, ops := t.opsOf(entry)[0], t.opsOf(entry)[1:]
	n.Kind, n.Distinct = layout.kind, flags&isDistinct != 0

	var buffer [24]ir.Field
	fields := buffer[:0]
	for i, f := range layout.fields[:min(len(layout.fields), len(ops))] {
		if field, present := t.debugField(f, ops[i], flags&layout.sizeFlag != 0, entry); present {
			fields = append(fields, field)
		}
	}
	switch n.Kind {
	case ir.DIExpression:
		n.Ops = append(n.Ops, ops...)
	case ir.DINamespace:
		fields = appendNumber(fields, ir.FieldExportSymbols, flags&secondFlag/secondFlag)
	case ir.DIEnumerator:
		isUnsigned := flags & secondFlag / secondFlag
		fields = appendNumber(fields, ir.FieldValue, enumeratorValue(ops, isUnsigned != 0))
		fields = appendNumber(fields, ir.FieldIsUnsigned, isUnsigned)
	}
	n.Fields = append(n.Fields, fields...)
}

func appendNumber(fields []ir.Field, key ir.FieldKey, n uint64) []ir.Field {
	if n == 0 {
		return fields
	}
	return append(fields, ir.Field{Key: key, Num: n})
}

// enumeratorValue returns the low 64 bits of the value in the operands: width, name, words.
func enumeratorValue(ops []uint64, isUnsigned bool) uint64 {
	if len(ops) < 3 {
		return 0
	}
	value := signed(ops[2])
	if width := ops[0]; !isUnsigned && width < 64 {
		value = value << (64 - width) >> (64 - width)
	}
	return uint64(value)
}

func (t *metadataTable) debugField(f fieldLayout, op uint64, sizeIsBound bool, entry *metadataEntry) (field ir.Field, present bool) {
	field.Key = f.key
	switch {
	case f.form == skipped, f.form == asLanguage && op>>63 != 0:
	case f.form == asScope:
		field.Ref = t.reserve(op, entry.pos)
	case op == 0:
	case f.form == asOptional:
		field.Num = op - 1
		return field, true
	case f.form == asNumber, f.form == asLanguage, f.form == asSize && !sizeIsBound:
		field.Num = op
	case f.form == asRef:
		field.Ref = t.reserve(op-1, entry.pos)
	default:
		if owner, target := t.entry(op-1, entry.pos); target.code == mdValue {
			n, _ := t.Sint(t.constantIn(owner.opsOf(target)[1], target.pos))
			field.Num = uint64(n)
			return field, n != 0 || f.form == asBound
		}
		field.Ref = t.reserve(op-1, entry.pos)
	}
	return field, field.Ref != ir.NoMD || field.Num != 0
}
