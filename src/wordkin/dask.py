"""Scores on a Dask cluster. Tasks carry terms and a few hundred bytes that name the lexicon, never its arrays."""

import pickle
from dataclasses import dataclass
from typing import Any, Unpack, cast

import numpy as np

from wordkin.batches.matrices import Axes
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, require, some, warn_of_unknown, whole_number
from wordkin.measures.settings import CountFile
from wordkin.network.lookup.finder import spell
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import Keywords

__all__ = ["matrix", "pairs"]


def matrix(
    rows: Any,
    cols: Any = None,
    measure: str | None = None,
    *,
    lexicon: Lexicon | None = None,
    chunks: int | tuple[int, int] = 4096,
    **options: Unpack[Keywords],
) -> Any:
    """`wordkin.matrix` as a lazy Dask array, in blocks of `chunks` rows and columns."""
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


def pairs(
    frame: Any,
    left: str,
    right: str,
    measure: str | None = None,
    *,
    lexicon: Lexicon | None = None,
    **options: Unpack[Keywords],
) -> Any:
    """`wordkin.pairs` of two columns of a Dask dataframe, as a lazy series named after the measure."""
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
    options: Keywords

    @classmethod
    def checked(cls, lexicon: Lexicon | None, measure: str | None, options: Keywords) -> tuple["_Job", Plan]:
        """Mistakes show here and now. What is sent does not depend on a worker's current folder."""
        lexicon = lexicon or load()
        plan = lexicon._plan(measure, options)
        settings = plan.options.settings
        sent = {
            **options,
            "pos": plan.options.pos,
            "threads": plan.options.threads or 1,  # Dask already runs a task on every core
            "ic": settings.ic.path if isinstance(settings.ic, CountFile) else settings.ic,
            "stopwords": settings.stopwords,
        }
        return cls(pickle.dumps(lexicon), plan.measure.name, cast(Keywords, sent)), plan

    def plan(self) -> Plan:
        return pickle.loads(self.lexicon)._plan(self.measure, self.options)


def _block(rows: np.ndarray, cols: np.ndarray, job: _Job) -> np.ndarray:
    axes = Axes(job.plan(), rows, cols)
    return axes.grid().scores(axes.rows)


def _partition(frame: Any, left: str, right: str, job: _Job) -> Any:
    scores = job.plan().pairs(frame[left], frame[right])
    return require("pandas", "dask").Series(scores, frame.index, name=job.measure)
