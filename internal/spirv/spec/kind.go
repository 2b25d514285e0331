package spec

import (
	"slices"
	"sort"
)

// Kind is a kind of operand.
type Kind uint8

// Category groups kinds of operand by their encoding.
type Category uint8

// The categories.
const (
	ID Category = iota
	Literal
	ValueEnum
	BitEnum
	Composite
)

// KindInfo describes a Kind.
type KindInfo struct {
	Name       string
	Category   Category
	Bases      []Operand   // the parts of a Composite
	Enumerants []Enumerant // in the order of their values
}

// An Enumerant is a value of a ValueEnum, or one bit of a BitEnum.
type Enumerant struct {
	Value      uint32
	Name       string
	Aliases    []string
	Parameters []Operand
	Requirement
}

// Info describes k.
func (k Kind) Info() *KindInfo { return &kinds[k] }

// Valued returns the enumerant of k with a value, or nil.
func (k Kind) Valued(value uint32) *Enumerant {
	all := kinds[k].Enumerants
	i := sort.Search(len(all), func(i int) bool { return all[i].Value >= value }) // by index, since rows are large
	if i == len(all) || all[i].Value != value {
		return nil
	}
	return &all[i]
}

// Named returns the enumerant of k with a name or an alias, or nil.
func (k Kind) Named(name string) *Enumerant {
	all := kinds[k].Enumerants
	for i := range all {
		if e := &all[i]; e.Name == name || slices.Contains(e.Aliases, name) {
			return e
		}
	}
	return nil
}

// Info returns c's row.
func (c Capability) Info() *Enumerant { return KindCapability.Valued(uint32(c)) }

func (c Capability) String() string { return c.Info().Name }

// Implies reports whether a module that declares c has other too.
func (c Capability) Implies(other Capability) bool {
	return c == other || slices.ContainsFunc(c.Info().Capabilities, func(implied Capability) bool {
		return implied.Implies(other)
	})
}
