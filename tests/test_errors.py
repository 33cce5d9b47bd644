import warnings

import pytest

import wordkin


@pytest.mark.parametrize(
    "call",
    [
        lambda folder: wordkin.pairs(["qqq"], ["dog"], "path"),
        lambda folder: wordkin.text_similarity([""], ["dog"], "path"),
        lambda folder: wordkin.ratings.read_ratings(folder / "gap.csv"),
        lambda folder: wordkin.brain.Recordings.from_arrays("ab", {"P1": [[1, 1, 2, 3], [1, 2, 3, 4]]}),
    ],
)
def test_a_warning_points_at_the_callers_line(write, tmp_path, call):
    write("gap.csv", "word1,word2,rating\ndog,cat,1\ncar,bus,\n")
    with warnings.catch_warnings(record=True, action="always") as caught:
        call(tmp_path)
    [warning] = caught
    assert issubclass(warning.category, wordkin.WordkinWarning)
    assert (warning.filename, warning.lineno) == (__file__, call.__code__.co_firstlineno)
