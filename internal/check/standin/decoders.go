package standin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// fitEncoded puts an op before a decoder, which turns made-up bytes into what the decoder needs. Real bytes pass unchanged.
// The plan remembers the need, so the next run makes the right bytes from the start.
func (s *Supply) fitEncoded(c *python.CallSite, function string) {
	if size, isInt := argumentAt(c, 1, "record_bytes").get().(python.Int); isInt && function == "FixedLengthRecordDataset" {
		s.recordBytes = int(size)
	}
	if isWrapper(function) {
		s.wrappedReader = cmp.Or(formatReadBy(argumentAt(c, 0, "func").get()), s.wrappedReader)
	}
	a := argumentAt(c, 0, "serialized", "contents", "input_bytes", "bytes", "records", "input", "filename")
	if items, _ := python.AsSequence(a.get()); len(items) == 1 && strings.HasSuffix(function, "split") && !isBlank(items[0]) {
		*a.value = s.run.Thread.Guard(func() python.Value { return tf.Wrap(s.run.Convert(a.get(), tensor.Invalid)) })
	}
	x, isTensor := a.get().(*tf.Tensor)
	if name, isText := a.get().(python.Str); isText && function == "read_file" {
		s.supplyFile(string(name))
	}
	if !isTensor || x.DType != tensor.String {
		return
	}
	fit := s.supplyFile
	if function != "read_file" {
		var asked encoding
		// Arguments that cannot be read are the decoder's to complain about.
		if s.run.Thread.Try(func() { asked = s.encodingFor(c, function) }) != nil || asked.format == "" {
			return
		}
		fit = func(content string) string { return s.refit(content, asked) }
	}
	op := graph.Single("StandIn", func(in []*graph.Value) graph.Spec { return in[0].Spec }, func(k *graph.Call) *tensor.Tensor {
		fitted := k.In[0].Clone()
		for i, content := range fitted.Strings() {
			fitted.Strings()[i] = fit(content)
		}
		return fitted
	})
	op.Effect, op.Tied = graph.Deferred, true
	*a.value = tf.Wrap(s.run.Apply(op, x.Value))
}

// supplyFile makes up a file that read_file is about to read, whatever its name, and returns that name.
func (s *Supply) supplyFile(name string) string {
	const longestPath = 4096
	if name != "" && len(name) < longestPath && s.mayStandFor(name) {
		if s.uses == 0 { // Otherwise the name may itself be made up.
			s.run.Thread.Absorb(&python.Gap{Cause: python.CauseMissing, What: name})
		}
		s.inventFile(name, s.blobFor(name))
	}
	return name
}

// refit returns made-up bytes in an encoding, and any other bytes as they are.
func (s *Supply) refit(content string, asked encoding) string {
	candidates := s.blobs[content]
	if candidates == nil {
		return content
	}
	// Several stand-ins may have the same bytes. The decoder's is one that it has asked before, or that no decoder has.
	b := candidates[0]
	for _, candidate := range candidates {
		have, wasAsked := s.plan.encodings[candidate.key]
		if !wasAsked {
			b = candidate
		} else if have.format == asked.format && have.dtype == asked.dtype && asked.features == nil {
			return content
		}
	}
	isSplit := asked.format == delimitedLine && asked.features == nil
	if isSplit && s.encodingOf(b).format != textLine {
		return content
	}
	if isSplit {
		asked.features = splitFields(asked.delimiter)
	}
	s.ask(b, asked)
	return s.contentOf(b)
}

// splitFields returns the fields of a line that the script splits itself. A tab usually separates a pair.
func splitFields(delimiter string) []feature {
	count := 8
	if delimiter == "\t" {
		count = 2
	}
	return slices.Repeat([]feature{{dtype: tensor.String}}, count)
}

