import io
import zlib
from typing import Any

import _gap
from _archives import files as _files
from _archives import host as _host  # type: ignore[attr-defined]


class BadGzipFile(OSError):
    pass


def _unpack(data: bytes) -> tuple:
    content, damage = _host.inflate(data, "gzip")
    if data and data[:2] != b"\x1f\x8b":
        return b"", BadGzipFile(f"Not a gzipped file ({data[:2]!r})")
    if damage == "cut":
        return content, EOFError("Compressed file ended before the end-of-stream marker was reached")
    if damage == "checksum":
        return content, BadGzipFile("CRC check failed")
    return content, damage and zlib.error("Error -3 while decompressing data")


def compress(data: bytes, compresslevel: int = 9, *, mtime: Any = None) -> bytes:
    return _host.deflate(data, "gzip")


def decompress(data: bytes) -> bytes:
    return _files.unpacked(data, _unpack)


def open(filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
    if mode == "rt" and isinstance(filename, str):
        large = io._large_gzip_text(filename, encoding, errors, newline)  # type: ignore[attr-defined]
        if _gap.is_unknown(large) or large is not None:
            return large
    return _files.open_compressed(filename, mode, _unpack, compress, (encoding, errors, newline))


def GzipFile(filename: Any = None, mode: Any = None, compresslevel: int = 9, fileobj: Any = None, mtime: Any = None) -> Any:
    if _gap.is_unknown(fileobj):
        return fileobj
    return open(filename if fileobj is None else fileobj, mode or "rb")
