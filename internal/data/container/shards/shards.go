// Package shards is the container of TFRecord files, plain or compressed. A dataset is one or more of them in a row.
//
//   - shards.go: the Container, and how it knows its files.
//   - source.go: random access, behind a scan that can be resumed.
//   - stream.go: one file from start to end, or in pieces; salvage.go: a clean copy of one.
package shards

import (
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// searchSize is how far into an unidentified file to search for a record frame.
const searchSize = 4 << 20

// Container reads TFRecord files.
var Container = &catalog.Container{
	Families: func() []string { return []string{"TFRecord"} },
	Promises: promises,
	Sniff:    sniff,
	Takes:    func(format media.Format, _ int) bool { return format == media.TFRecord },
	Open:     open,
	Starter:  codegen.Records,

	Sharded:     true,
	HasMetadata: true,
	Streams:     streamer{},
}

func open(d *catalog.Dataset) catalog.Source {
	d.MissingShards = max(catalog.ShardTotal(path.Base(d.Name))-len(d.Files), 0)
	d.Pattern = catalog.CommonPattern(d.Paths())
	if len(d.Files) > 1 {
		d.Name = d.Pattern
	}
	return &source{files: d.Files, bytes: d.Bytes}
}

// IsNamed reports whether a file's name suggests a TFRecord.
func IsNamed(name string) bool {
	extension := catalog.Extension(name)
	if catalog.HasTextName(name) || extension == ".zip" || extension == ".npz" || media.ByExtension(extension) != media.Unknown {
		return false
	}
	base := strings.ToLower(path.Base(name))
	return extension == ".tfr" || strings.Contains(base, "tfrec") || strings.Contains(base, ".record") || catalog.ShardTotal(base) > 0
}

func promises(name string) media.Format {
	if IsNamed(name) {
		return media.TFRecord
	}
	return media.Unknown
}

func sniff(c catalog.Candidate) media.Format {
	if isTFRecord(c) {
		return media.TFRecord
	}
	return media.Unknown
}

func isTFRecord(c catalog.Candidate) bool {
	named := c.Promised == media.TFRecord
	switch {
	case len(c.Start) == 0: // a shard may have no records
		return named || c.Promised == media.Unknown && !catalog.HasTextName(c.Path)
	case startsTFRecord(c.Start):
		return true
	case c.Signature == media.Text: // the first byte of a length may be any
		return named && len(c.Start) == 1
	}
	return (c.Signature == media.Unknown || c.Signature == media.Gzip) && holdsFrames(c)
}

// firstHeader reads as far as the first frame's header, and returns what is wrong with it.
func firstHeader(r *tfrecord.Reader) (wrong tfrecord.Damage) {
	r.MaxRecordSize = 0
	var damage *tfrecord.DamageError
	if _, err := r.Next(); errors.As(err, &damage) && damage.Kind != tfrecord.TooLarge {
		return damage.Kind
	}
	return 0
}

// startsTFRecord reports whether a file that starts with head is a TFRecord,
// as far as head can show. That outranks the signature of any other format.
func startsTFRecord(head []byte) bool {
	r := tfrecord.NewReader(bytes.NewReader(head))
	r.Compression = tfrecord.None
	return firstHeader(r) == 0
}

// holdsFrames looks inside compression, and past a damaged first header.
func holdsFrames(c catalog.Candidate) bool {
	r := tfrecord.NewReader(io.NewSectionReader(c.File, 0, min(c.Size, searchSize)))
	switch firstHeader(r) {
	case 0:
		return true
	case tfrecord.BadLength:
		// A gzipped archive has frames inside too, but is no TFRecord.
		return (c.Signature != media.Gzip || c.Promised == media.TFRecord) && r.Recover()
	default:
		isText := catalog.HasTextName(strings.TrimSuffix(c.Path, ".gz"))
		return c.Signature == media.Gzip && (c.Promised == media.TFRecord || c.Promised == media.Unknown && !isText)
	}
}
