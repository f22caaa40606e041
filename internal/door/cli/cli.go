// Package cli is the tensorloupe command. It turns arguments into calls of
// package explorer, and prints what they return.
//
// cli.go holds the table of commands, and parses and dispatches. Each command
// has a file of its own. output.go writes JSON and keeps text safe for a
// terminal, terminal.go has the progress bar and the colours, inputs.go turns
// arguments into inputs, damage.go, skipped.go and metadata.go tell what is wrong
// with those, and create.go writes files whole or not at all, even after a signal
// (interrupt.go).
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

// commands are listed in this order. To add one, add its file and a line here.
var commands = []command{
	serveCommand,
	inspectCommand,
	catCommand,
	compareCommand,
	exportCommand,
	convertCommand,
	verifyCommand,
	repairCommand,
	codegenCommand,
	runCommand,
	resultsCommand,
	checkCommand,
	fixCommand,
	ruleCommand,
	apiCommand,
}

// The exit codes. Where several apply, the highest wins.
const (
	exitFine    = 0 // also with warnings
	exitFinding = 1 // an error finding, or damaged data
	exitFailed  = 2 // wrong usage, or the job could not be done
	// exitIncomplete means that check found no error, but covered too little of the script to call
	// it correct.
	exitIncomplete = 3
)

// Streams are the standard streams of a process.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	coloured  bool
	meter     *meter
	files     *explorer.Disk
	described *explorer.Descriptions
	skipped   *skips
	arrays    *arraysFlag // nil if the command has no --arrays
	arguments []string    // for the script
}

// A command is one verb of the CLI.
type command struct {
	name string
	// operands is shown in the usage, and checked: "FILE..." is one or more,
	// "[FILE...]" any number, and "SCRIPT" exactly one.
	operands string
	summary  string
	// readsArrays gives the command the flag --arrays.
	readsArrays bool
	// setup declares the flags, and returns what runs once they are parsed.
	setup func(flags *pflag.FlagSet) action
}

// An action does a command's work and returns its exit code. Stdout is
// buffered until it returns, or until it calls flush.
type action func(ctx context.Context, streams Streams, operands []string) int

// Run executes the command line args, which leave out the program's name, and
// returns the exit code.
func Run(ctx context.Context, streams Streams, args []string) int {
	streams, stop := streams.withTerminal()
	defer stop()
	buffered := bufio.NewWriterSize(streams.Stdout, 64<<10)
	streams.Stdout = buffered
	streams.files = explorer.NewDisk(disk{})
	streams.described = explorer.NewDescriptions(streams.files)
	streams.skipped = &skips{}
	code := dispatch(ctx, streams, args)
	streams.skipped.warn(streams)
	streams.warnOfMetadata()
	if err := buffered.Flush(); err != nil {
		return streams.fail("cannot write the output: %v", err)
	}
	return code
}

func dispatch(ctx context.Context, streams Streams, args []string) int {
	if len(args) == 0 {
		printUsage(streams.Stderr)
		return exitFailed
	}
	switch args[0] {
	case "-h", "--help", "help":
		if len(args) > 1 {
			return dispatch(ctx, streams, []string{args[1], "--help"})
		}
		printUsage(streams.Stdout)
		return exitFine
	case "--version", "version":
		fmt.Fprintln(streams.Stdout, "tensorloupe", version())
		return exitFine
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(ctx, streams, args[1:])
		}
	}
	return streams.fail("there is no command %q; see tensorloupe --help", args[0])
}

func (c command) run(ctx context.Context, streams Streams, args []string) int {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setup(flags)
	if c.readsArrays {
		streams.arrays = addArraysFlag(flags)
	}
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		usages := strings.ReplaceAll(flags.FlagUsages(), "[=true|false]", "             ")
		fmt.Fprintf(streams.Stdout, "%s.\n\nUsage: tensorloupe %s [flags] %s\n\nFlags:\n%s\n",
			c.summary, c.name, c.usage(), strings.TrimRight(usages, "\n"))
		return exitFine
	}
	operands := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 && c.runsScripts() {
		// The script's own name may follow the dashes too, as it must if it starts with one.
		count := min(max(dash, 1), len(operands))
		operands, streams.arguments = operands[:count], operands[count:]
	}
	if err == nil {
		err = c.checkOperands(len(operands))
	}
	if err != nil {
		return streams.fail("%v; see tensorloupe %s --help", err, c.name)
	}
	defer streams.arrays.checkUsed(streams)
	return act(ctx, streams, operands)
}

func (c command) runsScripts() bool { return strings.HasPrefix(c.operands, "SCRIPT") }

// usage returns the operands as --help shows them.
func (c command) usage() string {
	if c.runsScripts() {
		return c.operands + " [-- ARGUMENT...]"
	}
	return c.operands
}

func (c command) checkOperands(count int) error {
	switch {
	case count == 0 && c.operands != "" && !strings.HasPrefix(c.operands, "["):
		return errors.New(c.name + " needs " + c.operands)
	case count > len(strings.Fields(c.operands)) && !strings.Contains(c.operands, "..."):
		return errors.New("too many arguments")
	}
	return nil
}

func printUsage(w io.Writer) {
	fmt.Fprint(w, "tensorloupe shows what is in your data files, and what tf.data code does to it.\n\n",
		"Usage: tensorloupe COMMAND [flags] [arguments]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-18s %s\n", c.name+" "+c.operands, c.summary)
	}
	fmt.Fprint(w, "\ntensorloupe COMMAND --help lists a command's flags; --version prints the version.\n",
		"Exit codes: 0 fine, 1 an error finding or damaged data, 2 wrong usage or the job could not be done,\n",
		"3 check found no error but could not check enough.\n")
}

// version is what the go command stamped into the binary: a tag or a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
