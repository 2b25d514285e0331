package opencl

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// An updateRow is an atomic operation that returns the old value. It serves atomic_X and atom_X of
// OpenCL C 1.x, which are relaxed, and atomic_fetch_X[_explicit] of 2.0.
type updateRow struct {
	name                    string
	signature               signature
	float, signed, unsigned spec.Op
}

var updateRows = [...]updateRow{
	{"add", "T:pT", spec.OpAtomicFAddEXT, spec.OpAtomicIAdd, spec.OpAtomicIAdd},
	{"sub", "T:pT", spec.OpAtomicFAddEXT, spec.OpAtomicISub, spec.OpAtomicISub},
	{"min", "T:pT", spec.OpAtomicFMinEXT, spec.OpAtomicSMin, spec.OpAtomicUMin},
	{"max", "T:pT", spec.OpAtomicFMaxEXT, spec.OpAtomicSMax, spec.OpAtomicUMax},
	{"and", "Z:pZ", 0, spec.OpAtomicAnd, spec.OpAtomicAnd},
	{"or", "Z:pZ", 0, spec.OpAtomicOr, spec.OpAtomicOr},
	{"xor", "Z:pZ", 0, spec.OpAtomicXor, spec.OpAtomicXor},
	{"inc", "Z:p", 0, spec.OpAtomicIIncrement, spec.OpAtomicIIncrement},
	{"dec", "Z:p", 0, spec.OpAtomicIDecrement, spec.OpAtomicIDecrement},
	{"xchg", "T:pT", spec.OpAtomicExchange, spec.OpAtomicExchange, spec.OpAtomicExchange},
}

// atomicRows holds the other atomic builtins. A name may go on with "_explicit".
var atomicRows = [...]special{
	{"cmpxchg", "Z:pZZ", compareExchangeOld},
	{"init", "v:pT", func(c *call) Word { return c.do(spec.OpStore, c.arg(0), c.arg(1)) }},
	{"load", "T:p?ii", func(c *call) Word { return c.do(spec.OpAtomicLoad, c.access(1, &loadOrders)...) }},
	{"store", "v:pT?ii", atomicStore},
	{"exchange", "T:pT?ii", func(c *call) Word {
		return c.do(spec.OpAtomicExchange, append(c.access(2, &updateOrders), c.arg(1))...)
	}},
	{"compare_exchange_strong", "i:ppT?iii", compareExchange},
	{"compare_exchange_weak", "i:ppT?iii", compareExchange},
	{"flag_test_and_set", "i:P?ii", func(c *call) Word {
		return c.test(spec.OpAtomicFlagTestAndSet, 1, c.access(1, &updateOrders)...)
	}},
	{"flag_clear", "v:P?ii", func(c *call) Word { return c.do(spec.OpAtomicFlagClear, c.access(1, &storeOrders)...) }},
}

func (r updateRow) key() string { return r.name }

func atomicNamed(name string) form {
	prefix, name, _ := strings.Cut(name, "_")
	if prefix != "atomic" && prefix != "atom" {
		return form{}
	}
	name, fetches := strings.CutPrefix(strings.TrimSuffix(name, "_explicit"), "fetch_")
	row := named(updateRows[:], name)
	switch {
	case row == nil:
		return specialNamed(atomicRows[:], name)
	case fetches:
		return form{row.signature + "?ii", func(c *call) Word { return row.lower(c, c.access(2, &updateOrders)) }}
	}
	return form{row.signature, func(c *call) Word { return row.lower(c, c.relaxedAccess()) }}
}

func (r *updateRow) lower(c *call, operands []Word) Word {
	op := bySign(c, c.result, 0, r.float, r.signed, r.unsigned)
	switch {
	case r.signed == spec.OpAtomicISub && op == r.float:
		operands = append(operands, c.do(spec.OpFNegate, c.arg(1)))
	case len(c.args) > 1:
		operands = append(operands, c.arg(1))
	}
	return c.do(op, operands...)
}

func (c *call) relaxedAccess() []Word {
	return append(make([]Word, 0, 6), c.arg(0), c.scope(device), c.U32(uint32(relaxed)))
}

// access returns the pointer, the scope and the semantics of an access whose order, if it has one,
// is argument i, with the scope after it.
func (c *call) access(i int, orders *orderTable) []Word {
	return append(make([]Word, 0, 4), c.arg(0), c.memoryScope(i+1, device), c.semantics(i, orders))
}

func (c *call) semantics(i int, orders *orderTable) Word {
	order := lookUp(c, i, orders[:], seqCst)
	if order == known(relaxed) {
		return c.union(order)
	}
	return c.union(order, known(MemoryOf(c.Info(c.typeOf(0)).Space)))
}

func atomicStore(c *call) Word {
	c.AtomicStore(c.typeOf(1), append(c.access(2, &storeOrders), c.arg(1))...)
	return 0
}

func compareExchangeOld(c *call) Word {
	operands := c.relaxedAccess()
	return c.do(spec.OpAtomicCompareExchange, append(operands, operands[2], c.arg(2), c.arg(1))...)
}

// compareExchange compares bits, also those of floats. Storing what it found is harmless when that
// is what was expected.
func compareExchange(c *call) Word {
	t, desired := c.Int(c.ScalarInfo(c.typeOf(2)).Bits), c.arg(2)
	if t != c.typeOf(2) {
		desired = c.Do(spec.OpBitcast, t, desired)
	}
	object, place := c.Pointer(c.args[0], t), c.Pointer(c.args[1], t)
	expected := c.Do(spec.OpLoad, t, place)
	found := c.Do(spec.OpAtomicCompareExchange, t, object, c.memoryScope(5, device),
		c.semantics(3, &updateOrders), c.semantics(4, &loadOrders), desired, expected)
	c.Op(spec.OpStore, place, found)
	return c.test(spec.OpIEqual, 1, found, expected)
}
