"""Charts and brain slices, as Matplotlib figures."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wordkin.brain.participant import Grid
from wordkin.brain.report.page import Bar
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
_GREY = "0.35"
# Users' words are never read as formulas.
_styled = matplotlib.rc_context(
    {
        "text.parse_math": False,
        "svg.hashsalt": "wordkin",  # so that a rerun gives the same file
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
def svg(figure: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="svg", dpi=160, metadata={"Date": None})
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
def estimates(
    panels: Mapping[str, Mapping[str, Bar]],
    chance: float,
    baseline: str | None = None,
    ceiling: tuple[float, float] | None = None,
) -> Any:
    """Panels of error bars, one row a model. The first panel also has the baseline's level and the ceiling."""
    first = next(iter(panels.values()))
    figure = _figure(1.1 + 0.42 * len(first))
    rows = np.arange(len(first))
    all_axes = figure.subplots(1, len(panels), sharey=True, sharex=True, squeeze=False)[0]
    for axes, (label, bars) in zip(all_axes, panels.items(), strict=True):
        axes.axvline(chance, color="0.6", linewidth=0.8)
        for row, (name, bar) in enumerate(bars.items()):
            colour = _colour(row, name == baseline)
            jitter = np.linspace(0.2, 0.36, len(bar.participants))
            axes.plot(bar.participants, row + jitter, ".", color=colour, alpha=0.45, markersize=4)
            _error_bars(axes, [bar], [row], colour, "o")
        axes.set(xlabel=label, ylim=(len(first) - 0.4, -0.6))
    all_axes[0].set_yticks(rows, _short(first))
    if baseline:
        all_axes[0].axvline(first[baseline].value, color=_GREY, linestyle=":", label="category baseline")
    if ceiling:
        all_axes[0].axvspan(*ceiling, facecolor="0.88", edgecolor="0.75", zorder=0, label="noise ceiling")
    all_axes[0].plot([], [], ".", color=_GREY, markersize=4, label="a participant")
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def _colour(index: int, is_baseline: bool) -> str:
    return _GREY if is_baseline else f"C{index}"


def _error_bars(axes: Any, bars: Sequence[Bar], rows: Any, colour: str, marker: str) -> Any:
    values = np.array([bar.value for bar in bars])
    reach = abs(np.array([bar.interval for bar in bars]).T - values)
    return axes.errorbar(values, rows, xerr=reach, fmt=marker, color=colour, markersize=5, capsize=2, linewidth=1.3)


@_styled
def grouped(groups: Mapping[str, Mapping[str, Bar]], label: str, chance: float, baseline: str | None) -> Any:
    """An error bar for each model in each region or participant."""
    models = list(next(iter(groups.values())))
    figure = _figure(1 + (0.12 + 0.11 * len(models)) * len(groups))
    axes = figure.subplots()
    axes.axvline(chance, color="0.6", linewidth=0.8)
    rows = np.arange(len(groups))
    drawn = [
        _error_bars(
            axes,
            [group[name] for group in groups.values()],
            rows + (index + 1) / (len(models) + 1) - 0.5,
            _colour(index, name == baseline),
            _MARKERS[index % len(_MARKERS)],
        )
        for index, name in enumerate(models)
    ]
    for row in rows[::2]:
        axes.axhspan(row - 0.5, row + 0.5, color="0.96", zorder=0)
    axes.set_yticks(rows, _short(groups))
    axes.set(xlabel=label, ylim=(len(groups) - 0.5, -0.5))
    figure.legend(drawn, _short(models), loc="outside upper center", ncols=min(len(models), 5))
    return figure


@_styled
def matrices(shown: Mapping[str, np.ndarray], ticks: Mapping[float, str]) -> Any:
    """Square matrices of percentiles: the first large and labelled, and the rest in rows below it."""
    across = 4
    below = -(-(len(shown) - 1) // across)
    figure = _figure(WIDTH * (0.85 + below / across))
    top, bottom = figure.subfigures(2, height_ratios=[0.85, below / across])
    small = bottom.subplots(below, across, squeeze=False).ravel()
    large = top.subplots()
    for axes in small:
        axes.set_axis_off()
    colours = matplotlib.colormaps["viridis"].with_extremes(bad="white")
    for axes, name, matrix in zip([large, *small], _short(shown), shown.values(), strict=False):
        sharp = "none" if len(matrix) <= MOST_LABELS else "antialiased"
        drawn = axes.imshow(matrix, cmap=colours, vmin=0, vmax=100, interpolation=sharp)
        axes.set_title(name, fontsize=10)
    size = float(np.clip(430 / max(len(ticks), 1), 4, 9))
    large.set_xticks(list(ticks), _short(list(ticks.values())), rotation=90, fontsize=size)
    large.set_yticks(list(ticks), _short(list(ticks.values())), fontsize=size)
    large.tick_params(length=0)
    top.colorbar(drawn, ax=large, shrink=0.5, label="percentile of distance")
    return figure


@_styled
def against_ceiling(
    ceilings: Sequence[float], correlations: Mapping[str, Sequence[float]], baseline: str | None
) -> Any:
    figure = _figure(3.4)
    axes = figure.subplots()
    axes.plot(ceilings, ceilings, color="0.8", linewidth=4)
    for index, (name, values) in enumerate(correlations.items()):
        axes.plot(ceilings, values, marker="o", color=_colour(index, name == baseline))
    axes.set(xlabel="the voxels' noise ceiling", ylabel="held-out r")
    axes.legend(axes.lines, ["noise ceiling", *_short(correlations)])
    return figure


@_styled
def by_item(labels: Sequence[str], accuracies: Mapping[str, Sequence[float]], baseline: str | None) -> Any:
    """A dot for each model on each word or participant, in the order given."""
    named = len(labels) <= MOST_LABELS
    parts = np.array_split(np.arange(len(labels)), 3 if named and len(labels) > 20 else 1)
    figure = _figure(1.1 + 0.2 * min(len(parts[0]), MOST_LABELS // 3 if named else 25))
    for axes, part in zip(figure.subplots(1, len(parts), sharex=True, squeeze=False)[0], parts, strict=True):
        axes.axvline(0.5, color="0.7", linewidth=0.8)
        for index, (name, values) in enumerate(accuracies.items()):
            marker = _MARKERS[index % len(_MARKERS)]
            axes.plot(
                np.take(values, part),
                part,
                marker,
                color=_colour(index, name == baseline),
                markersize=5 if named else 1,
                alpha=0.8,
            )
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
    shown = {"origin": "lower", "aspect": sizes[1] / sizes[0], "interpolation": "none"}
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
