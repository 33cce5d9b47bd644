"""Weighs each candidate sense against three windows of words around it: by their topics, and by its gloss's cues.

A window's vector is a sum of whole numbers that words enter and leave, so a word costs the same however wide the
window, and the sum never depends on what went before.
"""

import math
from typing import NamedTuple

import numpy as np

from wordkin.network.lookup.terms import Terms
from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.sentences.disambiguation.model import Candidates, Features
from wordkin.sentences.disambiguation.usage import ANYWHERE, PLACES, Usage
from wordkin.vectorspace.byte_vectors import dot
from wordkin.vectorspace.pooling import Space, pool

WINDOWS = ("near topics", "wide topics", "far topics")
REACH = (2, 16, 400)  # content words to each side. The near window also ends with the sentence.
_CUES = ("next in an example", "soon in an example", "near in the gloss", "wide in the gloss")
_UNIT = 50_000  # the length, in a window's sum, of a word that weighs 1
_QUIET = 1.0 * _UNIT**2  # added to a sum's squared length, so that one word alone counts for less than several
_STEPS = 2048  # for each 1 in the windows' weighted total


class Words(NamedTuple):
    """The content words of some texts, in order."""

    text: np.ndarray
    sentence: np.ndarray
    identity: np.ndarray
    neighbours: np.ndarray  # words x NEIGHBOURS: identities
    lemma: np.ndarray  # a sense that stands for its likeliest word and part of speech
    terms: Terms  # in that part of speech


class _Context(NamedTuple):
    """A *voice* is a lemma as context, and a *family* the voices that differ only in their part of speech.

    A word never listens to its own family, which would only repeat what is usual for it.
    """

    vectors: np.ndarray  # voices x width, flattened
    loudness: np.ndarray  # by voice, as is the next; a whole number
    family: np.ndarray
    family_starts: np.ndarray
    voice: np.ndarray  # by word, as are the next two
    identity: np.ndarray
    neighbours: np.ndarray
    first: np.ndarray  # words x windows, flattened, as is the next
    last: np.ndarray


class _Scratch(NamedTuple):
    """For each window, one part of each of the first four."""

    sums: np.ndarray
    voices: np.ndarray  # how often each is in the window, as for the next
    identities: np.ndarray
    bounds: np.ndarray
    others: np.ndarray
    total: np.ndarray
    rounded: np.ndarray


def _move(context: _Context, scratch: _Scratch, window: int, word: int, sign: int) -> None:
    """Let a word enter a window, or with a sign of -1 leave it."""
    width = len(scratch.total)
    voice = context.voice[word]
    scratch.voices[3 * voice + window] += sign
    scratch.identities[3 * context.identity[word] + window] += sign
    loudness = sign * context.loudness[voice]
    vector = context.vectors[voice * width :]
    sums = scratch.sums[window * width : (window + 1) * width]
    for k in range(width):
        sums[k] += loudness * vector[k]


def _gather(context: _Context, scratch: _Scratch, window: int, word: int, weight: float) -> float:
    """Add a window without the word's own voices to the total, at the length `weight`. Returns 1 / its own length."""
    width = len(scratch.total)
    others = scratch.others
    source = scratch.sums[window * width : (window + 1) * width]
    family = context.family[context.voice[word]]
    for voice in range(context.family_starts[family], context.family_starts[family + 1]):
        own = scratch.voices[3 * voice + window] * context.loudness[voice]
        vector = context.vectors[voice * width :]
        for k in range(width):
            others[k] = source[k] - own * vector[k]
        source = others
    square = 0
    for k in range(width):
        square += int(others[k]) * int(others[k])
    inverse = 1 / math.sqrt(square + _QUIET)
    factor = np.float32(_STEPS * weight * inverse)
    for k in range(width):
        scratch.total[k] += factor * np.float32(others[k])
    return inverse


