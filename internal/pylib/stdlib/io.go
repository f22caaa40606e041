package stdlib

import (
	"bytes"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// A stream is an open file, a BytesIO or a StringIO. Its content is in memory; for text, as UTF-8.
type stream struct {
	class      *python.Class
	name, mode string
	data       []byte
	pos        int
	closed     bool

	readable, writable, text bool
	encoding, errors         string
	newline                  value
	undecoded                bool // until the first read, which is where Python finds a wrong encoding

	onRead func() // nil unless it is a file, of which to read more is progress

	pieces  *pieces           // nil unless data is only a part of a large file
	file    *sandbox.Writer   // nil unless what is written goes to a file
	wrapped value             // the binary file of a TextIOWrapper, or nil
	failure *python.Exception // what a reader meets in place of the end, if the data was damaged
	spoiled *python.Gap       // why the content is unknown, if it is
}

var (
	streamType           = newStreamType()
	textFileType         = python.NewClass("io.TextIOWrapper", streamType)
	binaryFileType       = python.NewClass("io.BufferedIOBase", streamType)
	bytesIOType          = python.NewClass("io.BytesIO", streamType)
	stringIOType         = python.NewClass("io.StringIO", streamType)
	unsupportedOperation = python.NewClass("io.UnsupportedOperation", python.OSError, python.ValueError)
)

func defineIO(lib *python.Library) {
	for _, class := range []*python.Class{streamType, textFileType, bytesIOType, stringIOType, unsupportedOperation} {
		lib.Class(class)
	}
	lib.Const("io.open", lib.Def("builtins.open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)", open))
	// This is a file that reads as a compressed one does, whose damage shows only when it is reached.
	lib.Def("io._ending_in(data, error)", func(c *call) value {
		failure, _ := c.Value("error").(*python.Exception)
		return &stream{class: binaryFileType, data: []byte(c.Bytes("data")), readable: true, failure: failure}
	})
	lib.Def("io._large_gzip_text(file, encoding, errors, newline)", openGzipText)
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		lib.Const("io."+name, python.Int(whence))
		lib.Const("os."+name, python.Int(whence))
	}
	lib.Const("sys.stdout", console{shown: true})
	lib.Const("sys.stderr", console{})
}

// A console is sys.stdout, or sys.stderr, whose text is dropped.
type console struct{ shown bool }

var consoleType = python.NewClass("io.TextIOBase").Open()

func (console) Type() *python.Class { return consoleType }

func init() {
	consoleType.Method("flush()", ignoring)
	consoleType.Method("write(text, /)", func(c *call) value {
		if c.Self.(console).shown {
			c.Print(c.Str("text"))
		}
		return python.Int(utf8.RuneCountInString(c.Str("text")))
	})
	bytesIOType.Constructor("(initial_bytes=b'')", func(c *call) value {
		return &stream{class: bytesIOType, data: []byte(c.Bytes("initial_bytes")), readable: true, writable: true}
	})
	stringIOType.Constructor("(initial_value='', newline='\\n')", func(c *call) value {
		s := &stream{class: stringIOType, readable: true, writable: true, text: true, newline: c.Value("newline")}
		s.data = []byte(s.translated(c.Str("initial_value")))
		return s
	})
	textFileType.Constructor("(buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)", wrapAsText)
	for _, class := range []*python.Class{bytesIOType, stringIOType} {
		class.Method("getvalue()", func(c *call) value { return c.Self.(*stream).value(c.Self.(*stream).data) })
	}
}

func strOr(c *call, name, fallback string) string {
	if c.Has(name) {
		return c.Str(name)
	}
	return fallback
}

