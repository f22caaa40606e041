"""Spreads, quantiles and correlations, and the reductions that skip NaN."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import _gap
import numpy as np
from numpy._math import _inexact, _into
from numpy._native import axes as _axes

if TYPE_CHECKING:
    from numpy._typing import Axes
    from numpy.typing import ArrayLike, DTypeLike, NDArray


def ptp(a: ArrayLike, axis: Axes = None, out: NDArray = None, keepdims: bool = False) -> NDArray:
    return np.subtract(np.max(a, axis, keepdims=keepdims), np.min(a, axis, keepdims=keepdims), out)


def _variance(a: ArrayLike, axis: Axes, dtype: DTypeLike, ddof: float, keepdims: bool, where: ArrayLike) -> NDArray:
    a = np.asarray(a, dtype)
    if a.dtype.kind not in "iu":
        a = _inexact(a)

    def average(x: NDArray, lost: float, keepdims: bool) -> NDArray:
        total = np.sum(x, axis, np.float64 if x.dtype.kind in "iu" else None, keepdims=keepdims, where=where)
        count = x.size // max(total.size, 1) if where is True else np.sum(where, axis, keepdims=keepdims)
        return (total / np.maximum(count - lost, 0)).astype(total.dtype)

    deviations = a - average(a, 0, True)
    if a.dtype.kind == "c":
        return average((deviations * deviations.conj()).real, ddof, keepdims)
    deviations *= deviations
    return average(deviations, ddof, keepdims)


def var(a: ArrayLike, axis: Axes = None, dtype: DTypeLike = None, out: NDArray = None, ddof: float = 0, keepdims: bool = False) -> NDArray:
    return _into(out, _variance(a, axis, dtype, ddof, keepdims, True))


def std(a: ArrayLike, axis: Axes = None, dtype: DTypeLike = None, out: NDArray = None, ddof: float = 0, keepdims: bool = False) -> NDArray:
    return np.sqrt(var(a, axis, dtype, None, ddof, keepdims), out)


def average(a: ArrayLike, axis: Axes = None, weights: ArrayLike = None, returned: bool = False, *, keepdims: bool = False) -> Any:
    a = np.asarray(a)
    if weights is None:
        mean = np.mean(a, axis, keepdims=keepdims)
        total = mean.dtype.type(a.size / mean.size)
    else:
        weights = np.asarray(weights)
        if weights.shape != a.shape:
            if axis is None:
                raise TypeError("Axis must be specified when shapes of a and weights differ.")
            axes = _axes(axis, a.ndim)
            if weights.shape != tuple(a.shape[i] for i in axes):
                raise ValueError("Shape of weights must be consistent with shape of a along specified axis.")
            weights = np.moveaxis(np.array(weights, ndmin=a.ndim), range(-len(axes), 0), axes)
        weights = weights.astype(np.result_type(_inexact(a), weights))
        total = weights.sum(axis, keepdims=keepdims)
        if np.any(total == 0):
            raise ZeroDivisionError("Weights sum to zero, can't be normalized")
        mean = np.sum(a * weights, axis, keepdims=keepdims) / total
    return (mean, np.full(mean.shape, total)[()]) if returned else mean


def _sorted_lanes(a: ArrayLike, axis: Axes, keepdims: bool, skip_nan: bool) -> tuple:
    """Returns the lanes as sorted rows, how many values count in each, and the shape of the results."""
    a = np.asarray(a)
    axes = _axes(axis, a.ndim)
    shape = [1 if i in axes else size for i, size in enumerate(a.shape) if keepdims or i not in axes]
    length = np.prod([a.shape[i] for i in axes], dtype=int)
    rows = np.moveaxis(a, axes, range(-len(axes), 0)).reshape(np.prod(shape, dtype=int), length)
    rows = np.sort(rows) if length else np.full((len(rows), 1), np.nan, _inexact(a).dtype)
    if skip_nan:
        return rows, np.maximum(np.sum(rows == rows, 1, keepdims=True), 1), shape
    if a.dtype.kind == "f":
        rows[np.isnan(rows[:, -1])] = np.nan
    return rows, np.full((len(rows), 1), rows.shape[1]), shape


def _median(a: ArrayLike, axis: Axes, keepdims: bool, skip_nan: bool) -> NDArray:
    rows, counts, shape = _sorted_lanes(a, axis, keepdims, skip_nan)
    return np.take_along_axis(rows, (counts - [1, 0]) // 2, 1).mean(1).reshape(shape)[()]


def median(a: ArrayLike, axis: Axes = None, out: NDArray = None, overwrite_input: bool = False, keepdims: bool = False) -> NDArray:
    return _into(out, _median(a, axis, keepdims, False))


def nanmedian(a: ArrayLike, axis: Axes = None, out: NDArray = None, overwrite_input: bool = False, keepdims: bool = False) -> NDArray:
    return _into(out, _median(a, axis, keepdims, True))


# Where a quantile q lies among n sorted values. Integer positions need no interpolation.
_POSITIONS = {
    "linear": lambda n, q: (n - 1) * q,
    "lower": lambda n, q: np.floor((n - 1) * q).astype(int),
    "higher": lambda n, q: np.ceil((n - 1) * q).astype(int),
    "nearest": lambda n, q: np.rint((n - 1) * q).astype(int),
    "midpoint": lambda n, q: (np.floor((n - 1) * q) + np.ceil((n - 1) * q)) / 2,
    "inverted_cdf": lambda n, q: np.ceil(n * q - 1).astype(int),
    "interpolated_inverted_cdf": lambda n, q: n * q - 1,
    "hazen": lambda n, q: n * q - 0.5,
    "weibull": lambda n, q: (n + 1) * q - 1,
    "median_unbiased": lambda n, q: (n + 1 / 3) * q - 2 / 3,
    "normal_unbiased": lambda n, q: (n + 1 / 4) * q - 5 / 8,
}


def _quantile(a: ArrayLike, q: ArrayLike, whole: int, skip_nan: bool, axis: Axes = None, out: NDArray = None,
              overwrite_input: bool = False, method: str = "linear", keepdims: bool = False) -> NDArray:
    rows, counts, shape = _sorted_lanes(a, axis, keepdims, skip_nan)
    shares = np.divide(q, whole)
    if not np.all((shares >= 0) & (shares <= 1)):
        raise ValueError(f"{'Quantiles' if whole == 1 else 'Percentiles'} must be in the range [0, {whole}]")
    if method not in _POSITIONS:
        return _gap.unsupported(f"the quantile method {method!r}")
    positions = np.clip(_POSITIONS[method](counts, shares.ravel()), 0, counts - 1)
    below = positions.astype(int)
    values = np.take_along_axis(rows, below, 1)
    if positions.dtype.kind == "f":
        weights = (positions - below).astype(_inexact(rows).dtype if type(q) in (int, float) else shares.dtype)
        above = np.take_along_axis(rows, np.minimum(below + 1, counts - 1), 1)
        gaps = above - values
        values = np.where(weights < 0.5, values + gaps * weights, above - gaps * (1 - weights))
    return _into(out, values.T.reshape([*shares.shape, *shape])[()])


def quantile(a: ArrayLike, q: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return _quantile(a, q, 1, False, *args, **kwargs)


def percentile(a: ArrayLike, q: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return _quantile(a, q, 100, False, *args, **kwargs)


def nanquantile(a: ArrayLike, q: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return _quantile(a, q, 1, True, *args, **kwargs)


def nanpercentile(a: ArrayLike, q: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return _quantile(a, q, 100, True, *args, **kwargs)


def _without_nan(a: ArrayLike, filler: float) -> NDArray:
    a = np.asarray(a)
    return np.where(np.isnan(a), filler, a) if a.dtype.kind in "fc" else a


def nansum(a: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return np.sum(_without_nan(a, 0), *args, **kwargs)


def nanprod(a: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return np.prod(_without_nan(a, 1), *args, **kwargs)


def nancumsum(a: ArrayLike, *args: Any, **kwargs: Any) -> NDArray:
    return np.cumsum(_without_nan(a, 0), *args, **kwargs)


def nanmax(a: ArrayLike, axis: Axes = None, out: NDArray = None, keepdims: bool = False) -> NDArray:
    return np.fmax.reduce(a, axis, None, out, keepdims)


def nanmin(a: ArrayLike, axis: Axes = None, out: NDArray = None, keepdims: bool = False) -> NDArray:
    return np.fmin.reduce(a, axis, None, out, keepdims)


def _with_a_number(a: ArrayLike, axis: int | None, filler: float) -> NDArray:
    if np.size(a) and np.isnan(a).all(axis).any():
        raise ValueError("All-NaN slice encountered")
    return _without_nan(a, filler)


def nanargmax(a: ArrayLike, axis: int | None = None, *, keepdims: bool = False) -> NDArray:
    return np.argmax(_with_a_number(a, axis, -np.inf), axis, keepdims=keepdims)


def nanargmin(a: ArrayLike, axis: int | None = None, *, keepdims: bool = False) -> NDArray:
    return np.argmin(_with_a_number(a, axis, np.inf), axis, keepdims=keepdims)


def nanmean(a: ArrayLike, axis: Axes = None, dtype: DTypeLike = None, out: NDArray = None, keepdims: bool = False) -> NDArray:
    total = nansum(_inexact(a), axis, dtype, keepdims=keepdims)
    return _into(out, (total / np.sum(~np.isnan(a), axis, keepdims=keepdims)).astype(total.dtype))


def nanvar(a: ArrayLike, axis: Axes = None, dtype: DTypeLike = None, out: NDArray = None, ddof: float = 0, keepdims: bool = False) -> NDArray:
    return _into(out, _variance(a, axis, dtype, ddof, keepdims, ~np.isnan(a)))


def nanstd(a: ArrayLike, axis: Axes = None, dtype: DTypeLike = None, out: NDArray = None, ddof: float = 0, keepdims: bool = False) -> NDArray:
    return np.sqrt(nanvar(a, axis, dtype, None, ddof, keepdims), out)


def cov(m: ArrayLike, y: ArrayLike = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None, *, dtype: DTypeLike = None) -> NDArray:
    parts = [np.asarray(part) for part in (m, y) if part is not None]
    if any(part.ndim > 2 for part in parts):
        raise ValueError("m has more than 2 dimensions")
    rows = np.vstack([part if rowvar else part.T for part in parts]).astype(dtype or np.result_type(float, *parts))
    rows -= rows.mean(1, keepdims=True)
    return np.squeeze(rows @ rows.T.conj() / max(rows.shape[1] - ((not bias) if ddof is None else ddof), 0))


def corrcoef(x: ArrayLike, y: ArrayLike = None, rowvar: bool = True, *, dtype: DTypeLike = None) -> NDArray:
    c = cov(x, y, rowvar, dtype=dtype)
    if not c.ndim:
        return c / c
    spreads = np.sqrt(np.diag(c).real)
    c = c / spreads[:, None] / spreads
    return c if c.dtype.kind == "c" else np.clip(c, -1, 1)
