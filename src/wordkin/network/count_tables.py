"""Frequencies from a table of terms and counts, which is how an ontology's annotations come."""

import re

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.taxonomy import VIRTUAL_ROOT, Taxonomy, taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.files import PathLike
from wordkin.tables import read_table

_COUNT_COLUMN = re.compile(r"count|freq|^n$|annotations|occurrences", re.IGNORECASE)
_OWN_COLUMN = re.compile(r"(?<![a-z])(own|direct)", re.IGNORECASE)
_TOTAL_COLUMN = re.compile(r"cumulative|propagated", re.IGNORECASE)
_LINKS_THAT_SHOW_TOTALS = 20  # counts that were not summed would hardly fall along so many links and rise along none
_STRAY_LINKS = 0.02  # the share along which totals may rise, having been summed in another release


def read_count_table(network: Network, path: PathLike) -> np.ndarray:
    """By synset, each including its descendants'. A word's count is shared equally among its senses."""
    terms, counts, heading = _columns(network, path)
    found, unknown = Finder(network).find(terms)
    if 2 * len(unknown) > len(set(terms)):
        raise WordkinError(f"{path} was counted for another lexicon: {network.title} lacks {some(unknown)}")
    if unknown:
        warn(f"left out the counts in {path} of terms that {network.title} lacks: {some(unknown)}")
    tree = taxonomy(network)
    row, senses = found.senses()
    node = tree.sense_node[senses]
    shares = counts[row] / np.bincount(row)[row]
    if not shares.any():
        raise WordkinError(f"{path} holds no counts")
    largest = np.zeros(len(tree.pos))
    np.maximum.at(largest, node, shares)  # a total is repeated under each of a term's ids
    if _are_totals(tree, largest, heading, path):
        return largest[tree.node]
    return tree.totals(np.bincount(node, shares, len(tree.pos)))[tree.node]


def _columns(network: Network, path: PathLike) -> tuple[list[str], np.ndarray, str]:
    """The terms, their counts, and the name of the column of counts."""
    table = read_table(path)
    indexes = range(len(table.names))
    finder = Finder(network)

    def fitness(index: int) -> tuple[bool, bool, int]:
        """Counts can pass for ids that are numbers, so text comes first. Ids beat labels, which nodes may share."""
        found = finder.find(list(set(table.text(index))))[0]
        is_id = table.names[index].lower() == "id" and found.named.any()
        is_text = found.known.any() and not table.is_numeric(index)
        return bool(is_id), bool(is_text), int(found.known.sum() + found.named.sum())

    named = [index for index in indexes if _is_named_for_counts(table.names[index]) and table.is_numeric(index)]
    candidates = [index for index in indexes if index not in named]
    terms = max(candidates, key=fitness, default=None)
    numbers = named or [index for index in indexes if index != terms and table.is_numeric(index)]
    if terms is None or len(numbers) != 1:
        raise WordkinError(
            f"{path} should have a column of terms and one of counts, named id and count; it has {some(table.names)}"
        )
    counts = np.nan_to_num(table.numbers(numbers[0]))
    if (counts < 0).any():
        raise WordkinError(f"{path} has a negative count")
    return table.text(terms), counts, table.names[numbers[0]]


def _is_named_for_counts(heading: str) -> bool:
    return any(pattern.search(heading) for pattern in (_COUNT_COLUMN, _OWN_COLUMN, _TOTAL_COLUMN))


def _are_totals(tree: Taxonomy, counts: np.ndarray, heading: str, path: PathLike) -> bool:
    """Whether the counts already include those of descendants, in which case no child has more than its parent."""
    if _OWN_COLUMN.search(heading) or _TOTAL_COLUMN.search(heading):
        return not _OWN_COLUMN.search(heading)
    is_link = (tree.steps == 1) & (tree.synset[tree.ancestors] != VIRTUAL_ROOT)
    child = counts[ragged.owners_of(tree.run_starts)[is_link]]
    parent = counts[tree.ancestors[is_link]]
    falls = np.count_nonzero((parent > child) & (child > 0))
    if not falls or np.count_nonzero(parent < child) > _STRAY_LINKS * falls:
        return False
    if falls < _LINKS_THAT_SHOW_TOTALS:
        raise WordkinError(
            f"the counts in {path} may be each term's own, or may include its descendants';"
            " name their column 'own' or 'cumulative'"
        )
    return True
