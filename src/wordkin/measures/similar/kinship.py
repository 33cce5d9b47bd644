"""Kinship and opposition: how near two terms come by is-a links, and how near to the two ends of an antonym link.

A synset's *kin* are the synsets that it leads to, each with a strength that fades link by link. Kinship is the largest
product of strengths over the kin that two terms share. A word's senses therefore merge, and no pair of them is visited.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.information_content import information
from wordkin.network.arrays import Network
from wordkin.network.extension import added_parents, appended, like_models
from wordkin.network.lookup.terms import FoundTerm, Terms, accepts
from wordkin.network.lookup.vocabulary import sense_of
from wordkin.network.relations import PARENTS, Adjacency, Relation
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.jit import Kernel
from wordkin.text.stopwords import StopWords
from wordkin.vectorspace.readings import reading_of, readings, sense_of_reading
from wordkin.vectorspace.topics import topics

FULL = 255  # strengths and prominences are whole numbers up to this
PERFECT = float(FULL**4)  # the product of two strengths and two prominences

_UPWARD = 0.85
_SIDEWAYS = 0.7
_TO_COUNTERPART = 0.62
_SIDEWAYS_RELATIONS = (
    Relation.DERIVATION,
    Relation.PERTAINYM,
    Relation.PARTICIPLE,
    Relation.ALSO_SEE,
    Relation.VERB_GROUP,
)
_WEAKEST = 0.25
_MOST_KIN = 24
_TERMS_AT_ONCE = 1024
_PROMINENCE_POWER = 0.1
_BEINGS = ("noun.person", "noun.animal")


class Family(NamedTuple):
    kin: Adjacency
    opposites: Adjacency  # the antonyms of the kin
    synset: np.ndarray  # by sense
    standing: np.ndarray  # by reading; its *prominence* in a term is its standing against the term's highest


def family(network: Network, stopwords: StopWords) -> Family:
    arrays = network.extensible("kinship", lambda base: _build(base, stopwords), partial(_extend, network), stopwords)
    kin, opposites = (
        Adjacency(*(arrays[f"{name} {field}"] for field in Adjacency._fields)) for name in ("kin", "opposites")
    )
    return Family(kin, opposites, network.synset, arrays["standing"])


def _build(network: Network, stopwords: StopWords) -> Arrays:
    count = len(network)
    target = np.zeros((count, _MOST_KIN), np.int32)
    strength = np.zeros((count, _MOST_KIN))
    _SPREAD(costs.KIN_OF_SYNSET * count, _steps(network), np.zeros(count), np.empty(count, np.int32), target, strength)
    found = strength > 0
    kin = Adjacency.of(np.nonzero(found)[0], target[found], count, np.rint(FULL * strength[found]).astype(np.uint8))

    link, antonym = _antonyms(network, of_beings=False).follow(kin.target)
    opposites = Adjacency.of(kin.source[link], antonym, count, kin.strength[link])
    named = {"kin": kin, "opposites": opposites}
    arrays = {f"{name} {field}": array for name, ties in named.items() for field, array in ties._asdict().items()}
    standing = 1000 * topics(network, stopwords).familiarity ** _PROMINENCE_POWER
    return arrays | {"standing": np.rint(standing).astype(np.int16)}


def _extend(network: Network, base: Arrays) -> Arrays:
    """An added synset is its own kin, and has its parent's kin and opposites one link further off."""
    arrays = {"standing": like_models(network, base["standing"])}
    old = len(network.base)
    for name in "kin", "opposites":
        starts, target, strength = (base[f"{name} {field}"] for field in Adjacency._fields)
        rows: list[dict[int, int]] = []
        for synset, parent in enumerate(added_parents(network).tolist(), old):
            if parent < old:
                ties = slice(starts[parent], starts[parent + 1])
                inherited = dict(zip(target[ties].tolist(), strength[ties].tolist(), strict=True))
            else:
                inherited = rows[parent - old]
            weaker = {each: round(_UPWARD * tie) for each, tie in inherited.items() if _UPWARD * tie > _WEAKEST * FULL}
            rows.append(weaker | ({synset: FULL} if name == "kin" else {}))
        arrays[f"{name} starts"] = ragged.joined_starts(starts, ragged.starts_of(list(map(len, rows))))
        arrays[f"{name} target"] = appended(target, [each for row in rows for each in row])
        arrays[f"{name} strength"] = appended(strength, [tie for row in rows for tie in row.values()])
    return arrays


