package llvm

// A known intrinsic has no Global. A reader resolves its name once, with CalleeNamed, and gives
// each call of it the operands that the newest LLVM would.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Callee is what the name of a declared function stands for. The zero value is an ordinary function.
type Callee struct {
	Intrinsic ir.Intrinsic
	IsDebug   bool         // one of llvm.dbg.*, whose calls are debug records
	DebugKind ir.DebugKind // if IsDebug
}

// IsKnown reports whether readers leave the declaration out of the module.
func (callee Callee) IsKnown() bool { return callee != Callee{} }

// renames holds the prefixes of names that LLVM has changed. The first that matches counts.
var renames = [...]struct{ old, current string }{
	{"llvm.experimental.vector.reduce.v2.", "llvm.vector.reduce."},
	{"llvm.experimental.vector.", "llvm.vector."},
	{"llvm.experimental.stepvector", "llvm.stepvector"},
	{"llvm.invariant.group.barrier", "llvm.launder.invariant.group"},
}

// CalleeNamed resolves the name of a declared function.
func CalleeNamed(name string) Callee {
	if !strings.HasPrefix(name, "llvm.") {
		return Callee{}
	}
	switch name {
	case "llvm.dbg.value", "llvm.dbg.assign":
		return Callee{IsDebug: true, DebugKind: ir.DebugValue}
	case "llvm.dbg.declare", "llvm.dbg.addr":
		return Callee{IsDebug: true, DebugKind: ir.DebugDeclare}
	case "llvm.dbg.label":
		return Callee{IsDebug: true, DebugKind: ir.DebugLabel}
	}
	for _, rename := range renames {
		if rest, ok := strings.CutPrefix(name, rename.old); ok {
			name = rename.current + rest
			break
		}
	}
	return Callee{Intrinsic: ir.IntrinsicNamed(name)}
}

// UpgradeCall makes call the record of an OpIntrinsic of id. It returns args, which are without
// bundle inputs, in the current signature; like append, it may reuse their array. It looks only at
// constants, so a local argument may be a forward reference.
func UpgradeCall(c *ir.Context, id ir.Intrinsic, call *ir.Call, args []ir.Value) []ir.Value {
	call.Intrinsic, call.Conv, call.Type = id, ir.ConvC, ir.NoType
	switch n := len(args); {
	case (id == ir.LifetimeStart || id == ir.LifetimeEnd) && n == 2:
		call.Attrs = nil // They only repeat what the intrinsic implies, and lifetime markers are frequent.
		return append(args[:0], args[1])
	case id == ir.LifetimeStart || id == ir.LifetimeEnd:
		call.Attrs = nil
	case (id == ir.MaskedLoad || id == ir.MaskedGather) && n == 4:
		return moveAlignment(c, call, args, 1, 0)
	case (id == ir.MaskedStore || id == ir.MaskedScatter) && n == 4:
		return moveAlignment(c, call, args, 2, 1)
	case (id == ir.MemCpy || id == ir.MemMove) && n == 5:
		return moveAlignment(c, call, args, 3, 0, 1)
	case id == ir.MemSet && n == 5:
		return moveAlignment(c, call, args, 3, 0)
	case (id == ir.Ctlz || id == ir.Cttz) && n == 1:
		return append(args, c.Bool(false))
	case id == ir.ObjectSize && (n == 2 || n == 3):
		return append(args, c.Bool(false), c.Bool(false))[:4]
	}
	return args
}

// moveAlignment turns the argument at index into an attribute of the pointers before it.
func moveAlignment(c *ir.Context, call *ir.Call, args []ir.Value, index int, pointers ...int) []ir.Value {
	bytes, ok := c.Uint(args[index])
	if !ok {
		return args // The verifier reports the signature.
	}
	attrs := &ir.AttrList{Func: call.Attrs.OfFunc(), Result: call.Attrs.OfResult()}
	for i := range args {
		if i != index {
			attrs.Params = append(attrs.Params, call.Attrs.OfParam(i))
		}
	}
	for _, i := range pointers {
		attrs.Params[i].Align = ir.AlignOf(bytes)
	}
	call.Attrs = attrs
	return slices.Delete(args, index, index+1)
}

// DebugArgs says which of the n arguments of a call of llvm.dbg.* are its location, its variable
// or label, and its expression. Those that it lacks are -1; ok is false if n is not a valid count.
func (callee Callee) DebugArgs(n int) (location, variable, expression int, ok bool) {
	const withOffset, assignment = 4, 6
	switch {
	case callee.DebugKind == ir.DebugLabel:
		return -1, 0, -1, n == 1
	case n == withOffset:
		return 0, 2, 3, true
	}
	return 0, 1, 2, n == 3 || n == assignment
}
