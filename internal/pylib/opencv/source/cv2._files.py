"""Reading and writing pictures."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import _gap
import cv2
import numpy as np
from cv2 import _native
from cv2._support.checks import array, fail, image, integer, require, result

if TYPE_CHECKING:
    from numpy.typing import NDArray

# How the files begin that OpenCV reads and we do not.
_FOREIGN = (b"P1", b"P2", b"P3", b"P4", b"P5", b"P6", b"P7", b"PF", b"Pf", b"\x00\x00\x00", b"\xffO", b"#?R", b"v/1")
_TIFF = (b"II*\x00", b"MM\x00*", b"II+\x00", b"MM\x00+")
_OTHER_SUFFIXES = "dib gif jp2 webp avif jxl pbm pgm ppm pxm pnm pam pfm sr ras tif tiff exr hdr pic".split()


def _path(filename: Any) -> str:
    if filename is None:
        return ""
    if not isinstance(filename, (str, bytes)) and not hasattr(filename, "__fspath__"):
        raise _native.BadArgument("Expected 'filename' to be a str or path-like object")
    path = os.fspath(filename)
    return path.decode() if isinstance(path, bytes) else path


def imread(filename: Any, flags: int = cv2.IMREAD_COLOR) -> Any:
    path = _path(filename)
    flags = integer(flags, "flags", cv2.IMREAD_COLOR)
    if not path or path.startswith(("b'", "tf.Tensor(", "Tensor(")):  # str() of bytes or of a tensor names no file.
        return None
    try:
        with open(path, "rb") as file:
            content = file.read()
    except IsADirectoryError:
        return None
    except OSError:
        # A file that is not here is missing data, unless its folder is here and the script is ready for None.
        folder = os.path.dirname(path)
        if _native.expects_none() and folder and os.path.isdir(folder):
            return None
        return _gap.missing(path)
    return content if _gap.is_unknown(content) else _decoded(content, flags)


def imdecode(buf: Any, flags: int) -> Any:
    content = array(buf, "buf")
    require(content.size, "!buf.empty()", "imdecode_")
    return _decoded(content.tobytes(), integer(flags, "flags"))


def _decoded(content: bytes, flags: int) -> Any:
    if content.startswith(_FOREIGN):
        raise _native.Lacking("a picture that is not PNG, JPEG, BMP, GIF, WebP or TIFF")
    if not content.startswith((b"\x89PNG", b"\xff\xd8", b"BM", b"GIF8", *_TIFF)) and content[8:12] != b"WEBP":
        return None
    is_unchanged = flags == cv2.IMREAD_UNCHANGED
    reduction = 1 if is_unchanged else 2 if flags & 16 else 4 if flags & 32 else 8 if flags & 64 else 1
    if reduction > 1 and content.startswith(b"\xff\xd8"):
        raise _native.Lacking("IMREAD_REDUCED on a JPEG")
    is_grey = not flags & (cv2.IMREAD_COLOR | cv2.IMREAD_ANYCOLOR | cv2.IMREAD_COLOR_RGB)
    decoded = _decoded_tiff(content, flags) if content.startswith(_TIFF) else _native.decode(content, is_grey)
    if decoded is None or _gap.is_unknown(decoded):
        return decoded
    pixels, orientation = decoded
    if pixels.ndim == 4:
        pixels = pixels[0]
    if pixels.shape[2] == 2:
        pixels = pixels[..., [0, 0, 0, 1]]
    if is_unchanged:
        return result(_swapped(pixels))
    if pixels.dtype == np.uint16 and not flags & cv2.IMREAD_ANYDEPTH:
        pixels = (pixels >> 8).astype(np.uint8)
    pixels = pixels[..., :3]
    if is_grey and pixels.shape[2] == 3:
        pixels = _grey(pixels, content)[..., None]
    elif pixels.shape[2] == 1 and flags & (cv2.IMREAD_COLOR | cv2.IMREAD_COLOR_RGB):
        pixels = np.repeat(pixels, 3, axis=2)
    if reduction > 1:
        size = pixels.shape[1] // reduction, pixels.shape[0] // reduction
        pixels = image(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR_EXACT))
    if not flags & cv2.IMREAD_IGNORE_ORIENTATION:
        pixels = _upright(pixels, orientation)
    return result(pixels.copy() if flags & cv2.IMREAD_COLOR_RGB else _swapped(pixels))


def _decoded_tiff(content: bytes, flags: int) -> Any:
    pixels = _native.decode_tiff(content, bool(flags & cv2.IMREAD_ANYDEPTH))
    if pixels is None or _gap.is_unknown(pixels):
        return pixels
    is_colour = pixels.shape[2] > 1
    wants_colour = bool(flags & (cv2.IMREAD_COLOR | cv2.IMREAD_COLOR_RGB)) or is_colour and bool(flags & cv2.IMREAD_ANYCOLOR)
    if flags != cv2.IMREAD_UNCHANGED and pixels.dtype.kind != "u" and (wants_colour != is_colour or pixels.shape[2] == 4):
        raise _native.Lacking(f"changing the channels of a TIFF of {pixels.dtype}")
    return pixels, 0


def _grey(rgb: NDArray, content: bytes) -> NDArray:
    if content.startswith((b"BM", *_TIFF)):
        return ((rgb.astype(np.int32) @ np.int32([4899, 9617, 1868]) + 8192) >> 14).astype(rgb.dtype)
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)


def _swapped(pixels: NDArray) -> NDArray:
    """Returns a copy with red and blue exchanged."""
    if pixels.shape[2] == 3:
        return pixels[..., ::-1].copy()
    out = pixels.copy()
    if pixels.shape[2] > 3:
        out[..., 0] = pixels[..., 2]
        out[..., 2] = pixels[..., 0]
    return out


def _upright(pixels: NDArray, orientation: int) -> NDArray:
    if 5 <= orientation <= 8:
        pixels = pixels.transpose(1, 0, 2)
    if orientation in (2, 3, 6, 7):
        pixels = pixels[:, ::-1]
    return pixels[::-1] if orientation in (3, 4, 7, 8) else pixels


def _encoded(name: str, img: Any, params: Any, function: str) -> bytes:
    pixels = image(img, "img")
    require(pixels.size, "!_img.empty()", function.rstrip("_"))
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    if suffix in _OTHER_SUFFIXES:
        raise _native.Lacking(f"the format .{suffix}")
    if suffix not in ("png", "jpg", "jpeg", "jpe", "bmp"):
        fail(-2, f"could not find {'a writer' if function == 'imwrite_' else 'encoder'} for the specified extension", function)
    require(pixels.shape[2] in (1, 3, 4), "image.channels() == 1 || image.channels() == 3 || image.channels() == 4", function)
    if suffix != "png" or pixels.dtype != np.uint16:
        pixels = _native.saturate(pixels, np.uint8)
    if suffix == "bmp":
        return _bitmap(pixels)
    if suffix == "png":
        return _native.encode(_swapped(pixels), "PNG", 0)
    params = [] if params is None else list(params)
    quality = dict(zip(params[::2], params[1::2])).get(cv2.IMWRITE_JPEG_QUALITY, 95)
    return _native.encode(_swapped(pixels[..., :3]), "JPEG", min(max(integer(quality, "params"), 1), 100))


def _bitmap(pixels: NDArray) -> bytes:
    height, width, channels = pixels.shape
    if channels == 4:
        raise _native.Lacking("a BMP with alpha")
    rows = np.pad(pixels[::-1].reshape(height, -1), ((0, 0), (0, -width * channels % 4))).tobytes()
    palette = np.outer(np.arange(256), [1, 1, 1, 0]).astype(np.uint8).tobytes() if channels == 1 else b""
    start = 54 + len(palette)
    planes_and_bits = 1 + (8 * channels << 16)
    header = np.int32([start + len(rows), 0, start, 40, width, height, planes_and_bits, 0, 0, 0, 0, 0, 0])
    return b"BM" + header.tobytes() + palette + rows


def imencode(ext: str, img: Any, params: Any = None) -> tuple[bool, NDArray]:
    return True, np.frombuffer(_encoded(ext, img, params, "imencodeWithMetadata"), np.uint8).copy()


def imwrite(filename: Any, img: Any, params: Any = None) -> bool:
    path = _path(filename)
    content = _encoded(path, img, params, "imwrite_")
    try:
        with open(path, "wb") as file:
            file.write(content)
    except OSError:
        return False
    return True
