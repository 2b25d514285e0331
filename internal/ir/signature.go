package ir

// The one reader of IntrinsicInfo.Signature. It checks a call, and finds the types of its overloads.

// Overloads appends the types that are the suffixes of the full name of the intrinsic that v calls.
// misfit is empty if the call fits the signature. Otherwise it says what is expected at place,
// which is 0 for the result, and else counts the arguments from 1.
func (f *Func) Overloads(types []Type, v Value) (overloads []Type, place int, misfit string) {
	signature, args := f.Call(v).Intrinsic.Info().Signature, f.CallArgs(v)
	letters, variadic := signature[2:], signature[len(signature)-1] == '*'
	if variadic {
		letters = letters[:len(letters)-1]
	}
	switch {
	case len(args) < len(letters):
		return types, len(args) + 1, "present"
	case len(args) > len(letters) && !variadic:
		return types, len(letters) + 1, "absent"
	}

	// A letter may refer to an overload that comes later, so the overloads are gathered first.
	first, result := len(types), f.Insts[v].Type
	types = f.appendOverloads(types, signature[0], result)
	for i := range len(letters) {
		types = f.appendOverloads(types, letters[i], f.TypeOf(args[i]))
	}
	if misfit = f.misfit(signature[0], result, v, types[first:]); misfit != "" {
		return types, 0, misfit
	}
	for i := range len(letters) {
		if misfit = f.misfit(letters[i], f.TypeOf(args[i]), args[i], types[first:]); misfit != "" {
			return types, i + 1, misfit
		}
	}
	return types, 0, ""
}

func (c *Context) appendOverloads(types []Type, letter byte, t Type) []Type {
	switch {
	case letter == 'S':
		return append(types, c.Info(t).Members...)
	case 'A' <= letter && letter <= 'Z':
		return append(types, t)
	}
	return types
}

// misfit describes what a letter stands for, or is empty if v, of type t, is such.
func (c *Context) misfit(letter byte, t Type, v Value, overloads []Type) string {
	var fits bool
	var wanted string
	switch letter {
	case 'A':
		fits, wanted = t != Void && t != Metadata, "a value"
	case 'I', 'i':
		fits, wanted = c.ScalarInfo(t).Kind == KindInt, "an integer"
	case 'F', 'f':
		fits, wanted = c.ScalarInfo(t).Kind == KindFloat, "a floating-point number"
	case 'P', 'p':
		fits, wanted = c.ScalarInfo(t).Kind == KindPointer, "a pointer"
	case 'N':
		fits, wanted = c.ScalarInfo(t).Bits > 0, "a number"
	case 'R':
		if members := c.Info(t).Members; c.Kind(t) == KindStruct && len(members) == 2 && members[1] == I32 {
			t = members[0]
		}
		fits, wanted = c.ScalarInfo(t).Bits > 0, "a texel, or a pair of one and an i32"
	case 'T':
		fits, wanted = c.Kind(t) == KindTarget, "a resource"
	case 'V':
		fits, wanted = c.Kind(t) == KindVector, "a vector"
	case 'S':
		fits, wanted = c.Kind(t) == KindStruct && len(c.Info(t).Members) > 0, "a struct"
	case 'k':
		fits, wanted = c.ConstKind(v) == ConstInt, "an integer constant"
	case 'b':
		fits, wanted = t == I1 && c.ConstKind(v) == ConstInt, "true or false"
	default:
		if exact := c.exactType(letter, overloads); t != exact {
			return c.TypeString(exact)
		}
		return ""
	}
	if fits {
		return ""
	}
	return wanted
}

// exactType returns the type of a letter that allows only one.
func (c *Context) exactType(letter byte, overloads []Type) Type {
	switch letter {
	case 'v':
		return Void
	case 'd':
		return Metadata
	case 'c':
		return Token
	case 'w':
		return I32
	case 'x':
		return c.Vector(I32, 4)
	case 'y':
		return I1
	case 'z':
		return Float
	case 'n':
		return c.WithScalar(overloads[0], I32)
	case 'e':
		return c.Scalar(overloads[0])
	case 'm':
		return c.WithScalar(overloads[0], I1)
	case 'o':
		return c.Struct(overloads[0], c.WithScalar(overloads[0], I1))
	case 't':
		return c.Struct(overloads[0], overloads[0])
	}
	return overloads[letter-'0']
}