func open(c *call) value {
	c.Ignore("buffering")
	name, mode := c.Path("file"), c.Str("mode")
	has := func(flags string) bool { return strings.ContainsAny(mode, flags) }
	if len(strings.Trim(mode, "bt+")) != 1 || !has("rwax") {
		python.Raise(python.ValueError, "invalid mode: %s", pytext.Quote(mode))
	}
	s := &stream{
		class: binaryFileType, name: name, mode: mode, readable: has("r+"), writable: has("wax+"), text: !has("b"),
		encoding: strOr(c, "encoding", "utf-8"), errors: strOr(c, "errors", "strict"), newline: c.Value("newline"),
	}
	if !s.writable {
		s.onRead = c.Follow(python.WillEnd)
	}
	if s.text {
		s.class, s.undecoded = textFileType, !s.writable
	} else if c.Has("encoding") {
		python.Raise(python.ValueError, "binary mode doesn't take an encoding argument")
	}
	if s.text && s.writable && python.Encode("é", s.encoding, "replace") != "é" {
		python.Unsupported("writing a file in the encoding %s", s.encoding)
	}
	if has("x") && c.Files.Has(name) {
		c.CheckFile(fs.ErrExist, name)
	}
	if s.openInPieces(c.Thread, false) {
		return s
	}
	if has("r") || has("a") && c.Files.Has(name) {
		var err error
		s.data, err = c.Files.ReadFile(name)
		c.CheckFile(err, name)
		c.Reserve(len(s.data), 1)
	}
	if has("a") {
		s.pos = len(s.data)
	}
	if s.writable {
		s.rewrite(c.Thread)
	}
	return s
}

// wrapAsText reads what is left of a binary file as text, and passes on what is written.
func wrapAsText(c *call) value {
	c.Ignore("line_buffering", "write_through")
	binary, ok := python.Unwrap(c.Value("buffer")).(*stream)
	if !ok || binary.text {
		python.Unsupported("io.TextIOWrapper of a %s", python.TypeName(c.Value("buffer")))
	}
	if binary.spoiled != nil {
		python.Throw(binary.spoiled)
	}
	s := &stream{
		class: textFileType, name: binary.name, readable: binary.readable, writable: binary.writable, text: true, undecoded: true,
		encoding: strOr(c, "encoding", "utf-8"), errors: strOr(c, "errors", "strict"), newline: c.Value("newline"),
		wrapped: c.Value("buffer"), failure: binary.failure, onRead: binary.onRead,
	}
	if s.readable {
		s.data = bytes.Clone(binary.unread())
	}
	return s
}

func (s *stream) Type() *python.Class { return s.class }

func (s *stream) Enter(*python.Thread) value { return s }

func (s *stream) Exit(t *python.Thread, _ *python.Exception) bool {
	s.closed = true
	if s.wrapped != nil {
		t.CallMethod(s.wrapped, "close")
	}
	return false
}

func (s *stream) Next(*python.Thread) (value, bool) {
	line := s.readLine()
	return s.value(line), len(line) > 0
}

func (s *stream) value(data []byte) value {
	if s.spoiled != nil {
		python.Throw(s.spoiled)
	}
	return textValue(string(data), !s.text)
}

func (s *stream) spoil(gap *python.Gap) {
	s.spoiled = gap
	if s.file != nil {
		s.file.Spoil(gap)
	}
}

func (s *stream) require(able bool, ability string) {
	if s.closed {
		python.Raise(python.ValueError, "I/O operation on closed file.")
	}
	if !able {
		python.Raise(unsupportedOperation, "not %s", ability)
	}
}

