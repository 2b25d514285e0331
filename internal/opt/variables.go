package opt

// Scalar replacement, first part: finding the variables whose every use is at a known offset.
//
// The types of an alloca and of its GEPs are not trusted, since an optimizer writes [16 x i8] for
// anything. A variable is cut into cells by how it is loaded and stored (cells.go), its memcpy and
// memset become loads and stores (transfers.go), and each cell becomes a value (promote.go).

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

const (
	// maxRounds limits how often the search starts again, because a pointer has left a variable or
	// a copy has been split.
	maxRounds = 32

	// maxPieces limits the scalars that one load, store, memcpy or memset is split into.
	maxPieces = 256
)

type variableScratch struct {
	places    []place // by Value
	all       []variable
	accesses  []piece
	transfers []ir.Value
	late      []ir.Value // the phis and debug records, whose operands may come after them
	cells     []cell
	pieces    []piece
	events    []event
	byCell    scratch.Groups[uint32, event]
	again     bool
}

// A place is where a pointer points. It is zero unless that is a known offset into a variable.
type place struct{ variable, offset uint32 }

func (p place) plus(bytes uint64) place { return place{p.variable, p.offset + uint32(bytes)} }

// A piece is a scalar or a vector at a place.
type piece struct {
	place
	size uint32
	t    ir.Type
}

func (p piece) end() uint32 { return p.offset + p.size }

// A variable is an alloca.
type variable struct {
	alloca ir.Value
	size   uint32
	last   piece // the newest access, which the next one usually repeats

	stuck               bool // it must stay in memory
	copiedIn, copiedOut bool // by memcpy, memmove or memset

	cells    []cell
	declares []ir.Value
}

// isPromoted reports whether x leaves memory in this round.
func (x *variable) isPromoted() bool { return !x.stuck && !x.copiedIn && !x.copiedOut }

func (w *worker) promoteVariables() (left work) {
	for range maxRounds {
		if !w.findVariables() || !w.rewriteVariables() {
			break
		}
		if left = allWork &^ variables; !w.variables.again {
			break
		}
	}
	return left
}

func (w *worker) placeOf(v ir.Value) place {
	if places := w.variables.places; int(v) < len(places) {
		return places[v]
	}
	return place{}
}

// variableOf returns the variable that v points into. For any other value it is one that is stuck.
func (w *worker) variableOf(v ir.Value) *variable { return &w.variables.all[w.placeOf(v).variable] }

// findVariables reports whether there are any, and cuts those that are not stuck into cells.
func (w *worker) findVariables() bool {
	s := &w.variables
	s.all, s.places = append(s.all[:0], variable{stuck: true}), s.places[:0]
	s.accesses, s.transfers, s.late = s.accesses[:0], s.transfers[:0], s.late[:0]
	for _, b := range w.graph.Order() {
		for _, v := range w.Blocks[b].Insts {
			switch op := w.Insts[v].Op; {
			case op == ir.OpAlloca:
				w.addVariable(v)
			case op == ir.OpPhi, op == ir.OpDebug:
				s.late = append(s.late, v)
			case len(s.all) > 1 && !op.IsBinary():
				w.noteUses(v)
			}
		}
	}
	if len(s.all) == 1 {
		return false
	}
	for _, v := range s.late {
		w.noteUses(v)
	}
	w.findCells()
	return true
}

func (w *worker) addVariable(v ir.Value) {
	s := &w.variables
	count, ok := w.Uint(w.Args(v)[0])
	size := w.layout.Size(w.Insts[v].ElemType())
	if !ok || max(count, size) > math.MaxInt32 || count*size > math.MaxInt32 || isPinned(w.Func, v) {
		return
	}
	scratch.Extend(&s.places, len(w.Insts))[v] = place{variable: uint32(len(s.all))}
	s.all = append(s.all, variable{alloca: v, size: uint32(count * size)})
}

