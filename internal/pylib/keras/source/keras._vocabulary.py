"""Layers that look tokens up in a vocabulary."""
import collections
import math
import os
from typing import Any

import _gap
import numpy as np
import tensorflow as tf
from keras import _host
from keras._arguments import passing, refuse_argument
from keras._backend import each_value, require_one_of, to_exact_tensor
from keras._encoding import OUTPUT_MODES, check_output_mode, encode, first_batches, hash_bucket, salt_pair
from keras._layer import BuiltInLayer
from keras._report import repair, set_argument

__complete__ = True

OLD_MODES = {"binary": "multi_hot", "tf-idf": "tf_idf"}


def stored(tensor: Any) -> Any:
    """A tensor's values as Python values."""
    if isinstance(tensor, tf.RaggedTensor):
        tensor = tensor.flat_values
    elif isinstance(tensor, tf.SparseTensor):
        tensor = tensor.values
    return tf.reshape(tensor, [-1]).numpy().tolist()


def decoded(item: Any) -> Any:
    return item.decode("utf-8", "ignore") if isinstance(item, bytes) else item


def listed(tensor: Any) -> Any:
    """A tensor's values as Python values, with text decoded."""
    return [decoded(item) for item in stored(tensor)]


def batches_of(data: Any, steps: Any, dtype: Any) -> Any:
    """What adapt goes through. In a plain vector, each value is a document."""
    if not isinstance(data, (list, tuple, np.ndarray)) and not tf.is_tensor(data) and hasattr(data, "__iter__"):
        return first_batches(data, steps)
    batch = to_exact_tensor(data, dtype)
    return [batch[:, None] if batch.shape.rank == 1 else batch]


def check_unlabelled(dataset: Any, dtype: Any) -> None:
    spec = dataset.element_spec
    if _gap.is_unknown(spec) or not isinstance(spec, tuple) or len(spec) != 2 or not all(isinstance(part, tf.TensorSpec) for part in spec):
        return
    if all(_host.is_known(part.dtype) for part in spec) and spec[0].dtype == dtype != spec[1].dtype:
        refuse_argument(f"cannot compute Pack as input #1(zero-based) was expected to be a {dtype.name} tensor but is a {spec[1].dtype.name} tensor",
                        "`adapt` takes only the values to learn from, but this dataset gives pairs with their labels. "
                        "Leave the labels out with `map(lambda x, y: x)`.",
                        repair("Adapt without the labels", "", set_argument(_host.here(), 0, "data", "{old}.map(lambda x, y: x)")),
                        kind=tf.errors.InvalidArgumentError)