// encodingFor returns what a call of a decoder needs. Its format is empty if the function decodes nothing.
func (s *Supply) encodingFor(c *python.CallSite, function string) encoding {
	t := s.run.Thread
	switch function {
	case "decode_jpeg", "decode_png", "decode_image", "decode_gif", "decode_tiff":
		return encoding{format: anyPicture}
	case "decode_and_crop_jpeg", "extract_jpeg_shape":
		return encoding{format: jpegFile}
	case "decode_wav", "decode_flac", "decode_mp3", "decode_vorbis":
		return encoding{format: wavFile}
	case "decode_raw":
		return encoding{format: rawBytes, dtype: tf.ToDType(t, argumentAt(c, 1, "out_type").get())}
	case "parse_tensor":
		return encoding{format: serializedTensor, dtype: tf.ToDType(t, argumentAt(c, 1, "out_type").get())}
	case "parse_example", "parse_single_example":
		return encoding{format: serializedExample, features: s.featuresIn(argumentAt(c, 1, "features").get(), false)}
	case "parse_sequence_example", "parse_single_sequence_example":
		context := s.featuresIn(argumentAt(c, 1, "context_features").get(), false)
		return encoding{format: serializedExample, features: append(context, s.featuresIn(argumentAt(c, 2, "sequence_features").get(), true)...)}
	case "decode_csv":
		return s.csvEncoding(c)
	case "split", "string_split":
		if separator, ok := argumentAt(c, 1, "sep", "delimiter").get().(python.Str); ok && separator != " " && separator != "" {
			return encoding{format: delimitedLine, delimiter: string(separator)}
		}
	}
	return encoding{}
}

func (s *Supply) featuresIn(specs python.Value, areLists bool) (features []feature) {
	t := s.run.Thread
	entries, ok := python.AsDict(specs)
	if !ok {
		return nil
	}
	for key, spec := range entries.All() {
		f := feature{key: t.ToStr(key), dtype: tf.ToDType(t, t.GetAttr(spec, "dtype")), isList: areLists}
		f.hasAnyRows = python.TypeName(spec) != "FixedLenFeature"
		if shape := t.FindAttr(spec, "shape"); shape != nil {
			f.shape = tf.ToShape(t, shape).Dims
		}
		if stored, isText := t.FindAttr(spec, "value_key").(python.Str); isText {
			f.key = string(stored)
		}
		features = append(features, f)
	}
	return features
}

func (s *Supply) csvEncoding(c *python.CallSite) encoding {
	t := s.run.Thread
	asked := encoding{format: delimitedLine, delimiter: ","}
	if delimiter, ok := argumentAt(c, 2, "field_delim").get().(python.Str); ok {
		asked.delimiter = string(delimiter)
	}
	var selected []python.Value
	if columns := argumentAt(c, 5, "select_cols").get(); columns != python.None {
		selected = t.Collect(columns)
	}
	for i, fallback := range t.Collect(argumentAt(c, 1, "record_defaults").get()) {
		const mostColumns = 10_000
		for i < len(selected) && len(asked.features) < min(t.ToInt(selected[i]), mostColumns) {
			asked.features = append(asked.features, feature{dtype: tensor.Int32})
		}
		asked.features = append(asked.features, feature{dtype: s.run.Convert(fallback, tensor.Invalid).DType})
	}
	return asked
}

// pythonReaders gives the format that the file readers of Python's libraries need.
var pythonReaders = map[string]format{
	"numpy.load": npyFile, "PIL.Image.open": anyPicture, "imread": anyPicture, "load_img": anyPicture, "TiffFile": anyPicture,
	"librosa.load": wavFile, "soundfile.read": wavFile, "wavfile.read": wavFile, "wave.open": wavFile,
}

// currentReader returns the format that the call in progress reads, or "".
func (s *Supply) currentReader() format {
	if c := s.current(); c != nil {
		return formatReadBy(c.Callee)
	}
	return s.wrappedReader
}

func formatReadBy(function python.Value) format {
	name := "." + python.PublicName(function)
	for reader, f := range pythonReaders {
		if strings.HasSuffix(name, "."+reader) {
			return f
		}
	}
	return ""
}

func (s *Supply) askAsCurrentReader(b blob) {
	if f := s.currentReader(); f != "" {
		s.ask(b, encoding{format: f})
	}
}
