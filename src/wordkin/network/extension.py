"""A network with the user's own words, and the ways to give them rows in the tables of its *base*.

Added synsets and senses are numbered after all of the base's, whose tables therefore stay true: see
`Network.extensible`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordkin.network.arrays import Network
from wordkin.network.relations import PARENTS
from wordkin.runtime.cache import frozen
from wordkin.runtime.ragged import Strings


class Additions(NamedTuple):
    # One item a synset.
    names: list[str]
    glosses: list[str]
    like: np.ndarray  # the synset of the base whose part of speech, class and realm it has

    # One item a sense: the first of each new synset in turn, and then those that join a synset.
    words: list[str]
    synset: np.ndarray
    number: np.ndarray
    model: np.ndarray  # the sense of the base that it is as familiar as

    links: list[int]  # as `Source` lists them


class ExtendedNetwork(Network):
    def __init__(self, base: Network, fingerprint: str, more: Additions) -> None:
        rows = {field: base._arrays[field][more.like] for field in ("pos", "satellite", "lexfile", "realm")}
        rows["sense_starts"] = len(base.synset) + 1 + np.arange(len(more.names))
        rows |= {"synset": more.synset, "number": more.number, "count": 0 * more.number}
        texts = {"ids": more.names, "names": more.names, "glosses": more.glosses, "words": more.words}
        texts["keys"] = [""] * len(more.words)
        arrays = base.relations.extended(more.links)
        arrays |= {field: appended(base._arrays[field], new) for field, new in rows.items()}
        arrays |= {field: Strings(base._arrays[field]).extended(new) for field, new in texts.items()}

        self.fingerprint = fingerprint
        self.base = base
        self.model = more.model
        self._derived = {}
        self._open(base._arrays | {field: frozen(array) for field, array in arrays.items()})
        self.title = base.title
        self._joined: dict[int, list[int]] = {}  # by synset, the senses that lie outside its range
        for sense in added_senses(self)[len(more.names) :].tolist():
            self._joined.setdefault(self.synset.item(sense), []).append(sense)

    def senses_of(self, synset: int) -> Sequence[int]:
        return [*super().senses_of(synset), *self._joined.get(synset, ())]


def added_senses(network: Network) -> np.ndarray:
    return np.arange(len(network.base.synset), len(network.synset))


def added_parents(network: Network) -> np.ndarray:
    """For each added synset, its one parent, which comes before it."""
    return network.relations.between_synsets(PARENTS).follow(np.arange(len(network.base), len(network)))[1]


def appended(array: np.ndarray, rows: Any) -> np.ndarray:
    """Of the same type, so that the same kernels serve."""
    return np.concatenate([array, np.asarray(rows, array.dtype)])


def like_models(network: Network, by_sense: np.ndarray) -> np.ndarray:
    """A table of the base, by sense or by reading, in which each added sense has the items of its model."""
    assert isinstance(network, ExtendedNetwork)
    return appended(by_sense, by_sense.reshape(len(network.base.synset), -1)[network.model].ravel())


def with_added_units(network: Network, unit: np.ndarray, units: int) -> np.ndarray:
    """A table of the base from senses to so many `units`, in which each added synset is one more unit."""
    base = network.base
    by_synset = np.append(unit[base.sense_starts[:-1]], units + np.arange(len(network) - len(base)))
    return appended(unit, by_synset[network.synset[added_senses(network)]])
