package bitcode

// The numbers of blocks and records, from https://llvm.org/docs/BitCodeFormat.html and what LLVM writes.

// Blocks.
const (
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStringTable    = 23
	blockSyncScopes     = 26
)

// Records of the identification block.
const (
	identificationProducer = 1
	identificationEpoch    = 2
)

// Records of the module block.
const (
	moduleVersion    = 1
	moduleTriple     = 2
	moduleDataLayout = 3
	moduleAsm        = 4
	moduleSection    = 5
	moduleVariable   = 7
	moduleFunction   = 8
	moduleComdat     = 12
	moduleAlias      = 14
	moduleSourceName = 16
	moduleIFunc      = 18
)

// Records of the type block.
const (
	typeCount        = 1
	typeVoid         = 2
	typeFloat        = 3
	typeDouble       = 4
	typeLabel        = 5
	typeOpaque       = 6
	typeInteger      = 7
	typeTypedPointer = 8
	typeHalf         = 10
	typeArray        = 11
	typeVector       = 12
	typeX86FP80      = 13
	typeFP128        = 14
	typePPCFP128     = 15
	typeMetadata     = 16
	typeX86MMX       = 17
	typeStruct       = 18
	typeName         = 19
	typeNamedStruct  = 20
	typeFunction     = 21
	typeToken        = 22
	typeBFloat       = 23
	typeX86AMX       = 24
	typePointer      = 25
	typeTarget       = 26
	typeByte         = 27
)

// Records of a constants block.
const (
	constSetType         = 1
	constNull            = 2
	constUndef           = 3
	constInteger         = 4
	constWideInteger     = 5
	constFloat           = 6
	constAggregate       = 7
	constString          = 8
	constCString         = 9
	constBinary          = 10
	constCast            = 11
	constPlainGEP        = 12
	constSelect          = 13
	constExtractElement  = 14
	constInsertElement   = 15
	constShuffle         = 16
	constCompare         = 17
	constResizingShuffle = 19
	constInBoundsGEP     = 20
	constBlockAddress    = 21
	constData            = 22
	constAsmNoUnwind     = 23
	constInRangeIndexGEP = 24
	constUnary           = 25
	constPoison          = 26
	constLocalEquivalent = 27
	constAsmUntyped      = 28
	constNoCFI           = 29
	constAsm             = 30
	constInRangeGEP      = 31
	constGEP             = 32
	constByte            = 35
	constWideByte        = 36
)

// Records of a function block.
const (
	funcBlockCount        = 1
	funcBinary            = 2
	funcCast              = 3
	funcExtractElement    = 6
	funcInsertElement     = 7
	funcShuffle           = 8
	funcRet               = 10
	funcBr                = 11
	funcSwitch            = 12
	funcInvoke            = 13
	funcUnreachable       = 15
	funcPhi               = 16
	funcAlloca            = 19
	funcLoad              = 20
	funcVAArg             = 23
	funcExtractValue      = 26
	funcInsertValue       = 27
	funcCompare           = 28
	funcSelect            = 29
	funcIndirectBr        = 31
	funcSameLoc           = 33
	funcCall              = 34
	funcLoc               = 35
	funcFence             = 36
	funcResume            = 39
	funcAtomicLoad        = 41
	funcGEP               = 43
	funcStore             = 44
	funcAtomicStore       = 45
	funcCmpXchg           = 46
	funcLandingPad        = 47
	funcCleanupRet        = 48
	funcCatchRet          = 49
	funcCatchPad          = 50
	funcCleanupPad        = 51
	funcCatchSwitch       = 52
	funcBundle            = 55
	funcUnary             = 56
	funcCallBr            = 57
	funcFreeze            = 58
	funcAtomicRMW         = 59
	funcBlockAddressUsers = 60
	funcDebugValue        = 61
	funcDebugDeclare      = 62
	funcDebugAssign       = 63
	funcDebugPlainValue   = 64
	funcDebugLabel        = 65
	funcDebugDeclareValue = 66
)

// Records of a metadata block.
const (
	mdValue              = 2
	mdTuple              = 3
	mdName               = 4
	mdDistinctTuple      = 5
	mdKind               = 6
	mdLocation           = 7
	mdNamed              = 10
	mdSubrange           = 13
	mdEnumerator         = 14
	mdBasicType          = 15
	mdFile               = 16
	mdDerivedType        = 17
	mdCompositeType      = 18
	mdSubroutineType     = 19
	mdCompileUnit        = 20
	mdSubprogram         = 21
	mdLexicalBlock       = 22
	mdLexicalBlockFile   = 23
	mdNamespace          = 24
	mdTemplateType       = 25
	mdTemplateValue      = 26
	mdGlobalVariable     = 27
	mdLocalVariable      = 28
	mdExpression         = 29
	mdImportedEntity     = 31
	mdModule             = 32
	mdMacro              = 33
	mdMacroFile          = 34
	mdStrings            = 35
	mdGlobalAttachment   = 36
	mdGlobalVariableExpr = 37
	mdIndexOffset        = 38
	mdIndex              = 39
	mdLabel              = 40
	mdStringType         = 41
	mdCommonBlock        = 44
	mdGenericSubrange    = 45
	mdArgList            = 46
)
