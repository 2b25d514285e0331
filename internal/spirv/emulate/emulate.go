// Package emulate replaces calls of builtins whose extension is off with exact equivalents in plain IR.
// It runs before the legalizer, which expands the intrinsics and atomics that it leaves.
package emulate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A row is an equivalent for the builtins whose names start with one of its prefixes. expand gives
// None for a call that it does not cover, which the back end then translates or refuses.
type row struct {
	prefixes  []string
	extension spec.Extension
	since     spec.Version
	expand    func(*call) ir.Value
}

var rows = [...]row{
	{[]string{"__spirv_BitwiseFunctionINTEL"}, spec.INTELTernaryBitwiseFunction, spec.Never, bitwiseFunction},
	{[]string{"sub_group_rotate", "sub_group_clustered_rotate", "__spirv_GroupNonUniformRotateKHR"}, spec.KHRSubgroupRotate, spec.Never, rotate},
	{[]string{"atomic_fetch_add", "atomic_fetch_sub", "__spirv_AtomicFAddEXT"}, spec.EXTShaderAtomicFloatAdd, spec.Never, floatAtomic},
	{[]string{"atomic_fetch_add", "atomic_fetch_sub", "__spirv_AtomicFAddEXT"}, spec.EXTShaderAtomicFloat16Add, spec.Never, halfAtomic},
	{[]string{"atomic_fetch_min", "atomic_fetch_max", "__spirv_AtomicFMinEXT", "__spirv_AtomicFMaxEXT"}, spec.EXTShaderAtomicFloatMinMax, spec.Never, floatAtomic},
	{[]string{"dot", "__spirv_SDot", "__spirv_UDot", "__spirv_SUDot"}, spec.KHRIntegerDotProduct, spec.V16, dotProduct},
	{[]string{"bitfield_insert", "__spirv_BitFieldInsert"}, spec.KHRBitInstructions, spec.Never, insertField},
	{[]string{"bitfield_extract_", "__spirv_BitFieldSExtract", "__spirv_BitFieldUExtract"}, spec.KHRBitInstructions, spec.Never, extractField},
	{[]string{"bit_reverse", "__spirv_BitReverse"}, spec.KHRBitInstructions, spec.Never, reverseBits},
}

// Covers reports whether the builtins of an extension have equivalents.
func Covers(extension spec.Extension) bool {
	return slices.ContainsFunc(rows[:], func(r row) bool { return r.extension == extension })
}

// A call is one call of a builtin, with a builder in its place.
type call struct {
	*ir.Builder
	*emulator
	builtin *opencl.Builtin
	args    []ir.Value
	result  ir.Type
}

type emulator struct {
	module   *ir.Module
	declared map[string]*ir.Global
	formulas *formulas
}

type plan struct {
	builtin *opencl.Builtin
	row     *row
}

// Module expands what target lacks.
func Module(m *ir.Module, target *module.Target) error {
	plans := map[*ir.Global]plan{}
	for _, g := range m.Globals {
		if b := opencl.Resolve(m.Context, g); b != nil {
			if r := rowFor(b, target); r != nil {
				plans[g] = plan{b, r}
			}
		}
	}
	if len(plans) == 0 {
		return nil
	}
	e := &emulator{module: m, declared: map[string]*ir.Global{}}
	return diag.Catch(func() {
		for _, f := range m.Funcs() {
			f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value { return e.visit(b, v, plans) })
		}
	})
}

func rowFor(b *opencl.Builtin, target *module.Target) *row {
	for i := range rows {
		r := &rows[i]
		if r.since > target.Floor && !target.Enabled(r.extension) && b.Fits() &&
			slices.ContainsFunc(r.prefixes, func(prefix string) bool { return strings.HasPrefix(b.Base, prefix) }) {
			return r
		}
	}
	return nil
}

func (e *emulator) visit(b *ir.Builder, v ir.Value, plans map[*ir.Global]plan) ir.Value {
	callee := b.Callee(v)
	if p, ok := plans[callee]; ok && callee.Type == b.Call(v).Type {
		if result := p.row.expand(&call{b, e, p.builtin, b.CallArgs(v), b.TypeOf(v)}); result != ir.None {
			return result
		}
	}
	return v
}

// named reports whether the builtin's name holds a word, in the spelling of OpenCL C or of SPIR-V.
func (c *call) named(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.builtin.Base, word) })
}

// takes reports whether the call has so many arguments, of which the first same have the result's
// type, and the rest are integers.
func (c *call) takes(count, same int) bool {
	for i, arg := range c.args {
		if i < same && c.TypeOf(arg) != c.result || i >= same && c.Kind(c.TypeOf(arg)) != ir.KindInt {
			return false
		}
	}
	return len(c.args) == count
}

func (c *call) isInteger(t ir.Type) bool { return c.ScalarInfo(t).Kind == ir.KindInt }

// spirv calls the __spirv_ function of a name, which it declares once for each result type.
func (c *call) spirv(name string, result ir.Type, args ...ir.Value) ir.Value {
	name = "__spirv_" + name
	key := name + "_R" + c.TypeString(result)
	g := c.declared[key]
	if g == nil {
		params := make([]ir.Type, len(args))
		for i, arg := range args {
			params[i] = c.TypeOf(arg)
		}
		g = &ir.Global{Name: "_Z" + strconv.Itoa(len(name)) + name + ".emulated." + strconv.Itoa(len(c.declared)), Pos: c.Pos,
			Kind: ir.Function, Type: c.FuncType(result, params...), Conv: ir.ConvSPIRFunc,
			Attrs: &ir.AttrList{Func: ir.Attrs{Flags: ir.Convergent}}}
		c.declared[key] = c.module.Add(g, 0)
	}
	return c.CallFunc(g, args...)
}
