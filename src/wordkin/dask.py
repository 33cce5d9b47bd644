"""Scores on a Dask cluster. Tasks carry terms and a few hundred bytes that name the lexicon, never its arrays."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, cast

import numpy as np

from wordkin.batches.matrices import Axes
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, require, some, warn_of_unknown, whole_number
from wordkin.measures.settings import CountFile
from wordkin.network.lookup.finder import as_list, label, spell
from wordkin.scoring import Lexicon, load
from wordkin.scoring.as_table import at_rank, choice_rows
from wordkin.scoring.options import Options, lists_options
from wordkin.tables import unused_name
from wordkin.types import Batch, MeasureName

if TYPE_CHECKING:
    from dask.array import Array
    from dask.dataframe import DataFrame, Series

__all__ = ["disambiguate", "match", "matrix", "pairs"]

_ANY_MEASURE = "path"  # for checking the options of a job that has no measure; every lexicon has this one
_Column = tuple[str, str, list[Any]]  # name, dtype, values


@lists_options
def matrix(
    rows: Batch,
    cols: Batch | None = None,
    measure: MeasureName | None = None,
    *,
    lexicon: Lexicon | None = None,
    chunks: int | tuple[int, int] = 4096,
    **options: Unpack[Options],
) -> Array:
    """`wordkin.matrix` on a Dask cluster.

    Args:
        rows: A list, array or column of words or senses.
        cols: Another; by default the rows again.
        measure: By default `similar`, or `lin` on a lexicon without definitions.
        lexicon: By default WordNet 3.0. The workers need its files at the same path, or the same cache.
        chunks: The rows and columns of a block.

    Returns:
        A lazy array of float32, rows x columns.
    """
    array = require("dask.array", "dask")
    job, plan = _Job.checked(lexicon, measure, options)
    axes = Axes(plan, rows, cols)
    warn_of_unknown(axes.unknown)
    sizes = [whole_number("chunks", size) for size in (chunks if isinstance(chunks, tuple) else (chunks, chunks))]
    left, right = (
        array.from_array(np.array(list(map(spell, terms)), object), size)
        for terms, size in zip((axes.row_terms, axes.col_terms), sizes, strict=True)
    )
    return array.blockwise(_block, "ij", left, "i", right, "j", job=job, meta=np.empty((0, 0), np.float32))


@lists_options
def pairs(
    frame: DataFrame,
    left: str,
    right: str,
    measure: MeasureName | None = None,
    *,
    lexicon: Lexicon | None = None,
    **options: Unpack[Options],
) -> Series:
    """`wordkin.pairs` on a Dask cluster.

    Args:
        frame: A Dask dataframe.
        left, right: The names of its two columns of terms.
        measure: By default `similar`, or `lin` on a lexicon without definitions.
        lexicon: By default WordNet 3.0. The workers need its files at the same path, or the same cache.

    Returns:
        A lazy series of float64, named after the measure.
    """
    _check_columns(frame, "pairs", left, right)
    job = _Job.checked(lexicon, measure, options)[0]
    columns = frame[list(dict.fromkeys([left, right]))]
    return columns.map_partitions(_partition, left, right, job, meta=(job.measure, "float64"))


@lists_options
def match(
    frame: DataFrame,
    column: str,
    labels: Batch,
    k: int = 1,
    threshold: float | None = None,
    *,
    lexicon: Lexicon | None = None,
    **options: Unpack[Options],
) -> DataFrame:
    """`wordkin.match` on a Dask cluster.

    Args:
        frame: A Dask dataframe.
        column: The name of its column of items.
        labels: A local list, array or column of words, phrases, sentences or senses.
        k: The most labels to give for an item.
        threshold: The least score to give, from 0 to 1.
        lexicon: By default WordNet 3.0. The workers need its files at the same path, or the same cache.

    Returns:
        The frame, lazily, with `label` and `score` added, then `label_2` and so on. They are missing where none fits.
    """
    _check_columns(frame, "match", column)
    job = _Job.checked(lexicon, _ANY_MEASURE, options)[0]
    shown = {spell(each): label(each) for each in as_list(labels)}
    return _by_partition(frame, partial(_matched, column=column, labels=shown, k=k, threshold=threshold, job=job))


@lists_options
def disambiguate(
    frame: DataFrame,
    column: str,
    measure: MeasureName | None = None,
    *,
    lexicon: Lexicon | None = None,
    **options: Unpack[Options],
) -> DataFrame:
    """`wordkin.disambiguate` on a Dask cluster.

    Args:
        frame: A Dask dataframe.
        column: The name of its column of texts, each of which is its own context.
        measure: Scores the context, as in WordNet::SenseRelate. The default, by topics, is better and faster.
        lexicon: By default WordNet 3.0. The workers need its files at the same path, or the same cache.

    Returns:
        A lazy frame with a row for each choice: its text's index and other cells, then `text`, `start`, `end`, `sense`
        and `confidence`. A text without choices keeps one row, in which those are missing.
    """
    _check_columns(frame, "disambiguate", column)
    job = _Job.checked(lexicon, measure or _ANY_MEASURE, options)[0]
    return _by_partition(frame, partial(_disambiguated, column=column, measure=measure, job=job))


def _check_columns(frame: DataFrame, function: str, *names: str) -> None:
    if not isinstance(frame, require("dask.dataframe", "dask").DataFrame):
        raise WordkinError(
            f"expected a Dask dataframe, not a {type(frame).__name__}; wordkin.{function} takes local columns"
        )
    if missing := [name for name in names if name not in frame.columns]:
        raise WordkinError(f"the dataframe has no column {some(missing)}; its columns are {some(frame.columns, 12)}")


def _by_partition(frame: DataFrame, work: Callable[[Any], Any]) -> DataFrame:
    """Doing the work on no rows gives the result's columns, and shows any mistake here and now."""
    return frame.map_partitions(work, meta=work(require("dask.dataframe.utils", "dask").make_meta(frame)))


