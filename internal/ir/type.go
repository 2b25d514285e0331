package ir

import (
	"slices"
	"sync"

	"github.com/spirea-gpu/spirea/internal/intern"
)

// A Type is an index into a Context. Equal types have equal indices.
type Type uint32

// The types that every Context starts with.
const (
	NoType Type = iota
	Void
	Label
	Token
	Metadata
	I1
	I8
	I16
	I32
	I64
	Half
	BFloat
	Float
	Double
	FP128
	X86FP80
	PPCFP128
	Ptr // in address space 0
)

// TypeKind classifies types.
type TypeKind uint8

// The kinds of type.
const (
	KindNone TypeKind = iota
	KindVoid
	KindLabel
	KindToken
	KindMetadata
	KindInt
	KindFloat // the predeclared Type tells formats of one width apart
	KindPointer
	KindVector
	KindArray
	KindStruct
	KindFunc
	KindTarget
)

// AddrSpace is a pointer's address space. Its meaning belongs to the target.
type AddrSpace uint32

// MaxIntBits is the widest integer that LLVM allows.
const MaxIntBits = 1 << 23

// TypeInfo describes a type. It never changes; since pointers are opaque, no type contains itself.
type TypeInfo struct {
	Kind     TypeKind
	Packed   bool      // struct
	Opaque   bool      // struct without a body
	Variadic bool      // function
	Refers   bool      // its values are pointers or handles, or hold any; for a function, those that it takes or gives
	Depth    uint32    // 1 for a type with no parts; readers hold it to MaxDepth
	Bits     uint32    // integer, float
	Space    AddrSpace // pointer
	Elem     Type      // element of a vector or array; result of a function; pointee of a hint
	Len      uint64    // vector, array
	Members  []Type    // struct members; function parameters; type parameters of a target type
	Ints     []uint32  // integer parameters of a target type
	Name     string    // identified struct, target type, float
}

// IsPadding reports whether a type is the gap that clang writes between the members of a constant buffer.
func (t *TypeInfo) IsPadding() bool {
	return t.Kind == KindTarget && len(t.Ints) == 1 && (t.Name == "spirv.Padding" || t.Name == "dx.Padding" || t.Name == Overlap)
}

// Overlap names a padding that goes back: in a packed struct, the next member starts so many bytes
// before the end of the last, in the gap after an array's last element.
const Overlap = "spirv.Overlap"

type typeTable struct {
	keys  intern.Table[Type]
	infos intern.List[*TypeInfo] // by Type
	mu    sync.Mutex             // keeps the two in step
}

func (c *Context) predeclareTypes() {
	c.types.infos.Add(new(TypeInfo))
	for _, info := range [...]TypeInfo{
		{Kind: KindVoid}, {Kind: KindLabel}, {Kind: KindToken}, {Kind: KindMetadata},
		{Kind: KindInt, Bits: 1}, {Kind: KindInt, Bits: 8}, {Kind: KindInt, Bits: 16},
		{Kind: KindInt, Bits: 32}, {Kind: KindInt, Bits: 64},
		{Kind: KindFloat, Bits: 16, Name: "half"}, {Kind: KindFloat, Bits: 16, Name: "bfloat"},
		{Kind: KindFloat, Bits: 32, Name: "float"}, {Kind: KindFloat, Bits: 64, Name: "double"},
		{Kind: KindFloat, Bits: 128, Name: "fp128"}, {Kind: KindFloat, Bits: 80, Name: "x86_fp80"},
		{Kind: KindFloat, Bits: 128, Name: "ppc_fp128"}, {Kind: KindPointer},
	} {
		c.Intern(info)
	}
}

// Intern returns the type that info describes, whose Depth and Refers it works out. Two identified
// structs are one type if both name and body agree.
func (c *Context) Intern(info TypeInfo) Type {
	var buffer [24]Type
	key := append(buffer[:0],
		Type(info.Kind)|bit(info.Packed)<<8|bit(info.Opaque)<<9|bit(info.Variadic)<<10,
		Type(info.Bits)|Type(info.Space), info.Elem, Type(info.Len), Type(info.Len>>32), Type(len(info.Members)))
	key = intern.AppendString(append(key, info.Members...), info.Name)
	for _, n := range info.Ints {
		key = append(key, Type(n))
	}
	if t := c.types.keys.Find(key); t != 0 {
		return Type(t)
	}

	stored := new(TypeInfo)
	*stored = info
	stored.Members, stored.Ints = slices.Clone(info.Members), slices.Clone(info.Ints)
	stored.Depth = c.Info(info.Elem).Depth + 1
	stored.Refers = info.Kind == KindPointer || info.Kind == KindTarget && !info.IsPadding() || c.IsReference(info.Elem)
	for _, member := range info.Members {
		stored.Depth = max(stored.Depth, c.Info(member).Depth+1)
		stored.Refers = stored.Refers || c.IsReference(member)
	}
	c.types.mu.Lock()
	defer c.types.mu.Unlock()
	if c.types.keys.Find(key) == 0 {
		c.types.infos.Add(stored) // First, because adding the key publishes the type.
	}
	return Type(c.types.keys.Add(key))
}