def _steps(network: Network) -> Adjacency:
    """The links that lead to kin, and the share of strength that each passes on."""
    content = information(network, Settings()).content[taxonomy(network).node]
    up, similar, sideways = (
        network.relations.links(each) for each in (PARENTS, [Relation.SIMILAR_TO], _SIDEWAYS_RELATIONS)
    )
    above = content[up.target]
    below = content[up.source]
    kept = np.divide(above, below, out=np.ones(len(above)), where=above < below)
    # An adjective's head is its parent. Going on from there to every other satellite would crowd out the rest.
    to_head = np.where(network.satellite[similar.source], _UPWARD, _SIDEWAYS) * ~network.satellite[similar.target]
    passed = np.concatenate([_UPWARD * np.sqrt(kept), to_head, np.full(len(sideways.source), _SIDEWAYS)])
    source, _, target, *_ = map(np.concatenate, zip(up, similar, sideways, strict=True))
    counterparts = _antonyms(network, of_beings=True)
    passed = np.append(passed, np.full(len(counterparts.target), _TO_COUNTERPART))
    return Adjacency.of(
        np.append(source, counterparts.source), np.append(target, counterparts.target), len(network), passed
    )


def _antonyms(network: Network, of_beings: bool) -> Adjacency:
    """Beings such as sister and brother are *counterparts*: two of a kind, opposed only by what they are or do."""
    links = network.relations.between_synsets([Relation.ANTONYM], both_ways=True)
    is_being = np.isin(network.lexfile, [network.lexnames.index(name) for name in _BEINGS])
    kept = (is_being[links.source] & is_being[links.target]) == of_beings
    return Adjacency.of(links.source[kept], links.target[kept], len(network))


def _spread(steps: Adjacency, best: np.ndarray, seen: np.ndarray, target: np.ndarray, strength: np.ndarray) -> None:
    """Best-first search from each synset. `best` holds the strength of those waiting, and 2 for those taken."""
    for synset in range(len(target)):
        seen[0] = synset
        best[synset] = 1.0
        count = 1
        for place in range(_MOST_KIN):
            taken = -1
            most = 0.0
            for waiting in seen[:count]:
                if most < best[waiting] < 2:
                    taken = waiting
                    most = best[waiting]
            if taken < 0:
                break
            target[synset, place] = taken
            strength[synset, place] = most
            best[taken] = 2.0
            for step in range(steps.starts[taken], steps.starts[taken + 1]):
                reached = steps.target[step]
                left = most * steps.strength[step]
                if left > max(best[reached], _WEAKEST):
                    if best[reached] == 0:
                        seen[count] = reached
                        count += 1
                    best[reached] = left
        for waiting in seen[:count]:
            best[waiting] = 0.0


_SPREAD = Kernel(_spread)


def _mark(kin: Adjacency, synset: int, prominence: int, marks: np.ndarray) -> None:
    """Write the strengths of a synset's kin into `marks`. A prominence of 0 wipes them."""
    for item in range(kin.starts[synset], kin.starts[synset + 1]):
        target = np.uint32(kin.target[item])
        marks[target] = max(marks[target], prominence * kin.strength[item]) if prominence else 0


def _best_marked(ties: Adjacency, synset: int, marks: np.ndarray) -> int:
    best = 0
    for item in range(ties.starts[synset], ties.starts[synset + 1]):
        best = max(best, marks[np.uint32(ties.target[item])] * ties.strength[item])
    return best


def synset_ties(family: Family, marks: np.ndarray, a: int, b: int) -> tuple[float, float]:
    """In a kernel, (kinship, opposition). `marks` has a zero for every synset, and is left so."""
    _mark(family.kin, a, FULL, marks)
    kinship = _best_marked(family.kin, b, marks)
    opposition = _best_marked(family.opposites, b, marks)
    _mark(family.kin, a, 0, marks)
    return FULL * kinship / PERFECT, FULL * opposition / PERFECT


def _highest_standing(family: Family, term: FoundTerm) -> int:
    highest = 1
    for position in range(term.first, term.last):
        if accepts(term.accepted, term.entries[position]):
            highest = max(highest, family.standing[reading_of(term.entries[position])])
    return highest


