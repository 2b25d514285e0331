// The child's side: the calls of the OpenCL API that serve a request.

package opencl

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/testing/driver"
)

// From CL/cl.h.
const (
	deviceTypeCPU    = 1 << 1
	memCopyHostPtr   = 1 << 5
	programBuildLog  = 0x1183
	kernelNumArgs    = 0x1191
	argAddress       = 0x1196
	argAccess        = 0x1197
	argTypeName      = 0x1198
	argTypeQualifier = 0x1199
	addressGlobal    = 0x119B
	accessReadOnly   = 0x11A0
	addressNone      = 0x1130
	filterNearest    = 0x1140
	image2D          = 0x10F1
	image3D          = 0x10F2
	image2DArray     = 0x10F3
	image1D          = 0x10F4
	image1DArray     = 0x10F5
)

const handleSize = 8

// guard follows each buffer, so that a write past its end is reported and harms no later request.
var guard = bytes.Repeat([]byte{0xa5}, 1024)

type device struct {
	driver.Library
	libc               driver.Library
	id, context, queue driver.Handle
	owned              []func() // releases what the current request has made
}

// opened is the child's device, from its first request on.
var opened *device

func serve(r request) (a reply) {
	if opened == nil {
		opened = open(r.Loader)
	}
	d := opened
	defer d.release()
	program := d.build(r.Module)
	if r.Describe != "" {
		a.Args = d.describe(d.own("clCreateKernel", "Kernel", program, r.Describe))
	}
	var memories []driver.Handle
	for _, m := range r.Memories {
		memories = append(memories, d.allocate(m))
	}
	for _, l := range r.Launches {
		d.launch(program, l, memories)
	}
	for i, m := range r.Memories {
		a.Contents = append(a.Contents, d.read(memories[i], m))
	}
	d.libc.Call("fflush", nil) // for printf
	return a
}

func open(loader string) *device {
	d := &device{Library: driver.Open(loader), libc: driver.Open("libc.so.6")}
	var platform driver.Handle
	d.Must("clGetPlatformIDs", 1, &platform, nil)
	d.Must("clGetDeviceIDs", platform, deviceTypeCPU, 1, &d.id, nil)
	d.context = d.create("clCreateContext", nil, 1, &d.id, nil, nil)
	d.queue = d.create("clCreateCommandQueueWithProperties", d.context, d.id, nil)
	return d
}

// create calls a function that returns a handle, and takes a place for its status last.
func (d *device) create(function string, args ...any) driver.Handle {
	var status int32
	handle := d.Call(function, append(args, &status)...)
	if status != 0 {
		driver.Fail("%s returned %d", function, status)
	}
	return handle
}

// own creates an object that lasts for the request. The class names the function that releases it.
func (d *device) own(function, class string, args ...any) driver.Handle {
	handle := d.create(function, args...)
	d.owned = append(d.owned, func() { d.Call("clRelease"+class, handle) })
	return handle
}

func (d *device) release() {
	for _, release := range slices.Backward(d.owned) {
		release()
	}
	d.owned = nil
}

// text returns the answer to a query whose last three parameters are a size, a value, and a place for the size.
func (d *device) text(function string, args ...any) string {
	var size uintptr
	d.Must(function, slices.Concat(args, []any{0, nil, &size})...)
	text := make([]byte, size+1)
	d.Must(function, slices.Concat(args, []any{len(text), text, nil})...)
	return string(text[:bytes.IndexByte(text, 0)])
}

// number is text for an unsigned integer.
func (d *device) number(function string, args ...any) (n uint64) {
	d.Must(function, append(args, 8, &n, nil)...)
	return n
}

func (d *device) build(module []byte) driver.Handle {
	program := d.own("clCreateProgramWithIL", "Program", d.context, module, len(module))
	const options = "-cl-std=CL3.0 -cl-kernel-arg-info" // Told no version, Intel's runtime links only the atomics of 1.2.
	if status := int32(d.Call("clBuildProgram", program, 0, nil, options, nil, nil)); status != 0 {
		driver.Fail("clBuildProgram returned %d: %s", status, d.text("clGetProgramBuildInfo", program, d.id, programBuildLog))
	}
	return program
}

