package debuginfo

// What stands inside functions: lines, scopes, and where variables are. A line or a scope lasts
// until the end of its block, and is written only where it changes.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A Writer adds debug information to the functions of one worker. It is an emit.Observer.
type Writer struct {
	encoder
	info   *Info
	nodes  []nodeUse // by MD
	stamp  uint32    // counts the functions
	graph  cfg.Graph
	typeIn []uint32 // by ir.Type: the stamp of the last function with a value of that type

	// Of the current function.
	own    *function
	values []valueState // by ir.Value

	// Of the current block.
	loc   ir.Loc
	line  line
	scope [2]ir.MD // and where it is inlined
}

// nodeUse is what a worker knows of a node.
type nodeUse struct {
	id    Word   // of its instruction; for a file whose lines are OpLine, of its name
	stamp uint32 // of the last function that listed it

	resolved    bool
	file, scope ir.MD // for a location in it
}

type valueState struct {
	emitted  bool
	block    ir.Block
	variable Word // the OpVariable or OpFunctionParameter that it points to
}

type line struct {
	file         ir.MD
	line, column uint64
}

// Writer returns the writer for the worker that e belongs to, and makes it e's observer.
func (info *Info) Writer(e *emit.Emitter) *Writer {
	if info == nil {
		return nil
	}
	w := &Writer{encoder: newEncoder(e, info.format), info: info, nodes: make([]nodeUse, e.NumNodes())}
	e.Observer = w
	return w
}

// Begin follows Emitter.Begin. The function has an id, and may be that of an entry point.
func (w *Writer) Begin(id Word, isEntry bool) {
	if w == nil {
		return
	}
	f := w.F
	w.own = w.info.functions[f.Global]
	w.own.id, w.own.isEntry = id, isEntry
	w.stamp++
	w.graph.Reset(f)
	scratch.Zero(&w.values, len(f.Insts))
	scratch.Extend(&w.typeIn, w.NumTypes())
	for i := range f.NumParams() {
		w.values[ir.Param(i)].emitted = true
	}
	for v := range f.All() {
		w.typeIn[f.Insts[v].Type] = w.stamp
	}
}

// Variable says that an alloca or a parameter is the OpVariable or OpFunctionParameter id.
func (w *Writer) Variable(v ir.Value, id Word) {
	if w != nil {
		w.values[v].variable = id
	}
}

// BeginBlock implements emit.Observer.
func (w *Writer) BeginBlock() {
	w.loc, w.line, w.scope = ir.Loc{}, line{}, [2]ir.MD{}
	if w.Block == ir.Entry && w.format == NonSemantic && w.own.subprogram != ir.NoMD {
		w.inst(spec.DebugFunctionDefinition, w.use(w.own.subprogram), w.own.id)
	}
}

// Before implements emit.Observer. Nothing may precede a phi, and an unreachable may have been
// emitted already, as part of an instruction that ends its block.
func (w *Writer) Before(v ir.Value) {
	f := w.F
	w.values[v].emitted, w.values[v].block = true, w.Block
	op := f.Insts[v].Op
	if f.Locs == nil || op == ir.OpPhi || op == ir.OpUnreachable || op == ir.OpDebug && !w.isWritten(v) {
		return
	}
	if loc := f.Locs[v]; loc != w.loc {
		w.loc = loc
		w.moveTo(loc)
	}
	if op == ir.OpDebug {
		w.record(v)
	}
}

func (w *Writer) inst(op spec.ExtOp, operands ...Word) {
	var buffer [10]Word
	w.Known(spec.OpExtInst, w.appendInst(buffer[:0], w.Temp(), op, operands)...)
}

// use returns the id of a node, and lists it for the serial step.
func (w *Writer) use(md ir.MD) Word {
	n := &w.nodes[md]
	if n.id == 0 {
		n.id = w.symbol(md, itself)
	}
	if n.stamp != w.stamp {
		n.stamp, w.own.uses = w.stamp, append(w.own.uses, md)
	}
	return n.id
}

func (w *Writer) moveTo(loc ir.Loc) {
	n := &w.nodes[loc.Scope]
	if !n.resolved {
		n.resolved, n.file, n.scope = true, w.fileOf(loc.Scope), w.lexicalScope(loc.Scope)
	}
	if scope := [...]ir.MD{n.scope, w.ofKind(loc.InlinedAt, ir.DILocation)}; scope != w.scope && w.format != Lines {
		switch {
		case scope[0] == ir.NoMD: // An instruction without a location stays in the scope around it.
		case scope[1] == ir.NoMD:
			w.scope = scope
			w.inst(spec.DebugScope, w.use(scope[0]))
		default:
			w.scope = scope
			w.inst(spec.DebugScope, w.use(scope[0]), w.use(scope[1]))
		}
	}
	var to line
	if loc.Line != 0 && n.file != ir.NoMD {
		to.file = n.file
		to.line, to.column = w.within(n.file, uint64(loc.Line), uint64(loc.Column))
	}
	if to != w.line {
		w.line = to
		w.writeLine(to)
	}
}

