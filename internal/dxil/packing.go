package dxil

// Packing a signature into registers of four columns ("Signature packing" in DXIL's specification).
// Each element takes the first place that it fits, so two stages agree on the elements that both start with.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
)

const numRegisters, numColumns = 32, 4

// A register is the elements that have a share of it.
type register []*element

func (p *Program) pack(which int) {
	var streams [numStreams][numRegisters]register
	for _, e := range p.signatures[which] {
		switch e.meaning {
		case unpacked, shadow:
		case target:
			e.row, e.column = int(e.index), 0
		default:
			p.place(e, streams[e.stream][:], which == inputs && p.entry.stage == vertex)
		}
	}
	breakTies(p.signatures[which])
}

// breakTies spells a name in another case where it would appear twice in a register of a long
// signature. Direct3D ignores case, but the validator sorts by register and spelling, and past 16
// rows it orders equals as its C++ library happens to.
func breakTies(elements []*element) {
	const sortedStably, lowerCase = 16, 'a' - 'A'
	rows := 0
	for _, e := range elements {
		rows += e.rows
	}
	for i, e := range elements {
		ties := func(other *element) bool {
			return other.name == e.name && other.stream == e.stream && other.row < e.row+e.rows && e.row < other.row+other.rows
		}
		for variant, name := 1, e.name; rows > sortedStably && e.kind == svArbitrary && variant <= len(elements) && slices.ContainsFunc(elements[:i], ties); variant++ {
			spelling, flips := []byte(name), variant
			for k, c := range slices.Backward(spelling) {
				if c|lowerCase >= 'a' && c|lowerCase <= 'z' {
					spelling[k], flips = c^byte(flips&1)*lowerCase, flips>>1
				}
			}
			e.name = string(spelling)
		}
	}
}

func (p *Program) place(e *element, registers []register, alone bool) {
	const mostDistanceRows = 2
	for e.row = 0; e.row+e.rows <= len(registers); e.row++ {
		rows := registers[e.row : e.row+e.rows]
		for e.column = 0; e.column+e.columns <= numColumns; e.column++ {
			conflicts := func(r register) bool {
				return slices.ContainsFunc(r, func(other *element) bool { return alone || !p.share(e, other) })
			}
			if slices.ContainsFunc(rows, conflicts) || e.meaning == factor && e.rows > 1 && e.column != numColumns-1 {
				continue
			}
			for i := range rows {
				rows[i] = append(rows[i], e)
			}
			if len(slices.DeleteFunc(slices.Clone(registers), func(r register) bool { return r == nil || r[0].meaning != distance })) > mostDistanceRows {
				diag.Fail(e.pos, "the distances for clipping and culling must fit %d registers", mostDistanceRows)
			}
			return
		}
	}
	diag.Fail(e.pos, "%s%d does not fit the %d registers of a signature", e.name, e.index, numRegisters)
}

// share reports whether two elements may be in one register, each where it is.
func (p *Program) share(a, b *element) bool {
	if a.column > b.column {
		a, b = b, a
	}
	rank := func(e *element) int { // From left to right in a register.
		if e.meaning == factor && e.rows == 1 {
			return 1
		}
		return slices.Index([]meaning{arbitrary, system, generated, factor, distance}, e.meaning)
	}
	switch {
	case a.column+a.columns > b.column, a.interpolation != b.interpolation, rank(a) > rank(b),
		(p.Info(a.scalar).Bits == 16) != (p.Info(b.scalar).Bits == 16):
		return false
	case b.meaning == distance:
		return a.meaning == distance
	case b.meaning == factor && b.rows > 1: // What is indexed beside it must stay within its rows.
		return a.meaning == arbitrary && b.row <= a.row && a.row+a.rows <= b.row+b.rows
	}
	return b.meaning == arbitrary || a.rows == 1
}

// extent returns how many registers, and how many columns of them, one stream of a signature reaches over.
func (p *Program) extent(which int, stream uint32) (registers, scalars int) {
	for _, e := range p.signatures[which] {
		if e.row >= 0 && e.stream == stream {
			registers, scalars = max(registers, e.row+e.rows), max(scalars, numColumns*(e.row+e.rows-1)+e.column+e.columns)
		}
	}
	return registers, scalars
}
