package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/spirea-gpu/spirea"
)

var dxc = command{
	name:    "dxc",
	usage:   "FILE",
	summary: "compile HLSL with the flags of dxc",
	examples: []string{
		"spirea dxc -T ps_6_0 lit.hlsl -Fo lit.dxil",
		"spirea dxc -spirv -T cs_6_0 -E main blur.hlsl -Fo blur.spv",
		"spirea dxc -spirv -T ps_6_6 -fspv-target-env=vulkan1.3 -D SHADOWS=1 -I include lit.hlsl -Fo lit.spv",
	},
	flags:         [][]flag{dxcFlags, preprocessorFlags, languageFlags, vulkanFlags, inspectionFlags, versionFlags},
	dropIn:        true,
	slashes:       true,
	extensionFlag: "-fspv-extension=",
	run:           runDXC,
}

// dxcJob holds the flags of dxc whose meaning depends on the others.
type dxcJob struct {
	spirv, preprocess         bool
	listing, header, variable string
	onlyRule, withRule        bool
	rule                      string
	notices                   []string // warnings about the command line
}

const (
	noEffect     = "no effect"
	noDebug      = "HLSL gets no debug information"
	noReflection = "the module gets no decorations for semantics and types"
	noDXBlobs    = "spirea writes only the shader"
)

var dxcFlags = []flag{
	{name: "T", form: joined, value: "PROFILE", help: "the stage and the shader model, such as ps_6_0", set: setProfile},
	{name: "E", form: joined, value: "NAME", help: "the entry point; main by default", set: func(j *job, v value) { j.HLSL.Entry = v.text }},
	{name: "spirv", help: "compile for Vulkan, and not for Direct3D 12", set: func(j *job, _ value) { j.spirv = true }},
	{name: "Fo", form: joined, value: "FILE", help: "write the binary to FILE", set: func(j *job, v value) { j.output = v.text }},
	{name: "Fc", form: joined, value: "FILE", help: "write assembly to FILE", set: func(j *job, v value) { j.listing = v.text }},
	{name: "Fh", form: joined, value: "FILE", help: "write the binary to FILE as an array of C", set: func(j *job, v value) { j.header = v.text }},
	{name: "Vn", form: joined, value: "NAME", help: "the name of that array", set: func(j *job, v value) { j.variable = v.text }},
	{name: "P", help: "only preprocess", set: func(j *job, _ value) { j.preprocess = true }},
	{name: "Fi", form: joined, value: "FILE", help: "write the preprocessed text to FILE", set: func(j *job, v value) { j.output = v.text }},
	{name: "M", help: "write only a rule of make that lists the included files", set: func(j *job, _ value) { j.onlyRule = true }},
	{name: "MD", help: "also write that rule, beside the input", set: func(j *job, _ value) { j.withRule = true }},
	{name: "MF", form: joined, value: "FILE", help: "write that rule to FILE", set: func(j *job, v value) { j.rule = v.text }},
	{name: "Od", help: "the same as -O0", set: func(j *job, _ value) { j.Level = spirea.O0 }},
	{name: "O", form: joined, choices: []string{"0", "1", "2", "3"}, help: "the level of optimization; 3 by default", set: setLevel},
	{name: "HV", form: joined, value: "YEAR", help: "the version of HLSL: 2016, 2017, 2018, 2021 (the default) or 202x", set: setLanguageVersion},
	{name: "Zpr", help: "store matrices by rows", set: setRowMajor},
	{name: "Zpc", help: "store matrices by columns (the default)", set: func(j *job, _ value) { j.HLSL.RowMajor = false }},
	{name: "Gis", help: "compute floats as they are written", set: func(j *job, _ value) { j.HLSL.StrictFloats = true }},
	{name: "WX", help: "take warnings for errors", set: setWarningsAsErrors},
	{name: "Werror", set: setWarningsAsErrors},
	{name: "no-warnings", help: "show no warnings", set: func(j *job, _ value) { ignoreWarning(j, value{text: "everything"}) }},
	{name: "Wno-", form: joined, value: "WARNING", help: "do not show this warning", set: ignoreWarning},
	{name: "W", form: joined, value: "WARNING", help: noEffect},
	{name: "auto-binding-space", form: valued, value: "SET", help: "the set of a resource that names none", set: setDefaultSet},

	{name: "nologo", help: noEffect},
	{name: "Ges", help: noEffect},
	{name: "Gfa", help: noEffect},
	{name: "Gfp", help: noEffect},
	{name: "Vd", help: noEffect},
	{name: "Zss", help: noEffect},
	{name: "Zsb", help: noEffect},
	{name: "Qembed_debug", help: noEffect},
	{name: "Qstrip_debug", help: noEffect},
	{name: "Qstrip_reflect", help: noEffect},
	{name: "Qstrip_priv", help: noEffect},
	{name: "all-resources-bound", help: noEffect},
	{name: "all_resources_bound", help: noEffect},
	{name: "ffinite-math-only", help: noEffect},
	{name: "fno-finite-math-only", help: noEffect},
	{name: "pack-prefix-stable", help: noEffect},
	{name: "fspv-reduce-load-size", help: noEffect},
	{name: "fspv-fix-func-call-arguments", help: noEffect},
	{name: "fspv-max-id", form: valued, value: "N", help: noEffect},
	{name: "Zi", help: noDebug, set: warnNoDebug},
	{name: "Zs", help: noDebug, set: warnNoDebug},
	{name: "fspv-debug", form: valued, value: "FORM", help: noDebug, set: warnNoDebug},
	{name: "fspv-reflect", help: noReflection, set: func(j *job, _ value) { j.notices = append(j.notices, noReflection) }},
	{name: "pack-optimized", refusal: "inputs and outputs take whole locations"},
	{name: "Gec", refusal: "the code of Direct3D 9 is not taken"},
	{name: "Fd", form: joined, refusal: noDXBlobs},
	{name: "Fre", form: joined, refusal: noDXBlobs},
	{name: "Frs", form: joined, refusal: noDXBlobs},
}

