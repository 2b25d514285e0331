// Package shader is the back end for Vulkan: SPIR-V with the Shader capability, logical addresses and
// structured control flow. docs/vulkan.md describes the IR that it takes.
//
// A module passes Prepare, the optimizer if one is asked for, the legalizer with Legal, Address, and Emit.
package shader

import (
	"sync"
	"sync/atomic"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/logical"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/spirv/debuginfo"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/structurize"
)

// Word is an id or a literal.
type Word = module.Word

// Options says what to emit.
type Options struct {
	module.Target
	Stage string // that the triple names, if any
	Debug debuginfo.Format

	// Fuse reports whether a driver may fuse and reorder arithmetic on floats that has these flags.
	Fuse func(ir.Flags) bool
}

// A Program is a module on its way through the back end.
type Program struct {
	options Options
	source  *ir.Module
	pool    parallel.Pool

	entries []*entry
	members map[*ir.Global]logical.Member
	numbers map[*ir.Global]uint32 // the place of each global in the module

	addresses atomic.Bool // some function uses an address of the device

	debugInfo                   *debuginfo.Info
	variableIDs                 sync.Map         // from *ir.Global to Word, for debugInfo
	structNames                 map[string]ir.MD // the entries of !hlsl.members
	relaxedLayout, scalarLayout bool             // the device has these features
}

// A worker emits functions. It is the emit.Dialect of shaders.
type worker struct {
	*emit.Emitter
	*Program

	layout       *layout.Layout
	structurizer structurize.Structurizer
	joiner       joiner
	explicit     map[ir.Type]Word
	variables    map[variableKey]Word
	debug        *debuginfo.Writer

	// Of the current function.
	entry      *entry // that reaches it; nil in a library
	uses       uses
	perVertex  []*ir.Global // the inputs that are read at a vertex
	constructs []structurize.Construct
	ended      bool // the block has had its last instruction
}

func (p *Program) newWorker(out *module.Module) *worker {
	w := &worker{Program: p, layout: layout.New(p.source, 0), explicit: map[ir.Type]Word{}, variables: map[variableKey]Word{}}
	w.Emitter = emit.New(out.Writer(), p.source.Context, w)
	w.debug = p.debugInfo.Writer(w.Emitter)
	return w
}

// Emit translates the module, and uses up its bodies.
func (p *Program) Emit() ([]byte, module.Needs, error) {
	funcs, words := p.source.Funcs(), 1024
	for _, f := range funcs {
		words += 7*len(f.Insts) + len(f.Operands)
	}
	p.numbers = make(map[*ir.Global]uint32, len(p.source.Globals))
	for i, g := range p.source.Globals {
		p.numbers[g] = uint32(i)
	}
	p.debugInfo = debuginfo.New(p.source, p.options.Debug)
	out := module.New(p.options.Target, words)
	found := make([]uses, len(funcs))
	err := diag.Catch(func() {
		diag.Must(p.pool.Each(len(funcs), func() func(int) {
			w := p.newWorker(out)
			return func(i int) {
				w.function(funcs[i])
				w.Finish(i)
				found[i] = w.uses
			}
		}))
		w := p.newWorker(out)
		w.entryPoints(found)
		p.debugInfo.Finish(w.Emitter, w)
		w.Finish(len(funcs))
	})
	if err != nil {
		return nil, module.Needs{}, err
	}
	return out.Assemble()
}

// DeclareType implements emit.Dialect.
func (w *worker) DeclareType(t ir.Type) Word {
	switch info := w.Info(t); {
	case info.IsPadding(): // A variable that is a copy of a constant buffer.
		return w.Type(w.Struct())
	case info.Kind == ir.KindTarget:
		return w.handleType(t)
	case info.Kind == ir.KindPointer:
		w.Fail("a shader cannot keep a pointer in a variable or an aggregate")
	case info.Opaque:
		w.Fail("%s has no body", w.TypeString(t))
	}
	return 0
}

// Address implements emit.Dialect. Accesses find their variables themselves.
func (w *worker) Address(ir.Value) (Word, ir.Type) {
	w.Fail("a shader cannot use an address as a value")
	return 0, ir.NoType
}

// Inst implements emit.Dialect.
func (w *worker) Inst(v ir.Value) {
	if op := w.joiner.joined[v]; op != 0 {
		w.emitJoined(v, op)
		return
	}
	switch in := &w.F.Insts[v]; in.Op {
	case ir.OpAlloca, ir.OpGEP, ir.OpDebug:
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg:
		w.access(v, in)
	case ir.OpFence:
		w.fence(in.Atomic())
	case ir.OpCall:
		w.call(v)
	case ir.OpIntrinsic:
		w.intrinsic(v)
	case ir.OpSRem: // Vulkan leaves OpSRem undefined for negative operands.
		x, y := w.ID(w.F.Args(v)[0]), w.ID(w.F.Args(v)[1])
		w.Set(v, spec.OpISub, x, w.Do(spec.OpIMul, in.Type, w.Do(spec.OpSDiv, in.Type, x, y), y))
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv:
		w.Common(v)
		if !w.options.Fuse(in.Flags) {
			w.Decorate(w.ID(v), spec.DecorationNoContraction)
		}
	case ir.OpBr, ir.OpCondBr, ir.OpSwitch, ir.OpUnreachable:
		w.terminator(v)
	default:
		w.Common(v)
	}
}
