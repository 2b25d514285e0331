package kernel

import "github.com/spirea-gpu/spirea/internal/spirv/spec"

// An Extension is one that the back end can emit.
type Extension struct {
	Extension spec.Extension
	Summary   string
}

// Extensions lists them. Of a renamed extension either name is taken, and one is listed.
var Extensions = [...]Extension{
	{spec.KHRShaderClock, "`clock_read_*` builtins"},
	{spec.KHRSubgroupRotate, "`sub_group_rotate` and `sub_group_clustered_rotate`"},
	{spec.INTELBlockingPipes, "blocking reads and writes of pipes"},
	{spec.INTELTernaryBitwiseFunction, "any bitwise function of three values"},
}
