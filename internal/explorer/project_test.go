package explorer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

func openTexts(t *testing.T, texts map[string]string) *Explorer {
	t.Helper()
	var files []File
	for path, text := range texts {
		files = append(files, File{Path: path, Size: int64(len(text)), Handle: len(files), Content: strings.NewReader(text)})
	}
	e := New(Options{})
	if err := e.Open(t.Context(), files, nil, selection.Grouping{}); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTheScriptThatTrainsIsProposed(t *testing.T) {
	t.Parallel()
	const main = "\nif __name__ == '__main__':\n  main()"
	project := map[string]string{
		"repo/lib/inputs.py":      "tf.data.Dataset.range(3)",
		"repo/lib/trainer.py":     "from . import (\n  inputs,\n)\nmodel.fit(ds)",
		"repo/lib/inputs_test.py": "import inputs" + main,
		"repo/evaluate.py":        "from lib import inputs" + main,
		"repo/train_tokenizer.py": main,
		"repo/go.py":              "import lib.trainer" + main,
		"repo/.git/hooks/x.py":    "",
		"repo/base.yaml":          "a: 1",
	}
	for i := range maxSettings + 1 {
		project[fmt.Sprintf("repo/labels/%d.json", i)] = "{}"
	}
	code := openTexts(t, project).Files().Code
	if code[0] != "repo/go.py" || code[len(code)-1] != "repo/base.yaml" || len(code) != 7 {
		t.Errorf("got %q", code)
	}
}

func TestAProjectsPaperworkIsNoProblem(t *testing.T) {
	t.Parallel()
	files := map[string]string{"README.md": "# Hello", "LICENSE": "None", "data.h5": "\x89HDF\r\n\x1a\n"}
	for _, want := range []int{3, 1} {
		if unread, _ := openTexts(t, files).Files().Unread(); len(unread.Problems) != want {
			t.Errorf("want %d problems, got %q", want, unread.Problems)
		}
		files["train.py"] = "pass"
	}
}

func TestArgumentsAreSplitAsTyped(t *testing.T) {
	t.Parallel()
	for line, want := range map[string][]string{
		"":                                    nil,
		` --a "b c"  --d='' ""`:               {"--a", "b c", "--d=", ""},
		`--dir C:\data\ --n 1`:                {"--dir", `C:\data\`, "--n", "1"},
		"$ python3 train.py \\ --n\u00a01 \\": {"--n", "1"},
		`python -m lib.train "it's"`:          {"it's"},
	} {
		if got, err := splitArguments(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
