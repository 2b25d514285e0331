package kernel

// A function that other modules may see gets its pointees from its declaration alone, so that all
// modules agree. A kernel or an internal function takes the rest from its body.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/builtin"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
)

func (w *worker) resolveFunction(s *symbol) {
	if s.builtin = opencl.Resolve(w.Context, s.Global); s.builtin != nil {
		s.refined = s.builtin.Type
	} else {
		s.id, s.refined = w.Symbol(Word(s.number)), s.Type
		if s.IsKernel() || slices.ContainsFunc(w.slots(s.Type), w.isPointer) {
			w.refineDeclaration(s)
		}
	}
	if s.refined != s.Type {
		declared := w.slots(s.Type)
		for i, t := range w.slots(s.refined) {
			s.hasOldHandles = s.hasOldHandles || w.Kind(t) != w.Kind(declared[i])
		}
		w.oldHandles = w.oldHandles || s.hasOldHandles
	}
}

func (w *worker) isPointer(t ir.Type) bool { return w.Kind(t) == ir.KindPointer }

// slots returns the result and then the parameters of a function type. A parameter's slot is its ir.Value.
func (p *program) slots(function ir.Type) []ir.Type {
	info := p.source.Info(function)
	return append(append(make([]ir.Type, 0, 1+len(info.Members)), info.Elem), info.Members...)
}

func (p *program) withSlots(function ir.Type, slots []ir.Type) ir.Type {
	info := *p.source.Info(function)
	info.Elem, info.Members = slots[0], slots[1:]
	return p.source.Intern(info)
}

func (w *worker) refineDeclaration(s *symbol) {
	name := builtin.Demangle(s.Name)
	slots := w.slots(opencl.RefineSignature(w.Context, s.Global, &name))
	private := s.Body != nil && (s.Linkage.IsLocal() || s.IsKernel()) && !opencl.IsBlock(s.Global)
	var hints []ir.Type
	if s.Hints != ir.NoType {
		hints = w.slots(s.Hints)
	}
	for i, t := range slots {
		if t == ir.I32 && i > 0 && w.TextItem(s.Metadata.Get("kernel_arg_type"), i-1) == "sampler_t" { // As in SPIR 1.2.
			slots[i] = opencl.HandleNamed(w.Context, "sampler_t")
		}
		if !w.isOpaque(t) {
			continue
		}
		if i < len(hints) {
			t = w.fromHint(t, hints[i], private)
		}
		if i > 0 && private && w.isOpaque(t) {
			t = w.fromKernelMetadata(t, s.Metadata, i-1)
		}
		slots[i], s.open = t, s.open || private && w.isOpaque(t)
	}
	for i, t := range slots {
		if w.untyped && w.isPointer(t) && (i == 0 || !s.Attrs.OfParam(i-1).Has(ir.TypedAttrs)) {
			slots[i], s.open = w.Context.Pointer(w.Info(t).Space), false
		}
	}
	s.refined = w.withSlots(s.Type, slots)
}

func (p *program) isOpaque(t ir.Type) bool {
	info := p.source.Info(t)
	return info.Kind == ir.KindPointer && info.Elem == ir.NoType
}

// fromHint takes a handle from a typed pointer, and with any a plain pointee too.
func (w *worker) fromHint(t, hint ir.Type, anyPointee bool) ir.Type {
	pointee := w.Info(hint).Elem
	if w.Info(pointee).Opaque {
		if handle := opencl.HandleNamed(w.Context, w.Info(pointee).Name); handle != ir.NoType {
			return handle
		}
	}
	if scalar := w.Scalar(pointee); anyPointee && ir.I8 <= scalar && scalar <= ir.Double {
		return opencl.PointerTo(w.Context, opencl.Storable(w.Context, scalar, int(w.Info(pointee).Len)), w.Info(t).Space)
	}
	return t
}

