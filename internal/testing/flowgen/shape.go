package flowgen

// The graph of a program, before it has instructions.

import "math/rand/v2"

// A node is a block to be.
type node struct {
	succs   []int
	parts   []part
	uniform bool // its branch goes the same way in the whole workgroup
	header  bool // it makes the token of its first part
}

// A part is a few statements that stood in one place of the source.
type part struct {
	loop    int  // the header of the innermost loop around it, or 0
	uniform bool // the whole workgroup runs it together
}

type shape struct {
	*rand.Rand
	nodes  []node
	parent map[int]int // of each loop's header
	fuel   int         // statements yet to make
}

// A context is what surrounds a statement.
type context struct {
	part
	targets []int // where a jump may go: the ends of blocks and loops, and the starts of loops
	returns bool
}

func (s *shape) node(c context) int {
	s.nodes = append(s.nodes, node{parts: []part{c.part}, uniform: c.uniform})
	return len(s.nodes) - 1
}

func (s *shape) link(from int, to ...int) { s.nodes[from].succs = to }

// structured makes what a source with labelled breaks and continues would.
func (s *shape) structured() {
	c := context{part: part{uniform: s.IntN(2) == 0}, returns: true}
	s.fuel = 2 + s.IntN(24)
	for at := s.node(c); s.fuel > 0; {
		at = s.statement(at, c)
	}
}

func (c context) with(targets ...int) context {
	c.targets = append(c.targets[:len(c.targets):len(c.targets)], targets...)
	return c
}

// statement adds a statement after a node that has no successors yet, and returns the next such node.
func (s *shape) statement(at int, c context) int {
	s.fuel--
	end := s.node(c)
	if c.uniform && s.IntN(2) == 0 { // Lanes part here, and must all come to the end.
		c = context{part: part{loop: c.loop}, targets: []int{end}}
		s.nodes[at].uniform = false
	}
	switch s.IntN(8) {
	case 0, 1:
		s.link(at, s.arm(end, c), end)
	case 2:
		s.link(at, s.arm(end, c), s.arm(end, c))
	case 3:
		s.link(at, s.arm(end, c.with(end)))
	case 4:
		s.link(at, s.cases(end, c.with(end))...)
	case 5: // if (a && b), as an optimizer leaves it.
		second, otherwise := s.node(c), s.arm(end, c)
		s.link(at, second, otherwise)
		s.link(second, s.arm(end, c), otherwise)
	default:
		s.link(at, s.loop(end, c))
	}
	return end
}

// arm makes statements that go on to next or jump, and returns their first node.
func (s *shape) arm(next int, c context) int {
	first := s.node(c)
	at := first
	for s.fuel > 0 && s.IntN(5) < 3 {
		at = s.statement(at, c)
	}
	switch choice := s.IntN(12); {
	case choice == 0 && c.returns:
	case choice < 5 && len(c.targets) > 0:
		s.link(at, c.targets[s.IntN(len(c.targets))])
	default:
		s.link(at, next)
	}
	return first
}

// cases returns the targets of a switch, which may share a case or fall through.
func (s *shape) cases(end int, c context) []int {
	targets := []int{end}
	for range 2 + s.IntN(3) {
		switch last := targets[len(targets)-1]; s.IntN(4) {
		case 0:
			targets = append(targets, last)
		case 1:
			targets = append(targets, s.arm(last, c))
		default:
			targets = append(targets, s.arm(end, c))
		}
	}
	s.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return targets
}

func (s *shape) loop(end int, c context) int {
	outer := c.loop
	c.loop = len(s.nodes)
	header, latch := s.node(c), s.node(c)
	s.nodes[header].header, s.parent[header] = true, outer
	body := s.arm(latch, c.with(end, end, latch, header))
	switch s.IntN(3) {
	case 0: // while
		s.link(header, body, end)
		s.link(latch, header)
	case 1: // do
		s.link(header, body)
		s.link(latch, header, end)
	default: // for (;;) { if (c) { ...; break; } ... }
		last := s.node(c)
		s.link(header, last, body)
		s.link(last, end)
		s.link(latch, header)
	}
	return header
}

// arbitrary makes any graph, with a bias towards edges that lead forwards.
func (s *shape) arbitrary() {
	n, backwards := 3+s.IntN(18), s.IntN(4)
	for i := range n {
		s.node(context{})
		for range [...]int{1, 2, 2, 2, 2, 3, 5}[s.IntN(7)] {
			to := i + 1 + s.IntN(4)
			if s.IntN(8) < backwards {
				to = 1 + s.IntN(n-1)
			}
			if i < n-1 {
				s.nodes[i].succs = append(s.nodes[i].succs, min(to, n-1))
			}
		}
	}
}

// distances returns the number of edges from each node to a return, after making a return of each
// node from which none can be reached.
func (s *shape) distances() []int {
	far := len(s.nodes)
	distance := make([]int, far)
	for i := range distance {
		distance[i] = far
	}
	for changed := true; changed; {
		changed = false
		for i := far - 1; i >= 0; i-- {
			best := far
			if s.nodes[i].succs == nil {
				best = 0
			}
			for _, to := range s.nodes[i].succs {
				best = min(best, distance[to]+1)
			}
			changed, distance[i] = changed || best != distance[i], best
		}
	}
	for i := far - 1; i >= 0; i-- {
		if distance[i] == far {
			s.giveWayOut(i)
			return s.distances()
		}
	}
	return distance
}

// giveWayOut mends a node that can never return.
func (s *shape) giveWayOut(i int) {
	s.nodes[i].succs = nil
	for i := range s.nodes { // Lanes may now return while others wait at a barrier.
		for j := range s.nodes[i].parts {
			s.nodes[i].parts[j].uniform = false
		}
	}
}

// reached returns the nodes that some edge leads to on a path from a node.
func (s *shape) reached(from int) []bool {
	seen := make([]bool, len(s.nodes))
	for work := append([]int(nil), s.nodes[from].succs...); len(work) > 0; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]] = true
			work = append(work, s.nodes[work[0]].succs...)
		}
	}
	return seen
}

// merge joins most pairs of nodes that always run one after the other, as an optimizer would.
func (s *shape) merge() {
	preds := make([]int, len(s.nodes))
	for i, reached := range s.reached(0) {
		if reached || i == 0 {
			for _, to := range s.nodes[i].succs {
				preds[to]++
			}
		}
	}
	for i := range s.nodes {
		for n := &s.nodes[i]; len(n.succs) == 1 && (i == 0 || preds[i] > 0) && s.IntN(4) > 0; {
			to := n.succs[0]
			if preds[to] != 1 || s.nodes[to].header {
				break
			}
			next := s.nodes[to]
			n.parts, n.succs, n.uniform = append(n.parts, next.parts...), next.succs, next.uniform
			s.nodes[to].succs, preds[to] = nil, 0
		}
	}
}
