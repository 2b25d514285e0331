package bitstream

// A Cursor steps over every inner block by its stated length and hands out a Block, which any cursor
// may read at any later time. That is how a reader skips blocks, reorders them and reads them in
// parallel. Faults of the input are raised through package diag.

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"unsafe"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// A Code says what a record is, within its kind of block.
type Code uint32

// InnerBlock is the Code of a block within a block, which is then in Cursor.Block.
const InnerBlock Code = math.MaxUint32

// A Block is the place of a block in the stream.
type Block struct {
	ID         uint64
	start, end uint64 // in bits
	idWidth    uint8
}

// Bytes returns the size of the block's content, which is within the stream.
func (b Block) Bytes() int { return int((b.end - b.start) / 8) }

// A Blob is the bytes at the end of a record.
type Blob struct {
	Data   string
	Offset int // of Data in the stream
}

// A Cursor reads records. Its exported fields describe the current one, until the next is read.
type Cursor struct {
	Ops   []uint64 // the operands
	Blob  Blob     // of the last record that had one
	Block Block    // the last inner block

	place
	taken  int      // how many operands Take has been asked for
	start  uint64   // the bit where the current record starts
	fields []uint64 // the code and the operands

	stream string
	data   []byte // the same bytes, never written
	base   diag.Pos
	shared [][]abbrev // by block id
}

// place is the progress in one block.
type place struct {
	bit, end uint64
	idWidth  uint8
	abbrevs  []abbrev
}

// NewCursor returns a cursor for a stream that starts, with its four bytes of magic, at base.
func NewCursor(stream string, base diag.Pos) Cursor {
	// A window is one load from a slice of bytes; from a string it would be too costly to inline.
	data := unsafe.Slice(unsafe.StringData(stream), len(stream))
	return Cursor{stream: stream, data: data, base: base}
}

// Fork returns a cursor for the same stream that another goroutine may use.
func (c *Cursor) Fork() Cursor {
	return Cursor{stream: c.stream, data: c.data, base: c.base, shared: c.shared}
}

// Pos returns the position of the byte in which the current record starts.
func (c *Cursor) Pos() diag.Pos { return c.base + diag.Pos(c.start/8) }

// Malformed fails at the current record.
func (c *Cursor) Malformed(format string, args ...any) { c.MalformedAt(c.Pos(), format, args...) }

// MalformedAt fails at a record that was read earlier.
func (c *Cursor) MalformedAt(pos diag.Pos, format string, args ...any) {
	diag.Fail(pos, "malformed bitcode at byte %d: %s", pos-c.base, fmt.Sprintf(format, args...))
}

// Truncated fails because the stream ends before something does.
func (c *Cursor) Truncated(before string) {
	diag.Errorf(c.base+diag.Pos(len(c.stream)), "truncated bitcode: it ends after %d bytes, before %s", len(c.stream), before).
		WithRemedy("make or copy the file again").Raise()
}

// TopLevel yields the outermost blocks. It ends at what is not a block, as archives add padding.
func (c *Cursor) TopLevel() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		const headerBits = 2 * wordBits
		c.place = place{bit: wordBits, end: 8 * uint64(len(c.data))}
		for c.start = c.bit; c.bit+headerBits <= c.end && c.fixed(topLevelIDWidth) == idEnterBlock; c.start = c.bit {
			if c.skipBlock(); c.bit > c.end {
				c.Truncated(fmt.Sprintf("the end of a block at byte %d", c.bit/8))
			}
			if !yield(c.Block) {
				return
			}
		}
	}
}

// Records yields the code of each record and inner block of b. Calls may nest.
func (c *Cursor) Records(b Block) iter.Seq[Code] {
	return func(yield func(Code) bool) {
		outer := c.open(b)
		for {
			if code, more := c.next(); !more || !yield(code) {
				break
			}
		}
		c.place = outer
	}
}

