// Command tensorloupe shows what is in data files, and what tf.data code does to it.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/tensorloupe/tensorloupe/internal/door/cli"
	_ "github.com/tensorloupe/tensorloupe/internal/format/parquet/library" // sets pages.InUse
)

// heapFloor is counted as live by the collector, and never touched. Without it a
// stream of small records, of which little is live, is collected a thousand times a second.
// A larger floor costs more in fresh pages and cache misses than it saves.
var heapFloor = make([]byte, 24<<20)

func main() {
	streams := cli.Streams{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	code := cli.Run(context.Background(), streams, os.Args[1:])
	runtime.KeepAlive(heapFloor)
	os.Exit(code)
}
