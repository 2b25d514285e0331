package bitcode

// DXIL is the bitcode of LLVM 3.7, which names its globals in a block of symbols.

import (
	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// What later versions of LLVM have replaced.
const (
	blockSymbols        = 14
	symbolEntry         = 1
	mdFrozenString      = 1
	funcFrozenAtomicRMW = 38
)

// ReadDXIL reads the program of a DXIL container.
func ReadDXIL(c *ir.Context, file *diag.File, opts llvm.Options) (*ir.Module, error) {
	return read(&tables{Context: c, module: c.NewModule(), frozen: true, scopes: []ir.Scope{ir.ScopeThread, ir.ScopeSystem}}, file, opts)
}

func (m *moduleDecoder) readSymbols(block bitstream.Block) {
	if !m.frozen {
		return
	}
	for code := range m.Records(block) {
		if code != symbolEntry {
			continue
		}
		if g := m.GlobalOf(lookup(m.decoder, m.values, m.Take(), "global").value); g != nil {
			g.Name = m.text(m.Rest())
		}
	}
}
