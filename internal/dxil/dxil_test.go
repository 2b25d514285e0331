package dxil_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/dxil/container"
)

func options(profile string) spirea.Options {
	profile, narrow := strings.CutSuffix(profile, "+16")
	return spirea.Options{Target: spirea.DXIL, Verify: true, HLSL: spirea.HLSLOptions{Profile: profile, Native16Bit: narrow}}
}

// compile returns a container that has its parts and its digest, and that the validator in DXV takes.
func compile(t *testing.T, o spirea.Options, name, source string) []byte {
	t.Helper()
	result, err := spirea.Compile(t.Context(), o, spirea.Input{Name: name, Data: []byte(source)})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := container.Read(result.Output)
	if err != nil || !container.IsSigned(result.Output) {
		t.Fatalf("the container is not sound and signed: %v", err)
	}
	names := ""
	for _, part := range parts {
		names += part.Name + " "
	}
	if !regexp.MustCompile(`^SFI0 ISG1 OSG1 (PSG1 )?PSV0 (RTS0 )?HASH DXIL $`).MatchString(names) {
		t.Errorf("the parts are %s", names)
	}
	if dxv := os.Getenv("DXV"); dxv != "" {
		validate(t, dxv, result.Output)
	}
	return result.Output
}

func validate(t *testing.T, dxv string, data []byte) {
	t.Helper()
	given, signed := filepath.Join(t.TempDir(), "given.dxil"), filepath.Join(t.TempDir(), "signed.dxil")
	if err := os.WriteFile(given, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := exec.CommandContext(t.Context(), dxv, given, "-o", signed).CombinedOutput(); err != nil {
		t.Fatalf("dxv: %v\n%s", err, text)
	}
	if again, err := os.ReadFile(signed); err != nil || !bytes.Equal(again, data) {
		t.Errorf("dxv signs the container differently (%v)", err)
	}
}

func eachFile(t *testing.T, glob string, test func(t *testing.T, name, source string)) {
	paths, _ := filepath.Glob(glob)
	if len(paths) == 0 {
		t.Fatalf("no files match %s", glob)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, string(source))
		})
	}
}

