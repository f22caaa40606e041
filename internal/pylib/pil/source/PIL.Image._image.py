"""Pillow's Image. Its pixels are an array of [height, width, bands]."""

from __future__ import annotations

import builtins
import math
import os
from typing import TYPE_CHECKING, Any

import _gap
import numpy as np
from numpy._files import _is_path, _write
from PIL import _native
from PIL.Image._pixels import _convert, _layout, _pick, _resize

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from numpy.typing import NDArray


class Resampling:
    NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)


class Transpose:
    FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270, TRANSPOSE, TRANSVERSE = range(7)


NEAREST = Resampling.NEAREST
LANCZOS = Resampling.LANCZOS
BILINEAR = Resampling.BILINEAR
BICUBIC = Resampling.BICUBIC
BOX = Resampling.BOX
HAMMING = Resampling.HAMMING
FLIP_LEFT_RIGHT = Transpose.FLIP_LEFT_RIGHT
FLIP_TOP_BOTTOM = Transpose.FLIP_TOP_BOTTOM
ROTATE_90 = Transpose.ROTATE_90
ROTATE_180 = Transpose.ROTATE_180
ROTATE_270 = Transpose.ROTATE_270
TRANSPOSE = Transpose.TRANSPOSE
TRANSVERSE = Transpose.TRANSVERSE


