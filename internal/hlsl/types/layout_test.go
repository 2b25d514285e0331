package types

import (
	"slices"
	"testing"
)

func TestLayOut(t *testing.T) {
	var tb Table
	record := func(members ...*Type) *Type {
		s := tb.NewStruct("S")
		for _, member := range members {
			s.AddField(Field{Type: member})
		}
		return s
	}
	float, float2, float3 := tb.Scalar(Float), tb.Vector(Float, 2), tb.Vector(Float, 3)
	s := record(float, float3, float, float2, float2, tb.Array(float, 2), float, record(float), float, tb.Numeric(Float, MatrixOf(2, 3)), float, tb.Scalar(Double))
	for rule, want := range [numRules][]int{ // the offsets, and then the size
		Packed:     {0, 4, 16, 20, 28, 36, 44, 48, 52, 56, 80, 88, 96},
		Registers:  {0, 4, 16, 20, 32, 48, 68, 80, 84, 96, 136, 144, 152},
		Std140:     {0, 16, 28, 32, 40, 48, 80, 96, 112, 128, 176, 184, 192},
		Std430:     {0, 16, 28, 32, 40, 48, 56, 60, 64, 72, 96, 104, 112},
		Relaxed140: {0, 4, 16, 20, 32, 48, 80, 96, 112, 128, 176, 184, 192},
		Relaxed430: {0, 4, 16, 20, 32, 40, 48, 52, 56, 64, 88, 96, 112},
	} {
		l := Rule(rule).LayOut(s, 0)
		if got := append(slices.Clone(l.Offsets), l.Size); !slices.Equal(got, want) {
			t.Errorf("rule %d gives %v, want %v", rule, got, want)
		}
	}
}
