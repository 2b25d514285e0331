package text

// Tables from names to numbers. One is emptied for each function, so unlike a map's, its cost
// depends only on the names that it holds now.

import (
	"hash/maphash"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A name is what follows a sigil: text, or else a number.
type name struct {
	text   string
	number uint32
}

func (n name) String() string {
	if n.text != "" {
		return n.text
	}
	return strconv.FormatUint(uint64(n.number), 10)
}

// symbols maps names to values other than 0. Small numbers index an array; the rest are hashed.
type symbols struct {
	dense      []uint32
	denseLimit uint32

	entries []symbol
	slots   []uint32 // indices into entries, plus one; open addressing
	seed    maphash.Seed
}

type symbol struct {
	name        name
	hash, value uint32
}

// reset empties the table, for the names in so many bytes of text. Numbers may have gaps, so the
// size of the text bounds the array.
func (t *symbols) reset(textBytes int) {
	t.dense, t.entries, t.slots = t.dense[:0], t.entries[:0], t.slots[:0]
	t.denseLimit = uint32(textBytes/4 + 64)
}

// find returns the value of n, or 0. Workers may call it at the same time.
func (t *symbols) find(n name) uint32 {
	if n.text == "" && n.number < uint32(len(t.dense)) {
		return t.dense[n.number]
	}
	if len(t.slots) == 0 {
		return 0
	}
	if index := *t.probe(n, t.hash(n)); index != 0 {
		return t.entries[index-1].value
	}
	return 0
}

// place returns where the value of n is kept, until the next call. It holds 0 for a new name.
func (t *symbols) place(n name) *uint32 {
	if n.text != "" || n.number >= t.denseLimit {
		return t.placeHashed(n)
	}
	if n.number >= uint32(len(t.dense)) {
		scratch.Extend(&t.dense, int(min(2*n.number+16, t.denseLimit)))
	}
	return &t.dense[n.number]
}

func (t *symbols) placeHashed(n name) *uint32 {
	if 2*len(t.entries) >= len(t.slots) {
		t.grow()
	}
	hash := t.hash(n)
	slot := t.probe(n, hash)
	if *slot == 0 {
		t.entries = append(t.entries, symbol{name: n, hash: hash})
		*slot = uint32(len(t.entries))
	}
	return &t.entries[*slot-1].value
}

func (t *symbols) hash(n name) uint32 {
	if n.text == "" {
		return uint32(maphash.Comparable(t.seed, n.number))
	}
	return uint32(maphash.String(t.seed, n.text))
}

// probe returns the slot that holds n, or the empty one where it belongs.
func (t *symbols) probe(n name, hash uint32) *uint32 {
	mask := uint32(len(t.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		slot := &t.slots[i]
		if *slot == 0 {
			return slot
		}
		if entry := &t.entries[*slot-1]; entry.hash == hash && entry.name == n {
			return slot
		}
	}
}

func (t *symbols) grow() {
	const firstSize, factor = 64, 4
	if cap(t.slots) == 0 {
		t.seed = maphash.MakeSeed()
	}
	scratch.Zero(&t.slots, max(factor*len(t.slots), firstSize))
	reserve(&t.entries, len(t.slots)/2)
	for i := range t.entries {
		*t.probe(t.entries[i].name, t.entries[i].hash) = uint32(i + 1)
	}
}

// reserve gives *list room for n items in all. Unlike slices.Grow it does not touch the spare part,
// whose pages then cost nothing until they are used.
func reserve[T any](list *[]T, n int) { *list = scratch.Grow(*list, n-len(*list)) }

// collect appends to a list that may grow as long as the file. It doubles the array, where append
// would add a quarter and leave four times the list as garbage.
func collect[T any](list *[]T, item T) {
	reserve(list, len(*list)+1)
	*list = append(*list, item)
}

// keywords finds a word in one of the IR's tables of names.
type keywords struct {
	names []string
	slots [256]uint8 // indices into names, plus one; open addressing
}

func keywordHash(word string) uint8 {
	return word[0]*29 + word[len(word)/2]*7 + word[len(word)-1]*3 + uint8(len(word))
}

// index enters names from the first on. Of two that are equal, find returns the earlier.
func (k *keywords) index(names []string, first int) {
	k.names = names
	for i := first; i < len(names); i++ {
		slot := keywordHash(names[i])
		for k.slots[slot] != 0 {
			slot++
		}
		k.slots[slot] = uint8(i + 1)
	}
}

func (k *keywords) find(word string) (index int, ok bool) {
	if word == "" {
		return 0, false
	}
	for slot := keywordHash(word); k.slots[slot] != 0; slot++ {
		if index = int(k.slots[slot] - 1); k.names[index] == word {
			return index, true
		}
	}
	return 0, false
}
