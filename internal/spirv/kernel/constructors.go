package kernel

// OpenCL runs the kernels marked Initializer before a program's others, and Finalizer after them.

import (
	"cmp"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var constructorLists = [...]struct {
	name  string
	mode  spec.ExecutionMode
	order int // of priorities
}{
	{"llvm.global_ctors", spec.ExecutionModeInitializer, 1},
	{"llvm.global_dtors", spec.ExecutionModeFinalizer, -1},
}

// constructorModes returns the modes of the kernels in those lists. The other functions in a list
// get one new kernel, which calls them in the order of their priorities.
func constructorModes(m *ir.Module) map[*ir.Global][]mode {
	modes := map[*ir.Global][]mode{}
	for _, list := range constructorLists {
		var plain []*ir.Global
		for _, g := range listedFunctions(m, list.name, list.order) {
			if g.IsKernel() {
				modes[g] = append(modes[g], mode{mode: list.mode})
			} else {
				plain = append(plain, g)
			}
		}
		if len(plain) == 0 {
			continue
		}
		kernel := m.Add(&ir.Global{Name: "__" + list.name[len("llvm."):], Pos: plain[0].Pos, Kind: ir.Function,
			Type: m.FuncType(ir.Void), Conv: ir.ConvSPIRKernel}, 0)
		f := m.Define(kernel)
		b := f.Builder(f.NewBlock())
		for _, g := range plain {
			b.CallFunc(g)
		}
		b.Ret()
		modes[kernel] = []mode{{mode: list.mode}}
	}
	return modes
}

func listedFunctions(m *ir.Module, name string, order int) (functions []*ir.Global) {
	list := m.Lookup(name)
	if list == nil {
		return nil
	}
	priority := func(entry ir.Value) uint64 {
		n, _ := m.Uint(m.Part(entry, 0))
		return n
	}
	entries := slices.Clone(m.Operands(list.Init))
	slices.SortStableFunc(entries, func(a, b ir.Value) int { return order * cmp.Compare(priority(a), priority(b)) })
	for _, entry := range entries {
		g := underlyingGlobal(m.Context, nil, m.Part(entry, 1))
		if g != nil && g.Kind == ir.Function && (g.IsKernel() || len(m.Info(g.Type).Members) == 0) {
			functions = append(functions, g)
		}
	}
	return functions
}
