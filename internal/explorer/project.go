package explorer

// This file lists the code among the open files, and ranks the scripts that could start a training run.

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	// maxCodeFiles is how many scripts are listed and ranked.
	maxCodeFiles = 2000
	// sketchedBytes is how much of a script is read to rank it.
	sketchedBytes = 256 << 10
	// maxSettings is how many files of one kind a folder may have that count as settings. More of them are data, such as labels.
	maxSettings      = 30
	maxSettingsBytes = 256 << 10
)

var (
	settingsExtensions = strings.Fields(".yaml .yml .json .cfg .ini .toml .gin .names")
	// Files without an extension, such as LICENSE and Makefile, are paperwork too.
	paperworkExtensions = strings.Fields(".md .rst .txt .html .css .js .pdf .svg .sh .bat .in .lock .pyc .pyx .pyi .c .cc .cpp .h .cu .proto .bzl .cff .log .xml")
)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// isHidden reports whether a path is in a tool's own folder.
func isHidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "__pycache__" || part == "site-packages" || part == "__MACOSX"
	})
}

// isPaperwork reports whether a file is one that a repository has beside its code, and that nobody expects to be read as records.
func (f *Files) isPaperwork(name string) bool {
	extension := extensionOf(name)
	isUsual := extension == "" || isHidden(name) || slices.Contains(paperworkExtensions, extension) || slices.Contains(settingsExtensions, extension)
	return isUsual && len(f.Code) > 0
}

// sketch is what the ranking needs to know about a script.
type sketch struct {
	usesData, hasMain, trains bool
	imports                   []string // the names in its import statements
}

var (
	usesData        = regexp.MustCompile(`\btf\.data\b|tensorflow\.data\b|\btfds\.|_dataset_from_|from_tensor_slices|TFRecordDataset`)
	hasMain         = regexp.MustCompile(`__name__ *== *['"]__main__|\bapp\.run\(|\.parse_(known_)?args\(`)
	trains          = regexp.MustCompile(`\.fit\(|GradientTape|\.train\(|train_and_evaluate|apply_gradients`)
	importStatement = regexp.MustCompile(`(?m)^[ \t]*(?:from|import) [^#\n(]*(?:\([^)]*)?`)
	word            = regexp.MustCompile(`\w+`)
	trainingName    = regexp.MustCompile(`train|^main$|^run|finetun`)
	otherName       = regexp.MustCompile(`(^|/)(tests?|docs?|tools?)/|test_|_test\.|(setup|__init__|conftest)\.py$|eval|infer|predict|export|convert|demo`)
)

func sketchOf(file File) *sketch {
	if file.Remote {
		return &sketch{}
	}
	// A file that cannot be read is ranked by its name. Opening it reports the reason.
	content, _ := io.ReadAll(io.NewSectionReader(file.Content, 0, min(file.Size, sketchedBytes)))
	s := &sketch{usesData: usesData.Match(content), hasMain: hasMain.Match(content), trains: trains.Match(content)}
	for _, statement := range importStatement.FindAll(content, -1) {
		s.imports = append(s.imports, word.FindAllString(string(statement), -1)...)
	}
	return s
}

// listCode fills in Code. It takes the sketches of unchanged files from the files that were open before.
func (f *Files) listCode(ctx context.Context, previous *Files) error {
	var scripts []string
	settings := map[string][]string{} // by folder and extension
	names := slices.DeleteFunc(slices.Collect(maps.Keys(f.sources)), func(name string) bool {
		return !model.IsScript(name) && !slices.Contains(settingsExtensions, extensionOf(name))
	})
	slices.Sort(names)
	for _, name := range names {
		file := f.sources[name]
		switch {
		case file.sample != "" || isHidden(name):
		case model.IsScript(name) && len(scripts) < maxCodeFiles:
			scripts = append(scripts, name)
		case slices.Contains(settingsExtensions, extensionOf(name)) && file.Size <= maxSettingsBytes:
			kind := path.Join(path.Dir(name), extensionOf(name))
			settings[kind] = append(settings[kind], name)
		}
	}
	if scripts == nil {
		return nil
	}
	for _, name := range scripts {
		if err := ctx.Err(); err != nil {
			return err
		}
		file := f.sources[name]
		if earlier := previous.sources[name]; earlier.sketch != nil && earlier.Handle == file.Handle {
			file.sketch = earlier.sketch
		} else {
			file.sketch = sketchOf(file.File)
		}
		f.sources[name] = file
	}
	f.Code = f.ranked(scripts)
	for _, kind := range slices.Sorted(maps.Keys(settings)) {
		if len(settings[kind]) <= maxSettings {
			f.Code = append(f.Code, settings[kind]...)
		}
	}
	return nil
}

// importedAs returns the last name in an import of a script: its own, or its folder's for an __init__.py.
func importedAs(name string) string {
	if path.Base(name) == "__init__.py" {
		return path.Base(path.Dir(name))
	}
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

// ranked sorts scripts by how likely each is the one that starts training. Imports are matched by name alone.
func (f *Files) ranked(scripts []string) []string {
	importers := map[string][]string{}
	var reaching []string // the scripts that use tf.data, or import one that does
	reaches := map[string]bool{}
	for _, name := range scripts {
		for _, imported := range f.sources[name].sketch.imports {
			importers[imported] = append(importers[imported], name)
		}
		if f.sources[name].sketch.usesData {
			reaching = append(reaching, name)
			reaches[name] = true
		}
	}
	for i := 0; i < len(reaching); i++ {
		for _, importer := range importers[importedAs(reaching[i])] {
			if !reaches[importer] {
				reaching = append(reaching, importer)
				reaches[importer] = true
			}
		}
	}
	scores := map[string]int{}
	for _, name := range scripts {
		s, lower := f.sources[name].sketch, strings.ToLower(name)
		_, inProject, _ := strings.Cut(lower, "/")
		for _, sign := range []struct {
			holds  bool
			points int
		}{
			{reaches[name], 10}, {trainingName.MatchString(importedAs(lower)), 5}, {importedAs(lower) == "train", 1}, {s.hasMain, 4}, {s.trains, 3},
			{importers[importedAs(name)] != nil && !s.hasMain, -4}, {otherName.MatchString(cmp.Or(inProject, lower)), -4}, {extensionOf(name) != ".py", -2},
		} {
			if sign.holds {
				scores[name] += sign.points
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(scripts), func(a, b string) int {
		return cmp.Or(scores[b]-scores[a], strings.Count(a, "/")-strings.Count(b, "/"), len(a)-len(b))
	})
}
