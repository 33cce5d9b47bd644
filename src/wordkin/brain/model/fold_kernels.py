"""The inner loops of leave-two-out, which give what a refit of each fold would without refitting.

Let A turn the centred images Y into the residuals R = A Y of a fit to all the words. Then a fit without the pair S
has the residuals inv(A[S, S]) R[S] on that pair, and its own operator is A - A[:, S] inv(A[S, S]) A[S].
"""

from typing import NamedTuple

import numpy as np

from wordkin.brain.model.ridge import NEGLIGIBLE, cosine
from wordkin.brain.model.stability import Selection


class Products(NamedTuple):
    """What the skills are made of. The first axis is the penalty; inner products are over the usual voxels."""

    operators: np.ndarray
    squares: np.ndarray  # R R'
    crossed: np.ndarray  # R Y'
    crossed_back: np.ndarray  # Y R'
    diagonals: np.ndarray  # of the first three
    gram: np.ndarray  # Y Y'
    residuals_by_voxel: np.ndarray
    images_by_voxel: np.ndarray


class Equations(NamedTuple):
    """For each fold, two equations that its pair's residuals satisfy. Each mixes the pair's rows of one operator."""

    pairs: np.ndarray
    operator: np.ndarray  # folds x equation
    mix: np.ndarray  # folds x equation x word


