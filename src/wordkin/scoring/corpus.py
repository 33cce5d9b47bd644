"""From a corpus's files to a count file, for the measures that use information content."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.runtime.files import PathLike
from wordkin.runtime.progress import progress
from wordkin.scoring.lexicon import Lexicon
from wordkin.scoring.loading import load
from wordkin.scoring.options import check


class Counted(NamedTuple):
    """How much a corpus gave.

    Attributes:
        words: All its words, a compound being one.
        counted: Those that have a noun or verb sense and are not stop words.
    """

    words: int
    counted: int


def count_corpus(
    corpus: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    lexicon: Lexicon | None = None,
    whole: bool = False,
    stopwords: PathLike | Iterable[str] | None = None,
    lang: str | None = None,
    encoding: str | None = None,
) -> Counted:
    """Count a corpus into a WordNet::Similarity count file, which the option `ic` takes.

    Args:
        corpus: Text files, or folders of them.
        out: The file to write.
        lexicon: Whose synsets to count; by default WordNet 3.0's.
        whole: Give each of a word's senses its whole count. By default they share it equally, as Resnik's did.
        stopwords: The words to skip, or the path of a file of them; by default English function words.
        lang: The corpus's language, such as `spa`.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.

    Returns:
        How many words it read, and how many of them it counted.
    """
    from wordkin.network.counts import write_counts
    from wordkin.tables.text import text_blocks
    from wordkin.text.corpus import Tally
    from wordkin.text.stopwords import stop_list

    files = _files([corpus] if isinstance(corpus, str | os.PathLike) else corpus, Path(out))
    request = check(None, {"stopwords": stopwords, "lang": lang})
    finder = (lexicon or load())._finder(request, 0)
    tally = Tally(finder, stop_list(request.settings.stopwords, finder.words.english), whole)
    with progress("Counting", unit=" characters") as advance:
        for file in files:
            for block in text_blocks(file, encoding):
                tally.add(block)
                advance(len(block))
    tally.settle()
    if not tally.counted:
        raise WordkinError(f"the corpus has no noun or verb of {finder.network.title}")
    write_counts(finder.network, tally.by_synset, out)
    return Counted(tally.words, tally.counted)


def _files(given: Iterable[PathLike], out: Path) -> list[PathLike]:
    files: list[PathLike] = []
    for path in given:
        if Path(path).is_dir():
            inside = (file.relative_to(path) for file in sorted(Path(path).rglob("*")) if file.is_file())
            files += [Path(path, file) for file in inside if not any(part.startswith(".") for part in file.parts)]
        elif path == "-" or Path(path).exists():
            files.append(path)
        else:
            raise WordkinError(f"there is no file or folder {os.fspath(path)!r}")
    if out.is_file() and any(file != "-" and out.samefile(file) for file in files):
        raise WordkinError(f"{out} is part of the corpus; write the counts to another file")
    if out.is_dir() or not out.absolute().parent.is_dir():  # said now, and not after hours of counting
        raise WordkinError(f"cannot write {out}: it must be a file in a folder that exists")
    return files
