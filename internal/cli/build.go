package cli

import "github.com/spirea-gpu/spirea"

var build = command{
	name:    "build",
	usage:   "FILE...",
	summary: "compile LLVM IR, as text or bitcode, or HLSL to SPIR-V or DXIL; several inputs are linked",
	examples: []string{
		"spirea build kernel.ll",
		"spirea build kernel.bc -S -o - --ext SPV_KHR_shader_clock",
		"spirea build kernel.bc library.bc --only-kernels -O2 -o program.spv",
	},
	flags:         [][]flag{outputFlags, buildFlags, buildHLSLFlags, preprocessorFlags, languageFlags, levelFlags, emulateFlags, inspectionFlags},
	extensionFlag: "--ext=",
	run:           runBuild,
}

var buildFlags = []flag{
	{name: "S", help: "write SPIR-V assembly, or DXIL as text", set: setAssembly},
	{name: "emit-llvm", help: "write LLVM text, after linking and optimizing",
		set: func(j *job, _ value) { j.emitLLVM = true }},
	{name: "target", form: valued, choices: targets, help: "the target; by default that of the input's triple", set: setTarget},
	{name: "triple", form: valued, value: "TRIPLE", help: "use this triple in place of the input's", set: setTriple},
	{name: "max-version", form: valued, choices: versions, help: "the highest version of SPIR-V to use", set: setMaxVersion},
	{name: "ext", form: valued, value: listValue, help: "allow extensions: NAME, all or khr; -NAME takes one away", set: addExtensions},
	{name: "g", help: "keep debug information, in the target's usual form",
		set: func(j *job, _ value) { j.Debug = max(j.Debug, spirea.TargetDebug) }},
	{name: "debug", form: valued, choices: []string{"none", "target", "nonsemantic", "opencl", "lines"},
		help: "the form of debug information", set: func(j *job, v value) { j.Debug = spirea.Debug(v.choice) }},
	{name: "only-kernels", help: "drop whatever no kernel reaches", set: func(j *job, _ value) { j.OnlyKernels = true }},
	{name: "entry", form: valued, value: "NAME", help: "keep only this kernel and what it reaches; may be repeated",
		set: func(j *job, v value) { j.Entries = append(j.Entries, v.text) }},
	{name: "fp-contract", form: valued, choices: contractions,
		help: "when a driver may fuse a*b+c: where the IR allows (on), never, or anywhere", set: setContraction},
	{name: "allow-unknown-intrinsics", form: optional, value: listValue,
		help: "import unknown intrinsics, or only those with these prefixes", set: allowIntrinsics},
	{name: "passes", form: valued, value: listValue, help: "run these passes of the optimizer, after those of -O", set: addPasses},
}

var buildHLSLFlags = []flag{
	{name: "profile", form: valued, value: "PROFILE", help: "the stage and the shader model of HLSL, such as ps_6_0", set: setProfile},
	{name: "hlsl-version", form: valued, value: "YEAR", help: "2016, 2017, 2018, 2021 (the default) or 202x", set: setLanguageVersion},
}

var suffixes = [...]string{spirea.Binary: ".spv", spirea.Assembly: ".spvasm", spirea.LLVMText: ".ll"}

var dxilSuffixes = [...]string{spirea.Binary: ".dxil", spirea.Assembly: ".dxil.txt"}

func runBuild(j *job) error {
	if len(j.operands) == 0 {
		return failure("build needs an input", "name a .ll or .bc file, or - for standard input")
	}
	if j.emitLLVM {
		j.Format = spirea.LLVMText
	}
	result, err := j.result()
	if err != nil {
		return err
	}
	suffix := suffixes[j.Format]
	if result.Version == 0 && j.Format != spirea.LLVMText {
		suffix = dxilSuffixes[j.Format]
	}
	if err := j.nameOutput(stem(j.operands[0]), suffix); err != nil {
		return err
	}
	return writeOutput(j.output, result.Output, j.Format == spirea.Binary)
}
