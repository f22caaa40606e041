package wav

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Decode is tf.audio.decode_wav: it returns float32 [frames, channels] and the
// sample rate, and refuses all but plain 16-bit PCM with TensorFlow's message,
// as a *tensor.Error.
//
// A negative count of channels or frames means the file's own. Missing frames
// are silent, and missing channels repeat the last one.
func Decode(data []byte, channels, frames int) (samples *tensor.Tensor, rate int, err error) {
	var header Header
	var raw []byte
	if err := tensor.Catch(func() { header, raw = (&strictReader{rest: data}).read() }); err != nil {
		return nil, 0, withOtherFormat(err, data)
	}
	if channels < 0 {
		channels = header.Channels
	}
	if frames < 0 {
		frames = header.Frames
	}
	if err := tensor.CheckSize(tensor.Float32, frames, channels); err != nil {
		return nil, 0, err
	}
	samples = tensor.New(tensor.Float32, frames, channels)
	dst := tensor.Data[float32](samples)[:min(frames, header.Frames)*channels]
	if channels == header.Channels {
		fromInt16(dst, raw)
		return samples, header.SampleRate, nil
	}
	for i := range dst {
		source := i/channels*header.Channels + min(i%channels, header.Channels-1)
		fromInt16(dst[i:i+1], raw[2*source:])
	}
	return samples, header.SampleRate, nil
}

// Refusal returns the error that Decode would give for a file of size bytes, as far as its head
// shows.
func Refusal(head []byte, size int64) error {
	r := &strictReader{rest: head, unseen: size - int64(len(head))}
	if err := tensor.Catch(func() { r.read() }); !r.undecided {
		return err
	}
	return nil
}

// strictReader walks a file as TensorFlow does, and fails by unwinding.
type strictReader struct {
	rest      []byte
	unseen    int64 // how many bytes the file has after rest
	undecided bool  // the walk failed only for lack of those
}

func (r *strictReader) bytes(n int) []byte {
	if n > len(r.rest) {
		r.undecided = int64(n-len(r.rest)) <= r.unseen
		tensor.Fail("Data too short when trying to read string")
	}
	b := r.rest[:n]
	r.rest = r.rest[n:]
	return b
}

func (r *strictReader) uint16() int { return int(binary.LittleEndian.Uint16(r.bytes(2))) }
func (r *strictReader) uint32() int { return int(binary.LittleEndian.Uint32(r.bytes(4))) }

func (r *strictReader) expect(text string) {
	if found := r.bytes(len(text)); string(found) != text {
		tensor.Fail("Header mismatch: Expected %s but found %s", text, found)
	}
}

func (r *strictReader) read() (header Header, raw []byte) {
	r.expect("RIFF")
	r.uint32()
	r.expect("WAVE")
	for id := r.bytes(4); string(id) != "fmt "; id = r.bytes(4) {
		switch string(id) {
		case "JUNK", "bext", "iXML", "qlty", "mext", "levl", "link", "axml":
			r.bytes(r.uint32())
		default:
			tensor.Fail("Unexpected field %s", id)
		}
	}
	header = r.format()
	for len(r.rest) > 0 || r.unseen > 0 {
		id, size := r.bytes(4), r.uint32()
		switch {
		case size > math.MaxInt32:
			tensor.Fail("WAV data chunk '%s' is too large: %d bytes, but the limit is %d", id, size, math.MaxInt32)
		case string(id) != "data":
			r.bytes(min(size, len(r.rest)))
		case raw != nil:
			tensor.Fail("More than one data chunk found in WAV")
		default:
			header.Frames = size / (2 * header.Channels)
			raw = r.bytes(2 * header.Channels * header.Frames)
		}
	}
	if raw == nil {
		tensor.Fail("No data chunk found in WAV")
	}
	return header, raw
}

