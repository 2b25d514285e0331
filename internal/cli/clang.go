package cli

import (
	"cmp"
	"strings"

	"github.com/spirea-gpu/spirea"
)

var clang = command{
	name:     "clang",
	usage:    "-cc1 [FILE]",
	summary:  "turn HLSL into LLVM text, with the flags of clang -cc1",
	examples: []string{"spirea clang -cc1 -x hlsl -triple spirv-unknown-vulkan1.3-compute -emit-llvm blur.hlsl -o blur.ll"},
	flags:    [][]flag{outputFlags, clangFlags, preprocessorFlags, levelFlags, versionFlags},
	dropIn:   true,
	run:      runClang,
}

var clangFlags = []flag{
	{name: "cc1", help: "needed: only the flags of clang's front end are taken", set: func(j *job, _ value) { j.frontEnd = true }},
	{name: "x", form: joined, choices: []string{"hlsl"}, help: "no effect: the language is always HLSL"},
	{name: "triple", form: valued, value: "TRIPLE", help: "such as spirv-unknown-vulkan1.3-compute or dxil-pc-shadermodel6.3-pixel", set: setTriple},
	{name: "emit-llvm", help: "write LLVM text", set: func(j *job, _ value) { j.emitLLVM = true }},
	{name: "E", help: "only preprocess", set: func(j *job, _ value) { j.preprocess = true }},
	{name: "fsyntax-only", help: "write nothing", set: func(j *job, _ value) { j.discard = true }},
	{name: "std", form: valued, value: "hlslYEAR", help: "the version of HLSL; hlsl202x by default", set: setLanguageVersion},
	{name: "hlsl-entry", form: valued, value: "NAME", help: "the entry point; main by default", set: func(j *job, v value) { j.HLSL.Entry = v.text }},
	{name: "fnative-half-type", help: "give half 16 bits, and allow int16_t", set: setNative16Bit},
	{name: "fnative-int16-type", set: setNative16Bit},
	{name: "Werror", help: "take warnings for errors", set: setWarningsAsErrors},
	{name: "disable-llvm-passes", help: "do not optimize, whatever the level", set: func(j *job, _ value) { j.unoptimized = true }},
	{name: "finclude-default-header", help: "no effect: the intrinsics are always there"},
}

func runClang(j *job) error {
	switch {
	case !j.frontEnd:
		return failure("clang takes only the flags of -cc1", `add -cc1, or run "spirea dxc"`)
	case j.Triple == "":
		return failure("clang needs a triple", "add -triple spirv-unknown-vulkan1.3-compute")
	case !j.emitLLVM && !j.preprocess && !j.discard:
		return failure("clang writes only LLVM text", "add -emit-llvm")
	}
	if err := j.oneInput(); err != nil {
		return err
	}
	j.Language, j.Format, j.HLSL.Version = spirea.HLSL, spirea.LLVMText, cmp.Or(j.HLSL.Version, "202x")
	if j.HLSL.Profile = profileOf(j.Triple); j.unoptimized || j.Level == spirea.DefaultLevel {
		j.Level = spirea.O0
	}
	if j.preprocess {
		j.Format, j.output = spirea.Preprocessed, cmp.Or(j.output, standard)
	}
	if err := j.nameOutput(stem(j.operands[0]), ".ll"); err != nil {
		return err
	}
	return j.compile()
}

// profileOf joins the stage that ends a triple with its shader model, or with 6.8 if it names none.
func profileOf(triple string) string {
	parts := strings.Split(triple, "-")
	model := "6.8"
	for _, part := range parts {
		if version, ok := strings.CutPrefix(part, "shadermodel"); ok {
			model = version
		}
	}
	return parts[len(parts)-1] + "_" + strings.ReplaceAll(model, ".", "_")
}
