package logical

// Phis and selects of pointers and handles. Each becomes phis or selects of the numbers in which its
// inputs differ. Those that flow into one another form a web, which shares its roots and its unit.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxRoots limits the roots of a web, since each access to it is repeated for every root.
const maxRoots = 256

// The numbers that stand for a merge.
const (
	whichRoot = iota
	whichSlot
	whichTexel
	whichOffset // in units of the web, past the constant of the merge's place
	numbers
)

type merge struct {
	value   ir.Value
	only    *place // the input of what is no phi or select, but a long GEP
	web     *web
	numbers [numbers]ir.Value // None where the web needs none
}

type web struct {
	parent *web // for union-find
	roots  []*root
	unit   int64 // divides every difference between offsets
	slots  bool
	texels ir.Type
}

// A phiInput is an operand of a phi, which its predecessor must compute.
type phiInput struct {
	merge   *merge
	operand int
}

func (w *web) find() *web {
	for w.parent != nil {
		if w.parent.parent != nil {
			w.parent = w.parent.parent
		}
		w = w.parent
	}
	return w
}

func (fn *function) firstInput(args []ir.Value) *place {
	for _, arg := range args {
		if !arg.IsBlock() && fn.isReference(arg) && !fn.IsUndef(arg) {
			if p := fn.placeOf(arg); p != nil {
				return p
			}
		}
	}
	return &place{}
}

func (fn *function) newMerge(v ir.Value, first *place) place {
	m := &merge{value: v, web: new(web)}
	fn.merges = append(fn.merges, m)
	return place{merge: m, sum: sum{constant: first.constant}}
}

func (fn *function) eachInput(visit func(m *merge, input *place)) {
	loads := map[ir.Type]*merge{}
	for _, m := range fn.merges {
		fn.pos = fn.Insts[m.value].Pos
		if m.only != nil {
			visit(m, m.only)
			continue
		}
		if fn.OpOf(m.value) == ir.OpLoad {
			fn.eachStored(m, loads, visit)
			continue
		}
		for _, arg := range fn.Args(m.value) {
			if !arg.IsBlock() && fn.isReference(arg) {
				visit(m, fn.placeOf(arg))
			}
		}
	}
}

func (fn *function) solveMerges() {
	fn.eachInput(func(m *merge, input *place) {
		if input.merge != nil {
			if a, b := m.web.find(), input.merge.web.find(); a != b {
				a.parent = b
			}
		}
	})
	for _, m := range fn.merges {
		m.web = m.web.find()
	}
	fn.eachInput(fn.widen)
}

// widen makes the web of a merge cover one of its inputs.
func (fn *function) widen(m *merge, input *place) {
	w := m.web
	if input.root == nil && input.merge == nil {
		return
	}
	if input.root != nil && !slices.Contains(w.roots, input.root) {
		if w.roots = append(w.roots, input.root); len(w.roots) > maxRoots {
			diag.Errorf(fn.pos, "this pointer may point into more than the limit of %d variables", maxRoots).
				WithRemedy("put them in one array").Raise()
		}
	}
	w.unit = gcd(w.unit, input.constant-fn.places[m.value].constant)
	for _, t := range input.terms {
		w.unit = gcd(w.unit, t.stride)
	}
	w.slots = w.slots || input.slot != ir.None && !fn.IsZero(input.slot)
	if input.texel != ir.None {
		t := fn.TypeOf(input.texel)
		if w.texels != ir.NoType && w.texels != t {
			diag.Fail(fn.pos, "a shader cannot choose between texels of images with different dimensions")
		}
		w.texels = t
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// number returns one of the values that stand for a merge, or None. They are made on demand, and
// get their operands when the function is rewritten.
func (fn *function) number(m *merge, which int) ir.Value {
	w, t := m.web, ir.I32
	needed := [numbers]bool{len(w.roots) > 1, w.slots, w.texels != ir.NoType, w.unit != 0}
	if which == whichTexel {
		t = w.texels
	}
	if needed[which] && m.numbers[which] == ir.None {
		old := fn.Insts[m.value]
		m.numbers[which] = fn.NewInst(ir.Inst{Op: old.Op, Type: t, Pos: old.Pos})
		if m.only == nil {
			fn.SetArgs(m.numbers[which], slices.Clone(fn.Args(m.value))...)
		}
	}
	return m.numbers[which]
}

// A choice is a place with its merge spelt out.
type choice struct {
	place
	roots []*root
	which ir.Value // the number of the root, if there are several
}

func (fn *function) choiceOf(p *place) choice {
	c := choice{place: *p}
	m := p.merge
	if m == nil {
		if p.root != nil {
			c.roots = p.root.alone
		}
		return c
	}
	c.roots, c.which, c.slot = m.web.roots, fn.number(m, whichRoot), fn.number(m, whichSlot)
	if c.texel == ir.None {
		c.texel = fn.number(m, whichTexel)
	}
	if offset := fn.number(m, whichOffset); offset != ir.None {
		c.terms = append(slices.Clip(c.terms), term{index: offset, stride: m.web.unit})
	}
	return c
}

func (fn *function) rootNumber(c choice) ir.Value {
	switch {
	case c.which != ir.None:
		return c.which
	case c.roots == nil:
		return fn.Undef(ir.I32)
	}
	return fn.Const(ir.I32, uint64(c.roots[0].number))
}

// inputNumber computes what an input gives to one number of a merge.
func (r *rewriter) inputNumber(m *merge, which int, input *place) ir.Value {
	c := r.choiceOf(input)
	switch {
	case which == whichRoot:
		return r.rootNumber(c)
	case which == whichSlot:
		return r.slotOf(c.place)
	case which == whichTexel && c.texel != ir.None:
		return c.texel
	case which == whichOffset && c.roots != nil:
		c.constant -= r.places[m.value].constant
		return r.quotient(c.sum, m.web.unit)
	}
	return r.Undef(r.TypeOf(m.numbers[which]))
}

func (fn *function) findPhiInputs() {
	fn.edges = map[ir.Block][]phiInput{}
	for _, m := range fn.merges {
		if fn.OpOf(m.value) != ir.OpPhi {
			continue
		}
		for args, i := fn.Args(m.value), 0; i < len(args); i += 2 {
			pred := args[i+1].Block()
			fn.edges[pred] = append(fn.edges[pred], phiInput{m, i})
		}
	}
}

// giveInputs computes, at the end of a block, what it gives to phis.
func (r *rewriter) giveInputs(b ir.Block) {
	var last phiInput
	for _, input := range r.edges[b] {
		m := input.merge
		for which := range numbers {
			phi := r.number(m, which)
			if phi == ir.None {
				continue
			}
			v := r.Args(phi)[last.operand%len(r.Args(phi))]
			if last.merge != m { // Otherwise it is another edge from the same block, which must agree.
				v = r.inputNumber(m, which, r.placeOf(r.Args(m.value)[input.operand]))
			}
			r.Args(phi)[input.operand] = v
		}
		last = input
	}
}

// placeMerge puts the numbers of a merge where it stood.
func (r *rewriter) placeMerge(m *merge) {
	for which := range numbers {
		v := r.number(m, which)
		switch {
		case v == ir.None:
			continue
		case m.only != nil:
			r.Replace(v, r.inputNumber(m, which, m.only))
			continue
		case r.OpOf(v) == ir.OpSelect:
			args := slices.Clone(r.Args(m.value))
			r.SetArgs(v, args[0], r.inputNumber(m, which, r.placeOf(args[1])), r.inputNumber(m, which, r.placeOf(args[2])))
		}
		r.b.Place(v)
	}
}
