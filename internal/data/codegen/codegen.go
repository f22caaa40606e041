// Package codegen writes the Python that reads a dataset with tf.data, and
// leaves it in ds.
//
//   - codegen.go: the script that is being built.
//   - records.go, files.go, arrays.go: the source and parser for each container.
//   - webdataset.go: the same for WebDataset; archives.go: unpacking; joined.go: several datasets in a row.
//   - decode.go: the call that decodes a column; prepare.go: a first map over it.
//   - quote.go: Python literals.
package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

// maxListed is how many paths are spelled out even if a pattern would do.
const maxListed = 4

// Records returns a script for TFRecord files. Like the other scripts, it is based on the records
// that schema has seen, and says so if those were not all of them.
func Records(dataset *catalog.Dataset, schema *catalog.Schema) string {
	return write(dataset, schema, (*script).readRecords)
}

// Files returns a script for a dataset with a record for each file.
func Files(dataset *catalog.Dataset, schema *catalog.Schema) string {
	return write(dataset, schema, (*script).readFiles)
}

// Arrays returns a script for one npy or npz file.
func Arrays(dataset *catalog.Dataset, schema *catalog.Schema) string {
	return write(dataset, schema, (*script).readArrays)
}

func write(dataset *catalog.Dataset, schema *catalog.Schema, read func(*script)) string {
	s := &script{dataset: dataset, schema: schema, imports: []string{"import tensorflow as tf"}}
	s.unpackArchives()
	read(s)
	return s.String()
}

// A script is built in sections, which String lays out.
type script struct {
	dataset *catalog.Dataset
	schema  *catalog.Schema

	imports   []string
	setup     []string // paragraphs
	functions []string
	source    []string // lines
	maps      []string // lines
}

func (s *script) String() string {
	gap := "\n\n"
	if len(s.functions) > 0 {
		gap = "\n\n\n"
	}
	top := strings.Join(slices.Concat([]string{strings.Join(s.imports, "\n")}, s.setup), "\n\n")
	pipeline := strings.Join(slices.Concat(s.source, s.maps), "\n")
	return strings.Join(slices.Concat([]string{top}, s.functions, []string{pipeline}), gap) + "\n"
}

// use adds an import, keeping them in the order that isort would.
func (s *script) use(statement string) {
	switch {
	case slices.Contains(s.imports, statement):
	case strings.HasPrefix(statement, "from "):
		s.imports = append(s.imports, statement)
	default:
		isAfter := func(other string) bool {
			return other > statement || other == "import tensorflow as tf" || strings.HasPrefix(other, "from ")
		}
		s.imports = slices.Insert(s.imports, slices.IndexFunc(s.imports, isAfter), statement)
	}
}

func (s *script) define(name, parameter string, body ...string) {
	s.functions = append(s.functions, fmt.Sprintf("def %s(%s):\n%s", name, parameter, indent(body)))
}

// addMap defines a function and maps it over the dataset.
func (s *script) addMap(name, parameter string, body ...string) {
	s.define(name, parameter, body...)
	s.maps = append(s.maps, fmt.Sprintf("ds = ds.map(%s)", name))
}

// listFiles puts the dataset's paths in the variable files.
func (s *script) listFiles() {
	paths := s.dataset.Paths()
	if len(paths) > maxListed {
		if pattern, ok := s.dataset.Glob(); ok {
			s.setup = append(s.setup, fmt.Sprintf("files = sorted(tf.io.gfile.glob(%s))", quote(pattern)))
			return
		}
	}
	for i, path := range paths {
		paths[i] = quote(path)
	}
	s.setup = append(s.setup, "files = "+list(paths))
}
