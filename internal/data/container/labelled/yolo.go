package labelled

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/region"
)

const (
	// roundingError is how far a box that touches the edge of its image may seem to pass it, since
	// its centre and its size are each written with six decimals.
	roundingError = 1e-6
	// maxLineProblems is how many bad lines of one file are reported.
	maxLineProblems = 10
)

// isYOLO reports whether the start of a text file is a line of YOLO. Coordinates in pixels are a
// common mistake, but count only if something else says that this is YOLO.
func isYOLO(start string, isExpected bool) bool {
	o, _, err := yoloObject(linesOf(strings.TrimSpace(start))[0], nil)
	return err == nil && (isExpected || slices.Max(o.box[:]) <= 2)
}

func readYOLO(file *catalog.File, keypointShape []int) *annotation {
	content, err := readText(file)
	if err != nil {
		return &annotation{problems: []*catalog.Problem{catalog.NewProblem(file.Path, err)}}
	}
	return parseYOLO(file, content, keypointShape)
}

func parseYOLO(file *catalog.File, content string, keypointShape []int) *annotation {
	a := &annotation{inFractions: true}
	for i, line := range linesOf(content) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		o, parts, err := yoloObject(line, keypointShape)
		switch {
		case err == nil:
			a.objects = append(a.objects, o)
			a.parts |= parts
		case len(a.problems) < maxLineProblems:
			a.problems = append(a.problems, damage(file, "line %d is left out: %v", i+1, err))
		}
	}
	return a
}

// yoloObject reads a class, and then a box, a box with keypoints or a polygon. One more number is a confidence.
func yoloObject(line string, keypointShape []int) (o object, parts part, _ error) {
	var numbers []float64
	for field := range strings.FieldsSeq(line) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return o, 0, fmt.Errorf("%.40q is not a number; numbers have a decimal point, and spaces between them", field)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) < 5 {
		return o, 0, fmt.Errorf("it has %d numbers, and a class and a box take 5", len(numbers))
	}
	if class := numbers[0]; class != math.Trunc(class) || math.Abs(class) > math.MaxInt32 {
		return o, 0, fmt.Errorf("the class is %v, and must be a whole number", class)
	}
	o.label, o.score = int64(numbers[0]), 1
	numbers = numbers[1:]
	if keypointShape == nil {
		keypointShape = guessKeypoints(numbers[4:])
	}
	used := len(numbers) &^ 1
	isPose := keypointShape != nil && len(numbers) > 5
	switch {
	case isPose:
		used = 4 + keypointShape[0]*keypointShape[1]
		if len(numbers) != used && len(numbers) != used+1 {
			return o, 0, fmt.Errorf("it has %d numbers, and kpt_shape %v asks for %d", len(numbers)+1, keypointShape, used+1)
		}
		parts = withKeypoints
		o.box = centredBox(numbers)
		for point := range slices.Chunk(numbers[4:used], keypointShape[1]) {
			const visible = 2
			point = append(point, visible)
			o.keypoints = append(o.keypoints, float32(point[0]), float32(point[1]), float32(point[2]))
		}
	case used == 4:
		o.box = centredBox(numbers)
	default:
		parts = withRegions
		outline := each(numbers[:used], func(x *float64) float32 { return float32(*x) })
		o.region = region.Outline(outline)
		o.box = boxAround(outline)
	}
	if len(numbers) > used {
		parts |= withScores
		o.score = float32(numbers[used])
	}
	return o, parts, nil
}

// guessKeypoints returns the shape of the numbers after a box if every third is a visibility, and otherwise nil.
// A polygon along the edges has zeros and ones there too, but never a 2.
func guessKeypoints(numbers []float64) []int {
	if len(numbers) == 0 || len(numbers)%3 != 0 {
		return nil
	}
	for point := range slices.Chunk(numbers, 3) {
		if point[2] != 0 && point[2] != 1 && point[2] != 2 {
			return nil
		}
	}
	if slices.Contains(numbers, 2) || slices.Max(numbers) == 0 {
		return []int{len(numbers) / 3, 3}
	}
	return nil
}

func centredBox(numbers []float64) (box [4]float32) {
	x, y, width, height := numbers[0], numbers[1], numbers[2], numbers[3]
	for i, edge := range [4]float64{y - height/2, x - width/2, y + height/2, x + width/2} {
		if within := max(0, min(edge, 1)); math.Abs(edge-within) <= roundingError {
			edge = within
		}
		box[i] = float32(edge)
	}
	return box
}

// boxAround returns the box around corners that are x, y, x, y and so on.
func boxAround(corners []float32) [4]float32 {
	box := [4]float32{corners[1], corners[0], corners[1], corners[0]}
	for corner := range slices.Chunk(corners, 2) {
		box = [4]float32{min(box[0], corner[1]), min(box[1], corner[0]), max(box[2], corner[1]), max(box[3], corner[0])}
	}
	return box
}
