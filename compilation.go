// One compilation: its state, and the driver that takes it through the pipeline.

package spirea

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/shader"
	"github.com/spirea-gpu/spirea/internal/triple"
	"github.com/spirea-gpu/spirea/internal/verify"
)

type compilation struct {
	Options
	ctx        context.Context
	pool       parallel.Pool
	extensions extensionChoice

	files   diag.FileSet
	modules []*ir.Module // one for each input
	module  *ir.Module   // once they are linked

	fromHLSL             bool
	included             []string
	warnings, moreErrors []*diag.Error // the errors are those after the one that is raised

	tripleText  string
	triple      triple.Triple
	backEnd     *backEnd // nil if the output is IR
	environment module.Target
	shader      *shader.Program // if the target is Vulkan
	dxil        *dxil.Program   // if it is DXIL
	printsDXIL  bool            // as LLVM text

	result *Result
}

// run fails through diag.Fail.
func (c *compilation) run(inputs []Input) {
	c.check()
	c.checkPrintAfter()
	for _, item := range c.Options.Extensions {
		c.extensions.add(item)
	}
	if c.read(inputs); c.Format == Preprocessed {
		return
	}
	c.takeLowering()
	c.chooseTarget()
	c.runPasses(sharedPasses[:])
	if c.backEnd != nil {
		c.runPasses(c.backEnd.early)
	}
	c.runPasses(optimizerPasses[:])
	if c.backEnd != nil {
		c.runPasses(c.backEnd.passes)
	}
	c.emit()
}

func (c *compilation) runPasses(passes []pass) {
	for _, p := range passes {
		diag.Must(c.ctx.Err())
		diag.Must(p.run(c))
		c.after(p.name)
	}
}

// after prints and verifies the module after a pass, if the options ask for that.
func (c *compilation) after(pass string) {
	if slices.Contains(c.PrintAfter, pass) || slices.Contains(c.PrintAfter, "all") {
		_, err := fmt.Fprintf(c.PrintTo, "; IR after %s\n%s", pass, text.Print(c.module))
		diag.Must(err)
	}
	if !c.Verify {
		return
	}
	if err := verify.Module(c.module); err != nil {
		fault := diag.From(err)
		fault.Message = "internal compiler error: the IR is invalid after " + pass + ": " + fault.Message
		fault.WithRemedy("report this fault, with the input that shows it").Raise()
	}
}

func (c *compilation) checkPrintAfter() {
	for _, name := range c.PrintAfter {
		if names := passNames(); name != "all" && !slices.Contains(names, name) {
			failUnknown("pass", name, names, "choose from "+strings.Join(names, ", "))
		}
	}
}

func passNames() []string {
	passes := slices.Concat(sharedPasses[:], optimizerPasses[:])
	for _, b := range backEnds {
		passes = slices.Concat(passes, b.early, b.passes)
	}
	var names []string
	for _, p := range passes {
		if !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return append(names, optimizerPassNames()...)
}

func (c *compilation) emit() {
	if c.Format == LLVMText {
		c.result = &Result{Output: text.Print(c.module)}
		return
	}
	result, err := c.backEnd.emit(c)
	if err == nil && c.Format == Assembly {
		result.Output, err = disassemble(result.Output)
	}
	diag.Must(err)
	c.result = result
}

func spirvResult(output []byte, needs module.Needs, err error) (*Result, error) {
	result := &Result{Output: output, Version: SPIRV10 + Version(needs.Version)}
	for _, capability := range needs.Capabilities {
		result.Capabilities = append(result.Capabilities, capability.String())
	}
	for e := range needs.Extensions.All() {
		result.Extensions = append(result.Extensions, e.String())
	}
	return result, err
}
