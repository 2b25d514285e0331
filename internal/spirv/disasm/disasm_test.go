package disasm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// code is a run of instructions.
type code []uint32

func inst(op spec.Op, operands ...uint32) code {
	return append(code{uint32(len(operands)+1)<<16 | uint32(op)}, operands...)
}

// named returns an instruction that ends with a string.
func named(op spec.Op, name string, before ...uint32) code {
	padded := words(name + "\x00\x00\x00\x00")
	for i := range padded.len() {
		before = append(before, padded.at(i))
	}
	return inst(op, before...)
}

func binaryOf(order binary.AppendByteOrder, parts ...code) (module []byte) {
	for _, word := range append(code{spec.Magic, spec.V12.Word(), 0, 100, 0}, slices.Concat(parts...)...) {
		module = order.AppendUint32(module, word)
	}
	return module
}

var (
	u32    = inst(spec.OpTypeInt, 1, 32, 0)
	f32    = inst(spec.OpTypeFloat, 1, 32)
	openCL = named(spec.OpExtInstImport, "OpenCL.std", 1)
)

// Each example ends with the instruction whose text is given.
var examples = []struct {
	code []code
	last string
}{
	{[]code{u32}, "%1 = OpTypeInt 32 0"},
	{[]code{inst(spec.OpMemoryModel, 2, 2)}, "OpMemoryModel Physical64 OpenCL"},
	{[]code{inst(spec.OpFunction, 1, 2, 0, 3)}, "%2 = OpFunction %1 None %3"},
	{[]code{inst(spec.OpStore, 1, 2, 3, 16)}, "OpStore %1 %2 Volatile|Aligned 16"},
	{[]code{inst(spec.OpPhi, 1, 2, 3, 4, 5, 6)}, "%2 = OpPhi %1 %3 %4 %5 %6"},
	{[]code{inst(spec.OpExecutionMode, 1, 17, 8, 4, 1)}, "OpExecutionMode %1 LocalSize 8 4 1"},
	{[]code{inst(spec.OpDecorate, 1, uint32(spec.DecorationFPMaxErrorDecorationINTEL), 0x40200000)}, "OpDecorate %1 FPMaxErrorDecorationINTEL 2.5"},
	{[]code{named(spec.OpName, "", 1)}, `OpName %1 ""`},
	{[]code{named(spec.OpName, `a"b\c;größe`, 1)}, `OpName %1 "a\"b\\c;größe"`},
	{[]code{named(spec.OpName, "x\"\n\tOpNop\xff", 1)}, "OpName %1 \"x\\\"\n\tOpNop\xff\""},

	{[]code{u32, inst(spec.OpConstant, 1, 2, math.MaxUint32)}, "%2 = OpConstant %1 4294967295"},
	{[]code{inst(spec.OpTypeInt, 1, 16, 1), inst(spec.OpConstant, 1, 2, 0xFFFFFFFE)}, "%2 = OpConstant %1 -2"},
	{[]code{inst(spec.OpTypeInt, 1, 16, 1), inst(spec.OpConstant, 1, 2, 0xFFFE)}, "%2 = OpConstant %1 !65534"},
	{[]code{inst(spec.OpTypeInt, 1, 64, 0), inst(spec.OpSpecConstant, 1, 2, 1, 1)}, "%2 = OpSpecConstant %1 4294967297"},
	{[]code{inst(spec.OpTypeInt, 1, 96, 0), inst(spec.OpConstant, 1, 2, 7, 8, 9)}, "%2 = OpConstant %1 !7 !8 !9"},
	{[]code{f32, inst(spec.OpConstant, 1, 2, math.Float32bits(0.1))}, "%2 = OpConstant %1 0.1"},
	{[]code{f32, inst(spec.OpConstant, 1, 2, 1<<31)}, "%2 = OpConstant %1 -0"},
	{[]code{f32, inst(spec.OpConstant, 1, 2, 1)}, "%2 = OpConstant %1 0x1p-149"},
	{[]code{f32, inst(spec.OpConstant, 1, 2, 0xFF800000)}, "%2 = OpConstant %1 -0x1p+128"},
	{[]code{f32, inst(spec.OpConstant, 1, 2, 0x7F800001)}, "%2 = OpConstant %1 0x1.000002p+128"},
	{[]code{inst(spec.OpTypeFloat, 1, 16), inst(spec.OpConstant, 1, 2, 0x3E00)}, "%2 = OpConstant %1 1.5"},
	{[]code{inst(spec.OpTypeInt, 1, 64, 1), inst(spec.OpUndef, 1, 2), inst(spec.OpSwitch, 2, 3, 0xFFFFFFFF, 0xFFFFFFFF, 4, 0, 1, 5)},
		"OpSwitch %2 %3 -1 %4 4294967296 %5"},
	{[]code{inst(spec.OpSpecConstantOp, 1, 2, uint32(spec.OpCompositeExtract), 3, 4)}, "%2 = OpSpecConstantOp %1 CompositeExtract %3 4"},

	{[]code{openCL, inst(spec.OpExtInst, 2, 3, 1, 61, 4)}, "%3 = OpExtInst %2 %1 sqrt %4"},
	{[]code{openCL, inst(spec.OpExtInst, 2, 3, 1, 176, 4, 5, 6, 1)}, "%3 = OpExtInst %2 %1 vstore_half_r %4 %5 %6 RTZ"},
	{[]code{named(spec.OpExtInstImport, "NonSemantic.Mine", 1), inst(spec.OpExtInst, 2, 3, 1, 7, 4)}, "%3 = OpExtInst %2 %1 !7 %4"},

	{[]code{inst(spec.OpCapability, 70000)}, "OpCapability !70000"},
	{[]code{inst(spec.OpDecorate, 1, 70000, 5)}, "OpDecorate %1 !70000 !5"},
	{[]code{inst(spec.OpVariable, 1, 2, 70000, 3)}, "%2 = OpVariable %1 !70000 !3"},
	{[]code{inst(spec.OpStore, 1, 2, 1<<30|2, 4)}, "OpStore %1 %2 !1073741826 !4"},
	{[]code{inst(spec.OpTypeStruct, 1, 2), inst(60000, 1, 2)}, "OpUnknown(60000, 3) 1 2"},
	{[]code{inst(spec.OpReturn, 9)}, "OpUnknown(253, 2) 9"},
}

