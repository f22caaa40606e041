package pages

import (
	"encoding/json"
	"errors"
)

// A Call carries one request to a Decoder in another module. Requests and replies are JSON, with bytes beside it.
type Call func(request, data []byte) (reply []byte, buffers [][]byte, err error)

type method int

const (
	footerMethod method = iota
	headerMethod
	pageMethod
)

type wireRequest struct {
	Method method
	Page   Request
}

type wireReply struct {
	Footer *Footer
	Header *Header
	Page   *Page
	Error  *Error
}

// Serve answers one request of a Call.
func Serve(decoder Decoder, request, data []byte) (reply []byte, buffers [][]byte) {
	var asked wireRequest
	var answer wireReply
	err := json.Unmarshal(request, &asked)
	switch {
	case err != nil:
	case asked.Method == footerMethod:
		answer.Footer, err = decoder.Footer(data)
	case asked.Method == headerMethod:
		answer.Header, err = decoder.Header(data)
	default:
		answer.Page, err = decoder.Page(asked.Page, data)
	}
	if err != nil {
		answer = wireReply{Error: &Error{Cause: err.Error()}}
		errors.As(err, &answer.Error)
	} else if answer.Page != nil {
		for _, buffer := range answer.Page.Buffers() {
			buffers = append(buffers, *buffer)
		}
	}
	reply, _ = json.Marshal(answer) // Every field can be encoded.
	return reply, buffers
}

func (call Call) ask(asked wireRequest, data []byte) (answer wireReply, err error) {
	request, _ := json.Marshal(asked) // Every field can be encoded.
	reply, buffers, err := call(request, data)
	if err == nil {
		err = json.Unmarshal(reply, &answer)
	}
	switch {
	case err != nil:
		return wireReply{}, err
	case answer.Error != nil:
		return wireReply{}, answer.Error
	case answer.Page != nil:
		for i, buffer := range answer.Page.Buffers() {
			*buffer = buffers[i]
		}
	}
	return answer, nil
}

// Footer implements Decoder.
func (call Call) Footer(data []byte) (*Footer, error) {
	answer, err := call.ask(wireRequest{Method: footerMethod}, data)
	return answer.Footer, err
}

// Header implements Decoder.
func (call Call) Header(data []byte) (*Header, error) {
	answer, err := call.ask(wireRequest{Method: headerMethod}, data)
	return answer.Header, err
}

// Page implements Decoder.
func (call Call) Page(request Request, data []byte) (*Page, error) {
	answer, err := call.ask(wireRequest{Method: pageMethod, Page: request}, data)
	return answer.Page, err
}