def skills(
    products: Products,
    selection: Selection,
    pairs: np.ndarray,
    lightest: np.ndarray,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill folds x penalties with the skill on the fold's training words, from its `lightest` penalty on."""
    words = len(products.gram)
    stretch = (words - 2) / (words - 3)  # from a word's distance to the fold's mean, to that to the others' mean
    total = 0.0
    for k in range(words):
        total += products.gram[k, k]
    for step in range(out.shape[1]):
        for fold in range(len(pairs)):
            i = pairs[fold, 0]
            j = pairs[fold, 1]
            penalty = lightest[fold] + step
            _usual_terms(products, penalty, i, j, scratch)
            gram = products.gram
            observed = total - gram[i, i] - gram[j, j] - (gram[i, i] + 2 * gram[i, j] + gram[j, j]) / (words - 2)
            for change in range(selection.starts[fold], selection.starts[fold + 1]):
                voxel = selection.changed[change]
                sign = -1.0 if voxel < selection.usual else 1.0
                observed += sign * _add_voxel(products, penalty, i, j, voxel, sign, scratch)
            scale = scratch[2]
            squares = scratch[3]
            crossed = scratch[4]
            scale[i] = scale[j] = np.inf
            for k in range(words):
                inverse = 1 / scale[k]
                squares[k] *= inverse * inverse
                crossed[k] *= inverse
            residual = product = 0.0
            for k in range(words):
                residual += squares[k]
                product += crossed[k]
            observed = observed * stretch**2
            product = product * stretch
            out[fold, step] = cosine(observed - product, observed - 2 * product + residual, observed)


def _usual_terms(products: Products, penalty: int, i: int, j: int, scratch: np.ndarray) -> None:
    """In the fold, word k has the residual R[k] - a[k] R[i] - b[k] R[j]; left out too, that divided by scale[k].

    Fill in those three, the residual's square, and its product with the word's image less the fold's mean.
    """
    a, b, scale, squares, crossed = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    words = len(a)
    row_i = products.operators[penalty, i]
    row_j = products.operators[penalty, j]
    diagonal = products.diagonals[0, penalty]
    determinant = row_i[i] * row_j[j] - row_i[j] ** 2
    ii = row_j[j] / determinant
    ij = -row_i[j] / determinant
    jj = row_i[i] / determinant
    for k in range(words):
        a[k] = ii * row_i[k] + ij * row_j[k]
        b[k] = ij * row_i[k] + jj * row_j[k]
    for k in range(words):
        scale[k] = diagonal[k] - a[k] * row_i[k] - b[k] * row_j[k]

    row_i = products.squares[penalty, i]
    row_j = products.squares[penalty, j]
    diagonal = products.diagonals[1, penalty]
    ii = row_i[i]
    ij = 2 * row_i[j]
    jj = row_j[j]
    for k in range(words):
        squares[k] = diagonal[k] + a[k] * (a[k] * ii + b[k] * ij - 2 * row_i[k]) + b[k] * (b[k] * jj - 2 * row_j[k])

    row_i = products.crossed[penalty, i]
    row_j = products.crossed[penalty, j]
    diagonal = products.diagonals[2, penalty]
    back_i = products.crossed_back[penalty, i]
    back_j = products.crossed_back[penalty, j]
    share = 1 / (words - 2)
    ii = share * (row_i[i] + row_i[j])
    jj = share * (row_j[i] + row_j[j])
    for k in range(words):
        crossed[k] = diagonal[k] + share * (back_i[k] + back_j[k]) - a[k] * (row_i[k] + ii) - b[k] * (row_j[k] + jj)


def _add_voxel(products: Products, penalty: int, i: int, j: int, voxel: int, sign: float, scratch: np.ndarray) -> float:
    """Add one voxel's part to the usual terms, and return its sum of squares in the fold."""
    a, b, squares, crossed = scratch[0], scratch[1], scratch[3], scratch[4]
    residuals = products.residuals_by_voxel[penalty, voxel]
    image = products.images_by_voxel[voxel]
    words = len(a)
    first = residuals[i]
    second = residuals[j]
    shift = (image[i] + image[j]) / (words - 2)
    for k in range(words):
        residual = residuals[k] - a[k] * first - b[k] * second
        squares[k] += sign * residual * residual
        crossed[k] += sign * residual * (image[k] + shift)
    return image[words] - image[i] ** 2 - image[j] ** 2 - shift * (image[i] + image[j])


def predict_pair(
    operators: np.ndarray, residuals: np.ndarray, images: np.ndarray, equations: Equations, fold: int, out: np.ndarray
) -> None:
    """Fill four rows with the pair's predicted and observed images, less the mean of the fold's training images."""
    i = equations.pairs[fold, 0]
    j = equations.pairs[fold, 1]
    top = equations.operator[fold, 0]
    bottom = equations.operator[fold, 1]
    mix = equations.mix[fold]
    top_i, top_j, bottom_i, bottom_j = mix[0, 0], mix[0, 1], mix[1, 0], mix[1, 1]
    a = top_i * operators[top, i, i] + top_j * operators[top, j, i]
    b = top_i * operators[top, i, j] + top_j * operators[top, j, j]
    c = bottom_i * operators[bottom, i, i] + bottom_j * operators[bottom, j, i]
    d = bottom_i * operators[bottom, i, j] + bottom_j * operators[bottom, j, j]
    inverse = 1 / (a * d - b * c)
    share = 1 / (len(images) - 2)
    predicted_i, predicted_j, observed_i, observed_j = out[0], out[1], out[2], out[3]
    first = images[i]
    second = images[j]
    for v in range(len(first)):
        shift = share * (first[v] + second[v])
        observed_i[v] = first[v] + shift
        observed_j[v] = second[v] + shift
    first, second, third, fourth = residuals[top, i], residuals[top, j], residuals[bottom, i], residuals[bottom, j]
    for v in range(len(first)):
        upper = top_i * first[v] + top_j * second[v]
        lower = bottom_i * third[v] + bottom_j * fourth[v]
        predicted_i[v] = observed_i[v] - inverse * (d * upper - b * lower)
        predicted_j[v] = observed_j[v] - inverse * (a * lower - c * upper)


def margins(
    operators: np.ndarray,
    residuals: np.ndarray,
    images: np.ndarray,
    equations: Equations,
    selection: Selection,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill in each fold's match1 - match2."""
    usual = selection.usual
    for fold in range(len(out)):
        predict_pair(operators, residuals, images, equations, fold, scratch)
        p = q = x = y = pp = qq = xx = yy = px = py = qx = qy = 0.0  # p and q predict x and y
        start = selection.starts[fold] - usual
        for position in range(selection.starts[fold + 1] - start):
            v = position if position < usual else selection.changed[start + position]
            sign = -1.0 if position >= usual and v < usual else 1.0
            pv, qv, xv, yv = scratch[0, v], scratch[1, v], scratch[2, v], scratch[3, v]
            p, q, x, y = p + sign * pv, q + sign * qv, x + sign * xv, y + sign * yv
            pp, qq, xx, yy = pp + sign * pv * pv, qq + sign * qv * qv, xx + sign * xv * xv, yy + sign * yv * yv
            px, py, qx, qy = px + sign * pv * xv, py + sign * pv * yv, qx + sign * qv * xv, qy + sign * qv * yv
        pp, qq, xx, yy = pp - p * p / usual, qq - q * q / usual, xx - x * x / usual, yy - y * y / usual
        right = cosine(px - p * x / usual, pp, xx) + cosine(qy - q * y / usual, qq, yy)
        out[fold] = right - cosine(py - p * y / usual, pp, yy) - cosine(qx - q * x / usual, qq, xx)


def voxel_agreement(
    operators: np.ndarray,
    residuals: np.ndarray,
    images: np.ndarray,
    equations: Equations,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add 1 to each voxel for a fold that puts its two responses in the right order, and a half for a tie."""
    for fold in range(len(equations.pairs)):
        predict_pair(operators, residuals, images, equations, fold, scratch)
        for v in range(len(out)):
            predicted = scratch[0, v] - scratch[1, v]
            observed = scratch[2, v] - scratch[3, v]
            decided = predicted**2 > NEGLIGIBLE * observed**2
            out[v] += 0.5 + 0.5 * decided * np.sign(predicted * observed)
