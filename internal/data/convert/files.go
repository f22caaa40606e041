package convert

import (
	"maps"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// keysOf returns what the keys of a format's files start with, or "" if there are no usual keys for them.
func keysOf(format media.Format) string {
	return map[media.Content]string{media.Picture: "image/", media.Sound: "audio/"}[format.Holds()]
}

// ClassesOf returns the names of the folders that label some datasets' files, sorted as Keras numbers them.
// Datasets that are converted together thus agree on each label, even if one lacks a class.
func ClassesOf(datasets []*catalog.Dataset) []string {
	classes := map[string]bool{}
	for _, d := range datasets {
		folders := map[string]bool{}
		for _, file := range d.Files {
			folders[classOf(file.Path)] = true
		}
		if keysOf(d.Format) != "" && len(folders) > 1 {
			maps.Copy(classes, folders)
		}
	}
	return slices.Sorted(maps.Keys(classes))
}

func classOf(file string) string { return path.Base(path.Dir(file)) }

// fileExample uses the keys of TensorFlow's own ImageNet records, and their like for a sound. The file's bytes stay as they are.
func (c *conversion) fileExample(record *flat.Record) ([]byte, error) {
	full := record.Full()
	field := full.Fields()[0]
	if field.Err != nil {
		return nil, field.Err
	}
	content, err := record.File()
	if err != nil {
		return nil, err
	}
	keys := keysOf(c.dataset.Format)
	example := tfrecord.Example{
		keys + "encoded":  tfrecord.Bytes(content),
		keys + "format":   tfrecord.Bytes([]byte(field.Encoding)),
		keys + "filename": tfrecord.Bytes([]byte(path.Base(full.Origin.Path))),
	}
	if rank := len(field.Shape); field.Class == catalog.Picture && rank >= 3 {
		example[keys+"height"] = tfrecord.Int64s(int64(field.Shape[rank-3]))
		example[keys+"width"] = tfrecord.Int64s(int64(field.Shape[rank-2]))
		example[keys+"channels"] = tfrecord.Int64s(int64(field.Shape[rank-1]))
	}
	if field.SampleRate > 0 {
		example[keys+"sample_rate"] = tfrecord.Int64s(int64(field.SampleRate))
	}
	class := classOf(full.Origin.Path)
	if label, isClass := slices.BinarySearch(c.Classes, class); isClass {
		example[keys+"class/label"] = tfrecord.Int64s(int64(label))
		example[keys+"class/text"] = tfrecord.Bytes([]byte(class))
	}
	return example.Marshal(), nil
}
