"""Sparse inner products of items with labels."""

import numpy as np

from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.sentences.matching.phrases import Bag


def _add_products(
    items: Bag, labels: Bag, starts: np.ndarray, place_of: np.ndarray, cells: np.ndarray, values: np.ndarray
) -> int:
    """Returns how many cells it filled. `place_of` is each label's last place among them, and -1 at first."""
    filled = 0
    for k in range(len(items.thing)):
        row = items.phrase[k] * len(place_of)
        for posting in range(starts[items.thing[k]], starts[items.thing[k] + 1]):
            label = labels.phrase[posting]
            if place_of[label] < 0 or cells[place_of[label]] != row + label:
                place_of[label] = filled
                cells[filled] = row + label
                values[filled] = 0.0
                filled += 1
            values[place_of[label]] += items.weight[k] * labels.weight[posting]
    return filled


_ADD_PRODUCTS = Kernel(_add_products)


def _uniform(phrase: np.ndarray, thing: np.ndarray, weight: np.ndarray) -> Bag:
    """So that the kernel is compiled only once."""
    return Bag(phrase.astype(np.int64), thing.astype(np.int64), weight.astype(np.float64))


class Postings:
    """The labels that hold each thing of a bag."""

    def __init__(self, bag: Bag, labels: int, things: int) -> None:
        """The number `things` itself stands for anything else."""
        order = np.argsort(bag.thing, kind="stable")
        self._bag = _uniform(*(column[order] for column in bag))
        self._labels = labels
        self._starts = ragged.starts_by(bag.thing, things + 1)

    def holders(self, thing: np.ndarray) -> np.ndarray:
        return self._starts[thing + 1] - self._starts[thing]

    def products(self, item: np.ndarray, thing: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The inner products that are not zero, as (flat cell, value). The items are in order."""
        most = int(self.holders(thing).sum())
        cells = np.empty(most, np.int64)
        values = np.empty(most)
        bags = _uniform(item, thing, weight), self._bag
        seconds = costs.ARITHMETIC_CELL * (most + len(thing))
        filled = _ADD_PRODUCTS(seconds, *bags, self._starts, np.full(self._labels, -1), cells, values)
        return cells[:filled], values[:filled]
