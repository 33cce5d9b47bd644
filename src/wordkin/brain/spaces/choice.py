"""Feature spaces: a row of numbers for each word, from a file or from WordNet."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from wordkin.brain.readers import mitchell
from wordkin.brain.readers.columns import rows_of
from wordkin.brain.readers.measurements import Reading
from wordkin.brain.recordings import LARGEST_VALUE
from wordkin.brain.spaces.files import read_features
from wordkin.errors import WordkinError, some, warn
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
MAX_WORDS = 100_000


@dataclass(frozen=True, eq=False)
class Features:
    """A row of numbers for each word. One of your own serves as a feature space.

    Attributes:
        name: What results call it.
        words: Those of the rows, by which they are matched to the recordings.
        values: Words x columns.
        columns: The columns' names, if they have any.
    """

    name: str
    words: list[str] = field(repr=False)
    values: np.ndarray = field(repr=False)
    columns: list[str] = field(default_factory=list, repr=False)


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
        space: A file, `wordnet`, `verb25`, any measure, `lin+lesk`, `jcn+lesk` or `Features`. Several names with commas
            between them give their union: all their columns side by side.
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
    check(None, _scoring(options))
    name, columns, values = _resolve(space, words, options)
    if len(unusable := np.flatnonzero(~(abs(values) < np.float64(LARGEST_VALUE)).all(axis=1))):
        raise WordkinError(f"{name} has missing or infinite features for {some(words[row] for row in unusable)}")
    return Features(name, words, values, columns or [str(column + 1) for column in range(values.shape[1])])


def named_features(spaces: Spaces, words: Sequence[str], options: SpaceOptions) -> dict[str, np.ndarray]:
    """The values of each space, under distinct names."""
    listed = [spaces] if isinstance(spaces, str | os.PathLike | Features) else spaces
    keyed = list(listed.items() if isinstance(listed, Mapping) else (("", each) for each in listed))
    found: dict[str, np.ndarray] = {}
    for key, space in keyed:
        rows = features(space, words, **options)
        found[unused_name(key or rows.name, ["combined", *found])] = rows.values
    if not found:
        raise WordkinError("name at least one feature space")
    if options.get("anchors") is not None and not any(_uses_anchors(space) for _, space in keyed):
        warn("the anchors were not used: they go with a measure, such as lin, as the feature space")
    return found


def _uses_anchors(space: Space) -> bool:
    return isinstance(space, str) and any(part.strip() in [*MEASURES, *BLENDS] for part in space.lower().split(","))


def checked(name: str, values: np.ndarray) -> np.ndarray:
    """The training words' features as a model takes them."""
    if not np.ptp(values, axis=0).any():
        raise WordkinError(f"{name} gives every word the same features")
    return values.astype(float)


def _resolve(space: Space, words: list[str], options: SpaceOptions) -> tuple[str, list[str], np.ndarray]:
    if isinstance(space, Features):
        values = np.asarray(space.values, float)
        if values.ndim != 2 or len(values) != len(space.words) or not values.size:
            raise WordkinError(f"{space.name} has {len(space.words):,} words, and values of shape {values.shape}")
        return space.name, space.columns, values[rows_of(words, list(space.words), space.name)]
    if not isinstance(space, str | os.PathLike):
        raise WordkinError(f"a feature space is a name, a path or Features(name, words, values), not {type(space)}")
    # A built-in name comes before a file of that name, which ./NAME reaches.
    name = space.lower() if isinstance(space, str) else ""
    if name == "verb25":
        return name, *read_features(mitchell.download_page(), words, Reading("utf-8"))
    if name == "wordnet" or name in MEASURES or name in BLENDS:
        return name, *_from_lexicon(name, words, options)
    if Path(space).exists():
        return Path(space).stem, *read_features(Path(space), words, reading_of(options))
    if "," in name:
        parts = [features(part.strip(), words, **options) for part in str(space).split(",") if part.strip()]
        if parts:
            columns = [f"{part.name}:{column}" for part in parts for column in part.columns]
            return ",".join(part.name for part in parts), columns, np.hstack([part.values for part in parts])
    built_in = ", ".join(["wordnet", "verb25", *BLENDS])
    raise WordkinError(f"{str(space)!r} is neither a file nor a feature space ({built_in}, or any measure)")


def reading_of(options: SpaceOptions) -> Reading:
    return Reading(options.get("encoding"), options.get("keep_columns", ()), options.get("drop_columns", ()))


def _scoring(options: SpaceOptions) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key not in _OWN_OPTIONS}


def _from_lexicon(name: str, words: list[str], options: SpaceOptions) -> tuple[list[str], np.ndarray]:
    scoring = _scoring(options)
    lexicon = options.get("lexicon") or load()
    given = options.get("anchors")
    anchors = list(mitchell.VERBS) if given is None else as_list(given)
    if not anchors:
        raise WordkinError("the list of anchors is empty")
    if unknown := [word for word in (words if name == "wordnet" else words + anchors) if word not in lexicon]:
        raise WordkinError(f"the space {name} has no features for {some(unknown)}: not in {lexicon.network.title}")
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
