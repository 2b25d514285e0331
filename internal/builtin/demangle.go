// Package builtin reads what a mangled name says and the IR does not: which function it is, which
// integers have a sign, and what pointers point to.
//
// It covers the part of the Itanium scheme that functions at file scope use. Front ends and test
// authors bend that scheme, so it is lenient: it returns what it read before it got lost.
package builtin

import (
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// A Name is a function's name, taken apart.
type Name struct {
	Base     string // the whole name if it is not mangled
	Mangled  bool
	Complete bool   // Params holds every parameter
	Params   []Type // without a result that is passed by pointer, and without "..."
	Result   Type   // only a template states it
}

// A Type is a type in the source language, without its qualifiers.
type Type struct {
	Scalar   ir.Type // of a number, or of a vector's lanes
	Unsigned bool
	Lanes    int          // 0 unless it is a vector
	Name     string       // of a class, or of a handle such as ocl_image2d_ro
	Pointee  *Type        // of a pointer or a reference
	Space    ir.AddrSpace // where a value of this type lives
}

// Param returns parameter i, or the zero Type if the name does not tell.
func (n *Name) Param(i int) Type {
	if i >= len(n.Params) {
		return Type{}
	}
	return n.Params[i]
}

// IsUnsigned reports whether t is an unsigned integer, or holds or points to such.
func (t Type) IsUnsigned() bool { return t.Unsigned || t.Pointee != nil && t.Pointee.IsUnsigned() }

// Demangle takes a name apart. One in a namespace or a class is left whole.
func Demangle(name string) Name {
	rest, ok := strings.CutPrefix(name, "_Z")
	d := demangler{rest: strings.TrimPrefix(rest, "L")}
	base := d.sourceName()
	if !ok || d.lost {
		return Name{Base: name}
	}
	n := Name{Base: base, Mangled: true}
	if d.take("I") {
		d.seen = append(d.seen, Type{Name: base})
		d.templateArgs = d.arguments()
		n.Result = d.typ()
	}
	for d.rest != "" && d.rest[0] != '.' && !d.take("z") {
		t := d.typ()
		if d.lost {
			return n
		}
		if t.Scalar != ir.Void {
			n.Params = append(n.Params, t)
		}
	}
	n.Complete = !d.lost
	return n
}

type demangler struct {
	rest         string
	lost         bool
	depth        int
	seen         []Type // what a substitution may refer to
	templateArgs []Type
}

func (d *demangler) take(prefix string) (ok bool) {
	d.rest, ok = strings.CutPrefix(d.rest, prefix)
	return ok
}

func (d *demangler) giveUp() Type {
	d.lost, d.rest = true, ""
	return Type{}
}

func (d *demangler) number() int {
	end := 0
	for end < len(d.rest) && '0' <= d.rest[end] && d.rest[end] <= '9' {
		end++
	}
	if end == 0 || end > 6 {
		d.giveUp()
		return 0
	}
	n, _ := strconv.Atoi(d.rest[:end])
	d.rest = d.rest[end:]
	return n
}

func (d *demangler) sourceName() string {
	n := d.number()
	if n > len(d.rest) {
		return d.giveUp().Name
	}
	name := d.rest[:n]
	d.rest = d.rest[n:]
	return name
}

// numbers holds the codes of the arithmetic types. A long has 64 bits, as in OpenCL C.
var numbers = [...]struct {
	code     string
	scalar   ir.Type
	unsigned bool
}{
	{"i", ir.I32, false}, {"j", ir.I32, true}, {"f", ir.Float, false}, {"d", ir.Double, false},
	{"c", ir.I8, false}, {"a", ir.I8, false}, {"h", ir.I8, true}, {"s", ir.I16, false}, {"t", ir.I16, true},
	{"l", ir.I64, false}, {"m", ir.I64, true}, {"x", ir.I64, false}, {"y", ir.I64, true},
	{"v", ir.Void, false}, {"b", ir.I1, true}, {"Dh", ir.Half, false}, {"DF16_", ir.Half, false},
	{"DF16b", ir.BFloat, false}, {"u6__bf16", ir.BFloat, false},
}

func (d *demangler) typ() Type {
	if d.depth++; d.depth > ir.MaxDepth || d.rest == "" {
		return d.giveUp()
	}
	defer func() { d.depth-- }()
	for _, n := range numbers {
		if d.take(n.code) {
			return Type{Scalar: n.scalar, Unsigned: n.unsigned}
		}
	}
	if d.take("S") {
		return d.withArguments(d.reference(d.seen, 36))
	}
	t := d.compound()
	d.seen = append(d.seen, t)
	return d.withArguments(t)
}

// compound reads a type that later ones may refer to.
func (d *demangler) compound() Type {
	switch {
	case d.take("P"), d.take("R"), d.take("O"):
		pointee := d.typ()
		return Type{Pointee: &pointee}
	case d.take("Dv"):
		lanes := d.number()
		d.take("_")
		t := d.typ()
		t.Lanes = lanes
		return t
	case d.take("DB"), d.take("DU"):
		d.number()
		d.take("_")
		return Type{Name: "_BitInt"}
	case d.take("U7_Atomic"):
		return d.typ()
	case d.take("T"):
		return d.reference(d.templateArgs, 10)
	case strings.IndexByte("UrVK", d.rest[0]) >= 0:
		return d.qualified()
	}
	return Type{Name: d.sourceName()}
}

func (d *demangler) qualified() Type {
	var space int
	for d.take("U") {
		space, _ = strconv.Atoi(strings.TrimPrefix(d.sourceName(), "AS"))
	}
	d.rest = strings.TrimLeft(d.rest, "rVK")
	t := d.typ()
	t.Space = ir.AddrSpace(space)
	return t
}

// reference reads "_" for the first of types, "0_" for the second, and so on.
func (d *demangler) reference(types []Type, base int) Type {
	digits, rest, ok := strings.Cut(d.rest, "_")
	index := uint64(0)
	if digits != "" {
		n, err := strconv.ParseUint(digits, base, 16)
		index, ok = n+1, ok && err == nil
	}
	if !ok || index >= uint64(len(types)) {
		return d.giveUp()
	}
	d.rest = rest
	return types[index]
}

// withArguments skips the template arguments of a class.
func (d *demangler) withArguments(t Type) Type {
	if t.Name != "" && d.take("I") {
		d.arguments()
		d.seen = append(d.seen, t)
	}
	return t
}

func (d *demangler) arguments() []Type {
	var args []Type
	for !d.lost && !d.take("E") {
		isValue := d.take("L")
		args = append(args, d.typ())
		if isValue {
			_, d.rest, _ = strings.Cut(d.rest, "E")
		}
	}
	return args
}
