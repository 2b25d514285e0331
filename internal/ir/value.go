package ir

// A Value is an operand. Its top two bits say what the rest indexes: an instruction of the current
// function (so f.Insts[v] needs no conversion), a constant, a block, or metadata.
type Value uint32

// None is the absence of a value.
const None Value = 0

const (
	tagShift       = 30
	tagConst Value = 1 << tagShift
	tagBlock Value = 2 << tagShift
	tagMD    Value = 3 << tagShift
	tagMask        = tagMD
)

// IsLocal reports whether v is an instruction or a parameter.
func (v Value) IsLocal() bool { return v-1 < tagConst-1 }

// IsConst reports whether v is a constant, which the address of a global is too.
func (v Value) IsConst() bool { return v&tagMask == tagConst }

// IsBlock reports whether v names a block, in a terminator or a phi.
func (v Value) IsBlock() bool { return v&tagMask == tagBlock }

// IsMD reports whether v is metadata, as an intrinsic may take.
func (v Value) IsMD() bool { return v&tagMask == tagMD }

// Index returns v's number among values of its sort, for dense side tables.
func (v Value) Index() uint32 { return uint32(v &^ tagMask) }

// Block returns the block that v names.
func (v Value) Block() Block { return Block(v.Index()) }

// MD returns the metadata that v names.
func (v Value) MD() MD { return MD(v.Index()) }

// A Block is an index into Func.Blocks.
type Block uint32

// Entry is the block where every function starts. No branch leads to it.
const Entry Block = 0

// Value returns b as an operand.
func (b Block) Value() Value { return Value(b) | tagBlock }

// Value returns md as an operand.
func (md MD) Value() Value { return Value(md) | tagMD }
