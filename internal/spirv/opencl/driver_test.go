package opencl_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea"
	driver "github.com/spirea-gpu/spirea/internal/testing/opencl"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

var emulated = spirea.Options{Emulate: true}

// build compiles OpenCL C to a valid module that the driver takes.
func build(t *testing.T, options spirea.Options, source string, flags ...string) []byte {
	flags = slices.Concat(clangFlags("spirv64", "CL3.0"), flags, []string{"-fdeclare-opencl-builtins", "-emit-llvm-bc", "-o", "-", "-"})
	options.MaxVersion = spirea.SPIRV14
	result, err := spirea.Compile(t.Context(), options, spirea.Input{Name: "test.bc", Data: tools.Run(t, tools.Clang22, []byte(source), flags...)})
	if err != nil {
		t.Fatal(err)
	}
	tools.Validate(t, result.Output)
	return result.Output
}

// run launches the kernel k as one work-group, with out as its argument.
func run[T any](t *testing.T, module []byte, items int, out []T) {
	driver.Run(t, module, driver.Launch{Kernel: "k", Global: []int{items}, Local: []int{items}, Args: []driver.Arg{driver.Buffer(out)}})
}

func expect[T any](t *testing.T, got, want []T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestRotationOnDriver(t *testing.T) {
	const size, items = 8, 16
	types := []string{"char", "ushort", "int", "long", "float", "double"}
	source := "__attribute__((intel_reqd_sub_group_size(8))) kernel void k(global int *out) { int i = get_global_id(0);\n"
	var want []int32
	for n, name := range types {
		source += fmt.Sprintf("out[%d + i] = sub_group_rotate((%s)i, 3) * 100 + sub_group_clustered_rotate((%[2]s)i, 1, 4);\n", n*items, name)
		for i := range int32(items) {
			want = append(want, (i&^(size-1)|(i+3)%size)*100+(i&^3|(i+1)%4))
		}
	}
	for name, options := range map[string]spirea.Options{"native": {Extensions: []string{"SPV_KHR_subgroup_rotate"}}, "emulated": emulated} {
		t.Run(name, func(t *testing.T) {
			got := make([]int32, len(want))
			run(t, build(t, options, source+"}"), items, got)
			expect(t, got, want)
		})
	}
}

func TestClocksOnDriver(t *testing.T) {
	module := build(t, spirea.Options{Extensions: []string{"SPV_KHR_shader_clock"}}, `
		#define READ(scope, n) out[n] = clock_read_##scope(); \
			for (volatile int i = 0; i < 100000; i++) {} \
			out[n + 1] = upsample(clock_read_hilo_##scope().y, 0u) >> 32; out[n + 2] = clock_read_##scope();
		kernel void k(global ulong *out) { READ(device, 0) READ(work_group, 3) READ(sub_group, 6) }`)
	got := make([]uint64, 9)
	run(t, module, 1, got)
	for reading := range slices.Chunk(got, 3) {
		if before, high, after := reading[0], reading[1], reading[2]; before >= after || high < before>>32 || high > after>>32 {
			t.Errorf("the clock read %#x, then %#x in its high half, then %#x", before, high, after)
		}
	}
}

func TestEveryTernaryTableOnDriver(t *testing.T) {
	var source strings.Builder
	source.WriteString(`__attribute__((overloadable)) uchar __spirv_BitwiseFunctionINTEL(uchar, uchar, uchar, uint);
		kernel void k(global uchar *out) { uchar a = out[0], b = out[1], c = out[2];`)
	got, want := make([]uint8, 256), make([]uint8, 256)
	copy(got, []uint8{0xAA, 0xCC, 0xF0}) // On these, a function gives its own table.
	for table := range want {
		fmt.Fprintf(&source, "out[%d] = __spirv_BitwiseFunctionINTEL(a, b, c, %[1]du);\n", table)
		want[table] = uint8(table)
	}
	run(t, build(t, emulated, source.String()+"}"), 1, got)
	expect(t, got, want)
}

func TestEmulatedFloatAtomicsOnDriver(t *testing.T) {
	got := []float32{0, 100, 5, 5}
	run(t, build(t, emulated, `kernel void k(global atomic_float *out) {
		float i = get_global_id(0);
		atomic_fetch_add(out, i);
		atomic_fetch_sub_explicit(out + 1, 0.5f, memory_order_relaxed);
		atomic_fetch_min(out + 2, -i);
		atomic_fetch_max_explicit(out + 3, i, memory_order_acq_rel, memory_scope_work_group);
	}`), 32, got)
	expect(t, got, []float32{496, 84, -31, 31})
}

func TestEmulatedIntegerBuiltinsOnDriver(t *testing.T) {
	const x = 0xF0E1D2C3
	got := []uint32{x, 0, 0, 0, 0, 0, 0, 0, 0, 0}
	run(t, build(t, emulated, `kernel void k(global uint *out) {
		uint x = out[0], none = out[1];
		out[0] = bitfield_insert(x, 0x55u, 4, 8);
		out[1] = bitfield_insert(x, 0x55u, none, 32);
		out[2] = bitfield_insert(x, 0x55u, 32, none);
		out[3] = bitfield_extract_signed(x, 4, 4);
		out[4] = bitfield_extract_unsigned(x, 28, 4);
		out[5] = bitfield_extract_signed(x, 7, none);
		out[6] = bit_reverse(x);
		out[7] = dot(as_uchar4(x), (char4)(1, -1, 0, 2));
		out[8] = dot_4x8packed_su_int(x, 0x00000102u);
		out[9] = dot_acc_sat(as_uchar4(x), as_uchar4(x), 0xFFFFFF00u);
	}`), 1, got)
	signed := func(n int32) uint32 { return uint32(n) }
	expect(t, got, []uint32{0xF0E1D553, 0x55, x, signed(-4), 0xF, 0, bits.Reverse32(x),
		0xC3 - 0xD2 + 2*0xF0, signed(2*(0xC3-256) + 0xD2 - 256), math.MaxUint32})
}

func TestOrdersKnownOnlyAtRunTime(t *testing.T) {
	got := []int32{0, 5, 1} // A sum, memory_order_seq_cst, and both CLK_LOCAL_MEM_FENCE and memory_scope_work_group.
	run(t, build(t, spirea.Options{}, `kernel void k(global int *out) {
		atomic_fetch_add_explicit((global atomic_int *)out, 2, (memory_order)out[1], (memory_scope)out[2]);
		work_group_barrier(out[2], (memory_scope)out[2]);
	}`), 8, got)
	expect(t, got, []int32{16, 5, 1})
}

func TestImagesOnDriver(t *testing.T) {
	module := build(t, spirea.Options{}, `kernel void k(global int *out, read_only image2d_t image) {
		const sampler_t clamped = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
		out[0] = read_imagei(image, (int2)(1, 1)).x;
		out[1] = read_imagei(image, clamped, (int2)(9, 0)).x;
		out[2] = get_image_dim(image).x * 10 + get_image_height(image);
		out[3] = get_image_channel_order(image) == CLK_R && get_image_channel_data_type(image) == CLK_SIGNED_INT32;
	}`)
	got := make([]int32, 4)
	image := driver.Image(driver.ImageShape{Order: driver.R, Type: driver.SignedInt32, Width: 3, Height: 2}, []int32{1, 2, 3, 4, -5, 6})
	driver.Run(t, module, driver.Launch{Kernel: "k", Args: []driver.Arg{driver.Buffer(got), image}})
	expect(t, got, []int32{-5, 3, 32, 1})
}

func TestPrintfOnDriver(t *testing.T) {
	module := build(t, spirea.Options{}, `kernel void k(void) { printf("%s %d %.1f %v2hld\n", "text", -7, 2.5, (int2)(1, 2)); }`)
	if got := driver.Run(t, module, driver.Launch{Kernel: "k"}); got != "text -7 2.5 1,2\n" {
		t.Errorf("printed %q", got)
	}
}

func TestArgumentInfoOnDriver(t *testing.T) {
	module := build(t, spirea.Options{}, `struct Pair { int a; };
		kernel void k(global float4 *restrict in, local volatile int *tally, struct Pair pair, write_only image2d_t image) {}`,
		"-cl-kernel-arg-info")
	expect(t, driver.Describe(t, module, "k"), []driver.ArgInfo{
		{Type: "float4*", Address: "global", Access: "none", Qualifiers: "restrict"},
		{Type: "int*", Address: "local", Access: "none", Qualifiers: "volatile"},
		{Type: "struct Pair", Address: "private", Access: "none"},
		{Type: "image2d_t", Address: "global", Access: "write_only"},
	})
}