@dataclass(frozen=True)
class _Job:
    # Still pickled, so that a worker without the lexicon fails in the task, whose error reaches the caller,
    # and the scheduler never needs it.
    lexicon: bytes
    measure: str
    options: Options

    @classmethod
    def checked(cls, lexicon: Lexicon | None, measure: str | None, options: Options) -> tuple[_Job, Plan]:
        """Mistakes show here and now. What is sent does not depend on a worker's current folder."""
        lexicon = lexicon or load()
        plan = lexicon._plan(measure, options)
        settings = plan.request.settings
        sent = {
            **options,
            "pos": plan.request.pos,
            "threads": plan.request.threads or 1,  # Dask already runs a task on every core
            "ic": settings.ic.path if isinstance(settings.ic, CountFile) else settings.ic,
            "stopwords": settings.stopwords,
        }
        return cls(pickle.dumps(lexicon), plan.measure.name, cast(Options, sent)), plan

    def plan(self) -> Plan:
        return pickle.loads(self.lexicon)._plan(self.measure, self.options)


def _block(rows: np.ndarray, cols: np.ndarray, job: _Job) -> np.ndarray:
    axes = Axes(job.plan(), rows, cols)
    return axes.scorer().scores(axes.rows)


def _partition(frame: Any, left: str, right: str, job: _Job) -> Any:
    scores = job.plan().pairs(frame[left], frame[right])
    return require("pandas", "dask").Series(scores, frame.index, name=job.measure)


def _matched(frame: Any, column: str, labels: dict[str, str], k: int, threshold: float | None, job: _Job) -> Any:
    found = pickle.loads(job.lexicon).match(frame[column], list(labels), k, threshold, **job.options)
    added: list[_Column] = []
    for rank in range(min(k, len(labels))):
        best, scores = at_rank(found, rank)
        added += ("label", "string", list(map(labels.get, best))), ("score", "float64", scores.tolist())
    return _with_columns(frame, added)


def _disambiguated(frame: Any, column: str, measure: str | None, job: _Job) -> Any:
    rows, choices = choice_rows(pickle.loads(job.lexicon).disambiguate(frame[column], measure, **job.options))
    added: list[_Column] = [
        ("text", "string", [each and each.text for each in choices]),
        ("start", "Int64", [each and each.start for each in choices]),
        ("end", "Int64", [each and each.end for each in choices]),
        ("sense", "string", [each and each.sense.name for each in choices]),
        ("confidence", "float64", [each.confidence if each else np.nan for each in choices]),
    ]
    return _with_columns(frame.drop(columns=column).take(rows), added)


def _with_columns(frame: Any, added: list[_Column]) -> Any:
    """None of the frame's own is replaced."""
    for name, dtype, values in added:
        name = unused_name(name, list(map(str, frame.columns)))
        frame = frame.assign(**{name: require("pandas", "dask").array(values, dtype)})
    return frame
