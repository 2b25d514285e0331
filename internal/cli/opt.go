package cli

import (
	"cmp"

	"github.com/spirea-gpu/spirea"
)

var opt = command{
	name:     "opt",
	usage:    "-S [FILE]",
	summary:  "run passes of the optimizer and print the IR",
	examples: []string{"spirea opt -S -O2 kernel.bc", "spirea opt -S -O1 --print-after-all kernel.ll -o optimized.ll"},
	flags:    [][]flag{outputFlags, optFlags, levelFlags, inspectionFlags, versionFlags},
	dropIn:   true,
	run:      runOpt,
}

var optFlags = []flag{
	{name: "S", help: "write LLVM text", set: func(j *job, _ value) { j.emitLLVM = true }},
	{name: "disable-output", help: "write nothing", set: func(j *job, _ value) { j.discard = true }},
	{name: "passes", form: valued, value: listValue, help: "run these passes, after those of -O", set: addPasses},
	{name: "dxil-op-lower", help: "lower the IR to DXIL, after the other passes",
		set: func(j *job, _ value) { j.Passes = append(j.Passes, "dxil-op-lower") }},
	{name: "mtriple", form: valued, value: "TRIPLE", help: "use this triple in place of the input's", set: setTriple},
}

func runOpt(j *job) error {
	j.Language = spirea.LLVM
	if !j.emitLLVM && !j.discard {
		return failure("opt does not write bitcode", "add -S")
	}
	if err := j.oneInput(); err != nil {
		return err
	}
	j.Format, j.output = spirea.LLVMText, cmp.Or(j.output, standard)
	return j.compile()
}
