package text

// Attributes. Any word that cannot be what follows them counts as one, so that those of other
// targets, and of newer versions, are skipped without a list of their names.

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

// An attrPlace says what may follow a run of attributes.
type attrPlace uint8

const (
	beforeType        attrPlace = iota // those of a result
	beforeValue                        // those of a parameter or an argument
	beforeProperties                   // those of a global, or in a group
	beforeInstruction                  // those of a call
)

// An attrCache lets calls and functions with equal attributes share one list.
type attrCache struct {
	pending ir.AttrList // of the call or function that is being read
	recent  [64]*ir.AttrList
}

// attributes adds the attributes that are next to a.
func (p *parser) attributes(a *ir.Attrs, place attrPlace) {
	for {
		switch c := p.peek(); {
		case c == 'n' && p.acceptRest("noundef"): // Most arguments have it, and nothing else.
		case c == '#' && isDigit(p.byteAt(p.at+1)):
			// LLVM, too, takes a group that is never defined as empty.
			if index := p.groupNames.find(p.name()); index != 0 {
				mergeAttrs(a, &p.groups[index-1])
			}
		case c == '"' && !p.atLabel():
			p.stringAttribute(a)
		case isLetter(c):
			word := p.peekWord()
			if p.endsAttributes(word, place) {
				return
			}
			p.pass(word)
			p.keywordAttribute(a, word)
		default:
			return
		}
	}
}

func (p *parser) endsAttributes(word string, place attrPlace) bool {
	if isTypeWord(word) {
		return true
	}
	switch place {
	case beforeType:
		// A misspelled type or calling convention must not pass for an attribute.
		return word == "addrspace" || p.byteAfter(word) == '@' || strings.HasPrefix(word, "spir")
	case beforeValue:
		return p.isConstantWord(word)
	case beforeProperties:
		return slices.Contains(propertyNames[:], word)
	}
	if _, isOp := p.ops.find(word); isOp || word == "to" || isOtherInstruction(word) || p.atLabel() {
		return true
	}
	ahead := p.scanner // A word before a type is a misspelled instruction.
	ahead.pass(word)
	return isTypeWord(ahead.peekWord()) && !ahead.atLabel()
}

func (p *parser) stringAttribute(a *ir.Attrs) {
	s := ir.StringAttr{Key: p.quoted()}
	if p.accept('=') {
		s.Value = p.quoted()
	}
	a.Strings = append(a.Strings, s)
}

// keywordAttribute reads the argument, if any, of the attribute whose word has just been passed.
func (p *parser) keywordAttribute(a *ir.Attrs, word string) {
	if bit, kept := p.attrs.find(word); kept {
		a.Flags |= 1 << bit
		if ir.TypedAttrs&(1<<bit) != 0 {
			p.expect('(')
			a.Type = p.anyType()
			p.expect(')')
		}
		return
	}
	switch {
	case word == "align":
		p.accept('=')
		a.Align = p.alignment()
	case word == "dereferenceable":
		p.expect('(')
		a.Dereferenceable = p.unsigned(math.MaxUint64)
		p.expect(')')
	case word == "memory":
		a.Flags |= p.memoryEffects()
	case p.peek() == '(':
		ahead := p.scanner
		if ahead.expect('('); word == "captures" && ahead.acceptWord("none") && ahead.peek() == ')' {
			a.Flags |= ir.NoCapture
		}
		p.skipBrackets()
	case p.accept('='):
		p.skipToken()
	}
}

// alignment reads the number after `align`, with or without brackets.
func (p *parser) alignment() ir.Align {
	const largest = 1 << 32
	bracketed := p.accept('(')
	at := p.at
	bytes := p.unsigned(largest)
	if bits.OnesCount64(bytes) != 1 {
		p.fail(at, "the alignment %d is not a power of two", bytes)
	}
	if bracketed {
		p.expect(')')
	}
	return ir.AlignOf(bytes)
}

func (p *parser) memoryEffects() ir.Attr {
	const read, write = 1, 2
	access := 0
	p.expect('(')
	p.list(')', func() {
		if location := p.peekWord(); p.byteAfter(location) == ':' {
			p.pass(location)
			p.expect(':')
		}
		access |= p.expectOneOf([]string{"none", read: "read", write: "write", "readwrite"}, "a kind of access")
	})
	return llvm.MemoryAttr(access&read != 0, access&write != 0)
}

