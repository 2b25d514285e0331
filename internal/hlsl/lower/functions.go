// Functions and their calls.
//
// An argument is a value, or the pointer to a copy that is written back. Where a copy is needless or
// wrong, the place itself is passed, and the function is made once for each kind of place.

package lower

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A body is the state of the function that is being lowered.
type body struct {
	jumps
	token    token.Index // the source of new instructions
	dead     bool        // no path leads here
	isEntry  bool
	prologue []ir.Value // the variables and handles, which go to the start of the function
	order    []ir.Block
}

// jumps holds what the statements around the current one have set up.
type jumps struct {
	cycle             *cycle
	breaks, continues *target
	cases             *cases
}

type instanceKey struct {
	f      *check.Func
	places string // describes the parameters that are places
}

type instance struct {
	f      *check.Func
	global *ir.Global
	params []place // each without its value
}

var (
	inlined    = ir.AttrList{Func: ir.Attrs{Flags: ir.AlwaysInline | ir.Convergent | ir.NoUnwind}}
	notInlined = ir.AttrList{Func: ir.Attrs{Flags: ir.NoInline | ir.Convergent | ir.NoUnwind}}
)

func parameters(f *check.Func) []*check.Var {
	if f.This == nil {
		return f.Params
	}
	return append([]*check.Var{f.This}, f.Params...)
}

// A copied is an argument that is written back after the call.
type copied struct{ from, to place }

func (l *lowerer) call(e *check.Expr) ir.Value {
	f := l.program.Funcs[e.N]
	if f.Body == nil {
		l.errorf("'%s' is declared, but never defined", f.Name).WithNote(l.source.Pos(f.At), "the declaration").Raise()
	}
	var placeBuffer [6]place
	var argBuffer [8]ir.Value
	var copies []copied
	places, args, arg := placeBuffer[:0], argBuffer[:1], e.X
	for _, param := range parameters(f) {
		p := l.argument(e, arg, param, &copies)
		if p.kind != inResource {
			args = append(args, l.pointer(p))
			p.v, p.offset = ir.None, 0
		}
		places, arg = append(places, p), arg.Next
	}
	callee := l.instance(f, places, args[1:])
	args[0] = callee.Addr
	result := l.convergent(ir.OpCall, ir.Call{Type: callee.Type}, l.typeOf(f.Result), args...)
	for _, c := range copies {
		l.store(c.to, l.convert(l.load(c.from), c.from.t, c.to.t))
	}
	return result
}

func (l *lowerer) argument(call, arg *check.Expr, param *check.Var, copies *[]copied) place {
	p, isThis := l.placeOf(arg), param.Name == "this"
	isAddress := (p.kind == inMemory || p.kind == inBuffer && p.step == 0) && p.t == param.Type
	writes := param.Modifiers.Has(syntax.Out) || isThis && param.Mutated
	itself := isThis && (!writes || !p.readOnly) || param.Modifiers.Has(syntax.GroupShared)
	switch {
	case isAddress && (itself || writes && (param.Atomic || l.isOnlyUse(call, arg)) || p.readOnly && p.t.IsAggregate() && !param.Mutated):
		return p
	case p.kind == inResource && p.t.Kind == types.KindArray && !param.Mutated && !p.index.IsLocal():
		return p
	case !writes:
		return l.valuePlace(l.load(p), param.Type)
	}
	temporary := l.temporary(param.Type)
	if isThis || param.Modifiers.Has(syntax.In) || p.t.Holds&types.Resources != 0 {
		l.store(temporary, l.convert(l.load(p), p.t, param.Type))
	}
	if !p.readOnly {
		*copies = append(*copies, copied{temporary, p})
	}
	return temporary
}

// isOnlyUse reports whether arg is a local variable that no other argument names, so that the
// function cannot tell it from a copy.
func (l *lowerer) isOnlyUse(call, arg *check.Expr) bool {
	if arg.Op != check.Variable || l.OpOf(l.vars[arg.N].v) != ir.OpAlloca {
		return false
	}
	for other := call.X; other != nil; other = other.Next {
		if root := other.Root(); other != arg && (root.Op == check.Variable && root.N == arg.N || root.Op == check.Assign || root.Op == check.Update) {
			return false
		}
	}
	return true
}

