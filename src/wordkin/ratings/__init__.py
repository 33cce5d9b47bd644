"""Agreement with people's ratings of pairs, their odd ones out, and the senses that they tagged."""

from wordkin.ratings.evaluation import Agreement, Disagreement, RatingsEvaluation, evaluate, evaluate_scores
from wordkin.ratings.inference import Comparison
from wordkin.ratings.plot import save_scatter
from wordkin.ratings.reading import Ratings, read_ratings, read_triplets
from wordkin.ratings.senses import SenseEvaluation, evaluate_senses
from wordkin.ratings.sets import SETS
from wordkin.ratings.triplets import Accuracy, TripletEvaluation, Triplets

__all__ = [
    "SETS",
    "Accuracy",
    "Agreement",
    "Comparison",
    "Disagreement",
    "Ratings",
    "RatingsEvaluation",
    "SenseEvaluation",
    "TripletEvaluation",
    "Triplets",
    "evaluate",
    "evaluate_scores",
    "evaluate_senses",
    "read_ratings",
    "read_triplets",
    "save_scatter",
]
