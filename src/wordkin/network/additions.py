"""Hangs the user's own words into a network.

A word with a synonym is one more sense of each of the synonym's synsets. A word with a parent is a new synset.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from wordkin.errors import UnknownTerm, WordkinError, some, warn
from wordkin.network.arrays import Network
from wordkin.network.extension import Additions, ExtendedNetwork
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import MAX_TERM_LENGTH, fold, joined
from wordkin.network.relations import Relation, both_ways
from wordkin.network.source import POS_LETTERS, VERB
from wordkin.runtime.fingerprints import digest


class AddedWord(NamedTuple):
    word: str
    synonym: str
    parent: str
    definition: str


class _Sense(NamedTuple):
    synset: int
    model: int  # the sense of the base that it is as familiar as


class _Child(NamedTuple):
    parent: int
    ancestor: int  # the nearest in the base, whose part of speech, class and realm it has
    definition: str


def with_words(base: Network, finders: Sequence[Finder], rows: Sequence[AddedWord]) -> Network:
    """`finders` are the base's, one for each language."""
    hanger = _Hanger(base, finders)
    for row in _anchors_first(rows):
        hanger.hang(row)
    if hanger.chosen:
        taken = some(f"{parent}: {name}" for parent, name in hanger.chosen.items())
        warn(f"took the commonest sense of each parent that has several ({taken}); name a sense to choose another")
    return hanger.network(digest(base.fingerprint, rows)) if hanger.senses else base


def _anchors_first(rows: Sequence[AddedWord]) -> list[AddedWord]:
    """A word may hang from another of the added words, in any row."""
    by_word = defaultdict(list)
    for row in rows:
        if not row.word or len(row.word) > MAX_TERM_LENGTH:
            raise WordkinError(f"an added word has 1 to {MAX_TERM_LENGTH:,} characters, unlike the row {some(row)}")
        if bool(row.synonym) == bool(row.parent):
            raise WordkinError(f"the added word {row.word!r} needs either a synonym or a parent")
        by_word[fold(row.word)].append(row)
    anchors = {word: [fold(row.synonym or row.parent) for row in own] for word, own in by_word.items()}
    needs = {word: [each for each in anchors[word] if each != word and each in by_word] for word in by_word}
    try:
        return [row for word in TopologicalSorter(needs).static_order() for row in by_word[word]]
    except CycleError as error:
        raise WordkinError(f"the added words {some(error.args[1][1:])} hang from one another") from None


class _Hanger:
    def __init__(self, base: Network, finders: Sequence[Finder]) -> None:
        self.base = base
        self.finders = finders
        self.children: list[_Child] = []
        self.senses: list[tuple[str, _Sense]] = []  # with their words as written
        self.added: dict[str, list[_Sense]] = defaultdict(list)  # by folded word
        self.known: dict[str, list[int]] = {}  # by folded word, the senses that it has in the base
        self.chosen: dict[str, str] = {}

    def hang(self, row: AddedWord) -> None:
        base = self.base
        word = fold(row.word)
        found = self.finders[0].index.find([word])[0]
        if found.named[0] or word in base.twins:
            raise WordkinError(f"the added word {row.word!r} already names a sense of {base.title}")
        self.known[word] = found.own_senses()[1].tolist() if found.known[0] else []
        senses = self._anchor(row)
        if row.parent:
            senses = [self._child(row, senses)]
        if self.known[word]:  # the chief new sense of an old word must not be drowned by the old ones
            chief = max(senses, key=lambda sense: base.familiarity(sense.model))
            model = max([chief.model, *self.known[word]], key=base.familiarity)
            senses = [sense._replace(model=model) if sense is chief else sense for sense in senses]
        taken = {sense.synset for sense in self.added[word]} | set(base.synset[self.known[word]].tolist())
        senses = [sense for sense in senses if sense.synset not in taken]
        self.added[word] += senses
        self.senses += [(joined(row.word), sense) for sense in senses]

    def _anchor(self, row: AddedWord) -> list[_Sense]:
        """The senses of the synonym or the parent. Of a word that has been added to, the new ones."""
        anchor = row.synonym or row.parent
        if fold(anchor) != fold(row.word) and (added := self.added.get(fold(anchor))):
            return added
        errors = []
        for finder in self.finders:
            try:
                return [_Sense(self.base.synset.item(sense), sense) for sense in _likeliest(finder, anchor)]
            except UnknownTerm as error:
                errors.append(error)
        raise WordkinError(f"cannot add {row.word!r}: {errors[0]}")

    def _child(self, row: AddedWord, parents: list[_Sense]) -> _Sense:
        base = self.base
        parents = [sense for sense in parents if base.pos[self._ancestor(sense.synset)] <= VERB]
        if not parents:
            raise WordkinError(f"cannot add {row.word!r}: only a noun or a verb can be a parent, not {row.parent!r}")
        parent = max(parents, key=lambda sense: base.familiarity(sense.model))
        if len(parents) > 1:
            self.chosen[row.parent] = base.names[parent.synset] if parent.synset < len(base) else "its first row"
        self.children.append(_Child(parent.synset, self._ancestor(parent.synset), row.definition))
        return parent._replace(synset=len(base) + len(self.children) - 1)

    def _ancestor(self, synset: int) -> int:
        return synset if synset < len(self.base) else self.children[synset - len(self.base)].ancestor

    def network(self, fingerprint: str) -> Network:
        base = self.base
        # Each new synset's first sense, in their order, and then the senses that join synsets.
        first = np.unique([sense.synset for _, sense in self.senses], return_index=True)[1]
        first = first[len(first) - len(self.children) :]
        order = np.append(first, np.setdiff1d(np.arange(len(self.senses)), first)).astype(int).tolist()
        words = [self.senses[index][0] for index in order]
        synset, model = np.array([self.senses[index][1] for index in order], np.int32).reshape(-1, 2).T
        letters = [POS_LETTERS[base.pos[self._ancestor(each)]] for each in synset.tolist()]
        numbers = self._numbers(words, letters)
        names = [f"{fold(word)}.{pos}.{number:02}" for word, pos, number in zip(words, letters, numbers, strict=True)]
        if base.named_by_id:  # where a word that is new to the lexicon can be its node's id
            is_alone = [len(self.added[fold(word)]) == 1 and not self.known[fold(word)] for word in words]
            names = [word if alone else name for word, alone, name in zip(words, is_alone, names, strict=True)]
        parent, ancestor = np.array([child[:2] for child in self.children], np.int64).reshape(-1, 2).T
        additions = Additions(
            names=names[: len(self.children)],
            glosses=[child.definition.replace('"', "'") for child in self.children],  # double quotes mark examples
            like=ancestor,
            words=words,
            synset=synset,
            number=np.array(numbers),
            model=model,
            links=both_ways(len(base) + np.arange(len(parent)), parent, Relation.HYPERNYM, Relation.HYPONYM),
        )
        return ExtendedNetwork(base, fingerprint, additions)

    def _numbers(self, words: list[str], letters: list[str]) -> list[int]:
        """After those of the word's old senses, whose names must not change."""
        base = self.base
        used = Counter((word, POS_LETTERS[base.pos[base.synset[s]]]) for word, own in self.known.items() for s in own)
        numbers = []
        for key in zip(map(fold, words), letters, strict=True):
            used[key] += 1
            numbers.append(used[key])
        return numbers


def _likeliest(finder: Finder, term: str) -> list[int]:
    """Its own senses, or if it has none those of its base forms."""
    found = finder.one(term)
    return found.own_senses()[1].tolist() or found.senses_of_one()