// fromKernelMetadata reads the OpenCL C type of a kernel's parameter, such as "float4*" or "image2d_t".
func (w *worker) fromKernelMetadata(t ir.Type, metadata ir.Attachments, i int) ir.Type {
	name := w.TextItem(metadata.Get("kernel_arg_base_type"), i)
	if name == "" {
		name = w.TextItem(metadata.Get("kernel_arg_type"), i)
	}
	if element, isPointer := strings.CutSuffix(name, "*"); isPointer {
		return opencl.PointerTo(w.Context, w.typeNamed(element), w.Info(t).Space)
	}
	if strings.Contains(w.TextItem(metadata.Get("kernel_arg_type_qual"), i), "pipe") {
		name = "pipe_t"
	}
	access := ""
	switch w.TextItem(metadata.Get("kernel_arg_access_qual"), i) {
	case "write_only":
		access = "_wo"
	case "read_write":
		access = "_rw"
	}
	if stem, ok := strings.CutSuffix(name, "_t"); ok {
		if handle := opencl.HandleNamed(w.Context, stem+access+"_t"); handle != ir.NoType {
			return handle
		}
	}
	return t
}

// typeNamed reads "uint", "float4" or "float __attribute__((ext_vector_type(4)))". It gives NoType for others.
func (w *worker) typeNamed(name string) ir.Type {
	name = strings.TrimSuffix(strings.Replace(name, " __attribute__((ext_vector_type(", "", 1), ")))")
	scalar := strings.TrimRight(name, "0123456789")
	lanes, _ := strconv.Atoi(name[len(scalar):])
	return opencl.Storable(w.Context, opencl.NumberNamed(scalar), lanes)
}

// inferSignatures lets bodies refine their signatures. Each round sees only the results of the last,
// so workers cannot race. One round is enough for pointees, where a wrong guess only costs a cast.
// A handle cannot be cast, so in old IR handles spread through calls until nothing changes.
func (p *program) inferSignatures(pool parallel.Pool) error {
	var symbols []*symbol
	for _, g := range p.source.Globals {
		if s := p.symbolOf(g); s.open || p.oldHandles && g.Body != nil {
			symbols = append(symbols, s)
		}
	}
	for changed := len(symbols) > 0; changed; changed = changed && p.oldHandles {
		findings := make([][]finding, len(symbols))
		err := pool.Each(len(symbols), func() func(int) {
			solver := inference{Context: p.source.Context, program: p}
			return func(i int) { findings[i] = solver.signatures(symbols[i]) }
		})
		if err != nil {
			return err
		}
		changed = false
		for _, found := range slices.Concat(findings...) {
			changed = p.adopt(found) || changed
		}
		for _, s := range symbols {
			s.open = false
		}
	}
	return nil
}

// A finding is a better type for a slot of a signature.
type finding struct {
	function *symbol
	slot     int
	t        ir.Type
}

func (p *program) adopt(found finding) bool {
	s := found.function
	slots := p.slots(s.refined)
	if p.source.Kind(slots[found.slot]) != ir.KindPointer {
		return false
	}
	slots[found.slot] = found.t
	s.refined, s.hasOldHandles = p.withSlots(s.refined, slots), s.hasOldHandles || p.source.Kind(found.t) == ir.KindTarget
	return true
}

// meetsHandles reports whether a function takes an old handle, or calls one that does.
func (p *program) meetsHandles(s *symbol) bool {
	for v := range s.Body.All() {
		if callee := p.callee(s.Body, v); callee != nil && callee.hasOldHandles {
			return true
		}
	}
	return s.hasOldHandles
}

// signatures returns what the body of s shows of its own signature, and of handles that it passes on.
func (n *inference) signatures(s *symbol) []finding {
	if !s.open && !n.program.meetsHandles(s) {
		return nil
	}
	var found []finding
	n.solve(s)
	for i, t := range n.program.slots(s.refined) {
		if n.Kind(t) != ir.KindPointer {
			continue
		}
		better := n.typeOf(ir.Value(i), t)
		if n.Kind(better) == ir.KindTarget || s.open && n.program.isOpaque(t) && better != t {
			found = append(found, finding{s, i, better})
		}
	}
	if n.program.oldHandles {
		for v := range n.f.All() {
			found = n.appendPassedHandles(found, v)
		}
	}
	return found
}

func (n *inference) appendPassedHandles(found []finding, call ir.Value) []finding {
	s := n.program.callee(n.f, call)
	if s == nil || s.builtin != nil {
		return found
	}
	values := append([]ir.Value{call}, n.f.CallArgs(call)...)
	for i, t := range n.program.slots(s.refined) {
		if n.Kind(t) == ir.KindPointer && values[i].IsLocal() {
			if passed := n.typeOf(values[i], t); n.Kind(passed) == ir.KindTarget {
				found = append(found, finding{s, i, passed})
			}
		}
	}
	return found
}
