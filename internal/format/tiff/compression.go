package tiff

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/jpeg"
)

// The compressions that other code names.
const (
	uncompressed    = 1
	fax3            = 3
	fax4            = 4
	oldJPEG         = 6
	jpegCompression = 7
)

var compressionNames = map[int]string{
	uncompressed: "uncompressed", 2: "CCITT run-length", fax3: "CCITT group 3", fax4: "CCITT group 4", 5: "LZW", oldJPEG: "old-style JPEG",
	jpegCompression: "JPEG", 8: "deflate", 32946: "deflate", 32773: "PackBits", 33003: "JPEG 2000", 33005: "JPEG 2000", 34712: "JPEG 2000",
	34887: "LERC", 34925: "LZMA", 34933: "PNG", 50000: "Zstandard", 50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
}

func compressionName(number int) string {
	return cmp.Or(compressionNames[number], fmt.Sprintf("type %d", number))
}

// decompressors fill out with the first rows of a chunk.
var decompressors = map[int]func(p *Page, data, out []byte) error{
	uncompressed: fromPlain, fax3: fromFax, fax4: fromFax, 5: fromLZW, jpegCompression: fromJPEG,
	8: fromDeflate, 32946: fromDeflate, 32773: fromPackBits, 50000: fromZstandard,
}

func fill(out []byte, r io.Reader) error {
	_, err := io.ReadFull(r, out)
	return err
}

func fromPlain(_ *Page, data, out []byte) error { return fill(out, bytes.NewReader(data)) }

func fromLZW(_ *Page, data, out []byte) error {
	if len(data) > 1 && data[0] == 0 && data[1]&1 == 1 {
		return Format.Unsupported("the LZW compression of TIFF 5")
	}
	return fill(out, lzw.NewReader(bytes.NewReader(data), lzw.MSB, 8))
}

func fromDeflate(_ *Page, data, out []byte) error {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return fill(out, r)
}

func fromFax(p *Page, data, out []byte) error {
	group := ccitt.Group4
	if p.compression == fax3 {
		group = ccitt.Group3
	}
	// Inverted, a black run is ones, as TIFF stores it.
	r := ccitt.NewReader(bytes.NewReader(data), ccitt.MSB, group, p.chunkWidth, len(out)/p.chunkRowSize(), &ccitt.Options{Invert: true})
	return fill(out, r)
}

func fromPackBits(_ *Page, data, out []byte) error {
	for len(out) > 0 {
		if len(data) < 2 {
			return io.ErrUnexpectedEOF
		}
		switch code := int(int8(data[0])); {
		case code >= 0:
			run := data[1:min(code+2, len(data))]
			out = out[copy(out, run):]
			data = data[1+len(run):]
		case code == -128:
			data = data[1:]
		default:
			count := min(1-code, len(out))
			for i := range count {
				out[i] = data[1]
			}
			out = out[count:]
			data = data[2:]
		}
	}
	return nil
}

// fromJPEG makes a whole JPEG file of a chunk. The page holds its tables and its colour space.
func fromJPEG(p *Page, data, out []byte) error {
	const markerSize = 2
	if len(data) < markerSize {
		return io.ErrUnexpectedEOF
	}
	start := []byte("\xff\xd8\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00")
	if p.isYCbCr {
		start[len(start)-1] = 1
	}
	var tables []byte
	if len(p.jpegTables) > 2*markerSize {
		tables = p.jpegTables[markerSize : len(p.jpegTables)-markerSize]
	}
	file := slices.Concat(start, tables, data[markerSize:])
	header, err := jpeg.ReadHeader(file)
	if err != nil {
		return err
	}
	rowSize := p.chunkRowSize()
	if header.Width != p.chunkWidth || header.Height < len(out)/rowSize || header.Height > p.chunkHeight+16 || header.Channels != p.chunkSamples() {
		return fmt.Errorf("its JPEG is %d x %d with %d channels", header.Width, header.Height, header.Channels)
	}
	pixels, err := jpeg.Decode(file, jpeg.Options{AccurateDCT: true})
	if err == nil {
		copy(out, tensor.Data[uint8](pixels))
	}
	return err
}
