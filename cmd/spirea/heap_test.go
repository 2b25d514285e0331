package main

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestCollectionWaitsForALargeHeap(t *testing.T) {
	defer debug.SetGCPercent(collectFirstAt(firstCollection))
	prepareHeap(4 * megabyte)
	collectionsAfter := func(bytes int) uint32 {
		for range bytes / (8 * megabyte) {
			runtime.KeepAlive(make([]byte, 8*megabyte))
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.NumGC
	}
	if before := collectionsAfter(0); collectionsAfter(firstCollection/2) != before {
		t.Error("the collector ran early")
	} else if collectionsAfter(4*firstCollection) == before {
		t.Error("the collector never ran")
	}
}
