package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

var errShortLevels = &pages.Error{Cause: "it ends inside its levels"}

// Page implements pages.Decoder.
func (Decoder) Page(r pages.Request, data []byte) (_ *pages.Page, err error) {
	defer settle(&err)
	isWhole := len(data) == r.Stored
	if isWhole && r.Checksum != 0 && crc32.ChecksumIEEE(data) != r.Checksum {
		return nil, damaged("its checksum does not match")
	}
	page := &pages.Page{HasLevels: true}
	if r.Kind == pages.DataV2 {
		data, err = splitV2(&r, page, data, isWhole)
	} else {
		data, err = splitV1(&r, page, data, isWhole)
	}
	if errors.Is(err, errShortLevels) && !isWhole {
		return &pages.Page{}, nil
	} else if err != nil {
		return nil, err
	}
	count := r.Values
	if page.Definitions != nil {
		count = bytes.Count(page.Definitions, []byte{byte(r.MaxDefinition)})
	}
	if count > 0 {
		err = decodeValues(&r, page, data, count)
	}
	if err == nil && isWhole && page.Count < count {
		err = damaged("it has %d values, and states %d", page.Count, count)
	}
	return page, err
}

// splitV1 decodes the levels of a page that compresses them with its values, and returns the bytes of the values.
func splitV1(r *pages.Request, page *pages.Page, data []byte, isWhole bool) (values []byte, err error) {
	values, err = inflate(format.CompressionCodec(r.Codec), data, r.Inflated, isWhole)
	if err != nil || r.Kind == pages.Dictionary {
		return values, err
	}
	page.Repetitions, values, err = cutLevels(values, format.Encoding(r.Repetitions), r.MaxRepetition, r.Values)
	if err == nil {
		page.Definitions, values, err = cutLevels(values, format.Encoding(r.Definitions), r.MaxDefinition, r.Values)
	}
	return values, err
}

func splitV2(r *pages.Request, page *pages.Page, data []byte, isWhole bool) (values []byte, err error) {
	size := r.Repetitions + r.Definitions
	if size > len(data) || size > r.Inflated {
		return nil, errShortLevels
	}
	page.Repetitions, err = decodeLevels(data[:r.Repetitions], r.MaxRepetition, r.Values)
	if err == nil {
		page.Definitions, err = decodeLevels(data[r.Repetitions:size], r.MaxDefinition, r.Values)
	}
	if err != nil || r.IsUncompressed {
		return data[size:], err
	}
	return inflate(format.CompressionCodec(r.Codec), data[size:], r.Inflated-size, isWhole)
}

func cutLevels(data []byte, encoding format.Encoding, highest, count int) (levels, rest []byte, err error) {
	const prefix = 4
	switch {
	case highest == 0:
		return nil, data, nil
	case encoding == format.BitPacked:
		return cutPackedLevels(data, highest, count)
	case len(data) < prefix || int(binary.LittleEndian.Uint32(data)) > len(data)-prefix:
		return nil, nil, errShortLevels
	}
	end := prefix + int(binary.LittleEndian.Uint32(data))
	levels, err = decodeLevels(data[prefix:end], highest, count)
	return levels, data[end:], err
}

// cutPackedLevels reads the oldest encoding of levels, which has the highest bit first.
func cutPackedLevels(data []byte, highest, count int) (levels, rest []byte, err error) {
	width := bits.Len(uint(highest))
	size := (width*count + 7) / 8
	if size > len(data) {
		return nil, nil, errShortLevels
	}
	levels = make([]byte, count)
	for bit := range width * count {
		levels[bit/width] = levels[bit/width]<<1 | data[bit/8]>>(7-bit%8)&1
	}
	return levels, data[size:], checkLevels(levels, highest, count)
}

func decodeLevels(data []byte, highest, count int) ([]byte, error) {
	if highest == 0 || count == 0 {
		return nil, nil
	}
	width := bits.Len(uint(highest))
	data, err := neededRuns(data, width, count)
	if err != nil {
		return nil, err
	}
	levels, err := (&rle.Encoding{BitWidth: width}).DecodeLevels(make([]byte, 0, count+8), data)
	if err != nil {
		return nil, err
	}
	levels = levels[:min(len(levels), count)]
	return levels, checkLevels(levels, highest, count)
}

func checkLevels(levels []byte, highest, count int) error {
	if len(levels) < count || count > 0 && int(slices.Max(levels)) > highest {
		return damaged("its levels do not fit its column")
	}
	return nil
}

// neededRuns returns the runs that hold the first count values. The library would allocate whatever a run states,
// and refuses a last run that the writer did not pad.
func neededRuns(data []byte, width, count int) ([]byte, error) {
	const slack = 1 << 16
	at := 0
	for left := count; left > 0; {
		header, n := binary.Uvarint(data[min(at, len(data)):])
		if n <= 0 || header>>1 > uint64(left+slack) {
			return nil, damaged("its runs do not hold its %d values", count)
		}
		length, size := int(header>>1), (width+7)/8
		if header&1 == 1 {
			length, size = 8*length, length*width
		}
		needed := size
		if header&1 == 1 {
			needed = (min(length, left)*width + 7) / 8
		}
		if at+n+needed > len(data) {
			return nil, damaged("it ends inside a run")
		}
		at += n + size
		left -= length
	}
	if at > len(data) {
		return slices.Concat(data, make([]byte, at-len(data))), nil
	}
	return data[:at], nil
}
