package library

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// Footer implements pages.Decoder.
func (Decoder) Footer(data []byte) (_ *pages.Footer, err error) {
	defer settle(&err)
	var file fileMetadata
	footer := &pages.Footer{Metadata: map[string]string{}}
	_, err = unmarshal(data, &file)
	if err != nil {
		// The row groups follow the schema, and each states its number of rows after its chunks.
		file.RowGroups = slices.DeleteFunc(file.RowGroups, func(group rowGroup) bool { return group.Rows == 0 })
		if len(file.RowGroups) == 0 {
			return nil, damaged("its metadata is not valid")
		}
		footer.IsPartial = true
	}
	for _, element := range file.Schema {
		footer.Schema = append(footer.Schema, describeElement(element))
	}
	for _, group := range file.RowGroups {
		chunks := make([]pages.Chunk, len(group.Columns))
		for i := range chunks {
			chunks[i] = describeChunk(&group.Columns[i])
		}
		footer.Groups = append(footer.Groups, pages.Group{Rows: group.Rows, Chunks: chunks})
	}
	for _, entry := range file.Entries {
		footer.Metadata[entry.Key] = entry.Value
	}
	return footer, nil
}

func describeChunk(column *columnChunk) pages.Chunk {
	meta := &column.Metadata
	chunk := pages.Chunk{Start: meta.DataAt, Size: meta.Size, Inflated: meta.Inflated, Values: meta.Values, Codec: int(meta.Codec)}
	if meta.DictionaryAt > 0 && (meta.DictionaryAt < chunk.Start || chunk.Start == 0) {
		chunk.Start = meta.DictionaryAt
	}
	chunk.HasNoNulls = meta.Statistics.Nulls.Valid && meta.Statistics.Nulls.V == 0
	if column.Encryption.Valid {
		chunk.Unsupported = "encryption"
	} else if column.FilePath != "" {
		chunk.Unsupported = "data in another file"
	}
	return chunk
}

func describeElement(s format.SchemaElement) pages.Element {
	e := pages.Element{
		Name: s.Name, IsLeaf: s.Type.Valid && s.NumChildren.V == 0, Children: int(s.NumChildren.V), Physical: pages.Physical(s.Type.V), Length: int(s.TypeLength.V),
		IsOptional: s.RepetitionType.V == format.Optional, IsRepeated: s.RepetitionType.V == format.Repeated,
	}
	switch logical := s.LogicalType.Value.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		e.Logical = pages.String
	case *format.ListType:
		e.Logical = pages.List
	case *format.MapType:
		e.Logical = pages.Map
	case *format.DateType:
		e.Logical = pages.Date
	case *format.NullType:
		e.Logical = pages.AlwaysNull
	case *format.UUIDType:
		e.Logical = pages.UUID
	case *format.Float16Type:
		e.Logical = pages.Half
	case *format.DecimalType:
		e.Logical, e.Scale = pages.Decimal, int(logical.Scale)
	case *format.TimeType:
		e.Logical, e.Scale = pages.Time, decimalsOf(logical.Unit)
	case *format.TimestampType:
		e.Logical, e.Scale, e.IsUTC = pages.Timestamp, decimalsOf(logical.Unit), logical.IsAdjustedToUTC
	case *format.IntType:
		e.Logical, e.Bits = pages.Unsigned, int(logical.BitWidth)
		if logical.IsSigned {
			e.Logical = pages.Signed
		}
	default:
		if s.ConvertedType.Valid {
			describeConverted(&e, s)
		}
	}
	return e
}

func decimalsOf(unit format.TimeUnit) int {
	return map[time.Duration]int{time.Millisecond: 3, time.Microsecond: 6, time.Nanosecond: 9}[unit.Value.Duration()]
}

// describeConverted reads the annotation that older writers use.
func describeConverted(e *pages.Element, s format.SchemaElement) {
	switch converted := s.ConvertedType.V; converted {
	case deprecated.UTF8, deprecated.Enum, deprecated.Json:
		e.Logical = pages.String
	case deprecated.List:
		e.Logical = pages.List
	case deprecated.Map, deprecated.MapKeyValue:
		e.Logical = pages.Map
	case deprecated.Date:
		e.Logical = pages.Date
	case deprecated.Decimal:
		e.Logical, e.Scale = pages.Decimal, int(s.Scale.V)
	case deprecated.TimeMillis, deprecated.TimeMicros:
		e.Logical, e.Scale = pages.Time, 3+3*int(converted-deprecated.TimeMillis)
	case deprecated.TimestampMillis, deprecated.TimestampMicros:
		e.Logical, e.Scale, e.IsUTC = pages.Timestamp, 3+3*int(converted-deprecated.TimestampMillis), true
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		e.Logical, e.Bits = pages.Unsigned, 8<<(converted-deprecated.Uint8)
	case deprecated.Int8, deprecated.Int16, deprecated.Int32, deprecated.Int64:
		e.Logical, e.Bits = pages.Signed, 8<<(converted-deprecated.Int8)
	}
}

// Header implements pages.Decoder.
func (Decoder) Header(data []byte) (_ *pages.Header, err error) {
	defer settle(&err)
	var page format.PageHeader
	size, err := unmarshal(data, &page)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, nil //nolint:nilnil // The contract: more bytes are needed.
	} else if err != nil {
		return nil, damaged("no page starts here")
	}
	h := &pages.Header{Kind: pages.Kind(page.Type), Size: size, Stored: int(page.CompressedPageSize), Inflated: int(page.UncompressedPageSize), Checksum: uint32(page.CRC)}
	switch v1, v2, dictionary := page.DataPageHeader.V, page.DataPageHeaderV2.V, page.DictionaryPageHeader.V; {
	case h.Kind == pages.DataV1 && page.DataPageHeader.Valid:
		h.Values, h.Encoding = int(v1.NumValues), int(v1.Encoding)
		h.Repetitions, h.Definitions = int(v1.RepetitionLevelEncoding), int(v1.DefinitionLevelEncoding)
	case h.Kind == pages.DataV2 && page.DataPageHeaderV2.Valid:
		h.Values, h.Rows, h.Encoding = int(v2.NumValues), int(v2.NumRows), int(v2.Encoding)
		h.Repetitions, h.Definitions = int(v2.RepetitionLevelsByteLength), int(v2.DefinitionLevelsByteLength)
		h.IsUncompressed = v2.IsCompressed.Valid && !v2.IsCompressed.V
	case h.Kind == pages.Dictionary && page.DictionaryPageHeader.Valid:
		h.Values, h.Encoding = int(dictionary.NumValues), int(format.Plain)
	case h.Kind != pages.Index:
		return nil, damaged("no page starts here")
	}
	if min(h.Stored, h.Inflated, h.Values, h.Rows, h.Repetitions, h.Definitions) < 0 {
		return nil, damaged("a page states a negative size")
	}
	h.IsPlain = h.Encoding == int(format.Plain)
	return h, nil
}
