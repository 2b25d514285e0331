package text

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// LLVM reads a node with a keyword as it reads one with the number that the tables give it.
func TestKeywordsHaveLLVMsNumbers(t *testing.T) {
	nodes := map[string]string{
		dwarfTag: "!GenericDINode(tag: %v)", dwarfEncoding: "!DIBasicType(encoding: %v)", dwarfConv: "!DISubroutineType(cc: %v, types: null)",
		dwarfLanguage: "!DICompositeType(tag: 19, runtimeLang: %v)", dwarfOp: "!DIExpression(%v)", dwarfMacro: `!DIMacro(type: %v, name: "")`,
		debugFlag: "!DIBasicType(flags: %v)", subprogramFlag: "distinct !DISubprogram(spFlags: %v)",
	}
	var named, numbered strings.Builder
	count := 0
	for _, run := range slices.Concat(dwarfRuns[:], flagRuns[:]) {
		for name := range strings.SplitSeq(run.names, " ") {
			// LLVM 22 has no name for a flag of 0, nor the old name of a kernel's convention.
			if node := nodes[run.prefix]; node != "" && name != "-" && name != "Zero" && name != "LLVM_OpenCLKernel" {
				n, _ := dwarfNumber(run.prefix + name)
				definition := fmt.Sprintf("!a = !{!%d}\n!%[1]d = %s\n", count, node)
				fmt.Fprintf(&named, definition, run.prefix+name)
				fmt.Fprintf(&numbered, definition, n)
				count++
			}
		}
	}
	normal := func(source *strings.Builder) string {
		return string(tools.Run(t, tools.Opt, []byte(source.String()), "-S", "-disable-verify", "-disable-auto-upgrade-debug-info"))
	}
	requireEqual(t, normal(&named), normal(&numbered))
}