class Image:
    __lacks__ = """alpha_composite apply_transparency draft effect_spread entropy filter format_description frombytes getbbox getcolors
        getdata getexif getextrema getprojection has_transparency_data histogram im info is_animated n_frames palette point
        putalpha putdata putpalette quantize reduce remap_palette seek tell transform _getexif"""

    format: str | None = None
    filename: str

    def __init__(self, size: tuple, decode: Callable) -> None:
        """decode() gives the mode, the pixels and the palette, once they are needed."""
        self.size, self._decode, self._decoded = size, decode, None
        self.width, self.height = size

    def _part(self, i: int) -> Any:
        if self._decoded is None:
            self._decoded = self._decode()
        return self._decoded[i]

    mode = property(lambda self: self._part(0))
    _array = property(lambda self: self._part(1))
    _palette = property(lambda self: self._part(2))

    def _with(self, pixels: NDArray) -> Image:
        return _image(self.mode, pixels, self._palette)

    def __array__(self) -> NDArray:
        return (self._array[..., 0] if self._array.shape[2] == 1 else self._array).copy()

    def __repr__(self) -> str:
        return f"<PIL.Image.Image image mode={self.mode} size={self.width}x{self.height}>"

    def __enter__(self) -> Image:
        return self

    def __exit__(self, *raised: Any) -> None:
        self.close()

    def close(self) -> None:
        """The file was closed when it had been read."""

    def show(self, title: str | None = None) -> None:
        """There is no viewer to start."""

    def load(self) -> Any:
        self._part(0)
        return _PixelAccess(self)

    def verify(self) -> None:
        """Pillow checks only PNG files."""
        if self.format == "PNG":
            self.load()

    def copy(self) -> Image:
        return self._with(self._array)

    def getbands(self) -> tuple:
        return tuple(self.mode.partition(";")[0])

    def getpalette(self) -> list | None:
        return None if self._palette is None else self._palette[:, :3].ravel().tolist()

    def getpixel(self, xy: tuple) -> Any:
        pixel = self._array[int(xy[1]), int(xy[0])].tolist()
        return tuple(pixel) if len(pixel) > 1 else pixel[0] * (255 if self.mode == "1" else 1)

    def tobytes(self) -> bytes:
        return (np.packbits(self._array, 1) if self.mode == "1" else self._array).tobytes()

    def split(self) -> tuple:
        bands = self._array.shape[2]
        return tuple(_image("L", band) for band in np.dsplit(self._array, bands)) if bands > 1 else (self.copy(),)

    def getchannel(self, channel: Any) -> Image:
        return self.split()[self.getbands().index(channel) if isinstance(channel, str) else channel]

    def convert(self, mode: str | None = None) -> Image:
        if mode == self.mode or mode is None and self.mode != "P":
            return self.copy()
        return _image(mode or "RGB", _convert(self._array, self.mode, self._palette, mode or "RGB"))

    def crop(self, box: tuple | None = None) -> Image:
        left, top, right, bottom = [int(round(edge)) for edge in ((0, 0, *self.size) if box is None else box)]
        if right < left or bottom < top:
            raise ValueError("Coordinate 'right' is less than 'left'" if right < left else "Coordinate 'lower' is less than 'upper'")
        return self._with(_pick(self._array, np.arange(top, bottom)[:, None], np.arange(left, right), 0))

    def paste(self, im: Image, box: tuple | None = None, mask: Image | None = None) -> None:
        if not isinstance(im, Image) or mask is not None:
            self._decoded = self.mode, _gap.unsupported("pasting a colour, or through a mask, into a PIL image"), self._palette
            return
        left, top, *corner = (0, 0) if box is None else box
        if corner and corner != [left + im.width, top + im.height]:
            raise ValueError("images do not match")
        rows, columns = np.arange(self.height)[:, None] - top, np.arange(self.width) - left
        self._decoded = self.mode, _pick(im.convert(self.mode)._array, rows, columns, self._array), self._palette

    def thumbnail(self, *args: Any, **kwargs: Any) -> None:
        self._decoded = self.size = self.width = self.height = _gap.unsupported("Image.thumbnail")

    def putpixel(self, xy: tuple, value: Any) -> None:
        pixels = self._array.copy()
        pixels[xy[1], xy[0]] = _colour(self.mode, value)
        self._decoded = self.mode, pixels, self._palette

    def transpose(self, method: int) -> Image:
        if method not in range(7):
            raise ValueError("No such transpose operation")
        pixels = self._array.swapaxes(0, 1) if method in (ROTATE_90, ROTATE_270, TRANSPOSE, TRANSVERSE) else self._array
        return self._with(np.flip(pixels, [1, 0, 0, (0, 1), 1, (), (0, 1)][method]))

    def resize(self, size: tuple, resample: int | None = None, box: tuple | None = None) -> Image:
        width, height = np.zeros([*size, 0]).shape[:2]
        resample = NEAREST if self.mode in ("1", "P") else BICUBIC if resample is None else resample
        box = tuple(np.float32((0, 0, *self.size) if box is None else box).tolist())
        if resample not in range(6):
            raise ValueError(f"Unknown resampling filter ({resample}).")
        if width < 1 or height < 1:
            raise ValueError("height and width must be > 0")
        if not (0 <= box[0] <= box[2] <= self.width and 0 <= box[1] <= box[3] <= self.height):
            raise ValueError("box can't be empty or exceed original image size")
        if (width, height) == self.size and box == [0, 0, width, height]:
            return self.copy()
        return self._with(_resize(self._array, width, height, resample, box, self.mode.endswith("A")))

    def rotate(self, angle: float, resample: int = NEAREST, expand: bool = False, *, fillcolor: Any = None) -> Image:
        angle = float(angle) % 360
        if angle % 180 == 0 or angle % 90 == 0 and (expand or self.width == self.height):
            return self._with(np.rot90(self._array, int(angle) // 90))
        if resample != NEAREST:
            return _gap.unsupported("rotating a PIL image with interpolation")
        cos, sin = [round(f(math.radians(angle)), 15) for f in (math.cos, math.sin)]
        matrix, size = np.array([[cos, -sin], [sin, cos]]), np.array(self.size)
        reach = abs(matrix) @ size / 2
        new_size = (np.ceil(size / 2 + reach) - np.floor(size / 2 - reach)).astype(int) if expand else size
        # Pillow walks the source in fixed point, with 16 bits of fraction.
        start, steps = [np.floor(x * 65536 + 0.5).astype(int) for x in (size / 2 + matrix @ (0.5 - new_size / 2), matrix)]
        y, x = np.indices(new_size[::-1], sparse=True)
        columns, rows = [origin + across * x + down * y >> 16 for origin, (across, down) in zip(start, steps)]
        return self._with(_pick(self._array, rows, columns, _colour(self.mode, fillcolor)))

    def save(self, fp: Any, format: str | None = None, *, quality: int = 75, optimize: bool = False) -> None:
        format = (format or os.path.splitext(fp if _is_path(fp) else "")[1][1:]).upper().replace("JPG", "JPEG")
        if not format:
            raise ValueError("unknown file extension: ")
        if format == "JPEG" and self.mode not in ("1", "L", "RGB") or format == "PNG" and self.mode == "F":
            raise OSError(f"cannot write mode {self.mode} as {format}")
        if format not in ("PNG", "JPEG") or self.mode in ("1", "P", "I"):
            data = _gap.unsupported(f"saving a PIL image of mode {self.mode} as {format}")
        else:
            data = _native.encode(self._array, format, quality)
        _write(fp, "", data)


class _TiffImage(Image):
    """An image that shows one of its file's pages at a time."""

    format = "TIFF"

    def __init__(self, data: bytes, sizes: tuple) -> None:
        self._data, self._sizes = data, sizes
        self.n_frames, self.is_animated = len(sizes), len(sizes) > 1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if not 0 <= frame < self.n_frames:
            raise EOFError("attempt to seek outside sequence" if frame < 0 else "no more images in TIFF file")
        self._frame = frame
        super().__init__(self._sizes[frame], lambda: _native.decode_tiff(self._data, frame))

    def tell(self) -> int:
        return self._frame


class _PixelAccess:
    def __init__(self, image: Image) -> None:
        self._image = image

    def __getitem__(self, xy: tuple) -> Any:
        return self._image.getpixel(xy)

    def __setitem__(self, xy: tuple, colour: Any) -> None:
        self._image.putpixel(xy, colour)


def _image(mode: str, pixels: NDArray, palette: NDArray = None) -> Image:
    return Image(pixels.shape[1::-1], lambda: (mode, pixels, palette))


def _colour(mode: str, colour: Any) -> NDArray:
    dtype, bands = _layout(mode)
    colour = {"black": (0, 0, 0), "white": (255, 255, 255)}[colour][:bands] if colour in ("black", "white") and mode != "LA" else colour
    if isinstance(colour, str) or bands > 1 and isinstance(colour, int) and colour:
        return _gap.unsupported(f"the PIL colour {colour!r}")
    if isinstance(colour, tuple) and len(colour) == bands - 1:
        colour += (255,)
    return np.full(bands, colour or 0, dtype)


def new(mode: str, size: tuple, color: Any = 0) -> Image:
    colour = _colour(mode, color)
    return _image(mode, np.full((size[1], size[0], len(colour)), colour))


def open(fp: Any, mode: str = "r") -> Image:
    if mode != "r":
        raise ValueError(f"bad mode {mode!r}")
    if _is_path(fp):
        with builtins.open(fp, "rb") as file:
            data, name = file.read(), os.fspath(fp)
    else:
        data, name = fp.read(), ""
    if not _gap.is_unknown(data) and data.startswith((b"II*\0", b"MM\0*", b"II+\0")):
        sizes = _native.tiff_sizes(data, repr(name or fp))
        if _gap.is_unknown(sizes):
            return sizes
        format, image = "TIFF", _TiffImage(data, sizes)
    else:
        format, size = _native.header(data, repr(name or fp))
        image = Image(size, lambda: _native.decode(data, format))
    image.format, image.filename = format, name
    return image


def fromarray(obj: NDArray, mode: str | None = None) -> Image:
    if not isinstance(obj, np.ndarray) and not isinstance(obj, Image):
        raise AttributeError(f"'{type(obj).__name__}' object has no attribute '__array_interface__'")
    a = np.array(obj)
    a = a[:, None] if a.ndim == 1 else a
    if a.ndim == 2:
        modes = {"bool": "1", "uint8": "L", "uint16": "I;16", "int16": "I", "int32": "I", "uint32": "I", "float32": "F", "float64": "F"}
        own = modes.get(a.dtype.name)
    else:
        own = {2: "LA", 3: "RGB", 4: "RGBA"}.get(a.shape[-1]) if a.ndim == 3 and a.dtype == np.uint8 else None
    if mode not in (None, own) and (mode, own) != ("P", "L"):
        return _gap.unsupported(f"reading an array of {a.dtype} as a PIL image of mode {mode}")
    if own is None:
        raise TypeError(f"Cannot handle this data type: {(1, 1, *a.shape[2:])}, {a.dtype.str}")
    return _image(mode or own, np.atleast_3d(a).astype(_layout(own)[0]))


def merge(mode: str, bands: Sequence) -> Image:
    if len(bands) != _layout(mode)[1] or any(band.mode != "L" for band in bands):
        raise ValueError("wrong number of bands, or a mode mismatch")
    return _image(mode, np.dstack([band._array for band in bands]))
