// Package bitstream is LLVM's container of nested blocks of records, which bitcode and DXIL use.
// It knows nothing of what the records mean. See https://llvm.org/docs/BitCodeFormat.html.
package bitstream

// The abbreviation ids that every block has. Those that it defines follow.
const (
	idEndBlock = iota
	idEnterBlock
	idDefineAbbrev
	idUnabbreviated
	idFirstDefined
)

// The widths in bits of the format's own fields.
const (
	topLevelIDWidth   = 2
	blockIDWidth      = 8  // variable
	newIDWidth        = 4  // variable
	blockLengthWidth  = 32 // counts words
	operandCountWidth = 5  // variable
	literalWidth      = 8  // variable
	encodingWidth     = 3
	fieldWidthWidth   = 5 // variable
	char6Width        = 6
	maxFieldWidth     = 32
	wordBits          = 32
)

// BlockInfoID is the id of the block that defines abbreviations for other blocks.
const BlockInfoID = 0

// codeSetBlockID is the record of that block which says whose abbreviations follow.
const codeSetBlockID = 1

// An encoding says how an abbreviation stores a field.
type encoding uint8

const (
	literal encoding = iota
	fixed
	variable
	array
	char6
	blob
)

const char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

// A field is one operand of an abbreviation.
type field struct {
	encoding encoding
	width    uint8
	value    uint64 // of a literal
}

// An abbrev is the layout of a record: scalars, of which the first is the code, and then perhaps
// an array or a blob.
type abbrev struct {
	scalars  []field
	element  field
	hasArray bool
	hasBlob  bool
}
