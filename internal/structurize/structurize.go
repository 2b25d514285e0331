// Package structurize turns any control flow into the nested selections and loops that Vulkan asks
// for, so that the threads which reach a convergent operation together are those that LLVM's rules
// name. No instruction is duplicated or moved: edges are led through new, empty blocks.
//
// There are three steps. Cycles with several entries get one header (irreducible.go). Loops grow
// to hold the uses of their convergence tokens (loops.go), and get one latch and one exit
// (exits.go). What remains has no cycle, and its joins are placed by the dominator tree, after
// Ramsey's "Beyond Relooper" (plan.go, nest.go). Every join becomes the merge block of a construct,
// since only there does SPIR-V promise that threads meet again.
package structurize

import (
	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// MaxNesting is SPIR-V's limit on the depth of constructs (section 2.17, Universal Limits).
const MaxNesting = 1023

// none stands for no block. The entry can, because no edge leads to it.
const none = ir.Entry

// A Construct is what a block is the header of. It is zero for any other block.
type Construct struct {
	Merge    ir.Block
	Continue ir.Block // of a loop; ir.Entry for a selection
	Hints    ir.MD    // a loop's !llvm.loop; the hints of a selection stay on its terminator
}

// A Structurizer is one worker's scratch. The zero value is ready.
type Structurizer struct {
	router
	tokens     tokens
	convergent []bool // by Block: it holds a convergent operation
	firstAdded ir.Block
	forest     forest
	plan       plan
	nest       nest
}

// Run gives f structured control flow, with its blocks in the order that SPIR-V wants, and strips
// its convergence tokens. The result is indexed by block, and lasts until the next Run. Run raises
// an error if constructs would nest deeper than MaxNesting.
//
// A value may come to pass through a phi or an alloca, so f should no longer hold pointers or
// handles that are used outside the block that makes them.
func (s *Structurizer) Run(f *ir.Func) []Construct {
	s.f = f
	if s.g == nil {
		s.g, s.before = new(cfg.Graph), new(cfg.Graph)
	}
	s.g.Reset(f)
	if len(s.g.Order()) < len(f.Blocks) {
		f.Reorder(s.g.Order())
		s.g.Reset(f)
	}
	s.separateTokens()
	s.firstAdded = ir.Block(len(f.Blocks))
	s.makeReducible()
	s.findLoops()
	s.stripTokens()
	s.closeLoops()
	s.makePlan()
	return s.layOut()
}

func (s *Structurizer) holdsConvergent(b ir.Block) bool {
	return int(b) < len(s.convergent) && s.convergent[b]
}

// isBackEdge reports whether an edge closes a natural loop.
func (s *Structurizer) isBackEdge(from, to ir.Block) bool { return s.g.Dominates(to, from) }

func (s *Structurizer) checkDepth(depth int, at ir.Block) {
	if depth <= MaxNesting {
		return
	}
	pos := s.f.Global.Pos
	if insts := s.f.Blocks[at].Insts; len(insts) > 0 {
		pos = s.f.Insts[insts[0]].Pos
	}
	diag.Errorf(pos, "the control flow of %v nests deeper than SPIR-V's limit of %d", s.f.Global, MaxNesting).
		WithRemedy("nest less deeply, for example by leaving early").Raise()
}

// byBlock gives table a zero for each block.
func byBlock[T any](f *ir.Func, table *[]T) []T { return scratch.Zero(table, len(f.Blocks)) }
