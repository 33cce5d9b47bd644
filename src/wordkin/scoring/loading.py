"""Opens lexicons, from their files or from the cache.

Users' pickles name `load`, `_open`, `_with_words`, `_with_embedding` and `_Pinned` in this module, so their names and
arguments cannot change. The readers are imported where they are used: the built-in lexicon needs none.
"""

from __future__ import annotations

import hashlib
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wordkin.errors import WordkinError, WordkinWarning, some, warn
from wordkin.network.arrays import Network
from wordkin.network.builtin import wordnet30
from wordkin.network.source import Source
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime.cache import Arrays
from wordkin.runtime.files import PathLike
from wordkin.runtime.ragged import Strings
from wordkin.scoring.lexicon import Lexicon
from wordkin.types import Encoder, WnLexicon, WnWordnet, WordVectors

if TYPE_CHECKING:
    from wordkin.network.readers.omw import Lemma

_WORDNET_SPECIFIER = re.compile(r"[\w-]+(:[\w.+*-]+)?")
_LEXICONS_KEPT = 8
_NOTICES = "notices"
_COLLECTING = threading.RLock()  # the state of the warnings module is the whole process's


class _Pinned(NamedTuple):
    """Where something was found, and what it held."""

    place: str  # an absolute path, or the name of a lexicon installed with wn
    digest: str


