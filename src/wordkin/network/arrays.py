"""A wordnet as immutable arrays: its synsets, senses and links, and whatever is derived from them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any

import numpy as np

from wordkin.network.lookup.spelling import fold_all, joined
from wordkin.network.relations import RELATION_NAMES, Relations
from wordkin.network.source import ADJECTIVE, LEXNAMES, POS_LETTERS, Exceptions, Source
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays, cached, frozen
from wordkin.runtime.ragged import Strings


class Network:
    """`Source` says what synsets, senses and links are."""

    def __init__(self, fingerprint: str, read: Callable[[], Source]) -> None:
        """`fingerprint` identifies the content; `read` is called only if it is not yet in the cache."""
        self.fingerprint = fingerprint
        self._derived: dict[object, Arrays] = {}
        self.base = self  # the network without the user's own words
        self._open(self.derive("lexicon", lambda: _compile(read())))

    def _open(self, arrays: Arrays) -> None:
        self._arrays = arrays
        about = json.loads(arrays["about"].tobytes())
        self.title: str = about["title"]
        self.english: bool = about["english"]
        self.named_by_id: bool = about["named_by_id"]
        self.imagenet: bool = about["imagenet"]
        self.has_counts: bool = about["has_counts"]
        self.relation_names: list[str] = about["relation_names"]  # RELATION_NAMES, then any others
        self.lexnames: list[str] = about["lexnames"]  # LEXNAMES, then any others; "" stands for none

        # By synset.
        self.ids, self.names, self.glosses = (Strings(arrays[field]) for field in ("ids", "names", "glosses"))
        self.pos = arrays["pos"]  # index into POS_LETTERS
        self.satellite = arrays["satellite"]
        self.lexfile = arrays["lexfile"]  # index into `lexnames`
        self.realm = arrays["realm"]  # synsets of two realms have no ancestor in common
        self.sense_starts = arrays["sense_starts"]

        # By sense.
        self.words = Strings(arrays["words"])
        self.keys = Strings(arrays["keys"])
        self.synset = arrays["synset"]
        self.number = arrays["number"]  # the 1 of dog#n#1
        self.count = arrays["count"]

        self.relations = Relations(arrays, len(self.pos), len(self.synset))

    def __len__(self) -> int:
        return len(self.pos)

    @property
    def has_glosses(self) -> bool:
        return self.base.glosses.any()

    @property
    def exceptions(self) -> Exceptions:
        return json.loads(self._arrays["exceptions"].tobytes())

    @property
    def aliases(self) -> dict[str, int]:
        return json.loads(self._arrays["aliases"].tobytes())

    @cached_property
    def obsolete(self) -> dict[str, list[str]]:
        return json.loads(self._arrays["obsolete"].tobytes())

    @cached_property
    def twins(self) -> dict[str, dict[str, int]]:
        """The synsets whose ids differ only in letter case, such as CO and Co: by the folded id, then by the id."""
        return json.loads(self._arrays["twins"].tobytes())

    def senses_of(self, synset: int) -> Sequence[int]:
        return range(self.sense_starts.item(synset), self.sense_starts.item(synset + 1))

    def words_of(self, synset: int) -> list[str]:
        return [self.words[sense] for sense in self.senses_of(synset)]

    def synset_counts(self) -> np.ndarray:
        """How often each synset occurs in the sense-tagged corpus."""
        return np.bincount(self.synset, self.count, len(self))

    def familiarity(self, senses: Any = ...) -> Any:
        """By sense: its count in the tagged corpus, smoothed by its place among its word's senses."""
        return self.count[senses] + 1 / self.number[senses]

    def derive(self, name: str, build: Callable[[], Mapping[str, np.ndarray]], *key: object) -> Arrays:
        """Arrays that follow from this network and from `key`, built on first use and kept in the cache."""
        if (name, key) not in self._derived:
            self._derived[name, key] = cached(name, (self.fingerprint, key), build)
        return self._derived[name, key]

    def extensible(
        self, name: str, build: Callable[["Network"], Arrays], extend: Callable[[Arrays], Arrays], *key: object
    ) -> Arrays:
        """`derive` for arrays that are slow to build, or that added words must leave as they are.

        They are built for the base. Given those, `extend` gives the ones that change, with rows for what was added.
        """
        arrays = self.base.derive(name, wraps(build)(lambda: build(self.base)), *key)
        return arrays if self is self.base else self.remembered(name, lambda: arrays | extend(arrays), *key)

    def remembered(self, name: str, build: Callable[[], Arrays], *key: object) -> Arrays:
        """`derive` in memory alone, for large arrays that are quicker to make than to save."""
        if (name, key) not in self._derived:
            self._derived[name, key] = {field: frozen(array) for field, array in build().items()}
        return self._derived[name, key]


