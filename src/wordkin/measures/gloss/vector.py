"""vector and vector_pairs: cosines between the gloss vectors of two senses' texts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordkin.measures.scorer import Evidence, Overlap, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.network.extension import appended, with_added_units
from wordkin.runtime import costs
from wordkin.runtime.cache import Arrays, frozen
from wordkin.runtime.jit import Kernel, uncompiled
from wordkin.runtime.ragged import Strings
from wordkin.vectorspace.blending import blended
from wordkin.vectorspace.byte_vectors import dot_of_rows
from wordkin.vectorspace.rows import inverse_lengths

# (text of the first sense, text of the second, weight)
Comparisons = list[tuple[str, str, float]]


class _Tables(NamedTuple):
    rows: np.ndarray  # unit x field
    vectors: np.ndarray  # flattened
    width: int
    scales: np.ndarray
    left: np.ndarray  # by comparison, as are the next two
    right: np.ndarray
    weight: np.ndarray
    symmetric: bool
    identical_score_one: bool


def vector(network: Network, settings: Settings) -> SenseScorer:
    """vector = cosine(V(a), V(b)), from 0 up

    Patwardhan and Pedersen 2006. V sums the co-occurrence vectors of the distinct words in a sense's extended gloss:
    everything that it and its neighbours say.
    """
    return _scorer(network, settings, [("extended gloss", "extended gloss", 1.0)])


def vector_pairs(network: Network, settings: Settings) -> SenseScorer:
    """vector_pairs = the mean of six cosines between the vectors of single texts

    Examples, definitions, whole glosses and hypernyms' definitions meet their like; examples also meet definitions and
    synonyms, both ways round where the measure is symmetric. A missing text gives 0.
    """
    comparisons = [(field, field, 1 / 6) for field in ("example", "definition", "gloss", "hypernym")]
    for other in ("definition", "synonyms"):
        both_ways = [("example", other, 1 / 12), (other, "example", 1 / 12)]
        comparisons += both_ways if settings.convention.symmetric else [("example", other, 1 / 6)]
    return _scorer(network, settings, comparisons)


def _clipped_cosine(product: float, scale_a: float, scale_b: float) -> float:
    return min(max(product * (scale_a * scale_b), 0.0), 1.0)


def _cosine(tables: _Tables, comparison: int, a: int, b: int) -> float:
    x = int(tables.rows[a, tables.left[comparison]])
    y = int(tables.rows[b, tables.right[comparison]])
    product = dot_of_rows(tables.vectors, tables.width, x, y)
    return _clipped_cosine(product, tables.scales[x], tables.scales[y])


def mean_cosine(tables: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    if tables.identical_score_one and a == b:
        return 1.0
    if tables.symmetric and a > b:  # so that the sum rounds alike both ways
        a, b = b, a
    total = 0.0
    for comparison in range(len(tables.weight)):
        total += tables.weight[comparison] * _cosine(tables, comparison, a, b)
    return min(total, 1.0)


def _add_cosines(
    products: np.ndarray, scales: np.ndarray, lane_scales: np.ndarray, weight: float, keep: bool, out: np.ndarray
) -> None:
    """`products` may be `out` itself."""
    for row in range(len(out)):
        source = products[row]
        target = out[row]
        scale = scales[row]
        if keep:
            for lane in range(len(target)):
                target[lane] = min(target[lane] + weight * _clipped_cosine(source[lane], scale, lane_scales[lane]), 1.0)
        else:
            for lane in range(len(target)):
                target[lane] = weight * _clipped_cosine(target[lane], scale, lane_scales[lane])


_ADD_COSINES = Kernel(_add_cosines)


def _scorer(network: Network, settings: Settings, comparisons: Comparisons) -> SenseScorer:
    fields = sorted({field for left, right, _ in comparisons for field in (left, right)})
    convention = settings.convention

    def build(network: Network) -> Arrays:
        # This needs SciPy, which a single answer should not wait for.
        from wordkin.vectorspace.gloss_space import gloss_vectors

        return gloss_vectors(network, fields, settings.stopwords, convention)

    extend = partial(_extend, network, settings)
    arrays = network.extensible("gloss-vectors", build, extend, *fields, settings.stopwords, convention)
    left, right, weight = zip(*comparisons, strict=True)
    tables = _Tables(
        rows=arrays["rows"],
        vectors=arrays["vectors"].ravel(),
        width=arrays["vectors"].shape[1],
        scales=arrays["scales"],
        left=frozen(np.array(list(map(fields.index, left)))),
        right=frozen(np.array(list(map(fields.index, right)))),
        weight=frozen(np.array(weight)),
        symmetric=convention.symmetric,
        identical_score_one=convention.identical_senses_score_one,
    )
    seconds = costs.COSINE_PAIR * len(comparisons)
    evidence = partial(_evidence, tables, arrays, fields)
    return SenseScorer(mean_cosine, tables, arrays["unit"], seconds, evidence, partial(_sweep, tables), blas=True)


def _extend(network: Network, settings: Settings, base: Arrays) -> Arrays:
    """Each field of an added synset is a blend of that field in its parent and in the words of its definition."""
    vectors = base["vectors"]
    by_field = base["rows"][base["unit"][network.base.sense_starts[:-1]]].T
    more = np.concatenate([blended(network, settings.stopwords, vectors, base["scales"], row) for row in by_field])
    return {
        "unit": with_added_units(network, base["unit"], len(base["rows"])),
        "rows": appended(base["rows"], len(vectors) + np.arange(len(more)).reshape(len(by_field), -1).T),
        "vectors": appended(vectors, more),
        "scales": appended(base["scales"], inverse_lengths(more)),
        "token_starts": np.pad(base["token_starts"], (0, len(more)), "edge"),
    }


def _sweep(tables: _Tables, lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
    """One matrix product for each comparison."""

    def vectors_of(units: np.ndarray, field: int) -> tuple[np.ndarray, np.ndarray]:
        rows = tables.rows[units, field]
        return tables.vectors.reshape(len(tables.scales), tables.width)[rows].astype(np.float32), tables.scales[rows]

    columns = {field: vectors_of(lanes, field) for field in set(tables.right)}
    by_unit = np.argsort(lanes)

    def fill(units: np.ndarray, out: np.ndarray) -> None:
        spare = np.empty_like(out) if len(tables.weight) > 1 else out
        for number, weight in enumerate(tables.weight):
            vectors, scales = vectors_of(units, tables.left[number])
            lane_vectors, lane_scales = columns[tables.right[number]]
            products = np.matmul(vectors, lane_vectors.T, out=spare if number else out)
            _ADD_COSINES(costs.ARITHMETIC_CELL * out.size, products, scales, lane_scales, weight, number > 0, out)
        if tables.identical_score_one:
            lane = by_unit[np.searchsorted(lanes, units, sorter=by_unit).clip(max=len(lanes) - 1)]
            same = np.flatnonzero(lanes[lane] == units)
            out[same, lane[same]] = 1

    return fill


def _evidence(tables: _Tables, arrays: Arrays, fields: list[str], a: int, b: int) -> Evidence:
    def tokens_in(unit: int, field: int) -> np.ndarray:
        row = tables.rows[unit, field]
        return arrays["tokens"][slice(*arrays["token_starts"][row : row + 2])]

    found = Evidence()
    shared = {}
    several = len(tables.weight) > 1
    for number, (x, y) in enumerate(zip(tables.left, tables.right, strict=True)):
        name = f"cosine, {fields[x]} / {fields[y]}" if several else "cosine"
        found.parts[name] = float(_cosine(uncompiled(tables), number, a, b))
        if several:
            found.weights[name] = float(tables.weight[number])
        for token in np.intersect1d(tokens_in(a, x), tokens_in(b, y)):
            phrase = Strings(arrays["spellings"])[token].replace("_", " ")
            shared[token] = Overlap(phrase, fields[x], fields[y], float(arrays["token_weights"][token]))
    if shared:
        found.overlaps = list(shared.values())
        found.notes.append("The number beside a shared word is its weight in the vectors.")
    return found
