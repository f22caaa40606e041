import collections
import math
from typing import Any

import _gap
import tensorflow as tf
from keras._encoding import as_tensor, batches, each_value, encode
from keras._layer import Preprocessing

PUNCTUATION = r"[!-/:-@\[-`{-~]"


def listed(tensor: Any) -> Any:
    """A tensor's values as Python values, with text decoded."""
    items = tf.reshape(tensor, [-1]).numpy().tolist()
    return [item.decode("utf-8", "ignore") for item in items] if tensor.dtype == tf.string else items


class IndexLookup(Preprocessing):
    """Numbers tokens: the mask, then the places for unknown ones, then the vocabulary."""

    def __init__(self, token_dtype: Any, max_tokens: Any, num_oov_indices: int, mask_token: Any, oov_token: Any, vocabulary: Any,
                 idf_weights: Any, invert: bool, output_mode: str, pad_to_max_tokens: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.token_dtype, self.max_tokens, self.num_oov_indices = token_dtype, max_tokens, num_oov_indices
        self.mask_token, self.oov_token, self.invert, self.pad_to_max_tokens = mask_token, oov_token, invert, pad_to_max_tokens
        self.output_mode = {"binary": "multi_hot", "tf-idf": "tf_idf"}.get(output_mode, output_mode)
        masks = [mask_token] if mask_token is not None and self.output_mode == "int" else []
        self.special, self.first_oov = masks + [oov_token] * num_oov_indices, len(masks)
        self.use([], [])
        if vocabulary is not None:
            self.set_vocabulary(vocabulary, idf_weights)

    def use(self, tokens: Any, idf_weights: Any) -> None:
        self.tokens, self.idf_weights = tokens, idf_weights
        keys = tf.constant(tokens, self.token_dtype)
        indices = tf.range(len(self.special), len(self.special) + len(tokens), dtype=tf.int64)
        if self.invert:
            self.table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(indices, keys), self.oov_token)
        else:
            self.table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, indices), -1)

    def set_vocabulary(self, vocabulary: Any, idf_weights: Any = None) -> None:
        if isinstance(vocabulary, str):
            with open(vocabulary) as file:
                vocabulary = [line if self.token_dtype == tf.string else int(line) for line in file.read().splitlines()]
        tokens = listed(tf.cast(vocabulary, tf.int64) if self.token_dtype == tf.int64 else tf.convert_to_tensor(vocabulary))
        weights = None if idf_weights is None else listed(tf.convert_to_tensor(idf_weights))
        if tokens[:len(self.special)] == self.special:
            tokens = tokens[len(self.special):]
        elif weights:
            weights = [sum(weights) / len(weights)] * len(self.special) + weights
        if len(set(tokens)) != len(tokens):
            raise ValueError("The passed vocabulary has at least one repeated term. Please uniquify your dataset.")
        if self.mask_token in tokens or self.invert and self.num_oov_indices > 0 and self.oov_token in tokens:
            raise ValueError("Found a reserved mask or OOV token at an unexpected location in `vocabulary`.")
        if self.max_tokens is not None and len(self.special) + len(tokens) > self.max_tokens:
            raise ValueError("Attempted to set a vocabulary larger than the maximum vocab size.")
        self.use(tokens, weights)

    def adapt(self, data: Any, steps: Any = None) -> None:
        counts, containing, documents = collections.Counter(), collections.Counter(), 0
        for batch in batches(data if steps is None else data.take(steps)):
            tokens = self.as_tokens(batch)
            counts.update(listed(tokens.flat_values if isinstance(tokens, tf.RaggedTensor) else tokens))
            if self.output_mode == "tf_idf":
                for document in tokens if len(tokens.shape) > 1 else [tokens]:
                    containing.update(set(listed(document)))
                    documents += 1
        ranked = sorted((token for token in counts if token not in (self.mask_token, self.oov_token)),
                        key=lambda token: (counts[token], token), reverse=True)
        ranked = ranked if self.max_tokens is None else ranked[:self.max_tokens - len(self.special)]
        weights = [math.log(1 + documents / (1 + containing[token])) for token in ranked]
        self.use(ranked, [sum(weights) / max(len(weights), 1)] * len(self.special) + weights)

    def get_vocabulary(self, include_special_tokens: bool = True) -> Any:
        return self.special + self.tokens if include_special_tokens else list(self.tokens)

    def vocabulary_size(self) -> int:
        return len(self.special) + len(self.tokens)

    def as_tokens(self, inputs: Any) -> Any:
        inputs = as_tensor(inputs)
        return tf.cast(inputs, tf.int64) if self.invert or self.token_dtype == tf.int64 else inputs

    def lookup(self, keys: Any) -> Any:
        found = self.table.lookup(keys)
        if self.invert:
            return tf.where(keys == 0, tf.constant(self.mask_token, self.token_dtype), found) if self.first_oov else found
        masked = tf.zeros_like(keys, tf.bool) if self.mask_token is None else keys == self.mask_token
        if self.num_oov_indices == 0:
            tf.debugging.Assert(tf.reduce_all(masked | (found >= 0)), ["When `num_oov_indices=0` all inputs should be in vocabulary"])
        elif self.token_dtype == tf.string:
            found = tf.where(found < 0, tf.strings.to_hash_bucket_fast(keys, self.num_oov_indices) + self.first_oov, found)
        else:
            found = tf.where(found < 0, keys % self.num_oov_indices + self.first_oov, found)
        return tf.where(masked, tf.constant(0 if self.output_mode == "int" else -1, tf.int64), found)

    def call(self, inputs: Any) -> Any:
        found = each_value(self.lookup, self.as_tokens(inputs))
        if self.output_mode == "int":
            return found
        depth = self.max_tokens if self.pad_to_max_tokens else self.vocabulary_size()
        if self.output_mode != "tf_idf":
            return encode(found, self.output_mode, depth, tf.int64)
        return encode(found, "count", depth, tf.float32) * (self.idf_weights + [0.0] * (depth - len(self.idf_weights)))


