// Writing the output, whole or not at all: a file is written under another name and then renamed.

package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/term"
)

// maxLinks is how many symbolic links are followed, as in Linux.
const maxLinks = 40

var errTerminal = errors.New("the output is binary, and would go to a terminal")

func writeOutput(name string, data []byte, binary bool) error {
	var err error
	if name == standard || name == "/dev/stdout" {
		name, err = "standard output", writeStream(os.Stdout, data, binary)
	} else {
		err = writeNamed(name, data, binary)
	}
	switch {
	case errors.Is(err, errTerminal):
		return failure(err.Error(), "name a file with -o, or ask for assembly")
	case err != nil:
		return fileError("write", name, err)
	}
	return nil
}

func writeStream(file *os.File, data []byte, binary bool) error {
	if binary && term.IsTerminal(int(file.Fd())) {
		return errTerminal
	}
	_, err := file.Write(data)
	return err
}

// writeNamed follows symbolic links, so that the file that they lead to is the one replaced.
func writeNamed(path string, data []byte, binary bool) error {
	for range maxLinks {
		old, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return replace(path, data, nil)
		case err != nil:
			return err
		case isDescriptor(path) || !old.Mode().IsRegular() && old.Mode()&fs.ModeSymlink == 0:
			return writeInPlace(path, data, binary)
		case old.Mode().IsRegular():
			return replace(path, data, old)
		}
		if path, err = followLink(path); err != nil {
			return err
		}
	}
	return errors.New("too many levels of symbolic links")
}

// isDescriptor reports whether path names a file that is open already. Whoever opened it would not see a new one.
func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

func followLink(path string) (string, error) {
	target, err := os.Readlink(path)
	if err != nil || filepath.IsAbs(target) {
		return target, err
	}
	folder, _ := filepath.Split(path) // Join would drop "..", which is wrong after a linked folder.
	return folder + target, nil
}

// writeInPlace writes to what cannot be replaced: a device, a pipe or an open file.
func writeInPlace(path string, data []byte, binary bool) error {
	file, err := openFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return cmp.Or(writeStream(file, data, binary), file.Close())
}

// replace makes path a file that holds data, with the permissions of the old one, if there was one.
func replace(path string, data []byte, old fs.FileInfo) error {
	folder, _ := filepath.Split(path)
	temporary := folder + ".spirea-" + strconv.FormatUint(rand.Uint64(), 36)
	file, err := openFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // The first error is the one to report.
	}
	return err
}

func sameFile(a, b string) bool {
	second, err := os.Stat(b)
	if err != nil {
		return false
	}
	first, err := os.Stat(a)
	return err == nil && os.SameFile(first, second)
}
