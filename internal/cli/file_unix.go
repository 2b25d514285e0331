//go:build unix

package cli

import (
	"errors"
	"os"
	"syscall"
)

// openFile is os.OpenFile without its attempt to add the file to the network poller, which takes
// several system calls and, the first time, starts the poller.
func openFile(name string, flags int, permissions uint32) (*os.File, error) {
	for {
		descriptor, err := syscall.Open(name, flags|syscall.O_CLOEXEC, permissions)
		if err == nil {
			return os.NewFile(uintptr(descriptor), name), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, err
		}
	}
}

// mapFile returns the content of a file without copying it. It stays mapped until the process ends.
func mapFile(file *os.File, size int) ([]byte, error) {
	return syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE)
}
