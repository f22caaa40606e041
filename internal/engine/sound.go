package engine

import (
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/finding"
	"github.com/tensorloupe/tensorloupe/internal/media/wav"
	"github.com/tensorloupe/tensorloupe/internal/plot"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
	"github.com/tensorloupe/tensorloupe/internal/workspace"
)

// sound is what the WAV files behind an element have in common. It is zero if there are none.
type sound struct {
	present      bool
	rate, frames int // 0 where they differ
}

func soundOf(files fs.FS, origins []finding.Origin) (common sound) {
	for i, origin := range origins {
		next := readSound(files, origin)
		if !next.present {
			return sound{}
		}
		if i > 0 && next != common {
			return sound{present: true}
		}
		common = next
	}
	return common
}

func readSound(files fs.FS, origin finding.Origin) sound {
	if origin.Record != finding.WholeFile {
		return sound{}
	}
	file, err := workspace.Open(files, workspace.Clean(origin.File))
	if err != nil {
		return sound{}
	}
	defer file.Close()
	header, err := wav.Open(file, file.Size())
	if err != nil {
		return sound{}
	}
	return sound{true, header.SampleRate, header.Frames}
}

// describe gives a tensor the files' sample rate only if it still has their
// length. Any other may have been resampled, and wrong seconds are worse than none.
func (s sound) describe(t *tensor.Tensor) plot.Data {
	data := plot.Data{Tensor: t, Sound: s.present}
	if slices.Contains(t.Shape(), s.frames) {
		data.SampleRate = s.rate
	}
	return data
}
