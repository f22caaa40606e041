// Package container turns files into datasets. Each way to do that is a catalog.Container in a package below this one.
//
//   - container.go: the list of them, and what one file is.
//   - layouts.go: the list of layouts, in which files of several kinds make one dataset.
//   - series.go: which files may be shards of one dataset; regroup.go: merging and splitting datasets.
//   - find.go: Find groups files by their names; Open takes a group as given.
package container

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/arrays"
	"github.com/tensorloupe/tensorloupe/internal/data/container/items"
	"github.com/tensorloupe/tensorloupe/internal/data/container/shards"
	"github.com/tensorloupe/tensorloupe/internal/data/container/tables"
	"github.com/tensorloupe/tensorloupe/internal/data/container/tars"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// all lists the containers. The first one that recognises a file decides its format. TFRecord comes
// first because its first length field could happen to match another format's signature.
var all = []*catalog.Container{
	shards.Container,
	tars.Container,
	items.Container,
	arrays.Container,
	tables.Container,
}

// readerOf returns the first container that reads this number of files of a format as one dataset,
// or nil.
func readerOf(format media.Format, files int) *catalog.Container {
	for _, container := range all {
		if container.Takes(format, files) {
			return container
		}
	}
	return nil
}

// Streamer returns the Streamer for a format whose container supports streaming.
func Streamer(format media.Format) catalog.Streamer { return readerOf(format, 1).Streams }

func newDataset(format media.Format, files []catalog.File) *catalog.Dataset {
	return catalog.NewDataset(readerOf(format, len(files)), format, files)
}

func isSharded(format media.Format) bool {
	container := readerOf(format, 1)
	return container != nil && container.Sharded
}

// groupsItself reports whether the container of a format decides which files are shards of one dataset.
func groupsItself(format media.Format) bool {
	container := readerOf(format, 1)
	return container != nil && container.Group != nil
}

// promisedBy returns the format that a file's name suggests, or Unknown.
func promisedBy(name string) media.Format {
	// Search backwards, because an exact extension is better evidence than the loose names that
	// shards may have.
	for _, container := range slices.Backward(all) {
		if format := container.Promises(name); format != media.Unknown {
			return format
		}
	}
	return media.Unknown
}

// identify returns a file's format, or the problem if we read no such format.
func identify(file catalog.File) (media.Format, *catalog.Problem) {
	start, err := file.Head(media.SniffSize)
	if err != nil {
		return media.Unknown, catalog.NewProblem(file.Path, err)
	}
	c := catalog.Candidate{File: file, Start: start, Signature: media.Sniff(start), Promised: promisedBy(file.Path)}
	if c.Signature == media.Profile {
		return c.Signature, catalog.OnlyProfile(file.Path)
	}
	for _, container := range all {
		if format := container.Sniff(c); format != media.Unknown {
			return format, nil
		}
	}
	switch {
	case len(start) == 0:
		return media.Unknown, otherFormat(file.Path, "empty file")
	case c.Signature == media.Unknown && isSharded(c.Promised):
		return c.Promised, nil // so that a scan of it all says what is wrong
	case c.Signature == media.Gzip:
		return c.Signature, otherFormat(file.Path, "gzip file of something other than records")
	}
	return c.Signature, otherFormat(file.Path, c.Signature.Description())
}

// otherFormat is the problem of a file that is of no format we read.
func otherFormat(path, is string) *catalog.Problem {
	if promised := promisedBy(path); promised != media.Unknown {
		return catalog.NotOfFormat(path, is, promised)
	}
	return catalog.NotRead(path, is, Readable("and"))
}

// Readable lists the formats that records are read from, with a word such as "and" before the last.
func Readable(conjunction string) string {
	var families []string
	for _, container := range all {
		families = append(families, container.Families()...)
	}
	last := len(families) - 1
	return strings.Join(families[:last], ", ") + " " + conjunction + " " + families[last]
}
