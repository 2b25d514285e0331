package rootsig

// What a root signature must obey, what it binds, and its bytes.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/dxil/container"
)

// A Range is registers of one class and space.
type Range struct {
	Letter             byte
	Space, First, Last uint32
}

// A binding is a range that a clause binds.
type binding struct {
	Range
	visibility uint32
	inTable    bool
}

func (s *Signature) bindings() (all []binding) {
	add := func(c *clause, seenBy uint32) {
		first, n := c.get(register, 0), c.get(count, 1)
		last := uint64(first) + uint64(n) - 1
		if n == 0 || n != unbounded && last > math.MaxUint32 {
			s.fail("%s(%c%d) cannot have %d descriptors", c.name, c.letter, first, n)
		}
		all = append(all, binding{Range{c.letter, c.get(space, 0), first, uint32(min(last, math.MaxUint32))}, seenBy, c.fields == &rangeFields})
		if n == unbounded {
			all[len(all)-1].Last = math.MaxUint32
		}
	}
	for _, c := range slices.Concat(s.parameters, s.samplers) {
		if c.letter != 0 {
			add(&c, c.get(visibility, 0))
		}
		for _, r := range c.ranges {
			add(&r, c.get(visibility, 0))
		}
	}
	return all
}

func (s *Signature) check() {
	const reservedSpaces, mostAnisotropy = 0xFFFFFFF0, 16
	for _, c := range s.parameters {
		if f := c.get(flags, 0); f&^dataFlags != 0 || bits.OnesCount32(f) > 1 {
			s.fail("%s(%c%d) takes one DATA flag at most", c.name, c.letter, c.get(register, 0))
		}
		s.checkTable(c.ranges)
	}
	for _, c := range s.samplers {
		if bias := math.Float32frombits(c.get("mipLODBias", 0)); c.get("maxAnisotropy", 0) > mostAnisotropy || !(-16 <= bias && bias <= 15.99) {
			s.fail("a sampler's maxAnisotropy is at most 16, and its mipLODBias is from -16 to 15.99")
		}
	}
	all := s.bindings()
	slices.SortStableFunc(all, func(a, b binding) int {
		return cmp.Or(cmp.Compare(a.Letter, b.Letter), cmp.Compare(a.Space, b.Space), cmp.Compare(a.First, b.First))
	})
	for _, stage := range visibilities {
		var last binding
		for _, b := range all {
			switch {
			case b.Space >= reservedSpaces:
				s.fail("space %#x is reserved", b.Space)
			case b.visibility != 0 && b.visibility != stage.value:
				continue
			case b.Letter == last.Letter && b.Space == last.Space && b.First <= last.Last:
				s.fail("register %c%d of space %d is bound twice", b.Letter, b.First, b.Space)
			}
			last = b
		}
	}
}

func (s *Signature) checkTable(ranges []clause) {
	end := uint64(0)
	for _, r := range ranges {
		f, start := r.get(flags, 0), uint64(r.get(offset, 0))
		if start == appended {
			start = end
		}
		switch end = start + uint64(r.get(count, 1)); {
		case (r.letter == 's') != (ranges[0].letter == 's'):
			s.fail("a table cannot hold both samplers and other descriptors")
		case bits.OnesCount32(f&dataFlags) > 1, r.letter == 's' && f&dataFlags != 0,
			f&descriptorsVolatile != 0 && f&(dataStatic|keepsBoundsChecks) != 0:
			s.fail("the flags of %s(%c%d) do not go together", r.name, r.letter, r.get(register, 0))
		case start >= math.MaxUint32, r.get(count, 1) != unbounded && end > 1<<32:
			s.fail("%s(%c%d) lies past the end of its table", r.name, r.letter, r.get(register, 0))
		}
	}
}

// Binder returns a function that reports whether a stage, by its D3D12_SHADER_VISIBILITY, sees a
// range. A texture or a buffer that has a format or a counter needs a table.
func (s *Signature) Binder(stage uint32) func(r Range, needsTable bool) bool {
	all, denied := s.bindings(), stage != 0 && s.flags>>stage&1 != 0
	return func(r Range, needsTable bool) bool {
		return !denied && slices.ContainsFunc(all, func(b binding) bool {
			return (b.visibility == 0 || b.visibility == stage) && b.Letter == r.Letter && b.Space == r.Space &&
				b.First <= r.First && r.Last <= b.Last && (b.inTable || !needsTable)
		})
	}
}

// Bytes returns the content of the container's part.
func (s *Signature) Bytes() []byte {
	const version, headerWords, parameterWords = 2, 6, 3
	var parameters, records []uint32
	here := func() uint32 { return uint32(4 * (headerWords + parameterWords*len(s.parameters) + len(records))) }
	for _, c := range s.parameters {
		parameters = append(parameters, c.code, c.get(visibility, 0), here())
		if records = append(records, c.values[:len(c.values)-1]...); c.letter == 0 {
			records = append(records, uint32(len(c.ranges)), here()+8)
		}
		for _, r := range c.ranges {
			records = append(append(records, r.code), r.values...)
		}
	}
	header := []uint32{version, uint32(len(s.parameters)), 4 * headerWords, uint32(len(s.samplers)), here(), s.flags}
	for _, c := range s.samplers {
		records = append(records, c.values...)
	}
	return container.Words(nil, slices.Concat(header, parameters, records)...)
}
