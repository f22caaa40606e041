package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

func init() { register.DoFn2x2[context.Context, string, shard, error](&identifyFn{}) }

// listShards returns each file that the globs match once, apart from an earlier profile at output.
func listShards(ctx context.Context, globs []string, output string) (paths []string, err error) {
	for _, glob := range globs {
		matches, err := expand(ctx, glob)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", glob, err)
		}
		paths = append(paths, matches...)
	}
	if err := checkOutput(ctx, output); err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return isSameFile(path, output) })
	if len(paths) == 0 {
		return nil, errors.New("--input matches only the output")
	}
	slices.SortFunc(paths, catalog.CompareNames)
	return slices.Compact(paths), nil
}

func expand(ctx context.Context, glob string) ([]string, error) {
	system, err := filesystem.New(ctx, glob)
	if err != nil {
		return nil, errUnknownScheme
	}
	defer system.Close()
	matches, err := system.List(ctx, glob)
	matches = slices.DeleteFunc(matches, isFolder)
	if err == nil && len(matches) == 0 {
		err = errors.New("no file matches; for the files in a folder, end the pattern in /*")
	}
	if isLocal(glob) {
		for i, match := range matches {
			matches[i] = filepath.ToSlash(filepath.Clean(match))
		}
	}
	return matches, err
}

func isFolder(path string) bool {
	if !isLocal(path) {
		return path[len(path)-1] == '/'
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isSameFile(a, b string) bool {
	if !isLocal(a) || !isLocal(b) {
		return a == b
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// checkOutput refuses to replace anything but a profile, so that a slip cannot cost a shard.
func checkOutput(ctx context.Context, output string) error {
	files := newStore(ctx)
	defer files.Close()
	file, err := catalog.StatFile(files, output)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var head []byte
	if err == nil {
		head, err = file.Head(media.SniffSize)
	}
	if err == nil && len(head) > 0 && media.Sniff(head) != media.Profile {
		err = errors.New("it is not a profile, so it is not replaced")
	}
	if err != nil {
		return fmt.Errorf("--output %s: %w", output, err)
	}
	return nil
}

// A shard is a file to profile.
type shard struct {
	Path string
	Size int64
	// Splits is set for a plain TFRecord file, and then so is Mark.
	Splits bool
	Mark   int64
}

func (s shard) described() profile.Shard {
	return profile.Shard{Path: s.Path, Size: s.Size, Mark: uint64(s.Mark), Format: media.TFRecord, Compression: "none"}
}

// identifyFn finds out how large a file is, and whether it can be split.
type identifyFn struct{}

func (*identifyFn) ProcessElement(ctx context.Context, path string) (shard, error) {
	files := newStore(ctx)
	defer files.Close()
	file, err := catalog.StatFile(files, path)
	if err != nil {
		return shard{}, err
	}
	found := shard{Path: path, Size: file.Size}
	// A file that cannot be opened gets its problem when it is read.
	if dataset, err := container.Open(files, path); err == nil && dataset.Format == media.TFRecord && file.Size > 0 {
		found.Splits = dataset.Container.Streams.Splits(file)
		found.Mark = int64(profile.MarkOf(file))
	}
	return found, files.failure
}
