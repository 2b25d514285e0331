package bitcode

// The module block: its globals, and the inner blocks that are not bodies.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// moduleDecoder holds what is needed only until the bodies are read.
type moduleDecoder struct {
	*decoder
	typeTable  typeTable
	attrGroups map[uint64]attrGroup
	sections   []string
	comdats    []*ir.Comdat
	inits      []pendingInit
}

// A pendingInit is an initializer or an aliasee, whose constant comes later in the file.
type pendingInit struct {
	global *ir.Global
	value  uint64
}

func (d *decoder) readModule(block bitstream.Block) {
	m := moduleDecoder{decoder: d}
	d.metadata.decoder = d
	for code := range d.Records(block) {
		m.readRecord(code)
	}
	if len(d.bodies) != len(d.defined) {
		d.Malformed("the module defines %d functions and has %d bodies", len(d.defined), len(d.bodies))
	}
	for _, init := range m.inits {
		init.global.Init = d.constantAt(init.value, init.global.Pos).value
	}
	order := [...]int{ir.Variable: 0, ir.Alias: 1, ir.Function: 2}
	slices.SortStableFunc(d.module.Globals, func(a, b *ir.Global) int { return cmp.Compare(order[a.Kind], order[b.Kind]) })
}

func (m *moduleDecoder) readRecord(code bitstream.Code) {
	switch code {
	case bitstream.InnerBlock:
		m.readInnerBlock(m.Block)
	case moduleTriple:
		m.module.Triple, m.module.Pos = m.text(m.Rest()), m.Pos()
	case moduleDataLayout:
		m.module.DataLayout = m.text(m.Rest())
		m.allocaSpace = allocaSpace(m.module.DataLayout)
	case moduleAsm:
		m.module.Asm = m.text(m.Rest())
	case moduleSourceName:
		m.module.SourceName = m.text(m.Rest())
	case moduleSection:
		m.sections = append(m.sections, m.text(m.Rest()))
	case moduleComdat:
		m.readComdat()
	case moduleVariable:
		m.readVariable()
	case moduleFunction:
		m.readFunction()
	case moduleAlias:
		m.readAlias()
	case moduleIFunc:
		m.unsupported("an ifunc")
	}
}

func (m *moduleDecoder) readInnerBlock(block bitstream.Block) {
	switch block.ID {
	case bitstream.BlockInfoID:
		m.ReadBlockInfo(block)
	case blockTypes:
		m.readTypes(block)
	case blockAttrGroups:
		m.readAttrGroups(block)
	case blockAttrLists:
		m.readAttrLists(block)
	case blockConstants:
		m.readConstants(block)
	case blockMetadataKinds:
		m.readMetadataKinds(block)
	case blockMetadata:
		m.metadata.read(block)
	case blockBundleTags:
		for range m.Records(block) {
			m.bundleTags = append(m.bundleTags, m.text(m.Rest()))
		}
	case blockSyncScopes:
		for range m.Records(block) {
			m.scopes = append(m.scopes, ir.ScopeNamed(m.text(m.Rest())))
		}
	case blockSymbols:
		m.readSymbols(block)
	case blockFunction:
		m.bodies = append(m.bodies, block)
	}
}

// allocaSpace returns the address space of an alloca that states none.
func allocaSpace(dataLayout string) ir.AddrSpace {
	for item := range strings.SplitSeq(dataLayout, "-") {
		if digits, ok := strings.CutPrefix(item, "A"); ok {
			space, _ := strconv.ParseUint(digits, 10, addrSpaceBits) // Package layout reports a bad one.
			return ir.AddrSpace(space)
		}
	}
	return 0
}

func (m *moduleDecoder) takeName() string {
	if m.frozen {
		return ""
	}
	offset, size := m.Take(), m.Take()
	if limit := uint64(len(m.names)); offset > limit || size > limit-offset {
		m.Malformed("a name is outside the string table")
	}
	return m.names[offset : offset+size]
}

func (m *moduleDecoder) readComdat() {
	comdat := &ir.Comdat{Name: m.takeName()}
	selection := m.Take()
	if selection-1 > uint64(ir.SelectSameSize) {
		m.unknown("comdat selection", selection)
	}
	comdat.Selection = ir.ComdatSelection(selection - 1)
	m.comdats = append(m.comdats, comdat)
}

// takeGlobal reads the name and the type that the record of every global starts with.
func (m *moduleDecoder) takeGlobal(kind ir.GlobalKind) *ir.Global {
	g := &ir.Global{Kind: kind, Pos: m.Pos(), Name: m.takeName()}
	number := m.Take()
	g.Type, g.Hints = m.typeAt(number), m.hintsOf(number)
	return g
}

// addGlobal numbers g. Unless it is an intrinsic that we know, it also adds g to the module.
func (m *moduleDecoder) addGlobal(g *ir.Global, space ir.AddrSpace, callee llvm.Callee) {
	if len(m.values) != len(m.callees) {
		m.Malformed("a global follows the module's constants")
	}
	if !callee.IsKnown() {
		m.module.Add(g, space)
	}
	m.values = append(m.values, slot{value: g.Addr, typ: m.Pointer(space)})
	m.callees = append(m.callees, callee)
}

