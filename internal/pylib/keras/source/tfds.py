import json
import os
import re
from typing import Any

import _gap
import _host
import tensorflow as tf

# How TFDS reads shards by default.
CYCLE = BLOCK = 16


class Split:
    TRAIN, TEST, VALIDATION, ALL = "train", "test", "validation", "all"


def disable_progress_bar() -> None:
    pass


def as_numpy(dataset: Any) -> Any:
    return tf.nest.map_structure(lambda part: part.as_numpy_iterator() if isinstance(part, tf.data.Dataset) else part.numpy(), dataset)


def read_json(path: str) -> Any:
    with open(path, encoding="utf-8") as file:
        return json.loads(file.read().lstrip("\ufeff"))


class Feature:
    """One entry of features.json, in either of its generations."""

    def __init__(self, entry: Any, folder: str, key: str = "") -> None:
        self.kind, self.key = (entry.get("pythonClassName") or entry["type"]).split(".")[-1], key
        content = entry["content"] if "type" in entry else next((part for part in entry.values() if isinstance(part, dict)), {})
        content = json.loads(content) if isinstance(content, str) else content
        shape = content.get("shape", {"BBoxFeature": [4], "Audio": [None], "Image": [None, None, 3]}.get(self.kind, []))
        sizes = [int(size or -1) for size in (shape.get("dimensions", []) if isinstance(shape, dict) else shape)]
        self.shape = tuple(None if size < 0 else size for size in sizes)
        default = {"Text": "string", "Image": "uint8", "BBoxFeature": "float32"}.get(self.kind, "int64")
        self.dtype, self.encoding = tf.as_dtype(content.get("dtype", default).replace("object", "string")), content.get("encoding", "none")
        self.num_classes = int(content.get("numClasses") or content.get("num_classes") or 0) or None
        self.length = None if int(content.get("length") or -1) < 0 else int(content["length"])
        self.inner = Feature(content["feature"], folder, key) if self.kind in ("Sequence", "Dataset") else None
        entries = content.get("features", content) if self.kind == "FeaturesDict" else {}
        if self.kind == "Translation":
            entries = {language: {"type": "Text", "content": {}} for language in content["languages"]}
        self.parts = {name: Feature(entries[name], folder, f"{key}/{name}".lstrip("/")) for name in sorted(entries)}
        self._labels = os.path.join(folder, key.replace("/", "-") + ".labels.txt")

    def __getitem__(self, name: str) -> Any:
        return (self.inner or self).parts[name]

    @property
    def names(self) -> Any:
        if not os.path.exists(self._labels):
            return [str(label) for label in range(self.num_classes or 0)]
        with open(self._labels, encoding="utf-8") as file:
            return [line.strip() for line in file if line.strip()]

    def int2str(self, label: Any) -> str:
        return self.names[int(label)]

    def str2int(self, name: str) -> int:
        return self.names.index(name)

    def decode(self, record: Any, steps: Any = ()) -> Any:
        """steps is the length of the enclosing sequence, if there is one, in a tuple."""
        if self.parts:
            return {name: part.decode(record, steps) for name, part in self.parts.items()}
        if self.inner is not None and not steps:
            items = self.inner.decode(record, (self.length,))
            return tf.data.Dataset.from_tensor_slices(items) if self.kind == "Dataset" else items
        is_image, is_raw = self.kind == "Image", self.encoding == "bytes"
        known = ("Tensor", "Scalar", "ClassLabel", "Text", "BBoxFeature", "Audio", "Image")
        stored_shape = steps + (() if is_image or is_raw else self.shape)
        if self.kind not in known or self.encoding == "zlib" or None in stored_shape[1:] or is_image and self.dtype.is_floating:
            return _gap.unsupported(f"this form of TFDS's {self.kind} feature, for {self.key}")
        stored = tf.string if is_image or is_raw or self.dtype == tf.string else tf.float32 if self.dtype.is_floating else tf.int64
        if None in stored_shape:
            description = tf.io.FixedLenSequenceFeature(stored_shape[1:], stored, allow_missing=True)
        else:
            description = tf.io.FixedLenFeature(stored_shape, stored)
        value = tf.io.parse_single_example(record, {self.key: description})[self.key]
        if not is_image and not is_raw:
            return tf.cast(value, self.dtype)
        return tf.map_fn(self.expand, value, fn_output_signature=self.dtype) if steps else self.expand(value)

    def expand(self, encoded: Any) -> Any:
        if self.kind == "Image":
            return tf.ensure_shape(tf.io.decode_image(encoded, self.shape[-1], self.dtype, expand_animations=False), self.shape)
        return tf.reshape(tf.io.decode_raw(encoded, self.dtype), [-1 if size is None else size for size in self.shape])