func text(t *testing.T, module []byte) string {
	t.Helper()
	out, err := Text(module)
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestText(t *testing.T) {
	for _, example := range examples {
		got := text(t, binaryOf(binary.LittleEndian, example.code...))
		if !strings.HasPrefix(got, "; SPIR-V\n; Version: 1.2\n") || !strings.HasSuffix(got, "\n\t"+example.last+"\n") {
			t.Errorf("want %s, got\n%s", example.last, got)
		}
		if swapped := text(t, binaryOf(binary.BigEndian, example.code...)); swapped != got {
			t.Errorf("with the other byte order, want\n%sgot\n%s", got, swapped)
		}
	}
}

func checkRoundTrip(t *testing.T, parts ...code) {
	t.Helper()
	module := binaryOf(binary.LittleEndian, parts...)
	before := text(t, module)
	again := tools.Assemble(t, before, "--preserve-numeric-ids")
	if !bytes.Equal(again[:8], module[:8]) || !bytes.Equal(again[4*headerWords:], module[4*headerWords:]) {
		t.Errorf("spirv-as makes another module:\n%.2000s", cmp.Diff(before, text(t, again)))
	}
}

func TestAssemblerTakesExamples(t *testing.T) {
	for _, example := range examples {
		t.Run(example.last, func(t *testing.T) { checkRoundTrip(t, example.code...) })
	}
}

// Every value of the narrow types is tried, and of the wide ones each exponent with several fractions.
func TestAssemblerTakesFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range floats[binary16:] {
		t.Run(fmt.Sprint(format), func(t *testing.T) {
			declaration := inst(spec.OpTypeFloat, 1, format.width, uint32(format.operand))
			if format.operand == ieee {
				declaration = inst(spec.OpTypeFloat, 1, format.width)
			}
			parts := []code{declaration}
			add := func(bits uint64) {
				literal := code{uint32(bits), uint32(bits >> 32)}[:(format.width+31)/32]
				parts = append(parts, inst(spec.OpConstant, append(code{1, uint32(len(parts) + 1)}, literal...)...))
			}
			if format.width <= 16 {
				for bits := range uint64(1) << format.width {
					add(bits)
				}
			} else {
				fractionBits := format.width - 1 - format.exponentBits
				for top := range uint64(2) << format.exponentBits {
					for _, fraction := range [...]uint64{0, 1, math.MaxUint64, random.Uint64(), random.Uint64()} {
						add(top<<fractionBits | fraction&(1<<fractionBits-1))
					}
				}
			}
			checkRoundTrip(t, parts...)
		})
	}
}

