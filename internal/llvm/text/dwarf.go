package text

// The keywords of debug nodes, and the numbers that DWARF 5 and LLVM give them.

import (
	"strconv"
	"strings"
)

// A dwarfRun is keywords with one prefix and consecutive numbers. A dash stands for a gap.
type dwarfRun struct {
	prefix string
	first  uint64
	names  string
}

// The prefixes that the printer asks for.
const (
	dwarfTag       = "DW_TAG_"
	dwarfEncoding  = "DW_ATE_"
	dwarfLanguage  = "DW_LANG_"
	dwarfConv      = "DW_CC_"
	dwarfOp        = "DW_OP_"
	dwarfMacro     = "DW_MACINFO_"
	checksumKind   = "CSK_"
	debugFlag      = "DIFlag"
	subprogramFlag = "DISPFlag"
)

var dwarfRuns = [...]dwarfRun{
	{"", 0, "false true"},
	{"", 0, "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly"},
	{dwarfTag, 0, "null array_type class_type entry_point enumeration_type formal_parameter - - imported_declaration " +
		"- label lexical_block - member - pointer_type reference_type compile_unit string_type structure_type - " +
		"subroutine_type typedef union_type unspecified_parameters variant common_block common_inclusion inheritance " +
		"inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type " +
		"catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type subprogram " +
		"template_type_parameter template_value_parameter thrown_type try_block variant_part variable volatile_type " +
		"dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type partial_unit " +
		"imported_unit - condition shared_type type_unit rvalue_reference_type template_alias coarray_type " +
		"generic_subrange dynamic_type atomic_type call_site call_site_parameter skeleton_unit immutable_type"},
	{dwarfTag, 0x4106, "GNU_template_template_param GNU_template_parameter_pack GNU_formal_parameter_pack"},
	{dwarfTag, 0x4300, "LLVM_ptrauth_type"},
	{dwarfEncoding, 1, "address boolean complex_float float signed signed_char unsigned unsigned_char " +
		"imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII"},
	{dwarfLanguage, 1, "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 " +
		"Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml " +
		"Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal - " +
		"C_plus_plus_17 C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL " +
		"OpenCL_CPP CPP_for_OpenCL SYCL - - - Metal - - Ruby Move Hylo"},
	{dwarfLanguage, 0x8001, "Mips_Assembler"},
	{dwarfConv, 1, "normal program nocall pass_by_reference pass_by_value"},
	{dwarfConv, 0xc5, "LLVM_IntelOclBicc LLVM_SpirFunction LLVM_DeviceKernel"},
	{dwarfConv, 0xc7, "LLVM_OpenCLKernel"},
	{dwarfOp, 3, "addr - - deref - const1u const1s const2u const2s const4u const4s const8u const8s constu consts dup " +
		"drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq " +
		"ge gt le lt ne skip"},
	{dwarfOp, 0x90, "regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 call4 call_ref " +
		"form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx constx " +
		"entry_value const_type regval_type deref_type xderef_type convert reinterpret"},
	{dwarfOp, 0x1000, "LLVM_fragment LLVM_convert LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg " +
		"LLVM_extract_bits_sext LLVM_extract_bits_zext"},
	{dwarfMacro, 1, "define undef start_file end_file"},
	{"DW_VIRTUALITY_", 0, "none virtual pure_virtual"},
	{checksumKind, 1, "MD5 SHA1 SHA256"},
	{debugFlag, 0, "Zero Private Protected Public"},
	{debugFlag, 3 << 16, "VirtualInheritance"},
	{debugFlag, 1<<2 | 1<<5, "IndirectVirtualBase"},
}

// flagRuns holds the flags that are one bit each. The first of a run is the number of its bit.
var flagRuns = [...]dwarfRun{
	{debugFlag, 2, "FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete " +
		"ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols SingleInheritance " +
		"MultipleInheritance IntroducedVirtual BitField NoReturn - TypePassByValue TypePassByReference EnumClass Thunk " +
		"NonTrivial BigEndian LittleEndian AllCallsDescribed"},
	{subprogramFlag, 0, "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram " +
		"Deleted - ObjCDirect"},
}

// numberedOps holds the operations that come as 32, with the number at the end of the keyword.
var numberedOps = [...]dwarfRun{{"DW_OP_lit", 0x30, ""}, {"DW_OP_reg", 0x50, ""}, {"DW_OP_breg", 0x70, ""}}

// dwarfNumber returns the number of a keyword. Of a kind that only describes, a vendor's keyword
// that is in no table counts as 0.
func dwarfNumber(word string) (n uint64, ok bool) {
	if n, ok := findInRuns(dwarfRuns[:], word); ok {
		return n, true
	}
	if bit, ok := findInRuns(flagRuns[:], word); ok {
		return 1 << bit, true
	}
	for _, run := range numberedOps {
		if digits, ok := strings.CutPrefix(word, run.prefix); ok {
			n, err := strconv.ParseUint(digits, 10, 5)
			return run.first + n, err == nil
		}
	}
	for _, prefix := range [...]string{dwarfEncoding, dwarfLanguage, dwarfConv, debugFlag, subprogramFlag} {
		ok = ok || strings.HasPrefix(word, prefix)
	}
	return 0, ok
}

func findInRuns(runs []dwarfRun, word string) (n uint64, ok bool) {
	for _, run := range runs {
		if rest, ok := strings.CutPrefix(word, run.prefix); ok && rest != "-" {
			n := run.first
			for name := range strings.SplitSeq(run.names, " ") {
				if name == rest {
					return n, true
				}
				n++
			}
		}
	}
	return 0, false
}

// dwarfKeyword spells n with a keyword that has prefix, or else as a number.
func dwarfKeyword(prefix string, n uint64) string {
	if word := keywordInRuns(dwarfRuns[:], prefix, n); word != "" && prefix != "" {
		return word
	}
	return strconv.FormatUint(n, 10)
}

func keywordInRuns(runs []dwarfRun, prefix string, n uint64) string {
	for _, run := range runs {
		if run.prefix != prefix {
			continue
		}
		number := run.first
		for name := range strings.SplitSeq(run.names, " ") {
			if number == n && name != "-" {
				return prefix + name
			}
			number++
		}
	}
	return ""
}

// flagKeywords spells the bits that have a keyword, and the rest as one more keyword or number.
func flagKeywords(prefix string, flags uint64) string {
	var words []string
	for bit := uint64(0); flags>>bit != 0; bit++ {
		if word := keywordInRuns(flagRuns[:], prefix, bit); word != "" && flags>>bit&1 != 0 {
			words, flags = append(words, word), flags&^(1<<bit)
		}
	}
	if flags != 0 || words == nil {
		words = append(words, dwarfKeyword(prefix, flags))
	}
	return strings.Join(words, " | ")
}

// dwarfOperands returns how many numbers follow an operation in an expression.
func dwarfOperands(keyword string) int {
	switch strings.TrimPrefix(keyword, dwarfOp) {
	case "constu", "consts", "plus_uconst", "deref_size", "xderef_size", "regx",
		"LLVM_tag_offset", "LLVM_entry_value", "LLVM_arg":
		return 1
	case "bregx", "LLVM_fragment", "LLVM_convert", "LLVM_extract_bits_sext", "LLVM_extract_bits_zext":
		return 2
	}
	return 0
}
