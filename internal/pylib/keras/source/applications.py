from typing import Any

import numpy as np
import tensorflow as tf

# ImageNet's channel statistics: blue, green and red out of 255, and red, green and blue out of 1.
BGR_MEAN = [103.939, 116.779, 123.68]
RGB_MEAN, RGB_DEVIATION = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


def preprocess_input(x: Any, *, mode: str = "caffe") -> Any:
    if isinstance(x, np.ndarray):
        return preprocess_input(tf.cast(x, x.dtype if x.dtype.kind == "f" else tf.float32), mode=mode).numpy()
    if mode == "tf":
        return x / 127.5 - 1.0
    if mode == "torch":
        return (x / 255.0 - RGB_MEAN) / RGB_DEVIATION
    return x[..., ::-1] - tf.cast(BGR_MEAN, x.dtype)


def caffe(x: Any) -> Any:
    return preprocess_input(x)


def symmetric(x: Any) -> Any:
    return preprocess_input(x, mode="tf")


def torch(x: Any) -> Any:
    return preprocess_input(x, mode="torch")


def unchanged(x: Any) -> Any:
    return x
