package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

// scriptFlags are the flags of the commands that run a script.
type scriptFlags struct {
	asJSON     bool
	seed       uint64
	bindings   []string
	standIns   []string
	noStandIns bool
	limits     limitFlags
}

func declareScriptFlags(flags *pflag.FlagSet) *scriptFlags {
	f := &scriptFlags{}
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON document")
	flags.Uint64Var(&f.seed, "seed", 0, "seed of the random draws that the script leaves unseeded")
	flags.StringArrayVar(&f.bindings, "bind", nil, "let a file, folder or pattern stand for a path that is not here: `SOURCE=PATH`; may be repeated")
	flags.StringArrayVar(&f.standIns, "stand-in", nil, "state what the stand-in for missing data is like: `NAME=float32[7,200,1]`; may be repeated")
	flags.BoolVar(&f.noStandIns, "no-stand-ins", false, "leave data that is not here unknown, instead of making some up")
	f.limits.declare(flags)
	return f
}

// fail reports that a script could not be run at all.
func (f *scriptFlags) fail(streams Streams, err error) int {
	code := streams.fail("%v", err)
	if f.asJSON {
		return streams.printJSON(scriptReport{Findings: []finding.Finding{}, Error: err.Error()}, code)
	}
	return code
}

// scriptRun is a script whose top level has run on the working directory.
type scriptRun struct {
	*explorer.Run
	path   string
	folder folders
	// warn is called when the run is over, with the stand-ins that it used.
	warn func([]standin.StandIn)
}

func (f *scriptFlags) start(ctx context.Context, streams Streams, path string) (*scriptRun, error) {
	options, folder, err := f.open(ctx, streams, path)
	if err != nil {
		return nil, err
	}
	warn := func(list []standin.StandIn) { f.warnOfUnused(streams, list) }
	return &scriptRun{Run: explorer.Start(ctx, options), path: path, folder: folder, warn: warn}, nil
}

// open reads a script, and returns the options that run it in the working directory. Close the folder after the last run.
func (f *scriptFlags) open(ctx context.Context, streams Streams, path string) (options script.Options, folder folders, err error) {
	options.Source, err = readScript(streams, path)
	if err != nil {
		return options, nil, err
	}
	options.Limits, err = f.limits.apply()
	if err != nil {
		return options, nil, err
	}
	options.NoStandIns = f.noStandIns
	options.StandIns, err = f.statedStandIns()
	if err != nil {
		return options, nil, err
	}
	directory, err := os.Getwd()
	if err != nil {
		return options, nil, err
	}
	options.Bindings, err = f.resolveBindings(directory)
	if err != nil {
		return options, nil, err
	}
	// An os.Root keeps the script inside the directory, even through symbolic links.
	root, err := os.OpenRoot(directory)
	if err != nil {
		return options, nil, err
	}
	options.Root, options.Seed, options.Files = filepath.ToSlash(directory), f.seed, explorer.ScriptFiles(root.FS())
	options.Arguments = streams.arguments
	options.Starter = explorer.StarterIn(ctx, options.Files)
	folder = folders{root}
	if path == "-" {
		options.Selected = explorer.OnlyData(ctx, options.Files, options.Bindings["dataset"])
		return options, folder, nil
	}
	options.Name = scriptName(directory, path)
	// A script whose folder cannot be opened still runs, and its imports are then reported.
	if beside, err := os.OpenRoot(filepath.Dir(path)); err == nil {
		options.Beside = beside.FS()
		folder = append(folder, beside)
	}
	return options, folder, nil
}

// scriptName returns a script's path from the working directory, or its absolute path if it is not below that.
func scriptName(directory, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(directory, path)
	}
	if relative, err := filepath.Rel(directory, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// folders are the directories that a script reads.
type folders []*os.Root

func (f folders) Close() (err error) {
	for _, root := range f {
		err = errors.Join(err, root.Close())
	}
	return err
}

// spelledFile names the file of a span: a module by its path, and the script as the user spelled it.
func spelledFile(files *source.FileSet, span source.Span, script string) string {
	if file := files.File(span.Start); file.Base > 0 {
		return file.Name
	}
	return script
}

// maxNotebook is the size of the largest script file; a notebook's outputs make it far longer than its code.
const maxNotebook = 256 << 20

func readScript(streams Streams, path string) (string, error) {
	source := streams.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	content, err := io.ReadAll(io.LimitReader(source, maxNotebook+1))
	if err != nil {
		return "", err
	}
	if len(content) > maxNotebook {
		return "", fmt.Errorf("%s is longer than the limit of %d MiB", path, maxNotebook>>20)
	}
	text, err := script.Decode(content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func (f *scriptFlags) resolveBindings(directory string) (map[string][]string, error) {
	bindings := map[string][]string{}
	for _, binding := range f.bindings {
		i := strings.LastIndexByte(binding, '=')
		if i <= 0 {
			return nil, fmt.Errorf("--bind %s: write it as SOURCE=PATH", binding)
		}
		paths, err := filepath.Glob(binding[i+1:])
		if _, absent := os.Stat(binding[i+1:]); absent == nil {
			paths = []string{binding[i+1:]}
		} else if err != nil || len(paths) == 0 {
			return nil, fmt.Errorf("--bind %s: %w", binding, absent)
		}
		for _, path := range paths {
			if filepath.IsAbs(path) {
				path, _ = filepath.Rel(directory, path)
			}
			if !filepath.IsLocal(path) {
				return nil, fmt.Errorf("--bind %s: scripts can only read below the working directory", binding)
			}
			bindings[binding[:i]] = append(bindings[binding[:i]], filepath.ToSlash(filepath.Clean(path)))
		}
	}
	return bindings, nil
}

func (r *scriptRun) Close() {
	r.warn(r.StandIns())
	r.Run.Close()
	_ = r.folder.Close()
}

func (r *scriptRun) exitCode() int {
	switch {
	case finding.HasErrors(r.Findings()):
		return exitFinding
	case r.Interrupted():
		return exitFailed
	}
	return exitFine
}
