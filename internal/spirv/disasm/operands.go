// Operands: by the layout that the grammar gives, or that an earlier operand selects.

package disasm

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// inputs prints what follows the result, and notes what later instructions depend on.
func (p *printer) inputs(layout []spec.Operand, resultType, result uint32) {
	all := p.rest
	switch p.op {
	case spec.OpConstant, spec.OpSpecConstant:
		p.number(p.numbers.of(resultType), p.rest.len())
	case spec.OpSwitch:
		p.switchOperands()
	case spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
		p.extended()
	case spec.OpSpecConstantOp:
		p.specConstantOp()
	case spec.OpExtInstImport:
		name := p.takeString()
		p.quoted(name)
		if i := slices.IndexFunc(spec.ExtendedSets[:], func(s *spec.Set) bool { return s.Name == string(name) }); i >= 0 {
			p.sets[result] = spec.ExtendedSets[i]
		}
	case spec.OpTypeInt, spec.OpTypeFloat:
		p.operands(layout)
		p.numbers.set(result, declaredNumber(p.op, all))
	default:
		p.operands(layout)
	}
}

func (p *printer) operands(layout []spec.Operand) {
	for _, operand := range layout {
		if operand.Quantifier == spec.One && !p.raw || len(p.rest) > 0 {
			p.operand(operand.Kind)
		}
		for operand.Quantifier == spec.Variadic && len(p.rest) > 0 {
			p.operand(operand.Kind)
		}
	}
}

func (p *printer) operand(kind spec.Kind) {
	switch info := kind.Info(); {
	case info.Category == spec.ID:
		p.decimal(" %", p.take())
	case info.Category == spec.Composite:
		p.operands(info.Bases)
	case info.Category == spec.ValueEnum:
		p.enumerant(kind)
	case info.Category == spec.BitEnum:
		p.mask(kind)
	case kind == spec.KindLiteralString:
		p.quoted(p.takeString())
	case kind == spec.KindLiteralFloat:
		p.number(numberType{binary32, 32}, 1)
	default:
		p.decimal(" ", p.take())
	}
}

// need fails unless the instruction has so many more words.
func (p *printer) need(count int) {
	if p.rest.len() < count {
		p.fail("lacks an operand")
	}
}

func (p *printer) take() uint32 {
	p.need(1)
	word := p.rest.at(0)
	p.rest = p.rest.from(1)
	return word
}

func (p *printer) takeString() []byte {
	text, _, ended := bytes.Cut(p.rest, []byte{0})
	if !ended {
		p.fail("has a string with no end")
	}
	p.rest = p.rest.from(len(text)/4 + 1)
	return text
}

// quoted prints a string. The syntax has no escapes but for these two, and takes any other byte as it is.
func (p *printer) quoted(text []byte) {
	p.out = append(p.out, ` "`...)
	for _, c := range text {
		if c == '"' || c == '\\' {
			p.out = append(p.out, '\\')
		}
		p.out = append(p.out, c)
	}
	p.out = append(p.out, '"')
}

// unknown prints a number that has no name, and the words after it, whose layout may depend on it.
func (p *printer) unknown(word uint32) {
	p.decimal(" !", word)
	p.rawWords(p.rest.len())
}

func (p *printer) rawWords(count int) {
	for range count {
		p.decimal(" !", p.take())
	}
	p.raw = true
}

func (p *printer) enumerant(kind spec.Kind) {
	value := p.take()
	e := kind.Valued(value)
	if e == nil {
		p.unknown(value)
		return
	}
	p.name(p.spelling(e.Name, e.Aliases, &e.Requirement))
	p.operands(e.Parameters)
}

// mask prints the names of the bits, then the parameters of each, from the lowest bit.
func (p *printer) mask(kind spec.Kind) {
	mask := p.rest
	value := p.take()
	if value == 0 {
		p.rest = mask
		p.enumerant(kind)
		return
	}
	set := make([]*spec.Enumerant, 0, 32)
	for left := value; left != 0; left &= left - 1 {
		e := kind.Valued(left & -left)
		if e == nil {
			p.unknown(value)
			return
		}
		set = append(set, e)
	}
	separator := byte(' ')
	for _, e := range set {
		p.out = append(append(p.out, separator), p.spelling(e.Name, e.Aliases, &e.Requirement)...)
		separator = '|'
	}
	for _, e := range set {
		p.operands(e.Parameters)
	}
}

// switchOperands prints the cases by the type of the selector.
func (p *printer) switchOperands() {
	selector := p.take()
	p.decimal(" %", selector)
	p.decimal(" %", p.take())
	t := p.numbers.of(selector)
	for len(p.rest) > 0 && t.width > 0 {
		p.number(t, t.words())
		p.decimal(" %", p.take())
	}
}

func (p *printer) extended() {
	set, number := p.take(), p.take()
	p.decimal(" %", set)
	if row := numbered(p.sets[set], number); row != nil {
		p.name(row.Name)
		p.operands(row.Operands)
		return
	}
	p.decimal(" !", number)
	p.operands([]spec.Operand{{Kind: spec.KindIdRef, Quantifier: spec.Variadic}})
}

func (p *printer) specConstantOp() {
	number := p.take()
	row := numbered(&spec.Core, number)
	if row == nil {
		p.unknown(number)
		return
	}
	p.name(strings.TrimPrefix(row.Name, "Op"))
	p.operands(row.Inputs())
}

func numbered(set *spec.Set, number uint32) *spec.Instruction {
	if set == nil || number > math.MaxUint16 {
		return nil
	}
	return set.Numbered(uint16(number))
}

// spelling returns the name that ends with the vendor of the extension through which the module has
// something, or else its present name.
func (p *printer) spelling(name string, aliases []string, requirement *spec.Requirement) string {
	if len(aliases) == 0 {
		return name
	}
	if vendor := p.vendor(requirement); vendor != "" && !strings.HasSuffix(name, vendor) {
		for _, alias := range aliases {
			if strings.HasSuffix(alias, vendor) {
				return alias
			}
		}
	}
	return name
}

func (p *printer) vendor(requirement *spec.Requirement) string {
	for _, e := range requirement.Extensions {
		if declared, ok := p.extensions.Find(e); ok {
			return declared.Vendor()
		}
	}
	for _, c := range requirement.Capabilities {
		if vendor := p.vendor(&c.Info().Requirement); vendor != "" {
			return vendor
		}
	}
	return ""
}
