package labelled

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
)

// maxClassFiles is how many files of a folder are tried for the names of classes.
const maxClassFiles = 8

// classes names the classes of a dataset.
type classes struct {
	source  string
	file    *catalog.File // nil if the names are from the annotations
	problem *catalog.Problem
	names   map[int64]string
	// colours gives the class of each colour of a mask, as 0xRRGGBB.
	colours map[int64]int64
	// keypointShape is the number of keypoints of an object in YOLO, and how many numbers each has.
	keypointShape []int

	// isInvented is set if we chose the numbers, which then say nothing about masks.
	isInvented bool

	labels map[string]int64 // the inverse of names
	met    map[string]bool  // names that have no number yet
}

// add names a class. If two have one name, objects of that name get the first.
func (c *classes) add(label int64, name string) {
	if c.names == nil {
		c.names, c.labels = map[int64]string{}, map[string]int64{}
	}
	c.names[label] = name
	if _, known := c.labels[name]; !known {
		c.labels[name] = label
	}
}

// addAll numbers names in their order.
func (c *classes) addAll(first int64, names []string) {
	for i, name := range names {
		c.add(first+int64(i), name)
	}
}

// meet notes a name that an annotation uses.
func (c *classes) meet(name string) {
	if c.met == nil {
		c.met = map[string]bool{}
	}
	c.met[name] = true
}

// numberMet numbers those names from 1, in alphabetical order.
func (c *classes) numberMet() {
	delete(c.met, "")
	if len(c.met) > 0 {
		c.addAll(1, slices.Sorted(maps.Keys(c.met)))
		c.source, c.isInvented, c.met = "the annotations", true, nil
	}
}

func (c *classes) addColour(label int64, red, green, blue string) {
	colour := int64(0)
	for _, channel := range []string{red, green, blue} {
		value, _ := strconv.ParseUint(channel, 10, 8) // The callers have matched digits.
		colour = colour<<8 | int64(value)
	}
	if c.colours == nil {
		c.colours = map[int64]int64{}
	}
	c.colours[colour] = label
}

func (c *classes) labelOf(o *object) int64 {
	if o.name == "" {
		return o.label
	}
	if label, known := c.labels[o.name]; known {
		return label
	}
	return unknownClass
}

func (c *classes) nameOf(o *object) string { return cmp.Or(o.name, c.names[o.label]) }

// maskNames names both the numbers and the colours that a mask may have.
func (c *classes) maskNames() map[int64]string {
	if c.isInvented {
		return nil
	}
	names := maps.Clone(c.names)
	for colour, label := range c.colours {
		names[metadata.ColourClass(colour)] = c.names[label]
	}
	return names
}

var classListName = regexp.MustCompile(
	`^(.*\.names|_darknet\.labels|(_?classes|class_?(names|list|dict)|predefined_classes|labels|label_?map|label_colou?rs|label_class_dict)\.(txt|csv))$`)

// classParser returns the parser for a file that is named as a list of classes, or nil.
func classParser(name string) func(*classes, string) error {
	switch base := strings.ToLower(path.Base(name)); {
	case path.Ext(base) == ".yaml" || path.Ext(base) == ".yml":
		return (*classes).parseYAML
	case base == "dataset_meta.json":
		return (*classes).parseMeta
	case path.Ext(base) == ".pbtxt" && strings.Contains(base, "label"):
		return (*classes).parseLabelMap
	case classListName.MatchString(base):
		return (*classes).parseList
	}
	return nil
}

// findClasses reads the nearest file that names classes. If there is none, it reports the first that is broken.
func (t *tree) findClasses(folders ...string) *classes {
	none := &classes{}
	for _, folder := range folders {
		files := slices.DeleteFunc(slices.Clone(t.within[folder]), func(f *catalog.File) bool { return holds(f.Path) != 0 || classParser(f.Path) == nil })
		// Ultralytics's own file comes before the other settings that may lie beside it.
		isMain := func(f *catalog.File) int64 { return bit(strings.HasPrefix(stemOf(f.Path), "data")) }
		slices.SortStableFunc(files, func(a, b *catalog.File) int { return cmp.Compare(isMain(b), isMain(a)) })
		for _, file := range files[:min(len(files), maxClassFiles)] {
			c := &classes{source: path.Base(file.Path), file: file}
			content, err := readText(file)
			if err == nil {
				err = classParser(file.Path)(c, content)
			}
			if err == nil && len(c.names) > 0 {
				return c
			}
			if err != nil && none.problem == nil {
				none.file = file
				none.problem = damage(file, "no class names are taken from it: %s", catalog.NewProblem(file.Path, err).Cause)
			}
		}
	}
	return none
}

