package tfdataset

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Format opens one file, and returns a function that reads its next record.
// That function returns io.EOF at the end. Any other error abandons the file,
// whereas a panic loses only that record.
type Format func(file graph.File) (func() (element.Value, error), error)

// An opener is a Format that makes the elements itself.
type opener func(p *Pass, name string, file graph.File) (func() (*Element, error), error)

func (format Format) open(_ *Pass, _ string, file graph.File) (func() (*Element, error), error) {
	read, err := format(file)
	return func() (*Element, error) {
		v, err := read()
		return ready(v), err
	}, err
}

// records yields the records of a file.
func records(name string, open opener, isAlone bool) *Dataset {
	return define(UnknownCount, func(p *Pass, _ *Dataset) Iterator {
		var file graph.File
		var read func() (*Element, error)
		from, record, done := &source{file: name}, -1, false
		more := func() *Element {
			e, err := read()
			if err != nil {
				return nil
			}
			record++
			return e
		}
		return func() *Element {
			if done {
				return nil
			}
			defer func() {
				if failure := recover(); failure != nil {
					panic(blameRecord(failure, name, record))
				}
			}()
			var err error
			if file == nil {
				done = true // stays true if openFile panics
				file = p.openFile(name)
				done = false
				read, err = open(p, name, file)
				if isAlone {
					from.more = more
				}
			}
			if err == nil {
				record++
				var e *Element
				e, err = read()
				if err == nil {
					e.source, e.record = from, record
					return e
				}
			}
			done, from.more = true, nil
			p.closeFile(file)
			if !errors.Is(err, io.EOF) {
				panic(readFailure(err))
			}
			return nil
		}
	})
}

// Files yields the records of the files that paths names, reading parallel
// files at a time and taking a record from each in turn.
func Files(paths *Dataset, format Format, parallel int) *Dataset {
	return files(paths, parallel, format.open)
}

func files(paths *Dataset, parallel int, open opener) *Dataset {
	return define(UnknownCount, func(p *Pass, d *Dataset) Iterator {
		return interleave(paths.Open(p), parallel, 1, func(path *Element) Iterator {
			name := path.Value().Tensor.Strings()[0]
			file := records(name, open, parallel == 1)
			if p.StandIn != nil {
				file = cmp.Or(p.StandIn(d, name), file)
			}
			file.Step = d.Step
			return file.open(p, file)
		})
	}, paths).recurringAs(paths, graph.Pure)
}

func blameRecord(failure any, file string, record int) any {
	failure = graph.Locate(failure, "", nil)
	if err, ok := failure.(*graph.Error); ok && record >= 0 {
		err.Origins = []finding.Origin{{File: file, Record: record}}
	}
	return failure
}

func readFailure(err error) *tensor.Error {
	var failure *tensor.Error
	if errors.As(err, &failure) {
		return failure
	}
	return &tensor.Error{Code: tensor.DataLoss, Message: err.Error(), Cause: err}
}

func whole(file graph.File) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

// streamBuffer is large because, in a browser, a small file read costs as much
// as a large one.
const streamBuffer = 256 << 10

func stream(file graph.File, compression tfrecord.Compression) (*bufio.Reader, error) {
	var inflated io.Reader
	var err error
	switch source := bufio.NewReaderSize(whole(file), int(min(streamBuffer, file.Size()))); compression {
	case tfrecord.Gzip:
		inflated, err = gzip.NewReader(source)
	case tfrecord.Zlib:
		inflated, err = zlib.NewReader(source)
	default:
		return source, nil
	}
	return bufio.NewReader(inflated), err
}

// These limit the size of a line and of a record, after decompression.
const (
	maxLineBytes   = 256 << 20
	maxRecordBytes = 512 << 20
)

func lineTooLong() error {
	return tensor.Errorf(tensor.TooLarge, "a line is longer than the limit of %d MiB", maxLineBytes>>20)
}

// readLine returns the text up to and including the next line feed.
func readLine(r *bufio.Reader) (string, error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > maxLineBytes {
			return "", lineTooLong()
		}
		if err == nil || errors.Is(err, io.EOF) && len(line) > 0 {
			return string(line), nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return "", err
		}
	}
}

// Lines is the format of TextLineDataset, which drops every carriage return.
func Lines(compression tfrecord.Compression) Format {
	return func(file graph.File) (func() (element.Value, error), error) {
		r, err := stream(file, compression)
		return func() (element.Value, error) {
			line, err := readLine(r)
			line = strings.ReplaceAll(line, "\r", "")
			if line == "" && err == nil {
				err = io.EOF
			}
			return element.Of(tensor.Scalar(strings.TrimSuffix(line, "\n"))), err
		}, err
	}
}

// FixedLength is the format of FixedLengthRecordDataset.
func FixedLength(record, header, footer int, compression tfrecord.Compression) Format {
	return func(file graph.File) (func() (element.Value, error), error) {
		if body := int(file.Size()) - header - footer; compression == tfrecord.None && body%record != 0 {
			return nil, tensor.Errorf(tensor.InvalidArgument, "Excluding the header (%d bytes) and footer (%d bytes), the file "+
				"has body length %d bytes, which is not an exact multiple of the record length (%d bytes).", header, footer, body, record)
		}
		if err := tensor.CheckSize(tensor.Uint8, record+footer); err != nil {
			return nil, err
		}
		source, err := stream(file, compression)
		if err != nil {
			return nil, err
		}
		r := bufio.NewReaderSize(source, record+footer)
		_, err = r.Discard(header)
		return func() (element.Value, error) {
			ahead, err := r.Peek(record + footer)
			if err != nil {
				return element.Value{}, err
			}
			v := element.Of(tensor.Scalar(string(ahead[:record])))
			_, err = r.Discard(record)
			return v, err
		}, err
	}
}
