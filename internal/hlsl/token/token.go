// Package token holds the tokens of HLSL, the names in them, and the diagnostics that point at them.
package token

import "github.com/spirea-gpu/spirea/internal/diag"

// A Token is one word or sign.
type Token struct {
	Kind   Kind
	Flags  Flags
	Name   Name     // the text, unless the Kind fixes it
	Pos    diag.Pos // where it is spelled
	Origin Origin   // the expansion of a macro that it comes from
}

// Flags say what surrounds a token.
type Flags uint8

// The flags.
const (
	StartsLine Flags = 1 << iota
	AfterSpace
	Painted // names a macro that must not be expanded again

	// What `#pragma pack_matrix` last said.
	PackRows
	PackColumns
)

// Kind classifies tokens.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	Number
	String
	Char
	Stray  // a byte that starts no token
	Pragma // a whole line, kept only for printing

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Comma
	Semicolon
	Colon
	Scope
	Question
	Dot
	Ellipsis
	Hash
	HashHash
	Not
	Tilde
	Increment
	Decrement
	Arrow

	AndAnd
	OrOr
	Equal
	NotEqual
	Less
	Greater
	LessEqual
	GreaterEqual

	Plus // Each of these has its assignment, in the same order.
	Minus
	Star
	Slash
	Percent
	And
	Or
	Xor
	Shl
	Shr

	Assign
	PlusAssign
	MinusAssign
	StarAssign
	SlashAssign
	PercentAssign
	AndAssign
	OrAssign
	XorAssign
	ShlAssign
	ShrAssign

	Ident // and after it the keywords, which the preprocessor takes for names too
	Break
	Case
	CBuffer
	Class
	Continue
	Default
	Discard
	Do
	Else
	Enum
	False
	For
	If
	Interface
	Namespace
	Operator
	Return
	Sizeof
	Struct
	Switch
	TBuffer
	Template
	This
	True
	Typedef
	Typename
	Using
	While

	numKinds
)

var spellings = [numKinds]string{
	"the end of the file", "a number", "a string", "a character", "a stray character", "a pragma",
	"(", ")", "[", "]", "{", "}", ",", ";", ":", "::", "?", ".", "...", "#", "##", "!", "~", "++", "--", "->",
	"&&", "||", "==", "!=", "<", ">", "<=", ">=",
	"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>",
	"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
	"a name", "break", "case", "cbuffer", "class", "continue", "default", "discard", "do", "else", "enum", "false",
	"for", "if", "interface", "namespace", "operator", "return", "sizeof", "struct", "switch", "tbuffer",
	"template", "this", "true", "typedef", "typename", "using", "while",
}

func (k Kind) String() string { return spellings[k] }

// IsWord reports whether k is a name or a keyword.
func (k Kind) IsWord() bool { return k >= Ident }

// IsAssignment reports whether k is = or an operator joined with it.
func (k Kind) IsAssignment() bool { return Assign <= k && k <= ShrAssign }

// IsComparison reports whether k compares two values.
func (k Kind) IsComparison() bool { return Equal <= k && k <= GreaterEqual }

// Operation returns the operator in an assignment such as +=.
func (k Kind) Operation() Kind { return k - PlusAssign + Plus }

var precedences = [numKinds]uint8{
	OrOr: 1, AndAnd: 2, Or: 3, Xor: 4, And: 5, Equal: 6, NotEqual: 6,
	Less: 7, Greater: 7, LessEqual: 7, GreaterEqual: 7, Shl: 8, Shr: 8,
	Plus: 9, Minus: 9, Star: 10, Slash: 10, Percent: 10,
}

// Precedence says how tightly a binary operator binds, from 1. It is 0 for any other token.
func (k Kind) Precedence() int { return int(precedences[k]) }

// Sign returns the longest operator or punctuation that text starts with, and its length.
func Sign(text string) (Kind, int) {
	kind := firstSigns[text[0]]
	if kind == EOF {
		return Stray, 1
	}
	if len(text) == 1 || firstSigns[text[1]] == EOF || kind <= Semicolon {
		return kind, 1
	}
	for longer := Scope; longer < Ident; longer++ {
		s := spellings[longer]
		if s[0] == text[0] && len(s) > len(spellings[kind]) && len(text) >= len(s) && text[:len(s)] == s {
			kind = longer
		}
	}
	return kind, len(spellings[kind])
}

var firstSigns = [256]Kind{
	'(': LParen, ')': RParen, '[': LBracket, ']': RBracket, '{': LBrace, '}': RBrace, ',': Comma, ';': Semicolon,
	':': Colon, '?': Question, '.': Dot, '#': Hash, '!': Not, '~': Tilde, '<': Less, '>': Greater, '+': Plus,
	'-': Minus, '*': Star, '/': Slash, '%': Percent, '&': And, '|': Or, '^': Xor, '=': Assign,
}
