// Package logical rewrites memory accesses for targets where a pointer is not a value.
//
// The types in a GEP say nothing about the memory: an optimizer writes [24 x i8] for a struct. So
// each pointer is reduced to a root, which is a variable or a resource, and an offset of the form
// constant + Σ index × stride. The path is then built anew at each access, from the root's type.
// If some access has no such path, the root is declared as a flat array, which serves any offset.
//
// Afterwards these are all the pointers and handles of a function, and each but an alloca is made
// right before its one use:
//
//   - an alloca, the address of a global, or the ResourceBasePointer of a handle;
//   - a GEP of one of those, with the root's type, a zero, and i32 indices, which leads to exactly the accessed type;
//   - in a root with a Step, a GEP of bytes, or of a row and bytes, which any type may be accessed at;
//   - the ResourcePointer of a texel, for an atomic;
//   - a HandleFromBinding whose operands are constant but for the index, which is a NonUniformIndex
//     if it derives from one. The first parameter of a buffer's type is the type of its root.
package logical

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

// Memory describes a root.
type Memory struct {
	// Type has the root's bytes in their places, and is how the target would declare it. With NoType
	// the root is always flat. For a texel it is the type of one channel.
	Type ir.Type
	Size uint64 // 0 if it is known only when the shader runs

	Shared   bool // other threads may write its other bytes at the same time
	ReadOnly bool
	Host     bool // the host lays it out, so no aggregate is accessed whole
	Raw      bool // it is a byte-address buffer, where a scalar is aligned to its size or to 4 whatever the access says
	Rows     bool // as a flat array, it has elements of 16 bytes
	Fixed    bool // it cannot be flat

	// If Step is not 0, the target addresses the root by bytes, and a ResourcePointer counts steps. With
	// a Row, an access names one, and an offset from its start.
	Step, Row uint64

	Texel    bool // it is an image, and a pointer names a texel
	Channels int  // of a texel, or 0 if that is unknown
}

// A Binding is a resource, or an array of them: the type and the constant operands of a HandleFromBinding.
type Binding struct {
	Type                     ir.Type
	Set, Number, Count, Name ir.Value
}

// A Member is a global that stands for a part of a buffer, as those of a cbuffer do.
type Member struct {
	Binding Binding
	Offset  uint64
}

// A Target describes the memory of a back end. Workers call its functions at the same time.
type Target struct {
	Resource func(l *layout.Layout, handle ir.Type) Memory
	Variable func(l *layout.Layout, g *ir.Global) Memory
	Members  map[*ir.Global]Member
}

// Module rewrites every function of m, and gives each global variable in use the type of its root.
// No function may take or return a pointer or a handle, and bindings must be explicit.
func Module(m *ir.Module, t Target, pool parallel.Pool) error {
	bodies := m.Funcs()
	funcs := make([]*function, len(bodies))
	err := pool.Each(len(bodies), func() func(int) {
		w := &worker{Target: t, layout: layout.New(m, 0)}
		return func(i int) { funcs[i] = w.analyse(bodies[i]) }
	})
	if err != nil {
		return err
	}
	err = pool.Each(1, func() func(int) {
		return func(int) { chooseViews(m.Context, layout.New(m, 0), funcs) }
	})
	if err != nil {
		return err
	}
	return pool.Each(len(bodies), func() func(int) {
		w := &worker{Target: t, layout: layout.New(m, 0)}
		return func(i int) {
			if fn := funcs[i]; fn != nil {
				fn.worker = w
				fn.rewrite()
			}
		}
	})
}
