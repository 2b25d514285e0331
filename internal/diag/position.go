package diag

import (
	"sort"
	"strings"
)

// A Pos is a byte of one of a compilation's files. The files of a FileSet take consecutive ranges.
// In bitcode it is the byte in which the record starts.
type Pos uint32

// NoPos is the position of what comes from no file.
const NoPos Pos = 0

// MaxInputBytes limits the files of one compilation together, so that a Pos fits four bytes.
const MaxInputBytes = 1 << 31

// A File is one input. Names in the IR are slices of its Data.
type File struct {
	Name string
	Data string
	base Pos
}

// Pos returns the position of the byte at offset.
func (f *File) Pos(offset int) Pos { return f.base + Pos(offset) }

// Line returns the line and the column in bytes of pos, both from 1, and the text of that line.
func (f *File) Line(pos Pos) (line, column int, text string) {
	offset := min(int(pos-f.base), len(f.Data))
	start := strings.LastIndexByte(f.Data[:offset], '\n') + 1
	text, _, _ = strings.Cut(f.Data[start:], "\n")
	return strings.Count(f.Data[:start], "\n") + 1, offset - start + 1, strings.TrimSuffix(text, "\r")
}

// A FileSet gives each file its range of positions. The zero value is empty and ready.
type FileSet struct {
	files []*File
	used  int64
}

// Add registers a file. It fails only past MaxInputBytes.
func (s *FileSet) Add(name, data string) (*File, error) {
	if s.used+int64(len(data)) >= MaxInputBytes {
		return nil, Errorf(NoPos, "%s: the inputs exceed the limit of 2 GiB", name)
	}
	f := &File{Name: name, Data: data, base: Pos(s.used + 1)}
	s.files = append(s.files, f)
	s.used += int64(len(data)) + 1 // The end of a file is a position too.
	return f, nil
}

// File returns the file that holds pos, or nil for NoPos.
func (s *FileSet) File(pos Pos) *File {
	after := sort.Search(len(s.files), func(i int) bool { return s.files[i].base > pos })
	if after == 0 {
		return nil
	}
	return s.files[after-1]
}

// NewFile returns a file that is alone in its compilation.
func NewFile(name, data string) *File { return &File{Name: name, Data: data, base: 1} }
