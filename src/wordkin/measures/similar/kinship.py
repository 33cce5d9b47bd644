"""Kinship and opposition: how near two terms come by is-a links, and how near to the two ends of an antonym link.

A synset's *kin* are the synsets that it leads to, each with a strength that fades link by link. Kinship is the largest
product of strengths over the kin that two terms share. A word's senses therefore merge, and no pair of them is visited.
"""

from typing import NamedTuple

import numpy as np

from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.information_content import information
from wordkin.network.arrays import Network
from wordkin.network.lookup.terms import Term, Terms, accepts
from wordkin.network.lookup.vocabulary import sense_of
from wordkin.network.source import PARENTS, Relation
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.jit import Kernel
from wordkin.vectorspace.pooling import familiarity

FULL = 255  # strengths and prominences are whole numbers up to this
PERFECT = float(FULL**4)  # the product of two strengths and two prominences

_UPWARD = 0.85
_SIDEWAYS = 0.7
_SIDEWAYS_RELATIONS = (
    Relation.DERIVATION,
    Relation.PERTAINYM,
    Relation.PARTICIPLE,
    Relation.ALSO_SEE,
    Relation.VERB_GROUP,
)
_WEAKEST = 0.25
_MOST_KIN = 24
_PROMINENCE_POWER = 0.1


class Runs(NamedTuple):
    """For each synset, a list of others."""

    starts: np.ndarray
    target: np.ndarray
    strength: np.ndarray


class Family(NamedTuple):
    kin: Runs
    opposites: Runs  # the antonyms of the kin
    synset: np.ndarray  # by sense, as is the next
    standing: np.ndarray  # a sense's *prominence* in a term is its standing against the term's highest


def family(network: Network) -> Family:
    arrays = network.derive("kinship", lambda: _build(network))
    kin, opposites = (Runs(*(arrays[f"{name} {field}"] for field in Runs._fields)) for name in ("kin", "opposites"))
    return Family(kin, opposites, network.synset, arrays["standing"])


def _build(network: Network) -> Arrays:
    count = len(network)
    target, strength = np.zeros((count, _MOST_KIN), np.int32), np.zeros((count, _MOST_KIN))
    _SPREAD(costs.KIN_OF_SYNSET * count, _steps(network), np.zeros(count), np.empty(count, np.int32), target, strength)
    owner, found = np.nonzero(strength)[0], strength > 0
    kin = _runs(owner, target[found], np.rint(FULL * strength[found]).astype(np.uint8), count)

    links = network.links(Relation.ANTONYM)
    ends = np.append(links.source, links.target), np.append(links.target, links.source)
    antonyms = _runs(*ends, np.ones(len(ends[0])), count)
    item, position = ragged.items_of(antonyms.starts, kin.target)
    opposites = _runs(ragged.owners_of(kin.starts)[item], antonyms.target[position], kin.strength[item], count)
    named = {"kin": kin, "opposites": opposites}
    arrays = {f"{name} {field}": array for name, runs in named.items() for field, array in runs._asdict().items()}
    return arrays | {"standing": np.rint(1000 * familiarity(network) ** _PROMINENCE_POWER).astype(np.int16)}


def _runs(owner: np.ndarray, target: np.ndarray, strength: np.ndarray, count: int) -> Runs:
    """Where an owner has a target more than once, the greatest strength stands."""
    key = owner.astype(np.int64) << 32 | target
    order = np.argsort(key)
    first = np.flatnonzero(ragged.heads(key[order]))
    strongest = np.maximum.reduceat(strength[order], first)
    return Runs(ragged.starts_by(owner[order[first]], count), target[order[first]].astype(np.int32), strongest)


def _steps(network: Network) -> Runs:
    """The links that lead to kin, and the share of strength that each passes on."""
    content = information(network, Settings()).content[taxonomy(network).node]
    up, similar, sideways = (network.links(*each) for each in (PARENTS, [Relation.SIMILAR_TO], _SIDEWAYS_RELATIONS))
    above, below = content[up.target], content[up.source]
    kept = np.divide(above, below, out=np.ones(len(above)), where=above < below)
    # An adjective's head is its parent. Going on from there to every other satellite would crowd out the rest.
    to_head = np.where(network.satellite[similar.source], _UPWARD, _SIDEWAYS) * ~network.satellite[similar.target]
    passed = np.concatenate([_UPWARD * np.sqrt(kept), to_head, np.full(len(sideways.source), _SIDEWAYS)])
    source, _, target, *_ = map(np.concatenate, zip(up, similar, sideways, strict=True))
    return _runs(source, target, passed, len(network))


def _spread(steps: Runs, best: np.ndarray, seen: np.ndarray, target: np.ndarray, strength: np.ndarray) -> None:
    """Best-first search from each synset. `best` holds the strength of those waiting, and 2 for those taken."""
    for synset in range(len(target)):
        seen[0], best[synset], count = synset, 1.0, 1
        for place in range(_MOST_KIN):
            taken, most = -1, 0.0
            for waiting in seen[:count]:
                if most < best[waiting] < 2:
                    taken, most = waiting, best[waiting]
            if taken < 0:
                break
            target[synset, place], strength[synset, place], best[taken] = taken, most, 2.0
            for step in range(steps.starts[taken], steps.starts[taken + 1]):
                reached, left = steps.target[step], most * steps.strength[step]
                if left > max(best[reached], _WEAKEST):
                    if best[reached] == 0:
                        seen[count] = reached
                        count += 1
                    best[reached] = left
        for waiting in seen[:count]:
            best[waiting] = 0.0


