package standin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/samples"
	"github.com/tensorloupe/tensorloupe/internal/format/npy"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/format/tensorproto"
	"github.com/tensorloupe/tensorloupe/internal/format/wav"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
)

// A blob is made-up bytes: a file, a record, or a string inside a record.
type blob struct {
	key, name string // of its stand-in, in the plan and for the user
	source    string // what the user can bind files to, if anything
	// hint has the words that say what it holds, and extension is that of its file.
	hint, extension string
	number          int
	// fallback is the format that its reader suggests. It holds until a decoder asks for another.
	fallback format
}

// A format is a way of storing an example as bytes. Its value is what the user is told.
type format string

const (
	jpegFile          format = "JPEG"
	pngFile           format = "PNG"
	wavFile           format = "WAV"
	npyFile           format = "NPY"
	rawBytes          format = "raw bytes"
	serializedTensor  format = "serialized tensors"
	serializedExample format = "Examples"
	vocFile           format = "Pascal VOC annotations"
	plainText         format = "text"
	textLine          format = "lines of text"
	delimitedLine     format = "lines of fields"
)

// An encoding is what a decoder needs of its bytes.
type encoding struct {
	format format
	dtype  tensor.DType // of raw bytes, or of a serialized tensor
	// features are those of an Example, or the fields of a line.
	features  []feature
	delimiter string
}

var extensions = map[format]string{
	jpegFile: ".jpg .jpeg", pngFile: ".png .bmp .gif .tif .tiff", wavFile: ".wav .flac .mp3 .ogg", npyFile: ".npy",
	serializedExample: ".tfrecord .tfrecords .tfrec .record .tfr",
}

func formatByExtension(extension string) format {
	for f, list := range extensions {
		if slices.Contains(strings.Fields(list), strings.ToLower(extension)) {
			return f
		}
	}
	return ""
}

func (s *Supply) extensionOf(b blob) string {
	switch f := s.encodingOf(b).format; {
	case extensions[f] != "":
		return strings.Fields(extensions[f])[0]
	case f == rawBytes || f == serializedTensor:
		return ".bin"
	}
	return ".txt"
}

// contentByName returns the kind of data that a file or encoded bytes hold, to judge by their name.
func contentByName(name string) Kind {
	for _, entry := range kindWords {
		if entry.kind != Path && entry.kind != Encoded && hasWord(name, entry.words) {
			return entry.kind
		}
	}
	return ""
}

// encodingOf returns what a decoder has asked of a blob, or else the likeliest encoding.
func (s *Supply) encodingOf(b blob) encoding {
	if asked, known := s.plan.encodings[b.key]; known {
		return asked
	}
	byName := map[Kind]format{Mask: pngFile, Audio: wavFile, Spectrogram: npyFile, Text: plainText}[contentByName(b.hint)]
	if hasWord(b.hint, "tfrecord tfrec record example proto serialized shard") {
		byName = serializedExample
	}
	if slices.Contains([]string{".txt", ".csv", ".tsv", ".json"}, b.extension) {
		byName = plainText
	}
	if b.extension == ".xml" {
		byName = vocFile
	}
	return encoding{format: cmp.Or(b.fallback, formatByExtension(b.extension), byName, jpegFile)}
}

// ask makes the blobs of a stand-in take the encoding that a decoder needs.
func (s *Supply) ask(b blob, asked encoding) {
	have := s.encodingOf(b)
	if have.isPicture() && asked.format == anyPicture {
		asked.format = have.format
	}
	if asked.format == anyPicture {
		asked.format = jpegFile
	}
	if have.format == serializedExample && asked.format == serializedExample {
		asked.features = unionOf(have.features, asked.features)
	}
	isSame := have.format == asked.format && have.dtype == asked.dtype && have.delimiter == asked.delimiter && len(have.features) == len(asked.features)
	s.plan.encodings[b.key] = asked
	if isSame {
		return
	}
	if have.format != asked.format && (!have.isPicture() || !asked.isPicture()) {
		delete(s.plan.forms, b.key)
	}
	for other := range s.contents {
		if other.key == b.key {
			delete(s.contents, other)
		}
	}
}

// anyPicture is what a decoder asks for that takes every format of image.
const anyPicture format = "any picture"

func (e encoding) isPicture() bool { return e.format == jpegFile || e.format == pngFile }

// contentOf returns a blob's bytes, and remembers whose they are.
func (s *Supply) contentOf(b blob) string {
	s.uses++
	s.hasMadeUpData = true
	b.number %= samples.Variants
	content, made := s.contents[b]
	if !made {
		content = s.encode(b, s.encodingOf(b))
		s.contents[b] = content
		s.blobs[content] = append(s.blobs[content], b)
	}
	return content
}

