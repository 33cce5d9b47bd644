"""The table that leads from every spelling of a term to its senses.

Each spelling owns an *extent* of `entries`. An entry is a sense and its *kind*: its part of speech and how the spelling
reached it. Options such as `pos` and `exact` are masks of the kinds to accept, so one table serves them all.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordkin.network.arrays import Network, identify, number_senses
from wordkin.network.extension import added_senses
from wordkin.network.lookup.morphology import inflections
from wordkin.network.lookup.spacing import respaced
from wordkin.network.lookup.spelling import LARGEST_HASH, fold_all, hash_all, home_slot, plain_spellings, without_signs
from wordkin.network.source import POS_LETTERS
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings

# How a spelling reaches a sense: as its own word, through a base form, spaced otherwise, or by naming it.
OWN, FIRST_BASE, OTHER_BASE, UNSOUND_BASE, RESPACED, NAMED = range(6)
KIND_BITS = 5
_LENGTH_BITS = 31


def kinds(origins: Sequence[int], pos: str = POS_LETTERS) -> int:
    """The mask that accepts these origins in these parts of speech."""
    return sum(1 << (4 * origin + POS_LETTERS.index(letter)) for origin in origins for letter in pos)


def sense_of(entry: Any) -> Any:
    return (entry & (2**31 - 1)) >> KIND_BITS  # the mask tells the compiler that this index is not negative


def kind_of(entry: Any) -> Any:
    return entry & (2**KIND_BITS - 1)


def _entry(sense: np.ndarray, origin: Any, pos: np.ndarray) -> np.ndarray:
    return (sense << KIND_BITS | 4 * origin + pos).astype(np.int32)


def _extent(first: np.ndarray, length: Any, states_pos: bool) -> np.ndarray:
    return (first.astype(np.int64) << _LENGTH_BITS | length) << 1 | states_pos


def unpack_extent(extent: Any) -> tuple[Any, Any, Any]:
    """(first entry, last entry, whether the spelling states its part of speech)."""
    first = extent >> (_LENGTH_BITS + 1)
    return first, first + (extent >> 1 & (2**_LENGTH_BITS - 1)), extent & 1


class Vocabulary(NamedTuple):
    slots: np.ndarray  # pairs of (hash, extent) in order of hash, each at or soon after its home slot
    home_slots: int
    entries: np.ndarray  # entry number s, for each sense s, is that sense NAMED
    words: Strings  # as the source writes them, the most frequent first, then by spelling
    english: bool
    key: str  # stands for it in the cache, among the vocabularies of its network
    base: Any = None  # the vocabulary without the user's own words, if it has some


def vocabulary(network: Network) -> Vocabulary:
    """The network's own words."""
    if network is not network.base:
        return with_added_words(network, vocabulary(network.base))

    def build() -> Arrays:
        senses = np.arange(len(network.synset))
        return compile_vocabulary(network, network.words.tolist(), senses, network.number, network.english)

    return open_vocabulary(network.derive("word-index", build), network.english)


def open_vocabulary(arrays: Arrays, english: bool, key: str = "") -> Vocabulary:
    return Vocabulary(
        arrays["slots"], int(arrays["home_slots"][0]), arrays["entries"], Strings(arrays["words"]), english, key
    )


def compile_vocabulary(
    network: Network, words: list[str], senses: np.ndarray, ranks: np.ndarray, inflect: bool
) -> Arrays:
    """The table in which each of `words` means its item of `senses`, and the names of all senses are known."""
    forms: dict[str, int] = {}
    word = identify(fold_all(words), forms)
    word_count = len(forms)
    order, form, entries = _entries(network, forms, word, senses, ranks, inflect)
    named = _entry(np.arange(len(network.synset)), NAMED, network.pos[network.synset])
    spellings = list(forms)

    form_starts = ragged.starts_by(form, len(forms))
    pos_starts = ragged.starts_by(4 * form + kind_of(entries) % 4, 4 * len(forms))
    # Finder can parse dog#n by itself; listing it is for speed, and not worth the room where nodes go by their ids.
    with_pos = np.flatnonzero(np.bincount(4 * word + network.pos[network.synset[senses]]) * (not network.named_by_id))
    keys = [
        *_identifiers(network),
        (spellings, _extent(len(named) + form_starts[:-1], np.diff(form_starts), False)),
        (
            [f"{spellings[each // 4]}#{POS_LETTERS[each % 4]}" for each in with_pos.tolist()],
            _extent(len(named) + pos_starts[with_pos], np.diff(pos_starts)[with_pos], True),
        ),
        *_numbered_senses(network),
    ]
    frequency = np.bincount(word, network.count[senses])
    first_use = order[ragged.heads(word[order])][by_frequency(spellings[:word_count], frequency)]
    # Where the source writes a word both ways (be, Be), the lower case is the ordinary one.
    ordinary = set(words)
    written = [(words[index], words[index].lower()) for index in first_use.tolist()]
    return {
        **_hash_table(*_hashed(keys)),
        "entries": np.concatenate([named, entries]),
        "words": Strings.pack([without_signs(lower if lower in ordinary else word) for word, lower in written]),
    }


