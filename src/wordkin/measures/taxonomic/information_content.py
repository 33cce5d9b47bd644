"""Information content: how much is said by calling something a `dog` and not an `entity`."""

from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.measures.settings import CountFile, Settings
from wordkin.network.arrays import Network
from wordkin.network.counts import read_counts, semcor_frequencies
from wordkin.network.source import VERB
from wordkin.network.taxonomy import Taxonomy, taxonomy
from wordkin.runtime import ragged


class Information(NamedTuple):
    content: np.ndarray  # by node; infinite where a count is zero, which only a convention leaves unsmoothed
    totals: np.ndarray  # by part of speech: the root's frequency, or its synsets if the source is not a corpus


def information(network: Network, settings: Settings, default: str = "seco") -> Information:
    """From the source that the settings ask for, or else the measure's `default`."""
    asked = settings.ic or settings.convention.information_source
    source = asked or default
    if asked == "semcor" and not network.has_counts:
        raise WordkinError(f"{network.title} has no SemCor counts; choose ic='seco', 'sanchez' or a count file")
    tree = taxonomy(network)
    smooth = settings.convention.smooths_counts

    def build() -> dict[str, np.ndarray]:
        if source in ("seco", "sanchez"):
            frequency = tree.descendant_counts()
            content = (_seco if source == "seco" else _sanchez)(tree, frequency)
        else:
            counted = (
                read_counts(network, source.path) if isinstance(source, CountFile) else semcor_frequencies(network)
            )
            frequency = _frequencies(tree, counted, smooth)
            content = np.where(frequency > 0, -np.log(frequency / tree.largest_in_pos(frequency)), np.inf)
        totals = np.array([frequency[tree.pos == pos].max(initial=1) for pos in range(4)], float)
        return {"content": np.where(tree.pos <= VERB, content + 0.0, 0.0), "totals": totals}  # + 0.0 removes -0.0

    with np.errstate(divide="ignore", invalid="ignore"):
        return Information(**network.derive("information-content", build, source, smooth))


def _seco(tree: Taxonomy, below: np.ndarray) -> np.ndarray:
    """I = 1 - log(synsets at or below) / log(synsets in the part of speech)"""
    return 1 - np.log(below) / np.log(np.maximum(tree.largest_in_pos(below), 2))


def _sanchez(tree: Taxonomy, below: np.ndarray) -> np.ndarray:
    """I = -log((leaves below / ancestors + 1) / (leaves in the part of speech + 1))"""
    from_leaf = (below == 1)[ragged.owners_of(tree.run_starts)] & (tree.steps > 0)
    leaves = np.bincount(tree.ancestors[from_leaf], minlength=len(tree.pos))
    return -np.log((leaves / np.diff(tree.run_starts) + 1) / (tree.largest_in_pos(leaves) + 1))


def _frequencies(tree: Taxonomy, by_synset: np.ndarray, smooth: bool) -> np.ndarray:
    """By node, from frequencies that already include those of the descendants."""
    frequency = np.zeros(len(tree.pos))
    frequency[tree.node] = by_synset
    for root in np.flatnonzero(tree.synset < 0):
        frequency[root] = frequency[(tree.pos == tree.pos[root]) & (tree.depth == 2)].sum()
    if smooth:
        # A file may give a node less than one of its descendants, which would push lin above 1.
        np.maximum.at(frequency, tree.ancestors, frequency[ragged.owners_of(tree.run_starts)])
        frequency += tree.descendant_counts()
    return frequency
