package intern

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Table numbers distinct sequences of words, densely from 1. The zero value is empty and ready.
type Table[W ~uint32] struct {
	mu    sync.Mutex
	slots atomic.Pointer[[]atomic.Uint32] // numbers by hash, open addressing; 0 is an empty slot
	spans growing[span]
	words growing[W]
}

type span struct{ start, end, hash uint32 }

// Add returns the number of words, which it copies if they are new.
func (t *Table[W]) Add(words []W) uint32 {
	hash := hashOf(words)
	if number := t.find(words, hash); number != 0 {
		return number
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if number := t.find(words, hash); number != 0 {
		return number
	}
	start := t.words.add(words...)
	number := t.spans.add(span{start, start + uint32(len(words)), hash}) + 1
	if slots := t.slots.Load(); slots != nil && 2*int(number) <= len(*slots) {
		place(*slots, hash, number)
	} else {
		t.rehash(number)
	}
	return number
}

// Find returns the number of words, or 0 if they have none.
func (t *Table[W]) Find(words []W) uint32 { return t.find(words, hashOf(words)) }

// At returns the words with a number that Add returned. The caller must not change them.
func (t *Table[W]) At(number uint32) []W {
	s := t.spans.all()[number-1]
	return t.words.all()[s.start:s.end:s.end]
}

// Len returns the highest number so far.
func (t *Table[W]) Len() int { return int(t.spans.length.Load()) }

func (t *Table[W]) find(words []W, hash uint32) uint32 {
	slots := t.slots.Load()
	if slots == nil {
		return 0
	}
	mask := uint32(len(*slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		number := (*slots)[i].Load()
		if number == 0 {
			return 0
		}
		if s := t.spans.all()[number-1]; s.hash == hash && slices.Equal(t.words.all()[s.start:s.end], words) {
			return number
		}
	}
}

func (t *Table[W]) rehash(count uint32) {
	size := 128
	for size < 3*int(count) {
		size *= 2
	}
	slots := make([]atomic.Uint32, size)
	for i, s := range t.spans.all()[:count] {
		place(slots, s.hash, uint32(i)+1)
	}
	t.slots.Store(&slots)
}

func place(slots []atomic.Uint32, hash, number uint32) {
	mask := uint32(len(slots) - 1)
	i := hash & mask
	for slots[i].Load() != 0 {
		i = (i + 1) & mask
	}
	slots[i].Store(number)
}

func hashOf[W ~uint32](words []W) uint32 {
	const goldenRatio = 0x9E3779B97F4A7C15
	hash := uint64(len(words))
	for _, w := range words {
		hash = (hash ^ uint64(w)) * goldenRatio
		hash ^= hash >> 32
	}
	return uint32(hash)
}

// AppendString packs s into words, after one word that holds its length.
func AppendString[W ~uint32](words []W, s string) []W {
	words = append(words, W(len(s)))
	for i := range len(s) {
		if i%4 == 0 {
			words = append(words, 0)
		}
		words[len(words)-1] |= W(s[i]) << (i % 4 * 8)
	}
	return words
}

// CutString undoes AppendString at the start of words, and returns the words that follow.
func CutString[W ~uint32](words []W) (string, []W) {
	text := make([]byte, words[0])
	for i := range text {
		text[i] = byte(words[1+i/4] >> (i % 4 * 8))
	}
	return string(text), words[1+(len(text)+3)/4:]
}
