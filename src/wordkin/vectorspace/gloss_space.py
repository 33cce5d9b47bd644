"""Builds gloss vectors (Patwardhan and Pedersen 2006): a text is the sum of its words' co-occurrence vectors.

A *field* is one text of a sense: its gloss, synonyms, definition or example, its hypernyms' definitions, or its
extended gloss, which is its own gloss and synonyms and the glosses of all its neighbours.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from wordkin.conventions import Convention
from wordkin.network.arrays import Network
from wordkin.network.neighbours import Neighbours, neighbours
from wordkin.runtime.cache import Arrays
from wordkin.runtime.parallel import in_chunks
from wordkin.runtime.ragged import Strings
from wordkin.text.glosses import content_lemmas, definition, examples
from wordkin.text.perl_glosses import VectorReader
from wordkin.text.stopwords import StopWords, stop_list
from wordkin.text.texts import Texts
from wordkin.vectorspace.byte_vectors import as_bytes, random_rotation
from wordkin.vectorspace.reduction import evening, gram_of, leading_directions
from wordkin.vectorspace.rows import inverse_lengths, unit_rows
from wordkin.vectorspace.sums import product

_WIDTH = 256
_STRENGTH_POWER = 0.25  # at 1, a few broad directions would decide every cosine
_ROWS_AT_ONCE = 8192
_COLUMNS_AT_ONCE = 32
_MOST_THREADS = 4  # more would only take more memory
_ROUNDS = 2  # of the search for the leading directions
_WORDS_FITTED = 200_000  # more than WordNet has; a huge taxonomy's one-off labels add only cost

# For each field, a sparse matrix of how often each token occurs in each synset's or unit's text.
_Bags = dict[str, Any]


def gloss_vectors(network: Network, fields: Sequence[str], stopwords: StopWords, convention: Convention) -> Arrays:
    """For each unit and field, the row of its vector. Texts that have the same words share a row."""
    bags, corpus = _read(network, fields, stopwords, convention)
    units = neighbours(network, convention)
    distinct, row = _distinct_rows(sparse.vstack([_bag_by_unit(field, bags, units).sign() for field in fields], "csr"))

    with threadpool_limits(1, "blas"):  # rounding must not depend on the number of cores
        if convention.raw_cooccurrences:
            word_vectors = _raw_space(_counts(corpus, corpus.forms), distinct)
        else:
            word_vectors = _weighted_space((bags["gloss"] + bags["synonyms"]).sign())
    vectors = np.empty((distinct.shape[0], word_vectors.shape[1]), np.int8)

    def fill(rows: slice) -> None:
        vectors[rows] = as_bytes(product(distinct[rows], word_vectors))

    in_chunks(fill, len(vectors), _ROWS_AT_ONCE, _MOST_THREADS, " texts")
    return {
        "unit": units.unit,
        "rows": row.reshape(len(fields), -1).T.astype(np.int32),
        "vectors": vectors,
        "scales": inverse_lengths(vectors),
        "spellings": Strings.pack(corpus.forms),
        "token_starts": distinct.indptr,
        "tokens": distinct.indices.astype(np.int32),
        "token_weights": np.sqrt(np.einsum("ij,ij->i", word_vectors, word_vectors)),
    }


def _read(network: Network, fields: Sequence[str], stopwords: StopWords, convention: Convention) -> tuple[_Bags, Texts]:
    """The bags of each synset's own texts, and the corpus whose tokens are their columns."""
    glosses = network.glosses.tolist()
    # Each text is a list of pieces that no compound may cross.
    own_texts = {
        "gloss": [[gloss] for gloss in glosses],
        "synonyms": [network.words_of(synset) for synset in range(len(network))],
    }
    if "extended gloss" not in fields:
        own_texts["definition"] = [[definition(gloss)] for gloss in glosses]
        own_texts["example"] = [examples(gloss) for gloss in glosses]

    if convention.reads_raw_glosses:
        reader = VectorReader(network, stopwords)
        own_texts["synonyms"] = [list(map(reader.synonym, words)) for words in own_texts["synonyms"]]
        words = reader.words(_pieces(own_texts))
        corpus = reader.corpus(glosses)
    else:
        words = corpus = content_lemmas(network, _pieces(own_texts), stop_list(stopwords), compounds=True)

    pieces_in_text = [len(text) for texts in own_texts.values() for text in texts]
    counts = _counts(words.merged(pieces_in_text), corpus.forms)
    size = len(network)
    return {field: counts[n * size : (n + 1) * size] for n, field in enumerate(own_texts)}, corpus


def _pieces(own_texts: dict[str, list[list[str]]]) -> list[str]:
    return [piece for texts in own_texts.values() for text in texts for piece in text]


