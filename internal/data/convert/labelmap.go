package convert

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// LabelMapName is the file in which the Object Detection API looks up the classes of boxes.
const LabelMapName = "label_map.pbtxt"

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
