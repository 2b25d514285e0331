// One lane's execution: its stack of frames, and the instructions that have effects.

package interp

import (
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Lane is one thread of a workgroup.
type Lane struct {
	Index  int // in the workgroup
	Wave   int // the index of its wave
	InWave int // its index in the wave

	alone   bool // no other lane runs, so places are not tracked
	frames  []*frame
	globals map[*ir.Global]Value
	waiting *Call // the collective operation that it has reached, if any
	result  Value
}

// A frame is one activation of a function.
type frame struct {
	f      *ir.Func
	values []Value // by ir.Value
	block  ir.Block
	next   int // in the block
	slots  []*object
	extra  Value // points to the variadic arguments

	flow     Flow
	place    Place
	instance uint64 // the token of llvm.experimental.convergence.entry
}

func (l *Lane) top() *frame { return l.frames[len(l.frames)-1] }

// current returns the instruction that the frame has begun.
func (fr *frame) current() ir.Value { return fr.f.Blocks[fr.block].Insts[max(fr.next-1, 0)] }

// A site is the operands of an instruction or a constant expression, and their values.
type site struct {
	f        *ir.Func
	operands []ir.Value
	args     []Value
}

func (s site) typeOf(i int) ir.Type { return s.f.TypeOf(s.operands[i]) }

// run executes a lane until it waits for others or has finished.
func (m *Machine) run(l *Lane) {
	m.lane = l
	for len(l.frames) > 0 && l.waiting == nil {
		fr := l.top()
		v := fr.f.Blocks[fr.block].Insts[fr.next]
		fr.next++
		if m.steps--; m.steps < 0 {
			m.fail(ErrSteps, "the limit is %d", m.options.MaxSteps)
		}
		switch in := &fr.f.Insts[v]; {
		case in.Op.IsPure():
			fr.values[v] = m.compute(in, m.gather(fr, fr.f.Args(v)))
		case in.Op.IsTerminator():
			m.terminate(fr, in.Op, fr.f.Args(v))
		case in.Op.IsCall():
			m.call(fr, v)
		case in.Op != ir.OpDebug:
			fr.values[v] = m.useMemory(in, m.gather(fr, fr.f.Args(v)))
		}
	}
}

func (m *Machine) valueOf(fr *frame, v ir.Value) Value {
	switch {
	case v.IsLocal():
		return fr.values[v]
	case v.IsConst():
		return m.constant(v)
	}
	return Value{}
}

// gather returns the values of operands, which last until its next call.
func (m *Machine) gather(fr *frame, operands []ir.Value) site {
	m.args = m.args[:0]
	for _, operand := range operands {
		m.args = append(m.args, m.valueOf(fr, operand))
	}
	return site{fr.f, operands, m.args}
}

func (m *Machine) useMemory(in *ir.Inst, s site) Value {
	switch in.Op {
	case ir.OpAlloca:
		return m.alloca(in.ElemType(), s.args[0], in.Align())
	case ir.OpLoad:
		return m.load(in.Type, s.args[0], in.Align())
	case ir.OpStore:
		m.store(s.typeOf(1), s.args[0], in.Align(), s.args[1])
	case ir.OpAtomicRMW:
		return m.atomicRMW(in, s)
	case ir.OpCmpXchg:
		return m.cmpXchg(in, s)
	case ir.OpVAArg:
		return m.nextVariadic(in.Type, s.typeOf(0), s.args[0])
	case ir.OpFence: // Lanes take turns, so memory is sequentially consistent.
	default:
		m.fail(ErrUnsupported, "the instruction is out of place")
	}
	return Value{}
}

func (m *Machine) terminate(fr *frame, op ir.Op, operands []ir.Value) {
	var first Value
	if len(operands) > 0 {
		first = m.valueOf(fr, operands[0])
	}
	switch {
	case op == ir.OpRet:
		m.leave(first)
	case op == ir.OpUnreachable:
		m.undefined("it was reached")
	case op == ir.OpBr:
		m.jump(fr, operands[0].Block(), 0)
	case first.poison:
		m.undefined("the condition is poison")
	case op == ir.OpCondBr:
		m.jump(fr, operands[2-first.bits].Block(), first.bits)
	default:
		target := operands[1]
		for i := 2; i < len(operands); i += 2 {
			if compareUnsigned(first, m.constant(operands[i])) == 0 {
				target = operands[i+1]
			}
		}
		m.jump(fr, target.Block(), first.bits)
	}
}

// jump takes an edge. The phis at its end all read before any is written.
func (m *Machine) jump(fr *frame, to ir.Block, condition uint64) {
	phis := fr.f.Phis(to)
	m.args = m.args[:0]
	for _, phi := range phis {
		incoming := fr.f.Incoming(phi, fr.block)
		if incoming == ir.None {
			m.fail(ErrUnsupported, "a phi of block %d has no value for this edge", to)
		}
		in := &fr.f.Insts[phi]
		m.args = append(m.args, m.screen(in.Type, in.Flags, m.valueOf(fr, incoming)))
	}
	for i, phi := range phis {
		fr.values[phi] = m.args[i]
	}
	if fr.flow != nil {
		fr.place = fr.flow(fr.place, Edge{fr.block, to, condition})
	}
	fr.block, fr.next = to, len(phis)
}
