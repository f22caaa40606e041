// Package protocol holds everything that the page and the engine say to each
// other. It imports only plain data.
//
//   - message.go: the envelope, and how buffers travel beside the JSON.
//   - files.go: opening files, and browsing their records; filelist.go: lists of them; download.go: files to save.
//   - profile.go: statistics; find.go: searching and sorting; lesson.go: marking answers.
//   - pipeline.go: running a script, and stepping through its elements; fix.go: its fixes.
//   - editor.go: completion, values on hover, and transforms to insert.
//   - value.go, reading.go, figure.go: redrawing and saving what is shown.
package protocol

import (
	"encoding/json"
	"errors"
	"reflect"

	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Method names a request, and ties its type to the type of its reply.
type Method[Request, Reply any] string

// Cancel is the method of a message that withdraws the request with the same ID.
const Cancel = "cancel"

// Message is a request, or the reply with the same ID. Every request gets
// exactly one reply, even if it was cancelled.
type Message struct {
	ID      int
	Method  string
	Error   string
	Body    []byte   // JSON
	Buffers [][]byte // the body's model.Bulk fields, in field order
}

// Pack stores the value that body points to in the message.
func (m *Message) Pack(body any) (err error) {
	m.Body, err = json.Marshal(body)
	m.Buffers = nil
	eachBuffer(reflect.ValueOf(body), func(b model.Bulk) { m.Buffers = append(m.Buffers, b.Packed()) })
	return err
}

// Unpack fills the value that body points to, or returns the message's error.
func (m *Message) Unpack(body any) error {
	if m.Error != "" {
		return errors.New(m.Error)
	}
	if err := json.Unmarshal(m.Body, body); err != nil {
		return err
	}
	next := 0
	var failure error
	eachBuffer(reflect.ValueOf(body), func(b model.Bulk) {
		if next < len(m.Buffers) && failure == nil {
			failure = b.Unpack(m.Buffers[next])
		}
		next++
	})
	if next != len(m.Buffers) {
		return errors.New("protocol: the message's buffers do not match its body")
	}
	return failure
}

func eachBuffer(v reflect.Value, visit func(model.Bulk)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachBuffer(v.Elem(), visit)
	case reflect.Struct:
		for i := range v.NumField() {
			eachBuffer(v.Field(i), visit)
		}
	case reflect.Slice, reflect.Array:
		switch v.Type() {
		case reflect.TypeFor[model.Buffer](), reflect.TypeFor[model.Paths](), reflect.TypeFor[Files]():
			visit(v.Addr().Interface().(model.Bulk))
			return
		}
		for i := range v.Len() {
			eachBuffer(v.Index(i), visit)
		}
	}
}
