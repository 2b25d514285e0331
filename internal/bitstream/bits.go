package bitstream

// Fields are cut out of a window of 64 bits. Past the end of the data the window holds zeros, which
// end every field, so the position is checked once for a record and not for each field.

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// windowBits is how many bits of a window are valid at the least.
const windowBits = 57

// window returns the bits of data from a position on. Data has at least 8 bytes.
func window(data []byte, bit uint64) uint64 {
	start := min(bit/8, uint64(len(data)-8))
	return binary.LittleEndian.Uint64(data[start:]) >> (bit - start*8)
}

func lowBits(word uint64, n uint8) uint64 { return word & (1<<(n&63) - 1) }

func (c *Cursor) fixed(width uint8) uint64 {
	c.bit += uint64(width)
	return lowBits(window(c.data, c.bit-uint64(width)), width)
}

// variable reads chunks of a width, each with a top bit that says whether another follows.
func (c *Cursor) variable(width uint8) uint64 {
	var value uint64
	for shift := uint8(0); shift < 64; shift += width - 1 {
		chunk := c.fixed(width)
		value |= lowBits(chunk, width-1) << shift
		if chunk>>(width-1) == 0 {
			return value
		}
	}
	c.Malformed("a number has more than 64 bits")
	return 0
}

// small6 reads a variable field of width 6 that is likely to be short: a code or a length.
func (c *Cursor) small6() uint64 {
	switch word := window(c.data, c.bit); {
	case word&0o40 == 0:
		c.bit += 6
		return word & 31
	case word&0o4000 == 0:
		c.bit += 12
		return word&31 | word>>1&(31<<5)
	}
	return c.variable(6)
}

// variable6 reads one variable field of width 6 into each of values. Most of any bitcode is these.
func (c *Cursor) variable6(values []uint64) {
	const longest = 4 * 6 // in bits, of the fields that take the short way
	data, bit := c.data, c.bit
	var word, windowEnd uint64
	for i := range values {
		if bit+longest > windowEnd {
			word, windowEnd = window(data, bit), bit+windowBits
		}
		if word&32 == 0 {
			values[i] = word & 31
			word >>= 6
			bit += 6
			continue
		}
		const topBits = 0o40404040
		if ^word&topBits == 0 {
			c.bit = bit
			values[i] = c.variable(6)
			bit, windowEnd = c.bit, 0
			continue
		}
		length := uint8(bits.TrailingZeros64(^word&topBits)) + 1
		chunks := lowBits(word, length)
		values[i] = chunks&31 | chunks>>1&(31<<5) | chunks>>2&(31<<10) | chunks>>3&(31<<15)
		word >>= length & 63
		bit += uint64(length)
	}
	c.bit = bit
}

// scalars reads a value for each field.
func (c *Cursor) scalars(fields []field, values []uint64) {
	data, bit := c.data, c.bit
	values = values[:len(fields)]
	for i, f := range fields {
		if f.encoding == literal {
			values[i] = f.value
			continue
		}
		value := lowBits(window(data, bit), f.width)
		switch {
		case f.encoding == variable && value>>((f.width-1)&63) != 0:
			c.bit = bit
			values[i] = c.variable(f.width)
			bit = c.bit
			continue
		case f.encoding == char6:
			value = uint64(char6Alphabet[value&63])
		}
		values[i] = value
		bit += uint64(f.width)
	}
	c.bit = bit
}

// reserve adds count items to c.fields, once it is sure that the block can hold them.
func (c *Cursor) reserve(count uint64, width uint8) []uint64 {
	if count > c.end || c.bit+count*uint64(width) > c.end {
		c.overrun()
	}
	start := len(c.fields)
	if uint64(cap(c.fields)-start) < count {
		c.fields = slices.Grow(c.fields, int(count))
	}
	c.fields = c.fields[:start+int(count)]
	return c.fields[start:]
}

// array appends count elements to c.fields.
func (c *Cursor) array(element field, count uint64) {
	values := c.reserve(count, element.width)
	if element.encoding == variable && element.width == 6 {
		c.variable6(values)
		return
	}
	one := [...]field{element}
	for i := range values {
		c.scalars(one[:], values[i:])
	}
}

func (c *Cursor) alignToWord() { c.bit = (c.bit + wordBits - 1) &^ (wordBits - 1) }

// Lengths reads the count variable fields of width 6 that a blob starts with.
// The result is valid until the next record.
func (c *Cursor) Lengths(blob Blob, count uint64) []uint64 {
	outer := c.place
	c.bit, c.end = 8*uint64(blob.Offset), 8*uint64(blob.Offset+len(blob.Data))
	start := len(c.fields)
	c.array(field{encoding: variable, width: 6}, count)
	c.checkEnd()
	c.place = outer
	return c.fields[start:]
}
