package media

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode"
	"unicode/utf8"
)

// Format is a file format, by the name that JSON output uses.
type Format string

// The formats that several packages name. Any other codec declares its Format in its own package.
const (
	TFRecord    Format = "tfrecord"
	PNG         Format = "png"
	JPEG        Format = "jpeg"
	GIF         Format = "gif"
	BMP         Format = "bmp"
	WebP        Format = "webp"
	NPY         Format = "npy"
	NPZ         Format = "npz"
	TensorProto Format = "tensorproto"
	CSV         Format = "csv"
	JSONLines   Format = "jsonl"
	Parquet     Format = "parquet"
)

// Formats that are recognised but not read. The table of signatures has more.
const (
	Unknown Format = "unknown"
	Text    Format = "text"
	JSON    Format = "json"
	HTML    Format = "html"
	XML     Format = "xml"
	Zip     Format = "zip"
	Gzip    Format = "gzip"
)

// Profile is the format of a stored profile, which holds statistics and no records.
const Profile Format = "profile"

// ProfileSignature starts a stored profile. As in PNG, it shows if the file was copied as text.
const ProfileSignature = "\x89tensorloupe profile\r\n\x1a\n"

// SniffSize is how much of a file's start Sniff needs. Only some sounds need more: see SniffFile.
const SniffSize = 512

type signature struct {
	format      Format
	description string
	offset      int
	magic       string // empty where Sniff needs more than a comparison
}

// signatures names the formats that have no codec, so that a message can say what a file really is.
var signatures = [...]signature{
	{Zip, "zip archive", 0, "PK\x03\x04"},
	{Zip, "zip archive", 0, "PK\x05\x06"},
	{Profile, "tensorloupe profile", 0, ProfileSignature},
	{Gzip, "gzip file", 0, "\x1f\x8b\x08"},
	{"git-lfs", "Git LFS pointer (`git lfs pull` fetches the real file)", 0, "version https://git-lfs"},
	{"git-annex", "git-annex pointer (`git annex get` fetches the real file)", 0, "/annex/objects/"},
	{Parquet, "Parquet file", 0, "PAR1\x15"},
	{"arrow", "Apache Arrow file", 0, "ARROW1\x00"},
	{"avro", "Avro file", 0, "Obj\x01"},
	{"hdf5", "HDF5 file", 0, "\x89HDF\r\n\x1a\n"},
	{"sqlite", "SQLite database", 0, "SQLite format 3\x00"},
	{"riegeli", "Riegeli or ArrayRecord file", 0, "\x83\xaf\x70\xd1\x0d\x88\x4a\x3f"},
	{"zstd", "Zstandard file", 0, "\x28\xb5\x2f\xfd"},
	{"xz", "xz file", 0, "\xfd7zXZ\x00"},
	{"bzip2", "bzip2 file", 4, "1AY&SY"},
	{"7z", "7-Zip archive", 0, "7z\xbc\xaf\x27\x1c"},
	{"tar", "tar archive", 257, "ustar"},
	{"pdf", "PDF document", 0, "%PDF-"},
	{"dicom", "DICOM image", 128, "DICM"},
	{"mp4", "MP4, HEIF or AVIF file", 3, "\x18ftyp"},
	{"mp4", "MP4, HEIF or AVIF file", 3, "\x1cftyp"},
	{"mp4", "MP4, HEIF or AVIF file", 3, "\x20ftyp"},
	{"pickle", "Python pickle", 0, "\x80\x04\x95"},
	{"pickle", "Python pickle", 0, "\x80\x05\x95"},
	{format: TFRecord, description: "TFRecord file"},
	{format: CSV, description: "CSV file"},
	{format: JSONLines, description: "JSON Lines file"},
	{format: "webdataset", description: "WebDataset tar"},
	{format: NPZ, description: "npz archive"},
	{format: Text, description: "text file"},
	{format: JSON, description: "JSON file"},
	{format: HTML, description: "HTML page (perhaps the error page of a failed download)"},
	{format: XML, description: "XML document"},
}

// Description names the format for people, as in "PNG image".
func (f Format) Description() string {
	if codec := f.Codec(); codec != nil {
		return codec.Description
	}
	for _, s := range signatures {
		if s.format == f {
			return s.description
		}
	}
	return "binary file of unknown format"
}

// Sniff names the format that starts with head. It never answers TFRecord or
// TensorProto, which have no signature: only their readers can tell.
func Sniff(head []byte) Format {
	for _, codec := range codecs {
		if codec.Sniff != nil && codec.Sniff(head) {
			return codec.Format
		}
	}
	head = head[:min(len(head), SniffSize)]
	for i := range signatures {
		if s := &signatures[i]; s.magic != "" && HasAt(head, s.offset, s.magic) {
			if s.format == Zip && startsNPZ(head) {
				return NPZ
			}
			return s.format
		}
	}
	if len(head) > 0 && IsText(head, len(head) == SniffSize) {
		return sniffText(head)
	}
	return Unknown
}

// SniffFile is Sniff for a file whose name promises a format, or Unknown. It reads on where the head
// is not enough: past an ID3 tag, and into the frames of what may be an MP3 without one.
func SniffFile(file io.ReaderAt, head []byte, promised Format) Format {
	format := Sniff(head)
	if tag := ID3Size(head); tag > 0 || format == Unknown && HasAt(head, 0, "\xff") {
		more := make([]byte, 16*SniffSize)
		n, _ := file.ReadAt(more, int64(tag)) // Opening the file will report an error.
		if behind := Sniff(more[:n]); behind.Holds() == Sound {
			return behind
		}
	}
	if codec := promised.Codec(); format == Unknown && len(head) > 0 && codec != nil && codec.StartsAnywhere {
		return promised
	}
	return format
}

// HasAt reports whether b has a signature at an offset.
func HasAt(b []byte, offset int, magic string) bool {
	return len(b) >= offset+len(magic) && string(b[offset:offset+len(magic)]) == magic
}

// startsNPZ looks at the name of a zip archive's first member.
func startsNPZ(head []byte) bool {
	const nameLengthAt, nameAt = 26, 30
	return len(head) > nameAt &&
		HasAt(head, nameAt+int(binary.LittleEndian.Uint16(head[nameLengthAt:]))-len(".npy"), ".npy")
}

func sniffText(head []byte) Format {
	start := bytes.ToLower(bytes.TrimLeft(head, "\ufeff \t\r\n"))
	switch {
	case HasAt(start, 0, "<!doctype html") || HasAt(start, 0, "<html"):
		return HTML
	case HasAt(start, 0, "<?xml"):
		return XML
	case HasAt(start, 0, "{") || HasAt(start, 0, "[{"):
		return JSON
	}
	return Text
}

// IsLFSPointer reports whether a file's first bytes are the text that Git keeps in place of a large file.
func IsLFSPointer(head []byte) bool {
	return bytes.HasPrefix(head, []byte("version https://git-lfs"))
}

// IsText reports whether b is UTF-8 without control characters, other than
// tabs and line ends. If b is cut from more, its last character may be partial.
func IsText(b []byte, cut bool) bool {
	for len(b) > 0 {
		r, size := utf8.DecodeRune(b)
		if r == utf8.RuneError && size == 1 {
			return cut && !utf8.FullRune(b)
		}
		if unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' {
			return false
		}
		b = b[size:]
	}
	return true
}
