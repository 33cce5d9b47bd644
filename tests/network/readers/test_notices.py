import gzip
import pickle
import warnings

import pytest

import wordkin
from wordkin.scoring import loading

TITLED = "My animals\n\nchild,parent\ndog,animal\ncat,animal\n"


def notices(*sources):
    with warnings.catch_warnings(record=True, action="always") as caught:
        wordkin.load(*sources)
    return [str(each.message) for each in caught]


def test_a_notice_comes_at_each_load_and_names_the_file_that_was_given(write):
    first = write("first.csv", TITLED)
    assert notices(first) == notices(first) == [f"{first}: skipped 'My animals' above the data"]
    loading._open_with_notices.cache_clear()  # as in a later process
    copy = write("copy.csv", TITLED)
    assert notices(copy) == [f"{copy}: skipped 'My animals' above the data"]


def test_a_notice_names_the_archive(write):
    packed = write("t.csv.gz", gzip.compress(TITLED.encode()))
    assert notices(packed)[0].startswith(str(packed))


def test_a_notice_about_a_language_comes_at_each_load(write, database):
    tab = write("spa.tab", "# x\tspa\n02084071-n\tlemma\tperro\n02121620-n\tlemma\tgato\n00001930-n\tlemma\tcosa\n")
    first = notices(database, tab)
    loading._open_with_notices.cache_clear()
    assert notices(database, tab) == first != []


def test_a_pickle_opens_without_notices(write):
    with pytest.warns(wordkin.WordkinWarning):
        lexicon = wordkin.load(write("t.csv", TITLED))
    with warnings.catch_warnings(action="error"):
        assert pickle.loads(pickle.dumps(lexicon)) is lexicon
