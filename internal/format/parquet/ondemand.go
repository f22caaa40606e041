//go:build ondemand

package parquet

import "github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"

// Decoder decodes the parts of every file. The worker sets it to one that calls wasm/parquet, before it takes a request.
var Decoder pages.Decoder
