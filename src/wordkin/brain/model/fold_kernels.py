"""The inner loops of leave-two-out, which give what a refit of each fold would without refitting.

Let A turn the centred images Y into the residuals R = A Y of a fit to all the words. Then a fit without the pair S
has the residuals inv(A[S, S]) R[S] on that pair, and its own operator is A - A[:, S] inv(A[S, S]) A[S].
"""

from typing import Any, NamedTuple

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
    steps: int,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Try `steps` penalties on each fold's training words, from its `lightest` on.

    Fill folds x 4 with the best penalty, its skill, and the sums of squares of its predictions and of the images.
    """
    words = len(products.gram)
    stretch = (words - 2) / (words - 3)  # from a word's distance to the fold's mean, to that to the others' mean
    total = 0.0
    for k in range(words):
        total += products.gram[k, k]
    for step in range(steps):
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
            predicted = observed - 2 * product + residual
            skill = cosine(observed - product, predicted, observed)
            if step == 0 or skill > out[fold, 1]:
                out[fold, 0] = penalty
                out[fold, 1] = skill
                out[fold, 2] = predicted
                out[fold, 3] = observed


def _left_out_terms(operator: np.ndarray, diagonal: np.ndarray, i: int, j: int, scratch: np.ndarray) -> None:
    """In the fold, word k has the residual R[k] - a[k] R[i] - b[k] R[j]; left out too, that divided by scale[k]."""
    a, b, scale = scratch[0], scratch[1], scratch[2]
    row_i = operator[i]
    row_j = operator[j]
    determinant = row_i[i] * row_j[j] - row_i[j] ** 2
    ii = row_j[j] / determinant
    ij = -row_i[j] / determinant
    jj = row_i[i] / determinant
    for k in range(len(a)):
        a[k] = ii * row_i[k] + ij * row_j[k]
        b[k] = ij * row_i[k] + jj * row_j[k]
    for k in range(len(a)):
        scale[k] = diagonal[k] - a[k] * row_i[k] - b[k] * row_j[k]


def _usual_terms(products: Products, penalty: int, i: int, j: int, scratch: np.ndarray) -> None:
    """Fill in the left-out terms, each residual's square, and its product with the image less the fold's mean."""
    _left_out_terms(products.operators[penalty], products.diagonals[0, penalty], i, j, scratch)
    a, b, squares, crossed = scratch[0], scratch[1], scratch[3], scratch[4]
    words = len(a)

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


def shared_residuals(
    operators: np.ndarray,
    diagonals: np.ndarray,
    crossed: np.ndarray,
    by_voxel: np.ndarray,
    selection: Selection,
    pairs: np.ndarray,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill in each fold's inner product of two operators' left-out residuals, R and S, on its training words.

    `crossed` is R S' over the usual voxels, and `by_voxel` is R' and S'.
    """
    for fold in range(len(pairs)):
        i = pairs[fold, 0]
        j = pairs[fold, 1]
        _left_out_terms(operators[0], diagonals[0], i, j, scratch[0])
        _left_out_terms(operators[1], diagonals[1], i, j, scratch[1])
        a, b, scale = scratch[0, 0], scratch[0, 1], scratch[0, 2]
        c, d, other_scale = scratch[1, 0], scratch[1, 1], scratch[1, 2]
        scale[i] = scale[j] = other_scale[i] = other_scale[j] = np.inf
        total = 0.0
        for k in range(len(a)):
            scale[k] = 1 / (scale[k] * other_scale[k])
            own = crossed[k, k] - c[k] * crossed[k, i] - d[k] * crossed[k, j]
            with_i = crossed[i, k] - c[k] * crossed[i, i] - d[k] * crossed[i, j]
            with_j = crossed[j, k] - c[k] * crossed[j, i] - d[k] * crossed[j, j]
            total += scale[k] * (own - a[k] * with_i - b[k] * with_j)
        for change in range(selection.starts[fold], selection.starts[fold + 1]):
            voxel = selection.changed[change]
            sign = -1.0 if voxel < selection.usual else 1.0
            r = by_voxel[0, voxel]
            s = by_voxel[1, voxel]
            for k in range(len(a)):
                total += sign * scale[k] * (r[k] - a[k] * r[i] - b[k] * r[j]) * (s[k] - c[k] * s[i] - d[k] * s[j])
        out[fold] = total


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


def voxel_sums(
    operators: np.ndarray,
    residuals: np.ndarray,
    images: np.ndarray,
    equations: Equations,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add each fold's `voxel_terms` to four rows."""
    for fold in range(len(equations.pairs)):
        predict_pair(operators, residuals, images, equations, fold, scratch)
        for v in range(out.shape[1]):
            right, product, predicted, observed = voxel_terms(
                scratch[0, v] - scratch[1, v], scratch[2, v] - scratch[3, v]
            )
            out[0, v] += right
            out[1, v] += product
            out[2, v] += predicted
            out[3, v] += observed


def voxel_terms(predicted: Any, observed: Any) -> tuple[Any, Any, Any, Any]:
    """From differences between two words' responses: 1 for the right order or a half for a tie, and the products."""
    decided = predicted**2 > NEGLIGIBLE * observed**2
    product = decided * predicted * observed
    return 0.5 + 0.5 * np.sign(product), product, predicted**2, observed**2
