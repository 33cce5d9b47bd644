import cloudpickle
import dask.dataframe
import numpy as np
import pandas
import pytest
from distributed import Client, LocalCluster

import wordkin
import wordkin.dask
from wordkin import UnknownTermWarning, WordkinError

pytestmark = pytest.mark.slow

WORDS = ["dog", "cats", "car", "run", "happy", "oven.n.01", "n02084071", "hot dog", "violin"]


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # Even without a dashboard the scheduler serves HTTP, by default on port 8787.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize(
    "options", [{"measure": "lin"}, {"measure": "wup", "convention": "nltk", "pos": ["n"]}, {"measure": "hybrid"}]
)
@pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")
def test_a_matrix_equals_the_local_one(client, options):
    lazy = wordkin.dask.matrix(WORDS, chunks=(4, 5), **options)
    assert (lazy.numblocks, lazy.dtype) == ((3, 2), np.float32)
    np.testing.assert_allclose(lazy.compute(), wordkin.matrix(WORDS, **options), rtol=1e-6)


def test_unknown_terms_are_reported_once_and_at_once(client):
    with pytest.warns(UnknownTermWarning, match="qwzx"):
        lazy = wordkin.dask.matrix(["dog", "qwzx"], np.array(["cat"]), "path", chunks=1)
    np.testing.assert_allclose(lazy.compute(), [[0.2], [np.nan]])
    assert wordkin.dask.matrix([], WORDS, "path").compute().shape == (0, len(WORDS))


def test_pairs_equal_the_local_ones(client):
    frame = pandas.DataFrame({"a": [*WORDS, None], "b": ["qwzx", *WORDS]}, index=range(10, 20))
    lazy = dask.dataframe.from_pandas(frame, npartitions=3)
    scored = lazy.assign(lin=wordkin.dask.pairs(lazy, "a", "b", "lin")).compute()
    with pytest.warns(UnknownTermWarning):
        np.testing.assert_array_equal(scored["lin"], wordkin.pairs(frame["a"], frame["b"], "lin"))


def test_matches_equal_the_local_ones_and_keep_the_frames_own_columns(client):
    items = ["my poodle", None, "red lorries", "qwzx", "ripe bananna", "dropped"]
    labels = ["animal", "vehicle", wordkin.senses("food")[0]]
    frame = pandas.DataFrame({"item": items, "label": range(6)}, index=[0, 0, 1, 2, 3, 4])
    lazy = dask.dataframe.from_pandas(frame, npartitions=5)
    lazy = wordkin.dask.match(lazy[lazy["label"] < 5], "item", labels, 2, 0.1)  # which empties a partition
    found = lazy.compute()
    assert list(found.columns) == ["item", "label", "label_2", "score", "label_3", "score_2"]
    assert found.dtypes.equals(lazy.dtypes)
    assert found["label"].tolist() == [0, 1, 2, 3, 4]
    assert found["label_2"].fillna("").tolist() == ["animal", "", "vehicle", "", "food.n.01"]
    with pytest.warns(UnknownTermWarning):
        local = wordkin.match(items[:5], labels, 2, 0.1)
    expected = [([score for _, score in each] + [np.nan] * 2)[:2] for each in local]
    np.testing.assert_allclose(found[["score", "score_2"]], expected, atol=1e-5)


@pytest.mark.parametrize("measure", [None, "path"])
def test_choices_equal_the_local_ones(client, measure):
    texts = ["The bank lends money.", None, "of the", "We sat on the bank of the river.", "dropped"]
    lazy = dask.dataframe.from_pandas(pandas.DataFrame({"id": range(5), "text": texts}), npartitions=5)
    lazy = wordkin.dask.disambiguate(lazy[lazy["id"] < 4], "text", measure)
    found = lazy.compute()
    assert found.dtypes.equals(lazy.dtypes)
    assert found["id"].tolist() == found.index.tolist() == [0, 0, 0, 1, 2, 3, 3, 3]
    assert found.dropna().to_numpy().tolist() == [
        [row, *each[:3], each.sense.name, pytest.approx(each.confidence, abs=1e-5)]
        for row, choices in enumerate(wordkin.disambiguate(texts[:4], measure))
        for each in choices
    ]


def test_a_taxonomy_without_definitions_can_match(tmp_path):
    (tmp_path / "tree.csv").write_text("child,parent\ndog,animal\noak,plant\nanimal,life\nplant,life\n")
    lexicon = wordkin.load(tmp_path / "tree.csv")
    lazy = dask.dataframe.from_pandas(pandas.DataFrame({"item": ["oak", "dog"]}))
    matched = wordkin.dask.match(lazy, "item", ["animal", "plant"], lexicon=lexicon)
    assert matched.compute(scheduler="sync")["label"].tolist() == ["plant", "animal"]
    assert wordkin.dask.disambiguate(lazy, "item", lexicon=lexicon).compute(scheduler="sync")["end"].tolist() == [3, 3]


def test_tasks_carry_no_arrays():
    graph = dict(wordkin.dask.matrix(WORDS, measure="lin").__dask_graph__())
    assert len(cloudpickle.dumps(graph)) < 3000


def test_mistakes_show_before_any_work():
    frame = pandas.DataFrame({"a": ["dog"]})
    with pytest.raises(WordkinError, match="unknown measure"):
        wordkin.dask.matrix(WORDS, measure="nothing")
    with pytest.raises(WordkinError, match="no column 'b'"):
        wordkin.dask.pairs(dask.dataframe.from_pandas(frame), "a", "b")
    with pytest.raises(WordkinError, match="Dask dataframe"):
        wordkin.dask.pairs(frame, "a", "a")
    lazy = dask.dataframe.from_pandas(frame)
    with pytest.raises(WordkinError, match="at least one label"):
        wordkin.dask.match(lazy, "a", [])
    with pytest.raises(WordkinError, match="threshold"):
        wordkin.dask.match(lazy, "a", ["animal"], threshold=30)
    with pytest.raises(WordkinError, match="no column 'b'"):
        wordkin.dask.disambiguate(lazy, "b")


def test_workers_read_a_users_lexicon_or_say_that_they_lack_it(client, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path / "cache"))  # not the workers' cache
    lexicons = []
    for name in "kept", "gone":
        (tmp_path / f"{name}.csv").write_text(f"child,parent\ndog,{name}\ncat,{name}\n")
        lexicons.append(wordkin.load(tmp_path / f"{name}.csv"))
    (tmp_path / "gone.csv").unlink()
    kept, gone = (wordkin.dask.matrix(["dog"], ["cat"], "path", lexicon=lexicon) for lexicon in lexicons)
    assert kept.compute()[0, 0] == pytest.approx(1 / 3)
    with pytest.raises(WordkinError, match=r"gone\.csv is missing on this machine"):
        gone.compute()
