import collections
import io
import struct
from typing import Any

_wave_params = collections.namedtuple("_wave_params", "nchannels sampwidth framerate nframes comptype compname")


class Error(Exception):
    pass


class _Wave:
    __lacks__ = "getcompname getcomptype getfp getmark getmarkers setcomptype setmark"
    _channels = _width = _rate = 0
    _data = b""

    def getnchannels(self) -> int:
        return self._channels

    def getsampwidth(self) -> int:
        return self._width

    def getframerate(self) -> int:
        return self._rate

    def getnframes(self) -> int:
        return len(self._data) // self._frame_size()

    def getparams(self) -> Any:
        return _wave_params(self._channels, self._width, self._rate, self.getnframes(), "NONE", "not compressed")

    def _frame_size(self) -> int:
        return self._channels * self._width

    def close(self) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


class Wave_read(_Wave):
    def __init__(self, content: bytes) -> None:
        if not content.startswith(b"RIFF"):
            raise Error("file does not start with RIFF id")
        if content[8:12] != b"WAVE":
            raise Error("not a WAVE file")
        self._position, self._declared, offset = 0, None, 12
        while self._declared is None and offset + 8 <= len(content):
            name, size = struct.unpack_from("<4sI", content, offset)
            body, offset = content[offset + 8: offset + 8 + size], offset + 8 + size + size % 2
            if name == b"fmt ":
                encoding, self._channels, self._rate, bits = struct.unpack_from("<HHI6xH", body)
                if encoding != 1:
                    raise Error(f"unknown format: {encoding}")
                self._width = (bits + 7) // 8
            elif name == b"data":
                self._data, self._declared = body, size
        if self._declared is None or not self._frame_size():
            raise Error("fmt chunk and/or data chunk missing")

    def getnframes(self) -> int:
        return (self._declared or 0) // self._frame_size()

    def readframes(self, nframes: int) -> bytes:
        size = self._frame_size()
        frames = self._data[self._position * size: None if nframes < 0 else (self._position + nframes) * size]
        self._position += len(frames) // size
        return frames

    def tell(self) -> int:
        return self._position

    def setpos(self, pos: int) -> None:
        if not 0 <= pos <= self.getnframes():
            raise Error("position not in range")
        self._position = pos

    def rewind(self) -> None:
        self._position = 0


class Wave_write(_Wave):
    def __init__(self, file: Any) -> None:
        self._file, self._frames = file, io.BytesIO()

    def setnchannels(self, nchannels: int) -> None:
        self._channels = nchannels

    def setsampwidth(self, sampwidth: int) -> None:
        self._width = sampwidth

    def setframerate(self, framerate: float) -> None:
        self._rate = round(framerate)

    def setnframes(self, nframes: int) -> None:
        """The header gets the number of frames that were written, as it does in Python."""

    def setparams(self, params: Any) -> None:
        self._channels, self._width, self._rate = params[:3]

    def getnframes(self) -> int:
        return self._frames.tell() // self._frame_size()

    def writeframes(self, data: Any) -> None:
        self._frames.write(data)

    writeframesraw = writeframes

    def close(self) -> None:
        if self._file is None:
            return
        data, size = self._frames.getvalue(), self._frame_size()
        self._file.write(struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", 36 + len(data), b"WAVEfmt ", 16, 1, self._channels, self._rate,
                                     self._rate * size, size, 8 * self._width, b"data", len(data)) + data)
        self._file = None


def open(f: Any, mode: str | None = None) -> Any:
    writing = (mode or getattr(f, "mode", "rb")).startswith("w")
    file = io.open(f, "wb" if writing else "rb") if isinstance(f, str) else f
    return Wave_write(file) if writing else Wave_read(file.read())
