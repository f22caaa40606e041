// Package jpeg decodes JPEG.
package jpeg

import (
	"bytes"
	"image/color"
	"image/jpeg"

	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Header describes a picture.
type Header struct{ Height, Width, Channels int }

// Options are the arguments of tf.io.decode_jpeg.
type Options struct {
	Channels                  int
	AccurateDCT, BlockyChroma bool
}

// ReadHeader describes the picture in data.
func ReadHeader(data []byte) (Header, error) {
	c, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return Header{}, media.JPEG.Damaged(media.NoOffset, "%v", err)
	}
	if c.ColorModel == color.GrayModel {
		return Header{c.Height, c.Width, 1}, nil
	}
	return Header{c.Height, c.Width, 3}, nil
}

// Decode returns uint8 [height, width, channels].
func Decode(data []byte, o Options) (*tensor.Tensor, error) {
	h, err := ReadHeader(data)
	if err != nil {
		return nil, err
	}
	m, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, media.JPEG.Damaged(media.NoOffset, "%v", err)
	}
	if o.Channels == 0 {
		o.Channels = h.Channels
	}
	var pix []byte
	for i := range h.Height * h.Width {
		c := m.At(i%h.Width, i/h.Width)
		if r, g, b, _ := c.RGBA(); o.Channels == 3 {
			pix = append(pix, byte(r>>8), byte(g>>8), byte(b>>8))
		} else {
			pix = append(pix, color.GrayModel.Convert(c).(color.Gray).Y)
		}
	}
	return tensor.From(pix, h.Height, h.Width, o.Channels), nil
}
