"""The public face of a wordnet or taxonomy."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from wordkin.batches import matrices
from wordkin.batches.candidates import Audience
from wordkin.batches.nearest import Neighbours, nearest
from wordkin.batches.plan import Plan, Request
from wordkin.measures import ALL_MEASURES
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.languages import same_language
from wordkin.network.lookup.vocabulary import Vocabulary, with_added_words
from wordkin.network.source import ENGLISH
from wordkin.scoring import explanation
from wordkin.scoring.explanation import Explanation
from wordkin.scoring.options import Options, check, lists_options
from wordkin.scoring.senses import Sense, describe
from wordkin.scoring.text_methods import TextMethods
from wordkin.scoring.walking_methods import WalkingMethods
from wordkin.types import Batch, MeasureName, Term

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PLANS_KEPT = 64
_Reopen = tuple[Callable[..., "Lexicon"], tuple[Any, ...]]


class Lexicon(WalkingMethods, TextMethods):
    """A wordnet or taxonomy, from `wordkin.load`. Immutable, safe across threads and forks, and cheap to pickle.

    A `Term` is a word (`dog`, `Dogs`, `hot dog`, `dog#n`) or a sense (`dog.n.01`, `dog#n#1`, `n02084071`,
    `02084071-n`, `dog%1:05:00::`, an NLTK synset). A `Batch` is a list, array or column of terms. Every method takes
    the keywords in `Options`. An undefined score is NaN.
    """

    __slots__ = ("_by_keywords", "_languages", "_network", "_prepare", "_reopen")

    def __init__(
        self,
        network: Callable[[], Network],
        languages: Mapping[str, Vocabulary],
        reopen: _Reopen,
    ) -> None:
        """`network` is called at each use, not before. `reopen` is the call that a pickle stands for."""
        super().__init__()
        self._network = network
        self._languages = languages
        self._reopen = reopen
        self._prepare = lru_cache(_PLANS_KEPT)(self._make_plan)
        self._by_keywords: dict[object, Plan] = {}

    @lists_options
    def similarity(self, a: Term, b: Term, measure: MeasureName | None = None, **options: Unpack[Options]) -> float:
        """How close two terms are in meaning.

        Args:
            a, b: Words (`dog`, `hot dogs`, `dog#n`) or senses (`dog.n.01`, `n02084071`, an NLTK synset).
            measure: By default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            The score, or NaN where the measure is undefined, as `wup` is for a noun and a verb.

        Raises:
            UnknownTerm: If the lexicon lacks a term.

        >>> round(wordkin.similarity("dog.n.01", "cat.n.01", measure="wup"), 3)
        0.857
        """
        return self._plan(measure, options).similarity(a, b)

    @lists_options
    def pairs(
        self, left: Batch | Term, right: Batch | Term, measure: MeasureName | None = None, **options: Unpack[Options]
    ) -> NDArray[np.float64]:
        """The score of each term on the left with its partner on the right.

        Args:
            left, right: Lists, arrays or columns of words or senses, of one length. Either may be a lone term.
            measure: By default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            One score a pair. Unknown terms give NaN, and one `UnknownTermWarning`.

        >>> wordkin.pairs(["car", "dog"], ["automobile", "quickly"], measure="path")
        array([ 1., nan])
        """
        return self._plan(measure, options).pairs(left, right)

    @lists_options
    def matrix(
        self,
        rows: Batch,
        cols: Batch | None = None,
        measure: MeasureName | None = None,
        *,
        distance: bool = False,
        fill: float | None = None,
        condensed: bool = False,
        **options: Unpack[Options],
    ) -> NDArray[np.float32]:
        """The score of every row with every column.

        Args:
            rows: A list, array or column of words or senses.
            cols: Another; by default the rows again.
            measure: By default `similar`, or `lin` on a lexicon without definitions.
            distance: Give 1 - score or, for an unbounded measure, the largest score minus it. Within one list the
                result is symmetric with a zero diagonal. Undefined cells are then refused unless there is a `fill`.
            fill: The value of undefined cells, in place of NaN.
            condensed: Give the distances within one list as the vector that SciPy takes.

        Returns:
            Rows x columns. Unknown terms give NaN, and one `UnknownTermWarning`.

        >>> wordkin.matrix(["dog", "cat"], measure="path")
        array([[1. , 0.2],
               [0.2, 1. ]], dtype=float32)
        """
        return matrices.dense(matrices.Axes(self._plan(measure, options), rows, cols), distance, fill, condensed)

    @lists_options
    def matrix_blocks(
        self,
        rows: Batch,
        cols: Batch | None = None,
        measure: MeasureName | None = None,
        *,
        distance: bool = False,
        fill: float | None = None,
        **options: Unpack[Options],
    ) -> Iterator[NDArray[np.float32]]:
        """`matrix` a block of rows at a time, for one that does not fit in memory.

        Args:
            rows: A list, array or column of words or senses.
            cols: Another; by default the rows again.
            measure: By default `similar`, or `lin` on a lexicon without definitions.
            distance: Give 1 - score or, for an unbounded measure, the largest score minus it.
            fill: The value of undefined cells, in place of NaN.

        Returns:
            The blocks in order, each some rows x all the columns.
        """
        return matrices.blocks(matrices.Axes(self._plan(measure, options), rows, cols), distance, fill)

    @lists_options
    def sparse_matrix(
        self,
        rows: Batch,
        cols: Batch | None = None,
        measure: MeasureName | None = None,
        *,
        k: int | None = None,
        threshold: float | None = None,
        **options: Unpack[Options],
    ) -> csr_array:
        """The best cells of `matrix`, without ever holding the rest. Give `k`, `threshold` or both.

        Args:
            rows: A list, array or column of words or senses.
            cols: Another; by default the rows again.
            measure: By default `similar`, or `lin` on a lexicon without definitions.
            k: Keep this many in each row. Ties go to the left.
            threshold: Keep those that score at least this.

        Returns:
            A SciPy sparse array of float32, rows x columns.
        """
        return matrices.sparse(matrices.Axes(self._plan(measure, options), rows, cols), k, threshold)

    @overload
    def nearest(  # type: ignore[overload-overlap]  # a string is iterable too
        self,
        term: Term,
        k: int = ...,
        measure: MeasureName | None = ...,
        among: Batch | None = ...,
        *,
        everyday: bool = ...,
        offensive: bool = ...,
        **options: Unpack[Options],
    ) -> Neighbours: ...
    @overload
    def nearest(
        self,
        term: Batch,
        k: int = ...,
        measure: MeasureName | None = ...,
        among: Batch | None = ...,
        *,
        everyday: bool = ...,
        offensive: bool = ...,
        **options: Unpack[Options],
    ) -> list[Neighbours]: ...
    @lists_options
    def nearest(
        self,
        term: Term | Batch,
        k: int = 10,
        measure: MeasureName | None = None,
        among: Batch | None = None,
        *,
        everyday: bool = True,
        offensive: bool = False,
        **options: Unpack[Options],
    ) -> Neighbours | list[Neighbours]:
        """The terms that score best with a query.

        Args:
            term: A word, which is answered with words; a sense, which is answered with senses; or a batch of them.
            k: How many to give.
            measure: By default `similar`, or `lin` on a lexicon without definitions.
            among: The candidates, of which none is left out. By default the lexicon's, without the query's own forms.
            everyday: Offer only everyday words, in the senses by which people know them. False offers every word.
            offensive: Also offer senses that the lexicon marks as slurs or as obscene.

        Returns:
            (term, score), best first; ties go by frequency, then by spelling. For a batch, a list of such lists.

        >>> wordkin.nearest("violin", k=1, measure="lin")
        [('fiddle', 1.0)]
        """
        return nearest(self._plan(measure, options), term, k, among, Audience(everyday, offensive))

    @lists_options
    def explain(self, a: Term, b: Term, measure: MeasureName | None = None, **options: Unpack[Options]) -> Explanation:
        """Why two terms score as they do.

        Args:
            a, b: Words or senses.
            measure: By default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            The score with its senses, subsumer, overlaps and weights. Print it, or read its fields.

        >>> wordkin.explain("dog", "cat", measure="wup").subsumer
        'carnivore.n.01'
        """
        return explanation.explain(self._plan(measure, options), a, b)

    @lists_options
    def senses(self, term: Term, **options: Unpack[Options]) -> list[Sense]:
        """The senses that a term stands for.

        Args:
            term: A word, or a sense in any notation.

        Returns:
            Nouns, verbs, adjectives and adverbs in that order; in each, the word's own senses before its base forms'.

        Raises:
            UnknownTerm: If it has none.

        >>> [sense.name for sense in wordkin.senses("geese")]
        ['goose.n.01', 'fathead.n.01', 'goose.n.03']
        """
        senses = self._pairing(options).left.one(term).senses_of_one()
        return [describe(self.network, sense) for sense in senses]

    @property
    def network(self) -> Network:
        """The arrays underneath. Their layout is not part of the public interface."""
        return self._network()

    @property
    def default_measure(self) -> MeasureName:
        """`similar`, or `lin` if the lexicon has no definitions."""
        return "similar" if self.network.has_glosses else "lin"

    @property
    def has_embedding(self) -> bool:
        """Whether it was loaded with one."""
        return False

    def __contains__(self, term: object) -> bool:
        """Whether it knows a term, in any of its languages."""
        finders = (Finder(self.network, words) for words in (None, *self._languages.values()))
        return any(not finder.find([term])[1] for finder in finders)

    def __reduce__(self) -> _Reopen:
        return self._reopen

    def __repr__(self) -> str:
        return f"<Lexicon {self.network.title}: {len(self.network):,} synsets>"

    def _with_words(self, rows: Sequence[Sequence[str]], reopen: _Reopen) -> Lexicon:
        """With the user's own words, in all its languages."""
        from wordkin.network.additions import AddedWord, with_words

        finders = [Finder(self.network, words) for words in (None, *self._languages.values())]
        if (network := with_words(self.network, finders, [AddedWord(*row) for row in rows])) is self.network:
            return self
        languages = {language: with_added_words(network, words) for language, words in self._languages.items()}
        return Lexicon(lambda: network, languages, reopen)

    def _plan(self, measure: str | None, keywords: Mapping[str, Any]) -> Plan:
        """Checking options takes longer than scoring a pair, so a repeated call goes by its keywords alone."""
        key = (measure, *keywords.items())
        try:
            return self._by_keywords[key]
        except (KeyError, TypeError):
            pass
        request = check(measure, keywords)
        plan = self._prepare(request)
        if len(self._by_keywords) >= _PLANS_KEPT:
            self._by_keywords.clear()
        if not request.reads_files:
            with suppress(TypeError):  # a list cannot be a key
                self._by_keywords[key] = plan
        return plan

    def _make_plan(self, request: Request) -> Plan:
        measure = ALL_MEASURES[request.measure or self.default_measure]
        left, right = self._finders(request)
        return Plan(request, measure.scorer(self.network, request.settings, request.rule), left, right, measure)

    def _finders(self, request: Request) -> tuple[Finder, Finder]:
        left = self._finder(request, 0)
        return left, left if request.languages[0] == request.languages[1] else self._finder(request, 1)

    def _finder(self, request: Request, side: int) -> Finder:
        language = request.languages[side]
        own = ENGLISH if self.network.english else ()
        if language is not None and language not in self._languages and language not in own:
            language = same_language(language, [*own[:1], *filter(None, self._languages)])
        words = self._languages.get(language or "")
        return Finder(self.network, words, request.pos, request.exact, request.settings.convention)
