"""Other languages' words for a lexicon's synsets, from the Open Multilingual Wordnet's .tab files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError, warn
from wordkin.network.arrays import Network
from wordkin.network.builtin import wordnet30
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.vocabulary import Vocabulary, compile_vocabulary, open_vocabulary
from wordkin.network.source import ENGLISH
from wordkin.runtime.cache import Arrays

_LINE = re.compile(r"(\d{1,8})-([nvars]) *\t *(?:([^\s:]+):)??(lemma|def|exe)(:\S*)? *\t(.*)", re.IGNORECASE)
_OTHER_LINE = re.compile(r"\d{1,8}-[nvars] *\t.*\t.*", re.IGNORECASE)
_NO_WORD = ("", "GAP!", "PSEUDOGAP!")
_LEAST_SHARE_OF_OFFSETS = 0.9  # published files have a few offsets that are in no WordNet


class Lemma(NamedTuple):
    language: str
    word: str
    synset: int


def is_tab_file(path: Path) -> bool:
    """By content, since a table of children and parents may end in .tab too."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1 << 16).replace(b"\0", b"").decode("latin-1")  # ASCII reads the same in UTF-16
    return any(map(_LINE.search, head.splitlines()[:200]))


def read_tab(network: Network, name: str, text: str) -> list[Lemma]:
    """The file's offsets are WordNet 3.0's, and reach another wordnet by sense key."""
    rows = _rows(name, text)
    offsets = list(dict.fromkeys(offset for _, _, offset in rows))
    known = len(_synsets(wordnet30(), offsets))
    if known < _LEAST_SHARE_OF_OFFSETS * len(offsets):
        raise WordkinError(f"{name} is not for WordNet 3.0, which has only {known:,} of its {len(offsets):,} offsets")
    synsets = _synsets(network, offsets)
    if not synsets:
        raise WordkinError(f"{name} names synsets of WordNet 3.0, and no sense key maps them to {network.title}")
    if lost := len(offsets) - len(synsets):
        warn(f"left out {lost:,} of the {len(offsets):,} synsets in {name}, which {network.title} lacks")
    return [Lemma(language, word, synsets[offset]) for language, word, offset in rows if offset in synsets]


def _rows(name: str, text: str) -> list[tuple[str, str, str]]:
    """(language, word, ImageNet-style id), from lines such as `02084071-n <tab> spa:lemma <tab> perro`."""
    rows = []
    declared = ""
    for number, line in enumerate(text.split("\n"), 1):
        line = line.lstrip()
        if found := _LINE.fullmatch(line):
            offset, pos, language, kind, subkind, rest = found.groups()
            word = rest.partition("\t")[0].strip()
            if kind.lower() != "lemma" or subkind or word in _NO_WORD:
                continue
            if not (language := language or declared):
                raise WordkinError(f"{name} does not name its language; begin it with a line like '# Name<TAB>spa'")
            rows.append((language.lower(), word, f"{pos.lower().replace('s', 'a')}{offset:0>8}"))
        elif line.startswith("#"):
            declared = declared or "".join(line.split("\t")[1:2]).strip()
        elif line and not _OTHER_LINE.fullmatch(line):
            raise WordkinError(f"{name}, line {number}: expected offset-pos, 'lemma' and a word, not {line[:40]!r}")
    if not rows:
        raise WordkinError(f"{name} holds no lemmas")
    return rows


def _synsets(network: Network, imagenet_ids: list[str]) -> dict[str, int]:
    terms = Finder(network).find(imagenet_ids)[0]
    which, senses = terms.senses()
    found = zip(which.tolist(), network.synset[senses].tolist(), strict=True)
    return {imagenet_ids[index]: synset for index, synset in found}


def compile_languages(network: Network, lemmas: list[Lemma]) -> Arrays:
    """One vocabulary a language. A word's senses go from the most frequent synset to the least."""
    frequency = network.synset_counts()
    arrays = Arrays()
    for language in dict.fromkeys(lemma.language for lemma in lemmas):
        _, words, listed = zip(*(lemma for lemma in lemmas if lemma.language == language), strict=True)
        synsets = np.array(listed)
        compiled = compile_vocabulary(network, list(words), network.sense_starts[synsets], -frequency[synsets], False)
        arrays |= {f"{language}/{field}": array for field, array in compiled.items()}
    return arrays


def open_languages(arrays: Mapping[str, np.ndarray], key: str) -> dict[str, Vocabulary]:
    """`key` identifies the files that they came from."""
    by_language: dict[str, Arrays] = {}
    for name, array in arrays.items():
        language, _, field = name.rpartition("/")
        by_language.setdefault(language, {})[field] = array
    return {
        language: open_vocabulary(fields, language in ENGLISH, f"{language} {key}")
        for language, fields in by_language.items()
    }
