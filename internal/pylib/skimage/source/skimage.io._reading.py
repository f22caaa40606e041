"""skimage.io: reading a picture."""

import os
from typing import Any

import _gap
import numpy as np
import tifffile
from PIL import Image


def imread(fname: Any, as_gray: bool = False) -> Any:
    name = os.fspath(fname) if hasattr(fname, "__fspath__") else fname
    if not isinstance(name, str) or "://" in name:
        return _gap.unsupported("reading anything but a named file", of="skimage.io.imread")
    pixels = tifffile.imread(name) if name.lower().endswith((".tif", ".tiff")) else _with_pillow(name)
    if _gap.is_unknown(pixels) or pixels.ndim == 2:
        return pixels
    if as_gray:
        return _gap.unsupported("as_gray for a picture in colour", of="skimage.io.imread")
    # A first axis of three or four is taken for the colours, even if it counts pages.
    return np.moveaxis(pixels, -3, -1) if pixels.shape[-1] not in (3, 4) and pixels.shape[-3] in (3, 4) else pixels


def _with_pillow(name: str) -> Any:
    picture = Image.open(name)
    if _gap.is_unknown(picture):
        return picture
    if picture.format not in ("PNG", "JPEG") or picture.mode not in ("L", "RGB", "RGBA"):
        return _gap.unsupported(f"a {picture.format} picture in mode {picture.mode}", of="skimage.io.imread")
    return np.array(picture)
