package ogg_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/format/mediatest"
	"github.com/tensorloupe/tensorloupe/internal/format/ogg"
)

func TestHeadersAgreeWithLibsndfile(t *testing.T) {
	t.Parallel()
	for _, file := range mediatest.Files(t, "ogg") {
		value := mediatest.Open(ogg.Format, file.Data)
		rate := map[string]int{"vorbis": 8000, "opus": 16000}[file.Name]
		if value.Err != nil || !slices.Equal(value.Shape, file.Calls[0].Shape) || value.SampleRate != rate {
			t.Errorf("%s: got %v at %d Hz (%v), want %v", file.Name, value.Shape, value.SampleRate, value.Err, file.Calls[0].Shape)
		}
		if _, err := value.Decode(); err == nil || !strings.HasSuffix(strings.ToLower(err.Error()), "decoding "+file.Name) {
			t.Errorf("%s: decoding gives %v", file.Name, err)
		}
		if err := mediatest.Open(ogg.Format, file.Data[:len(file.Data)-9]).Err; err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s, cut: got %v", file.Name, err)
		}
	}
}

func FuzzOpen(f *testing.F) { mediatest.Fuzz(f, ogg.Format) }
