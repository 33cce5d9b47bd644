"""What the names of files say: their order, and whose they are."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from wordkin.errors import WordkinError

_NUMBER = re.compile("[0-9]+")


def in_number_order(paths: Iterable[Path]) -> list[Path]:
    """With P2 before P10."""
    return sorted(paths, key=lambda path: _NUMBER.sub(lambda digits: digits[0].zfill(12), str(path)))


def pattern_of(text: str) -> str:
    return _NUMBER.sub("#", text)


def stem_of(path: PurePath) -> str:
    return PurePath(path.name.removesuffix(".gz")).stem


def suffix_of(path: PurePath) -> str:
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


def participant_names(paths: list[Path]) -> list[str]:
    """The names of the files or folders or, where those are alike, as much of their paths as differs."""
    whole = [Path(os.path.normpath(path.absolute())) for path in paths]
    names = [path.name if path.is_dir() else stem_of(path).removeprefix("data-science-") for path in whole]
    if len({*names}) == len(names):
        return names
    shared = os.path.commonpath([path.parent for path in whole])
    return [path.relative_to(shared).as_posix() for path in whole]


def one_each(given: list[Path], owners: Sequence[PurePath | str], kind: str) -> list[Path]:
    """By the numbers in their names where those pair off, since a shell lists sub-10 before sub-2; else in order."""
    if len(given) == 1:
        return given * len(owners)
    if len(given) != len(owners):
        raise WordkinError(f"{len(given)} {kind} for {len(owners)} participant(s): give one for all, or one each")
    by_number = dict(zip(_telling_numbers(given), given, strict=True))
    wanted = _telling_numbers(owners)
    pair_off = len(by_number) == len(given) and by_number.keys() == {*wanted}
    return [by_number[numbers] for numbers in wanted] if pair_off else given


def _telling_numbers(paths: Sequence[PurePath | str]) -> list[frozenset[int]]:
    """The numbers in each path, at the places where the paths differ."""
    places = [
        place
        for place in zip(*(map(int, _NUMBER.findall(str(path))) for path in paths), strict=False)
        if len({*place}) > 1
    ]
    return [frozenset(place[index] for place in places) for index in range(len(paths))]