// Take returns the next operand. If there is none it returns 0, and reading the next record fails.
func (c *Cursor) Take() uint64 {
	c.taken++
	return c.Op(c.taken - 1)
}

// Optional returns the next operand, or 0 if there is none.
func (c *Cursor) Optional() uint64 {
	if c.Left() <= 0 {
		return 0
	}
	return c.Take()
}

// TakeMany returns the next n operands.
func (c *Cursor) TakeMany(n uint64) []uint64 {
	if c.Left() < 0 || n > uint64(c.Left()) {
		c.tooShort()
	}
	c.taken += int(n)
	return c.Ops[c.taken-int(n) : c.taken]
}

// Rest returns the operands that have not been taken.
func (c *Cursor) Rest() []uint64 { return c.TakeMany(uint64(c.Left())) }

// Left returns how many operands have not been taken.
func (c *Cursor) Left() int { return len(c.Ops) - c.taken }

// Op returns operand i, or 0 if there are fewer.
func (c *Cursor) Op(i int) uint64 {
	if uint(i) < uint(len(c.Ops)) {
		return c.Ops[i]
	}
	return 0
}

func (c *Cursor) tooShort() { c.Malformed("a record has too few operands") }

func (c *Cursor) open(b Block) (outer place) {
	outer, c.place = c.place, place{b.start, b.end, b.idWidth, c.sharedAbbrevs(b.ID)}
	return outer
}

// next reads a record or steps over an inner block. At the end of the block, more is false.
func (c *Cursor) next() (code Code, more bool) {
	if c.Left() < 0 {
		c.tooShort()
	}
	c.taken = 0
	for {
		c.start = c.bit
		switch id := c.fixed(c.idWidth); id {
		case idEndBlock:
			c.checkEnd()
			return 0, false
		case idEnterBlock:
			c.skipBlock()
			c.checkEnd()
			return InnerBlock, true
		case idDefineAbbrev:
			c.abbrevs = append(c.abbrevs, c.defineAbbrev())
			continue
		case idUnabbreviated:
			c.unabbreviated()
		default:
			c.abbreviated(id)
		}
		c.checkEnd()
		c.Ops = c.fields[1:]
		return Code(min(c.fields[0], uint64(InnerBlock-1))), true
	}
}

func (c *Cursor) checkEnd() {
	if c.bit > c.end {
		c.overrun()
	}
}

// overrun stays out of line so that checkEnd is inlined.
//
//go:noinline
func (c *Cursor) overrun() { c.Malformed("a record runs past the end of its block") }

func (c *Cursor) skipBlock() {
	id, idWidth := c.variable(blockIDWidth), c.variable(newIDWidth)
	if idWidth < topLevelIDWidth || idWidth > maxFieldWidth {
		c.Malformed("a block has ids of %d bits", idWidth)
	}
	c.alignToWord()
	length := wordBits * c.fixed(blockLengthWidth)
	c.Block = Block{id, c.bit, c.bit + length, uint8(idWidth)}
	c.bit += length
}

func (c *Cursor) unabbreviated() {
	c.fields = append(c.fields[:0], c.small6())
	c.variable6(c.reserve(c.small6(), 6))
}

func (c *Cursor) abbreviated(id uint64) {
	if id-idFirstDefined >= uint64(len(c.abbrevs)) {
		c.Malformed("abbreviation %d is not defined", id)
	}
	a := &c.abbrevs[id-idFirstDefined]
	c.fields = slices.Grow(c.fields[:0], len(a.scalars))[:len(a.scalars)]
	c.scalars(a.scalars, c.fields)
	switch {
	case a.hasArray:
		c.array(a.element, c.small6())
	case a.hasBlob:
		length := c.small6()
		c.alignToWord()
		if c.checkEnd(); length > (c.end-c.bit)/8 {
			c.overrun()
		}
		c.Blob = Blob{c.stream[c.bit/8:][:length], int(c.bit / 8)}
		c.bit += 8 * length
		c.alignToWord()
	}
}
