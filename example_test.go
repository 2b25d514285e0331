package spirea_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/spirea-gpu/spirea"
)

const stamp = `
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z17clock_read_devicev()

define spir_kernel void @stamp(ptr addrspace(1) %out) {
  %now = call spir_func i64 @_Z17clock_read_devicev()
  store i64 %now, ptr addrspace(1) %out, align 8
  ret void
}
`

func ExampleCompile() {
	options := spirea.Options{Extensions: []string{"khr"}, MaxVersion: spirea.SPIRV12}
	result, err := spirea.Compile(context.Background(), options, spirea.Input{Name: "stamp.ll", Data: []byte(stamp)})
	if err != nil {
		log.Fatal(err)
	}
	// result.Output is ready for clCreateProgramWithIL.
	fmt.Println("SPIR-V", result.Version, "with", result.Extensions)
	// Output: SPIR-V 1.0 with [SPV_KHR_shader_clock]
}

func ExampleDiagnostic() {
	_, err := spirea.Compile(context.Background(), spirea.Options{}, spirea.Input{Name: "stamp.ll", Data: []byte(stamp)})
	if d, ok := errors.AsType[*spirea.Diagnostic](err); ok {
		fmt.Printf("line %d of %s needs %s\n", d.Line, d.File, d.Extension)
	}
	// Output: line 7 of stamp.ll needs SPV_KHR_shader_clock
}
