package catalog

import (
	"context"
	"io"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// A Container is one way in which files make records. Package container lists them all.
type Container struct {
	// Families returns the names of the container's formats, for listing what can be read.
	Families func() []string
	// Promises returns the format that a file's name suggests, if it is one of this container's,
	// and otherwise Unknown.
	Promises func(path string) media.Format
	// Sniff returns the format of a file's content, if it is one of this container's, and otherwise
	// Unknown.
	Sniff func(Candidate) media.Format
	// Takes reports whether the container reads this number of files of a format as one dataset.
	Takes func(format media.Format, files int) bool
	// Open returns the source of a dataset's records, and reads nothing yet. It may set
	// the dataset's Name, Pattern and MissingShards.
	Open func(*Dataset) Source
	// Starter returns Python that reads a dataset with tf.data, based on the records that the
	// schema has seen.
	Starter func(*Dataset, *Schema) string

	// Group, if set, parts files whose names differ only in their numbers into those that are shards of one dataset.
	Group func(ctx context.Context, format media.Format, files []File) [][]File

	// Sharded is set if files whose names differ only in their numbers are one dataset.
	Sharded bool
	// HasMetadata is set if files such as features.json beside the data may describe its features.
	HasMetadata bool
	// Batch is how many records a pass over the dataset asks for at once. Zero means one.
	Batch int
	// Streams is set if each file is a run of serialized records. Passes then read them
	// without allocating, and a profile can be split among several cores.
	Streams Streamer
}

// A Layout finds the datasets that files of several kinds make together, such as images and their
// annotations. It gets the files that no earlier layout took, sorted by CompareNames, and reads only
// as much as it needs to recognise them. A dataset's Files are all that it takes, and two datasets may share some.
type Layout func(ctx context.Context, files []File) []*Dataset

// Candidate is a file whose format is being identified.
type Candidate struct {
	File
	// Start holds the file's first media.SniffSize bytes, and Signature is the format that
	// media.Sniff finds in them.
	Start     []byte
	Signature media.Format
	// Promised is the format that the file's name suggests, or Unknown.
	Promised media.Format
}

// A Source gives the records of one dataset. Its methods may be called at the same time.
type Source interface {
	// Step does a few milliseconds of scanning, and reports whether the scan is done.
	Step() bool
	Progress() Progress
	// Each visits up to count records, starting at index first, for as long as visit returns true.
	// It scans no further than it must.
	Each(ctx context.Context, first, count int64, visit func(*Record) bool) error
}

// A Verifier is a Source with checksums that reading its records does not test.
type Verifier interface {
	Verify() []error
}

// A Streamer reads files that are a run of serialized records.
type Streamer interface {
	// Stream reads a file from its start. The size is Nowhere for a pipe.
	Stream(path string, content io.Reader, size int64) Stream
	// Splits reports whether a file can be read in pieces.
	Splits(File) bool
	// Resume reads a file from the zero Place, or from the Place where an earlier Stream of that
	// file ended.
	Resume(path string, content io.ReaderAt, size int64, from Place) Stream
}

// A Stream reads one file in order, and carries on past damage.
type Stream interface {
	// Next returns the next record's bytes, valid until the next call, or the next problem. At the end of the file ok is false.
	Next() (data []byte, problem *Problem, ok bool)
	// Record makes a record from the data that Next just returned. It copies the bytes, so the
	// record may be kept.
	Record(data []byte) *Record
	// End returns the place after the last record. ok is false if no stream could resume there.
	End() (place Place, ok bool)
	// BytesRead returns how much of the file has been read, which runs ahead of Next.
	BytesRead() int64
	// Compression names the file's compression, or is "none", once Next has been called.
	Compression() string
}

// Place is a position between two records of a file, given as the records and bytes before it.
type Place struct {
	Records, Bytes int64
}
