"""Keeps what a model has encoded, on disk. Texts are filed under their digests, so the cache holds none of them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from zlib import crc32

import numpy as np

from wordkin.runtime.files import cache_folder

_KEYS_AT_ONCE = 900  # older SQLites take at most 999


class Store:
    """Whatever goes wrong with it, the texts are only encoded again."""

    def __init__(self, digest: str) -> None:
        self._name = f"{digest}.sqlite"

    def get(self, texts: list[str]) -> dict[str, np.ndarray]:
        by_key = {_key(text): text for text in texts}
        keys = list(by_key)
        found = {}
        with suppress(OSError, sqlite3.Error), self._opened() as database:
            for start in range(0, len(keys), _KEYS_AT_ONCE):
                part = keys[start : start + _KEYS_AT_ONCE]
                query = f"SELECT key, vector, checksum FROM vectors WHERE key IN ({','.join('?' * len(part))})"
                for key, vector, checksum in database.execute(query, part):
                    if key in by_key and isinstance(vector, bytes) and crc32(key + vector) == checksum:
                        found[by_key[key]] = np.frombuffer(vector, np.float16)
        return found

    def put(self, texts: list[str], vectors: np.ndarray) -> None:
        rows = zip(map(_key, texts), map(np.ndarray.tobytes, vectors), strict=True)
        with suppress(OSError, sqlite3.Error), self._opened() as database, database:
            checked = ((key, vector, crc32(key + vector)) for key, vector in rows)
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", checked)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """A connection for each use suits threads and forks."""
        path = cache_folder() / "encodings" / self._name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(path)) as database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, checksum INTEGER)"
                )
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # damaged, and not merely busy or read-only
                path.unlink(missing_ok=True)
            raise


def _key(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=16).digest()
