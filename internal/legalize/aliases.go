package legalize

// SPIR-V gives each thing one name. This file replaces every use of an alias with what it names.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

func isAlias(g *ir.Global) bool { return g != nil && g.Kind == ir.Alias }

func (l *legalizer) removeAliases() {
	if !slices.ContainsFunc(l.module.Globals, isAlias) {
		return
	}
	resolved := map[ir.Value]ir.Value{}
	l.module.Substitute(func(c ir.Value) ir.Value {
		if isAlias(l.GlobalOf(c)) {
			return l.resolveAliases(c, resolved, 0)
		}
		return c
	})
	for _, g := range l.module.Globals {
		if isAlias(g) && !g.Linkage.IsLocal() {
			l.exportAs(g, l.GlobalOf(uncast(l.Context, l.resolveAliases(g.Addr, resolved, 0))))
		}
	}
	l.module.Globals = slices.DeleteFunc(l.module.Globals, isAlias)
}

// resolveAliases returns c without aliases. depth counts those that led to it.
func (l *legalizer) resolveAliases(c ir.Value, resolved map[ir.Value]ir.Value, depth int) ir.Value {
	if result, ok := resolved[c]; ok {
		return result
	}
	result := c
	if g := l.GlobalOf(c); isAlias(g) {
		if depth == ir.MaxDepth {
			diag.Fail(g.Pos, "the alias %s is in a cycle, or in a chain past the limit of %d", g, ir.MaxDepth)
		}
		result = l.resolveAliases(g.Init, resolved, depth+1)
	} else if operands := l.Context.Operands(c); operands != nil {
		result = l.WithOperands(c, mapped(operands, func(c ir.Value) ir.Value { return l.resolveAliases(c, resolved, depth) }))
	}
	resolved[c] = result
	return result
}

// exportAs keeps the name of an alias for other modules. That of a function becomes a function
// that calls it. Anything else can only take the name if it exports none of its own.
func (l *legalizer) exportAs(alias, named *ir.Global) {
	switch {
	case named != nil && named.Kind == ir.Function && !l.Info(named.Type).Variadic:
		alias.Kind, alias.Init, alias.Type, alias.Hints = ir.Function, ir.None, named.Type, named.Hints
		alias.Conv, alias.Attrs = named.Conv, named.Attrs
		alias.Metadata = slices.DeleteFunc(slices.Clone(named.Metadata), isDebugInfo)
		l.forward(alias, named)
	case named != nil && named.Linkage.IsLocal():
		named.Name, named.Linkage, named.Visibility = alias.Name, alias.Linkage, alias.Visibility
	case alias.Linkage != ir.LinkOnce && alias.Linkage != ir.LinkOnceODR: // Those need not be offered to other modules.
		diag.Errorf(alias.Pos, "the alias %s cannot be exported: SPIR-V exports only a whole variable, under one name", alias).
			WithRemedy("make the alias internal, or keep only kernels").Raise()
	}
}

func isDebugInfo(a ir.Attachment) bool { return a.Kind == "dbg" }
