"""The is-a hierarchy, with every node's ancestors ready to read."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.arrays import Network
from wordkin.network.relations import PARENTS, Adjacency
from wordkin.network.source import VERB
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.packing import both_ends_of, end_of, pack_route, steps_of

MAX_DEPTH = 1000
MAX_ANCESTORS = 4000  # of one node
MAX_ANCESTOR_LINKS = 200_000_000
VIRTUAL_ROOT = -1


class Taxonomy(NamedTuple):
    """A *node* is a synset, or the virtual root that joins the tops of a *realm* that has several.

    A realm is a part of speech or, in an ontology, a namespace.

    Nodes are numbered depth first, so a node's descendants lie together (but for those with other parents) and its
    root comes first among its ancestors. A node's *run* is the sorted list of its ancestors, itself included.
    Adjectives and adverbs are nodes whose runs are empty.
    """

    node: np.ndarray  # by synset
    sense_node: np.ndarray  # by sense
    synset: np.ndarray  # by node, as are the next four
    pos: np.ndarray
    realm: np.ndarray
    depth: np.ndarray  # nodes along the longest chain from the root
    run_starts: np.ndarray  # by node, and one more for the end
    ancestors: np.ndarray  # all the runs, end to end
    steps: np.ndarray  # the fewest links up to each of those

    def run(self, node: int) -> slice:
        return slice(self.run_starts[node], self.run_starts[node + 1])

    def parents(self, node: int) -> np.ndarray:
        return self.ancestors[self.run(node)][self.steps[self.run(node)] == 1]

    def links_below_top(self, synset: int) -> int:
        """Along the longest chain of synsets."""
        node = self.node.item(synset)
        if (depth := self.depth.item(node)) == 1:
            return 0
        root = self.ancestors.item(self.run_starts.item(node))
        return depth - 1 - (self.synset.item(root) == VIRTUAL_ROOT)

    def descendant_counts(self) -> np.ndarray:
        """The synsets at or below each node."""
        is_synset = self.synset[ragged.owners_of(self.run_starts)] != VIRTUAL_ROOT
        return np.bincount(self.ancestors[is_synset], minlength=len(self.synset))

    def largest_in_realm(self, values: np.ndarray) -> np.ndarray:
        """For each node, the largest value that its realm has."""
        largest = np.zeros(self.realm.max() + 1)
        np.fmax.at(largest, self.realm, values.astype(float))
        return largest[self.realm]

    def totals(self, own: np.ndarray) -> np.ndarray:
        """For each node, the sum of its own number and its descendants', each once however many routes lead there."""
        return np.bincount(self.ancestors, np.repeat(own, np.diff(self.run_starts)), len(own))


def taxonomy(network: Network) -> Taxonomy:
    return Taxonomy(**network.derive("taxonomy", lambda: _build(network)))


def _build(network: Network) -> Arrays:
    links = network.relations.links(PARENTS)
    is_a = (network.pos[links.source] == network.pos[links.target]) & (network.pos[links.source] <= VERB)
    child, parent = _without_cycles(links.source[is_a].astype(np.int64), links.target[is_a].astype(np.int64))
    tops = np.flatnonzero((network.pos <= VERB) & (np.bincount(child, minlength=len(network)) == 0))
    tops = tops[np.bincount(network.realm[tops])[network.realm[tops]] > 1]
    _, one_top, root = np.unique(network.realm[tops], return_index=True, return_inverse=True)
    child = np.append(child, tops)
    parent = np.append(parent, len(network) + root)
    pos = np.append(network.pos, network.pos[tops[one_top]])
    realm = np.append(network.realm, network.realm[tops[one_top]])

    levels = list(top_down(child, parent, len(pos)))
    if len(levels) > MAX_DEPTH:
        raise WordkinError(f"{network.title} is more than {MAX_DEPTH:,} levels deep, which is the limit")
    depth = np.empty(len(pos), np.int32)
    for number, level in enumerate(levels, 1):
        depth[level] = number
    node = _depth_first_numbers(child, parent, levels, depth)
    levels[0] = levels[0][pos[levels[0]] <= VERB]
    runs = _ancestor_runs(Adjacency.of(node[child], node[parent], len(pos)), [np.sort(node[level]) for level in levels])
    original = np.argsort(node)
    return {
        "node": node[: len(network)].astype(np.int32),
        "sense_node": node[network.synset].astype(np.int32),
        "synset": np.where(original < len(network), original, VIRTUAL_ROOT).astype(np.int32),
        "pos": pos[original],
        "realm": realm[original],
        "depth": depth[original],
        **runs,
    }


