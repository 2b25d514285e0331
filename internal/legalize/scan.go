package legalize

// This file tells plain instructions from those that need lowering. It is all that most functions
// meet, so what it needs to know of a type or a constant is one byte in a table.

import "github.com/spirea-gpu/spirea/internal/ir"

// A trait is something unusual about a type, a constant, an instruction or a function.
type trait uint8

const (
	classified trait = 1 << iota // marks the entries of a table that have been filled in
	illegal                      // no value may have this type
	repacked                     // memory holds this type as another
	piecewise                    // a load or a store of this type must be taken apart
	boolean                      // i1, or a vector of it
	brainFloat                   // bfloat, or a vector of it
	expression                   // a constant that holds a constant expression
	callsKernel
)

// objections holds, for each operation, the traits that it cannot have in its result and in its
// operands, besides illegal and expression.
var objections = [ir.NumOps]struct{ result, operands trait }{
	ir.OpSwitch: {operands: boolean},
	ir.OpAdd:    {result: boolean}, ir.OpSub: {result: boolean}, ir.OpMul: {result: boolean},
	ir.OpUDiv: {result: boolean}, ir.OpSDiv: {result: boolean}, ir.OpURem: {result: boolean}, ir.OpSRem: {result: boolean},
	ir.OpShl: {result: boolean}, ir.OpLShr: {result: boolean}, ir.OpAShr: {result: boolean},
	ir.OpFNeg: {result: brainFloat}, ir.OpFAdd: {result: brainFloat}, ir.OpFSub: {result: brainFloat},
	ir.OpFMul: {result: brainFloat}, ir.OpFDiv: {result: brainFloat}, ir.OpFRem: {result: brainFloat},
	ir.OpFPToUI: {boolean, brainFloat}, ir.OpFPToSI: {boolean, brainFloat},
	ir.OpUIToFP: {result: brainFloat}, ir.OpSIToFP: {result: brainFloat},
	ir.OpFPTrunc: {result: brainFloat}, ir.OpFPExt: {operands: brainFloat},
	ir.OpPtrToInt: {result: boolean}, ir.OpIntToPtr: {operands: boolean},
	ir.OpBitCast: {boolean, boolean},
	ir.OpICmp:    {operands: boolean}, ir.OpFCmp: {operands: brainFloat},
	ir.OpExtractElement: {operands: boolean}, ir.OpInsertElement: {operands: boolean},
	ir.OpGEP: {operands: boolean}, ir.OpAlloca: {operands: boolean},
	ir.OpLoad: {result: piecewise}, ir.OpStore: {operands: piecewise},
}

// traitsOf returns the traits of a type.
func (l *legalizer) traitsOf(t ir.Type) trait {
	if int(t) < len(l.typeTraits) && l.typeTraits[t] != 0 {
		return l.typeTraits[t]
	}
	return l.classifyType(t)
}

func (l *legalizer) is(t ir.Type, traits trait) bool { return l.traitsOf(t)&traits != 0 }

func (l *legalizer) classifyType(t ir.Type) trait {
	traits := classified
	if !l.isLegal(t) {
		traits |= illegal | piecewise
	}
	switch l.Scalar(t) {
	case ir.I1:
		traits |= boolean | piecewise
	case ir.BFloat:
		traits |= brainFloat
	}
	if l.stored(t) != t {
		traits |= repacked | piecewise
	}
	l.typeTraits = setAt(l.typeTraits, int(t), traits)
	return traits
}

// traitsOfConst returns the traits of a constant, which include those of its type.
func (l *legalizer) traitsOfConst(c ir.Value) trait {
	if i := int(c.Index()); i < len(l.constTraits) && l.constTraits[i] != 0 {
		return l.constTraits[i]
	}
	return l.classifyConst(c)
}

func (l *legalizer) classifyConst(c ir.Value) trait {
	traits := l.traitsOf(l.ConstType(c))
	if l.ConstKind(c) == ir.ConstExpr {
		traits |= expression
	}
	for _, part := range l.Context.Operands(c) {
		traits |= l.traitsOfConst(part) & expression
	}
	l.constTraits = setAt(l.constTraits, int(c.Index()), traits)
	return traits
}

// setAt sets an entry of a table, which it extends if need be.
func setAt[T any](table []T, i int, entry T) []T {
	if missing := i + 1 - len(table); missing > 0 {
		table = append(table, make([]T, missing)...)
	}
	table[i] = entry
	return table
}

// scan returns what is unusual in f, or 0 if it needs no lowering.
func (l *legalizer) scan(f *ir.Func) trait {
	var found trait
	if t, attrs := l.signatureOf(f.Global); t != f.Global.Type || attrs != f.Global.Attrs {
		found = illegal
	}
	for _, block := range f.Blocks {
		for _, v := range block.Insts {
			found |= l.inspect(f, v)
		}
	}
	return found
}

// inspect returns why v needs lowering, or 0 if it does not.
func (l *legalizer) inspect(f *ir.Func, v ir.Value) trait {
	in := &f.Insts[v]
	objection := objections[in.Op]
	var operands trait
	for _, arg := range f.Operands[in.Start : in.Start+in.Count] {
		if arg.IsLocal() {
			operands |= l.traitsOf(f.Insts[arg].Type)
		} else if arg.IsConst() {
			operands |= l.traitsOfConst(arg)
		}
	}
	found := l.traitsOf(in.Type)&(objection.result|illegal) | operands&(objection.operands|illegal|expression)
	if found != 0 && found&(illegal|expression) == 0 && l.isExcused(f, v, found) {
		found = 0
	}
	switch in.Op {
	case ir.OpGEP, ir.OpAlloca:
		found |= l.traitsOf(in.ElemType()) & repacked
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg:
		if found == 0 && in.Atomic().Ordering != ir.NotAtomic && !l.target.Native(f, v) {
			found = illegal
		}
	case ir.OpCall:
		found |= l.inspectCall(f, v)
	case ir.OpIntrinsic:
		if found == 0 && !l.isNative(f, v, operands) {
			found = illegal
		}
	}
	return found
}

// isExcused reports whether v may stay though its operation objects to some traits of its types.
func (l *legalizer) isExcused(f *ir.Func, v ir.Value, found trait) bool {
	in, args := &f.Insts[v], f.Args(v)
	switch {
	case found == brainFloat:
		return l.target.Native(f, v)
	case in.Op == ir.OpICmp:
		return in.Predicate() == ir.EQ || in.Predicate() == ir.NE
	case in.Op == ir.OpExtractElement, in.Op == ir.OpInsertElement:
		return f.TypeOf(args[len(args)-1]) != ir.I1
	}
	return false
}
