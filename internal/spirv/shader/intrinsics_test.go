package shader_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// A value is a call without its "llvm.", and the lanes of its result in lane 5 of a wave of 8, where
// %i is the lane's index, %f the same as a float, and %odd its lowest bit. ?N is a number, and ?<N,N> a
// vector, that no compiler knows.
type value struct{ t, call, want string }

const f2, f3, i2 = "<2 x float>", "<3 x float>", "<2 x i32>"

var values = []value{
	{"i32", "spv.thread.id.i32(i32 0)", "5"},
	{"i64", "spv.thread.id.in.group.i64(i32 ?0)", "5"},
	{"i32", "spv.group.id.i32(i32 2)", "0"},
	{"i32", "spv.flattened.thread.id.in.group()", "5"},
	{"i32", "spv.num.workgroups.i32(i32 1)", "1"},
	{"i32", "spv.workgroup.size.i32(i32 0)", "8"},
	{"i32", "spv.global.size.i32(i32 0)", "8"},
	{"i32", "spv.global.offset.i32(i32 0)", "0"},
	{"i32", "spv.subgroup.id()", "0"},
	{"i32", "spv.num.subgroups()", "1"},
	{"i32", "spv.subgroup.size()", "8"},
	{"i32", "spv.subgroup.max.size()", "8"},
	{"i32", "spv.wave.get.lane.count()", "8"},
	{"i32", "spv.subgroup.local.invocation.id()", "5"},

	{"i1", "spv.wave.is.first.lane()", "0"},
	{"i1", "spv.wave.all(i1 %odd)", "0"},
	{"i1", "spv.wave.any(i1 %odd)", "1"},
	{"<2 x i1>", "spv.wave.all.equal(<2 x i32> %pair)", "0 1"},
	{"<4 x i32>", "spv.subgroup.ballot(i1 %odd)", "170 0 0 0"},
	{"i32", "spv.wave.active.countbits(i1 %odd)", "4"},
	{"i32", "spv.subgroup.prefix.bit.count(i1 %odd)", "2"},
	{"float", "spv.wave.readlane(float %f, i32 3)", "3"},
	{"i32", "spv.wave.reduce.sum(i32 %i)", "28"},
	{"float", "spv.wave.reduce.sum(float %f)", "28"},
	{i2, "spv.wave.product(<2 x i32> %pair)", "0 256"},
	{"i32", "spv.wave.reduce.min(i32 %signed)", "-3"},
	{"i32", "spv.wave.reduce.max(i32 %signed)", "4"},
	{"float", "spv.wave.reduce.max(float %f)", "7"},
	{"i32", "spv.wave.reduce.umin(i32 %signed)", "0"},
	{"i32", "spv.wave.reduce.umax(i32 %signed)", "-1"},
	{i2, "spv.wave.reduce.and(<2 x i32> %pair)", "0 2"},
	{"i1", "spv.wave.reduce.or(i1 %odd)", "1"},
	{"i32", "spv.wave.reduce.xor(i32 %signed)", "-8"},
	{"i32", "spv.wave.prefix.sum(i32 %i)", "10"},
	{"float", "spv.wave.prefix.product(float ?2)", "32"},
	{"i32", "spv.quad.read.across.x(i32 %i)", "4"},
	{"i32", "spv.quad.read.across.y(i32 %i)", "7"},
	{"i32", "spv.quad.read.across.diagonal(i32 %i)", "6"},
	{"i32", "spv.resource.nonuniformindex(i32 %i)", "5"},

	{"i32", "abs.i32(i32 ?-4, i1 false)", "4"},
	{"i32", "smin.i32(i32 ?-4, i32 ?3)", "-4"},
	{"i32", "smax.i32(i32 ?-4, i32 ?3)", "3"},
	{"i32", "umin.i32(i32 ?-4, i32 ?3)", "3"},
	{"i32", "umax.i32(i32 ?-4, i32 ?3)", "-4"},
	{"i32", "spv.sclamp(i32 ?-4, i32 -1, i32 1)", "-1"},
	{"i32", "spv.uclamp(i32 ?-4, i32 1, i32 9)", "9"},
	{"i32", "ctpop.i32(i32 ?-4)", "30"},
	{"i64", "ctpop.i64(i64 ?-4)", "62"},
	{"i32", "bitreverse.i32(i32 ?-4)", "1073741823"},
	{i2, "ctlz.v2i32(<2 x i32> ?<0,5>, i1 false)", "32 29"},
	{i2, "cttz.v2i32(<2 x i32> ?<0,40>, i1 false)", "32 3"},
	{i2, "spv.firstbitlow(<2 x i32> ?<0,40>)", "-1 3"},
	{i2, "spv.firstbitlow(<2 x i64> ?<0,8589934592>)", "-1 33"},
	{i2, "spv.firstbituhigh(<2 x i32> ?<0,-1>)", "-1 31"},
	{i2, "spv.firstbituhigh(<2 x i16> ?<0,-1>)", "-1 15"},
	{i2, "spv.firstbitshigh(<2 x i32> ?<-1,-9>)", "-1 3"},
	{i2, "spv.firstbitshigh(<2 x i64> ?<-1,-8589934593>)", "-1 33"},
	{"i32", "spv.sdot(<2 x i32> ?<-2,3>, <2 x i32> ?<5,7>)", "11"},
	{"i32", "spv.udot(<2 x i32> ?<2,3>, <2 x i32> ?<5,7>)", "31"},
	{"i32", "spv.dot4add.i8packed(i32 ?767, i32 ?773, i32 ?100)", "101"},
	{"i32", "spv.dot4add.u8packed(i32 ?767, i32 ?773, i32 ?100)", "1381"},
	{i2, "spv.sign(<2 x i32> ?<-7,0>)", "-1 0"},
	{i2, "spv.sign(<2 x float> ?<-0.5,3>)", "-1 1"},
	{"i1", "spv.all(<2 x i32> ?<0,3>)", "0"},
	{"i1", "spv.all(<6 x float> ?<1,2,3,4,5,6>)", "1"},
	{"<5 x i32>", "spv.wave.reduce.sum(<5 x i32> ?<1,2,3,4,5>)", "8 16 24 32 40"},
	{"i1", "spv.any(<2 x float> ?<0,3>)", "1"},

	{"float", "fabs.f32(float ?-2)", "2"},
	{"double", "sqrt.f64(double ?9)", "3"},
	{"float", "spv.rsqrt(float ?4)", "0.5"},
	{"float", "floor.f32(float ?-1.5)", "-2"},
	{"float", "ceil.f32(float ?-1.5)", "-1"},
	{"float", "trunc.f32(float ?-1.75)", "-1"},
	{"float", "rint.f32(float ?2.5)", "2"},
	{"float", "nearbyint.f32(float ?3.5)", "4"},
	{"float", "roundeven.f32(float ?-2.5)", "-2"},
	{"float", "round.f32(float ?2.5)", "3"},
	{"float", "spv.frac(float ?-1.25)", "0.75"},
	{"float", "minnum.f32(float ?1, float ?2)", "1"},
	{"float", "maxnum.f32(float ?1, float ?2)", "2"},
	{"float", "spv.nclamp(float ?3, float 0.0, float 2.0)", "2"},
	{f2, "spv.saturate(<2 x float> ?<-3,3>)", "0 1"},
	{"half", "spv.saturate(half ?3)", "1"},
	{"<6 x float>", "spv.saturate(<6 x float> ?<-3,3,0.5,0,2,0.25>)", "0 1 0.5 0 1 0.25"},
	{"float", "fma.f32(float ?2, float ?3, float ?4)", "10"},
	{"float", "fmuladd.f32(float ?2, float ?3, float ?4)", "10"},
	{"float", "spv.lerp(float ?2, float ?6, float ?0.25)", "3"},
	{f2, "spv.step(<2 x float> ?<1,3>, <2 x float> ?<2,2>)", "1 0"},
	{"float", "spv.smoothstep(float ?0, float ?4, float ?1)", "0.15625"},
	{"float", "sin.f32(float ?1)", "0.84147"},
	{"float", "cos.f32(float ?1)", "0.54030"},
	{"float", "tan.f32(float ?1)", "1.55741"},
	{"float", "asin.f32(float ?0.5)", "0.52360"},
	{"float", "acos.f32(float ?0.5)", "1.04720"},
	{"float", "atan.f32(float ?2)", "1.10715"},
	{"float", "atan2.f32(float ?1, float ?-2)", "2.67795"},
	{"float", "sinh.f32(float ?1)", "1.17520"},
	{"float", "cosh.f32(float ?1)", "1.54308"},
	{"float", "tanh.f32(float ?1)", "0.76159"},
	{"float", "exp.f32(float ?1)", "2.71828"},
	{"float", "exp2.f32(float ?3)", "8"},
	{"float", "log.f32(float ?2)", "0.69315"},
	{"float", "log2.f32(float ?8)", "3"},
	{"float", "log10.f32(float ?100)", "2"},
	{"<4 x float>", "pow.v4f32(<4 x float> ?<2,-2,-2,0>, <4 x float> ?<3,3,2,0>)", "8 -8 4 1"},
	{"float", "spv.degrees(float ?1)", "57.2958"},
	{"double", "spv.radians(double ?180)", "3.14159"},
	{"i1", "spv.isnan(float ?1)", "0"},
	{"i1", "spv.isinf(float ?+Inf)", "1"},
	{"i1", "spv.isfinite(float ?+Inf)", "0"},
	{"<2 x i1>", "spv.isnormal(<2 x float> ?<0,1>)", "0 1"},
	{"i32", "spv.packhalf2x16(<2 x float> ?<1,2>)", "1073757184"},
	{f2, "spv.unpackhalf2x16(i32 ?1073757184)", "1 2"},

	{"float", "spv.fdot(<2 x float> ?<2,3>, <2 x float> ?<5,7>)", "31"},
	{"float", "spv.length(<2 x float> ?<3,4>)", "5"},
	{"float", "spv.distance(<2 x float> ?<4,6>, <2 x float> ?<1,2>)", "5"},
	{f2, "spv.normalize(<2 x float> ?<3,4>)", "0.6 0.8"},
	{f3, "spv.cross(<3 x float> ?<1,2,3>, <3 x float> ?<4,5,6>)", "-3 6 -3"},
	{f2, "spv.faceforward(<2 x float> ?<1,2>, <2 x float> ?<1,0>, <2 x float> ?<1,0>)", "-1 -2"},
	{f2, "spv.reflect(<2 x float> ?<1,-1>, <2 x float> ?<0,1>)", "1 1"},
	{f2, "spv.refract(<2 x float> ?<1,0>, <2 x float> ?<0,1>, float ?0.5)", "0.5 -0.86603"},
	{"<6 x i32>", "matrix.transpose(<6 x i32> ?<1,2,3,4,5,6>, i32 2, i32 3)", "1 3 5 2 4 6"},
	{f2, "matrix.multiply(<6 x float> ?<1,2,3,4,5,6>, <3 x float> ?<1,10,100>, i32 2, i32 3, i32 1)", "531 642"},
	{"i32", "spv.interlocked.add(ptr %own, i32 %i)", "0"},
	{"i32", "spv.interlocked.or(ptr %own, i32 2)", "5"},
}

