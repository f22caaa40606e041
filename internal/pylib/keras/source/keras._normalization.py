from typing import Any

import _gap
import numpy as np
import tensorflow as tf
from keras import _host
from keras._arguments import passing, refuse_argument
from keras._layer import DataLayer

__complete__ = True

PIECE_SIZE = 1 << 17


def features_of(batch: Any) -> Any:
    return batch[0] if isinstance(batch, tuple) else batch


def in_pieces(batches: Any) -> Any:
    """Cuts a whole array of examples into batches, so that its copies in float64 stay small."""
    if not isinstance(batches, list) or len(batches) != 1 or isinstance(batches[0], tuple) or not batches[0].shape:
        return batches
    whole = batches[0]
    rows = max(PIECE_SIZE // max(int(np.prod(whole.shape[1:])), 1), 1)
    return (whole[start:start + rows] for start in range(0, len(whole), rows)) if len(whole) > rows else batches


class Normalization(DataLayer):
    def __init__(self, axis: Any = -1, mean: Any = None, variance: Any = None, invert: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.axis = () if axis is None else (axis,) if isinstance(axis, int) else tuple(axis)
        if (mean is None) != (variance is None):
            raise ValueError("When setting values directly, both `mean` and `variance` must be set.")
        if mean is not None and np.shape(mean) != np.shape(variance):
            raise ValueError("When setting values directly, `mean` and `variance` must have the same shape. "
                             f"Received: mean shape {np.shape(mean)} and variance shape {np.shape(variance)}")
        if mean is not None and len(np.shape(mean)) > len(self.axis):
            raise ValueError(f"The rank of `mean` must be less than or equal to the number of axes ({len(self.axis)}). "
                             f"Received: mean shape {np.shape(mean)} for axis {self.axis}")
        self.input_mean = mean
        self.input_variance = variance
        self.invert = invert
        self._is_adapted = False
        self.mean: Any = None
        self.variance: Any = None
        self._moment_shape: Any = None
        self._made_while_tracing: Any = None

    def build(self, input_shape: Any) -> None:
        if input_shape is None:
            return
        rank = len(input_shape)
        if any(axis < -rank or axis >= rank for axis in self.axis):
            raise ValueError(f"All `axis` values must be in the range [-ndim, ndim). Received inputs with ndim={rank}, while axis={self.axis}")
        self._kept_axes = sorted(axis % rank for axis in self.axis)
        if any(input_shape[axis] is None for axis in self._kept_axes):
            raise ValueError(f"All `axis` values to be kept must have a known shape. Received axis={self.axis}, inputs.shape={input_shape}")
        self._moment_shape = [input_shape[axis] if axis in self._kept_axes else 1 for axis in range(rank)]
        if not tf.inside_function():
            self.mean, self.variance = self.initial_moments()
        elif not self._is_in_model:
            self._made_while_tracing = tf.constant(0)
            if self.input_mean is None:
                _host.new_state()

    def initial_moments(self) -> Any:
        if self.input_mean is None:
            return tf.zeros(self._moment_shape, self.compute_dtype), tf.ones(self._moment_shape, self.compute_dtype)
        return self.aligned(self.input_mean), self.aligned(self.input_variance)

    def aligned(self, moment: Any) -> Any:
        """What the script gave, turned to lie along the last of the kept axes."""
        moment = tf.cast(moment, self.compute_dtype)
        shape = [1] * len(self._moment_shape)
        for axis, size in zip(reversed(self._kept_axes), reversed(moment.shape.as_list())):
            shape[axis] = size
        return tf.broadcast_to(tf.reshape(moment, shape), self._moment_shape)

    def adapt(self, data: Any) -> None:
        moments = data if _gap.is_unknown(data) else self.measure(data)
        self.built = True
        self._is_adapted = True
        if _gap.is_unknown(moments):
            self.mean = self.variance = self._moment_shape = moments
        else:
            self.mean, self.variance = moments

    def measure(self, data: Any) -> Any:
        batches, shape = batches_and_shape(data)
        if _gap.is_unknown(shape):
            return shape
        if not self.built:
            self.build(shape)
        if self.input_mean is not None:
            raise AttributeError("'Normalization' object has no attribute 'adapt_mean': a layer that was given its mean cannot adapt.")
        axes = [axis for axis in range(len(self._moment_shape)) if axis not in self._kept_axes]
        count, total, squares = 0.0, 0.0, 0.0
        origin: Any = None
        for batch in batches if 0 in self._kept_axes else in_pieces(batches):
            values = tf.cast(features_of(batch), tf.float64)
            if any(values.shape[axis] != self._moment_shape[axis] for axis in self._kept_axes):
                refuse_argument(f"The layer was built for {self._moment_shape}, but adapt() is called with data of shape {values.shape}.",
                                f"A Normalization keeps a mean for each feature, and its first use fixed their shape at {self._moment_shape}. "
                                "Make another layer for data with other features.")
            # Measuring from a value near the mean keeps a small variance of large numbers exact.
            if origin is None:
                origin = tf.reduce_mean(values, axes, keepdims=True)
            deviations = values - origin
            count += tf.cast(tf.size(values, tf.int64) // tf.maximum(tf.size(origin, tf.int64), 1), tf.float64)
            total += tf.reduce_sum(deviations, axes, keepdims=True)
            squares += tf.reduce_sum(deviations * deviations, axes, keepdims=True)
        if origin is None:
            return tf.zeros(self._moment_shape, self.compute_dtype), tf.zeros(self._moment_shape, self.compute_dtype)
        variance = tf.maximum(squares / count - tf.square(total / count), 0.0)
        return tf.cast(origin + total / count, self.compute_dtype), tf.cast(variance, self.compute_dtype)

    def call(self, inputs: Any) -> Any:
        mean, variance = self.mean, self.variance
        if self._made_while_tracing is not None:
            self.require_same_trace()
        if self._moment_shape is None:
            raise ValueError("You must call `.build(input_shape)` on the layer before using it.")
        if mean is None:
            mean, variance = self.initial_moments()
        values = tf.cast(inputs, self.compute_dtype)
        deviation = tf.maximum(tf.sqrt(variance), 1e-7)
        return mean + values * deviation if self.invert else (values - mean) / deviation

    def require_same_trace(self) -> None:
        """Keras keeps the tensors that build made, and those of one traced function are of no use in another."""
        if not tf.inside_function():
            return
        try:
            tf.identity(self._made_while_tracing)
        except Exception:
            raise AttributeError("'SymbolicTensor' object has no attribute '_datatype_enum': this Normalization was built while "
                                 "a function was traced. Call its adapt() or build() before the map.") from None


def batches_and_shape(data: Any) -> Any:
    """What adapt goes through, and the shape that it builds the layer for."""
    if isinstance(data, np.ndarray) or tf.is_tensor(data):
        return [data], tuple(data.shape)
    if isinstance(data, tf.data.Dataset):
        shape = tuple(features_of(data.element_spec).shape)
        if len(shape) == 1:
            # Keras takes vectors for single examples, and batches them.
            return (features_of(element)[None] for element in data), (None, *shape)
        return data, shape
    if not hasattr(data, "__iter__"):
        raise TypeError(f"Unsupported data type: {type(data)}. `adapt` supports arrays, tensors, datasets and iterables of batches.")
    batches = list(data)
    if not batches:
        raise ValueError("adapt() received an empty iterable (no batches).")
    if not hasattr(features_of(batches[0]), "shape"):
        is_table = hasattr(data, "to_numpy")
        refuse_argument(f"adapt() expects an iterable that yields arrays or tensors with a `.shape` attribute. Got an element of type {type(batches[0]).__name__}.",
                        f"`adapt` takes an array or a dataset, and reads a {type(data).__name__} as a series of batches. Make an array of it.",
                        passing("data", "{old}.to_numpy()" if is_table else "np.array({old})", position=0), kind=TypeError)
    return batches, tuple(features_of(batches[0]).shape)