class StringLookup(IndexLookup):
    def __init__(self, max_tokens: Any = None, num_oov_indices: int = 1, mask_token: Any = None, oov_token: str = "[UNK]",
                 vocabulary: Any = None, idf_weights: Any = None, invert: bool = False, output_mode: str = "int",
                 pad_to_max_tokens: bool = False, **kwargs: Any) -> None:
        super().__init__(tf.string, max_tokens, num_oov_indices, mask_token, oov_token, vocabulary, idf_weights, invert,
                         output_mode, pad_to_max_tokens, **kwargs)


class IntegerLookup(IndexLookup):
    def __init__(self, max_tokens: Any = None, num_oov_indices: int = 1, mask_token: Any = None, oov_token: int = -1,
                 vocabulary: Any = None, *, idf_weights: Any = None, invert: bool = False, output_mode: str = "int",
                 pad_to_max_tokens: bool = False, **kwargs: Any) -> None:
        super().__init__(tf.int64, max_tokens, num_oov_indices, mask_token, oov_token, vocabulary, idf_weights, invert,
                         output_mode, pad_to_max_tokens, **kwargs)


class TextVectorization(Preprocessing):
    def __init__(self, max_tokens: Any = None, standardize: Any = "lower_and_strip_punctuation", split: Any = "whitespace",
                 ngrams: Any = None, output_mode: str = "int", output_sequence_length: Any = None, pad_to_max_tokens: bool = False,
                 vocabulary: Any = None, idf_weights: Any = None, sparse: bool = False, ragged: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.standardize, self.split, self.length, self.ragged, self.sparse = standardize, split, output_sequence_length, ragged, sparse
        self.ngrams = list(range(1, ngrams + 1)) if isinstance(ngrams, int) else ngrams
        self.index = StringLookup(max_tokens, 1, "", "[UNK]", vocabulary, idf_weights, False, output_mode, pad_to_max_tokens)

    def adapt(self, data: Any, batch_size: Any = None, steps: Any = None) -> None:
        if not isinstance(data, tf.data.Dataset):
            data = tf.data.Dataset.from_tensors(data)
        self.index.adapt(data.map(self.tokenize), steps)

    def get_vocabulary(self, include_special_tokens: bool = True) -> Any:
        return self.index.get_vocabulary(include_special_tokens)

    def set_vocabulary(self, vocabulary: Any, idf_weights: Any = None) -> None:
        self.index.set_vocabulary(vocabulary, idf_weights)

    def vocabulary_size(self) -> int:
        return self.index.vocabulary_size()

    def tokenize(self, inputs: Any) -> Any:
        text: Any = as_tensor(inputs)
        if self.standardize in ("lower", "lower_and_strip_punctuation"):
            text = tf.strings.lower(text)
        if self.standardize in ("strip_punctuation", "lower_and_strip_punctuation"):
            text = tf.strings.regex_replace(text, PUNCTUATION, "")
        if not isinstance(self.standardize, (str, type(None))):
            text = self.standardize(text)
        if self.split is not None and text.shape.rank > 1:
            if text.shape[-1] != 1:
                raise ValueError("When using `TextVectorization` to tokenize strings, the input rank must be 1 "
                                 f"or the last shape dimension must be 1. Received: inputs.shape={text.shape}")
            text = tf.squeeze(text, -1)
        if self.split == "whitespace":
            text = tf.strings.split(text)
        elif self.split == "character":
            text = tf.strings.unicode_split(text, "UTF-8")
        elif self.split is not None:
            text = self.split(text)
        return text if self.ngrams is None else tf.strings.ngrams(text, self.ngrams)

    def call(self, inputs: Any) -> Any:
        if self.sparse:
            return _gap.unsupported("the argument sparse of keras.layers.TextVectorization")
        indices = self.index.call(self.tokenize(inputs))
        if self.index.output_mode != "int" or self.ragged:
            return indices
        shape = indices.shape.as_list()[:-1] + [self.length]
        if isinstance(indices, tf.RaggedTensor):
            return indices.to_tensor(0, shape=shape)
        if self.length is None:
            return indices
        cut = indices[..., :self.length]
        return tf.ensure_shape(tf.pad(cut, [[0, 0]] * (len(shape) - 1) + [[0, self.length - tf.shape(cut)[-1]]]), shape)
