"""The depths and link counts of the path measures: wordkin's own, and those that give other tools' numbers."""

from typing import NamedTuple

import numpy as np

from wordkin.conventions import Convention, Depths
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import VIRTUAL_ROOT, Taxonomy, taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.packing import pack


class Geometry(NamedTuple):
    steps: np.ndarray  # up to each ancestor, for path and lch
    greatest_depth: np.ndarray  # lch's D, by node
    wup_steps: np.ndarray
    wup_depth: np.ndarray  # by node
    wup_rank: np.ndarray  # by node: wup takes the common ancestor of highest rank, and among equals the best score


def geometry(network: Network, convention: Convention) -> Geometry:
    tree = taxonomy(network)
    if convention.depths is Depths.LONGEST_CHAIN:
        return Geometry(tree.steps, tree.largest_in_realm(tree.depth), tree.steps, tree.depth, np.zeros(len(tree.pos)))
    build = _OTHER_DEPTHS[convention.depths]
    return Geometry(**network.derive("depths", lambda: build(network, tree), convention.depths))


def _root_above_every_top(network: Network, tree: Taxonomy) -> Arrays:
    """WordNet::Similarity puts a root above every part of speech, and picks among a node's depths in text order."""
    chains = _chain_lengths(tree)
    shortest = np.array([min(lengths) + 1 for lengths in chains])
    return {
        "steps": tree.steps,
        "greatest_depth": tree.largest_in_realm(shortest * (tree.descendant_counts() == 1)),
        "wup_steps": _with_detours(tree, tree.steps),
        "wup_depth": np.array([min(lengths, key=str) + 1 for lengths in chains]),
        "wup_rank": tree.depth,
    }


def _root_beyond_farthest_ancestor(network: Network, tree: Taxonomy) -> Arrays:
    """NLTK's root lies one link above a node's farthest ancestor, and is as deep as a top.

    Its wup ranks ancestors by their shortest chain and then by name. The gaps leave room for its preferring the left
    node to others of the same depth.
    """
    owner = ragged.owners_of(tree.run_starts)
    is_root = tree.synset[tree.ancestors] == VIRTUAL_ROOT
    farthest = np.full(len(tree.pos), -1, tree.steps.dtype)
    np.maximum.at(farthest, owner[~is_root], tree.steps[~is_root])
    steps = np.where(is_root, farthest[owner] + 1, tree.steps)
    chains = _chain_lengths(tree)
    names = np.array([*network.names.tolist(), "*ROOT*"])[tree.synset]
    by_name = np.argsort(np.argsort(names)) / len(names)
    return {
        "steps": steps,
        "greatest_depth": np.maximum(tree.largest_in_realm(tree.depth) - 1, 1),
        "wup_steps": _with_detours(tree, steps),
        "wup_depth": np.array([max(*lengths, 1) for lengths in chains]),
        "wup_rank": 2 * np.array([max(min(lengths), 1) for lengths in chains]) - by_name,
    }


_OTHER_DEPTHS = {
    Depths.ROOT_ABOVE_EVERY_TOP: _root_above_every_top,
    Depths.ROOT_BEYOND_FARTHEST_ANCESTOR: _root_beyond_farthest_ancestor,
}


def _chain_lengths(tree: Taxonomy) -> list[set[int]]:
    """For each node, how many synsets each of its chains to a top holds."""
    lengths = [
        {int(synset != VIRTUAL_ROOT)} if depth == 1 else set()
        for synset, depth in zip(tree.synset, tree.depth, strict=True)
    ]
    child = ragged.owners_of(tree.run_starts)[tree.steps == 1]
    parent = tree.ancestors[tree.steps == 1]
    order = np.argsort(tree.depth[child])
    for below, above in zip(child[order].tolist(), parent[order].tolist(), strict=True):
        lengths[below].update(length + 1 for length in lengths[above])
    return lengths


def _with_detours(tree: Taxonomy, steps: np.ndarray) -> np.ndarray:
    """Both tools measure from a node to its ancestor by the shortest path, which may overshoot and come down."""
    owner = ragged.owners_of(tree.run_starts)
    keys = pack(owner, tree.ancestors)
    forked = np.flatnonzero(
        (np.diff(tree.run_starts) != tree.depth)[owner] | (steps != tree.depth[owner] - tree.depth[tree.ancestors])
    )
    item, higher = ragged.items_of(tree.run_starts, tree.ancestors[forked])
    direct = np.searchsorted(keys, pack(owner[forked[item]], tree.ancestors[higher]))
    shortest = steps.copy()
    np.minimum.at(shortest, forked[item], steps[direct] + steps[higher])
    return shortest
