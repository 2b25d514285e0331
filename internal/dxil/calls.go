package dxil

// Calling an operation, and declaring its function.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// overloads gives each type that may be one its letter in the table, and its suffix.
var overloads = [...]struct {
	letter byte
	suffix string
}{
	ir.I1: {'1', ".i1"}, ir.I16: {'w', ".i16"}, ir.I32: {'i', ".i32"}, ir.I64: {'l', ".i64"},
	ir.Half: {'h', ".f16"}, ir.Float: {'f', ".f32"}, ir.Double: {'d', ".f64"},
}

func isAmong(t ir.Type, letters string) bool {
	return int(t) < len(overloads) && strings.IndexByte(letters, overloads[t].letter) >= 0
}

type declarationKey struct {
	class    string
	overload ir.Type
}

// call appends a call. The overload is ignored if the operation has none.
func (p *Program) call(b *ir.Builder, code opcode, overload ir.Type, args ...ir.Value) ir.Value {
	op := &operations[code]
	if op.overloads == "" {
		overload = ir.NoType
	} else if !isAmong(overload, op.overloads) {
		diag.Fail(b.Pos, "Direct3D does not have %s for type %s", op.what, p.TypeString(overload))
	}
	var buffer [20]ir.Value
	operands := append(append(buffer[:1], p.word(uint64(code))), args...)
	key := declarationKey{op.class, overload}
	g := p.declarations[key]
	if g == nil {
		g = p.declare(b.Func, op, overload, operands[1:])
		p.declarations[key] = g
	}
	info := p.Info(g.Type)
	if !slices.EqualFunc(operands[1:], info.Members, func(v ir.Value, t ir.Type) bool { return b.TypeOf(v) == t }) {
		diag.Fail(b.Pos, "the arguments do not have the types that %s takes", op.what)
	}
	operands[0] = g.Addr
	return b.Emit(ir.Inst{Op: ir.OpCall, Type: info.Elem, Aux: b.AddCall(ir.Call{Type: g.Type})}, operands...)
}

func (p *Program) declare(f *ir.Func, op *operation, overload ir.Type, args []ir.Value) *ir.Global {
	params := make([]ir.Type, len(args))
	for i, arg := range args {
		params[i] = f.TypeOf(arg)
	}
	attrs := ir.NoUnwind
	switch {
	case op.traits&readNone != 0:
		attrs |= ir.ReadNone
	case op.traits&reads != 0:
		attrs |= ir.ReadOnly
	case op.traits&unique != 0:
		attrs |= ir.NoDuplicate
	}
	return p.Register(&ir.Global{
		Name: "dx.op." + op.class + overloads[overload].suffix, Kind: ir.Function,
		Type: p.FuncType(p.resultType(op.result, overload), params...), Attrs: &ir.AttrList{Func: ir.Attrs{Flags: attrs}},
	}, 0)
}

func (p *Program) resultType(letter byte, t ir.Type) ir.Type {
	switch letter {
	case 'v':
		return ir.Void
	case 'b':
		return ir.I1
	case 'i':
		return ir.I32
	case 'f':
		return ir.Float
	case 'H':
		return p.namedStruct("dx.types.Handle", ir.Ptr)
	case 'R': // The last member is a status.
		return p.namedStruct("dx.types.ResRet"+overloads[t].suffix, t, t, t, t, ir.I32)
	case 'C':
		name, n := "dx.types.CBufRet"+overloads[t].suffix, int(8*rowBytes/p.Info(t).Bits)
		if n == 8 {
			name += ".8"
		}
		return p.namedStruct(name, slices.Repeat([]ir.Type{t}, n)...)
	case 'D':
		return p.namedStruct("dx.types.Dimensions", ir.I32, ir.I32, ir.I32, ir.I32)
	case '4':
		return p.namedStruct("dx.types.fouri32", ir.I32, ir.I32, ir.I32, ir.I32)
	case 'S':
		return p.namedStruct("dx.types.splitdouble", ir.I32, ir.I32)
	}
	return t
}

func (p *Program) namedStruct(name string, members ...ir.Type) ir.Type {
	return p.Intern(ir.TypeInfo{Kind: ir.KindStruct, Name: name, Members: members})
}

func (p *Program) word(n uint64) ir.Value  { return p.Const(ir.I32, n) }
func (p *Program) octet(n uint64) ir.Value { return p.Const(ir.I8, n) }

// opcodeOf returns the operation that a call in a lowered function is, and its other arguments.
func opcodeOf(f *ir.Func, v ir.Value) (opcode, []ir.Value) {
	args := f.Args(v)
	return opcode(f.Bits(args[1])), args[2:]
}

// op calls an operation in the function that is being lowered.
func (l *lowerer) op(code opcode, overload ir.Type, args ...ir.Value) ir.Value {
	return l.call(l.Builder, code, overload, args...)
}

// apply calls an operation whose overload is the type of its first argument.
func (l *lowerer) apply(code opcode, args ...ir.Value) ir.Value {
	return l.op(code, l.TypeOf(args[0]), args...)
}

// members returns n members of what an operation gave.
func (l *lowerer) members(result ir.Value, n int) []ir.Value {
	return l.each(n, func(i int) ir.Value { return l.Extract(result, i) })
}
