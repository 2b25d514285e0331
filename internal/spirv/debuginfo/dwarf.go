package debuginfo

// DWARF's and LLVM's numbers, and what they become.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// DW_TAG.
const (
	tagArray            = 0x01
	tagClass            = 0x02
	tagEnumeration      = 0x04
	tagMember           = 0x0d
	tagPointer          = 0x0f
	tagReference        = 0x10
	tagTypedef          = 0x16
	tagUnion            = 0x17
	tagInheritance      = 0x1c
	tagPointerToMember  = 0x1f
	tagConst            = 0x26
	tagStaticMember     = 0x34
	tagVolatile         = 0x35
	tagRestrict         = 0x37
	tagImportedModule   = 0x3a
	tagRValueReference  = 0x42
	tagTemplateAlias    = 0x43
	tagAtomic           = 0x47
	tagTemplateTemplate = 0x4106
	tagTemplatePack     = 0x4107
)

// macroUndefine is DW_MACINFO_undef.
const macroUndefine = 2

// LLVM's DIFlag and DISPFlag.
const (
	flagForward = 1 << 2
	flagVector  = 1 << 11

	subprogramIsLocal      = 1 << 2
	subprogramIsDefinition = 1 << 3
	subprogramIsOptimized  = 1 << 4
)

// A translation is a table from LLVM's numbers to SPIR-V's.
type translation[T ~uint32] []struct {
	from uint64
	to   T
}

// of returns what a number becomes.
func (table translation[T]) of(number uint64) (to T, ok bool) {
	for _, row := range table {
		if row.from == number {
			return row.to, true
		}
	}
	return 0, false
}

// ofBits returns what a set of flags becomes.
func (table translation[T]) ofBits(bits uint64) (to T) {
	for _, row := range table {
		if bits&row.from != 0 {
			to |= row.to
		}
	}
	return to
}

// Public is both private and protected, on either side.
var flags = translation[spec.DebugInfoFlagsEnum]{
	{1 << 0, spec.DebugInfoFlagsFlagIsPrivate}, {1 << 1, spec.DebugInfoFlagsFlagIsProtected},
	{flagForward, spec.DebugInfoFlagsFlagFwdDecl}, {1 << 6, spec.DebugInfoFlagsFlagArtificial},
	{1 << 7, spec.DebugInfoFlagsFlagExplicit}, {1 << 8, spec.DebugInfoFlagsFlagPrototyped},
	{1 << 10, spec.DebugInfoFlagsFlagObjectPointer}, {1 << 12, spec.DebugInfoFlagsFlagStaticMember},
	{1 << 13, spec.DebugInfoFlagsFlagLValueReference}, {1 << 14, spec.DebugInfoFlagsFlagRValueReference},
	{1 << 22, spec.DebugInfoFlagsFlagTypePassByValue}, {1 << 23, spec.DebugInfoFlagsFlagTypePassByReference},
	{1 << 24, spec.DebugInfoFlagsFlagIsEnumClass},
}

var subprogramFlags = translation[spec.DebugInfoFlagsEnum]{
	{subprogramIsLocal, spec.DebugInfoFlagsFlagIsLocal}, {subprogramIsDefinition, spec.DebugInfoFlagsFlagIsDefinition},
	{subprogramIsOptimized, spec.DebugInfoFlagsFlagIsOptimized},
}

var pointerFlags = translation[spec.DebugInfoFlagsEnum]{
	{tagPointer, 0}, {tagReference, spec.DebugInfoFlagsFlagLValueReference},
	{tagRValueReference, spec.DebugInfoFlagsFlagRValueReference},
}

var qualifiers = translation[spec.DebugTypeQualifierEnum]{
	{tagConst, spec.DebugTypeQualifierConstType}, {tagVolatile, spec.DebugTypeQualifierVolatileType},
	{tagRestrict, spec.DebugTypeQualifierRestrictType}, {tagAtomic, spec.DebugTypeQualifierAtomicType},
}

// DW_ATE. The last is UTF.
var encodings = translation[spec.DebugBaseTypeAttributeEncodingEnum]{
	{1, spec.DebugBaseTypeAttributeEncodingAddress}, {2, spec.DebugBaseTypeAttributeEncodingBoolean},
	{4, spec.DebugBaseTypeAttributeEncodingFloat}, {5, spec.DebugBaseTypeAttributeEncodingSigned},
	{6, spec.DebugBaseTypeAttributeEncodingSignedChar}, {7, spec.DebugBaseTypeAttributeEncodingUnsigned},
	{8, spec.DebugBaseTypeAttributeEncodingUnsignedChar}, {0x10, spec.DebugBaseTypeAttributeEncodingUnsigned},
}

// DW_LANG. Clang calls C++ for OpenCL by the number of a standard of C++.
var languages = translation[spec.SourceLanguage]{
	{0x15, spec.SourceLanguageOpenCL_C}, {0x1c, spec.SourceLanguageRust}, {0x27, spec.SourceLanguageZig},
	{0x34, spec.SourceLanguageGLSL}, {0x35, spec.SourceLanguageESSL}, {0x36, spec.SourceLanguageHLSL},
	{0x37, spec.SourceLanguageOpenCL_CPP}, {0x38, spec.SourceLanguageCPP_for_OpenCL}, {0x39, spec.SourceLanguageSYCL},
	{0x04, spec.SourceLanguageCPP_for_OpenCL}, {0x19, spec.SourceLanguageCPP_for_OpenCL},
	{0x1a, spec.SourceLanguageCPP_for_OpenCL}, {0x21, spec.SourceLanguageCPP_for_OpenCL},
	{0x2a, spec.SourceLanguageCPP_for_OpenCL}, {0x2b, spec.SourceLanguageCPP_for_OpenCL},
}

func isDefinition(c *ir.Context, md ir.MD) bool {
	return c.Node(md).Kind == ir.DISubprogram && c.NumField(md, ir.FieldSPFlags)&subprogramIsDefinition != 0
}

func (e *encoder) tag(md ir.MD) uint64 { return e.NumField(md, ir.FieldTag) }

// isRecord reports whether a node is a struct, a class or a union.
func (e *encoder) isRecord(md ir.MD) bool {
	return e.Node(md).Kind == ir.DICompositeType && e.tag(md) != tagArray && e.tag(md) != tagEnumeration
}

// list returns the items of a field that is a tuple.
func (e *encoder) list(md ir.MD, key ir.FieldKey) []ir.MD { return e.Node(e.Node(md).Ref(key)).Items }

// follow goes from md along a field until it reaches a node that is wanted. It returns NoMD if there
// is none, or none near enough to rule out a cycle.
func (e *encoder) follow(md ir.MD, key ir.FieldKey, wanted func(ir.MD) bool) ir.MD {
	for range ir.MaxDepth {
		if md == ir.NoMD || wanted(md) {
			return md
		}
		md = e.Node(md).Ref(key)
	}
	return ir.NoMD
}

// lexicalScope returns the innermost scope, from md outwards, that SPIR-V takes for one.
func (e *encoder) lexicalScope(md ir.MD) ir.MD {
	return e.follow(md, ir.FieldScope, func(md ir.MD) bool {
		switch e.Node(md).Kind {
		case ir.DICompileUnit, ir.DILexicalBlock, ir.DINamespace, ir.DIModule, ir.DICommonBlock:
			return true
		}
		return e.isRecord(md) || isDefinition(e.Context, md)
	})
}
