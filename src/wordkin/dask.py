"""Scores on a Dask cluster. Tasks carry terms and a few hundred bytes that name the lexicon, never its arrays."""

from __future__ import annotations

import pickle
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack, cast

import numpy as np

from wordkin.batches.matrices import Axes
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, require, some, warn_of_unknown, whole_number
from wordkin.measures.settings import CountFile
from wordkin.network.lookup.finder import spell
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import Options, lists_options
from wordkin.types import Batch, MeasureName

if TYPE_CHECKING:
    from dask.array import Array
    from dask.dataframe import DataFrame, Series

__all__ = ["matrix", "pairs"]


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
    if not isinstance(frame, require("dask.dataframe", "dask").DataFrame):
        raise WordkinError(
            f"expected a Dask dataframe, not a {type(frame).__name__}; wordkin.pairs takes local columns"
        )
    if missing := [name for name in (left, right) if name not in frame.columns]:
        raise WordkinError(f"the dataframe has no column {some(missing)}; its columns are {some(frame.columns, 12)}")
    job = _Job.checked(lexicon, measure, options)[0]
    columns = frame[list(dict.fromkeys([left, right]))]
    return columns.map_partitions(_partition, left, right, job, meta=(job.measure, "float64"))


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
