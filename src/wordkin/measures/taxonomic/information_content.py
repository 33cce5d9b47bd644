"""Information content: how much is said by calling something a `dog` and not an `entity`."""

from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.measures.settings import CountFile, Settings
from wordkin.network.arrays import Network
from wordkin.network.counts import is_count_file, read_counts, semcor_frequencies
from wordkin.network.source import VERB
from wordkin.network.taxonomy import VIRTUAL_ROOT, Taxonomy, taxonomy
from wordkin.runtime import ragged


class Information(NamedTuple):
    """By node. Only a convention leaves a count at zero, and only a table of counts leaves a whole realm without."""

    content: np.ndarray  # infinite where the count is zero; NaN where nothing in the realm was counted
    totals: np.ndarray  # the frequency of its root, or the synsets below that if the source is not a corpus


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
            frequency = _frequencies(network, source, smooth)
            content = np.where(frequency == 0, np.inf, -np.log(frequency / tree.largest_in_realm(frequency)))
        totals = np.maximum(tree.largest_in_realm(frequency), 1)
        return {"content": np.where(tree.pos <= VERB, content + 0.0, 0.0), "totals": totals}  # + 0.0 removes -0.0

    with np.errstate(divide="ignore", invalid="ignore"):
        if isinstance(source, CountFile) and not is_count_file(source.path):
            return Information(**build())  # not from the cache, so that its notices come each time
        return Information(**network.derive("information-content", build, source, smooth))


def _seco(tree: Taxonomy, below: np.ndarray) -> np.ndarray:
    """I = 1 - log(synsets at or below) / log(synsets in the realm)"""
    return 1 - np.log(below) / np.log(np.maximum(tree.largest_in_realm(below), 2))


def _sanchez(tree: Taxonomy, below: np.ndarray) -> np.ndarray:
    """I = -log((leaves below / ancestors + 1) / (leaves in the realm + 1))"""
    from_leaf = (below == 1)[ragged.owners_of(tree.run_starts)] & (tree.steps > 0)
    leaves = np.bincount(tree.ancestors[from_leaf], minlength=len(tree.pos))
    return -np.log((leaves / np.diff(tree.run_starts) + 1) / (tree.largest_in_realm(leaves) + 1))


def _frequencies(network: Network, source: str | CountFile, smooth: bool) -> np.ndarray:
    """By node, each including those of its descendants."""
    tree = taxonomy(network)
    is_table = False
    if not isinstance(source, CountFile):
        by_synset = semcor_frequencies(network)
    elif is_table := not is_count_file(source.path):
        from wordkin.network.count_tables import read_count_table

        by_synset = read_count_table(network, source.path)
    else:
        by_synset = read_counts(network, source.path)
    frequency = np.zeros(len(tree.pos))
    frequency[tree.node] = by_synset
    roots = tree.synset == VIRTUAL_ROOT
    frequency[roots] = np.bincount(tree.realm, frequency * (tree.depth == 2))[tree.realm[roots]]
    if not smooth:
        return frequency
    # A file may give a node less than one of its descendants, which would push lin above 1.
    np.maximum.at(frequency, tree.ancestors, frequency[ragged.owners_of(tree.run_starts)])
    if not is_table:
        return frequency + tree.descendant_counts()
    # Ontologies' own tools take counts as they are, so only the terms that lack one are raised.
    least = frequency[frequency > 0].min(initial=1)
    return np.where(tree.largest_in_realm(frequency) > 0, np.maximum(frequency, least), np.nan)
