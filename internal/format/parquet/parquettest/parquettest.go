// Package parquettest writes a small Parquet file for tests.
package parquettest

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/klauspost/compress/snappy"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	_ "github.com/tensorloupe/tensorloupe/internal/format/parquet/library" // so that the tests can read what they write
)

var little = binary.LittleEndian

// Name returns the text of a row, which hardly compresses.
func Name(row int) string { return fmt.Sprintf("name %x", uint64(row)*0x9e3779b97f4a7c15) }

// File returns row groups of one Snappy page for each column. Row i has a label of i%2, named "heron" and "stork",
// a name, and sizes that are null, [] and [i, null] in turn.
func File(groups, rows int) []byte {
	required, optional := thrift.New(format.Required), thrift.New(format.Optional)
	one := thrift.New[int32](1)
	footer := format.FileMetaData{
		NumRows: int64(groups * rows),
		Schema: []format.SchemaElement{
			{Name: "row", NumChildren: thrift.New[int32](3)},
			{Name: "label", Type: thrift.New(format.Int32), RepetitionType: required},
			{Name: "name", Type: thrift.New(format.ByteArray), RepetitionType: required, ConvertedType: thrift.New(deprecated.UTF8)},
			{Name: "sizes", NumChildren: one, RepetitionType: optional, ConvertedType: thrift.New(deprecated.List)},
			{Name: "list", NumChildren: one, RepetitionType: thrift.New(format.Repeated)},
			{Name: "element", Type: thrift.New(format.Int64), RepetitionType: optional},
		},
		KeyValueMetadata: []format.KeyValue{
			{Key: "huggingface", Value: `{"info": {"features": {"label": {"_type": "ClassLabel", "names": ["heron", "stork"]}}}}`},
		},
	}
	file := []byte("PAR1")
	for g := range groups {
		group := format.RowGroup{NumRows: int64(rows)}
		for i, p := range pagesOf(g*rows, rows) {
			start := len(file)
			file = p.appendTo(file)
			group.Columns = append(group.Columns, format.ColumnChunk{MetaData: format.ColumnMetaData{
				Type:  []format.Type{format.Int32, format.ByteArray, format.Int64}[i],
				Codec: format.Snappy, NumValues: int64(p.count), DataPageOffset: int64(start),
				TotalCompressedSize: int64(len(file) - start), TotalUncompressedSize: int64(len(p.data)),
			}})
		}
		footer.RowGroups = append(footer.RowGroups, group)
	}
	encoded := marshal(&footer)
	return append(little.AppendUint32(append(file, encoded...), uint32(len(encoded))), "PAR1"...)
}

type page struct {
	data  []byte
	count int
}

func pagesOf(first, rows int) []page {
	var labels, names, sizes, repetitions, definitions []byte
	for i := first; i < first+rows; i++ {
		labels = little.AppendUint32(labels, uint32(i%2))
		names = append(little.AppendUint32(names, uint32(len(Name(i)))), Name(i)...)
		if i%3 < 2 {
			repetitions, definitions = append(repetitions, 0), append(definitions, byte(i%3))
			continue
		}
		repetitions, definitions = append(repetitions, 0, 1), append(definitions, 3, 2)
		sizes = little.AppendUint64(sizes, uint64(i))
	}
	levels := appendLevels(appendLevels(nil, repetitions, 1), definitions, 2)
	return []page{{labels, rows}, {names, rows}, {append(levels, sizes...), len(definitions)}}
}

func appendLevels(out, levels []byte, width int) []byte {
	runs, _ := (&rle.Encoding{BitWidth: width}).EncodeLevels(nil, levels) // The width is valid.
	return append(little.AppendUint32(out, uint32(len(runs))), runs...)
}

func (p page) appendTo(file []byte) []byte {
	stored := snappy.Encode(nil, p.data)
	header := format.PageHeader{
		UncompressedPageSize: int32(len(p.data)), CompressedPageSize: int32(len(stored)), CRC: int32(crc32.ChecksumIEEE(stored)),
		DataPageHeader: thrift.New(format.DataPageHeader{NumValues: int32(p.count), DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE}),
	}
	return append(append(file, marshal(&header)...), stored...)
}

func marshal(value any) []byte {
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), value)
	if err != nil {
		panic(err)
	}
	return encoded
}
