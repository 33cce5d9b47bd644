"""From what users pass as terms to looked-up `Terms`, or to a message that says why not."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import filterfalse
from numbers import Real
from typing import Any

import numpy as np

from wordkin.conventions import DEFAULT, Convention
from wordkin.errors import UnknownTerm, WordkinError
from wordkin.network.arrays import Network
from wordkin.network.lookup.columns import Column
from wordkin.network.lookup.notations import IMAGENET_ID, OFFSET, SENSE_NAME, WORD_WITH_POS, other_notations
from wordkin.network.lookup.spelling import (
    MAX_TERM_LENGTH,
    closed,
    fold,
    fold_all,
    joined,
    plain_spellings,
)
from wordkin.network.lookup.terms import NAMED_KINDS, Index, Terms
from wordkin.network.lookup.vocabulary import (
    FIRST_BASE,
    NAMED,
    OTHER_BASE,
    OWN,
    RESPACED,
    UNSOUND_BASE,
    Vocabulary,
    kinds,
    vocabulary,
)
from wordkin.network.source import POS_LETTERS, POS_NAMES

_ONE_SPELLING = re.compile(rf"(?!{OFFSET.pattern}$|{IMAGENET_ID.pattern}$)[a-z\d]*", re.ASCII | re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"[a-z_-]*")
# Of letters, as 1-2 is not 12; and no phrase such as "a head", which is not ahead.
_COMPOUND = re.compile(r"(?!(?:a|an|the|to)_)[^\W\d_]+(?:[-_][^\W\d_]+)+")


def is_batch(terms: object) -> bool:
    """A spaCy span, such as an entity, is one term although it can be iterated."""
    return isinstance(terms, Iterable) and not isinstance(terms, str | bytes) and not hasattr(terms, "label_")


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
    if hasattr(term, "gloss") and hasattr(term, "key"):  # a Sense
        return term.key or term.id
    if hasattr(term, "lemma_names"):
        return term.lemmas()[0].key()
    if hasattr(term, "synset") and hasattr(term, "key"):
        return term.key()
    if isinstance(getattr(term, "text", None), str):  # a token or span of spaCy or Stanza
        return term.text
    if isinstance(term, bytes):
        return term.decode(errors="replace")
    if term is None or str(term) in ("nan", "<NA>"):
        return ""
    if isinstance(term, Real):  # pandas makes floats of whole numbers in a column that has gaps
        return str(term).removesuffix(".0")
    raise WordkinError(f"a term is a string, a Sense or an NLTK synset, not the {type(term).__name__} {str(term)[:40]}")


def label(term: Any) -> str:
    """A term as results show it. A Sense or an NLTK synset is looked up by its sense key, and goes by its name."""
    if hasattr(term, "gloss"):
        return term.name
    return term.name() if hasattr(term, "lemma_names") else spell(term)


def _origins(exact: bool, convention: Convention) -> tuple[list[int], list[int]]:
    """The ways in which a word may reach a sense, and those to fall back on if it reaches none."""
    if exact:
        return [OWN], []
    if convention.base_form_only_as_fallback:
        return [OWN], [FIRST_BASE]
    unsound = [UNSOUND_BASE] if convention.unsound_base_forms else []
    respaced = [RESPACED] if convention.respaces else []
    return [OWN, FIRST_BASE, OTHER_BASE, *unsound, *respaced], []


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
        self.respaces = convention.respaces
        self.words = words or vocabulary(network)
        origins, second_choice = _origins(exact, convention)
        masks = kinds(range(NAMED), pos), kinds(origins), kinds(second_choice)
        self.index = Index.of(self.words, len(network.synset), *masks)
        self._in_any_pos = self.index._replace(pos=-1)

    @property
    def is_foreign(self) -> bool:
        """Whether its words are another language's, which borrow the lexicon's senses."""
        return self.words.key != vocabulary(self.network).key

    def find(self, terms: list[Any] | Column) -> tuple[Terms, list[str]]:
        """The terms, and the distinct ones among them that are unknown."""
        if isinstance(terms, Column):
            return self._in_column(terms)
        try:
            found, missed = self.index.find(terms)
        except TypeError:
            terms = list(map(spell, terms))
            found, missed = self.index.find(terms)
        if not missed:
            return found, []
        rows = np.flatnonzero(~found.known).tolist()
        unknown = dict.fromkeys(map(terms.__getitem__, rows))
        if respelt := self._respelt(unknown):
            rows = [row for row in rows if terms[row] in respelt]
            found.spans[rows] = [respelt[terms[row]] for row in rows]
            return found, [term for term in unknown if term not in respelt]
        return found, list(unknown)

    def _in_column(self, column: Column) -> tuple[Terms, list[str]]:
        """Only the cells that are not found as they stand become strings."""
        found, missed = column.find_in(self.index)
        if not missed:
            return found, []
        rows = np.flatnonzero(~found.known | (missed < 0))
        again, unknown = self.find(column.at(rows))
        found.spans[rows] = again.spans
        return found, unknown

    def one(self, term: Any) -> Terms:
        term = spell(term)
        found, missed = self.index.find([term])
        if missed:
            if not (span := self._respelt([term]).get(term)):
                raise UnknownTerm(term, self._why_unknown)
            found.spans[0] = span
        return found

    def _respelt(self, terms: Collection[str]) -> dict[str, list[int]]:
        """The spans of those terms that another spelling finds."""
        spans = self._twins(terms) if self.network.twins else {}
        if (together := "".join(terms)).isascii() and together.isalpha():
            return spans
        tries = [
            (term, *other)
            for term in terms
            if len(term) <= MAX_TERM_LENGTH and not _ONE_SPELLING.fullmatch(term)
            for other in self._other_spellings(fold(term))
        ]
        found = self._in_any_pos.find([spelling for _, spelling, _ in tries])[0]
        for (term, _, mask), (first, last, present) in zip(tries, found.spans.tolist(), strict=True):
            if accepted := present & (mask | NAMED_KINDS):
                spans.setdefault(term, [first, last, accepted])
        return spans

    def _twins(self, terms: Collection[str]) -> dict[str, list[int]]:
        """The spans of those terms that are ids which only their letter case tells from others."""
        synsets = {term: self.network.twins.get(fold(term), {}).get(joined(term)) for term in terms}
        senses = {term: self.network.sense_starts[synset] for term, synset in synsets.items() if synset is not None}
        return {term: [sense, sense + 1, NAMED_KINDS] for term, sense in senses.items()}

    def _other_spellings(self, term: str) -> list[tuple[str, int]]:
        """(spelling, the kinds to accept), the likeliest first."""
        accepted = self.index.pos
        if _PLAIN_WORDS.fullmatch(term):
            return [(spelling, accepted) for spelling in self._spacings(term)]
        tries = [(term, accepted), *((name, accepted) for name in other_notations(self.network, term))]
        if match := WORD_WITH_POS.fullmatch(term):
            term = match[1]
            accepted = kinds(range(NAMED), match[2])
        spellings = self._spacings(term) + plain_spellings(term)
        if not term.isascii():  # WordNet writes cafe and naive
            spellings.append("".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", term))))
        return tries + [(spelling, accepted) for spelling in spellings]

    def _spacings(self, term: str) -> list[str]:
        spellings = [term, term.replace("-", "_")] if "-" in term else [term]
        spellings.append(term.replace("_", "-"))
        if self.respaces and _COMPOUND.fullmatch(term):
            spellings.append(closed(term))
        return spellings

    def _why_unknown(self, term: str) -> tuple[str, list[str]]:
        """The message, and the terms to suggest."""
        if not term.strip():
            return "a term is empty", []
        if len(term) > MAX_TERM_LENGTH:
            return f"a term has at most {MAX_TERM_LENGTH:,} characters, and this has {len(term):,}", []
        folded = fold(term)
        title = self.network.title
        if twins := list(self.network.twins.get(folded, ())):
            return f"{term!r} could be {' or '.join(twins)} in {title}: mind its letter case", twins
        if (instead := self.network.obsolete.get(folded)) is not None:
            hint = f"; consider {', '.join(instead)}" if instead else ", and has no replacement"
            return f"{term!r} is obsolete in {title}{hint}", instead
        if IMAGENET_ID.fullmatch(folded) and not self.network.imagenet:
            return f"{term!r} is a WordNet 3.0 id that no sense key maps to {title}", []
        match = SENSE_NAME.fullmatch(folded) or WORD_WITH_POS.fullmatch(folded)
        word, pos = (match[1], match[2].replace("s", "a")) if match else (folded, self.pos)
        senses = Finder(self.network, self.words).find([word])[0].senses()[1]
        if not len(senses):
            near = self._near_spellings(word)
            hint = f"; did you mean {', '.join(near)}?" if near else ""
            return f"{term!r} is not in {title}{hint}", near
        if SENSE_NAME.fullmatch(folded) and self.is_foreign:
            return f"{term!r} is unknown: senses are named by the words of {title} in every language", []
        senses = senses[np.isin(self.network.pos[self.network.synset[senses]], list(map(POS_LETTERS.index, pos)))]
        kind = " or ".join(POS_NAMES[POS_LETTERS.index(letter)] for letter in pos)
        if not len(senses):
            return f"{term!r} is unknown: {word!r} has no {kind} sense in {title}", []
        forms = fold_all([self.network.words[sense] for sense in senses])
        if own := forms.count(word):
            return f"{term!r} is unknown: {word!r} has {own} {kind} sense{'s' * (own > 1)}", []
        return f"{term!r} is in {title} only as a form of {forms[0]!r}", forms[:1]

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
