// Package tables is the container of CSV, TSV, JSON Lines and Parquet. A dataset is one or more files with the same columns.
//
//   - tables.go: the Container, and how it knows its files; group.go: which files are shards of one table.
//   - source.go: the rows of all the shards.
//   - text.go, parquet.go: the rows of one file; content.go: a text file as UTF-8.
package tables

import (
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/jsonl"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet"
)

// Container reads tables.
var Container = &catalog.Container{
	Families: func() []string { return []string{"CSV", "JSON Lines", "Parquet"} },
	Promises: Promises,
	Sniff:    sniff,
	Takes:    func(format media.Format, _ int) bool { return IsTable(format) },
	Open:     open,
	Starter:  starter,
	Group:    group,

	HasMetadata: true,
}

// IsTable reports whether a format is one of this container's.
func IsTable(format media.Format) bool {
	return format == media.CSV || format == media.JSONLines || format == media.Parquet
}

// Open returns a file as a dataset of rows, or nil if it is no table. It reads at most the file's start.
// Each record has a Row, and Dataset.AsTable gives the columns, and rows in batches.
func Open(file catalog.File) *catalog.Dataset {
	start, err := file.Head(media.SniffSize)
	if err != nil {
		return nil
	}
	format := sniff(catalog.Candidate{File: file, Start: start, Signature: media.Sniff(start), Promised: Promises(file.Path)})
	if format == media.Unknown {
		return nil
	}
	return catalog.NewDataset(Container, format, []catalog.File{file})
}

func open(d *catalog.Dataset) catalog.Source {
	d.MissingShards = max(catalog.ShardTotal(path.Base(d.Name))-len(d.Files), 0)
	d.Pattern = catalog.CommonPattern(d.Paths())
	if len(d.Files) > 1 {
		d.Name = d.Pattern
	}
	return &source{format: d.Format, files: d.Files, bytes: d.Bytes}
}

// extension returns the extension of a file's name, or the one before ".gz".
func extension(name string) string {
	return catalog.Extension(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// Promises returns the format of table that a file's name suggests, or Unknown.
func Promises(name string) media.Format {
	switch extension(name) {
	case ".csv", ".tsv", ".tab", ".psv":
		return media.CSV
	case ".jsonl", ".ndjson", ".jsonlines":
		return media.JSONLines
	case ".parquet", ".parq", ".pq":
		return media.Parquet
	}
	return media.Unknown
}

// sniff goes by the name for text, since nothing in its content tells a table from a list of requirements.
func sniff(c catalog.Candidate) media.Format {
	isText := c.Signature == media.Text || c.Signature == media.JSON || c.Signature == media.Gzip || c.Signature == media.Unknown
	switch {
	case c.Signature == media.Parquet, c.Signature == media.Unknown && hasMagic(c.Start), c.Promised == media.Parquet && (c.Signature == media.Unknown && len(c.Start) > 0 || hasMagic(c.Start)):
		return media.Parquet
	case !isText:
	case c.Promised == media.CSV || c.Promised == media.JSONLines:
		if c.Signature != media.Unknown || mayBeText(c.Start) {
			return c.Promised
		}
	case extension(c.Path) == ".json" && holdsLines(c.File):
		return media.JSONLines
	}
	return media.Unknown
}

func hasMagic(start []byte) bool {
	return media.HasAt(start, 0, parquet.Magic) || media.HasAt(start, 0, parquet.EncryptedMagic)
}

// holdsLines tells JSON Lines from a JSON document. It reads on only while the first line lasts.
func holdsLines(file catalog.File) bool {
	content, err := openContent(file)
	if err != nil {
		return false
	}
	for size := 4 << 10; ; size *= 16 {
		start, isWhole, _ := content.read(0, size)
		end := strings.IndexByte(string(start), '\n')
		if isWhole || size >= sampleSize || end >= 0 && end < len(start)-1 || len(start) < size {
			return jsonl.StartsLines(start)
		}
	}
}

func starter(d *catalog.Dataset, schema *catalog.Schema) string {
	return codegen.Table(d, schema, Reading(d))
}

// Reading says how starter code reads a dataset of this container.
func Reading(d *catalog.Dataset) codegen.TableReading { return d.AsTable().(*source).reading() }
