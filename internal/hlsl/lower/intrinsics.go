// The library of intrinsics. Each function and each method of an object is one row of a topic's table.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

type intrinsic struct {
	name      string
	signature string // see check.Overload

	// The row is the IR intrinsic of the first argument's scalars; without one for integers, the
	// first stands for all. expand, if set, builds it in its place. What it may touch follows from the IR.
	ids    ids
	expand func(*call) ir.Value
	n      int // for expand

	// Unless the row takes its operands whole, it is applied to each row of matrices.
	takes operands

	stages Stage // 0 for all
	model  Model

	// A method belongs to the objects of some classes that have all of one set of traits, and none of another.
	on            types.Class
	with, without types.Traits
}

type ids = triple[ir.Intrinsic]

type operands uint8

const (
	byRow       operands = iota
	whole                //
	unevaluated          // expand evaluates them
)

const (
	numTopics    = 8
	rowsPerTopic = 1 << 8
)

var library = [numTopics][]intrinsic{mathRows[:], bitRows[:], waveRows[:], textureRows[:], memoryRows[:], rayRows[:], stageRows[:], otherStageRows[:]}

// Intrinsics is the library as the checker reads it.
type Intrinsics struct{}

func (row *intrinsic) belongsTo(o *types.Object) bool {
	if o == nil {
		return row.on == 0
	}
	return row.on&o.Class != 0 && o.Traits&row.with == row.with && !o.Has(row.without)
}

// Overloads implements check.Library.
func (Intrinsics) Overloads(name string, o *types.Object) (overloads []check.Overload) {
	for topic, rows := range library {
		for i := range rows {
			if row := &rows[i]; row.name == name && row.belongsTo(o) {
				overloads = append(overloads, check.Overload{Row: topic*rowsPerTopic + i, Signature: row.signature})
			}
		}
	}
	return overloads
}

// Names implements check.Library.
func (Intrinsics) Names(o *types.Object) (names []string) {
	for _, rows := range library {
		for i := range rows {
			if rows[i].belongsTo(o) {
				names = append(names, rows[i].name)
			}
		}
	}
	return names
}

const mostArguments = 11

// A call is an intrinsic that is being lowered.
type call struct {
	*lowerer
	row    *intrinsic
	e      *check.Expr
	t      *types.Type // of the result, or of one row of it
	object place

	// args holds None for what is left out. For an output, expand puts the value there.
	args  [mostArguments]ir.Value
	exprs [mostArguments]*check.Expr
	count int
	dest  place // the argument that is passed itself
}

func (l *lowerer) intrinsic(e *check.Expr) ir.Value {
	row := &l.library[e.N/rowsPerTopic][e.N%rowsPerTopic]
	if row.model != 0 || row.stages != 0 {
		l.source.Try(func() { // The call can still be lowered, so that the run finds the others too.
			if l.needsModel(row.model, row.name); row.stages != 0 {
				l.onlyIn(row.stages, row.name)
			}
		})
	}
	if l.depth == len(l.calls) {
		l.calls = append(l.calls, new(call))
	}
	c := l.calls[l.depth]
	l.depth++
	*c = call{lowerer: l, row: row, e: e, t: e.Type}
	if e.Y != nil {
		c.object = l.placeOf(e.Y)
	}
	var outputs []place
	for arg := e.X; arg != nil && row.takes != unevaluated; arg, c.count = arg.Next, c.count+1 {
		switch c.exprs[c.count] = arg; arg.Op {
		case check.Absent:
		case check.Text:
			c.args[c.count] = l.stringValue(arg)
		case check.Output:
			outputs = append(outputs, l.placeOf(arg.X))
		case check.Reference:
			c.dest = l.placeOf(arg.X)
		default:
			c.args[c.count] = l.value(arg)
		}
	}
	result := c.apply()
	for i, arg := range c.exprs[:c.count] {
		if arg.Op == check.Output {
			l.store(outputs[0], l.convert(c.args[i], arg.Type, arg.X.Type))
			outputs = outputs[1:]
		}
	}
	l.depth--
	return result
}

func (c *call) apply() ir.Value {
	if c.row.takes != byRow || c.count == 0 || c.e.Y != nil || c.exprs[0].Type.Kind != types.KindMatrix {
		return c.once()
	}
	matrices, rows := c.args, int(c.exprs[0].Type.Rows)
	var results [mostArguments + 1][4]ir.Value
	if c.t.Kind == types.KindMatrix {
		c.t = c.partOf(c.t, 0)
	}
	for r := range rows {
		for i, arg := range c.exprs[:c.count] {
			if c.args[i] = matrices[i]; arg.Type.Kind == types.KindMatrix && arg.Op != check.Output {
				c.args[i] = c.part(matrices[i], arg.Type, r)
			}
		}
		results[mostArguments][r] = c.once()
		for i := range c.count {
			results[i][r] = c.args[i]
		}
	}
	for i, arg := range c.exprs[:c.count] {
		if arg.Op == check.Output {
			c.args[i] = c.build(arg.Type, func(r int) ir.Value { return results[i][r] })
		}
	}
	if c.t.Kind == types.KindVoid {
		return ir.None
	}
	return c.build(c.e.Type, func(r int) ir.Value { return results[mostArguments][r] })
}

func (c *call) once() ir.Value {
	if c.row.expand != nil {
		return c.row.expand(c)
	}
	return direct(c)
}

// scalar returns the type of the components of the first argument.
func (c *call) scalar() types.Scalar { return c.exprs[0].Type.Scalar }

func (c *call) id() ir.Intrinsic {
	if c.row.ids[1] == ir.NotIntrinsic {
		return c.row.ids[0]
	}
	return c.row.ids.of(c.scalar())
}

func direct(c *call) ir.Value { return c.op(c.id(), c.typeOf(c.t), c.args[:c.count]...) }

// same calls an intrinsic whose result has the type of its first argument.
func (l *lowerer) same(id ir.Intrinsic, args ...ir.Value) ir.Value {
	return l.op(id, l.TypeOf(args[0]), args...)
}

// like returns a float constant of the type of x.
func (l *lowerer) like(x ir.Value, value float64) ir.Value { return l.float(l.TypeOf(x), value) }

// eachLane applies an operation on scalars to the lanes of x.
func (l *lowerer) eachLane(x ir.Value, operate func(lane ir.Value) ir.Value) ir.Value {
	var lanes [4]ir.Value
	n := l.Lanes(l.TypeOf(x))
	for i := range n {
		lanes[i] = operate(l.extract(x, i))
	}
	return l.vectorOf(lanes[:n]...)
}
