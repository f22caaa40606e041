package codegen

import (
	"fmt"
	"strings"
)

func lines(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

func (l *labelledScript) readCOCO() {
	l.use("import json")
	l.use("from collections import defaultdict")
	ofName, ofPath, named := l.joinKeys("images")
	load := func(file string) string { return fmt.Sprintf("json.loads(Path(%s).read_bytes())", quote(file)) }
	setup := []string{"coco = " + load(l.Indexes[0])}
	if l.IsBroken {
		setup = append([]string{"# This file is damaged, and Python will refuse it until it is mended."}, setup...)
	}
	name := `image["file_name"]`
	if l.NamesAreURLs {
		name = `image["coco_url"]`
		ofName = `%s.split("/")[-1]`
		ofPath = "path.name"
	}
	setup = append(setup, fmt.Sprintf(`images = {%s: image for image in coco["images"]}`, fmt.Sprintf(ofName, name)))
	items := `coco.get("annotations", [])`
	if len(l.Indexes) > 1 {
		setup = append(setup, "captions = "+load(l.Indexes[1]))
		items += ` + captions["annotations"]`
	}
	setup = append(setup,
		"annotations = defaultdict(list)",
		"for annotation in "+items+":",
		`    annotations[str(annotation["image_id"])] += annotation.get("segments_info", [annotation])`)
	body := []string{fmt.Sprintf("image = images.get(%s, {})", ofPath), `found = annotations[str(image.get("id"))]`}
	var outputs []output
	if l.HasBoxes {
		l.use("import numpy as np")
		setup = append(setup, `classes = {int(category["id"]): category["name"] for category in coco.get("categories", [])}`)
		body = append(body, lines(`
objects = [a for a in found if len(a.get("bbox") or []) == 4]
x, y, width, height = np.array([a["bbox"] for a in objects], np.float32).reshape(-1, 4).T
labels = [int(a["category_id"]) for a in objects]`)...)
		outputs = []output{
			{"boxes", "np.stack([y, x, y + height, x + width], axis=1)", "[None, 4]", "float32"},
			{"labels", "labels", "[None]", "int64"},
			{"names", `[str(classes.get(label, "")) for label in labels]`, "[None]", "string"},
			{"size", `[float(image.get("height") or 0), float(image.get("width") or 0)]`, "[2]", "float32"},
		}
	} else if !l.HasCaptions {
		outputs = []output{{"labels", `[int(a["category_id"]) for a in found]`, "[None]", "int64"}}
	}
	if l.HasCaptions {
		outputs = append(outputs, output{"captions", `[a["caption"] for a in found if "caption" in a]`, "[None]", "string"})
	}
	l.setup = append(l.setup, strings.Join(setup, "\n"))
	l.listItems(named)
	l.generate(body, outputs...)
	l.parseBoxes(l.HasBoxes)
}

func (l *labelledScript) readVOC() {
	l.use("import numpy as np")
	l.use("from xml.etree import ElementTree")
	l.listClasses()
	l.setup[len(l.setup)-1] += "\nLABELS = {name: label for label, name in CLASSES.items()}"
	l.listItems(nil)
	l.define("read_annotation", "file", lines(`
size, boxes, names = [0.0, 0.0], [], []
try:
    root = ElementTree.parse(file).getroot()
    size = [float(root.findtext("size/" + side) or 0) for side in ["height", "width"]]
    for thing in root.findall("object"):
        box = [thing.findtext("bndbox/" + side, "") for side in ["ymin", "xmin", "ymax", "xmax"]]
        boxes.append([float(edge) for edge in box])
        names.append(thing.findtext("name", "").strip())
except (ElementTree.ParseError, ValueError) as error:
    print(f"{file}: {error}")
return size, boxes, names`)...)
	l.generate([]string{"file = " + l.partnerOfPath(), "size, boxes, names = read_annotation(file) if file.is_file() else ([0.0, 0.0], [], [])"},
		boxesOutput("boxes"),
		output{"labels", "[LABELS.get(name, -1) for name in names]", "[None]", "int64"},
		output{"names", "names", "[None]", "string"},
		output{"size", "size", "[2]", "float32"})
	l.parseBoxes(true)
}

func (l *labelledScript) readYOLO() {
	l.use("import numpy as np")
	outputs := []output{boxesOutput("boxes"), {"labels", "labels", "[None]", "int64"}}
	if len(l.Classes) > 0 {
		l.listClasses()
		outputs = append(outputs, output{"names", `[CLASSES.get(label, "") for label in labels]`, "[None]", "string"})
	}
	l.listItems(nil)
	box := lines(`
x, y, width, height = numbers[:4]
return [y - height / 2, x - width / 2, y + height / 2, x + width / 2]`)
	if !l.HasKeypoints {
		box = append(lines(`
if len(numbers) >= 6:  # the corners of a polygon
    xs, ys = numbers[0:-1:2], numbers[1::2]
    return [min(ys), min(xs), max(ys), max(xs)]`), box...)
	}
	l.define("to_box", "numbers", box...)
	l.define("read_labels", "file", lines(`
boxes, labels = [], []
for line in file.read_text("utf-8-sig", "replace").splitlines():
    try:
        label, *numbers = [float(field) for field in line.split()]
        boxes.append(to_box(numbers))
        labels.append(int(label))
    except ValueError:
        if line.strip():
            print(f"{file}: left out {line!r}")
return boxes, labels`)...)
	l.generate([]string{"file = " + l.partnerOfPath(), "boxes, labels = read_labels(file) if file.is_file() else ([], [])"}, outputs...)
	l.parseBoxes(false)
}
