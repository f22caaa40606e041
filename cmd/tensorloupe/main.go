// Command tensorloupe shows what is in data files, and what tf.data code does to it.
package main

import (
	"context"
	"os"

	"github.com/tensorloupe/tensorloupe/internal/cli"
)

func main() {
	streams := cli.Streams{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(cli.Run(context.Background(), streams, os.Args[1:]))
}
