package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// numberedRows returns a file with a record for each id. Its value is the id less a shift.
func numberedRows(t *testing.T, from, to, shift int) []byte {
	var records []string
	for id := from; id < to; id++ {
		records = append(records, string(tfrecord.Example{"id": tfrecord.Int64s(int64(id)), "x": tfrecord.Floats(float32(id - shift))}.Marshal()))
	}
	return framed(t, tfrecord.None, records...)
}

func TestCompareLeadsToAFileWithoutTheSharedRecords(t *testing.T) {
	files := map[string][]byte{"train-0": numberedRows(t, 0, 80, 0), "train-1": numberedRows(t, 80, 100, 0), "test": numberedRows(t, 100, 140, 25)}
	const without = "not also_in('train-*', ignore=['id'])"
	code, printed := runOn(t, files, "compare", "--html", "report.html", "train-*", "test")
	report, _ := os.ReadFile("report.html")
	const message = "Apart from id, A has an equal record for 25 records of B"
	if code != exitFine || !strings.Contains(printed, message) || !strings.Contains(printed, `cat --where "`+without+`" -o clean.tfrecord test`) || !bytes.Contains(report, []byte(message)) {
		t.Errorf("exit code %d, %s", code, printed)
	}
	code, printed = runOn(t, files, "cat", "--where", without, "-o", "clean.tfrecord", "test")
	if clean, _ := os.ReadFile("clean.tfrecord"); code != exitFine || !bytes.Equal(clean, numberedRows(t, 125, 140, 25)) {
		t.Errorf("exit code %d, %d bytes, %s", code, len(clean), printed)
	}
	for want, args := range map[string][]string{
		"cannot read all of gone": {"--where", "not also_in('gone')", "-o", "clean.tfrecord"},
		"is to ignore idd":        {"--where", "not also_in('train-*', ignore='idd')", "-o", "clean.tfrecord"},
		"train-0 is being read":   {"--where", without, "-o", "train-0"},
	} {
		code, printed := runOn(t, files, append([]string{"cat", "test"}, args...)...)
		if _, err := os.Stat("clean.tfrecord"); code != exitFailed || !strings.Contains(printed, want) || err == nil {
			t.Errorf("%q: exit code %d, %s", args, code, printed)
		}
	}
}

func TestCompareFindsSharedRowsThoughAColumnHasAnotherType(t *testing.T) {
	files := map[string][]byte{"train.csv": []byte("a,b,c\n1,x,0.5\n2,y,0.25\n2,z,0.75\n"), "test.csv": []byte("a,b,c\n2,y,0.25\n2.5,y,0.125\n")}
	if _, printed := runOn(t, files, "compare", "train.csv", "test.csv"); !strings.Contains(printed, "Apart from a, A has an equal record for 1 record") {
		t.Error(printed)
	}
}

func TestCompareSaysWhatAPipeLeavesUnknown(t *testing.T) {
	runOn(t, map[string][]byte{"train": numberedRows(t, 0, 100, 0)}, "version")
	var out bytes.Buffer
	Run(t.Context(), Streams{Stdin: bytes.NewReader(numberedRows(t, 100, 140, 25)), Stdout: &out, Stderr: &out}, []string{"compare", "train", "-"})
	if !strings.Contains(out.String(), "No record is equal in every feature. Whether some differ only in id is not known") {
		t.Error(&out)
	}
}

func TestClassNamesComeFromAnotherFolderOrFromAFlag(t *testing.T) {
	shard := framed(t, tfrecord.None, string(tfrecord.Example{"image/object/class/label": tfrecord.Int64s(1), "label": tfrecord.Int64s(1)}.Marshal()))
	files := map[string][]byte{
		"p/data/train.record": shard, "p/annotations/pets.pbtxt": []byte("item { id: 1 name: 'cat' }"),
		"q/data/train.record": shard, "q/a/map.pbtxt": []byte("item { id: 1 name: 'ant' }"), "q/b/map.pbtxt": []byte("item { id: 1 name: 'bee' }"),
		"classes.txt": []byte("cat\ndog\n"),
	}
	for line, want := range map[string]string{
		"inspect p/data":                          "are from p/annotations/pets.pbtxt",
		"cat --search CAT p/data":                 "record 0",
		"inspect q/data":                          "not clear that they are in q/a/map.pbtxt or q/b/map.pbtxt; --label-map",
		"inspect --label-map q/b/map.pbtxt q":     "1 bee",
		"inspect --label-map classes.txt q":       "classes.txt cannot be used: it is no label map",
		"cat --label-map gone.pbtxt --search a q": "gone.pbtxt cannot be used",
	} {
		if _, printed := runOn(t, files, strings.Fields(line)...); !strings.Contains(printed, want) {
			t.Errorf("%s: %s", line, printed)
		}
	}
}

func TestEveryRepeatCanBeListedAndRemoved(t *testing.T) {
	files := map[string][]byte{"a": numberedRows(t, 0, 30, 0), "b": numberedRows(t, 5, 30, 0), "c": numberedRows(t, 30, 32, 30)}
	for where, want := range map[string]int{
		"repeated()": 25, "not repeated()": 32, "repeated(ignore=['id'])": 27,
		"index() >= 50 and repeated()": 5, // the earlier records count, though the filter never asks about them
	} {
		if code, printed := runOn(t, files, "cat", "--where", where, "a", "b", "c"); code != exitFine || strings.Count(printed, "# ") != want {
			t.Errorf("%s: exit code %d, %d records, want %d", where, code, strings.Count(printed, "# "), want)
		}
	}
}
