//go:build !linux || android || !(amd64 || arm64)

package driver

// Supported reports whether libraries can be loaded on this system.
const Supported = false

// Open fails, since the drivers are packaged for 64-bit Linux only.
func Open(path string) Library {
	Fail("%s cannot be loaded on this system", path)
	return 0
}

func (Library) invoke(name string, _ []uintptr) Handle {
	Fail("%s cannot be called on this system", name)
	return 0
}
