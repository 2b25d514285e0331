// Huge pages for the heap. Faulting in fresh memory 4 kB at a time takes about a sixth of a large
// compilation. Pages of 2 MB are seven times cheaper, and many systems give them only on request.
//
// The request lasts only for memory that is mapped already, and the runtime maps its heap as it
// goes, in steps of 4 MB. But a block one byte past a multiple of the step, if it is larger than the
// free end of the heap, leaves that end one step longer. So a ladder of such blocks, which are never
// touched and so take no memory, leaves a free end of any length. If the runtime ever allocates
// otherwise, only the speed is lost.

package main

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	heapStep = 4 * megabyte

	// A smaller input loses more to clearing a huge page than it saves. A larger one may have
	// started the collector.
	leastInput, mostInput = 192 << 10, firstCollection / 4

	leastPopulated   = megabyte / 2
	heapPerInputByte = 32            // of bitcode; text needs less
	mostPrepared     = 40 * megabyte // since the ladder's address space grows with the square
)

// prepareHeap asks for huge pages for as much heap as inputs of this size are likely to fill.
func prepareHeap(inputBytes int) {
	if inputBytes < leastInput {
		populate(leastPopulated + heapPerInputByte*inputBytes)
		return
	} else if inputBytes > mostInput {
		return
	}
	steps := min(heapPerInputByte*inputBytes, mostPrepared) / heapStep
	ladder := steps * (steps + 1) / 2 * heapStep
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) != nil || limit.Cur/4 < uint64(firstCollection+ladder) {
		return // The limit counts untouched memory too.
	}
	collectFirstAt(firstCollection + ladder)
	var block []byte
	for step := range steps {
		block = make([]byte, (step+1)*heapStep+1)
	}
	end := uintptr(unsafe.Pointer(&block[len(block)-1])) &^ uintptr(syscall.Getpagesize()-1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, end, uintptr((steps+1)*heapStep), syscall.MADV_HUGEPAGE) // It is only advice.
	runtime.KeepAlive(block)
}

// populate faults in the next so many bytes of the heap with one system call, at half the cost of
// faulting them one by one. It stops where the mapped heap does.
func populate(bytes int) {
	const populateWrite, largeObject = 23, 33 << 10 // MADV_POPULATE_WRITE, since Linux 5.14
	probe = make([]byte, largeObject)               // It comes from the free end.
	start := uintptr(unsafe.Pointer(&probe[0])) + largeObject
	start &^= uintptr(syscall.Getpagesize() - 1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, min(uintptr(bytes), heapStep-start%heapStep), populateWrite) // It is only advice.
}

var probe []byte // on the heap, and not the stack