func (s *stream) translated(text string) string {
	if s.newline != python.None {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// unread returns what is left to read.
func (s *stream) unread() []byte {
	s.require(s.readable, "readable")
	s.loadWhole()
	if s.undecoded {
		s.data = []byte(s.translated(python.Decode(string(s.data), s.encoding, s.errors)))
		s.undecoded = false
	}
	return s.data[min(s.pos, len(s.data)):]
}

func (s *stream) read(limit int) []byte {
	data := s.unread()
	end := len(data)
	if limit >= 0 && !s.text {
		end = min(limit, end)
	} else if limit >= 0 {
		for end = 0; limit > 0 && end < len(data); limit-- {
			_, size := utf8.DecodeRune(data[end:])
			end += size
		}
	}
	if s.failure != nil && end == len(data) && (limit < 0 || limit > end) {
		panic(s.failure)
	}
	s.advance(end)
	return data[:end]
}

func (s *stream) readLine() []byte {
	data, ends := s.unreadLines(), "\n"
	if s.newline == value(python.Str("")) {
		ends = "\r\n"
	}
	if i := bytes.IndexAny(data, ends); i >= 0 {
		if bytes.HasPrefix(data[i:], []byte("\r\n")) {
			i++
		}
		data = data[:i+1]
	} else if s.failure != nil {
		panic(s.failure)
	}
	s.advance(len(data))
	return data
}

func (s *stream) advance(bytes int) {
	s.pos += bytes
	if bytes > 0 && s.onRead != nil {
		s.onRead()
	}
}

// rewrite replaces the file with the stream's content.
func (s *stream) rewrite(t *python.Thread) {
	var err error
	s.file, err = t.Files.Create(s.name)
	if err == nil {
		_, err = s.file.Write(s.data)
	}
	t.CheckFile(err, s.name)
}

func (s *stream) write(t *python.Thread, v value) {
	s.require(s.writable, "writable")
	text, isBytes, ok := textOf(v)
	if !s.text {
		text = t.ToBytes(v)
	} else if !ok || isBytes {
		python.Raise(python.TypeError, "write() argument must be str, not %s", python.TypeName(v))
	}
	if newline, ok := s.newline.(python.Str); ok && newline != "" {
		text = strings.ReplaceAll(text, "\n", string(newline))
	}
	if s.wrapped != nil {
		t.CallMethod(s.wrapped, "write", python.Bytes(python.Encode(text, s.encoding, s.errors)))
		return
	}
	appending := s.pos == len(s.data)
	growth := max(s.pos+len(text)-len(s.data), 0)
	t.Reserve(growth, 1)
	if len(s.data)+growth > python.MaxAllocation() {
		t.Reserve(len(s.data)+growth, 1)
	}
	s.data = append(s.data, make([]byte, growth)...)
	s.pos += copy(s.data[s.pos:], text)
	if s.file != nil && appending {
		_, err := io.WriteString(s.file, text)
		t.CheckFile(err, s.name)
	} else if s.file != nil {
		s.rewrite(t)
	}
}

func newStreamType() *python.Class {
	class := python.NewClass("io.IOBase").Lacks("buffer detach encoding fileno getbuffer isatty peek read1 readinto truncate")
	method := func(signature string, fn func(*call, *stream) value) *python.Builtin {
		return class.Method(signature, func(c *call) value { return fn(c, c.Self.(*stream)) })
	}
	method("read(size=-1, /)", func(c *call, s *stream) value {
		if !c.Has("size") {
			return s.value(s.read(-1))
		}
		return s.value(s.read(c.Int("size")))
	})
	method("readline(size=-1, /)", func(_ *call, s *stream) value { return s.value(s.readLine()) })
	method("readlines(hint=-1, /)", func(c *call, s *stream) value { return python.NewList(c.Collect(s)...) })
	method("write(data, /)", func(c *call, s *stream) value {
		c.Effect(func() { s.write(c.Thread, c.At(0)) }, s.spoil)
		if s.text {
			return python.Int(c.Len(c.At(0)))
		}
		return python.Int(len(c.Bytes("data")))
	}).TakesUnknown()
	method("writelines(lines, /)", func(c *call, s *stream) value {
		c.Effect(func() {
			for line := range c.Iterate(c.At(0)) {
				s.write(c.Thread, line)
			}
		}, s.spoil)
		return python.None
	}).TakesUnknown()
	method("seek(offset, whence=0, /)", func(c *call, s *stream) value {
		s.loadWhole()
		pos := c.Int("offset")
		switch c.Int("whence") {
		case io.SeekCurrent:
			pos += s.pos
		case io.SeekEnd:
			pos += len(s.data)
		}
		if pos < 0 {
			python.Raise(python.ValueError, "negative seek value %d", pos)
		}
		s.pos = pos
		return python.Int(pos)
	})
	method("tell()", func(_ *call, s *stream) value {
		if s.pieces != nil {
			return python.Int(s.pieces.dropped + s.pos)
		}
		return python.Int(s.pos)
	})
	method("readable()", func(_ *call, s *stream) value { return python.Bool(s.readable) })
	method("writable()", func(_ *call, s *stream) value { return python.Bool(s.writable) })
	method("seekable()", func(*call, *stream) value { return python.True })
	method("close()", func(c *call, s *stream) value {
		s.Exit(c.Thread, nil)
		return python.None
	})
	class.Method("flush()", ignoring)
	class.Property("name", func(c *call) value { return python.Str(c.Self.(*stream).name) })
	class.Property("mode", func(c *call) value { return python.Str(c.Self.(*stream).mode) })
	class.Property("closed", func(c *call) value { return python.Bool(c.Self.(*stream).closed) })
	return class
}