def _counts(texts: Texts, columns: list[str]) -> Any:
    """Texts x these forms. Other forms are left out."""
    column_of = {form: column for column, form in enumerate(columns)}
    column = np.array([column_of.get(form, -1) for form in texts.forms], np.int64)[texts.numbers]
    return _ones_at(texts.text[column >= 0], column[column >= 0], (len(texts.starts) - 1, len(columns)))


def _ones_at(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Any:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)


def _bag_by_unit(field: str, bags: _Bags, units: Neighbours) -> Any:
    def linked(kind: str) -> Any:
        return _ones_at(*units.linked[kind], (len(units.synset), bags["gloss"].shape[0]))

    if field == "hypernym":
        return linked("hypernym") @ bags["definition"]
    if field == "extended gloss":
        own = bags["gloss"] + bags["synonyms"]
        return own[units.synset] + sum(map(linked, units.linked)) @ bags["gloss"]
    return bags[field][units.synset]


def _distinct_rows(matrix: Any) -> tuple[Any, np.ndarray]:
    """The distinct rows, and which of them each row is. They are told apart by their product with random numbers."""
    signature = matrix @ np.random.default_rng(0).random(matrix.shape[1])
    _, first, row = np.unique(signature, return_index=True, return_inverse=True)
    return matrix[first], row


def _weighted_space(documents: Any) -> np.ndarray:
    """Positive pointwise mutual information, reduced; a word's vector is as long as the word is rare."""
    frequency = documents.sum(axis=0)
    together = _information(documents.T.tocsr() @ documents[:, frequency >= min(3, frequency.max(initial=0))])
    space = unit_rows(product(together, _evened_basis(together, frequency)), in_place=True)
    rarity = np.log((documents.shape[0] + 1) / np.maximum(frequency, 1)).astype(np.float32)
    # What all words have in common would make every cosine high.
    share = frequency * rarity
    np.subtract(space, share @ space / max(share.sum(), 1), out=space, where=(frequency > 0)[:, None])
    return np.multiply(unit_rows(space, in_place=True), rarity[:, None], out=space)


def _information(together: Any) -> Any:
    """Turns counts of words x context words into their positive pointwise mutual information."""
    by_row = together.sum(axis=1)
    by_column = together.sum(axis=0) ** 0.75
    expected = by_row.repeat(np.diff(together.indptr)) * by_column[together.indices] / by_column.sum()
    together.data = np.maximum(np.log(together.data / expected), 0)
    together.eliminate_zeros()
    return together


def _directions(matrix: Any) -> np.ndarray:
    """Those that hold most of a sparse matrix's rows."""
    transposed = matrix.T.tocsr()

    def times_gram(basis: np.ndarray) -> np.ndarray:
        def multiply(columns: slice) -> None:
            basis[:, columns] = product(transposed, product(matrix, basis[:, columns]))

        in_chunks(multiply, basis.shape[1], _COLUMNS_AT_ONCE, _MOST_THREADS, " directions")
        return basis

    return leading_directions(times_gram, matrix.shape[1], _WIDTH, _ROUNDS)


def _evened_basis(together: Any, frequency: np.ndarray) -> np.ndarray:
    if len(frequency) > _WORDS_FITTED:
        together = together[np.sort(np.argsort(-frequency, kind="stable")[:_WORDS_FITTED])]
    basis = _directions(together)

    def gram(rows: slice) -> np.ndarray:
        return gram_of(product(together[rows], basis))

    parts = in_chunks(gram, together.shape[0], _ROWS_AT_ONCE, _MOST_THREADS, " words")
    return basis @ _turned(evening(np.sum(parts, axis=0), _STRENGTH_POWER))


def _turned(columns: np.ndarray) -> np.ndarray:
    return columns @ random_rotation(columns.shape[1])


def _raw_space(documents: Any, texts: Any) -> np.ndarray:
    """The Perl's raw counts, with words of 5 to 1,000 uses as the columns.

    Their leading directions are kept whole, and the rest by a random projection, which preserves cosines on average.
    """
    frequency = documents.sum(axis=0)
    together = documents.T.tocsr() @ documents[:, (frequency >= 5) & (frequency <= 1000)]
    use = np.sqrt(texts.sum(axis=0))
    basis = _directions((sparse.diags_array(use / np.sqrt(1 + together.sum(axis=1))) @ together).tocsr())
    rest = np.random.default_rng(2).standard_normal((together.shape[1], _WIDTH), np.float32) / np.float32(_WIDTH**0.5)
    return product(together, _turned(np.hstack([basis, rest - basis @ (basis.T @ rest)])))
