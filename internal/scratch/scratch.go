// Package scratch has the side tables that a worker reuses from one function to the next, so that
// an analysis allocates only when it meets a larger function than before.
package scratch

// Zero makes *table hold n zeros, in its old array if that is large enough, and returns it.
func Zero[T any](table *[]T, n int) []T {
	if n > cap(*table) {
		*table = make([]T, n, max(n, 2*cap(*table)))
	} else {
		*table = (*table)[:n]
		clear(*table)
	}
	return *table
}

// Grow returns list with room for n more items. Unlike append it doubles a long list too, which leaves
// a quarter of the garbage.
func Grow[T any](list []T, n int) []T {
	if n <= cap(list)-len(list) {
		return list
	}
	return append(make([]T, 0, max(len(list)+n, 2*cap(list))), list...)
}

// Extend appends zeros to *table until it holds at least n items, and returns it.
func Extend[T any](table *[]T, n int) []T {
	if missing := n - len(*table); missing > 0 {
		*table = append(Grow(*table, missing), make([]T, missing)...)
	}
	return *table
}

// Pop removes the last item of *stack and returns it.
func Pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	item := (*stack)[last]
	*stack = (*stack)[:last]
	return item
}

// Groups holds a list for each of a range of keys, all in one array. It is filled by a counting
// sort: Reset, then Count for every item, then Allot, then Add for the same items.
type Groups[K ~uint32, T any] struct {
	bounds []uint32 // once filled, the list of k is items[bounds[k]:bounds[k+1]]
	items  []T
}

// Reset empties the lists, and allows the keys below n.
func (g *Groups[K, T]) Reset(n int) { Zero(&g.bounds, n+2) }

// Count announces one item of key.
func (g *Groups[K, T]) Count(key K) { g.bounds[key+2]++ }

// Allot makes room for the items that were announced.
func (g *Groups[K, T]) Allot() {
	var total uint32
	for i, count := range g.bounds {
		total += count
		g.bounds[i] = total
	}
	Zero(&g.items, int(total))
}

// Add appends an announced item to the list of key.
func (g *Groups[K, T]) Add(key K, item T) {
	g.items[g.bounds[key+1]] = item
	g.bounds[key+1]++
}

// Of returns the list of key, once every item has been added.
func (g *Groups[K, T]) Of(key K) []T {
	start, end := g.bounds[key], g.bounds[key+1]
	return g.items[start:end:end]
}

// A Slab hands out zeroed nodes from arrays that it allocates in growing sizes. The zero value is ready.
type Slab[T any] struct {
	free []T
	size int
}

// New returns a new node.
func (s *Slab[T]) New() *T {
	const least, most = 16, 256
	if len(s.free) == 0 {
		s.size = min(max(2*s.size, least), most)
		s.free = make([]T, s.size)
	}
	node := &s.free[0]
	s.free = s.free[1:]
	return node
}
