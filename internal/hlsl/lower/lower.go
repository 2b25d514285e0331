// Package lower turns a checked HLSL program into IR, in the conventions that docs/vulkan.md gives.
// It also holds the table of intrinsics, whose signatures the checker reads.
//
// Only what an entry point reaches is lowered. A variable that never changes is a value, constants
// are folded as they are made, and a branch on a constant leaves out the other side.
package lower

import (
	"slices"
	"strconv"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/token"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// A vector is aligned as its lanes are, so that a packed struct can say any layout of a buffer.
const dataLayout = "e-i64:64-v32:16-v48:16-v64:32-v96:32-v128:32-v192:64-v256:64-n16:32:64-G10"

// The address spaces, by the numbers that clang gives them for Vulkan.
const (
	sharedSpace  ir.AddrSpace = 3
	inputSpace   ir.AddrSpace = 7
	outputSpace  ir.AddrSpace = 8
	privateSpace ir.AddrSpace = 10
	storageSpace ir.AddrSpace = 11
	uniformSpace ir.AddrSpace = 12
	pushSpace    ir.AddrSpace = 13
)

// usualLength is room for the instructions of most functions.
const usualLength = 512

// An infinity or a NaN keeps its meaning even where floats may be reordered: shaders test for them.
const looseMath = ir.FastMath &^ (ir.NoNaNs | ir.NoInfs)

type lowerer struct {
	Options
	*ir.Builder // of the current function
	body

	source  *token.Stream
	program *check.Program
	module  *ir.Module
	folder  fold.Folder
	library *[numTopics][]intrinsic

	forms     []form  // by the ID of a type
	vars      []place // by the ID of a variable
	entry     *entry
	instances map[instanceKey]*instance
	queue     []*instance
	tables    map[ir.Value]*ir.Global // the constant arrays that are indexed at run time
	names     map[string]int          // how many globals have asked for a name
	outers    scratch.Slab[place]
	started   map[*check.Var]ir.Value // the flags that say whether a static local has its value
	calls     []*call                 // scratch for the intrinsics that are being lowered, of which there are depth
	depth     int
	binder
}

// Program returns the module of a program, or nil after it has recorded a mistake in the stream.
func Program(c *ir.Context, s *token.Stream, p *check.Program, options Options) (m *ir.Module) {
	l := &lowerer{
		Options: options, source: s, program: p, module: c.NewModule(), folder: fold.Folder{Context: c, Floats: true},
		library: &library, vars: make([]place, len(p.Vars)), instances: map[instanceKey]*instance{}, names: map[string]int{},
	}
	l.Builder = &ir.Builder{Func: &ir.Func{
		Context: c, Insts: make([]ir.Inst, 0, usualLength), Operands: make([]ir.Value, 0, 2*usualLength), Calls: make([]ir.Call, 0, usualLength/8),
	}}
	if !l.Vulkan {
		l.Layout, l.Bindings = DirectXLayout, Bindings{DefaultSet: l.Bindings.DefaultSet}
	}
	l.module.DataLayout = dataLayout
	if feature := layouts[l.Layout].feature; l.Vulkan && feature != "" {
		l.addNamed(ir.BlockLayout, l.tuple(l.textNode(feature)))
	}
	s.Try(func() {
		entries := l.findEntries()
		l.bindResources()
		for _, e := range entries {
			l.entryPoint(e)
		}
		l.bindHeaps()
		if s.Errors == nil {
			m = l.module
		}
	})
	return m
}

// at makes new instructions point at a token.
func (l *lowerer) at(at token.Index) {
	if at != 0 {
		l.token, l.Pos = at, l.source.Pos(at)
	}
}

func (l *lowerer) errorf(format string, args ...any) *diag.Error {
	return l.source.Errorf(l.token, format, args...)
}

func (l *lowerer) fail(format string, args ...any) { l.errorf(format, args...).Raise() }

// add appends a global to the module, under a name that no other has.
func (l *lowerer) add(g *ir.Global, space ir.AddrSpace) *ir.Global {
	if n := l.names[g.Name]; g.Name != "" {
		if l.names[g.Name]++; n > 0 {
			g.Name += "." + strconv.Itoa(n)
		}
	}
	g.Pos = l.Pos
	return l.module.Add(g, space)
}

// placeFolded is the builder's Intercept: it folds an instruction whose operands are all constants.
func (l *lowerer) placeFolded(v ir.Value) ir.Value {
	in, args := &l.Insts[v], l.Args(v)
	folded := ir.None
	switch {
	case len(args) == 0 || !args[0].IsConst() || slices.ContainsFunc(args, ir.Value.IsLocal):
	case in.Op == ir.OpIntrinsic:
		folded = l.folder.Intrinsic(l.Call(v).Intrinsic, in.Type, args)
	case in.Op.IsPure() && in.Op != ir.OpGEP && !slices.ContainsFunc(args, l.IsUndef):
		folded = l.folder.Inst(in, args)
	}
	if folded == ir.None {
		return l.Place(v)
	}
	l.Operands, l.Insts = l.Operands[:in.Start], l.Insts[:v]
	return folded
}

func (l *lowerer) i32(n int) ir.Value { return l.Const(ir.I32, uint64(n)) }

func (l *lowerer) float(t ir.Type, x float64) ir.Value {
	if x != x {
		return l.Const(t, 1<<(l.ScalarInfo(t).Bits-1)-1)
	}
	return l.Const(t, fold.FloatBits(l.Scalar(t), x))
}

func (l *lowerer) tuple(items ...ir.MD) ir.MD {
	return l.AddNode(&ir.Node{Kind: ir.MDTuple, Items: slices.Clone(items)})
}

func (l *lowerer) textNode(text string) ir.MD {
	return l.AddNode(&ir.Node{Kind: ir.MDString, Text: text})
}

func (l *lowerer) valueNode(v ir.Value) ir.MD { return l.AddNode(&ir.Node{Kind: ir.MDValue, Value: v}) }

// numbers returns a tuple of integers.
func (l *lowerer) numbers(numbers ...uint32) ir.MD {
	items := make([]ir.MD, len(numbers))
	for i, n := range numbers {
		items[i] = l.valueNode(l.i32(int(n)))
	}
	return l.AddNode(&ir.Node{Kind: ir.MDTuple, Items: items})
}

func (l *lowerer) addNamed(name string, node ir.MD) {
	named := &l.module.Named
	i := slices.IndexFunc(*named, func(n ir.NamedMetadata) bool { return n.Name == name })
	if i < 0 {
		i, *named = len(*named), append(*named, ir.NamedMetadata{Name: name})
	}
	(*named)[i].Nodes = append((*named)[i].Nodes, node)
}
