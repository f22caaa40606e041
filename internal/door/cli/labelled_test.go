package cli

import (
	"encoding/json"
	"testing"
)

func TestInspectCountsEachLabelledImageOnce(t *testing.T) {
	const annotations = `"categories": [{"id": 4, "name": "cat"}], "annotations": [{"image_id": 1, "category_id": 4, "bbox": [0, 0, 1, 1]}]}`
	code, printed := runOn(t, map[string][]byte{
		"set/images/a.png": []byte(pngOfWidth(2)),
		"set/images/b.png": []byte(pngOfWidth(3)),
		"set/train.json":   []byte(`{"images": [{"id": 1, "file_name": "a.png"}, {"id": 2, "file_name": "gone.png"}], ` + annotations),
		"set/val.json":     []byte(`{"images": [{"id": 1, "file_name": "a.png"}], ` + annotations),
	}, "inspect", "--json", "--merge", "set")
	type counts struct {
		Format         string
		Records, Boxes int
		Extra          int `json:"extra_records"`
	}
	var report struct{ Files []counts }
	if err := json.Unmarshal([]byte(printed), &report); err != nil || code != exitFine {
		t.Fatal(code, err, printed)
	}
	if want := (counts{"coco", 2, 2, 2}); report.Files[0] != want {
		t.Errorf("got %+v, want %+v", report.Files[0], want)
	}
	if !holds(printed, `"class": "cat"`) {
		t.Errorf("the class has no name in %s", printed)
	}
}
