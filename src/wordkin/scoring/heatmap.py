"""A matrix of scores as a clustered heat map."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.errors import WordkinError, require
from wordkin.runtime.files import PathLike, save_figure

IMAGE_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
MOST_WORDS = 5000
MOST_LABELS = 200  # on one side; more could not be read, and nor could their tree
_CELL, _TREE, _GAP = 0.17, 0.9, 0.05  # inches


def check_image(path: PathLike) -> None:
    """Refuse a picture that cannot be drawn, before its scores are computed."""
    require("matplotlib", "plot")
    if Path(path).suffix.lower() not in IMAGE_SUFFIXES:
        raise WordkinError(f"cannot draw {path}: its extension must be one of {', '.join(IMAGE_SUFFIXES)}")


def check_heatmap(path: PathLike, rows: int, cols: int) -> None:
    check_image(path)
    if not 0 < min(rows, cols) <= max(rows, cols) <= MOST_WORDS:
        raise WordkinError(f"a heat map takes 1 to {MOST_WORDS:,} words a side, not {rows:,} x {cols:,}")


def save_heatmap(
    path: PathLike,
    scores: np.ndarray,
    rows: Sequence[str],
    cols: Sequence[str] | None = None,
    *,
    label: str = "",
    distance: bool = False,
) -> None:
    """Draw `scores` with like words side by side. Without `cols`, they are the scores of `rows` with each other."""
    check_heatmap(path, *scores.shape)
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    if cols is None:
        row_tree = col_tree = _cluster_by_score(-scores if distance else scores)
    else:
        row_tree = _cluster_by_profile(scores)
        col_tree = _cluster_by_profile(scores.T)
    height, width = (float(np.clip(count * _CELL, 2.5, MOST_LABELS * _CELL / 2)) for count in scores.shape)
    figure = Figure(figsize=(width, height))

    def panel(left: float, bottom: float, across: float, up: float) -> Any:
        """Axes placed in inches from the corner of the map; saving widens the picture to hold them."""
        return figure.add_axes((left / width, bottom / height, across / width, up / height))

    row_order = _draw_tree(panel(-_TREE - _GAP, 0, _TREE, height), row_tree, "left")
    col_order = _draw_tree(panel(0, height + _GAP, width, _TREE), col_tree, "top")
    axes = panel(0, 0, width, height)
    colours = colormaps["viridis_r" if distance else "viridis"].with_extremes(bad="lightgrey")
    image = axes.imshow(scores[np.ix_(row_order, col_order)], cmap=colours, aspect="auto", interpolation="nearest")
    axes.yaxis.tick_right()
    _label(axes.yaxis, [rows[index] for index in row_order], height, rotation=0)
    _label(axes.xaxis, [(cols or rows)[index] for index in col_order], width, rotation=90)
    bar = figure.colorbar(image, cax=panel(-_TREE + 0.5, height + 0.15, 0.12, _TREE - 0.15), ticklocation="left")
    bar.set_label(label, fontsize=8, parse_math=False)
    bar.ax.tick_params(labelsize=7)
    save_figure(path, figure, dpi=150, bbox_inches="tight")


def _lowest_for_undefined(scores: np.ndarray) -> np.ndarray:
    defined = scores[~np.isnan(scores)]
    return np.nan_to_num(scores.astype(np.float64), nan=defined.min() if defined.size else 0)


def _cluster_by_score(scores: np.ndarray) -> np.ndarray | None:
    from scipy.spatial.distance import squareform

    filled = _lowest_for_undefined(scores)
    return _linkage(squareform(filled.max() - (filled + filled.T) / 2, checks=False), len(scores))


def _cluster_by_profile(scores: np.ndarray) -> np.ndarray | None:
    from scipy.spatial.distance import pdist

    return _linkage(pdist(_lowest_for_undefined(scores)), len(scores))


def _linkage(distances: np.ndarray, count: int) -> np.ndarray | None:
    from scipy.cluster.hierarchy import linkage

    return linkage(distances, "average", optimal_ordering=count <= MOST_LABELS) if count > 1 else None


def _draw_tree(axes: Any, tree: np.ndarray | None, side: str) -> np.ndarray:
    """Draw the dendrogram, and return its leaves in order."""
    from scipy.cluster.hierarchy import dendrogram, leaves_list

    axes.set_axis_off()
    if tree is None:
        return np.zeros(1, dtype=int)
    if len(tree) < MOST_LABELS and tree[-1, 2] > 0:
        dendrogram(tree, ax=axes, orientation=side, no_labels=True, link_color_func=lambda _: "dimgrey")
        axes.collections[0].set_linewidth(0.7)
        if side == "left":
            axes.invert_yaxis()  # images count rows from the top
    return leaves_list(tree)


def _label(axis: Any, words: list[str], inches: float, rotation: int) -> None:
    shown = words if len(words) <= MOST_LABELS else []
    size = min(9, 0.85 * 72 * inches / len(words))
    axis.set_ticks(range(len(shown)), [word[:40] for word in shown], fontsize=size, rotation=rotation, parse_math=False)
    axis.set_tick_params(length=0)
