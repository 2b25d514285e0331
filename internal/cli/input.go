// Reading the files of a command line.

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/diag"
)

// standard is the name of standard input and of standard output.
const standard = "-"

// mappedBytes is the size from which mapping a file is cheaper than copying it to fresh pages.
const mappedBytes = 16 << 10

var errTooLarge = errors.New("it exceeds the limit of 2 GiB")

func readInput(name string) (spirea.Input, error) {
	input, file := spirea.Input{Name: "<stdin>"}, os.Stdin
	var err error
	if name != standard {
		input.Name = name
		if file, err = openFile(name, os.O_RDONLY, 0); err != nil {
			return input, fileError("read", name, err)
		}
		defer file.Close() //nolint:errcheck // Nothing was written.
	}
	if input.Data, err = readAll(file); err != nil {
		return input, fileError("read", input.Name, err)
	}
	return input, nil
}

func readAll(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0 || file == os.Stdin: // which may not be at its start
		data, err := io.ReadAll(io.LimitReader(file, diag.MaxInputBytes))
		if int64(len(data)) == diag.MaxInputBytes {
			return nil, errTooLarge
		}
		return data, err
	case info.Size() >= diag.MaxInputBytes:
		return nil, errTooLarge
	case info.Size() >= mappedBytes:
		if data, err := mapFile(file, int(info.Size())); err == nil {
			return data, nil
		}
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// fileError words the failure of a system call with the name that the user gave.
func fileError(verb, name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
