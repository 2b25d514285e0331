// Calls: of the module's functions, and of the operations that a test supplies.

package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// A Call is one lane's call of an Operation.
type Call struct {
	Machine *Machine
	Lane    *Lane
	Func    *ir.Func // the caller
	Inst    ir.Value // the call, for the types of its result and arguments
	Args    []Value
	Result  Value // for the operation to set

	operation Operation
	token     uint64 // of the convergence token that controls the call
}

// An Operation is the meaning of a declared function or of a target's intrinsic.
type Operation struct {
	scope ir.Scope
	run   func(calls []*Call) error
}

// LaneOp returns an operation that involves no other lane, such as get_global_id.
func LaneOp(run func(c *Call) Value) Operation {
	return Collective(ir.ScopeThread, func(calls []*Call) error {
		calls[0].Result = run(calls[0])
		return nil
	})
}

// Collective returns an operation that lanes execute together. Run gets their calls, by rising lane, and sets each
// result; its error ends the run. The lanes are, by scope: ir.ScopeThread, the one; ir.ScopeSubgroup, those of a wave
// that are converged; ir.ScopeWorkgroup, all, and it is undefined behaviour if they are not converged.
func Collective(scope ir.Scope, run func(calls []*Call) error) Operation {
	return Operation{scope, run}
}

// Barrier returns an operation that only waits for the whole workgroup.
func Barrier() Operation { return Collective(ir.ScopeWorkgroup, func([]*Call) error { return nil }) }

const maxFrames = 10_000

func (m *Machine) call(fr *frame, v ir.Value) {
	f := fr.f
	s := m.gather(fr, f.CallArgs(v))
	if id := f.IntrinsicOf(v); id != ir.NotIntrinsic {
		if operation, ok := m.options.Intrinsics[id]; ok {
			m.begin(operation, fr, v, s)
		} else {
			fr.values[v] = m.intrinsic(fr, v, id, s)
		}
		return
	}
	callee := m.calleeAt(m.valueOf(fr, f.Args(v)[0]))
	if callee.Body == nil {
		if operation, ok := m.options.Functions[callee.Name]; ok {
			m.begin(operation, fr, v, s)
		} else if !m.variadicIntrinsic(callee.Name, fr, s) {
			m.fail(ErrUnsupported, "%v is only declared", callee)
		}
		return
	}
	if t := f.Call(v).Type; t != callee.Type {
		m.undefined("%v has type %s, not %s", callee, m.TypeString(callee.Type), m.TypeString(t))
	}
	m.enter(callee.Body, s.args[:callee.Body.NumParams()], m.tokenOf(fr, v))
	if m.Info(callee.Type).Variadic {
		m.lane.top().extra = m.packVariadic(s, callee.Body.NumParams())
	}
}

func (m *Machine) calleeAt(pointer Value) *ir.Global {
	o := m.objectOf(pointer)
	if pointer.poison || o.address != pointer.bits || o.global == nil || o.global.Kind != ir.Function {
		m.undefined("the callee is not a function")
	}
	return o.global
}

// enter starts a function in the running lane.
func (m *Machine) enter(f *ir.Func, args []Value, instance uint64) {
	if len(m.lane.frames) == maxFrames {
		m.fail(ErrSteps, "calls are %d deep", maxFrames)
	}
	fr := &frame{f: f, values: make([]Value, len(f.Insts)), instance: instance}
	if !m.lane.alone {
		fr.flow = m.flowOf(f)
	}
	m.lane.frames = append(m.lane.frames, fr)
	for i, arg := range args {
		if attrs := f.Global.Attrs.OfParam(i); attrs.Has(ir.ByVal) {
			size, original := m.layout.Size(attrs.Type), arg
			arg = m.alloca(attrs.Type, Uint(1), attrs.Align)
			m.writable(arg, size, 0).copyFrom(m.readable(original, size, 0))
		}
		fr.values[ir.Param(i)] = arg
	}
}

// leave returns from the running function.
func (m *Machine) leave(result Value) {
	l := m.lane
	l.top().free(0)
	if l.frames = l.frames[:len(l.frames)-1]; len(l.frames) == 0 {
		l.result = result
	} else {
		m.deliver(l, result)
	}
}

// deliver ends the call that a lane is at.
func (m *Machine) deliver(l *Lane, result Value) {
	fr := l.top()
	v := fr.current()
	fr.values[v] = m.screen(fr.f.Insts[v].Type, fr.f.Insts[v].Flags, result)
}

// begin runs an operation, or makes the lane wait for those that share it.
func (m *Machine) begin(operation Operation, fr *frame, v ir.Value, s site) {
	c := &Call{Machine: m, Lane: m.lane, Func: fr.f, Inst: v, Args: slices.Clone(s.args), operation: operation}
	if operation.scope == ir.ScopeThread {
		m.finish([]*Call{c})
		return
	}
	c.token, m.lane.waiting = m.tokenOf(fr, v), c
}

// finish runs one operation for all its callers.
func (m *Machine) finish(calls []*Call) {
	m.lane = calls[0].Lane
	if err := calls[0].operation.run(calls); err != nil {
		panic(stop{fmt.Errorf("%s%w", m.where(), err)})
	}
	for _, c := range calls {
		c.Lane.waiting = nil
		m.deliver(c.Lane, m.conform(c.Func.TypeOf(c.Inst), c.Result))
	}
}

// packVariadic lays the arguments from first on out as a struct, so that a va_list is one pointer, as on SPIR-V.
func (m *Machine) packVariadic(s site, first int) Value {
	var members []ir.Type
	for i := first; i < len(s.args); i++ {
		members = append(members, s.typeOf(i))
	}
	t := m.Struct(members...)
	packed := m.alloca(t, Uint(1), 0)
	m.store(t, packed, 0, Compose(s.args[first:]...))
	return packed
}

// variadicIntrinsic runs llvm.va_start, va_copy or va_end, which the IR holds as ordinary declarations.
func (m *Machine) variadicIntrinsic(name string, fr *frame, s site) bool {
	switch {
	case strings.HasPrefix(name, "llvm.va_start"):
		m.store(s.typeOf(0), s.args[0], 0, fr.extra)
	case strings.HasPrefix(name, "llvm.va_copy"):
		m.store(s.typeOf(0), s.args[0], 0, m.load(s.typeOf(0), s.args[1], 0))
	default:
		return strings.HasPrefix(name, "llvm.va_end")
	}
	return true
}

func (m *Machine) nextVariadic(t, pointerType ir.Type, list Value) Value {
	next := m.load(pointerType, list, 0)
	next.bits = layout.RoundUp(next.bits, m.layout.Align(t))
	m.store(pointerType, list, 0, next.Offset(m.layout.Size(t)))
	return m.load(t, next, 0)
}
