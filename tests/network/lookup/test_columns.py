import subprocess
import sys

import numpy as np
import pandas
import polars
import pyarrow
import pytest

import wordkin
from wordkin.network.lookup.columns import as_column

CELLS = ["dog.n.01", "Cats", None, "qwzx", "", " hot-dog ", "café", "car#n", "n02084071", "日本", "nan", "oven", None]
LONG = [CELLS[each] for each in np.random.default_rng(0).integers(len(CELLS), size=20_000)]


def thirds(cells):
    return cells[:7], cells[7:9000], [], cells[9000:]


KINDS = {
    "pandas": lambda cells: pandas.Series(cells, range(5, 5 + len(cells)), "string[pyarrow]"),
    "pandas index": lambda cells: pandas.Index(cells, pandas.ArrowDtype(pyarrow.string())),
    "pandas chunks": lambda cells: pandas.concat([pandas.Series(x, dtype="string[pyarrow]") for x in thirds(cells)]),
    "pandas categories": lambda cells: pandas.Series(cells, dtype="string[pyarrow]").astype("category"),
    "arrow": pyarrow.array,
    "arrow dictionaries": lambda cells: pyarrow.chunked_array(
        [pyarrow.array(each, pyarrow.string()).dictionary_encode() for each in thirds(cells)]
    ),
    "polars chunks": lambda cells: polars.concat([polars.Series(x, dtype=str) for x in thirds(cells)], rechunk=False),
    "polars categories": lambda cells: polars.Series(cells, dtype=polars.Categorical),
    "polars enum": lambda cells: polars.Series(cells, dtype=polars.Enum(sorted(set(cells) - {None}))),
}


def scored(left, right):
    with pytest.warns(wordkin.UnknownTermWarning) as caught:
        return wordkin.pairs(left, right, "path"), [str(each.message) for each in caught]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cells", [LONG, [*LONG[:50], "dog\0cat", *LONG[50:]]], ids=["plain", "with a NUL"])
def test_a_column_scores_and_warns_as_its_list_does(kind, cells):
    column = KINDS[kind](cells)
    assert as_column(column[3:])
    np.testing.assert_equal(scored(column[3:], column[:-3]), scored(cells[3:], cells[:-3]))
    np.testing.assert_equal(scored("dog", column), scored("dog", cells))


@pytest.mark.parametrize("kind", KINDS)
def test_a_column_may_be_all_missing(kind):
    column = KINDS[kind](["dog", *[None] * 10_000])[1:]
    assert np.isnan(scored(column, "dog")[0]).sum() == 10_000


def test_other_columns_go_by_their_lists():
    numbers = [2084071] * 5000
    for column in pandas.Series(numbers, dtype="int64[pyarrow]"), polars.Series(numbers), pyarrow.array(numbers):
        assert as_column(column) is None
    assert as_column(pandas.Series(LONG, dtype=object)) is None
    assert as_column(pandas.Series(numbers, dtype="category")) is None
    with pytest.raises(wordkin.WordkinError, match="one dimension"):
        wordkin.pairs(polars.DataFrame({"a": LONG}), "dog", "path")


@pytest.mark.slow
def test_no_library_of_tables_is_imported():
    code = "import sys, numpy, wordkin; wordkin.pairs(numpy.array(['dog'] * 5000), 'cat', 'path'); print(*sys.modules)"
    assert not {"pandas", "polars", "pyarrow"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