var hidden = regexp.MustCompile(`(<\d x (\w+)>|\w+) \?<?([^ )>]*[^ ,)>])>?`)

// valueShader returns a shader that stores each lane of each result as a double, in the order of the table.
func valueShader() string {
	var body strings.Builder
	names, place := 0, 0
	hide := func(operand string) string {
		match := hidden.FindStringSubmatch(operand)
		t, scalar := match[1], cmp.Or(match[2], match[1])
		lanes := strings.Split(match[3], ",")
		for i, lane := range lanes {
			if x, _ := strconv.ParseFloat(lane, 64); scalar[0] != 'i' {
				lanes[i] = fmt.Sprintf("0x%016X", math.Float64bits(x))
			}
		}
		constant := lanes[0]
		if t != scalar {
			constant = "<" + scalar + " " + strings.Join(lanes, ", "+scalar+" ") + ">"
		}
		names++
		fmt.Fprintf(&body, "  %%h%d = select i1 %%never, %s zeroinitializer, %[2]s %s\n", names, t, constant)
		return fmt.Sprintf("%s %%h%d", t, names)
	}
	for n, v := range values {
		call := hidden.ReplaceAllStringFunc(v.call, hide)
		name, args, _ := strings.Cut(call, "(")
		lanes := len(strings.Fields(v.want))
		scalar := strings.Trim(v.t[strings.LastIndex(v.t, " ")+1:], ">")
		vector, conversion := fmt.Sprintf("<%d x %s>", lanes, scalar), "sitofp"
		if c, ok := map[string]string{"i1": "uitofp", "half": "fpext", "float": "fpext", "double": "bitcast"}[scalar]; ok {
			conversion = c
		}
		fmt.Fprintf(&body, `  %%r%[1]d = call %[2]s @llvm.%[3]s.%[1]d(%[4]s
  %%v%[1]d = bitcast %[2]s %%r%[1]d to %[5]s
  %%d%[1]d = %[6]s %[5]s %%v%[1]d to <%[7]d x double>
  %%p%[1]d = getelementptr double, ptr %%mine, i32 %[8]d
  store <%[7]d x double> %%d%[1]d, ptr %%p%[1]d
`, n, v.t, name, args, vector, conversion, lanes, place)
		place += lanes
	}
	return fmt.Sprintf(`%%Out = type target("spirv.VulkanBuffer", [0 x [%d x double]], 12, 1)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %%own = alloca i32
  store i32 0, ptr %%own
  %%i = call i32 @llvm.spv.thread.id.i32(i32 0)
  %%f = uitofp i32 %%i to float
  %%odd = trunc i32 %%i to i1
  %%signed = sub i32 %%i, 3
  %%pair = insertelement <2 x i32> <i32 0, i32 2>, i32 %%i, i32 0
  %%group = call i32 @llvm.spv.group.id.i32(i32 0)
  %%never = icmp ne i32 %%group, 0
  %%out = call %%Out @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %%mine = call ptr @llvm.spv.resource.getpointer(%%Out %%out, i32 %%i)
%s  ret void
}`, place, &body)
}

