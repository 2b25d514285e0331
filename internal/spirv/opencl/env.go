// Package opencl holds the conventions by which LLVM IR speaks of OpenCL: its address spaces, its
// handle types, the builtins of OpenCL C, and the __spirv_* functions that stand for instructions.
//
// Each topic has a file with a table of rows. A builtin is resolved once, for its declaration.
package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Word is an id or a literal.
type Word = emit.Word

// An Env is one worker's emitter, with what builtins need to know of the module.
type Env struct {
	*emit.Emitter
	SizeT    ir.Type
	Layout   *layout.Layout
	Untyped  bool                  // an opaque pointer has no pointee, where it otherwise points to i8
	Branches bool                  // some function has more than one block
	Function func(*ir.Global) Word // gives a function's id

	current call
}

// The address spaces of SPIR.
const (
	Private ir.AddrSpace = iota
	Global
	Constant
	Local
	Generic
	GlobalDevice
	GlobalHost
	Input
	Output
	Code
)

var storageClasses = [...]spec.StorageClass{
	Private: spec.StorageClassFunction, Global: spec.StorageClassCrossWorkgroup,
	Constant: spec.StorageClassUniformConstant, Local: spec.StorageClassWorkgroup, Generic: spec.StorageClassGeneric,
	GlobalDevice: spec.StorageClassDeviceOnlyALTERA, GlobalHost: spec.StorageClassHostOnlyALTERA,
	Input: spec.StorageClassInput, Output: spec.StorageClassOutput, Code: spec.StorageClassCodeSectionINTEL,
}

// StorageClass returns the class of an address space.
func (e *Env) StorageClass(space ir.AddrSpace) spec.StorageClass {
	switch {
	case int(space) >= len(storageClasses):
		e.Fail("address space %d has no meaning in OpenCL, where 0 is private, 1 global, 2 constant, 3 local and 4 generic", space)
	case (space == GlobalDevice || space == GlobalHost) && !e.Can(spec.CapabilityUSMStorageClassesALTERA):
		return spec.StorageClassCrossWorkgroup // They are parts of it.
	}
	return storageClasses[space]
}

// PointerTo returns the type of a pointer to pointee. An opaque pointer is one to i8.
func PointerTo(c *ir.Context, pointee ir.Type, space ir.AddrSpace) ir.Type {
	if pointee == ir.I8 || pointee == ir.NoType {
		return c.Pointer(space)
	}
	return c.TypedPointer(pointee, space)
}

// Pointee undoes PointerTo.
func Pointee(c *ir.Context, pointer ir.Type) ir.Type {
	if elem := c.Info(pointer).Elem; elem != ir.NoType {
		return elem
	}
	return ir.I8
}

// Pointer returns the id of the pointer v as one to pointee.
func (e *Env) Pointer(v ir.Value, pointee ir.Type) Word {
	info := e.Info(e.TypeOf(v))
	switch {
	case info.Kind != ir.KindPointer:
		e.Fail("a value of type %s is used as a pointer", e.TypeString(e.TypeOf(v)))
	case info.Elem == pointee:
		return e.ID(v)
	}
	return e.As(v, e.Typed(pointee, info.Space))
}

// Typed is PointerTo for what must have a pointee even among untyped pointers.
func (e *Env) Typed(pointee ir.Type, space ir.AddrSpace) ir.Type {
	if e.Untyped {
		return e.TypedPointer(pointee, space)
	}
	return PointerTo(e.Context, pointee, space)
}

// Underlying returns the pointer that v is a cast of, or v itself. f may be nil for a constant.
func Underlying(c *ir.Context, f *ir.Func, v ir.Value) ir.Value {
	for {
		var op ir.Op
		var args []ir.Value
		switch {
		case v.IsLocal():
			op, args = f.Insts[v].Op, f.Args(v)
		case c.ConstKind(v) == ir.ConstExpr:
			op, args = c.ExprInst(v).Op, c.Operands(v)
		}
		if op != ir.OpBitCast && op != ir.OpAddrSpaceCast && (op != ir.OpGEP || !allZero(c, args[1:])) {
			return v
		}
		v = args[0]
	}
}

func allZero(c *ir.Context, values []ir.Value) bool {
	for _, v := range values {
		if !c.IsZero(v) {
			return false
		}
	}
	return true
}

// BorrowFromShaders allows an enumerant such as the decoration Binding. It brings the Shader capability,
// and that demands structured control flow, which kernels have only when they have none.
func (e *Env) BorrowFromShaders(kind spec.Kind, row *spec.Enumerant) {
	if e.Branches {
		e.Fail("%s %s needs the Shader capability, which a module with unstructured branches cannot have", kind.Info().Name, row.Name)
	}
	e.AdmitShader(kind, row)
}
