"""The vectors behind `similar` and `related`, for users' own models."""

from typing import Any

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.errors import warn_of_unknown
from wordkin.network.lookup.finder import spell
from wordkin.scoring.chooser import usage_of
from wordkin.sentences.matching.phrases import Phrases
from wordkin.vectorspace.pooling import pool
from wordkin.vectorspace.rows import unit_rows
from wordkin.vectorspace.topics import topics

_TEXTS_AT_ONCE = 20_000


def vectors(plan: Plan, given: list[Any], *, texts: bool) -> np.ndarray:
    """Unit rows, or NaN. With `texts`, what is not a term is read as a phrase."""
    stopwords = plan.request.settings.stopwords
    space = topics(plan.left.network, stopwords).space
    terms = plan.left.find(given)[0]
    own = unit_rows(pool(space, terms).vectors.astype(np.float32), in_place=True)
    phrases = np.flatnonzero(~own.any(axis=1) & texts)
    for start in range(0, len(phrases), _TEXTS_AT_ONCE):
        rows = phrases[start : start + _TEXTS_AT_ONCE]
        read = Phrases([given[row] for row in rows], plan.for_texts.left, usage_of(plan.for_texts), stopwords)
        own[rows] = unit_rows(read.topics.sums(space, len(rows)))
    if plan.blend:
        from wordkin.measures.blended.scorers import SHARE

        theirs = plan.blend.of_terms(terms)
        theirs[phrases] = plan.blend.of_texts([spell(given[row]) for row in phrases])
        share = 1 if plan.blend.alone else SHARE * (plan.blend.trust or 1)
        theirs = np.nan_to_num(theirs, copy=False) * share**0.5
        own = unit_rows(theirs if plan.blend.alone else np.hstack([own * (1 - share) ** 0.5, theirs]), in_place=True)
    empty = ~own.any(axis=1)
    own[empty] = np.nan
    warn_of_unknown([spell(given[row]) for row in np.flatnonzero(empty)], "got no vector")
    return own
