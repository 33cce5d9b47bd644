"""Bytes to text, a block of whole lines at a time."""

import codecs
import io
import math
import os
import sys
import unicodedata
from collections.abc import Generator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from typing import BinaryIO

from wordkin.errors import WordkinError
from wordkin.runtime.files import PathLike, decompressed

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK_BYTES = 1 << 20
LONGEST_LINE = 50_000_000


def source_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """A whole text file, with every line end as `\\n`, accents composed (NFC) and no byte-order mark."""
    return "".join(text_blocks(path, encoding))


def text_blocks(path: PathLike, encoding: str | None = None) -> Generator[str, None, None]:
    """What `read_text` gives, in pieces that end where a line does."""
    name = source_name(path)
    rest = ""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with nullcontext(sys.stdin.buffer) if path == "-" else decompressed(path) as file:
        for index, text in enumerate(map(newlines.decode, _decoded(file, encoding, name))):
            if "\0" in text:
                raise WordkinError(f"{name} holds NUL characters: it is not text, or it needs its --encoding named")
            lines, end, rest = (rest + (text if index else text.removeprefix("\ufeff"))).rpartition("\n")
            if len(rest) > LONGEST_LINE:
                raise WordkinError(f"{name} has a line of more than {LONGEST_LINE:,} characters")
            if end:
                yield unicodedata.normalize("NFC", lines + end)
    if rest := rest + newlines.decode("", final=True):
        yield unicodedata.normalize("NFC", rest)


def _decoded(file: BinaryIO, encoding: str | None, name: str) -> Generator[str, None, None]:
    while (block := file.read(BLOCK_BYTES)) and not encoding and block.isascii():  # the same in every encoding
        yield block.decode()
    # The sample must not end inside a character.
    while not block[-2:].isascii() and len(block) < BLOCK_BYTES + 10_000 and (more := file.read(2)):
        block += more
    if block and not encoding:
        from charset_normalizer import from_bytes

        # Word lists are too unlike prose for its ranking, which reads UTF-8's "½" as "Â½": take the first that fits.
        matches = from_bytes(block, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
        encoding = min((match.encoding for match in matches), key=ENCODINGS.index, default=None)
    try:
        yield from codecs.iterdecode(chain([block], iter(partial(file.read, BLOCK_BYTES), b"")), encoding or "utf-8")
    except UnicodeError:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise WordkinError(f"{name} is not valid {tried} text: name its --encoding") from None
    except LookupError:
        raise WordkinError(f"unknown encoding {encoding!r}") from None
