package shader

// Reading an input of a pixel elsewhere than at its centre. The intrinsics take the value of the
// input, so each follows its operand back to the loads and reads those anew.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const verticesOfTriangle = 3

// inputOf returns the input that v loads from, or nil.
func (w *worker) inputOf(f *ir.Func, v ir.Value) *ir.Global {
	if f.OpOf(v) != ir.OpLoad {
		return nil
	}
	pointer := f.Args(v)[0]
	if f.OpOf(pointer) == ir.OpGEP {
		pointer = f.Args(pointer)[0]
	}
	if g := f.GlobalOf(pointer); g != nil && w.classOfGlobal(g) == spec.StorageClassInput {
		return g
	}
	return nil
}

func onlyMovesLanes(op ir.Op) bool { return ir.OpExtractElement <= op && op <= ir.OpShuffleVector }

// findPerVertex notes the inputs that are read at a vertex. Those are declared as arrays.
func (w *worker) findPerVertex(f *ir.Func) {
	var visit func(v ir.Value, depth int)
	visit = func(v ir.Value, depth int) {
		if g := w.inputOf(f, v); g != nil {
			w.perVertex = append(w.perVertex, g)
		} else if onlyMovesLanes(f.OpOf(v)) && depth > 0 {
			visit(f.Args(v)[0], depth-1)
			visit(f.Args(v)[1], depth-1)
		}
	}
	for v := range f.All() {
		if f.IntrinsicOf(v) == ir.AttributeAtVertex {
			visit(f.Args(v)[0], farthestInput)
		}
	}
}

// farthestInput limits the moves of lanes between an input and the intrinsic that reads it again.
const farthestInput = 10

// atVertices makes the declaration of an input one of the array of its values at the vertices.
func (w *worker) atVertices(t Word, notes []module.Inst) (Word, []module.Inst) {
	if i := findDecoration(notes, spec.DecorationFlat); i >= 0 {
		notes = slices.Delete(notes, i, i+1)
	}
	return w.Declare(spec.OpTypeArray, module.Self, t, w.U32(verticesOfTriangle)), append(notes, module.Decoration(module.Self, spec.DecorationPerVertexKHR))
}

func evaluate(w *worker, c call) {
	w.onlyIn(pixel, c.id)
	w.Bind(c.v, w.evaluateAgain(c, c.args[0], farthestInput), c.t)
}

func (w *worker) evaluateAgain(c call, v ir.Value, depth int) Word {
	t, op := w.TypeOf(v), w.F.OpOf(v)
	switch {
	case v.IsConst():
		return w.ID(v)
	case w.inputOf(w.F, v) != nil:
		return w.readInput(c, w.reference(w.F.Args(v)[0]), t)
	case !onlyMovesLanes(op) || depth == 0:
		w.Fail("this reads an input of the shader again, and its operand is not one")
	}
	args := w.F.Args(v)
	x, y := w.evaluateAgain(c, args[0], depth-1), w.ID(args[1])
	if op == ir.OpExtractElement {
		return w.Do(spec.OpVectorExtractDynamic, t, x, y)
	}
	if y = w.evaluateAgain(c, args[1], depth-1); op == ir.OpInsertElement {
		return w.Do(spec.OpVectorInsertDynamic, t, x, y, w.ID(args[2]))
	}
	operands := []Word{x, y}
	for i := range w.Lanes(t) {
		lane, _ := w.Uint(w.Part(args[2], uint64(i)))
		operands = append(operands, Word(lane))
	}
	return w.Do(spec.OpVectorShuffle, t, operands...)
}

func (w *worker) readInput(c call, ref reference, t ir.Type) Word {
	if c.id == ir.AttributeAtVertex {
		ref.indices[0] = w.ID(c.args[1])
		return w.loadSpelled(ref, t)
	}
	w.Require(c.id.String(), spec.CapabilityInterpolationFunction)
	if w.Scalar(t) != ir.Float {
		w.Fail("only floats of 32 bits can be interpolated")
	}
	return w.glsl(spec.ExtOp(c.code), t, w.ids([]Word{w.chain(ref, w.Type(t))}, c.args[1:])...)
}

func evaluates(c ir.Call) bool {
	return ir.EvaluateAtCentroid <= c.Intrinsic && c.Intrinsic <= ir.AttributeAtVertex
}
