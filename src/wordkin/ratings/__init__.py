"""Agreement with people's ratings of word pairs."""

from wordkin.ratings.evaluation import Agreement, Comparison, Disagreement, RatingsEvaluation, evaluate, evaluate_scores
from wordkin.ratings.plot import save_scatter
from wordkin.ratings.reading import Ratings, read_ratings
from wordkin.ratings.senses import SenseEvaluation, evaluate_senses
from wordkin.ratings.sets import SETS

__all__ = [
    "SETS",
    "Agreement",
    "Comparison",
    "Disagreement",
    "Ratings",
    "RatingsEvaluation",
    "SenseEvaluation",
    "evaluate",
    "evaluate_scores",
    "evaluate_senses",
    "read_ratings",
    "save_scatter",
]
