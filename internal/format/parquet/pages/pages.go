// Package pages is the contract between the reader of Parquet files and the library that decodes their parts.
// In the page the library is in a WebAssembly module of its own, so all of this is plain data.
package pages

import "errors"

// A Decoder decodes the parts of a file. It keeps nothing between calls, and does not panic.
type Decoder interface {
	// Footer decodes a file's metadata. If that is cut short or damaged, it returns the start of it.
	Footer(data []byte) (*Footer, error)
	// Header decodes the header at the start of data. It returns nil if data ends inside it.
	Header(data []byte) (*Header, error)
	// Page decodes a page from the bytes after its header. If the page IsSplittable, those may be only the first of them.
	Page(request Request, data []byte) (*Page, error)
}

// InUse decodes the parts of every file. Each program sets it as it starts: the CLI by importing package library, and the page to
// calls of wasm/parquet. The packages that run scripts so stay free of the library, one of whose dependencies links net/http.
var InUse Decoder = Call(func(_, _ []byte) ([]byte, [][]byte, error) {
	return nil, nil, errors.New("this program has no Parquet decoder")
})

// Error is a Decoder's verdict on the data. Any other error is about the decoder itself.
type Error struct {
	Cause       string
	Unsupported bool
}

func (e *Error) Error() string { return e.Cause }

// Limits on one page.
const (
	MaxSize   = 1 << 30
	MaxValues = 1 << 27
)

// Physical is the way in which values are stored, by Parquet's own numbers.
type Physical int

// The physical types.
const (
	Boolean Physical = iota
	Int32
	Int64
	Int96
	Float
	Double
	ByteArray
	FixedArray
)

// Footer is a file's metadata.
type Footer struct {
	Schema   []Element
	Groups   []Group
	Metadata map[string]string
	// IsPartial is set if the rest could not be decoded.
	IsPartial bool
}

// Element is a node of the schema, which lists them depth first.
type Element struct {
	Name                   string
	IsLeaf                 bool
	Children               int
	IsOptional, IsRepeated bool
	Physical               Physical
	Length                 int // of a FixedArray
	// Logical is one of the constants below, or empty.
	Logical string
	// Scale is the number of decimals of a Decimal, and of the seconds of a Time or a Timestamp.
	Scale int
	// Bits is the width of a Signed or Unsigned integer.
	Bits  int
	IsUTC bool
}

// The logical types that change how values are read.
const (
	List       = "list"
	Map        = "map"
	String     = "string"
	Signed     = "int"
	Unsigned   = "uint"
	Half       = "float16"
	Decimal    = "decimal"
	Date       = "date"
	Time       = "time"
	Timestamp  = "timestamp"
	UUID       = "UUID"
	AlwaysNull = "null"
)

// Group is a row group, with a chunk for each leaf of the schema.
type Group struct {
	Rows   int64
	Chunks []Chunk
}

// Chunk is the pages of one column in one row group.
type Chunk struct {
	Start, Size, Inflated, Values int64
	Codec                         int
	// HasNoNulls is set if the statistics say so.
	HasNoNulls bool `json:",omitempty"`
	// Unsupported names what keeps it from being read, or is empty.
	Unsupported string `json:",omitempty"`
}

// Kind is a kind of page.
type Kind int

// The kinds, by Parquet's own numbers.
const (
	DataV1 Kind = iota
	Index
	Dictionary
	DataV2
)

// Header is the header of a page.
type Header struct {
	Kind Kind
	// Size is that of the header itself. Stored and Inflated are those of the page after it.
	Size, Stored, Inflated int
	// Values counts nulls too. Rows is known only for DataV2.
	Values, Rows int
	Encoding     int
	Checksum     uint32
	// Repetitions and Definitions are the encodings of the levels for DataV1, and their sizes for DataV2.
	Repetitions, Definitions int
	IsUncompressed           bool
	// IsPlain is set if the values follow one another, so that the first can be read without the last.
	IsPlain bool
}

// Request is what it takes to decode a page.
type Request struct {
	Header
	Codec                        int
	Physical                     Physical
	Length                       int
	MaxRepetition, MaxDefinition int
}

// The codecs of Hadoop and of plain LZ4, whose blocks can only be decoded whole.
const (
	hadoopLZ4 = 5
	rawLZ4    = 7
)

// IsSplittable reports whether the start of the page gives its first values.
func (r *Request) IsSplittable() bool {
	return r.IsPlain && r.Physical != Boolean && r.Codec != hadoopLZ4 && r.Codec != rawLZ4
}

// Width returns the size of a value in Page.Data, or 0 for a ByteArray.
func (r *Request) Width() int {
	return [...]int{Boolean: 1, Int32: 4, Int64: 8, Int96: 12, Float: 4, Double: 8, ByteArray: 0, FixedArray: r.Length}[r.Physical]
}

// Page is a decoded page, or the start of one.
type Page struct {
	// HasLevels is false if too little of the page was given to decode anything.
	HasLevels bool
	// Count is the number of values in Data. Nulls have none.
	Count int
	// HasIndices is set if Data has places in the dictionary, of four bytes each.
	HasIndices bool

	// Repetitions and Definitions have a level for each value and null, or are empty if all are 0.
	Repetitions, Definitions []byte `json:"-"`
	// Data has the values, little-endian. For a ByteArray, Spans has the start and the end of each in Data, in four bytes each.
	Data, Spans []byte `json:"-"`
}

// Buffers lists the parts of the page that travel beside its JSON.
func (p *Page) Buffers() []*[]byte {
	return []*[]byte{&p.Repetitions, &p.Definitions, &p.Data, &p.Spans}
}
