"""Runs disambiguation on raw text, tagged text and lists, and turns its decisions into `Choice` objects."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.errors import warn_of_unknown
from wordkin.network.lookup.finder import as_list, is_batch, label, spell
from wordkin.runtime import ragged
from wordkin.runtime.progress import progress
from wordkin.scoring.choice import Choice
from wordkin.scoring.senses import Sense, describe
from wordkin.sentences.disambiguation.lists import Labels, Listed, read_labels
from wordkin.sentences.disambiguation.model import Decision, chances
from wordkin.sentences.disambiguation.passages import PIECE, Passages, Written, pieces
from wordkin.sentences.disambiguation.running import Running
from wordkin.sentences.disambiguation.tagged import Tagged
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.text.stopwords import StopWords

_SENSES_KEPT = 30_000
_RUNNERS_UP = 3
_CLUES = 4
_LEAST_CLUE = 0.2  # against the strongest word, for or against


def usage_of(plan: Plan) -> Usage:
    if "usage" not in plan.prepared:
        plan.prepared["usage"] = Usage(plan.left.network, plan.request.settings.stopwords)
    return plan.prepared["usage"]


class Chooser:
    """Chooses under one set of options: by topics, or else by the measure of `judge`."""

    def __init__(self, plan: Plan, judge: Plan | None, stopwords: StopWords, *, explain: bool) -> None:
        self._plan = plan
        self._blend = plan.blend
        self._judge = judge
        self._explain = explain
        self._stopwords = stopwords
        self._usage = usage_of(plan)
        if "senses" not in plan.prepared:
            plan.prepared["senses"] = lru_cache(_SENSES_KEPT)(partial(describe, plan.left.network))
        self._describe: Callable[[int], Sense] = plan.prepared["senses"]

    def in_texts(self, texts: list[Any]) -> list[list[Choice]]:
        found: list[list[Choice]] = [[] for _ in texts]
        with progress("Choosing", len(texts), " texts") as advance:
            for group in _groups(texts):
                owners, offsets, written = zip(*group, strict=True)
                for owner, choices in zip(owners, self._in_pieces(list(written), offsets), strict=True):
                    found[owner] += choices
                advance(offsets.count(0))
        return found

    def in_stream(self, blocks: Iterable[str]) -> Iterator[tuple[int, str, list[Choice]]]:
        """One text of any length, as (offset, piece, its choices)."""
        offset = 0
        for piece in pieces(blocks):
            yield offset, piece, self._in_pieces([piece], [offset])[0]
            offset += len(piece)

    def in_tokens(self, document: Any) -> list[list[Choice | None]]:
        tagged = Tagged(document)
        passages = tagged.passages(self._plan.left, self._usage, self._stopwords)
        token = passages.token.tolist()
        words = list(map(tagged.words.__getitem__, token))
        starts = tagged.starts[passages.token]
        ends = starts + np.fromiter(map(len, words), np.int64)
        flat: list[Choice | None] = [None] * len(tagged.words)
        for place, choice in zip(
            token, self._choices(partial(self._of_text, passages), words, starts, ends), strict=True
        ):
            flat[place] = choice
        return [flat[first:last] for first, last in pairwise(ragged.starts_of(tagged.lengths).tolist())]

    def in_list(self, given: list[Any]) -> list[Choice | None]:
        labels = read_labels(given, self._plan.left)
        texts = [", ".join(map(label, as_list(each))) if is_batch(each) else label(each) for each in given]
        words = list(map(texts.__getitem__, labels.example.tolist()))
        nowhere = np.zeros(len(words), np.int64)
        choices = self._choices(partial(self._of_list, labels, words), words, nowhere, nowhere)
        placed = list(zip(texts, labels.word.tolist(), strict=True))
        warn_of_unknown([text for text, word in placed if word < 0], "got no sense")
        return [choices[word]._replace(text=text, end=len(text)) if word >= 0 else None for text, word in placed]

    def _in_pieces(self, texts: list[str], offsets: Any) -> list[list[Choice]]:
        own_list = self._stopwords is None and self._plan.left.words.english
        passages, spans = Written(texts, self._plan.left, self._usage, self._stopwords).passages(
            function_words=own_list
        )
        text = passages.text[passages.token]
        starts, ends = (each[passages.token] for each in spans[:2])
        words = [texts[k][a:b] for k, a, b in zip(text.tolist(), starts.tolist(), ends.tolist(), strict=True)]
        offset = np.array(offsets)[text]
        choices = self._choices(partial(self._of_text, passages), words, offset + starts, offset + ends)
        return [choices[first:last] for first, last in pairwise(ragged.starts_by(text, len(texts)).tolist())]

    def _of_text(self, passages: Passages) -> Decision:
        running = Running(self._usage, passages)
        if self._judge:
            return running.by_measure(self._judge)
        if not (self._blend and self._blend.trust):
            return running.by_topics()
        from wordkin.sentences.disambiguation.heard import around_words, heard

        return heard(self._blend, running.by_topics(), around_words(self._blend, passages), "text with an embedding")

    def _of_list(self, labels: Labels, texts: list[str]) -> Decision:
        listed = Listed(self._usage, labels)
        if self._judge:
            return listed.by_measure(self._judge)
        if not (self._blend and self._blend.trust):
            return listed.by_topics()
        from wordkin.sentences.disambiguation.heard import around_labels, heard

        return heard(self._blend, listed.by_topics(), around_labels(self._blend, texts), "list with an embedding")

    def _choices(
        self, decide: Callable[[], Decision], words: list[str], starts: np.ndarray, ends: np.ndarray
    ) -> list[Choice]:
        if not words:
            return []
        decision = decide()
        candidates = decision.candidates
        chance = chances(candidates.word, decision.scores)
        best = ragged.best_of(candidates.word, chance)
        senses = map(self._describe, candidates.sense[best].tolist())
        reasons = zip(*self._reasons(decision, chance, words), strict=True) if self._explain else [repeat(())] * 2
        fields = zip(words, starts.tolist(), ends.tolist(), senses, chance[best].tolist(), *reasons, strict=False)
        return list(map(tuple.__new__, repeat(Choice), fields))  # three times as fast as calling the class

    def _reasons(self, decision: Decision, chance: np.ndarray, words: list[str]) -> Iterator[tuple[tuple, tuple]]:
        """For each word, its runners-up and its clues."""
        senses = decision.candidates.sense.tolist()
        for word, (first, last) in enumerate(pairwise(decision.candidates.starts.tolist())):
            winner, *rivals = (first + np.argsort(-chance[first:last], kind="stable")[: 1 + _RUNNERS_UP]).tolist()
            runners_up = tuple((self._describe(senses[each]), float(chance[each])) for each in rivals)
            yield runners_up, _clues(*decision.support(word, winner, rivals[0]), words) if rivals else ()


def _clues(others: np.ndarray, support: np.ndarray, words: list[str]) -> tuple[str, ...]:
    totals: dict[str, float] = {}
    for other, amount in zip(others.tolist(), support.tolist(), strict=True):
        totals[words[other].lower()] = totals.get(words[other].lower(), 0) + amount
    least = _LEAST_CLUE * max(map(abs, totals.values()), default=0)
    return tuple(word for word in sorted(totals, key=lambda word: -totals[word])[:_CLUES] if totals[word] > least)


def _groups(texts: list[Any]) -> Iterator[list[tuple[int, int, str]]]:
    """(which text, offset in it, piece), in groups of bounded size."""
    group: list[tuple[int, int, str]] = []
    size = 0
    for owner, text in enumerate(texts):
        offset = 0
        for piece in pieces([spell(text)]):
            group.append((owner, offset, piece))
            offset += len(piece)
            size += len(piece) + 1
            if size > PIECE:
                yield group
                group = []
                size = 0
    if group:
        yield group
