"""Brain images of several participants for one list of words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.brain.distances import holds_distances, refuse_distances
from wordkin.brain.participant import FEWEST_VOXELS, Grid, Participant, checked_participant, rearranged, taken
from wordkin.brain.words import merged_words
from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold, fold_all

_MOST_SLOTS_A_TRIAL = 4


@dataclass(frozen=True, eq=False)
class Recordings:
    """Several participants' images of some words. Make one with `load_recordings`, `from_arrays` or `from_trials`.

    Attributes:
        words: In the order of every participant's images.
        participants: By name.
        categories: One for each word, if they are known.
        files: Those that they were read from.
    """

    words: list[str]
    participants: dict[str, Participant]
    categories: list[str] | None = None
    files: tuple[Path, ...] = field(default=(), repr=False)

    @classmethod
    def from_arrays(
        cls, words: Sequence[str], arrays: dict[str, np.ndarray], categories: Sequence[str] | None = None
    ) -> Recordings:
        """From one array a participant.

        Args:
            words: In the order of the images.
            arrays: By the participant's name: words x voxels, or presentations x words x voxels. An image that is
                all NaN is a missing trial.
            categories: One for each word.
        """
        words = [str(word).strip() for word in words]
        for name, array in arrays.items():
            if holds_distances(np.asarray(array)):
                refuse_distances(name)
        if not all(words):
            raise WordkinError(f"image {words.index('') + 1:,} of {some(arrays)} has no word")
        if repeated := [word for word, times in Counter(fold_all(words)).items() if times > 1]:
            raise WordkinError(f"duplicate words in the recordings of {some(arrays)}: {some(repeated)}")
        if categories is not None and len(categories) != len(words):
            raise WordkinError(f"there are {len(categories):,} categories for {len(words):,} words")
        people = {name: checked_participant(name, np.asarray(array), len(words)) for name, array in arrays.items()}
        whole = cls(words, people, None if categories is None else list(map(str, categories)))
        for name, trials in whole.gaps.items():
            warn(gap_text(people[name], trials))
        return whole._with_participants(people)

    @classmethod
    def from_trials(
        cls,
        name: str,
        labels: Sequence[str],
        trials: np.ndarray,
        presentations: Sequence[object] | None = None,
        categories: Sequence[str] | None = None,
    ) -> Recordings:
        """From one participant's trials, in any order.

        Args:
            name: The participant's.
            labels: The word of each trial.
            trials: Trials x voxels.
            presentations: The run of each trial. By default a word's trials count in their order.
            categories: The category of each trial.
        """
        if len(labels) != len(trials) or not len(labels):
            raise WordkinError(f"{name} has {len(trials):,} images and {len(labels):,} labels")
        if holds_distances(trials):
            refuse_distances(name)
        rows: dict[str, list[int]] = {}
        for row, label in enumerate(labels):
            rows.setdefault(fold(label), []).append(row)
        if "" in rows:
            raise WordkinError(f"image {rows[''][0] + 1:,} of {name} has no word")
        order = _slots(list(rows.values()), presentations)
        if order.size > _MOST_SLOTS_A_TRIAL * len(labels):
            most = max(rows, key=lambda word: len(rows[word]))
            raise WordkinError(
                f"{name} has {len(order):,} trials of {most!r}, far more than of most words: remove some"
            )
        first = [its[0] for its in rows.values()]
        by_word = None if categories is None else [categories[row] for row in first]
        return cls.from_arrays([labels[row] for row in first], {name: taken(np.asarray(trials), order)}, by_word)

    @property
    def gaps(self) -> dict[str, dict[str, int]]:
        """By participant, the words that have another number of trials than most, and that number."""
        found = {}
        for name, person in self.participants.items():
            trials = person.recorded.sum(axis=0)
            found[name] = {self.words[row]: int(trials[row]) for row in np.flatnonzero(trials != person.usual_trials)}
        return {name: trials for name, trials in found.items() if trials}

    @property
    def regions(self) -> list[str]:
        """The names of the regions in which some participant has at least three usable voxels."""
        people = self.participants.values()
        sizes = [Counter(each.regions[each.usable].tolist()) for each in people if each.regions is not None]
        return sorted({name for each in sizes for name, size in each.items() if name and size >= FEWEST_VOXELS})

    def within(self, *regions: str) -> Recordings:
        """With only the voxels of some regions, and only the participants who have at least three there.

        Args:
            regions: Names in `regions`.
        """
        if (unknown := sorted({*regions} - {*self.regions})) or not regions:
            raise WordkinError(
                f"there is no region {some(unknown)}; the recordings have {some(self.regions) or 'none'}"
            )
        people = [
            replace(person, usable=person.usable & np.isin(person.regions, regions), regions=None)
            for person in self.participants.values()
            if person.regions is not None
        ]
        return self._with_participants({each.name: each for each in people if each.usable.sum() >= FEWEST_VOXELS})

    def participant(self, name: str | None = None) -> Participant:
        """One participant.

        Args:
            name: Not needed if there is only one.
        """
        if name is None and len(self.participants) == 1:
            return next(iter(self.participants.values()))
        if name not in self.participants:
            problem = "name one participant" if name is None else f"there is no participant {name!r}"
            raise WordkinError(f"{problem}; the recordings have {some(self.participants, 12)}")
        return self.participants[name]

    def index(self, word: str) -> int:
        """The position of a word in `words`.

        Args:
            word: In any letter case.
        """
        if fold(word) not in (known := fold_all(self.words)):
            raise WordkinError(f"{word!r} is not among the recorded words")
        return known.index(fold(word))

    def with_grid(self, name: str, grid: Grid) -> Recordings:
        """With one participant's voxels placed.

        Args:
            name: The participant's.
            grid: A place for each voxel.
        """
        if len(grid.indices) != (voxels := len(self.participants[name].usable)):
            raise WordkinError(f"{name} has {voxels:,} voxels, and coordinates for {len(grid.indices):,}")
        return with_details(self, name, grid=grid)

    def joined(self, other: Recordings) -> Recordings:
        """With more participants.

        Args:
            other: Of the same words, in any order. Either may lack a few.
        """
        words, categories, places = merged_words(self, other)
        people = {
            name: rearranged(person, rows)
            for part, rows in zip((self, other), places, strict=True)
            for name, person in part.participants.items()
        }
        return Recordings(words, people, categories, self.files + other.files)

    def _with_participants(self, people: dict[str, Participant]) -> Recordings:
        """Without any word that none of them has."""
        rows = np.unique(np.concatenate([person.seen for person in people.values()] or [np.arange(len(self.words))]))
        return replace(
            self,
            words=[self.words[row] for row in rows],
            participants={name: rearranged(person, rows) for name, person in people.items()},
            categories=self.categories and [self.categories[row] for row in rows],
        )


def with_details(recordings: Recordings, name: str, **details: Any) -> Recordings:
    """With some fields of one participant replaced."""
    changed = replace(recordings.participants[name], **details)
    return replace(recordings, participants=recordings.participants | {name: changed})


def gap_text(person: Participant, trials: Mapping[str, int]) -> str:
    lacking = [word for word, count in trials.items() if not count]
    odd = [f"{word} x {count}" for word, count in trials.items() if count]
    parts = [
        f"has no image of {some(lacking)}, and is tested on the other words" * bool(lacking),
        f"has {person.usual_trials} trial(s) of most words but {some(odd)}, whose own are averaged" * bool(odd),
    ]
    return f"{person.name} {'; it '.join(filter(None, parts))}"


def _slots(trials: list[list[int]], runs: Sequence[object] | None) -> np.ndarray:
    """Presentations x words: the row of each trial, or -1. A dropped trial leaves its own run empty."""
    slots = np.full((max(map(len, trials)), len(trials)), -1)
    names = [""] * sum(map(len, trials)) if runs is None else list(map(str, runs))
    distinct = sorted({*names})
    once_a_run = len(distinct) == len(slots) and all(len({names[row] for row in rows}) == len(rows) for rows in trials)
    for word, rows in enumerate(trials):
        for turn, row in enumerate(sorted(rows, key=names.__getitem__)):
            slots[distinct.index(names[row]) if once_a_run else turn, word] = row
    return slots
