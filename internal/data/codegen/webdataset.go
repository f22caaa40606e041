package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/webdataset"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// WebDataset returns a script for WebDataset shards, which needs only the standard library.
func WebDataset(dataset *catalog.Dataset, schema *catalog.Schema) string {
	return write(dataset, schema, (*script).readWebDataset)
}

const webDatasetFunctions = `def parts():
    for name in files:
        with tarfile.open(name) as tar:
            for member in tar:
                match = PART.fullmatch(member.name)
                if match and member.isfile():
                    yield (name, match[1]), match[2].lower(), tar.extractfile(member).read()


def samples():
    for (_, key), group in itertools.groupby(parts(), key=lambda part: part[0]):
        found = {field: content for _, field, content in group}
        found["__key__"] = key
        yield {field: found.get(field, default) for field, default in DEFAULTS.items()}`

func (s *script) readWebDataset() {
	for _, module := range []string{"tarfile", "re", "itertools"} {
		s.use("import " + module)
	}
	s.listFiles()
	var defaults, body []string
	var all []decoded
	for _, column := range s.schema.Columns() {
		if strings.Contains(column.Name, "/") { // It is a value inside a JSON file.
			continue
		}
		value := subscript("example", column.Name)
		if webdataset.HoldsInteger(column.Name) && slices.Equal(column.Kinds, []tfrecord.Kind{tfrecord.Int64List}) {
			defaults = append(defaults, fmt.Sprintf(`%s: b"-1",`, quote(column.Name)))
			body = append(body, fmt.Sprintf("%s = tf.strings.to_number(tf.strings.strip(%[1]s), tf.int64)", value))
			continue
		}
		defaults = append(defaults, fmt.Sprintf(`%s: b"",`, quote(column.Name)))
		d := s.decode(column, value)
		body = append(body, d.assign(value)...)
		all = append(all, d)
	}
	s.setup = append(s.setup,
		"# A sample's key is its files' name up to the first dot, and the rest names a field.\n"+
			`PART = re.compile(r"(?:\./)?(?!__[^/]*__/)((?:.*/)?[^./]+)\.([^/]*)")`,
		"# The fields, and what stands in where a sample lacks one.\nDEFAULTS = "+dict(defaults))
	s.functions = slices.Insert(s.functions, 0, webDatasetFunctions)
	s.source = []string{
		"signature = {field: tf.TensorSpec([], tf.string) for field in DEFAULTS}",
		"ds = tf.data.Dataset.from_generator(samples, output_signature=signature)",
	}
	if len(body) > 0 {
		s.addMap("parse", "example", append(body, "return example")...)
	}
	s.prepareExample(all)
}