func warnNoDebug(j *job, _ value) { j.notices = append(j.notices, noDebug) }

func ignoreWarning(j *job, v value) { j.HLSL.IgnoredWarnings = append(j.HLSL.IgnoredWarnings, v.text) }

func runDXC(j *job) error {
	last := len(j.operands) - 1
	if last < 0 {
		return failure("dxc needs an input", "name an HLSL file")
	}
	for _, name := range j.operands[:last] {
		j.notices = append(j.notices, "only the last input is compiled, and not "+name)
	}
	for _, notice := range slices.Compact(j.notices) {
		if !slices.Contains(j.HLSL.IgnoredWarnings, "everything") {
			fmt.Fprintln(os.Stderr, &spirea.Diagnostic{Location: spirea.Location{File: "spirea"}, Warning: true, Message: notice})
		}
	}
	j.operands = j.operands[last:]
	j.Language, j.HLSL.Entry = spirea.HLSL, cmp.Or(j.HLSL.Entry, "main")
	switch {
	case !j.spirv:
		j.Target = spirea.DXIL
	case j.Extensions == nil:
		// dxc may use any extension that the shader needs.
		j.Extensions = append(unasked[:], "all")
		fallthrough
	default:
		j.Triple = cmp.Or(j.Triple, environments[0])
	}
	const reconvergence = "SPV_KHR_maximal_reconvergence"
	if j.HLSL.Reconvergence == spirea.ReconvergeAlways {
		j.Extensions = append(j.Extensions, reconvergence)
	} else if !slices.Contains(j.Extensions, reconvergence) {
		j.HLSL.Reconvergence = spirea.ReconvergeIfAsked
	}
	if j.preprocess {
		j.Format, j.output = spirea.Preprocessed, cmp.Or(j.output, standard)
		return j.compile()
	}
	if j.onlyRule {
		j.Format, j.rule = spirea.Preprocessed, cmp.Or(j.rule, standard)
	} else if j.HLSL.Profile == "" {
		return failure("dxc needs a profile", "add one such as -T ps_6_0")
	}
	result, err := j.result()
	if err == nil && !j.onlyRule {
		err = j.writeShader(result.Output)
	}
	if err == nil && (j.withRule || j.rule != "") {
		err = j.writeRule(result.Included)
	}
	return err
}

// writeShader writes each form that the flags ask for, and assembly to standard output if they ask for none.
func (j *job) writeShader(binary []byte) (err error) {
	if j.output == "" && j.header == "" {
		j.listing = cmp.Or(j.listing, standard)
	}
	var text, array []byte
	if j.listing != "" {
		if text, err = spirea.Disassemble(spirea.Input{Data: binary}); err != nil {
			return err
		}
	}
	if j.header != "" {
		if array, err = cArray(cmp.Or(j.variable, "g_"+j.HLSL.Entry), binary); err != nil {
			return err
		}
	}
	for i, name := range [...]string{j.output, j.listing, j.header} {
		if name != "" && err == nil {
			err = writeOutput(name, [...][]byte{binary, text, array}[i], i == 0)
		}
	}
	return err
}

func cArray(name string, data []byte) ([]byte, error) {
	const perLine, digits = 12, "0123456789abcdef"
	if slices.ContainsFunc([]byte(name), func(c byte) bool { return c != '_' && c-'0' > 9 && (c|0x20)-'a' > 25 }) {
		return nil, failure("the array cannot be named "+name, "name it with -Vn")
	}
	text := []byte("const unsigned char " + name + "[] = {")
	for i, b := range data {
		if i%perLine == 0 {
			text = append(text, "\n "...)
		}
		text = append(text, ' ', '0', 'x', digits[b>>4], digits[b&15], ',')
	}
	return append(text, "\n};\n"...), nil
}
