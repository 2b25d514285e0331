package prepare

// A shader has no stack, so no function may reach itself.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A frame is a function on the path of the search. The path goes on through the first of its calls.
type frame struct {
	f     *ir.Func
	calls []ir.Value
}

func newFrame(f *ir.Func) frame {
	fr := frame{f: f}
	for v := range f.All() {
		if callee := f.Callee(v); callee != nil && callee.Body != nil {
			fr.calls = append(fr.calls, v)
		}
	}
	return fr
}

func refuseRecursion(m *ir.Module) {
	const onPath, done = 1, 2
	state := map[*ir.Func]int{}
	for _, root := range m.Funcs() {
		if state[root] == done {
			continue
		}
		state[root] = onPath
		for path := []frame{newFrame(root)}; len(path) > 0; {
			top := &path[len(path)-1]
			if len(top.calls) == 0 {
				state[scratch.Pop(&path).f] = done
				continue
			}
			switch callee := top.f.Callee(top.calls[0]).Body; state[callee] {
			case onPath:
				failOnCycle(path[slices.IndexFunc(path, func(fr frame) bool { return fr.f == callee }):])
			case done:
				top.calls = top.calls[1:]
			default:
				state[callee], path = onPath, append(path, newFrame(callee))
			}
		}
	}
}

func failOnCycle(cycle []frame) {
	const shown = 8
	last := cycle[len(cycle)-1]
	err := diag.Errorf(last.f.Insts[last.calls[0]].Pos, "a shader cannot be recursive: ").WithRemedy("write the recursion as a loop")
	for i, fr := range cycle[:min(len(cycle), shown)] {
		err.Message += fr.f.Global.String() + " calls "
		if call := fr.calls[0]; i < len(cycle)-1 {
			err = err.WithNote(fr.f.Insts[call].Pos, "%v calls %v here", fr.f.Global, fr.f.Callee(call))
		}
	}
	if len(cycle) > shown {
		err.Message += "... calls "
	}
	err.Message += cycle[0].f.Global.String()
	err.Raise()
}