def load(
    *sources: PathLike | WnLexicon | WnWordnet,
    add: PathLike | Iterable[Mapping[str, str | None]] | None = None,
    embedding: PathLike | Encoder | WordVectors | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """A wordnet or taxonomy, with the same methods as the `wordkin` module. No source gives WordNet 3.0.

    Args:
        sources: One may be the lexicon: a WordNet database, WN-LMF, OBO or a table of children and parents, plain or
            in an archive, or a lexicon installed with `wn`, such as `"oewn:2024"`. The rest are .tab files of the Open
            Multilingual Wordnet, which add languages.
        add: Your own words: a table, or its rows as dictionaries, with the columns `word`, `synonym` or `parent`, and
            optionally `definition`.
        embedding: One for `similar`, `related`, texts and senses to listen to as well: a model's name on the Hugging
            Face hub or its folder; a word2vec, GloVe or fastText file; an object with `encode`; or a mapping of words
            to vectors.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.

    Returns:
        The lexicon. Its files are read once, and later loads come from the cache and repeat any notices.
    """
    lexicon, notices = _open_sources(sources, encoding) if sources else (_WORDNET, [])
    if add is not None:
        from wordkin.network.readers.added_words import read_added_words

        lexicon, more_notices = _with_words_and_notices(lexicon, tuple(map(tuple, read_added_words(add, encoding))))
        notices = notices + more_notices
    for notice in notices:
        warn(notice)
    return lexicon if embedding is None else _with_embedding(lexicon, embedding)


def _with_embedding(lexicon: Lexicon, embedding: Any) -> Lexicon:
    """What a pickle calls. A model that is an object goes into the pickle."""
    from wordkin.embeddings.embedding import located, state_of
    from wordkin.scoring.embedded import EmbeddedLexicon

    embedding = located(embedding)
    if isinstance(embedding, str | Path):
        return _with_named_embedding(lexicon, embedding, state_of(embedding))
    return EmbeddedLexicon(lexicon, embedding, (_with_embedding, (lexicon, embedding)))


@lru_cache(2)  # so that a worker opens a model once, however many tasks name it
def _with_named_embedding(lexicon: Lexicon, embedding: str | Path, state: str) -> Lexicon:
    from wordkin.scoring.embedded import EmbeddedLexicon

    return EmbeddedLexicon(lexicon, embedding, (_with_embedding, (lexicon, embedding)))


def _with_words(lexicon: Lexicon, rows: tuple[tuple[str, ...], ...]) -> Lexicon:
    """What a pickle calls. Each row is (word, synonym, parent, definition)."""
    return _with_words_and_notices(lexicon, rows)[0]


@lru_cache(2)  # each holds its own copy of the measures' tables
def _with_words_and_notices(lexicon: Lexicon, rows: tuple[tuple[str, ...], ...]) -> tuple[Lexicon, list[str]]:
    notices: list[str] = []
    with _collected(notices):
        return lexicon._with_words(rows, (_with_words, (lexicon, rows))), notices


def _open_sources(sources: tuple[Any, ...], encoding: str | None) -> tuple[Lexicon, list[str]]:
    from wordkin.network.readers.omw import is_tab_file

    pinned = dict.fromkeys(_pin(_place(source)) for source in sources)
    tabs = tuple(each for each in pinned if is_tab_file(Path(each.place)))
    lexicons = [each for each in pinned if each not in tabs]
    if len(lexicons) > 1:
        listed = some(Path(each.place).name for each in lexicons)
        raise WordkinError(f"only one source can be a lexicon, and the rest .tab files of languages; got {listed}")
    return _open_with_notices(lexicons[0] if lexicons else None, tabs, encoding)


def _place(source: Any) -> str:
    if hasattr(source, "lexicons"):  # a wn.Wordnet
        bases = {base.specifier() for each in source.lexicons() if (base := each.extends())}
        own = [each for each in source.lexicons() if each.specifier() not in bases]  # an extension brings its base
        if len(own) != 1:
            raise WordkinError("a wn.Wordnet must hold one lexicon, as wn.Wordnet('oewn:2024') does")
        [source] = own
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


@contextmanager
def _collected(notices: list[str]) -> Iterator[None]:
    """Put what this thread says through `warn` in a list, instead of showing it."""
    reader = threading.current_thread()
    with _COLLECTING, warnings.catch_warnings(action="always", category=WordkinWarning):
        show_other = warnings.showwarning

        def show(message: Warning | str, *where: Any, **more: Any) -> None:
            if isinstance(message, WordkinWarning) and threading.current_thread() is reader:
                notices.append(str(message))
            else:
                show_other(message, *where, **more)

        warnings.showwarning = show
        yield


def _languages_and_notices(
    network: Network, lemmas: Callable[[], list[Lemma]], said: list[str], files: tuple[_Pinned, ...], *key: object
) -> tuple[Arrays, list[str]]:
    """The vocabularies of `lemmas`, and what had been `said` by the time they were read. Both are kept in the cache."""
    from wordkin.network.readers.archives import without_scratch_folder
    from wordkin.network.readers.omw import compile_languages

    # The cache goes by content, so it keeps the files' digests where a notice has their paths.
    def build() -> Arrays:
        arrays = compile_languages(network, lemmas())
        notices = [without_scratch_folder(notice, files[0].place) for notice in dict.fromkeys(said)]
        for file in files:
            notices = [notice.replace(file.place, file.digest) for notice in notices]
        return arrays | {_NOTICES: Strings.pack(notices)}

    arrays = dict(network.derive("languages", build, *key))
    notices = Strings(arrays.pop(_NOTICES)).tolist()
    for file in files:
        notices = [notice.replace(file.digest, file.place) for notice in notices]
    return arrays, notices


def _open(main: _Pinned | None, tabs: tuple[_Pinned, ...], encoding: str | None) -> Lexicon:
    """What a pickle calls. It reads no file whose arrays are in the cache."""
    return _open_with_notices(main, tabs, encoding)[0]


@lru_cache(_LEXICONS_KEPT)
def _open_with_notices(
    main: _Pinned | None, tabs: tuple[_Pinned, ...], encoding: str | None
) -> tuple[Lexicon, list[str]]:
    from wordkin.network.readers.omw import open_languages

    network, arrays, notices = _open_main(main, encoding) if main else (wordnet30(), {}, [])
    key = tuple(tab.digest for tab in tabs), encoding
    if tabs:
        said: list[str] = []
        read = _collected(said)(lambda: _lemmas(network, tabs, encoding))
        added, more_notices = _languages_and_notices(network, read, said, tabs, key)
        arrays = arrays | added
        notices = notices + more_notices
    return Lexicon(lambda: network, open_languages(arrays, repr(key)), (_open, (main, tabs, encoding))), notices


def _open_main(main: _Pinned, encoding: str | None) -> tuple[Network, Arrays, list[str]]:
    """The network, the vocabularies of the other languages that came with it, and its reader's notices."""
    said: list[str] = []

    @cache
    def read() -> tuple[Source, list[Lemma]]:
        from wordkin.network.readers.formats import read_lexicon
        from wordkin.network.readers.lmf import installed_text, read_lmf

        with _unchanged(main), _collected(said):
            if Path(main.place).is_absolute():
                return read_lexicon(Path(main.place), encoding)
            return read_lmf(main.place, installed_text(main.place))

    network = Network(f"{main.digest} {encoding}", lambda: read()[0])
    network.title = Path(main.place).name  # the cache has the name of the first file with this content
    languages, notices = _languages_and_notices(network, lambda: read()[1], said, (main,))
    read.cache_clear()
    taxonomy(network)  # one that is too deep is refused now, and not at the first score
    return network, languages, notices


def _lemmas(network: Network, tabs: tuple[_Pinned, ...], encoding: str | None) -> list[Lemma]:
    from wordkin.network.readers.omw import read_tab
    from wordkin.tables import read_text

    lemmas = []
    for tab in tabs:
        with _unchanged(tab):
            lemmas += read_tab(network, tab.place, read_text(tab.place, encoding))
    return lemmas


_WORDNET = Lexicon(wordnet30, {}, (load, ()))
