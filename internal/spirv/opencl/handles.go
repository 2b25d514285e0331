package opencl

// Images, samplers, events and the like are target types since LLVM 17. Before that they were
// pointers, known only by the name of a struct, of a mangled type or of a kernel's argument type.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/builtin"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// The names of the target types that builtins ask for.
const (
	imageType        = "spirv.Image"
	sampledImageType = "spirv.SampledImage"
	samplerType      = "spirv.Sampler"
	eventType        = "spirv.Event"
	deviceEventType  = "spirv.DeviceEvent"
	queueType        = "spirv.Queue"
	reserveIDType    = "spirv.ReserveId"
	matrixType       = "spirv.CooperativeMatrixKHR"
	floatType        = "spirv.Float" // with a width and an encoding, for the formats that LLVM lacks
	pipeType         = "spirv.Pipe"
)

// plainHandles holds the OpenCL C names, without their underscores, of the types with no parameters.
var plainHandles = [...]struct{ name, target string }{
	{"sampler", samplerType}, {"event", eventType}, {"clkevent", deviceEventType},
	{"queue", queueType}, {"reserveid", reserveIDType},
}

// imageInfo is the integer parameters of an image type, in the order of OpTypeImage.
type imageInfo struct {
	dim                                           spec.Dim
	depth, arrayed, multisampled, sampled, format uint32
	access                                        spec.AccessQualifier
}

func handle(c *ir.Context, name string, members []ir.Type, ints ...uint32) ir.Type {
	return c.Intern(ir.TypeInfo{Kind: ir.KindTarget, Name: name, Members: members, Ints: ints})
}

// HandleNamed returns the target type that an older spelling stands for, or NoType. It takes
// "opencl.image2d_ro_t", "ocl_image2d_ro", "image2d_ro_t", "spirv.Pipe._0" and "__spirv_Pipe__0".
func HandleNamed(c *ir.Context, name string) ir.Type {
	for _, prefix := range [...]string{"spirv.", "__spirv_"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return spirvHandle(c, strings.Replace(rest, "._", "__", 1))
		}
	}
	if access, ok := strings.CutPrefix(name, "intel.buffer_"); ok {
		if i := slices.Index([]string{"ro_t", "wo_t", "rw_t"}, access); i >= 0 {
			return handle(c, "spirv.BufferSurfaceINTEL", nil, uint32(i))
		}
	}
	stem, isMangled := strings.CutPrefix(name, "ocl_")
	if !isMangled {
		stem, _, _ = strings.Cut(strings.TrimPrefix(name, "opencl."), ".") // Linking adds ".1".
		var isType bool
		if stem, isType = strings.CutSuffix(stem, "_t"); !isType {
			return ir.NoType
		}
	}
	return openCLHandle(c, strings.ReplaceAll(stem, "_", ""))
}

func openCLHandle(c *ir.Context, stem string) ir.Type {
	for _, plain := range plainHandles {
		if plain.name == stem {
			return handle(c, plain.target, nil)
		}
	}
	take := func(word string) uint32 {
		var ok bool
		if stem, ok = strings.CutPrefix(stem, word); ok {
			return 1
		}
		return 0
	}
	access := func() uint32 { take("ro"); return take("wo") + 2*take("rw") }
	t := ir.NoType
	switch {
	case take("pipe") == 1:
		t = handle(c, pipeType, nil, access())
	case take("image") == 1:
		dim := take("1dbuffer")*uint32(spec.DimBuffer) + take("1d")*uint32(spec.Dim1D) +
			take("2d")*uint32(spec.Dim2D) + take("3d")*uint32(spec.Dim3D)
		arrayed, multisampled, depth := take("array"), take("msaa"), take("depth")
		t = handle(c, imageType, []ir.Type{ir.Void}, dim, depth, arrayed, multisampled, 0, 0, access())
	case take("intelsubgroupavc") == 1:
		return avcHandle(c, stem)
	}
	if stem != "" {
		return ir.NoType
	}
	return t
}

// avcHandle finds the type of the motion estimation extension whose name differs from stem only in case.
func avcHandle(c *ir.Context, stem string) ir.Type {
	for op := spec.OpTypeAvcImePayloadINTEL; op <= spec.OpTypeAvcSicResultINTEL; op++ {
		if name := strings.TrimPrefix(op.String(), "OpType"); strings.EqualFold(name, "Avc"+stem+"INTEL") {
			return handle(c, "spirv."+name, nil)
		}
	}
	return ir.NoType
}

var sampledTypes = [...]struct {
	name string
	t    ir.Type
}{
	{"void", ir.Void}, {"half", ir.Half}, {"float", ir.Float}, {"double", ir.Double}, {"bfloat16", ir.BFloat},
	{"char", ir.I8}, {"short", ir.I16}, {"int", ir.I32}, {"long", ir.I64},
}

// NumberNamed returns the type of a scalar of OpenCL C, signed or not, or NoType.
func NumberNamed(name string) ir.Type {
	for _, row := range sampledTypes {
		if row.name == strings.TrimPrefix(name, "u") {
			return row.t
		}
	}
	return ir.NoType
}

