// Package kernel is the back end for OpenCL: SPIR-V with the Kernel capability and physical pointers.
//
// A serial step settles what functions share: builtins, signatures and variables. Workers then infer
// each function's pointees and emit it. Entry points and imports come last, when their facts are known.
package kernel

import (
	"slices"
	"sync/atomic"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/spirv/debuginfo"
	"github.com/spirea-gpu/spirea/internal/spirv/emit"
	"github.com/spirea-gpu/spirea/internal/spirv/module"
	"github.com/spirea-gpu/spirea/internal/spirv/opencl"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Word is an id or a literal.
type Word = module.Word

// Options says what to emit.
type Options struct {
	module.Target
	PointerBits int
	Contraction Contraction
	Debug       debuginfo.Format

	// UnknownIntrinsics holds the prefixes of the llvm.* names that may become imports.
	UnknownIntrinsics []string
}

// A program is the state that workers share.
type program struct {
	options   *Options
	source    *ir.Module
	out       *module.Module
	debugInfo *debuginfo.Info
	symbols   []*symbol // by the index of a global's address

	constructors map[*ir.Global][]mode

	untyped        bool // pointers have no pointees, but where a builtin or an attribute needs one
	oldHandles     bool // some image, sampler or event is a pointer in the IR
	branches       bool // some function has more than one block
	inputVariables bool // the module declares a __spirv_BuiltIn variable

	strictProducts atomic.Bool // some multiplication may not be fused with an addition
}

// A symbol is what a global has become.
type symbol struct {
	*ir.Global
	id      Word
	number  uint32 // its place in the module
	builtin *opencl.Builtin

	refined       ir.Type // a function's type with its pointees, or a variable's address
	hasOldHandles bool    // a pointer in the signature is a handle
	open          bool    // only this module sees the signature, so the body may still refine it

	declaring   bool // the variable's initializer is being declared
	annotations []string
	used        atomic.Bool
}

func (p *program) symbolOf(g *ir.Global) *symbol { return p.symbols[g.Addr.Index()] }

// symbolAt returns the global whose address v is, or nil.
func (p *program) symbolAt(v ir.Value) *symbol {
	if !v.IsConst() || int(v.Index()) >= len(p.symbols) {
		return nil
	}
	return p.symbols[v.Index()]
}

// callee returns the function that v calls by name, or nil.
func (p *program) callee(f *ir.Func, v ir.Value) *symbol {
	if f.OpOf(v) != ir.OpCall {
		return nil
	}
	if s := p.symbolAt(f.Operands[f.Insts[v].Start]); s != nil && s.Kind == ir.Function {
		return s
	}
	return nil
}

// builtinCalled returns the name of the builtin that v calls, or "".
func (p *program) builtinCalled(f *ir.Func, v ir.Value) string {
	if s := p.callee(f, v); s != nil && s.builtin != nil {
		return s.builtin.Base
	}
	return ""
}

// A worker emits functions. It is the emit.Dialect of kernels.
type worker struct {
	opencl.Env
	*program

	graph     cfg.Graph
	pointees  inference
	addresses map[ir.Value]address
	list      []Word
	debug     *debuginfo.Writer

	// Of the current function.
	signature *ir.TypeInfo
	survey    survey
}

func (p *program) newWorker() *worker {
	w := &worker{program: p}
	w.Emitter = emit.New(p.out.Writer(), p.source.Context, w)
	w.SizeT = w.Int(uint32(p.options.PointerBits))
	w.Layout = layout.Natural(w.Context, p.options.PointerBits)
	w.Untyped, w.Branches = p.untyped, p.branches
	w.Function = w.functionID
	w.debug = p.debugInfo.Writer(w.Emitter)
	w.pointees = inference{Context: w.Context, program: p}
	return w
}

// Emit translates a module that has been legalized for Legal(m, options). It uses up the bodies.
func Emit(m *ir.Module, options *Options, pool parallel.Pool) ([]byte, module.Needs, error) {
	p := &program{options: options, source: m, constructors: constructorModes(m)}
	funcs := m.Funcs()
	p.debugInfo = debuginfo.New(m, options.Debug)
	p.out = module.New(targetFor(m, options.Target), estimateWords(funcs))
	p.untyped = options.Can(spec.CapabilityUntypedPointersKHR)
	p.branches = slices.ContainsFunc(funcs, func(f *ir.Func) bool { return len(f.Blocks) > 1 })
	err := diag.Catch(func() {
		first := p.newWorker()
		first.resolveSymbols()
		diag.Must(p.inferSignatures(pool))
		first.declareVariables()
		diag.Must(pool.Each(len(funcs), func() func(int) {
			w := p.newWorker()
			return func(i int) {
				w.function(funcs[i])
				w.Finish(i)
			}
		}))
		first.finish(len(funcs))
	})
	if err != nil {
		return nil, module.Needs{}, err
	}
	return p.out.Assemble()
}

func estimateWords(funcs []*ir.Func) int {
	words := 1024
	for _, f := range funcs {
		words += emit.EstimateWords(f) + len(f.Insts) // The more for its declarations.
	}
	return words
}

func (w *worker) resolveSymbols() {
	m := w.source
	if m.Asm != "" {
		diag.Fail(m.Pos, "SPIR-V cannot hold module-level inline assembly")
	}
	symbols, highest := make([]symbol, len(m.Globals)), uint32(0)
	for _, g := range m.Globals {
		highest = max(highest, g.Addr.Index())
	}
	w.symbols = make([]*symbol, highest+1)
	for i, g := range m.Globals {
		s := &symbols[i]
		s.Global, s.number, w.symbols[g.Addr.Index()] = g, uint32(i), s
		if g.Kind == ir.Function {
			w.resolveFunction(s)
		} else {
			w.resolveVariable(s)
		}
	}
	w.collectAnnotations()
}

// finish emits the units that follow the functions, from number on.
func (w *worker) finish(number int) {
	imports := false
	for _, g := range w.source.Globals {
		if s := w.symbolOf(g); g.Kind == ir.Function && g.Body == nil && s.used.Load() {
			w.prototype(s)
			w.Finish(number)
			number, imports = number+1, true
		}
	}
	w.Pos = w.source.Pos
	addressing := spec.AddressingModelPhysical64
	if w.options.PointerBits == 32 {
		addressing = spec.AddressingModelPhysical32
	}
	w.Note(module.Inst{Op: spec.OpMemoryModel, Operands: []Word{Word(addressing), Word(spec.MemoryModelOpenCL)}})
	w.sourceLanguage()
	w.keepVariables()
	if w.entryPoints(imports) == 0 {
		w.Require("a module without kernels", spec.CapabilityLinkage)
	}
	w.debugInfo.Finish(w.Emitter, w)
	w.Finish(number)
}

// DeclareType implements emit.Dialect.
func (w *worker) DeclareType(t ir.Type) Word {
	switch info := w.Info(t); {
	case info.Kind == ir.KindTarget:
		return w.DeclareHandle(t)
	case t == ir.Token:
		w.Require("a token", spec.CapabilityTokenTypeINTEL)
		return w.Declare(spec.OpTypeTokenINTEL, module.Self)
	case w.untyped && w.isOpaque(t):
		return w.Declare(spec.OpTypeUntypedPointerKHR, module.Self, Word(w.StorageClass(info.Space)))
	case info.Kind == ir.KindPointer:
		return w.Declare(spec.OpTypePointer, module.Self, Word(w.StorageClass(info.Space)), w.Type(opencl.Pointee(w.Context, t)))
	case info.Kind == ir.KindVector && w.Kind(info.Elem) == ir.KindPointer:
		w.Require("a vector of pointers", spec.CapabilityMaskedGatherScatterINTEL)
	}
	return 0
}
