package llvm

// What LLVM has spelled in more than one way is folded into one set of flags.

import "github.com/spirea-gpu/spirea/internal/ir"

// MemoryAttr folds memory(...), given whether it allows reading, and writing, of any location.
func MemoryAttr(reads, writes bool) ir.Attr {
	switch {
	case reads && writes:
		return 0
	case reads:
		return ir.ReadOnly
	case writes:
		return ir.WriteOnly
	}
	return ir.ReadNone
}

// SubprogramFlags folds the fields that subprograms had before LLVM 8 into ir.FieldSPFlags.
func SubprogramFlags(isLocal, isDefinition, isOptimized bool, virtuality uint64) uint64 {
	const virtualityMask, firstFlag = 3, 4
	flags := virtuality & virtualityMask
	for i, set := range [...]bool{isLocal, isDefinition, isOptimized} {
		if set {
			flags |= firstFlag << i
		}
	}
	return flags
}
