"""The options that decide a sense's score, once they have been checked."""

from typing import NamedTuple

from wordkin.conventions import DEFAULT, Convention
from wordkin.text.stopwords import StopWords


class CountFile(NamedTuple):
    """A path, with enough beside it to notice that the file has changed."""

    path: str
    modified: int
    size: int


class Settings(NamedTuple):
    convention: Convention = DEFAULT
    ic: str | CountFile | None = None
    stopwords: StopWords = None
    depth_factor: float = 6.0
    max_depth: float = 20.0
