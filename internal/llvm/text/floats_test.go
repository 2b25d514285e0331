package text

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/x448/float16"
	"pgregory.net/rapid"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

func TestFloatLiterals(t *testing.T) {
	const refused = ""
	for literal, want := range map[string]string{
		"float 1.0e-1": "3DCCCCCD", "float 0x3FB99999A0000000": "3DCCCCCD", "float f0x3DCCCCCD": "3DCCCCCD",
		"float -0.0": "80000000", "float 1.e+2": "42C80000", "float 1.000530e-42": "2CA", "float -0x1.8p+1": "C0400000",
		"float 0x1p3": "41000000", "float +inf": "7F800000", "float -qnan": "FFC00000", "float +nan(0x3FFFFF)": "7FFFFFFF",
		"float -snan(0x200000)": "FFA00000", "float 0x7FF0000020000000": "7F800001", "float 0xFFF0000000000000": "FF800000",
		"double 0x1": "1", "double +nan(0x1)": "7FF8000000000001", "double 0.1": "3FB999999999999A",
		"half 0xH7BFF": "7BFF", "half 9.997550e-02": "2E66", "half 0x3FF0000000000000": "3C00", "half 65519.0": "7BFF",
		"half 1.00048828125": "3C00", "half 1.000488281250000000000001": "3C01", "half 1.0e-999999": "0",
		"bfloat 0xR7F80": "7F80", "bfloat -2.5": "C020", "ppc_fp128 1.0": "3FF0000000000000",
		"fp128 0xL00000000000000013FFF000000000000": "3FFF0000000000000000000000000001",
		"fp128 0.1": "3FFB999999999999999999999999999A", "x86_fp80 -1.5": "BFFFC000000000000000",
		"x86_fp80 +inf": "7FFF8000000000000000", "x86_fp80 0xK3FFF8000000000000000": "3FFF8000000000000000",

		"float 0x3FB999999999999A": refused, "float 0x7FF0000000000001": refused, "float 1.0e39": refused, "half 65520.0": refused,
		"float f0x100000000": refused, "float 0xH3C00": refused, "float +snan(0x0)": refused, "float +nan(0x400000)": refused,
		"float 1.0.0": refused, "float -": refused, "half 0x": refused, "half 1.0e999999999999": refused, "half --1.0": refused,
	} {
		got := refused
		if m, err := read("@x = global "+literal, llvm.Options{}); err == nil {
			got = fmt.Sprintf("%X", m.BigBits(m.Globals[0].Init))
		}
		if got != want {
			t.Errorf("%s has the bits %q, want %q", literal, got, want)
		}
	}
}

// The one routine that rounds to every format agrees with those for single formats.
func TestRounding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-65519, 65519).Draw(t, "x")
		literal := strconv.FormatFloat(x, 'e', 20, 64)
		single, _ := strconv.ParseFloat(literal, 32)
		if got := anyFloat(ir.Float, literal).Uint64(); got != uint64(math.Float32bits(float32(single))) {
			t.Errorf("float %s has the bits %X", literal, got)
		}
		literal = strconv.FormatFloat(single, 'x', -1, 64)
		if got := anyFloat(ir.Half, literal).Uint64(); got != uint64(float16.Fromfloat32(float32(single))) {
			t.Errorf("half %s has the bits %X", literal, got)
		}
	})
}

func TestFloatsSurvivePrinting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := ir.NewContext().NewModule()
		kind := rapid.SampledFrom([]ir.Type{ir.Half, ir.BFloat, ir.Float, ir.Double, ir.FP128, ir.X86FP80}).Draw(t, "type")
		bits := rapid.Uint64().Draw(t, "bits") | rapid.SampledFrom([]uint64{0, 0xFF << 23, 0x7FF << 52}).Draw(t, "exponent")
		g := m.Add(&ir.Global{Name: "x", Type: kind, Init: m.Const(kind, bits)}, 0)
		back, err := read(string(Print(m)), llvm.Options{})
		if err != nil || back.Bits(back.Globals[0].Init) != m.Bits(g.Init) {
			t.Errorf("%s does not read back: %v", Print(m), err)
		}
	})
}
