package shader

// What reflection sees of a shader that the IR's types do not say: signs, matrices and the names of members.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// withSign returns an integer type, or one made of integers, with signed ones in their place.
func (w *worker) withSign(t ir.Type) ir.Type {
	info := *w.Info(t)
	switch info.Kind {
	case ir.KindInt:
		return w.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: signedInt, Members: []ir.Type{t}})
	case ir.KindVector, ir.KindArray:
		info.Elem = w.withSign(info.Elem)
	}
	return w.Intern(info)
}

func (w *worker) isMatrix(info *ir.TypeInfo) bool {
	column := w.Info(w.withoutStride(info.Elem))
	return info.Kind == ir.KindArray && 2 <= info.Len && info.Len <= 4 && column.Kind == ir.KindVector && w.Kind(column.Elem) == ir.KindFloat
}

func (w *worker) withoutStride(t ir.Type) ir.Type {
	if info := w.Info(t); info.Name == strided {
		return info.Members[0]
	}
	return t
}

func (w *worker) matrixType(columns *ir.TypeInfo) Word {
	return w.Declare(spec.OpTypeMatrix, module.Self, w.Type(w.withoutStride(columns.Elem)), Word(columns.Len))
}

// interfaceType declares the type of an input or an output, as its metadata spells it.
func (w *worker) interfaceType(g *ir.Global, t ir.Type) Word {
	switch info := w.Info(t); {
	case g.Metadata.Get(ir.VariableSigned) != ir.NoMD:
		return w.Type(w.withSign(t))
	case g.Metadata.Get(ir.VariableMatrix) == ir.NoMD || info.Kind != ir.KindArray:
		return w.Type(t)
	case w.isMatrix(info):
		return w.matrixType(info)
	}
	return w.CommonType(t, func(elem ir.Type) Word { return w.interfaceType(g, elem) })
}

// accessSpelled loads from or stores to a variable that is declared with signs or matrices.
func (w *worker) accessSpelled(v ir.Value, ref reference, t ir.Type) {
	switch op, own := w.F.OpOf(v), w.spelling(ref, t); {
	case w.Info(t).IsAggregate() || op > ir.OpStore:
		w.Fail("%v is declared with signs or as a matrix, so it can only be read and written a vector at a time", ref.spelled)
	case op == ir.OpLoad:
		w.Bind(v, w.loadSpelled(ref, t), t)
	default:
		w.Op(spec.OpStore, w.chain(ref, w.Type(own)), w.Bitcast(w.ID(w.F.Args(v)[1]), t, own))
	}
}

// spelling returns the type that a scalar or a vector has in its variable.
func (w *worker) spelling(ref reference, t ir.Type) ir.Type {
	if ref.spelled != nil && ref.spelled.Metadata.Get(ir.VariableSigned) != ir.NoMD {
		return w.withSign(t)
	}
	return t
}

func (w *worker) loadSpelled(ref reference, t ir.Type) Word {
	own := w.spelling(ref, t)
	return w.Bitcast(w.Do(spec.OpLoad, own, w.chain(ref, w.Type(own))), own, t)
}

// matrixIn returns the array of columns that a struct in the regular form wraps, or nil.
func (w *worker) matrixIn(info *ir.TypeInfo) *ir.TypeInfo {
	if !strings.HasPrefix(info.Name, ir.MatrixName) || len(info.Members) != 2 || !w.isMatrix(w.Info(info.Members[1])) {
		return nil
	}
	return w.Info(info.Members[1])
}

// matrixNotes decorates a member that is a matrix, or an array of them.
func (w *worker) matrixNotes(notes []module.Inst, member int, t ir.Type) []module.Inst {
	for w.Kind(t) == ir.KindArray {
		t = w.withoutStride(w.Info(t).Elem)
	}
	if columns := w.matrixIn(w.Info(t)); columns != nil {
		notes = append(notes, memberDecoration(member, spec.DecorationColMajor),
			memberDecoration(member, spec.DecorationMatrixStride, Word(w.layout.Size(columns.Elem))))
	}
	return notes
}

// memberNames names the members of a struct, if the module lists as many names for it.
func (w *worker) memberNames(notes []module.Inst, info *ir.TypeInfo) []module.Inst {
	names := w.Node(w.structNames[info.Name]).Items
	for i := 1; i < len(names) && len(names) == 1+len(info.Members); i++ {
		notes = append(notes, module.Inst{Op: spec.OpMemberName, Operands: module.AppendString([]Word{module.Self, Word(i - 1)}, w.Node(names[i]).Text)})
	}
	return notes
}

// readNotes reads the named metadata that describes buffers.
func (p *Program) readNotes() {
	m := p.source
	for _, md := range m.NamedNodes(ir.BlockLayout) {
		p.scalarLayout, p.relaxedLayout = m.TextItem(md, 0) == "scalar", true
	}
	nodes := m.NamedNodes(ir.MemberNames)
	p.structNames = make(map[string]ir.MD, len(nodes))
	for _, md := range nodes {
		p.structNames[m.TextItem(md, 0)] = md
	}
}

// noteOf returns the metadata of a kind on the string that names a resource.
func (p *Program) noteOf(name ir.Value, kind string) ir.MD {
	if g := p.source.GlobalOf(name); g != nil {
		return g.Metadata.Get(kind)
	}
	return ir.NoMD
}

// applyFormats gives each handle the image format that its name carries. Every handle now has one use.
func (w *worker) applyFormats(f *ir.Func) {
	for v := range f.All() {
		if f.IntrinsicOf(v) != ir.HandleFromBinding {
			continue
		}
		format, stated := w.UintItem(w.noteOf(f.Args(v)[4], ir.ResourceFormat), 0)
		if im, _ := imageOf(w.Context, f.Insts[v].Type); stated && im.isStorage() {
			info := *w.Info(f.Insts[v].Type)
			info.Ints = append(info.Ints[:5:5], uint32(format))
			f.Insts[v].Type = w.Intern(info)
		}
	}
}
