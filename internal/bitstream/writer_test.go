package bitstream

import (
	"math"
	"slices"
	"testing"
)

func TestReadsWhatIsWritten(t *testing.T) {
	numbers := []uint64{0, 31, 32, 1 << 32, math.MaxUint64}
	w := NewWriter("BC\xc0\xde", 0)
	w.Enter(8)
	w.Record(70, numbers...)
	w.Enter(9)
	w.Leave()
	w.Text(2, "\xffa", 5)
	w.Leave()

	c := NewCursor(string(w.Bytes()), 1)
	var got []uint64
	for block := range c.TopLevel() {
		got = append(got, block.ID)
		for code := range c.Records(block) {
			if code == InnerBlock {
				got = append(got, c.Block.ID)
			} else {
				got = append(append(got, uint64(code)), c.Rest()...)
			}
		}
	}
	if want := slices.Concat([]uint64{8, 70}, numbers, []uint64{9, 2, 5, 0xFF, 'a'}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
