"""Whatever is done to a file, it is refused with a message or gives sound scores. An intact one is never refused."""

import gzip
import io
import re
import tarfile
import zipfile
from contextlib import nullcontext, suppress

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import wordkin
from wordkin import WordkinError

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")

PIECES = ["", *' \n\r\t,;|"#%@_\0\x1c\N{NO-BREAK SPACE}İ٣²']
PIECES += ["0", "-1", "00", "ff", "1.0", "1e99", "9" * 30, "9" * 400, "nan"]
PIECES += ["n", "s", "v", "ROOT", "parent", "dog", "00001740"]
EDITS = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 3), st.sampled_from(PIECES)), min_size=1, max_size=4)


def edited(text, edits):
    pieces = re.findall(r"\w+|\W", text)
    for place, length, piece in edits:
        pieces[place % len(pieces) : place % len(pieces) + length] = [piece]
    return "".join(pieces)


def check(damaged, *sources, **options):
    with suppress(WordkinError) if damaged else nullcontext():
        lexicon = wordkin.load(*sources)
        ids = lexicon.network.ids.tolist()
        assert [lexicon.senses(each)[0].id for each in ids] == ids
        scores = lexicon.matrix([*ids, "dog", "perro"], measure="lin", **options)
        assert not np.any((scores < 0) | (scores > 1))


@given(name=st.sampled_from(["data.noun", "data.noun", "index.noun", "index.sense", "noun.exc"]), edits=EDITS)
@example(name="data.noun", edits=[])
def test_databases(write, database_files, name, edits):
    for each, text in database_files.items():
        file = write(f"dict/{each}", edited(text, edits) if each == name else text)
    check(edits, file.parent, ic="semcor")


@given(edits=EDITS)
@example(edits=[])
def test_tab_files(write, database, edits):
    text = "# x\tspa\n02084071-n\tlemma\tperro\n02084071-n\tspa:def\t0\tun animal\n03862676-n\tspa:lemma\thorno\n"
    check(edits, database, write("spa.tab", edited(text, edits)), lang="spa")


@given(edits=EDITS)
@example(edits=[])
def test_count_files(write, database, edits):
    check(
        edits,
        database,
        ic=write("ic.dat", edited("wnver::x\n1740n 9 ROOT\n15568n 7.5\n2086723n 3\n2332897n 0\n", edits)),
    )


@given(header=st.sampled_from(["", "id,parent,label,synonyms\n", "parent,name,definition,parent label\n"]), edits=EDITS)
@example(header="id,parent,label,synonyms\n", edits=[])
def test_tables(write, header, edits):
    check(edits, write("t.csv", edited(header + "a,r,dog,x|y\nb,a,cat,z\nc,a|b,cow,\nd,r,,\ne,,hen,w\n", edits)))


@given(edits=EDITS)
@example(edits=[])
def test_obo(write, edits):
    text = 'format-version: 1.2\n\n[Term]\nid: A:1\nname: dog\ndef: "x" []\nsynonym: "y" EXACT []\nis_a: A:2\n'
    check(edits, write("t.obo", edited(text, edits)))


@given(kind=st.sampled_from(["zip", "tar", "gz"]), place=st.integers(0, 400), byte=st.integers(0, 255))
@example(kind="zip", place=0, byte=ord("P"))  # these three are intact
@example(kind="tar", place=0, byte=ord("t"))
@example(kind="gz", place=0, byte=0x1F)
@example(kind="zip", place=279, byte=1)  # an EOFError without a message
@example(kind="zip", place=119, byte=53)  # a seek to before the start
def test_archives(write, kind, place, byte):
    table, packed = b"dog,animal\ncat,animal\n", io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(zipfile.ZipInfo("t.csv"), table, zipfile.ZIP_DEFLATED)
    elif kind == "tar":
        with tarfile.open(fileobj=packed, mode="w") as archive:
            member = tarfile.TarInfo("t.csv")
            member.size = len(table)
            archive.addfile(member, io.BytesIO(table))
    else:
        packed.write(gzip.compress(table, mtime=0))
    content = bytearray(packed.getvalue())
    content[place % len(content)] = byte
    check(content != packed.getvalue(), write(f"t.{kind}", bytes(content)))