func TestNamesFollowTheDeclaredVendor(t *testing.T) {
	pipes := []code{inst(spec.OpCapability, uint32(spec.CapabilityBlockingPipesALTERA)), inst(spec.OpWritePipeBlockingALTERA, 1, 2, 3, 4)}
	dot := []code{inst(spec.OpCapability, uint32(spec.CapabilityDotProduct)), inst(spec.OpSDot, 1, 2, 3, 4)}
	optNone := []code{inst(spec.OpCapability, uint32(spec.CapabilityOptNoneEXT)), inst(spec.OpFunction, 1, 2, uint32(spec.FunctionControlOptNoneEXT), 3)}
	for _, test := range []struct {
		code                  []code
		extension             string
		capability, statement string
	}{
		{pipes, "SPV_INTEL_blocking_pipes", "BlockingPipesINTEL", "OpWritePipeBlockingINTEL"},
		{pipes, "SPV_ALTERA_blocking_pipes", "BlockingPipesALTERA", "OpWritePipeBlockingALTERA"},
		{dot, "SPV_KHR_integer_dot_product", "DotProductKHR", "OpSDotKHR"},
		{dot, "SPV_KHR_shader_clock", "DotProduct", "OpSDot"},
		{optNone, "SPV_INTEL_optnone", "OptNoneINTEL", "OptNoneINTEL"},
		{optNone, "SPV_EXT_optnone", "OptNoneEXT", "OptNoneEXT"},
	} {
		got := text(t, binaryOf(binary.LittleEndian, test.code[0], named(spec.OpExtension, test.extension), test.code[1]))
		if !strings.Contains(got, "OpCapability "+test.capability+"\n") || !strings.Contains(got, test.statement+" %") {
			t.Errorf("want %s and %s, got\n%s", test.capability, test.statement, got)
		}
	}
}

func TestMalformed(t *testing.T) {
	of := func(parts ...code) []byte { return binaryOf(binary.LittleEndian, parts...) }
	for _, test := range []struct {
		module []byte
		want   string
	}{
		{nil, "not a SPIR-V binary"},
		{[]byte("; SPIR-V\n; Version: 1.0\n"), "not a SPIR-V binary"},
		{of()[:16], "cut short: its 16 bytes"},
		{of(u32)[:33], "cut short: its 33 bytes"},
		{of(u32[:3]), "the OpTypeInt at byte 20 is cut short by the end of the file"},
		{of(u32, code{0}), "the OpNop at byte 36 has a length of 0 words"},
		{of(inst(spec.OpTypeInt, 1, 32)), "the OpTypeInt at byte 20 lacks an operand"},
		{of(u32, inst(spec.OpConstant, 1, 2)), "the OpConstant at byte 36 lacks an operand"},
		{of(inst(spec.OpStore, 1, 2, 2)), "the OpStore at byte 20 lacks an operand"},
		{of(inst(spec.OpName, 1, 0x41414141)), "has a string with no end"},
	} {
		if _, err := Text(test.module); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("want %q, got %v", test.want, err)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, example := range examples {
		f.Add(binaryOf(binary.LittleEndian, example.code...))
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		out, err := Text(module)
		if err != nil && strings.Contains(err.Error(), "internal compiler error") {
			t.Fatal(err)
		}
		if len(out) > 256*len(module) {
			t.Fatalf("%d bytes give %d of text", len(module), len(out))
		}
	})
}

func BenchmarkText(b *testing.B) {
	parts := []code{u32, openCL}
	for id := uint32(10); id < 100_000; id += 3 {
		parts = append(parts, inst(spec.OpLoad, 1, id, 2, 2, 4), inst(spec.OpIAdd, 1, id+1, id, id-1),
			inst(spec.OpExtInst, 1, id+2, 1, 141, id+1), inst(spec.OpStore, 2, id+2, 2, 4))
	}
	module := binaryOf(binary.LittleEndian, parts...)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Text(module); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(parts)), "ns/instruction")
}
