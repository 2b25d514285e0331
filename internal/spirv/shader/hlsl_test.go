package shader_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// TestClangsHLSL compiles NAME[.STAGE][.23].hlsl with both clangs, or only with clang 23. A compute
// shader must then give the results of its WANT line.
func TestClangsHLSL(t *testing.T) {
	paths, _ := filepath.Glob("testdata/hlsl/*.hlsl")
	if len(paths) == 0 {
		t.Fatal("no shaders")
	}
	for _, path := range paths {
		for _, clang := range []tools.Program{tools.Clang22, tools.Clang23} {
			if clang == tools.Clang22 && strings.Contains(path, ".23.") {
				continue
			}
			for _, levels := range []struct {
				clang string
				own   spirea.Level
			}{{"-O0", spirea.O0}, {"-O0", spirea.O2}, {"-O2", spirea.O0}} {
				t.Run(fmt.Sprintf("%s/%s%s/O%d", filepath.Base(path), clang, levels.clang, levels.own-spirea.O0), func(t *testing.T) {
					checkHLSL(t, path, clang, levels.clang, levels.own)
				})
			}
		}
	}
}

func checkHLSL(t *testing.T, path string, clang tools.Program, clangLevel string, level spirea.Level) {
	stage := "compute"
	for _, other := range []string{"vertex", "pixel"} {
		if strings.Contains(path, "."+other+".") {
			stage = other
		}
	}
	triple := "spirv-unknown-vulkan1.3-" + stage
	source := tools.Run(t, clang, nil, "-cc1", "-x", "hlsl", "-triple", triple, "-emit-llvm", "-w", clangLevel, "-o", "-", path)
	module := compile(t, string(source), spirea.Options{Triple: triple, Level: level})
	if stage != "compute" {
		return
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, want, _ := strings.Cut(string(text), "WANT: ")
	want, _, _ = strings.Cut(want, "\n")
	counting := func(from uint32) (list []uint32) {
		for i := range uint32(32) {
			list = append(list, from+i)
		}
		return list
	}
	results := make([]int32, len(strings.Fields(want)))
	vulkan.Run(t, module, vulkan.Dispatch{Push: counting(100)[:3], Constants: map[uint32]uint32{7: 42}, Bindings: []vulkan.Binding{
		vulkan.Storage(0, 0, results), vulkan.Storage(0, 1, counting(0)), vulkan.Uniform(0, 2, counting(0)),
		vulkan.StorageTexels(0, 3, vulkan.RGBA32Sint, counting(0)), vulkan.Storage(0, 4, counting(200), counting(300)),
		vulkan.Storage(0, 5, counting(0)), vulkan.Storage(0, 6, counting(0)),
	}})
	if got := fmt.Sprint(results); got != "["+want+"]" {
		t.Errorf("got %s, want [%s]", got, want)
	}
}
