"""What the brain study is checked and timed against: recordings with a planted signal, and a refit of each fold.

Nothing here uses wordkin.
"""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.io import savemat
from sklearn.linear_model import LinearRegression, RidgeCV

GRID = (51, 61, 23)


def planted(features: np.ndarray, voxels: int, seed: int, repeats: int = 6, signal: float = 0.15) -> np.ndarray:
    """Presentations x words x voxels: unit noise, plus a linear response to the features that is strong in few."""
    random = np.random.default_rng(seed)
    response = (features - features.mean(axis=0)) @ random.normal(size=(features.shape[1], voxels))
    response *= random.exponential(signal, voxels) / response.std(axis=0)
    return response + random.normal(size=voxels) + random.normal(size=(repeats, *response.shape))


def write_mat(path: Path, words: list[str], presentations: np.ndarray, seed: int = 0, compress: bool = False) -> None:
    """In the layout of the official files, with each presentation in an order of its own and five words a category."""
    random = np.random.default_rng(seed)
    repeats, _, voxels = presentations.shape
    trials = [(epoch, word) for epoch in range(repeats) for word in random.permutation(len(words))]
    data = np.empty((len(trials), 1), object)
    info = np.empty(
        (1, len(trials)), [(name, object) for name in ("cond", "cond_number", "word", "word_number", "epoch")]
    )
    for row, (epoch, word) in enumerate(trials):
        data[row, 0] = presentations[epoch, word][None]
        info[0, row] = f"category{word // 5}", word // 5 + 2, words[word], word % 5 + 1, epoch + 1
    places = np.argwhere(np.ones(GRID))
    places = places[np.argsort(np.linalg.norm(places / GRID - 0.5, axis=1), kind="stable")[:voxels]]
    columns = np.zeros(GRID, np.uint16)
    columns[tuple(places.T)] = np.arange(voxels) + 1
    meta = {"study": "science", "subject": "P1", "ntrials": len(trials), "nvoxels": voxels}
    meta |= dict(zip(("dimx", "dimy", "dimz"), GRID, strict=True))
    meta |= {"colToCoord": (places + 1).astype(np.uint8), "coordToCol": columns}
    savemat(path, {"meta": meta, "info": info, "data": data}, do_compression=compress)


def stable_voxels(presentations: np.ndarray, count: int) -> np.ndarray:
    scores = presentations - presentations.mean(axis=1, keepdims=True)
    scores /= np.maximum(np.sqrt(np.einsum("pwv,pwv->pv", scores, scores)), 1e-12)[:, None]
    total = sum(np.einsum("wv,wv->v", first, second) for first, second in combinations(scores, 2))
    return np.sort(np.argpartition(total, -count)[-count:])


def in_one_unit(features: np.ndarray, training: np.ndarray) -> np.ndarray:
    """The columns rescaled as docs/brain.md describes."""
    spread, result = np.std(features[training] - features[training[0]], axis=0), features.copy()
    ranked = sorted(spread[spread > 0], reverse=True)[:500]
    if ranked[0] <= 256 * ranked[-1] and ranked[0] <= 32 * ranked[3 * len(ranked) // 4]:
        return features
    top = ranked[0]
    for column in np.argsort(-spread)[: np.count_nonzero(spread)]:
        if (own := max(spread[column], ranked[-1])) <= top / 16:
            top = own
        result[:, column] *= 4.0 ** np.round(np.log2(ranked[0] / top) / 2)
    return result


class Refit(NamedTuple):
    voxels: np.ndarray
    penalty: float
    skill: float
    predictions: np.ndarray  # of those voxels
    margin: float
    left_out: np.ndarray  # the training words, each predicted from the others, less their mean


def refit(
    features: np.ndarray,
    presentations: np.ndarray,
    pair: tuple[int, int],
    model: str,
    count: int | None,
    also: Sequence[int] = (),
) -> Refit:
    """One fold, from nothing but its own training words, which `also` lack some others."""
    held, training = list(pair), np.delete(np.arange(len(features)), [*pair, *also])
    voxels = stable_voxels(presentations[:, training], count) if count else np.arange(presentations.shape[2])
    images = presentations[:, :, voxels].mean(axis=0)
    known, mean = images[training], images[training].mean(axis=0)
    features = in_one_unit(features, training) if model == "ridge" else features
    scale = 4.0 ** np.round(np.log2(features[training].var(axis=0).sum()) / 2)
    penalties = scale * 4.0 ** np.arange(-4, 4 if model == "ridge" else -3)
    others = (known.sum(axis=0) - known) / (len(known) - 1)

    def skill(estimator: RidgeCV, left_out: np.ndarray, _: np.ndarray) -> float:
        predicted, observed = estimator.predict(left_out) - others, known - others
        return np.vdot(predicted, observed) / np.linalg.norm(predicted) / np.linalg.norm(observed)

    ridge = RidgeCV(penalties, scoring=skill, store_cv_results=True).fit(features[training], known)
    left_out = ridge.cv_results_[:, :, penalties.tolist().index(ridge.alpha_)] - others
    fitted = ridge if model == "ridge" else LinearRegression().fit(features[training], known)
    predictions = fitted.predict(features[held])
    match = np.corrcoef(predictions - mean, images[held] - mean)[:2, 2:]
    margin = match[0, 0] + match[1, 1] - match[0, 1] - match[1, 0]
    return Refit(voxels, ridge.alpha_ if model == "ridge" else 0.0, ridge.best_score_, predictions, margin, left_out)


def simulated(seed: object, people: int, voxels: int, noise: float = 9) -> tuple[dict, dict[str, np.ndarray]]:
    """Images of 60 words that follow 8 true features, and feature spaces that know more or less of those."""
    random = np.random.default_rng(seed)
    true = random.normal(size=(60, 8))
    spaces = {"true": true}
    for name, signal, blur in ("copy", 1, 0.45), ("poor", 1, 1.5), ("useless", 0, 1):
        spaces |= {f"{name}{n}": signal * true + blur * random.normal(size=true.shape) for n in (1, 2)}
    images = true @ random.normal(size=(people, 8, voxels)) + noise * random.normal(size=(people, 60, voxels))
    return {f"P{number}": each for number, each in enumerate(images, 1)}, spaces
