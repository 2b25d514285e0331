//go:build (amd64 || arm64) && !android

package driver

import "github.com/ebitengine/purego"

// Supported reports whether libraries can be loaded on this system.
const Supported = true

// Open loads a library, and lets those that are loaded later see its symbols.
func Open(path string) Library {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		Fail("%v", err)
	}
	return Library(handle)
}

func (l Library) invoke(name string, args []uintptr) Handle {
	function, err := purego.Dlsym(uintptr(l), name)
	if err != nil {
		Fail("%v", err)
	}
	result, _, _ := purego.SyscallN(function, args...)
	return Handle(result)
}
