"""What tagged English teaches beyond the lexicon: parts of speech, and when a function word has a sense.

Each token within two places of a word adds a row of log odds. A common token has rows of its own, and any other takes
those of its likeliest part of speech and ending.
"""

import json
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from wordkin.network.source import VERB
from wordkin.sentences.disambiguation.usage import SHAPES, Tokens, beside

TAGGER_FILE = Path(__file__).with_name("tagger.json")  # which scripts/fit_tagger.py writes
OFFSETS = (-2, -1, 0, 1, 2)
CLASSES = ["(edge)", *(f"({pos} {shape})" for pos in "nvar?" for shape in range(SHAPES))]
# After a column for each part of speech come two for having a sense: for a verb such as *have*, and for any other word.
COLUMNS = 6
UNIT = 0.1  # of the numbers in the file


@cache
def _stored() -> tuple[dict[str, int], np.ndarray]:
    rows = json.loads(TAGGER_FILE.read_text(encoding="utf-8"))
    table = UNIT * np.array([each.split() for each in rows.values()], np.float32)
    return {name: row for row, name in enumerate(rows)}, table.reshape(-1, COLUMNS)


def rows_around(spellings: list[str], tokens: Tokens, chosen: np.ndarray, names: dict[str, int]) -> np.ndarray:
    """Chosen tokens x OFFSETS: rows of the table, which has one for each name at each offset. CLASSES come first."""
    forms, form, sentence = tokens
    own = np.fromiter(map(names.get, spellings, repeat(0)), np.int64, len(spellings))
    name = np.where(own, own, 1 + SHAPES * forms.pos + forms.shape)[form]
    return np.column_stack([len(OFFSETS) * beside(name, sentence, chosen, gap) + k for k, gap in enumerate(OFFSETS)])


def sense_column(tokens: Tokens, chosen: np.ndarray) -> np.ndarray:
    return np.where(tokens.forms.pos[tokens.form[chosen]] == VERB, 4, 5)


def odds(spellings: list[str], tokens: Tokens, chosen: np.ndarray) -> np.ndarray:
    """Chosen tokens x COLUMNS."""
    names, table = _stored()
    return table.take(rows_around(spellings, tokens, chosen, names).T, 0).sum(axis=0)


def have_senses(spellings: list[str], tokens: Tokens, chosen: np.ndarray) -> np.ndarray:
    """Of function words: *has* in *she has a dog*, but not in *she has left*."""
    return odds(spellings, tokens, chosen)[np.arange(len(chosen)), sense_column(tokens, chosen)] > 0