// spirvHandle reads a name such as "Image__void_1_0_0_0_0_0_0".
func spirvHandle(c *ir.Context, name string) ir.Type {
	name, parameters, _ := strings.Cut(name, "__")
	name, _, _ = strings.Cut(name, ".")
	row := spec.Core.Named("OpType" + name)
	if row == nil || parameters == "" && len(row.Inputs()) > 0 {
		return ir.NoType
	}
	var members []ir.Type
	var ints []uint32
	for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == '_' }) {
		if n, err := strconv.ParseUint(parameter, 10, 32); err == nil {
			ints = append(ints, uint32(n))
		} else if t := NumberNamed(parameter); t != ir.NoType {
			members = append(members, t)
		} else {
			return ir.NoType
		}
	}
	return handle(c, "spirv."+name, members, ints...)
}

// Refine returns what a mangled type says of the IR's pointer type t: that it is a handle, or what
// it points to. It returns t if it says neither.
func Refine(c *ir.Context, t ir.Type, mangled builtin.Type) ir.Type {
	info := c.Info(t)
	if info.Kind != ir.KindPointer {
		return t
	}
	if h := mangledHandle(c, mangled); h != ir.NoType {
		return h
	}
	p := mangled.Pointee
	switch {
	case p == nil:
		return t
	case mangledHandle(c, *p) != ir.NoType:
		return PointerTo(c, mangledHandle(c, *p), info.Space)
	case p.Pointee != nil:
		return PointerTo(c, Refine(c, c.Pointer(p.Pointee.Space), *p), info.Space)
	}
	return PointerTo(c, Storable(c, p.Scalar, p.Lanes), info.Space)
}

// Storable returns the scalar, or the vector of so many lanes, if OpenCL can point to it; else NoType.
func Storable(c *ir.Context, scalar ir.Type, lanes int) ir.Type {
	switch {
	case scalar == ir.NoType, scalar == ir.Void, scalar == ir.I1:
		return ir.NoType
	case lanes == 0:
		return scalar
	case IsVectorLength(lanes):
		return c.Vector(scalar, lanes)
	}
	return ir.NoType
}

// IsVectorLength reports whether OpenCL C has vectors of n lanes.
func IsVectorLength(n int) bool { return 2 <= n && n <= 4 || n == 8 || n == 16 }

func mangledHandle(c *ir.Context, t builtin.Type) ir.Type {
	switch {
	case strings.HasPrefix(t.Name, "ocl_"):
		return HandleNamed(c, t.Name)
	case t.Pointee != nil && strings.HasPrefix(t.Pointee.Name, "__spirv_") && t.Pointee.Name != "__spirv_PipeStorage":
		return HandleNamed(c, t.Pointee.Name)
	}
	return ir.NoType
}

// DeclareHandle declares target("spirv.X", ...) as OpTypeX. The grammar says which operands are ids:
// the type parameters, and then constants for the integers.
func (e *Env) DeclareHandle(t ir.Type) Word {
	info := e.Info(t)
	name, isSPIRV := strings.CutPrefix(info.Name, "spirv.")
	row := spec.Core.Named("OpType" + name)
	switch {
	case info.Name == sampledImageType:
		return e.Declare(spec.OpTypeSampledImage, module.Self, e.Type(handle(e.Context, imageType, info.Members, info.Ints...)))
	case info.Name == motionImageType:
		return e.Declare(spec.OpTypeVmeImageINTEL, module.Self, e.Type(handle(e.Context, imageType, info.Members, info.Ints...)))
	case !isSPIRV || row == nil || !row.HasResult() || row.Number < uint16(spec.OpTypeImage) && info.Name != floatType:
		e.Fail("the type %s has no meaning in SPIR-V for OpenCL", e.TypeString(t))
	case info.Name == imageType:
		e.requireImage(e.imageOf(t))
	}
	operands, members, ints := []Word{module.Self}, info.Members, info.Ints
	for _, place := range row.Inputs() {
		switch isID := place.Kind.Info().Category == spec.ID; {
		case isID && len(members) > 0:
			operands, members = append(operands, e.Type(members[0])), members[1:]
		case isID && len(ints) > 0:
			operands, ints = append(operands, e.U32(ints[0])), ints[1:]
		case len(ints) > 0:
			operands, ints = append(operands, Word(ints[0])), ints[1:]
		case place.Quantifier == spec.One:
			e.Fail("the type %s has too few parameters for %s", e.TypeString(t), row.Name)
		}
	}
	if len(members)+len(ints) > 0 {
		e.Fail("the type %s has too many parameters for %s", e.TypeString(t), row.Name)
	}
	return e.Declare(spec.Op(row.Number), operands...)
}

// imageOf returns the parameters of an image type.
func (e *Env) imageOf(t ir.Type) imageInfo {
	info := e.Info(t)
	if info.Name != imageType || len(info.Ints) < 6 || len(info.Members) != 1 {
		e.Fail("an image is needed here, and the type is %s", e.TypeString(t))
	}
	n := append(info.Ints[:len(info.Ints):len(info.Ints)], 0)
	return imageInfo{spec.Dim(n[0]), n[1], n[2], n[3], n[4], n[5], spec.AccessQualifier(n[6])}
}

func (e *Env) requireImage(image imageInfo) {
	e.Require("an image", spec.CapabilityImageBasic)
	if format := spec.KindImageFormat.Valued(image.format); format != nil && format.Capabilities != nil {
		e.BorrowFromShaders(spec.KindImageFormat, format)
	}
	if image.access == spec.AccessQualifierReadWrite {
		e.Require("a read_write image", spec.CapabilityImageReadWrite)
	}
}
