package opencl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A signature is a builtin's result, a colon, and its parameters, one letter each.
//
//	T  the builtin's generic type: a number or a vector    F  T, made of floats
//	t  T or its scalar, which then fills every lane        Z  T, made of integers
//	s  the scalar of T                                     n  any number or vector
//	I  integers in the shape of T                          i  any integer or boolean
//	J  int in the shape of T, or one int                   v  void
//	p  a pointer to T                                      *  any pointer
//	P  a pointer to int in the shape of T                  _  anything
//	g  image     m  sampler    y  pipe to read     r  reservation
//	e  event     E  clk_event  Y  pipe to write    Q  queue
//	?  the parameters after it are optional                .  any further parameters
type signature string

var handleLetters = [...]string{
	'g': imageType, 'm': samplerType, 'y': pipeType, 'Y': pipeType, 'r': reserveIDType, 'e': eventType, 'E': deviceEventType, 'Q': queueType,
}

// match holds b.Type against the signature, and completes it with what that says of pointers.
// It returns what is wrong, if anything is.
func (b *Builtin) match(c *ir.Context) string {
	if b.signature == "" {
		return ""
	}
	info := *c.Info(b.Type)
	types := append([]ir.Type{info.Elem}, info.Members...)
	letters, open := strings.CutSuffix(strings.Replace(string(b.signature), ":", "", 1), ".")
	required, optional, _ := strings.Cut(letters, "?")
	letters = required + optional
	if len(types) < len(required) || len(types) > len(letters) && !open {
		return wrongCount(len(required)-1, len(letters)-1, len(info.Members))
	}
	letters = letters[:min(len(letters), len(types))]
	if i := strings.IndexAny(letters, "TFZ"); i >= 0 {
		b.generic = types[i]
	}
	for i := range len(letters) {
		refined := b.fit(c, letters[i], types[i])
		if refined == ir.NoType && i == 0 {
			return "cannot return " + c.TypeString(types[i])
		} else if refined == ir.NoType {
			return fmt.Sprintf("cannot take %s as argument %d", c.TypeString(types[i]), i)
		}
		types[i] = refined
	}
	if types[0] != info.Elem || !slices.Equal(types[1:], info.Members) {
		info.Elem, info.Members = types[0], types[1:]
		b.Type = c.Intern(info)
	}
	return ""
}

func wrongCount(least, most, given int) string {
	if least < most {
		return fmt.Sprintf("takes %d to %d arguments, not %d", least, most, given)
	}
	if least == 1 {
		return fmt.Sprintf("takes 1 argument, not %d", given)
	}
	return fmt.Sprintf("takes %d arguments, not %d", least, given)
}

// fit returns t, refined if the letter says more of it, or NoType if it does not fit the letter.
func (b *Builtin) fit(c *ir.Context, letter byte, t ir.Type) ir.Type {
	info, scalar := c.Info(t), c.ScalarInfo(t).Kind
	isNumber := scalar == ir.KindFloat || scalar == ir.KindInt
	var fits bool
	switch letter {
	case 'T':
		fits = t == b.generic && isNumber
	case 'F':
		fits = t == b.generic && scalar == ir.KindFloat
	case 'Z':
		fits = t == b.generic && scalar == ir.KindInt
	case 't':
		fits = t == b.generic || t == c.Scalar(b.generic)
	case 's':
		fits = t == c.Scalar(b.generic)
	case 'I':
		fits = scalar == ir.KindInt && c.Lanes(t) == c.Lanes(b.generic)
	case 'J':
		fits = t == ir.I32 || t == c.WithScalar(b.generic, ir.I32)
	case 'n':
		fits = isNumber
	case 'i':
		fits = info.Kind == ir.KindInt
	case 'v':
		fits = t == ir.Void
	case '_':
		fits = true
	case '*':
		fits = info.Kind == ir.KindPointer
	case 'p':
		return pointerFit(c, info, b.generic)
	case 'P':
		return pointerFit(c, info, c.WithScalar(b.generic, ir.I32))
	default:
		return handleFit(c, letter, t)
	}
	if !fits {
		return ir.NoType
	}
	return t
}

func pointerFit(c *ir.Context, info *ir.TypeInfo, pointee ir.Type) ir.Type {
	if info.Kind != ir.KindPointer {
		return ir.NoType
	}
	return PointerTo(c, pointee, info.Space)
}

func handleFit(c *ir.Context, letter byte, t ir.Type) ir.Type {
	name := handleLetters[letter]
	switch info := c.Info(t); {
	case info.Name == name && info.Kind == ir.KindTarget, name == samplerType && t == ir.I32: // As in SPIR 1.2.
		return t
	case info.Kind != ir.KindPointer:
		return ir.NoType
	case name == imageType: // The argument must tell which.
		return t
	case letter == 'y':
		return handle(c, name, nil, uint32(spec.AccessQualifierReadOnly))
	case letter == 'Y':
		return handle(c, name, nil, uint32(spec.AccessQualifierWriteOnly))
	}
	return handle(c, name, nil)
}
