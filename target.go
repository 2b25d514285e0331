// The choice of a target, from the options and the triples of the inputs.

package spirea

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/triple"
)

// targets gives each Target its interface, and the triple that serves when no other suits it.
var targets = [...]struct {
	api    triple.API
	triple string
}{
	OpenCL: {triple.OpenCL, "spirv64-unknown-unknown"},
	Vulkan: {triple.Vulkan, "spirv-unknown-vulkan1.3"},
	DXIL:   {triple.Direct3D, "dxil-unknown-shadermodel6.8"},
}

const nameATriple = "name a triple such as spirv64-unknown-unknown or spirv-unknown-vulkan1.3-compute"

func (c *compilation) chooseTarget() {
	var pos diag.Pos
	if c.tripleText = c.Triple; c.Triple == "" {
		c.tripleText, pos = c.inputTriple()
	}
	if c.Format == LLVMText && !c.printsDXIL {
		return
	}
	if c.tripleText == "" {
		diag.Errorf(pos, "the input has no target triple").WithRemedy(nameATriple).Raise()
	}
	var err error
	if c.triple, err = triple.Parse(c.tripleText); err != nil {
		diag.Errorf(pos, "%v", err).WithRemedy(nameATriple).Raise()
	}
	if want := targets[c.Target].api; c.Target != DefaultTarget && c.triple.API != want {
		diag.Fail(pos, "the triple %q is for %s, and the target is %s", c.tripleText, c.triple.API, want)
	}
	c.backEnd = backEnds[slices.IndexFunc(backEnds[:], func(b *backEnd) bool { return targets[b.target].api == c.triple.API })]
	c.Target = c.backEnd.target
	c.backEnd.configure(c, pos)
}

// configureSPIRV sets the environment of a module whose first capability is base.
func (c *compilation) configureSPIRV(base spec.Capability, pos diag.Pos) {
	if c.printsDXIL {
		diag.Errorf(pos, "%s needs a triple for DXIL", lowerToDXIL).WithRemedy("name one such as dxil-pc-shadermodel6.6-compute").Raise()
	}
	c.environment = module.Target{
		Base: base, Floor: c.triple.Floor, Ceiling: c.ceiling(pos), Extensions: c.extensions.allowed(c.backEnd),
	}
	if c.debug() == NonSemanticDebug {
		c.environment.Extensions.Add(spec.KHRNonSemanticInfo)
	}
}

// inputTriple returns the first triple of the inputs that suits Options.Target, and its place.
// Inputs that are linked may spell one target differently, as "spir64" and "spirv64" do.
func (c *compilation) inputTriple() (chosen string, pos diag.Pos) {
	var first triple.Triple
	pos = c.modules[0].Pos
	for _, m := range c.modules {
		t, _ := triple.Parse(m.Triple)           // One for another machine has no API.
		if strings.HasPrefix(m.Triple, "dxil") { // Its shader model is never replaced by another.
			t.API = triple.Direct3D
		}
		switch {
		case m.Triple == "", c.Target != DefaultTarget && t.API != targets[c.Target].api:
		case chosen == "":
			chosen, pos, first = m.Triple, m.Pos, t
		case t.API != first.API || t.PointerBits != first.PointerBits:
			diag.Errorf(m.Pos, "an input for %q cannot be linked with one for %q", m.Triple, chosen).
				WithNote(pos, "the other input").WithRemedy("compile all inputs to IR for one target").Raise()
		}
	}
	return cmp.Or(chosen, targets[c.Target].triple), pos
}

// ceiling returns the highest version that both the triple and Options.MaxVersion allow.
func (c *compilation) ceiling(pos diag.Pos) spec.Version {
	if c.MaxVersion == 0 {
		return c.triple.Ceiling
	}
	if c.triple.Floor > c.MaxVersion.minor() {
		diag.Fail(pos, "the triple %q asks for SPIR-V %s, and the maximum version is %s", c.tripleText, c.triple.Floor, c.MaxVersion)
	}
	return min(c.triple.Ceiling, c.MaxVersion.minor())
}

// debug returns the form of debug information for the chosen target.
func (c *compilation) debug() Debug {
	switch {
	case c.Debug != TargetDebug:
		return c.Debug
	case c.Target == Vulkan:
		return NonSemanticDebug
	}
	return OpenCLDebug
}
