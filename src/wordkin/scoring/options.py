"""The keywords that every scoring function takes, and their checks."""

import math
import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, TypedDict, get_args

from wordkin.conventions import CONVENTIONS, DEFAULT
from wordkin.errors import WordkinError, whole_number
from wordkin.measures import MEASURES
from wordkin.measures.rules import RULES
from wordkin.measures.settings import CountFile, Settings
from wordkin.network.source import POS_LETTERS
from wordkin.runtime.files import PathLike
from wordkin.text.stopwords import StopWords
from wordkin.types import InformationSource

INFORMATION_SOURCES = get_args(InformationSource)


class Keywords(TypedDict, total=False):
    """None always means the default."""

    pos: str | Iterable[str] | None
    senses: str | None
    exact: bool | None
    ic: PathLike | None
    convention: str | None
    stopwords: PathLike | Iterable[str] | None
    depth_factor: float | None
    max_depth: float | None
    threads: int | None
    lang: str | tuple[str, str] | None


@dataclass(frozen=True)
class Options:
    measure: str | None
    settings: Settings
    rule: str | None
    pos: str
    exact: bool
    languages: tuple[str | None, str | None]
    threads: int | None
    reads_files: bool


def check(measure: str | None, keywords: Mapping[str, Any]) -> Options:
    for name in keywords:
        _one_of("option", name, Keywords.__annotations__)
    given = {name: value for name, value in keywords.items() if value is not None}
    ic, stopwords = _ic(given.get("ic")), given.get("stopwords")
    depth_factor, max_depth = (
        _positive(name, given, getattr(Settings, name)) for name in ("depth_factor", "max_depth")
    )
    if depth_factor >= max_depth:
        raise WordkinError(f"depth_factor ({depth_factor:g}) must be less than max_depth ({max_depth:g})")
    if given.get("exact", False) not in (True, False):
        raise WordkinError(f"exact must be True or False, not {given['exact']!r}")
    convention = _one_of("convention", given.get("convention"), CONVENTIONS)
    return Options(
        measure=_one_of("measure", measure, MEASURES),
        settings=Settings(
            CONVENTIONS[convention] if convention else DEFAULT, ic, _stopwords(stopwords), depth_factor, max_depth
        ),
        rule=_one_of("senses rule", given.get("senses"), RULES),
        pos=_pos(given.get("pos", POS_LETTERS)),
        exact=bool(given.get("exact")),
        languages=_languages(given.get("lang")),
        threads=whole_number("threads", given["threads"]) if "threads" in given else None,
        reads_files=isinstance(ic, CountFile) or isinstance(stopwords, str | os.PathLike),
    )


def _one_of(what: str, value: Any, choices: Collection[str]) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or (value := value.lower() if what != "option" else value) not in choices:
        raise WordkinError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
    return value


def _positive(name: str, given: Mapping[str, Any], default: float) -> float:
    value = given.get(name, default)
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise WordkinError(f"{name} must be a positive number, not {value!r}")
    return float(value)


def _pos(value: Any) -> str:
    given = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    listed = " ".join(map(str, given)).lower().replace(",", " ").split()
    names = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "s": "a", "adv": "r", "adverb": "r"}
    letters = set("".join(names.get(each, each) for each in listed))
    if not letters or not letters <= set(POS_LETTERS):
        raise WordkinError(f"pos must be some of n, v, a and r, not {' '.join(listed)!r}")
    return "".join(sorted(letters, key=POS_LETTERS.index))


def _ic(value: Any) -> str | CountFile | None:
    if value is None:
        return None
    if isinstance(value, str) and value.lower() in INFORMATION_SOURCES:
        return value.lower()
    if not isinstance(value, str | os.PathLike) or not Path(value).is_file():
        shown = str(value)[:200]
        raise WordkinError(f"ic must be {', '.join(INFORMATION_SOURCES)} or a count file; there is no file {shown!r}")
    found = Path(value).stat()
    return CountFile(os.fspath(Path(value).absolute()), found.st_ctime_ns, found.st_size)


def _stopwords(value: Any) -> StopWords:
    if value is None:
        return None
    if isinstance(value, str | os.PathLike):
        from wordkin.tables import read_text

        try:
            value = [line for line in read_text(value).splitlines() if not line.lstrip().startswith("#")]
        except OSError as error:
            raise WordkinError(
                f"stopwords must be a list of words or a file of them; {value}: {error.strerror}"
            ) from None
    words = list(value) if isinstance(value, Iterable) else [value]
    if not all(isinstance(word, str) for word in words):
        raise WordkinError("stopwords must be a list of words or the path of a file of them")
    return tuple(sorted(set(" ".join(words).lower().translate(str.maketrans(',;"', "   ")).split())))


def _languages(value: Any) -> tuple[str | None, str | None]:
    if value is None or isinstance(value, str):
        return value and value.lower(), value and value.lower()
    if not isinstance(value, tuple | list) or len(value) != 2 or not all(isinstance(each, str) for each in value):
        raise WordkinError(f"lang must be a language such as 'spa' or a pair of them, not {value!r}")
    return value[0].lower(), value[1].lower()