def with_added_words(network: Network, base: Vocabulary) -> Vocabulary:
    """A vocabulary of the network's base, in any language, with the user's own words."""
    arrays = network.remembered("added-word-index", lambda: _with_added_words(network, base), base.key)
    return open_vocabulary(arrays, base.english, base.key)._replace(base=base)


def _with_added_words(network: Network, base: Vocabulary) -> Arrays:
    hashes, extents = base.slots.reshape(-1, 2)[base.slots[::2] != LARGEST_HASH].T
    senses = added_senses(network)
    words = [network.words[sense] for sense in senses]
    forms: dict[str, int] = {}
    word = identify(fold_all(words), forms)
    word_count = len(forms)
    _, form, entries = _entries(network, forms, word, senses, senses, base.english)
    spellings = list(forms)

    # A spelling keeps the senses that it had. An old word gains none by looking like the inflection of a new one.
    wanted = hash_all(spellings)
    place = np.searchsorted(hashes, wanted).clip(max=len(hashes) - 1)
    old_form, position = ragged.ranges(*unpack_extent(extents[place] * (hashes[place] == wanted))[:2])
    old_entries = base.entries[position]
    was_word = np.isin(np.arange(len(forms)), old_form[np.isin(kind_of(old_entries) // 4, [OWN, NAMED])])
    changed = np.flatnonzero(~was_word | (np.arange(len(forms)) < word_count))
    form = np.append(form, old_form)
    entries = np.append(entries, old_entries)
    form, entries = _arrange(network, form, kind_of(entries) % 4, kind_of(entries) // 4, sense_of(entries))
    starts = len(base.entries) + len(senses) + ragged.starts_by(form, len(forms))

    pos = network.pos[network.synset[senses]]
    named = _extent(senses, 1, True)
    numbered = list(zip(fold_all(words), map(POS_LETTERS.__getitem__, pos), network.number[senses], strict=True))
    ids = fold_all([network.ids[synset] for synset in range(len(network.base), len(network))])
    with_pos = [f"{spellings[each]}#{letter}" for each in changed[np.isin(changed, old_form)] for letter in POS_LETTERS]
    new_hashes, new_extents = _hashed(
        [
            (ids, named[: len(ids)]),
            ([spellings[each] for each in changed], _extent(starts[changed], np.diff(starts)[changed], False)),
            (with_pos, np.zeros(len(with_pos), np.int64)),  # now out of date, so left to Finder
            ([f"{each}.{letter}.{number:02}" for each, letter, number in numbered], named),
        ]
    )
    # The entries that name the added senses go after those that name the old ones, and move the rest along.
    old_senses = len(network.base.synset)
    extents = extents + (unpack_extent(extents)[0] >= old_senses) * _extent(np.array(len(senses)), 0, False)
    written = [words[index] for index in np.unique(word, return_index=True)[1][~was_word[:word_count]]]
    return {
        **_hash_table(np.append(new_hashes, hashes), np.append(new_extents, extents)),
        "entries": np.append(np.insert(base.entries, old_senses, _entry(senses, NAMED, pos)), entries),
        "words": base.words.extended(written),
    }


def _entries(
    network: Network, forms: dict[str, int], word: np.ndarray, senses: np.ndarray, ranks: np.ndarray, inflect: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The order of the senses, and (form, entry) for every spelling of their words. New spellings join `forms`."""
    pos = network.pos[network.synset[senses]].astype(np.int64)
    order = np.lexsort((network.synset[senses], ranks, pos, word))
    word = word[order]
    pos = pos[order]
    senses = senses[order]
    own_starts = ragged.starts_by(4 * word + pos, 4 * len(forms))  # by word and part of speech

    columns = [(word, pos, np.full(len(word), OWN), senses)]
    plain = [(spelling, number) for number, each in enumerate(forms) for spelling in plain_spellings(each)]
    variant, position = ragged.items_of(own_starts[::4], np.array([number for _, number in plain], np.int64))
    form = identify([spelling for spelling, _ in plain], forms)
    columns.append((form[variant], pos[position], np.full(len(variant), OWN), senses[position]))
    if inflect:
        columns += [_inflected(network, forms, own_starts, senses, each) for each in range(4)]
    form, pos, origin, senses = map(np.concatenate, zip(*columns, strict=True))
    sound = np.flatnonzero(origin != UNSOUND_BASE)
    form, row = respaced(network, forms, form[sound], senses[sound])
    columns.append((form, pos[sound[row]], np.full(len(row), RESPACED), senses[sound[row]]))
    return order, *_arrange(network, *map(np.concatenate, zip(*columns, strict=True)))


def by_frequency(spellings: list[str], frequency: np.ndarray) -> np.ndarray:
    """The order that puts the most frequent first, and then goes by spelling."""
    by_spelling = np.array(sorted(range(len(spellings)), key=spellings.__getitem__), np.int64)
    return by_spelling[np.argsort(-frequency[by_spelling], kind="stable")]


def _inflected(
    network: Network, forms: dict[str, int], own_starts: np.ndarray, senses: np.ndarray, pos: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """(form, pos, origin, sense) for every inflection in one part of speech. New spellings join `forms`."""
    present = np.diff(own_starts)[pos::4].tolist()
    words = {spelling: number for (spelling, number), count in zip(forms.items(), present, strict=False) if count}
    steps = list(inflections(words, pos, network.exceptions[pos]))
    form = identify([step[0] for step in steps], forms)
    base = np.array([words[step[1]] for step in steps], np.int64)
    origin = np.full(len(steps), OTHER_BASE)
    origin[np.unique(form, return_index=True)[1]] = FIRST_BASE
    origin[[not step[2] for step in steps]] = UNSOUND_BASE
    step, position = ragged.items_of(own_starts, 4 * base + pos)
    return form[step], np.full(len(step), pos), origin[step], senses[position]


def _arrange(
    network: Network, form: np.ndarray, pos: np.ndarray, origin: np.ndarray, sense: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Entries in order of form, part of speech and origin, with each synset once in a form."""
    order = np.argsort((4 * form + pos) * NAMED + origin, kind="stable")
    first_seen = np.unique((form * len(network) + network.synset[sense])[order], return_index=True)[1]
    kept = order[np.sort(first_seen)]
    return form[kept], _entry(sense[kept], origin[kept], pos[kept])


_Keys = tuple[list[str], np.ndarray]


def _identifiers(network: Network) -> list[_Keys]:
    ids = fold_all(network.ids.tolist())
    synsets = _extent(network.sense_starts[:-1], 1, True)
    sense_keys = network.keys.tolist()
    keyed = np.flatnonzero(list(map(bool, sense_keys)))
    keys = [(list(network.twins), np.zeros(len(network.twins), np.int64))]  # left to Finder, which sees letter case
    keys += [(ids, synsets), (fold_all(list(filter(None, sense_keys))), _extent(keyed, 1, True))]
    aliases = network.aliases
    keys.append((fold_all(list(aliases)), synsets[list(aliases.values())]))
    if network.imagenet:
        keys.append(([each[-1] + each[:8] for each in ids], synsets))
    return keys


def _numbered_senses(network: Network) -> list[_Keys]:
    words = fold_all(network.words.tolist())
    letters = [POS_LETTERS[pos] for pos in network.pos[network.synset].tolist()]
    senses = list(zip(words, letters, network.number.tolist(), strict=True))
    extents = _extent(np.arange(len(senses)), 1, True)
    # As in NLTK 3.10, good.s.01 is the first of the word's satellite senses.
    satellites = np.flatnonzero(network.satellite[network.synset])
    spelt = [words[sense] for sense in satellites.tolist()]
    numbers = number_senses(identify(spelt, {}), 0 * satellites, network.number[satellites], network.synset[satellites])
    listed = 0 if network.named_by_id else len(senses)
    return [
        ([f"{word}.{pos}.{number:02}" for word, pos, number in senses], extents),
        ([f"{word}#{pos}#{number}" for word, pos, number in senses[:listed]], extents[:listed]),
        ([f"{word}.s.{n:02}" for word, n in zip(spelt, numbers.tolist(), strict=True)], extents[satellites]),
    ]


def _hashed(keys: list[_Keys]) -> tuple[np.ndarray, np.ndarray]:
    spellings, extents = zip(*keys, strict=True)
    return np.concatenate(list(map(hash_all, spellings))), np.concatenate(extents)


def _hash_table(hashes: np.ndarray, extents: np.ndarray) -> Arrays:
    """Where a spelling comes twice, the first stands."""
    hashes, first = np.unique(hashes, return_index=True)
    home_slots = len(hashes) * 3 // 2
    counter = np.arange(len(hashes))
    place = np.maximum.accumulate(home_slot(hashes, home_slots) - counter) + counter
    slots = np.zeros((max(home_slots, place[-1] + 1) + 1, 2), np.int64)
    slots[:, 0] = LARGEST_HASH
    slots[place] = np.column_stack([hashes, extents[first]])
    return {"slots": slots.ravel(), "home_slots": np.array([home_slots])}
