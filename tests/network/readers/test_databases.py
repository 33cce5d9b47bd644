"""WordNet databases in folders and archives."""

import gzip
import io
import os
import pickle
import tarfile
import zipfile

import numpy as np
import pytest

import wordkin
from tests.nltk_oracle import nltk_wordnet
from wordkin import UnknownTerm, WordkinError
from wordkin.network.readers import archives
from wordkin.runtime.files import cache_folder


def assert_is_the_small_wordnet(lexicon):
    assert lexicon.similarity("dogs", "mice", "path") == pytest.approx(1 / 3)
    assert lexicon.similarity("domestic dog", "oven", "wup") == pytest.approx(2 / 5)
    [dog] = lexicon.senses("dog%1:05:00::")
    assert (dog.name, dog.id, dog.count) == ("dog.n.01", "02086723-n", 42)
    assert dog.gloss == 'a domestic animal; "the dog barked"'


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_folder_or_the_one_above_it(database):
    assert_is_the_small_wordnet(wordkin.load(database))
    assert_is_the_small_wordnet(wordkin.load(str(database.parent)))


def test_hard_links_and_windows_line_ends(database_files, write, tmp_path):
    (tmp_path / "linked").mkdir()
    for name, text in database_files.items():
        os.link(write(f"store/{name}", text.replace("\n", "\r\n")), tmp_path / "linked" / name)
    assert_is_the_small_wordnet(wordkin.load(tmp_path / "linked"))


@pytest.mark.parametrize("folder", ["", "wordnet/", "WordNet-3.1/dict/"])
def test_a_zip(database_files, tmp_path, folder):
    files = {folder + name: text for name, text in database_files.items()} | {"__MACOSX/._data.noun": "x"}
    assert_is_the_small_wordnet(wordkin.load(zipped(tmp_path / "w.zip", files)))


@pytest.mark.parametrize("compression", ["", "gz", "xz", "bz2"])
def test_a_tar(database, tmp_path, compression):
    with tarfile.open(tmp_path / "w.tar.any", f"w:{compression}") as archive:
        archive.add(database, "dict")
    assert_is_the_small_wordnet(wordkin.load(tmp_path / "w.tar.any"))


@pytest.mark.slow
def test_imagenet_ids_and_nltk_synsets_go_by_sense_key(database):
    lexicon = wordkin.load(database)
    assert lexicon.senses("03862676-n")[0].name == "orthopter.n.01"
    assert lexicon.senses("n03862676")[0].name == "oven.n.01"
    assert lexicon.senses(nltk_wordnet().synset("dog.n.01"))[0].id == "02086723-n"
    for absent in "n02121620", nltk_wordnet().synset("cat.n.01"):
        with pytest.raises(UnknownTerm):
            lexicon.senses(absent)


def test_without_sense_keys_imagenet_ids_are_refused(database):
    (database / "index.sense").unlink()
    with pytest.raises(UnknownTerm, match="no sense key maps"):
        wordkin.load(database).senses("n03862676")


def test_mistakes_are_named(database, write, tmp_path):
    taxonomy = write("t.csv", "dog,animal\n")
    for sources, message in [
        ([tmp_path / "absent.zip"], "no lexicon at"),
        (["absent:1"], "no file or folder 'absent:1'"),
        ([database / "data.noun"], "give its folder"),
        ([write("empty/README", "").parent], "holds no WordNet database"),
        ([write("part/data.noun", "").parent], "lacks 'data.verb'"),
        ([zipped(tmp_path / "two.zip", {"a.obo": "", "b.obo": ""})], "several lexicons"),
        ([write("cut.zip", b"PK\3\4 and no more")], "cannot be unpacked"),
        ([write("cut.csv.gz", gzip.compress(b"dog,animal\n")[:-9])], "cannot be unpacked"),
        ([database, taxonomy], "only one source"),
        ([3], "a source is a path"),
    ]:
        with pytest.raises(WordkinError, match=message):
            wordkin.load(*sources)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("data.noun", "02332897 05 n 01", "02332897 05 n 09", "line 5 of data.noun"),
        ("data.noun", "02332897 05", "02086723 05", "line 5 of data.noun"),
        ("data.noun", "~ 02332897 n", "~ 02332897 x", "pointer is damaged"),
        ("index.noun", "1 02086723", "1 02084071", "line 3 of index.noun"),
        ("index.sense", " 42", " 99999999999", "line 3 of index.sense"),
    ],
)
def test_damage_is_located(database, name, old, new, message):
    (database / name).write_text((database / name).read_text().replace(old, new))
    with pytest.raises(WordkinError, match=message):
        wordkin.load(database)


