"""The texts that `lesk` compares, as arrays.

A sense has eleven *fields*: its definition, examples and synonyms, and the definitions of eight kinds of neighbour.
A *word* is a token's number together with the field that it stands in.
"""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.network.extension import added_parents, appended, with_added_units
from wordkin.network.neighbours import NEIGHBOURS, Neighbours, neighbours
from wordkin.network.relations import Adjacency
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays, frozen
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.runtime.ragged import Strings
from wordkin.text.glosses import content_lemmas, definition, examples
from wordkin.text.perl_glosses import lesk_words
from wordkin.text.stopwords import stop_list
from wordkin.text.texts import Texts

_OWN_FIELDS = ("definition", "example", "synonyms")
FIELDS = (*_OWN_FIELDS, *NEIGHBOURS)
COMPARED = {*product(("definition", *NEIGHBOURS), repeat=2), *product(_OWN_FIELDS, repeat=2)} - {("synonyms",) * 2}
GAP = -1  # in place of a word, after each definition, example or synonym
_FIELD_BITS = 4


def _word_of(token: Any, field: Any) -> Any:
    return token << _FIELD_BITS | field


def token_of(word: Any) -> Any:
    return word >> _FIELD_BITS


def field_of(word: Any) -> Any:
    return word & (2**_FIELD_BITS - 1)


class Fields(NamedTuple):
    """Three lists for each unit: its text, the bag of its words, and its bigrams."""

    text_starts: np.ndarray
    text: np.ndarray  # words and gaps
    bag_starts: np.ndarray
    bag: np.ndarray  # the distinct words, sorted
    times: np.ndarray  # how often each of those occurs
    bigram_starts: np.ndarray
    bigrams: np.ndarray  # a number for each two tokens in a row, sorted
    places: np.ndarray  # of each bigram in the unit's text
    partners: np.ndarray  # by field, a mask of the fields that it is compared with
    longest: int  # of the texts
    symmetric: bool


def gloss_fields(network: Network, settings: Settings) -> tuple[Fields, np.ndarray, Strings]:
    """The fields, each sense's unit, and each token's spelling."""
    key = settings.stopwords, settings.convention
    extend = partial(_extend, network, settings)
    arrays = dict(network.extensible("gloss-phrases", lambda base: _build(base, settings), extend, *key))
    del arrays["token_pairs"]
    unit = arrays.pop("unit")
    spellings = Strings(arrays.pop("spellings"))
    partners = [sum(1 << bit for bit, other in enumerate(FIELDS) if (field, other) in COMPARED) for field in FIELDS]
    longest = int(np.diff(arrays["text_starts"]).max())
    fields = Fields(
        **arrays, partners=frozen(np.array(partners)), longest=longest, symmetric=settings.convention.symmetric
    )
    return fields, unit, spellings


class _Segments(NamedTuple):
    """Every definition, so that a synset's number finds its own; then every example, and every synonym."""

    tokens: Texts
    synset: np.ndarray
    field: np.ndarray


def _segments(network: Network, settings: Settings, glosses: list[str], words: Iterable[tuple[int, str]]) -> _Segments:
    """Of some synsets, numbered as their `glosses` are."""
    quoted = [(synset, example) for synset, gloss in enumerate(glosses) for example in examples(gloss)]
    named = sorted(set(words))
    prose = [*map(definition, glosses), *(example for _, example in quoted)]
    synonyms = [word for _, word in named]
    if settings.convention.reads_raw_glosses:
        tokens = lesk_words(prose, synonyms, settings.stopwords)
    else:
        tokens = content_lemmas(network, prose + synonyms, stop_list(settings.stopwords), compounds=False)
    synset = np.array([*range(len(glosses)), *(each for each, _ in quoted + named)])
    return _Segments(tokens, synset, np.repeat(range(len(_OWN_FIELDS)), [len(glosses), len(quoted), len(named)]))


