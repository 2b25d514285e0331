package syntax

// Modifiers are the words that stand before or after the type in a declaration.
type Modifiers uint32

// Qualifiers are the Modifiers that belong to the type.
type Qualifiers uint16

// The modifiers, with the qualifiers first.
const (
	Const Modifiers = 1 << iota
	RowMajor
	ColumnMajor
	UNorm
	SNorm
	NoSign
	Precise
	Coherent

	Static
	Extern
	Uniform
	GroupShared
	Export
	In
	Out
	Linear
	Centroid
	NoInterpolation
	NoPerspective
	Sample
	Point
	Line
	Triangle
	LineAdjacency
	TriangleAdjacency
	MeshOutput
	Ignored // inline, volatile and the like

	Complete // a struct or an enum with a body
	Scoped   // enum class

	ofType   = Static - 1
	reserved = Const | NoSign | Static | In | Out | Uniform | Extern | GroupShared // these name nothing else
)

// Has reports whether any of these modifiers is there.
func (m Modifiers) Has(some Modifiers) bool { return m&some != 0 }

// Has reports whether any of these modifiers is there.
func (q Qualifiers) Has(some Modifiers) bool { return Modifiers(q).Has(some) }

// Most of these may also name a variable, so a word is a modifier only where another word follows.
var modifierWords = [...]struct {
	word     string
	modifier Modifiers
}{
	{"const", Const}, {"row_major", RowMajor}, {"column_major", ColumnMajor}, {"unorm", UNorm}, {"snorm", SNorm},
	{"unsigned", NoSign}, {"precise", Precise}, {"globallycoherent", Coherent}, {"reordercoherent", Coherent},
	{"static", Static}, {"extern", Extern}, {"uniform", Uniform}, {"groupshared", GroupShared}, {"export", Export},
	{"in", In}, {"out", Out}, {"inout", In | Out},
	{"linear", Linear}, {"centroid", Centroid}, {"nointerpolation", NoInterpolation},
	{"noperspective", NoPerspective}, {"sample", Sample},
	{"point", Point}, {"line", Line}, {"triangle", Triangle}, {"lineadj", LineAdjacency}, {"triangleadj", TriangleAdjacency},
	{"vertices", MeshOutput}, {"indices", MeshOutput}, {"primitives", MeshOutput}, {"payload", MeshOutput},
	{"inline", Ignored}, {"volatile", Ignored}, {"shared", Ignored}, {"center", Ignored}, {"constexpr", Const},
}

// String returns the word of the first modifier.
func (m Modifiers) String() string {
	for _, row := range modifierWords {
		if m.Has(row.modifier) {
			return row.word
		}
	}
	return ""
}

func modifierNamed(word string) Modifiers {
	for i := range modifierWords {
		if row := &modifierWords[i]; row.word[0] == word[0] && row.word == word {
			return row.modifier
		}
	}
	return 0
}
