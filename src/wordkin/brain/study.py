"""Runs the held-out test on all participants, each on the words that they saw."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from wordkin.brain.model.folds import Designs, Images, word_pairs
from wordkin.brain.model.holdout import CategoriesOut, Member, TwoWordsOut
from wordkin.brain.model.stacking import Evidence
from wordkin.brain.participant import Participant, VoxelCount
from wordkin.brain.recordings import Recordings
from wordkin.brain.spaces.choice import Features, checked
from wordkin.brain.words import FEWEST_TRAINING_WORDS, check_word_count, rows_of
from wordkin.errors import WordkinError, some
from wordkin.runtime.parallel import in_chunks, thread_count

HoldOut = Literal["pairs", "categories"]
HOLD_OUTS = get_args(HoldOut)
FEWEST_CATEGORIES = 4
MOST_CATEGORIES = 100

_MOST_WORDS_IN_A_SHORT_SHUFFLE = 130


@dataclass(frozen=True)
class Method:
    """What is tested, and how. The whole brain and each region share one."""

    spaces: dict[str, Features]
    model: str
    voxels: VoxelCount
    hold_out: str
    threads: int | None
    _designs: dict[tuple[str, ...], list[Designs]] = field(default_factory=dict)

    def values(self, words: list[str]) -> list[np.ndarray]:
        return [checked(name, each.values[rows_of(words, each.words, name)]) for name, each in self.spaces.items()]

    def designs(self, words: list[str]) -> list[Designs]:
        if (key := tuple(words)) not in self._designs:
            self._designs[key] = each_of(lambda each: Designs(each, self.model), self.values(words), self.threads)
        return self._designs[key]


class Cohort(NamedTuple):
    """Participants who saw the same words."""

    rows: list[int]  # among the participants
    words: np.ndarray  # among the words
    folds: np.ndarray  # among the pairs
    test: TwoWordsOut | CategoriesOut


class Study:
    def __init__(self, recordings: Recordings, method: Method, quietly: bool = False) -> None:
        self.recordings = recordings
        self.method = method
        self._by_voxel: dict[tuple[str, str], np.ndarray] = {}
        people = list(recordings.participants.values())
        for person in people:
            check_word_count(len(person.seen), f"the test of {person.name}")
            _check_hold_out(method.hold_out, recordings, person)
        # Threads take whole shuffles that are short enough for Ctrl-C to get a turn, and else parts of the folds.
        short = len(recordings.words) <= _MOST_WORDS_IN_A_SHORT_SHUFFLE
        self.threads_for_shuffles = method.threads if short else 1
        self._threads_for_folds = 1 if short else method.threads
        counts = [(person, person.voxels_to_choose(method.voxels, quietly)) for person in people]
        members = each_of(_member, counts, method.threads, " participants")
        self.members: dict[str, Member] = dict(zip(recordings.participants, members, strict=True))
        alike: dict[bytes, list[int]] = {}
        for row, person in enumerate(people):
            alike.setdefault(person.seen.tobytes(), []).append(row)
        self._cohorts = [self._cohort(rows, [members[row] for row in rows]) for rows in alike.values()]

    def _cohort(self, rows: list[int], members: list[Member]) -> Cohort:
        seen = members[0].person.seen
        words = [self.recordings.words[row] for row in seen]
        folds = np.flatnonzero(np.isin(word_pairs(len(self.recordings.words)), seen).all(axis=1))
        if self.method.hold_out == "pairs":
            return Cohort(rows, seen, folds, TwoWordsOut(self.method.designs(words), members, self._threads_for_folds))
        categories = np.array(self.recordings.categories)[seen]
        return Cohort(
            rows, seen, folds, CategoriesOut(self.method.values(words), members, categories, self.method.model)
        )

    def cohort_of(self, participant: str) -> Cohort:
        row = list(self.members).index(participant)
        return next(cohort for cohort in self._cohorts if row in cohort.rows)

    def by_voxel(self, space: str, participant: str) -> np.ndarray:
        """For every voxel, its accuracy and its held-out correlation."""
        if (space, participant) not in self._by_voxel:
            cohort = self.cohort_of(participant)
            member = self.members[participant]
            right, product, predicted, observed = cohort.test.voxel_sums(member, list(self.method.spaces).index(space))
            correlation = product / np.where(product != 0, np.sqrt(predicted) * np.sqrt(observed), 1)
            self._by_voxel[space, participant] = member.person.spread(
                np.array([right / len(cohort.folds), correlation])
            )
        return self._by_voxel[space, participant].copy()

    def run(self, order: np.ndarray, stacked: int) -> tuple[np.ndarray, Evidence]:
        """Spaces x participants x pairs of margins, and the evidence on the first `stacked` spaces.

        The features of word `order[i]` stand for everyone's image i.
        """
        margins = np.full((len(self.method.spaces), len(self.members), len(word_pairs(len(order)))), np.nan)
        evidence = Evidence.empty(stacked, margins.shape[2])
        for cohort in self._cohorts:
            own_margins, own_evidence = cohort.test.run(_restricted(order, cohort.words), stacked)
            margins[:, np.array(cohort.rows)[:, None], cohort.folds] = own_margins
            evidence.add(own_evidence, cohort.folds)
        return margins, evidence


def each_of(work: Callable[[Any], Any], items: Sequence[Any], threads: int | None, unit: str = "") -> list[Any]:
    """`map` over threads. The matrices are small, so the BLAS library's own threads would only get in the way."""
    if not items:
        return []
    return in_chunks(lambda part: work(items[part.start]), len(items), 1, thread_count(threads), unit, blas=True)


def _member(chosen: tuple[Participant, int | None]) -> Member:
    person, count = chosen
    return Member(person, count, Images.of(person.data, count))


def _restricted(order: np.ndarray, words: np.ndarray) -> np.ndarray:
    """A shuffle of only some words, as like `order` as can be: one that leads to a lacking word goes on from there."""
    targets = order[words]
    while (lacking := ~np.isin(targets, words)).any():
        targets[lacking] = order[targets[lacking]]
    return np.searchsorted(words, targets)


def _check_hold_out(hold_out: str, recordings: Recordings, person: Participant) -> None:
    if hold_out not in HOLD_OUTS:
        raise WordkinError(f"hold out {' or '.join(HOLD_OUTS)}, not {hold_out!r}")
    if hold_out == "pairs":
        return
    categories = np.array(recordings.categories or [""] * len(recordings.words))[person.seen]
    if lacking := [recordings.words[row] for row in person.seen[categories == ""]]:
        raise WordkinError(
            f"holding out categories needs one for every word (--categories), and {some(lacking)} lack it"
        )
    sizes = np.sort(np.unique(categories, return_counts=True)[1])
    if not FEWEST_CATEGORIES <= len(sizes) <= MOST_CATEGORIES or sizes[:-2].sum() < FEWEST_TRAINING_WORDS:
        raise WordkinError(
            f"holding out categories takes {FEWEST_CATEGORIES} to {MOST_CATEGORIES} of them, with "
            f"{FEWEST_TRAINING_WORDS} words outside any two; {person.name} has {len(sizes):,}, of {sizes.sum():,} words"
        )
