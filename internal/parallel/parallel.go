// Package parallel spreads the functions of a module over workers.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// A Pool is the parallelism and the cancellation of one compilation. The zero value is serial.
type Pool struct {
	done    <-chan struct{}
	workers int
}

// New returns a pool of at most so many workers, or of one for each core if workers is 0.
func New(ctx context.Context, workers int) Pool {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return Pool{ctx.Done(), workers}
}

// Each runs jobs 0 to n-1. Every worker calls start once, to make its scratch, and then the
// function that start returned for each job that it takes. A job fails through diag.Fail.
// The error is that of the lowest failing job, however many workers there are.
func (p Pool) Each(n int, start func() func(job int)) error {
	run := batch{jobs: int64(n), done: p.done, start: start, failed: int64(n)}
	var helpers sync.WaitGroup
	for range min(p.workers, n) - 1 {
		helpers.Go(func() {
			GrowStack()
			run.work()
		})
	}
	if n > 0 {
		run.work()
	}
	helpers.Wait()
	return run.err
}

type batch struct {
	jobs  int64
	done  <-chan struct{}
	start func() func(int)
	next  atomic.Int64

	mu     sync.Mutex
	failed int64 // the job that err belongs to
	err    error
}

func (b *batch) work() {
	var job int64
	err := diag.Catch(func() {
		do := b.start()
		for job = b.next.Add(1) - 1; job < b.jobs; job = b.next.Add(1) - 1 {
			select {
			case <-b.done:
				diag.Fail(diag.NoPos, "the compilation was cancelled")
			default:
				do(int(job))
			}
		}
	})
	if err == nil {
		return
	}
	b.next.Store(b.jobs) // Every lower job has been taken, and will finish.
	b.mu.Lock()
	defer b.mu.Unlock()
	if job < b.failed {
		b.failed, b.err = job, err
	}
}
