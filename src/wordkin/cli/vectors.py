"""wordkin vectors [TERMS]"""

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from wordkin.cli import batch, common
from wordkin.cli.phrase_files import phrase_list
from wordkin.errors import WordkinError
from wordkin.network.lookup.vocabulary import vocabulary
from wordkin.scoring import Lexicon
from wordkin.tables import write_matrix
from wordkin.tables.writing import destination, open_text, score_texts

_WORD2VEC_ENDINGS = (".txt", ".vec", ".w2v")
_ROWS_AT_ONCE = 4096


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("terms", metavar="TERMS", nargs="?", help="a list of terms, or a table with a column of them")
    parser.add_argument("--all", choices=["words", "senses"], help="every one that the lexicon has, in place of TERMS")
    parser.add_argument("--texts", action="store_true", help="read what is not a term as a phrase or sentence")
    parser.add_argument("--word2vec", action="store_true", help="write word2vec text, as for .txt and .vec")
    common.add_measure(parser)
    batch.add_output(parser, ".npy, or .txt or .vec for word2vec text")
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if (args.terms is None) == (args.all is None):
        raise WordkinError("give either a file of terms, or --all words or --all senses")
    kind = _kind(args)
    lexicon = common.open_lexicon(args)
    terms = _terms(args, lexicon)
    if kind == "word2vec":  # whose words are keys
        terms = list({"_".join(term.split()): term for term in terms}.values())

    def blocks() -> Iterator[np.ndarray]:
        for start in range(0, len(terms), _ROWS_AT_ONCE):
            yield lexicon.vectors(
                terms[start : start + _ROWS_AT_ONCE], args.measure, texts=args.texts, **common.options(args)
            )

    with batch.unknown_terms_counted_once("got no vector"):
        if kind == "word2vec":
            _write_word2vec(args.output, terms, list(blocks()))
        else:
            rest = blocks()
            first = next(rest)  # a wrong option shows here, before anything is written
            write_matrix(args.output, chain([first], rest), terms, [str(k + 1) for k in range(first.shape[1])], kind)


def _kind(args: argparse.Namespace) -> str:
    suffix = "" if args.format or args.json else Path(args.output or "").suffix.lower()
    if args.word2vec or suffix in _WORD2VEC_ENDINGS:
        return "word2vec"
    return "npy" if suffix == ".npy" else batch.chosen_format(args)


def _terms(args: argparse.Namespace, lexicon: Lexicon) -> list[str]:
    if args.all:
        return (lexicon.network.names if args.all == "senses" else vocabulary(lexicon.network).words).tolist()
    hints = batch.hints(args, lexicon)
    terms = (
        phrase_list(args.terms, args.column, hints, texts=True)
        if args.texts
        else batch.word_list(args.terms, args, lexicon, keep_empty=True)
    )
    if not any(terms):
        raise WordkinError(f"{args.terms} holds no terms")
    return terms


def _write_word2vec(path: str | None, terms: list[str], blocks: list[np.ndarray]) -> None:
    """The format has no way to say that a word is unknown, so such a word is left out."""
    names = iter(terms)
    with destination(path) as file, open_text(file) as out:
        out.write(f"{sum(np.count_nonzero(~np.isnan(block[:, 0])) for block in blocks)} {blocks[0].shape[1]}\n")
        for block in blocks:
            for cells, name in zip(score_texts(block), names, strict=False):
                if cells[0] != "NaN":
                    out.write(f"{'_'.join(name.split())} {' '.join(cells)}\n")
