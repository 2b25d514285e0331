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

// A sieve holds the masks that find what may be wrong with an instruction.
type sieve struct {
	result, operands trait // that its types cannot have, besides illegal

	elemType uint32 // all ones if Aux is a type in memory
	ordering uint32 // the bits of Aux that make it atomic
	count    uint32 // the bits of Count+1 that call for a closer look
}

const (
	always       = ^uint32(0)
	manyIndices  = ^uint32(3)
	orderingBits = 0xff
)

var sieves = [ir.NumOps]sieve{
	ir.OpSwitch: {operands: boolean, count: always},

	ir.OpAdd: {result: boolean}, ir.OpSub: {result: boolean}, ir.OpMul: {result: boolean},
	ir.OpUDiv: {result: boolean}, ir.OpSDiv: {result: boolean}, ir.OpURem: {result: boolean}, ir.OpSRem: {result: boolean},
	ir.OpShl: {result: boolean}, ir.OpLShr: {result: boolean}, ir.OpAShr: {result: boolean},

	ir.OpFNeg: {result: brainFloat}, ir.OpFAdd: {result: brainFloat}, ir.OpFSub: {result: brainFloat},
	ir.OpFMul: {result: brainFloat}, ir.OpFDiv: {result: brainFloat}, ir.OpFRem: {result: brainFloat},

	ir.OpFPToUI: {result: boolean, operands: brainFloat}, ir.OpFPToSI: {result: boolean, operands: brainFloat},
	ir.OpUIToFP: {result: brainFloat}, ir.OpSIToFP: {result: brainFloat},
	ir.OpFPTrunc: {result: brainFloat}, ir.OpFPExt: {operands: brainFloat},
	ir.OpPtrToInt: {result: boolean}, ir.OpIntToPtr: {operands: boolean},
	ir.OpBitCast: {result: boolean, operands: boolean},

	ir.OpICmp: {operands: boolean}, ir.OpFCmp: {operands: brainFloat},
	ir.OpExtractElement: {operands: boolean}, ir.OpInsertElement: {operands: boolean},

	ir.OpGEP:       {operands: boolean, elemType: always, count: manyIndices},
	ir.OpAlloca:    {operands: boolean, elemType: always},
	ir.OpLoad:      {result: piecewise, ordering: orderingBits},
	ir.OpStore:     {operands: piecewise, ordering: orderingBits},
	ir.OpAtomicRMW: {ordering: orderingBits},
	ir.OpCmpXchg:   {ordering: orderingBits},
	ir.OpCall:      {count: always},
	ir.OpIntrinsic: {count: always},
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
	if l.storageOf(t).t != t {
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
	l.catchUp()
	found := l.scanConstants(f)
	if t, attrs := l.signatureOf(f.Global); t != f.Global.Type || attrs != f.Global.Attrs {
		found |= illegal
	}
	for _, block := range f.Blocks {
		for rest := l.skipPlain(f, block.Insts); len(rest) > 0; rest = l.skipPlain(f, rest[1:]) {
			if unusual := l.inspect(f, rest[0]); unusual != 0 && !l.patchMemSet(f, rest[0]) {
				found |= unusual
			}
		}
	}
	return found
}

// catchUp classifies every type so far, and makes room for every constant.
func (l *legalizer) catchUp() {
	for n := l.NumTypes(); l.caughtUp < n; l.caughtUp++ {
		l.traitsOf(ir.Type(l.caughtUp))
	}
	if last := l.NumConsts(); last >= len(l.constTraits) {
		l.constTraits = setAt(l.constTraits, last, 0)
	}
	l.constTraits[0] = classified // No constant has that index, so it can stand for any other operand.
}

// scanConstants classifies the constants of f, and returns the traits that no operand may have.
// It also sees those of deleted instructions, which at worst costs a needless pass.
func (l *legalizer) scanConstants(f *ir.Func) trait {
	var found trait
	table := l.constTraits
	for _, arg := range f.Operands {
		traits := table[indexIf(arg.IsConst(), arg)]
		if traits == 0 {
			traits = l.classifyConst(arg)
		}
		found |= traits
	}
	return found & (illegal | expression)
}

// skipPlain returns insts from the first that needs a closer look. It has no branch that depends
// on the kind of a plain instruction, since those would be mispredicted. An illegal operand shows
// where it is defined, and the one that an operation objects to is the last, unless count says otherwise.
func (l *legalizer) skipPlain(f *ir.Func, insts []ir.Value) []ir.Value {
	types, consts, pool, operands := l.typeTraits, l.constTraits, f.Insts, f.Operands
	for i, v := range insts {
		in := &pool[v]
		sieve := &sieves[in.Op]
		found := types[in.Type]&(sieve.result|illegal) | types[in.Aux&sieve.elemType]&repacked
		if in.Count > 0 {
			last := operands[in.Start+in.Count-1]
			found |= (types[pool[indexIf(last.IsLocal(), last)].Type] | consts[indexIf(last.IsConst(), last)]) & sieve.operands
		}
		if uint32(found)|in.Aux&sieve.ordering|(in.Count+1)&sieve.count != 0 {
			return insts[i:]
		}
	}
	return nil
}

// indexIf returns the index of v if a condition holds, and else 0. It uses a mask because the Go
// compiler makes a branch of any choice that feeds an address.
func indexIf(condition bool, v ir.Value) uint32 {
	var one uint32
	if condition {
		one = 1
	}
	return v.Index() & -one
}

// inspect returns why v needs lowering, or 0 if it does not.
func (l *legalizer) inspect(f *ir.Func, v ir.Value) trait {
	in := &f.Insts[v]
	sieve := &sieves[in.Op]
	var operands trait
	for _, arg := range f.Operands[in.Start : in.Start+in.Count] {
		if arg.IsLocal() {
			operands |= l.traitsOf(f.Insts[arg].Type)
		} else if arg.IsConst() {
			operands |= l.traitsOfConst(arg)
		}
	}
	found := l.traitsOf(in.Type)&(sieve.result|illegal) | operands&(sieve.operands|illegal|expression)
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
