package plot

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Mask gives each pixel a number. 0 is the background.
type Mask struct {
	Height, Width int
	IDs           []int32
	// Names names the numbers, if they are classes.
	Names map[int64]string
	// Instances, if there are any, are what the numbers from 1 stand for.
	Instances []Label
	// RGB says that each number is a colour, as 0xRRGGBB.
	RGB bool

	alone bool // it lies over no picture, so its background has a colour too
}

// Label says what an object is. Its Class picks its colour.
type Label struct {
	Text  string
	Score string // how sure a detector was
	Class int64
}

// ignoredClass marks the pixels that training leaves out, in VOC, Cityscapes and DeepLab.
const ignoredClass = 255

// namedColour is added to a colour to make its key in Names, as metadata.ColourClass does.
const namedColour = 1 << 24

func (m *Mask) describe(id int32) (color, string) {
	switch {
	case m.RGB:
		c := color{byte(id >> 16), byte(id >> 8), byte(id), 255}
		return c, cmp.Or(m.Names[namedColour|int64(id)], css(c))
	case m.Instances != nil && id > 0:
		return classColor(m.Instances[id-1].Class), m.Instances[id-1].Text
	case id == 0:
		return color{24, 26, 32, 255}, ClassText(0, m.Names)
	case id == ignoredClass:
		return color{236, 232, 220, 255}, ClassText(ignoredClass, m.Names)
	}
	return classColor(int64(id)), ClassText(int64(id), m.Names)
}

// maskPanel draws the tensor's own values as classes.
func (d *drawing) maskPanel(at []int) *model.Panel {
	var ids []int32
	mask := &Mask{Names: d.Names, alone: true}
	rounded := false
	panel := d.raster(at, rasterStyle{x: quantity{name: "x (px)"}, y: quantity{name: "y (px)"}, square: true, paint: func(pixel []float64) color {
		if !isFinite(pixel[0]) {
			ids = append(ids, 0)
			return notFinite
		}
		id := int32(max(math.MinInt32, min(math.Round(pixel[0]), math.MaxInt32)))
		ids = append(ids, id)
		rounded = rounded || float64(id) != pixel[0]
		if id == 0 {
			background, _ := mask.describe(0)
			return background
		}
		return color{}
	}})
	if rounded {
		d.add(BetweenClasses)
	}
	d.paintClasses(panel.Raster, ids, mask, 1)
	return panel
}

// BetweenClasses is the caution for a mask whose values are not whole.
var BetweenClasses = model.Note{Text: "The mask has values between its classes, as interpolation makes. They are drawn rounded.", Caution: true}

// overlay stretches a mask over the whole of a panel's image.
func (d *drawing) overlay(panel *model.Panel, mask *Mask) {
	raster := panel.Raster
	height := d.Tensor.Dim(d.layout.y)
	width := d.Tensor.Dim(d.layout.x)
	if mask.Height != height || mask.Width != width {
		d.caution("The mask is %d × %d and the picture %d × %d. It is stretched to fit.", mask.Height, mask.Width, height, width)
	}
	ids := make([]int32, 0, raster.Width*raster.Height)
	for y := range raster.Height {
		row := (2*(panel.Y.Zoom.From+y*panel.Y.Step) + 1) * mask.Height / (2 * height)
		for x := range raster.Width {
			ids = append(ids, mask.IDs[row*mask.Width+(2*(panel.X.Zoom.From+x*panel.X.Step)+1)*mask.Width/(2*width)])
		}
	}
	d.paintClasses(raster, ids, mask, float64(d.options.Opacity)/100)
}

// paintClasses tints each pixel that is not background. Edges are stronger, so that like neighbours stay apart.
func (d *drawing) paintClasses(raster *model.Raster, ids []int32, mask *Mask, opacity float64) {
	const maxClasses, outlinedSide = 255, 48
	type class struct {
		color color
		place byte
	}
	classes := map[int32]class{}
	for i, id := range ids {
		if (i == 0 || id != ids[i-1]) && len(classes) < maxClasses {
			classes[id] = class{}
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(classes), cmp.Compare) {
		if c, text := mask.describe(id); (id != 0 || mask.alone) && len(raster.Classes) < maxClasses {
			raster.Classes = append(raster.Classes, text)
			classes[id] = class{c, byte(len(raster.Classes))}
			d.key(css(c), text)
		}
	}
	if raster.ClassOf == nil {
		raster.ClassOf = make([]byte, len(ids))
	}
	width := raster.Width
	outlined := min(raster.Width, raster.Height) >= outlinedSide
	var current class
	for i, id := range ids {
		if i == 0 || id != ids[i-1] {
			current = classes[id]
			if current.place == 0 {
				current.color, _ = mask.describe(id)
			}
		}
		if current.place != 0 {
			raster.ClassOf[i] = current.place
		}
		if id == 0 {
			continue
		}
		strength, x := opacity, i%width
		if outlined && (x > 0 && ids[i-1] != id || x < width-1 && ids[i+1] != id || i >= width && ids[i-width] != id || i+width < len(ids) && ids[i+width] != id) {
			strength = min(1, 2*opacity)
		}
		blend((*color)(raster.Pixels[4*i:]), current.color, strength)
	}
}
