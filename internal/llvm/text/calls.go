package text

// Calls of functions, of intrinsics and of inline assembly.

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// A callTarget is what stands between the type of a call and its arguments.
type callTarget struct {
	known      llvm.Callee
	value      ir.Value // unless it is known or undeclared
	funcType   ir.Type  // of the global that value is, if it is one
	undeclared string   // the name of an intrinsic that neither the text nor the IR knows
}

// call reads what follows `call` or `invoke`, up to the last operand bundle.
func (p *parser) call() {
	p.in.Op, p.in.Flags = ir.OpCall, p.instFlags()
	call := ir.Call{Conv: p.callConv()}
	attrs := p.attrLists.beginAttrs()
	p.attributes(&attrs.Result, beforeType)
	space := p.optionalSpace(p.programSpace)
	if p.in.Type = p.anyType(); p.Kind(p.in.Type) == ir.KindFunc {
		call.Type, p.in.Type = p.in.Type, p.Info(p.in.Type).Elem
	}
	target := p.callTarget(space)
	if target.known.IsDebug {
		p.debugCall(target.known)
		p.attributes(&attrs.Func, beforeInstruction)
		return
	}
	if !target.known.IsKnown() {
		p.add(target.value)
	}
	p.arguments()
	p.attributes(&attrs.Func, beforeInstruction)
	call.Attrs = p.attrLists.finishAttrs()

	if start := p.in.Start; target.known.IsKnown() {
		p.in.Op = ir.OpIntrinsic
		p.f.Operands = append(p.f.Operands[:start],
			llvm.UpgradeCall(p.Context, target.known.Intrinsic, &call, p.f.Operands[start:])...)
	} else if call.Type == ir.NoType {
		call.Type = p.impliedType(target.funcType)
	}
	if target.undeclared != "" {
		p.f.Operands[p.in.Start] = p.undeclared.declare(p.Context, target.undeclared, call.Type, space, p.in.Pos)
	}
	p.typeStack = p.typeStack[:0]
	call.Bundles = p.bundles()
	p.in.Aux = p.f.AddCall(call)
}

func (p *parser) callTarget(space ir.AddrSpace) callTarget {
	at := p.at
	if p.acceptWord("asm") {
		return callTarget{value: p.inlineAsm()}
	}
	if p.peek() != '@' {
		return callTarget{value: p.value(p.pointer(space))}
	}
	n := p.name()
	if index := p.globalNames.find(n); index != 0 {
		g := &p.globals[index-1]
		return callTarget{known: g.callee, value: g.Addr, funcType: g.Type}
	}
	if !strings.HasPrefix(n.text, "llvm.") {
		diag.Errorf(p.file.Pos(at), "the function @%s is not defined", n).WithRemedy("declare or define it").Raise()
	}
	if known := p.undeclared.resolve(n.text); known.IsKnown() {
		return callTarget{known: known}
	}
	return callTarget{undeclared: n.text}
}

func (p *parser) inlineAsm() ir.Value {
	asm := ir.InlineAsm{SideEffects: p.acceptWord("sideeffect")}
	for _, ignored := range [...]string{"alignstack", "inteldialect", "unwind"} {
		p.acceptWord(ignored)
	}
	asm.Text = p.quoted()
	p.expect(',')
	asm.Constraints = p.quoted()
	return p.Asm(asm)
}

// arguments reads those of a call, and leaves their types on the stack.
func (p *parser) arguments() {
	p.expect('(')
	p.list(')', func() {
		if p.acceptEllipsis() { // A musttail call may pass on its caller's arguments.
			p.failUnsupported(p.at, "forwarding of variadic arguments", "pass them one by one")
		}
		t := p.valueType()
		p.paramAttributes(len(p.typeStack))
		p.pushType(t)
		p.add(p.argument(t))
	})
}

func (p *parser) argument(t ir.Type) ir.Value {
	if t == ir.Metadata {
		return p.node().Value()
	}
	return p.value(t)
}

// impliedType returns the type of function that the result and the arguments of a call imply.
// It is nearly always the callee's, which spares a search.
func (p *parser) impliedType(likely ir.Type) ir.Type {
	info := p.Info(likely)
	if info.Kind == ir.KindFunc && info.Elem == p.in.Type && !info.Variadic && slices.Equal(info.Members, p.typeStack) {
		return likely
	}
	return p.FuncType(p.in.Type, p.typeStack...)
}

func (p *parser) bundles() (bundles []ir.Bundle) {
	if !p.accept('[') {
		return nil
	}
	p.list(']', func() {
		bundle := ir.Bundle{Tag: p.quoted()}
		p.expect('(')
		p.list(')', func() {
			p.add(p.argument(p.valueType()))
			bundle.Inputs++
		})
		bundles = append(bundles, bundle)
	})
	return bundles
}

func (p *parser) invoke(result localName) {
	p.call()
	p.expectWord("to")
	normal := p.successor()
	p.expectWord("unwind")
	unwind := p.successor()
	p.finishInstruction(result)

	branch, operands := llvm.InvokeBranch(p.Context, normal.Block(), unwind.Block())
	branch.Pos, branch.Start = p.in.Pos, uint32(len(p.f.Operands))
	p.in, p.f.Operands = branch, append(p.f.Operands, operands[:]...)
	p.emit(localName{at: unnamed})
}

// undeclaredFuncs holds the intrinsics that are called without a declaration, as LLVM allows.
type undeclaredFuncs struct {
	mu      sync.Mutex
	callees map[string]llvm.Callee
	unknown map[undeclaredKey]*undeclaredFunc
}

type undeclaredKey struct {
	name string
	t    ir.Type
}

type undeclaredFunc struct {
	global   ir.Global
	firstUse diag.Pos
}

func (u *undeclaredFuncs) resolve(name string) llvm.Callee {
	u.mu.Lock()
	defer u.mu.Unlock()
	callee, ok := u.callees[name]
	if !ok {
		if u.callees == nil {
			u.callees, u.unknown = map[string]llvm.Callee{}, map[undeclaredKey]*undeclaredFunc{}
		}
		callee = llvm.CalleeNamed(name)
		u.callees[name] = callee
	}
	return callee
}

// declare returns the address of an intrinsic that resolve did not know.
func (u *undeclaredFuncs) declare(c *ir.Context, name string, t ir.Type, space ir.AddrSpace, use diag.Pos) ir.Value {
	u.mu.Lock()
	defer u.mu.Unlock()
	f := u.unknown[undeclaredKey{name, t}]
	if f == nil {
		f = &undeclaredFunc{ir.Global{Name: name, Kind: ir.Function, Type: t}, use}
		c.Register(&f.global, space)
		u.unknown[undeclaredKey{name, t}] = f
	}
	f.firstUse = min(f.firstUse, use)
	return f.global.Addr
}

// appendTo appends the declarations in the order of their first use, once the workers are done.
func (u *undeclaredFuncs) appendTo(globals []*ir.Global) []*ir.Global {
	byUse := func(a, b *undeclaredFunc) int { return cmp.Compare(a.firstUse, b.firstUse) }
	for _, f := range slices.SortedFunc(maps.Values(u.unknown), byUse) {
		f.global.Pos = f.firstUse
		globals = append(globals, &f.global)
	}
	return globals
}
