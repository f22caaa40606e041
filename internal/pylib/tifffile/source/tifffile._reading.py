"""Reading a TIFF file's pages as arrays."""

from __future__ import annotations

import os
from typing import Any

import _gap
import numpy as np
from tifffile import _native  # type: ignore[attr-defined]


class TiffFileError(ValueError):
    pass


class TiffPage:
    __lacks__ = """aszarr bitspersample colormap compression description geotiff_tags is_tiled nodata photometric planarconfig resolution
        sampleformat segments tags tilelength tilewidth"""

    def __init__(self, content: bytes, index: int, facts: tuple) -> None:
        self.imagelength, self.imagewidth, self.samplesperpixel, dtype, self._is_planar = facts
        self._content, self.index, self._dtype = content, index, dtype
        self.axes = "SYX" if self._is_planar else "YXS" if self.samplesperpixel > 1 else "YX"
        sizes = {"Y": self.imagelength, "X": self.imagewidth, "S": self.samplesperpixel}
        self.shape = tuple(sizes[axis] for axis in self.axes)
        self.ndim = len(self.shape)

    @property
    def dtype(self) -> Any:
        return np.dtype(self._dtype)

    def _arranged(self, pixels: Any, shape: tuple) -> Any:
        return (np.moveaxis(pixels, -1, -3) if self._is_planar else pixels).reshape(shape)

    def asarray(self) -> Any:
        return self._arranged(_native.decode(self._content, self.index), self.shape)


class TiffPageSeries:
    __lacks__ = "aszarr axes dims is_pyramidal keyframe kind levels name pages sizes"

    def __init__(self, first: TiffPage, shape: tuple) -> None:
        self._first, self.shape, self.ndim, self.dtype = first, shape, len(shape), first.dtype

    def asarray(self) -> Any:
        return self._first._arranged(_native.decode(self._first._content, None), self.shape)


class TiffFile:
    __lacks__ = """aszarr byteorder filehandle filename geotiff_metadata imagej_metadata is_bigtiff is_geotiff is_imagej is_ome is_shaped
        ome_metadata shaped_metadata"""

    def __new__(cls, file: Any) -> Any:
        content = _content(file)
        described = _native.describe(content)
        if _gap.is_unknown(described):
            return described
        if described is None:
            raise TiffFileError(f"not a TIFF file: header={content[:4]!r}")
        opened = super().__new__(cls)
        opened._start(content, *described)
        return opened

    def _start(self, content: bytes, pages: tuple, lead: tuple, written: tuple) -> None:
        self.pages = [TiffPage(content, index, facts) for index, facts in enumerate(pages)]
        self._first = TiffPageSeries(self.pages[0], written or lead + self.pages[0].shape)
        self._has_others = len(pages) > np.prod(lead)

    def __enter__(self) -> TiffFile:
        return self

    def __exit__(self, *raised: Any) -> None:
        self.close()

    def close(self) -> None:
        """The file was closed when it had been read."""

    @property
    def series(self) -> Any:
        return _gap.unsupported("the series of a TIFF that has several") if self._has_others else [self._first]

    def asarray(self, key: Any = None) -> Any:
        if key is None:
            return self._first.asarray()
        if isinstance(key, (int, np.integer)):
            return self.pages[key].asarray()
        pages = self.pages[key] if isinstance(key, slice) else [self.pages[index] for index in key]
        return pages[0].asarray() if len(pages) == 1 else np.stack([page.asarray() for page in pages])


def _content(file: Any) -> Any:
    if _gap.is_unknown(file) or hasattr(file, "read"):
        return file.read()
    if not isinstance(file, str) and not hasattr(file, "__fspath__"):
        raise ValueError(f"the first parameter must be a file name or seekable binary file object, not {type(file)!r}")
    with open(os.fspath(file), "rb") as opened:
        return opened.read()


def imread(files: Any, *, key: Any = None) -> Any:
    if isinstance(files, bytes):  # It takes them for a sequence of names.
        raise TypeError("expected str, bytes or os.PathLike object, not int")
    if isinstance(files, (list, tuple)) or isinstance(files, str) and ("*" in files or "?" in files):
        return _gap.unsupported("a sequence of files", of="tifffile.imread")
    return TiffFile(files).asarray(key)
