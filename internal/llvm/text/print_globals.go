package text

// Printing variables, aliases, the headers of functions, and attributes.

import "github.com/spirea-gpu/spirea/internal/ir"

// nameGlobals lets the globals that other modules can see choose their names first, and numbers
// those without a name in the order of their definitions, as LLVM requires.
func (p *printer) nameGlobals(globals []*ir.Global) {
	for _, local := range [...]bool{false, true} {
		for _, g := range globals {
			if g.Name == "" {
				p.globalNames.unnamed.of(g)
			} else if g.Linkage.IsLocal() == local {
				p.globalNames.of(g, g.Name)
			}
		}
	}
}

func (p *printer) globalName(g *ir.Global) {
	if g.Name == "" {
		p.text("@")
		p.signed(int64(p.globalNames.unnamed.of(g)))
		return
	}
	p.out = appendName(p.out, '@', p.globalNames.of(g, g.Name))
}

func (p *printer) global(g *ir.Global) {
	if g.Kind == ir.Function {
		p.function(g)
		return
	}
	p.globalName(g)
	p.text(" =")
	p.textIf(g.Linkage == ir.External && g.IsDeclaration(), " external")
	p.linkage(g)
	p.textIf(g.ThreadLocal, " thread_local")
	p.textIf(g.UnnamedAddr, " unnamed_addr")
	if g.Kind == ir.Alias {
		p.alias(g)
	} else {
		p.variable(g)
	}
	p.text("\n")
}

func (p *printer) linkage(g *ir.Global) {
	p.textIf(g.Linkage != ir.External, " ", ir.LinkageNames[g.Linkage])
	p.textIf(g.Visibility != ir.DefaultVisibility && !g.Linkage.IsLocal(), " ", visibilityNames[g.Visibility])
}

func (p *printer) alias(g *ir.Global) {
	p.text(" alias ")
	p.typ(g.Type)
	p.text(", ")
	if p.ConstKind(g.Init) == ir.ConstExpr {
		p.constant(g.Init)
	} else {
		p.operand(g.Init)
	}
}

func (p *printer) variable(g *ir.Global) {
	p.space(" ", p.SpaceOf(g), 0)
	p.textIf(g.ExternallyInitialized, " externally_initialized")
	p.textIf(g.Constant, " constant ")
	p.textIf(!g.Constant, " global ")
	p.typ(g.Type)
	if g.Init != ir.None {
		p.text(" ")
		p.constant(g.Init)
	}
	p.placement(", ", g)
	p.attachments(", ", g.Metadata)
	p.attrGroup(g.Attrs.OfFunc())
}

func (p *printer) placement(before string, g *ir.Global) {
	if g.Section != "" {
		p.text(before, "section ")
		p.quoted(g.Section)
	}
	if g.Comdat != nil {
		p.text(before, "comdat(")
		p.out = append(appendName(p.out, '$', g.Comdat.Name), ')')
	}
	p.align(before, g.Align)
}

func (p *printer) function(g *ir.Global) {
	if g.Body == nil {
		p.text("declare")
		p.attachments(" ", g.Metadata)
	} else {
		p.text("define")
		p.beginFunction(g.Body)
	}
	p.linkage(g)
	p.callConv(g.Conv)
	p.attributes(g.Attrs.OfResult())
	p.text(" ")
	p.typ(p.Info(g.Type).Elem)
	p.text(" ")
	p.globalName(g)
	p.parameters(g.Type, g.Attrs, g.Body != nil)
	p.textIf(g.UnnamedAddr, " unnamed_addr")
	p.space(" ", p.SpaceOf(g), p.programSpace)
	p.attrGroup(g.Attrs.OfFunc())
	p.placement(" ", g)
	if g.Body != nil {
		p.attachments(" ", g.Metadata)
		p.body()
	}
	p.text("\n")
}

func (p *printer) parameters(funcType ir.Type, attrs *ir.AttrList, named bool) {
	info := p.Info(funcType)
	p.text("(")
	for i, t := range info.Members {
		p.comma(i)
		p.typ(t)
		if p.attributes(attrs.OfParam(i)); named {
			p.text(" ")
			p.value(ir.Param(i))
		}
	}
	if info.Variadic {
		p.comma(len(info.Members))
		p.text("...")
	}
	p.text(")")
}

func (p *printer) callConv(conv ir.CallConv) {
	if conv == ir.ConvC {
		return
	}
	for _, named := range convNames {
		if named.conv == conv {
			p.text(" ", named.name)
			return
		}
	}
	p.text(" cc ")
	p.unsigned(uint64(conv))
}

// attributes prints those of a parameter or a result, each after a space.
func (p *printer) attributes(a ir.Attrs) {
	for bit, word := range ir.AttrNames {
		switch flag := ir.Attr(1) << bit; {
		case !a.Has(flag):
		case flag == ir.NoCapture:
			p.text(" captures(none)")
		case flag&ir.TypedAttrs != 0:
			p.text(" ", word, "(")
			p.typ(a.Type)
			p.text(")")
		default:
			p.text(" ", word)
		}
	}
	p.align(" ", a.Align)
	if a.Dereferenceable != 0 {
		p.text(" dereferenceable(")
		p.unsigned(a.Dereferenceable)
		p.text(")")
	}
	for _, s := range a.Strings {
		p.text(" ")
		if p.quoted(s.Key); s.Value != "" {
			p.text("=")
			p.quoted(s.Value)
		}
	}
}

// attrGroup prints the number of the group that holds the attributes of a function or a variable.
func (p *printer) attrGroup(a ir.Attrs) {
	const memory = ir.ReadNone | ir.ReadOnly | ir.WriteOnly
	start := len(p.out)
	p.attributes(ir.Attrs{Flags: a.Flags &^ memory})
	switch a.Flags & memory {
	case 0:
	case ir.ReadOnly:
		p.text(" memory(read)")
	case ir.WriteOnly:
		p.text(" memory(write)")
	default:
		p.text(" memory(none)")
	}
	p.attributes(ir.Attrs{Strings: a.Strings})
	group := string(p.out[start:])
	if p.out = p.out[:start]; group != "" && !p.brief {
		p.text(" #")
		p.signed(int64(p.groups.of(group)))
	}
}

func (p *printer) attrGroups() {
	for i, group := range p.groups.keys {
		p.textIf(i == 0, "\n")
		p.text("attributes #")
		p.signed(int64(i))
		p.text(" = {", group, " }\n")
	}
}
