package text

// Types. A typed pointer is read as an opaque one; where a hint is wanted, the type is read again.

import (
	"math"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	maxAddrSpace = 1<<24 - 1

	// maxLanes keeps a few bytes of splat from asking for gigabytes.
	maxLanes = 1 << 16
)

// A typeCache spares a worker the shared table for the types that it meets most.
type typeCache struct {
	pointers [16]ir.Type // by address space
	vectors  [64]struct {
		text string
		t    ir.Type
	}
	sequences [64]struct {
		kind    ir.TypeKind
		elem, t ir.Type
		length  uint64
	}
}

// namedPrimitive returns the type that is only a keyword, or NoType.
func namedPrimitive(word string) ir.Type {
	switch word {
	case "void":
		return ir.Void
	case "float":
		return ir.Float
	case "double":
		return ir.Double
	case "half":
		return ir.Half
	case "bfloat":
		return ir.BFloat
	case "fp128":
		return ir.FP128
	case "x86_fp80":
		return ir.X86FP80
	case "ppc_fp128":
		return ir.PPCFP128
	case "label":
		return ir.Label
	case "metadata":
		return ir.Metadata
	case "token":
		return ir.Token
	}
	return ir.NoType
}

// isTypeWord reports whether a type starts with word.
func isTypeWord(word string) bool {
	if len(word) > 1 && (word[0] == 'i' || word[0] == 'b') && isDigit(word[1]) {
		return true
	}
	return word == "ptr" || word == "target" || namedPrimitive(word) != ir.NoType
}

// anyType reads a type.
func (p *parser) anyType() ir.Type {
	if p.mode == defining {
		if t := p.skipTypedPointer(); t != ir.NoType {
			return t
		}
	}
	t := p.baseType()
	if c := p.peek(); c == '*' || c == '(' || c == 'a' {
		return p.withSuffixes(t)
	}
	return t
}

// valueType reads a type that a value can have.
func (p *parser) valueType() ir.Type {
	at := p.at
	if t := p.commonType(); t != ir.NoType {
		return t
	}
	t := p.anyType()
	if t <= ir.Label || t > ir.Ptr && p.Kind(t) == ir.KindFunc {
		p.fail(at, "a value cannot have the type %s", p.TypeString(t))
	}
	return t
}

// commonType reads one of the three types that most operands have, if the bytes after it show at
// once that the type ends there. Else it returns NoType.
func (p *parser) commonType() (t ir.Type) {
	if p.at+len("i32 %") > len(p.src) {
		return ir.NoType
	}
	text := p.src[p.at:][:len("i32 %")]
	switch text[:3] {
	case "i32":
		t = ir.I32
	case "ptr":
		t = ir.Ptr
	case "i64":
		t = ir.I64
	default:
		return ir.NoType
	}
	switch {
	case text[3] == ',':
		p.at += len("i32")
	case text[3] == ' ' && (text[4] == '%' || isDigit(text[4]) || text[4] == 'n'):
		p.at += len("i32 ")
	default:
		return ir.NoType
	}
	return t
}

// hinted reads a type with read, and also returns it with its typed pointers kept.
func (p *parser) hinted(read func(*parser) ir.Type) (t, hint ir.Type) {
	start := p.at
	p.sawTyped = false
	if t = read(p); !p.sawTyped {
		return t, t
	}
	outer := p.mode
	p.at, p.mode = start, hinting
	hint = read(p)
	p.mode = outer
	return t, hint
}

