// Package interp runs the IR as LLVM's Language Reference defines it. It is the oracle that tests hold passes against,
// so it shares no code with them.
//
// Poison is tracked, to the bit in memory, and undefined behaviour is an error. Undef, frozen poison and fresh memory
// hold Options.Garbage. A NaN that arithmetic gives is the positive quiet one, llvm.fmuladd fuses, and of the fast-math
// flags only nnan and ninf have an effect. Memory is little-endian, and all address spaces are one.
package interp

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// The reasons why a run stops early, for errors.Is.
var (
	ErrUndefined   = errors.New("undefined behaviour")
	ErrTrap        = errors.New("trap")
	ErrSteps       = errors.New("too many steps")
	ErrUnsupported = errors.New("cannot interpret")
)

// Options describe the machine. The zero value is usable.
type Options struct {
	PointerBits int  // as for layout.New
	MaxSteps    int  // instructions in one run, of all lanes together; ten million if 0
	Garbage     byte // every byte of an arbitrary value; a result that changes with it is not defined by the program

	Functions  map[string]Operation       // what the functions that the module only declares do
	Intrinsics map[ir.Intrinsic]Operation // what a target's intrinsics do; comes before the general ones

	Policy  Policy                // which lanes are converged; Cycles if nil
	PerLane func(*ir.Global) bool // which variables each lane has a copy of, besides the thread-local ones
}

// A Machine holds a module's memory, which lasts from one run to the next. The module must not change meanwhile.
type Machine struct {
	*ir.Context
	module  *ir.Module
	layout  *layout.Layout
	options Options

	objects []*object // by rising address; the first is null's
	globals map[*ir.Global]Value
	consts  []*Value // by index
	flows   map[*ir.Func]Flow

	lane        *Lane // the one that is running, if any
	steps       int   // that are left
	perLaneUses int   // counts uses of a lane's own variables, to keep their addresses out of consts

	// Scratch.
	args     []Value
	element  element
	elements [4]Value
}

// New returns a machine whose variables hold their initializers.
func New(module *ir.Module, options Options) *Machine {
	options.MaxSteps = cmp.Or(options.MaxSteps, 10_000_000)
	if options.Policy == nil {
		options.Policy = Cycles{}
	}
	return &Machine{
		Context: module.Context, module: module, layout: layout.New(module, options.PointerBits), options: options,
		objects: []*object{{}}, globals: map[*ir.Global]Value{}, flows: map[*ir.Func]Flow{},
	}
}

// Call runs a function in one lane.
func (m *Machine) Call(name string, args ...Value) (Value, error) {
	results, err := m.Dispatch(name, Workgroup{Lanes: 1, WaveSize: 1}, args...)
	if err != nil {
		return Value{}, err
	}
	return results[0], nil
}

// Dispatch runs a function in every lane of a workgroup, with the same arguments, and returns each lane's result.
func (m *Machine) Dispatch(name string, shape Workgroup, args ...Value) (results []Value, err error) {
	defer m.catch(&err)
	defer func() { m.lane = nil }()
	g := m.module.Lookup(name)
	if g == nil || g.Body == nil || g.Body.NumParams() != len(args) {
		m.fail(ErrUnsupported, "the module defines no function @%s of %d parameters", name, len(args))
	}
	m.steps = m.options.MaxSteps
	for _, lane := range m.runWorkgroup(g.Body, shape, args) {
		results = append(results, lane.result)
	}
	return results, nil
}

// Global returns the address of a variable or a function.
func (m *Machine) Global(name string) (address Value, err error) {
	defer m.catch(&err)
	g := m.module.Lookup(name)
	if g == nil {
		m.fail(ErrUnsupported, "the module has no @%s", name)
	}
	return m.addressOf(g), nil
}

// A stop is the panic that ends a run.
type stop struct{ err error }

func (m *Machine) fail(reason error, format string, args ...any) {
	panic(stop{fmt.Errorf("%s%w: %s", m.where(), reason, fmt.Sprintf(format, args...))})
}

func (m *Machine) undefined(format string, args ...any) { m.fail(ErrUndefined, format, args...) }

func (m *Machine) catch(err *error) {
	switch raised := recover().(type) {
	case nil:
	case stop:
		*err = raised.err
	default:
		panic(raised)
	}
}

// where names the instruction that is running.
func (m *Machine) where() string {
	if m.lane == nil || len(m.lane.frames) == 0 {
		return ""
	}
	fr := m.lane.top()
	v := fr.current()
	name := fr.f.OpOf(v).String()
	if id := fr.f.IntrinsicOf(v); id != ir.NotIntrinsic {
		name = id.String()
	}
	return fmt.Sprintf("lane %d, %v, block %d, instruction %d (%s): ", m.lane.Index, fr.f.Global, fr.block, fr.next-1, name)
}
