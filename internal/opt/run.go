package opt

// The driver. Consecutive passes over functions run back to back on each function, while it is in
// the cache, and the functions are spread over workers that keep their scratch throughout.

import (
	"sync"

	"github.com/spirea-gpu/spirea/internal/cfg"
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/ssa"
)

// Options are what passes need besides the module.
type Options struct {
	Pool        parallel.Pool
	PointerBits int // as layout.New takes it

	// After, if set, is called when the whole module has been through a pass, and may raise an
	// error. It does not change the result.
	After func(pass string)
}

// Run takes m through passes, in order.
func Run(m *ir.Module, opts Options, passes ...Pass) error {
	if len(passes) == 0 {
		return nil
	}
	return diag.Catch(func() {
		r := &run{Options: opts, m: m, done: make([]work, m.NumConsts()), plainFloats: hasPlainFloats(m)}
		for len(passes) > 0 {
			n := 1
			if passes[0].module != nil {
				passes[0].module(r)
			} else {
				for r.After == nil && n < len(passes) && passes[n].function != nil {
					n++
				}
				r.functionPasses(passes[:n])
			}
			if r.After != nil {
				r.After(passes[0].Name)
			}
			passes = passes[n:]
		}
	})
}

type run struct {
	Options
	m           *ir.Module
	plainFloats bool
	done        []work // by the index of a function's address: what is not worth doing again

	mu      sync.Mutex
	workers []*worker
}

// A worker is the scratch of all passes, and the function that they are working on.
type worker struct {
	*ir.Func
	folder fold.Folder
	layout *layout.Layout
	graph  cfg.Graph // describes the function between passes; no block is unreachable then
	ssa    ssa.Builder

	forward []ir.Value // lent to each function in turn
	list    []ir.Value
	blocks  []ir.Block
	counts  []uint32 // by Block

	variables variableScratch
	walk      valueScratch
	table     valueTable
	liveness  []liveness
	flow      flowScratch
	inliner   inlineScratch
	ternary   ternaryScratch
	unroller  unrollScratch
}

// each runs jobs in parallel, on the workers of earlier stages where there are any.
func (r *run) each(jobs int, do func(w *worker, job int)) {
	busy := 0
	diag.Must(r.Pool.Each(jobs, func() func(int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if busy == len(r.workers) {
			folder := fold.Folder{Context: r.m.Context, Floats: r.plainFloats}
			r.workers = append(r.workers, &worker{folder: folder, layout: layout.New(r.m, r.PointerBits)})
		}
		w := r.workers[busy]
		busy++
		return func(job int) { do(w, job) }
	}))
}

func (r *run) functionPasses(passes []Pass) {
	funcs := r.m.Funcs()
	r.each(len(funcs), func(w *worker, job int) {
		f, opened := funcs[job], false
		done, optNone := &r.done[f.Global.Addr.Index()], isOptNone(f.Global)
		for _, p := range passes {
			if p.does&^*done == 0 || optNone && !p.required {
				continue
			}
			if !opened {
				opened = true
				w.open(f)
				w.removeUnreachable()
			}
			*done = (*done | p.does) &^ p.function(w)
		}
		if opened {
			w.close()
		}
	})
}

func (w *worker) open(f *ir.Func) {
	w.Func = f
	w.SwapScratch(&w.forward)
	w.graph.Reset(f)
}

func (w *worker) close() { w.SwapScratch(&w.forward) }

func isOptNone(g *ir.Global) bool { return g.Attrs.OfFunc().Has(ir.OptNone) }
