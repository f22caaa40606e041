// Package items is the container in which each file is one record: a folder of images, audio files
// or arrays. It reads whatever has a codec.
package items

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/tensorproto"
)

// smallFile is the size up to which reading a whole file at once is faster than reading it in
// parts.
const smallFile = 4 << 20

// Container reads files that each hold one value.
var Container = &catalog.Container{
	Families: media.Families,
	Promises: func(name string) media.Format { return media.ByExtension(catalog.Extension(name)) },
	Sniff:    sniff,
	Takes:    takes,
	Open:     open,
	Starter:  codegen.Files,
}

// takes leaves a lone array to package arrays, since it may be a table of rows.
func takes(format media.Format, files int) bool {
	return format.Holds() != 0 && (format != media.NPY || files > 1)
}

func sniff(c catalog.Candidate) media.Format {
	switch format := media.SniffFile(c.File, c.Start, c.Promised); {
	case format.Holds() != 0:
		return format
	case c.Signature == media.Unknown && isTensor(c):
		return media.TensorProto
	}
	return media.Unknown
}

// isTensor has to read the whole file, since a serialized tensor has no signature.
func isTensor(c catalog.Candidate) bool {
	const dtypeTag, shapeTag = 0x08, 0x12
	if len(c.Start) < 3 || c.Start[0] != dtypeTag || c.Start[2] != shapeTag {
		return false
	}
	data, _ := c.Content()
	_, _, ok := tensorproto.Peek(data)
	return ok
}

// FieldOf returns the field name for a format whose files are grouped into one dataset per folder.
// It returns "" for other formats.
func FieldOf(format media.Format) string {
	switch format.Holds() {
	case media.Picture:
		return catalog.ImageField
	case media.Sound:
		return catalog.AudioField
	case media.Array:
		return catalog.ArrayField
	}
	return ""
}

func open(d *catalog.Dataset) catalog.Source {
	folder := commonFolder(d.Files)
	first := d.Files[0].Path
	depth := strings.Count(strings.TrimPrefix(first, folder+"/"), "/")
	d.Pattern = path.Join(folder, strings.Repeat("*/", depth)+"*"+path.Ext(first))
	switch {
	case len(d.Files) == 1:
	case folder == ".":
		d.Name = FieldOf(d.Format) + " files"
	default:
		d.Name = folder
	}
	return source{d.Files, d.Format}
}

// commonFolder returns the deepest folder that holds all the files.
func commonFolder(files []catalog.File) string {
	folder := path.Dir(files[0].Path)
	for _, file := range files[1:] {
		for folder != path.Dir(folder) && !strings.HasPrefix(file.Path, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	return folder
}

// source gives a record for each file. A file that cannot be decoded is still a record, whose field has the error.
type source struct {
	files  []catalog.File
	format media.Format
}

func (s source) Step() bool { return true }

func (s source) Progress() catalog.Progress {
	return catalog.Progress{Records: int64(len(s.files)), Fraction: 1, Done: true}
}

func (s source) Each(ctx context.Context, first, count int64, visit func(*catalog.Record) bool) error {
	for n := first; n < min(first+count, int64(len(s.files))); n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !visit(s.record(n)) {
			break
		}
	}
	return nil
}

func (s source) record(n int64) *catalog.Record {
	file := s.files[n]
	content := s.content(file)
	content.Name = cmp.Or(FieldOf(s.format), catalog.TensorField)
	if content.Err != nil {
		content.Err = catalog.NewProblem(file.Path, content.Err)
	}
	fields := []catalog.Field{content, catalog.TextField(catalog.PathField, file.Path)}
	if folder := path.Base(path.Dir(file.Path)); folder != "." && folder != "/" {
		fields = append(fields, catalog.TextField(catalog.FolderField, folder))
	}
	record := catalog.NewRecord(n, catalog.Origin{Path: file.Path, Record: catalog.Nowhere, Offset: catalog.Nowhere}, fields)
	record.File = &file
	return record
}

func (s source) content(file catalog.File) catalog.Field {
	data, err := file.Head(smallFile)
	format := media.SniffFile(file, data, media.ByExtension(catalog.Extension(file.Path)))
	codec := format.Codec()
	switch {
	case err != nil:
		return catalog.Field{Err: err}
	case FieldOf(format) != FieldOf(s.format) && len(data) == 0:
		return catalog.Field{Err: catalog.NotOfFormat(file.Path, "empty file", s.format)}
	case FieldOf(format) != FieldOf(s.format):
		return catalog.Field{Err: catalog.NotOfFormat(file.Path, format.Description(), s.format)}
	case file.Size <= smallFile && format == media.Sniff(data):
		return catalog.BytesField(data)
	case codec != nil && codec.InParts:
		return catalog.EncodedField(format, codec.Open(media.Source{ReaderAt: file, Size: file.Size, Head: data}))
	}
	data, err = file.Content()
	if err != nil {
		return catalog.Field{Err: err}
	}
	return catalog.BytesField(data)
}
