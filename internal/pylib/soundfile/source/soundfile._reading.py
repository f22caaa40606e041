import os
from typing import Any

import _gap
import numpy as np
from soundfile import _native  # type: ignore[attr-defined]

# The subtypes by WAV's format tag and the bits of a sample.
_SUBTYPES = {(1, 8): "PCM_U8", (1, 16): "PCM_16", (1, 24): "PCM_24", (1, 32): "PCM_32", (3, 32): "FLOAT", (3, 64): "DOUBLE",
             (6, 8): "ALAW", (7, 8): "ULAW"}


class SoundFileError(Exception):
    pass


class SoundFileRuntimeError(SoundFileError, RuntimeError):
    pass


class LibsndfileError(SoundFileRuntimeError):
    pass


def _content(file: Any) -> bytes:
    if _gap.is_unknown(file) or hasattr(file, "read"):
        return file.read()
    if not isinstance(file, (str, bytes)) and not hasattr(file, "__fspath__"):
        raise TypeError(f"Invalid file: {file!r}")
    with open(os.fspath(file), "rb") as opened:
        return opened.read()


class SoundFile:
    __lacks__ = "buffer_read buffer_read_into endian extra_info flush format_info sections subtype_info truncate write"

    def __new__(cls, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if mode not in ("r", "rb") or args or kwargs:
            return _gap.unsupported("a SoundFile that is written, or that is given its format,")
        content = _content(file)
        header = _native.header(content, os.path.splitext(file)[1].lower() if isinstance(file, str) else "")
        if _gap.is_unknown(header):
            return header
        if header is not None:
            opened = super().__new__(cls)
            opened._start(lambda start, stop: _native.frames(content, header[0], start, stop), *header)
            return opened
        decoded = _native.decode(content)
        if _gap.is_unknown(decoded):
            return decoded
        if decoded is None and not content:
            raise LibsndfileError(f"Error opening {file!r}: Format not recognised.")
        if decoded is None or decoded[1:3] not in _SUBTYPES:
            return _gap.unsupported("reading sound that is not an uncompressed WAV, FLAC or MP3")
        rate, encoding, bits, stored = decoded
        samples = stored / 2.0**31 if stored.dtype.kind == "i" else stored
        format = "WAVEX" if content[20:22] == b"\xfe\xff" else "WAV"
        opened = super().__new__(cls)
        opened._start(lambda start, stop: samples[start:stop], format, _SUBTYPES[encoding, bits], rate, *samples.shape)
        return opened

    def __init__(self, file: Any, mode: str = "r") -> None:
        self.name, self.mode, self.closed = file, mode, False

    def _start(self, between: Any, format: str, subtype: str, rate: int, frames: int, channels: int) -> None:
        """between(start, stop) gives those samples, as [frames, channels] with full scale at 1."""
        self._between, self.format, self.subtype = between, format, subtype
        self.samplerate, self.frames, self.channels, self.duration = rate, frames, channels, frames / rate
        self._position = 0

    def __len__(self) -> int:
        return self.frames

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def close(self) -> None:
        self.closed = True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, frames: int, whence: int = 0) -> int:
        position = frames + (0, self._position, self.frames)[whence]
        if not 0 <= position <= self.frames:
            raise LibsndfileError("Internal psf_fseek() failed.")
        self._position = position
        return position

    def read(self, frames: int = -1, dtype: Any = "float64", always_2d: bool = False, fill_value: Any = None) -> Any:
        wanted = np.dtype(dtype)
        if wanted.name not in ("float32", "float64", "int16", "int32"):
            raise ValueError(f"dtype must be one of ['float32', 'float64', 'int16', 'int32'] and not {wanted.name!r}")
        samples = self._between(self._position, self.frames if frames < 0 else self._position + frames)
        if _gap.is_unknown(samples):
            return samples
        self._position += len(samples)
        if wanted.kind == "i" and self.format == "MP3":
            limits = np.iinfo(wanted)
            samples = np.clip(np.rint(samples * -np.float64(limits.min)), limits.min, limits.max)
        elif wanted.kind == "i":
            # libsndfile scales integers to the full range, and only rounds floats.
            samples = np.rint(samples) if self.subtype in ("FLOAT", "DOUBLE") else np.floor(samples * np.float64(2 ** (8 * wanted.itemsize - 1)))
        samples = samples.astype(wanted)
        if fill_value is not None and frames > len(samples):
            samples = np.pad(samples, [(0, frames - len(samples)), (0, 0)], constant_values=fill_value)
        return samples if always_2d or self.channels > 1 else samples[:, 0]

    def blocks(self, blocksize: int, overlap: int = 0, frames: int = -1, dtype: Any = "float64", always_2d: bool = False,
               fill_value: Any = None) -> Any:
        rest = self.read(frames, dtype, always_2d)
        for start in range(0, max(len(rest) - overlap, min(len(rest), 1)), blocksize - overlap):
            block = rest[start: start + blocksize]
            missing = 0 if fill_value is None else blocksize - len(block)
            yield np.pad(block, [(0, missing)] + [(0, 0)] * (block.ndim - 1), constant_values=fill_value or 0)


def _positioned(file: Any, frames: int, start: int, stop: Any) -> tuple:
    """An open file at its start, and how many frames to read."""
    if frames >= 0 and stop is not None:
        raise TypeError("Only one of {frames, stop} may be used")
    opened = SoundFile(file)
    if _gap.is_unknown(opened):
        return opened, frames
    first, end, _ = slice(start, stop).indices(opened.frames)
    opened.seek(first)
    return opened, max(end - first, 0) if frames < 0 else frames


def read(file: Any, frames: int = -1, start: int = 0, stop: Any = None, dtype: Any = "float64", always_2d: bool = False,
         fill_value: Any = None) -> Any:
    opened, count = _positioned(file, frames, start, stop)
    return opened if _gap.is_unknown(opened) else (opened.read(count, dtype, always_2d, fill_value), opened.samplerate)


def blocks(file: Any, blocksize: int, overlap: int = 0, frames: int = -1, start: int = 0, stop: Any = None, dtype: Any = "float64",
           always_2d: bool = False, fill_value: Any = None) -> Any:
    opened, count = _positioned(file, frames, start, stop)
    return opened.blocks(blocksize, overlap, count, dtype, always_2d, fill_value)


def info(file: Any, verbose: bool = False) -> Any:
    opened = SoundFile(file)
    return opened if _gap.is_unknown(opened) else _Info(opened)


class _Info:
    __lacks__ = "endian extra_info format_info sections subtype_info"

    def __init__(self, file: SoundFile) -> None:
        for name in ("name", "samplerate", "channels", "frames", "duration", "format", "subtype"):
            setattr(self, name, getattr(file, name))

    def __repr__(self) -> str:
        return _gap.unsupported("the text of soundfile.info")
