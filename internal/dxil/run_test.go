package dxil_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// Each shader is one group of 16 threads. It reads t0 and b2, and writes u1 and the typed buffer u3.
const lanes, words = 16, 1024

func startingBuffers() (buffers [4][]uint32) {
	state := uint32(1)
	for i := range buffers {
		buffers[i] = make([]uint32, words)
		for k := 0; k < words && i%2 == 0; k++ {
			state = state*1664525 + 1013904223
			buffers[i][k] = state >> (state >> 28)
		}
	}
	return buffers
}

func TestSameValuesAsVulkan(t *testing.T) {
	eachFile(t, "testdata/run/*.hlsl", func(t *testing.T, name, source string) {
		result, err := spirea.Compile(t.Context(), spirea.Options{Target: spirea.Vulkan}, spirea.Input{Name: name, Data: []byte(source)})
		if err != nil {
			t.Fatal(err)
		}
		want := startingBuffers()
		vulkan.Run(t, result.Output, vulkan.Dispatch{Bindings: []vulkan.Binding{
			vulkan.Storage(0, 0, want[0]), vulkan.Storage(0, 1, want[1]), vulkan.Uniform(0, 2, want[2]), vulkan.StorageTexels(0, 3, vulkan.R32Uint, want[3]),
		}})
		if slices.Max(want[1]) == 0 {
			t.Fatal("the shader wrote nothing")
		}
		for _, profile := range [...]string{"cs_6_0", "cs_6_6"} {
			var d device
			for i, buffer := range startingBuffers() {
				d.buffers[i], _ = binary.Append(nil, binary.LittleEndian, buffer)
			}
			d.run(t, compile(t, options(profile), name, source))
			got := startingBuffers()
			for i := range got {
				if _, err := binary.Decode(d.buffers[i], binary.LittleEndian, got[i]); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-Vulkan +DXIL):\n%s", profile, diff)
			}
		}
	})
}
