"""cvtColor: which conversion a code stands for, and the linear ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from cv2 import _native
from cv2._support import lab
from cv2._support.checks import DEPTH_NAMES, fail, image, integer, require, result, type_code

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The source and the target of each code, from 0. A dash is a conversion that is not implemented.
_CONVERSIONS = dict(enumerate("""
    BGR:BGRA BGRA:BGR BGR:RGBA RGBA:BGR BGR:RGB BGRA:RGBA BGR:GRAY RGB:GRAY GRAY:BGR GRAY:BGRA BGRA:GRAY RGBA:GRAY
    - - - - - - - - - - - - - - - - - - - -
    BGR:XYZ RGB:XYZ XYZ:BGR XYZ:RGB BGR:YCrCb RGB:YCrCb YCrCb:BGR YCrCb:RGB BGR:HSV RGB:HSV - - BGR:Lab RGB:Lab - - - - BGR:Luv RGB:Luv
    BGR:HLS RGB:HLS HSV:BGR HSV:RGB Lab:BGR Lab:RGB - - HLS:BGR HLS:RGB - - - -
    BGR:HSV_FULL RGB:HSV_FULL BGR:HLS_FULL RGB:HLS_FULL HSV_FULL:BGR HSV_FULL:RGB HLS_FULL:BGR HLS_FULL:RGB - - - - - - - -
    BGR:YUV RGB:YUV YUV:BGR YUV:RGB""".split()))
_ORDERS = ("BGR", "RGB", "BGRA", "RGBA")


def cvtColor(src: Any, code: int, dst: Any = None, dstCn: int = 0) -> Any:
    src = image(src)
    code = integer(code, "code")
    require(src.size, "!_src.empty()", "cvtColor")
    if _CONVERSIONS.get(code, "-") == "-" or integer(dstCn, "dstCn"):
        raise _native.Lacking("the argument dstCn" if dstCn else f"the conversion with code {code}")
    source, target = _CONVERSIONS[code].split(":")
    if src.shape[2] == 1 and source in _ORDERS and target in _ORDERS:
        source = "GRAY"
    _check(src, source, target)
    if "H" in (source[0], target[0]):
        return result(_with_hue(src, source, target), dst)
    if src.shape[2] == 3 and {source, target} == {"RGB", "BGR"}:
        return result(src[..., ::-1].copy(), dst)
    planes = [src[..., i] for i in range(src.shape[2])]
    alpha = planes[3] if len(planes) == 4 else 1 if src.dtype.kind == "f" else np.iinfo(src.dtype).max
    if source == "GRAY":
        rgb = planes * 3
    elif source in _ORDERS:
        rgb = planes[:3] if source[0] == "R" else planes[2::-1]
    else:
        rgb = _to_rgb(planes[:3], source)
    if target in _ORDERS:
        planes = (list(rgb if target[0] == "R" else rgb[::-1]) + [alpha])[:len(target)]
    else:
        planes = _from_rgb(rgb, target)
    out = np.empty(src.shape[:2] + (len(planes),), src.dtype)
    for i, plane in enumerate(planes):
        out[..., i] = plane if source in _ORDERS and target in _ORDERS or source == "GRAY" else _native.saturate(plane, src.dtype)
    return result(out, dst)


def _with_hue(src: NDArray, source: str, target: str) -> NDArray:
    """Converts to or from HSV or HLS. A full circle of hue is 360 in floats, and less in bytes."""
    space = target if source in _ORDERS else source
    turn = 360 if src.dtype.kind == "f" else 256 if target == "HSV_FULL" else 255 if space.endswith("FULL") else 180
    if source in _ORDERS:
        return _native.to_hue(src[..., :3] if source == "RGB" else src[..., 2::-1], space, turn)
    rgb = _native.from_hue(src, space, turn)
    return rgb if target == "RGB" else rgb[..., ::-1].copy()


def _check(src: NDArray, source: str, target: str) -> None:
    channels, depth = src.shape[2], type_code(src.dtype, 1)
    if channels not in ((1,) if source == "GRAY" else (3, 4) if source in _ORDERS else (3,)):
        fail(-15, f"> Invalid number of channels in input image:\n>     'VScn::contains(scn)'\n> where\n>     'scn' is {channels}", "cvtColor")
    is_linear = not any(space[:3] in ("HSV", "HLS", "Lab", "Luv") for space in (source, target))
    if depth not in (cv2.CV_8U, cv2.CV_32F) and not (is_linear and depth == cv2.CV_16U):
        where = f"> where\n>     'depth' is {depth} (CV_{DEPTH_NAMES[depth]})"
        fail(-2, f"> Unsupported depth of input image:\n>     'VDepth::contains(depth)'\n{where}", "cvtColor")


def _weighed(planes: list[NDArray], weights: Any, bits: int) -> NDArray:
    """Sums planes times weights. Integers are computed in fixed point, with so many bits of fraction."""
    if planes[0].dtype.kind == "f":
        return sum(plane * float(weight) for plane, weight in zip(planes, weights))
    total = sum(plane.astype(np.int32) * round(weight * 2**bits) for plane, weight in zip(planes, weights))
    return (total + 2**(bits - 1)) >> bits


def _middle(plane: NDArray) -> Any:
    """Returns the value of a colour difference that stands for none."""
    return 0.5 if plane.dtype.kind == "f" else np.int32(np.iinfo(plane.dtype).max // 2 + 1)


def _from_rgb(rgb: list[NDArray], space: str) -> list[NDArray]:
    if space == "GRAY":
        # In fixed point, blue's weight is lowered so that white stays white.
        return [_weighed(rgb, (0.299, 0.587, 0.114 if rgb[0].dtype.kind == "f" else 3735 / 2**15), 15)]
    if space == "XYZ":
        return [_weighed(rgb, row, 12) for row in lab.RGB_TO_XYZ]
    if space == "Lab":
        return lab.from_rgb(rgb)
    if space == "Luv":
        return lab.luv_from_rgb(rgb)
    luma = _weighed(rgb, (0.299, 0.587, 0.114), 14)
    red = _weighed([rgb[0] - luma], [0.713 if space == "YCrCb" else 0.877], 14) + _middle(rgb[0])
    blue = _weighed([rgb[2] - luma], [0.564 if space == "YCrCb" else 0.492], 14) + _middle(rgb[0])
    return [luma, red, blue] if space == "YCrCb" else [luma, blue, red]


def _to_rgb(planes: list[NDArray], space: str) -> list[NDArray]:
    if space == "XYZ":
        return [_weighed(planes, row, 12) for row in lab.XYZ_TO_RGB]
    if space == "Lab":
        return lab.to_rgb(planes)
    luma, red, blue = planes[0], planes[1] - _middle(planes[0]), planes[2] - _middle(planes[0])
    weights = (1.403, -0.714, -0.344, 1.773)
    if space == "YUV":
        red, blue = blue, red
        weights = (1.140, -0.581, -0.395, 2.032)
    return [luma + _weighed([red], weights[:1], 14), luma + _weighed([red, blue], weights[1:3], 14), luma + _weighed([blue], weights[3:], 14)]
