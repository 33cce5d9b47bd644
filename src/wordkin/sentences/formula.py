"""From what two texts left unmatched to their score. Pairs, matrices and explanations all end here."""

from typing import NamedTuple

import numpy as np

DOUBT = 3  # the weight that a wholly unmatched pair gains: half of a short text says less than half of a long one
NUMBERS_DIFFER = 0.75  # what is left of the score if each text has a number that the other lacks


class Tally(NamedTuple):
    """The texts of one side, each against its partner or, in a matrix, against each text of the other side."""

    weight: np.ndarray  # 0 for an empty text
    unmatched: np.ndarray  # of that weight
    unmatched_numbers: np.ndarray  # how many


def numbers_differ(left: Tally, right: Tally) -> np.ndarray:
    return (left.unmatched_numbers > 0.5) & (right.unmatched_numbers > 0.5)


def final_scores(left: Tally, right: Tally) -> np.ndarray:
    """score = matched weight / (all weight + DOUBT x unmatched share)"""
    weight = np.where(left.weight > 0, left.weight, np.nan) + np.where(right.weight > 0, right.weight, np.nan)
    unmatched = left.unmatched + right.unmatched
    scores = (weight - unmatched) / (weight + DOUBT * unmatched / weight)
    scores[numbers_differ(left, right)] *= NUMBERS_DIFFER
    return scores
