package dxil

// The dx metadata, which describes the shader, its resources and its signatures.

import (
	"strconv"

	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// validatorMinor is that of the validator whose rules the container follows, which is 1.validatorMinor.
const validatorMinor = 8

// The tags of an entry point's properties.
const (
	tagFlags      = 0
	tagGeometry   = 1
	tagDomain     = 2
	tagHull       = 3
	tagNumThreads = 4
	tagWaveSize   = 11
	tagWaveSizes  = 23
)

func (p *Program) value(v ir.Value) ir.MD {
	if p.nodes[v] == ir.NoMD {
		p.nodes[v] = p.AddNode(&ir.Node{Kind: ir.MDValue, Value: v})
	}
	return p.nodes[v]
}

func (p *Program) number(n uint32) ir.MD { return p.value(p.word(uint64(n))) }
func (p *Program) small(n int) ir.MD     { return p.value(p.SignedConst(ir.I8, int64(n))) }
func (p *Program) text(s string) ir.MD   { return p.AddNode(&ir.Node{Kind: ir.MDString, Text: s}) }

// tuple gives null for no items.
func (p *Program) tuple(items ...ir.MD) ir.MD {
	for _, item := range items {
		if item != ir.NoMD {
			return p.AddNode(&ir.Node{Kind: ir.MDTuple, Items: items})
		}
	}
	return ir.NoMD
}

func (p *Program) numbers(list ...uint32) ir.MD {
	items := make([]ir.MD, len(list))
	for i, n := range list {
		items[i] = p.number(n)
	}
	return p.tuple(items...)
}

// preciseMark keeps a driver from fusing or reordering a call.
func (p *Program) preciseMark() ir.Attachment {
	if p.precise == ir.NoMD {
		p.precise = p.numbers(1)
	}
	return ir.Attachment{Kind: "dx.precise", Node: p.precise}
}

func (p *Program) describe() {
	m, e := p.module, &p.entry
	if m.Named = nil; e.Global == nil {
		return
	}
	name := func(name string, md ir.MD) {
		if md != ir.NoMD {
			m.Named = append(m.Named, ir.NamedMetadata{Name: name, Nodes: []ir.MD{md}})
		}
	}
	var lists [numClasses]ir.MD
	for c := range numClasses {
		var items []ir.MD
		for _, r := range p.inClass(c) {
			items = append(items, p.describeResource(r))
		}
		lists[c] = p.tuple(items...)
	}
	var signatures [numSignatures]ir.MD
	for which, elements := range p.signatures {
		var items []ir.MD
		for _, e := range elements {
			items = append(items, p.describeElement(e))
		}
		signatures[which] = p.tuple(items...)
	}
	resources := p.tuple(lists[:]...)
	name("dx.version", p.numbers(1, uint32(p.Model)))
	name("dx.valver", p.numbers(1, validatorMinor))
	name("dx.shaderModel", p.tuple(p.text(stages[e.kind].profile), p.number(6), p.number(uint32(p.Model))))
	name("dx.resources", resources)
	name("dx.viewIdState", p.describeDependencies())
	name("dx.entryPoints", p.tuple(p.value(e.Addr), p.text(e.Name), p.tuple(signatures[:]...), resources, p.describeProperties()))
}

func (p *Program) describeProperties() ir.MD {
	var items []ir.MD
	add := func(tag uint32, md ir.MD) { items = append(items, p.number(tag), md) }
	if p.flags != 0 {
		add(tagFlags, p.value(p.Const(ir.I64, uint64(p.flags))))
	}
	switch e := &p.entry; e.stage {
	case geometry:
		add(tagGeometry, p.numbers(e.primitive, e.outputPoints, p.streamMask(), e.topology, e.instances))
	case domain:
		add(tagDomain, p.numbers(e.domain, e.inputPoints))
	case hull:
		add(tagHull, p.tuple(p.value(e.patchFunction.Addr), p.number(e.inputPoints), p.number(e.outputPoints), p.number(e.domain),
			p.number(e.partitioning), p.number(e.topology), p.value(p.Const(ir.Float, fold.FloatBits(ir.Float, e.maxFactor)))))
	case compute:
		switch add(tagNumThreads, p.numbers(e.threads[:]...)); {
		case e.waveSizes[0] == 0:
		case p.Model < 8:
			add(tagWaveSize, p.numbers(e.waveSizes[0]))
		default:
			add(tagWaveSizes, p.numbers(e.waveSizes[:]...))
		}
	}
	return p.tuple(items...)
}

func (p *Program) streamMask() (mask uint32) {
	for _, e := range p.signatures[outputs] {
		mask |= 1 << e.stream
	}
	return max(mask, 1)
}

// symbolOf returns the pointer whose type shows a resource's texel, or its size.
func (p *Program) symbolOf(r *resource) ir.Value {
	name, member := "resource", ir.I32
	switch {
	case r.kind.isTyped():
		name, member = "typed"+overloads[p.Scalar(r.content)].suffix+"."+strconv.Itoa(p.Lanes(r.content)), r.content
	case r.kind == structuredBuffer || r.kind == constantBuffer || r.kind == textureBuffer:
		name, member = "words."+strconv.FormatUint((r.size+3)/4, 10), p.Array(ir.I32, (r.size+3)/4)
	}
	t := p.namedStruct(name, member)
	if r.count != 1 {
		t = p.Array(t, uint64(r.count%unbounded))
	}
	return p.Undef(p.TypedPointer(t, 0))
}

func (p *Program) describeResource(r *resource) ir.MD {
	const tagComponent, tagStride, tagAtomics64 = 0, 1, 3
	items := []ir.MD{p.number(r.id), p.value(p.symbolOf(r)), p.text(r.name), p.number(r.space), p.number(r.first), p.number(r.count)}
	var tags []uint32
	switch {
	case r.kind == structuredBuffer:
		tags = []uint32{tagStride, uint32(r.size)}
	case r.kind == textureBuffer:
		tags = []uint32{tagComponent, uint32(uint32s)}
	case r.kind.isTyped():
		tags = []uint32{tagComponent, uint32(p.componentOf(r))}
	}
	if r.atomics64 {
		tags = append(tags, tagAtomics64, 1)
	}
	is := func(b bool) ir.MD { return p.value(p.Bool(b)) }
	switch r.class {
	case readable:
		items = append(items, p.number(uint32(r.kind)), p.number(r.samples))
	case writable:
		items = append(items, p.number(uint32(r.kind)), is(r.coherent), is(r.step != 0), is(r.ordered))
	case constants:
		items = append(items, p.number(uint32(r.size)))
	default:
		items = append(items, p.number(uint32(boolIndex(r.compares))))
	}
	return p.tuple(append(items, p.numbers(tags...))...)
}

func (p *Program) describeElement(e *element) ir.MD {
	const tagStream, tagIndexed, tagUsed = 0, 2, 3
	var indices, tags []uint32
	for i := range uint32(e.rows) {
		indices = append(indices, e.index+i)
	}
	for _, pair := range [...][2]uint32{{tagStream, e.stream}, {tagIndexed, uint32(e.indexed)}, {tagUsed, uint32(e.used)}} {
		if pair[1] != 0 {
			tags = append(tags, pair[:]...)
		}
	}
	return p.tuple(p.number(uint32(e.id)), p.text(e.name), p.small(int(e.component)), p.small(int(e.kind)), p.numbers(indices...),
		p.small(int(e.interpolation)), p.number(uint32(e.rows)), p.small(e.columns), p.number(uint32(e.row)), p.small(e.column), p.numbers(tags...))
}

func (p *Program) describeDependencies() ir.MD {
	if p.entry.stage == compute {
		return ir.NoMD
	}
	var words []ir.Value
	for _, n := range p.dependencyState() {
		words = append(words, p.word(uint64(n)))
	}
	return p.tuple(p.value(p.Aggregate(p.Array(ir.I32, uint64(len(words))), words)))
}
