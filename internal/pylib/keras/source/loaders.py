import os
from typing import Any

import _host
import numpy as np
import tensorflow as tf
from keras._image import crop_to_aspect_ratio as crop_to_ratio

AUTOTUNE = -1


def files_in(folder: str, endings: Any) -> Any:
    return [os.path.join(root, name) for root, _, names in sorted(os.walk(folder)) for name in sorted(names) if name.lower().endswith(endings)]


def index(directory: str, endings: Any, labels: Any, class_names: Any, verbose: bool) -> Any:
    """The files, their labels and the names of the classes."""
    folders = sorted(name for name in os.listdir(directory) if not name.startswith(".") and os.path.isdir(os.path.join(directory, name)))
    if _host.is_unknown(folders):
        return folders, folders, class_names or folders
    if isinstance(labels, str):
        if class_names is not None and not set(class_names) <= set(folders):
            raise ValueError("The `class_names` passed did not match the names of the subdirectories of the target directory. "
                             f"Expected: {folders} (or a subset of it), but received: class_names={class_names}")
        class_names = class_names or folders
        groups = [files_in(os.path.join(directory, name), endings) for name in class_names]
        paths, labels = sum(groups, []), [label for label, group in enumerate(groups) for _ in group]
    else:
        paths = files_in(directory, endings)
        if labels is not None and len(labels) != len(paths):
            raise ValueError(f"Expected the lengths of `labels` to match the number of files: {len(labels)} and {len(paths)}.")
        class_names = None if labels is None else [str(label) for label in sorted(set(labels))]
    if verbose:
        print(f"Found {len(paths)} files" + ("." if class_names is None else f" belonging to {len(class_names)} classes."))
    if not paths:
        raise ValueError(f"No files found in directory {directory}. Allowed formats: {endings}")
    return paths, [0] * len(paths) if labels is None else list(labels), class_names


def encode_label(label: Any, mode: str, class_names: Any) -> Any:
    if mode == "int":
        return tf.ensure_shape(tf.cast(label, tf.int32), [])
    if mode == "binary":
        return tf.ensure_shape(tf.cast(label, tf.float32), [])[None]
    return tf.one_hot(label, len(class_names))


def from_directory(kind: str, endings: Any, load: Any, join: Any, directory: Any, labels: Any, label_mode: Any, class_names: Any,
                   batch_size: Any, shuffle: bool, seed: Any, validation_split: Any, subset: Any, verbose: bool) -> Any:
    if bool(validation_split) != bool(subset):
        raise ValueError("If `subset` is set, `validation_split` must be set, and inversely.")
    if validation_split and shuffle and seed is None:
        raise ValueError("If using `validation_split` and shuffling the data, you must provide a `seed` argument.")
    if labels is None or label_mode is None:
        labels = label_mode = None
    paths, labels, class_names = index(os.fspath(directory), endings, labels, class_names, verbose)
    if label_mode == "binary" and len(class_names) != 2:
        raise ValueError(f'When passing `label_mode="binary"`, there must be exactly 2 class_names. Received: class_names={class_names}')
    if shuffle:
        order = np.random.RandomState(np.random.randint(1000000) if seed is None else seed).permutation(len(paths)).tolist()
        paths, labels = [paths[i] for i in order], [labels[i] for i in order]

    def read(path: Any, label: Any) -> Any:
        return load(path) if label_mode is None else (load(path), encode_label(label, label_mode, class_names))

    def part(name: Any) -> Any:
        held_out = int((validation_split or 0) * len(paths))
        kept = slice(None) if name is None else slice(-held_out) if name == "training" else slice(-held_out, None)
        if name is not None:
            print(f"Using {len(paths) - held_out if name == 'training' else held_out} files for {name}.")
        mark = _host.mark()
        dataset: Any = tf.data.Dataset.from_tensor_slices((paths[kept], labels[kept]))
        if shuffle and (subset != "both" or name == "training"):
            dataset = dataset.shuffle(1024 if batch_size is None else batch_size * 8, seed)
        dataset = dataset.map(read)
        dataset = (dataset if batch_size is None else join(dataset, batch_size)).prefetch(AUTOTUNE)
        dataset.class_names, dataset.file_paths = class_names, paths[kept]
        return _host.one_step(mark, f"{kind}_dataset_from_directory", dataset)

    return [part("training"), part("validation")] if subset == "both" else part(subset)


