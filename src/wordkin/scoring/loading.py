"""Opens lexicons, from their files or from the cache.

Users' pickles name `load`, `_open` and `_Pinned` in this module, so their names and arguments cannot change.
The readers are imported where they are used, since the built-in lexicon needs none.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wordkin.errors import WordkinError, some
from wordkin.network.arrays import Network
from wordkin.network.builtin import wordnet30
from wordkin.network.source import Source
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime.cache import Arrays
from wordkin.runtime.files import PathLike
from wordkin.scoring.lexicon import Lexicon
from wordkin.types import WnLexicon, WnWordnet

if TYPE_CHECKING:
    from wordkin.network.readers.omw import Lemma

_WORDNET_SPECIFIER = re.compile(r"[\w-]+(:[\w.+*-]+)?")
_LEXICONS_KEPT = 8


class _Pinned(NamedTuple):
    """Where something was found, and what it held."""

    place: str  # an absolute path, or the name of a lexicon installed with wn
    digest: str


def load(*sources: PathLike | WnLexicon | WnWordnet, encoding: str | None = None) -> Lexicon:
    """A wordnet or taxonomy, with the same methods as the `wordkin` module. No source gives WordNet 3.0.

    Args:
        sources: One may be the lexicon: a WordNet database, WN-LMF, OBO or a table of children and parents, plain or
            in an archive, or a lexicon installed with `wn`, such as `"oewn:2024"`. The rest are .tab files of the Open
            Multilingual Wordnet, which add languages.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.

    Returns:
        The lexicon. Its files are read once, and later loads come from the cache.
    """
    if not sources:
        return _WORDNET
    from wordkin.network.readers.omw import is_tab_file

    pinned = dict.fromkeys(_pin(_place(source)) for source in sources)
    tabs = tuple(each for each in pinned if is_tab_file(Path(each.place)))
    lexicons = [each for each in pinned if each not in tabs]
    if len(lexicons) > 1:
        listed = some(Path(each.place).name for each in lexicons)
        raise WordkinError(f"only one source can be a lexicon, and the rest .tab files of languages; got {listed}")
    return _open(lexicons[0] if lexicons else None, tabs, encoding)


def _place(source: Any) -> str:
    if hasattr(source, "lexicons"):  # a wn.Wordnet
        if len(source.lexicons()) != 1:
            raise WordkinError("a wn.Wordnet must hold one lexicon, as wn.Wordnet('oewn:2024') does")
        [source] = source.lexicons()
    if hasattr(source, "specifier"):  # a wn.Lexicon
        return source.specifier()
    try:
        path = Path(source).expanduser()
    except TypeError:
        raise WordkinError(f"a source is a path or the name of a wn lexicon, not {str(source)[:60]!r}") from None
    if source == "":
        raise WordkinError("the path of a lexicon is empty")
    installed = isinstance(source, str) and _WORDNET_SPECIFIER.fullmatch(source) and not path.exists()
    return source if installed else str(path.absolute())


def _pin(place: str) -> _Pinned:
    if not (path := Path(place)).is_absolute():
        from wordkin.network.readers.lmf import installed_state

        if (state := installed_state(place)) is None:
            raise WordkinError(f"there is no file or folder {place!r}, and wn has no lexicon of that name installed")
        return _Pinned(place, hashlib.sha256(state.encode()).hexdigest()[:32])
    if not (path.is_file() or path.is_dir()):
        raise WordkinError(f"{place} must be a file or folder" if path.exists() else f"there is no lexicon at {place}")
    from wordkin.network.readers.archives import digest

    return _Pinned(place, digest(path))


@contextmanager
def _unchanged(pinned: _Pinned) -> Iterator[None]:
    """Around reading, so that nothing is ever cached under the digest of other content."""

    def check() -> None:
        try:
            problem = "has changed since it was loaded" if _pin(pinned.place) != pinned else ""
        except WordkinError:
            problem = "is missing"
        if problem:
            raise WordkinError(
                f"the lexicon {pinned.place} {problem} on this machine, and the cache here has no copy;"
                " put the same file at that path, or share the folder WORDKIN_CACHE"
            )

    check()
    yield
    check()


@lru_cache(_LEXICONS_KEPT)
def _open(main: _Pinned | None, tabs: tuple[_Pinned, ...], encoding: str | None) -> Lexicon:
    """What a pickle calls. It reads no file whose arrays are in the cache."""
    from wordkin.network.readers.omw import compile_languages, open_languages

    if main:
        network, arrays = _open_main(main, encoding)
    else:
        network = wordnet30()
        arrays = {}
    key = tuple(tab.digest for tab in tabs), encoding
    if tabs:
        arrays = arrays | network.derive(
            "languages", lambda: compile_languages(network, _lemmas(network, tabs, encoding)), key
        )
    return Lexicon(lambda: network, open_languages(arrays, repr(key)), (_open, (main, tabs, encoding)))


def _open_main(main: _Pinned, encoding: str | None) -> tuple[Network, Arrays]:
    """The network, and the vocabularies of the other languages that came with it."""
    from wordkin.network.readers.omw import compile_languages

    @cache
    def read() -> tuple[Source, list[Lemma]]:
        from wordkin.network.readers.formats import read_lexicon
        from wordkin.network.readers.lmf import installed_text, read_lmf

        with _unchanged(main):
            if Path(main.place).is_absolute():
                return read_lexicon(Path(main.place), encoding)
            return read_lmf(main.place, installed_text(main.place))

    network = Network(f"{main.digest} {encoding}", lambda: read()[0])
    network.title = Path(main.place).name  # the cache has the name of the first file with this content
    languages = network.derive("languages", lambda: compile_languages(network, read()[1]))
    read.cache_clear()
    taxonomy(network)  # one that is too deep is refused now, and not at the first score
    return network, languages


def _lemmas(network: Network, tabs: tuple[_Pinned, ...], encoding: str | None) -> list[Lemma]:
    from wordkin.network.readers.omw import read_tab
    from wordkin.tables import read_text

    lemmas = []
    for tab in tabs:
        with _unchanged(tab):
            lemmas += read_tab(network, tab.place, read_text(tab.place, encoding))
    return lemmas


_WORDNET = Lexicon(wordnet30, {}, (load, ()))