func TestValues(t *testing.T) {
	const lane, room = 5, 1024
	for _, triple := range []string{"spirv-unknown-vulkan1.1", "spirv-unknown-vulkan1.3"} {
		out := make([]byte, 8*room*vulkan.WaveSize)
		vulkan.Run(t, compile(t, valueShader(), spirea.Options{Triple: triple}), vulkan.Dispatch{Bindings: []vulkan.Binding{vulkan.Storage(0, 0, out)}})
		for _, v := range values {
			out = out[8*lane*len(strings.Fields(v.want)):]
		}
		for _, v := range values {
			for i, text := range strings.Fields(v.want) {
				got := math.Float64frombits(binary.LittleEndian.Uint64(out))
				if want, _ := strconv.ParseFloat(text, 64); !(math.Abs(got-want) < 1e-3) {
					t.Errorf("%s: %s: lane %d is %v, want %v", triple, v.call, i, got, want)
				}
				out = out[8:]
			}
		}
	}
}

// A form is a call in a pixel shader, or with "compute" before it in a compute shader, and an instruction that it gives.
type form struct{ call, want string }

const (
	texture = "%Texture %texture, %Sampler %sampler, <2 x float> %uv"
	offset  = "<2 x i32> <i32 1, i32 -1>"
	f4      = "<4 x float> @llvm.spv.resource."
)