def top_down(child: np.ndarray, parent: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """Levels of nodes, each after all its parents, up to one past MAX_DEPTH. Nodes on or below a cycle never come."""
    children = Adjacency.of(parent, child, count)
    waiting = np.bincount(children.target, minlength=count)
    level = np.flatnonzero(waiting == 0)
    for _ in range(MAX_DEPTH + 1):
        if not len(level):
            return
        yield level
        reached, times = np.unique(children.follow(level)[1], return_counts=True)
        waiting[reached] -= times
        level = reached[waiting[reached] == 0]


def cycles(child: np.ndarray, parent: np.ndarray) -> np.ndarray:
    """For each link, a number that it shares with the rest of its cycle, or -1 if it is on none."""
    from scipy.sparse import coo_array, csgraph

    count = max(child.max(initial=0), parent.max(initial=0)) + 1
    graph = coo_array((np.ones(len(child), bool), (child, parent)), shape=(count, count))
    group = csgraph.connected_components(graph, connection="strong")[1]
    return np.where(group[child] == group[parent], group[child], -1)


def _without_cycles(child: np.ndarray, parent: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Within a cycle, keep only links towards the earlier synset: wordnets list the general before the specific."""
    kept = (cycles(child, parent) < 0) | (parent < child)
    return child[kept], parent[kept]


def _depth_first_numbers(
    child: np.ndarray, parent: np.ndarray, levels: list[np.ndarray], depth: np.ndarray
) -> np.ndarray:
    """Numbers in the tree that keeps each node's deepest parent."""
    count = len(depth)
    above = np.full(count, count)
    deepest = depth[parent] == depth[child] - 1
    np.minimum.at(above, child[deepest], parent[deepest])
    size = np.ones(count + 1, np.int64)
    for level in reversed(levels):
        np.add.at(size, above[level], size[level])
    number = np.full(count + 1, -1)
    for level in levels:
        level = level[np.argsort(above[level], kind="stable")]
        before = np.cumsum(size[level]) - size[level]
        before_siblings = np.maximum.accumulate(before * ragged.heads(above[level]))
        number[level] = number[above[level]] + 1 + before - before_siblings
    return number[:count]


def _ancestor_runs(parents: Adjacency, levels: list[np.ndarray]) -> Arrays:
    """Level by level, a node takes over its parents' routes to their ancestors, each one step longer."""
    count = len(parents.starts) - 1
    routes = np.empty(4 * count, np.int64)
    used = 0
    first, last = np.zeros((2, count), np.int64)  # each node's part of `routes`
    for level in levels:
        child, parent = parents.follow(level)
        if used + (last[parent] - first[parent]).sum() > MAX_ANCESTOR_LINKS:
            raise WordkinError(f"the taxonomy's nodes have over {MAX_ANCESTOR_LINKS:,} ancestors in all, the limit")
        link, position = ragged.ranges(first[parent], last[parent])
        inherited = routes[position]
        longer = pack_route(level[child[link]], end_of(inherited), steps_of(inherited) + 1)
        found = np.sort(np.concatenate([longer, pack_route(level, level, 0)]))
        found = found[ragged.heads(both_ends_of(found))]  # the shortest route to each ancestor
        if used + len(found) > len(routes):
            routes = np.concatenate([routes[:used], np.empty(used + len(found), np.int64)])
        routes[used : used + len(found)] = found
        first[level] = used + np.searchsorted(found, pack_route(level, 0, 0))
        last[level] = used + np.searchsorted(found, pack_route(level + 1, 0, 0))
        used += len(found)
        if (last[level] - first[level]).max(initial=0) > MAX_ANCESTORS:
            raise WordkinError(f"a node of the taxonomy has over {MAX_ANCESTORS:,} ancestors, which is the limit")
    routes = routes[:used]
    routes.sort()
    return {
        "run_starts": ragged.starts_of(last - first),
        "ancestors": end_of(routes).astype(np.int32),
        "steps": steps_of(routes).astype(np.int16),
    }
