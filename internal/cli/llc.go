package cli

import (
	"path/filepath"
	"strings"

	"github.com/spirea-gpu/spirea"
)

var llc = command{
	name:    "llc",
	usage:   "[FILE]",
	summary: "compile with the flags of LLVM's llc",
	examples: []string{
		"spirea llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj kernel.ll -o kernel.spv",
		"spirea llc --spirv-ext=+SPV_KHR_shader_clock kernel.bc -o -",
	},
	flags:         [][]flag{outputFlags, llcFlags, levelFlags, emulateFlags, inspectionFlags, versionFlags},
	dropIn:        true,
	extensionFlag: "--spirv-ext=+",
	errorPrefix:   "LLVM ERROR: ",
	run:           runLLC,
}

var llcFlags = []flag{
	{name: "mtriple", form: valued, value: "TRIPLE", help: "use this triple in place of the input's", set: setTriple},
	{name: "march", form: valued, choices: []string{"spirv32", "spirv64", "dxil"}, help: "the architecture, in place of the triple's",
		set: func(j *job, v value) { j.architecture = v.text }},
	{name: "filetype", form: valued, choices: []string{"asm", "obj", "null"}, help: "write assembly (the default), a binary or nothing",
		set: func(j *job, v value) { j.binary, j.discard = v.text != "asm", v.text == "null" }},
	{name: "spirv-ext", form: valued, value: listValue, help: "allow extensions: +NAME, all or khr; -NAME takes one away", set: addExtensions},
	{name: "spirv-extensions", form: valued, value: listValue, help: "the older name of --spirv-ext", set: addExtensions},
	{name: "spv-emit-nonsemantic-debug-info", help: "keep debug information, as NonSemantic.Shader.DebugInfo.100",
		set: func(j *job, _ value) { j.Debug = spirea.NonSemanticDebug }},
	{name: "spv-allow-unknown-intrinsics", form: optional, value: listValue,
		help: "import unknown intrinsics, or only those with these prefixes", set: allowIntrinsics},
	{name: "fp-contract", form: valued, choices: contractions, help: "when a driver may fuse a*b+c", set: setContraction},
	{name: "verify-machineinstrs", help: "the same as --verify-each", set: setVerify},
	{name: "avoid-spirv-capabilities", form: valued, choices: []string{"Shader"}, help: "no effect: a module for OpenCL never declares Shader"},
	{name: "asm-verbose", help: "no effect"},
	{name: "disable-verify", help: "no effect: the input is always checked"},
	{name: "spirv-emit-op-names", refusal: "the values inside a function get no names"},
	{name: "run-pass", form: valued, refusal: noMachineIR},
	{name: "start-after", form: valued, refusal: noMachineIR},
	{name: "start-before", form: valued, refusal: noMachineIR},
	{name: "stop-after", form: valued, refusal: noMachineIR},
	{name: "stop-before", form: valued, refusal: noMachineIR},
}

const noMachineIR = "spirea has no machine IR, and --print-after shows its own passes"

func runLLC(j *job) error {
	j.Language = spirea.LLVM
	if err := j.oneInput(); err != nil {
		return err
	}
	if j.architecture != "" {
		_, system, _ := strings.Cut(j.Triple, "-")
		j.Triple = strings.TrimSuffix(j.architecture+"-"+system, "-")
	}
	if j.Debug == spirea.NoDebug && namesNonSemantic(j.Extensions) {
		j.Debug = spirea.TargetDebug
	}
	name, suffix := j.operands[0], ".o"
	if extension := filepath.Ext(name); extension == ".ll" || extension == ".bc" {
		name = stem(name)
	}
	if !j.binary {
		j.Format, suffix = spirea.Assembly, ".s"
	}
	if err := j.nameOutput(name, suffix); err != nil {
		return err
	}
	return j.compile()
}

// namesNonSemantic reports whether the extension of debug information is on by name, which llc
// takes as a request for that information.
func namesNonSemantic(extensions []string) bool {
	const name = "SPV_KHR_non_semantic_info"
	named := false
	for _, item := range extensions {
		switch item {
		case name, "+" + name:
			named = true
		case "-" + name, "-all":
			named = false
		}
	}
	return named
}