def _mark_term(family: Family, term: FoundTerm, full: int, marks: np.ndarray) -> None:
    highest = _highest_standing(family, term)
    for position in range(term.first, term.last):
        if accepts(term.accepted, term.entries[position]):
            entry = term.entries[position]
            prominence = full * family.standing[reading_of(entry)] // highest
            _mark(family.kin, family.synset[sense_of(entry)], prominence, marks)


def term_ties(family: Family, marks: np.ndarray, a: FoundTerm, b: FoundTerm) -> tuple[float, float]:
    """`synset_ties` for terms."""
    _mark_term(family, a, FULL, marks)
    kinship = 0
    opposition = 0
    highest = _highest_standing(family, b)
    for position in range(b.first, b.last):
        if accepts(b.accepted, b.entries[position]):
            synset = family.synset[sense_of(b.entries[position])]
            prominence = FULL * family.standing[reading_of(b.entries[position])] // highest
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


def reach(family: Family, ties: Adjacency, terms: Terms) -> Reach:
    term, reading = readings(terms)
    senses = sense_of_reading(reading)
    standing = family.standing[reading].astype(np.int64)
    highest = np.ones(len(terms), np.int64)
    np.maximum.at(highest, term, standing)
    prominence = FULL * standing // highest[term]
    which, item = ragged.items_of(ties.starts, family.synset[senses])
    return Reach(term[which], family.synset[senses[which]], ties.target[item], prominence[which] * ties.strength[item])


def by_term(found: Reach, terms: int) -> Adjacency:
    return Adjacency.of(found.term, found.target, terms, found.strength.astype(np.uint16))


def by_synset(family: Family, terms: Terms) -> Adjacency:
    """For each synset, the terms that have it among their kin. `Adjacency.of` would take five times the memory."""

    def ties(start: int) -> np.ndarray:
        found = reach(family, family.kin, terms[start : start + _TERMS_AT_ONCE])
        return (found.target * np.int64(len(terms)) + start + found.term) << 16 | found.strength

    found = np.concatenate(list(map(ties, range(0, len(terms) + 1, _TERMS_AT_ONCE))))
    found.sort()
    found = found[ragged.heads(found[::-1] >> 16)[::-1]]  # the strongest of each
    starts = np.searchsorted(found, np.arange(len(family.kin.starts)) * len(terms) << 16)
    return Adjacency(starts, ((found >> 16) % max(len(terms), 1)).astype(np.int32), found.astype(np.uint16))


def best_ties(rows: Adjacency, row: int, columns: Adjacency, best: np.ndarray) -> None:
    """In a kernel, fill `best` with PERFECT times the tie between one row, `by_term`, and all columns, `by_synset`."""
    for column in range(len(best)):
        best[column] = 0
    for item in range(rows.starts[row], rows.starts[row + 1]):
        shared = rows.target[item]
        strength = rows.strength[item]
        for posting in range(columns.starts[shared], columns.starts[shared + 1]):
            lane = np.uint32(columns.target[posting])
            best[lane] = max(best[lane], strength * columns.strength[posting])


class Tie(NamedTuple):
    strength: float
    synsets: tuple[int, ...] = ()  # of the first term, of the second, and where they meet


def _meetings(family: Family, ties: Adjacency, a: Terms, b: Terms) -> tuple[Reach, Reach]:
    """Side by side, every way in which the kin of `a` meet the `ties` of `b`."""
    left = reach(family, family.kin, a)
    right = reach(family, ties, b)
    j, i = ragged.matches(right.target, left.target)
    return Reach(*(column[i] for column in left)), Reach(*(column[j] for column in right))


def strongest_tie(family: Family, ties: Adjacency, a: Terms, b: Terms) -> Tie:
    """Where the kin of one term best meet the `ties` of another."""
    left, right = _meetings(family, ties, a, b)
    products = left.strength * right.strength
    if not len(products):
        return Tie(0.0)
    best = np.argmax(products)
    synsets = left.source[best], right.source[best], right.target[best]
    return Tie(float(products[best] / PERFECT), tuple(map(int, synsets)))


def closest_ties(family: Family, a: Terms, b: Terms) -> np.ndarray:
    """For each of a few terms with each of a few others, kinship or opposition, whichever is greater."""
    best = np.zeros((len(a), len(b)))
    for ties in family.kin, family.opposites:
        left, right = _meetings(family, ties, a, b)
        np.maximum.at(best, (left.term, right.term), left.strength * right.strength / PERFECT)
    return best
