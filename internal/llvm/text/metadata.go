package text

// Metadata. A numbered node is read when something that is kept first refers to it, so debug
// information that is not asked for costs only its place in the outline. References go through a
// queue, not the stack, because their chains may be as long as the file.

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// metadataState has the numbered nodes, by their index in the outline.
type metadataState struct {
	mu       sync.Mutex      // held by the one worker that reads nodes
	started  []ir.MD         // under mu
	finished []atomic.Uint32 // an ir.MD, once all that the node reaches has been read
}

func (m *metadataState) allocate(nodes int) {
	m.started, m.finished = make([]ir.MD, nodes), make([]atomic.Uint32, nodes)
}

type metadataScratch struct {
	locked bool
	queue  []int // the numbered nodes that this worker has started
	items  []ir.MD
	fields []ir.Field

	argumentStarts []int // of the debug record that is being read
}

// metadataName reads the name of a kind of attachment, or of named metadata.
func (p *parser) metadataName() string {
	start, end := p.at+1, p.wordEnd(p.at+1)
	escaped := p.byteAt(end) == '\\'
	for p.byteAt(end) == '\\' {
		end = p.wordEnd(end + 1)
	}
	if p.peek() != '!' || end == start || isDigit(p.src[start]) {
		p.failExpected("a name of metadata, such as !dbg")
	}
	if p.moveTo(end); escaped {
		return unescape(p.src[start:end])
	}
	return p.src[start:end]
}

// skipNode passes a reference to a node, or a node that is written in line.
func (p *parser) skipNode() {
	if p.atReference() {
		p.moveTo(p.wordEnd(p.at + 1))
		return
	}
	if p.acceptWord("distinct"); p.peek() != '!' {
		p.failExpected("metadata")
	}
	p.moveTo(p.wordEnd(p.at + 1))
	if c := p.peek(); c != '{' && c != '(' {
		p.failExpected("'{' or '('")
	}
	p.skipBrackets()
}

// attachment reads the node of an attachment. It is NoMD if readers do not keep it.
func (p *parser) attachment(kind string) ir.Attachment {
	if !ir.KeepsAttachment(kind) || kind == "dbg" && !p.options.Debug {
		p.skipNode()
		return ir.Attachment{}
	}
	return ir.Attachment{Kind: kind, Node: p.node()}
}

func (p *parser) instAttachment(v ir.Value) {
	if kind := p.metadataName(); kind == "dbg" && p.options.Debug {
		p.f.Locs[v] = p.location()
	} else if a := p.attachment(kind); a.Node != ir.NoMD && v != ir.None {
		p.f.Attach(v, a)
	}
}

func (p *parser) defineNamedMetadata() {
	var names symbols // an index into Module.Named, plus one
	for _, s := range p.namedMetadata {
		p.enter(s)
		listName := p.metadataName()
		p.expect('=')
		p.expect('!')
		p.expect('{')
		var nodes []ir.MD
		p.list('}', func() {
			if md := p.node(); md != ir.NoMD {
				nodes = append(nodes, md)
			}
		})
		if p.leave(); len(nodes) == 0 && strings.HasPrefix(listName, "llvm.dbg.") {
			continue
		}
		place := names.place(name{text: listName})
		if *place == 0 {
			p.module.Named = append(p.module.Named, ir.NamedMetadata{Name: listName})
			*place = uint32(len(p.module.Named))
		}
		named := &p.module.Named[*place-1]
		named.Nodes = append(named.Nodes, nodes...)
	}
}

func (p *parser) atReference() bool { return p.peek() == '!' && isDigit(p.byteAt(p.at+1)) }

// node reads any metadata. Unless it is part of another node, all that it reaches is then complete.
func (p *parser) node() ir.MD {
	if p.atReference() {
		index := p.lookup(&p.nodeNames, "metadata")
		if md := p.metadata.finished[index].Load(); md != 0 {
			return ir.MD(md)
		}
		return p.withLock(func() ir.MD { return p.startNode(index) })
	}
	if p.acceptWord("null") {
		return ir.NoMD
	}
	return p.withLock(p.inlineNode)
}

// withLock calls read, and then reads the numbered nodes that it started.
func (p *parser) withLock(read func() ir.MD) ir.MD {
	if p.locked {
		return read()
	}
	state := &p.metadata
	state.mu.Lock()
	p.locked = true
	defer func() {
		for _, index := range p.queue { // After an error, another worker must meet it too.
			state.started[index] = ir.NoMD
		}
		p.queue, p.locked = p.queue[:0], false
		state.mu.Unlock()
	}()
	md := read()
	outer := p.scanner
	for i := 0; i < len(p.queue); i++ { //nolint:intrange // A node may start more.
		p.enterNode(p.queue[i])
		p.fillNode(p.Node(state.started[p.queue[i]]))
	}
	p.scanner = outer
	for _, index := range p.queue {
		state.finished[index].Store(uint32(state.started[index]))
	}
	return md
}

func (p *parser) enterNode(index int) { p.enter(span{int(p.nodeStarts[index]), len(p.file.Data)}) }

// startNode returns a numbered node, which may still be empty.
func (p *parser) startNode(index int) ir.MD {
	if md := p.metadata.finished[index].Load(); md != 0 {
		return ir.MD(md)
	}
	if p.metadata.started[index] == ir.NoMD {
		outer := p.scanner
		p.enterNode(index)
		if kind := p.peekKind(); kind != ir.MDNull {
			p.metadata.started[index] = p.AddNode(&ir.Node{Kind: kind})
			p.queue = append(p.queue, index)
		}
		p.scanner = outer
	}
	return p.metadata.started[index]
}

// peekKind returns the kind of the node that is written next, or MDNull if it is not kept.
func (p *parser) peekKind() ir.NodeKind {
	ahead := p.scanner
	ahead.acceptWord("distinct")
	ahead.expect('!')
	switch {
	case ahead.peek() == '{':
		return ir.MDTuple
	case p.options.Debug:
		return debugKindNamed(ahead.peekWord())
	}
	return ir.MDNull
}

func (p *parser) inlineNode() ir.MD {
	if p.peek() != '!' && p.peekWord() != "distinct" {
		return p.AddNode(&ir.Node{Kind: ir.MDValue, Value: p.typedConstant()})
	}
	if p.peek() == '!' && p.byteAfter("!") == '"' {
		p.expect('!')
		return p.textNode(p.quoted())
	}
	kind := p.peekKind()
	if kind == ir.MDNull {
		p.skipNode()
		return ir.NoMD
	}
	n := &ir.Node{Kind: kind}
	p.fillNode(n)
	return p.AddNode(n)
}

func (p *parser) textNode(text string) ir.MD {
	return p.AddNode(&ir.Node{Kind: ir.MDString, Text: text})
}

// fillNode reads a node whose kind is known.
func (p *parser) fillNode(n *ir.Node) {
	p.nest()
	n.Distinct = p.acceptWord("distinct")
	p.expect('!')
	if n.Kind == ir.MDTuple {
		base := len(p.items)
		p.expect('{')
		p.list('}', func() {
			item := p.node()
			p.items = append(p.items, item)
		})
		n.Items, p.items = append([]ir.MD(nil), p.items[base:]...), p.items[:base]
	} else {
		p.fillDebugNode(n)
	}
	p.depth--
}
