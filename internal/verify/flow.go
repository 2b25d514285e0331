package verify

// Control flow: terminators, phis, dominance, and where a convergence token may be used.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

func (c *checker) terminator(in *ir.Inst, args []ir.Value, types []ir.Type) {
	c.expect("a terminator", in.Type, ir.Void)
	switch in.Op {
	case ir.OpRet:
		c.ret(types)
	case ir.OpBr:
		c.target(args[0])
	case ir.OpCondBr:
		c.expect("the condition", types[0], ir.I1)
		c.target(args[1])
		c.target(args[2])
	case ir.OpSwitch:
		c.cases(args, types)
	}
}

func (c *checker) ret(types []ir.Type) {
	found, wanted := ir.Void, c.Info(c.f.Global.Type).Elem
	if len(types) > 0 {
		found = types[0]
		c.need("the returned value", found, data)
	}
	if found != wanted {
		c.fail("this returns %s, but %v returns %s", c.TypeString(found), c.f.Global, c.TypeString(wanted))
	}
}

func (c *checker) target(v ir.Value) {
	if !v.IsBlock() {
		c.fail("the target of a branch must be a label")
	}
	if v.Block() == ir.Entry {
		diag.Errorf(c.pos, "a branch cannot lead to the entry block").
			WithRemedy("start the function with another block, which only branches to this one").Raise()
	}
}

func (c *checker) cases(args []ir.Value, types []ir.Type) {
	c.needScalar("the value of a switch", types[0], integer)
	if len(args)%2 != 0 {
		c.failArity(ir.OpSwitch, len(args))
	}
	c.target(args[1])
	c.switches++
	for i := 2; i < len(args); i += 2 {
		if c.ConstKind(args[i]) != ir.ConstInt {
			c.fail("a case must be an integer constant")
		}
		c.expect("a case", types[i], types[0])
		c.target(args[i+1])
		mark := &scratch.Extend(&c.caseMarks, int(args[i].Index())+1)[args[i].Index()]
		if *mark == c.switches {
			n, _ := c.Sint(args[i])
			c.fail("the switch has a duplicate case for %d", n)
		}
		*mark = c.switches
	}
}

func (c *checker) dominance() {
	for _, u := range c.distant {
		at, def := c.homes[u.user].block(), c.homeOf(u.def, u.user)
		if (def == at && u.early || !c.graph.Dominates(def, at)) &&
			c.graph.Reachable(at) && c.f.Insts[u.user].Op != ir.OpDebug {
			c.failDominance(u.def, u.user)
		}
	}
}

func (c *checker) homeOf(def, user ir.Value) ir.Block {
	if c.homes[def] == 0 {
		diag.Fail(c.f.Insts[user].Pos, "an operand is not defined in any block of %v", c.f.Global)
	}
	return c.homes[def].block()
}

func (c *checker) failDominance(def, user ir.Value) {
	in := &c.f.Insts[user]
	diag.Errorf(in.Pos, "an operand of this %v is not defined on every path to it: a definition must dominate its uses", in.Op).
		WithNote(c.f.Insts[def].Pos, "the operand is defined here").
		WithRemedy("define the value earlier, or merge it with a phi").Raise()
}

// An edge is what the current phi has said of one predecessor.
type edge struct {
	unmatched uint32
	value     ir.Value
}

func (c *checker) phis() {
	if len(c.phiBlocks) > 0 {
		scratch.Zero(&c.edges, len(c.f.Blocks))
	}
	for _, b := range c.phiBlocks {
		for _, phi := range c.f.Phis(b) {
			c.phi(phi, c.graph.Preds(b))
		}
	}
}

func (c *checker) phi(phi ir.Value, preds []ir.Block) {
	in, args := &c.f.Insts[phi], c.f.Args(phi)
	c.pos = in.Pos
	c.need("a phi", in.Type, sized)
	if len(args) != 2*len(preds) {
		c.fail("a phi needs one value for each edge from a predecessor: it has %d, and its block has %d", len(args)/2, len(preds))
	}
	for _, pred := range preds {
		c.edges[pred] = edge{unmatched: c.edges[pred].unmatched + 1}
	}
	for i := 0; i < len(args); i += 2 {
		value, pred := args[i], args[i+1].Block()
		if c.labelOrMetadata(args[i+1]) != ir.Label || c.edges[pred].unmatched == 0 {
			c.fail("value %d of the phi names a block that is not a predecessor, or is named too often", i/2+1)
		}
		e := &c.edges[pred]
		if e.value != ir.None && e.value != value {
			c.fail("the phi takes different values from one predecessor")
		}
		*e = edge{e.unmatched - 1, value}
		c.expect("a value of the phi", c.incoming(phi, value, pred), in.Type)
	}
}

// incoming checks that v is available at the end of pred, and returns its type.
func (c *checker) incoming(phi, v ir.Value, pred ir.Block) ir.Type {
	if !v.IsLocal() {
		return c.constant(v)
	}
	t := c.local(v)
	if def := c.homeOf(v, phi); def != pred && def != ir.Entry && !c.graph.Dominates(def, pred) && c.graph.Reachable(pred) {
		c.failDominance(v, phi)
	}
	return t
}

// tokens applies the static rules of LLVM's "Convergent Operation Semantics" to natural loops: only
// the one heart of a loop, in its header, may use a token from outside it.
func (c *checker) tokens() {
	if len(c.controlled) > 0 {
		scratch.Zero(&c.edges, len(c.f.Blocks))
	}
	for _, u := range c.controlled {
		c.pos = c.f.Insts[u.user].Pos
		if !isConvergenceControl(c.f.IntrinsicOf(u.def)) {
			c.fail("a convergence token must come from an llvm.experimental.convergence intrinsic")
		}
		at, def := c.homes[u.user].block(), c.homes[u.def].block()
		loop := c.graph.LoopOf(at)
		if loop == nil || c.graph.InLoop(loop, def) {
			continue
		}
		switch {
		case c.f.IntrinsicOf(u.user) != ir.ConvergenceLoop:
			diag.Errorf(c.pos, "a convergence token is used in a loop that does not define it").
				WithRemedy("use the token of a call to %v in the header of the loop", ir.ConvergenceLoop).Raise()
		case at != loop.Header || loop.Parent != nil && !c.graph.InLoop(loop.Parent, def):
			c.fail("%v must stand in the header of the outermost loop that does not define its token", ir.ConvergenceLoop)
		case c.edges[at].value != ir.None:
			c.fail("a loop has two calls of %v with a token from outside it", ir.ConvergenceLoop)
		}
		c.edges[at].value = u.user
	}
}

func isConvergenceControl(id ir.Intrinsic) bool {
	return id == ir.ConvergenceEntry || id == ir.ConvergenceLoop || id == ir.ConvergenceAnchor
}
