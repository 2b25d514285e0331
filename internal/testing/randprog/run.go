package randprog

import (
	"fmt"

	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

// Interpret runs the module as it now stands, and returns the output. Poison in it is an error.
func (p *Program) Interpret(options interp.Options) ([]byte, error) {
	options.PointerBits = 64
	machine := interp.New(p.Module, options)
	out := machine.Alloc(make([]byte, p.OutputBytes))
	if _, err := machine.Call(Kernel, machine.Alloc(p.Input), out); err != nil {
		return nil, err
	}
	data, poison := machine.Bytes(out)
	if where := p.Diff(make([]byte, len(poison)), poison); where != "" {
		return nil, fmt.Errorf("poison in %s", where)
	}
	return data, nil
}
