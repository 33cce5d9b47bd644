"""Charts and brain slices, as Matplotlib figures."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wordkin.brain.recordings import Grid
from wordkin.errors import WordkinError, require
from wordkin.runtime.files import PathLike, save_figure

matplotlib = require("matplotlib", "brain")
Figure = require("matplotlib.figure", "brain").Figure

WIDTH = 9.5  # inches
SLICES = 6
MOST_IMAGES = 40
MOST_LABELS = 300
_LONGEST_LABEL = 40
_MARKERS = "osD^v<>P"
# Users' words are never read as formulas.
_styled = matplotlib.rc_context(
    {
        "text.parse_math": False,
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
)


def _figure(height: float) -> Any:
    return Figure(figsize=(WIDTH, height), layout="constrained")


def _short(labels: Sequence[str] | Mapping[str, Any]) -> list[str]:
    return [label[:_LONGEST_LABEL] for label in labels]


@_styled
def save(figure: Any, path: PathLike) -> None:
    save_figure(path, figure, dpi=160)


@_styled
def png(figure: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=160)
    return file.getvalue()


@_styled
def against_null(accuracies: Mapping[str, float], nulls: Sequence[np.ndarray]) -> Any:
    """Each model's accuracy beside the spread of its accuracies under shuffled labels."""
    figure = _figure(0.6 + 0.8 * len(accuracies))
    rows = figure.subplots(len(accuracies), sharex=True, squeeze=False)[:, 0]
    for index, (axes, name, accuracy, null) in enumerate(
        zip(rows, _short(accuracies), accuracies.values(), nulls, strict=True)
    ):
        axes.hist(null, bins=np.linspace(0, 1, 201), color="0.7")
        axes.axvline(accuracy, color=f"C{index}", linewidth=2.5)
        axes.annotate(f"  {accuracy:.3f}", (accuracy, 0.5), xycoords=axes.get_xaxis_transform(), va="center")
        axes.set_ylabel(name, rotation=0, ha="right", va="center")
        axes.set_yticks([])
        axes.spines.left.set_visible(False)
    rows[-1].set(xlim=(min(0.3, np.min(nulls), *accuracies.values()) - 0.02, 1.02), xlabel="accuracy")
    return figure


@_styled
def by_item(labels: Sequence[str], accuracies: Mapping[str, Sequence[float]]) -> Any:
    """A dot for each model on each word or participant, in the order given."""
    named = len(labels) <= MOST_LABELS
    parts = np.array_split(np.arange(len(labels)), 3 if named and len(labels) > 20 else 1)
    figure = _figure(1.1 + 0.2 * min(len(parts[0]), MOST_LABELS // 3 if named else 25))
    for axes, part in zip(figure.subplots(1, len(parts), sharex=True, squeeze=False)[0], parts, strict=True):
        axes.axvline(0.5, color="0.7", linewidth=0.8)
        for index, values in enumerate(accuracies.values()):
            marker = _MARKERS[index % len(_MARKERS)]
            axes.plot(np.take(values, part), part, marker, color=f"C{index}", markersize=5 if named else 1, alpha=0.8)
        axes.set_yticks(part if named else [], _short([labels[row] for row in part if named]))
        axes.set(ylim=(part[0] + len(parts[0]) - 0.4, part[0] - 0.6), xlabel="accuracy")
        axes.grid(axis="y", color="0.92")
    figure.legend(axes.lines[1:], _short(accuracies), loc="outside upper center", ncols=min(len(accuracies), 5))
    return figure


@_styled
def curve(x: Sequence[float], y: Sequence[float], label: str, printed: Mapping[float, float]) -> Any:
    figure = _figure(3)
    axes = figure.subplots()
    axes.plot(x, y, label="computed")
    axes.plot(list(printed), list(printed.values()), "o", label="paper")
    axes.set(xlabel=label, ylabel="accuracy")
    axes.legend()
    return figure


@_styled
def slices(images: Mapping[str, np.ndarray], grid: Grid) -> Any:
    """A row of axial slices for each image, seen from above. Each row has its own colour scale, centred on 0."""
    if len(images) > MOST_IMAGES:
        raise WordkinError(f"a picture holds at most {MOST_IMAGES} images, not {len(images):,}")
    orientations = require("nibabel.orientations", "brain")
    turn = orientations.io_orientation(grid.affine)
    affine = grid.affine @ orientations.inv_ornt_aff(turn, grid.shape)

    def upright(image: np.ndarray, on: Grid = grid) -> np.ndarray:
        return orientations.apply_orientation(on.volume(image), turn)

    whole = grid if grid.outline is None else replace(grid, indices=grid.outline)
    brain = upright(np.zeros(len(whole.indices)), whole)
    # The slices that part the voxels into equal shares.
    heights = np.nonzero(upright(np.zeros(len(grid.indices))) == 0)[2]
    levels = np.unique(np.quantile(heights, (np.arange(SLICES) + 0.5) / SLICES, method="nearest"))
    sizes = np.linalg.norm(affine[:3, :3], axis=0)
    shown = {"origin": "lower", "aspect": sizes[1] / sizes[0], "interpolation": "nearest"}
    figure = _figure(0.3 + 1.6 * len(images))
    panels = figure.subplots(len(images), len(levels), squeeze=False)
    for row, name, image in zip(panels, _short(images), images.values(), strict=True):
        volume = upright(image)
        reach = np.nanpercentile(abs(image), 99) or 1
        for axes, level in zip(row, levels, strict=True):
            axes.imshow(brain[:, :, level].T, cmap="Greys", vmin=-1, vmax=4, **shown)
            drawn = axes.imshow(volume[:, :, level].T, cmap="RdBu_r", vmin=-reach, vmax=reach, **shown)
            axes.set(xticks=[], yticks=[], frame_on=False)
        row[0].set_ylabel(name)
        figure.colorbar(drawn, ax=row, shrink=0.8, aspect=12, pad=0.01)
    for axes, level in zip(panels[0], levels, strict=True):
        axes.set_title(f"z = {affine[2] @ [*np.divide(brain.shape[:2], 2), level, 1]:.0f} mm", fontsize=9)
    return figure
