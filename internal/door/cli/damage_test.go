package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func TestEveryCommandSumsUpEachDamagedFile(t *testing.T) {
	riddled := framed(t, tfrecord.None, slices.Repeat([]string{"word"}, 3000)...)
	for at := 13; at < len(riddled); at += 40 {
		riddled[at] ^= 1
	}
	whole := framed(t, tfrecord.None, "one", "two")
	files := map[string][]byte{"a-0": riddled, "a-1": whole[:len(whole)-1]}
	for _, line := range []string{"verify .", "inspect .", "inspect --merge .", "cat -o out.tfrecord .", "repair .", "compare a-0 a-1", "codegen ."} {
		_, printed := runOn(t, files, strings.Fields(line)...)
		for _, want := range []string{
			"a-0: and 1,490 more damaged places",
			"a-0: damaged in 1,500 places, 1,500 sound records; 1,500 records could not be read (50% of the data)",
			"a-1: damaged in 1 place, 1 sound record; at least 1 record could not be read; the file ends early",
		} {
			if lines := strings.Count(printed, "\n"); !strings.Contains(printed, want) || lines > 60 {
				t.Errorf("%s printed %d lines, and should say %q:\n%.2000s", line, lines, want, printed)
			}
		}
	}
	_, printed := runOn(t, files, "verify", "--json", "a-0")
	if compact := strings.Join(strings.Fields(printed), ""); strings.Count(compact, `"baddata"`) != 1500 ||
		!strings.Contains(compact, `"lost":[{"path":"a-0","places":1500,"records":1500,"precision":"exact","share":0.5,`) {
		t.Errorf("it ends in %s", compact[len(compact)-300:])
	}
}

func TestVerifyEndsWithEveryDamagedShard(t *testing.T) {
	whole, files := framed(t, tfrecord.None, "one", "two"), map[string][]byte{}
	for i := range 25 {
		files[fmt.Sprint("a-", i)] = whole[:len(whole)-1]
	}
	_, printed := runOn(t, files, "verify", ".")
	_, ending, _ := strings.Cut(printed, "Damage in 25 of 25 files")
	if !strings.Contains(ending, "a-24: record 1") || !strings.Contains(ending, "In all, at least 25 records could not be read.") {
		t.Error(ending)
	}
}

func TestFilesThatAFolderPassesOverAreNamed(t *testing.T) {
	sound := framed(t, tfrecord.None, string(tfrecord.Example{"n": tfrecord.Int64s(1)}.Marshal()))
	files := map[string][]byte{"d/train": sound, "d/table.avro": []byte("Obj\x01"), "d/label_map.pbtxt": []byte("item { id: 1 }")}
	for i := range 8 {
		files[fmt.Sprintf("d/notes/%c.txt", 'a'+i)] = []byte("hello")
	}
	for _, line := range []string{"inspect d", "verify d", "cat d", "repair d", "compare d d/train", "codegen d"} {
		code, printed := runOn(t, files, strings.Fields(line)...)
		named := strings.Contains(printed, "passed over d/table.avro: this is an Avro") && strings.Contains(printed, "d/notes/e.txt and 3 more files: this is a text")
		if code != exitFine || !named || strings.Contains(printed, "passed over d/label_map") {
			t.Errorf("%s: exit code %d, %s", line, code, printed)
		}
	}
	for _, line := range []string{"inspect d", "verify d", "repair d", "compare d d/train"} {
		if _, printed := runOn(t, files, append(strings.Fields(line), "--json")...); strings.Count(printed, `"reason"`) != 9 {
			t.Errorf("%s --json: %s", line, printed)
		}
	}
}

func TestAShardThatIsSomethingElseIsDamage(t *testing.T) {
	files := map[string][]byte{"part_1": framed(t, tfrecord.None, "one"), "part_2": []byte("<!DOCTYPE html><p>Quota exceeded")}
	if code, printed := runOn(t, files, "verify", "."); code != exitFinding || !strings.Contains(printed, "part_2: byte 0: this is an HTML page") {
		t.Errorf("exit code %d, %s", code, printed)
	}
}
