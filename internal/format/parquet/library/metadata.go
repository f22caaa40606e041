package library

import (
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// These are the parts of the library's structs that reading needs. Its own take ten times the memory,
// refuse a key without a value, and cannot tell an absent count of nulls from 0.

type fileMetadata struct {
	Schema    []format.SchemaElement `thrift:"2,required"`
	RowGroups []rowGroup             `thrift:"4,required"`
	Entries   []entry                `thrift:"5,optional"`
}

type entry struct {
	Key   string `thrift:"1,required"`
	Value string `thrift:"2,optional"`
}

type rowGroup struct {
	Columns []columnChunk `thrift:"1,required"`
	Rows    int64         `thrift:"3,required"`
}

type columnChunk struct {
	FilePath   string                `thrift:"1,optional"`
	Metadata   columnMetadata        `thrift:"3,optional"`
	Encryption thrift.Null[struct{}] `thrift:"8,optional"`
}

type columnMetadata struct {
	Codec        int32      `thrift:"4,required"`
	Values       int64      `thrift:"5,required"`
	Inflated     int64      `thrift:"6,required"`
	Size         int64      `thrift:"7,required"`
	DataAt       int64      `thrift:"9,required"`
	DictionaryAt int64      `thrift:"11,optional"`
	Statistics   statistics `thrift:"12,optional"`
}

type statistics struct {
	Nulls thrift.Null[int64] `thrift:"3,optional"`
}
