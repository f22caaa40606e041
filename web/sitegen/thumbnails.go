package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/jpeg"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// A thumbnail is a row of tiles, one for each of a few records, drawn from what the Records tab shows of them.
const (
	tiles                 = 3
	tileWidth, tileHeight = 108, 72
	tileGap               = 3
	tilePixels            = 160
	tileQuality           = 70
	// tileStride skips records, since neighbours are often of one class.
	tileStride = 8

	thumbnailStyle = `<style>rect{fill:#e6f3f5}path{fill:none;stroke:#0a6878;vector-effect:non-scaling-stroke}` +
		`text{fill:#0a6878;font:13px ui-monospace,Menlo,Consolas,monospace;text-anchor:middle}` +
		`@media(prefers-color-scheme:dark){rect{fill:#17303a}path{stroke:#5cc8da}text{fill:#5cc8da}}</style>`
)

func writeThumbnails(out string, samples []model.Sample) error {
	for _, sample := range samples {
		svg, err := thumbnail(sample.Name)
		if err != nil {
			return fmt.Errorf("the thumbnail of %s: %w", sample.Name, err)
		}
		err = write(filepath.Join(out, sample.Thumbnail()), []byte(svg))
		if err != nil {
			return err
		}
	}
	return nil
}

func thumbnail(sample string) (string, error) {
	rows, err := firstRows(sample, tiles*tileStride)
	if err != nil {
		return "", err
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d">%s`, tiles*(tileWidth+tileGap)-tileGap, tileHeight, thumbnailStyle)
	for i := range tiles {
		content, err := tile(rows[i*tileStride].Cells)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&svg, `<svg x="%d" width="%d" height="%d"><rect width="100%%" height="100%%"/>%s</svg>`, i*(tileWidth+tileGap), tileWidth, tileHeight, content)
	}
	return svg.String() + "</svg>", nil
}

func firstRows(sample string, count int) ([]*model.Row, error) {
	ctx := context.Background()
	e := explorer.New(explorer.Options{})
	err := e.Open(ctx, nil, []string{sample}, selection.Grouping{})
	if err != nil {
		return nil, err
	}
	dataset := e.Files().Datasets[0]
	err = dataset.Scan(ctx)
	if err != nil {
		return nil, err
	}
	listed, err := e.Rows(ctx, dataset.ID, selection.Query{}, 0, count, tilePixels)
	if err != nil {
		return nil, err
	}
	if len(listed.Rows) < count {
		return nil, fmt.Errorf("it has only %d records", len(listed.Rows))
	}
	return listed.Rows, nil
}

// tile shows a record's first picture, or else its first line plot, or else its texts.
func tile(cells []model.Cell) (string, error) {
	i := slices.IndexFunc(cells, func(cell model.Cell) bool { return cell.Picture != nil })
	if i >= 0 {
		return pictureTile(cells[i].Picture)
	}
	i = slices.IndexFunc(cells, func(cell model.Cell) bool { return !cell.Trace.IsEmpty() })
	if i >= 0 {
		const format = `<svg y="10%%" height="80%%" viewBox="0 0 %d %[1]d" preserveAspectRatio="none"><path d="%s"/></svg>`
		return fmt.Sprintf(format, model.PathExtent, cells[i].Trace.SVG()), nil
	}
	texts := slices.DeleteFunc(slices.Clone(cells), func(cell model.Cell) bool { return cell.Numeric })
	svg := ""
	for i, cell := range texts {
		svg += fmt.Sprintf(`<text x="50%%" y="%d">%s</text>`, tileHeight/2+4+9*(2*i+1-len(texts)), html.EscapeString(cell.Text))
	}
	return svg, nil
}

func pictureTile(picture *model.Picture) (string, error) {
	pixels := &image.RGBA{Pix: picture.Pixels, Stride: 4 * picture.Width, Rect: image.Rect(0, 0, picture.Width, picture.Height)}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: tileQuality})
	const format = `<image width="100%%" height="100%%" preserveAspectRatio="xMidYMid slice" href="data:image/jpeg;base64,%s"/>`
	return fmt.Sprintf(format, base64.StdEncoding.EncodeToString(encoded.Bytes())), err
}
