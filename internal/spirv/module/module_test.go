package module_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/disasm"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func kernelTarget(floor, ceiling spec.Version, extensions ...spec.Extension) module.Target {
	target := module.Target{Base: spec.CapabilityKernel, Floor: floor, Ceiling: ceiling}
	for _, e := range extensions {
		target.Extensions.Add(e)
	}
	return target
}

// function writes a function that returns value.
func function(w *module.Writer, value module.Word) {
	i32 := w.Declare(spec.OpTypeInt, module.Self, 32, 0)
	w.Op(spec.OpFunction, i32, w.Symbol(value), 0, w.Declare(spec.OpTypeFunction, module.Self, i32))
	w.Op(spec.OpLabel, w.Temp())
	w.Op(spec.OpReturnValue, w.Declare(spec.OpConstant, i32, module.Self, value))
	w.Op(spec.OpFunctionEnd)
}

func TestBytesDoNotDependOnWhoFinishesFirst(t *testing.T) {
	values := []module.Word{7, 0xFFFFFFFF, 0xC0000001} // The last two look like an escape and an id.
	build := func(order ...int) []byte {
		m := module.New(kernelTarget(spec.V10, spec.V10), 0)
		for _, i := range order {
			w := m.Writer()
			function(w, values[i])
			w.Finish(i)
		}
		binary, _, err := m.Assemble()
		if err != nil {
			t.Fatal(err)
		}
		return binary
	}
	if !bytes.Equal(build(0, 1, 2), build(2, 0, 1)) {
		t.Error("the order of the workers changed the bytes")
	}
	text, err := disasm.Text(build(2, 1, 0))
	for _, want := range []string{"%1 7\n", "%1 4294967295\n", "%1 3221225473\n"} {
		if !strings.Contains(string(text), "OpConstant "+want) {
			t.Errorf("no constant %q in %s (%v)", want, text, err)
		}
	}
}

func TestNeeds(t *testing.T) {
	dot := func(w *module.Writer) { w.Op(spec.OpSDot, w.Temp(), w.Temp(), w.Temp(), w.Temp()) }
	add := func(operation spec.GroupOperation) func(*module.Writer) {
		return func(w *module.Writer) {
			w.Op(spec.OpGroupNonUniformIAdd, w.Temp(), w.Temp(), w.Temp(), module.Word(operation), w.Temp())
		}
	}
	for _, c := range []struct {
		name   string
		target module.Target
		write  func(*module.Writer)
		want   string
	}{
		{"the lowest version", kernelTarget(spec.V10, spec.V16), dot, "1.6 DotProduct"},
		{"an extension before a version", kernelTarget(spec.V10, spec.V16, spec.KHRIntegerDotProduct), dot, "1.0 DotProduct SPV_KHR_integer_dot_product"},
		{"no extension that the version has", kernelTarget(spec.V16, spec.V16, spec.KHRIntegerDotProduct), dot, "1.6 DotProduct"},
		{"neither", kernelTarget(spec.V10, spec.V14), dot, "OpSDot instruction requires the following SPIR-V extension: SPV_KHR_integer_dot_product"},
		{"by an operand", kernelTarget(spec.V10, spec.V16), add(spec.GroupOperationReduce), "1.3 GroupNonUniform GroupNonUniformArithmetic"},
		{"by another operand", kernelTarget(spec.V10, spec.V16), add(spec.GroupOperationClusteredReduce), "1.3 GroupNonUniform GroupNonUniformClustered"},
		{"by a type", kernelTarget(spec.V10, spec.V10), func(w *module.Writer) {
			w.Op(spec.OpAtomicIIncrement, w.Declare(spec.OpTypeInt, module.Self, 64, 0), w.Temp(), w.Temp(), w.Temp(), w.Temp())
		}, "1.0 Int64 Int64Atomics"},
		{"for shaders only", kernelTarget(spec.V10, spec.V16), func(w *module.Writer) { w.Op(spec.OpKill) },
			"OpKill instruction is not available in a module with the Kernel capability"},
	} {
		m := module.New(c.target, 0)
		var got []string
		if err := diag.Catch(func() { c.write(m.Writer()) }); err != nil {
			got = append(got, err.Error())
		} else {
			_, needs, _ := m.Assemble()
			got = append(got, needs.Version.String())
			for _, capability := range needs.Capabilities {
				got = append(got, capability.String())
			}
			for _, e := range slices.Collect(needs.Extensions.All()) {
				got = append(got, e.String())
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
