package dxil_test

// A device for the interpreter: what the operations mean by DXIL's specification, each by its number.

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil/container"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/bitcode"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
	"github.com/spirea-gpu/spirea/internal/testing/vulkan"
)

// A device has a buffer for each of four registers, and a handle is the number of one.
type device struct {
	buffers [4][]byte
	strides [4]uint64 // 1 for a raw buffer
}

func (d *device) run(t *testing.T, data []byte) {
	parts, _ := container.Read(data)
	code, _ := container.Bitcode(parts)
	m, err := bitcode.ReadDXIL(ir.NewContext(), diag.NewFile("", string(code)), llvm.Options{Pool: parallel.New(t.Context(), 1)})
	if err != nil {
		t.Fatal(err)
	}
	d.readStrides(m)
	functions := map[string]interp.Operation{}
	for _, g := range m.Globals {
		switch {
		case g.Name == "dx.op.barrier":
			functions[g.Name] = interp.Barrier()
		case strings.HasPrefix(g.Name, "dx.op.wave"):
			functions[g.Name] = interp.Collective(ir.ScopeSubgroup, wave)
		default:
			functions[g.Name] = interp.LaneOp(d.operate)
		}
	}
	machine := interp.New(m, interp.Options{Functions: functions, Garbage: 0xA5, PerLane: func(g *ir.Global) bool { return m.SpaceOf(g) == 0 }})
	if _, err := machine.Dispatch("main", interp.Workgroup{Lanes: lanes, WaveSize: vulkan.WaveSize}); err != nil {
		t.Fatal(err)
	}
}

func (d *device) readStrides(m *ir.Module) {
	for _, class := range m.Node(m.NamedNodes("dx.resources")[0]).Items[:2] {
		for _, r := range m.Node(class).Items {
			register, _ := m.UintItem(r, 4)
			kind, _ := m.UintItem(r, 6)
			stride, _ := m.UintItem(m.Node(r).Items[len(m.Node(r).Items)-1], 1)
			d.strides[register] = map[uint64]uint64{10: 4, 11: 1, 12: stride}[kind]
		}
	}
}

// at returns the bytes from the two coordinates that follow a handle.
func (d *device) at(handle, first, second interp.Value) []byte {
	register := handle.Parts()[0].Uint()
	offset := first.Uint() * d.strides[register]
	if register != 3 && d.strides[register] > 1 {
		offset += second.Uint()
	}
	return d.buffers[register][offset:]
}

func load(c *interp.Call, data []byte) interp.Value {
	var parts []interp.Value
	for _, t := range c.Func.Info(c.Func.TypeOf(c.Inst)).Members {
		var word [8]byte
		data = data[copy(word[:c.Func.Info(t).Bits/8], data):]
		parts = append(parts, interp.Uint(binary.LittleEndian.Uint64(word[:])))
	}
	return interp.Compose(parts...)
}

func (d *device) operate(c *interp.Call) interp.Value {
	a := c.Args
	switch a[0].Uint() {
	case 57:
		return interp.Compose(a[3])
	case 217:
		return interp.Compose(a[2])
	case 216:
		return a[1]
	case 59:
		return load(c, d.buffers[a[1].Parts()[0].Uint()][16*a[2].Uint():])
	case 68, 139:
		return load(c, d.at(a[1], a[2], a[3]))
	case 69, 140:
		size, mask := int(c.Func.Info(c.Func.TypeOf(c.Func.CallArgs(c.Inst)[4])).Bits/8), a[8].Uint()
		if a[1].Parts()[0].Uint() == 3 {
			mask = 1 // Its format has one channel.
		}
		for i := range bits.Len64(mask) {
			copy(d.at(a[1], a[2], a[3])[i*size:][:size], binary.LittleEndian.AppendUint64(nil, a[4+i].Uint()))
		}
		return interp.Value{}
	case 78:
		place, y := d.at(a[1], a[3], a[4]), uint32(a[6].Uint())
		x := binary.LittleEndian.Uint32(place)
		results := [...]uint32{x + y, x & y, x | y, x ^ y, uint32(min(int32(x), int32(y))), uint32(max(int32(x), int32(y))), min(x, y), max(x, y), y}
		binary.LittleEndian.PutUint32(place, results[a[2].Uint()])
		return interp.Uint(uint64(x))
	case 79:
		place := d.at(a[1], a[2], a[3])
		x := binary.LittleEndian.Uint32(place)
		if x == uint32(a[5].Uint()) {
			binary.LittleEndian.PutUint32(place, uint32(a[6].Uint()))
		}
		return interp.Uint(uint64(x))
	case 93, 95:
		return interp.Uint([3]uint64{uint64(c.Lane.Index)}[a[1].Uint()])
	case 96:
		return interp.Uint(uint64(c.Lane.Index))
	case 101:
		return interp.Uint(a[1].Uint() | a[2].Uint()<<32)
	case 102:
		return interp.Compose(interp.Uint(a[1].Uint()&math.MaxUint32), interp.Uint(a[1].Uint()>>32))
	}
	if c.Func.TypeOf(c.Inst) == ir.Float {
		return interp.Float32(float32(onFloats(a)))
	}
	return interp.Uint(uint64(onWords(a[0].Uint(), uint32(a[1].Uint()), uint32(a[len(a)-1].Uint()))))
}

