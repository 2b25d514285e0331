package debuginfo

// Source files, and places in them.

import (
	"strings"
	"unicode/utf8"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// fileOf returns the file of a node, or else of the nearest scope around it that has one.
func (e *encoder) fileOf(md ir.MD) ir.MD {
	isFile := func(md ir.MD) bool { return e.Node(md).Kind == ir.DIFile }
	md = e.follow(md, ir.FieldScope, func(md ir.MD) bool { return isFile(md) || isFile(e.Node(md).Ref(ir.FieldFile)) })
	if isFile(md) {
		return md
	}
	return e.Node(md).Ref(ir.FieldFile)
}

// path returns the OpString of a file's full name. The file may be from another system than ours.
func (e *encoder) path(file ir.MD) Word {
	name, directory := e.TextField(file, ir.FieldFilename), e.TextField(file, ir.FieldDirectory)
	hasDrive := len(name) > 1 && name[1] == ':'
	if directory == "" || hasDrive || strings.IndexAny(name, `/\`) == 0 {
		return e.text(name)
	}
	return e.text(strings.TrimRight(directory, `/\`) + "/" + name)
}

// within moves a place into the text of its file, if that is known. A #line can name any place, and
// the validator refuses one that the text lacks.
func (e *encoder) within(file ir.MD, line, column uint64) (uint64, uint64) {
	text := e.TextField(file, ir.FieldSource)
	if text == "" || line == 0 {
		return line, column
	}
	columns := e.columns[file]
	if columns == nil {
		for row := range strings.Lines(text) {
			columns = append(columns, len(strings.TrimSuffix(row, "\n"))+1)
		}
		if e.columns == nil {
			e.columns = map[ir.MD][]int{}
		}
		e.columns[file] = columns
	}
	line = min(line, uint64(len(columns)))
	return line, min(column, uint64(columns[line-1]))
}

// source returns the DebugSource of a file, and writes it if it is the first to ask.
func (d *describer) source(file ir.MD) Word {
	id := d.symbol(file, itself)
	if d.states[file].written {
		return id
	}
	d.states[file].written = true
	operands, text := []Word{d.path(file)}, d.TextField(file, ir.FieldSource)
	if text == "" || len(text) > maxStringBytes && d.format == OpenCL { // That set cannot continue a text.
		d.write(id, spec.DebugSource, operands...)
		return id
	}
	first, rest := cutText(text)
	d.write(id, spec.DebugSource, append(operands, d.text(first))...)
	for rest != "" {
		first, rest = cutText(rest)
		d.write(d.Temp(), spec.DebugSourceContinued, d.text(first))
	}
	return id
}

// cutText takes as much of a text as one string holds, up to the end of a character.
func cutText(text string) (first, rest string) {
	n := min(len(text), maxStringBytes)
	for n < len(text) && n > maxStringBytes-utf8.UTFMax && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n], text[n:]
}

// fileOrUnit is fileOf, with the file of the current unit for a node that has none.
func (d *describer) fileOrUnit(md ir.MD) ir.MD {
	if file := d.fileOf(md); file != ir.NoMD {
		return file
	}
	return d.fileOf(d.unit)
}

// place returns the operands Source, Line and Column of a node.
func (d *describer) place(md ir.MD) []Word {
	file := d.fileOrUnit(md)
	line, column := d.within(file, d.NumField(md, ir.FieldLine), d.NumField(md, ir.FieldColumn))
	return []Word{d.source(file), d.number(line), d.number(column)}
}
