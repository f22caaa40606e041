from typing import Any

import _gap
import _host
import tensorflow as tf
from keras._layer import Preprocessing


def batches(data: Any) -> Any:
    """What adapt goes through."""
    return data if _host.is_unknown(data) or isinstance(data, tf.data.Dataset) else [data]


def as_tensor(inputs: Any) -> Any:
    return inputs if isinstance(inputs, (tf.RaggedTensor, tf.SparseTensor)) else tf.convert_to_tensor(inputs)


def each_value(function: Any, inputs: Any) -> Any:
    if isinstance(inputs, tf.RaggedTensor):
        return inputs.with_flat_values(function(inputs.flat_values))
    if isinstance(inputs, tf.SparseTensor):
        return inputs.with_values(function(inputs.values))
    return function(inputs)


def encode(indices: Any, mode: str, depth: Any, dtype: Any) -> Any:
    """Indices as they are, or as rows of flags or counts. A negative index is left out."""
    if mode == "int":
        return tf.cast(indices, dtype)
    if isinstance(indices, tf.RaggedTensor):
        indices = indices.to_tensor(-1)
    elif isinstance(indices, tf.SparseTensor):
        indices = tf.sparse.to_dense(indices, -1)
    rank = len(indices.shape)
    if rank == 0:
        indices, rank = indices[None], 1
    if mode == "one_hot":
        if rank > 1 and indices.shape[-1] == 1:
            indices = tf.squeeze(indices, -1)
        return tf.one_hot(indices, depth, dtype=dtype)
    counts = tf.reduce_sum(tf.one_hot(indices, depth, dtype=dtype), min(rank - 1, 1))
    return tf.minimum(counts, 1) if mode == "multi_hot" else counts


class CategoryEncoding(Preprocessing):
    def __init__(self, num_tokens: Any = None, output_mode: str = "multi_hot", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if num_tokens is None:
            raise ValueError("num_tokens must be set to use this layer.")
        self.num_tokens, self.output_mode = num_tokens, output_mode

    def call(self, inputs: Any) -> Any:
        return encode(tf.cast(as_tensor(inputs), tf.int64), self.output_mode, self.num_tokens, self.compute_dtype)


class Hashing(Preprocessing):
    def __init__(self, num_bins: int, mask_value: Any = None, salt: Any = None, output_mode: str = "int", **kwargs: Any) -> None:
        super().__init__(**{"dtype": "int64" if output_mode == "int" else "float32", **kwargs})
        self.num_bins, self.mask_value, self.output_mode = num_bins, mask_value, output_mode
        self.salt = [salt, salt] if isinstance(salt, int) else salt

    def hash(self, values: Any) -> Any:
        masks = self.mask_value is not None and self.num_bins > 1
        text, bins = values if values.dtype == tf.string else tf.as_string(values), self.num_bins - masks
        if self.salt is None:
            hashed = tf.strings.to_hash_bucket_fast(text, bins)
        else:
            hashed = tf.strings.to_hash_bucket_strong(text, bins, list(self.salt))
        return tf.where(values == self.mask_value, tf.zeros_like(hashed), hashed + 1) if masks else hashed

    def call(self, inputs: Any) -> Any:
        return encode(each_value(self.hash, as_tensor(inputs)), self.output_mode, self.num_bins, self.dtype)


class Discretization(Preprocessing):
    def __init__(self, bin_boundaries: Any = None, num_bins: Any = None, epsilon: float = 0.01, output_mode: str = "int",
                 **kwargs: Any) -> None:
        super().__init__(**{"dtype": "int32" if output_mode == "int" else "float32", **kwargs})
        self.bin_boundaries, self.num_bins, self.output_mode = bin_boundaries, num_bins, output_mode

    def adapt(self, data: Any) -> None:
        # Keras estimates quantiles from a summary whose result depends on the batching.
        self.bin_boundaries = _gap.unsupported("keras.layers.Discretization.adapt")

    def call(self, inputs: Any) -> Any:
        values, bounds = tf.cast(inputs, tf.float32), tf.cast(self.bin_boundaries, tf.float32)
        indices = tf.reduce_sum(tf.cast(values[..., None] >= bounds, tf.int64), -1)
        return encode(indices, self.output_mode, len(self.bin_boundaries) + 1, self.dtype)


class Normalization(Preprocessing):
    def __init__(self, axis: Any = -1, mean: Any = None, variance: Any = None, invert: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if (mean is None) != (variance is None):
            raise ValueError("When setting values directly, both `mean` and `variance` must be set.")
        self.axis = () if axis is None else (axis,) if isinstance(axis, int) else tuple(axis)
        self.mean, self.variance, self.invert = 0.0 if mean is None else mean, 1.0 if variance is None else variance, invert

    def reduced_axes(self, rank: int) -> Any:
        return [axis for axis in range(rank) if axis not in self.axis and axis - rank not in self.axis]

    def adapt(self, data: Any) -> None:
        count, total, squares = 0.0, 0.0, 0.0
        for batch in batches(data):
            values = tf.cast(batch[0] if isinstance(batch, tuple) else batch, tf.float64)
            axes = self.reduced_axes(len(values.shape))
            count += tf.reduce_sum(tf.ones_like(values), axes, keepdims=True)
            total += tf.reduce_sum(values, axes, keepdims=True)
            squares += tf.reduce_sum(values * values, axes, keepdims=True)
        self.mean = tf.cast(total / count, self.compute_dtype)
        self.variance = tf.cast(tf.maximum(squares / count - (total / count) ** 2, 0.0), self.compute_dtype)

    def call(self, inputs: Any) -> Any:
        values = tf.cast(inputs, self.compute_dtype)
        mean, variance = [self.aligned(tf.cast(moment, self.compute_dtype), values) for moment in (self.mean, self.variance)]
        deviation = tf.maximum(tf.sqrt(variance), 1e-7)
        return mean + values * deviation if self.invert else (values - mean) / deviation

    def aligned(self, moment: Any, values: Any) -> Any:
        """A vector that the script gave, turned to lie along the axis."""
        if len(moment.shape) != 1 or len(self.axis) != 1 or self.axis[0] == -1:
            return moment
        reduced = self.reduced_axes(len(values.shape))
        return tf.reshape(moment, [1 if axis in reduced else -1 for axis in range(len(values.shape))])
