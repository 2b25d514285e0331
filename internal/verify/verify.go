// Package verify checks that IR is well formed, so that every later stage may trust it.
//
// It runs on every input, so its messages are for users, and the usual instruction costs a few
// table lookups. It accepts what LLVM does, which leaves later stages two things to expect: an
// unreachable block may use any value, even in a cycle, and a call's type may differ from its callee's.
package verify

import (
	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// Module checks the globals of m and all its bodies.
func Module(m *ir.Module) error {
	return diag.Catch(func() {
		c := checker{Context: m.Context}
		c.globals(m)
		for _, f := range m.Funcs() {
			c.function(f)
		}
	})
}

// Globals checks all of m but the bodies of its functions.
func Globals(m *ir.Module) error {
	return diag.Catch(func() { (&checker{Context: m.Context}).globals(m) })
}

// NewChecker returns a function that checks one body and raises a diag.Error at its first fault.
// It reuses its scratch, so it belongs to one worker.
func NewChecker() func(*ir.Func) { return new(checker).function }

type checker struct {
	*ir.Context
	pos diag.Pos // of what is being checked

	shapes     []shape   // by Type; zero until the type is checked
	constTypes []ir.Type // by Value.Index; NoType until the constant is checked

	usual [usualForms]form

	f     *ir.Func
	graph cfg.Graph
	homes []home    // by Value
	types []ir.Type // of the operands of the current instruction

	// What can be checked only once the whole body has been seen.
	distant    []use
	phiBlocks  []ir.Block
	controlled []use // the uses of convergence tokens

	edges     []edge   // by Block
	caseMarks []uint32 // by Value.Index: the number of the last switch that had this case
	switches  uint32
	overloads []ir.Type
}

func (c *checker) fail(format string, args ...any) { diag.Fail(c.pos, format, args...) }

// expect fails unless what, which has the type found, has the type wanted.
func (c *checker) expect(what string, found, wanted ir.Type) {
	if found != wanted {
		c.mismatch(what, found, wanted)
	}
}

func (c *checker) mismatch(what string, found, wanted ir.Type) {
	c.fail("%s has type %s, but must have type %s", what, c.TypeString(found), c.TypeString(wanted))
}
