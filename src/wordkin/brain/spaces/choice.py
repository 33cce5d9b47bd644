"""Feature spaces: a row of numbers for each word, from a file or from WordNet."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from wordkin.brain.participant import LARGEST_VALUE
from wordkin.brain.readers import mitchell
from wordkin.brain.readers.measurements import Reading
from wordkin.brain.spaces.files import read_features
from wordkin.brain.words import rows_of
from wordkin.errors import UnknownTermWarning, WordkinError, some, warn
from wordkin.measures import MEASURES
from wordkin.network.lookup.finder import as_list
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import Options, check, lists_options
from wordkin.tables import unused_name
from wordkin.types import MeasureName
from wordkin.vectorspace.rows import unit_rows

BLENDS: dict[str, dict[MeasureName, float]] = {
    "lin+lesk": {"lin": 0.7, "lesk": 0.3},
    "jcn+lesk": {"jcn": 0.7, "lesk": 0.3},
}
_NAMED = ("wordnet", "embedding", "verb25", *BLENDS)
CATEGORY = "category"
MAX_WORDS = 100_000


@dataclass(frozen=True, eq=False)
class Features:
    """A row of numbers for each word. One of your own serves as a feature space.

    Attributes:
        name: What results call it.
        words: Those of the rows, by which they are matched to the recordings.
        values: Words x columns.
        columns: The columns' names, if they have any.
        files: Those that they were read from.
    """

    name: str
    words: list[str] = field(repr=False)
    values: np.ndarray = field(repr=False)
    columns: list[str] = field(default_factory=list, repr=False)
    files: tuple[Path, ...] = field(default=(), repr=False)


Space = PathLike | Features
Spaces = Space | Sequence[Space] | Mapping[str, Space]


class SpaceOptions(Options, total=False):
    """The scoring keywords, and these."""

    anchors: Sequence[str] | None  # the words that a measure compares with; by default the 25 verbs
    lexicon: Lexicon | None
    encoding: str | None
    keep_columns: Sequence[str]
    drop_columns: Sequence[str]


_OWN_OPTIONS = SpaceOptions.__annotations__.keys() - Options.__annotations__.keys()


@lists_options
def features(space: Space, words: Sequence[str], **options: Unpack[SpaceOptions]) -> Features:
    """The features of some words.

    Args:
        space: A file, `wordnet`, `embedding`, `verb25`, any measure, `lin+lesk`, `jcn+lesk` or `Features`. Several
            names with commas between them give their union: all their columns side by side.
        words: Words or senses.
        anchors: The words that a measure compares with; by default the 25 verbs of Mitchell et al.
        lexicon: By default WordNet 3.0.
        encoding: Of a file that is not UTF-8, UTF-16 or Windows-1252.
        keep_columns, drop_columns: Names of a table's columns that are features, or are not, whatever they look like.

    Returns:
        A row for each word, in their order.
    """
    words = [str(word) for word in as_list(words)]
    if not 0 < len(words) <= MAX_WORDS:
        raise WordkinError(f"features are made for 1 to {MAX_WORDS:,} words at a time, not {len(words):,}")
    check(None, scoring_of(options))
    found = _resolve(space, words, options)
    if len(unusable := np.flatnonzero(~(abs(found.values) < np.float64(LARGEST_VALUE)).all(axis=1))):
        raise WordkinError(f"{found.name} has missing or infinite features for {some(words[row] for row in unusable)}")
    return replace(found, columns=found.columns or [str(column + 1) for column in range(found.values.shape[1])])


def named_features(
    spaces: Spaces, words: list[str], options: SpaceOptions, categories: Sequence[str] | None = None
) -> dict[str, Features]:
    """Each space's, under distinct names."""
    keyed = with_keys(spaces)
    found: dict[str, Features] = {}
    for key, space in keyed:
        rows = category_features(words, categories) if is_category(space) else features(space, words, **options)
        found[unused_name(key or rows.name, ["combined", *found])] = rows
    if not found:
        raise WordkinError("name at least one feature space")
    if options.get("anchors") is not None and not any(_uses_anchors(space) for _, space in keyed):
        warn("the anchors were not used: they go with a measure, such as lin, as the feature space")
    return found


def with_keys(given: Any) -> list[tuple[str, Any]]:
    """One item, a list of them or a mapping, as (key, item). Only a mapping has keys other than ""."""
    if isinstance(given, Mapping):
        return list(given.items())
    several = isinstance(given, Iterable) and not isinstance(given, str | np.ndarray)
    return [("", each) for each in (given if several else [given])]


def _uses_anchors(space: Space) -> bool:
    return isinstance(space, str) and any(part.strip() in [*MEASURES, *BLENDS] for part in space.lower().split(","))


def checked(name: str, values: np.ndarray) -> np.ndarray:
    """The training words' features as a model takes them."""
    if not np.ptp(values, axis=0).any():
        raise WordkinError(f"{name} gives every word the same features")
    return values.astype(float)


