package parallel

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spirea-gpu/spirea/internal/diag"
)

func TestEveryJobRunsOnce(t *testing.T) {
	for _, pool := range []Pool{{}, New(t.Context(), 1), New(t.Context(), 16)} {
		var sum atomic.Int64
		err := pool.Each(1000, func() func(int) { return func(job int) { sum.Add(int64(job)) } })
		if err != nil || sum.Load() != 999*1000/2 {
			t.Errorf("%d workers: sum %d, error %v", pool.workers, sum.Load(), err)
		}
	}
}

func TestLowestFailureWins(t *testing.T) {
	for range 50 {
		err := New(t.Context(), 8).Each(200, func() func(int) {
			return func(job int) {
				if job >= 100 {
					diag.Fail(diag.NoPos, "job %d", job)
				}
			}
		})
		if err == nil || err.Error() != "job 100" {
			t.Fatalf("got %v", err)
		}
	}
}

func TestPanicBecomesError(t *testing.T) {
	err := New(t.Context(), 2).Each(4, func() func(int) { return func(job int) { _ = make([]int, 1)[job] } })
	if err == nil || !strings.HasPrefix(err.Error(), "internal compiler error: ") || len(diag.From(err).Notes) == 0 {
		t.Errorf("got %v", err)
	}
}

func TestCancellationStopsJobs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ran := 0
	err := New(ctx, 1).Each(10, func() func(int) { return func(int) { ran++; cancel() } })
	if err == nil || ran != 1 {
		t.Errorf("%d jobs ran, error %v", ran, err)
	}
}
