package link

// Named metadata is concatenated, without repeats. Module flags say themselves how they merge
// ("Module Flags Metadata" in LLVM's Language Reference).

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/intern"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const moduleFlags = "llvm.module.flags"

// The behaviours of a module flag.
const (
	mustAgree = 1 + iota
	keepFirst
	require
	override
	appendAll
	appendUnique
	keepMax
	keepMin
)

// contents numbers nodes so that equal content has one number. The IR does not intern them.
type contents struct {
	*ir.Context
	table   intern.Table[uint32]
	numbers map[ir.MD]uint32
}

func (c *contents) of(md ir.MD) uint32 { return c.within(md, ir.MaxDepth) }

// within takes a node that is distinct, on a cycle, or past a depth as equal only to itself.
func (c *contents) within(md ir.MD, depth int) uint32 {
	if number, ok := c.numbers[md]; ok {
		return number
	}
	n := c.Node(md)
	c.numbers[md] = c.table.Add([]uint32{uint32(md)})
	if depth > 0 && !n.Distinct && n.Kind <= ir.MDTuple {
		words := intern.AppendString([]uint32{uint32(n.Kind), uint32(n.Value)}, n.Text)
		for _, item := range n.Items {
			words = append(words, c.within(item, depth-1))
		}
		c.numbers[md] = c.table.Add(words)
	}
	return c.numbers[md]
}

// unique removes the nodes whose content an earlier one has.
func (c *contents) unique(nodes []ir.MD) []ir.MD {
	seen := map[uint32]bool{}
	return slices.DeleteFunc(nodes, func(md ir.MD) bool {
		repeats := seen[c.of(md)]
		seen[c.of(md)] = true
		return repeats
	})
}

func (l *linker) mergeNamedMetadata(mods []*ir.Module) {
	c := &contents{Context: l.Context, numbers: map[ir.MD]uint32{}}
	index := map[string]int{}
	for _, m := range mods {
		for _, named := range m.Named {
			i, ok := index[named.Name]
			if !ok {
				i = len(l.Named)
				index[named.Name], l.Named = i, append(l.Named, ir.NamedMetadata{Name: named.Name})
			}
			l.Named[i].Nodes = append(l.Named[i].Nodes, named.Nodes...)
		}
	}
	for i := range l.Named {
		named := &l.Named[i]
		if named.Name == moduleFlags {
			named.Nodes = c.mergeFlags(mods)
		}
		named.Nodes = c.unique(named.Nodes)
	}
}

// A flag is a tuple of a behaviour, a key and a value, and the module that it comes from.
type flag struct {
	node ir.MD
	from diag.Pos
}

func (c *contents) behaviour(f flag) uint64 {
	behaviour, _ := c.UintItem(f.node, 0)
	return behaviour
}

func (c *contents) key(f flag) string  { return c.TextItem(f.node, 1) }
func (c *contents) value(f flag) ir.MD { return c.Node(f.node).Item(2) }

func (c *contents) mergeFlags(mods []*ir.Module) (nodes []ir.MD) {
	var flags []flag
	index := map[string]int{}
	for _, m := range mods {
		for _, node := range m.NamedNodes(moduleFlags) {
			later := flag{node, m.Pos}
			if c.behaviour(later) == require {
				flags = append(flags, later)
			} else if i, ok := index[c.key(later)]; ok {
				flags[i] = c.mergeFlag(flags[i], later)
			} else {
				index[c.key(later)], flags = len(flags), append(flags, later)
			}
		}
	}
	for _, f := range flags {
		if nodes = append(nodes, f.node); c.behaviour(f) != require {
			continue
		}
		key, wanted := c.TextItem(c.value(f), 0), c.Node(c.value(f)).Item(1)
		if i, ok := index[key]; !ok || c.of(c.value(flags[i])) != c.of(wanted) {
			diag.Fail(f.from, "after linking, the module flag %q lacks the value that this module requires", key)
		}
	}
	return nodes
}

// mergeFlag merges two flags of one key. Versions of LLVM give some keys different behaviours;
// then the higher one counts.
func (c *contents) mergeFlag(earlier, later flag) flag {
	a, b := c.behaviour(earlier), c.behaviour(later)
	x, _ := c.UintItem(earlier.node, 2)
	y, _ := c.UintItem(later.node, 2)
	switch behaviour := max(a, b); {
	case a == override && b != override:
	case b == override && a != override, behaviour == keepMax && y > x, behaviour == keepMin && y < x:
		return later
	case behaviour == appendAll, behaviour == appendUnique:
		items := slices.Concat(c.Node(c.value(earlier)).Items, c.Node(c.value(later)).Items)
		if behaviour == appendUnique {
			items = c.unique(items)
		}
		old := c.Node(earlier.node)
		earlier.node = c.tuple(old.Item(0), old.Item(1), c.tuple(items...))
	case (behaviour == mustAgree || behaviour == override) && c.of(c.value(earlier)) != c.of(c.value(later)):
		diag.Errorf(later.from, "the module flag %q has another value in another module", c.key(later)).
			WithNote(earlier.from, "this is the other module").WithRemedy("compile both with the same options").Raise()
	}
	return earlier
}

func (c *contents) tuple(items ...ir.MD) ir.MD {
	return c.AddNode(&ir.Node{Kind: ir.MDTuple, Items: items})
}
