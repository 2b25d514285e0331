package ir

import "strings"

// An Intrinsic is a function that LLVM defines. A call of one is an OpIntrinsic and needs no
// declaration, so a pass may add one while other workers run. A function whose name starts with
// "llvm." and is in no table stays an ordinary declaration.
type Intrinsic uint16

// IntrinsicInfo is a row of a table of intrinsics.
type IntrinsicInfo struct {
	Name string // without "llvm." and without the suffixes of its overloads

	// Signature is the result, a colon, and the parameters, one letter each. A capital is an
	// overload, whose type is a suffix of the full name; a digit repeats the overload of that number.
	//
	//	A    any type                      v  void
	//	I i  integer, or vector of them    k  integer constant
	//	F f  float, or vector of them      b  i1 constant
	//	P p  pointer, or vector of them    d  metadata
	//	V    vector                        c  token
	//	S    struct; each member is an overload
	//	e    the element of overload 0     m  i1 in the shape of overload 0
	//	o    { overload 0, m }             t  { overload 0, overload 0 }
	//	N    integer or float, or vector    T  target type
	//	w    i32                           n  i32 in the shape of overload 0
	//	y    i1                            x  <4 x i32>
	//	z    float                         *  any further arguments
	//	R    as N, or { N, i32 } to add whether the texel is resident
	Signature string

	Attrs Attr
}

// What an intrinsic does besides giving its result.
const (
	effects = NoUnwind
	reads   = NoUnwind | WillReturn | ReadOnly
	pure    = NoUnwind | WillReturn | ReadNone
)

// Info returns the row of id.
func (id Intrinsic) Info() *IntrinsicInfo {
	if id >= shaderBase {
		return &shaderIntrinsics[id-shaderBase].IntrinsicInfo
	}
	return &generalIntrinsics[id]
}

func (id Intrinsic) String() string { return "llvm." + id.Info().Name }

// IntrinsicNamed returns the intrinsic that a function of this name is, or NotIntrinsic.
// It takes the longest row that the name starts with, provided that only overloads follow.
func IntrinsicNamed(name string) Intrinsic {
	name, ok := strings.CutPrefix(name, "llvm.")
	best := NotIntrinsic
	if !ok {
		return best
	}
	for id := best + 1; id < numGeneralIntrinsics; id++ {
		row := id.Info().Name
		if len(row) > len(best.Info().Name) && isOverloadOf(name, row) {
			best = id
		}
	}
	if best == NotIntrinsic {
		return shaderIntrinsicNamed(name)
	}
	return best
}

// isOverloadSuffix tells ".i32" and ".p0.p1.i64" from the ".element.unordered" of another intrinsic.
func isOverloadSuffix(suffix string) bool {
	first, ok := strings.CutPrefix(suffix, ".")
	if !ok {
		return suffix == ""
	}
	first, _, _ = strings.Cut(first, ".")
	return strings.ContainsAny(first, "0123456789_") || first == "bfloat" || first == "tspirv" || first == "tdx"
}
