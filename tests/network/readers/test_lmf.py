"""WN-LMF files, and lexicons installed with wn."""

import gzip
import lzma
import pickle

import pytest
import wn

import wordkin
from tests.nltk_oracle import nltk_wordnet
from wordkin import UnknownTerm, WordkinError, WordkinWarning

ABOUT = 'label="x" email="x@example.org" license="x" version="1"'
ENGLISH = f"""
<Lexicon id="e" language="en" {ABOUT}>
  <LexicalEntry id="e-dog"><Lemma writtenForm="dog" partOfSpeech="n"/>
    <Sense id="e-dog__1.05.00.." synset="e-02086723-n"><Count>42</Count></Sense>
    <Sense id="e-dog-2" synset="e-00000009-n"/></LexicalEntry>
  <LexicalEntry id="e-goose"><Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
    <Sense id="e-goose-1" synset="e-03862676-n"/></LexicalEntry>
  <LexicalEntry id="e-oven"><Lemma writtenForm="oven" partOfSpeech="n"/>
    <Sense id="e-oven-1" synset="e-03868196-n" dc:identifier="oven%1:06:00::"/></LexicalEntry>
  <LexicalEntry id="e-nest"><Lemma writtenForm="crow's nest" partOfSpeech="n"/>
    <Sense id="e-crow-ap-s_nest__1.06.00.." synset="e-00000009-n"/></LexicalEntry>
  <LexicalEntry id="e-and"><Lemma writtenForm="and" partOfSpeech="c"/><Sense id="e-and-1" synset="e-c"/></LexicalEntry>
  <Synset id="e-00000009-n" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="e-03868196-n"/></Synset>
  <Synset id="e-00001740-n" ili="" partOfSpeech="n">
    <SynsetRelation relType="hyponym" target="e-03868196-n"/><SynsetRelation relType="hyponym" target="e-03862676-n"/>
  </Synset>
  <Synset id="e-02086723-n" ili="i1" partOfSpeech="n"><Definition>a pet</Definition>
    <SynsetRelation relType="hypernym" target="e-00001740-n"/><Example>"it barks"</Example></Synset>
  <Synset id="e-03862676-n" ili="i2" partOfSpeech="n"><SynsetRelation relType="also" target="e-c"/></Synset>
  <Synset id="e-03868196-n" ili="" partOfSpeech="n"/>
  <Synset id="e-c" ili="" partOfSpeech="c"/>
</Lexicon>"""
SPANISH = f"""
<Lexicon id="s" language="es" {ABOUT}><Requires id="e" version="1"/>
  <LexicalEntry id="s-perro"><Lemma writtenForm="perro" partOfSpeech="n"/><Sense id="s-p" synset="s-1"/></LexicalEntry>
  <LexicalEntry id="s-oca"><Lemma writtenForm="oca" partOfSpeech="n"/><Sense id="s-o" synset="s-2"/></LexicalEntry>
  <LexicalEntry id="s-eso"><Lemma writtenForm="eso" partOfSpeech="n"/><Sense id="s-e" synset="s-3"/></LexicalEntry>
  <Synset id="s-1" ili="i1" partOfSpeech="n"/><Synset id="s-2" ili="i2" partOfSpeech="n"/>
  <Synset id="s-3" ili="" partOfSpeech="n"/>
</Lexicon>"""
EXTENSION = f"""
<LexiconExtension id="x" language="en" {ABOUT}><Extends id="e" version="1"/>
  <LexicalEntry id="x-pug"><Lemma writtenForm="pug" partOfSpeech="n"/><Sense id="x-p" synset="x-1"/></LexicalEntry>
  <ExternalSynset id="e-02086723-n"/>
  <Synset id="x-1" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="e-02086723-n"/></Synset>
</LexiconExtension>"""


