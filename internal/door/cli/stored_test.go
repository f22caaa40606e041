package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// petShards has a damaged first record in one shard, and a record without its label in the other.
func petShards(t *testing.T) map[string][]byte {
	var records []string
	for i := range 30 {
		record := tfrecord.Example{"id": tfrecord.Int64s(int64(i)), "label": tfrecord.Int64s(int64(1 + i%2))}
		if i == 27 {
			delete(record, "label")
		}
		records = append(records, string(record.Marshal()))
	}
	damaged := framed(t, tfrecord.None, records[:20]...)
	damaged[14] ^= 1
	return map[string][]byte{
		"data/pets-0": damaged, "data/pets-1": framed(t, tfrecord.Gzip, records[20:]...),
		"maps/pets": []byte("item { id: 1 name: 'cat' } item { id: 2 name: 'dog' }"),
	}
}

// figures returns the JSON of inspect, without what only a stored profile has.
func figures(t *testing.T, args ...string) map[string]any {
	t.Helper()
	_, printed := again(t, append([]string{"inspect", "--json"}, args...)...)
	var document struct{ Files []map[string]any }
	if err := json.Unmarshal([]byte(printed), &document); err != nil {
		t.Fatal(err, printed)
	}
	file := document.Files[0]
	delete(file, "path")
	delete(file, "shards")
	for _, anomaly := range file["anomalies"].([]any) {
		delete(anomaly.(map[string]any), "places")
	}
	return file
}

func expect(t *testing.T, line string, wantCode int, wants ...string) {
	t.Helper()
	code, printed := again(t, strings.Fields(line)...)
	for _, want := range wants {
		if code != wantCode || !strings.Contains(printed, want) {
			t.Errorf("%s: exit code %d, and %q is wanted in:\n%s", line, code, want, printed)
		}
	}
}

func TestAStoredProfileSendsNoControlCodes(t *testing.T) {
	runOn(t, map[string][]byte{"\x1b[2J/pets": petShards(t)["data/pets-1"]}, "inspect", "--save", "p", "\x1b[2J/pets")
	if _, printed := again(t, "inspect", "p"); strings.Contains(printed, "\x1b") || !strings.Contains(printed, `The shards were in \x1b[2J/`) {
		t.Errorf("%q", printed)
	}
}

func TestAStoredProfileStandsForItsShards(t *testing.T) {
	runOn(t, petShards(t), "inspect", "--label-map", "maps/pets", "--save", "all.tlprofile", "data/pets-1", "data/pets-0")
	again(t, "inspect", "--label-map", "maps/pets", "--save", "one.tlprofile", "data/pets-1")
	want := figures(t, "--merge", "--label-map", "maps/pets", "data/pets-0", "data/pets-1")
	for _, args := range [][]string{{"all.tlprofile"}, {"--merge", "one.tlprofile", "data/pets-0"}} {
		if diff := cmp.Diff(want, figures(t, args...)); diff != "" {
			t.Errorf("%v:\n%s", args, diff)
		}
	}
	expect(t, "inspect all.tlprofile", exitFinding, "29 Examples, profiled in 2 shards", "label is missing in 1 record (pets-1 #7)",
		"cat -n 1 --where 'index() == 7' data/pets-1", "data/pets-0: damaged in 1 place, 19 sound records")
	expect(t, "cat -n 1 --where index()==7 data/pets-1", exitFine, "27")
	expect(t, "compare all.tlprofile data/pets-1", exitFinding, "A has an equal record for 10 records of B (0 = pets-1 #0, ", "has no records to read again")
	expect(t, "compare one.tlprofile all.tlprofile", exitFinding, "(pets-1 #0 = pets-1 #0, ")
	expect(t, "inspect --save both.tlprofile one.tlprofile all.tlprofile", exitFailed, "data/pets-1 would be counted twice", "both.tlprofile was not written")
	expect(t, "inspect --save data/pets-1 data", exitFailed, "data/pets-1 is being read")
	expect(t, "cat one.tlprofile", exitFailed, "this is a profile, which holds no records")

	// Another file of the same name is not taken for the shard, and the class names outlast their file.
	if err := os.Rename("data/pets-0", "data/pets-1"); err != nil {
		t.Fatal(err)
	}
	expect(t, "inspect one.tlprofile", exitFine, "(pets-1 #7)", "Some of the shards are not here", "dog")
	if err := os.Truncate("one.tlprofile", 100); err != nil {
		t.Fatal(err)
	}
	expect(t, "inspect one.tlprofile", exitFinding, "one.tlprofile: the profile is cut short")
}
