package protocol

import (
	"time"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// The methods for files and records.
const (
	Open    Method[OpenRequest, Catalog]        = "open"
	Status  Method[StatusRequest, Catalog]      = "status"
	Record  Method[RecordRequest, model.Record] = "record"
	Starter Method[StarterRequest, StarterCode] = "starter"
	ReadOn  Method[ReadOnRequest, Catalog]      = "readOn"
	Salvage Method[SalvageRequest, Download]    = "salvage"
	Convert Method[ConvertRequest, Download]    = "convert"
)

// File is a file that the engine's host can read by ranges.
type File struct {
	Path    string // as scripts name it
	Size    int64
	Handle  int    // the host's name for the content: a new content has a new handle
	Remote  bool   `json:",omitempty"` // each byte costs a transfer
	Address string `json:"-"`          // the URL or pattern that opens it again, if any
	Version string `json:"-"`          // with Size, tells it from another file of its name: its date, or its URL and ETag
}

// OpenRequest lists everything that is to be open, so that the same request
// adds files, closes files and restores a restarted engine.
type OpenRequest struct {
	Files   Files `json:"-"`
	Samples []string
	selection.Grouping
	// Recalled is the dataset that a restored state names, until it is there.
	Recalled string
}

// StatusRequest asks for the catalog. The reply waits until a dataset's scan has its first records,
// finishes or pauses, or until Patience has passed.
type StatusRequest struct {
	Patience time.Duration
}

// Catalog is what is open, and how far it has been scanned.
type Catalog struct {
	Datasets []model.Dataset
	// Code lists the scripts, the likeliest to start training first, and then the files of settings.
	Code     []string
	Scanning bool

	// The reply to Open also has the folder of each archive, and any correction that it added to make the Recalled dataset.
	Unpacked map[string]string     `json:",omitempty"`
	Recall   *selection.Regrouping `json:",omitempty"`
}

// ReadAmount is how much further a dataset that is read on demand may be scanned.
type ReadAmount int

// The amounts.
const (
	ReadNoMore ReadAmount = iota
	ReadMore
	ReadAll
)

// ReadOnRequest moves a dataset's scan on, or pauses it.
type ReadOnRequest struct {
	Dataset string
	Amount  ReadAmount
}

// SalvageRequest asks for a copy of a TFRecord file without its damaged records.
type SalvageRequest struct {
	Path string
}

// ConvertRequest asks for a zip of a dataset as sharded TFRecords, with code that reads them.
type ConvertRequest struct {
	Dataset string
}

// RecordRequest asks for one record in full.
type RecordRequest struct {
	Dataset string
	Index   int64
}

// StarterRequest asks for working code that reads a dataset.
type StarterRequest struct {
	Dataset string
}

// StarterCode is a script for the editor to open.
type StarterCode struct {
	Source string
}
