// Package codecs is the list of codecs. Importing it registers each of them with package media.
package codecs

import (
	_ "github.com/tensorloupe/tensorloupe/internal/format/flac"        // FLAC
	_ "github.com/tensorloupe/tensorloupe/internal/format/mp3"         // MP3
	_ "github.com/tensorloupe/tensorloupe/internal/format/npy"         // npy
	_ "github.com/tensorloupe/tensorloupe/internal/format/ogg"         // the headers of Ogg
	_ "github.com/tensorloupe/tensorloupe/internal/format/picture"     // PNG, JPEG, GIF, BMP and WebP
	_ "github.com/tensorloupe/tensorloupe/internal/format/tensorproto" // serialized tensors
	_ "github.com/tensorloupe/tensorloupe/internal/format/tiff"        // TIFF
	_ "github.com/tensorloupe/tensorloupe/internal/format/wav"         // WAV
)