func (r *strictReader) format() (header Header) {
	size := r.uint32()
	if size != 16 && size != 18 {
		var cause error
		if len(r.rest) >= 2 && r.uint16() == extensibleTag {
			cause = &wrongEncoding{tag: extensibleTag}
		}
		tensor.FailFor(cause, tensor.InvalidArgument, "Bad format chunk size for WAV: Expected 16 or 18, but got%d", size)
	}
	if tag := r.uint16(); tag != int(PCM) {
		tensor.FailFor(&wrongEncoding{tag: tag}, tensor.InvalidArgument, "Bad audio format for WAV: Expected 1 (PCM), but got%d", tag)
	}
	header.Channels = r.uint16()
	if header.Channels == 0 {
		tensor.Fail("Bad number of channels for WAV: Expected at least 1, but got 0")
	}
	header.SampleRate = r.uint32()
	byteRate := r.uint32()
	frameSize := r.uint16()
	bits := r.uint16()
	switch {
	case bits != 16:
		tensor.FailFor(&wrongEncoding{tag: int(PCM), bits: bits}, tensor.InvalidArgument, "Can only read 16-bit WAV files, but received %d", bits)
	case frameSize != 2*header.Channels:
		tensor.Fail("Bad bytes per sample in WAV header: Expected %d but got %d", 2*header.Channels, frameSize)
	case byteRate != frameSize*header.SampleRate:
		tensor.Fail("Bad bytes per second in WAV header: Expected %d but got %d (sample_rate=%d, bytes_per_sample=%d)",
			frameSize*header.SampleRate, byteRate, header.SampleRate, frameSize)
	}
	r.bytes(min(size-16, len(r.rest)))
	return header
}

// Encode is tf.audio.encode_wav: it writes float32 [frames, channels] as
// 16-bit PCM, clipping at full scale.
func Encode(samples *tensor.Tensor, rate int) ([]byte, error) {
	if samples.DType() != tensor.Float32 || samples.Rank() != 2 {
		return nil, tensor.Errorf(tensor.InvalidArgument, "audio must be 2-dimensional float32, got %v", samples)
	}
	header, err := EncodeHeader(samples.Dim(0), samples.Dim(1), rate)
	if err != nil {
		return nil, err
	}
	return AppendSamples(header, samples), nil
}

// EncodeHeader returns what Encode writes before the samples.
func EncodeHeader(frames, channels, rate int) ([]byte, error) {
	if rate <= 0 || int64(rate) > math.MaxUint32 {
		return nil, tensor.Errorf(tensor.InvalidArgument, "sample_rate must be in (0, 2^32), got: %d", rate)
	}
	if channels == 0 || channels > math.MaxUint16 {
		return nil, tensor.Errorf(tensor.InvalidArgument, "num_channels must be in (0, 2^16), got: %d", channels)
	}
	const headerSize = 44
	le, size := binary.LittleEndian, 2*frames*channels
	if size > math.MaxUint32-headerSize {
		return nil, tensor.Errorf(tensor.InvalidArgument, "Provided channels and frames cannot be encoded as a WAV.")
	}
	out := le.AppendUint32([]byte("RIFF"), uint32(headerSize-chunkHeaderSize+size))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(out, uint16(PCM))
	out = le.AppendUint16(out, uint16(channels))
	out = le.AppendUint32(out, uint32(rate))
	out = le.AppendUint32(out, uint32(2*channels*rate))
	out = le.AppendUint16(out, uint16(2*channels))
	out = le.AppendUint16(out, 16)
	return le.AppendUint32(append(out, "data"...), uint32(size)), nil
}

// AppendSamples adds float32 samples as Encode writes them.
func AppendSamples(out []byte, samples *tensor.Tensor) []byte {
	out = slices.Grow(out, 2*samples.Size())
	for _, x := range tensor.Data[float32](samples) {
		level := min(max(math.Round(float64(x)*(1<<15)), math.MinInt16), math.MaxInt16)
		out = binary.LittleEndian.AppendUint16(out, uint16(int16(level)))
	}
	return out
}
