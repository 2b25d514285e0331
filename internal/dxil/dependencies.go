package dxil

// Which outputs may depend on which inputs and on the view. The runtime uses that to find what
// differs between the views of a pipeline. Here every output that is written may depend on all that is read.

import "slices"

// A side is one stream of a signature.
type side struct {
	which  int
	stream uint32
}

// usedMask returns a bit for each scalar of a side that the code uses.
func (p *Program) usedMask(s side) []uint32 {
	_, scalars := p.extent(s.which, s.stream)
	mask := make([]uint32, (scalars+31)/32)
	for _, e := range p.signatures[s.which] {
		for row := e.row; e.row >= 0 && e.stream == s.stream && row < e.row+e.rows; row++ {
			mask[row/8] |= uint32(e.used) << (row%8*numColumns + e.column)
		}
	}
	return mask
}

// dependencyTable returns, for each of n scalars of one side, the mask of those of another that it may reach.
func (p *Program) dependencyTable(from, to side, n int) (table []uint32) {
	read, written := p.usedMask(from), p.usedMask(to)
	for i := range n {
		if i/32 < len(read) && read[i/32]>>(i%32)&1 != 0 {
			table = append(table, written...)
		} else {
			table = append(table, make([]uint32, len(written))...)
		}
	}
	return table
}

// written returns the sides that the stage writes.
func (p *Program) written() []side {
	switch p.entry.stage {
	case geometry:
		return []side{{outputs, 0}, {outputs, 1}, {outputs, 2}, {outputs, 3}}
	case hull:
		return []side{{outputs, 0}, {patchConstants, 0}}
	}
	return []side{{outputs, 0}}
}

func (p *Program) viewMask(s side) []uint32 {
	if p.flags&usesViewID == 0 {
		return nil
	}
	return p.usedMask(s)
}

// dependencyState returns the tables as the metadata holds them, which counts scalars.
func (p *Program) dependencyState() []uint32 {
	_, n := p.extent(inputs, 0)
	state := []uint32{uint32(n)}
	for _, s := range p.written() {
		_, scalars := p.extent(s.which, s.stream)
		state = slices.Concat(state, []uint32{uint32(scalars)}, p.viewMask(s), p.dependencyTable(side{which: inputs}, s, n))
	}
	if _, n = p.extent(patchConstants, 0); p.entry.stage == domain {
		state = slices.Concat(state, []uint32{uint32(n)}, p.dependencyTable(side{which: patchConstants}, side{which: outputs}, n))
	}
	return state
}

// dependencyTables returns them as the container holds them, which counts registers.
func (p *Program) dependencyTables() []uint32 {
	var views, tables []uint32
	n, _ := p.extent(inputs, 0)
	for _, s := range p.written() {
		views, tables = append(views, p.viewMask(s)...), append(tables, p.dependencyTable(side{which: inputs}, s, numColumns*n)...)
	}
	if n, _ = p.extent(patchConstants, 0); p.entry.stage == domain {
		tables = append(tables, p.dependencyTable(side{which: patchConstants}, side{which: outputs}, numColumns*n)...)
	}
	return append(views, tables...)
}
