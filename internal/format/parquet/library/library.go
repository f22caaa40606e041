// Package library decodes the parts of Parquet files with parquet-go. It uses the library's metadata and
// encodings, and not its file reader, which reads whole pages only, trusts the sizes that a file states, and
// lacks Hadoop's LZ4.
//
//   - library.go: the Decoder; metadata.go: what is read of a footer; thrift.go: a reader that checks sizes; footer.go: footers and headers.
//   - inflate.go: the codecs; page.go: levels; values.go: the encodings.
package library

import (
	"errors"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// Decoder is a pages.Decoder.
type Decoder struct{}

func damaged(format string, args ...any) error {
	return &pages.Error{Cause: fmt.Sprintf(format, args...)}
}

func unsupported(format string, args ...any) error {
	return &pages.Error{Cause: fmt.Sprintf(format, args...), Unsupported: true}
}

// settle makes a verdict on the data of a panic, and of any error of the libraries.
func settle(err *error) {
	if failure := recover(); failure != nil {
		*err = damaged("it stopped the decoder (%v)", failure)
	} else if *err != nil && !errors.As(*err, new(*pages.Error)) {
		*err = damaged("%v", *err)
	}
}

func init() { pages.InUse = Decoder{} }
