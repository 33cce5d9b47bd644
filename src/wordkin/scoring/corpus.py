"""Counts how often a corpus mentions each synset, for the measures that use information content."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.counts import write_counts
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.morphology import inflections
from wordkin.network.lookup.spelling import fold, fold_all
from wordkin.network.source import NOUN, VERB
from wordkin.runtime.files import PathLike
from wordkin.runtime.progress import progress
from wordkin.scoring.lexicon import Lexicon
from wordkin.scoring.loading import load
from wordkin.scoring.options import check

# A word (don't is one), the end of dog's or we're, or a mark. Marks and line ends keep compounds apart; hyphens do not.
_TOKEN = re.compile(r"[^\W_]+(?:'t\b)?|(?<=\w)'(?:s|d|m|re|ve|ll)\b|--| - |[^\w\s-]|\n")
_ARTICLES = ("a_", "an_", "the_")  # "the hill" is seldom The Hill
_MOST_WAITING = 500_000  # distinct tokens, which bounds memory


class Counted(NamedTuple):
    words: int  # in the corpus, a compound being one
    counted: int  # those that have a noun or verb sense and are not stop words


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
    """Count text files, or folders of them, into a WordNet::Similarity count file, which the option `ic` takes.

    A word's count is shared equally among its senses, as Resnik did; with `whole`, each sense gets all of it.
    """
    from wordkin.tables.text import text_blocks
    from wordkin.text.stopwords import STOPWORDS

    files = _files([corpus] if isinstance(corpus, str | os.PathLike) else corpus, Path(out))
    options = check(None, {"stopwords": stopwords, "lang": lang})
    finder = (lexicon or load())._finder(options, 0)
    english = finder.network.english and lang in (None, "eng", "en")
    skipped = options.settings.stopwords
    tally = _Tally(finder, (STOPWORDS if english else ()) if skipped is None else skipped, whole)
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


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


class _Tally:
    def __init__(self, finder: Finder, stopwords: Collection[str], whole: bool) -> None:
        from wordkin.text.glosses import Compounds, all_stop

        self.finder, self.is_stop, self.whole = finder, all_stop(stopwords), whole
        self.spellings = _phrases(finder)
        self.compounds = Compounds(self.spellings)
        self.by_synset = np.zeros(len(finder.network))
        self.waiting: Counter[str] = Counter()
        self.words = self.counted = 0

    def add(self, text: str) -> None:
        self.waiting.update(self.compounds.join(_tokens(text)))
        if len(self.waiting) > _MOST_WAITING:
            self.settle()

    def settle(self) -> None:
        """Look up the tokens that are waiting, each once, and credit their synsets."""
        network, tokens, self.waiting = self.finder.network, self.waiting, Counter()
        words = [token for token in tokens if token[0].isalnum() or token in self.spellings]
        self.words += sum(map(tokens.__getitem__, words))
        words = [word for word in words if not self.is_stop(word)]
        times, spelt = np.array([tokens[word] for word in words]), [self.spellings.get(word, word) for word in words]
        terms = self.finder.index.find(spelt)[0]
        word, sense = terms.senses()
        # In running text, 7 is not the node with that id, unless the node has no other name.
        meant = np.ones(len(word), bool)
        for index in np.flatnonzero(terms.named[word]):
            meant[index] = spelt[word[index]] in map(fold, network.words_of(network.synset[sense[index]]))
        word, synset = word[meant], network.synset[sense[meant]]
        np.add.at(self.by_synset, synset, times[word] / (1 if self.whole else np.bincount(word)[word]))
        self.counted += int(times[np.unique(word[network.pos[synset] <= VERB])].sum())


def _phrases(finder: Finder) -> dict[str, str]:
    """The lexicon's spelling of each phrase and its inflections, by their tokens: `mother_in_law`."""
    network = finder.network
    phrases = [word for word in fold_all(finder.words.words.tolist()) if not word.isalnum()]
    forms = list(phrases)
    which, senses = finder.index.find(phrases)[0].senses()
    for pos in NOUN, VERB:
        own = dict.fromkeys(phrases[index] for index in which[network.pos[network.synset[senses]] == pos].tolist())
        forms += [form for form, _, _ in inflections(own, pos, network.exceptions[pos])]
    known = [form for form, found in zip(forms, finder.index.find(forms)[0].known, strict=True) if found]
    return {"_".join(_tokens(form)): form for form in reversed(known) if not form.startswith(_ARTICLES)}
