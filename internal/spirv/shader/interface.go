package shader

// The inputs and outputs of a stage.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func findDecoration(notes []module.Inst, decoration spec.Decoration) int {
	return slices.IndexFunc(notes, func(note module.Inst) bool {
		return note.Op == spec.OpDecorate && note.Operands[1] == Word(decoration)
	})
}

func (w *worker) interfaceVariable(g *ir.Global, class spec.StorageClass) Word {
	notes := w.listedDecorations(g)
	if i := findDecoration(notes, spec.DecorationBuiltIn); i >= 0 {
		builtIn := spec.BuiltIn(notes[i].Operands[2])
		return w.builtInVariable(builtIn, class, g.Type, slices.Delete(notes, i, i+1))
	}
	w.onlyIn(beforePixels|pixel, "a variable with a location")
	switch {
	case findDecoration(notes, spec.DecorationLocation) < 0:
		diag.Errorf(g.Pos, "%v needs a Location or a BuiltIn in its !spirv.Decorations", g).
			WithRemedy("give it one such as !{!{i32 30, i32 0}}").Raise()
	case holds(w.Context, g.Type, func(info *ir.TypeInfo) bool { return info.Bits < 16 }):
		w.Fail("%v holds a number of less than 16 bits, which an input or an output cannot", g)
	case holds(w.Context, g.Type, is16Bit):
		w.Require("a 16-bit input or output", spec.CapabilityStorageInputOutput16)
	}
	notes = append(w.withFlat(notes, class, g.Type), module.Identity(w.numbers[g]))
	if g.Name != "" {
		notes = append(notes, module.Name(module.Self, g.Name))
	}
	t := w.interfaceType(g, g.Type)
	if slices.Contains(w.perVertex, g) {
		t, notes = w.atVertices(t, notes)
	}
	return w.variable(class, t, 0, notes...)
}

// withFlat adds the decoration that Vulkan demands of a pixel's inputs that cannot be interpolated.
func (w *worker) withFlat(notes []module.Inst, class spec.StorageClass, t ir.Type) []module.Inst {
	isExact := func(info *ir.TypeInfo) bool { return info.Kind == ir.KindInt && info.Bits > 1 || info.Bits == 64 }
	if w.entry != nil && w.entry.stage == pixel && class == spec.StorageClassInput &&
		holds(w.Context, t, isExact) && findDecoration(notes, spec.DecorationFlat) < 0 {
		return append(notes, module.Decoration(module.Self, spec.DecorationFlat))
	}
	return notes
}

// A location is four components of 32 bits, on one side of a stage.
type location struct {
	class         spec.StorageClass
	index, number uint64
}

// checkInterface holds the variables that one entry point uses against each other, and returns the built-in ones.
func (w *worker) checkInterface(variables []*ir.Global) (builtIns []spec.BuiltIn) {
	slices.SortFunc(variables, func(a, b *ir.Global) int { return int(w.numbers[a]) - int(w.numbers[b]) })
	taken, pushes := map[location]uint64{}, false
	for _, g := range slices.Compact(variables) {
		w.Pos = g.Pos
		notes, class := w.listedDecorations(g), w.classOfGlobal(g)
		operand := func(decoration spec.Decoration) uint64 {
			if i := findDecoration(notes, decoration); i >= 0 {
				return uint64(notes[i].Operands[2])
			}
			return 0
		}
		switch {
		case class == spec.StorageClassPushConstant && pushes:
			diag.Errorf(g.Pos, "an entry point can use only one variable of push constants").
				WithRemedy("put them in one struct").Raise()
		case class == spec.StorageClassPushConstant:
			pushes = true
		case findDecoration(notes, spec.DecorationBuiltIn) >= 0:
			builtIns = append(builtIns, spec.BuiltIn(operand(spec.DecorationBuiltIn)))
		default:
			at := location{class, operand(spec.DecorationIndex), operand(spec.DecorationLocation)}
			w.occupy(taken, &at, w.ofOneVertex(g.Type, class, notes), operand(spec.DecorationComponent))
		}
	}
	return builtIns
}

// occupy marks the components that a value of type t takes, and moves at past them.
func (w *worker) occupy(taken map[location]uint64, at *location, t ir.Type, component uint64) {
	const perLocation, maxLocations = 4, 4096
	info := w.Info(t)
	if info.IsAggregate() {
		for i := range min(info.NumParts(), maxLocations+1) {
			w.occupy(taken, at, info.Part(i), component)
		}
		return
	}
	components := uint64(w.Lanes(t)) * uint64(max(w.ScalarInfo(t).Bits/32, 1))
	if component > 0 && component+components > perLocation {
		w.Fail("a %s does not fit a location from component %d", w.TypeString(t), component)
	}
	for mask := uint64(1<<components-1) << component; mask != 0; mask >>= perLocation {
		if len(taken) >= maxLocations {
			w.Fail("this variable is past the limit of %d locations", maxLocations)
		}
		if taken[*at]&mask != 0 {
			w.Fail("another variable has location %d too", at.number)
		}
		taken[*at] |= mask & (1<<perLocation - 1)
		at.number++
	}
}
