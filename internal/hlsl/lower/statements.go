// Statements, and the convergence tokens of loops.

package lower

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A target is where some jumps lead. It gets its block with the first of them.
type target struct{ block ir.Block }

// A cycle is a loop, or the function. It gets its token when a convergent operation needs one.
type cycle struct {
	outer  *cycle
	header ir.Block
	token  ir.Value

	hasOffsets bool // of texels, which Direct3D needs to be constants
}

// cases collects the operands of a switch.
type cases struct {
	operands []ir.Value
	fallback ir.Block
}

// enter continues in a block, and gives it the next place in the layout.
func (l *lowerer) enter(b ir.Block) { l.Block, l.dead, l.order = b, false, append(l.order, b) }

func (l *lowerer) blockOf(t *target) ir.Block {
	if t.block == ir.Entry {
		t.block = l.NewBlock()
	}
	return t.block
}

func (l *lowerer) jump(t *target) {
	if !l.dead {
		l.Br(l.blockOf(t))
		l.dead = true
	}
}

// arrive goes on at a target, if anything leads there.
func (l *lowerer) arrive(t *target) {
	if t.block != ir.Entry {
		l.jump(t)
		l.enter(t.block)
	}
}

var tokenBundle = [...]ir.Bundle{{Tag: ir.ConvergenceTag, Inputs: 1}}

// convergent makes a call with the token of the innermost loop.
func (l *lowerer) convergent(op ir.Op, call ir.Call, t ir.Type, args ...ir.Value) ir.Value {
	var buffer [12]ir.Value
	args, call.Bundles = append(append(buffer[:0], args...), l.tokenOf(l.cycle)), tokenBundle[:]
	return l.Place(l.NewInst(ir.Inst{Op: op, Type: t, Aux: l.AddCall(call), Pos: l.Pos}, args...))
}

func (l *lowerer) tokenOf(c *cycle) ir.Value {
	if c.token != ir.None {
		return c.token
	}
	call, args := ir.Call{Intrinsic: ir.ConvergenceEntry}, []ir.Value(nil)
	if c.outer != nil {
		call, args = ir.Call{Intrinsic: ir.ConvergenceLoop, Bundles: tokenBundle[:]}, []ir.Value{l.tokenOf(c.outer)}
	}
	c.token = l.NewInst(ir.Inst{Op: ir.OpIntrinsic, Type: ir.Token, Aux: l.AddCall(call), Pos: l.Pos}, args...)
	header := &l.Blocks[c.header]
	header.Insts = slices.Insert(header.Insts, 0, c.token)
	return c.token
}

// op calls an intrinsic, with a token if it is convergent.
func (l *lowerer) op(id ir.Intrinsic, t ir.Type, args ...ir.Value) ir.Value {
	if id.Info().Attrs&ir.Convergent != 0 {
		return l.convergent(ir.OpIntrinsic, ir.Call{Intrinsic: id}, t, args...)
	}
	return l.Intrinsic(id, t, args...)
}

func (l *lowerer) statements(s *check.Stmt) {
	for ; s != nil; s = s.Next {
		switch {
		case !l.dead, s.Kind == syntax.Case, s.Kind == syntax.Block:
			l.at(s.At)
			l.statement(s)
		case s.Kind == syntax.Declare && s.Var.Storage == check.Local: // A case label may follow.
			l.vars[s.Var.ID] = l.temporary(s.Var.Type)
		case s.Kind == syntax.Declare: // A constant initializer holds all the same. Any code goes to blocks that are dropped.
			order := l.order
			l.enter(l.NewBlock())
			l.staticLocal(s.Var)
			l.order, l.dead = order, true
		}
	}
}

func (l *lowerer) statement(s *check.Stmt) {
	switch s.Kind {
	case syntax.Block:
		l.statements(s.Body)
	case syntax.Eval:
		l.value(s.X)
	case syntax.Declare:
		l.declare(s.Var)
	case syntax.If:
		l.branch(s)
	case syntax.For, syntax.While, syntax.Do:
		l.loop(s)
	case syntax.Switch:
		l.switchOn(s)
	case syntax.Case:
		l.label(s)
	case syntax.Break:
		l.jump(l.breaks)
	case syntax.Continue:
		l.jump(l.continues)
	case syntax.Discard:
		l.onlyIn(Pixel, "discard")
		l.op(ir.Discard, ir.Void)
	case syntax.Return:
		v := ir.None
		if s.X != nil {
			v = l.value(s.X)
		}
		l.leave(v)
	}
}

func (l *lowerer) condition(s *check.Stmt) ir.Value {
	if s.Var != nil {
		l.declare(s.Var)
	}
	if s.X == nil {
		return l.Bool(true)
	}
	return l.value(s.X)
}