def image_dataset_from_directory(
        directory: Any, labels: Any = "inferred", label_mode: Any = "int", class_names: Any = None, color_mode: str = "rgb",
        batch_size: Any = 32, image_size: Any = (256, 256), shuffle: bool = True, seed: Any = None, validation_split: Any = None,
        subset: Any = None, interpolation: str = "bilinear", follow_links: bool = False, crop_to_aspect_ratio: bool = False,
        *, verbose: bool = True) -> Any:
    height, width = (image_size, image_size) if isinstance(image_size, int) else image_size

    def load(path: Any) -> Any:
        channels = {"grayscale": 1, "rgb": 3, "rgba": 4}[color_mode]
        image = tf.io.decode_image(tf.io.read_file(path), channels, expand_animations=False)
        image = crop_to_ratio(image[None], height, width)[0] if crop_to_aspect_ratio else image
        return tf.ensure_shape(tf.image.resize(image, [height, width], interpolation.lower()), [height, width, channels])

    return from_directory("image", (".bmp", ".gif", ".jpeg", ".jpg", ".png"), load, tf.data.Dataset.batch, directory, labels, label_mode,
                          class_names, batch_size, shuffle, seed, validation_split, subset, verbose)


def text_dataset_from_directory(
        directory: Any, labels: Any = "inferred", label_mode: Any = "int", class_names: Any = None, batch_size: Any = 32,
        max_length: Any = None, shuffle: bool = True, seed: Any = None, validation_split: Any = None, subset: Any = None,
        follow_links: bool = False, *, verbose: bool = True) -> Any:
    def load(path: Any) -> Any:
        text = tf.io.read_file(path)
        return text if max_length is None else tf.strings.substr(text, 0, max_length)

    return from_directory("text", (".txt",), load, tf.data.Dataset.batch, directory, labels, label_mode, class_names, batch_size,
                          shuffle, seed, validation_split, subset, verbose)


def audio_dataset_from_directory(
        directory: Any, labels: Any = "inferred", label_mode: Any = "int", class_names: Any = None, batch_size: Any = 32, *,
        output_sequence_length: Any = None, shuffle: bool = True, seed: Any = None, validation_split: Any = None,
        subset: Any = None, follow_links: bool = False, verbose: bool = True) -> Any:
    def load(path: Any) -> Any:
        return tf.audio.decode_wav(tf.io.read_file(path), desired_samples=output_sequence_length or -1).audio

    join = tf.data.Dataset.padded_batch if output_sequence_length is None else tf.data.Dataset.batch
    return from_directory("audio", (".wav",), load, join, directory, labels, label_mode, class_names, batch_size, shuffle, seed,
                          validation_split, subset, verbose)


def timeseries_dataset_from_array(
        data: Any, targets: Any, sequence_length: int, sequence_stride: int = 1, sampling_rate: int = 1, batch_size: Any = 128,
        shuffle: bool = False, seed: Any = None, start_index: Any = None, end_index: Any = None) -> Any:
    mark, first = _host.mark(), start_index or 0
    rows = tf.convert_to_tensor(data)[first:end_index]
    count = len(rows) - (sequence_length - 1) * sampling_rate
    if targets is not None:
        count, targets = min(count, len(targets)), tf.convert_to_tensor(targets)[first:]
    starts = np.arange(0, count, sequence_stride, dtype="int32")
    if shuffle:
        np.random.RandomState(np.random.randint(1000000) if seed is None else seed).shuffle(starts)

    def window(start: Any) -> Any:
        sequence = tf.gather(rows, tf.range(start, start + sequence_length * sampling_rate, sampling_rate))
        return sequence if targets is None else (sequence, tf.gather(targets, start))

    dataset = tf.data.Dataset.from_tensor_slices(starts).map(window)
    if shuffle:
        dataset = dataset.shuffle(1024 if batch_size is None else batch_size * 8, seed)
    return _host.one_step(mark, "timeseries_dataset_from_array", dataset if batch_size is None else dataset.batch(batch_size))
