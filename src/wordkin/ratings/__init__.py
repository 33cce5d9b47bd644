"""Agreement with people's ratings of word pairs."""

from wordkin.ratings.evaluation import Agreement, Comparison, Disagreement, RatingsEvaluation, evaluate, evaluate_scores
from wordkin.ratings.plot import save_scatter
from wordkin.ratings.reading import Ratings, read_ratings
from wordkin.ratings.sets import SETS

__all__ = [
    "SETS",
    "Agreement",
    "Comparison",
    "Disagreement",
    "Ratings",
    "RatingsEvaluation",
    "evaluate",
    "evaluate_scores",
    "read_ratings",
    "save_scatter",
]
