// Package tars is the container of WebDataset shards, plain or gzipped. Each sample is an Example with a feature for each of its files.
//
//   - tars.go: the Container, and the record of a sample.
//   - json.go: the values of a sample's JSON file.
//   - source.go: random access, behind a scan that can be resumed.
package tars

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/webdataset"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Container reads WebDataset shards.
var Container = &catalog.Container{
	Families: func() []string { return []string{"WebDataset"} },
	// Any other tar is a folder of files.
	Promises: func(string) media.Format { return media.Unknown },
	Sniff:    sniff,
	Takes:    func(format media.Format, _ int) bool { return format == webdataset.Format },
	Open:     open,
	Starter:  codegen.WebDataset,

	Sharded:     true,
	HasMetadata: true,
	Batch:       4,
}

func sniff(c catalog.Candidate) media.Format {
	mayBeTar := c.Signature == archive.Tar || c.Signature == media.Gzip || catalog.Extension(c.Path) == ".tar"
	if mayBeTar && archive.Identify(c.File, c.Size) == archive.Tar && webdataset.Is(c.Path, c.File, c.Size) {
		return webdataset.Format
	}
	return media.Unknown
}

func open(d *catalog.Dataset) catalog.Source {
	d.MissingShards = max(catalog.ShardTotal(path.Base(d.Name))-len(d.Files), 0)
	d.Pattern = catalog.CommonPattern(d.Paths())
	d.Name = d.Pattern
	if len(d.Files) == 1 {
		d.Name = d.Files[0].Path
	}
	return &source{files: d.Files, bytes: d.Bytes}
}

// A sample is where the files of one record lie.
type sample struct {
	shard  *shard
	number int64 // in its shard
	key    string
	parts  []part
}

type part struct {
	field        string
	offset, size int64
}

func (s *sample) has(field string) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.field == field })
}

// maxSample is the size of the largest record, as in a TFRecord file.
const maxSample = 1 << 30

// span returns where the sample's files start and end.
func (s *sample) span() (start, end int64) {
	last := s.parts[len(s.parts)-1]
	return s.parts[0].offset, last.offset + last.size
}

func (s *sample) checkSize() error {
	if start, end := s.span(); end-start > maxSample {
		return tensor.Errorf(tensor.TooLarge, "the sample %s has %d bytes; the limit is %d GiB", s.key, end-start, maxSample>>30)
	}
	return nil
}

// record reads all the files of the sample at once, since they follow each other.
func (s *sample) record(index int64) (*catalog.Record, error) {
	start, end := s.span()
	stored := make([]byte, end-start)
	if _, err := io.ReadFull(io.NewSectionReader(s.shard.tar.Content, start, end-start), stored); err != nil {
		return nil, catalog.NewProblem(s.shard.Path, err)
	}
	example := tfrecord.Example{webdataset.KeyField: tfrecord.Bytes([]byte(s.key))}
	for _, p := range s.parts {
		content := stored[p.offset-start:][:p.size]
		example[p.field] = featureOf(p.field, content)
		if path.Ext("."+p.field) == ".json" {
			addJSON(example, p.field, content)
		}
	}
	record := catalog.ParseRecord(catalog.Origin{Path: s.shard.Path, Record: s.number, Offset: start}, example.Marshal())
	record.Index = index
	return record, nil
}

// featureOf reads a class as a number. One that is no number stays text, which the statistics then report.
func featureOf(field string, content []byte) tfrecord.Feature {
	if webdataset.HoldsInteger(field) {
		if number, err := strconv.ParseInt(string(bytes.TrimSpace(content)), 10, 64); err == nil {
			return tfrecord.Int64s(number)
		}
	}
	return tfrecord.Bytes(content)
}
