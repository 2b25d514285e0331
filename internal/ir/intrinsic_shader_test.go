package ir

import "testing"

func TestShaderIntrinsicsByName(t *testing.T) {
	for id := shaderBase; id < NumIntrinsics; id++ {
		for _, suffix := range []string{"", ".v4f32", ".tspirv.Image_f32_1_2_0_0_1_0t.i32"} {
			if got := IntrinsicNamed(id.String() + suffix); got != id {
				t.Errorf("%v%s is taken for %v", id, suffix, got)
			}
		}
	}
	for name, want := range map[string]Intrinsic{
		"llvm.dx.wave.is.first.lane":   WaveIsFirstLane,
		"llvm.dx.wave.reduce.usum.i32": WaveSum,
		"llvm.dx.wave.getlaneindex":    WaveLaneIndex,
		"llvm.spv.wave.ballot":         WaveBallot,
		"llvm.dx.discard":              NotIntrinsic, // It takes a condition.
		"llvm.dx.firstbituhigh.i32":    NotIntrinsic, // It counts from the other end.
	} {
		if got := IntrinsicNamed(name); got != want {
			t.Errorf("%s is taken for %v, want %v", name, got, want)
		}
	}
}
