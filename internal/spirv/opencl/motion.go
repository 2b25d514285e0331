package opencl

// cl_intel_device_side_avc_motion_estimation. A builtin has the name of its instruction, so
// intel_sub_group_avc_ime_initialize is OpSubgroupAvcImeInitializeINTEL, and only the exceptions have rows.

import (
	"slices"
	"strings"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

const motionImageType = "spirv.VmeImageINTEL"

// A motionRow lists the instructions of a name. The number of arguments chooses among them.
type motionRow struct {
	name string
	ops  []spec.Op
}

var motionRows = [...]motionRow{
	{"mce_get_best_inter_distortion", []spec.Op{spec.OpSubgroupAvcMceGetBestInterDistortionsINTEL}},
	{"mce_get_inter_minor_shapes", []spec.Op{spec.OpSubgroupAvcMceGetInterMinorShapeINTEL}},
	{"sic_set_skc_bilinear_filter_enable", []spec.Op{spec.OpSubgroupAvcSicSetBilinearFilterEnableINTEL}},
	{"sic_configure_ipe", []spec.Op{
		spec.OpSubgroupAvcSicConfigureIpeLumaINTEL, spec.OpSubgroupAvcSicConfigureIpeLumaChromaINTEL}},
	{"ref_evaluate_with_multi_reference", []spec.Op{
		spec.OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL, spec.OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL}},
	{"sic_evaluate_with_multi_reference", []spec.Op{
		spec.OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL, spec.OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL}},
	{"ime_get_streamout_major_shape_motion_vectors", []spec.Op{
		spec.OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL,
		spec.OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL}},
	{"ime_get_streamout_major_shape_distortions", []spec.Op{
		spec.OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL,
		spec.OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL}},
	{"ime_get_streamout_major_shape_reference_ids", []spec.Op{
		spec.OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL,
		spec.OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL}},
}

func (r motionRow) key() string { return r.name }

func isMotionEstimation(op spec.Op) bool {
	return spec.OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL <= op && op <= spec.OpSubgroupAvcSicGetInterRawSadsINTEL
}

// motionOps returns the instructions for a name without its prefix, or nil.
func motionOps(name string) []spec.Op {
	if row := named(motionRows[:], name); row != nil {
		return row.ops
	}
	wanted := "OpSubgroupAvc" + strings.ReplaceAll(name, "_", "") + "INTEL"
	for op := spec.OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL; isMotionEstimation(op); op++ {
		if strings.EqualFold(op.String(), wanted) {
			return []spec.Op{op}
		}
	}
	return nil
}

func motionNamed(name string) form {
	if name == "intel_sub_group_ime_ref_window_size" { // Its first spelling.
		name = "intel_sub_group_avc_ime_ref_window_size"
	}
	name, ok := strings.CutPrefix(name, "intel_sub_group_avc_")
	if !ok {
		return form{}
	}
	if ops := motionOps(name); ops != nil {
		return form{lower: func(c *call) Word { return c.motion(ops, c.result, c.motionOperands()) }}
	}
	stage, rest, _ := strings.Cut(name, "_")
	if ops := motionOps("mce_" + rest); ops != nil && motionOps(stage+"_convert_to_mce_payload") != nil {
		return form{lower: func(c *call) Word { return c.throughCommonStage(stage, ops) }}
	}
	return form{}
}

// motion emits the one of ops that takes so many operands.
func (c *call) motion(ops []spec.Op, result ir.Type, operands []Word) Word {
	i := slices.IndexFunc(ops, func(op spec.Op) bool { return len(op.Info().Inputs()) == len(operands) })
	if i < 0 || result == ir.Void || c.Kind(result) == ir.KindPointer {
		c.fail("it is declared with other arguments or another result than %s has", ops[0])
	}
	c.requireForMotion(ops[i])
	return c.Do(ops[i], result, operands...)
}

// requireForMotion records all the capabilities that the grammar lists, which here are not alternatives.
func (c *call) requireForMotion(op spec.Op) {
	for _, capability := range op.Info().Capabilities {
		c.Require(c.Builtin.Base+": the builtin", capability)
	}
}

// motionOperands returns the arguments, with the sampler folded into each image.
func (c *call) motionOperands() (operands []Word) {
	sampler := slices.IndexFunc(c.params, func(t ir.Type) bool { return c.Info(t).Name == samplerType })
	for i, t := range c.params {
		switch info := c.Info(t); {
		case i == sampler:
		case info.Name == imageType && sampler >= 0:
			combined := handle(c.Context, motionImageType, info.Members, info.Ints...)
			operands = append(operands, c.Do(spec.OpVmeImageINTEL, combined, c.arg(i), c.arg(sampler)))
		default:
			operands = append(operands, c.arg(i))
		}
	}
	return operands
}

// throughCommonStage serves a builtin of the stages ime, ref and sic whose instruction exists only for
// mce. The payload or result in the last argument is converted to that stage, and a new payload back.
func (c *call) throughCommonStage(stage string, ops []spec.Op) Word {
	operands, kind := c.motionOperands(), "result"
	if len(operands) == 0 {
		c.fail("it takes a payload or a result")
	}
	setter := strings.Contains(c.Builtin.Base, "_set_")
	if setter {
		kind = "payload"
	}
	common, last := avcHandle(c.Context, "mce"+kind), len(operands)-1
	operands[last] = c.motion(motionOps(stage+"_convert_to_mce_"+kind), common, operands[last:])
	if !setter {
		return c.motion(ops, c.result, operands)
	}
	return c.motion(motionOps("mce_convert_to_"+stage+"_payload"), c.result, []Word{c.motion(ops, common, operands)})
}
