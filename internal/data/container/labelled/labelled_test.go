package labelled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/door/cli"
)

// folder holds files by path. An empty one that is named as media stands for an image that is 20 wide and 10 high.
type folder map[string]string

func (f folder) fs(t testing.TB) fstest.MapFS {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 20, 10))); err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for name, content := range f {
		if content == "" && slices.Contains([]string{".png", ".jpg"}, catalog.Extension(name)) {
			content = picture.String()
		}
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

// run returns the lines that a script prints after a ">".
func (f folder) run(t *testing.T, script string) (lines []string) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", f.fs(t)); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if cli.Run(t.Context(), cli.Streams{Stdin: strings.NewReader(script), Stdout: &out, Stderr: &out}, []string{"run", "-"}) != 0 {
		t.Error(out.String())
	}
	for line := range strings.Lines(out.String()) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "> "); ok {
			lines = append(lines, rest)
		}
	}
	return lines
}

func (f folder) open(t testing.TB) (labelled []*catalog.Dataset) {
	datasets, _, err := container.Find(t.Context(), f.fs(t))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(datasets, func(d *catalog.Dataset) bool { return !d.IsLabelled() })
}

// describe gives a line for each dataset, each of its records and each of its problems.
func describe(t testing.TB, datasets []*catalog.Dataset) (lines []string) {
	for _, d := range datasets {
		lines = append(lines, fmt.Sprintf("%s %s", d.Format, d.Name))
		err := d.Each(t.Context(), 0, catalog.All, func(r *catalog.Record) bool {
			lines = append(lines, describeRecord(r))
			return true
		})
		if err != nil || d.Scan(t.Context()) != nil {
			t.Fatal(err)
		}
		for _, problem := range d.Progress().Problems {
			lines = append(lines, "! "+problem.Error())
		}
	}
	return lines
}

func describeRecord(r *catalog.Record) string {
	features := r.Message.Context
	words := []string{r.Origin.Path}
	for i, label := range features["image/object/class/label"].Int64s {
		word := fmt.Sprint(label)
		if names := features["image/object/class/text"].Bytes; names != nil {
			word += ":" + string(names[i])
		}
		for _, side := range []string{"ymin", "xmin", "ymax", "xmax"} {
			word += fmt.Sprintf(" %.3g", features["image/object/bbox/"+side].Floats[i])
		}
		words = append(words, "("+word+")")
	}
	for _, name := range slices.Sorted(maps.Keys(features)) {
		feature := features[name]
		switch {
		case feature.Len() == 0 || name == catalog.BadAnnotationFeature:
		case name == "image/object/mask" || name == "image/segmentation/class/encoded":
			words = append(words, fmt.Sprint("masks=", feature.Len()))
		case !strings.HasPrefix(name, "image/") || slices.Contains([]string{"image/caption", "image/object/score", "image/object/keypoint/x"}, name):
			values := fmt.Sprintf("%s%v%v", feature.Bytes, feature.Floats, feature.Int64s)
			words = append(words, name[strings.LastIndex(name, "/")+1:]+"="+strings.ReplaceAll(values, "[]", ""))
		}
	}
	return strings.Join(words, " ")
}

func coco(images, annotations string) string {
	return `{"info": {"a": [1]}, "categories": [{"id": 3, "name": "cat"}], "images": [` + images + `], "annotations": [` + annotations + "]}"
}

func voc(name string, xmax any) string {
	return fmt.Sprintf("<annotation><size><width>0</width></size>\n<object><name>%s</name>"+
		"<bndbox><xmin>2</xmin><ymin>2</ymin><xmax>%v</xmax><ymax>5</ymax></bndbox></object></annotation>", name, xmax)
}

const (
	imageA = `{"id": 1, "file_name": "a.jpg", "width": 20, "height": 10}`
	boxOfA = `{"id": 7, "image_id": 1, "category_id": 3, "bbox": [2, 2, 8, 3]`
	theCat = "(3:cat 0.2 0.1 0.5 0.5)"
)

