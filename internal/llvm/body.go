package llvm

// A worker reads each body into one scratch Func, and then copies it into arrays of exact size, so
// that no memory is touched twice by growing arrays.

import "github.com/spirea-gpu/spirea/internal/ir"

// BeginBody empties scratch, whose Context is set, and gives it the parameters of g and no blocks.
func BeginBody(scratch *ir.Func, g *ir.Global, debug bool) {
	scratch.Global = g
	scratch.Insts = scratch.AppendParams(scratch.Insts[:0], g)
	scratch.Operands = scratch.Operands[:0]
	scratch.Blocks = scratch.Blocks[:0]
	scratch.Calls = scratch.Calls[:0]
	scratch.Metadata = nil
	if debug {
		scratch.Locs = append(scratch.Locs[:0], make([]ir.Loc, len(scratch.Insts))...)
	}
}

// FinishBody copies scratch into the Body of its global, and returns that. The copy shares no array
// with scratch, so the blocks of scratch may be slices of anything.
func FinishBody(scratch *ir.Func) *ir.Func {
	f := &ir.Func{
		Context:  scratch.Context,
		Global:   scratch.Global,
		Insts:    exactCopy(scratch.Insts),
		Operands: exactCopy(scratch.Operands),
		Blocks:   make([]ir.BlockData, len(scratch.Blocks)),
		Calls:    exactCopy(scratch.Calls),
		Locs:     exactCopy(scratch.Locs),
		Metadata: scratch.Metadata,
	}
	placed := 0
	for _, block := range scratch.Blocks {
		placed += len(block.Insts)
	}
	layout := make([]ir.Value, placed)
	for i, block := range scratch.Blocks {
		n := copy(layout, block.Insts)
		f.Blocks[i].Insts, layout = layout[:n:n], layout[n:]
	}
	f.Global.Body = f
	return f
}

// exactCopy is written so that the compiler does not zero the array before it copies.
func exactCopy[T any](from []T) []T {
	if len(from) == 0 {
		return nil
	}
	to := make([]T, len(from))
	copy(to, from)
	return to
}