class SplitInfo:
    def __init__(self, entry: Any) -> None:
        self.name, self.shard_lengths = entry["name"], [int(length) for length in entry.get("shardLengths", [])]
        self.num_examples, self.num_shards = sum(self.shard_lengths), len(self.shard_lengths)


class DatasetInfo:
    def __init__(self, path: str) -> None:
        entry, self.data_dir = read_json(path), os.path.dirname(path) or "."
        self.name, self.version, self.description = entry["name"], entry.get("version"), entry.get("description", "")
        self.config_name = entry.get("configName")
        self.splits = {split["name"]: SplitInfo(split) for split in entry.get("splits", [])}
        keys = entry.get("supervisedKeys")
        if keys and "tuple" in keys:
            self.supervised_keys = tuple(item["featureKey"] for item in keys["tuple"]["items"])
        else:
            self.supervised_keys = (keys["input"], keys["output"]) if keys else None

    @property
    def features(self) -> Feature:
        return Feature(read_json(os.path.join(self.data_dir, "features.json")), self.data_dir)

    def shards(self, expression: str) -> Any:
        """The file, first record and count of each shard that a split such as "train[:80%]" reads."""
        name, start, stop = re.match(r"\s*([\w-]+)(?:\[(-?[\d_.]+%?)?:(-?[\d_.]+%?)?\])?\s*$", expression).groups()  # type: ignore[union-attr]
        if name == Split.ALL:
            return sum([self.shards(each) for each in self.splits], [])
        if name not in self.splits:
            raise ValueError(f"Unknown split {name!r}. Should be one of {list(self.splits)}.")
        split = self.splits[name]
        bounds = [None if text is None else round(float(text[:-1]) * split.num_examples / 100) if text[-1] == "%" else int(text) for text in (start, stop)]
        first, last, _ = slice(*bounds).indices(split.num_examples)
        parts, offset = [], 0
        for number, length in enumerate(split.shard_lengths):
            path = os.path.join(self.data_dir, f"{self.name}-{name}.tfrecord-{number:05}-of-{split.num_shards:05}")
            skip, end = max(first - offset, 0), min(last - offset, length)
            parts += [(path, skip, end - skip)] if end > skip else []
            offset += length
        return parts


def read_split(info: DatasetInfo, split: str, shuffle_files: bool, as_supervised: bool, batch_size: Any) -> Any:
    mark, features, shards = _host.mark(), info.features, sum([info.shards(part) for part in split.split("+")], [])
    paths, skips, counts = zip(*shards)
    dataset: Any = tf.data.Dataset.from_tensor_slices((list(paths), tf.constant(skips, tf.int64), tf.constant(counts, tf.int64)))
    dataset = dataset.shuffle(len(shards)) if shuffle_files else dataset
    dataset = dataset.interleave(lambda path, skip, count: tf.data.TFRecordDataset(path).skip(skip).take(count), CYCLE, BLOCK)
    dataset = dataset.apply(tf.data.experimental.assert_cardinality(sum(counts))).map(features.decode)
    if as_supervised:
        keys = info.supervised_keys
        if keys is None:
            raise ValueError(f"as_supervised=True but {info.name} does not support a supervised structure.")
        dataset = dataset.map(lambda example: tuple(example[key] for key in keys))
    if batch_size == -1:
        return dataset.padded_batch(sum(counts)).get_single_element()
    return _host.one_step(mark, "tfds.load", dataset.padded_batch(batch_size) if batch_size else dataset)


def load(name: str, *, split: Any = None, data_dir: Any = None, batch_size: Any = None, shuffle_files: bool = False,
         download: bool = True, as_supervised: bool = False, with_info: bool = False, try_gcs: bool = False) -> Any:
    base, _, config = name.split(":")[0].partition("/")
    infos = [DatasetInfo(path) for path in _host.dataset_infos(base)]
    infos = [info for info in infos if info.name == base and config in ("", info.config_name)]
    if not infos:
        return _gap.missing(f"tfds:{base}")
    info = infos[-1]
    splits = {each: each for each in info.splits} if split is None else split
    datasets = tf.nest.map_structure(lambda each: read_split(info, each, shuffle_files, as_supervised, batch_size), splits)
    return (datasets, info) if with_info else datasets
