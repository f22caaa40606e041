import os
import random
from typing import Any

import _gap
import numpy as np
import tensorflow as tf
from keras import _host, ops
from keras._arguments import passing, refuse_argument
from keras._backend import require_one_of, shape_of
from keras._config import settings

__complete__ = True

# The latest results of to_categorical, each with the place of its call.
encodings: list[Any] = []


def encoded_at(array: Any) -> Any:
    return next((place for made, place in encodings if made is array), None)


def class_numbers(x: Any) -> Any:
    try:
        return np.array(x, dtype="int64")
    except ValueError as error:
        names = [item for item in np.asarray(x, object).ravel()[:64].tolist() if isinstance(item, str)]
        if not names:
            raise
        refuse_argument(str(error), f"`to_categorical` takes class numbers, but is given names such as {names[0]!r}. "
                        "Number them first, with one list of the names for training and test data alike.",
                        passing("x", "np.unique({old}, return_inverse=True)[1]", "Each name is now its position among the sorted names of this call's labels.", 0))


def check_classes(labels: Any, count: Any) -> None:
    if _gap.is_unknown(labels) or _gap.is_unknown(count) or not count or labels.size == 0 or labels.max() < count:
        return
    low, high = int(labels.min()), int(labels.max())
    why = f"With `num_classes={count}` the labels must run from 0 to {count - 1}, but these run from {low} to {high}. "
    fix = passing("num_classes", str(high + 1), f"Each label now has {high + 1} values.", 1)
    if low >= 1 and high == count:
        fix = passing("x", "np.asarray({old}) - 1", "The class numbers now start at 0.", 0)
    advice = "They seem to start at 1, so subtract 1 from them." if low >= 1 and high == count else f"Pass {high + 1}, or number the classes from 0 with no gaps."
    if high == 255:
        advice = "They look like the pixels of a mask, in which white is 255. Turn those into class numbers first, as with `mask > 127` for two classes."
        fix = count == 2 and passing("x", "np.asarray({old}) > 127", "White is now class 1.", 0)
    refuse_argument(f"index {high} is out of bounds for axis 1 with size {count}", why + advice, fix, kind=IndexError)


def to_categorical(x: Any, num_classes: Any = None) -> Any:
    if _gap.is_unknown(x) or tf.is_tensor(x):
        shape = shape_of(x)
        if len(shape) > 1 and x.shape[-1] == 1:
            x = tf.squeeze(x, -1)
        return tf.one_hot(tf.cast(x, tf.int64), num_classes)
    labels = class_numbers(x)
    check_classes(labels, num_classes)
    if labels.ndim > 1 and labels.shape[-1] == 1:
        labels = labels[..., 0]
    flags = np.zeros((labels.size, num_classes or labels.max() + 1))
    flags[np.arange(labels.size), labels.ravel()] = 1
    encoded = flags.reshape(labels.shape + flags.shape[1:])
    encodings[:] = [*encodings[-7:], (encoded, _host.here())]
    return encoded


def normalize(x: Any, axis: Any = -1, order: Any = 2) -> Any:
    if _gap.is_unknown(x) or not isinstance(x, np.ndarray):
        return ops.normalize(x, axis, order)
    norms = np.atleast_1d(np.linalg.norm(x, order, axis))
    norms[norms == 0] = 1
    # Keras takes the axis 0 for None here.
    return x / np.expand_dims(norms, axis or -1)


def check_ids(sequence: Any) -> None:
    first = sequence if isinstance(sequence, str) else sequence[0] if isinstance(sequence, (list, tuple)) else None
    if _host.is_known(first) and isinstance(first, str) and first[:1].isalpha() and first.lower() not in ("nan", "inf"):
        refuse_argument(f"invalid literal for int() with base 10: {first[:40]!r}", f"`pad_sequences` pads numbers, but is given text such as {first[:40]!r}. "
                        "Turn the words into ids first, with a Tokenizer's `texts_to_sequences`, or use TextVectorization, which does both.")


def pad_sequences(sequences: Any, maxlen: Any = None, dtype: Any = "int32", padding: str = "pre", truncating: str = "pre",
                  value: Any = 0.0) -> Any:
    if not hasattr(sequences, "__len__"):
        raise ValueError("`sequences` must be iterable.")
    try:
        lengths = [len(sequence) for sequence in sequences]
    except TypeError:
        lengths = []
        refuse_argument("`sequences` must be a list of iterables.", "`pad_sequences` takes a list of sequences, but is given one flat sequence. Put it in a list.",
                        passing("sequences", "[{old}]", "The result has one row.", 0))
    if isinstance(value, str) and dtype is not object and np.dtype(dtype).kind not in "SU":
        raise ValueError(f"`dtype` {dtype} is not compatible with `value`'s type: {type(value)}. You should set `dtype=object`.")
    length = max(lengths) if maxlen is None else maxlen
    filled = [(row, sequence) for row, sequence in enumerate(sequences) if len(sequence) > 0]
    if filled and dtype is not object and np.dtype(dtype).kind in "iuf":
        check_ids(filled[0][1])
    step_shape = np.asarray(filled[0][1]).shape[1:] if filled else ()
    padded = np.full((len(lengths), length, *step_shape), value, dtype)
    if filled:
        require_one_of("truncating", truncating, ("pre", "post"))
        require_one_of("padding", padding, ("pre", "post"))
    for row, sequence in filled:
        kept = np.asarray(sequence[-length:] if truncating == "pre" else sequence[:length], dtype)
        if kept.shape[1:] != step_shape:
            raise ValueError(f"Shape of sample {kept.shape[1:]} of sequence at position {row} is different from expected shape {step_shape}")
        if padding == "pre":
            padded[row, -len(kept):] = kept
        else:
            padded[row, :len(kept)] = kept
    return padded


def get_file(fname: Any = None, origin: Any = None, untar: bool = False, md5_hash: Any = None, file_hash: Any = None,
             cache_subdir: str = "datasets", hash_algorithm: str = "auto", extract: bool = False, archive_format: str = "auto",
             cache_dir: Any = None, force_download: bool = False) -> Any:
    """Where Keras would put the download. Nothing is fetched: an archive of its name is unpacked, and other files are matched by their tails."""
    if origin is None:
        raise ValueError('Please specify the "origin" argument (URL of the file to download).')
    if fname and "/" in os.fspath(fname):
        raise ValueError("Paths are no longer accepted as the `fname` argument. To specify the file's parent directory, "
                         f"use the `cache_dir` argument. Received: fname={fname}")
    name = os.fspath(fname or os.path.basename(origin.split("?")[0]))
    extracted = name.split(".")[0] + "_extracted" if (untar or extract) and fname and "." in name else name
    path = os.path.join(os.fspath(cache_dir or "/home/user/.keras"), cache_subdir, extracted)
    if untar or extract:
        _host.unpack_download(path, os.path.basename(origin.split("?")[0]), name)
    return path if os.path.isabs(path) or os.path.exists(path) else _gap.missing(origin)


def set_random_seed(seed: int) -> None:
    if not isinstance(seed, int):
        raise ValueError(f"Expected `seed` argument to be an integer. Received: seed={seed} (of type {type(seed)})")
    random.seed(seed)
    np.random.seed(seed)
    tf.random.set_seed(seed)
    settings.seeds = None


def register_keras_serializable(package: str = "Custom", name: Any = None) -> Any:
    return lambda decorated: decorated
