"""The public face of a wordnet or taxonomy."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np

from wordkin.batches import matrices
from wordkin.batches.nearest import Neighbours, nearest
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError
from wordkin.measures import MEASURES
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.vocabulary import Vocabulary
from wordkin.network.source import ENGLISH
from wordkin.scoring import explanation
from wordkin.scoring.explanation import Explanation, Sense
from wordkin.scoring.options import Keywords, Options, check
from wordkin.sentences.explanation import TextExplanation

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PLANS_KEPT = 64


class Lexicon:
    """A wordnet or taxonomy, from `wordkin.load`. Immutable, safe across threads and forks, and cheap to pickle.

    A *term* is a word (`dog`, `Dogs`, `hot dog`, `dog#n`) or a sense (`dog.n.01`, `dog#n#1`, `n02084071`,
    `02084071-n`, `dog%1:05:00::`, an NLTK synset). A *batch* is a list, array or column of terms. Every method takes
    the keywords in `Keywords`. An undefined score is NaN.
    """

    __slots__ = ("_by_keywords", "_languages", "_network", "_prepare", "_reopen")

    def __init__(
        self,
        network: Callable[[], Network],
        languages: Mapping[str, Vocabulary],
        reopen: tuple[Callable[..., "Lexicon"], tuple[Any, ...]],
    ) -> None:
        """`network` is called at each use, not before. `reopen` is the call that a pickle stands for."""
        self._network, self._languages, self._reopen = network, languages, reopen
        self._prepare = lru_cache(_PLANS_KEPT)(self._make_plan)
        self._by_keywords: dict[object, Plan] = {}

    def similarity(self, a: Any, b: Any, measure: str | None = None, **options: Unpack[Keywords]) -> float:
        """How close two terms are. An unknown term raises `UnknownTerm`.

        >>> round(wordkin.similarity("dog.n.01", "cat.n.01", measure="wup"), 3)
        0.857
        """
        return self._plan(measure, options).similarity(a, b)

    def pairs(self, left: Any, right: Any, measure: str | None = None, **options: Unpack[Keywords]) -> np.ndarray:
        """The score of each term on the left with its partner on the right: float64, shape (n,).

        Here and in the other batch forms, unknown terms give NaN and one `UnknownTermWarning`.

        >>> wordkin.pairs(["car", "dog"], ["automobile", "quickly"], measure="path")
        array([ 1., nan])
        """
        return self._plan(measure, options).pairs(left, right)

    def matrix(
        self,
        rows: Any,
        cols: Any = None,
        measure: str | None = None,
        *,
        distance: bool = False,
        fill: float | None = None,
        condensed: bool = False,
        **options: Unpack[Keywords],
    ) -> np.ndarray:
        """Every row with every column, or with every row: float32, shape (rows, columns).

        `distance` gives 1 - score (for an unbounded measure, the largest score minus it) with a zero diagonal, and
        refuses undefined cells unless `fill` gives their value. `condensed` gives SciPy's vector form of distances.

        >>> wordkin.matrix(["dog", "cat"], measure="path")
        array([[1. , 0.2],
               [0.2, 1. ]], dtype=float32)
        """
        return matrices.dense(matrices.Axes(self._plan(measure, options), rows, cols), distance, fill, condensed)

    def matrix_blocks(
        self,
        rows: Any,
        cols: Any = None,
        measure: str | None = None,
        *,
        distance: bool = False,
        fill: float | None = None,
        **options: Unpack[Keywords],
    ) -> Iterator[np.ndarray]:
        """The rows of `matrix`, in order, a block at a time."""
        return matrices.blocks(matrices.Axes(self._plan(measure, options), rows, cols), distance, fill)

    def sparse_matrix(
        self,
        rows: Any,
        cols: Any = None,
        measure: str | None = None,
        *,
        k: int | None = None,
        threshold: float | None = None,
        **options: Unpack[Keywords],
    ) -> "csr_array":
        """The `k` best cells in each row of `matrix`, those from `threshold` up, or both. Ties go to the left."""
        return matrices.sparse(matrices.Axes(self._plan(measure, options), rows, cols), k, threshold)

    @overload
    def nearest(
        self, term: str, k: int = ..., measure: str | None = ..., among: Any = ..., **options: Unpack[Keywords]
    ) -> Neighbours: ...
    @overload
    def nearest(
        self,
        term: Iterable[Any],
        k: int = ...,
        measure: str | None = ...,
        among: Any = ...,
        **options: Unpack[Keywords],
    ) -> list[Neighbours]: ...
    def nearest(
        self, term: Any, k: int = 10, measure: str | None = None, among: Any = None, **options: Unpack[Keywords]
    ) -> Neighbours | list[Neighbours]:
        """The `k` best (term, score) in the lexicon or in `among`, without the query. A batch gives a list of these.

        A word is answered with words and a sense with senses. Ties go by frequency, then by spelling.

        >>> wordkin.nearest("violin", k=1, measure="lin")
        [('fiddle', 1.0)]
        """
        return nearest(self._plan(measure, options), term, k, among)

    def explain(self, a: Any, b: Any, measure: str | None = None, **options: Unpack[Keywords]) -> Explanation:
        """The score with what made it: senses, subsumer, overlaps, weights.

        >>> wordkin.explain("dog", "cat", measure="wup").subsumer
        'carnivore.n.01'
        """
        return explanation.explain(self._plan(measure, options), a, b)

    @overload
    def text_similarity(self, a: str, b: str, measure: str | None = ..., **options: Unpack[Keywords]) -> float: ...
    @overload
    def text_similarity(
        self, a: Iterable[Any], b: Iterable[Any], measure: str | None = ..., **options: Unpack[Keywords]
    ) -> np.ndarray: ...
    def text_similarity(self, a: Any, b: Any, measure: str | None = None, **options: Unpack[Keywords]) -> Any:
        """How alike two phrases or sentences are, from 0 to 1. Two batches give float64, shape (n,).

        >>> wordkin.text_similarity("two geese", "2 goose")
        1.0
        """
        from wordkin.sentences.alignment import text_similarity

        return text_similarity(self._plan(measure, options), a, b)

    def explain_text(self, a: str, b: str, measure: str | None = None, **options: Unpack[Keywords]) -> TextExplanation:
        """The score of two texts, with each word's weight and its best match in the other text.

        >>> wordkin.explain_text("hot dogs", "a frankfurter").left[0].match
        'frankfurter'
        """
        from wordkin.sentences.alignment import explain_text

        return explain_text(self._plan(measure, options), a, b)

    def senses(self, term: Any, **options: Unpack[Keywords]) -> list[Sense]:
        """The senses that a term stands for.

        >>> [sense.name for sense in wordkin.senses("geese")]
        ['goose.n.01', 'fathead.n.01', 'goose.n.03']
        """
        senses = self._finder(check(None, options), 0).one(term).senses()[1]
        return [explanation.describe(self.network, sense) for sense in senses]

    @property
    def network(self) -> Network:
        """The arrays underneath. Their layout is not part of the public interface."""
        return self._network()

    @property
    def default_measure(self) -> str:
        return "similar" if self.network.has_glosses else "lin"

    def __contains__(self, term: object) -> bool:
        finders = (Finder(self.network, words) for words in (None, *self._languages.values()))
        return any(not finder.find([term])[1] for finder in finders)

    def __reduce__(self) -> tuple[Callable[..., "Lexicon"], tuple[Any, ...]]:
        return self._reopen

    def __repr__(self) -> str:
        return f"<Lexicon {self.network.title}: {len(self.network):,} synsets>"

    def _plan(self, measure: str | None, keywords: Mapping[str, Any]) -> Plan:
        """Checking options takes longer than scoring a pair, so a repeated call goes by its keywords alone."""
        key = (measure, *keywords.items())
        try:
            return self._by_keywords[key]
        except (KeyError, TypeError):
            pass
        options = check(measure, keywords)
        plan = self._prepare(options)
        if len(self._by_keywords) >= _PLANS_KEPT:
            self._by_keywords.clear()
        if not options.reads_files:
            with suppress(TypeError):  # a list cannot be a key
                self._by_keywords[key] = plan
        return plan

    def _make_plan(self, options: Options) -> Plan:
        measure = MEASURES[options.measure or self.default_measure]
        left = self._finder(options, 0)
        right = left if options.languages[0] == options.languages[1] else self._finder(options, 1)
        return Plan(measure, options, measure.scorer(self.network, options.settings, options.rule), left, right)

    def _finder(self, options: Options, side: int) -> Finder:
        language = options.languages[side]
        own = ENGLISH if self.network.english else ()
        if language is not None and language not in self._languages and language not in own:
            loaded = ", ".join([*own[:1], *filter(None, self._languages)]) or "the lexicon's own"
            raise WordkinError(
                f"language {language!r} is not loaded (only {loaded}); give its .tab file to load or --lexicon"
            )
        words = self._languages.get(language or "")
        return Finder(self.network, words, options.pos, options.exact, options.settings.convention)
