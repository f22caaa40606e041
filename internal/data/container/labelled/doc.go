// Package labelled finds images or audio that lie beside their annotations, and makes an Example of
// each, in the keys of the Object Detection API. Each split is a dataset.
//
// Annotations come in two ways. Either each image has a file of its own:
//
//   - paired.go: the layout; shelves.go: which folder annotates which; lists.go: splits that text files list.
//   - voc.go, yolo.go: the files of boxes.
//
// Or one file, an index, names many images:
//
//   - index.go: which files it is about; join.go: which file each name means.
//   - coco.go, cocofile.go, jsonstream.go: COCO.
//   - table.go, tablerows.go, tableboxes.go: a table with a column of file names.
//
// Both share these:
//
//   - tree.go: the files by folder; words.go: what the names of folders and files say.
//   - classes.go: the files that name classes.
//   - split.go: the dataset and its scan; record.go: its Examples; recipe.go: what starter code must do.
package labelled

import "github.com/tensorloupe/tensorloupe/internal/format/media"

// The formats of labelled datasets, by the names that JSON output uses.
const (
	formatCOCO  media.Format = "coco"
	formatVOC   media.Format = "voc"
	formatYOLO  media.Format = "yolo"
	formatMasks media.Format = "masks"
	formatTable media.Format = "csv-labels"
)

func init() {
	media.Register(media.Codec{Format: formatCOCO, Description: "COCO dataset"})
	media.Register(media.Codec{Format: formatVOC, Description: "Pascal VOC dataset"})
	media.Register(media.Codec{Format: formatYOLO, Description: "YOLO dataset"})
	media.Register(media.Codec{Format: formatMasks, Description: "images with masks"})
	media.Register(media.Codec{Format: formatTable, Description: "table with files"})
}
