package vulkan

import (
	_ "embed"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

//go:embed testdata/shaders.spvasm
var source string

func assemble(t *testing.T) []byte {
	module := tools.Assemble(t, source, "--target-env", "vulkan1.3")
	tools.Validate(t, module, "--target-env", "vulkan1.3")
	return module
}

func TestEveryInputArrives(t *testing.T) {
	first, second := []uint32{9}, make([]uint32, 4)
	Run(t, assemble(t), Dispatch{
		Groups:    [3]int{1, 3},
		Bindings:  []Binding{Storage(0, 3, first, second), Uniform(2, 0, []uint32{1000})},
		Push:      []uint32{200},
		Constants: map[uint32]uint32{7: 30},
	})
	if want := []uint32{1230, 1231, 1232, 0}; !slices.Equal(second, want) || first[0] != 9 {
		t.Errorf("got %v and %v, want [9] and %v", first, second, want)
	}
}

func TestWaveSize(t *testing.T) {
	got := make([]uint32, 12)
	Run(t, assemble(t), Dispatch{Entry: "wave", Bindings: []Binding{Storage(0, 3, got, []uint32{0})}})
	if got[0] != WaveSize || got[11] != 12-WaveSize {
		t.Errorf("got %v, want waves of %d", got, WaveSize)
	}
}

func TestTexelsAndHalfFloats(t *testing.T) {
	got := []float32{5}
	Run(t, assemble(t), Dispatch{Entry: "texels",
		Bindings: []Binding{UniformTexels(0, 0, R32Float, []float32{3, 0}), StorageTexels(0, 1, R32Float, got)}})
	if got[0] != 1 {
		t.Errorf("got %v, want 1", got[0])
	}
}

func TestFaultFailsOneRun(t *testing.T) {
	module := assemble(t)
	if Try(t, module, Dispatch{Entry: "absent"}) == nil {
		t.Error("a missing entry point ran")
	}
	TestWaveSize(t)
}