func (w *Writer) writeLine(at line) {
	switch file := &w.nodes[at.file]; {
	case at.line == 0 && w.format == NonSemantic:
		w.inst(spec.DebugNoLine)
	case at.line == 0:
		w.Known(spec.OpNoLine)
	case w.format == NonSemantic:
		line, column := w.number(at.line), w.number(at.column)
		w.inst(spec.DebugLine, w.use(at.file), line, line, column, column)
	default:
		if file.id == 0 {
			file.id = w.path(at.file)
		}
		w.Known(spec.OpLine, file.id, Word(at.line), Word(at.column))
	}
}

// isWritten reports whether a debug record has an instruction. A label has none.
func (w *Writer) isWritten(record ir.Value) bool {
	return w.format != Lines && w.Node(w.F.Args(record)[0].MD()).Kind == ir.DILocalVariable
}

func (w *Writer) record(v ir.Value) {
	args := w.F.Args(v)
	variable, ops := w.use(args[0].MD()), w.Node(args[1].MD()).Ops
	computation, fragment := cutFragment(ops)
	isDeclare := w.F.Insts[v].DebugKind() == ir.DebugDeclare
	op, value := spec.DebugValue, Word(0)
	if len(args) == 3 {
		if memory := w.variableOf(args[2]); isDeclare && memory != 0 {
			op, value = spec.DebugDeclare, memory
		} else if value = w.valueOf(args[2]); isDeclare { // The variable is what the value points to.
			if isPlainAddress(computation) {
				computation = nil
			}
			ops = slices.Concat(computation, []uint64{opDeref}, fragment)
		}
	}
	expression := w.expression(ops)
	if value == 0 || expression == 0 {
		if isDeclare {
			return
		}
		// The last value that the debugger was told of no longer holds.
		op, value, expression = spec.DebugValue, w.Constant(w.Undef(ir.I32)), w.expression(fragment)
	}
	if expression != 0 {
		w.inst(op, variable, value, expression)
	}
}

// variableOf returns the variable that a pointer is, or is a cast of, or 0.
func (w *Writer) variableOf(v ir.Value) Word {
	for range ir.MaxDepth {
		if op := w.F.OpOf(v); op != ir.OpBitCast && op != ir.OpAddrSpaceCast {
			break
		}
		v = w.F.Args(v)[0]
	}
	if !v.IsLocal() {
		return 0
	}
	return w.values[v].variable
}

// valueOf returns the id of a value, or 0 if it cannot be named here.
func (w *Writer) valueOf(v ir.Value) Word {
	t := w.F.TypeOf(v)
	if v.IsLocal() {
		if s := w.values[v]; !s.emitted || !w.hasID(t) || s.block != w.Block && !w.graph.Dominates(s.block, w.Block) {
			return 0
		}
		return w.ID(v)
	}
	// A constant of a type that the function does not compute with could need a capability.
	kind, scalar := w.ConstKind(v), w.ScalarInfo(t).Kind
	isNumber := kind == ir.ConstInt || kind == ir.ConstFloat || (kind == ir.ConstNull || kind == ir.ConstAggregate) &&
		w.Kind(t) == ir.KindVector && scalar != ir.KindPointer && !slices.ContainsFunc(w.Operands(v), w.isExpression)
	switch n, isInteger := w.Uint(v); {
	case isNumber && (t == ir.I32 || t == ir.Float || int(t) < len(w.typeIn) && w.typeIn[t] == w.stamp):
		return w.Constant(v)
	case isInteger && n <= math.MaxUint32, kind == ir.ConstNull && w.Kind(t) == ir.KindPointer:
		return w.U32(uint32(n))
	}
	return 0
}

// hasID reports whether each value of a type has an id. A shader finds pointers and handles at each use.
func (w *Writer) hasID(t ir.Type) bool {
	kind := w.Kind(t)
	return kind != ir.KindToken && (w.Base == spec.CapabilityKernel || kind != ir.KindPointer && kind != ir.KindTarget)
}

func (w *Writer) isExpression(v ir.Value) bool { return w.ConstKind(v) == ir.ConstExpr }
