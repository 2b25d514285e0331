package rootsig

import (
	"bytes"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil/container"
)

func TestBytes(t *testing.T) {
	s := Parse(`RootFlags(ALLOW_STREAM_OUTPUT | deny_pixel_shader_root_access), CBV(b1, space = 2, flags = DATA_STATIC),
		DescriptorTable(UAV(u3, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_VERTEX), RootConstants(b0, num32BitConstants = 5),
		StaticSampler(s4, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, maxLOD = 2.f),`, diag.NoPos)
	want := container.Words(nil,
		2, 3, 24, 1, 116, 0x60, // the header
		2, 0, 60, 0, 1, 72, 1, 0, 104, // the parameters
		1, 2, 8, 1, 80, 1, 0xFFFFFFFF, 3, 0, 0, 0xFFFFFFFF, 0, 0, 5, // their records
		0x95, 1, 1, 1, 0, 16, 4, 2, 0, 0x40000000, 4, 0, 0)
	if got := s.Bytes(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	const all, vertex, pixel = 0, 1, 5
	table, root := Range{'u', 0, 7, 9}, Range{'b', 2, 1, 1}
	if !s.Binder(vertex)(table, true) || s.Binder(all)(table, true) || !s.Binder(all)(root, false) || s.Binder(all)(root, true) || s.Binder(pixel)(root, false) {
		t.Error("a stage does not see what it should")
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"CBV(b0":                            `expected ")" at the end`,
		"CBV(b0) SRV(t0)":                   "expected a comma",
		"CBV(space=1)":                      "needs its register",
		"RootConstants(b0)":                 "needs its num32BitConstants",
		"CBV(b0, b1)":                       "register twice",
		"Sampler(s0)":                       "expected a clause",
		"SRV(t0, flags=DATA_FIXED)":         "a value of flags",
		"StaticSampler(s0, filter=LINEAR)":  "expected a filter",
		"StaticSampler(s0, mipLODBias=nan)": "mipLODBias",
		"SRV(t2), DescriptorTable(SRV(t0, numDescriptors=3))":                "t2 of space 0 is bound twice",
		"DescriptorTable(SRV(t0), Sampler(s0))":                              "both samplers and other",
		"DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))":        "past the end",
		"DescriptorTable(SRV(t0, flags=DESCRIPTORS_VOLATILE | DATA_STATIC))": "do not go together",
	} {
		if err := diag.Catch(func() { Parse(text, diag.NoPos) }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
