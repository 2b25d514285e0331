package bitstream

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// A sample is a stream that is written a bit at a time, to be unlike the reader.
type sample struct {
	data []byte
	bits int
}

const idWidth = 4

func (s *sample) fixed(value uint64, width int) *sample {
	for i := range width {
		if s.bits%8 == 0 {
			s.data = append(s.data, 0)
		}
		s.data[s.bits/8] |= byte(value>>i&1) << (s.bits % 8)
		s.bits++
	}
	return s
}

func (s *sample) variable(width int, values ...uint64) *sample {
	for _, value := range values {
		for more := uint64(1) << (width - 1); value >= more; value >>= width - 1 {
			s.fixed(value%more|more, width)
		}
		s.fixed(value, width)
	}
	return s
}

func (s *sample) align() *sample { return s.fixed(0, -s.bits&31) }

func (s *sample) block(outerWidth int, id uint64, content func(*sample)) *sample {
	start := len(s.fixed(idEnterBlock, outerWidth).variable(8, id).variable(4, idWidth).align().fixed(0, 32).data)
	content(s)
	s.fixed(idEndBlock, idWidth).align()
	binary.LittleEndian.PutUint32(s.data[start-4:], uint32(len(s.data)-start)/4)
	return s
}

func (s *sample) record(code uint64, ops ...uint64) *sample {
	return s.fixed(idUnabbreviated, idWidth).variable(6, code, uint64(len(ops))).variable(6, ops...)
}

func (s *sample) abbrev(fields ...field) *sample {
	s.fixed(idDefineAbbrev, idWidth).variable(5, uint64(len(fields)))
	for _, f := range fields {
		if f.encoding == literal {
			s.fixed(1, 1).variable(8, f.value)
		} else if s.fixed(0, 1).fixed(uint64(f.encoding), 3); f.encoding == fixed || f.encoding == variable {
			s.variable(5, uint64(f.width))
		}
	}
	return s
}

func stream(content func(*sample)) string {
	return string(new(sample).fixed(0, 32).block(topLevelIDWidth, 8, content).data)
}

// dump reads a stream, and lists its records.
func dump(data string) (records []string, err error) {
	c := NewCursor(data, 1)
	var read func(Block)
	read = func(b Block) {
		for code := range c.Records(b) {
			switch {
			case code != InnerBlock:
				records = append(records, fmt.Sprint(b.ID, code, c.Rest(), c.Blob.Data))
			case c.Block.ID == BlockInfoID:
				c.ReadBlockInfo(c.Block)
			default:
				read(c.Block)
			}
		}
	}
	err = diag.Catch(func() {
		for b := range c.TopLevel() {
			read(b)
		}
	})
	return records, err
}

func TestNumbersOfAnyLength(t *testing.T) {
	number := rapid.Custom(func(t *rapid.T) uint64 {
		return rapid.Uint64().Draw(t, "bits") >> rapid.IntRange(0, 63).Draw(t, "shift")
	})
	rapid.Check(t, func(t *rapid.T) {
		code, ops := rapid.Uint64Range(0, 1<<20).Draw(t, "code"), append(rapid.SliceOf(number).Draw(t, "ops"), math.MaxUint64)
		width := rapid.IntRange(2, maxFieldWidth).Draw(t, "width")
		got, err := dump(stream(func(s *sample) {
			s.record(code, ops...).abbrev(field{literal, 0, code}, field{encoding: array}, field{variable, uint8(width), 0})
			s.fixed(idFirstDefined, idWidth).variable(6, uint64(len(ops))).variable(width, ops...)
		}))
		if want := fmt.Sprint(8, code, ops, ""); err != nil || !slices.Equal(got, []string{want, want}) {
			t.Fatalf("got %q and %v, want twice %q", got, err, want)
		}
	})
}

func TestAbbreviations(t *testing.T) {
	got, err := dump(stream(func(s *sample) {
		s.block(idWidth, BlockInfoID, func(s *sample) {
			s.record(codeSetBlockID, 9).abbrev(field{fixed, 3, 0}, field{fixed, 0, 0}, field{encoding: array}, field{encoding: char6})
		})
		s.block(idWidth, 9, func(s *sample) {
			s.abbrev(field{literal, 0, 7}, field{fixed, 32, 0}, field{encoding: blob})
			s.fixed(idFirstDefined, idWidth).fixed(5, 3).variable(6, 2).fixed(1, 6).fixed(63, 6)
			s.fixed(idFirstDefined+1, idWidth).fixed(math.MaxUint32, 32).variable(6, 2).align().fixed('o'|'k'<<8, 16).align()
		})
		s.record(1)
	}))
	if want := []string{"9 5 [0 98 95]", "9 7 [4294967295]ok", "8 1 []ok"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestMalformedStreams(t *testing.T) {
	code := field{literal, 0, 1}
	for _, c := range []struct {
		want    string
		content func(*sample)
	}{
		{"abbreviation 4 is not defined", func(s *sample) { s.fixed(idFirstDefined, idWidth) }},
		{"past the end", func(s *sample) { s.fixed(idUnabbreviated, idWidth).variable(6, 1, 1<<62) }},
		{"past the end", func(s *sample) {
			s.abbrev(code, field{encoding: blob}).fixed(idFirstDefined, idWidth).variable(6, 1<<62)
		}},
		{"past the end", func(s *sample) { s.fixed(idEnterBlock, idWidth).variable(8, 9).variable(4, 2).align().fixed(99, 32) }},
		{"more than 64 bits", func(s *sample) { s.fixed(idUnabbreviated, idWidth).fixed(1<<60-1, 60).fixed(1<<60-1, 60) }},
		{"ids of 0 bits", func(s *sample) { s.fixed(idEnterBlock, idWidth).variable(8, 9).variable(4, 0) }},
		{"has 0 operands", func(s *sample) { s.abbrev() }},
		{"take no bits", func(s *sample) { s.abbrev(code, field{encoding: array}, code) }},
		{"not at the end", func(s *sample) { s.abbrev(code, field{encoding: blob}, code) }},
		{"width of 33 bits", func(s *sample) { s.abbrev(field{fixed, 33, 0}) }},
		{"unknown encoding 7", func(s *sample) { s.abbrev(field{encoding: 7}) }},
	} {
		if _, err := dump(stream(c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestTakingTooMuchFailsAtTheRecord(t *testing.T) {
	c := NewCursor(stream(func(s *sample) { s.record(1, 2) }), 1)
	err := diag.Catch(func() {
		for b := range c.TopLevel() {
			for range c.Records(b) {
				if got := [...]uint64{c.Take(), c.Optional(), c.Take()}; got != [...]uint64{2, 0, 0} {
					t.Errorf("got the operands %v", got)
				}
			}
		}
	})
	if want := "malformed bitcode at byte 12: a record has too few operands"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