var layouts = map[string]struct {
	files folder
	want  []string
}{
	"COCO 2017 with captions, keypoints, an unlabelled split and one that was not downloaded": {
		folder{
			"annotations/instances_val2017.json":        coco(imageA, boxOfA+`, "segmentation": [[2, 2, 10, 2, 10, 5]]}`),
			"annotations/person_keypoints_val2017.json": coco(imageA, boxOfA+`, "keypoints": [5, 5, 2]}`),
			"annotations/captions_val2017.json":         coco(imageA, `{"image_id": 1, "caption": "a cat"}`),
			"annotations/instances_train2017.json":      coco(`{"id": 1, "file_name": "t.jpg"}`, ""),
			"val2017/a.jpg":                             "", "test2017/z.jpg": "",
		},
		[]string{"coco test2017", "test2017/z.jpg", "coco val2017", "val2017/a.jpg " + theCat + " caption=[a cat] x=[0.25] masks=1"},
	},
	"COCO splits that share a folder, with a mark, a Windows path and ids as text": {
		folder{
			"train.json":   "\ufeff" + coco(`{"id": "1", "file_name": "C:\\x\\a.JPG"}`, boxOfA+"}"),
			"val.json":     coco(`{"id": 2, "file_name": "b.jpg"}, {"id": 3, "file_name": "gone.jpg"}`, ""),
			"images/a.JPG": "", "images/b.jpg": "", "images/c.jpg": "",
		},
		[]string{
			"coco train.json", "images/a.JPG " + theCat, "images/c.jpg no_annotation=[images/c.jpg]",
			"coco val.json", "images/b.jpg", "val.json, images[1] no_file=[val.json, images[1] names gone.jpg]",
		},
	},
	"a missing image of Roboflow is not its namesake in another split": {
		folder{"train/_annotations.coco.json": coco(imageA+`, {"id": 2, "file_name": "b.jpg"}`, ""), "train/a.jpg": "", "valid/b.jpg": ""},
		[]string{
			"coco train", "train/a.jpg", "train/_annotations.coco.json, images[1] no_file=[train/_annotations.coco.json, images[1] names b.jpg]",
			"coco valid", "valid/b.jpg",
		},
	},
	"faulty boxes stay, and so does what precedes a cut": {
		folder{"x/a.jpg": "", "x.json": strings.TrimSuffix(coco(imageA,
			`{"image_id": 1, "category_id": 3, "bbox": [NaN, 5, 1, -2]}, {"image_id": 1, "category_id": 3, "bbox": [18, 0, 4, Infinity]}, `+
				`{"image_id": 1, "category_id": 3, "bbox": [1]}, {"image_id": 1, "bb`), "]}")},
		[]string{
			"coco x", "x/a.jpg (3:cat 0.5 NaN 0.3 NaN) (3:cat 0 0.9 +Inf 1.1)",
			"! x.json: annotations[2]: it is left out, because bbox has 1 numbers, and not x, y, width and height",
			"! x.json: byte 323: the file is cut short; nothing is read from annotations[3] on",
		},
	},
	"COCO that breaks before its images": {
		folder{"x/a.jpg": "", "x.json": `{"annotations": [{"category_id": 1,,`},
		[]string{
			"coco x.json", "x/a.jpg no_annotation=[x/a.jpg]",
			"! x.json: byte 17: invalid character ',' looking for beginning of object key string; nothing is read from annotations[0] on",
		},
	},
	"VOCdevkit": {
		folder{
			"VOC2007/JPEGImages/1.jpg": "", "VOC2007/JPEGImages/2.jpg": "", "VOC2007/JPEGImages/3.jpg": "", "VOC2007/SegmentationClass/1.png": "",
			"VOC2007/Annotations/1.xml": voc("cat", 10), "VOC2007/Annotations/2.xml": voc("yak", 30), "VOC2007/Annotations/3.xml": voc("dog", "x"),
			"VOC2007/ImageSets/Main/train.txt": "1\n", "VOC2007/ImageSets/Main/val.txt": "2\r\n", "VOC2007/ImageSets/Main/trainval.txt": "1\n2\n",
		},
		[]string{
			"voc VOC2007/train", "VOC2007/JPEGImages/1.jpg (8:cat 0.2 0.1 0.5 0.5) masks=1",
			"voc VOC2007/unlisted", "VOC2007/JPEGImages/3.jpg",
			`! VOC2007/Annotations/3.xml: line 2: an object is left out: <xmax> is "x", which is not a number`,
			"voc VOC2007/val", "VOC2007/JPEGImages/2.jpg (-1:yak 0.2 0.1 0.5 1.5)",
		},
	},
	"splits of labelImg number their classes alike": {
		folder{"train/a.jpg": "", "train/a.xml": voc("yak", 10), "test/b.jpg": "", "test/b.xml": voc("ant", 10), "test/c.xml": "<annotation>\n<"},
		[]string{
			"voc test", "test/b.jpg (1:ant 0.2 0.1 0.5 0.5)", "test/c.xml no_file=[test/c.xml]", "! test/c.xml: XML syntax error on line 2: unexpected EOF",
			"voc train", "train/a.jpg (2:yak 0.2 0.1 0.5 0.5)",
		},
	},
	"Ultralytics": {
		folder{
			"data.yaml": "names:\n  0: ant\n  1: bee\n", "images/train/1.jpg": "", "images/train/2.jpg": "", "images/train/3.jpg": "", "images/val/1.jpg": "",
			"labels/train/1.txt": "1 0.5 0.5 1.000001 0.2 0.75\r\n\r\n0 0,5 0,5 0,1 0,1", "labels/train/2.txt": "", "labels/val/1.txt": "0 0.1 0.2 0.5 0.2 0.3 0.9",
		},
		[]string{
			"yolo images/train", "images/train/1.jpg (1:bee 0.4 0 0.6 1) score=[0.75]", "images/train/2.jpg", "images/train/3.jpg no_annotation=[images/train/3.jpg]",
			`! labels/train/1.txt: line 3 is left out: "0,5" is not a number; numbers have a decimal point, and spaces between them`,
			"yolo images/val", "images/val/1.jpg (0:ant 0.2 0.1 0.9 0.5) masks=1",
		},
	},
	"Darknet, with a pose": {
		folder{
			"obj.names": "ant\n", "train.txt": "data/obj/a.1.jpg\n", "valid.txt": `C:\obj\b.jpg`,
			"obj/a.1.jpg": "", "obj/a.1.txt": "0 0.5 0.5 0.2 0.2 0.4 0.4 2", "obj/b.jpg": "", "obj/b.txt": "",
		},
		[]string{"yolo train", "obj/a.1.jpg (0:ant 0.4 0.4 0.6 0.6) x=[0.4]", "yolo valid", "obj/b.jpg"},
	},
	"masks with a suffix": {
		folder{"train/a.jpg": "", "train/b.jpg": "", "train_masks/a_mask.png": "", "train_masks/b_mask.png": "", "train_masks/c_mask.png": ""},
		[]string{"masks train", "train/a.jpg masks=1", "train/b.jpg masks=1", "train_masks/c_mask.png masks=1 no_file=[train_masks/c_mask.png]"},
	},
	"masks among their images": {
		folder{"x/a.png": "", "x/a_mask.png": "", "x/b.png": "", "x/b_mask.png": ""},
		[]string{"masks x", "x/a.png masks=1", "x/b.png masks=1"},
	},
	"only the class that has masks gets them": {
		folder{"test/good/0.png": "", "test/cut/0.png": "", "ground_truth/cut/0_mask.png": ""},
		[]string{"masks test", "test/cut/0.png masks=1", "test/good/0.png no_annotation=[test/good/0.png]"},
	},
	"Kaggle's ids": {
		folder{"train.csv": "id,label\n007,1\n008,0\n009,1\n", "train/007.png": "", "train/008.png": "", "train/010.png": "", "test/011.png": ""},
		[]string{
			"csv-labels test", "test/011.png", "csv-labels train", "train/007.png label=[1]", "train/008.png label=[0]",
			"train.csv, line 4 label=[1] no_file=[train.csv, line 4 names 009]", "train/010.png no_annotation=[train/010.png]",
		},
	},
	"folds below one table": {
		folder{"meta/all.csv": "name;start\na.png;0,5\nb.png;1,5\n", "data/fold1/a.png": "", "data/fold2/b.png": ""},
		[]string{"csv-labels data/fold1", "data/fold1/a.png start=[0.5]", "csv-labels data/fold2", "data/fold2/b.png start=[1.5]"},
	},
	"a row names the file of its own class": {
		folder{"metadata.jsonl": `{"file_name": "cat/1.png", "n": 1}` + "\n" + `{"file_name": "dog/1.png", "n": 2}`, "cat/1.png": "", "dog/2.png": ""},
		[]string{
			"csv-labels metadata.jsonl", "cat/1.png n=[1]", "metadata.jsonl, line 2 n=[2] no_file=[metadata.jsonl, line 2 names dog/1.png]",
			"dog/2.png no_annotation=[dog/2.png]",
		},
	},
	"LJSpeech's bars": {
		folder{"metadata.csv": "LJ01-01|\"So, he said|x\nLJ01-02|Yes, \"no\"|y\n", "wavs/LJ01-01.png": "", "wavs/LJ01-02.png": ""},
		[]string{"csv-labels wavs", `wavs/LJ01-01.png column_2=["So, he said] column_3=[x]`, `wavs/LJ01-02.png column_2=[Yes, "no"] column_3=[y]`},
	},
	"a row for each box": {
		folder{"boxes.csv": "filename,class,xmin,ymin,xmax,ymax\na.jpg,yak,2,2,10,5\nb.jpg,,,,,\na.jpg,ant,0,0,20,10\n", "images/a.jpg": "", "images/b.jpg": ""},
		[]string{"csv-labels images", "images/a.jpg (2:yak 0.2 0.1 0.5 0.5) (1:ant 0 0 1 1)", "images/b.jpg"},
	},
	"a word among the edges of boxes": {
		folder{"boxes.csv": "image,x,y,w,h\na.jpg,2,2,8,3\na.jpg,left,2,8,3\n", "images/a.jpg": ""},
		[]string{"csv-labels images", "images/a.jpg (1 0.2 0.1 0.5 0.5)", `! boxes.csv: line 3: the box is left out: x is "left", which is not a number`},
	},
	"classes that are named after masks": {files: folder{"mask/1.jpg": "", "no_mask/1.jpg": "", "face/1.jpg": "", "README.txt": "Faces."}},
	"captions and settings beside photographs": {files: folder{
		"a.jpg": "", "a.txt": "1 cat on 2 mats", "a.xml": "<xmp/>", "package.json": `{"images": ["a.jpg"]}`,
	}},
	"a table whose classes are the names of pictures": {files: folder{"scores.csv": "digit,score\n0,5\n1,6\n0,7\n", "icons/0.png": "", "icons/1.png": ""}},
}

