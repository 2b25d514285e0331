// The pipeline. After the inputs are read and verified, they go through the passes that all
// targets share and then through those of one back end.

package spirea

import (
	"iter"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/legalize"
	"github.com/spirea-gpu/spirea/internal/link"
	"github.com/spirea-gpu/spirea/internal/spirv/debuginfo"
	"github.com/spirea-gpu/spirea/internal/spirv/emulate"
	"github.com/spirea-gpu/spirea/internal/spirv/kernel"
	"github.com/spirea-gpu/spirea/internal/spirv/shader"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A pass changes the module of a compilation. Options.PrintAfter takes its name.
type pass struct {
	name string
	run  func(*compilation) error
}

// A backEnd makes the output for one target.
type backEnd struct {
	target     Target
	configure  func(*compilation, diag.Pos) // with the place of the triple
	early      []pass                       // before the optimizer
	passes     []pass
	emit       func(*compilation) (*Result, error)
	extensions iter.Seq2[spec.Extension, string] // each with its summary
}

var sharedPasses = [...]pass{
	{"link", (*compilation).link},
	{"prune", (*compilation).prune},
}

var optimizerPasses = [...]pass{{"optimize", (*compilation).optimize}}

var backEnds = [...]*backEnd{{
	target:    OpenCL,
	configure: func(c *compilation, pos diag.Pos) { c.configureSPIRV(spec.CapabilityKernel, pos) },
	passes: []pass{
		{"emulate", (*compilation).emulate},
		{"legalize", func(c *compilation) error {
			return legalize.Module(c.module, kernel.Legal(c.module, c.kernelOptions()), c.pool)
		}},
	},
	emit: func(c *compilation) (*Result, error) {
		return spirvResult(kernel.Emit(c.module, c.kernelOptions(), c.pool))
	},
	extensions: func(yield func(spec.Extension, string) bool) {
		for _, row := range kernel.Extensions {
			if !yield(row.Extension, row.Summary) {
				return
			}
		}
	},
}, {
	target:    Vulkan,
	configure: func(c *compilation, pos diag.Pos) { c.configureSPIRV(spec.CapabilityShader, pos) },
	early: []pass{{"prepare", func(c *compilation) (err error) {
		c.shader, err = shader.Prepare(c.module, c.shaderOptions(), c.pool)
		return err
	}}},
	passes: []pass{
		{"legalize", func(c *compilation) error { return legalize.Module(c.module, c.shader.Legal(), c.pool) }},
		{"address", func(c *compilation) error { return c.shader.Address() }},
	},
	emit: func(c *compilation) (*Result, error) { return spirvResult(c.shader.Emit()) },
	extensions: func(yield func(spec.Extension, string) bool) {
		for _, row := range shader.Extensions {
			if !yield(row.Extension, row.Summary) {
				return
			}
		}
	},
}, {
	target:    DXIL,
	configure: (*compilation).configureDXIL,
	early: []pass{{"prepare", func(c *compilation) (err error) {
		c.dxil, err = dxil.Prepare(c.module, dxil.Options{Model: c.triple.Model, Stage: c.triple.Stage, Fuse: c.mayFuse}, c.pool)
		return err
	}}},
	passes: []pass{
		{"legalize", func(c *compilation) error { return legalize.Module(c.module, c.dxil.Legal(), c.pool) }},
		{"address", func(c *compilation) error { return c.dxil.Address() }},
		{lowerToDXIL, func(c *compilation) error { return c.dxil.Lower() }},
	},
	emit: func(c *compilation) (*Result, error) {
		output, err := c.dxil.Container()
		return &Result{Output: output}, err
	},
	extensions: func(func(spec.Extension, string) bool) {},
}}

func (c *compilation) link() (err error) {
	if c.module, err = link.Modules(c.modules...); err == nil {
		c.module.Triple = c.tripleText
	}
	return err
}

func (c *compilation) prune() error {
	if !c.OnlyKernels && len(c.Entries) == 0 {
		return nil
	}
	return link.Prune(c.module, c.Entries)
}

func (c *compilation) emulate() error {
	if !c.Emulate {
		return nil
	}
	return emulate.Module(c.module, &c.environment)
}

var debugFormats = [...]debuginfo.Format{
	NonSemanticDebug: debuginfo.NonSemantic, OpenCLDebug: debuginfo.OpenCL, LineDebug: debuginfo.Lines,
}

func (c *compilation) kernelOptions() *kernel.Options {
	contractions := [...]kernel.Contraction{
		ContractOn: kernel.ContractOn, ContractOff: kernel.ContractOff, ContractFast: kernel.ContractFast,
	}
	return &kernel.Options{
		Target:            c.environment,
		PointerBits:       c.triple.PointerBits,
		Contraction:       contractions[c.Contraction],
		Debug:             debugFormats[c.debug()],
		UnknownIntrinsics: c.UnknownIntrinsics,
	}
}

func (c *compilation) shaderOptions() shader.Options {
	return shader.Options{Target: c.environment, Stage: c.triple.Stage, Debug: debugFormats[c.debug()], Fuse: c.mayFuse}
}

func (c *compilation) mayFuse(flags ir.Flags) bool {
	return c.Contraction == ContractFast || c.Contraction == ContractOn && flags&(ir.Contract|ir.Reassoc) != 0
}
