"""A user's hierarchy, from a table or an ontology, checked and laid out as a wordnet of nouns."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.network.builtin import irregular_nouns
from wordkin.network.lookup.spelling import MAX_TERM_LENGTH
from wordkin.network.relations import Relation, both_ways
from wordkin.network.source import NOUN, Source
from wordkin.network.taxonomy import cycles
from wordkin.runtime import ragged

MAX_NODES = 5_000_000


def check_node_count(name: str, count: int) -> None:
    if count > MAX_NODES:
        raise WordkinError(f"{name} has more than {MAX_NODES:,} nodes, which is the limit")


def hierarchy(
    name: str,
    ids: list[str],
    labels: Sequence[Sequence[str]],
    glosses: list[str],
    child: np.ndarray,
    parent: np.ndarray,
) -> Source:
    """`child` and `parent` are positions in `ids`. A node without labels has its id for a word."""
    check_node_count(name, len(ids))
    not_itself = child != parent  # some formats mark a root by making it its own parent
    child, parent = np.divmod(np.unique((child * len(ids) + parent)[not_itself]), max(len(ids), 1))
    if not len(child):
        raise WordkinError(f"{name} gives no node a parent")
    _refuse_cycles(name, ids, child, parent)
    words = [each or (node,) for node, each in zip(ids, labels, strict=True)]
    source = Source(name, named_by_id=True, ids=ids, pos=["n"] * len(ids), glosses=glosses)
    source.exceptions[NOUN] = irregular_nouns()
    source.words = list(chain.from_iterable(words))
    if len(longest := max(chain(ids, source.words), key=len)) > MAX_TERM_LENGTH:
        raise WordkinError(f"{name}: {some([longest])} is longer than the limit of {MAX_TERM_LENGTH:,} characters")
    source.synsets = ragged.owners_of(ragged.starts_of(list(map(len, words)))).tolist()
    source.ranks, source.counts, source.keys = ([blank] * len(source.words) for blank in (0, 0, ""))  # type: ignore[assignment]
    source.links = both_ways(child, parent, Relation.HYPERNYM, Relation.HYPONYM)
    return source


def _refuse_cycles(name: str, ids: list[str], child: np.ndarray, parent: np.ndarray) -> None:
    cycle = cycles(child, parent)
    if len(found := np.unique(cycle[cycle >= 0])):
        members = [ids[node] for node in np.unique(child[cycle == found[0]])]
        others = f" (and {len(found) - 1:,} more)" if len(found) > 1 else ""
        raise WordkinError(f"{name} has a cycle{others}: {some(members, 20)} are ancestors of one another")
