// The extensions that each target supports, and those that a compilation allows.

package spirea

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/suggest"
)

// An Extension is a SPIR-V extension that spirea can emit.
type Extension struct {
	Name    string // the first that it had, which the most drivers know
	Alias   string // its name under a later vendor, or empty
	Summary string
}

// Extensions returns those that spirea supports for a target, in the order of their names.
// For DefaultTarget it returns those of all targets.
func Extensions(target Target) []Extension {
	var list []Extension
	for _, b := range backEnds {
		if target != DefaultTarget && target != b.target {
			continue
		}
		for e, summary := range b.extensions {
			names := slices.Collect(e.Spellings())
			row := Extension{Name: names[0].String(), Summary: summary}
			if len(names) > 1 {
				row.Alias = names[1].String()
			}
			list = append(list, row)
		}
	}
	slices.SortStableFunc(list, func(a, b Extension) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(list, func(a, b Extension) bool { return a.Name == b.Name })
}

// An extensionChoice is Options.Extensions, read before the target is known. A name outranks
// "all" and "khr" wherever it stands, as in llc, except that "-all" starts afresh.
type extensionChoice struct {
	on, off         spec.ExtensionSet
	khronos, others bool // whether all such are on
}

func (c *extensionChoice) add(item string) {
	name, off := strings.CutPrefix(item, "-")
	if !off {
		name = strings.TrimPrefix(name, "+")
	}
	switch {
	case name == "all" && off:
		*c = extensionChoice{}
	case name == "all":
		c.khronos, c.others = true, true
	case name == "khr":
		c.khronos = !off
	case off:
		e := extensionNamed(name)
		c.on.Remove(e)
		c.off.Add(e)
	default:
		c.on.Add(extensionNamed(name))
	}
}

// onlyByName holds what "all" and "khr" leave out. These would change nearly every module, which few
// drivers would then take.
var onlyByName = [...]spec.Extension{spec.KHRUntypedPointers, spec.KHRPoisonFreeze}

// allowed returns what the choice means for a back end.
func (c *extensionChoice) allowed(b *backEnd) spec.ExtensionSet {
	set := c.on
	if set.Has(spec.EXTShaderAtomicFloat16Add) { // It only adds a type to the other's instruction.
		set.Add(spec.EXTShaderAtomicFloatAdd)
	}
	if !c.khronos && !c.others {
		return set
	}
	for e := range b.extensions {
		_, named := c.on.Find(e)
		_, barred := c.off.Find(e)
		if isKhronos := e.Vendor() == "KHR"; !named && !barred && !slices.Contains(onlyByName[:], e) && (isKhronos && c.khronos || !isKhronos && c.others) {
			set.Add(slices.Collect(e.Spellings())[0])
		}
	}
	return set
}

// extensionNamed takes every name of the grammar. To allow one that spirea never emits does no
// harm, and lets a program pass on the list that its device reports.
func extensionNamed(name string) spec.Extension {
	e, ok := spec.ExtensionNamed(name)
	if !ok {
		names := []string{"all", "khr"}
		for e := range spec.Extension(spec.NumExtensions) {
			names = append(names, e.String())
		}
		failUnknown("SPIR-V extension", name, names, `choose from the list of "spirea extensions"`)
	}
	return e
}

// failUnknown refuses a word that is none of the names. The remedy is the nearest name, if one is near.
func failUnknown(what, word string, names []string, remedy string) {
	if nearest, ok := suggest.Nearest(word, names); ok {
		remedy = "write " + nearest
	}
	diag.Errorf(diag.NoPos, "unknown %s %q", what, word).WithRemedy("%s", remedy).Raise()
}