// A file names its profiles after PROFILES. The text of each container has what follows each HAS,
// where ... stands for anything in a line, and lacks what follows each LACKS.
func TestContainers(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^(?://|;) (PROFILES|HAS|LACKS) (.*)$`)
	eachFile(t, "testdata/valid/*", func(t *testing.T, name, source string) {
		lines := directive.FindAllStringSubmatch(source, -1)
		for profile := range strings.FieldsSeq(lines[0][2]) {
			text, err := spirea.Disassemble(spirea.Input{Data: compile(t, options(profile), name, source)})
			if err != nil {
				t.Fatal(err)
			}
			for _, line := range lines[1:] {
				pattern := strings.ReplaceAll(regexp.QuoteMeta(line[2]), `\.\.\.`, ".*")
				if regexp.MustCompile(pattern).Match(text) != (line[1] == "HAS") {
					t.Fatalf("%s: it is not true that the text %s %s:\n%s", profile, line[1], line[2], text)
				}
			}
		}
	})
}

// The second line of each shader has the mistake.
func TestRefusals(t *testing.T) {
	const compute, out = "[numthreads(4,1,1)] void main(uint i : SV_GroupIndex)", "RWStructuredBuffer<float> o;"
	const textured, pixel = "Texture2D t; SamplerState s;", "float4 main(float2 p : P) : SV_Target"
	for _, c := range [...]struct{ profile, first, second, message string }{
		{"cs_6_0", out, compute + "{ o[o.IncrementCounter()] = o.DecrementCounter(); }", "but not both"},
		{"cs_6_0", out, compute + "{ for (;;) o[i] = 1; }", "never ends"},
		{"cs_6_0", out + textured, compute + "{ o[i] = t.Sample(s, i).x; }", "shader model 6.6"},
		{"cs_6_0", out + "groupshared float g[9000];", compute + "{ g[i] = o[0]; o[i] = g[i + 1]; }", "limit of 32768"},
		{"cs_6_0", "RWStructuredBuffer<uint64_t> o;", compute + "{ InterlockedAdd(o[0], 1); }", "shader model 6.6"},
		{"cs_6_0", "RWBuffer<int> a[2] : register(u0), b : register(u1);", compute + "{ a[i][0] = b[0]; }", "shares register u1"},
		{"cs_6_0", "RWBuffer<int> a[], b;", compute + "{ a[i][0] = b[0]; }", "no registers left"},
		{"cs_6_0", "struct S { float x[600]; }; RWStructuredBuffer<S> o;", compute + "{ o[i].x[1] = 0; }", "2400 bytes"},
		{"cs_6_0", out, `[RootSignature("UAV(u1)")]` + compute + "{ o[i] = 0; }", "does not bind o"},
		{"cs_6_0", out, `[RootSignature("UAV(t0)")]` + compute + "{ o[i] = 0; }", `expected an argument of UAV, and found "t0"`},
		{"cs_6_6", out, "[WaveSize(12)]" + compute + "{ o[i] = 0; }", "power of two"},
		{"ps_6_0", textured, pixel + "{ return t.Sample(s, p, int2(9, 0)); }", "from -8 to 7"},
		{"ps_6_0", textured, pixel + "{ return t.Sample(s, p, int2(p)); }", "shader model 6.7"},
		{"ps_6_0", "Texture2D t; SamplerComparisonState s;", pixel + "{ return t.Sample(s, p); }", "needs a SamplerState"},
		{"ps_6_0", textured, pixel + "{ uint k; t.Sample(s, p, 0, 0, k); return k; }", "only CheckAccessFullyMapped"},
		{"ps_6_0", "", "float4 main(double p : P) : SV_Target { return p; }", "cannot have this type"},
		{"ps_6_0", "", "float4 main() : SV_Target8 { return 0; }", "index 8"},
		{"ps_6_0", "", "float main(float4 p : SV_Position) : SV_DepthLessEqual { return p.z; }", "center of the pixel"},
		{"vs_6_0", "", "void main(out float4 a[33] : A) { a[0] = 0; }", "does not fit"},
		{"vs_6_0", "", "void main(out float4 a[3] : SV_ClipDistance) { a[0] = 0; }", "must fit 2 registers"},
		{"ds_6_0", "struct F { float f[3] : SV_TessFactor; };", `[domain("tri")] float main(uint v : SV_VertexID) : A { return v; }`, "cannot have SV_VertexID"},
	} {
		_, err := spirea.Compile(t.Context(), options(c.profile), spirea.Input{Name: "a.hlsl", Data: []byte(c.first + "\n" + c.second)})
		d, ok := errors.AsType[*spirea.Diagnostic](err)
		if !ok || !strings.Contains(d.Message, c.message) || d.Location.Line != 2 {
			t.Errorf("%s: got %v, and want %q in line 2", c.second, err, c.message)
		}
	}
}

func TestLoweredText(t *testing.T) {
	const source = `define <2 x float> @f(<2 x float> %x) {
		%y = call <2 x float> @llvm.sqrt.v2f32(<2 x float> %x)
		%first = call i1 @llvm.dx.wave.is.first.lane()
		ret <2 x float> %y
	}`
	o := spirea.Options{Triple: "dxil-pc-shadermodel6.3-library", Format: spirea.LLVMText, Passes: []string{"dxil-op-lower"}, Verify: true}
	result, err := spirea.Compile(t.Context(), o, spirea.Input{Name: "a.ll", Data: []byte(source)})
	if err != nil {
		t.Fatal(err)
	}
	text := string(result.Output)
	group := regexp.MustCompile(`declare i1 @dx.op.waveIsFirstLane\(i32\) (#\d+)`).FindStringSubmatch(text)
	if strings.Count(text, "call float @dx.op.unary.f32(i32 24, ") != 2 || group == nil || !strings.Contains(text, group[1]+" = { nounwind }") {
		t.Errorf("want two roots, and a wave operation that has effects:\n%s", text)
	}
}

// No damage to a container makes the reader fail in another way than with an error.
func TestDamagedContainers(t *testing.T) {
	data := compile(t, options("ps_6_0"), "a.hlsl", "Buffer<float4> b; float4 main(uint i : I) : SV_Target { return b[i]; }")
	for at := range data {
		damaged := bytes.Clone(data)
		damaged[at] ^= byte(1<<(at%8) | at&0x80)
		text, err := spirea.Disassemble(spirea.Input{Data: damaged})
		if err != nil && strings.Contains(err.Error(), "internal") || bytes.Contains(text, []byte("is valid")) {
			t.Errorf("byte %d: %v\n%.100s", at, err, text)
		}
	}
}

func BenchmarkPixelShader(b *testing.B) {
	source, err := os.ReadFile("testdata/valid/textures.hlsl")
	if err != nil {
		b.Fatal(err)
	}
	o := spirea.Options{Target: spirea.DXIL, HLSL: spirea.HLSLOptions{Profile: "ps_6_0"}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := spirea.Compile(b.Context(), o, spirea.Input{Name: "a.hlsl", Data: source}); err != nil {
			b.Fatal(err)
		}
	}
}
