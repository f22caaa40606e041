//go:build !ondemand

package parquet

import (
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/library"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// Decoder decodes the parts of every file.
var Decoder pages.Decoder = library.Decoder{}
