package cli

import "github.com/spirea-gpu/spirea"

var llvmSPIRV = command{
	name:    "llvm-spirv",
	usage:   "[FILE]",
	summary: "compile with the flags of Khronos's SPIR-V/LLVM translator",
	examples: []string{
		"spirea llvm-spirv kernel.bc -o kernel.spv",
		"spirea llvm-spirv kernel.bc --spirv-max-version=1.2 --spirv-ext=+all,-SPV_KHR_shader_clock",
	},
	flags:         [][]flag{outputFlags, translatorFlags, emulateFlags, versionFlags},
	dropIn:        true,
	extensionFlag: "--spirv-ext=+",
	run:           runTranslator,
}

var translatorFlags = []flag{
	{name: "spirv-ext", form: valued, value: listValue, help: "allow extensions: +NAME or +all; -NAME or -all takes away", set: addExtensions},
	{name: "spirv-max-version", form: valued, choices: versions, help: "the highest version of SPIR-V to use", set: setMaxVersion},
	{name: "spirv-debug-info-version", form: valued, choices: []string{"ocl-100", "nonsemantic-shader-100"},
		help: "the form of the input's debug information; ocl-100 by default",
		set: func(j *job, v value) {
			j.Debug = [...]spirea.Debug{spirea.OpenCLDebug, spirea.NonSemanticDebug}[v.choice]
		}},
	{name: "spirv-allow-unknown-intrinsics", form: optional, value: listValue,
		help: "import unknown intrinsics, or only those with these prefixes", set: allowIntrinsics},
	{name: "spirv-fp-contract", form: valued, choices: contractions, help: "when a driver may fuse a*b+c", set: setContraction},
	{name: "spirv-tools-dis", help: "write SPIR-V assembly", set: setAssembly},
	{name: "spirv-verify-regularize-passes", help: "check the IR after every pass", set: setVerify},
	{name: "spirv-ext-inst", form: valued, choices: []string{"OpenCL.std"}, help: "no effect: this is the set that intrinsics use"},
	{name: "spirv-allow-extra-diexpressions", help: "no effect: only the operations of the specification are used"},
	{name: "spirv-lower-const-expr", help: "no effect"},
	{name: "spirv-target-env", form: valued, value: "NAME", help: "no effect: it concerns only -r"},
	{name: "spirv-builtin-format", form: valued, value: "NAME", help: "no effect: it concerns only -r"},
	{name: "spirv-gen-kernel-arg-name-md", help: "no effect: it concerns only -r"},
	{name: "r", refusal: onlyForward},
	{name: "spec-const", form: valued, refusal: onlyForward},
	{name: "spec-const-info", refusal: onlyForward},
	{name: "spirv-print-report", refusal: onlyForward},
	{name: "spirv-text", refusal: noPrivateText},
	{name: "to-text", refusal: noPrivateText},
	{name: "to-binary", refusal: noPrivateText},
	{name: "s", refusal: `"spirea build --print-after=legalize" shows the IR that is translated`},
	{name: "spirv-mem2reg", refusal: `"spirea build -O1" optimizes`},
	{name: "spirv-preserve-auxdata", refusal: "spirea does not write NonSemantic.AuxData"},
	{name: "spirv-emit-function-ptr-addr-space", refusal: "the IR's address spaces decide"},
	{name: "spirv-replace-fmuladd-with-ocl-mad", refusal: "--spirv-fp-contract controls fusing"},
}

const (
	onlyForward   = `spirea only translates to SPIR-V, and "spirea dis" shows a module`
	noPrivateText = "that is the translator's own text format, and --spirv-tools-dis writes standard assembly"
)

func runTranslator(j *job) error {
	if err := j.oneInput(); err != nil {
		return err
	}
	if j.Debug == spirea.NoDebug {
		j.Debug = spirea.OpenCLDebug // The translator keeps whatever debug information there is.
	}
	if err := j.nameOutput(stem(j.operands[0]), ".spv"); err != nil {
		return err
	}
	return j.compile()
}