func (p *parser) baseType() ir.Type {
	switch p.peek() {
	case 'i', 'b': // LLVM 23's byte types differ from integers only to its optimizer.
		if bits, end := p.digits(p.at + 1); end > p.at+1 && !isWordByte(p.byteAt(end)) {
			if bits == 0 || bits > ir.MaxIntBits || end-p.at > safeDigits {
				p.fail(p.at, "the width of an integer must be from 1 to the limit of %d bits", ir.MaxIntBits)
			}
			p.moveTo(end)
			return p.Int(uint32(bits))
		}
	case 'p':
		if p.acceptRest("ptr") {
			return p.pointer(p.optionalSpace(0))
		}
	case '%':
		return p.namedType()
	case '<':
		return p.vectorByText()
	case '[', '{':
		return p.compositeType()
	}
	word := p.peekWord()
	if word == "target" {
		return p.compositeType()
	}
	t := namedPrimitive(word)
	if t == ir.NoType {
		p.failExpected("a type")
	}
	p.pass(word)
	return t
}

func (p *parser) pointer(space ir.AddrSpace) ir.Type {
	if int(space) >= len(p.types.pointers) {
		return p.Pointer(space)
	}
	if p.types.pointers[space] == ir.NoType {
		p.types.pointers[space] = p.Pointer(space)
	}
	return p.types.pointers[space]
}

// optionalSpace reads `addrspace(N)` if it is next.
func (p *parser) optionalSpace(otherwise ir.AddrSpace) ir.AddrSpace {
	if !p.acceptWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	var space ir.AddrSpace
	if at := p.at; p.peek() != '"' {
		space = ir.AddrSpace(p.unsigned(maxAddrSpace))
	} else if letter := p.quoted(); letter == "A" || letter == "G" || letter == "P" {
		space = layoutSpace(p.module.DataLayout, letter)
	} else {
		p.fail(at, "%q names no address space", letter)
	}
	p.expect(')')
	return space
}

// layoutSpace returns the address space that the data layout gives allocas, globals or the program.
func layoutSpace(dataLayout, letter string) ir.AddrSpace {
	for spec := range strings.SplitSeq(dataLayout, "-") {
		if digits, ok := strings.CutPrefix(spec, letter); ok {
			if space, err := strconv.ParseUint(digits, 10, 24); err == nil {
				return ir.AddrSpace(space)
			}
		}
	}
	return 0
}

// withSuffixes reads what makes t the pointee of a typed pointer, or the result of a function.
func (p *parser) withSuffixes(t ir.Type) ir.Type {
	for {
		at := p.at
		if p.peek() == '(' {
			t = p.funcType(t)
			continue
		}
		space := p.optionalSpace(0)
		if p.at == at && p.peek() != '*' {
			return t
		}
		p.expect('*')
		p.sawTyped = true
		if p.mode == hinting {
			t = p.intern(at, ir.TypeInfo{Kind: ir.KindPointer, Space: space, Elem: t})
		} else {
			t = p.pointer(space)
		}
	}
}

func (p *parser) intern(at int, info ir.TypeInfo) ir.Type {
	t := p.Intern(info)
	if p.Info(t).Depth > ir.MaxDepth {
		p.failTooDeep(at)
	}
	return t
}

// internWithMembers gives info the types on the stack from base on, and removes them.
func (p *parser) internWithMembers(at int, info ir.TypeInfo, base int) ir.Type {
	info.Members, p.typeStack = p.typeStack[base:], p.typeStack[:base]
	return p.intern(at, info)
}

func (p *parser) pushType(t ir.Type) { p.typeStack = append(p.typeStack, t) }

// acceptEllipsis passes the end of a variadic list of parameters, but not its bracket.
func (p *parser) acceptEllipsis() bool {
	found := p.acceptWord("...")
	if found && p.peek() != ')' {
		p.failExpected("')'")
	}
	return found
}

func (p *parser) funcType(result ir.Type) ir.Type {
	at, base := p.at, len(p.typeStack)
	info := ir.TypeInfo{Kind: ir.KindFunc, Elem: result}
	p.nest()
	p.expect('(')
	p.list(')', func() {
		if info.Variadic = p.acceptEllipsis(); !info.Variadic {
			p.pushType(p.valueType())
		}
	})
	p.depth--
	return p.internWithMembers(at, info, base)
}