def document(*lexicons, dtd=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd"{dtd}>
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">{"".join(lexicons)}</LexicalResource>"""


def assert_is_english(lexicon):
    first, second = lexicon.senses("dogs", lang="eng")
    assert (first.name, first.id, first.gloss, first.count) == ("dog.n.01", "e-02086723-n", 'a pet; "it barks"', 42)
    assert second.id == "e-00000009-n"
    assert lexicon.similarity("geese", "crow's nest", "path", lang="eng") == 1 / 4


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("e.xml", str.encode),
        ("e.xml.gz", lambda text: gzip.compress(text.encode())),
        ("e.xml.xz", lambda text: lzma.compress(text.encode())),
        ("e.xml", lambda text: text.replace("UTF-8", "utf-8").replace("\n", "\r\n").encode("utf-8-sig")),
    ],
)
def test_files(write, name, save):
    assert_is_english(wordkin.load(write(name, save(document(ENGLISH)))))


@pytest.mark.slow
def test_imagenet_ids_and_nltk_synsets_go_by_sense_key(write):
    lexicon = wordkin.load(write("e.xml", document(ENGLISH)))
    assert lexicon.senses("n02084071")[0].id == "e-02086723-n"  # the key is in the sense's id
    assert lexicon.senses("n03862676")[0].id == "e-03868196-n"  # it is in dc:identifier
    assert lexicon.senses(nltk_wordnet().synset("crow's_nest.n.01"))[0].id == "e-00000009-n"
    with pytest.raises(UnknownTerm, match="no sense key maps"):
        lexicon.senses("n00001740")


def test_other_lexicons_in_the_file_add_languages_and_synsets(write):
    lexicon = wordkin.load(write("e.xml", document(ENGLISH, SPANISH, EXTENSION)))
    assert lexicon.similarity("pug", "oca", "path", lang=("en", "es")) == 1 / 4
    with pytest.raises(UnknownTerm):
        lexicon.senses("eso", lang="es")


@pytest.mark.parametrize("code", ["spa", "ES", "es-MX", "es_ES"])
def test_a_language_goes_by_any_of_its_codes(write, code):
    lexicon = wordkin.load(write("e.xml", document(ENGLISH, SPANISH)))
    assert lexicon.similarity("dog", "perro", "path", lang=("en-GB", code)) == 1
    with pytest.raises(WordkinError, match=r"'ita' is not loaded \(only eng, es\)"):
        lexicon.senses("cane", lang="ita")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('target="e-c"', 'target="e-gone"'),
        ('synset="e-c"', 'synset="e-gone"'),
        ("<Count>42</Count>", '<SenseRelation relType="antonym" target="e-gone"/><Count>42</Count>'),
    ],
)
def test_a_link_that_leads_nowhere_is_counted_and_dropped(write, old, new):
    with pytest.warns(WordkinWarning, match="left out 1 link .*'e-gone'"):
        assert_is_english(wordkin.load(write("e.xml", document(ENGLISH.replace(old, new)))))


@pytest.mark.parametrize(("number", "first"), [("", "e-03868196-n"), ('n="1"', "e-00000009-n")])
def test_the_lower_case_entry_comes_first_unless_the_file_numbers_them(write, number, first):
    capitals = f"""<LexicalEntry id="e-OVEN"><Lemma writtenForm="OVEN" partOfSpeech="n"/>
        <Sense id="e-OVEN-1" synset="e-00000009-n" {number}/></LexicalEntry><LexicalEntry id="e-dog">"""
    text = ENGLISH.replace('<LexicalEntry id="e-dog">', capitals)
    text = text.replace('id="e-oven-1"', f'id="e-oven-1" {number.replace("1", "2")}')
    assert wordkin.load(write("e.xml", document(text).replace("LMF-1.1", "LMF-1.4"))).senses("oven.n.01")[0].id == first


@pytest.mark.slow
def test_open_english_wordnet_as_published(shared):
    oewn = wordkin.load(shared / "data/wordnets/english-wordnet-2025.xml.gz")
    [cat] = oewn.senses("cat.n.01")
    assert cat.id == "oewn-02124272-n"
    assert oewn.senses("cat", pos="n")[-1].form == "CAT"
    assert oewn.similarity("cat.n.01", "dog.n.01", "path") == 1 / 5


