"""Terms that have been looked up, and the kernels that look them up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordkin.network.lookup.spelling import EMPTY_HASH, FOLDED_BYTES, SEPARATOR, extend_hash, home_slot
from wordkin.network.lookup.vocabulary import NAMED, OWN, Vocabulary, kind_of, kinds, sense_of, unpack_extent
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import frozen
from wordkin.runtime.jit import Kernel
from wordkin.runtime.prefetch import prefetch

NAMED_KINDS = kinds([NAMED])
_AT_ONCE = 128


class FoundTerm(NamedTuple):
    """One term, inside a kernel. Its senses are the entries `first:last` that `accepts` lets through."""

    entries: np.ndarray
    first: int
    last: int
    accepted: int


def accepts(accepted: Any, entry: Any) -> Any:
    return accepted >> kind_of(entry) & 1


def term_at(entries: np.ndarray, spans: np.ndarray, index: int) -> FoundTerm:
    return FoundTerm(entries, spans[index, 0], spans[index, 1], spans[index, 2])


@dataclass(frozen=True)
class Terms:
    """A batch. Each row of `spans` is a term's (first, last, accepted); an unknown term accepts nothing."""

    entries: np.ndarray
    spans: np.ndarray

    @classmethod
    def of_senses(cls, entries: np.ndarray, senses: np.ndarray) -> "Terms":
        spans = np.column_stack([senses, senses + 1, np.full(len(senses), NAMED_KINDS)])
        return cls(entries, spans.astype(np.int64))

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, chosen: slice | np.ndarray) -> "Terms":
        """By a slice or an array of positions."""
        return Terms(self.entries, self.spans[chosen] if isinstance(chosen, slice) else self.spans.take(chosen, 0))

    @property
    def known(self) -> np.ndarray:
        return self.spans[:, 2] != 0

    @property
    def named(self) -> np.ndarray:
        """Which terms name one sense, as against being words."""
        return self.spans[:, 2] & NAMED_KINDS != 0

    def sizes(self) -> np.ndarray:
        """A quick upper bound on each term's number of senses."""
        return self.spans[:, 1] - self.spans[:, 0]

    def senses(self, among: int = -1) -> tuple[np.ndarray, np.ndarray]:
        """(index of the term, sense) for every sense, in order. `among` narrows the kinds."""
        term, entries = self.accepted_entries(among)
        return term, sense_of(entries)

    def accepted_entries(self, among: int = -1) -> tuple[np.ndarray, np.ndarray]:
        """`senses`, but as entries."""
        term, position = ragged.ranges(self.spans[:, 0], self.spans[:, 1])
        entries = self.entries[position]
        kept = accepts(self.spans[term, 2] & among, entries) != 0
        return term[kept], entries[kept]

    def narrowed(self, kept: np.ndarray) -> "Terms":
        """The terms in some of their senses. `kept` is a mask of what `senses` gives."""
        term, entries = self.accepted_entries()
        starts = ragged.starts_by(term[kept], len(self))
        accepted = self.spans[:, 2] * (np.diff(starts) > 0)
        return Terms(frozen(entries[kept]), np.column_stack([starts[:-1], starts[1:], accepted]))

    def senses_of_one(self) -> list[int]:
        """The first term's senses, without the microseconds that arrays cost."""
        first, last, accepted = self.spans[0].tolist()
        return [sense_of(entry) for entry in self.entries[first:last].tolist() if accepts(accepted, entry)]

    def own_senses(self) -> tuple[np.ndarray, np.ndarray]:
        """`senses` without those of base forms."""
        return self.senses(kinds([OWN, NAMED]))


class Index(NamedTuple):
    """A vocabulary with the options that decide a word's senses."""

    slots: np.ndarray
    home_slots: int
    entries: np.ndarray
    folded_bytes: np.ndarray
    senses: int  # how many there are, and so how many entries name one
    pos: int  # the kinds to accept, unless the term states its part of speech
    origins: int  # the kinds to accept
    second_choice: int  # the kinds to accept if there is none of those

    @classmethod
    def of(cls, vocabulary: Vocabulary, senses: int, pos: int, origins: int, second_choice: int) -> "Index":
        return cls(*vocabulary[:3], FOLDED_BYTES, senses, pos, origins, second_choice)

    def find(self, spellings: list[str]) -> tuple[Terms, int]:
        """The terms spelt exactly so, but for ASCII letter case and spaces, and how many are unknown."""
        found, unknown = self.find_joined(SEPARATOR.join(spellings).encode(errors="replace"), len(spellings))
        if unknown < 0:
            return self.find(["" if SEPARATOR in spelling else spelling for spelling in spellings])
        return found, unknown

    def find_joined(self, text: bytes, count: int) -> tuple[Terms, int]:
        """`find` for so many spellings with `SEPARATOR` between them. If one holds it too, -1 are unknown."""
        spans = np.empty((count, 3), np.int64)
        seconds = costs.LOOKUP_TERM * count + costs.LOOKUP_BYTE * len(text)
        return Terms(self.entries, spans), _FIND(seconds, self, text, spans) if count else 0


def hash_next(index: Index, text: bytes, position: int) -> tuple[int, int]:
    """The hash of the spelling that starts at `position`, and where the next one starts."""
    value = EMPTY_HASH
    while position < len(text) and text[position] != 0:
        second = text[position + 1] if position + 1 < len(text) else 0
        value = extend_hash(value, index.folded_bytes[text[position]], index.folded_bytes[second])
        if second == 0:
            position += 1
            break
        position += 2
    return extend_hash(value, 0, 0), position + 1


def find_hash(index: Index, value: int) -> FoundTerm:
    slot = 2 * home_slot(value, index.home_slots)
    for _ in range(4):  # nearly always enough, and without a branch to guess wrongly
        slot += 2 * (index.slots[slot] < value)
    while index.slots[slot] < value:
        slot += 2
    first, last, states_pos = unpack_extent(index.slots[slot + 1] if index.slots[slot] == value else 0)
    if 0 < last <= index.senses:
        return FoundTerm(index.entries, first, last, NAMED_KINDS)
    present = 0
    for position in range(first, last):
        present |= 1 << kind_of(index.entries[position])
    present &= -1 if states_pos else index.pos
    accepted = (present & index.origins) or (present & index.second_choice)
    while first < last and not accepts(accepted, index.entries[last - 1]):
        last -= 1
    while first < last and not accepts(accepted, index.entries[first]):
        first += 1
    return FoundTerm(index.entries, first, last, accepted)


def _find(index: Index, text: bytes, spans: np.ndarray) -> int:
    """Returns the number of unknown terms, or -1 if a spelling held the separator."""
    position = 0
    unknown = 0
    for start in range(0, len(spans), _AT_ONCE):
        rows = range(start, min(start + _AT_ONCE, len(spans)))
        for row in rows:
            spans[row, 0], position = hash_next(index, text, position)
            home = 2 * home_slot(int(spans[row, 0]), index.home_slots)
            prefetch(index.slots, home)
            prefetch(index.slots, home + 4)  # two slots on, which may be in the next line of the cache
        for row in rows:
            _, spans[row, 0], spans[row, 1], spans[row, 2] = find_hash(index, int(spans[row, 0]))
            unknown += spans[row, 2] == 0
    return unknown if position > len(text) else -1


_FIND = Kernel(_find, eager=True)
