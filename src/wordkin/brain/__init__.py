"""Predicts fMRI images from word features, tests how well, and compares models by representational similarity."""

from typing import TYPE_CHECKING, Any

from wordkin.brain.combination import SCHEMES
from wordkin.brain.distances import Distances
from wordkin.brain.evaluation import Evaluation, Fold, evaluate
from wordkin.brain.inference import Difference
from wordkin.brain.participant import Participant
from wordkin.brain.prediction import Prediction, decode, predict
from wordkin.brain.readers.loading import load_distances, load_recordings
from wordkin.brain.recordings import Recordings
from wordkin.brain.report.writing import write_report
from wordkin.brain.representations.analysis import Correlation, Rsa, rsa
from wordkin.brain.scores import Score
from wordkin.brain.spaces.choice import Features, features
from wordkin.errors import require
from wordkin.runtime.fingerprints import code_digest

if TYPE_CHECKING:
    from wordkin.brain.encoder import Encoder

code_digest(__name__)  # of the code as it is now

__all__ = [
    "SCHEMES",
    "Correlation",
    "Difference",
    "Distances",
    "Encoder",
    "Evaluation",
    "Features",
    "Fold",
    "Participant",
    "Prediction",
    "Recordings",
    "Rsa",
    "Score",
    "decode",
    "evaluate",
    "features",
    "load_distances",
    "load_recordings",
    "predict",
    "rsa",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name != "Encoder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("sklearn", "brain")
    from wordkin.brain.encoder import Encoder

    return Encoder
