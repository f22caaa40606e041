package explorer

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/format/archive/archivetest"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func greyPNG(width int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 2)))
	return file.String()
}

// summaries gives each dataset as "name: records", and any problems.
func summaries(t *testing.T, e *Explorer) string {
	t.Helper()
	var lines []string
	for _, d := range e.Files().Datasets {
		if err := d.Scan(t.Context()); err != nil {
			t.Fatal(err)
		}
		described := d.Describe()
		lines = append(lines, strings.Join(append([]string{fmt.Sprintf("%s: %d", d.Name, described.Records)}, described.Problems...), "; "))
	}
	if unread, ok := e.Files().Unread(); ok {
		lines = append(lines, unread.Problems...)
	}
	return strings.Join(lines, "\n")
}

func TestArchivesAreFolders(t *testing.T) {
	t.Parallel()
	a, b := greyPNG(1), greyPNG(2)
	pets := []string{"pets/cat/1.png", a, "pets/dog/1.png", b}
	samples := archivetest.Tar("1.png", a, "1.cls", "7", "2.png", b, "2.cls", "8")
	nested := archivetest.Zip("x.png", a)
	for range 3 {
		nested = archivetest.Zip("in.zip", string(nested))
	}
	for want, files := range map[string]map[string][]byte{
		"pets: 2":                           {"download": archivetest.Zip(append(pets, "__MACOSX/._1.png", "litter")...)},
		"all: 2":                            {"all.TAR.GZ": archivetest.Gzip(archivetest.Tar("cat/1.png", a, "dog/1.png", b))},
		"b/pets: 2\npets: 2":                {"a.zip": archivetest.Zip(pets...), "b.tar": archivetest.Tar(pets...)},
		"outer/pets: 2":                     {"outer.zip": archivetest.Zip("inner.tar", string(archivetest.Tar(pets...)))},
		"c.tar: 2":                          {"c.tar": archivetest.Tar("c/", "", "c/1.txt.gz", "x", "c/2.txt.gz", "y")},
		"s-*.tar: 4":                        {"s-0.tar": samples, "s-1.tar": samples},
		"data/s-0.tgz: 2":                   {"z.zip": archivetest.Zip("data/s-0.tgz", string(archivetest.Gzip(samples)))},
		"e.zip: the archive holds no files": {"e.zip": archivetest.Zip()},
		"pets: 2\np.zip: this archive is unpacked already, in pets": {
			"p.zip": archivetest.Zip(pets...), "pets/cat/1.png": []byte(a), "pets/dog/1.png": []byte(b),
		},
		"s.tar: 1; s.tar: byte 3584: damaged tar archive: it is cut short; 2.cls and all that follows is lost, with the rest of its sample": {"s.tar": samples[:3584]},
		"n/in/in/in.zip: it lies inside 3 other archives; the limit is 2":                                                                   {"n.zip": nested},
	} {
		if got := summaries(t, openBytes(t, files)); !strings.HasPrefix(got, want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestASampleHasTheValuesOfItsJSON(t *testing.T) {
	t.Parallel()
	e := openBytes(t, map[string][]byte{"s.tar": archivetest.Tar("1.txt", "a", "1.json", "{\n\"size\": {\"w\": 640}, \"score\": 0.5, \"url\": null}")})
	records, err := e.Files().Datasets[0].Records(t.Context(), 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	got := records[0].Message.Context
	if len(got) != 5 || got["json/size/w"].Int64s[0] != 640 || got["json/score"].Floats[0] != 0.5 {
		t.Errorf("got %v", got)
	}
}

func groupingFiles(t *testing.T, names string) (files []File) {
	t.Helper()
	for i, name := range strings.Fields(names) {
		content := flattest.File(t, tfrecord.None, tfrecord.Example{"n": tfrecord.Int64s(int64(i))}.Marshal())
		if strings.HasSuffix(name, ".png") {
			content = []byte(greyPNG(i + 1))
		}
		files = append(files, File{Path: name, Size: int64(len(content)), Handle: i, Content: bytes.NewReader(content)})
	}
	return files
}

func TestGrouping(t *testing.T) {
	t.Parallel()
	merge := func(names ...string) selection.Regrouping { return selection.Regrouping{Merge: names} }
	split := func(name string) selection.Regrouping { return selection.Regrouping{Split: name} }
	const splits = "d/train/1.png d/train/2.png d/test/1.png d/test/2.png"
	for _, c := range []struct {
		files       string
		corrections []selection.Regrouping
		want        string
	}{
		{"shard_aa shard_ab shard_ba", nil, "shard_*: 3"},
		{"xaa.gz xab.gz", nil, "xa*.gz: 2"},
		{"data-3fa9c2.rec data-b07e11.rec data-123456.rec", nil, "data-*.rec: 3"},
		{"p_550e8400-e29b-41d4-a716-446655440000 p_6ba7b810-9dad-11d1-80b4-00c04fd430c8", nil, "p_*: 2"},
		{"data_train data_valid", nil, "data_train: 1\ndata_valid: 1"},
		{"domain_a domain_b", nil, "domain_a: 1\ndomain_b: 1"},
		{"part_a part_b part_c", nil, "part_*: 3"},
		{"text_de text_en", nil, "text_de: 1\ntext_en: 1"},
		{"fold1-0 fold1-1 Fold_2-0", nil, "Fold_2-0: 1\nfold1-*: 2"},
		{splits, nil, "d/test: 2\nd/train: 2"},
		{"a/fold1/1.png a/fold1/2.png a/fold2/1.png a/fold2/2.png", nil, "a/fold1: 2\na/fold2: 2"},
		{"d/bus/1.png d/train/1.png", nil, "d: 2"},
		{splits, []selection.Regrouping{merge("d/test", "d/train")}, "d: 4"},
		{splits, []selection.Regrouping{merge("d/test", "d/train"), split("d")}, "d/test: 2\nd/train: 2"},
		{"a-0 a-1 b-0", []selection.Regrouping{merge("a-*", "b-0")}, "a-* + b-0: 3"},
		{"a-0 a-1 x/1.png", []selection.Regrouping{merge("a-*", "x/1.png"), split("gone"), split("a-*")}, "a-0: 1\na-1: 1\nx/1.png: 1"},
	} {
		e := New(Options{})
		if err := e.Open(t.Context(), groupingFiles(t, c.files), nil, selection.Grouping{Regroupings: c.corrections}); err != nil {
			t.Fatal(err)
		}
		if got := summaries(t, e); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.files, got, c.want)
		}
	}
}

// A link of version 1 names its dataset as the first release grouped the files.
func TestDatasetsOfOldLinksAreRecalled(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]string{
		"d": "d/train/1.png d/train/2.png d/test/1.png d/test/2.png", "fold*.rec": "fold1.rec fold2.rec", "shard_ab": "shard_aa shard_ab",
	} {
		e := New(Options{})
		_ = e.Open(t.Context(), groupingFiles(t, files), nil, selection.Grouping{})
		correction, ok := e.Files().Recall(name)
		_ = e.Open(t.Context(), groupingFiles(t, files), nil, selection.Grouping{Regroupings: []selection.Regrouping{correction}})
		if !ok || !slices.ContainsFunc(e.Files().Datasets, func(d *Dataset) bool { return d.Name == name }) {
			t.Errorf("%s is not among %s", name, summaries(t, e))
		}
	}
}
