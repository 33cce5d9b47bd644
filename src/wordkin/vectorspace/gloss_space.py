"""Builds gloss vectors (Patwardhan and Pedersen 2006): a text is the sum of its words' co-occurrence vectors."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.spelling import fold_all
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings
from wordkin.text import glosses
from wordkin.text.glosses import Compounds, Tokens
from wordkin.text.stopwords import LIKE_THE_PERL, STOPWORDS
from wordkin.vectorspace import byte_vectors

_WIDTH = 256
_ROWS_AT_ONCE = 8192
_WORDS_FITTED = 200_000  # more than WordNet has; a huge taxonomy's one-off labels add only cost


class _Reader:
    """Turns texts into rows of token counts."""

    def __init__(self, network: Network, settings: Settings) -> None:
        self.network, self.convention = network, settings.convention
        default = LIKE_THE_PERL if settings.convention else STOPWORDS
        self.is_stop = glosses.all_stop(default if settings.stopwords is None else settings.stopwords)
        self.compounds = Compounds(fold_all(network.words.tolist()))

    def tokens(self, texts: Sequence[list[str]], stem: bool) -> Tokens:
        """Each text is a list of pieces that no compound may cross."""
        join = self.compounds.join
        tokens = Tokens.of([token for piece in text for token in join(glosses.words_in(piece))] for text in texts)
        if stem:
            tokens = tokens.without(self.is_stop)
            tokens = tokens.respelt(glosses.lemmas(self.network, tokens.spellings, self.convention))
        return tokens.without(self.is_stop)


def _matrix(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Any:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _counts(tokens: Tokens, known: dict[str, int]) -> Any:
    """Texts x known tokens."""
    column = np.array([known.get(spelling, -1) for spelling in tokens.spellings], np.int64)[tokens.numbers]
    rows = ragged.owners_of(tokens.starts)
    return _matrix(rows[column >= 0], column[column >= 0], (len(tokens.starts) - 1, len(known)))


def build(network: Network, settings: Settings, fields: Sequence[str]) -> Arrays:
    """For each unit and field, the row of its vector. Fields are those that the measures in `vectors` compare."""
    reader, texts, count = _Reader(network, settings), network.glosses.tolist(), len(network)
    words = [network.words_of(synset) for synset in range(count)]
    if settings.convention:  # the Perl reads a synonym's capitals as spaces
        words = [[re.sub("[A-Z]", " ", word) for word in synset] for synset in words]
    pieces = {
        "gloss": [[text] for text in texts],
        "synonyms": words,
        "definition": [[glosses.definition(text)] for text in texts],
        "example": [glosses.examples(text) for text in texts],
    }
    if "extended gloss" in fields:  # the other two are parts of the gloss
        del pieces["definition"], pieces["example"]
    # The Perl stems its corpus but not the texts that it scores.
    tokens = reader.tokens([text for field in pieces.values() for text in field], stem=not settings.convention)
    corpus = reader.tokens([text.split(";") for text in texts], stem=True) if settings.convention else tokens
    known: dict[str, int] = {}
    identify(corpus.spellings, known)
    counts = _counts(tokens, known)
    bags = {field: counts[n * count : (n + 1) * count] for n, field in enumerate(pieces)}

    units = glosses.neighbours(network, settings.convention)
    shape = len(units.synset), count
    linked = {name: _matrix(*ends, shape) for name, ends in units.linked.items()}
    of_unit = {field: bag[units.synset] for field, bag in bags.items()}
    if "extended gloss" in fields:
        of_unit["extended gloss"] = of_unit["gloss"] + of_unit["synonyms"] + sum(linked.values()) @ bags["gloss"]
    else:
        of_unit["hypernym"] = linked["hypernym"] @ bags["definition"]
    stacked = sparse.vstack([of_unit[field] for field in fields], format="csr").sign()
    signature = stacked @ np.random.default_rng(0).random(len(known))
    _, first, row = np.unique(signature, return_index=True, return_inverse=True)
    distinct = stacked[first]

    if settings.convention:
        space = _raw_space(_counts(corpus, known), distinct)
    else:
        space = _weighted_space((bags["gloss"] + bags["synonyms"]).sign())
    space = space @ byte_vectors.random_rotation(space.shape[1])
    vectors = np.concatenate(
        [
            byte_vectors.as_bytes(distinct[start : start + _ROWS_AT_ONCE] @ space)
            for start in range(0, len(first), _ROWS_AT_ONCE)
        ]
    )
    return {
        "unit": units.unit,
        "rows": row.reshape(len(fields), -1).T.astype(np.int32),
        "vectors": vectors,
        "scales": byte_vectors.inverse_lengths(vectors),
        "spellings": Strings.pack(list(known)),
        "token_starts": distinct.indptr,
        "tokens": distinct.indices.astype(np.int32),
        "token_weights": np.linalg.norm(space, axis=1),
    }


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    matrix *= byte_vectors.inverse_lengths(matrix).astype(np.float32)[:, None]
    return matrix


def _weighted_space(documents: Any) -> np.ndarray:
    """Positive pointwise mutual information, reduced; a word's vector is as long as the word is rare."""
    frequency = documents.sum(axis=0)
    together = (documents.T @ documents[:, frequency >= min(3, frequency.max(initial=0))]).tocoo()
    by_row, by_column = together.sum(axis=1), together.sum(axis=0) ** 0.75
    expected = by_row[together.row] * by_column[together.col] / by_column.sum()
    together.data = np.maximum(np.log(together.data / expected), 0).astype(np.float32)
    together = together.tocsr()
    together.eliminate_zeros()
    commonest = np.sort(np.argsort(-frequency, kind="stable")[:_WORDS_FITTED])
    space = _unit_rows(together @ byte_vectors.leading_directions(together[commonest], _WIDTH))
    rarity = np.log((documents.shape[0] + 1) / np.maximum(frequency, 1)).astype(np.float32)
    # What all words have in common would make every cosine high.
    share = frequency * rarity
    np.subtract(space, share @ space / max(share.sum(), 1), out=space, where=(frequency > 0)[:, None])
    return np.multiply(_unit_rows(space), rarity[:, None], out=space)


def _raw_space(documents: Any, texts: Any) -> np.ndarray:
    """The Perl's raw counts, with words of 5 to 1,000 uses as the columns.

    Their leading directions are kept whole, and the rest by a random projection, which preserves cosines on average.
    """
    frequency = documents.sum(axis=0)
    together = (documents.T @ documents[:, (frequency >= 5) & (frequency <= 1000)]).tocsr()
    use = np.sqrt(texts.sum(axis=0))
    basis = byte_vectors.leading_directions(
        sparse.diags_array(use / np.sqrt(1 + together.sum(axis=1))) @ together, _WIDTH
    )
    rest = np.random.default_rng(2).standard_normal((together.shape[1], _WIDTH), np.float32) / np.float32(_WIDTH**0.5)
    return together @ np.hstack([basis, rest - basis @ (basis.T @ rest)])
