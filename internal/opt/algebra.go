package opt

// What one instruction simplifies to. No rule adds an instruction: each returns a value that
// exists, or the instruction itself, perhaps changed in place.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxLookBack limits how many instructions a rule follows a chain through, to keep it linear.
const maxLookBack = 16

// simplify returns v, or a value to replace it, or None if it does nothing.
func (w *worker) simplify(v ir.Value, args []ir.Value) ir.Value {
	in := &w.Insts[v]
	if in.Op.IsPure() && in.Op != ir.OpPhi && args[0].IsConst() && allConst(args) {
		if result := w.folder.Inst(in, args); result != ir.None {
			return result
		}
	}
	switch op := in.Op; {
	case op.IsBinary() && op < ir.OpFAdd:
		return w.simplifyInteger(v, in, args)
	case op.IsBinary():
		return w.simplifyFloat(v, in, args)
	case op.IsCast():
		return w.simplifyCast(v, in, args)
	}
	return w.simplifyOther(v, in, args)
}

func allConst(args []ir.Value) bool {
	return !slices.ContainsFunc(args, func(v ir.Value) bool { return !v.IsConst() })
}

func (w *worker) simplifyOther(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	switch in.Op {
	case ir.OpCondBr, ir.OpSwitch:
		w.foldBranch(v, args)
	case ir.OpPhi:
		return w.simplifyPhi(v, args)
	case ir.OpICmp:
		return w.simplifyComparison(v, in, args)
	case ir.OpSelect:
		return w.simplifySelect(v, in, args)
	case ir.OpFNeg:
		if w.OpOf(args[0]) == ir.OpFNeg {
			return w.Args(args[0])[0]
		}
	case ir.OpExtractElement, ir.OpExtractValue:
		return w.simplifyExtract(v, args)
	case ir.OpInsertElement, ir.OpInsertValue:
		return w.simplifyInsert(v, args)
	case ir.OpShuffleVector:
		return w.simplifyShuffle(v, in, args)
	case ir.OpGEP:
		// More indices than one stay, because they tell a back end what the pointer points to.
		if (len(args) == 1 || len(args) == 2 && w.IsZero(args[1])) && w.TypeOf(args[0]) == in.Type {
			return args[0]
		}
	case ir.OpLoad:
		return w.simplifyLoad(v, in, args[0])
	case ir.OpStore:
		if w.IsUndef(args[1]) && isPlainAccess(in) {
			return ir.None
		}
	case ir.OpIntrinsic:
		if in.Type == ir.Token && len(w.graph.Preds(w.walk.block)) == 1 {
			return orElse(w.parentOfIdleHeart(v), v)
		}
		if allConst(args) && len(w.Call(v).Bundles) == 0 {
			return orElse(w.folder.Intrinsic(w.Call(v).Intrinsic, in.Type, args), v)
		}
	}
	return v
}

func orElse(v, otherwise ir.Value) ir.Value {
	if v == ir.None {
		return otherwise
	}
	return v
}

// splatBits returns the bits of a number of at most 64 bits, or of a vector that repeats one.
// Undef counts as zero.
func (w *worker) splatBits(v ir.Value) (bits uint64, ok bool) {
	switch w.ConstKind(v) {
	case ir.ConstInt, ir.ConstFloat:
		return w.Bits(v), w.Info(w.ConstType(v)).Bits <= 64
	case ir.ConstNull, ir.ConstUndef, ir.ConstPoison:
		return 0, true
	case ir.ConstAggregate:
		if lanes := w.Context.Operands(v); len(lanes) <= fold.MaxParts && w.SplatOf(v) != ir.None {
			return w.splatBits(lanes[0])
		}
	}
	return 0, false
}

// allOnes returns the bits of -1 in an integer type of at most 64 bits.
func (w *worker) allOnes(t ir.Type) uint64 { return 1<<w.ScalarInfo(t).Bits - 1 }

func isAssociative(op ir.Op) bool {
	return op == ir.OpAdd || op == ir.OpMul || op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor
}

func (w *worker) simplifyInteger(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	if args[0].IsConst() && !args[1].IsConst() && isAssociative(in.Op) {
		args[0], args[1] = args[1], args[0]
	}
	switch op, x, y := in.Op, args[0], args[1]; {
	case y.IsConst():
		return w.simplifyWithConstant(v, in, args)
	case x == y && (op == ir.OpAnd || op == ir.OpOr):
		return x
	case x == y && (op == ir.OpSub || op == ir.OpXor):
		return w.Zero(in.Type)
	case x.IsConst() && op != ir.OpSub && w.IsZero(x):
		return x
	case op == ir.OpSub && w.OpOf(x) == ir.OpAdd:
		return orElse(otherOperand(w.Args(x), y), v)
	}
	return v
}

// otherOperand returns the operand of a pair that is not v, or None if neither is v.
func otherOperand(pair []ir.Value, v ir.Value) ir.Value {
	if i := slices.Index(pair, v); i >= 0 {
		return pair[1-i]
	}
	return ir.None
}

func (w *worker) simplifyWithConstant(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	op := in.Op
	if isAssociative(op) && w.OpOf(args[0]) == op {
		w.joinConstants(v, in, args)
	}
	x, y := args[0], args[1]
	switch n, ok := w.splatBits(y); {
	case !ok:
	case n == 0 && (op == ir.OpMul || op == ir.OpAnd), n == 1 && (op == ir.OpURem || op == ir.OpSRem):
		return w.Zero(in.Type)
	case n == 0 && (op < ir.OpUDiv || op > ir.OpSRem), n == 1 && ir.OpMul <= op && op <= ir.OpSDiv:
		return x
	case op == ir.OpAnd && n == w.allOnes(in.Type):
		return x
	case op == ir.OpOr && n == w.allOnes(in.Type):
		return y
	}
	return v
}

