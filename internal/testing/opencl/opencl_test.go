package opencl

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

//go:embed testdata/kernels.spvasm
var source string

func assemble(t *testing.T) []byte {
	module := tools.Assemble(t, source, "--target-env", "spv1.0")
	tools.Validate(t, module)
	return module
}

func TestLaunchesShareBuffers(t *testing.T) {
	data := []int32{1, 2, 3, 4}
	Run(t, assemble(t),
		Launch{Kernel: "scale", Global: []int{3}, Offset: []int{1}, Args: []Arg{Buffer(data), Scalar(int32(-10))}},
		Launch{Kernel: "swap", Global: []int{4}, Local: []int{4}, Args: []Arg{Buffer(data), Local(16)}})
	if want := []int32{-20, 1, -40, -30}; !slices.Equal(data, want) {
		t.Errorf("got %v, want %v", data, want)
	}
}

func TestImagesAndSamplers(t *testing.T) {
	from := Image(ImageShape{Order: R, Type: Float, Width: 2, Height: 2}, []float32{1, 2, 3, 4})
	clamped, border := make([]float32, 4), make([]float32, 4)
	launch := func(addressing Addressing, to []float32) Launch {
		shape := ImageShape{Order: RGBA, Type: Float, Width: 1, Height: 1}
		return Launch{Kernel: "sample", Args: []Arg{from, Sampler(Sampling{Addressing: addressing}), Image(shape, to)}}
	}
	Run(t, assemble(t), launch(ClampToEdge, clamped), launch(Clamp, border))
	if !slices.Equal(clamped, []float32{2, 0, 0, 1}) || !slices.Equal(border, []float32{0, 0, 0, 1}) {
		t.Errorf("got %v at the edge and %v at the border", clamped, border)
	}
}

func TestPrintf(t *testing.T) {
	if got := Run(t, assemble(t), Launch{Kernel: "greet", Args: []Arg{Scalar(int32(42))}}); got != "42" {
		t.Errorf("printed %q, want 42", got)
	}
}

func TestDescribe(t *testing.T) {
	want := []ArgInfo{
		{Type: "int*", Address: "global", Access: "none", Qualifiers: "restrict"},
		{Type: "int", Address: "private", Access: "none"},
	}
	if diff := cmp.Diff(want, Describe(t, assemble(t), "scale")); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsFailOneRun(t *testing.T) {
	module, data, two := assemble(t), []int32{21}, Scalar(int32(2))
	for _, c := range []struct {
		module []byte
		launch Launch
		want   string
	}{
		{[]byte("not SPIR-V at all..."), Launch{}, "returned -"},
		{module, Launch{Kernel: "absent"}, "clCreateKernel returned -46"},
		{module, Launch{Kernel: "scale", Global: []int{2}, Args: []Arg{Buffer(data), two}}, "past the end"},
		{module, Launch{Kernel: "scale", Args: []Arg{Null(), two}}, "process died"},
	} {
		if _, err := Try(t, c.module, c.launch); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want %q", err, c.want)
		}
	}
	if Run(t, module, Launch{Kernel: "scale", Args: []Arg{Buffer(data), two}}); data[0] != 42 {
		t.Errorf("after the faults, got %d, want 42", data[0])
	}
}
