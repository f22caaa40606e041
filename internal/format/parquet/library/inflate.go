package library

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// maxBlockRatio is more than Snappy and LZ4 can compress anything by.
const maxBlockRatio = 256

var zstdDecoders = sync.Pool{New: func() any {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(pages.MaxSize)) // The options are valid.
	return decoder
}}

// inflate decompresses data to size bytes. If data is only the start of what was compressed, it returns as much as that gives.
func inflate(codec format.CompressionCodec, data []byte, size int, isWhole bool) (inflated []byte, err error) {
	switch {
	case codec == format.Uncompressed:
		return data, nil
	case size == 0 || len(data) == 0 && !isWhole:
		return nil, nil
	case codec == format.Snappy && !isWhole:
		return snappy.Decode(nil, wholeElements(data))
	case codec == format.Snappy:
		stated, _ := snappy.DecodedLen(data)
		if stated != size || size/maxBlockRatio > len(data) {
			return nil, damaged("its Snappy data is not of the stated size")
		}
		return snappy.Decode(nil, data)
	case codec == format.Lz4 || codec == format.Lz4Raw:
		return inflateLZ4(data, size, codec == format.Lz4)
	}
	var stream io.Reader
	switch codec {
	case format.Gzip:
		stream, err = gzip.NewReader(bytes.NewReader(data))
	case format.Brotli:
		stream = brotli.NewReader(bytes.NewReader(data))
	case format.Zstd:
		decoder := zstdDecoders.Get().(*zstd.Decoder)
		defer zstdDecoders.Put(decoder)
		stream, err = decoder, decoder.Reset(bytes.NewReader(data))
	default:
		return nil, unsupported("the codec %v", codec)
	}
	if err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(make([]byte, 0, min(size, 16*len(data))+bytes.MinRead))
	_, err = out.ReadFrom(io.LimitReader(stream, int64(size)+1))
	if !isWhole { // An error is expected where the data ends. Any other shows once the page is read whole.
		return out.Bytes(), nil
	}
	if err == nil && out.Len() != size {
		err = damaged("it inflates to another size than the %d bytes that it states", size)
	}
	return out.Bytes(), err
}

// wholeElements turns the start of a Snappy block into a valid block: it shortens a literal that is cut, drops any other
// such element, and restates the size.
func wholeElements(data []byte) []byte {
	const longestTag, longLiteral = 5, 60
	_, start := binary.Uvarint(data)
	start = max(start, 0)
	at, size := start, 0
	var literal []byte
	for at+longestTag <= len(data) {
		tag := int(data[at])
		stored, gives := 0, 1+tag>>2
		switch tag & 3 {
		case 0:
			extra := max(tag>>2-longLiteral+1, 0)
			if extra > 0 {
				gives = 1 + int(binary.LittleEndian.Uint32(data[at+1:])&(1<<(8*extra)-1))
			}
			stored = 1 + extra + gives
		case 1:
			stored, gives = 2, 4+tag>>2&7
		case 2:
			stored = 3
		default:
			stored = longestTag
		}
		if at+stored > len(data) { // Only a literal is that long.
			literal = data[at+stored-gives:]
			break
		}
		at += stored
		size += gives
	}
	block := append(binary.AppendUvarint(nil, uint64(size+len(literal))), data[start:at]...)
	if len(literal) == 0 {
		return block
	}
	const longestLiteralTag = 63 << 2
	return append(binary.LittleEndian.AppendUint32(append(block, longestLiteralTag), uint32(len(literal)-1)), literal...)
}

// inflateLZ4 reads one block. Under the older codec's number, Hadoop frames its blocks and other writers do not.
func inflateLZ4(data []byte, size int, mayBeFramed bool) ([]byte, error) {
	if size/maxBlockRatio > len(data) {
		return nil, damaged("its LZ4 data is not of the stated size")
	}
	out := make([]byte, size)
	if mayBeFramed && inflateHadoop(out, data) {
		return out, nil
	}
	n, err := lz4.UncompressBlock(data, out)
	if err != nil || n != size {
		return nil, damaged("its LZ4 data cannot be inflated")
	}
	return out, nil
}

// inflateHadoop reads blocks that each start with their inflated and their stored size, and reports whether they fill out.
func inflateHadoop(out, data []byte) bool {
	const frameSize = 8
	for len(data) >= frameSize {
		size, stored := int(binary.BigEndian.Uint32(data)), int(binary.BigEndian.Uint32(data[4:]))
		data = data[frameSize:]
		if size > len(out) || stored > len(data) {
			return false
		}
		n, err := lz4.UncompressBlock(data[:stored], out[:size])
		if err != nil || n != size {
			return false
		}
		out, data = out[size:], data[stored:]
	}
	return len(out) == 0 && len(data) == 0
}
