"""The methods of a `Lexicon` that take phrases and running text. Their modules load on first use."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from wordkin.batches import matrices
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import as_list, is_batch, spell
from wordkin.scoring.choice import Choice
from wordkin.scoring.match_explanation import MatchExplanation
from wordkin.scoring.options import Options, check, lists_options
from wordkin.sentences.explanation import TextExplanation
from wordkin.types import Batch, MeasureName, Term

if TYPE_CHECKING:
    from wordkin.scoring.chooser import Chooser

Matches = list[tuple[Term, float]]


class TextMethods(ABC):
    __slots__ = ()

    @overload
    def text_similarity(  # type: ignore[overload-overlap]
        self, a: str, b: str, measure: MeasureName | None = ..., **options: Unpack[Options]
    ) -> float: ...
    @overload
    def text_similarity(
        self, a: Batch, b: Batch, measure: MeasureName | None = ..., **options: Unpack[Options]
    ) -> NDArray[np.float64]: ...
    @lists_options
    def text_similarity(
        self, a: str | Batch, b: str | Batch, measure: MeasureName | None = None, **options: Unpack[Options]
    ) -> float | NDArray[np.float64]:
        """How alike two phrases or sentences are. Each word takes its best match, and rare words count most.

        Args:
            a, b: Two texts, or two batches of texts of one length.
            measure: Scores the words; by default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            A score from 0 to 1, or one for each pair. An empty text gives NaN.

        >>> wordkin.text_similarity("two geese", "2 goose")
        1.0
        """
        from wordkin.sentences.alignment import text_similarity

        return text_similarity(self._plan(measure, options), a, b)

    @lists_options
    def text_matrix(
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
        """`text_similarity` of every row with every column.

        Args:
            rows: A list, array or column of phrases or sentences.
            cols: Another; by default the rows again.
            measure: Scores the words; by default `similar`, or `lin` on a lexicon without definitions.
            distance: Give 1 - score. Empty texts are then refused unless there is a `fill`.
            fill: The value of an empty text's cells, in place of NaN.
            condensed: Give the distances within one list as the vector that SciPy takes.

        Returns:
            Rows x columns, from 0 to 1.

        >>> wordkin.text_matrix(["two geese", "Zorblax"], ["2 goose"]).tolist()
        [[1.0], [0.0]]
        """
        from wordkin.sentences.matrix import TextAxes

        return matrices.dense(TextAxes(self._plan(measure, options), rows, cols), distance, fill, condensed)

    @lists_options
    def explain_text(
        self, a: str, b: str, measure: MeasureName | None = None, **options: Unpack[Options]
    ) -> TextExplanation:
        """Why two texts score as they do.

        Args:
            a, b: Phrases or sentences.
            measure: Scores the words; by default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            The score, with each word's weight and its best match in the other text. Print it, or read its fields.

        >>> wordkin.explain_text("hot dogs", "a frankfurter").left[0].match
        'frankfurter'
        """
        from wordkin.sentences.alignment import explain_text

        return explain_text(self._plan(measure, options), a, b)

    @overload
    def match(  # type: ignore[overload-overlap]
        self, items: Term, labels: Batch, k: int = ..., threshold: float | None = ..., **options: Unpack[Options]
    ) -> Matches: ...
    @overload
    def match(
        self, items: Batch, labels: Batch, k: int = ..., threshold: float | None = ..., **options: Unpack[Options]
    ) -> list[Matches]: ...
    @lists_options
    def match(
        self, items: Term | Batch, labels: Batch, k: int = 1, threshold: float | None = None, **options: Unpack[Options]
    ) -> Matches | list[Matches]:
        """The labels that fit each item best, by topic and by what kind of thing the item is.

        Args:
            items: A batch of words, phrases, sentences or senses; or one of them.
            labels: A batch of the same.
            k: The most labels to give for an item.
            threshold: The least score to give, from 0 to 1.

        Returns:
            For each item, (label, score) with the best first, and nothing if no label fits. For a lone item, its list.

        >>> [best for [(best, score)] in wordkin.match(["poodle", "red lorries"], ["animal", "vehicle", "food"])]
        ['animal', 'vehicle']
        """
        from wordkin.scoring.matches import match

        found = match(self._topic_plan(options).for_texts, as_list(items), as_list(labels), k, threshold)
        return found if is_batch(items) else found[0]

    @lists_options
    def explain_match(self, item: Term, label: Term, **options: Unpack[Options]) -> MatchExplanation:
        """Why an item scores as it does with a label in `match`.

        Args:
            item, label: Words, phrases, sentences or senses.

        Returns:
            The score with its parts, the senses that were chosen, and any misspelling. Print it, or read its fields.

        >>> wordkin.explain_match("bananna", "fruit").notes
        ["Read 'bananna' as 'banana'."]
        """
        from wordkin.scoring.matches import explain_match

        return explain_match(self._topic_plan(options).for_texts, item, label)

    @overload
    def disambiguate(  # type: ignore[overload-overlap]
        self, text: str, measure: MeasureName | None = ..., *, explain: bool = ..., **options: Unpack[Options]
    ) -> list[Choice]: ...
    @overload
    def disambiguate(
        self, text: Batch, measure: MeasureName | None = ..., *, explain: bool = ..., **options: Unpack[Options]
    ) -> list[list[Choice]]: ...
    @lists_options
    def disambiguate(
        self,
        text: str | Batch,
        measure: MeasureName | None = None,
        *,
        explain: bool = False,
        **options: Unpack[Options],
    ) -> list[Choice] | list[list[Choice]]:
        """The sense, and so the part of speech, of each content word and compound in a text.

        Args:
            text: A text of any length, or a batch of texts, each of which is its own context.
            measure: Scores the context, as in WordNet::SenseRelate. The default, by topics, is better and faster.
            explain: Whether to fill in each choice's `runners_up` and `clues`.

        Returns:
            The choices in order. For a batch, a list of such lists.

        >>> [choice.sense.name for choice in wordkin.disambiguate("The bank lends money.")]
        ['depository_financial_institution.n.01', 'lend.v.02', 'money.n.01']
        """
        text = spell(text) if hasattr(text, "sents") else text  # a spaCy Doc is one text
        found = self._chooser(measure, explain, options).in_texts(as_list(text))
        return found if is_batch(text) else found[0]

    @lists_options
    def disambiguate_tokens(
        self,
        document: Iterable[object],
        measure: MeasureName | None = None,
        *,
        explain: bool = False,
        **options: Unpack[Options],
    ) -> list[list[Choice | None]]:
        """The sense of each content word in a text that has been tagged.

        Args:
            document: Sentences, each a list of (word, lemma, tag) or (word, tag), with Universal or Penn tags; or a
                spaCy `Doc`. A lemma or tag may be None.
            measure: Scores the context, as in WordNet::SenseRelate. The default, by topics, is better and faster.
            explain: Whether to fill in each choice's `runners_up` and `clues`.

        Returns:
            For each sentence, a choice for each token, or None for a function word or an unknown one.

        >>> wordkin.disambiguate_tokens([[("Cranes", "crane", "NNS"), ("can", "can", "MD"), ("wade", "wade", "VB")]])
        [[<Choice 'Cranes' 0:6 crane.n.05 ...>, None, <Choice 'wade' 11:15 wade.v.01 1.00>]]
        """
        return self._chooser(measure, explain, options).in_tokens(document)

    @lists_options
    def disambiguate_list(
        self,
        labels: Iterable[object],
        measure: MeasureName | None = None,
        *,
        explain: bool = False,
        **options: Unpack[Options],
    ) -> list[Choice | None]:
        """The sense of each label in a list, with the other labels as its context. Here `pos` is `"n"` by default.

        Args:
            labels: Words, senses or groups of synonyms, such as `"tench, Tinca tinca"` or `["bass", "basso"]`.
            measure: Scores the context, as in WordNet::SenseRelate. The default, by topics, is better and faster.
            explain: Whether to fill in each choice's `runners_up` and `clues`.

        Returns:
            A choice for each label. Unknown labels give None, and one `UnknownTermWarning`.

        >>> wordkin.disambiguate_list(["crane", "heron", "stork"])[0].sense.name
        'crane.n.05'
        """
        return self._chooser(measure, explain, options | {"pos": options.get("pos") or "n"}).in_list(as_list(labels))

    @lists_options
    def vectors(
        self,
        terms: Term | Batch,
        measure: MeasureName | None = None,
        *,
        texts: bool = False,
        **options: Unpack[Options],
    ) -> NDArray[np.float32]:
        """The topic vectors of words or senses, joined with the embedding's if there is one.

        Args:
            terms: A batch, or one term.
            measure: `embedding` gives the embedding's own vectors alone. `similar` and `related` share theirs.
            texts: Whether to read what is not a term as a phrase or sentence.

        Returns:
            One row of length 1 for each term, or that row for a lone term. Unknown terms give NaN, and one warning.

        >>> dog, puppy, piano = wordkin.vectors(["dog", "puppy", "piano"])
        >>> bool(dog @ puppy > dog @ piano)
        True
        """
        from wordkin.scoring.vectors import vectors

        if measure not in (None, "similar", "related", "embedding"):
            raise WordkinError(f"only similar, related and embedding have vectors to give, not {measure!r}")
        plan = self._plan(measure, options) if measure == "embedding" else self._topic_plan(options)
        if not (is_batch(terms) or texts):
            plan.left.one(terms)
        found = vectors(plan, as_list(terms), texts=texts)
        return found if is_batch(terms) else found[0]

    def _chooser(self, measure: str | None, explain: bool, keywords: Mapping[str, Any]) -> Chooser:
        from wordkin.scoring.chooser import Chooser

        # The stop list says which words to pass over. The topics keep their own, or they would be built anew.
        plan = self._topic_plan({**keywords, "stopwords": None}).for_texts
        judge = self._plan(measure, keywords) if measure else None
        stopwords = keywords.get("stopwords")
        stopwords = None if stopwords is None else check(None, {"stopwords": stopwords}).settings.stopwords
        return Chooser(plan, judge, stopwords, explain=explain)

    def _topic_plan(self, keywords: Mapping[str, Any]) -> Plan:
        """For the jobs that go by topic vectors and need no measure. Links and names alone give a lexicon topics."""
        measure = "related" if self.network.has_glosses else "path"
        return self._plan(measure, {**keywords, "convention": None, "senses": None})

    @property
    @abstractmethod
    def network(self) -> Network:
        """The arrays underneath."""

    @abstractmethod
    def _plan(self, measure: str | None, keywords: Mapping[str, Any]) -> Plan: ...