func (d *device) describe(kernel driver.Handle) []ArgInfo {
	const query = "clGetKernelArgInfo"
	args := make([]ArgInfo, d.number("clGetKernelInfo", kernel, kernelNumArgs))
	for i := range args {
		var qualifiers []string
		bits := d.number(query, kernel, i, argTypeQualifier)
		for bit, name := range [...]string{"const", "restrict", "volatile", "pipe"} {
			if bits>>bit&1 != 0 {
				qualifiers = append(qualifiers, name)
			}
		}
		args[i] = ArgInfo{
			Type:       d.text(query, kernel, i, argTypeName),
			Address:    [...]string{"global", "local", "constant", "private"}[d.number(query, kernel, i, argAddress)-addressGlobal],
			Access:     [...]string{"read_only", "write_only", "read_write", "none"}[d.number(query, kernel, i, argAccess)-accessReadOnly],
			Qualifiers: strings.Join(qualifiers, " "),
		}
	}
	return args
}

func (d *device) allocate(m memory) driver.Handle {
	s := m.Image
	if s == (ImageShape{}) {
		guarded := slices.Concat(m.Content, guard)
		return d.own("clCreateBuffer", "MemObject", d.context, memCopyHostPtr, len(guarded), guarded)
	}
	kind, region := s.geometry()
	if want := region[0] * region[1] * region[2] * s.texelSize(); want != len(m.Content) {
		driver.Fail("the image %+v takes %d bytes, not %d", s, want, len(m.Content))
	}
	description := [9]int{kind, s.Width, s.Height, s.Depth, s.Layers}
	return d.own("clCreateImage", "MemObject", d.context, memCopyHostPtr, []uint32{uint32(s.Order), uint32(s.Type)}, &description, m.Content)
}

// geometry returns the type of an image's memory object, and the region that covers it.
func (s ImageShape) geometry() (kind int, region []int) {
	switch {
	case s.Depth > 0:
		return image3D, []int{s.Width, s.Height, s.Depth}
	case s.Height > 0 && s.Layers > 0:
		return image2DArray, []int{s.Width, s.Height, s.Layers}
	case s.Height > 0:
		return image2D, []int{s.Width, s.Height, 1}
	case s.Layers > 0:
		return image1DArray, []int{s.Width, s.Layers, 1}
	}
	return image1D, []int{s.Width, 1, 1}
}

func (s ImageShape) texelSize() int {
	channels := map[ChannelOrder]int{R: 1, RG: 2, RGBA: 4}[s.Order]
	return channels * map[ChannelType]int{UnormInt8: 1, SignedInt32: 4, UnsignedInt32: 4, Float: 4}[s.Type]
}

func (d *device) read(handle driver.Handle, m memory) []byte {
	const blocking = 1
	content := make([]byte, len(m.Content)+len(guard))
	if m.Image != (ImageShape{}) {
		_, region := m.Image.geometry()
		d.Must("clEnqueueReadImage", d.queue, handle, blocking, make([]int, 3), region, 0, 0, content, 0, nil, nil)
		return content[:len(m.Content)]
	}
	d.Must("clEnqueueReadBuffer", d.queue, handle, blocking, 0, len(content), content, 0, nil, nil)
	content, intact := bytes.CutSuffix(content, guard)
	if !intact {
		driver.Fail("a kernel wrote past the end of a buffer of %d bytes", len(m.Content))
	}
	return content
}

func (d *device) launch(program driver.Handle, l launch, memories []driver.Handle) {
	kernel := d.own("clCreateKernel", "Kernel", program, l.Kernel)
	for i, arg := range l.Args {
		switch arg.Kind {
		case valueArg:
			d.Must("clSetKernelArg", kernel, i, arg.Size, arg.Value)
		case memoryArg:
			d.Must("clSetKernelArg", kernel, i, handleSize, &memories[arg.Memory])
		case samplerArg:
			s := arg.Sampler
			sampler := d.own("clCreateSampler", "Sampler", d.context, bit(s.Normalized), addressNone+s.Addressing, filterNearest+bit(s.Linear))
			d.Must("clSetKernelArg", kernel, i, handleSize, &sampler)
		}
	}
	d.Must("clEnqueueNDRangeKernel", d.queue, kernel, len(l.Global), l.Offset, l.Global, l.Local, 0, nil, nil)
	d.Must("clFinish", d.queue)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
