import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from wordkin import WordkinError, WordkinWarning
from wordkin.ratings import SETS, read_ratings, sets

PLAIN = [("car", "automobile", 3.9), ("walk", "run", 2.5), ("hot", "cold", 0.5)]
TAGGED = [("car#n", "automobile#n", 3.9), ("walk#v", "run#v", 2.5), ("hot#a", "cold#a", 0.5)]


def rows(ratings):
    return list(zip(ratings.left, ratings.right, ratings.human.tolist(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "car\tautomobile\t3.9\nwalk\trun\t2.5\nhot\tcold\t0.5",
        "Word 1\tWord 2\tHuman (mean)\t1\r\ncar\tautomobile\t3.9\t4\r\nwalk\trun\t2.5\t2\r\nhot\tcold\t.5\t0",
        ",word1,word2,similarity\n0,car,automobile,3.9\n1,walk,run,2.5\n2,hot,cold,0.5\n",
        "1,car,automobile,3.9\n2,walk,run,2.5\n3,hot,cold,0.5\n",
        "3.9,car,automobile\n2.5,walk,run\n0.5,hot,cold\n",
        "id;Wort 1;Wort 2;Urteil\n7;car;automobile;3,9\n\n4;walk;run;2,5\n9;hot;cold;0,5\n",
        "word1,word2,sd,mean_rating,list\ncar,automobile,.1,3.9,A\nwalk,run,.3,2.5,A\nhot,cold,.2,0.5,A\n",
    ],
)
def test_layouts_without_parts_of_speech(table, text):
    assert rows(read_ratings(table(text))) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "car-n automobile-n 3.9\nwalk-v run-v 2.5\nhot-j cold-j 0.5\n",
        "car#n,automobile#n,3.9\nwalk#v,run#v,2.5\nhot#a,cold#a,0.5\n",
        "car\tautomobile\tN\t3.9\tSYNONYMS\nwalk\trun\tV\t2.5\tNONE\nhot\tcold\tA\t0.5\tANTONYMS\n",
        "car\tn\tautomobile\tn\t3.9\nwalk\tv\trun\tv\t2.5\nhot\ta\tcold\ta\t0.5\n",
        "word1,word2,Part of speech,score\ncar,automobile,Noun,3.9\nwalk,run,verb,2.5\nhot,cold,adj.,0.5\n",
        "word1 word2 POS SimLex999 SD(SimLex)\ncar automobile N 3.9 1\nwalk run V 2.5 2\nhot cold A 0.5 1\n",
    ],
)
def test_layouts_with_parts_of_speech(table, text):
    path = table(text)
    assert rows(read_ratings(path)) == TAGGED
    assert rows(read_ratings(path, ignore_pos=True)) == PLAIN
    assert rows(read_ratings(f"{path}#v")) == TAGGED[1:2]
    assert rows(read_ratings(f"{path}#na")) == TAGGED[::2]


def test_each_side_has_its_own_part_of_speech_and_senses_stay_senses(table):
    path = table("word1,pos1,word2,pos2,score\ndog,n,bark,v,3\ndog.n.01,n,run,,1\n")
    assert rows(read_ratings(path)) == [("dog#n", "bark#v", 3), ("dog.n.01", "run", 1)]


def test_an_ending_is_not_always_a_tag(table):
    assert read_ratings(table("vitamin-a,food,3\ndog,cat,2\n")).left == ["vitamin-a", "dog"]
    assert read_ratings(table("02084071-n,02121620-n,3\n")).left == ["02084071-n"]


def test_a_set_without_tags_can_be_read_as_nouns(table):
    assert rows(read_ratings(table("walk,run,2\n") + "#n")) == [("walk#n", "run#n", 2)]


@pytest.mark.parametrize("header", ["word1,word2,similarity,relatedness\n", "word1,word2,young,old\n", ""])
def test_two_candidate_columns_need_a_choice(table, header):
    path = table(header + "car,road,1,4\ncar,bus,3,2\n")
    with pytest.raises(WordkinError, match=r"could be any of .* \(--score\)"):
        read_ratings(path)
    assert read_ratings(path, score="4").human.tolist() == [4, 2]