def identify(texts: Iterable[str], known: dict[str, int]) -> np.ndarray:
    """A number for each text, equal for equal texts. `known` holds the numbers given so far, and grows."""
    next_number = iter(known.__len__, -1)
    return np.fromiter(map(known.setdefault, texts, next_number), np.int64)


def number_senses(word: np.ndarray, pos: np.ndarray, rank: np.ndarray, synset: np.ndarray) -> np.ndarray:
    """Count from 1 through the synsets of each word and part of speech."""
    order = np.lexsort((synset, rank, pos, word))
    new_word = ragged.heads(word[order]) | ragged.heads(pos[order])
    seen = np.cumsum(new_word | ragged.heads(synset[order]))
    number = np.empty(len(word), np.int32)
    number[order] = seen - np.maximum.accumulate(seen * new_word) + 1
    return number


def _json(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def _twins(ids: list[str]) -> dict[str, dict[str, int]]:
    folded = fold_all(ids)
    if len(set(folded)) == len(ids):
        return {}
    number = identify(folded, {})
    twins: dict[str, dict[str, int]] = {}
    for synset in np.flatnonzero(np.bincount(number)[number] > 1).tolist():
        twins.setdefault(folded[synset], {})[joined(ids[synset])] = synset
    return twins


def _compile(source: Source) -> Arrays:
    letter = np.array(source.pos)
    pos = np.select([letter == each for each in POS_LETTERS], range(4), ADJECTIVE).astype(np.uint8)
    synset = np.array(source.synsets, np.int32)
    sense_starts = ragged.starts_by(synset, len(pos))
    spellings = fold_all(source.words)
    number = number_senses(identify(spellings, {}), pos[synset], np.array(source.ranks), synset)
    names = source.ids
    if not source.named_by_id:
        first = sense_starts[:-1]
        parts = zip(first.tolist(), pos.tolist(), number[first].tolist(), strict=True)
        names = [f"{spellings[sense]}.{POS_LETTERS[p]}.{n:02}" for sense, p, n in parts]
    lexnames = {name: number for number, name in enumerate(LEXNAMES)}
    lexfile = identify(source.lexnames or [""] * len(pos), lexnames)
    about = {name: getattr(source, name) for name in ("title", "english", "named_by_id", "imagenet")}
    relation_names = RELATION_NAMES + source.other_relations
    about |= {"has_counts": any(source.counts), "lexnames": list(lexnames), "relation_names": relation_names}
    return {
        "about": _json(about),
        "exceptions": _json(source.exceptions),
        "aliases": _json(source.aliases),
        "obsolete": _json(source.obsolete),
        "twins": _json(_twins(source.ids) if source.named_by_id else {}),
        "ids": Strings.pack(source.ids),
        "names": Strings.pack(names),
        "glosses": Strings.pack(source.glosses),
        "pos": pos,
        "satellite": letter == "s",
        "lexfile": lexfile.astype(np.int32),
        "realm": np.array(source.realms or pos, np.int32),
        "sense_starts": sense_starts,
        "words": Strings.pack(source.words),
        "keys": Strings.pack(source.keys),
        "synset": synset,
        "number": number,
        "count": np.array(source.counts, np.int32),
        **Relations.compile(source.links, len(relation_names)),
    }
