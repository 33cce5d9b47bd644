"""What a table of people's judgements holds: pairs or triplets, words or texts, and which columns are the answers."""

import re
from collections.abc import Sequence

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.tables import Table
from wordkin.tables.layout import column_key
from wordkin.tables.numbers import MISSING, counts_up

_SCORE_COLUMN = re.compile(
    r"(scores?|ratings?|sim|similarity|rel|relatedness|judge?ments?|human|gold|mean|avg|average|simlex(999)?)+"
)
_RATER_COLUMN = re.compile(r"(rater|annotator|judge|coder|subject|participant)(\d+|[a-z])")
_ODD_COLUMN = re.compile(r"odd(one|word|item)?(out)?|outlier|intruder")
_ROW_COLUMN = re.compile(r"(pair|row|item|trial)?(id|index|no|number)?|unnamed0")


def odd_column(table: Table, columns: Sequence[str] | None, scores: list[str], odd: str | None) -> int | None:
    """The column of answers, if the table holds triplets."""
    if odd:
        return table.find(odd)
    if scores or len(columns or ()) == 2:
        return None
    keys = list(map(column_key, table.names))
    named = [index for index, key in enumerate(keys) if _ODD_COLUMN.fullmatch(key)]
    rated = any(_SCORE_COLUMN.fullmatch(key) or _RATER_COLUMN.fullmatch(key) for key in keys)
    if len(named) == 1 and (columns or not rated):
        return named[0]
    if columns or (not rated and any(re.fullmatch(r"(w|word|term|item|concept|stimulus)3", key) for key in keys)):
        raise WordkinError(
            f"{table.source}: if these are triplets, name the column of odd ones with odd= (--odd);"
            " if rated pairs, that of ratings with score= (--score)"
        )
    return None


def are_texts(table: Table, columns: Sequence[str] | None, count: int) -> bool:
    """Sentences beside enough columns of varied words are those words' contexts."""
    if columns:
        return any(table.evidence(table.find(name)).holds_texts for name in columns)
    evidence = list(map(table.evidence, range(len(table.names))))
    texts = [each for each in evidence if each.holds_texts]
    variety = max((each.variety for each in texts), default=0)
    words = [x for x in evidence if x.kind == "words" and not x.holds_texts and 3 * x.variety > min(variety, 75)]
    return bool(texts) and len(words) < count <= len(texts) + len(words)


def odd_places(table: Table, words: list[int], odd: int) -> np.ndarray:
    """Of each row's odd word, from 0; -1 where there is no answer."""
    where = f"{table.source}: {table.names[odd]!r}"
    if table.is_numeric(odd):
        numbers = table.numbers(odd)
        used = set(numbers[~np.isnan(numbers)].tolist())
        firsts = [first for first in (0, 1) if used <= {first, first + 1, first + 2}]
        if len(firsts) != 1:
            problem = "could count from 0 or from 1" if firsts else "does not count from 1 to 3, or from 0 to 2"
            raise WordkinError(f"{where} {problem}; write the odd word itself")
        return np.nan_to_num(numbers - firsts[0], nan=-1).astype(np.int64)
    places = []
    for answer, *row in zip(*(map(str.casefold, table.text(index)) for index in (odd, *words)), strict=True):
        if answer not in row and answer not in MISSING:
            raise WordkinError(f"{where} has {answer!r}, which is none of its row's {some(row)}")
        places.append(row.index(answer) if answer in row else -1)
    return np.array(places)


def named_columns(table: Table, names: list[str]) -> list[int]:
    found: list[int] = []
    for name in names:
        begins = [n for n, each in enumerate(table.names) if each.casefold().startswith(name[:-1].casefold())]
        is_pattern = name.endswith("*") and name not in table.names
        found += begins if is_pattern and begins else [table.find(name)]
    return list(dict.fromkeys(found))


def score_columns(table: Table, words: list[int]) -> list[int]:
    keys = list(map(column_key, table.names))
    found = [
        index
        for index, key in enumerate(keys)
        if index not in words and table.is_numeric(index) and not _ROW_COLUMN.fullmatch(key)
    ]
    if len(found) > 1 and found[0] < min(words) and counts_up(table.text(found[0])):
        del found[0]
    named = [index for index, key in enumerate(keys) if index not in words and _SCORE_COLUMN.fullmatch(key)]
    # One who rated few pairs may show no number in the sample.
    raters = [index for index, key in enumerate(keys) if index not in words and _RATER_COLUMN.fullmatch(key)]
    if len(set(raters) & set(found)) > 1 and not named:
        return raters
    # A column called `rating` that holds no numbers is a mistake to report, not a reason to take another.
    likely = [index for index in named if index in found] or named or found
    if not likely:
        raise WordkinError(f"{table.source} has no column of ratings; its columns are {some(table.names, 12)}")
    if len(likely) > 1:
        choices = some((table.names[index] for index in likely), 12)
        remedy = "name one with score= (--score), or several to average"
        raise WordkinError(f"{table.source}: the ratings could be any of {choices}; {remedy}")
    return likely
