package labelled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/region"
)

// pascalClasses are the classes of the Pascal VOC challenges, in the order in which their masks number them.
var pascalClasses = strings.Fields("background aeroplane bicycle bird boat bottle bus car cat chair cow " +
	"diningtable dog horse motorbike person pottedplant sheep sofa train tvmonitor")

var (
	pascalFolder = regexp.MustCompile(`(^|/)VOC20(0[7-9]|1[0-2])(/|$)`)
	latin1       = regexp.MustCompile(`(?i)^<\?xml[^>]*encoding=["'](iso-8859-1|latin-?1|windows-1252)`)
)

// maxElementDepth is far above the 4 levels that an annotation has.
const maxElementDepth = 64

// An element is a part of an XML document.
type element struct {
	name     string
	line     int
	text     []byte
	children []*element
}

// child returns the first child of a name, or nil.
func (e *element) child(name string) *element {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

func (e *element) textOf(name string) string {
	if child := e.child(name); child != nil {
		return string(bytes.TrimSpace(child.text))
	}
	return ""
}

func (e *element) isSet(name string) bool {
	value := e.textOf(name)
	return value == "1" || strings.EqualFold(value, "true")
}

func (e *element) number(name string) (float64, error) {
	if e.child(name) == nil {
		return 0, fmt.Errorf("<%s> is missing", name)
	}
	value, err := strconv.ParseFloat(e.textOf(name), 64)
	if err != nil {
		return 0, fmt.Errorf("<%s> is %q, which is not a number", name, e.textOf(name))
	}
	return value, nil
}

// parseXML returns the root element. It uses tokens, since xml.Unmarshal would add to the page's download.
func parseXML(content []byte) (*element, error) {
	decode := charset.Decode
	if latin1.Match(content) {
		decode = charmap.Windows1252.NewDecoder().Bytes
	}
	content, err := decode(content)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []*element
	for len(open) < maxElementDepth {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it has no XML element")
		} else if err != nil {
			return nil, err
		}
		last := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local}
			e.line, _ = decoder.InputPos()
			if last >= 0 {
				open[last].children = append(open[last].children, e)
			}
			open = append(open, e)
		case xml.CharData:
			if last >= 0 {
				open[last].text = append(open[last].text, token...)
			}
		case xml.EndElement:
			if last == 0 {
				return open[0], nil
			}
			open = open[:last]
		}
	}
	return nil, fmt.Errorf("its elements are nested more than %d deep", maxElementDepth)
}

// isVOC reports whether the start of an XML file is that of a Pascal VOC annotation.
func isVOC(start string) bool {
	isLabelMe := strings.Contains(start, "<imagesize") || strings.Contains(start, "<pt>")
	return strings.Contains(start, "<annotation") && !strings.Contains(start, "<annotations") && !isLabelMe
}

func readVOC(file *catalog.File) *annotation {
	content, err := readSmall(file)
	if err != nil {
		return &annotation{problems: []*catalog.Problem{catalog.NewProblem(file.Path, err)}}
	}
	return parseVOC(file, content)
}

func parseVOC(file *catalog.File, content []byte) *annotation {
	a := &annotation{}
	root, err := parseXML(content)
	if err == nil && root.name != "annotation" {
		err = fmt.Errorf("its root is <%s>, and not <annotation>", root.name)
	}
	if err != nil {
		a.problems = append(a.problems, damage(file, "%v", err))
		return a
	}
	// Without a size, that of the image is used.
	height, _ := root.child("size").number("height")
	width, _ := root.child("size").number("width")
	a.height, a.width = side(height), side(width)
	for _, e := range root.children {
		if e.name != "object" {
			continue
		}
		o, err := vocObject(e)
		if err != nil {
			a.problems = append(a.problems, damage(file, "line %d: an object is left out: %v", e.line, err))
			continue
		}
		if o.region != nil {
			a.parts |= withRegions
		}
		a.objects = append(a.objects, o)
	}
	return a
}

// side returns a stated height or width, or 0 if it cannot be one.
func side(pixels float64) int {
	if pixels >= 1 && pixels <= math.MaxInt32 {
		return int(math.Round(pixels))
	}
	return 0
}

func vocObject(e *element) (object, error) {
	o := object{name: e.textOf("name"), label: unknownClass, view: e.textOf("pose"), difficult: e.isSet("difficult"), truncated: e.isSet("truncated")}
	box := e.child("bndbox")
	if box == nil {
		return o, errors.New("<bndbox> is missing")
	}
	for i, name := range [4]string{"ymin", "xmin", "ymax", "xmax"} {
		value, err := box.number(name)
		if err != nil {
			return o, err
		}
		o.box[i] = float32(value)
	}
	// Roboflow adds an outline as x1, y1, x2 and so on.
	var corners []float64
	if polygon := e.child("polygon"); polygon != nil {
		for _, corner := range polygon.children {
			value, err := strconv.ParseFloat(string(bytes.TrimSpace(corner.text)), 64)
			if err == nil {
				corners = append(corners, value)
			}
		}
	}
	if len(corners) >= 6 {
		o.region = region.Polygons{}.Add(corners)
	}
	return o, nil
}

// classesByName returns classes for objects that have only names. They are numbered from 1, since
// the Object Detection API and masks keep 0 for the background.
func classesByName(found *classes, home string) *classes {
	const ignored = 255
	switch first := strings.ToLower(found.names[0]); {
	case len(found.names) == 0 && pascalFolder.MatchString(home):
		found.source = "the Pascal VOC challenge"
		found.addAll(0, pascalClasses)
		found.add(ignored, "void")
	case first != "" && found.colours == nil && !strings.Contains(first, "background"):
		shifted := &classes{source: found.source, file: found.file}
		for _, label := range slices.Sorted(maps.Keys(found.names)) {
			shifted.add(label+1, found.names[label])
		}
		return shifted
	}
	return found
}

// nameSurvey reads every annotation, and numbers the names that it finds in alphabetical order.
func nameSurvey(entries []entry, c *classes) *survey {
	next := 0
	return &survey{advance: func() (float64, bool) {
		for end := min(next+filesPerStep, len(entries)); next < end; next++ {
			if read := entries[next].annotation; read != nil {
				for _, o := range read().objects {
					c.meet(o.name)
				}
			}
		}
		if next < len(entries) {
			return float64(next) / float64(len(entries)), false
		}
		c.numberMet()
		return 1, true
	}}
}
