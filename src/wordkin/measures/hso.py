"""Hirst and St-Onge 1998: the best walk of an allowed shape between two senses.

A *shape* spells a walk's links: U for up, D for down and H for horizontal, in lower case where a link is followed
backwards. Each shape is searched from both ends, split so that neither end goes down among many hyponyms.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from wordkin.conventions import Convention
from wordkin.measures.scorer import Evidence, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.network.neighbours import links_by_word
from wordkin.network.relations import CHILDREN, HOLONYMS, MERONYMS, PARENTS, Adjacency, Relation
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays, frozen
from wordkin.runtime.jit import Kernel

STRONG = 16
CEILING = 8
_LENGTHS = range(2, 6)
_ALLOWED_TURNS = ("U", "D", "H", "UD", "UH", "UHD", "DH", "HD")
_KINDS = "UDHudh"
_KIND_COUNT = len(_KINDS)
_UP = (*PARENTS, *MERONYMS)
_DOWN = (*CHILDREN, *HOLONYMS, Relation.ENTAILMENT, Relation.CAUSE)
_ACROSS = (Relation.ATTRIBUTE, Relation.SIMILAR_TO)
_ACROSS_BY_WORD = (Relation.ALSO_SEE, Relation.ANTONYM, Relation.PERTAINYM)


class _Shape(NamedTuple):
    score: int
    near: str  # the links to follow from the first sense
    far: str  # and from the second, to the same synset
    compound: bool = False  # whether it counts only if one word lies inside the other

    @property
    def whole(self) -> str:
        return self.near + _backwards(self.far)

    def mirrored(self) -> "_Shape":
        return self._replace(near=self.far, far=self.near)


def _backwards(links: str) -> str:
    return links[::-1].swapcase()


def _turns(links: str) -> str:
    return "".join(kind for kind, _ in groupby(links))


def _penalty(links: str, convention: Convention) -> int:
    """The changes of direction. WordNet::Similarity misses one of them in three shapes."""
    turns = _turns(links)
    ends_turning = links[-1] != links[-2]
    missed = (turns == "UHD" and not ends_turning) or (turns in ("DH", "HD") and ends_turning)
    return len(turns) - 1 - (convention.hso_misses_turns and missed)


def _medium_shapes(convention: Convention) -> Iterator[_Shape]:
    for length in _LENGTHS:
        for links in map("".join, product("UDH", repeat=length)):
            if _turns(links) in _ALLOWED_TURNS:
                cut = 0 if links[0] == "D" else links.count("U") + (links.count("H") + 1) // 2
                yield _Shape(CEILING - length - _penalty(links, convention), links[:cut], _backwards(links[cut:]))


def _shapes(convention: Convention) -> list[_Shape]:
    """The best first."""
    strong = [_Shape(STRONG, "", ""), _Shape(STRONG, "H", ""), _Shape(STRONG, "", "H")]
    shapes = [*strong, _Shape(STRONG, "", "U", True), _Shape(STRONG, "d", "", True), *_medium_shapes(convention)]
    mirrors = [shape.mirrored() for shape in shapes] if convention.symmetric else []
    return sorted(dict.fromkeys(shapes + mirrors), key=lambda shape: -shape.score)


class _Tables(NamedTuple):
    synset: np.ndarray  # by sense
    letters: np.ndarray
    word_starts: np.ndarray  # by sense
    link_starts: np.ndarray  # by synset and kind
    targets: np.ndarray
    # By *leg*: an opening part of some shape, which extends an earlier leg by one link. Leg 0 is empty.
    earlier: np.ndarray
    kind: np.ndarray
    halves: int  # this many legs serve the search from both ends; the rest complete the shapes
    # By shape.
    score: np.ndarray
    near: np.ndarray
    far: np.ndarray
    whole: np.ndarray
    compound: np.ndarray


# The scratch space holds the last stamp used, a stamp for each synset, then the lists of what legs reach.


def _reach(t: _Tables, scratch: np.ndarray, start: int, legs: int, at: int) -> int:
    """List the synsets that each leg leads to, from `scratch[at + leg]` on. Returns where the lists end."""
    end = at + legs + 1
    scratch[at] = end
    scratch[at + 1] = end + 1
    scratch[end] = start
    end += 1
    for leg in range(1, legs):
        stamp = scratch[0] = scratch[0] + 1
        for item in range(scratch[at + t.earlier[leg]], scratch[at + t.earlier[leg] + 1]):
            links = _KIND_COUNT * scratch[item] + t.kind[leg]
            for link in range(t.link_starts[links], t.link_starts[links + 1]):
                if scratch[1 + t.targets[link]] != stamp:
                    scratch[1 + t.targets[link]] = stamp
                    scratch[end] = t.targets[link]
                    end += 1
        scratch[at + leg + 1] = end
    return end


def _meet(scratch: np.ndarray, near: int, far: int) -> bool:
    if scratch[near] == scratch[near + 1] or scratch[far] == scratch[far + 1]:
        return False
    stamp = scratch[0] = scratch[0] + 1
    for item in range(scratch[near], scratch[near + 1]):
        scratch[1 + scratch[item]] = stamp
    met = False
    for item in range(scratch[far], scratch[far + 1]):
        met |= scratch[1 + scratch[item]] == stamp
    return met


def _inside(t: _Tables, a: int, b: int) -> bool:
    """Whether the shorter of two senses' words occurs in the longer."""
    if t.word_starts[a + 1] - t.word_starts[a] > t.word_starts[b + 1] - t.word_starts[b]:
        a, b = b, a
    first = t.word_starts[a]
    length = t.word_starts[a + 1] - t.word_starts[a]
    for start in range(t.word_starts[b], t.word_starts[b + 1] - length + 1):
        same = 0
        while same < length and t.letters[first + same] == t.letters[start + same]:
            same += 1
        if same == length:
            return True
    return False


