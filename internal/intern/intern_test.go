package intern

import (
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func TestWorkersAgreeOnNumbers(t *testing.T) {
	const sequences = 5000
	var table Table[uint32]
	sequence := func(i int) []uint32 { return slices.Repeat([]uint32{uint32(i)}, 1+i%7) }
	numbers := make([][sequences]uint32, 4)
	var workers sync.WaitGroup
	for w := range numbers {
		workers.Go(func() {
			for step := range sequences {
				i := (step + w*sequences/len(numbers)) % sequences
				numbers[w][i] = table.Add(sequence(i))
				if got := table.At(numbers[w][i]); !slices.Equal(got, sequence(i)) {
					t.Errorf("sequence %d reads back as %v", i, got)
				}
			}
		})
	}
	workers.Wait()
	if table.Len() != sequences || numbers[0] != numbers[1] || numbers[2] != numbers[3] || numbers[0] != numbers[3] {
		t.Errorf("%d numbers for %d sequences, or the workers disagree", table.Len(), sequences)
	}
	if table.Find([]uint32{1, 2}) != 0 {
		t.Error("found a sequence that was never added")
	}
}

func TestStringsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		got, rest := CutString(append(AppendString([]uint32(nil), s), 7))
		if got != s || !slices.Equal(rest, []uint32{7}) {
			t.Fatalf("got %q and %v", got, rest)
		}
	})
}
