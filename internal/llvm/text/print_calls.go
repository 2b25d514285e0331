package text

// Printing calls. An intrinsic has no declaration in the IR, so one is made from each call.

import (
	"strconv"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// An intrinsicUse is one overload of an intrinsic.
type intrinsicUse struct {
	id       ir.Intrinsic
	name     string
	funcType ir.Type
}

// call prints what follows the opcode and the flags.
func (p *printer) call(v ir.Value) {
	call, args := p.f.Call(v), p.f.CallArgs(v)
	p.callConv(call.Conv)
	p.attributes(call.Attrs.OfResult())
	if p.f.Insts[v].Op == ir.OpIntrinsic {
		use := p.intrinsicUse(v)
		p.intrinsics.of(use)
		p.calledType(use.funcType)
		p.out = appendName(p.out, '@', use.name)
	} else {
		callee := p.f.Args(v)[0]
		if p.ConstKind(callee) != ir.ConstAsm {
			p.space(" ", p.Info(p.typeOf(callee)).Space, p.programSpace)
		}
		p.calledType(call.Type)
		p.value(callee)
	}
	if (call.Intrinsic == ir.LifetimeStart || call.Intrinsic == ir.LifetimeEnd) && len(args) == 1 {
		args = []ir.Value{p.markedObject(args[0])}
	}
	p.text("(")
	for i, arg := range args {
		p.comma(i)
		p.typ(p.typeOf(arg))
		p.attributes(call.Attrs.OfParam(i))
		p.text(" ")
		p.value(arg)
	}
	p.text(")")
	p.attrGroup(call.Attrs.OfFunc())
	p.bundles(call.Bundles, p.f.Args(v))
}

// markedObject returns the operand of a lifetime marker as LLVM 22 wants it: an alloca, which older
// IR casts first, or else poison, with which the marker says nothing.
func (p *printer) markedObject(pointer ir.Value) ir.Value {
	object := pointer
	if p.f.OpOf(object) == ir.OpBitCast {
		object = p.f.Args(object)[0]
	}
	if p.f.OpOf(object) != ir.OpAlloca {
		return p.Poison(p.typeOf(pointer))
	}
	return object
}

// calledType prints only the result, unless the arguments do not imply the rest.
func (p *printer) calledType(t ir.Type) {
	if info := p.Info(t); !info.Variadic {
		t = info.Elem
	}
	p.text(" ")
	p.typ(t)
	p.text(" ")
}

func (p *printer) bundles(bundles []ir.Bundle, operands []ir.Value) {
	start := len(operands)
	for _, bundle := range bundles {
		start -= bundle.Inputs
	}
	for i, bundle := range bundles {
		p.textIf(i == 0, " [ ")
		p.comma(i)
		p.quoted(bundle.Tag)
		p.text("(")
		p.operands(operands[start:][:bundle.Inputs])
		p.text(")")
		start += bundle.Inputs
	}
	p.textIf(len(bundles) > 0, " ]")
}

func (p *printer) intrinsicUse(v ir.Value) intrinsicUse {
	id := p.f.Call(v).Intrinsic
	fullName := []byte(id.String())
	if p.directX {
		fullName = []byte(id.DirectXName())
	}
	overloads, _, _ := p.f.Overloads(nil, v)
	for _, t := range overloads {
		fullName = p.appendMangled(append(fullName, '.'), t)
	}
	info := ir.TypeInfo{Kind: ir.KindFunc, Elem: p.f.Insts[v].Type}
	for _, arg := range p.f.CallArgs(v) {
		info.Members = append(info.Members, p.typeOf(arg))
	}
	// The other signatures that end with a star only leave their last parameters unchecked.
	if id == ir.FakeUse || id == ir.StructuredGEP || id == ir.DebugPrint || id == ir.RayQueryAsk || id == ir.RayQueryTell {
		fixed := len(id.Info().Signature) - len("v:*")
		info.Members, info.Variadic = info.Members[:min(fixed, len(info.Members))], true
	}
	return intrinsicUse{id, string(fullName), p.Intern(info)}
}

// appendMangled appends a type as the name of an overload spells it.
func (p *printer) appendMangled(out []byte, t ir.Type) []byte {
	switch info := p.Info(t); info.Kind {
	case ir.KindFloat:
		return append(out, [...]string{"f16", "bf16", "f32", "f64", "f128", "f80", "ppcf128"}[t-ir.Half]...)
	case ir.KindPointer:
		return strconv.AppendUint(append(out, 'p'), uint64(info.Space), 10)
	case ir.KindVector:
		return p.appendMangled(strconv.AppendUint(append(out, 'v'), info.Len, 10), info.Elem)
	case ir.KindArray:
		return p.appendMangled(strconv.AppendUint(append(out, 'a'), info.Len, 10), info.Elem)
	case ir.KindStruct:
		if info.Name != "" {
			return append(out, "s_"+p.structName(t)+"s"...)
		}
		out = append(out, "sl_"...)
		for _, member := range info.Members {
			out = p.appendMangled(out, member)
		}
		return append(out, 's')
	case ir.KindTarget:
		out = append(append(out, 't'), info.Name...)
		for _, member := range info.Members {
			out = p.appendMangled(append(out, '_'), member)
		}
		for _, n := range info.Ints {
			out = strconv.AppendUint(append(out, '_'), uint64(n), 10)
		}
		return append(out, 't')
	case ir.KindVoid:
		return append(out, "isVoid"...)
	}
	return p.AppendType(out, t, p.appendStructName)
}

func (p *printer) intrinsicDeclarations() {
	for _, use := range p.intrinsics.keys {
		if _, declared := p.globalNames.suffixes[use.name]; declared {
			continue
		}
		p.globalNames.of(new(ir.Global), use.name)
		p.text("\ndeclare ")
		p.typ(p.Info(use.funcType).Elem)
		p.out = appendName(append(p.out, ' '), '@', use.name)
		p.parameters(use.funcType, nil, false)
		p.attrGroup(ir.Attrs{Flags: use.id.Info().Attrs})
		p.text("\n")
	}
}