def _lists_start(t: _Tables) -> int:
    return 1 + len(t.link_starts) // _KIND_COUNT


def _best_shape(t: _Tables, scratch: np.ndarray, a: int, b: int) -> int:
    """-1 if no shape joins the senses."""
    near = _lists_start(t)
    far = _reach(t, scratch, t.synset[a], t.halves, near)
    _reach(t, scratch, t.synset[b], t.halves, far)
    for shape in range(len(t.score)):
        if _meet(scratch, near + t.near[shape], far + t.far[shape]) and (not t.compound[shape] or _inside(t, a, b)):
            return shape
    return -1


def _hso(t: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    shape = _best_shape(t, scratch, a, b)
    return float(t.score[shape]) if shape >= 0 else 0.0


def _fill_row(t: _Tables, scratch: np.ndarray, a: int, lanes: np.ndarray, starts: np.ndarray, out: np.ndarray) -> None:
    """Against many senses, one search of whole shapes is quicker. `starts` finds each synset's among `lanes`."""
    at = _lists_start(t)
    _reach(t, scratch, t.synset[a], len(t.earlier), at)
    for shape in range(len(t.score)):
        for item in range(scratch[at + t.whole[shape]], scratch[at + t.whole[shape] + 1]):
            for lane in range(starts[scratch[item]], starts[scratch[item] + 1]):
                if not out[lane] and (not t.compound[shape] or _inside(t, a, lanes[lane])):
                    out[lane] = t.score[shape]


_FILL_ROW = Kernel(_fill_row)


def _links(network: Network, convention: Convention) -> Arrays:
    def between(relations: tuple[Relation, ...]) -> np.ndarray:
        links = network.relations.links(relations)
        return np.array([links.source, links.target], np.int64)

    by_word = _from_first_words(network) if convention.follows_links_by_word else between(_ACROSS_BY_WORD)
    forwards = [between(_UP), between(_DOWN), np.hstack([between(_ACROSS), by_word])]
    by_kind = [*forwards, *(links[::-1] for links in forwards)]
    source, target = np.hstack(by_kind)
    kind = np.repeat(np.arange(_KIND_COUNT), [links.shape[1] for links in by_kind])
    links = Adjacency.of(_KIND_COUNT * source + kind, target, _KIND_COUNT * len(network))
    spelt = [(word if convention.hso_minds_letter_case else word.lower()).encode() for word in network.words.tolist()]
    return {
        "letters": np.frombuffer(b"".join(spelt), np.uint8),
        "word_starts": ragged.starts_of(list(map(len, spelt))),
        "link_starts": links.starts.astype(np.int32),
        "targets": links.target,
    }


def _from_first_words(network: Network) -> np.ndarray:
    """(sources, targets) of the links between words. WordNet::Similarity asks only about a synset's first word."""
    found = [link[:2] for link in links_by_word(network, _ACROSS_BY_WORD)]
    sense, target = np.array(found, np.int64).reshape(-1, 2).T
    synset = network.synset[sense]
    return np.array([synset, target])[:, sense == network.sense_starts[synset]]


def _tables(network: Network, convention: Convention, shapes: list[_Shape]) -> _Tables:
    def openings(walks: list[str]) -> list[str]:
        return sorted({links[:length] for links in walks for length in range(len(links) + 1)})

    halves = openings([half for shape in shapes for half in (shape.near, shape.far)])
    legs = list(dict.fromkeys(halves + openings([shape.whole for shape in shapes])))
    columns = {
        "earlier": [legs.index(leg[:-1]) for leg in legs],
        "kind": [_KINDS.index(leg[-1:]) for leg in legs],
        "score": [shape.score for shape in shapes],
        "compound": [shape.compound for shape in shapes],
        **{part: [legs.index(getattr(shape, part)) for shape in shapes] for part in ("near", "far", "whole")},
    }
    return _Tables(
        synset=network.synset,
        halves=len(halves),
        **network.derive("hso-links", lambda: _links(network, convention), convention),
        **{name: frozen(np.array(column, np.int32)) for name, column in columns.items()},
    )


def _walk(t: _Tables, shape: _Shape, a: int, b: int) -> list[int]:
    """The synsets along one walk of this shape."""

    def follow(sense: int, links: str) -> dict[int, list[int]]:
        walks = {int(t.synset[sense]): [int(t.synset[sense])]}
        for kind in map(_KINDS.index, links):
            walks = {
                target: [*walk, target]
                for synset, walk in walks.items()
                for target in t.targets[slice(*t.link_starts[_KIND_COUNT * synset + kind :][:2])].tolist()
            }
        return walks

    near = follow(a, shape.near)
    far = follow(b, shape.far)
    middle = min(near.keys() & far.keys())
    return near[middle] + far[middle][-2::-1]


def _describe(network: Network, t: _Tables, shape: _Shape, a: int, b: int) -> Evidence:
    links = shape.whole
    walk = [network.names[synset] for synset in _walk(t, shape, a, b)]
    if links.islower():
        links = _backwards(links)
        walk = walk[::-1]
    directions = {"U": "up", "D": "down", "H": "across"}
    path = [walk[0], *(f"  {directions[kind]:6} {name}" for kind, name in zip(links, walk[1:], strict=True))]
    if shape.score == STRONG:
        reason = "one word lies inside the other, and a link joins them" if shape.compound else "a horizontal link"
        return Evidence(notes=[*path, f"A strong relation: {reason if links else 'the same synset'}."])
    parts = {"links": float(len(links)), "penalty for turns": float(CEILING - len(links) - shape.score)}
    return Evidence(parts=parts, notes=[*path, f"The score is {CEILING} less the links and the penalty."])


def hso(network: Network, settings: Settings) -> SenseScorer:
    """hso = 16 for a strong relation, or else 8 - links - changes of direction along the best allowed walk, or 0

    Senses are strongly related if they are the same, are joined by a horizontal link, or are linked and have one word
    inside the other. So a unit is a sense, and not a synset.
    """
    shapes = _shapes(settings.convention)
    t = _tables(network, settings.convention, shapes)

    def room(legs: int) -> int:
        # Enough for every leg to reach every synset. Only the pages that a search touches take memory.
        return _lists_start(t) + legs * (len(network) + 2)

    def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
        starts = ragged.starts_by(network.synset[lanes], len(network))

        def fill(senses: np.ndarray, out: np.ndarray) -> None:
            out[:] = 0
            scratch = np.zeros(room(len(t.earlier)), np.int64)
            for sense, row in zip(senses.tolist(), out, strict=True):
                _FILL_ROW(costs.HSO_ROW * len(senses), t, scratch, sense, lanes, starts, row)

        return fill

    def evidence(a: int, b: int) -> Evidence:
        if (best := _best_shape(t, np.zeros(room(2 * t.halves), np.int64), a, b)) < 0:
            return Evidence(notes=[f"No walk of {_LENGTHS[0]} to {_LENGTHS[-1]} links in an allowed shape joins them."])
        return _describe(network, t, shapes[best], a, b)

    senses = frozen(np.arange(len(network.synset), dtype=np.int32))
    return SenseScorer(_hso, t, senses, costs.HSO_PAIR, evidence, sweep, scratch=room(2 * t.halves))