class IndexLookup(BuiltInLayer):
    """Numbers tokens: the mask, then the places for unknown ones, then the vocabulary."""

    _converts_arguments = False
    _takes_plain_values = True

    def __init__(self, token_dtype: Any, max_tokens: Any, num_oov_indices: int, mask_token: Any, oov_token: Any, vocabulary: Any,
                 idf_weights: Any, invert: bool, output_mode: str, sparse: bool, pad_to_max_tokens: bool, hashes_unknown: bool, salt: Any,
                 *, name: Any = None, dtype: Any = None, trainable: Any = None, **unknown: Any) -> None:
        output_mode = OLD_MODES.get(output_mode, output_mode)
        check_output_mode(output_mode, sparse, (*OUTPUT_MODES, "tf_idf"))
        if max_tokens is not None and max_tokens <= 1:
            raise ValueError(f"If set, `max_tokens` must be greater than 1. Received: max_tokens={max_tokens}")
        if pad_to_max_tokens and max_tokens is None:
            raise ValueError("If pad_to_max_tokens is True, must set `max_tokens`.")
        if num_oov_indices < 0:
            raise ValueError(f"`num_oov_indices` must be greater than or equal to 0. Received: num_oov_indices={num_oov_indices}")
        if invert and output_mode != "int":
            raise ValueError(f"`output_mode` must be `'int'` when `invert` is true. Received: output_mode={output_mode}")
        if idf_weights is not None and output_mode != "tf_idf":
            raise ValueError("`idf_weights` should only be set if `output_mode` is `'tf_idf'`.")
        if unknown:
            raise ValueError(f"Unrecognized keyword argument(s): {unknown}")
        super().__init__(name=name)
        self.token_dtype = token_dtype
        self.max_tokens: Any = max_tokens
        self.num_oov_indices = num_oov_indices
        self.mask_token = mask_token
        self.oov_token = oov_token
        self.invert = invert
        self.output_mode = output_mode
        self.sparse = sparse
        self.pad_to_max_tokens = pad_to_max_tokens
        self.salt = salt_pair(salt)
        self._hashes_unknown = hashes_unknown
        self._first_oov = 1 if mask_token is not None and output_mode == "int" else 0
        self._special = [mask_token] * self._first_oov + [oov_token] * num_oov_indices
        self._tokens: Any = []
        self._table: Any = None
        self._is_fixed = _gap.is_unknown(vocabulary) or vocabulary is not None
        if mask_token is not None:
            tf.convert_to_tensor(mask_token, token_dtype)  # This refuses a mask of another type than the tokens.
        if output_mode == "tf_idf":
            _host.new_state()
        if self._is_fixed:
            self.set_vocabulary(vocabulary, idf_weights)

    @property
    def compute_dtype(self) -> str:
        return self.token_dtype.name

    @property
    def variable_dtype(self) -> str:
        return self.token_dtype.name

    def use(self, learned: Any) -> None:
        """Takes the tokens and their weights. If those are not known, neither is any result."""
        if _gap.is_unknown(learned):
            self._tokens = self.idf_weights = self._table = learned
            return
        self._tokens, self.idf_weights = learned
        keys = tf.constant(self._tokens, self.token_dtype)
        indices = tf.range(len(self._special), self.token_count(), dtype=tf.int64)
        if self.invert:
            self._table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(indices, keys), self.oov_token)
        else:
            self._table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, indices), -1)

    def set_vocabulary(self, vocabulary: Any, idf_weights: Any = None) -> None:
        if (self.output_mode == "tf_idf") != (idf_weights is not None):
            raise ValueError("`idf_weights` must be set if, and only if, output_mode is 'tf_idf'.")
        if _gap.is_unknown(vocabulary):
            self.use(vocabulary)
        elif isinstance(vocabulary, str):
            self.use(self.read_vocabulary(vocabulary))
        else:
            self.use(self.checked_vocabulary(vocabulary, idf_weights))

    def read_vocabulary(self, path: str) -> Any:
        """Every line is a token, even one that looks like the mask or the unknown token."""
        if not os.path.exists(path):
            return _gap.missing(path, ValueError(f"Vocabulary file {path} does not exist."))
        if self.output_mode == "tf_idf":
            raise ValueError("output_mode `'tf_idf'` does not support loading a vocabulary from file.")
        lines = tf.lookup.TextFileInitializer(path, self.token_dtype, tf.lookup.TextFileIndex.WHOLE_LINE,
                                              tf.int64, tf.lookup.TextFileIndex.LINE_NUMBER)
        if not self.invert:
            tf.lookup.StaticHashTable(lines, -1)  # This refuses a repeated line.
        with open(path, encoding="utf-8", newline="\n") as file:
            tokens = [line.rstrip("\r\n") for line in file]
        return tokens if self.token_dtype == tf.string else [int(token) for token in tokens], None

    def checked_vocabulary(self, vocabulary: Any, idf_weights: Any) -> Any:
        if tf.is_tensor(vocabulary):
            if tf.inside_function():
                raise RuntimeError(f"Cannot set a tensor vocabulary on layer {self.name} when not executing eagerly.")
            vocabulary = vocabulary.numpy()
        elif isinstance(vocabulary, (list, tuple)):
            vocabulary = np.array(vocabulary)
        if vocabulary.size == 0:
            raise ValueError("Cannot set an empty vocabulary.")
        tokens = [self.as_token(item) for item in vocabulary.tolist()]
        weights = None if idf_weights is None else np.asarray(idf_weights).tolist()
        if weights is not None and len(weights) != len(tokens):
            raise ValueError(f"`idf_weights` must be the same length as vocabulary, but has {len(weights)} for {len(tokens)}.")
        if tokens[:len(self._special)] == self._special:
            tokens = tokens[len(self._special):]
        elif weights is not None:
            weights = self.with_special_weights(weights)
        if len(set(tokens)) != len(tokens):
            repeated = next(token for token, count in collections.Counter(tokens).items() if count > 1)
            refuse_argument("The passed vocabulary has at least one repeated term. Please uniquify your dataset.",
                            f"A vocabulary lists each term once, but this one repeats {repeated!r}. Pass the distinct terms, or let `adapt` find them.",
                            passing("vocabulary", "list(dict.fromkeys({old}))", "Each term is kept where it first occurs."))
        if self.mask_token in tokens or self.invert and self.oov_token in tokens:
            raise ValueError("Found a reserved mask or OOV token at an unexpected location in `vocabulary`.")
        if self.max_tokens is not None and len(self._special) + len(tokens) > self.max_tokens:
            raise ValueError("Attempted to set a vocabulary larger than the maximum vocab size.")
        return tokens, weights

    def as_token(self, item: Any) -> Any:
        if self.token_dtype != tf.string:
            return int(item)
        if isinstance(item, bytes):
            return item.decode("utf-8", "ignore")
        if not isinstance(item, str):
            raise ValueError(f"Failed to convert a NumPy array to a Tensor (Unsupported object type {type(item).__name__}).")
        return item

    def with_special_weights(self, weights: Any) -> Any:
        return [sum(weights) / max(len(weights), 1)] * len(self._special) + weights

    def adapt(self, data: Any, steps: Any = None) -> None:
        self.adapt_through(lambda batch: batch, data, steps)

    def adapt_through(self, prepare: Any, data: Any, steps: Any) -> None:
        if self._is_fixed:
            raise ValueError(f"Cannot adapt layer '{self.name}' after setting a static vocabulary via `vocabulary` argument.")
        if not _gap.is_unknown(data) and isinstance(data, tf.data.Dataset):
            check_unlabelled(data, self.token_dtype)
        self.use(data if _gap.is_unknown(data) else self.learn(prepare, data, steps))

    def learn(self, prepare: Any, data: Any, steps: Any) -> Any:
        seen: Any = collections.Counter()
        containing: Any = collections.Counter()
        documents = 0
        for batch in batches_of(data, steps, self.token_dtype):
            if _gap.is_unknown(batch):
                return batch
            tokens = to_exact_tensor(prepare(batch), self.token_dtype)
            seen.update(stored(tokens))
            if self.output_mode == "tf_idf":
                for document in tokens if len(tokens.shape) > 1 else [tokens]:
                    containing.update(set(listed(document)))
                    documents += 1
        # There are far fewer different tokens to decode than tokens.
        counts: Any = collections.Counter()
        for token, count in seen.items():
            counts[decoded(token)] += count
        ranked = [token for token in counts if token not in (self.mask_token, self.oov_token)]
        ranked.sort(key=lambda token: (counts[token], token), reverse=True)
        if self.max_tokens is not None:
            ranked = ranked[:self.max_tokens - len(self._special)]
        if self.output_mode != "tf_idf":
            return ranked, None
        return ranked, self.with_special_weights([math.log(1 + documents / (1 + containing[token])) for token in ranked])

    def get_vocabulary(self, include_special_tokens: bool = True) -> Any:
        # Keras tests the size of the table first, which fails in a traced function.
        bool(self.vocabulary_size() == 0)
        tokens = list(self._tokens) if self.token_dtype == tf.string else [np.int64(token) for token in self._tokens]
        return self._special + tokens if include_special_tokens else tokens

    def token_count(self) -> int:
        return len(self._special) + len(self._tokens)

    def vocabulary_size(self) -> Any:
        """Keras asks the table, which in a traced function answers with an int64 tensor."""
        if tf.inside_function() and self._table is not None:
            return self._table.size() + len(self._special)
        return self.token_count()

    def look_up(self, keys: Any) -> Any:
        if self._table is None:
            return _host.look_up_in_nothing(keys, self.token_dtype if self.invert else tf.int64)
        found = self._table.lookup(keys)
        if self.invert:
            return tf.where(keys == 0, tf.constant(self.mask_token, self.token_dtype), found) if self._first_oov else found
        if self.mask_token is not None:
            # Outside the mode "int", the mask gets an index that no encoding has a place for.
            found = tf.where(keys == self.mask_token, tf.constant(0 if self.output_mode == "int" else tf.int64.max, tf.int64), found)
        if self.num_oov_indices == 0:
            tf.debugging.Assert(tf.reduce_all(found >= 0), ["When `num_oov_indices=0` all inputs should be in vocabulary"])
            return found
        buckets = hash_bucket(keys, self.num_oov_indices, self.salt) if self._hashes_unknown else keys % self.num_oov_indices
        return tf.where(found < 0, buckets + self._first_oov, found)

    def call(self, inputs: Any) -> Any:
        if self._table is None and self.output_mode != "int" and not self.pad_to_max_tokens:
            refuse_argument(f"When using `output_mode={self.output_mode}` and `pad_to_max_tokens=False`, you must set the layer's vocabulary before calling it.",
                            "The layer has no vocabulary yet, so it cannot tell how wide its output is. Call its `adapt` on the training data first, "
                            "or give it a `vocabulary`.", kind=RuntimeError)
        found = each_value(self.look_up, self.as_keys(inputs))
        if self.output_mode == "int":
            return found
        depth = self.max_tokens if self.pad_to_max_tokens else self.token_count()
        if self.output_mode != "tf_idf":
            return encode(found, self.output_mode, depth, tf.int64, self.sparse)
        weighted = encode(found, "count", depth, tf.float32) * (self.idf_weights + [0.0] * (depth - len(self.idf_weights)))
        return tf.sparse.from_dense(weighted) if self.sparse else weighted

    def as_keys(self, inputs: Any) -> Any:
        return to_exact_tensor(inputs, tf.int64 if self.invert else self.token_dtype)


