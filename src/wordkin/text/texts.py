"""Many tokenised texts in one array."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from wordkin.network.arrays import identify
from wordkin.runtime import ragged


class Texts(NamedTuple):
    """Each distinct form has a number. A text's tokens are `numbers[starts[text] : starts[text + 1]]`."""

    starts: np.ndarray
    numbers: np.ndarray
    forms: list[str]  # by number

    @classmethod
    def of(cls, texts: Iterable[list[str]]) -> "Texts":
        tokens: list[str] = []
        starts = [0]
        for text in texts:
            tokens += text
            starts.append(len(tokens))
        known: dict[str, int] = {}
        return cls(np.array(starts, np.int64), identify(tokens, known), list(known))

    @property
    def text(self) -> np.ndarray:
        """For each token, the text that it is in."""
        return ragged.owners_of(self.starts)

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """A mask of the tokens whose form passes the test."""
        return np.array([bool(test(form)) for form in self.forms], bool)[self.numbers]

    def only(self, kept: np.ndarray) -> "Texts":
        """With the tokens of a mask."""
        return Texts(ragged.starts_of(kept)[self.starts], self.numbers[kept], self.forms)

    def without(self, unwanted: Callable[[str], object]) -> "Texts":
        return self.only(~self.where(unwanted))

    def respelt(self, forms: list[str]) -> "Texts":
        """With a new form for each number. Equal ones merge."""
        known: dict[str, int] = {}
        return Texts(self.starts, identify(forms, known)[self.numbers], list(known))

    def renumbered(self) -> "Texts":
        """With only the forms that occur, in the order in which they first do."""
        first_use = np.full(len(self.forms), len(self.numbers))
        np.minimum.at(first_use, self.numbers, np.arange(len(self.numbers)))
        order = np.argsort(first_use)
        used = order[first_use[order] < len(self.numbers)]
        return Texts(self.starts, np.argsort(order)[self.numbers], [self.forms[number] for number in used.tolist()])

    def followed_by(self, other: "Texts") -> "Texts":
        starts = np.append(self.starts[:-1], len(self.numbers) + other.starts)
        numbers = np.append(self.numbers, len(self.forms) + other.numbers)
        forms = self.forms + other.forms
        return Texts(starts, numbers, forms).respelt(forms)

    def merged(self, lengths: list[int]) -> "Texts":
        """With each so many successive texts as one."""
        return Texts(self.starts[ragged.starts_of(lengths)], self.numbers, self.forms)
