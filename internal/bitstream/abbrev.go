package bitstream

// Abbreviations are checked where they are defined, so that reading a record need not.

import "slices"

// maxAbbrevFields keeps literals, which take no bits, from making a small file slow to read.
const maxAbbrevFields = 128

// defineAbbrev reads a definition.
func (c *Cursor) defineAbbrev() abbrev {
	count := c.variable(operandCountWidth)
	if count == 0 || count > maxAbbrevFields {
		c.Malformed("an abbreviation has %d operands", count)
	}
	a := abbrev{scalars: make([]field, 0, count)}
	for left := count; left > 0; left-- {
		switch f := c.defineField(); {
		case f.encoding != array && f.encoding != blob:
			a.scalars = append(a.scalars, f)
		case f.encoding == blob && left == 1 && count > 1:
			a.hasBlob = true
		case f.encoding == array && left == 2 && count > 2:
			a.hasArray, a.element = true, c.defineField()
			if left--; a.element.width == 0 {
				c.Malformed("the elements of an array take no bits")
			}
		default:
			c.Malformed("an array or a blob is not at the end of its abbreviation")
		}
	}
	c.checkEnd()
	return a
}

func (c *Cursor) defineField() field {
	if c.fixed(1) == 1 {
		return field{encoding: literal, value: c.variable(literalWidth)}
	}
	f := field{encoding: encoding(c.fixed(encodingWidth))}
	switch f.encoding {
	case array, blob:
	case char6:
		f.width = char6Width
	case fixed, variable:
		width := c.variable(fieldWidthWidth)
		if width > maxFieldWidth || width == 1 && f.encoding == variable {
			c.Malformed("a field has a width of %d bits", width)
		}
		if f.width = uint8(width); width == 0 {
			f.encoding = literal
		}
	default:
		c.Malformed("an abbreviation has the unknown encoding %d", f.encoding)
	}
	return f
}

// ReadBlockInfo reads a block of id BlockInfoID. Its abbreviations hold for the blocks that this
// cursor, or a later Fork of it, opens from now on.
func (c *Cursor) ReadBlockInfo(b Block) {
	const maxID = 64 // Nothing that we read has a higher one.
	shared := make([][]abbrev, maxID)
	target := uint64(maxID)
	outer := c.open(b)
	for {
		id := c.fixed(c.idWidth)
		if id == idDefineAbbrev {
			if a := c.defineAbbrev(); target < maxID {
				shared[target] = append(shared[target], a)
			}
			continue
		}
		c.bit -= uint64(c.idWidth)
		code, more := c.next()
		if !more {
			break
		}
		if code == codeSetBlockID {
			target = c.Take()
		}
	}
	c.place, c.shared = outer, shared
}

// sharedAbbrevs returns the abbreviations that a block starts with, in a slice that append copies.
func (c *Cursor) sharedAbbrevs(id uint64) []abbrev {
	if id >= uint64(len(c.shared)) {
		return nil
	}
	return slices.Clip(c.shared[id])
}
