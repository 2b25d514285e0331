package debuginfo_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

func TestFiles(t *testing.T) { filetest.Run(t, "testdata/*.ll") }

// In a shape, each ? is a random node and each # a random list.
var shapes = [...]string{
	`!DIFile(filename: "f", directory: "d")`,
	`!DIBasicType(name: "u", size: 32, encoding: DW_ATE_unsigned)`,
	`!DIDerivedType(tag: DW_TAG_pointer_type, baseType: ?, dwarfAddressSpace: 4)`,
	`!DIDerivedType(tag: DW_TAG_const_type, baseType: ?)`,
	`!DIDerivedType(tag: DW_TAG_typedef, name: "t", baseType: ?, scope: ?, file: ?)`,
	`!DIDerivedType(tag: DW_TAG_member, baseType: ?, scope: ?, size: 8589934592)`,
	`!DIDerivedType(tag: DW_TAG_inheritance, baseType: ?, scope: ?)`,
	`!DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: ?, extraData: ?)`,
	`!DICompositeType(tag: DW_TAG_structure_type, scope: ?, elements: #, templateParams: #)`,
	`!DICompositeType(tag: DW_TAG_class_type, scope: ?, elements: #)`,
	`!DICompositeType(tag: DW_TAG_union_type, scope: ?, elements: #)`,
	`!DICompositeType(tag: DW_TAG_array_type, baseType: ?, flags: DIFlagVector, elements: !{!DISubrange(count: ?)})`,
	`!DICompositeType(tag: DW_TAG_enumeration_type, baseType: ?, scope: ?, elements: #)`,
	`!DISubroutineType(types: #)`,
	`!DISubprogram(scope: ?, type: ?, unit: ?, declaration: ?, retainedNodes: #, templateParams: #, spFlags: DISPFlagDefinition)`,
	`!DISubprogram(scope: ?, type: ?, spFlags: 0)`,
	`!DILexicalBlock(scope: ?, file: ?)`,
	`!DILexicalBlockFile(scope: ?, file: ?)`,
	`!DINamespace(scope: ?)`,
	`!DITemplateTypeParameter(type: ?)`,
	`!DIGlobalVariable(scope: ?, type: ?, declaration: ?)`,
	`!DILocalVariable(scope: ?, type: ?)`,
	`!DIImportedEntity(tag: DW_TAG_imported_declaration, scope: ?, entity: ?)`,
	`!DILocation(line: 1, scope: ?, inlinedAt: ?)`,
	`!DIMacroFile(file: ?, nodes: #)`,
	`!DICompileUnit(file: ?)`,
}

// randomGraph returns a module whose debug nodes name each other at random, without regard to kind.
func randomGraph(seed uint64) string {
	const nodes = 60
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	write := func(shape string) {
		for _, c := range strings.ReplaceAll(shape, "#", "!{?, ?, ?, ?}") + "\n" {
			if c == '?' {
				fmt.Fprintf(&text, "!%d", 1+random.IntN(nodes))
			} else {
				text.WriteRune(c)
			}
		}
	}
	write("!llvm.dbg.cu = !{!0}")
	write("!0 = distinct !DICompileUnit(file: ?, enums: #, retainedTypes: #, globals: #, imports: #, macros: #)")
	write("@g = addrspace(1) global i32 0, !dbg ?")
	for i := range 4 {
		write(fmt.Sprintf("define spir_kernel void @k%d() !dbg ? {\nret void, !dbg !DILocation(line: 1, scope: ?, inlinedAt: ?)\n}", i))
	}
	for i := range nodes {
		write(fmt.Sprintf("!%d = distinct %s", i+1, shapes[random.IntN(len(shapes))]))
	}
	return text.String()
}

func TestAnyGraphOfNodesIsValid(t *testing.T) {
	for seed := range uint64(25) {
		for _, format := range formats[:2] {
			t.Run(fmt.Sprint(seed, "/", format.name), func(t *testing.T) {
				t.Parallel()
				tools.Validate(t, compile(t, spirea.Options{Triple: "spirv32", Debug: format.debug}, []byte(randomGraph(seed))).Output)
			})
		}
	}
}

const unitOfOne = "!llvm.dbg.cu = !{!0}\n!0 = distinct !DICompileUnit(file: !1, retainedTypes: !{!2})\n"

// ring returns so many structs that each point to the next.
func ring(structs int) []byte {
	text := []byte(unitOfOne + `!1 = !DIFile(filename: "f", directory: "")` + "\n")
	for i := range structs {
		text = fmt.Appendf(text, "!%d = !DICompositeType(tag: DW_TAG_structure_type, size: 64, elements: !{!DIDerivedType("+
			"tag: DW_TAG_member, baseType: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !%d))})\n", 2+i, 2+(i+1)%structs)
	}
	return text
}

func TestLongChainOfTypesIsWhole(t *testing.T) {
	const structs = 3000
	for _, format := range formats[:2] {
		output := compile(t, spirea.Options{Triple: "spirv32", Debug: format.debug, Format: spirea.Assembly}, ring(structs)).Output
		if got := bytes.Count(output, []byte("DebugTypeMember")); got != structs {
			t.Errorf("%s: got %d members, want %d", format.name, got, structs)
		}
	}
}

func TestLongSourceIsContinued(t *testing.T) {
	const characters = 100_000
	input := unitOfOne + `!1 = !DIFile(filename: "f", directory: "", source: "a` + strings.Repeat("€", characters) + "\")\n!2 = !{}"
	output := compile(t, spirea.Options{Triple: "spirv32", Debug: spirea.NonSemanticDebug}, []byte(input)).Output
	tools.Validate(t, output)
	if text := tools.Disassemble(t, output); !strings.Contains(text, "DebugSourceContinued") || strings.Contains(text, "\uFFFD") {
		t.Error("the text is not continued, or is cut within a character")
	}
}

func BenchmarkTypes(b *testing.B) {
	input := ring(10_000)
	for _, format := range formats[:2] {
		b.Run(format.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				compile(b, spirea.Options{Triple: "spirv32", Debug: format.debug}, input)
			}
		})
	}
}
