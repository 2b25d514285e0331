package bitcode

// Source locations and the whereabouts of variables, as calls of llvm.dbg.* until LLVM 18 and as
// records since. Locations and records follow the instruction that they belong to.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

func (w *worker) readDebug(code bitstream.Code) {
	if len(w.numbered) == 0 {
		w.Malformed("debug information comes before any instruction")
	}
	owner := w.numbered[len(w.numbered)-1]
	switch code {
	case funcLoc:
		w.loc = ir.Loc{
			Line: uint32(w.Take()), Column: uint32(w.Take()),
			Scope: w.metadata.optionalNode(w.Take()), InlinedAt: w.metadata.optionalNode(w.Take()),
		}
		fallthrough
	case funcSameLoc:
		w.f.Locs[owner] = w.loc
	default:
		w.insertBefore(owner, w.readDebugRecord(code))
	}
}

func (w *worker) readDebugRecord(code bitstream.Code) ir.Value {
	loc := w.takeLocation()
	w.push(w.metadata.node(w.Take()).Value())
	kind := ir.DebugValue
	if code == funcDebugLabel {
		kind = ir.DebugLabel
		w.push(ir.NoMD.Value())
	} else {
		w.push(w.metadata.node(w.Take()).Value())
	}
	switch code {
	case funcDebugLabel:
	case funcDebugPlainValue:
		w.pushTyped()
	case funcDebugDeclare:
		kind = ir.DebugDeclare
		fallthrough
	default:
		w.pushLocations(w.Take())
	}
	v := w.newInst(ir.OpDebug, uint8(kind), 0, ir.Void, 0)
	w.f.Locs[v] = loc
	return v
}

// takeLocation reads an operand that names a DILocation, without making a node for it.
func (w *worker) takeLocation() ir.Loc {
	const line, column, scope, inlinedAt = 1, 2, 3, 4
	owner, entry := w.metadata.entry(w.Take(), w.Pos())
	if entry.code != mdLocation || entry.end-entry.start <= inlinedAt {
		w.Malformed("a debug record has no location")
	}
	ops := owner.opsOf(entry)
	return ir.Loc{
		Line: uint32(ops[line]), Column: uint32(ops[column]),
		Scope: w.metadata.node(ops[scope]), InlinedAt: w.metadata.optionalNode(ops[inlinedAt]),
	}
}

// insertBefore places v before owner, which is the last instruction or is followed by one branch.
func (w *worker) insertBefore(owner, v ir.Value) {
	at := len(w.layout) - 1
	if w.layout[at] != owner {
		at--
	}
	if n := len(w.blockEnds); n > 0 && w.blockEnds[n-1] == len(w.layout) {
		w.blockEnds[n-1]++
	}
	w.layout = slices.Insert(w.layout, at, v)
}

// pushLocations pushes the values that metadata wraps: one, a list, or none if it is anything else.
func (w *worker) pushLocations(number uint64) {
	owner, entry := w.metadata.entry(number, w.Pos())
	if entry.code != mdArgList {
		w.pushWrapped(number)
		return
	}
	for _, item := range owner.opsOf(entry) {
		w.pushWrapped(item)
	}
}

func (w *worker) pushWrapped(number uint64) {
	if owner, entry := w.metadata.entry(number, w.Pos()); entry.code == mdValue {
		w.pushNumber(uint32(owner.opsOf(entry)[1]))
	}
}

func (w *worker) readDebugCall(callee llvm.Callee, signature *ir.TypeInfo) {
	args := w.Rest()
	location, variable, expression, ok := callee.DebugArgs(len(args))
	if !ok || signature.Elem != ir.Void {
		w.Malformed("a call of a debug intrinsic has the wrong type")
	}
	w.bundles, w.bundleInputs = w.bundles[:0], w.bundleInputs[:0]
	if !w.debug {
		w.numbered = append(w.numbered, ir.None)
		return
	}
	number := func(arg int) uint64 { return uint64(uint32(len(w.values)) - uint32(args[arg])) }
	w.push(w.metadata.node(number(variable)).Value())
	if callee.DebugKind == ir.DebugLabel {
		w.push(ir.NoMD.Value())
	} else {
		w.push(w.metadata.node(number(expression)).Value())
		w.pushLocations(number(location))
	}
	w.emit(ir.OpDebug, uint8(callee.DebugKind), 0, ir.Void, 0)
}
