// Package syntax parses the tokens of HLSL into a tree. Types are written as expressions are, so
// nothing is parsed twice; the parser only has to know which names are types and which are templates.
//
// Nodes are small and come from slabs. A list is linked through Next.
package syntax

import "github.com/spirea-gpu/spirea/internal/hlsl/token"

// MaxNesting limits the depth of the tree, so that later stages may recurse. A chain of binary
// operators is the exception: it leans left, and may have any length.
const MaxNesting = 500

// maxRungs limits a ladder of else if, which adds to that depth.
const maxRungs = 10_000

// An Expr is an expression or a type.
type Expr struct {
	Kind       ExprKind
	Op         token.Kind
	Qualifiers Qualifiers // of a type
	At         token.Index
	X, Y, Next *Expr
}

// ExprKind classifies expressions. The comments say what X and Y hold.
type ExprKind uint8

// The kinds of expression.
const (
	Name        ExprKind = iota // X::name, or name if X is nil
	Instance                    // X<Y...>
	Root                        // the global namespace, as the X of ::name
	Tag                         // the struct or enum that the declaration before defined
	Unsigned                    // the type that `unsigned` alone is
	Literal                     // the token is a number, a character, a string, true or false
	This                        //
	Prefix                      // Op X
	Postfix                     // X Op
	Binary                      // X Op Y, also for an assignment and a comma
	Conditional                 // X ? Y : Y.Next
	Call                        // X(Y...)
	Index                       // X[Y]; in a type Y may be nil
	Member                      // X.Y, where Y is a Name or an Instance
	Cast                        // (X)Y
	Sizeof                      // sizeof X
	List                        // {Y...}
)

// Len returns the length of the list that starts at e.
func (e *Expr) Len() int {
	n := 0
	for ; e != nil; e = e.Next {
		n++
	}
	return n
}

// A Stmt is a statement.
type Stmt struct {
	Kind             StmtKind
	At               token.Index
	X, Step          *Expr
	Decl             *Decl
	Notes            *Note
	Body, Else, Next *Stmt
}

// StmtKind classifies statements.
type StmtKind uint8

// The kinds of statement. An if, a while or a switch with a Decl declares its condition.
const (
	Block   StmtKind = iota // {Body...}
	Eval                    // X;
	Declare                 // Decl...
	If                      // if (X) Body else Else
	For                     // for (Else X; Step) Body
	While                   // while (X) Body
	Do                      // do Body while (X)
	Switch                  // switch (X) Body
	Case                    // case X:, or default: if X is nil
	Break
	Continue
	Discard
	Return // X may be nil
)

// A Decl declares one name.
type Decl struct {
	Kind      DeclKind
	Modifiers Modifiers
	Name      token.Name // zero if there is none
	At        token.Index

	Type     *Expr // with the declarator's dimensions; a function's result; a base; what `using` names
	Path     *Expr // the name as written, if it has a qualifier or template arguments
	Init     *Expr // also a default argument
	Width    *Expr // of a bit-field
	Members  *Decl // also parameters
	Body     *Stmt
	Template *Template
	Notes    *Note
	Next     *Decl
}

// DeclKind classifies declarations.
type DeclKind uint8

// The kinds of declaration.
const (
	Variable DeclKind = iota // also a field, a parameter, an enumerator and a template's value parameter
	Function
	Typedef
	TypeParameter
	Struct
	Enum
	ConstantBuffer
	TextureBuffer
	Namespace
	UsingNamespace
	UsingName
	Assertion // static_assert(Init, Init.Next)
)

// A Template is the `template <...>` before a declaration.
type Template struct {
	Params *Decl
	Inner  *Template // of a member template that is defined outside its class template
}

// A Note is an attribute in brackets, or what stands after a colon in a declarator.
type Note struct {
	Kind NoteKind
	At   token.Index // the name
	Args *Expr
	Next *Note
}

// NoteKind classifies notes.
type NoteKind uint8

// The kinds of note.
const (
	Attribute        NoteKind = iota
	VulkanAttribute           // [[vk::name]]
	ForeignAttribute          // in any other namespace
	Semantic
	Register
	PackOffset
)
