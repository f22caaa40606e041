package explorer

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// maxCells is how many features of a record are put in a row.
const maxCells = 100

// rowOf shows a record in brief, with thumbnails of at most thumb pixels.
func rowOf(ctx context.Context, record *catalog.Record, of *scene.Scene, thumb int) (*model.Row, error) {
	var drawn []*scene.Item
	for _, it := range of.Items {
		drawn = append(drawn, it.Overlaid...)
	}
	row := &model.Row{}
	if file := record.MadeFrom; file != "" { // Its folder is often its class.
		row.MadeFrom = path.Join(path.Base(path.Dir(file)), path.Base(file))
	}
	fields := byInterest(record.Fields())
	for _, field := range fields[:min(len(fields), maxCells)] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		it := of.Find(field.Name)
		cell := cellOf(it, thumb)
		cell.Name, cell.Drawn = field.Name, slices.Contains(drawn, it)
		row.Cells = append(row.Cells, cell)
	}
	return row, nil
}

func cellOf(it *scene.Item, thumb int) model.Cell {
	defer it.Release()
	if isNull(it) {
		return model.Cell{IsNull: true}
	}
	data, err := it.Thumbnail()
	if err != nil || it.DType == tensor.String {
		return model.Cell{Text: briefText(it, cellNumbers)}
	}
	if place, size := profile.HotPlace(data.Tensor); it.Computed && size == 1 {
		return model.Cell{Text: fmt.Sprintf("one-hot %d of %d", place, data.Tensor.Size())}
	} else if it.Computed && size > 0 && data.Tensor.Size() > cellNumbers {
		return model.Cell{Text: fmt.Sprintf("largest at %d: %s", place, humanize.Rounded(size, 3))}
	}
	cell := plot.New(data).Thumbnail(thumb)
	if it.IsBlank() {
		cell.Text = "no picture"
	} else if cell.HasThumbnail() {
		cell.Text = strings.TrimSpace(encoding(it) + "\n" + it.DType.String() + tensor.Known(it.Shape...).String())
	}
	if data.Annotate != nil && cell.Picture != nil {
		cell.Objects = listObjects(data.Annotate(0).Boxes)
	}
	return cell
}

// listObjects names the classes of some boxes, the commonest first, as in "3 × dog, cat".
func listObjects(boxes []plot.Box) string {
	counts := map[string]int{}
	var classes []string
	for _, box := range boxes {
		if counts[box.Text] == 0 {
			classes = append(classes, box.Text)
		}
		counts[box.Text]++
	}
	slices.SortStableFunc(classes, func(a, b string) int { return counts[b] - counts[a] })
	for i, class := range classes {
		classes[i] = cmp.Or(class, "box")
		if class != "" && strings.Trim(class, "-0123456789") == "" {
			classes[i] = "class " + class
		}
		if counts[class] > 1 {
			classes[i] = fmt.Sprintf("%d × %s", counts[class], classes[i])
		}
	}
	return clip(strings.Join(classes, ", "), cellTextBytes)
}
