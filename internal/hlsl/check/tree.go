// The checked program: every name is resolved, every conversion is stated, and templates are gone.

package check

import (
	"math"

	"github.com/spirea-gpu/spirea/internal/hlsl/syntax"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

// A Program is a translation unit that has no mistakes.
type Program struct {
	types.Table
	Vars    []*Var  // by ID
	Funcs   []*Func // by ID
	Globals []*Var  // what lives outside functions, in the order of declaration
	Precise bool    // something is declared precise
}

// A Var is a variable or a parameter. A cbuffer is one variable, of type ConstantBuffer.
type Var struct {
	Name      string
	Type      *types.Type
	Init      *Expr
	Attrs     types.Attrs
	ID        int
	At        token.Index
	Modifiers syntax.Modifiers
	Storage   Storage
	Format    types.Format

	Mutated bool // it may change after its declaration
	Atomic  bool // an atomic operation may reach it, so a copy will not do
}

// Storage says where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	Local Storage = iota
	Parameter
	Static
	StaticLocal // initialized when control first reaches it
	Shared
	Resource // an object that the application binds, or an array or a struct of them
	PushConstant
	SpecConstant
)

// A Func is a function or a method.
type Func struct {
	Name   string
	Result *types.Type
	Format types.Format
	This   *Var // nil unless it is a method that has an object
	Params []*Var
	Body   *Stmt // nil if it is only declared
	Attrs  types.Attrs
	ID     int
	At     token.Index

	IsGlobal bool // in the global namespace, and no template

	decl     *syntax.Decl // with the default arguments
	body     *syntax.Decl // the definition, until it is checked
	scope    *scope       // where the body's names are looked up
	overload *Func        // the next of this name
	calls    []call
	depth    int // of the instantiations that led here
	queued   bool
	returns  bool // its body has a return statement
}

type call struct {
	callee *Func
	at     token.Index
}

// An Expr is a value or a place. A list is linked through Next.
type Expr struct {
	Op         Op
	Operator   token.Kind
	At         token.Index
	Type       *types.Type
	X, Y, Next *Expr
	N          uint64
}

// Op is the operation of an expression. The comments say what X, Y and N hold.
type Op uint8

// The operations.
const (
	Absent    Op = iota // an argument of an intrinsic that is left out; or a new RayQuery
	Const               // a scalar; N is an integer extended to 64 bits, or the bits of a float64
	Text                // the token is a string
	Variable            // N is the ID
	Field               // X.Fields[N]
	Index               // X[Y], of an array, a vector or a matrix
	Swizzle             // of X; N has four bits for each component, which counts along the rows
	Element             // X[Y] of a resource; Y.Next is the level or the sample, if one is given
	Content             // what the ConstantBuffer or the pointer X holds
	FromHeap            // the descriptor X of a heap; N is 1 for that of samplers
	Convert             // X to a numeric type, by truncating or repeating; a pointer; or void
	Fill                // an aggregate with the scalar X in every component
	Compose             // from the components of the list X, which may have more
	Unary               // Operator X
	Binary              // X Operator Y, of one type; both are evaluated
	Logical             // X && Y or X || Y, where X may decide
	Comma               // X, Y
	Choose              // X ? Y : Y.Next, of which one is evaluated
	Select              // X ? Y : Y.Next for each component
	Assign              // X = Y
	Update              // X Operator= Y, computed in the type of Y; if N is 1, it gives the old value
	Call                // function N with the list X, which starts with the object of a method
	Intrinsic           // row N of the library with the list X; Y is the object of a method
	Output              // the place X, where an intrinsic writes a value of this type
	Reference           // the place X, which an intrinsic takes itself
)

// Float returns the value of a Const of a floating-point type.
func (e *Expr) Float() float64 { return math.Float64frombits(e.N) }

// Lane returns component i of a Swizzle.
func (e *Expr) Lane(i int) int { return int(e.N >> (4 * i) & 15) }

// A Stmt is a statement, with the kinds and fields of syntax.Stmt. X of a Case is a Const.
type Stmt struct {
	Kind             syntax.StmtKind
	At               token.Index
	X, Step          *Expr
	Var              *Var // of a Declare
	Hint             *types.Attr
	Body, Else, Next *Stmt
}
