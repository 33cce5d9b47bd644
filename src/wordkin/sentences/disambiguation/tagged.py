"""Reads text that a tagger has been through: tuples with Universal or Penn tags, or spaCy's objects."""

from collections.abc import Collection
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.arrays import identify
from wordkin.network.lookup.finder import Finder, as_list, is_batch, spell
from wordkin.network.lookup.terms import Terms
from wordkin.network.lookup.vocabulary import NAMED, kinds
from wordkin.network.source import POS_LETTERS
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation.model import Candidates
from wordkin.sentences.disambiguation.passages import Passages, capitals, skipped
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.text.texts import Texts
from wordkin.vectorspace.readings import OWN_KINDS, readings

_CONTENT_TAGS = {
    "n": "NOUN PROPN NN NNS NNP NNPS N",
    "v": "VERB VB VBD VBG VBN VBP VBZ V",
    "a": "ADJ JJ JJR JJS A J S",
    "r": "ADV RB RBR RBS R",
}
_OTHER_TAGS = (
    "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SPACE SYM X "
    "ADD AFX CC CD DT EX FW GW HYPH IN LS MD NFP PDT POS PRP PRP$ RP SP TO UH WDT WP WP$ WRB XX _SP "
    "-LRB- -RRB- -NONE-"
)
_MASKS = {tag: kinds(range(NAMED), pos) for pos, tags in _CONTENT_TAGS.items() for tag in tags.split()}
_MASKS |= dict.fromkeys(_OTHER_TAGS.split(), 0)
_UNTAGGED = kinds(range(NAMED), POS_LETTERS)
_SHAPE = "give sentences, each a list of (word, lemma, tag), of (word, tag) or of words; or a spaCy Doc"


class Tagged:
    """One document, as columns by token."""

    def __init__(self, document: Any) -> None:
        sentences = _sentences(document)
        self.lengths = list(map(len, sentences))
        tokens = list(chain.from_iterable(sentences))
        places = [token.idx for token in tokens] if tokens and hasattr(tokens[0], "idx") else None
        if set(map(type, tokens)) != {tuple} or set(map(len, tokens)) != {3}:
            tokens = list(map(_triple, tokens))
        self.words, self._lemmas, self._tags = (list(map(itemgetter(part), tokens)) for part in range(3))
        if set(map(type, self.words)) != {str}:
            self.words = list(map(spell, self.words))
        if places:
            self.starts = np.array(places, np.int64)
        else:  # as if the words were joined by spaces
            self.starts = ragged.starts_of(np.fromiter(map(len, self.words), np.int64) + 1)[:-1]

    def passages(self, finder: Finder, usage: Usage, stopwords: Collection[str] | None) -> Passages:
        known: dict[str, int] = {}
        written = Texts(np.array([0, len(self.words)]), identify(self.words, known), list(known))
        tokens = written.respelt(list(map(str.lower, written.forms)))
        forms = usage.forms(finder, tokens.forms)
        sentence = np.arange(len(self.lengths)).repeat(self.lengths)
        capital = capitals(np.array(written.forms, "U1")[written.numbers], sentence, tokens)
        tags: dict[Any, int] = {}
        tag = identify(self._tags, tags)
        mask = np.array(list(map(_mask, tags)), np.int64)[tag]
        if _UNTAGGED in mask:
            mask[(mask == _UNTAGGED) & skipped(tokens.forms, finder, stopwords)[tokens.numbers]] = 0

        asked = np.flatnonzero(mask)
        by_lemma = _within(finder.find(list(map(self._lemmas.__getitem__, asked.tolist())))[0], mask[asked])
        by_form = _within(forms.terms[tokens.numbers[asked]], mask[asked])
        # A lemma means itself and not its own base form. One that the lexicon lacks gives way to the word.
        spans = by_form.spans
        for terms in by_lemma, _within(by_lemma, OWN_KINDS):
            spans[terms.known] = terms.spans[terms.known]
        answered = np.flatnonzero(by_form.known)
        word, reading = readings(by_form[answered])
        text = np.zeros(len(sentence), np.int64)
        return Passages(
            tokens.forms,
            forms,
            tokens.numbers,
            text,
            sentence,
            capital,
            asked[answered],
            by_form[answered],
            Candidates(word, reading),
            finder.words.english,
        )


def _within(terms: Terms, mask: Any) -> Terms:
    spans = terms.spans.copy()
    spans[:, 2] &= np.where(terms.named & (mask != 0), -1, mask)
    return Terms(terms.entries, spans)


def _mask(tag: Any) -> int:
    """The kinds of sense that a tag allows."""
    name = spell(tag).strip().upper()
    if name in ("", "_"):
        return _UNTAGGED
    if name not in _MASKS and any(map(str.isalnum, name)):
        raise WordkinError(f"{tag!r} is not a Universal or Penn tag; a token is (word, lemma, tag) or (word, tag)")
    return _MASKS.get(name, 0)


def _sentences(document: Any) -> list[list[Any]]:
    if hasattr(document, "sents"):
        whole = getattr(document, "doc", document)
        return list(map(list, document.sents if whole.has_annotation("SENT_START") else [document]))
    if not is_batch(document):
        raise WordkinError(f"{_SHAPE}. For plain text, use disambiguate")
    sentences = [list(each) if hasattr(each, "sents") else each for each in as_list(document)]
    # A tuple of strings is a token, so a list of those is one sentence without the list around it.
    if any(not is_batch(each) or (isinstance(each, tuple) and each and isinstance(each[0], str)) for each in sentences):
        raise WordkinError(f"{_SHAPE}. For one sentence, put it in a list")
    return list(map(as_list, sentences))


def _triple(token: Any) -> tuple[Any, Any, Any]:
    if isinstance(token, str):
        return token, None, None
    if hasattr(token, "lemma_"):
        return token.text, token.lemma_, token.pos_ or token.tag_
    parts = as_list(token)
    if len(parts) not in (2, 3):
        raise WordkinError(f"{_SHAPE}; got the token {str(token)[:60]}")
    return parts[0], parts[1] if len(parts) == 3 else None, parts[-1]
