package emulate

import (
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func TestFormulasAreShortest(t *testing.T) {
	all := shortestFormulas()
	var size func(table uint8) int
	size = func(table uint8) int {
		if f := all[table]; f.op != ir.OpInvalid {
			return 1 + size(f.x) + size(f.y)
		}
		return 0
	}
	// No single step on any two formulas may beat the formula of its result.
	for i := range 1 << 16 {
		x, y := uint8(i), uint8(i>>8)
		for _, table := range []uint8{x & y, x | y, x ^ y} {
			if size(table) > 1+size(x)+size(y) {
				t.Fatalf("table %#x takes %d steps, and has a shorter form from %#x and %#x", table, size(table), x, y)
			}
		}
	}
	if choose, majority := size(0xD8), size(0xE8); choose != 3 || majority != 4 {
		t.Errorf("choice takes %d steps and majority %d", choose, majority)
	}
}
