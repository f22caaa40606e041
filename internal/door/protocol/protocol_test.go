package protocol

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

func TestBuffersTravelBesideTheJSON(t *testing.T) {
	t.Parallel()
	sent := model.ListedRows{Rows: []*model.Row{{Cells: []model.Cell{
		{Name: "text"},
		{Name: "picture", Picture: &model.Picture{Width: 1, Height: 1, Pixels: model.Buffer("RGBA")}},
		{Name: "line", Trace: model.Path{Steps: model.Buffer("M0 0")}},
	}}}}
	var message Message
	if err := message.Pack(&sent); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(message.Body, []byte("Pixels")) {
		t.Errorf("pixels are in the JSON: %s", message.Body)
	}
	var got model.ListedRows
	if err := message.Unpack(&got); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v", got.Rows[0], err)
	}
	message.Buffers = message.Buffers[1:]
	if message.Unpack(&got) == nil {
		t.Error("a missing buffer went unnoticed")
	}
}

func TestBuffersInAnArrayTravelToo(t *testing.T) {
	t.Parallel()
	var sent, got model.Cloud
	sent.Paths[1].Dot(model.Point{X: 0.25, Y: 0.5})
	var message Message
	if err := message.Pack(&sent); err != nil {
		t.Fatal(err)
	}
	if err := message.Unpack(&got); err != nil || got.Paths[1].SVG() != "M250 500L250 500" {
		t.Errorf("got %q, %v", got.Paths[1].SVG(), err)
	}
}

func TestListsOfFilesTravelBesideTheJSON(t *testing.T) {
	t.Parallel()
	var message Message
	sent := OpenRequest{Files: Files{{Path: "ä/b.png", Size: 1 << 40, Handle: 70_000, Remote: true}, {Path: "c"}}}
	var opened OpenRequest
	err := errors.Join(message.Pack(&sent), message.Unpack(&opened))
	if err != nil || !slices.Equal(opened.Files, sent.Files) || strings.Contains(string(message.Body), "png") {
		t.Errorf("%+v from %s: %v", opened, message.Body, err)
	}
	message.Buffers[0] = message.Buffers[0][:len(message.Buffers[0])-1]
	if message.Unpack(&opened) == nil {
		t.Error("a cut list was accepted")
	}

	var catalog Catalog
	err = errors.Join(message.Pack(&Catalog{Datasets: []model.Dataset{{Paths: model.Paths{"a\n", "b\xff"}}, {}}}), message.Unpack(&catalog))
	if err != nil || !slices.Equal(catalog.Datasets[0].Paths, model.Paths{"a\n", "b\uFFFD"}) || catalog.Datasets[1].Paths != nil {
		t.Errorf("%+v: %v", catalog, err)
	}
}