// unnamedAddr is how a record says unnamed_addr, and not only local_unnamed_addr.
const unnamedAddr = 1

func (m *moduleDecoder) readVariable() {
	const isConstant, spaceShift = 1, 2
	g := m.takeGlobal(ir.Variable)
	flags := m.Take()
	g.Constant = flags&isConstant != 0
	if init := m.Take(); init != 0 {
		m.inits = append(m.inits, pendingInit{g, init - 1})
	}
	g.Linkage = m.takeLinkage()
	g.Align = m.alignment(m.Take())
	g.Section = lookupOptional(m.decoder, m.sections, m.Take(), "section")
	g.Visibility = m.takeVisibility()
	g.ThreadLocal = m.Optional() != 0
	g.UnnamedAddr = m.Optional() == unnamedAddr
	g.ExternallyInitialized = m.Optional() != 0
	m.Optional() // DLL storage
	g.Comdat = lookupOptional(m.decoder, m.comdats, m.Optional(), "comdat")
	g.Attrs = m.attrList(m.Optional())
	m.addGlobal(g, m.addrSpace(flags>>spaceShift), llvm.Callee{})
}

func (m *moduleDecoder) readFunction() {
	const spaceOperand = 18
	g := m.takeGlobal(ir.Function)
	if m.Kind(g.Type) != ir.KindFunc {
		m.Malformed("the type of function %s is not a function type", g)
	}
	g.Conv = ir.CallConv(m.Take() & convMask)
	isDeclaration := m.Take() != 0
	g.Linkage = m.takeLinkage()
	g.Attrs = m.attrList(m.Take())
	g.Align = m.alignment(m.Take())
	g.Section = lookupOptional(m.decoder, m.sections, m.Take(), "section")
	g.Visibility = m.takeVisibility()
	m.Optional() // garbage collector
	g.UnnamedAddr = m.Optional() == unnamedAddr
	m.Optional() // prologue
	m.Optional() // DLL storage
	g.Comdat = lookupOptional(m.decoder, m.comdats, m.Optional(), "comdat")

	var callee llvm.Callee
	if isDeclaration {
		callee = llvm.CalleeNamed(g.Name)
	} else {
		m.defined = append(m.defined, g)
	}
	m.addGlobal(g, m.addrSpace(m.Op(spaceOperand)), callee)
}

func (m *moduleDecoder) readAlias() {
	g := m.takeGlobal(ir.Alias)
	space := m.addrSpace(m.Take())
	m.inits = append(m.inits, pendingInit{g, m.Take()})
	g.Linkage = m.takeLinkage()
	g.Visibility = m.takeVisibility()
	m.Optional() // DLL storage
	g.ThreadLocal = m.Optional() != 0
	g.UnnamedAddr = m.Optional() == unnamedAddr
	m.addGlobal(g, space, llvm.Callee{})
}

// linkages is indexed by the number in a record. The gaps are obsolete kinds of external linkage.
var linkages = [...]ir.Linkage{
	0: ir.External, 1: ir.Weak, 2: ir.Appending, 3: ir.Internal, 4: ir.LinkOnce, 7: ir.ExternWeak, 8: ir.Common,
	9: ir.Private, 10: ir.WeakODR, 11: ir.LinkOnceODR, 12: ir.AvailableExternally, 13: ir.Private, 14: ir.Private,
	16: ir.Weak, 17: ir.WeakODR, 18: ir.LinkOnce, 19: ir.LinkOnceODR,
}

func (m *moduleDecoder) takeLinkage() ir.Linkage {
	return lookup(m.decoder, linkages[:], m.Take(), "linkage")
}

func (m *moduleDecoder) takeVisibility() ir.Visibility {
	visibility := m.Optional()
	if visibility > uint64(ir.Protected) {
		m.unknown("visibility", visibility)
	}
	return ir.Visibility(visibility)
}

// maxAlign is 4 GiB, as in LLVM.
const maxAlign = 33

// alignment checks an operand, which has the encoding of ir.Align.
func (d *decoder) alignment(encoded uint64) ir.Align {
	if encoded > maxAlign {
		d.badAlignment()
	}
	return ir.Align(encoded)
}

func (d *decoder) badAlignment() { d.Malformed("an alignment is not a power of two up to 4 GiB") }

const addrSpaceBits = 24

func (d *decoder) addrSpace(number uint64) ir.AddrSpace {
	if number>>addrSpaceBits != 0 {
		d.undefined("address space", number)
	}
	return ir.AddrSpace(number)
}

// constantAt returns the value of a number, which a record at pos needs to be a constant.
func (d *decoder) constantAt(number uint64, pos diag.Pos) slot {
	if number < uint64(len(d.callees)) && d.callees[number].IsKnown() {
		diag.Fail(pos, "the address of an intrinsic cannot be taken")
	}
	if number >= uint64(len(d.values)) || !d.values[number].value.IsConst() {
		d.MalformedAt(pos, "value %d is not a constant", number)
	}
	return d.values[number]
}
