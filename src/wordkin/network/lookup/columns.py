"""Long columns of pandas, Polars or PyArrow, which are looked up without making a Python string of each cell.

A library is used only if the column is its own, so the user has already imported it.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from wordkin.network.lookup.spelling import SEPARATOR
from wordkin.network.lookup.terms import Index, Terms

_FEWEST_CELLS = 4096  # a shorter column is sooner made a list


class Column(ABC):
    def __init__(self, cells: Any, *shared: Any) -> None:
        self._cells = cells
        self._shared = shared  # with its slices

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, rows: slice) -> "Column | list[Any]":
        if rows.step:
            return self.at(np.arange(*rows.indices(len(self))))
        return type(self)(self._cells[rows], *self._shared)

    @abstractmethod
    def at(self, rows: np.ndarray) -> list[Any]: ...

    @abstractmethod
    def find_in(self, index: Index) -> tuple[Terms, int]:
        """As `Index.find_joined`. A missing cell is unknown."""


class _Arrow(Column):
    def at(self, rows: np.ndarray) -> list[Any]:
        return self._cells.take(rows).to_numpy().tolist()

    def find_in(self, index: Index) -> tuple[Terms, int]:
        import pyarrow.compute

        cells = self._cells.fill_null("") if self._cells.null_count else self._cells
        cells = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
        together = pyarrow.ListArray.from_arrays([0, len(cells)], cells)
        [text] = pyarrow.compute.binary_join(together, pyarrow.scalar(SEPARATOR, cells.type))
        return index.find_joined(text.as_buffer().to_pybytes(), len(self))


class _Polars(Column):
    def at(self, rows: np.ndarray) -> list[Any]:
        return self._cells.gather(rows).to_list()

    def find_in(self, index: Index) -> tuple[Terms, int]:
        cells = self._cells.fill_null("") if self._cells.null_count() else self._cells
        return index.find_joined(cells.str.join(SEPARATOR).cast(bytes).item(), len(self))


class _Categories(Column):
    """Its cells are numbers of names, or -1. The names are looked up once for all its slices."""

    @classmethod
    def of(cls, codes: np.ndarray, names: list[Any]) -> "_Categories | None":
        return cls(codes, np.array([*names, ""], object), {}) if set(map(type, names)) <= {str} else None

    def at(self, rows: np.ndarray) -> list[Any]:
        return self._shared[0][self._cells[rows]].tolist()

    def find_in(self, index: Index) -> tuple[Terms, int]:
        names, by_index = self._shared
        if id(index) not in by_index:
            by_index[id(index)] = index.find(names.tolist())[0], index  # kept, so that no other gets its id
        found = by_index[id(index)][0][self._cells]
        return found, len(found) - int(np.count_nonzero(found.known))


def as_column(terms: Any) -> Column | None:
    """If they are a long column of categories, or of strings in Arrow's layout."""
    library = type(terms).__module__.partition(".")[0]
    if library in _READERS and hasattr(terms, "__len__") and len(terms) >= _FEWEST_CELLS:
        return _READERS[library](sys.modules[library], terms)
    return None


def _of_pandas(pandas: Any, terms: Any) -> Column | None:
    dtype = getattr(terms, "dtype", None)
    if isinstance(dtype, pandas.CategoricalDtype):
        return _Categories.of(pandas.Categorical(terms).codes, dtype.categories.tolist())
    if getattr(dtype, "storage", None) == "pyarrow":
        return as_column(getattr(terms, "array", terms).__arrow_array__())
    return None


def _of_polars(polars: Any, terms: Any) -> Column | None:
    dtype = getattr(terms, "dtype", None)
    if dtype in (polars.Categorical, polars.Enum):
        used = terms.drop_nulls().unique()
        numbers = used.to_physical().to_numpy()
        place = np.full(int(numbers.max(initial=0)) + 2, -1)
        place[numbers] = np.arange(len(used))
        return _Categories.of(place[terms.to_physical().cast(int).fill_null(-1).to_numpy()], used.to_list())
    return _Polars(terms) if dtype == polars.String else None


def _of_arrow(pyarrow: Any, terms: Any) -> Column | None:
    cells = pyarrow.chunked_array([terms]) if isinstance(terms, pyarrow.Array) else terms
    if not isinstance(cells, pyarrow.ChunkedArray):
        return None
    if pyarrow.types.is_dictionary(cells.type) and not any(each.dictionary.null_count for each in cells.chunks):
        whole = cells.combine_chunks()
        return _Categories.of(whole.indices.cast("int64").fill_null(-1).to_numpy(), whole.dictionary.to_pylist())
    return _Arrow(cells) if cells.type in (pyarrow.string(), pyarrow.large_string()) else None


_READERS: dict[str, Callable[[Any, Any], Column | None]] = {
    "pandas": _of_pandas,
    "polars": _of_polars,
    "pyarrow": _of_arrow,
}
