//go:build !unix

package cli

import (
	"errors"
	"os"
)

func openFile(name string, flags int, permissions uint32) (*os.File, error) {
	return os.OpenFile(name, flags, os.FileMode(permissions))
}

// mapFile declines: on Windows a mapped file cannot be replaced, and the output may be an input.
func mapFile(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }
