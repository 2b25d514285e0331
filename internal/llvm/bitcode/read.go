// Package bitcode reads the bitcode of LLVM 14 to 23.
//
// It reads what a module declares first, and then the bodies of its functions in parallel.
// It checks what it must to build a module; whether that is well typed is for package verify to say.
package bitcode

import (
	"encoding/binary"
	"strings"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
)

const (
	magic        = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b"
)

// Is reports whether data starts as bitcode does.
func Is(data string) bool {
	return strings.HasPrefix(data, magic) || strings.HasPrefix(data, wrapperMagic)
}

// Read reads the module in a file of bitcode.
func Read(c *ir.Context, file *diag.File, opts llvm.Options) (*ir.Module, error) {
	return read(&tables{Context: c, module: c.NewModule(), debug: opts.Debug}, file, opts)
}

func read(t *tables, file *diag.File, opts llvm.Options) (*ir.Module, error) {
	d := &decoder{tables: t}
	d.module.Pos = file.Pos(0)
	err := diag.Catch(func() {
		d.Cursor = openStream(file)
		d.readModule(d.findModule())
	})
	if err == nil {
		err = opts.Pool.Each(len(d.bodies), func() func(int) {
			w, check := d.newWorker(), opts.NewChecker()
			return func(i int) { check(w.readBody(d.defined[i], d.bodies[i])) }
		})
	}
	if err != nil {
		return nil, err
	}
	return d.module, nil
}

// tables are what a module declares, by the numbers that its records use. Workers only read them.
type tables struct {
	*ir.Context
	module *ir.Module
	debug  bool
	frozen bool // it is DXIL; see ReadDXIL

	producer    string // such as "LLVM19.1.7"
	names       string // the string table
	types       []ir.Type
	attrLists   []*ir.AttrList
	bundleTags  []string
	scopes      []ir.Scope
	keptKinds   []string      // by number: the name of a kind of attachment, or "" if it is not kept
	callees     []llvm.Callee // by the number of a global
	allocaSpace ir.AddrSpace

	defined []*ir.Global      // the functions that have a body,
	bodies  []bitstream.Block // and their bodies in the same order
}

// A decoder reads the records of the module or of one function after another.
type decoder struct {
	*tables
	bitstream.Cursor

	values    []slot // by number: the module's, and then the current function's
	constants constantScratch
	metadata  metadataTable
	texts     strings.Builder // holds the result of each call of text
}

// A slot is a numbered value.
type slot struct {
	value ir.Value // None for a known intrinsic, and for a constant that waits for its operands
	typ   ir.Type
	depth uint32 // of a constant: the levels of constants within it
}

// openStream steps over the wrapper header that Apple's targets add.
func openStream(file *diag.File) bitstream.Cursor {
	const offsetAt, sizeAt, headerSize = 8, 12, 20
	stream, start := file.Data, 0
	if strings.HasPrefix(stream, wrapperMagic) {
		whole := bitstream.NewCursor(stream, file.Pos(0))
		if len(stream) < headerSize {
			whole.Truncated("the end of its wrapper header")
		}
		header := []byte(stream[:headerSize])
		offset, size := binary.LittleEndian.Uint32(header[offsetAt:]), binary.LittleEndian.Uint32(header[sizeAt:])
		if uint64(offset)+uint64(size) > uint64(len(stream)) {
			whole.Truncated("the end that its wrapper header states")
		}
		stream, start = stream[offset:offset+size], int(offset)
	}
	if !strings.HasPrefix(stream, magic) {
		diag.Fail(file.Pos(start), "this is not LLVM bitcode")
	}
	return bitstream.NewCursor(stream, file.Pos(start))
}

// findModule reads the blocks around the module, and returns its own.
func (d *decoder) findModule() bitstream.Block {
	var module bitstream.Block
	hasNames := false
	for block := range d.TopLevel() {
		switch block.ID {
		case blockIdentification:
			d.readIdentification(block)
		case blockModule:
			if module.ID == blockModule {
				diag.Errorf(d.Pos(), "the bitcode holds more than a single module").
					WithRemedy("split it with llvm-modextract, and pass the parts").Raise()
			}
			module = block
		case blockStringTable:
			for range d.Records(block) {
				d.names, hasNames = d.Blob.Data, true
			}
		}
	}
	if module.ID != blockModule {
		d.Truncated("any module")
	}
	if d.frozen {
		return module
	}
	d.checkVersion(module)
	if !hasNames {
		d.Truncated("its string table")
	}
	return module
}

func (d *decoder) readIdentification(block bitstream.Block) {
	for code := range d.Records(block) {
		switch code {
		case identificationProducer:
			d.producer = d.text(d.Rest())
		case identificationEpoch:
			if epoch := d.Take(); epoch != 0 {
				d.unknown("epoch", epoch)
			}
		}
	}
}

func (d *decoder) checkVersion(module bitstream.Block) {
	const withStringTable = 2
	var version uint64
	for code := range d.Records(module) {
		if code == moduleVersion {
			version = d.Take()
			break
		}
	}
	if version != withStringTable {
		d.unknown("module version", version)
	}
}

// unknown fails at what an LLVM that is older or newer than ours may have written.
func (d *decoder) unknown(what string, number uint64) {
	e := diag.Errorf(d.Pos(), "malformed or unsupported bitcode: unknown %s %d", what, number)
	if d.producer != "" {
		e = e.WithNote(diag.NoPos, "the file was written by %q", d.producer)
	}
	e.WithRemedy("make the file with LLVM 14 to 23").Raise()
}

// unsupported fails at valid IR that means nothing on a GPU.
func (d *decoder) unsupported(what string) { diag.Fail(d.Pos(), "%s is not supported on a GPU", what) }

// tooDeep refuses nesting past ir.MaxDepth.
func tooDeep(pos diag.Pos, what string) {
	diag.Fail(pos, "%s is nested deeper than the limit of %d levels", what, ir.MaxDepth)
}

// text returns the string with one byte for each of chars.
func (d *decoder) text(chars []uint64) string {
	const chunk = 1024
	if d.texts.Cap()-d.texts.Len() < len(chars) {
		d.texts.Reset()
		d.texts.Grow(max(len(chars), chunk))
	}
	start := d.texts.Len()
	for _, char := range chars {
		d.texts.WriteByte(byte(char))
	}
	return d.texts.String()[start:]
}

// lookup returns an item of one of the module's tables.
func lookup[T any](d *decoder, table []T, index uint64, what string) T {
	if index >= uint64(len(table)) {
		d.undefined(what, index)
	}
	return table[index]
}

// lookupOptional is lookup for a number that counts from 1, and is 0 for no item.
func lookupOptional[T any](d *decoder, table []T, number uint64, what string) (item T) {
	if number == 0 {
		return item
	}
	return lookup(d, table, number-1, what)
}

func (d *decoder) undefined(what string, index uint64) {
	d.Malformed("%s %d is not defined", what, index)
}

// signed undoes the encoding that keeps the sign in the lowest bit.
func signed(n uint64) int64 {
	switch {
	case n&1 == 0:
		return int64(n >> 1)
	case n == 1:
		return -1 << 63
	}
	return -int64(n >> 1)
}