var forms = []form{
	{"compute void @llvm.spv.group.memory.barrier()", "OpMemoryBarrier i32:2 i32:264"},
	{"compute void @llvm.spv.group.memory.barrier.with.group.sync()", "OpControlBarrier i32:2 i32:2 i32:264"},
	{"void @llvm.spv.device.memory.barrier()", "OpMemoryBarrier i32:1 i32:2120"},
	{"compute void @llvm.spv.device.memory.barrier.with.group.sync()", "OpControlBarrier i32:2 i32:1 i32:2120"},
	{"compute void @llvm.spv.all.memory.barrier()", "OpMemoryBarrier i32:1 i32:2376"},
	{"compute void @llvm.spv.all.memory.barrier.with.group.sync()", "OpControlBarrier i32:2 i32:1 i32:2376"},
	{"void @llvm.spv.discard()", "OpDemoteToHelperInvocation"},
	{"float @llvm.spv.ddx(float 1.0)", "OpDPdx "},
	{"float @llvm.spv.ddy(float 1.0)", "OpDPdy "},
	{"float @llvm.spv.ddx.coarse(float 1.0)", "OpDPdxCoarse "},
	{"float @llvm.spv.ddy.coarse(float 1.0)", "OpDPdyCoarse "},
	{"float @llvm.spv.ddx.fine(float 1.0)", "OpDPdxFine "},
	{"float @llvm.spv.ddy.fine(float 1.0)", "OpDPdyFine "},
	{"float @llvm.spv.fwidth(float 1.0)", "OpFwidth "},

	{f4 + "sample(" + texture + ", <2 x i32> zeroinitializer)", "OpImageSampleImplicitLod 4xf32 %\\S+ \\S+$"},
	{f4 + "sample.clamp(" + texture + ", " + offset + ", float 2.0)", "ImplicitLod .* ConstOffset.MinLod 2xi32:.1,4294967295. f32:2"},
	{f4 + "samplebias(" + texture + ", float 3.0, " + offset + ")", "ImplicitLod .* Bias.ConstOffset f32:3 "},
	{f4 + "samplebias.clamp(" + texture + ", float 3.0, <2 x i32> zeroinitializer, float 2.0)", "Bias.MinLod f32:3 f32:2"},
	{f4 + "samplegrad(" + texture + ", <2 x float> %uv, <2 x float> %uv, " + offset + ")", "ExplicitLod .* Grad.ConstOffset "},
	{f4 + "samplegrad.clamp(" + texture + ", <2 x float> %uv, <2 x float> %uv, " + offset + ", float 2.0)", "Grad.ConstOffset.MinLod "},
	{"compute <2 x half> @llvm.spv.resource.samplelevel(" + texture + ", float 3.0, " + offset + ")", "ExplicitLod .* Lod.ConstOffset f32:3 "},
	{"float @llvm.spv.resource.samplecmp(" + texture + ", float 3.0, " + offset + ")", "DrefImplicitLod f32 .* f32:3 ConstOffset "},
	{"float @llvm.spv.resource.samplecmp.clamp(" + texture + ", float 3.0, " + offset + ", float 2.0)", "f32:3 ConstOffset.MinLod .* f32:2"},
	{"float @llvm.spv.resource.samplecmplevelzero(" + texture + ", float 3.0, " + offset + ")", "DrefExplicitLod .* Lod.ConstOffset f32:0 "},
	{f4 + "gather(" + texture + ", i32 2, <2 x i32> %xy)", "OpImageGather .* i32:2 Offset "},
	{f4 + "gather.cmp(%Cubes %cubes, %Sampler %sampler, <4 x float> zeroinitializer, float 3.0, <3 x i32> zeroinitializer)", "DrefGather .* f32:3$"},
	{"float @llvm.spv.resource.calculate.lod(" + texture + ")", "OpCompositeExtract f32 \\S+ 0"},
	{"float @llvm.spv.resource.calculate.lod.unclamped(" + texture + ")", "OpCompositeExtract f32 \\S+ 1"},
	{f4 + "load.level(%Texture %texture, <2 x i32> %xy, i32 3, " + offset + ")", "OpImageFetch .* Lod i32:3"},
	{"i16 @llvm.spv.resource.load.level(%Samples %samples, <3 x i32> zeroinitializer, i32 3, " + offset + ")", "OpImageFetch .* Sample i32:3"},
	{"<2 x float> @llvm.spv.resource.load.typedbuffer(%Texels %texels, i32 3)", "OpCapability StorageImageReadWithoutFormat"},
	{"void @llvm.spv.resource.store.typedbuffer(%Texels %texels, i32 3, <2 x float> %uv)", "OpImageWrite \\S+ i32:3 "},
	{"i32 @llvm.spv.resource.getdimensions.x(%Texels %texels)", "OpImageQuerySize i32 "},
	{"<2 x i32> @llvm.spv.resource.getdimensions.xy(%Texture %texture)", "OpImageQuerySizeLod 2xi32 \\S+ i32:0"},
	{"<3 x i32> @llvm.spv.resource.getdimensions.xyz(%Cubes %cubes)", "OpImageQuerySizeLod 3xi32 "},
	{"<2 x i32> @llvm.spv.resource.getdimensions.levels.x(%Line %line, i32 3)", "OpImageQuerySizeLod i32 \\S+ i32:3"},
	{"<3 x i32> @llvm.spv.resource.getdimensions.levels.xy(%Texture %texture, i32 3)", "OpImageQueryLevels "},
	{"<4 x i32> @llvm.spv.resource.getdimensions.levels.xyz(%Cubes %cubes, i32 3)", "OpImageQueryLevels "},
	{"<3 x i32> @llvm.spv.resource.getdimensions.ms.xy(%Samples %samples)", "OpImageQuerySamples "},
	{"<4 x i32> @llvm.spv.resource.getdimensions.ms.xyz(%Samples %samples)", "OpImageQuerySize 3xi32 "},
}