func (l *lowerer) instance(f *check.Func, places []place, args []ir.Value) *ir.Global {
	var buffer [8]ir.Type
	params, key := buffer[:0], []byte(nil)
	for _, arg := range args {
		params = append(params, l.TypeOf(arg))
	}
	signature := l.FuncType(l.typeOf(f.Result), params...)
	for i, p := range places {
		if p.kind != inValue {
			key = append(key, byte(i), byte(i>>8), byte(p.kind), byte(p.rule), byte(p.format), bit(p.shared), bit(p.readOnly), bit(p.whole))
			key = binary.LittleEndian.AppendUint64(key, uint64(p.stored)<<32|uint64(signature))
		}
		if p.kind == inResource {
			key = fmt.Appendf(key, "%d %d %d;", p.resource.ID, p.offset, p.index)
		}
	}
	in := l.instances[instanceKey{f, string(key)}]
	if in == nil {
		in = &instance{f: f, params: slices.Clone(places)}
		in.global = l.add(&ir.Global{Name: f.Name, Kind: ir.Function, Linkage: ir.Internal, Type: signature, Attrs: &inlined}, 0)
		if in.global.Pos = l.source.Pos(f.At); f.Attrs.Has("noinline") {
			in.global.Attrs = &notInlined
		}
		l.instances[instanceKey{f, string(key)}], l.queue = in, append(l.queue, in)
	}
	return in.global
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// begin starts the body of a function. Its arrays are scratch, which finish copies at their size.
func (l *lowerer) begin(g *ir.Global, at token.Index) {
	old := l.Func
	f := &ir.Func{Context: l.Context, Global: g, Insts: l.AppendParams(old.Insts[:0], g), Operands: old.Operands[:0], Calls: old.Calls[:0]}
	*l.Builder = ir.Builder{Func: f, Intercept: l.placeFolded, Math: looseMath}
	if l.Strict || l.program.Precise {
		l.Math = ir.ApproxFunc
	}
	l.body = body{jumps: jumps{cycle: new(cycle)}, prologue: l.prologue[:0], order: l.order[:0]}
	l.at(at)
	l.enter(l.NewBlock())
}

func (l *lowerer) finish(f *check.Func) {
	if l.statements(f.Body); !l.dead {
		v := ir.None
		if f.Result.Kind != types.KindVoid {
			l.source.Warn(token.ReturnType, f.At, "'%s' may reach its end without returning a value", f.Name)
			v = l.Undef(l.typeOf(f.Result))
		}
		l.leave(v)
	}
	if first := &l.Blocks[ir.Entry]; len(l.prologue) > 0 {
		first.Insts = slices.Insert(first.Insts, int(bit(l.cycle.token != ir.None)), l.prologue...)
	}
	if len(l.order) < len(l.Blocks) || !slices.IsSorted(l.order) {
		l.Reorder(l.order)
	}
	l.Resolve()
	done := *l.Func
	done.Insts, done.Operands, done.Calls = slices.Clone(done.Insts), slices.Clone(done.Operands), slices.Clone(done.Calls)
	l.Global.Body = &done
}

// leave returns from the function. An entry point writes its outputs first.
func (l *lowerer) leave(result ir.Value) {
	switch {
	case l.isEntry:
		l.writeOutputs(result)
		l.Ret()
	case l.Info(l.Global.Type).Elem == ir.Void:
		l.Ret()
	default:
		l.Ret(result)
	}
	l.dead = true
}

func (l *lowerer) function(in *instance) {
	l.begin(in.global, in.f.At)
	n := 0
	for i, param := range parameters(in.f) {
		p := in.params[i]
		if p.kind != inResource {
			p.v = ir.Param(n)
			n++
		}
		if l.vars[param.ID] = p; p.kind == inValue {
			l.bind(param, p)
		}
	}
	l.finish(in.f)
}
