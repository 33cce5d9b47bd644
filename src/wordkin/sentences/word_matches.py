"""What the match of two spellings is worth, from 0 to 1, and why: the measure's credit, or a tie that is worth more."""

from collections.abc import Iterator

import numpy as np

from wordkin.batches.blocks import Blocks
from wordkin.batches.plan import Plan
from wordkin.network.arrays import Network, identify
from wordkin.network.relations import Adjacency, Relation
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.sentences.credit import inverse_ceilings, measured_credit, sharpened
from wordkin.sentences.words import Side

# The plainest comes last, and stands where several apply.
TIE_CREDITS = {"kind": 0.6, "misspelling": 0.8, "derived form": 0.9, "inflection": 1.0, "same spelling": 1.0}
_MAIN_SENSE = 1 / 3  # of the familiarity of its word's commonest sense
_SLIP_LENGTHS = range(5, 25)  # a shorter word is a slip away from too many
_ROWS_AT_ONCE = 256

_Keyed = tuple[np.ndarray, np.ndarray]  # (spelling, key): spellings that have a key in common are tied


class Columns:
    """A side made ready to be the columns of matrices, against rows such as those of `like`."""

    def __init__(self, plan: Plan, side: Side, like: Side) -> None:
        self.side = side
        self.blocks = Blocks(plan, side.terms, like.terms)
        self.scales = _scales(plan, side)


class WordMatches:
    """The spellings of two sides. Two nouns are held to a higher power, since a flute is alike but is no guitar."""

    def __init__(self, plan: Plan, left: Side, right: Side) -> None:
        self.plan = plan
        self.left = left
        self.right = right
        self.reasons = [plan.measure.name, *TIE_CREDITS]
        self._ties = _ties(plan, left, right)

    def of_pairs(self, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each two spellings, the credit and which of `reasons` gives it."""
        left = self.left
        right = self.right
        credit = np.zeros(len(a))
        reason = np.zeros(len(a), np.int8)
        measured = np.flatnonzero(left.measured[a] & right.measured[b])
        i = a[measured]
        j = b[measured]
        credit[measured] = measured_credit(self.plan, left.terms, right.terms, i, j, left.as_noun[i] * right.as_noun[j])
        cells = pack(a, b)
        for name, tied in self._ties.items():
            better = (np.append(tied, -1)[np.searchsorted(tied, cells)] == cells) & (credit <= TIE_CREDITS[name])
            credit[better] = TIE_CREDITS[name]
            reason[better] = self.reasons.index(name)
        return credit, reason

    def in_rows(self, columns: Columns) -> Iterator[tuple[slice, np.ndarray]]:
        """The same credits as a float32 matrix, for some of the left spellings at a time."""
        left = self.left
        scales = _scales(self.plan, left)
        nouns = left.as_noun.astype(np.float32)
        other_nouns = self.right.as_noun.astype(np.float32)
        for start in range(0, len(left.spellings), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            shares = columns.blocks.scores(left.terms[part])
            shares *= np.outer(scales[part], columns.scales)
            credit = sharpened(self.plan, shares, np.outer(nouns[part], other_nouns))
            for name, tied in self._ties.items():
                here = tied[slice(*np.searchsorted(tied, pack(np.array([start, part.stop]), 0)))]
                cells = high_of(here) - start, low_of(here)
                credit[cells] = np.maximum(credit[cells], TIE_CREDITS[name])
            yield part, credit


def _scales(plan: Plan, side: Side) -> np.ndarray:
    return (inverse_ceilings(plan, side.terms) * side.measured).astype(np.float32)


def _ties(plan: Plan, left: Side, right: Side) -> dict[str, np.ndarray]:
    """For each kind of tie that applies, in the order of TIE_CREDITS, its spellings as sorted `pack(left, right)`."""
    network = plan.left.network
    english = plan.left.words.english and plan.right.words.english
    main = [_main_nodes(network, side) for side in (left, right)]
    above = [_ancestors(network, each) for each in main]
    ties = {"kind": np.union1d(_meeting(main[0], above[1]), _meeting(above[0], main[1]))}
    if english:
        ties["misspelling"] = _misspellings(left, right)
        ties["derived form"] = _meeting(_derived(network, _measured_senses(left)), _measured_senses(right))
        ties["inflection"] = _meeting(left.terms.senses(), right.terms.senses())
    keys: dict[str, int] = {}
    same = _meeting(*((np.arange(len(side.spellings)), identify(side.spellings, keys)) for side in (left, right)))
    if not (english or plan.left is plan.right):  # between two languages, one spelling can be two words
        same = same[~(left.measured[high_of(same)] & right.measured[low_of(same)])]
    return ties | {"same spelling": same}


def _meeting(left: _Keyed, right: _Keyed) -> np.ndarray:
    i, j = ragged.matches(left[1], right[1])
    return np.unique(pack(left[0][i], right[0][j]))


def _measured_senses(side: Side) -> _Keyed:
    spelling, sense = side.terms.senses()
    kept = side.measured[spelling]
    return spelling[kept], sense[kept]


def _derived(network: Network, senses: _Keyed) -> _Keyed:
    def build() -> Arrays:
        return network.relations.between_senses([Relation.DERIVATION, Relation.PERTAINYM], both_ways=True)._asdict()

    which, derived = Adjacency(**network.derive("derivations", build)).follow(senses[1])
    return senses[0][which], derived


def _main_nodes(network: Network, side: Side) -> _Keyed:
    """The places in the taxonomy of each word's usual senses."""
    spelling, sense = _measured_senses(side)
    familiarity = network.familiarity(sense)
    highest = np.zeros(len(side.spellings))
    np.maximum.at(highest, spelling, familiarity)
    main = familiarity > _MAIN_SENSE * highest[spelling]
    return spelling[main], taxonomy(network).sense_node[sense[main]]


def _ancestors(network: Network, nodes: _Keyed) -> _Keyed:
    tree = taxonomy(network)
    which, place = ragged.items_of(tree.run_starts, nodes[1])
    above = tree.steps[place] > 0
    return nodes[0][which[above]], tree.ancestors[place[above]]


def _misspellings(left: Side, right: Side) -> np.ndarray:
    """An unknown word and a known one that become the same when each loses at most one letter."""
    keys: dict[str, int] = {}

    def words(side: Side, chosen: np.ndarray) -> dict[int, str]:
        found = {number: side.spellings[number] for number in np.flatnonzero(chosen).tolist()}
        return {number: word for number, word in found.items() if len(word) in _SLIP_LENGTHS and word.isalpha()}

    def shortened(words: dict[int, str]) -> _Keyed:
        forms = [word[:cut] + word[cut + 1 :] for word in words.values() for cut in range(len(word) + 1)]
        return np.repeat(list(words), [len(word) + 1 for word in words.values()]), identify(forms, keys)

    rivals = [
        (words(left, left.unknown), words(right, right.measured)),
        (words(left, left.measured), words(right, right.unknown)),
    ]
    found = [_meeting(shortened(a), shortened(b)) for a, b in rivals if a and b]
    return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))