// parseYAML reads Ultralytics's data.yaml, whose names are a list or a mapping.
func (c *classes) parseYAML(content string) error {
	if !strings.Contains(content, "names") {
		return nil // It holds other settings.
	}
	var file struct {
		Names yaml.Node `yaml:"names"`
		Shape []int     `yaml:"kpt_shape"`
	}
	if err := yaml.Unmarshal([]byte(content), &file); err != nil {
		return err
	}
	if len(file.Shape) == 2 && file.Shape[0] > 0 && file.Shape[0] < 1<<16 && (file.Shape[1] == 2 || file.Shape[1] == 3) {
		c.keypointShape = file.Shape
	}
	nodes := file.Names.Content
	if file.Names.Kind == yaml.SequenceNode {
		c.addAll(0, each(nodes, func(node **yaml.Node) string { return (*node).Value }))
		return nil
	}
	for pair := range slices.Chunk(nodes, 2) {
		label, err := strconv.ParseInt(pair[0].Value, 10, 64)
		if err != nil {
			return fmt.Errorf("line %d: %q is not the number of a class", pair[0].Line, pair[0].Value)
		}
		c.add(label, pair[1].Value)
	}
	return nil
}

// parseMeta reads the dataset_meta.json of CVAT and Datumaro.
func (c *classes) parseMeta(content string) error {
	var file struct {
		Labels   []string         `json:"labels"`
		LabelMap map[int64]string `json:"label_map"`
		Colours  [][3]json.Number `json:"segmentation_colors"`
	}
	if err := json.Unmarshal([]byte(content), &file); err != nil {
		return err
	}
	if len(file.LabelMap) == 0 {
		c.addAll(0, file.Labels)
	}
	for i, label := range slices.Sorted(maps.Keys(file.LabelMap)) {
		c.add(label, file.LabelMap[label])
		if i < len(file.Colours) {
			c.addColour(label, file.Colours[i][0].String(), file.Colours[i][1].String(), file.Colours[i][2].String())
		}
	}
	return nil
}

func (c *classes) parseLabelMap(content string) error {
	names, err := metadata.ParseLabelMap(content)
	for _, label := range slices.Sorted(maps.Keys(names)) {
		c.add(label, names[label])
	}
	return err
}

// The ways in which a line gives a class more than its name.
var (
	nameThenColour = regexp.MustCompile(`^"?(.*?)"?\s*[:,;\t]\s*"?(\d+)"?\s*[,;\t]\s*"?(\d+)"?\s*[,;\t]\s*"?(\d+)"?(:.*|[,;]*)$`)
	colourThenName = regexp.MustCompile(`^(\d+)\s+(\d+)\s+(\d+)\s+(.+)$`)
	numberThenName = regexp.MustCompile(`^(\d{1,9})\s*[:,;\t]\s*"?(.+?)"?$`)
	nameThenColons = regexp.MustCompile(`^([^:]+):::?[^:]*$`)
	listHeader     = regexp.MustCompile(`(?i)^[a-z_ "]*(name|class|label|value|id)[a-z_ "]*([,;][a-z_ "]+)+$`)
)

// parseList reads a class from each line. The classes are numbered from 0, unless the lines give numbers.
func (c *classes) parseList(content string) error {
	lines := linesOf(content)
	isRow := func(line string) bool {
		line = strings.TrimSpace(line)
		return nameThenColour.MatchString(line) || colourThenName.MatchString(line) || numberThenName.MatchString(line)
	}
	// In a table, what precedes the first row is a title or a header.
	const maxTitleLines = 6
	if first := slices.IndexFunc(lines, isRow); first >= 0 && first <= maxTitleLines && isRow(lines[min(first+1, len(lines)-1)]) {
		lines = lines[first:]
	}
	for _, line := range lines {
		line = strings.TrimSpace(line)
		label := int64(len(c.names))
		if strings.Trim(line, ",;") == "" || line[0] == '#' || label == 0 && listHeader.MatchString(line) {
			continue
		}
		if first, _, _ := strings.Cut(line, ","); holds(first) != 0 {
			c.names = nil // It labels files, and does not list classes.
			return nil
		}
		if m := nameThenColour.FindStringSubmatch(line); m != nil {
			c.add(label, m[1])
			c.addColour(label, m[2], m[3], m[4])
		} else if m := colourThenName.FindStringSubmatch(line); m != nil {
			c.add(label, m[4])
			c.addColour(label, m[1], m[2], m[3])
		} else if m := numberThenName.FindStringSubmatch(line); m != nil {
			label, _ = strconv.ParseInt(m[1], 10, 64)
			c.add(label, m[2])
		} else {
			c.add(label, nameThenColons.ReplaceAllString(line, "$1"))
		}
	}
	if len(c.names) == 0 {
		return errors.New("it has no names")
	}
	return nil
}