// hint passes [branch] and [flatten] on, by clang's numbers.
func (l *lowerer) hint(terminator ir.Value, hint *types.Attr) {
	const kind = "hlsl.controlflow.hint"
	if hint == nil {
		return
	}
	if n := slices.Index([]types.AttrName{"branch", "flatten"}, hint.Name); n >= 0 {
		l.Attach(terminator, ir.Attachment{Kind: kind, Node: l.tuple(l.textNode(kind), l.valueNode(l.i32(n+1)))})
	}
}

func (l *lowerer) branch(s *check.Stmt) {
	condition := l.condition(s)
	switch condition {
	case l.Bool(true):
		l.statements(s.Body)
		return
	case l.Bool(false):
		l.statements(s.Else)
		return
	}
	var join target
	then, otherwise := l.NewBlock(), &join
	if s.Else != nil {
		otherwise = new(target)
	}
	l.hint(l.CondBr(condition, then, l.blockOf(otherwise)), s.Hint)
	l.enter(then)
	l.statements(s.Body)
	if l.jump(&join); s.Else != nil {
		l.enter(otherwise.block)
		l.statements(s.Else)
	}
	l.arrive(&join)
}

func (l *lowerer) loop(s *check.Stmt) {
	l.statements(s.Else)
	saved := l.jumps
	var header, exit, next target
	l.jump(&header)
	l.enter(header.block)
	l.jumps = jumps{cycle: &cycle{outer: saved.cycle, header: header.block}, breaks: &exit, continues: &next}
	if s.Kind != syntax.Do {
		l.leaveUnless(l.condition(s), &exit)
	}
	l.statements(s.Body)
	if l.arrive(&next); !l.dead && s.Step != nil {
		l.value(s.Step)
	}
	if !l.dead && s.Kind == syntax.Do {
		l.leaveUnless(l.condition(s), &exit)
	}
	if !l.dead {
		hint := s.Hint
		if hint == nil && l.cycle.hasOffsets {
			hint = &types.Attr{Name: "unroll"}
		}
		l.loopHint(l.Br(header.block), hint)
	} else if token := l.cycle.token; token != ir.None { // It is no cycle, so it cannot have a token.
		l.Replace(token, l.Args(token)[0])
		l.Blocks[header.block].Insts = l.Blocks[header.block].Insts[1:]
	}
	l.jumps, l.dead = saved, true
	l.arrive(&exit)
}

func (l *lowerer) leaveUnless(condition ir.Value, exit *target) {
	switch condition {
	case l.Bool(true):
	case l.Bool(false):
		l.jump(exit)
	default:
		stay := l.NewBlock()
		l.CondBr(condition, stay, l.blockOf(exit))
		l.enter(stay)
	}
}

func (l *lowerer) loopHint(latch ir.Value, hint *types.Attr) {
	var items []ir.MD
	switch {
	case hint == nil:
		return
	case hint.Name == "unroll" && hint.Int(0, 0) > 0:
		items = []ir.MD{l.textNode("llvm.loop.unroll.count"), l.valueNode(l.i32(int(hint.Ints[0])))}
	case hint.Name == "unroll":
		items = []ir.MD{l.textNode("llvm.loop.unroll.enable")}
	case hint.Name == "loop", hint.Name == "fastopt":
		items = []ir.MD{l.textNode("llvm.loop.unroll.disable")}
	default:
		return
	}
	node := &ir.Node{Kind: ir.MDTuple, Distinct: true}
	id := l.AddNode(node)
	node.Items = []ir.MD{id, l.tuple(items...)}
	l.Attach(latch, ir.Attachment{Kind: "llvm.loop", Node: id})
}

func (l *lowerer) switchOn(s *check.Stmt) {
	saved, selector := l.jumps, l.condition(s)
	terminator := l.Emit(ir.Inst{Op: ir.OpSwitch, Type: ir.Void})
	l.hint(terminator, s.Hint)
	var exit target
	labels := cases{operands: []ir.Value{selector, ir.None}}
	l.breaks, l.cases, l.dead = &exit, &labels, true
	l.statements(s.Body)
	if labels.fallback == ir.Entry {
		labels.fallback = l.blockOf(&exit)
	}
	labels.operands[1] = labels.fallback.Value()
	l.SetArgs(terminator, labels.operands...)
	l.jump(&exit)
	l.jumps = saved
	l.arrive(&exit)
}

// label shares the block of a label just before it, so that the lanes of both run together.
func (l *lowerer) label(s *check.Stmt) {
	c := l.cases
	if l.dead || len(l.Blocks[l.Block].Insts) > 0 || c.fallback != l.Block && c.operands[len(c.operands)-1] != l.Block.Value() {
		var start target
		l.blockOf(&start)
		l.arrive(&start)
	}
	if s.X == nil {
		c.fallback = l.Block
	} else {
		c.operands = append(c.operands, l.value(s.X), l.Block.Value())
	}
}