func (w *worker) noteUses(v ir.Value) {
	args := w.Args(v)
	for i, arg := range args {
		if at := w.placeOf(arg); at.variable != 0 {
			if x := &w.variables.all[at.variable]; !x.stuck {
				x.stuck = !w.noteUse(v, args, i, x, at) || isPinned(w.Func, v)
			}
		}
	}
}

// noteUse records that operand i of v points into x, and reports whether that use is understood.
func (w *worker) noteUse(v ir.Value, args []ir.Value, i int, x *variable, at place) bool {
	s := &w.variables
	switch in := &w.Insts[v]; in.Op {
	case ir.OpLoad:
		return isPlainAccess(in) && w.noteAccess(x, at, in.Type)
	case ir.OpStore:
		return i == 0 && isPlainAccess(in) && w.noteAccess(x, at, w.TypeOf(args[1]))
	case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast:
		offset, ok := w.layout.ConstantOffset(in.ElemType(), args[1:])
		s.places[v] = at.plus(offset)
		return ok && uint64(at.offset)+offset <= uint64(x.size) && w.Kind(in.Type) == ir.KindPointer
	case ir.OpDebug:
		if in.DebugKind() == ir.DebugDeclare && at.offset == 0 {
			x.declares = append(x.declares, v)
		}
		return true
	case ir.OpIntrinsic:
		switch id := w.Call(v).Intrinsic; {
		case id == ir.LifetimeStart, id == ir.LifetimeEnd:
			return true
		case id == ir.StructuredGEP:
			return i == 0 && w.noteStructuredGEP(v, x, at)
		case ir.MemCpy <= id && id <= ir.MemSetInline:
			return w.noteTransfer(v, args, i, x, at)
		}
	}
	return false
}

// noteStructuredGEP takes llvm.structured.gep as a GEP whose first index, zero, is left out.
func (w *worker) noteStructuredGEP(v ir.Value, x *variable, at place) bool {
	t, offset := w.Call(v).Attrs.OfParam(0).Type, uint64(0)
	for _, index := range w.CallArgs(v)[1:] {
		i, ok := w.Uint(index)
		if !ok || i >= min(w.Info(t).NumParts(), uint64(x.size)) {
			return false
		}
		t, offset = w.Info(t).Part(i), offset+min(w.layout.Offset(t, int(i)), uint64(x.size)+1)
	}
	w.variables.places[v] = at.plus(offset)
	return uint64(at.offset)+offset <= uint64(x.size)
}

func (w *worker) noteAccess(x *variable, at place, t ir.Type) bool {
	if x.last.place == at && x.last.t == t {
		return true
	}
	size, budget := w.layout.StoreSize(t), 2*maxPieces
	x.last = piece{at, uint32(size), t}
	return size <= uint64(x.size-at.offset) && w.appendLeaves(&w.variables.accesses, at, t, &budget)
}

// appendLeaves appends the scalars and vectors that a value of type t at a place is made of. It
// fails once it has met more types, aggregates included, than the budget allows.
func (w *worker) appendLeaves(leaves *[]piece, at place, t ir.Type, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	info := w.Info(t)
	if !info.IsAggregate() {
		*leaves = append(*leaves, piece{at, uint32(w.layout.StoreSize(t)), t})
		return true
	}
	for i := range info.NumParts() {
		if !w.appendLeaves(leaves, at.plus(w.layout.Offset(t, int(i))), info.Part(i), budget) {
			return false
		}
	}
	return true
}

func (w *worker) noteTransfer(v ir.Value, args []ir.Value, i int, x *variable, at place) bool {
	s := &w.variables
	if len(s.transfers) == 0 || s.transfers[len(s.transfers)-1] != v {
		s.transfers = append(s.transfers, v)
	}
	x.copiedIn, x.copiedOut = x.copiedIn || i == 0, x.copiedOut || i == 1
	length, ok := w.Uint(args[2])
	return ok && length <= uint64(x.size-at.offset) && len(args) == 4 && w.IsZero(args[3])
}
