"""What wordkin raises and warns."""

import importlib
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from numbers import Integral
from types import ModuleType


class WordkinError(ValueError):
    """A mistake in the input. The message names the cause in a line or two."""


class UnknownTerm(WordkinError, LookupError):
    """A term that the lexicon lacks.

    Attributes:
        term: As it was given.
    """

    def __init__(self, term: str, explain: Callable[[str], tuple[str, list[str]]]) -> None:
        """`explain` gives the message and the suggestions. Finding them is slow, so it waits until they are read."""
        self.term = term
        self._explain = explain

    @cached_property
    def _explained(self) -> tuple[str, list[str]]:
        return self._explain(self.term)

    @property
    def suggestions(self) -> list[str]:
        """Near spellings that the lexicon has, the likeliest first."""
        return self._explained[1]

    @property
    def args(self) -> tuple[str]:  # type: ignore[override]
        """The message."""
        return (str(self),)

    def __str__(self) -> str:
        return self._explained[0]

    def __repr__(self) -> str:
        return f"UnknownTerm({str(self)!r})"

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return UnknownTerm, (self.term, {self.term: self._explained}.get)


class MissingExtraError(WordkinError, ImportError):
    """A feature needs an optional dependency that is not installed."""


class TooLargeError(WordkinError, MemoryError):
    """A result would not fit in memory."""


class WordkinWarning(UserWarning):
    """Something the user should know about a result. The command line prints it as a notice."""


class UnknownTermWarning(WordkinWarning):
    """A batch held unknown terms, which scored NaN.

    Attributes:
        terms: Each of them once.
    """

    terms: Sequence[str] = ()


def warn(warning: str | WordkinWarning) -> None:
    """Tell the user something about a result, from the line of theirs that called wordkin."""
    level = 1
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("wordkin."):
        level += 1
        frame = frame.f_back
    warnings.warn(warning, WordkinWarning, stacklevel=level)  # noqa: TID251


def warn_of_unknown(terms: Collection[str], outcome: str = "scored NaN") -> None:
    """One `UnknownTermWarning` for all of them, if there are any."""
    if distinct := list(dict.fromkeys(terms)):
        plural = "s" * (len(distinct) > 1)
        warning = UnknownTermWarning(f"{len(distinct):,} unknown term{plural} {outcome}: {some(distinct)}")
        warning.terms = distinct
        warn(warning)


def whole_number(name: str, value: object) -> int:
    """The value of an argument that counts something, or an error that names it."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise WordkinError(f"{name} must be a whole number from 1, not {value!r}")
    return int(value)


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module.partition('.')[0]}, from the '{extra}' extra: pip install 'wordkin[{extra}]'"
        ) from error


def some(items: Iterable[object], most: int = 5) -> str:
    """The first few items for a message: `'a', 'b' and 3 more`."""
    listed = list(items)
    shown = ", ".join(repr(str(item)[:60]) for item in listed[:most])
    return shown if len(listed) <= most else f"{shown} and {len(listed) - most:,} more"
