package spec

import (
	"iter"
	"slices"
	"strings"
)

// Extension is an extension, numbered in the order of the names.
type Extension uint16

func (e Extension) String() string { return extensionNames[e] }

// ExtensionNamed returns the extension with a name.
func ExtensionNamed(name string) (Extension, bool) {
	i, ok := slices.BinarySearch(extensionNames[:], name)
	return Extension(i), ok
}

// Vendor returns the part of the name that follows "SPV_", such as "KHR".
func (e Extension) Vendor() string {
	vendor, _, _ := strings.Cut(strings.TrimPrefix(e.String(), "SPV_"), "_")
	return vendor
}

// Spellings yields the names that e has had, from the oldest, which the most drivers know. Intel's
// extensions have moved to ALTERA and to EXT with their numbers unchanged.
func (e Extension) Spellings() iter.Seq[Extension] {
	return func(yield func(Extension) bool) {
		for _, pair := range renamed {
			if pair[0] == e || pair[1] == e {
				_ = yield(pair[0]) && yield(pair[1])
				return
			}
		}
		yield(e)
	}
}

// An ExtensionSet is a set of extensions. The zero value is empty.
type ExtensionSet [(NumExtensions + 63) / 64]uint64

// Add puts e in the set.
func (s *ExtensionSet) Add(e Extension) { s[e/64] |= 1 << (e % 64) }

// Remove takes e out of the set.
func (s *ExtensionSet) Remove(e Extension) { s[e/64] &^= 1 << (e % 64) }

// Has reports whether the set holds e under that very name.
func (s *ExtensionSet) Has(e Extension) bool { return s[e/64]&(1<<(e%64)) != 0 }

// Find returns the name under which the set holds e.
func (s *ExtensionSet) Find(e Extension) (Extension, bool) {
	for spelling := range e.Spellings() {
		if s.Has(spelling) {
			return spelling, true
		}
	}
	return e, false
}

// All yields the extensions in the order of their names.
func (s *ExtensionSet) All() iter.Seq[Extension] {
	return func(yield func(Extension) bool) {
		for e := range Extension(NumExtensions) {
			if s.Has(e) && !yield(e) {
				return
			}
		}
	}
}
