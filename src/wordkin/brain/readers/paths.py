"""What the names of files say: their order, and whose they are."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePath

_NUMBER = re.compile("[0-9]+")


def in_number_order(paths: Iterable[Path]) -> list[Path]:
    """With P2 before P10."""
    return sorted(paths, key=lambda path: _NUMBER.sub(lambda digits: digits[0].zfill(12), str(path)))


def numbers_in(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def pattern_of(text: str) -> str:
    return _NUMBER.sub("#", text)


def stem_of(path: PurePath) -> str:
    return PurePath(path.name.removesuffix(".gz")).stem


def participant_names(paths: list[Path]) -> list[str]:
    """The names of the files or folders or, where those are alike, as much of their paths as differs."""
    whole = [Path(os.path.normpath(path.absolute())) for path in paths]
    names = [path.name if path.is_dir() else stem_of(path).removeprefix("data-science-") for path in whole]
    if len({*names}) == len(names):
        return names
    shared = os.path.commonpath([path.parent for path in whole])
    return [path.relative_to(shared).as_posix() for path in whole]
