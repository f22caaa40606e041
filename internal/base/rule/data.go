package rule

import "github.com/tensorloupe/tensorloupe/internal/base/finding"

// These rules are for failures on an element of the data. Most are explained by a cause that has the details.
var (
	WrongCompression = declare(Rule{
		ID:       "wrong-compression",
		Severity: finding.Error,
		Summary:  "A file is read with the wrong `compression_type`",
	})
	MissingFeature = declare(Rule{
		ID:       "missing-feature",
		Severity: finding.Error,
		Summary:  "A record lacks a required feature. The finding lists the record's keys, and suggests the nearest one.",
	})
	WrongFeatureLength = declare(Rule{
		ID:       "wrong-feature-length",
		Severity: finding.Error,
		Summary:  "A feature has more or fewer values than its spec asks for",
	})
	WrongFeatureDType = declare(Rule{
		ID:       "wrong-feature-dtype",
		Severity: finding.Error,
		Summary:  "A feature is stored with another dtype than its spec asks for",
	})
	WrongStoredDType = declare(Rule{
		ID:       "wrong-stored-dtype",
		Severity: finding.Error,
		Summary:  "`parse_tensor` asks for another dtype than the tensor was serialized with",
	})
	WrongTout = declare(Rule{
		ID:       "wrong-tout",
		Severity: finding.Error,
		Summary:  "A wrapped function's results do not match its `Tout`",
		Why: "The wrapped function's results must be just those that Tout lists, and NumPy makes float64 and int64 unless told " +
			"otherwise. " +
			"Change Tout, or convert the results inside the function.",
	})
	WAVNot16Bit = declare(Rule{
		ID:       "wav-not-16-bit",
		Severity: finding.Error,
		Summary:  "`decode_wav` is given audio that is not a WAV of 16-bit PCM, such as FLAC or MP3. The finding names the file.",
	})
	WrongAudioDecoder = declare(Rule{
		ID:       "wrong-audio-decoder",
		Severity: finding.Error,
		Summary:  "`tfio.audio.decode_flac` is given another format, or a `dtype` that is not the file's.",
	})
	NotAPicture = declare(Rule{
		ID:       "not-a-picture",
		Severity: finding.Error,
		Summary:  "An image decoder is given bytes that are not an image. The finding shows how they begin.",
	})
	PathDecoded = declare(Rule{
		ID:       "path-decoded",
		Severity: finding.Error,
		Summary:  "An image decoder is given a file's name instead of its content",
	})
	CastOfString = declare(Rule{
		ID:       "cast-of-string",
		Severity: finding.Error,
		Summary:  "`tf.cast` is used on a string",
		Why: "tf.cast converts between kinds of number, and does not read text. " +
			"Use tf.strings.to_number for digits, a lookup table for words, or a decoder for bytes.",
	})
	ArrayOfObjects = declare(Rule{
		ID:       "array-of-objects",
		Severity: finding.Error,
		Summary:  "A table or an array that mixes types, or has gaps among its text, lists or dates, is made a tensor",
		Why: "A tensor has one dtype, but these values are Python objects: columns of several types, text with gaps, lists or dates. " +
			"Pass dict(frame) to keep the columns apart, fill gaps with fillna, join arrays with np.stack, or convert with astype.",
	})
	CSVHeader = declare(Rule{
		ID:       "csv-header",
		Severity: finding.Error,
		Summary:  "`decode_csv` is given the line of column names",
	})
	WrongSize = declare(Rule{
		ID:       "wrong-size",
		Severity: finding.Error,
		Summary:  "A reshape is off by a factor that suggests the wrong dtype or number of channels",
	})
	UnequalBatch = declare(Rule{
		ID:       "unequal-batch",
		Severity: finding.Error,
		Summary:  "Elements of different shapes are batched together, such as one grayscale image among color images",
	})
	RunTimeError = declare(Rule{
		ID:       "run-time-error",
		Severity: finding.Error,
		Summary:  "An op fails on an element for any other reason",
	})
)
