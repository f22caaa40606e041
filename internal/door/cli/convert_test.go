package cli

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/format/archive/archivetest"
)

func pngOfWidth(width int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 2)))
	return file.String()
}

// pets has a class that only the training split has, and a name that leads out of any folder.
var pets = []string{
	"pets/train/cat/1.png", pngOfWidth(1), "pets/train/dog/1.png", pngOfWidth(2), "pets/train/emu/1.png", pngOfWidth(3),
	"pets/val/cat/1.png", pngOfWidth(4), "../pets/val/emu/1.png", pngOfWidth(5),
}

func again(t *testing.T, args ...string) (code int, printed string) {
	t.Helper()
	var out bytes.Buffer
	return Run(t.Context(), Streams{Stdout: &out, Stderr: &out}, args), out.String()
}

func TestConvertKeepsLabelsAcrossSplits(t *testing.T) {
	code, printed := runOn(t, map[string][]byte{"pets.zip": archivetest.Zip(pets...)}, "convert", "pets.zip", "-o", "out", "--shards", "2")
	written, _ := filepath.Glob("*/*")
	want := "out/read_train.py out/read_val.py out/train-00000-of-00002.tfrecord out/train-00001-of-00002.tfrecord " +
		"out/val-00000-of-00002.tfrecord out/val-00001-of-00002.tfrecord"
	if code != exitFine || !slices.Equal(written, strings.Fields(want)) {
		t.Fatalf("exit %d, %v: %s", code, written, printed)
	}
	script, _ := os.ReadFile("out/read_val.py")
	_ = os.WriteFile("s.py", append(script, `print([(int(e["image/class/label"]), int(e["image/width"])) for e in ds])`...), 0o600)
	if _, printed := again(t, "run", "s.py"); !strings.Contains(printed, "[(0, 4), (2, 5)]") {
		t.Errorf("the code gives %s", printed)
	}
	if code, printed := again(t, "convert", "pets.zip", "-o", "out"); code != exitFailed || !strings.Contains(printed, "out is not empty") {
		t.Errorf("a second time: exit %d: %s", code, printed)
	}
}

func TestConvertCountsYOLOsClassesFromOne(t *testing.T) {
	runOn(t, map[string][]byte{"d/a.png": []byte(pngOfWidth(8)), "d/a.txt": []byte("0 0.5 0.5 0.5 0.5\n"), "d/classes.txt": []byte("cat\n")}, "convert", "d")
	labelMap, _ := os.ReadFile("tfrecords/label_map.pbtxt")
	_, record := again(t, "cat", "tfrecords")
	if string(labelMap) != "item {\n  id: 1\n  name: \"cat\"\n}\n" || !strings.Contains(record, "class/label: 1\n") {
		t.Errorf("%s\n%s", labelMap, record)
	}
}

func TestConvertGoesOnPastDamage(t *testing.T) {
	whole := archivetest.Tar("1.png", pngOfWidth(1), "1.cls", "7", "2.png", pngOfWidth(2), "2.cls", "8")
	code, printed := runOn(t, map[string][]byte{"s.tar": whole[:3584]}, "convert", "s.tar")
	_, records := again(t, "cat", "--format", "csv", "--where", "cls == 7", "tfrecords")
	if code != exitFinding || !strings.Contains(printed, "2.cls and all that follows is lost") || !strings.Contains(records, "\n1,7,") {
		t.Errorf("exit %d: %s\n%s", code, printed, records)
	}
}

func TestScriptsSeeTheFilesOfArchives(t *testing.T) {
	const start = "import tensorflow as tf, os, pathlib, tarfile, zipfile\n"
	const end = "\nprint('widths', [tf.io.decode_png(tf.io.read_file(str(f))).shape[1] for f in sorted(root.glob('val/*/*.png'))])\n"
	files := map[string][]byte{"pets.zip": archivetest.Zip(pets...)}
	tgz := map[string][]byte{"pets.tgz": archivetest.Gzip(archivetest.Tar(pets...))}
	for script, files := range map[string]map[string][]byte{
		`root = pathlib.Path(tf.keras.utils.get_file(origin="https://example.com/pets.tgz", extract=True)) / "pets"`:        tgz,
		`root = pathlib.Path(tf.keras.utils.get_file("all.zip", "https://example.com/pets.zip", extract=True)) / "pets"`:    files,
		`root = pathlib.Path(tf.keras.utils.get_file(origin="https://example.com/pets.tgz", extract=True)).with_suffix("")`: tgz,
		"zipfile.ZipFile('pets.zip').extractall('/tmp/x')\nroot = pathlib.Path('/tmp/x/pets')":                              files,
		"os.mkdir('pets')\ntarfile.open('pets.tgz').extractall()\nroot = pathlib.Path('pets')":                              tgz,
		"root = pathlib.Path('/kaggle/input/pets')":                                                                         files,
	} {
		given := map[string][]byte{"s.py": []byte(start + script + end)}
		for name, content := range files {
			given[name] = content
		}
		if _, printed := runOn(t, given, "run", "s.py"); !strings.Contains(printed, "widths [4, 5]") {
			t.Errorf("%s:\n%s", script, printed)
		}
		if entries, _ := os.ReadDir("."); len(entries) != 2 {
			t.Errorf("%s: the disk has %v", script, entries)
		}
	}
}

func TestStarterCodeOfArchivesGivesEveryRecord(t *testing.T) {
	samples := archivetest.Tar("./a/1.png", pngOfWidth(1), "./a/1.cls", "7\n", "README", "", "./a/2.PNG", pngOfWidth(2), "./a/2.cls", "8")
	for name, c := range map[string]struct {
		file        []byte
		value, want string
	}{
		"s.tgz":   {archivetest.Gzip(samples), `(e["__key__"].numpy(), int(e["cls"]))`, "[(b'a/1', 7), (b'a/2', 8)]"},
		"all.zip": {archivetest.Zip("in.tar", string(archivetest.Tar(pets[:6]...))), `e["folder"].numpy()`, "[b'cat', b'dog', b'emu']"},
	} {
		_, script := runOn(t, map[string][]byte{name: c.file}, "codegen", name)
		_ = os.WriteFile("s.py", []byte(script+"print(["+c.value+" for e in ds])"), 0o600)
		if code, printed := again(t, "run", "s.py"); code != exitFine || !strings.Contains(printed, c.want) {
			t.Errorf("%s\n%s", script, printed)
		}
	}
}