// vectorByText reads a type in angle brackets. It knows a recent vector of numbers by its text.
func (p *parser) vectorByText() ir.Type {
	const shortest = len("<2 x i8>")
	start := p.at
	if start+shortest > len(p.src) {
		return p.compositeType()
	}
	key := p.src[start:][:shortest]
	cached := &p.types.vectors[(key[1]+key[5]*3+key[6]*7+key[7]*11)%uint8(len(p.types.vectors))]
	if cached.t != ir.NoType && p.acceptText(cached.text) {
		return cached.t
	}
	t := p.compositeType()
	if info := p.Info(t); info.Kind == ir.KindVector && info.Elem < ir.Ptr {
		if text := p.src[start:p.find('>', start, p.at)]; !strings.ContainsAny(text, `;/"`) {
			cached.text, cached.t = p.src[start:][:len(text)+1], t
		}
	}
	return t
}

func (p *parser) compositeType() (t ir.Type) {
	p.nest()
	switch {
	case p.atStruct():
		t = p.structType("")
	case p.peek() == '[':
		t = p.sequenceType(ir.KindArray, math.MaxUint64)
	case p.peek() == '<':
		t = p.sequenceType(ir.KindVector, maxLanes)
	default:
		t = p.targetType()
	}
	p.depth--
	return t
}

func (p *parser) atStruct() bool {
	return p.peek() == '{' || p.peek() == '<' && p.byteAfter("<") == '{'
}

// memberType reads a type that an aggregate can hold.
func (p *parser) memberType() ir.Type {
	at := p.at
	t := p.valueType()
	if t == ir.Metadata || t == ir.Token {
		p.fail(at, "%s cannot be part of another type", p.TypeString(t))
	}
	return t
}

func (p *parser) structType(name string) ir.Type {
	at, base := p.at, len(p.typeStack)
	info := ir.TypeInfo{Kind: ir.KindStruct, Name: name, Packed: p.accept('<')}
	p.expect('{')
	p.list('}', func() { p.pushType(p.memberType()) })
	if info.Packed {
		p.expect('>')
	}
	return p.internWithMembers(at, info, base)
}

func (p *parser) sequenceType(kind ir.TypeKind, limit uint64) ir.Type {
	at, closer := p.at, closerOf(p.peek())
	if p.moveTo(at + 1); p.acceptWord("vscale") {
		p.failUnsupported(at, "scalable vectors", "use a vector of a fixed length")
	}
	length := p.unsigned(limit)
	p.expectWord("x")
	elem := p.memberType()
	p.expect(closer)
	return p.sequence(at, kind, elem, length)
}

// sequence returns an array or a vector.
func (p *parser) sequence(at int, kind ir.TypeKind, elem ir.Type, length uint64) ir.Type {
	cached := &p.types.sequences[(length*7+uint64(elem)*3+uint64(kind))%uint64(len(p.types.sequences))]
	if cached.kind != kind || cached.elem != elem || cached.length != length {
		if info := p.Info(elem); kind == ir.KindVector && (length == 0 || info.IsAggregate() || info.Kind == ir.KindVector) {
			p.fail(at, "a vector needs at least one element, and its elements must be scalars")
		}
		cached.t = p.intern(at, ir.TypeInfo{Kind: kind, Elem: elem, Len: length})
		cached.kind, cached.elem, cached.length = kind, elem, length
	}
	return cached.t
}

func (p *parser) targetType() ir.Type {
	at, base := p.at, len(p.typeStack)
	p.expectWord("target")
	p.expect('(')
	info := ir.TypeInfo{Kind: ir.KindTarget, Name: p.quoted()}
	for p.accept(',') {
		if isDigit(p.peek()) || info.Ints != nil {
			info.Ints = append(info.Ints, uint32(p.unsigned(math.MaxUint32)))
		} else {
			p.pushType(p.anyType())
		}
	}
	p.expect(')')
	return p.internWithMembers(at, info, base)
}