def test_a_pointer_that_leads_nowhere_is_counted_and_dropped(database):
    (database / "data.noun").write_text((database / "data.noun").read_text().replace("~ 02332897", "~ 99999999"))
    with pytest.warns(wordkin.WordkinWarning, match="left out 1 link .*99999999-n"):
        assert wordkin.load(database).similarity("dog", "mouse", "path") == 1 / 3


def test_archives_stay_inside_themselves(database_files, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    for folder in f"{outside}/", f"../../../../../../../..{outside}/":
        files = {folder + name: text for name, text in database_files.items()}
        assert_is_the_small_wordnet(wordkin.load(zipped(tmp_path / "w.zip", files)))
    assert not list(outside.iterdir())

    (outside / "t.csv").write_text("dog,animal\n")
    with tarfile.open(tmp_path / "link.tar", "w") as archive:
        link = tarfile.TarInfo("t.csv")
        link.type, link.linkname = tarfile.SYMTYPE, str(outside / "t.csv")
        archive.addfile(link, io.BytesIO())
    with pytest.raises(WordkinError, match="holds no"):
        wordkin.load(tmp_path / "link.tar")


def test_the_limits_apply_to_what_an_archive_unpacks_to(write, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 100_000)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    text = b"dog,animal\n" * 20_000
    for path in (
        write("t.csv", text),
        write("t.csv.gz", gzip.compress(text)),
        zipped(tmp_path / "t.zip", {"t.csv": text}),
    ):
        with pytest.raises(WordkinError, match="more than 100,000 bytes"):
            wordkin.load(path)
    with pytest.raises(WordkinError, match="more than 3 files"):
        wordkin.load(zipped(tmp_path / "many.zip", dict.fromkeys("abcd", "")))


def test_the_cache_goes_by_content(write):
    first = write("first.csv", "dog,animal\ncat,animal\n")
    assert wordkin.load(first).similarity("dog", "cat", "path") == pytest.approx(1 / 3)
    built = sorted(cache_folder().glob("*.arrays"))
    assert "copy.csv" in repr(wordkin.load(write("copy.csv", first.read_text())))
    assert sorted(cache_folder().glob("*.arrays")) == built

    stat = first.stat()
    first.write_text("dog,animal\ncat,dog   \n")
    os.utime(first, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert wordkin.load(first).similarity("dog", "cat", "path") == 1 / 2


def test_a_pickle_needs_the_cache_or_the_same_file(write, empty_cache, tmp_path, monkeypatch):
    path = write("t.csv", "dog,animal\ncat,animal\n")
    monkeypatch.chdir(tmp_path)
    saved = pickle.dumps(wordkin.load("t.csv"))
    assert len(saved) < 400
    monkeypatch.chdir(tmp_path.parent)

    empty_cache()
    assert "cat" in pickle.loads(saved)
    path.write_text("cow,animal\n")
    wordkin.scoring.loading._open_with_notices.cache_clear()
    assert "cat" in pickle.loads(saved)

    empty_cache()
    with pytest.raises(WordkinError, match=r"t\.csv has changed"):
        pickle.loads(saved)
    path.unlink()
    with pytest.raises(WordkinError, match=r"t\.csv is missing"):
        pickle.loads(saved)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "synsets"), [("wordnet31.zip", 117_791), ("wordnet2021.zip", 120_039)])
def test_published_wordnets(shared, name, synsets):
    lexicon = wordkin.load(shared / "data/wordnets" / name)
    assert len(lexicon.network) == synsets
    assert lexicon.similarity("dog.n.01", "cat.n.01", "wup") == pytest.approx(6 / 7)
    assert lexicon.senses("n03862676")[0].name == "oven.n.01"
    ids = lexicon.network.ids.tolist()
    found = lexicon._plan("path", {}).left.find(ids)[0].senses()[1]
    assert np.array_equal(lexicon.network.synset[found], np.arange(synsets))
    with pytest.raises(WordkinError, match="another wordnet"):
        lexicon.similarity("dog", "cat", "lin", ic=shared / "data/wordnets/ic-brown.dat")
