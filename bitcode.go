package spirea

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

func isBitcode(data string) bool { return strings.HasPrefix(data, "BC\xC0\xDE") }

func readBitcode(*ir.Context, *diag.File, llvm.Options) (*ir.Module, error) {
	return nil, unsupported("bitcode")
}