_SPREAD = Kernel(_spread)


def _mark(kin: Runs, synset: int, prominence: int, marks: np.ndarray) -> None:
    """Write the strengths of a synset's kin into `marks`. A prominence of 0 wipes them."""
    for item in range(kin.starts[synset], kin.starts[synset + 1]):
        target = np.uint32(kin.target[item])
        marks[target] = max(marks[target], prominence * kin.strength[item]) if prominence else 0


def _best_marked(runs: Runs, synset: int, marks: np.ndarray) -> int:
    best = 0
    for item in range(runs.starts[synset], runs.starts[synset + 1]):
        best = max(best, marks[np.uint32(runs.target[item])] * runs.strength[item])
    return best


def synset_ties(family: Family, marks: np.ndarray, a: int, b: int) -> tuple[float, float]:
    """In a kernel, (kinship, opposition). `marks` has a zero for every synset, and is left so."""
    _mark(family.kin, a, FULL, marks)
    kinship, opposition = _best_marked(family.kin, b, marks), _best_marked(family.opposites, b, marks)
    _mark(family.kin, a, 0, marks)
    return FULL * kinship / PERFECT, FULL * opposition / PERFECT


def _highest_standing(family: Family, term: Term) -> int:
    highest = 1
    for position in range(term.first, term.last):
        if accepts(term.accepted, term.entries[position]):
            highest = max(highest, family.standing[sense_of(term.entries[position])])
    return highest


def _mark_term(family: Family, term: Term, full: int, marks: np.ndarray) -> None:
    highest = _highest_standing(family, term)
    for position in range(term.first, term.last):
        if accepts(term.accepted, term.entries[position]):
            sense = sense_of(term.entries[position])
            _mark(family.kin, family.synset[sense], full * family.standing[sense] // highest, marks)


def term_ties(family: Family, marks: np.ndarray, a: Term, b: Term) -> tuple[float, float]:
    """`synset_ties` for terms."""
    _mark_term(family, a, FULL, marks)
    kinship, opposition, highest = 0, 0, _highest_standing(family, b)
    for position in range(b.first, b.last):
        if accepts(b.accepted, b.entries[position]):
            sense = sense_of(b.entries[position])
            synset, prominence = family.synset[sense], FULL * family.standing[sense] // highest
            kinship = max(kinship, prominence * _best_marked(family.kin, synset, marks))
            opposition = max(opposition, prominence * _best_marked(family.opposites, synset, marks))
    _mark_term(family, a, 0, marks)
    return kinship / PERFECT, opposition / PERFECT


class Reach(NamedTuple):
    """Every way in which some terms lead to a synset."""

    term: np.ndarray
    source: np.ndarray  # the synset of one of its senses
    target: np.ndarray
    strength: np.ndarray  # times the sense's prominence


def reach(family: Family, runs: Runs, terms: Terms) -> Reach:
    term, senses = terms.senses()
    standing, highest = family.standing[senses].astype(np.int64), np.ones(len(terms), np.int64)
    np.maximum.at(highest, term, standing)
    prominence = FULL * standing // highest[term]
    which, item = ragged.items_of(runs.starts, family.synset[senses])
    return Reach(term[which], family.synset[senses[which]], runs.target[item], prominence[which] * runs.strength[item])


def by_term(found: Reach, terms: int) -> Runs:
    return _runs(found.term, found.target, found.strength.astype(np.uint16), terms)


def by_synset(found: Reach, synsets: int) -> Runs:
    """For each synset, the terms that lead to it."""
    return _runs(found.target, found.term, found.strength.astype(np.uint16), synsets)


def best_ties(rows: Runs, row: int, columns: Runs, best: np.ndarray) -> None:
    """In a kernel, fill `best` with PERFECT times the tie between one row, `by_term`, and all columns, `by_synset`."""
    for column in range(len(best)):
        best[column] = 0
    for item in range(rows.starts[row], rows.starts[row + 1]):
        shared, strength = rows.target[item], rows.strength[item]
        for posting in range(columns.starts[shared], columns.starts[shared + 1]):
            lane = np.uint32(columns.target[posting])
            best[lane] = max(best[lane], strength * columns.strength[posting])


class Tie(NamedTuple):
    strength: float
    synsets: tuple[int, ...] = ()  # of the first term, of the second, and where they meet


def strongest_tie(family: Family, runs: Runs, a: Terms, b: Terms) -> Tie:
    """Where the kin of one term best meet the `runs` of another."""
    left, right = reach(family, family.kin, a), reach(family, runs, b)
    order = np.argsort(left.target, kind="stable")
    j, place = ragged.ranges(*(np.searchsorted(left.target[order], right.target, side) for side in ("left", "right")))
    if not len(j):
        return Tie(0.0)
    i = order[place]
    products = left.strength[i] * right.strength[j]
    best = np.argmax(products)
    synsets = left.source[i[best]], right.source[j[best]], right.target[j[best]]
    return Tie(float(products[best] / PERFECT), tuple(map(int, synsets)))
