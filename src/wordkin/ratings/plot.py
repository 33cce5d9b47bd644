"""Scatter plots of scores against ratings."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from wordkin.errors import WordkinError
from wordkin.ratings.evaluation import Agreement, RatingsEvaluation
from wordkin.runtime.files import PathLike, save_figure
from wordkin.scoring.heatmap import check_image

MOST_PANELS = 400
_PANEL = 3.6  # inches
_LABELLED = 3
_MOST_VECTOR_POINTS = 5000


def save_scatter(path: PathLike, evaluations: RatingsEvaluation | Sequence[RatingsEvaluation]) -> None:
    """One panel for each measure on each set, with the worst disagreements named.

    Args:
        path: The picture to write: `.png`, `.jpg`, `.svg` or `.pdf`.
        evaluations: What `evaluate` returned, for one set or several.
    """
    check_image(path)
    from matplotlib.figure import Figure

    sets = [evaluations] if isinstance(evaluations, RatingsEvaluation) else evaluations
    panels = [panel for evaluation in sets for panel in evaluation.measures.items()]
    if not 0 < len(panels) <= MOST_PANELS:
        raise WordkinError(f"a scatter plot takes 1 to {MOST_PANELS} panels, not {len(panels):,}")
    across = len(sets[0].measures)
    if not 2 <= across <= 4:
        across = math.ceil(math.sqrt(len(panels)))
    down = math.ceil(len(panels) / across)
    figure = Figure(figsize=(across * _PANEL, down * _PANEL), layout="constrained")
    for place, (measure, agreement) in enumerate(panels, 1):
        _draw(figure.add_subplot(down, across, place), measure, agreement)
    save_figure(path, figure, dpi=130)


def _draw(axes: Any, measure: str, agreement: Agreement) -> None:
    ratings = agreement.ratings
    many = len(ratings) > _MOST_VECTOR_POINTS
    axes.scatter(ratings.human, agreement.scores, s=12, alpha=0.3 if len(ratings) > 200 else 0.7, lw=0, rasterized=many)
    for rank, pair in enumerate(agreement.worst(_LABELLED)):
        # In the corner that agreement leaves empty, each on its own line.
        underrated = pair.score_percentile < pair.rating_percentile
        axes.annotate(
            f"{pair.left[:30]} / {pair.right[:30]}",
            (pair.rating, pair.score),
            (0.98, 0.1 + 0.05 * rank) if underrated else (0.02, 0.9 - 0.05 * rank),
            textcoords="axes fraction",
            ha="right" if underrated else "left",
            fontsize=7,
            color="firebrick",
            arrowprops={"arrowstyle": "-", "color": "firebrick", "lw": 0.5},
            parse_math=False,
        )
    figures = f"Spearman {agreement.spearman:.3f}, Pearson {agreement.pearson:.3f}"
    coverage = f"{agreement.scored:,} of {len(ratings):,} scored"
    axes.set_title(f"{ratings.name}\n{figures}; {coverage}", fontsize=8, parse_math=False)
    axes.set_xlabel("people's rating", fontsize=9)
    axes.set_ylabel(measure, fontsize=9, parse_math=False)
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
