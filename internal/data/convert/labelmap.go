package convert

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// LabelMapName is the file in which the Object Detection API looks up the classes of boxes.
const LabelMapName = "label_map.pbtxt"

// yolo is the one format whose boxes count their classes from 0.
const yolo media.Format = "yolo"

func countFromOne(example tfrecord.Example) {
	labels := example["image/object/class/label"].Int64s
	for i := range labels {
		labels[i]++
	}
}

// writeClassNames saves the class names that a table states for its columns, as TFDS does: a line for each.
func (j *Job) writeClassNames(d *catalog.Dataset) error {
	if parts := d.Parts(); parts != nil {
		d = parts[0]
	}
	if d.AsTable() == nil {
		return nil
	}
	for _, column := range d.AsTable().Table().Columns {
		name := unsafe.ReplaceAllString(column.Name, "-") + ".labels.txt"
		if column.ClassNames == nil || j.named[name] || len(name) > maxStem {
			continue
		}
		if j.named == nil {
			j.named = map[string]bool{}
		}
		j.named[name] = true
		err := j.Create(name, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Join(column.ClassNames, "\n")+"\n")
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A labelMap gathers the classes of the boxes that were written.
type labelMap struct{ names map[int64]string }

func (m *labelMap) add(example tfrecord.Example) {
	labels := example["image/object/class/label"].Int64s
	texts := example["image/object/class/text"].Bytes
	if len(labels) != len(texts) {
		return
	}
	for i, label := range labels {
		if m.names == nil {
			m.names = map[int64]string{}
		}
		if _, isKnown := m.names[label]; !isKnown {
			m.names[label] = string(texts[i])
		}
	}
}

var escapeName = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

func (m *labelMap) write(w io.Writer) error {
	for _, label := range slices.Sorted(maps.Keys(m.names)) {
		if _, err := fmt.Fprintf(w, "item {\n  id: %d\n  name: \"%s\"\n}\n", label, escapeName.Replace(m.names[label])); err != nil {
			return err
		}
	}
	return nil
}
