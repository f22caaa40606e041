from typing import Any

import _gap
import numpy as np
import tensorflow as tf
from tensorflow_io import _host  # type: ignore[attr-defined]

__complete__ = True

# Speex's filter at its default quality: a sinc of 64 taps under a Kaiser window, which is longer when the rate falls.
_TAPS, _FALLING_CUTOFF, _RISING_CUTOFF = 64, 0.921, 0.940
_PLACES = np.linspace(0, 1, 8193)
_WINDOW = np.i0(8 * np.sqrt(1 - _PLACES**2)) / np.i0(8)


def resample(input: Any, rate_in: Any, rate_out: Any, name: Any = None) -> Any:
    samples = tf.convert_to_tensor(input)
    rate_in, rate_out = tf.convert_to_tensor(rate_in, tf.int64), tf.convert_to_tensor(rate_out, tf.int64)
    is_falling = rate_in > rate_out
    taps = tf.where(is_falling, (_TAPS * rate_in // rate_out + 7) // 8 * 8, _TAPS)
    cutoff = tf.where(is_falling, rate_out / rate_in * _FALLING_CUTOFF, _RISING_CUTOFF)
    angles = np.pi * cutoff * tf.cast(taps // 2, tf.float64) * np.maximum(_PLACES, 1e-9)
    wing = cutoff * tf.sin(angles) / angles * _WINDOW
    if samples.dtype != tf.int16:
        return _host.resample(samples, rate_in, rate_out, wing, taps)
    return tf.saturate_cast(tf.round(_host.resample(tf.cast(samples, tf.float32), rate_in, rate_out, wing, taps)), tf.int16)


def trim(input: Any, axis: int, epsilon: float, name: Any = None) -> Any:
    length = tf.shape(input, tf.int64)[axis]
    is_loud = tf.greater(input, epsilon)
    has_sound, marks = tf.reduce_any(is_loud, axis), tf.cast(is_loud, tf.int32)
    start = tf.where(has_sound, tf.argmax(marks, axis), length)
    return tf.stack([start, length - tf.argmax(tf.reverse(marks, [axis]), axis)], axis)


_CURVES = {
    "linear": lambda ramp: ramp,
    "logarithmic": lambda ramp: tf.math.log1p(ramp) / tf.math.log1p(1.0),
    "exponential": lambda ramp: tf.math.expm1(ramp) / tf.math.expm1(1.0),
}


def fade(input: Any, fade_in: int, fade_out: int, mode: str, name: Any = None) -> Any:
    if mode not in _CURVES:
        raise ValueError(f"{mode} mode not supported")
    length = tf.shape(input)[0]
    rising = tf.concat([_CURVES[mode](tf.linspace(0.0, 1.0, fade_in)), tf.ones([length - fade_in])], 0)
    falling = tf.concat([tf.ones([length - fade_out]), _CURVES[mode](1.0 - tf.linspace(0.0, 1.0, fade_out))], 0)
    return tf.transpose(rising * falling * tf.transpose(input))


def _shaped(samples: Any, shape: Any) -> Any:
    return samples if shape is None else tf.ensure_shape(samples, [None if size < 0 else size for size in shape])


def decode_wav(input: Any, shape: Any = None, dtype: Any = None, name: Any = None) -> Any:
    if dtype is None:
        raise AssertionError("dtype (tf.uint8/tf.int16/tf.int32/tf.float32) must be provided")
    if tf.as_dtype(dtype) != tf.int16:
        return _gap.unsupported(f"the dtype {tf.as_dtype(dtype).name} in a graph", of="tensorflow_io.audio.decode_wav")
    return _shaped(tf.cast(tf.audio.decode_wav(input).audio * 32768, tf.int16), shape)


def decode_flac(input: Any, shape: Any = None, dtype: Any = None, name: Any = None) -> Any:
    if dtype is None:
        raise AssertionError("dtype (tf.uint8/tf.int16/tf.int32) must be provided")
    if tf.as_dtype(dtype) not in (tf.uint8, tf.int16, tf.int32):
        raise TypeError(f"Value passed to parameter 'dtype' has DataType {tf.as_dtype(dtype).name} not in list of allowed values: uint8, int16, int32")
    return _shaped(_host.decode_sound(input, "flac", dtype)[0], shape)


def decode_mp3(input: Any, shape: Any = None, name: Any = None) -> Any:
    return _shaped(_host.decode_sound(input, "mp3", tf.float32)[0], shape)


def decode_vorbis(input: Any, shape: Any = None, name: Any = None) -> Any:
    return _shaped(_host.decode_sound(input, "ogg", tf.float32)[0], shape)


class AudioIOTensor:
    def __new__(cls, filename: Any, dtype: Any = None) -> Any:
        if dtype is None and not tf.executing_eagerly():
            raise AssertionError("dtype must be provided in graph mode")
        content = tf.io.read_file(filename)
        if tf.executing_eagerly():
            content, dtype = content.numpy(), None
        decoded = content if _gap.is_unknown(content) else _host.decode_sound(content, "", dtype)
        if _gap.is_unknown(decoded):
            return decoded
        sound = super().__new__(cls)
        sound._hold(*decoded)
        return sound

    def _hold(self, samples: Any, rate: Any) -> None:
        self._samples, self.rate = samples, rate
        self.shape, self.dtype = tf.shape(samples, tf.int64), samples.dtype

    def to_tensor(self) -> Any:
        return self._samples

    def __getitem__(self, key: Any) -> Any:
        return self._samples[key]

    def __len__(self) -> Any:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<AudioIOTensor: shape={self.shape}, dtype={self.dtype}, rate={self.rate}>"


class _GraphIOTensor:
    """What IOTensor.graph(dtype) gives."""

    def __init__(self, dtype: Any) -> None:
        self._dtype = dtype

    def from_audio(self, filename: Any) -> Any:
        return AudioIOTensor(filename, self._dtype)
