"""The ways in which other tools write a sense."""

import re
from functools import cache

from wordkin.network.arrays import Network
from wordkin.network.builtin import wordnet30
from wordkin.network.lookup.spelling import without_marker

SENSE_NAME = re.compile(r"(.+)[.#]([nvars])[.#](\d{1,9})")
WORD_WITH_POS = re.compile(r"(.+)#([nvar])")
IMAGENET_ID = re.compile(r"[nvar]\d{8}")
OFFSET = re.compile(r"(\d{1,8})[-.]?([nvars])")
_NLTK_REPR = re.compile(r"""(?:synset|lemma)\(['"](.+)['"]\)""")
_NLTK_LEMMA = re.compile(r".+?\.[nvars]\.\d+(?=\..)")
# As the Multilingual Central Repository, the Open Multilingual Wordnet and BabelNet write WordNet 3.0's offsets.
_WORDNET_30_ID = re.compile(r"(?:(?:eng|ili|pwn|wn)-?3\.?0[-:]|omw-en-|wn:)(\d{8})-?([nvarsb])")


def other_notations(network: Network, term: str) -> list[str]:
    """The names under which the table may have a sense that another tool has written."""
    if match := _NLTK_REPR.fullmatch(term):
        term = match[1]
    if match := _NLTK_LEMMA.match(term):
        term = match[0]
    if match := SENSE_NAME.fullmatch(term):
        # Before 3.10, NLTK numbered a satellite among all its word's adjectives.
        return [f"{match[1]}.{pos}.{int(match[3]):02}" for pos in (match[2], match[2].replace("s", "a"))]
    if match := OFFSET.fullmatch(term):
        return [f"{match[1]:0>8}-{match[2].replace('s', 'a')}"]
    if match := _WORDNET_30_ID.fullmatch(term):
        term = match[2].replace("s", "a").replace("b", "r") + match[1]
    if IMAGENET_ID.fullmatch(term):
        if network.imagenet:
            return [term]
        return _keys_in_wordnet30(term) if network.keys.any() else []
    if "%" in term:
        # Corpora differ over whether a satellite's type is 3 or 5, and some leave off the empty fields.
        key = without_marker(term) + "::" * (term.count(":") == 2)
        return [key, key.replace("%3:", "%5:"), key.replace("%5:", "%3:")]
    return []


def _keys_in_wordnet30(imagenet_id: str) -> list[str]:
    wordnet = wordnet30()
    synset = _wordnet30_synsets().get(f"{imagenet_id[1:]}-{imagenet_id[0]}")
    return [] if synset is None else [wordnet.keys[sense] for sense in wordnet.senses_of(synset)]


@cache
def _wordnet30_synsets() -> dict[str, int]:
    return {each: synset for synset, each in enumerate(wordnet30().ids.tolist())}
