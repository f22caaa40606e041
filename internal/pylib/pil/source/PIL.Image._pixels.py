"""Pillow's arithmetic on arrays of [height, width, bands]."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import _gap
import numpy as np
from PIL import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_LAYOUTS = {
    "1": (bool, 1), "L": (np.uint8, 1), "P": (np.uint8, 1), "LA": (np.uint8, 2), "RGB": (np.uint8, 3), "RGBA": (np.uint8, 4),
    "I;16": (np.uint16, 1), "I": (np.int32, 1), "F": (np.float32, 1),
}

# The reach and the shape of each filter, by its number.
_FILTERS = {
    1: (3, lambda x: np.where((x >= -3) & (x < 3), np.sinc(x) * np.sinc(x / 3), 0)),
    2: (1, lambda x: np.maximum(1 - abs(x), 0)),
    3: (2, lambda x: np.select([abs(x) < 1, abs(x) < 2], [(1.5 * abs(x) - 2.5) * x * x + 1, (((abs(x) - 5) * abs(x) + 8) * abs(x) - 4) * -0.5])),
    4: (0.5, lambda x: 1.0 * ((x > -0.5) & (x <= 0.5))),
    5: (1, lambda x: np.where(abs(x) < 1, np.sinc(x) * (np.float32(0.54) + np.float32(0.46) * np.cos(np.pi * x)), 0)),
}
# Eight-bit pictures are resampled in fixed point.
_FRACTION_BITS = 22


def _layout(mode: str) -> tuple:
    """The dtype of a mode, and its number of bands."""
    return _LAYOUTS.get(mode) or _gap.unsupported(f"the PIL mode {mode}")


def _pick(pixels: NDArray, rows: NDArray, columns: NDArray, fill: ArrayLike) -> NDArray:
    """The pixels at some places, and fill for those that are outside."""
    height, width, _ = pixels.shape
    inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    return np.where(inside[..., None], pixels[rows % height, columns % width], fill).astype(pixels.dtype)


def _convert(pixels: NDArray, mode: str, palette: NDArray, target: str) -> NDArray:
    dtype, bands = _layout(target)
    if target in ("1", "P"):
        return _gap.unsupported(f"converting a PIL image to the mode {target}, which dithers")
    if mode == "1":
        pixels = pixels * np.uint8(255)
    elif palette is not None:
        pixels = np.take(palette, pixels[..., 0], 0, mode="clip")
    colour, alpha = pixels, np.full((*pixels.shape[:2], 1), 255, np.uint8)
    if pixels.shape[2] % 2 == 0:
        colour, alpha = pixels[..., :-1], pixels[..., -1:]
    if colour.shape[2] == 3 and target == "F":
        colour = (colour @ [[299], [587], [114]]).astype(dtype) / 1000
    elif colour.shape[2] == 3 and bands < 3:
        colour = colour @ [[19595], [38470], [7471]] + 0x8000 >> 16
    if colour.dtype != dtype and target != "F":
        colour = np.clip(colour, np.iinfo(dtype).min, np.iinfo(dtype).max)
    colour = np.broadcast_to(colour.astype(dtype), (*pixels.shape[:2], 3 if bands >= 3 else 1))
    return np.dstack([colour, alpha]) if bands % 2 == 0 else colour


def _resample(pixels: NDArray, axis: int, count: int, start: float, stop: float, resample: int) -> NDArray:
    """Maps the span from start to stop of an axis to count rows or columns."""
    scale, length = float(np.float32(stop - start)) / count, pixels.shape[axis]
    if not resample and pixels.dtype == np.uint16:
        return np.take(pixels, ((np.arange(count) + 0.5) * scale + start).astype(int), axis)
    if not resample:
        return np.take(pixels, np.cumsum([start + scale / 2] + [scale] * (count - 1)).astype(int), axis)
    if (start, stop) == (0, count) and count == length:
        return pixels
    (reach, shape), stretch = _FILTERS[resample], max(scale, 1)
    centres = start + (np.arange(count)[:, None] + 0.5) * scale
    first, end = [np.clip((centres + side * reach * stretch + 0.5).astype(int), 0, length) for side in (-1, 1)]
    sources = first + np.arange(2 * math.ceil(reach * stretch) + 1)
    weights = shape((sources - centres + 0.5) * (1 / stretch)) * (sources < end)
    weights /= np.cumsum(weights, 1)[:, -1:]
    if pixels.dtype == np.uint8:
        return _native.resample(pixels, axis, first, np.trunc(weights * (1 << _FRACTION_BITS) + np.copysign(0.5, weights)).astype(np.int32))
    along = (-1, 1, 1) if axis == 0 else (-1, 1)
    total: NDArray = sum(np.take(pixels, places, axis, mode="clip") * weight.reshape(along) for places, weight in zip(sources.T, weights.T) if weight.any())
    if pixels.dtype.kind != "f":
        total += np.copysign(0.5, total)
    return (np.clip(total, 0, np.iinfo(pixels.dtype).max) if pixels.dtype.kind == "u" else total).astype(pixels.dtype)


def _resize(pixels: NDArray, width: int, height: int, resample: int, box: list, has_alpha: bool) -> NDArray:
    """Colours are weighted by their alpha while they are mixed."""
    weighted = has_alpha and resample
    if weighted:
        product = pixels[..., :-1] * pixels[..., -1:].astype(np.int32) + 128
        pixels = np.dstack([(product >> 8) + product >> 8, pixels[..., -1:]]).astype(np.uint8)
    pixels = _resample(pixels, 1, width, box[0], box[2], resample)
    pixels = _resample(pixels, 0, height, box[1], box[3], resample)
    if weighted:
        colour, alpha = pixels[..., :-1].astype(np.int32), pixels[..., -1:]
        pixels = np.dstack([np.where(alpha, np.minimum(255 * colour // alpha, 255), colour), alpha]).astype(np.uint8)
    return pixels
