package bitcode

// Most metadata is never asked for: type-based alias trees, and debug nodes unless they are wanted.
// So a block is only indexed, and a node is made when something that is kept reaches it.

import (
	"slices"
	"strings"
	"sync"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A metadataTable numbers the metadata of the module, or goes on from that for one function.
type metadataTable struct {
	*decoder
	outer   *metadataTable // the module's, in a function
	first   uint64         // the number of entries[0]
	entries []metadataEntry
	ops     []uint64
	strings []string
	todo    []*metadataEntry // those whose node is made but empty

	mu sync.Mutex // held by a worker that makes nodes of the module
}

type metadataEntry struct {
	code       bitstream.Code // 0 if we skip it
	pos        diag.Pos
	start, end uint32 // in ops; for a string, start is in strings
	md         ir.MD
}

func (m *moduleDecoder) readMetadataKinds(block bitstream.Block) {
	const usual = 64
	m.keptKinds = make([]string, 0, usual)
	for range m.Records(block) {
		m.readKind(block)
	}
}

func (d *decoder) readKind(block bitstream.Block) {
	number, name := d.Take(), d.text(d.Rest())
	if number > uint64(block.Bytes()) {
		d.Malformed("the kinds of metadata are not numbered densely")
	}
	for uint64(len(d.keptKinds)) <= number {
		d.keptKinds = append(d.keptKinds, "")
	}
	if ir.KeepsAttachment(name) {
		d.keptKinds[number] = name
	}
}

// reset empties the table of a worker for its next function.
func (t *metadataTable) reset() {
	t.entries, t.ops, t.strings = t.entries[:0], t.ops[:0], t.strings[:0]
}

// read indexes a block. Named nodes and the attachments of globals follow the nodes that they name.
func (t *metadataTable) read(block bitstream.Block) {
	name := ""
	for code := range t.Records(block) {
		switch code {
		case mdStrings:
			t.readStrings()
		case mdFrozenString:
			t.entries = append(t.entries, metadataEntry{code: mdStrings, start: uint32(len(t.strings))})
			t.strings = append(t.strings, t.text(t.Rest()))
		case mdKind:
			t.requireModule()
			t.readKind(block)
		case mdName:
			name = t.text(t.Rest())
		case mdNamed:
			t.readNamed(name)
		case mdGlobalAttachment:
			t.readGlobalAttachment()
		case mdIndexOffset, mdIndex, bitstream.InnerBlock:
		default:
			entry := metadataEntry{pos: t.Pos(), start: uint32(len(t.ops))}
			if t.isKept(code) {
				entry.code, t.ops = code, append(t.ops, t.Ops...)
			}
			entry.end = uint32(len(t.ops))
			t.entries = append(t.entries, entry)
		}
	}
}

func (t *metadataTable) isKept(code bitstream.Code) bool {
	switch code {
	case mdValue:
		t.TakeMany(2)
		return true
	case mdTuple, mdDistinctTuple:
		return true
	}
	return t.debug && (code == mdArgList || int(code) < len(debugLayouts) && debugLayouts[code].kind != ir.MDNull)
}

func (t *metadataTable) readStrings() {
	count, offset := t.Take(), t.Take()
	if offset > uint64(len(t.Blob.Data)) {
		t.Malformed("the strings of the metadata are outside their record")
	}
	chars := t.Blob.Data[offset:]
	lengths := t.Lengths(bitstream.Blob{Data: t.Blob.Data[:offset], Offset: t.Blob.Offset}, count)
	t.entries, t.strings = slices.Grow(t.entries, len(lengths)), slices.Grow(t.strings, len(lengths))
	for _, length := range lengths {
		if length > uint64(len(chars)) {
			t.Malformed("the strings of the metadata are outside their record")
		}
		t.entries = append(t.entries, metadataEntry{code: mdStrings, start: uint32(len(t.strings))})
		t.strings, chars = append(t.strings, chars[:length]), chars[length:]
	}
}

func (t *metadataTable) requireModule() {
	if t.outer != nil {
		t.Malformed("a function holds metadata that belongs to the module")
	}
}

func (t *metadataTable) readNamed(name string) {
	t.requireModule()
	named := ir.NamedMetadata{Name: name}
	for _, number := range t.Rest() {
		if md := t.node(number); md != ir.NoMD {
			named.Nodes = append(named.Nodes, md)
		}
	}
	if named.Nodes != nil || !strings.HasPrefix(name, "llvm.dbg.") {
		t.module.Named = append(t.module.Named, named)
	}
}

func (t *metadataTable) readGlobalAttachment() {
	t.requireModule()
	if g := t.GlobalOf(lookup(t.decoder, t.values, t.Take(), "global").value); g != nil {
		g.Metadata = t.takeAttachments(g.Metadata)
	}
}

// takeAttachments appends those that we keep of the pairs of a kind and a node that end the record.
func (t *metadataTable) takeAttachments(list ir.Attachments) ir.Attachments {
	for t.Left() > 0 {
		kind := lookup(t.decoder, t.keptKinds, t.Take(), "kind of metadata")
		if number := t.Take(); kind != "" {
			if md := t.node(number); md != ir.NoMD {
				list = append(list, ir.Attachment{Kind: kind, Node: md})
			}
		}
	}
	return list
}

// entry returns the entry of a number that a record at pos gives, and the table that has it.
// Of an entry of the outer table, md may be read only under its lock.
func (t *metadataTable) entry(number uint64, pos diag.Pos) (*metadataTable, *metadataEntry) {
	if number < t.first {
		return t.outer, &t.outer.entries[number]
	}
	if number-t.first >= uint64(len(t.entries)) {
		t.MalformedAt(pos, "metadata %d is not defined", number)
	}
	return t, &t.entries[number-t.first]
}

func (t *metadataTable) opsOf(entry *metadataEntry) []uint64 { return t.ops[entry.start:entry.end] }

// node returns the metadata that the current record names, with all that it reaches.
func (t *metadataTable) node(number uint64) ir.MD { return t.nodeFor(number, t.Pos()) }

// optionalNode is node for a number that counts from 1, and is 0 for null.
func (t *metadataTable) optionalNode(number uint64) ir.MD {
	if number == 0 {
		return ir.NoMD
	}
	return t.node(number - 1)
}

func (t *metadataTable) nodeFor(number uint64, pos diag.Pos) ir.MD {
	md := t.reserve(number, pos)
	for len(t.todo) > 0 {
		entry := t.todo[len(t.todo)-1]
		t.todo = t.todo[:len(t.todo)-1]
		t.fill(t.Node(entry.md), entry)
	}
	return md
}

// reserve returns the node of a number, which may be left in todo.
func (t *metadataTable) reserve(number uint64, pos diag.Pos) ir.MD {
	owner, entry := t.entry(number, pos)
	switch {
	case entry.code == 0 || entry.code == mdArgList:
		return ir.NoMD
	case owner != t:
		owner.mu.Lock()
		defer owner.mu.Unlock()
		return owner.nodeFor(number, pos)
	case entry.md == ir.NoMD:
		entry.md = t.AddNode(new(ir.Node))
		t.todo = append(t.todo, entry)
	}
	return entry.md
}

func (t *metadataTable) reserveOptional(number uint64, pos diag.Pos) ir.MD {
	if number == 0 {
		return ir.NoMD
	}
	return t.reserve(number-1, pos)
}

func (t *metadataTable) fill(n *ir.Node, entry *metadataEntry) {
	switch entry.code {
	case mdStrings:
		n.Kind, n.Text = ir.MDString, t.strings[entry.start]
	case mdValue:
		n.Kind, n.Value = ir.MDValue, t.constantIn(t.opsOf(entry)[1], entry.pos)
	case mdTuple, mdDistinctTuple:
		ops := t.opsOf(entry)
		n.Kind, n.Distinct, n.Items = ir.MDTuple, entry.code == mdDistinctTuple, make([]ir.MD, len(ops))
		for i, number := range ops {
			n.Items[i] = t.reserveOptional(number, entry.pos)
		}
	default:
		t.fillDebugNode(n, entry)
	}
}

// constantIn returns the constant that metadata holds. An intrinsic has no address, and gives null.
func (t *metadataTable) constantIn(number uint64, pos diag.Pos) ir.Value {
	if number < uint64(len(t.callees)) && t.callees[number].IsKnown() {
		return t.Zero(t.values[number].typ)
	}
	return t.constantAt(number, pos).value
}
