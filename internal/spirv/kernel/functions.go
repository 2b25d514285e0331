package kernel

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var functionControls = [...]struct {
	attr    ir.Attr
	control spec.FunctionControl
}{
	{ir.AlwaysInline, spec.FunctionControlInline}, {ir.NoInline, spec.FunctionControlDontInline},
	{ir.ReadOnly, spec.FunctionControlPure}, {ir.ReadNone, spec.FunctionControlConst},
}

var parameterAttributes = [...]struct {
	attr      ir.Attr
	attribute spec.FunctionParameterAttribute
}{
	{ir.ZeroExt, spec.FunctionParameterAttributeZext}, {ir.SignExt, spec.FunctionParameterAttributeSext},
	{ir.ByVal, spec.FunctionParameterAttributeByVal}, {ir.StructRet, spec.FunctionParameterAttributeSret},
	{ir.NoAlias, spec.FunctionParameterAttributeNoAlias}, {ir.NoCapture, spec.FunctionParameterAttributeNoCapture},
	{ir.ReadOnly, spec.FunctionParameterAttributeNoWrite}, {ir.ReadNone, spec.FunctionParameterAttributeNoReadWrite},
}

func (w *worker) function(f *ir.Func) {
	s := w.symbolOf(f.Global)
	w.prepare(f)
	w.pointees.refine(s)
	w.Begin(f)
	w.debug.Begin(s.id, s.IsKernel())
	w.signature = w.Info(s.refined)
	params := w.header(s, func(i int) Word {
		if f.Insts[ir.Param(i)].Type == w.signature.Members[i] {
			return w.ID(ir.Param(i))
		}
		return w.Temp()
	})
	w.Body(func() {
		variables := w.variables()
		for i, id := range params {
			w.debug.Variable(ir.Param(i), id)
			if id != w.ID(ir.Param(i)) {
				w.Bind(ir.Param(i), id, w.signature.Members[i])
			}
		}
		for _, variable := range variables {
			w.bindVariable(variable)
		}
	})
	w.noteAll(withoutRepeats(w.survey.annotations))
}

func (w *worker) prototype(s *symbol) {
	w.Pos = s.Pos
	w.header(s, func(int) Word { return w.Temp() })
	w.Op(spec.OpFunctionEnd)
}

// header emits OpFunction and the parameters, whose ids it takes from newParam and returns.
func (w *worker) header(s *symbol, newParam func(i int) Word) []Word {
	signature := w.Info(s.refined)
	w.computeWith(signature.Elem)
	w.Op(spec.OpFunction, w.Type(signature.Elem), s.id, Word(w.functionControl(s.Attrs.OfFunc())), w.Type(s.refined))
	notes := w.attributeNotes(nil, s.id, s.Attrs.OfResult(), signature.Elem, ir.ZeroExt|ir.SignExt)
	if _, ok := s.Attrs.OfFunc().Lookup("referenced-indirectly"); ok && w.Can(spec.CapabilityIndirectReferencesINTEL) {
		notes = append(notes, module.Decoration(s.id, spec.DecorationReferencedIndirectlyINTEL))
	}
	w.noteAll(w.globalNotes(notes, s, s.id))

	params, decorations := make([]Word, len(signature.Members)), w.Node(s.Metadata.Get("spirv.ParameterDecorations"))
	for i, t := range signature.Members {
		params[i] = newParam(i)
		w.computeWith(t)
		w.Op(spec.OpFunctionParameter, w.Type(t), params[i])
		notes = w.attributeNotes(notes[:0], params[i], s.Attrs.OfParam(i), t, ^ir.Attr(0))
		notes = w.placementNotes(w.argumentNotes(notes, params[i], s, i), params[i], s, i)
		notes = w.vectorAttributeNotes(notes, params[i], s.Attrs.OfParam(i), t)
		w.noteAll(w.listedNotes(notes, params[i], decorations.Item(i)))
	}
	return params
}

func (w *worker) functionControl(attrs ir.Attrs) spec.FunctionControl {
	var control spec.FunctionControl
	for _, row := range functionControls {
		if attrs.Has(row.attr) {
			control |= row.control
		}
	}
	if attrs.Has(ir.OptNone) && w.Can(spec.CapabilityOptNoneEXT) {
		control |= spec.FunctionControlOptNoneEXT
	}
	return control
}

// attributeNotes appends the decorations for those of attrs that are in allowed and suit the type t.
func (w *worker) attributeNotes(notes []module.Inst, id Word, attrs ir.Attrs, t ir.Type, allowed ir.Attr) []module.Inst {
	switch w.Kind(t) {
	case ir.KindInt:
		allowed &= ir.ZeroExt | ir.SignExt
	case ir.KindPointer:
		allowed &^= ir.ZeroExt | ir.SignExt
	default:
		return notes
	}
	for _, row := range parameterAttributes {
		if attrs.Has(row.attr&allowed) && t != ir.I1 {
			notes = append(notes, module.Decoration(id, spec.DecorationFuncParamAttr, Word(row.attribute)))
		}
	}
	if allowed&ir.ByVal == 0 {
		return notes
	}
	if attrs.Align != 0 {
		notes = append(notes, module.Decoration(id, spec.DecorationAlignment, alignment(attrs.Align)))
	}
	if n := attrs.Dereferenceable; n != 0 && n < 1<<32 && w.Floor >= spec.V11 {
		notes = append(notes, module.Decoration(id, spec.DecorationMaxByteOffset, Word(n)))
	}
	return notes
}

// functionID returns the id of a function that is not a builtin. A declaration becomes an import.
func (w *worker) functionID(g *ir.Global) Word {
	s := w.symbolOf(g)
	switch {
	case s.builtin != nil:
		w.Fail("the builtin %s has no address", s.builtin.Base)
	case g.Body != nil || s.used.Load():
	case strings.HasPrefix(g.Name, "llvm.") && !slices.ContainsFunc(w.options.UnknownIntrinsics, func(prefix string) bool {
		return strings.HasPrefix(g.Name, prefix)
	}):
		w.Fail("the intrinsic %s has no meaning in SPIR-V for OpenCL", g.Name)
	default:
		s.used.Store(true)
	}
	return s.id
}

func (w *worker) call(v ir.Value) {
	s := w.callee(w.F, v)
	if s == nil || s.Type != w.F.Call(v).Type {
		w.indirectCall(v)
		return
	}
	if s.builtin != nil {
		s.builtin.Emit(&w.Env, v)
		return
	}
	signature := w.Info(s.refined)
	w.list = w.appendArguments(append(w.list[:0], w.functionID(s.Global)), v, signature)
	w.SetAs(v, signature.Elem, spec.OpFunctionCall, w.list...)
}

func (w *worker) appendArguments(operands []Word, call ir.Value, signature *ir.TypeInfo) []Word {
	args := w.F.CallArgs(call)
	if len(args) > len(signature.Members) {
		diag.Errorf(w.Pos, "this call has variadic arguments, which SPIR-V allows only for printf").
			WithRemedy("give the function a fixed list of parameters").Raise()
	}
	for i, arg := range args {
		operands = append(operands, w.As(arg, signature.Members[i]))
	}
	return operands
}
