"""Follows a lexicon's links from the senses of one term."""

from collections.abc import Iterable, Iterator

from wordkin.errors import WordkinError
from wordkin.network.arrays import Network
from wordkin.network.relations import HOLONYMS, MERONYMS, WHOLE_SYNSET, Relation
from wordkin.network.taxonomy import VIRTUAL_ROOT, taxonomy

MAX_PATHS = 100_000

_GROUPS = {"similar": (Relation.VERB_GROUP,), "holonym": HOLONYMS, "meronym": MERONYMS}
# A WordNet database states these links in one direction only.
_REVERSED = {"is_entailed_by": Relation.ENTAILMENT, "is_caused_by": Relation.CAUSE}


def closure(network: Network, synsets: list[int], relations: Iterable[Relation], depth: int | None) -> list[int]:
    """The synsets within so many links, the nearest first."""
    found: dict[int, None] = {}
    while synsets and depth != 0:
        targets = [target for each in synsets for _, target, _ in network.relations.leaving(each, relations)]
        synsets = [target for target in dict.fromkeys(targets) if target not in found]
        found.update(dict.fromkeys(synsets))
        depth = depth and depth - 1
    return list(found)


def links(network: Network, senses: list[int], name: str) -> Iterator[tuple[int, int, int]]:
    """(sense, target synset, target sense or WHOLE_SYNSET). A link between words serves only its own sense."""
    known = dict.fromkeys([*network.relation_names, *_GROUPS, *_REVERSED])
    if not isinstance(name, str) or name not in known:
        raise WordkinError(f"unknown relation {name!r}; {network.title} has {', '.join(known)}")
    relations = [number for number, each in enumerate(network.relation_names) if each == name]
    relations += _GROUPS.get(name, ())
    for sense in senses:
        synset = network.synset.item(sense)
        found = network.relations.leaving(synset, relations)
        if name in _REVERSED:
            found += network.relations.arriving(synset, _REVERSED[name])
        yield from ((sense, target, end) for start, target, end in found if start in (sense, WHOLE_SYNSET))


def hypernym_paths(network: Network, synsets: list[int]) -> list[list[int]]:
    """Every chain of synsets from a top down to one of these."""
    tree = taxonomy(network)
    paths = []
    growing = [[synset] for synset in reversed(synsets)]
    while growing:
        path = growing.pop()
        parents = tree.synset[tree.parents(tree.node[path[0]])].tolist()
        growing += [[parent, *path] for parent in reversed(parents) if parent != VIRTUAL_ROOT]
        if parents in ([], [VIRTUAL_ROOT]):
            paths.append(path)
        if len(paths) > MAX_PATHS:
            raise WordkinError(f"there are over {MAX_PATHS:,} paths, which is the limit; use hypernyms with depth=None")
    return paths


def subsumers(network: Network, left: list[int], right: list[int]) -> list[int]:
    """The deepest synsets that are at or above one of each side, in order of name."""
    tree = taxonomy(network)

    def at_or_above(synsets: list[int]) -> set[int]:
        runs = (tree.ancestors[tree.run(tree.node[synset])] for synset in synsets)
        return {*synsets, *(above for run in runs for above in tree.synset[run].tolist())} - {VIRTUAL_ROOT}

    depths = {synset: tree.links_below_top(synset) for synset in at_or_above(left) & at_or_above(right)}
    deepest = max(depths.values(), default=0)
    return sorted((synset for synset, depth in depths.items() if depth == deepest), key=network.names.__getitem__)