func TestForms(t *testing.T) {
	var types, handles string
	for i, r := range [...]struct{ name, t string }{
		{"Sampler", `"spirv.Sampler"`},
		{"Line", `"spirv.Image", i32, 0, 2, 0, 0, 1, 0`},
		{"Texture", `"spirv.Image", float, 1, 2, 0, 0, 1, 0`},
		{"Cubes", `"spirv.Image", float, 3, 2, 1, 0, 1, 0`},
		{"Samples", `"spirv.SignedImage", i16, 1, 2, 1, 1, 1, 0`},
		{"Texels", `"spirv.Image", float, 5, 2, 0, 0, 2, 0`},
	} {
		types += fmt.Sprintf("%%%s = type target(%s)\n", r.name, r.t)
		handles += fmt.Sprintf("  %%%s = call %%%s @llvm.spv.resource.handlefrombinding.%d(i32 0, i32 %[3]d, i32 1, i32 0, ptr null)\n",
			strings.ToLower(r.name), r.name, i)
	}
	for _, f := range forms {
		stage, call := "pixel", f.call
		if rest, ok := strings.CutPrefix(call, "compute "); ok {
			stage, call = "compute", rest
		}
		code := filetest.Readable(t, compile(t, fmt.Sprintf(`%sdefine void @main() "hlsl.shader"=%q "hlsl.numthreads"="1,1,1" {
%s  %%uv = freeze <2 x float> <float 1.0, float 2.0>
  %%xy = fptosi <2 x float> %%uv to <2 x i32>
  call %s
  ret void
}`, types, stage, handles, call), spirea.Options{}))
		if !slices.ContainsFunc(code, regexp.MustCompile(f.want).MatchString) {
			t.Errorf("%s: no instruction matches %s in\n%s", f.call, f.want, strings.Join(code, "\n"))
		}
	}
}
