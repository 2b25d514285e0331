package verify

// Types. Each is checked once, and summed up in a shape that the rules of instructions can test.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A class is a set of properties of a type. A vector has those of its elements.
type class uint8

const (
	checked class = 1 << iota
	integer
	float
	pointer
	data  // it may be stored in a member, chosen by a select or passed to any function
	sized // data with no opaque struct inside

	primitive = integer | float | pointer
)

func (k class) String() string {
	switch k {
	case integer:
		return "an integer type"
	case float:
		return "a floating-point type"
	case pointer:
		return "a pointer type"
	case integer | pointer:
		return "an integer or pointer type"
	case primitive:
		return "an integer, floating-point or pointer type"
	case sized:
		return "a type with a size"
	}
	return "the type of a value"
}

type shape struct {
	class class
	lanes uint32 // 0 unless it is a vector
	bits  uint32 // of an integer or a float, or of each lane
}

func (s shape) is(k class) bool { return s.class&k != 0 }

func (s shape) width() uint64 { return uint64(s.bits) * uint64(max(s.lanes, 1)) }

// known returns the shape of t if it has been checked, and else one with no properties.
func (c *checker) known(t ir.Type) shape {
	if int(t) < len(c.shapes) {
		return c.shapes[t]
	}
	return shape{}
}

func (c *checker) shape(t ir.Type) shape {
	if s := c.known(t); s.class != 0 {
		return s
	}
	return c.checkType(t)
}

// need fails unless what, which has type t, has one of the properties k.
func (c *checker) need(what string, t ir.Type, k class) shape {
	if !c.known(t).is(k) {
		c.checkNeed(what, t, k)
	}
	return c.shapes[t]
}

func (c *checker) checkNeed(what string, t ir.Type, k class) {
	if !c.shape(t).is(k) {
		c.fail("%s has type %s, which is not %v", what, c.TypeString(t), k)
	}
}

// needScalar is need, and refuses a vector.
func (c *checker) needScalar(what string, t ir.Type, k class) shape {
	s := c.need(what, t, k)
	if s.lanes != 0 {
		c.fail("%s has type %s, but cannot be a vector", what, c.TypeString(t))
	}
	return s
}

// needVector returns the element type of what, which must be a vector.
func (c *checker) needVector(what string, t ir.Type) ir.Type {
	if c.shape(t).lanes == 0 {
		c.fail("%s has type %s, which is not a vector type", what, c.TypeString(t))
	}
	return c.Info(t).Elem
}

// isShapedLike reports whether t is scalar, or a vector of them, with as many lanes as s.
func (c *checker) isShapedLike(t, scalar ir.Type, s shape) bool {
	if s.lanes == 0 {
		return t == scalar
	}
	return c.shape(t).lanes == s.lanes && c.Info(t).Elem == scalar
}

func (c *checker) checkType(t ir.Type) shape {
	if t == ir.NoType || int(t) >= c.NumTypes() {
		c.fail("a type is missing")
	}
	s := c.shapeOf(c.Info(t))
	s.class |= checked
	scratch.Extend(&c.shapes, int(t)+1)[t] = s
	return s
}

func (c *checker) shapeOf(info *ir.TypeInfo) shape {
	switch info.Kind {
	case ir.KindInt:
		if info.Bits == 0 || info.Bits > ir.MaxIntBits {
			c.fail("an integer has %d bits, but the limits are 1 and %d", info.Bits, ir.MaxIntBits)
		}
		return shape{class: integer | data | sized, bits: info.Bits}
	case ir.KindFloat:
		return shape{class: float | data | sized, bits: info.Bits}
	case ir.KindPointer:
		if info.Elem != ir.NoType {
			c.fail("the pointer type of a value cannot have a pointee")
		}
		return shape{class: pointer | data | sized}
	case ir.KindTarget:
		return shape{class: data | sized}
	case ir.KindVector:
		s := c.needScalar("the element of a vector", info.Elem, primitive)
		if s.lanes = uint32(info.Len); info.Len == 0 || uint64(s.lanes) != info.Len {
			c.fail("a vector has %d elements, but the limits are 1 and 2^32 - 1", info.Len)
		}
		return s
	case ir.KindArray:
		return shape{class: c.need("the element of an array", info.Elem, data).class &^ primitive}
	case ir.KindStruct:
		s := shape{class: data | sized}
		if info.Opaque {
			s.class = data
		}
		for _, member := range info.Members {
			s.class &= c.need("a member of a struct", member, data).class
		}
		return s
	}
	return shape{}
}

// signature checks a function type. Only intrinsics may pass tokens and metadata.
func (c *checker) signature(t ir.Type, intrinsic bool) *ir.TypeInfo {
	c.shape(t)
	info := c.Info(t)
	if info.Kind != ir.KindFunc {
		c.fail("a function has type %s, which is not a function type", c.TypeString(t))
	}
	if info.Elem != ir.Void && (!intrinsic || info.Elem != ir.Token) {
		c.need("the result of a function", info.Elem, sized)
	}
	for _, param := range info.Members {
		if !intrinsic || param != ir.Token && param != ir.Metadata {
			c.need("a parameter of a function", param, sized)
		}
	}
	return info
}
