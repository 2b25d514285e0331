package shader

// The first step, most of which Direct3D shares.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/prepare"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Prepare starts the translation of m.
func Prepare(m *ir.Module, options Options, pool parallel.Pool) (*Program, error) {
	p := &Program{options: options, source: m, pool: pool}
	return p, diag.Catch(func() {
		p.findEntries()
		p.readNotes()
		target := prepare.Target{Name: "Vulkan", Library: options.Stage == "library", Bind: p.bind, Content: p.contentOf, Native: p.keeps}
		for _, e := range p.entries {
			target.Entries = append(target.Entries, e.Global)
		}
		p.members = prepare.Module(m, target, pool)
	})
}

func (p *Program) contentOf(handle ir.Type) ir.Type {
	if !descriptorOf(p.source.Context, handle).isBuffer() {
		return ir.NoType
	}
	return p.source.Info(handle).Members[0]
}

// keeps reports whether an intrinsic that has an expansion goes without it.
func (p *Program) keeps(f *ir.Func, v ir.Value) bool {
	switch f.IntrinsicOf(v) {
	case ir.SDot4Add, ir.UDot4Add:
		return p.options.Can(spec.CapabilityDotProductInput4x8BitPacked)
	case ir.AllOf, ir.AnyOf:
		t := f.TypeOf(f.Args(v)[0])
		return f.Kind(t) != ir.KindVector || isLegalLength(f.Lanes(t))
	}
	return hasRow(f, v)
}
