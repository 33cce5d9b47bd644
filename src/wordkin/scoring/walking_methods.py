"""The methods of a `Lexicon` that follow its links."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from wordkin.batches.plan import Pairing, Request
from wordkin.errors import whole_number
from wordkin.measures.rules import ByRule
from wordkin.measures.taxonomic.is_a import is_a
from wordkin.network import walking
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder, is_batch, spell
from wordkin.network.lookup.spelling import fold
from wordkin.network.lookup.wording import words_for
from wordkin.network.relations import CHILDREN, PARENTS, WHOLE_SYNSET, Relation
from wordkin.scoring.options import Options, check, lists_options
from wordkin.scoring.senses import Sense, describe
from wordkin.types import Batch, Term

_SENSES_KEPT = 1 << 17  # as many as WordNet has synsets
_PAIRINGS_KEPT = 16


class WalkingMethods(ABC):
    """A word stands for all its senses together, or under `senses="first"` for the first alone."""

    __slots__ = ("_described", "_neighbours", "_paired", "_plain_pairing")

    def __init__(self) -> None:
        # Programs walk in loops, where looking a term up and describing a sense would cost more than the step itself.
        self._described = lru_cache(_SENSES_KEPT)(lambda sense: describe(self.network, sense))
        self._neighbours = lru_cache(_SENSES_KEPT)(lambda term, relations: self._within(term, relations, 1, {}))
        self._paired = lru_cache(_PAIRINGS_KEPT)(self._make_pairing)
        self._plain_pairing: Pairing | None = None

    @lists_options
    def hypernyms(self, term: Term, depth: int | None = 1, **options: Unpack[Options]) -> list[Sense]:
        """What a term is a kind of, or an instance of.

        Args:
            term: A sense, or a word for all its senses.
            depth: How many links to go up; None goes to the top.

        Returns:
            The nearest first, each once.

        >>> [sense.name for sense in wordkin.hypernyms("dog.n.01")]
        ['canine.n.02', 'domestic_animal.n.01']
        """
        if depth == 1 and not options:
            return list(self._neighbours(spell(term), PARENTS))
        return self._within(term, PARENTS, depth, options)

    @lists_options
    def hyponyms(self, term: Term, depth: int | None = 1, **options: Unpack[Options]) -> list[Sense]:
        """The kinds and instances of a term.

        Args:
            term: A sense, or a word for all its senses.
            depth: How many links to go down; None goes to the bottom.

        Returns:
            The nearest first, each once.

        >>> [sense.name for sense in wordkin.hyponyms("corgi")]
        ['pembroke.n.01', 'cardigan.n.02']
        """
        if depth == 1 and not options:
            return list(self._neighbours(spell(term), CHILDREN))
        return self._within(term, CHILDREN, depth, options)

    @lists_options
    def linked(self, term: Term, relation: str, **options: Unpack[Options]) -> list[Sense]:
        """The senses that one link of any relation leads to.

        Args:
            term: A sense, which has the links of all its words, or a word, which has only its own.
            relation: Its name in WN-LMF, such as `mero_part`, `entails`, `similar` or `derivation`.

        Returns:
            Each once. Where a link joins two words, the `form` is the word that it leads to.

        >>> [sense.name for sense in wordkin.linked("snore.v.01", "entails")]
        ['sleep.v.01']
        """
        network = self.network
        links = walking.links(network, self._link_starts(term, options), relation)
        ends = [network.senses_of(synset)[0] if sense == WHOLE_SYNSET else sense for _, synset, sense in links]
        return list(dict.fromkeys(map(self._described, ends)))

    @lists_options
    def hypernym_paths(self, term: Term, **options: Unpack[Options]) -> list[list[Sense]]:
        """Every chain of hypernyms above a term.

        Args:
            term: A sense, or a word for all its senses.

        Returns:
            The chains, each from the top down to the sense itself.

        >>> [sense.name for sense in wordkin.hypernym_paths("snore.v.01")[0]]
        ['breathe.v.01', 'snore.v.01']
        """
        return list(map(self._as_senses, walking.hypernym_paths(self.network, self._synsets(term, options))))

    @lists_options
    def subsumers(self, a: Term, b: Term, **options: Unpack[Options]) -> list[Sense]:
        """The lowest common hypernyms of two terms. One of the terms may itself be the answer.

        Args:
            a, b: Senses, or words for all their senses.

        Returns:
            Those of the greatest `depth`; none if the terms share no hypernym.

        >>> [sense.name for sense in wordkin.subsumers("dog.n.01", "cat.n.01")]
        ['carnivore.n.01']
        """
        return self._as_senses(walking.subsumers(self.network, self._synsets(a, options), self._synsets(b, options, 1)))

    @overload
    def is_a(self, term: Term, kind: Term, **options: Unpack[Options]) -> bool: ...  # type: ignore[overload-overlap]
    @overload
    def is_a(self, term: Term | Batch, kind: Term | Batch, **options: Unpack[Options]) -> NDArray[np.bool_]: ...
    @lists_options
    def is_a(self, term: Term | Batch, kind: Term | Batch, **options: Unpack[Options]) -> bool | NDArray[np.bool_]:
        """Whether a term is a kind or an instance of another, at any distance, or has the same sense.

        Args:
            term, kind: Terms, or batches of one length, or one of each. Any pair of two words' senses will do, unless
                `senses` asks for the `first` that can be compared, for all (`min`) or for half (`mean`, `weighted`).

        Returns:
            A bool, or an array of them. In a batch, unknown terms give False, and one `UnknownTermWarning`.

        >>> wordkin.is_a(["poodle", "oak"], "animal")
        array([ True, False])
        """
        pairing = self._pairing(options)
        if is_batch(term) or is_batch(kind):
            return pairing.pairs(term, kind, "gave False") >= 0.5
        return pairing.similarity(term, kind) >= 0.5

    @lists_options
    def synonyms(self, term: Term, *, offensive: bool = False, **options: Unpack[Options]) -> list[str]:
        """The other words that share a sense with a term.

        Args:
            term: A word or a sense.
            offensive: Include senses that the lexicon marks as slurs or as obscene.

        Returns:
            The commonest first, counting each by its use in the shared sense and by the term's use in it.

        >>> wordkin.synonyms("violin")
        ['fiddle']
        """
        pairing = self._pairing(options)
        network = self.network
        senses = self._senses(term, options)
        itself = {fold(spell(term))} if pairing.left is pairing.right else set()
        if itself and not pairing.left.is_foreign:
            itself |= {fold(network.words[sense]) for sense in senses}
        ways = [(sense, network.synset.item(sense), WHOLE_SYNSET) for sense in senses]
        return words_for(pairing.right, ways, itself, offensive)

    @lists_options
    def antonyms(self, term: Term, *, offensive: bool = False, **options: Unpack[Options]) -> list[str]:
        """The words that the lexicon gives as a term's opposites.

        Args:
            term: A word, or a sense for all its words.
            offensive: Include senses that the lexicon marks as slurs or as obscene.

        Returns:
            The commonest first, as `synonyms` counts them.

        >>> wordkin.antonyms("good", pos="a")
        ['bad', 'evil']
        """
        ways = walking.links(self.network, self._link_starts(term, options), "antonym")
        return words_for(self._pairing(options).right, ways, set(), offensive)

    def _within(
        self, term: Term, relations: Iterable[Relation], depth: int | None, options: Mapping[str, Any]
    ) -> list[Sense]:
        depth = None if depth is None else whole_number("depth", depth)
        return self._as_senses(walking.closure(self.network, self._synsets(term, options), relations, depth))

    def _as_senses(self, synsets: list[int]) -> list[Sense]:
        return list(map(self._described, map(self.network.sense_starts.item, synsets)))

    def _senses(self, term: Term, options: Mapping[str, Any], side: int = 0) -> list[int]:
        pairing = self._pairing(options)
        senses = (pairing.left, pairing.right)[side].one(term).senses_of_one()
        return senses[:1] if pairing.request.rule == "first" else senses

    def _synsets(self, term: Term, options: Mapping[str, Any], side: int = 0) -> list[int]:
        return list(map(self.network.synset.item, self._senses(term, options, side)))

    def _link_starts(self, term: Term, options: Mapping[str, Any]) -> list[int]:
        """A word's own senses. The name of a sense, or another language's word, stands for whole synsets."""
        finder = self._pairing(options).left
        if finder.is_foreign or finder.one(term).named[0]:
            return [sense for synset in self._synsets(term, options) for sense in self.network.senses_of(synset)]
        return self._senses(term, options)

    def _pairing(self, options: Mapping[str, Any]) -> Pairing:
        """The finders under these options, with the scorer of `is_a`."""
        if options:
            return self._paired(check(None, options))
        self._plain_pairing = self._plain_pairing or self._make_pairing(check(None, {}))
        return self._plain_pairing

    def _make_pairing(self, request: Request) -> Pairing:
        scorer = ByRule(self.network, is_a(self.network), request.rule or "max", symmetric=False)
        return Pairing(request, scorer, *self._finders(request))

    @property
    @abstractmethod
    def network(self) -> Network:
        """The arrays underneath."""

    @abstractmethod
    def _finders(self, request: Request) -> tuple[Finder, Finder]: ...
