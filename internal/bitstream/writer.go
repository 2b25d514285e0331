package bitstream

// Writing a stream. Records go without abbreviations, which every reader takes.

import "encoding/binary"

// The width of the code, the length and each operand of a record without an abbreviation. It is variable.
const plainWidth = 6

// A Writer appends blocks and records to a stream.
type Writer struct {
	bytes   []byte
	pending uint64 // the bits that do not fill a word yet
	count   uint   // of those
	lengths []int  // where each open block states its length
}

// NewWriter starts a stream with four bytes of magic, and room for size bytes.
func NewWriter(magic string, size int) *Writer {
	return &Writer{bytes: append(make([]byte, 0, size), magic...)}
}

func (w *Writer) fixed(n uint64, width uint) {
	w.pending |= n << w.count
	if w.count += width; w.count >= wordBits {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending, w.count = w.pending>>wordBits, w.count-wordBits
	}
}

func (w *Writer) variable(n uint64, width uint) {
	more := uint64(1) << (width - 1)
	for ; n >= more; n >>= width - 1 {
		w.fixed(n&(more-1)|more, width)
	}
	w.fixed(n, width)
}

func (w *Writer) align() { w.fixed(0, -w.count%wordBits) }

// Enter opens a block.
func (w *Writer) Enter(id uint64) {
	w.fixed(idEnterBlock, topLevelIDWidth)
	w.variable(id, blockIDWidth)
	w.variable(topLevelIDWidth, newIDWidth)
	w.align()
	w.lengths = append(w.lengths, len(w.bytes))
	w.fixed(0, blockLengthWidth)
}

// Leave closes the innermost block.
func (w *Writer) Leave() {
	w.fixed(idEndBlock, topLevelIDWidth)
	w.align()
	at := w.lengths[len(w.lengths)-1]
	w.lengths = w.lengths[:len(w.lengths)-1]
	binary.LittleEndian.PutUint32(w.bytes[at:], uint32((len(w.bytes)-at)/4-1))
}

// Record writes a record.
func (w *Writer) Record(code Code, operands ...uint64) { w.Text(code, "", operands...) }

// Text writes a record whose operands are followed by the bytes of a text.
func (w *Writer) Text(code Code, text string, operands ...uint64) {
	w.fixed(idUnabbreviated, topLevelIDWidth)
	w.variable(uint64(code), plainWidth)
	w.variable(uint64(len(operands)+len(text)), plainWidth)
	for _, n := range operands {
		w.variable(n, plainWidth)
	}
	for i := range len(text) {
		w.variable(uint64(text[i]), plainWidth)
	}
}

// Bytes returns the stream, whose blocks must all be closed.
func (w *Writer) Bytes() []byte { return w.bytes }
