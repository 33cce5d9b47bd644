"""Embeddings that have a vector for each word, and none for anything longer."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from wordkin.embeddings.vector_files import character_grams, read_vector_file
from wordkin.errors import WordkinError
from wordkin.runtime.cache import Arrays, cached
from wordkin.runtime.ragged import Strings
from wordkin.text.stopwords import STOPWORDS
from wordkin.text.tokens import Tokeniser, is_mark

_CHECKED_AT_ONCE = 10_000  # of a mapping's vectors; the rest are checked as they are used
_RAGGED = "the embedding's vectors differ in length"

Lookup = Callable[[str], Any]  # a word's vector, or None


class WordVectors:
    """A phrase without a vector of its own gets the mean of its content words, if at least half are known."""

    def __init__(self, lookup: Lookup, width: int) -> None:
        self._lookup = lookup
        self._width = width

    def encode(self, texts: list[str]) -> np.ndarray:
        tokeniser = Tokeniser()
        vectors = np.full((len(texts), self._width), np.nan, np.float32)
        for row, text in enumerate(texts):
            if (vector := self._of(text)) is not None:
                vectors[row] = vector
                continue
            words = [form for form in tokeniser.forms(text) if not is_mark(form)]
            words = [word for word in words if word not in STOPWORDS] or words
            known = [vector for vector in map(self._of, words) if vector is not None]
            if known and 2 * len(known) >= len(words) + (len(words) == 2):
                vectors[row] = np.mean([each / np.linalg.norm(each) for each in known], axis=0)
        return vectors

    def _of(self, word: str) -> np.ndarray | None:
        joined = word.replace(" ", "_")
        for spelling in dict.fromkeys([joined, word, joined.lower(), joined.title()]):
            if (found := self._lookup(spelling)) is not None:
                vector = _numbers(found, spelling)
                if vector.shape != (self._width,):
                    raise WordkinError(f"{_RAGGED}: {spelling!r} has {vector.size:,} numbers, not {self._width:,}")
                if vector.any():
                    return vector
        return None


def _numbers(vector: Any, word: str) -> np.ndarray:
    try:
        return np.asarray(vector, np.float32)
    except (TypeError, ValueError):
        raise WordkinError(f"the embedding's value for {word!r} is not a vector of numbers") from None


def of_mapping(mapping: Any) -> WordVectors:
    """A dictionary, or anything that answers `in` and `[]` as gensim's KeyedVectors do."""
    width = getattr(mapping, "vector_size", None)
    if width is None:
        shapes = {np.shape(_numbers(mapping[word], word)): word for word in islice(mapping, _CHECKED_AT_ONCE)}
        if not shapes or any(len(shape) != 1 for shape in shapes):
            raise WordkinError("the embedding must map words to vectors of numbers")
        if len(shapes) > 1:
            sizes = " and ".join(f"{word!r} has {size:,} numbers" for (size,), word in islice(shapes.items(), 2))
            raise WordkinError(f"{_RAGGED}: {sizes}")
        [(width,)] = shapes
    return WordVectors(lambda word: mapping[word] if word in mapping else None, width)  # noqa: SIM401


def _hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def of_file(path: Path, digest: str) -> WordVectors:
    """The file is read once, and mapped from the cache after that."""

    def build() -> Arrays:
        found = read_vector_file(path)
        hashes = np.fromiter(map(_hash, found.words), np.int64)
        order = np.argsort(hashes, kind="stable")
        about = {"vectors": found.vectors, "gram_lengths": np.array(found.gram_lengths)}
        return about | {"words": Strings.pack(found.words), "hashes": hashes[order], "order": order}

    arrays = cached("word-vectors", digest, build)
    words = Strings(arrays["words"])
    vectors = arrays["vectors"]
    lengths = tuple(arrays["gram_lengths"].tolist())

    def lookup(word: str) -> np.ndarray | None:
        value = _hash(word)
        first, last = arrays["hashes"].searchsorted([value, value + 1])
        rows = [row for row in arrays["order"][first:last].tolist() if words[row] == word][:1]
        if lengths[1] and (rows or not ("_" in word or " " in word)):
            rows += [len(words) + each for each in character_grams(word, lengths, len(vectors) - len(words))]
        return vectors[rows].mean(axis=0, dtype=np.float32) if rows else None

    return WordVectors(lookup, vectors.shape[1])