func (s *Supply) encode(b blob, as encoding) string {
	entry := StandIn{Name: b.name, What: string(as.format), Source: b.source}
	switch as.format {
	case serializedExample:
		s.note(entry)
		return s.example(b, as.features)
	case delimitedLine:
		s.note(entry)
		return s.line(b, as)
	case vocFile:
		s.note(entry)
		return s.annotation(b)
	case textLine, plainText:
		if b.source != "" {
			s.note(entry)
		}
		return s.text(b)
	}
	form, isStated := s.formFor(b.key, b.name, func() Form { return contentForm(b.hint, as) })
	if as.dtype != tensor.Invalid {
		form = form.withDType(as.dtype)
	}
	entry.What, entry.Form, entry.Stated = describe(form)+" as "+string(as.format), form.String(), isStated
	s.note(entry)
	if form.isContainer() {
		tensor.Fail("one file cannot hold %s", form)
	}
	// Many stand-ins, and all the runs of a script, have the same few examples.
	key := fmt.Sprint(form.Kind, form, as.format, b.number)
	if s.plan.encoded[key] == "" {
		data, err := encodeValues(example(form, b.number), as.format)
		tf.Check(err)
		s.plan.encoded[key] = string(data)
	}
	return s.plan.encoded[key]
}

// contentForm guesses what bytes in an encoding hold.
func contentForm(hint string, as encoding) Form {
	kind := contentByName(hint)
	switch {
	case as.format == wavFile:
		return usual(Audio)
	case as.isPicture() && (kind == Mask || kind == Label && !strings.Contains(hint, "/")):
		return usual(Mask)
	case as.isPicture() && hasWord(hint, "lr lowres"): // Super-resolution usually enlarges four times.
		return usual(Image).withDType(tensor.Uint8).withShape(side/4, side/4, 3)
	case as.isPicture(), kind == "" && as.dtype == tensor.Uint8:
		return usual(Image).withDType(tensor.Uint8)
	case kind == "" || kind == Text:
		return usual(Numbers)
	}
	return usual(kind)
}

func encodeValues(values *tensor.Tensor, f format) ([]byte, error) {
	const quality = 92
	if (f == jpegFile || f == pngFile) && values.Rank() == 2 || f == wavFile && values.Rank() == 1 {
		values = values.Reshape(append(values.Shape(), 1)...)
	}
	switch f {
	case jpegFile:
		return picture.EncodeJPEG(tensor.Cast(values, tensor.Uint8), quality)
	case pngFile:
		return picture.EncodePNG(tensor.Cast(values, tensor.Uint8))
	case wavFile:
		return wav.Encode(tensor.Cast(values, tensor.Float32), samples.SampleRate)
	case npyFile:
		return npy.Encode(values)
	case serializedTensor:
		return tensorproto.Encode(values)
	}
	return values.Bytes(), nil
}

// text returns a blob's content where nothing decodes it.
func (s *Supply) text(b blob) string {
	switch kind := formByName(b.hint).Kind; {
	case b.source != "" && s.plan.isNumeric:
		return s.line(b, encoding{features: splitFields(" "), delimiter: " "})
	case b.source != "":
		return samples.Sentence(b.number)
	case hasWord(b.hint, "format"):
		return "jpeg"
	case s.plan.isNumeric:
		return strconv.Itoa(b.number % samples.Classes)
	case kind == Path || hasWord(b.hint, "name id key") && !hasWord(b.hint, "class label"):
		return s.stem(b.number) + ".jpg"
	case kind == Label:
		return samples.ClassName(b.number)
	}
	return samples.Sentence(b.number)
}

// annotation returns a Pascal VOC file with one box, which is what XML beside a pipeline mostly is.
func (s *Supply) annotation(b blob) string {
	const voc = "<annotation><folder>images</folder><filename>%s.jpg</filename>" +
		"<size><width>%d</width><height>%[2]d</height><depth>3</depth></size><segmented>0</segmented>" +
		"<object><name>%s</name><pose>Unspecified</pose><truncated>0</truncated><difficult>0</difficult>" +
		"<bndbox><xmin>%d</xmin><ymin>%[4]d</ymin><xmax>%d</xmax><ymax>%[5]d</ymax></bndbox></object></annotation>"
	return fmt.Sprintf(voc, s.stem(b.number), side, s.className(b.number), side/4, 3*side/4)
}
