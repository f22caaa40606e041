package library

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

var little = binary.LittleEndian

// decodeValues gives a page up to count values.
func decodeValues(r *pages.Request, page *pages.Page, data []byte, count int) (err error) {
	width := r.Width()
	switch encoding := format.Encoding(r.Encoding); {
	case encoding == format.PlainDictionary || encoding == format.RLEDictionary: //nolint:staticcheck // Old files have it.
		page.HasIndices, width = true, 4
		page.Data, err = decodeRuns(data[1:], int(data[0]), count)
	case encoding == format.Plain && r.Physical == pages.Boolean:
		page.Data = unpackBits(data, count)
	case encoding == format.RLE && r.Physical == pages.Boolean:
		page.Data, _, err = cutLevels(data, encoding, 1, count)
	case encoding == format.Plain && r.Physical == pages.ByteArray:
		page.Data, page.Spans = data, findPlainArrays(data, count)
	case encoding == format.Plain:
		page.Data = data
	case encoding == format.ByteStreamSplit && width > 0:
		page.Data, err = new(bytestreamsplit.Encoding).DecodeFixedLenByteArray(nil, data, width)
	case encoding == format.DeltaBinaryPacked && (r.Physical == pages.Int32 || r.Physical == pages.Int64):
		page.Data, err = decodeDeltas(data, r.Physical, count)
	case (encoding == format.DeltaLengthByteArray || encoding == format.DeltaByteArray) && r.Physical >= pages.ByteArray:
		err = decodeDeltaArrays(page, data, encoding == format.DeltaByteArray, count)
	default:
		return unsupported("the encoding %v (number %d) for this type", encoding, r.Encoding)
	}
	page.Count = len(page.Spans) / 8
	if width > 0 {
		page.Count = min(len(page.Data)/width, count)
	}
	return err
}

func decodeRuns(data []byte, width, count int) ([]byte, error) {
	if width == 0 {
		return make([]byte, 4*count), nil
	}
	data, err := neededRuns(data, width, count)
	if err != nil {
		return nil, err
	}
	values, err := (&rle.Encoding{BitWidth: width}).DecodeInt32(make([]int32, 0, count+8), data)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, little, values)
}

func unpackBits(data []byte, count int) []byte {
	values := make([]byte, min(count, 8*len(data)))
	for i := range values {
		values[i] = data[i/8] >> (i % 8) & 1
	}
	return values
}

// findPlainArrays returns the spans of the values that data holds whole. Each follows its length.
func findPlainArrays(data []byte, count int) []byte {
	const prefix = 4
	spans := make([]byte, 0, 8*min(count, len(data)/prefix))
	for at := 0; len(spans) < 8*count && at+prefix <= len(data); {
		start := at + prefix
		at = start + int(little.Uint32(data[at:]))
		if at <= len(data) {
			spans = little.AppendUint32(little.AppendUint32(spans, uint32(start)), uint32(at))
		}
	}
	return spans
}

// measureDeltas checks the counts in a run of deltas, since the library allocates for them, and returns the run's size.
func measureDeltas(data []byte, count int) (size int, err error) {
	const maxBlock = 1 << 16
	next := func() int {
		value, n := binary.Uvarint(data[min(size, len(data)):])
		if n <= 0 {
			err = damaged("it ends inside its deltas")
		}
		size += max(n, 0)
		return int(min(value, pages.MaxSize))
	}
	block, parts, total := next(), next(), next()
	next()
	if err != nil || block > maxBlock || parts == 0 || block < parts || total > count {
		return 0, damaged("its deltas do not start as they should")
	}
	for left := total - 1; left > 0 && err == nil; {
		next()
		widths := data[size : size+parts]
		size += parts
		for i := 0; i < parts && left > 0; i++ {
			size += block / parts * int(widths[i]) / 8
			left -= block / parts
		}
	}
	return size, err
}

func decodeDeltas(data []byte, physical pages.Physical, count int) ([]byte, error) {
	_, err := measureDeltas(data, count)
	if err != nil {
		return nil, err
	}
	var values any
	if physical == pages.Int32 {
		values, err = new(delta.BinaryPackedEncoding).DecodeInt32(nil, data)
	} else {
		values, err = new(delta.BinaryPackedEncoding).DecodeInt64(nil, data)
	}
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, little, values)
}

func decodeDeltaArrays(page *pages.Page, data []byte, hasPrefixes bool, count int) error {
	data = slices.Clip(data)
	size, err := measureDeltas(data, count)
	if err == nil && hasPrefixes {
		err = checkPrefixes(data, size, count)
	}
	if err != nil {
		return err
	}
	var offsets []uint32
	if hasPrefixes {
		page.Data, offsets, err = new(delta.ByteArrayEncoding).DecodeByteArray(nil, data, nil)
	} else {
		page.Data, offsets, err = new(delta.LengthByteArrayEncoding).DecodeByteArray(nil, data, nil)
	}
	for i := 1; i < len(offsets) && err == nil; i++ {
		if offsets[i] < offsets[i-1] || int(offsets[i]) > len(page.Data) {
			return damaged("its values reach past its end")
		}
		page.Spans = little.AppendUint32(little.AppendUint32(page.Spans, offsets[i-1]), offsets[i])
	}
	return err
}

// checkPrefixes checks the lengths that values share with the one before, and the lengths of their rests, which start at size.
func checkPrefixes(data []byte, size, count int) error {
	total := 0
	for _, run := range [][]byte{data[:size], data[size:]} {
		lengths, err := decodeDeltas(run, pages.Int32, count)
		if err != nil {
			return err
		}
		for length := range slices.Chunk(lengths, 4) {
			total += int(little.Uint32(length))
		}
	}
	if total > pages.MaxSize {
		return damaged("its values would take %d bytes; the limit for a page is %d GiB", total, pages.MaxSize>>30)
	}
	return nil
}
