"""One face for every kind of embedding: unit vectors for texts, encoded in batches when they are first needed."""

import hashlib
import os
import re
import threading
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.embeddings import word_vectors
from wordkin.embeddings.onnx import OnnxModel, fetch
from wordkin.embeddings.store import Store
from wordkin.errors import WordkinError
from wordkin.runtime.cache import cached
from wordkin.runtime.fingerprints import digest
from wordkin.runtime.progress import progress

_HUB_NAME = re.compile(r"[\w][\w.-]*/[\w][\w.-]*")
_FILE_ENDING = re.compile(r".*\.(txt|vec|bin|gz|bz2|xz|w2v|kv|onnx)", re.IGNORECASE)
_TEXTS_AT_ONCE = 1024
_RECIPE = 1  # raise it when the same model and text would give another vector


class Embedding:
    def __init__(self, name: str, model: Any, *, content: str | None = None, stored: bool = False) -> None:
        """`content` identifies the model, if anything can."""
        self.name = name
        self.content = content
        self.reads_sentences = not isinstance(model, word_vectors.WordVectors)
        self._model = model
        self._store = Store(digest(content, _RECIPE)) if stored else None
        self._width = 0
        self._encoding = threading.Lock()  # a user's model need not be safe across threads

    def vectors(self, texts: list[str]) -> np.ndarray:
        """Float32 unit rows, or NaN for a text that is empty or that the embedding does not know."""
        distinct = [text for text in dict.fromkeys(texts) if text.strip()]
        found = self._store.get(distinct) if self._store else {}
        missing = sorted((text for text in distinct if text not in found), key=len)
        with progress("Encoding", len(missing), " texts") as advance:
            for start in range(0, len(missing), _TEXTS_AT_ONCE):
                part = missing[start : start + _TEXTS_AT_ONCE]
                found.update(zip(part, self._encoded(part), strict=True))
                advance(len(part))
        self._width = self._width or len(next(iter(found.values())) if found else self._encoded(["a"])[0])
        nothing = np.full(self._width, np.nan, np.float16)
        return _unit(np.array([found.get(text, nothing) for text in texts]).reshape(len(texts), self._width))

    def _encoded(self, texts: list[str]) -> np.ndarray:
        """In half precision, as they are stored, so that a first run and a later one agree."""
        with self._encoding:
            given = self._model.encode(texts)
        try:
            vectors = np.asarray(given, np.float32)
        except (TypeError, ValueError):
            raise WordkinError(f"{self.name} gave vectors that differ in length, or are not numbers") from None
        if vectors.ndim != 2 or len(vectors) != len(texts) or self._width not in (0, vectors.shape[1]):
            raise WordkinError(
                f"{self.name} gave the shape {vectors.shape} for {len(texts):,} texts, not one vector for each"
            )
        self._width = vectors.shape[1]
        vectors = _unit(vectors).astype(np.float16)
        if self._store:
            self._store.put(texts, vectors)
        return vectors


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(np.float32)
    with np.errstate(all="ignore"):  # a vector of zeros says nothing, and becomes NaN
        return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]


def located(given: Any) -> Any:
    """A path made absolute, which is how a pickle keeps it. Anything else stays as it is."""
    if not isinstance(given, str | os.PathLike):
        return given
    path = Path(given).expanduser()
    if str(given) and path.exists():
        return path.absolute()
    if isinstance(given, str) and _HUB_NAME.fullmatch(given) and not _FILE_ENDING.fullmatch(given):
        return given
    raise WordkinError(
        f"there is no embedding at {str(given)!r}; a model on the hub is named like Xenova/all-MiniLM-L6-v2"
    )


def open_embedding(given: Any) -> Embedding:
    given = located(given)
    if isinstance(given, str) or (isinstance(given, Path) and given.is_dir()):
        name = given if isinstance(given, str) else given.name
        model = OnnxModel(fetch(given) if isinstance(given, str) else given, name)
        return Embedding(name, model, content=_content(model.files), stored=True)
    if isinstance(given, Path):
        content = _content([given])
        return Embedding(given.name, word_vectors.of_file(given, content), content=content)
    name = f"the {type(given).__name__}"
    if callable(getattr(given, "encode", None)):
        return Embedding(name, given)
    if hasattr(given, "keys") or hasattr(given, "vector_size"):
        return Embedding(name, word_vectors.of_mapping(given))
    raise WordkinError(
        f"an embedding is a model's name, a path, a mapping of words to vectors or an object with encode, not {name}"
    )


def _content(files: list[Path]) -> str:
    """Files that have not been touched are not read again."""

    def build() -> dict[str, np.ndarray]:
        digests = []
        for path in files:
            with path.open("rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").digest())
        return {"digests": np.frombuffer(b"".join(digests), np.uint8)}

    return digest(cached("embedding-digest", list(map(state_of, files)), build)["digests"].tobytes())


def state_of(place: str | Path) -> str:
    """Changes when a file does, or any file of a model's folder."""
    if isinstance(place, str):
        return place
    files = sorted([*place.glob("*"), *place.glob("*/*")]) if place.is_dir() else [place]
    states = (file.stat() for file in files if file.is_file())
    return digest(place, [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in states])
