package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

// disk opens paths as the user typed them, absolute or with "..", which
// os.DirFS would refuse.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// inputs opens each operand. A folder or an archive stands for the files in it. Files in formats that
// we do not read are skipped, and the command lists them when it ends.
func (s Streams) inputs(ctx context.Context, operands []string, reading explorer.FolderReading) (all []explorer.Input) {
	for _, operand := range operands {
		path := filepath.ToSlash(operand)
		switch info, err := os.Stat(operand); {
		case operand == explorer.StandardInput:
			all = append(all, explorer.Input{Path: path, Pipe: func() (io.ReadCloser, error) { return io.NopCloser(s.Stdin), nil }})
		case err == nil && info.Mode()&fs.ModeNamedPipe != 0:
			all = append(all, explorer.Input{Path: path, Pipe: func() (io.ReadCloser, error) { return os.Open(operand) }})
		default:
			found, skipped := explorer.OpenPath(ctx, s.files, path, reading)
			all = append(all, found...)
			s.skipped.files = append(s.skipped.files, skipped...)
		}
	}
	for i, in := range all {
		size := int64(0)
		if in.IsStreamed() && in.Dataset != nil {
			size = in.Dataset.Bytes
		}
		all[i].OnRead = s.meter.advance
		s.arrays.applyTo(&all[i])
		s.meter.expect(size, humanize.ByteSize)
	}
	return all
}

// inputsOrProfiles is inputs for a command that also opens stored profiles.
func (s Streams) inputsOrProfiles(ctx context.Context, operands []string, reading explorer.FolderReading) []explorer.Input {
	return explorer.OpenProfiles(s.files, s.inputs(ctx, operands, reading))
}

// pathsOf names the files behind the inputs, so that none is written to.
func pathsOf(inputs []explorer.Input) (paths []string) {
	for _, in := range inputs {
		if in.Path == explorer.StandardInput {
			in.Path = os.Stdin.Name()
		}
		paths = append(paths, in.Sources()...)
	}
	return paths
}
