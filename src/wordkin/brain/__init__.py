"""Predicts fMRI images from word features, and tests how well."""

from typing import TYPE_CHECKING, Any

from wordkin.brain.combination import SCHEMES
from wordkin.brain.evaluation import Difference, Evaluation, Fold, Score, evaluate
from wordkin.brain.prediction import Prediction, decode, predict
from wordkin.brain.readers.loading import load_recordings
from wordkin.brain.recordings import Participant, Recordings
from wordkin.brain.report.sections import write_report
from wordkin.brain.spaces.choice import Features, features
from wordkin.errors import require
from wordkin.runtime.fingerprints import code_digest

if TYPE_CHECKING:
    from wordkin.brain.encoder import Encoder

code_digest(__name__)  # of the code as it is now

__all__ = [
    "SCHEMES",
    "Difference",
    "Encoder",
    "Evaluation",
    "Features",
    "Fold",
    "Participant",
    "Prediction",
    "Recordings",
    "Score",
    "decode",
    "evaluate",
    "features",
    "load_recordings",
    "predict",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name != "Encoder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("sklearn", "brain")
    from wordkin.brain.encoder import Encoder

    return Encoder