class StringLookup(IndexLookup):
    def __init__(self, max_tokens: Any = None, num_oov_indices: int = 1, mask_token: Any = None, oov_token: str = "[UNK]",
                 vocabulary: Any = None, idf_weights: Any = None, invert: bool = False, output_mode: str = "int",
                 pad_to_max_tokens: bool = False, sparse: bool = False, encoding: str = "utf-8", name: Any = None, salt: Any = None,
                 **kwargs: Any) -> None:
        # The encoding only ever reaches Keras's other backends.
        self.encoding = encoding
        super().__init__(tf.string, max_tokens, num_oov_indices, mask_token, oov_token, vocabulary, idf_weights, invert,
                         output_mode, sparse, pad_to_max_tokens, True, salt, name=name, **kwargs)

    def as_keys(self, inputs: Any) -> Any:
        return super().as_keys(to_exact_tensor(inputs))


class IntegerLookup(IndexLookup):
    def __init__(self, max_tokens: Any = None, num_oov_indices: int = 1, mask_token: Any = None, oov_token: Any = -1,
                 vocabulary: Any = None, vocabulary_dtype: str = "int64", idf_weights: Any = None, invert: bool = False,
                 output_mode: str = "int", sparse: bool = False, pad_to_max_tokens: bool = False, oov_method: str = "floormod",
                 salt: Any = None, name: Any = None, **kwargs: Any) -> None:
        require_one_of("vocabulary_dtype", vocabulary_dtype, ("int64",))
        require_one_of("oov_method", oov_method, ("floormod", "farmhash"))
        if salt is not None and oov_method != "farmhash":
            raise ValueError(f"`salt` can only be used when `oov_method='farmhash'`. Received: oov_method={oov_method}")
        super().__init__(tf.int64, max_tokens, num_oov_indices, mask_token, oov_token, vocabulary, idf_weights, invert,
                         output_mode, sparse, pad_to_max_tokens, oov_method == "farmhash", salt, name=name, **kwargs)