func mergeAttrs(a, from *ir.Attrs) {
	a.Flags |= from.Flags
	a.Align = max(a.Align, from.Align)
	if a.Strings == nil {
		a.Strings = slices.Clip(from.Strings)
	} else {
		a.Strings = append(a.Strings, from.Strings...)
	}
}

func (p *parser) defineAttrGroups() {
	p.groups = make([]ir.Attrs, len(p.groupSpans))
	for i, s := range p.groupSpans {
		p.enter(s)
		if p.expectWord("attributes"); p.peek() != '#' {
			p.failExpected("the number of a group, such as #0")
		}
		place := p.groupNames.place(p.name())
		if *place == 0 {
			*place = uint32(i + 1)
		}
		p.expect('=')
		p.expect('{')
		p.attributes(&p.groups[*place-1], beforeProperties)
		p.expect('}')
		p.leave()
	}
}

// beginAttrs empties the pending list, and returns it.
func (c *attrCache) beginAttrs() *ir.AttrList {
	c.pending = ir.AttrList{Params: c.pending.Params[:0]}
	return &c.pending
}

// paramAttributes reads the attributes of parameter i into the pending list.
func (p *parser) paramAttributes(i int) {
	if c := p.peek(); !isLetter(c) && c != '"' {
		return
	}
	var a ir.Attrs
	if p.attributes(&a, beforeValue); !isEmpty(&a) {
		list := &p.attrLists.pending
		for len(list.Params) < i {
			list.Params = append(list.Params, ir.Attrs{})
		}
		list.Params = append(list.Params, a)
	}
}

// finishAttrs returns a list that equals the pending one and may be kept, or nil if it is empty.
func (c *attrCache) finishAttrs() *ir.AttrList {
	list := &c.pending
	if len(list.Params) == 0 && isEmpty(&list.Func) && isEmpty(&list.Result) {
		return nil
	}
	hash := hashAttrs(hashAttrs(0, &list.Func), &list.Result)
	for i := range list.Params {
		hash = hashAttrs(hash, &list.Params[i])
	}
	recent := &c.recent[hash>>32%uint64(len(c.recent))]
	if old := *recent; old == nil || !equalAttrs(old.Func, list.Func) || !equalAttrs(old.Result, list.Result) ||
		!slices.EqualFunc(old.Params, list.Params, equalAttrs) {
		*recent = &ir.AttrList{Func: list.Func, Result: list.Result, Params: append([]ir.Attrs(nil), list.Params...)}
	}
	return *recent
}

func isEmpty(a *ir.Attrs) bool {
	return a.Flags == 0 && a.Align == 0 && a.Dereferenceable == 0 && len(a.Strings) == 0
}

func hashAttrs(hash uint64, a *ir.Attrs) uint64 {
	return (hash + uint64(a.Flags) + uint64(a.Align)<<24 + a.Dereferenceable<<8 + uint64(len(a.Strings))<<28 + 1) * goldenRatio
}

func equalAttrs(a, b ir.Attrs) bool {
	return a.Flags == b.Flags && a.Align == b.Align && a.Type == b.Type && a.Dereferenceable == b.Dereferenceable &&
		slices.Equal(a.Strings, b.Strings)
}

// convNames holds the calling conventions that have a keyword and may occur in code for a GPU.
var convNames = [...]struct {
	name string
	conv ir.CallConv
}{
	{"spir_func", ir.ConvSPIRFunc}, {"spir_kernel", ir.ConvSPIRKernel}, {"ccc", ir.ConvC}, {"fastcc", ir.ConvFast},
	{"coldcc", 9}, {"ptx_kernel", ir.ConvPTXKernel}, {"ptx_device", 72}, {"intel_ocl_bicc", 77},
	{"amdgpu_kernel", ir.ConvAMDGPUKernel},
}

func (p *parser) callConv() ir.CallConv {
	const largest = 1023
	if isDigit(p.byteAt(p.at + 1)) { // The type of the result, as in most calls of intrinsics.
		return ir.ConvC
	}
	for i := range convNames {
		if p.acceptWord(convNames[i].name) {
			return convNames[i].conv
		}
	}
	if p.peek() == 'c' && p.byteAt(p.at+1) == 'c' && !isLetter(p.byteAt(p.at+2)) {
		p.pass("cc")
		return ir.CallConv(p.unsigned(largest))
	}
	return ir.ConvC
}
