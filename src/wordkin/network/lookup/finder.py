"""From what users pass as terms to looked-up `Terms`, or to a message that says why not."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import filterfalse
from numbers import Real
from typing import Any

import numpy as np

from wordkin.conventions import DEFAULT, Convention
from wordkin.errors import UnknownTerm, WordkinError
from wordkin.network.arrays import Network
from wordkin.network.builtin import wordnet30
from wordkin.network.lookup.spelling import MAX_TERM_LENGTH, fold, fold_all, joined, plain_spellings, without_marker
from wordkin.network.lookup.terms import NAMED_KINDS, Index, Terms
from wordkin.network.lookup.vocabulary import (
    FIRST_BASE,
    NAMED,
    OTHER_BASE,
    OWN,
    UNSOUND_BASE,
    Vocabulary,
    kinds,
    vocabulary,
)
from wordkin.network.source import POS_LETTERS, POS_NAMES

_SENSE_NAME = re.compile(r"(.+)[.#]([nvars])[.#](\d{1,9})")
_WORD_WITH_POS = re.compile(r"(.+)#([nvar])")
_OFFSET = re.compile(r"(\d{1,8})-?([nvars])")
_IMAGENET_ID = re.compile(r"[nvar]\d{8}")
_ONE_SPELLING = re.compile(rf"(?!{_OFFSET.pattern}$|{_IMAGENET_ID.pattern}$)[a-z\d]*", re.ASCII | re.IGNORECASE)


def is_batch(terms: object) -> bool:
    return isinstance(terms, Iterable) and not isinstance(terms, str | bytes)


def as_list(terms: Any) -> list[Any]:
    """A batch as a list. A lone term is a batch of one."""
    if isinstance(terms, list):
        return terms
    if not is_batch(terms):
        return [terms]
    if isinstance(terms, Mapping):
        return _terms_of_mapping(terms)
    if len(getattr(terms, "shape", "1")) != 1:
        raise WordkinError(f"a batch of terms has one dimension, and this has the shape {terms.shape}")
    for convert in ("tolist", "to_list", "to_pylist"):
        if hasattr(terms, convert):
            return getattr(terms, convert)()
    return list(terms)


def _terms_of_mapping(mapping: Mapping[Any, Any]) -> list[Any]:
    """The values of `{0: "car"}`, and the keys of `{"car": 12}`."""
    sides = [list(mapping), list(mapping.values())]
    worded = [side for side in sides if any(isinstance(each, str) and not each.isdecimal() for each in side)]
    if mapping and len(worded) != 1:
        raise WordkinError("the terms of this mapping could be its keys or its values: give .keys() or .values()")
    return worded[0] if mapping else []


def spell(term: Any) -> str:
    """A term as text. A missing value is the empty string."""
    if isinstance(term, str):
        return term
    # Sense keys, unlike names and offsets, mean the same in whichever WordNet NLTK has loaded.
    if hasattr(term, "lemma_names"):
        return term.lemmas()[0].key()
    if hasattr(term, "synset") and hasattr(term, "key"):
        return term.key()
    if isinstance(term, bytes):
        return term.decode(errors="replace")
    if term is None or str(term) in ("nan", "<NA>"):
        return ""
    if isinstance(term, Real):  # pandas makes floats of whole numbers in a column that has gaps
        return str(term).removesuffix(".0")
    raise WordkinError(f"a term is a string or an NLTK synset, not the {type(term).__name__} {str(term)[:40]}")


def label(term: Any) -> str:
    """A term as results show it. An NLTK synset is looked up by its sense key, and goes by its name."""
    return term.name() if hasattr(term, "lemma_names") else spell(term)


def _origins(exact: bool, convention: Convention) -> tuple[list[int], list[int]]:
    """The ways in which a word may reach a sense, and those to fall back on if it reaches none."""
    if exact:
        return [OWN], []
    if convention.base_form_only_as_fallback:
        return [OWN], [FIRST_BASE]
    unsound = [UNSOUND_BASE] if convention.unsound_base_forms else []
    return [OWN, FIRST_BASE, OTHER_BASE, *unsound], []


class Finder:
    """Looks terms up in one language under one set of options."""

    def __init__(
        self,
        network: Network,
        words: Vocabulary | None = None,
        pos: str = POS_LETTERS,
        exact: bool = False,
        convention: Convention = DEFAULT,
    ) -> None:
        self.network = network
        self.pos = pos
        self.exact = exact
        self.words = words or vocabulary(network)
        origins, second_choice = _origins(exact, convention)
        masks = kinds(range(NAMED), pos), kinds(origins), kinds(second_choice)
        self.index = Index.of(self.words, len(network.synset), *masks)

    @property
    def is_foreign(self) -> bool:
        """Whether its words are another language's, which borrow the lexicon's senses."""
        return self.words.key != vocabulary(self.network).key

    def find(self, terms: list[Any]) -> tuple[Terms, list[str]]:
        """The terms, and the distinct ones among them that are unknown."""
        try:
            found, missed = self.index.find(terms)
        except TypeError:
            terms = list(map(spell, terms))
            found, missed = self.index.find(terms)
        if not missed:
            return found, []
        rows = np.flatnonzero(~found.known).tolist()
        unknown = dict.fromkeys(map(terms.__getitem__, rows))
        if respelt := self._respelt(unknown) | self._twins(unknown):
            rows = [row for row in rows if terms[row] in respelt]
            found.spans[rows] = [respelt[terms[row]] for row in rows]
            return found, [term for term in unknown if term not in respelt]
        return found, list(unknown)

    def one(self, term: Any) -> Terms:
        found, unknown = self.find([term])
        if unknown:
            raise self._why_unknown(unknown[0])
        return found

    def _respelt(self, terms: Collection[str]) -> dict[str, list[int]]:
        """The spans of those terms that another spelling finds."""
        if (together := "".join(terms)).isascii() and together.isalpha():
            return {}
        tries = [
            (term, *other)
            for term in terms
            if len(term) <= MAX_TERM_LENGTH and not _ONE_SPELLING.fullmatch(term)
            for other in self._other_spellings(fold(term))
        ]
        if not tries:
            return {}
        originals, spellings, masks = zip(*reversed(tries), strict=True)  # reversed, so that the likeliest stands
        found = self.index._replace(pos=-1).find(list(spellings))[0]
        found.spans[:, 2] &= np.where(found.named, -1, masks)
        return {term: span for term, span in zip(originals, found.spans.tolist(), strict=True) if span[2]}

    def _twins(self, terms: Collection[str]) -> dict[str, list[int]]:
        """The spans of those terms that are ids which only their letter case tells from others."""
        if not (twins := self.network.twins):
            return {}
        synsets = {term: twins.get(fold(term), {}).get(joined(term)) for term in terms}
        senses = {term: self.network.sense_starts[synset] for term, synset in synsets.items() if synset is not None}
        return {term: [sense, sense + 1, NAMED_KINDS] for term, sense in senses.items()}

    def _other_spellings(self, term: str) -> Iterator[tuple[str, int]]:
        """(spelling, the kinds to accept), the likeliest first."""
        accepted = self.index.pos
        yield term, accepted
        if match := _WORD_WITH_POS.fullmatch(term):
            term = match[1]
            accepted = kinds(range(NAMED), match[2])
        elif match := _SENSE_NAME.fullmatch(term):
            yield f"{match[1]}.{match[2]}.{int(match[3]):02}", accepted
        elif match := _OFFSET.fullmatch(term):
            yield f"{match[1]:0>8}-{match[2].replace('s', 'a')}", accepted
        elif _IMAGENET_ID.fullmatch(term) and not self.network.imagenet:
            yield from ((key, accepted) for key in self._keys_in_wordnet30(term))
        elif "%" in term:
            yield without_marker(term), accepted
        yield from ((each, accepted) for each in dict.fromkeys([term, term.replace("-", "_"), term.replace("_", "-")]))
        yield from ((each, accepted) for each in plain_spellings(term))
        if not term.isascii():  # WordNet writes cafe and naive
            yield "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", term))), accepted

    def _keys_in_wordnet30(self, imagenet_id: str) -> list[str]:
        if not self.network.keys.any():
            return []
        wordnet = wordnet30()
        synset = self._wordnet30_synsets.get(f"{imagenet_id[1:]}-{imagenet_id[0]}")
        return [] if synset is None else [wordnet.keys[s] for s in range(*wordnet.sense_starts[synset : synset + 2])]

    @cached_property
    def _wordnet30_synsets(self) -> dict[str, int]:
        return {each: synset for synset, each in enumerate(wordnet30().ids.tolist())}

    def _why_unknown(self, term: str) -> UnknownTerm:
        if not term.strip():
            return UnknownTerm("a term is empty", term)
        if len(term) > MAX_TERM_LENGTH:
            return UnknownTerm(f"a term has at most {MAX_TERM_LENGTH:,} characters, and this has {len(term):,}", term)
        folded = fold(term)
        title = self.network.title
        if twins := list(self.network.twins.get(folded, ())):
            return UnknownTerm(f"{term!r} could be {' or '.join(twins)} in {title}: mind its letter case", term, twins)
        if (instead := self.network.obsolete.get(folded)) is not None:
            hint = f"; consider {', '.join(instead)}" if instead else ", and has no replacement"
            return UnknownTerm(f"{term!r} is obsolete in {title}{hint}", term, instead)
        if _IMAGENET_ID.fullmatch(folded) and not self.network.imagenet:
            return UnknownTerm(f"{term!r} is a WordNet 3.0 id that no sense key maps to {title}", term)
        match = _SENSE_NAME.fullmatch(folded) or _WORD_WITH_POS.fullmatch(folded)
        word, pos = (match[1], match[2].replace("s", "a")) if match else (folded, self.pos)
        senses = Finder(self.network, self.words).find([word])[0].senses()[1]
        if not len(senses):
            near = self._near_spellings(word)
            hint = f"; did you mean {', '.join(near)}?" if near else ""
            return UnknownTerm(f"{term!r} is not in {title}{hint}", term, near)
        if _SENSE_NAME.fullmatch(folded) and self.is_foreign:
            return UnknownTerm(f"{term!r} is unknown: senses are named by the words of {title} in every language", term)
        senses = senses[np.isin(self.network.pos[self.network.synset[senses]], list(map(POS_LETTERS.index, pos)))]
        kind = " or ".join(POS_NAMES[POS_LETTERS.index(letter)] for letter in pos)
        if not len(senses):
            return UnknownTerm(f"{term!r} is unknown: {word!r} has no {kind} sense in {title}", term)
        forms = fold_all([self.network.words[sense] for sense in senses])
        if own := forms.count(word):
            return UnknownTerm(f"{term!r} is unknown: {word!r} has {own} {kind} sense{'s' * (own > 1)}", term)
        return UnknownTerm(f"{term!r} is in {title} only as a form of {forms[0]!r}", term, forms[:1])

    @cached_property
    def _spellings(self) -> list[str]:
        """The most frequent first, which settles the order of equally near ones."""
        return "\n".join(self.words.words.tolist()).lower().split("\n")

    def _near_spellings(self, word: str) -> list[str]:
        from rapidfuzz import distance, process

        near = process.extract(
            word, self._spellings, scorer=distance.OSA.distance, score_cutoff=min(2, len(word) // 3), limit=4
        )
        return [spelling for spelling, _, _ in near]
