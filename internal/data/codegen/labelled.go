package codegen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
)

// A Recipe says which files make the records of a labelled dataset.
type Recipe struct {
	// Kind is the dataset's format, or "" if no record has an annotation.
	Kind string
	// Feature is "image" or "audio".
	Feature string
	Items   []RecipeItem
	// Folder holds the items, and Around lists all the media in and below it.
	Folder string
	Around []string
	// Lists are the text files that name the items or, if ListsExclude is set, all the others.
	Lists, ListLines []string
	ListsExclude     bool
	// Indexes are the files that annotate the items: one, and for COCO perhaps another of captions.
	Indexes []string

	Classes map[int64]string
	// Colours gives the class of each colour of a mask, as 0xRRGGBB.
	Colours map[int64]int64
	Mask    picture.Header // of the first
	Table   TableRecipe

	HasBoxes, HasCaptions, HasKeypoints bool
	// NamesAreURLs is set if COCO's images have an address and no name.
	NamesAreURLs bool
	// IsBroken is set if the index cannot be read to its end.
	IsBroken bool
}

// A RecipeItem is an image or an audio file.
type RecipeItem struct {
	Path string
	// Name is how the index spells it, and Partner is the file that annotates it alone. Either may be empty.
	Name, Partner string
}

// Labelled returns a script for images or audio beside their annotations.
func Labelled(dataset *catalog.Dataset, schema *catalog.Schema, recipe Recipe) string {
	return write(dataset, schema, func(s *script) {
		l := &labelledScript{script: s, Recipe: recipe}
		l.use("from pathlib import Path")
		switch recipe.Kind {
		case "coco":
			l.readCOCO()
		case "voc":
			l.readVOC()
		case "yolo":
			l.readYOLO()
		case "masks":
			l.readMasks()
		case "csv-labels":
			l.readJoinedTable()
		default:
			l.listItems(nil)
			l.source = []string{`ds = tf.data.Dataset.from_tensor_slices({"path": [str(path) for path in paths]})`}
			l.prepareExample([]decoded{l.parse()})
		}
		l.sortImports()
	})
}

type labelledScript struct {
	*script
	Recipe
}

// sortImports puts the standard library first, as isort does.
func (l *labelledScript) sortImports() {
	var standard, others []string
	for _, statement := range l.imports {
		module, _, _ := strings.Cut(strings.Fields(statement)[1], ".")
		if slices.Contains([]string{"collections", "csv", "glob", "gzip", "io", "itertools", "json", "math", "pathlib", "re", "xml"}, module) {
			standard = append(standard, statement)
		} else {
			others = append(others, statement)
		}
	}
	slices.SortFunc(standard, func(a, b string) int {
		if a[0] != b[0] { // "import" comes before "from"
			return strings.Compare(b, a)
		}
		return strings.Compare(a, b)
	})
	l.imports = slices.Concat(standard, []string{""}, others)
}

// An output is one value of the dicts that the generator yields.
type output struct{ key, value, shape, dtype string }

// generate adds the generator. Its body works out the outputs for the variable path.
func (l *labelledScript) generate(body []string, outputs ...output) {
	outputs = slices.Insert(outputs, 0, output{"path", "str(path)", "[]", "string"})
	var values, specs []string
	for _, o := range outputs {
		values = append(values, fmt.Sprintf("%s: %s,", quote(o.key), o.value))
		specs = append(specs, fmt.Sprintf("%s: tf.TensorSpec(%s, tf.%s),", quote(o.key), o.shape, o.dtype))
	}
	loop := slices.Concat(body, strings.Split("yield "+dict(values), "\n"))
	l.define("examples", "", slices.Concat([]string{"for path in paths:"}, strings.Split(indent(loop), "\n"))...)
	l.source = []string{"signature = " + dict(specs), "ds = tf.data.Dataset.from_generator(examples, output_signature=signature)"}
}

// parse adds the map that reads the image or the audio, and then runs some more lines.
func (l *labelledScript) parse(more ...string) decoded {
	const read = `tf.io.read_file(example["path"])`
	d := decoded{name: l.Feature}
	for _, column := range l.schema.Columns() {
		if column.Name == l.Feature+"/encoded" {
			d = l.decodePresent(column, read)
		}
	}
	d.name = l.Feature
	value := subscript("example", l.Feature)
	body := d.assign(value)
	if d.call == "" {
		body = append(body, value+" = "+read)
	} else {
		// The image comes first, so that it is the first to be shown.
		body = append([]string{fmt.Sprintf("%s = %s", l.Feature, d.call), fmt.Sprintf("example = {%q: %[1]s, **example}", l.Feature)}, more...)
	}
	l.addMap("parse", "example", append(body, "return example")...)
	return d
}

// decodePresent is decode for a column that some records may lack. The script reads only files that are there.
func (l *labelledScript) decodePresent(column *catalog.Column, value string) decoded {
	whole, present := l.schema, *l.schema
	present.Records = column.Present
	l.schema = &present
	defer func() { l.schema = whole }()
	return l.decode(column, value)
}

// parseBoxes adds the maps for elements with boxes. If inPixels is set, those come with the size that their file states.
func (l *labelledScript) parseBoxes(inPixels bool) {
	var more []string
	if inPixels {
		more = []string{
			"# TensorFlow's ops want boxes in fractions of the image. A size of 0 was not stated.",
			`stated = example.pop("size")`,
			`size = tf.where(stated > 0, stated, tf.cast(tf.shape(image)[:2], tf.float32))`,
			`example["boxes"] = example["boxes"] / tf.tile(size, [2])`,
		}
	}
	l.prepareExample([]decoded{l.parse(more...)})
}

func boxesOutput(value string) output {
	return output{"boxes", "np.reshape(" + value + ", [-1, 4])", "[None, 4]", "float32"}
}

// listClasses puts the names of the classes in CLASSES.
func (l *labelledScript) listClasses() {
	var items []string
	for _, label := range slices.Sorted(maps.Keys(l.Classes)) {
		items = append(items, fmt.Sprintf("%d: %s", label, quote(l.Classes[label])))
	}
	l.setup = append(l.setup, "CLASSES = "+filled("{", items, "}"))
}

// filled lays out many short items, as many to a line as fit.
func filled(opening string, items []string, closing string) string {
	const width = 92
	if line := strings.Join(items, ", "); len(line) <= shortList {
		return opening + line + closing
	}
	lines := []string{items[0] + ","}
	for _, item := range items[1:] {
		if last := &lines[len(lines)-1]; len(*last)+len(item) < width {
			*last += " " + item + ","
		} else {
			lines = append(lines, item+",")
		}
	}
	return opening + "\n" + indent(lines) + "\n" + closing
}
