package ir

import "slices"

// Substitute replaces constants throughout the module: in initializers, bodies and metadata. It is
// not for parallel steps.
//
// replace is called once for each constant that is used, after its operands have been replaced. It
// returns that constant, or another of its type, which is taken as it is. Metadata belongs to the
// Context, so that of other modules changes too.
func (m *Module) Substitute(replace func(Value) Value) {
	s := substitution{m.Context, replace, make([]Value, m.NumConsts())}
	for _, g := range m.Globals {
		g.Init = s.of(g.Init)
		if f := g.Body; f != nil {
			for v := range f.All() {
				s.inPlace(f.Args(v))
			}
		}
	}
	for md := range MD(m.NumNodes()) {
		if n := m.Node(md); n.Kind == MDValue {
			n.Value = s.of(n.Value)
		}
	}
}

type substitution struct {
	*Context
	replace func(Value) Value
	results []Value // by the index of a constant
}

func (s *substitution) inPlace(values []Value) {
	for i, v := range values {
		if v.IsConst() {
			values[i] = s.of(v)
		}
	}
}

func (s *substitution) of(v Value) Value {
	if !v.IsConst() || int(v.Index()) >= len(s.results) { // One that is newer is a replacement.
		return v
	}
	if s.results[v.Index()] == None {
		rebuilt := v
		if operands := s.Operands(v); slices.ContainsFunc(operands, func(part Value) bool { return s.of(part) != part }) {
			operands = slices.Clone(operands)
			s.inPlace(operands)
			rebuilt = s.WithOperands(v, operands)
		}
		s.results[v.Index()] = s.replace(rebuilt)
	}
	return s.results[v.Index()]
}
