// What the commands that compile have in common: their flags, and the way from files to a file.

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spirea-gpu/spirea"
)

var outputFlags = []flag{
	{name: "o", form: valued, value: "FILE", help: "write to FILE; - is standard output",
		set: func(j *job, v value) { j.output = v.text }},
}

var levelFlags = []flag{
	{name: "O", form: joined, choices: []string{"0", "1", "2", "3"}, help: "the level of optimization; 0 by default, and 3 for HLSL", set: setLevel},
}

var emulateFlags = []flag{
	{name: "emulate", help: "where an extension is off, emit an exact equivalent if there is one",
		set: func(j *job, _ value) { j.Emulate = true }},
}

var inspectionFlags = []flag{
	{name: "print-after", form: valued, value: listValue, help: "print the IR to standard error after these passes",
		set: func(j *job, v value) { j.PrintAfter = append(j.PrintAfter, v.list()...) }},
	{name: "print-after-all", help: "print the IR after every pass",
		set: func(j *job, _ value) { j.PrintAfter = append(j.PrintAfter, "all") }},
	{name: "verify-each", help: "check the IR after every pass", set: setVerify},
}

// The values of these are in the order of spirea's constants.
var (
	targets      = []string{"opencl", "vulkan", "dxil"}
	versions     = []string{"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"}
	contractions = []string{"on", "off", "fast"}
)

func setTarget(j *job, v value)      { j.Target = spirea.OpenCL + spirea.Target(v.choice) }
func setLevel(j *job, v value)       { j.Level = spirea.O0 + spirea.Level(v.choice) }
func setTriple(j *job, v value)      { j.Triple = v.text }
func setVerify(j *job, _ value)      { j.Verify = true }
func setAssembly(j *job, _ value)    { j.Format = spirea.Assembly }
func setMaxVersion(j *job, v value)  { j.MaxVersion = spirea.SPIRV10 + spirea.Version(v.choice) }
func setContraction(j *job, v value) { j.Contraction = spirea.Contraction(v.choice) }
func addExtensions(j *job, v value)  { j.Extensions = append(j.Extensions, v.list()...) }
func addPasses(j *job, v value)      { j.Passes = append(j.Passes, v.list()...) }

// allowIntrinsics takes no prefix to mean every one.
func allowIntrinsics(j *job, v value) {
	prefixes := v.list()
	if len(prefixes) == 0 {
		prefixes = []string{"llvm."}
	}
	j.UnknownIntrinsics = append(j.UnknownIntrinsics, prefixes...)
}

// oneInput leaves the job one operand, as LLVM's tools take: standard input if none is named.
func (j *job) oneInput() error {
	switch len(j.operands) {
	case 0:
		j.operands = []string{standard}
	case 1:
	default:
		return failure(fmt.Sprintf("%s takes one input, not %d", j.name, len(j.operands)), `to link several, run "spirea build"`)
	}
	return nil
}

// nameOutput gives the job an output if no flag did: standard output for standard input, and else
// the stem with a suffix.
func (j *job) nameOutput(stem, suffix string) error {
	switch {
	case j.output != "" || j.discard:
		return nil
	case j.operands[0] == standard:
		j.output = standard
		return nil
	}
	j.output = stem + suffix
	for _, input := range j.operands {
		if sameFile(input, j.output) {
			return failure("the output would overwrite the input "+input, "name another with -o")
		}
	}
	return nil
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// compile compiles the operands and writes the output.
func (j *job) compile() error {
	result, err := j.result()
	if err != nil || j.discard {
		return err
	}
	return writeOutput(j.output, result.Output, j.Format == spirea.Binary)
}

// result compiles the operands, and shows the warnings.
func (j *job) result() (*spirea.Result, error) {
	inputs, size := make([]spirea.Input, len(j.operands)), 0
	for i, name := range j.operands {
		var err error
		if inputs[i], err = readInput(name); err != nil {
			return nil, err
		}
		size += len(inputs[i].Data)
	}
	j.prepare(size)
	j.PrintTo, j.HLSL.FS = os.Stderr, hostFiles{}
	result, err := spirea.Compile(context.Background(), j.Options, inputs...)
	if d, ok := errors.AsType[*spirea.Diagnostic](err); ok {
		return nil, compileError{d}
	}
	for i := 0; err == nil && i < len(result.Warnings); i++ {
		fmt.Fprintln(os.Stderr, result.Warnings[i])
	}
	return result, err
}