func onWords(code uint64, x, y uint32) uint32 {
	found := func(n int) uint32 {
		if n == 32 {
			return math.MaxUint32
		}
		return uint32(n)
	}
	result, ok := map[uint64]uint32{
		30: bits.Reverse32(x), 31: uint32(bits.OnesCount32(x)), 32: found(bits.TrailingZeros32(x)), 33: found(bits.LeadingZeros32(x)),
		34: found(bits.LeadingZeros32(x ^ uint32(int32(x)>>31))),
		37: uint32(max(int32(x), int32(y))), 38: uint32(min(int32(x), int32(y))), 39: max(x, y), 40: min(x, y),
	}[code]
	if !ok {
		panic(fmt.Sprint("the device lacks operation ", code))
	}
	return result
}

func onFloats(args []interp.Value) float64 {
	code, v := args[0].Uint(), make([]float64, 8)
	for i, arg := range args[1:] {
		v[i] = float64(math.Float32frombits(uint32(arg.Uint())))
	}
	x, dot, n := v[0], 0.0, len(args)/2
	for i := range n {
		dot += v[i] * v[n+i]
	}
	result, ok := map[uint64]float64{
		6: math.Abs(x), 7: min(max(x, 0), 1), 12: math.Cos(x), 13: math.Sin(x), 14: math.Tan(x), 15: math.Acos(x), 16: math.Asin(x),
		17: math.Atan(x), 18: math.Cosh(x), 19: math.Sinh(x), 20: math.Tanh(x), 21: math.Exp2(x), 22: x - math.Floor(x), 23: math.Log2(x),
		24: math.Sqrt(x), 25: 1 / math.Sqrt(x), 26: math.RoundToEven(x), 27: math.Floor(x), 28: math.Ceil(x), 29: math.Trunc(x),
		35: max(x, v[1]), 36: min(x, v[1]), 46: x*v[1] + v[2], 54: dot, 55: dot, 56: dot,
	}[code]
	if !ok {
		panic(fmt.Sprint("the device lacks operation ", code))
	}
	return result
}

func wave(calls []*interp.Call) error {
	for me, c := range calls {
		a := c.Args
		reduce := func(among []*interp.Call, join func(x, y uint64) uint64) interp.Value {
			total := uint64(0)
			for _, other := range among {
				total = join(total, other.Args[1].Uint())
			}
			return interp.Uint(total & math.MaxUint32)
		}
		add := func(x, y uint64) uint64 { return x + y }
		switch code := a[0].Uint(); {
		case code == 110:
			c.Result = interp.Bool(me == 0)
		case code == 111:
			c.Result = interp.Uint(uint64(c.Lane.Index % vulkan.WaveSize))
		case code == 118:
			c.Result = calls[0].Args[1]
		case code == 135, code == 119 && a[2].Uint() == 0:
			c.Result = reduce(calls, add)
		case code == 136, code == 121 && a[2].Uint() == 0:
			c.Result = reduce(calls[:me], add)
		case code == 119 && a[2].Uint() == 3 && a[3].Uint() == 1:
			c.Result = reduce(calls, func(x, y uint64) uint64 { return max(x, y) })
		case code == 120 && a[2].Uint() == 2:
			c.Result = reduce(calls, func(x, y uint64) uint64 { return x ^ y })
		default:
			return fmt.Errorf("the device lacks operation %d", code)
		}
	}
	return nil
}
