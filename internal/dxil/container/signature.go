package container

// The parts that list a shader's inputs and outputs, and the one that a pipeline is checked against.

import (
	"cmp"
	"slices"
)

// A Row is one register's share of an input or an output.
type Row struct {
	Semantic    string
	Stream      uint32
	Index       uint32
	SystemValue uint32 // a D3D_NAME
	Component   uint32 // a D3D_REGISTER_COMPONENT_TYPE
	Register    uint32
	Mask        uint8
	Usage       uint8 // the components that an input always reads, or an output never writes
}

const signatureHeaderSize, rowSize = 8, 32

// Signature returns the content of a part that lists inputs or outputs. It sorts the rows.
func Signature(rows []Row) []byte {
	var names []byte
	offsets := map[string]uint32{}
	for _, row := range rows {
		if offsets[row.Semantic] == 0 {
			offsets[row.Semantic] = uint32(signatureHeaderSize + rowSize*len(rows) + len(names))
			names = append(append(names, row.Semantic...), 0)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Stream, b.Stream), cmp.Compare(a.Register, b.Register), cmp.Compare(offsets[a.Semantic], offsets[b.Semantic]))
	})
	data := Words(nil, uint32(len(rows)), signatureHeaderSize)
	for _, r := range rows {
		data = Words(data, r.Stream, offsets[r.Semantic], r.Index, r.SystemValue, r.Component, r.Register, uint32(r.Mask)|uint32(r.Usage)<<8, 0)
	}
	return padded(append(data, names...))
}

// A State is what the runtime checks a pipeline against, in the third version of its part.
type State struct {
	Stage      uint8
	OfStage    [4]uint32 // whose meaning depends on the stage
	WaveSizes  [2]uint32 // the least and the greatest
	UsesViewID bool
	Extent     uint16   // the most vertices of a geometry shader, or the registers of the patch constants
	Registers  [5]uint8 // of the inputs, and of each stream of outputs
	Threads    [3]uint32
	Entry      string

	Bindings     []Binding
	Elements     [3][]Element // inputs, outputs and patch constants
	Dependencies []uint32     // of outputs on the view and on inputs
}

// A Binding is a range of registers.
type Binding struct{ Type, Space, First, Last, Kind, Flags uint32 }

// An Element is an input or an output, with all its rows.
type Element struct {
	Semantic      string // empty for a system value
	Index         uint32 // of the first row
	Rows, Columns uint8
	Row, Column   uint8
	Packed        bool
	Kind          uint8
	Component     uint8
	Interpolation uint8
	Indexed       uint8 // the components whose row is not always constant
	Stream        uint8
}

const stateHeaderSize, bindingSize, elementSize = 52, 24, 16

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Bytes returns the content of the part.
func (s *State) Bytes() []byte {
	names, indices, elements := []byte{0}, []uint32(nil), []byte(nil)
	name := func(text string) (offset uint32) {
		if text != "" {
			offset, names = uint32(len(names)), append(append(names, text...), 0)
		}
		return offset
	}
	for _, e := range slices.Concat(s.Elements[:]...) {
		elements = append(Words(elements, name(e.Semantic), run(&indices, e.Index, int(e.Rows))), e.Rows, e.Row,
			e.Columns|e.Column<<4|bit(e.Packed)<<6, e.Kind, e.Component, e.Interpolation, e.Indexed|e.Stream<<4, 0)
	}

	data := Words(Words(Words(nil, stateHeaderSize), s.OfStage[:]...), s.WaveSizes[:]...)
	data = append(data, s.Stage, bit(s.UsesViewID), byte(s.Extent), byte(s.Extent>>8))
	for _, list := range s.Elements {
		data = append(data, byte(len(list)))
	}
	data = Words(Words(append(data, s.Registers[:]...), s.Threads[:]...), name(s.Entry), uint32(len(s.Bindings)))
	if len(s.Bindings) > 0 {
		data = Words(data, bindingSize)
	}
	for _, b := range s.Bindings {
		data = Words(data, b.Type, b.Space, b.First, b.Last, b.Kind, b.Flags)
	}
	names = padded(names)
	data = Words(Words(append(Words(data, uint32(len(names))), names...), uint32(len(indices))), indices...)
	if elements != nil {
		data = append(Words(data, elementSize), elements...)
	}
	return Words(data, s.Dependencies...)
}

// run returns where a table has n numbers that count up from first, and adds them if it has none.
func run(table *[]uint32, first uint32, n int) uint32 {
	wanted := make([]uint32, n)
	for i := range wanted {
		wanted[i] = first + uint32(i)
	}
	for at := 0; at+n <= len(*table); at++ {
		if slices.Equal((*table)[at:at+n], wanted) {
			return uint32(at)
		}
	}
	*table = append(*table, wanted...)
	return uint32(len(*table) - n)
}
