"""Reads the WordNet database format, as the manual pages wndb(5), wninput(5) and senseidx(5) describe it."""

import re
from collections.abc import Callable, Iterator

from wordkin.errors import WordkinError
from wordkin.network.relations import WHOLE_SYNSET, Relation
from wordkin.network.source import LEXNAMES, POS_LETTERS, Source, warn_of_dangling

FILE_POS = ("noun", "verb", "adj", "adv")
REQUIRED_FILES = tuple(f"{kind}.{pos}" for kind in ("data", "index") for pos in FILE_POS)
OPTIONAL_FILES = ("index.sense", *(f"{pos}.exc" for pos in FILE_POS))

_SYMBOLS = r"@ @i ~ ~i #m #s #p %m %s %p ! = + * > ^ $ & < \ ;c -c ;r -r ;u -u"
_RELATIONS = dict(zip(_SYMBOLS.split(), map(int, Relation), strict=True))
_POSITION_MARKER = re.compile(r"\((a|p|ip)\)$")
_LEXNAMES = {f"{number:02}": name for number, name in enumerate(LEXNAMES)}
_KEY_POS = dict(zip("12345", "nvara", strict=True))


def read_wndb(title: str, read: Callable[[str], str]) -> Source:
    """`read` gives the text of a file by its name, or "" for an optional file that is absent."""
    reader = _Reader(Source(title))
    steps = [(f"data.{pos}", reader.synset) for pos in FILE_POS]
    steps += [(f"index.{pos}", reader.word) for pos in FILE_POS]
    steps += [("index.sense", reader.sense_key)]
    for name, take in steps:
        for number, line in _records(read(name)):
            try:
                take(line)
            except (ValueError, LookupError):
                raise WordkinError(f"{title}: line {number} of {name} is damaged or from another version") from None
    if not reader.source.ids:
        raise WordkinError(f"{title} holds no synsets")
    reader.source.exceptions = [read_exceptions(read(f"{pos}.exc")) for pos in FILE_POS]
    try:
        reader.link()
    except (ValueError, LookupError) as error:
        raise WordkinError(f"{title}: a pointer is damaged ({error})") from None
    return reader.source


def read_exceptions(text: str) -> dict[str, list[str]]:
    exceptions: dict[str, list[str]] = {}
    for _, line in _records(text):
        form, *bases = line.split()
        # A line such as "offer offer" says that the word only looks inflected, and overrules "offer off".
        exceptions[form] = bases if bases == [form] else exceptions.get(form, []) + bases
    return exceptions


def _records(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a file, less the licence, whose lines begin with spaces."""
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line[0].isspace())


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.by_offset: dict[str, dict[str, int]] = {letter: {} for letter in POS_LETTERS}
        self.by_offset["s"] = self.by_offset["a"]
        self.first_sense = [0]
        self.pointers: list[list[str]] = []

    def synset(self, line: str) -> None:
        source = self.source
        head, _, gloss = line.partition("|")
        offset, lexfile, pos, word_count, *rest = head.split()
        end = 2 * int(word_count, 16)
        words = rest[:end:2]
        pointers = rest[end + 1 : end + 1 + 4 * int(rest[end])]
        if end <= 0 or offset in self.by_offset[pos] or len(pointers) != 4 * int(rest[end]):
            raise ValueError
        synset = self.by_offset[pos][offset] = len(source.ids)
        source.ids.append(f"{offset}-{pos.replace('s', 'a')}")
        source.pos.append(pos)
        source.glosses.append(gloss.strip())
        source.lexnames.append(_LEXNAMES.get(lexfile, lexfile))
        source.words += [_POSITION_MARKER.sub("", word) for word in words] if pos in "as" else words
        source.synsets += [synset] * len(words)
        source.ranks += [0] * len(words)
        source.counts += [0] * len(words)
        source.keys += [""] * len(words)
        self.first_sense.append(len(source.words))
        self.pointers.append(pointers)

    def word(self, line: str) -> None:
        word, pos, count, *rest = line.split()
        for rank, offset in enumerate(rest[-int(count) :]):
            for sense in self._senses(word, pos, offset):
                self.source.ranks[sense] = rank

    def sense_key(self, line: str) -> None:
        key, offset, _, count = line.split()
        word, _, kind = key.rpartition("%")
        if not 0 <= int(count) < 2**31:
            raise ValueError
        # A synset can hold one word in two letter cases, with one key or with two.
        for sense in self._senses(word, _KEY_POS[kind[0]], offset):
            if not self.source.keys[sense]:
                self.source.keys[sense] = key
                self.source.counts[sense] = int(count)
                break

    def _senses(self, word: str, pos: str, offset: str) -> list[int]:
        synset = self.by_offset[pos][offset]
        words = self.source.words
        return [sense for sense in range(*self.first_sense[synset : synset + 2]) if words[sense].lower() == word]

    def link(self) -> None:
        dangling = []
        for synset, fields in enumerate(self.pointers):
            for symbol, offset, pos, ends in zip(*[iter(fields)] * 4, strict=True):
                if (target := self.by_offset[pos].get(offset)) is None:
                    dangling.append(f"{offset}-{pos}")
                    continue
                if symbol not in _RELATIONS:
                    continue
                self.source.links += synset, _RELATIONS[symbol], target
                if ends == "0000":
                    self.source.links += WHOLE_SYNSET, WHOLE_SYNSET
                else:
                    self.source.links += self._numbered(synset, ends[:2]), self._numbered(target, ends[2:])
        warn_of_dangling(self.source.title, dangling)

    def _numbered(self, synset: int, number: str) -> int:
        sense = self.first_sense[synset] + int(number, 16) - 1
        return sense if self.first_sense[synset] <= sense < self.first_sense[synset + 1] else WHOLE_SYNSET