def _uses(segments: _Segments, units: Neighbours, synsets: int) -> list[np.ndarray]:
    """(unit, field, segment) for every segment of every unit's text, in order of unit."""
    of_synset = Adjacency.of(segments.synset, np.arange(len(segments.synset)), synsets)
    unit, segment = of_synset.follow(units.synset)
    uses = [(unit, segments.field[segment], segment)]
    for kind, (unit, neighbour) in units.linked.items():
        uses.append((unit, np.full(len(unit), FIELDS.index(kind)), neighbour))
    columns = list(map(np.concatenate, zip(*uses, strict=True)))
    order = np.argsort(columns[0], kind="stable")
    return [column[order] for column in columns]


def _build(network: Network, settings: Settings) -> Arrays:
    words = zip(network.synset.tolist(), network.words.tolist(), strict=True)
    segments = _segments(network, settings, network.glosses.tolist(), words)
    return _compile(segments, neighbours(network, settings.convention), np.zeros(0, np.int64))


def _extend(network: Network, settings: Settings, base: Arrays) -> Arrays:
    """An added synset has its definition, its words, and its parent's definition."""
    added = np.arange(len(network) - len(network.base))
    synsets = np.append(len(network.base) + added, added_parents(network))
    words = [(child, word) for child in added.tolist() for word in network.words_of(synsets[child])]
    segments = _segments(network, settings, [network.glosses[synset] for synset in synsets], words)
    no_texts = Texts(np.zeros(1, np.int64), np.zeros(0, np.int64), Strings(base["spellings"]).tolist())
    segments = segments._replace(tokens=no_texts.followed_by(segments.tokens))  # numbered as in the base
    unit = with_added_units(network, base["unit"], len(base["text_starts"]) - 1)
    units = Neighbours(unit, added, {"hypernym": (added, len(added) + added)})
    more = _compile(segments, units, base["token_pairs"])
    more |= {field: appended(base[field], more[field]) for field in ("text", "bag", "times", "bigrams", "places")}
    return more | {field: ragged.joined_starts(base[field], more[field]) for field in more if field.endswith("starts")}


def _compile(segments: _Segments, units: Neighbours, token_pairs: np.ndarray) -> Arrays:
    """`token_pairs` are the bigrams that have a number already."""
    count = len(units.synset)

    # All the segments end to end, with a gap after each.
    tokens = np.insert(segments.tokens.numbers, segments.tokens.starts[1:], GAP)
    segment_starts = segments.tokens.starts + np.arange(len(segments.tokens.starts))
    following = np.append(tokens[1:], GAP)
    opens_bigram = (tokens != GAP) & (following != GAP)
    pairs, pair = np.unique(pack(tokens, following), return_inverse=True)
    token_pairs = np.append(token_pairs, np.setdiff1d(pairs, token_pairs, assume_unique=True))
    bigram = ragged.matches(pairs, token_pairs)[1][pair]

    unit_of_use, field_of_use, segment_of_use = _uses(segments, units, segments.synset.max(initial=0) + 1)
    use, position = ragged.items_of(segment_starts, segment_of_use)
    unit = unit_of_use[use]
    text = np.where(tokens[position] == GAP, GAP, _word_of(tokens[position], field_of_use[use]))
    text_starts = ragged.starts_by(unit, count)

    bag, times = np.unique(pack(unit, text)[text != GAP], return_counts=True)
    paired = np.flatnonzero(opens_bigram[position])
    paired = paired[np.argsort(pack(unit[paired], bigram[position[paired]]), kind="stable")]
    return {
        "unit": units.unit,
        "token_pairs": token_pairs,
        "spellings": Strings.pack(segments.tokens.forms),
        "text_starts": text_starts,
        "text": text.astype(np.int32),
        "bag_starts": ragged.starts_by(high_of(bag), count),
        "bag": low_of(bag).astype(np.int32),
        "times": times.astype(np.int32),
        "bigram_starts": ragged.starts_by(unit[paired], count),
        "bigrams": bigram[position[paired]].astype(np.int32),
        "places": (paired - text_starts[unit[paired]]).astype(np.int32),
    }
