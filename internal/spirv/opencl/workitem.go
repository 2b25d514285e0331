package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A variableRow is a builtin that reads a built-in variable.
type variableRow struct {
	name     string
	variable spec.BuiltIn
	shape    shape
}

// shape is the type of a built-in variable.
type shape uint8

const (
	oneInt     shape = iota
	oneSize          // size_t
	threeIDs         // size_t for each dimension, and 0 beyond them
	threeSizes       // likewise, and 1 beyond them
	laneMask         // uint4
)

var variableRows = [...]variableRow{
	{"get_global_id", spec.BuiltInGlobalInvocationId, threeIDs},
	{"get_local_id", spec.BuiltInLocalInvocationId, threeIDs},
	{"get_group_id", spec.BuiltInWorkgroupId, threeIDs},
	{"get_global_offset", spec.BuiltInGlobalOffset, threeIDs},
	{"get_global_size", spec.BuiltInGlobalSize, threeSizes},
	{"get_local_size", spec.BuiltInWorkgroupSize, threeSizes},
	{"get_enqueued_local_size", spec.BuiltInEnqueuedWorkgroupSize, threeSizes},
	{"get_num_groups", spec.BuiltInNumWorkgroups, threeSizes},
	{"get_global_linear_id", spec.BuiltInGlobalLinearId, oneSize},
	{"get_local_linear_id", spec.BuiltInLocalInvocationIndex, oneSize},
	{"get_work_dim", spec.BuiltInWorkDim, oneInt},
	{"get_sub_group_size", spec.BuiltInSubgroupSize, oneInt},
	{"get_max_sub_group_size", spec.BuiltInSubgroupMaxSize, oneInt},
	{"get_num_sub_groups", spec.BuiltInNumSubgroups, oneInt},
	{"get_enqueued_num_sub_groups", spec.BuiltInNumEnqueuedSubgroups, oneInt},
	{"get_sub_group_id", spec.BuiltInSubgroupId, oneInt},
	{"get_sub_group_local_id", spec.BuiltInSubgroupLocalInvocationId, oneInt},
	{"get_sub_group_eq_mask", spec.BuiltInSubgroupEqMask, laneMask},
	{"get_sub_group_ge_mask", spec.BuiltInSubgroupGeMask, laneMask},
	{"get_sub_group_gt_mask", spec.BuiltInSubgroupGtMask, laneMask},
	{"get_sub_group_le_mask", spec.BuiltInSubgroupLeMask, laneMask},
	{"get_sub_group_lt_mask", spec.BuiltInSubgroupLtMask, laneMask},
}

func (r variableRow) key() string { return r.name }

func workItemNamed(name string) form {
	if row := named(variableRows[:], name); row != nil {
		return row.form()
	}
	return form{}
}

// variableNamed serves __spirv_BuiltInX(), which reads X, and __spirv_BuiltInX(i), which reads a lane of it.
func variableNamed(name string) form {
	variable := spec.KindBuiltIn.Named(name)
	if variable == nil {
		return form{}
	}
	for i := range variableRows {
		if row := &variableRows[i]; uint32(row.variable) == variable.Value && row.shape != laneMask {
			return row.form()
		}
	}
	return form{"n:?i", func(c *call) Word {
		if len(c.args) == 0 {
			return c.readVariable(spec.BuiltIn(variable.Value), c.result)
		}
		whole := c.readVariable(spec.BuiltIn(variable.Value), c.Vector(c.Scalar(c.result), 4))
		return c.Do(spec.OpVectorExtractDynamic, c.result, whole, c.arg(0))
	}}
}

func (r *variableRow) form() form {
	switch r.shape {
	case threeIDs, threeSizes:
		return form{"i:i", r.readDimension}
	case laneMask:
		return form{"Z:", func(c *call) Word { return c.readVariable(r.variable, c.result) }}
	}
	return form{"i:", func(c *call) Word {
		t := ir.I32
		if r.shape == oneSize {
			t = c.SizeT
		}
		return c.Resize(c.readVariable(r.variable, t), t, c.result, false)
	}}
}

func (r *variableRow) readDimension(c *call) Word {
	const dimensions = 3
	beyond := uint64(r.shape - threeIDs)
	dimension, isConstant := c.Uint(c.args[0])
	if isConstant && dimension >= dimensions {
		return c.Number(c.result, beyond)
	}
	all := c.readVariable(r.variable, c.Vector(c.SizeT, dimensions))
	if isConstant {
		return c.Resize(c.Do(spec.OpCompositeExtract, c.SizeT, all, Word(dimension)), c.SizeT, c.result, false)
	}
	t := c.typeOf(0)
	exists := c.Do(spec.OpULessThan, ir.I1, c.arg(0), c.Number(t, dimensions))
	lane := c.Do(spec.OpVectorExtractDynamic, c.SizeT, all, c.Do(spec.OpSelect, t, exists, c.arg(0), c.Number(t, 0)))
	return c.Resize(c.Do(spec.OpSelect, c.SizeT, exists, lane, c.Number(c.SizeT, beyond)), c.SizeT, c.result, false)
}

func (e *Env) readVariable(variable spec.BuiltIn, t ir.Type) Word {
	return e.Do(spec.OpLoad, t, e.Variable(variable, t))
}

// Variable declares a built-in variable that holds a t.
func (e *Env) Variable(variable spec.BuiltIn, t ir.Type) Word {
	return e.DeclareVariable(t, Input, 0,
		module.Decoration(module.Self, spec.DecorationBuiltIn, Word(variable)),
		module.Decoration(module.Self, spec.DecorationConstant))
}

// DeclareVariable declares a variable that holds a t, with an initializer unless that is 0.
func (e *Env) DeclareVariable(t ir.Type, space ir.AddrSpace, initializer Word, notes ...module.Inst) Word {
	inst := e.VariableInst(module.Self, t, space)
	if initializer != 0 {
		inst.Operands = append(inst.Operands, initializer)
	}
	return e.DeclareWith(inst, notes...)
}

// VariableInst returns the instruction that makes id a variable which holds a t.
func (e *Env) VariableInst(id Word, t ir.Type, space ir.AddrSpace) module.Inst {
	class := Word(e.StorageClass(space))
	if e.Untyped {
		return module.Inst{Op: spec.OpUntypedVariableKHR, Operands: []Word{e.Type(e.Context.Pointer(space)), id, class, e.Type(t)}}
	}
	return module.Inst{Op: spec.OpVariable, Operands: []Word{e.Type(PointerTo(e.Context, t, space)), id, class}}
}
