package verify

// Calls, their operand bundles, and what intrinsics ask beyond their signatures.

import (
	"strconv"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func (c *checker) call(v ir.Value, in *ir.Inst, args []ir.Value, types []ir.Type, b ir.Block) {
	if int(in.Aux) >= len(c.f.Calls) {
		c.fail("a call is malformed")
	}
	call := &c.f.Calls[in.Aux]
	var callee *ir.Global
	if in.Op == ir.OpCall {
		c.needScalar("the callee", types[0], pointer)
		callee, args, types = c.GlobalOf(args[0]), args[1:], types[1:]
	}
	n, controlled := c.bundles(v, call.Bundles, args, types)
	args, types = args[:n], types[:n]
	if in.Op == ir.OpCall {
		c.arguments(in, c.signature(call.Type, isIntrinsic(callee)), types)
	} else {
		c.intrinsic(v, in.Type, call.Intrinsic, args, types)
		c.tokenSource(call.Intrinsic, controlled, b)
	}
	c.attributes(call.Attrs, in.Type, types)
}

// bundles returns the number of operands that are arguments, and whether a token controls the call.
func (c *checker) bundles(v ir.Value, bundles []ir.Bundle, args []ir.Value, types []ir.Type) (n int, controlled bool) {
	n = len(args)
	for i := len(bundles) - 1; i >= 0; i-- {
		bundle := bundles[i]
		if n -= bundle.Inputs; n < 0 {
			c.fail("an operand bundle lacks its inputs")
		}
		if bundle.Tag != ir.ConvergenceTag {
			continue
		}
		if controlled || bundle.Inputs != 1 || types[n] != ir.Token {
			c.fail("a call may have one %q bundle, which holds one token", ir.ConvergenceTag)
		}
		controlled = true
		c.controlled = append(c.controlled, use{user: v, def: args[n]})
	}
	for _, t := range types[n:] {
		if t != ir.Token && t != ir.Metadata {
			c.need("an input of an operand bundle", t, data)
		}
	}
	return n, controlled
}

func (c *checker) arguments(in *ir.Inst, signature *ir.TypeInfo, types []ir.Type) {
	params := signature.Members
	if len(types) < len(params) || len(types) > len(params) && !signature.Variadic {
		c.fail("the call passes %d arguments to a function with %d parameters", len(types), len(params))
	}
	for i, t := range types {
		if i >= len(params) {
			c.need("an argument", t, sized)
		} else if t != params[i] {
			c.mismatch("argument "+strconv.Itoa(i+1), t, params[i])
		}
	}
	c.expect("the result", in.Type, signature.Elem)
}

func (c *checker) tokenSource(id ir.Intrinsic, controlled bool, b ir.Block) {
	switch {
	case !isConvergenceControl(id):
	case id == ir.ConvergenceLoop && !controlled:
		c.fail("%v needs a %q bundle", id, ir.ConvergenceTag)
	case id != ir.ConvergenceLoop && controlled:
		c.fail("%v cannot have a %q bundle", id, ir.ConvergenceTag)
	case id == ir.ConvergenceEntry && b != ir.Entry:
		c.fail("%v must stand in the entry block", id)
	}
}

func (c *checker) intrinsic(v ir.Value, result ir.Type, id ir.Intrinsic, args []ir.Value, types []ir.Type) {
	if id == ir.NotIntrinsic {
		c.fail("a call is malformed")
	}
	if result != ir.Void && result != ir.Token {
		c.need("the result", result, sized)
	}
	for _, t := range types {
		if t != ir.Token && t != ir.Metadata {
			c.need("an argument", t, sized)
		}
	}
	overloads, place, misfit := c.f.Overloads(c.overloads[:0], v)
	c.overloads = overloads
	switch {
	case misfit == "":
		if rule := c.brokenRule(id, result, args, types); rule != "" {
			c.fail("%v needs %s", id, rule)
		}
	case place == 0:
		c.fail("the result of %v must be %s", id, misfit)
	default:
		c.fail("argument %d of %v must be %s", place, id, misfit)
	}
}