// joinConstants turns (x op a) op b into x op (a op b), which may overflow where neither did.
func (w *worker) joinConstants(v ir.Value, in *ir.Inst, args []ir.Value) {
	inner := w.Args(args[0])
	if !inner[1].IsConst() || isPinned(w.Func, v) || isPinned(w.Func, args[0]) {
		return
	}
	if joined := w.folder.Inst(in, []ir.Value{inner[1], args[1]}); joined != ir.None {
		args[0], args[1], in.Flags = inner[0], joined, 0
		w.walk.left |= deadCode
	}
}

// simplifyFloat drops the operations that give every operand back exactly.
func (w *worker) simplifyFloat(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	if x.IsConst() && (in.Op == ir.OpFAdd || in.Op == ir.OpFMul) {
		x, y = y, x
	}
	bits, ok := w.splatBits(y)
	t := w.Scalar(in.Type)
	if !ok || !w.folder.Floats || t > ir.Double {
		return v
	}
	minusZero := uint64(1) << (w.Info(t).Bits - 1)
	var isIdentity bool
	switch anyZero := in.Flags&ir.NoSignedZeros != 0 && bits&^minusZero == 0; in.Op {
	case ir.OpFAdd:
		isIdentity = bits == minusZero || anyZero
	case ir.OpFSub:
		isIdentity = bits == 0 || anyZero
	case ir.OpFMul, ir.OpFDiv:
		isIdentity = bits == fold.FloatBits(t, 1)
	}
	if isIdentity {
		return x
	}
	return v
}

// simplifyCast looks through a conversion of a conversion.
func (w *worker) simplifyCast(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	if w.TypeOf(args[0]) == in.Type {
		return args[0]
	}
	first := w.OpOf(args[0])
	if !first.IsCast() || isPinned(w.Func, args[0]) || isPinned(w.Func, v) {
		return v
	}
	x, extends := w.Args(args[0])[0], first == ir.OpZExt || first == ir.OpSExt
	switch op := in.Op; {
	case w.TypeOf(x) == in.Type && (extends && op == ir.OpTrunc || first == op && (op == ir.OpBitCast || op == ir.OpAddrSpaceCast)):
		return x
	case first == op && (extends || op == ir.OpTrunc || op == ir.OpBitCast), first == ir.OpZExt && op == ir.OpSExt:
		in.Op, in.Flags, args[0] = first, 0, x
		w.walk.left |= deadCode
	}
	return v
}

func (w *worker) simplifyComparison(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	p, x, y := in.Predicate(), args[0], args[1]
	if x == y && w.Lanes(in.Type) <= fold.MaxParts {
		return w.Splat(in.Type, w.Bool(fold.Holds(p, 0)))
	}
	// A front end widens each boolean, and then tests it against zero.
	if op := w.OpOf(x); p == ir.NE && (op == ir.OpZExt || op == ir.OpSExt) && w.IsZero(y) && w.TypeOf(w.Args(x)[0]) == in.Type {
		return w.Args(x)[0]
	}
	return v
}

func (w *worker) simplifySelect(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	condition, x, y := args[0], args[1], args[2]
	if n, ok := w.splatBits(condition); ok {
		return args[2-n]
	}
	switch {
	case x == y:
		return x
	case in.Type == ir.I1 && x == w.Bool(true) && w.IsZero(y):
		return condition
	}
	return v
}

// simplifyLoad reads from a constant global.
func (w *worker) simplifyLoad(v ir.Value, in *ir.Inst, pointer ir.Value) ir.Value {
	base := w.baseOf(pointer)
	if !base.IsConst() || !isPlainAccess(in) || !w.isKnownForGood(w.GlobalOf(base)) {
		return v
	}
	var offset uint64
	for pointer != base {
		step, args := w.definition(pointer)
		more, ok := w.layout.ConstantOffset(step.ElemType(), args[1:])
		if !ok {
			return v
		}
		pointer, offset = args[0], offset+more
	}
	return orElse(w.folder.Load(w.layout, w.GlobalOf(base).Init, offset, in.Type), v)
}

// baseOf follows a pointer back towards the object that it points into.
func (w *worker) baseOf(pointer ir.Value) ir.Value {
	for steps := 0; steps < maxLookBack && isStep(w.OpOf(pointer)); steps++ {
		pointer = w.Args(pointer)[0]
	}
	for w.ConstKind(pointer) == ir.ConstExpr && isStep(w.ExprInst(pointer).Op) {
		pointer = w.Context.Operands(pointer)[0]
	}
	return pointer
}

// isStep reports whether op gives a pointer into the object that its first operand points into.
func isStep(op ir.Op) bool { return op == ir.OpGEP || op == ir.OpAddrSpaceCast }

// definition returns the instruction or the constant expression that gives v.
func (w *worker) definition(v ir.Value) (ir.Inst, []ir.Value) {
	if v.IsLocal() {
		return w.Insts[v], w.Args(v)
	}
	return w.ExprInst(v), w.Context.Operands(v)
}

// isKnownForGood reports whether g always holds its initializer. A decoration, or the name of a
// builtin, may have the driver give it another value.
func (w *worker) isKnownForGood(g *ir.Global) bool {
	return g != nil && g.Kind == ir.Variable && g.Constant && g.Init != ir.None && !w.IsUndef(g.Init) && !g.ExternallyInitialized &&
		!isInterposable(g) && g.Metadata.Get("spirv.Decorations") == ir.NoMD && !strings.HasPrefix(g.Name, "__spirv_")
}
