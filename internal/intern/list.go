// Package intern has the append-only tables that parallel workers share. Reading takes no lock.
//
// An index depends on which worker came first, so no output may depend on the order of indices.
package intern

import (
	"sync"
	"sync/atomic"
)

// A List is an array that grows while other goroutines read it. The zero value is empty and ready.
type List[T any] struct {
	mu    sync.Mutex
	items growing[T]
}

// Add appends item and returns its index.
func (l *List[T]) Add(item T) uint32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.items.add(item)
}

// At returns the item with an index that Add returned.
func (l *List[T]) At(index uint32) T { return l.items.all()[index] }

// Len returns the number of items.
func (l *List[T]) Len() int { return int(l.items.length.Load()) }

// growing is an array with one writer at a time. It grows by copying; since items never change,
// a reader that still holds the old array sees the same values.
type growing[T any] struct {
	array  atomic.Pointer[[]T]
	length atomic.Uint32
}

func (g *growing[T]) all() []T { return *g.array.Load() }

// add appends items and returns the index of the first.
func (g *growing[T]) add(items ...T) uint32 {
	const firstCapacity = 64
	start := g.length.Load()
	end := int(start) + len(items)
	array := g.array.Load()
	if array == nil || end > len(*array) {
		larger := make([]T, max(2*end, firstCapacity))
		if array != nil {
			copy(larger, (*array)[:start])
		}
		array = &larger
		g.array.Store(array)
	}
	copy((*array)[start:], items)
	g.length.Store(uint32(end))
	return start
}
