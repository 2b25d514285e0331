package emulate

import "github.com/spirea-gpu/spirea/internal/ir"

// inputs holds the tables of the three operands themselves.
var inputs = [3]uint8{0xAA, 0xCC, 0xF0}

// A formula is the last step of a shortest expression for a table. Not is xor with all ones.
type formula struct {
	op    ir.Op // OpInvalid for an input or a constant
	x, y  uint8
	known bool
}

type formulas [256]formula

// shortestFormulas finds them in the order of their sizes: each is one step on smaller ones.
func shortestFormulas() *formulas {
	all := new(formulas)
	bySize := [][]uint8{{inputs[0], inputs[1], inputs[2], 0, 0xFF}}
	for _, table := range bySize[0] {
		all[table].known = true
	}
	for found := len(bySize[0]); found < len(all); {
		var next []uint8
		try := func(op ir.Op, x, y, table uint8) {
			if !all[table].known {
				all[table], next = formula{op, x, y, true}, append(next, table)
			}
		}
		for left, xs := range bySize {
			for _, x := range xs {
				for _, y := range bySize[len(bySize)-1-left] {
					try(ir.OpAnd, x, y, x&y)
					try(ir.OpOr, x, y, x|y)
					try(ir.OpXor, min(x, y), max(x, y), x^y)
				}
			}
		}
		bySize, found = append(bySize, next), found+len(next)
	}
	return all
}

func bitwiseFunction(c *call) ir.Value {
	if !c.takes(4, 3) || !c.isInteger(c.result) {
		return ir.None
	}
	table, ok := c.Uint(c.args[3])
	if !ok || table > 0xFF {
		return ir.None
	}
	if c.formulas == nil {
		c.formulas = shortestFormulas()
	}
	values := map[uint8]ir.Value{0: c.Zero(c.result), 0xFF: c.SignedConst(c.result, -1)}
	for i, input := range inputs {
		values[input] = c.args[i]
	}
	var build func(table uint8) ir.Value
	build = func(table uint8) ir.Value {
		if values[table] == ir.None {
			f := c.formulas[table]
			values[table] = c.Binary(f.op, build(f.x), build(f.y))
		}
		return values[table]
	}
	return build(uint8(table))
}