def test_incomplete_rows_are_left_out_with_a_notice(table):
    with pytest.warns(WordkinWarning, match="left out 2 of 4 rows"):
        ratings = read_ratings(table("word1,word2,score\ncar,road,1\ncar,bus,NA\n,bus,2\nnull,nan,3\n"))
    assert rows(ratings) == [("car", "road", 1), ("null", "nan", 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word1,word2,score\n", "holds no pairs"),
        ("car,road\ndog,cat\n", "two columns of words and one of ratings"),
        ("id,word1,word2\n1,car,road\n2,dog,cat\n", "no column of ratings"),
        ("word1,word2,score\ncar,road,1\ndog,cat,2\ncar,bus,high\n", "'high' is not a number"),
        ("word1,word2,length,rating\ncar,road,7,low\ndog,cat,6,high\n", "'low' is not a number"),
        ("word1,word2,pos,score\ncar,road,x,1\n", "'x' in 'pos' is not a part of speech"),
    ],
)
def test_mistakes_are_named(table, text, message):
    with pytest.raises(WordkinError, match=message):
        read_ratings(table(text))


def test_a_wrong_name_lists_the_sets():
    with pytest.raises(WordkinError, match=r"neither a file nor a named set \(simlex999"):
        read_ratings("simlex")


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("simlex999", 999, ("old#a", "new#a", 1.58)),
        ("simverb-test", 3000, ("walk#v", "trail#v", 4.81)),
        ("simverb-dev", 500, ("hurt#v", "offend#v", 6.81)),
        ("men-test", 1000, ("display#n", "pond#n", 10)),
        ("men-dev", 2000, ("berry#n", "seed#n", 37)),
        ("wordsim353", 353, ("love", "sex", 6.77)),
        ("wordsim353-sim", 203, ("tiger", "cat", 7.35)),
        ("wordsim353-rel", 252, ("computer", "keyboard", 7.62)),
        ("rg65", 65, ("gem", "jewel", 3.94)),
        ("mc30", 30, ("car", "automobile", 3.92)),
        ("mturk287", 287, ("episcopal", "russia", 2.75)),
        ("semeval17", 500, ("Joule", "spacecraft", 0.58)),
        ("simlex999-ita", 999, ("vecchio", "nuovo", 0)),
        ("rg65-spa", 65, ("cordel", "sonrisa", 0)),
        ("rg65-eng-spa", 126, ("cushion", "almohada", 3.565)),
    ],
)
@pytest.mark.filterwarnings("error")
def test_public_sets_read_as_they_are(shared, monkeypatch, name, count, first):
    [path] = (shared / "data/ratings").glob(f"*/{SETS[name].copy.rpartition('/')[2]}")
    assert hashlib.sha256(path.read_bytes()).hexdigest() == SETS[name].sha256
    from_file = rows(read_ratings(path))
    assert (len(from_file), from_file[0]) == (count, first)
    monkeypatch.setattr(sets, "fetch", lambda *_: path)
    assert rows(read_ratings(name)) == from_file


class Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the set `tiny` on this machine."""
    (tmp_path / "served").mkdir()
    content = b"perro\tgato\t3\n"
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")) as server:
        server.asked, server.file, server.kept = [], tmp_path / "served/tiny.txt", tmp_path / "downloads"
        server.file.write_bytes(content)
        monkeypatch.setitem(SETS, "tiny", sets.NamedSet("", "tiny.txt", hashlib.sha256(content).hexdigest(), "spa"))
        monkeypatch.setattr(sets, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("wordkin.runtime.downloads.cache_folder", lambda: tmp_path)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_named_set_is_downloaded_once(server):
    ratings = read_ratings("tiny")
    assert (rows(ratings), ratings.name, ratings.lang) == ([("perro", "gato", 3)], "tiny", "spa")
    assert read_ratings("Tiny#n").left == ["perro#n"]
    assert server.asked == ["/tiny.txt"]


def test_a_changed_or_missing_copy_leaves_nothing(server):
    server.file.write_text("perro\tgato\t4\n")
    with pytest.raises(WordkinError, match="checksum"):
        read_ratings("tiny")
    server.file.unlink()
    with pytest.raises(WordkinError, match="could not download"):
        read_ratings("tiny")
    assert not list(server.kept.iterdir())
