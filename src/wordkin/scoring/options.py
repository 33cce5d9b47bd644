"""The keywords that every scoring function takes, and their checks."""

import math
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from inspect import cleandoc
from numbers import Real
from pathlib import Path
from typing import Any, TypedDict, TypeVar, get_args

from wordkin.batches.plan import Request
from wordkin.conventions import CONVENTIONS, DEFAULT
from wordkin.errors import WordkinError, whole_number
from wordkin.measures import ALL_MEASURES
from wordkin.measures.rules import RULES
from wordkin.measures.settings import CountFile, Settings
from wordkin.network.source import POS_LETTERS, POS_TAGS
from wordkin.runtime.files import PathLike
from wordkin.text.stopwords import StopWords
from wordkin.types import ConventionName, InformationSource, SenseRule

INFORMATION_SOURCES = get_args(InformationSource)

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Options(TypedDict, total=False):
    """The keywords that every scoring function takes. None means the default; a measure ignores what it cannot use.

    Attributes:
        pos: Limits plain words to some of `n`, `v`, `a` and `r`, as `"nv"` or `["n", "v"]`.
        senses: How the scores of sense pairs become a word's: `max`, `min`, `first`, `mean` or `weighted`.
            The default is `max`, except that `similar` and `related` pool a word's senses.
        exact: Whether to leave out the senses of a word's base forms.
        ic: The source of information content: `seco`, `sanchez`, `semcor` or the path of a count file.
        convention: `nltk` or `perl`, to give the numbers of NLTK or WordNet::Similarity.
        stopwords: The stop list for glosses and texts: words, or the path of a file of them.
        depth_factor: The distance at which `hybrid` weighs its two parts equally; 6.
        max_depth: The distance from which `hybrid` leans on `vector` most; 20.
        threads: The most threads to use; by default one a core.
        lang: The language of plain words, such as `spa`, or one for each side.
    """

    pos: str | Iterable[str] | None
    senses: SenseRule | None
    exact: bool | None
    ic: InformationSource | PathLike | None
    convention: ConventionName | None
    stopwords: PathLike | Iterable[str] | None
    depth_factor: float | None
    max_depth: float | None
    threads: int | None
    lang: str | tuple[str, str] | None


def lists_options(function: _Function) -> _Function:
    """Add the options, and the measures if it takes one, to the docstring that `help` shows."""
    if function.__doc__ and Options.__doc__:  # python -OO drops them
        parts = [cleandoc(function.__doc__), "Options:" + cleandoc(Options.__doc__).partition("Attributes:")[2]]
        if "measure:" in function.__doc__:
            parts.append(
                "\n    ".join(["Measures:", *(f"{name}: {each.summary}" for name, each in ALL_MEASURES.items())])
            )
        function.__doc__ = "\n\n".join(parts)
    return function


def check(measure: str | None, keywords: Mapping[str, Any]) -> Request:
    for name in keywords:
        _one_of("option", name, Options.__annotations__)
    given = {name: value for name, value in keywords.items() if value is not None}
    ic = _ic(given.get("ic"))
    stopwords = given.get("stopwords")
    depth_factor, max_depth = (
        _positive(name, given, Settings._field_defaults[name]) for name in ("depth_factor", "max_depth")
    )
    if depth_factor >= max_depth:
        raise WordkinError(f"depth_factor ({depth_factor:g}) must be less than max_depth ({max_depth:g})")
    if given.get("exact", False) not in (True, False):
        raise WordkinError(f"exact must be True or False, not {given['exact']!r}")
    convention = _one_of("convention", given.get("convention"), CONVENTIONS)
    return Request(
        measure=_one_of("measure", measure, ALL_MEASURES),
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
    letters = set("".join(POS_TAGS.get(each, each) for each in listed))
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
