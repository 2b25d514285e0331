package debuginfo

// Macros. LLVM nests them by the files that include each other; SPIR-V lists them in order.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func (d *describer) writeMacros(unit ir.MD) {
	type frame struct {
		file ir.MD
		rest []ir.MD
	}
	defined := map[string]Word{}
	for stack := []frame{{d.fileOf(unit), d.list(unit, ir.FieldMacros)}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.rest) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		md := top.rest[0]
		top.rest = top.rest[1:]
		switch kind := d.Node(md).Kind; {
		case kind == ir.DIMacro:
			d.writeMacro(md, top.file, defined)
		case kind == ir.DIMacroFile && !d.states[md].written:
			d.states[md].written = true
			stack = append(stack, frame{d.fileOrUnit(md), d.list(md, ir.FieldNodes)})
		}
	}
}

func (d *describer) writeMacro(md, file ir.MD, defined map[string]Word) {
	name, _, _ := strings.Cut(d.TextField(md, ir.FieldName), "(")
	path, line := d.path(file), d.number(d.NumField(md, ir.FieldLine))
	if d.NumField(md, ir.FieldType) != macroUndefine {
		defined[name] = d.Temp()
		d.write(defined[name], spec.DebugMacroDef, path, line, d.textOf(md, ir.FieldName), d.textOf(md, ir.FieldValue))
	} else if definition, ok := defined[name]; ok {
		d.write(d.Temp(), spec.DebugMacroUndef, path, line, definition)
		delete(defined, name)
	}
}
