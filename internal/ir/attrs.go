package ir

import "math/bits"

// Attr is a set of the attributes that have no argument and mean something to a GPU target.
// Readers skip the others, which are hints to other targets or to LLVM's optimizer.
type Attr uint32

// The attributes. Readers fold memory(...) into ReadNone, ReadOnly or WriteOnly, and
// captures(none) into NoCapture.
const (
	AlwaysInline Attr = 1 << iota
	NoInline
	InlineHint
	OptNone
	Convergent
	NoDuplicate
	NoUnwind
	NoReturn
	WillReturn
	NoBuiltin
	StrictFP
	ReadNone
	ReadOnly
	WriteOnly
	ZeroExt
	SignExt
	NoAlias
	NoCapture
	ByVal       // with Attrs.Type
	ByRef       // with Attrs.Type
	StructRet   // with Attrs.Type
	ElementType // with Attrs.Type

	// TypedAttrs are those that take a type.
	TypedAttrs = ByVal | ByRef | StructRet | ElementType
)

// AttrNames holds the keyword of each Attr, by the number of its bit.
var AttrNames = [...]string{
	"alwaysinline", "noinline", "inlinehint", "optnone", "convergent", "noduplicate", "nounwind",
	"noreturn", "willreturn", "nobuiltin", "strictfp", "readnone", "readonly", "writeonly",
	"zeroext", "signext", "noalias", "nocapture", "byval", "byref", "sret", "elementtype",
}

// Align is an alignment in bytes, stored as its logarithm plus one. Zero means that none is stated.
type Align uint8

// AlignOf returns the largest alignment that divides bytes, or none for 0.
func AlignOf(bytes uint64) Align {
	if bytes == 0 {
		return 0
	}
	return Align(bits.TrailingZeros64(bytes) + 1)
}

// Bytes returns the alignment, or 0 if none is stated.
func (a Align) Bytes() uint64 { return 1 << a >> 1 }

// At returns the alignment of an address offset bytes past one that is aligned to a.
func (a Align) At(offset uint64) Align { return AlignOf(a.Bytes() | offset) }

// A StringAttr is an attribute of the form "key"="value".
type StringAttr struct{ Key, Value string }

// Attrs are the attributes of a function, of its result or of one parameter.
type Attrs struct {
	Flags           Attr
	Align           Align
	Type            Type
	Dereferenceable uint64
	Strings         []StringAttr
}

// Has reports whether any of flags is set.
func (a Attrs) Has(flags Attr) bool { return a.Flags&flags != 0 }

// Lookup returns the value of a string attribute.
func (a Attrs) Lookup(key string) (value string, ok bool) {
	for _, s := range a.Strings {
		if s.Key == key {
			return s.Value, true
		}
	}
	return "", false
}

// An AttrList holds the attributes of a function or of a call. Lists are shared, so none is changed
// in place. A nil list is empty.
type AttrList struct {
	Func, Result Attrs
	Params       []Attrs // may be shorter than the parameters
}

// OfFunc returns the attributes of the function itself.
func (l *AttrList) OfFunc() Attrs {
	if l == nil {
		return Attrs{}
	}
	return l.Func
}

// OfResult returns the attributes of the result.
func (l *AttrList) OfResult() Attrs {
	if l == nil {
		return Attrs{}
	}
	return l.Result
}

// OfParam returns the attributes of parameter i.
func (l *AttrList) OfParam(i int) Attrs {
	if l == nil || i >= len(l.Params) {
		return Attrs{}
	}
	return l.Params[i]
}
