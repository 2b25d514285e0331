package ir

// A Field is one field of a debug node. It holds a reference or a number, as its source did: sizes
// and bounds may be either. A string is a reference to an MDString. Tags, encodings, languages and
// flags are numbers, as DWARF and LLVM give them. A subprogram's old isLocal, isDefinition,
// isOptimized and virtuality are folded into FieldSPFlags.
type Field struct {
	Key FieldKey
	Ref MD
	Num uint64 // signed fields in two's complement
}

// FieldKey names a field of a debug node. Readers skip the fields that no target can express.
type FieldKey uint8

// The fields.
const (
	FieldTag FieldKey = iota
	FieldName
	FieldLinkageName
	FieldScope
	FieldFile
	FieldLine
	FieldColumn
	FieldScopeLine
	FieldInlinedAt
	FieldType
	FieldBaseType
	FieldContainingType
	FieldSize
	FieldAlign
	FieldOffset
	FieldEncoding
	FieldFlags
	FieldSPFlags
	FieldElements
	FieldExtraData
	FieldDwarfAddressSpace
	FieldIdentifier
	FieldTemplateParams
	FieldTypes
	FieldCC
	FieldCount
	FieldLowerBound
	FieldUpperBound
	FieldStride
	FieldValue
	FieldIsUnsigned
	FieldIsLocal
	FieldIsDefinition
	FieldIsOptimized
	FieldIsDefault
	FieldUnit
	FieldDeclaration
	FieldRetainedNodes
	FieldVirtualIndex
	FieldTargetFuncName
	FieldDiscriminator
	FieldExportSymbols
	FieldArg
	FieldVar
	FieldExpr
	FieldEntity
	FieldFilename
	FieldDirectory
	FieldChecksumKind
	FieldChecksum
	FieldSource
	FieldLanguage
	FieldProducer
	FieldRuntimeVersion
	FieldSplitDebugFilename
	FieldDwoID
	FieldEmissionKind
	FieldEnums
	FieldRetainedTypes
	FieldGlobals
	FieldImports
	FieldMacros
	FieldNodes
	FieldConfigMacros
	FieldIncludePath
	FieldAPINotes
	FieldIsDecl
	FieldDataLocation
	FieldAssociated
	FieldAllocated
	FieldRank
	FieldStringLength
	FieldStringLengthExpression
	FieldStringLocationExpression
)

// FieldKeyNames holds the keyword of each FieldKey.
var FieldKeyNames = [...]string{
	"tag", "name", "linkageName", "scope", "file", "line", "column", "scopeLine", "inlinedAt", "type", "baseType",
	"containingType", "size", "align", "offset", "encoding", "flags", "spFlags", "elements", "extraData",
	"dwarfAddressSpace", "identifier", "templateParams", "types", "cc", "count", "lowerBound", "upperBound",
	"stride", "value", "isUnsigned", "isLocal", "isDefinition", "isOptimized", "defaulted", "unit", "declaration",
	"retainedNodes", "virtualIndex", "targetFuncName", "discriminator", "exportSymbols", "arg", "var", "expr",
	"entity", "filename", "directory", "checksumkind", "checksum", "source", "language", "producer",
	"runtimeVersion", "splitDebugFilename", "dwoId", "emissionKind", "enums", "retainedTypes", "globals",
	"imports", "macros", "nodes", "configMacros", "includePath", "apinotes", "isDecl", "dataLocation",
	"associated", "allocated", "rank", "stringLength", "stringLengthExpression", "stringLocationExpression",
}

// Field returns a field of a debug node. A bound, or an address space, that is stated is present
// even if it is zero.
func (n *Node) Field(key FieldKey) (field Field, present bool) {
	for _, f := range n.Fields {
		if f.Key == key {
			return f, true
		}
	}
	return Field{}, false
}

// Ref returns a field that is a reference, or NoMD.
func (n *Node) Ref(key FieldKey) MD {
	field, _ := n.Field(key)
	return field.Ref
}

// NumField returns a field that is a number or refers to an integer constant, or 0.
func (c *Context) NumField(md MD, key FieldKey) uint64 {
	field, _ := c.Node(md).Field(key)
	if n, ok := c.Sint(c.Node(field.Ref).Value); ok {
		return uint64(n)
	}
	return field.Num
}

// TextField returns a field that is a string, or "".
func (c *Context) TextField(md MD, key FieldKey) string { return c.Node(c.Node(md).Ref(key)).Text }