func bit(b bool) Type {
	if b {
		return 1
	}
	return 0
}

// Info describes t.
func (c *Context) Info(t Type) *TypeInfo { return c.types.infos.At(uint32(t)) }

// Kind returns the kind of t.
func (c *Context) Kind(t Type) TypeKind { return c.Info(t).Kind }

// IsReference reports whether values of a type are pointers or handles, or hold any.
func (c *Context) IsReference(t Type) bool { return c.Info(t).Refers }

// NumTypes bounds the types so far, for tables indexed by Type. Other workers may add more.
func (c *Context) NumTypes() int { return c.types.infos.Len() }

// Int returns the integer type of a width.
func (c *Context) Int(bits uint32) Type {
	switch bits {
	case 1:
		return I1
	case 8:
		return I8
	case 16:
		return I16
	case 32:
		return I32
	case 64:
		return I64
	}
	return c.Intern(TypeInfo{Kind: KindInt, Bits: bits})
}

// Pointer returns the pointer type of an address space.
func (c *Context) Pointer(space AddrSpace) Type {
	if space == 0 {
		return Ptr
	}
	return c.Intern(TypeInfo{Kind: KindPointer, Space: space})
}

// TypedPointer returns a pointer with a pointee. It is for hints: no value has such a type.
func (c *Context) TypedPointer(pointee Type, space AddrSpace) Type {
	return c.Intern(TypeInfo{Kind: KindPointer, Space: space, Elem: pointee})
}

// Vector returns <n x elem>.
func (c *Context) Vector(elem Type, n int) Type {
	return c.Intern(TypeInfo{Kind: KindVector, Elem: elem, Len: uint64(n)})
}

// Array returns [n x elem].
func (c *Context) Array(elem Type, n uint64) Type {
	return c.Intern(TypeInfo{Kind: KindArray, Elem: elem, Len: n})
}

// Struct returns the literal struct { members }.
func (c *Context) Struct(members ...Type) Type {
	return c.Intern(TypeInfo{Kind: KindStruct, Members: members})
}

// FuncType returns the type of a function that is not variadic.
func (c *Context) FuncType(result Type, params ...Type) Type {
	return c.Intern(TypeInfo{Kind: KindFunc, Elem: result, Members: params})
}

// Scalar returns the element type of a vector, and any other type as it is.
func (c *Context) Scalar(t Type) Type {
	if info := c.Info(t); info.Kind == KindVector {
		return info.Elem
	}
	return t
}

// ScalarInfo describes Scalar(t).
func (c *Context) ScalarInfo(t Type) *TypeInfo { return c.Info(c.Scalar(t)) }

// Lanes returns the length of a vector, and 1 for any other type.
func (c *Context) Lanes(t Type) int {
	if info := c.Info(t); info.Kind == KindVector {
		return int(info.Len)
	}
	return 1
}

// WithScalar returns scalar in the shape of t: a vector of as many lanes if t is one.
func (c *Context) WithScalar(t, scalar Type) Type {
	if info := c.Info(t); info.Kind == KindVector {
		return c.Vector(scalar, int(info.Len))
	}
	return scalar
}

// IsAggregate reports whether the type is an array or a struct.
func (t *TypeInfo) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// NumParts returns the number of members or elements of a struct, array or vector, and else 0.
func (t *TypeInfo) NumParts() uint64 {
	if t.Kind == KindStruct {
		return uint64(len(t.Members))
	}
	return t.Len
}

// Part returns the type of member or element i. It is NoType if the type has no parts, or is a
// struct without that member; an index past the end of an array or vector is allowed, as in a GEP.
func (t *TypeInfo) Part(i uint64) Type {
	switch {
	case t.Kind == KindArray, t.Kind == KindVector:
		return t.Elem
	case t.Kind == KindStruct && i < uint64(len(t.Members)):
		return t.Members[i]
	}
	return NoType
}
