// Package memory holds the limit on the memory of this process, which all its runs share.
package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
)

// Default is the limit until SetLimit is called. It leaves a part of WebAssembly's 4 GiB
// for the program, the stacks and the gaps between large values.
const Default = 3_600_000_000

// Large is the size in bytes from which an allocation is worth asking HasRoom first.
const Large = 32 << 20

var (
	limit    atomic.Int64
	relief   atomic.Pointer[func()]
	preparer atomic.Pointer[func([]byte)]
)

func init() {
	limit.Store(Default)
	if isBrowser {
		SetLimit(Default)
	}
}

// Limit returns how many bytes the heap may hold.
func Limit() int { return int(limit.Load()) }

// SetLimit changes the limit, and makes the collector work harder as the heap comes near it.
func SetLimit(bytes int) {
	limit.Store(int64(bytes))
	debug.SetMemoryLimit(int64(bytes))
}

// SetRelief names the function that frees what is only kept to save time. It is called when memory runs short.
func SetRelief(free func()) { relief.Store(&free) }

// SetPreparer names the function that Prepare calls.
func SetPreparer(prepare func(region []byte)) { preparer.Store(&prepare) }

// Prepare tells the system that a new allocation of several megabytes is about to be filled.
func Prepare(region []byte) {
	if prepare := preparer.Load(); prepare != nil {
		(*prepare)(region)
	}
}

// InUse returns the size of the heap, with the garbage in it.
func InUse() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// Live collects the garbage, and returns the size of the rest.
func Live() int {
	runtime.GC()
	return InUse()
}

// HasRoom reports whether so many more bytes fit under the limit, once all that can be freed has been.
func HasRoom(bytes int) bool {
	// WebAssembly's memory only grows, and a large value needs one free range. So garbage has to go first.
	mustCollect := isBrowser && bytes >= 4*Large
	if !mustCollect && InUse()+bytes <= Limit() {
		return true
	}
	// Without a margin, a heap that stays just under the limit would be collected at every call.
	room := Limit() - Limit()/16
	if Live()+bytes <= room && hasRange(bytes) {
		return true
	}
	if free := relief.Load(); free != nil {
		(*free)()
	}
	return Live()+bytes <= room && hasRange(bytes)
}

// hasRange reports whether one free range of a size is likely to be found. In WebAssembly, to find none ends the process.
func hasRange(bytes int) bool {
	const addressable = 4<<30 - 64<<20
	if !isBrowser {
		return true
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	// The idle memory may be in pieces, and the runtime does not say how large they are.
	return int(stats.Sys)+bytes <= addressable || int(stats.HeapIdle) >= 2*bytes
}

const isBrowser = runtime.GOARCH == "wasm"

// Explain says where the limit comes from, and how to get past it.
func Explain() string {
	if isBrowser {
		return "A browser gives WebAssembly 4 GB at most; the command line can use all of the machine's memory."
	}
	return "A script may use " + humanize.ByteSize(int64(Limit())) + " of memory here; --max-memory changes that."
}
