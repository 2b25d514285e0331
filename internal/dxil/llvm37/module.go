// Package llvm37 writes a module as the bitcode of LLVM 3.7, which DXIL is frozen at.
//
// It takes what package dxil leaves: scalar instructions, in blocks that follow their dominators,
// and pointers that are globals, allocas or GEPs of them. That is how it knows every pointee.
package llvm37

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	blockModule      = 8
	blockAttrLists   = 9
	blockAttrGroups  = 10
	blockConstants   = 11
	blockFunction    = 12
	blockSymbols     = 14
	blockMetadata    = 15
	blockAttachments = 16
	blockTypes       = 17
)

const (
	moduleVersion    = 1
	moduleTriple     = 2
	moduleDataLayout = 3
	moduleVariable   = 7
	moduleFunction   = 8

	attrList    = 2
	attrGroup   = 3
	symbolEntry = 1
)

type writer struct {
	*ir.Module
	*bitstream.Writer
	operands []uint64 // of the record that is being made

	types     []ir.Type
	typeIDs   []uint32 // by Type: one more than its number
	values    []ir.Value
	valueIDs  []uint32 // by the index of a constant: likewise
	nodes     []ir.MD
	nodeIDs   []uint32 // by MD: likewise
	kinds     []string // of attachments
	attrLists []ir.Attrs
}

// Write returns the bitcode of m.
func Write(m *ir.Module) []byte {
	const bytesPerInst = 12
	size := 2048
	w := &writer{Module: m, valueIDs: make([]uint32, m.NumConsts()), nodeIDs: make([]uint32, m.NumNodes())}
	w.number()
	funcs := m.Funcs()
	for _, f := range funcs {
		w.numberBody(f)
		size += bytesPerInst * len(f.Insts)
	}
	w.Writer = bitstream.NewWriter("BC\xc0\xde", size)
	w.Enter(blockModule)
	w.Record(moduleVersion, 1) // Operands count back from their instruction.
	w.writeAttrs()
	w.writeTypes()
	w.Text(moduleTriple, m.Triple)
	w.Text(moduleDataLayout, m.DataLayout)
	for _, g := range m.Globals {
		w.writeGlobal(g)
	}
	w.writeConstants()
	w.writeMetadata()
	w.Enter(blockSymbols)
	for i, g := range m.Globals {
		w.Text(symbolEntry, g.Name, uint64(i))
	}
	w.Leave()
	for _, f := range funcs {
		w.writeBody(f)
	}
	w.Leave()
	return w.Writer.Bytes()
}

func (w *writer) add(operands ...uint64) { w.operands = append(w.operands, operands...) }

// flush writes the record whose operands were added.
func (w *writer) flush(code bitstream.Code) {
	w.Record(code, w.operands...)
	w.operands = w.operands[:0]
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// number numbers the globals, and what they and the named metadata refer to.
func (w *writer) number() {
	for _, g := range w.Globals {
		w.addValue(g.Addr)
		if g.Attrs != nil && w.attrsID(g) == 0 {
			w.attrLists = append(w.attrLists, g.Attrs.Func)
		}
	}
	for _, g := range w.Globals {
		if g.Init != ir.None {
			w.valueID(g.Init)
		}
	}
	for _, named := range w.Named {
		for _, md := range named.Nodes {
			w.nodeID(md)
		}
	}
}

// attrsID returns one more than the number of a function's attributes, and 0 if they have none.
func (w *writer) attrsID(g *ir.Global) uint64 {
	attrs := g.Attrs.OfFunc()
	return uint64(1 + slices.IndexFunc(w.attrLists, func(a ir.Attrs) bool { return a.Flags == attrs.Flags && slices.Equal(a.Strings, attrs.Strings) }))
}

var attrCodes = [...]struct {
	attr ir.Attr
	code uint64
}{{ir.NoDuplicate, 12}, {ir.NoUnwind, 18}, {ir.ReadNone, 20}, {ir.ReadOnly, 21}}

func (w *writer) writeAttrs() {
	const ofFunction, keyAlone = 1<<32 - 1, 3
	if len(w.attrLists) == 0 {
		return
	}
	w.Enter(blockAttrGroups)
	for i, attrs := range w.attrLists {
		w.add(uint64(i+1), ofFunction)
		for _, row := range attrCodes {
			if attrs.Has(row.attr) {
				w.add(0, row.code)
			}
		}
		for _, s := range attrs.Strings {
			w.add(keyAlone)
			for _, b := range append([]byte(s.Key), 0) {
				w.add(uint64(b))
			}
		}
		w.flush(attrGroup)
	}
	w.Leave()
	w.Enter(blockAttrLists)
	for i := range w.attrLists {
		w.Record(attrList, uint64(i+1))
	}
	w.Leave()
}

func (w *writer) writeGlobal(g *ir.Global) {
	const internal, statesContent = 3, 2
	linkage := internal * flag(g.Linkage.IsLocal())
	if g.Kind == ir.Function {
		w.Record(moduleFunction, w.typeID(g.Type), 0, flag(g.Body == nil), linkage, w.attrsID(g), 0, 0, 0, 0, 0)
		return
	}
	init := uint64(0)
	if g.Init != ir.None {
		init = w.valueID(g.Init) + 1
	}
	w.Record(moduleVariable, w.typeID(g.Type), uint64(w.SpaceOf(g))<<2|statesContent|flag(g.Constant), init, linkage, uint64(g.Align), 0)
}
