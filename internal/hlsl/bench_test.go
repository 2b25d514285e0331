package hlsl_test

import (
	"os"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl"
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/lower"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// BenchmarkShader compiles a pixel shader of the usual kind, as far as each stage. HLSL_BENCH names another.
func BenchmarkShader(b *testing.B) {
	name := os.Getenv("HLSL_BENCH")
	if name == "" {
		name = "testdata/interface/lighting.hlsl"
	}
	source, err := os.ReadFile(name)
	if err != nil {
		b.Fatal(err)
	}
	options := hlsl.Options{Options: lower.Options{Stage: lower.Pixel, Vulkan: true}, Version: check.HLSL2021}
	stage := func(title string, run func(*diag.FileSet, *diag.File) bool) {
		b.Run(title, func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			for b.Loop() {
				var files diag.FileSet
				if file, _ := files.Add(name, string(source)); !run(&files, file) {
					b.Fatal("the shader has errors")
				}
			}
		})
	}
	stage("preprocess", func(files *diag.FileSet, file *diag.File) bool {
		text, _ := hlsl.Preprocess(files, file, &options)
		return text != nil
	})
	stage("IR", func(files *diag.FileSet, file *diag.File) bool {
		m, _ := hlsl.Compile(ir.NewContext(), files, file, &options)
		return m != nil
	})
	stage("SPIR-V", func(*diag.FileSet, *diag.File) bool {
		_, err := spirea.Compile(b.Context(), spirea.Options{HLSL: spirea.HLSLOptions{Profile: "ps_6_0"}}, spirea.Input{Name: name, Data: source})
		return err == nil
	})
}
