// Package emit writes what kernels and shaders have in common: types, constants, arithmetic,
// composites and control flow. It takes legalized IR. A Dialect adds memory, calls and handles.
//
// A dialect may give a pointer value a type with a pointee (ir.Context.TypedPointer) in place of its
// opaque one. Wherever two such types then meet, the emitter casts.
package emit

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Word is an id or a literal.
type Word = module.Word

// A Dialect is what differs between back ends.
type Dialect interface {
	// DeclareType declares a pointer or a target type. For any other type it may return 0, to get
	// the common form.
	DeclareType(t ir.Type) Word

	// Address returns the id and the type of a global's address or of a constant expression.
	Address(v ir.Value) (Word, ir.Type)

	// Inst emits one instruction, and passes to Emitter.Common those that it has nothing to add to.
	Inst(v ir.Value)
}

// An Observer adds instructions of its own to each body, as debug information does.
type Observer interface {
	// BeginBlock follows the label, and in the entry block the variables.
	BeginBlock()

	// Before precedes what the dialect emits for an instruction.
	Before(v ir.Value)
}

// An Emitter is one worker's state.
type Emitter struct {
	*module.Writer
	*ir.Context
	F     *ir.Func // the function between Begin and End
	Block ir.Block // the block that is being emitted

	Observer Observer // may be nil

	dialect  Dialect
	types    []Word // by ir.Type
	consts   []Word // by the index of a constant
	values   []local
	attached []bool // by value, if the function has metadata
	labels   uint32 // the index of the first block's local id
	casts    castCache
	edges    edgeCasts
	list     []Word // for operands whose number varies
}

// local is what an instruction has become, where that is not simply the id of the same index.
type local struct {
	id Word

	// A pointer that was cast as soon as it was made keeps its first form too.
	origin     uint32 // a local id's index
	originType ir.Type
}

// New returns an emitter for one worker.
func New(w *module.Writer, c *ir.Context, dialect Dialect) *Emitter {
	return &Emitter{Writer: w, Context: c, dialect: dialect}
}

// Begin turns to the function f, at the start of a unit. The dialect then writes OpFunction and the parameters.
func (e *Emitter) Begin(f *ir.Func) {
	e.F, e.Pos = f, f.Global.Pos
	e.Expect(EstimateWords(f))
	e.Reserve(len(f.Insts))
	e.labels = e.Reserve(len(f.Blocks))
	scratch.Zero(&e.values, len(f.Insts))
	if f.Metadata != nil {
		scratch.Zero(&e.attached, len(f.Insts))
		for v := range f.Metadata {
			e.attached[v] = true
		}
	}
}

// EstimateWords returns a size that the code of f seldom exceeds. Memory that is never touched costs nothing.
func EstimateWords(f *ir.Func) int { return 5*len(f.Insts) + len(f.Operands) + 2*len(f.Blocks) }

// Attached returns the metadata of v. Few instructions have any, and this is cheaper than asking the map.
func (e *Emitter) Attached(v ir.Value) ir.Attachments {
	if e.F.Metadata == nil || !e.attached[v] {
		return nil
	}
	return e.F.Metadata[v]
}

// Label returns the id of a block.
func (e *Emitter) Label(b ir.Block) Word { return module.Local(e.labels + uint32(b)) }

// ID returns the id of a value, which has the type TypeOf(v).
func (e *Emitter) ID(v ir.Value) Word {
	if !v.IsLocal() {
		return e.Constant(v)
	}
	if id := e.values[v].id; id != 0 {
		return id
	}
	return module.Local(uint32(v))
}

// Ahead is ID for a value that may be yet to come, and must then take this id.
func (e *Emitter) Ahead(v ir.Value) Word {
	id := e.ID(v)
	if v.IsLocal() {
		e.values[v].id = id
	}
	return id
}

// IsOwn reports whether the id of v was made for it, and is not that of an operand passed through.
func (e *Emitter) IsOwn(v ir.Value) bool {
	return !slices.ContainsFunc(e.F.Args(v), func(arg ir.Value) bool { return arg.IsLocal() && e.ID(arg) == e.ID(v) })
}

// TypeOf returns the type of a value, with the pointee if it is a pointer that has one.
func (e *Emitter) TypeOf(v ir.Value) ir.Type {
	if v.IsLocal() {
		return e.F.Insts[v].Type
	}
	if kind := e.ConstKind(v); kind == ir.ConstGlobal || kind == ir.ConstExpr {
		_, t := e.dialect.Address(v)
		return t
	}
	return e.ConstType(v)
}

// U32 returns the id of a 32-bit constant, such as a scope.
func (e *Emitter) U32(n uint32) Word { return e.Number(ir.I32, uint64(n)) }

// Number returns the id of an integer or float constant, which fills every lane if t is a vector.
func (e *Emitter) Number(t ir.Type, bits uint64) Word { return e.Constant(e.Const(t, bits)) }

// Do emits an instruction with a result of type t, and returns a new id for that.
func (e *Emitter) Do(op spec.Op, t ir.Type, operands ...Word) Word {
	id := e.Temp()
	e.result(op, t, id, operands)
	return id
}

// Ext is Do for an instruction of an extended set.
func (e *Emitter) Ext(set *spec.Set, op spec.ExtOp, t ir.Type, operands ...Word) Word {
	var buffer [8]Word
	return e.Do(spec.OpExtInst, t, append(append(buffer[:0], e.Import(set), Word(op)), operands...)...)
}

// Set emits the instruction that gives v its value.
func (e *Emitter) Set(v ir.Value, op spec.Op, operands ...Word) {
	e.result(op, e.F.Insts[v].Type, module.Local(uint32(v)), operands)
}

// SetAs is Set for an instruction whose result has type t, which may point to something else than v does.
func (e *Emitter) SetAs(v ir.Value, t ir.Type, op spec.Op, operands ...Word) {
	if t == e.F.Insts[v].Type {
		e.Set(v, op, operands...)
	} else {
		e.Bind(v, e.Do(op, t, operands...), t)
	}
}

// Bind makes id, of type t, the value of v.
func (e *Emitter) Bind(v ir.Value, id Word, t ir.Type) {
	state := &e.values[v]
	switch own := e.F.Insts[v].Type; {
	case t != own:
		e.mustCast(t, own)
		e.Set(v, spec.OpBitcast, id)
		if index, ok := id.LocalIndex(); ok {
			state.origin, state.originType = index, t
		}
	case state.id != 0: // A phi has used v's own id already.
		e.Set(v, spec.OpCopyObject, id)
	default:
		state.id = id
	}
}

func (e *Emitter) result(op spec.Op, t ir.Type, id Word, operands []Word) {
	e.OpResult(op, e.Type(t), id, operands)
}

// Splat returns a vector of type t with the scalar id in every lane, or id itself if t is a scalar.
func (e *Emitter) Splat(id Word, t ir.Type) Word {
	if e.Kind(t) != ir.KindVector {
		return id
	}
	var buffer [16]Word
	lanes := buffer[:0]
	for range e.Lanes(t) {
		lanes = append(lanes, id)
	}
	return e.Do(spec.OpCompositeConstruct, t, lanes...)
}

// Resize converts the integer id from one type to another, with or without its sign.
func (e *Emitter) Resize(id Word, from, to ir.Type, signed bool) Word {
	switch {
	case from == to:
		return id
	case signed:
		return e.Do(spec.OpSConvert, to, id)
	}
	return e.Do(spec.OpUConvert, to, id)
}

// Index returns 1 for true and 0 for false, to choose from a table.
func Index(b bool) int {
	if b {
		return 1
	}
	return 0
}
