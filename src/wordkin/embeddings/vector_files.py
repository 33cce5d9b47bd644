"""Reads word vectors as word2vec (text or binary), GloVe and fastText (.vec or .bin) write them, compressed or not."""

import io
import re
import struct
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.runtime.files import damage_reported, decompressed
from wordkin.runtime.progress import progress

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)? *(\d{1,9}) +(\d{1,6})\s*")
_LINES_AT_ONCE = 4096
_LONGEST_LINE = 1 << 20


class VectorFile(NamedTuple):
    words: list[str]
    vectors: np.ndarray  # float16, with the largest number of the first rows at 1. fastText's n-grams follow the words.
    gram_lengths: tuple[int, int] = (0, 0)  # the least and most characters of those


def read_vector_file(path: Path) -> VectorFile:
    with decompressed(path) as raw, damage_reported(path, "a file of word vectors"):
        file: Any = io.BufferedReader(raw, _LONGEST_LINE)
        if file.peek().startswith(_FASTTEXT_MAGIC):
            return _fasttext(file, path)
        first = file.readline(_LONGEST_LINE)
        if not (header := _HEADER.fullmatch(first)):
            return _gathered(
                _text_rows(chain([first.removeprefix(b"\xef\xbb\xbf")], file), len(first.split()) - 1, path), path
            )
        count, width = map(int, header.groups())
        numbers = file.peek().partition(b" ")[2][: 4 * width].partition(b"\n")[0]
        is_text = re.fullmatch(rb"[-+.\deE \t\r]{3,}", numbers) or (width == 1 and numbers.strip().isdigit())
        found = _gathered(_text_rows(file, width, path) if is_text else _binary_rows(file, count, width), path)
        if len(found.words) != count:
            raise WordkinError(f"{path} promises {count:,} words, and has {len(found.words):,}")
        return found


def _gathered(parts: Iterator[tuple[list[bytes], np.ndarray]], path: Path) -> VectorFile:
    words: list[str] = []
    blocks = []
    scale = 0.0
    with progress(f"Reading {path.name}", unit=" words") as advance:
        for spellings, vectors in parts:
            if not np.isfinite(vectors).all():
                raise WordkinError(f"{path} has a vector with NaN or infinity")
            scale = scale or float(np.abs(vectors).max())  # half precision suits numbers near 1
            words += (spelling.decode(errors="replace") for spelling in spellings)
            blocks.append((vectors / (scale or 1)).clip(-6e4, 6e4).astype(np.float16))
            advance(len(vectors))
    if not blocks:
        raise WordkinError(f"{path} holds no word vectors")
    return VectorFile(words, np.concatenate(blocks))


def _text_rows(lines: Iterator[bytes], width: int, path: Path) -> Iterator[tuple[list[bytes], np.ndarray]]:
    """A word may hold spaces, as some of GloVe's do, but does not then end in a number."""
    if width < 1:
        raise WordkinError(f"{path} is not a file of word vectors: its first line is not a word and its numbers")
    while part := list(islice(filter(bytes.strip, lines), _LINES_AT_ONCE)):
        rows = [line.rsplit(None, width) for line in part]
        for row in rows:
            if len(row) != width + 1 or re.search(rb"\s[-+]?\d*\.\d+(e[-+]?\d+)?$|^\S+ -?\d$", row[0]):
                word = row[0].split()[0].decode(errors="replace")
                raise WordkinError(f"{path}: the line for {some([word])} does not hold {width:,} numbers")
        yield [row[0] for row in rows], np.array([row[1:] for row in rows], np.float32)


def _binary_rows(file: io.BufferedReader, count: int, width: int) -> Iterator[tuple[list[bytes], np.ndarray]]:
    for start in range(0, count, _LINES_AT_ONCE):
        rows = [
            (_until(file, b" ").lstrip(b"\n"), file.read(4 * width)) for _ in range(min(_LINES_AT_ONCE, count - start))
        ]
        yield (
            [word for word, _ in rows],
            np.frombuffer(b"".join(numbers for _, numbers in rows), "<f4").reshape(len(rows), width),
        )


def _until(file: io.BufferedReader, end: bytes) -> bytes:
    word = b""
    while (byte := file.read(1)) != end:
        if not byte or len(word) > _LONGEST_LINE // 100:
            raise EOFError("a word does not end")
        word += byte
    return word


def _fasttext(file: io.BufferedReader, path: Path) -> VectorFile:
    """The layout of FastText::saveModel: the settings, the dictionary, then the input matrix."""
    settings = _unpacked(file, "<14id")
    least, most = settings[11:13]
    entries, count, _, _, pruned = _unpacked(file, "<3i2q")
    words = []
    for _ in range(entries):
        words.append(_until(file, b"\0").decode(errors="replace"))
        file.read(9)
    if pruned > 0 or _unpacked(file, "<?")[0]:
        raise WordkinError(f"{path} is a quantised fastText model; give its .bin or .vec file")
    rows, width = _unpacked(file, "<2q")
    sizes = (min(_LINES_AT_ONCE, rows - start) for start in range(0, rows, _LINES_AT_ONCE))
    parts = ((list[bytes](), np.frombuffer(file.read(4 * width * size), "<f4").reshape(size, width)) for size in sizes)
    return VectorFile(words[:count], _gathered(parts, path).vectors, (least, most) if rows > count else (0, 0))


def _unpacked(file: io.BufferedReader, layout: str) -> tuple:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def character_grams(word: str, lengths: tuple[int, int], buckets: int) -> list[int]:
    """The buckets of a word's n-grams, as fastText hashes them: FNV-1a over bytes that it takes as signed."""
    marked = f"<{word}>"
    found = []
    for length in range(max(lengths[0], 1), lengths[1] + 1):
        for start in range(length == 1, len(marked) - length + 1 - (length == 1)):
            value = 2166136261
            for byte in marked[start : start + length].encode(errors="replace"):
                value = (value ^ (byte if byte < 128 else byte | 0xFFFFFF00)) * 16777619 & 0xFFFFFFFF
            found.append(value % buckets)
    return found
