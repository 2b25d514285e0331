// Calling C functions whose parameters and results are integers and pointers.

package driver

import (
	"reflect"
	"runtime"
	"unsafe"
)

// A Handle is an opaque pointer, or another result that fills a register.
type Handle uintptr

// A Library is a loaded shared library.
type Library Handle

// Call calls a function. An argument is an integer, a Handle, nil, a pointer, a slice, which stands for its first
// element, or a string, which gets a terminator. The function must not keep Go's memory after it returns.
func (l Library) Call(name string, args ...any) Handle {
	var pins runtime.Pinner
	defer pins.Unpin()
	words := make([]uintptr, len(args))
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			arg = CString(text)
		}
		switch v := reflect.ValueOf(arg); {
		case arg == nil:
		case v.CanInt():
			words[i] = uintptr(v.Int())
		case v.CanUint():
			words[i] = uintptr(v.Uint())
		case !v.IsNil():
			pins.Pin(v.UnsafePointer())
			words[i] = uintptr(v.UnsafePointer())
		}
	}
	return l.invoke(name, words)
}

// Must calls a function that returns a 32-bit status, and fails the request unless that is 0.
func (l Library) Must(name string, args ...any) {
	if status := int32(l.Call(name, args...)); status != 0 {
		Fail("%s returned %d", name, status)
	}
}

// CString returns text with a terminator.
func CString(text string) *byte { return &append([]byte(text), 0)[0] }

// Bytes returns the memory of a slice, whose elements must hold no pointers.
func Bytes[T any](elements []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*int(reflect.TypeFor[T]().Size()))
}