def test_any_relation_of_the_file_can_be_followed(write):
    links = '<SenseRelation relType="other" dc:type="foe" target="e-goose-1"/>'
    links += '<SenseRelation relType="agent" target="e-oven-1"/>'
    lexicon = wordkin.load(write("e.xml", document(ENGLISH.replace("<Count>", f"{links}<Count>"))))
    assert [lexicon.linked("dog", relation)[0].form for relation in ("foe", "agent")] == ["goose", "oven"]


def test_a_stray_hyponym_does_not_turn_a_link_over(write):
    stray = '<SynsetRelation relType="hyponym" target="e-03868196-n"/>'
    text = document(ENGLISH.replace('target="e-03868196-n"/></Synset>', f'target="e-03868196-n"/>{stray}</Synset>', 1))
    assert text.count(stray) == 2
    assert wordkin.load(write("e.xml", text)).explain("crow's nest", "goose", "path").chains[0][1] == "oven.n.01"


def test_another_language_has_no_english_inflections(write):
    lexicon = wordkin.load(write("d.xml", document(ENGLISH.replace('"en"', '"de"'))))
    assert "dogs" not in lexicon
    assert lexicon.senses("dog", lang="de")[0].id == lexicon.senses("dog")[0].id == "e-02086723-n"


def test_installed_with_wn(write, tmp_path, empty_cache):
    before, wn.config.data_directory = wn.config.database_path.parent, tmp_path
    try:
        for lexicon in ENGLISH, SPANISH, EXTENSION:
            wn.add(write("any.xml", document(lexicon)), progress_handler=None)
        for source in "e:1", "e", wn.Wordnet("e:1"), wn.lexicons(lexicon="e")[0]:
            assert_is_english(wordkin.load(source))
        for source in "x:1", wn.Wordnet("e:1 x:1"):
            assert wordkin.load(source).similarity("pug", "goose", "path") == 1 / 4
        spanish = wordkin.load("s:1")
        assert spanish.similarity("perro", "oca", "path") == pytest.approx(1 / 3)
        assert_is_english(spanish)
        saved = pickle.dumps(spanish)
        wn.remove("s:1", progress_handler=None)
        empty_cache()
        with pytest.raises(WordkinError, match="s:1 is missing"):
            pickle.loads(saved)
    finally:
        wn.config.data_directory = before


def test_entities_are_refused(write):
    secret = write("secret.txt", "secret")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for dtd in f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">', f'<!ENTITY e0 "ha">{laughs}':
        text = document(ENGLISH.replace("a pet", "&e9;"), dtd=f" [{dtd}]")
        with pytest.raises(WordkinError, match="entities"):
            wordkin.load(write("e.xml", text))
        with pytest.raises(WordkinError, match="not valid WN-LMF"):  # a comment cannot hide the declarations
            wordkin.load(write("e.xml", text.replace(" [", " [<!-- <LexicalResource> -->", 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (document(SPANISH), "install it and 'e'"),
        (document(EXTENSION), "install it and 'e'"),
        (document(), "no lexicon"),
        (document(ENGLISH)[:-300], "not valid WN-LMF 1.1.*line 2"),
        (document(ENGLISH.replace(' synset="e-c"', "")), "required attribute"),
        (document(ENGLISH.replace('<Synset id="e-00000009-n"', '<Synset id="e-00001740-n"')), "twice"),
        ('<?xml version="1.0"?><rdf/>', "not WN-LMF"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(write, text, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(write("e.xml", text))


def test_the_samples_from_wn(shared):
    old, new = (wordkin.load(shared / f"data/wordnets/mini-lmf-{version}.xml") for version in ("1.0", "1.4"))
    assert old.similarity("data", "muestra aleatoria", "path", lang=("en", "es")) == 1 / 5
    assert [sense.id for sense in new.senses("foo bar")] == ["test-1.4-2", "test-1.4-1"]
