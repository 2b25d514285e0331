// The names that the language declares. Each gets its symbol when it is first looked up.

package check

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
)

const vulkanPrefix = "vk::"

var constants = [...]struct {
	name  string
	value uint64
}{
	{"vk::CrossDeviceScope", 0}, {"vk::DeviceScope", 1}, {"vk::WorkgroupScope", 2}, {"vk::SubgroupScope", 3},
	{"vk::InvocationScope", 4}, {"vk::QueueFamilyScope", 5},

	{"RAY_FLAG_NONE", 0}, {"RAY_FLAG_FORCE_OPAQUE", 1}, {"RAY_FLAG_FORCE_NON_OPAQUE", 2},
	{"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 4}, {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 8},
	{"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10}, {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
	{"RAY_FLAG_CULL_OPAQUE", 0x40}, {"RAY_FLAG_CULL_NON_OPAQUE", 0x80}, {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
	{"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
	{"COMMITTED_NOTHING", 0}, {"COMMITTED_TRIANGLE_HIT", 1}, {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
	{"CANDIDATE_NON_OPAQUE_TRIANGLE", 0}, {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
	{"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE}, {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},

	{"UAV_MEMORY", 1}, {"GROUP_SHARED_MEMORY", 2}, {"ALL_MEMORY", 0xF},
	{"GROUP_SYNC", 1}, {"GROUP_SCOPE", 2}, {"DEVICE_SCOPE", 4},
}

// predeclared adds the symbol of a built-in name to the global namespace or to vk, or returns nil.
func (c *checker) predeclared(s *scope, name token.Name) *symbol {
	text, inVulkan := c.Text(name), s.details != nil && s.prefix == vulkanPrefix
	if inVulkan {
		text = vulkanPrefix + text
	} else if s != c.global {
		return nil
	}
	like := c.builtin(text)
	if like.kind == broken {
		return nil
	}
	sym := c.add(s, name, 0, like.kind)
	like.name, like.previous = name, sym.previous
	*sym = like
	return sym
}

func (c *checker) builtin(name string) symbol {
	typed := func(t *types.Type) symbol { return symbol{kind: isType, qualified: qualified{Type: t}} }
	if scalar, shape := types.NumericNamed(name); scalar != types.NoScalar {
		return typed(c.Numeric(c.native(scalar), shape))
	}
	switch name {
	case "void":
		return typed(c.Void())
	case "string":
		return typed(c.Strings())
	case "RayDesc":
		point, number := c.Vector(types.Float, 3), c.Scalar(types.Float)
		return typed(c.builtinStruct(name, []types.Field{
			{Name: "Origin", Type: point}, {Name: "TMin", Type: number}, {Name: "Direction", Type: point}, {Name: "TMax", Type: number},
		}))
	case "BuiltInTriangleIntersectionAttributes":
		return typed(c.builtinStruct(name, []types.Field{{Name: "barycentrics", Type: c.Vector(types.Float, 2)}}))
	case "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE":
		return typed(c.Scalar(types.Uint))
	case "vector", "matrix":
		return symbol{kind: isTemplate}
	case "ResourceDescriptorHeap":
		return symbol{kind: isHeap}
	case "SamplerDescriptorHeap":
		return symbol{kind: isHeap, n: 1}
	case "vk":
		if c.Vulkan {
			return symbol{kind: isNamespace, scope: &scope{parent: c.global, details: &details{prefix: vulkanPrefix}}}
		}
	}
	if overloads := c.Library.Overloads(name, nil); overloads != nil {
		return symbol{kind: isFunction, callable: &callable{intrinsics: overloads}}
	}
	bare, inVulkan := strings.CutPrefix(name, vulkanPrefix)
	if object := types.ObjectNamed(bare); object != nil && object.InVulkanNamespace() == inVulkan {
		return symbol{kind: isTemplate}
	}
	for _, row := range constants {
		if row.name == name {
			return symbol{kind: isConstant, value: c.constant(0, c.Scalar(types.Uint), row.value)}
		}
	}
	return symbol{}
}

func (c *checker) native(s types.Scalar) types.Scalar {
	if c.Native16Bit {
		return s.Native()
	}
	return s
}

func (c *checker) builtinStruct(name string, fields []types.Field) *types.Type {
	t := c.NewStruct(name)
	s := c.recordScope(t, c.global)
	for i, f := range fields {
		t.AddField(f)
		field := c.add(s, c.Intern(f.Name), 0, isField)
		field.n, field.scope = i, s
	}
	t.Record.Complete = true
	return t
}