def _resolve(space: Space, words: list[str], options: SpaceOptions) -> Features:
    if isinstance(space, Features):
        values = np.asarray(space.values, float)
        if values.ndim != 2 or len(values) != len(space.words) or not values.size:
            raise WordkinError(f"{space.name} has {len(space.words):,} words, and values of shape {values.shape}")
        return replace(space, words=words, values=values[rows_of(words, list(space.words), space.name)])
    if not isinstance(space, str | os.PathLike):
        raise WordkinError(f"a feature space is a name, a path or Features(name, words, values), not {type(space)}")
    name = space.lower() if isinstance(space, str) else ""
    if name == "verb25":
        return _from_file(name, mitchell.download_page(), words, Reading("utf-8"))
    if is_built_in(name):
        columns, values = _from_lexicon(name, words, options)
        return Features(name, words, values, columns)
    if Path(space).exists():
        return _from_file(Path(space).stem, Path(space), words, reading_of(options))
    if "," in name:
        parts = [features(part.strip(), words, **options) for part in str(space).split(",") if part.strip()]
        if parts:
            columns = [f"{part.name}:{column}" for part in parts for column in part.columns]
            values = np.hstack([part.values for part in parts])
            files = tuple(file for part in parts for file in part.files)
            return Features(",".join(part.name for part in parts), words, values, columns, files)
    raise WordkinError(f"{str(space)!r} is neither a file nor a feature space ({', '.join(_NAMED)}, or any measure)")


def _from_file(name: str, path: Path, words: list[str], reading: Reading) -> Features:
    columns, values = read_features(path, words, reading)
    return Features(name, words, values, columns, (path,))


def category_features(words: list[str], categories: Sequence[str] | None) -> Features:
    """A column for each category, which marks its words."""
    if not categories:
        raise WordkinError(f"the model {CATEGORY} needs the words' categories (--categories)")
    columns = sorted({*categories} - {""})
    return Features(
        CATEGORY, words, np.equal.outer(np.array(categories), np.array(columns, str)).astype(float), columns
    )


def has_baseline(categories: Sequence[str] | None) -> bool:
    """Whether the categories put some words together, and others apart."""
    named = [category for category in categories or () if category]
    return len({*named}) < len(named) and len({*(categories or ())}) > 1


def is_category(space: object) -> bool:
    return isinstance(space, str) and space.lower() == CATEGORY


def reading_of(options: SpaceOptions) -> Reading:
    return Reading(options.get("encoding"), options.get("keep_columns", ()), options.get("drop_columns", ()))


def scoring_of(options: SpaceOptions) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key not in _OWN_OPTIONS}


def is_built_in(space: object) -> bool:
    """A built-in name comes before a file of that name, which ./NAME reaches."""
    return isinstance(space, str) and space.lower() in (*_NAMED, *MEASURES)


def check_known(name: str, words: list[str], lexicon: Lexicon) -> None:
    if unknown := [word for word in dict.fromkeys(words) if word not in lexicon]:
        raise WordkinError(f"the space {name} has no features for {some(unknown)}: not in {lexicon.network.title}")


def _encoded(lexicon: Lexicon, words: list[str], scoring: dict[str, Any]) -> tuple[list[str], np.ndarray]:
    with warnings.catch_warnings(action="ignore", category=UnknownTermWarning):
        values = lexicon.vectors(words, "embedding", **scoring).astype(float)
    if unknown := [word for word, row in zip(words, values, strict=True) if np.isnan(row[0])]:
        raise WordkinError(f"the space embedding has no features for {some(dict.fromkeys(unknown))}")
    return [str(column + 1) for column in range(values.shape[1])], values


def _from_lexicon(name: str, words: list[str], options: SpaceOptions) -> tuple[list[str], np.ndarray]:
    scoring = scoring_of(options)
    lexicon = options.get("lexicon") or load()
    if name == "embedding":
        return _encoded(lexicon, words, scoring)
    given = options.get("anchors")
    anchors = list(mitchell.VERBS) if given is None else as_list(given)
    if not anchors:
        raise WordkinError("the list of anchors is empty")
    check_known(name, words if name == "wordnet" else words + anchors, lexicon)
    if name == "wordnet":
        from wordkin.brain.spaces.wordnet import wordnet_features

        return wordnet_features(lexicon, words, **scoring)
    # As in the paper a word stands for its noun senses, if it has any.
    terms = [f"{word}#n" if not scoring.get("pos") and f"{word}#n" in lexicon else word for word in words]
    left = [term for term in terms for _ in anchors]
    right = anchors * len(words)
    values = np.zeros((len(words), len(anchors)))
    for measure, weight in (BLENDS.get(name) or {MEASURES[name].name: 1.0}).items():
        values += weight * unit_rows(
            np.nan_to_num(lexicon.pairs(left, right, measure, **scoring)).reshape(values.shape)
        )
    if len(empty := np.flatnonzero(~values.any(axis=1))):
        warn(f"{name} is 0 or undefined against every anchor for {some(words[row] for row in empty)}")
    return anchors, unit_rows(values)
