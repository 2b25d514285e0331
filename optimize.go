// The optimizer's place in a compilation: which of its passes the options ask for.

package spirea

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/opt"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/triple"
)

func (c *compilation) optimize() error {
	var passes []opt.Pass
	if c.fromHLSL && c.Level == DefaultLevel {
		c.Level = O3
	} else if c.fromHLSL && c.Format != LLVMText {
		c.Level = max(c.Level, O1) // A constant that a target needs may come through variables and calls.
	}
	if c.Level > O0 {
		passes = opt.ForLevel(int(c.Level - O0))
		if c.Target == OpenCL && c.environment.Enabled(spec.INTELTernaryBitwiseFunction) {
			passes = append(passes, opt.Ternary()...)
		}
	}
	for _, name := range c.Passes {
		p, ok := opt.Named(name)
		if names := optimizerPassNames(); !ok {
			failUnknown("pass", name, names, "choose from "+strings.Join(names, ", "))
		}
		passes = append(passes, p)
	}
	options := opt.Options{Pool: c.pool}
	if t, err := triple.Parse(c.tripleText); err == nil { // IR that is only printed may have any triple.
		options.PointerBits = t.PointerBits
	}
	if c.Verify || len(c.PrintAfter) > 0 {
		options.After = c.after
	}
	return opt.Run(c.module, options, passes...)
}

func optimizerPassNames() []string {
	var names []string
	for _, p := range opt.All() {
		names = append(names, p.Name)
	}
	return names
}
