package types

import "strings"

// A Scalar is the type of one component. Of two operands, the greater Scalar is the common one.
type Scalar uint8

// The scalars. A literal without a suffix has 64 bits until its context gives it a type. Half and
// the types of minimum precision have 32 bits; with 16-bit types on, their names mean the real ones.
const (
	NoScalar Scalar = iota
	Bool
	LiteralInt
	Min16Int
	Min16Uint
	Int16
	Uint16
	Int
	Uint
	Int64
	Uint64
	LiteralFloat
	Min16Float
	Float16
	Half
	Float
	Double

	// NumScalars bounds the scalars, for tables indexed by them.
	NumScalars
)

var scalars = [NumScalars]struct {
	name     string
	bits     uint8
	unsigned bool
}{
	{}, {"bool", 32, true}, {"int", 32, false}, {"min16int", 32, false}, {"min16uint", 32, true},
	{"int16_t", 16, false}, {"uint16_t", 16, true}, {"int", 32, false}, {"uint", 32, true},
	{"int64_t", 64, false}, {"uint64_t", 64, true},
	{"float", 32, false}, {"min16float", 32, false}, {"float16_t", 16, false}, {"half", 32, false},
	{"float", 32, false}, {"double", 64, false},
}

func (s Scalar) String() string { return scalars[s].name }

// Bits returns the width of s in memory.
func (s Scalar) Bits() uint32 { return uint32(scalars[s].bits) }

// IsFloat reports whether s is a floating-point type.
func (s Scalar) IsFloat() bool { return s >= LiteralFloat }

// IsInteger reports whether s is an integer type other than bool.
func (s Scalar) IsInteger() bool { return LiteralInt <= s && s <= Uint64 }

// IsUnsigned reports whether s is bool or an integer type without a sign.
func (s Scalar) IsUnsigned() bool { return scalars[s].unsigned }

// IsLiteral reports whether s is the type of a literal without a suffix.
func (s Scalar) IsLiteral() bool { return s == LiteralInt || s == LiteralFloat }

// Concrete returns the type that a literal has where nothing gives it one, and any other as it is.
func (s Scalar) Concrete() Scalar {
	switch s {
	case LiteralInt:
		return Int
	case LiteralFloat:
		return Float
	}
	return s
}

// WithoutSign returns the unsigned integer type as wide as s, or NoScalar if s is no integer.
func (s Scalar) WithoutSign() Scalar {
	switch {
	case !s.IsInteger():
		return NoScalar
	case s.IsUnsigned():
		return s
	}
	return s.Concrete() + 1
}

// Native returns what the name of s means when 16-bit types are on.
func (s Scalar) Native() Scalar {
	switch s {
	case Min16Int:
		return Int16
	case Min16Uint:
		return Uint16
	case Min16Float, Half:
		return Float16
	}
	return s
}

// Common returns the type to which an operator converts operands of two types.
func Common(a, b Scalar) Scalar {
	high, low := max(a, b), min(a, b)
	if high.IsLiteral() && low != NoScalar && !low.IsLiteral() {
		return high.Concrete()
	}
	return high
}

// Of two names that start alike, the longer comes first.
var scalarNames = [...]struct {
	name   string
	scalar Scalar
}{
	{"float16_t", Float16}, {"float32_t", Float}, {"float64_t", Double}, {"float", Float},
	{"uint16_t", Uint16}, {"uint32_t", Uint}, {"uint64_t", Uint64}, {"uint8_t4_packed", Uint}, {"uint", Uint},
	{"int16_t", Int16}, {"int32_t", Int}, {"int64_t", Int64}, {"int8_t4_packed", Uint}, {"int", Int},
	{"bool", Bool}, {"half", Half}, {"double", Double}, {"dword", Uint},
	{"min16float", Min16Float}, {"min10float", Min16Float}, {"min16int", Min16Int}, {"min12int", Min16Int},
	{"min16uint", Min16Uint},
}

// NumericNamed reads a name such as float, uint3 or half4x4. The Scalar is NoScalar for any other.
func NumericNamed(name string) (Scalar, Shape) {
	isCount := func(c byte) bool { return c-'1' < 4 }
	for i := range scalarNames {
		row := &scalarNames[i]
		if row.name[0] != name[0] {
			continue
		}
		switch rest, ok := strings.CutPrefix(name, row.name); {
		case !ok:
		case rest == "":
			return row.scalar, Single
		case len(rest) == 1 && isCount(rest[0]):
			return row.scalar, VectorOf(int(rest[0] - '0'))
		case len(rest) == 3 && isCount(rest[0]) && rest[1] == 'x' && isCount(rest[2]):
			return row.scalar, MatrixOf(int(rest[0]-'0'), int(rest[2]-'0'))
		}
	}
	return NoScalar, Shape{}
}

// Predeclared reports whether the language has a type of this name, and whether a list of template
// arguments may follow the name. The names in the namespace vk are among them.
func Predeclared(name string) (isType, isTemplate bool) {
	switch name {
	case "void", "string", "auto", "RayDesc", "BuiltInTriangleIntersectionAttributes":
		return true, false
	case "vector", "matrix":
		return true, true
	}
	if object := ObjectNamed(name); object != nil {
		return true, object.Class.TakesArguments()
	}
	scalar, _ := NumericNamed(name)
	return scalar != NoScalar, false
}
