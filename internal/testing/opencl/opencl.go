// Package opencl runs SPIR-V kernels on Intel's OpenCL runtime for CPUs.
//
//	out := make([]int32, 4)
//	opencl.Run(t, module, opencl.Launch{Kernel: "k", Global: []int{4}, Args: []opencl.Arg{opencl.Buffer(out)}})
//
// A test is skipped, as package tools says, where the runtime is missing.
package opencl

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/spirea-gpu/spirea/internal/testing/driver"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// A Launch is one run of a kernel.
type Launch struct {
	Kernel string
	Args   []Arg
	Global []int // work-items in each dimension; one work-item if nil
	Local  []int // the size of a work-group; the driver's choice if nil
	Offset []int // of the global ids; zero if nil
}

// Run builds a module and runs the launches in order, with the module's variables kept between them. It copies buffers
// and images back to the slices that they were made from, and returns what the kernels printed. Any error, such as a
// module that the driver refuses or a write past the end of a buffer, ends the test.
func Run(t testing.TB, module []byte, launches ...Launch) (printed string) {
	t.Helper()
	printed, err := Try(t, module, launches...)
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

// Try is Run for a module that may fail.
func Try(t testing.TB, module []byte, launches ...Launch) (printed string, err error) {
	t.Helper()
	r := request{Module: module}
	for _, l := range launches {
		r.add(l)
	}
	a, printed, err := intel.ask(t, r)
	for i, content := range a.Contents {
		copy(r.Memories[i].Content, content)
	}
	return printed, err
}

// ArgInfo is what clGetKernelArgInfo says of a parameter. The qualifiers are spelled as in OpenCL C, without "__".
type ArgInfo struct {
	Type       string
	Address    string // global, local, constant or private
	Access     string // read_only, write_only, read_write or none
	Qualifiers string // of const, restrict, volatile and pipe, in that order and separated by spaces
}

// Describe builds a module and returns what a driver knows of a kernel's parameters. It asks PoCL, since Intel's
// runtime answers only for programs made from source. Neither gives the names.
func Describe(t testing.TB, module []byte, kernel string) []ArgInfo {
	t.Helper()
	a, _, err := pocl.ask(t, request{Module: module, Describe: kernel})
	if err != nil {
		t.Fatal(err)
	}
	return a.Args
}

type request struct {
	Loader   string
	Module   []byte
	Memories []memory
	Launches []launch
	Describe string
}

type launch struct {
	Kernel                string
	Args                  []argument
	Global, Local, Offset []int
}

type reply struct {
	Contents [][]byte // of each memory
	Args     []ArgInfo
}

// add appends a launch. Arguments that were made from one slice share one memory object.
func (r *request) add(l Launch) {
	args := make([]argument, len(l.Args))
	for i, arg := range l.Args {
		if args[i] = arg.argument; arg.Kind != memoryArg {
			continue
		}
		if args[i].Memory = slices.IndexFunc(r.Memories, arg.memory.is); args[i].Memory < 0 {
			args[i].Memory, r.Memories = len(r.Memories), append(r.Memories, arg.memory)
		}
	}
	if l.Global == nil {
		l.Global = []int{1}
	}
	r.Launches = append(r.Launches, launch{l.Kernel, args, l.Global, l.Local, l.Offset})
}

// A runtime is an OpenCL driver, in a directory of the tools.
type runtime struct {
	driver.Server[request, reply]
	directory, icd string
}

var (
	intel = runtime{driver.Server[request, reply]{Name: "Intel", Handle: serve}, "intel-opencl", "intel-ocl-cpu.icd"}
	pocl  = runtime{driver.Server[request, reply]{Name: "PoCL", Handle: serve}, "pocl", "pocl.icd"}
)

func init() { //nolint:gochecknoinits // A child must not run the tests.
	intel.ServeIfChild()
	pocl.ServeIfChild()
}

func (rt *runtime) ask(t testing.TB, r request) (reply, string, error) {
	t.Helper()
	if !driver.Supported {
		tools.Missing(t, "an OpenCL driver for this system")
	}
	r.Loader = tools.File(t, rt.directory+"/lib/libOpenCL.so.1")
	vendors := filepath.Dir(tools.File(t, rt.directory+"/etc/OpenCL/vendors/"+rt.icd))
	return rt.Ask(r, []string{"OCL_ICD_VENDORS=" + vendors, "OCL_ICD_FILENAMES=", "POCL_KERNEL_CACHE=0"}, 0)
}