func TestLayouts(t *testing.T) {
	for name, c := range layouts {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, describe(t, c.files.open(t))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFilesThatNameClasses(t *testing.T) {
	for name, content := range map[string]string{
		"classes.txt":       "\ufeffroad\r\n\r\nsky\r\n",
		"_classes.csv":      "Pixel Value, Class\n1, sky\n0, road\n",
		"class_dict.csv":    "name,r,g,b\nroad,0, 0, 0\nsky,1, 2, 3\n",
		"labelmap.csv":      "Classes of 2024\n\nName;R;G;B\nroad;0;0;0\nsky;1;2;3\n;;;\n",
		"labelmap.txt":      "# label:color_rgb:parts:actions\nroad:0,0,0::\nsky:1,2,3::\n",
		"label_colors.txt":  "0 0 0\troad\n1 2 3\tsky\n",
		"dataset_meta.json": `{"label_map": {"0": "road", "1": "sky"}, "segmentation_colors": [[0, 0, 0], [1, 2, 3]]}`,
		"data.yaml":         "names: [road, sky]",
	} {
		d := folder{name: content, "images/a.png": "", "masks/a.png": ""}.open(t)[0]
		names := d.Labels().Classes["image/segmentation/class/encoded"]
		if hasColours := strings.Contains(content, "3"); names[0] != "road" || names[1] != "sky" || hasColours != (names[0x1010203] == "sky") {
			t.Errorf("%s gives %v", name, names)
		}
	}
}

func TestUnmatchedRowsAndFilesAreAnomalies(t *testing.T) {
	p := profile.New(profile.Options{})
	if err := p.Read(t.Context(), flat.Read(layouts["Kaggle's ids"].files.open(t)[1]), nil); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, a := range p.Summary().Anomalies {
		if !strings.HasPrefix(a.Kind, "duplicate") {
			got = append(got, fmt.Sprint(a.Kind, " ", a.Records, " ", a.Where))
		}
	}
	want := []string{"no-file [2] `problem/no_file` is not None", "no-annotation [3] `problem/no_annotation` is not None"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The scripts run in the project's own interpreter, whose agreement with TensorFlow is tested elsewhere.
func TestStarterCodeGivesEachImageWithItsBoxes(t *testing.T) {
	for name, c := range layouts {
		for _, d := range c.files.open(t) {
			if d.Scan(t.Context()) != nil || d.Format == "coco" && d.Progress().Problems != nil {
				continue // Python refuses broken JSON.
			}
			var want []string
			_ = d.Each(t.Context(), 0, catalog.All, func(r *catalog.Record) bool {
				if features := r.Message.Context; features["image/encoded"].Len() > 0 {
					want = append(want, fmt.Sprint(r.Origin.Path, " ", features["image/object/class/label"].Len()))
				}
				return true
			})
			schema, _ := d.Schema(t.Context(), catalog.All)
			code := d.Container.Starter(d, schema)
			printed := c.files.run(t, code+"for e in ds:\n    print('>', e['path'].numpy().decode(), len(e.get('boxes', [])))\n")
			slices.Sort(want)
			slices.Sort(printed)
			if diff := cmp.Diff(want, printed); diff != "" {
				t.Errorf("%s, %s: %s\n%s", name, d.Name, diff, code)
			}
		}
	}
}

// FuzzAnnotations gives the same text to the parser of every kind of file. No image may be lost over it.
func FuzzAnnotations(f *testing.F) {
	for _, c := range layouts {
		for _, content := range c.files {
			f.Add(content)
		}
	}
	f.Fuzz(func(t *testing.T, content string) {
		datasets := folder{
			"coco/a.jpg": "", "coco/x.json": content, "table/a.jpg": "", "table/x.csv": content,
			"voc/1.jpg": "", "voc/1.xml": voc("cat", 9), "voc/2.jpg": "", "voc/2.xml": content, "voc/labelmap.txt": content, "voc/train.txt": content,
			"yolo/3.jpg": "", "yolo/3.txt": "0 0 0 0 0", "yolo/4.jpg": "", "yolo/4.txt": content, "yolo/data.yaml": content,
		}.open(t)
		lines := strings.Join(describe(t, datasets), "\n")
		for _, name := range []string{"voc/1.jpg", "voc/2.jpg", "yolo/3.jpg", "yolo/4.jpg"} {
			if !strings.Contains(lines, name) {
				t.Errorf("%s is lost:\n%s", name, lines)
			}
		}
		for _, d := range datasets {
			schema, _ := d.Schema(t.Context(), catalog.All)
			d.Container.Starter(d, schema)
		}
	})
}