def _match_cues(
    context: _Context, scratch: _Scratch, rarity: np.ndarray, cues: np.ndarray, word: int, out: np.ndarray
) -> None:
    for cue in cues:
        identity = cue // PLACES
        place = cue % PLACES
        if place < ANYWHERE:
            if context.neighbours[ANYWHERE * word + place] == identity:
                out[place // 2] += rarity[identity]
        elif scratch.identities[3 * identity + 1] and identity != context.identity[word]:
            out[2] += rarity[identity] ** 2 * (scratch.identities[3 * identity] > 0)
            out[3] += rarity[identity] ** 2


def _listen(
    space: Space,
    glosses: tuple,
    context: _Context,
    weights: np.ndarray,
    starts: np.ndarray,
    synsets: np.ndarray,
    scratch: _Scratch,
    out: tuple,
) -> None:
    cue_starts, cues, rarity = glosses
    topical, cued, inverse_lengths = out
    bounds = scratch.bounds
    for word in range(len(starts) - 1):
        if starts[word + 1] - starts[word] == 1:
            continue
        for k in range(space.width):
            scratch.total[k] = 0
        for window in range(3):
            cell = 3 * word + window
            while bounds[3 + window] < context.last[cell]:
                _move(context, scratch, window, bounds[3 + window], 1)
                bounds[3 + window] += 1
            while bounds[window] < context.first[cell]:
                _move(context, scratch, window, bounds[window], -1)
                bounds[window] += 1
            inverse_lengths[cell] = _gather(context, scratch, window, word, weights[window])
        for k in range(space.width):
            scratch.rounded[k] = int(np.int32(scratch.total[k]))
        for candidate in range(starts[word], starts[word + 1]):
            synset = synsets[candidate]
            product = dot(scratch.rounded, space.vectors[synset * space.width :])
            topical[candidate] = product * space.scales[synset] / _STEPS
            own_cues = cues[cue_starts[synset] : cue_starts[synset + 1]]
            _match_cues(context, scratch, rarity, own_cues, word, cued[4 * candidate :])


_LISTEN = Kernel(_listen)


def window_bounds(group: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the range of those within reach that are in its group. The groups are in order."""
    place = np.arange(len(group))
    first = np.maximum(place - reach, np.searchsorted(group, group))
    return first, np.minimum(place + reach + 1, np.searchsorted(group, group, "right"))


class Windows:
    """The windows of some words, heard under one set of weights."""

    def __init__(self, usage: Usage, words: Words, candidates: Candidates, weights: list[float]) -> None:
        space = usage.topics.space
        voices, example, voice = np.unique(pack(usage.identity[words.lemma], words.lemma), True, True)
        lemmas = low_of(voices)
        family = np.cumsum(ragged.heads(high_of(voices))) - 1
        pooled = pool(space, words.terms[example])
        loudness = np.rint(_UNIT * usage.weight[lemmas] * pooled.scales).astype(np.int32)
        bounds = list(map(window_bounds, (words.sentence, words.text, words.text), REACH))
        first, last = (np.column_stack(each) for each in zip(*bounds, strict=True))
        synsets = space.synset[candidates.sense]
        out = np.zeros(len(synsets)), np.zeros(4 * len(synsets), np.float32), np.zeros(first.size)
        scratch = _Scratch(
            sums=np.zeros(3 * space.width, np.int32),
            voices=np.zeros(3 * len(lemmas), np.int32),
            identities=np.zeros(3 * len(usage.rarity), np.int16),
            bounds=np.zeros(6, np.int64),
            others=np.zeros(space.width, np.int32),
            total=np.zeros(space.width, np.float32),
            rounded=np.zeros(space.width, np.int16),
        )
        families = family, ragged.starts_by(family, family[-1] + 1)
        by_word = (each.ravel() for each in (voice, words.identity, words.neighbours, first, last))
        self._context = _Context(pooled.vectors.ravel(), loudness, *families, *by_word)
        self._space = space
        self._weights = np.array(weights)
        seconds = space.width * (costs.WINDOW_NUMBER * len(voice) + costs.PRODUCT_NUMBER * len(synsets))
        glosses = usage.cue_starts, usage.cues, usage.rarity
        _LISTEN(seconds, space, glosses, self._context, self._weights, candidates.starts, synsets, scratch, out)
        self.topical = out[0]  # by candidate: the weighted sum of its cosines with the windows
        self._inverse_lengths = out[2].reshape(-1, 3)

        # Some senses are close to any text, which says nothing for them.
        general = np.rint(_UNIT * usage.weight[words.lemma] * usage.generality[space.synset[words.lemma]])
        running = np.append(0, general.cumsum())
        around = (running[last[:, -1]] - running[first[:, -1]] - general) * self._inverse_lengths[:, -1]
        self.features: Features = dict(zip(_CUES, np.sqrt(out[1]).reshape(-1, 4).T, strict=True))
        self.features["generality"] = usage.generality[synsets] * around.clip(0, 1)[candidates.word]

    def support(self, word: int, winner: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        """The words of a word's windows, and what the topic of each adds to one synset's lead over another."""
        context = self._context
        space = self._space
        first, last = (each[3 * word : 3 * word + 3] for each in (context.first, context.last))
        others = np.arange(first.min(), last.max())
        others = others[context.family[context.voice[others]] != context.family[context.voice[word]]]
        inside = (first <= others[:, None]) & (others[:, None] < last)
        vectors = space.vectors.reshape(-1, space.width)
        lead = vectors[winner] * space.scales[winner] - vectors[rival] * space.scales[rival]
        voices = context.voice[others]
        heard = context.vectors.reshape(-1, space.width)[voices] @ lead * context.loudness[voices]
        return others, heard * (inside @ (self._weights * self._inverse_lengths[word]))
