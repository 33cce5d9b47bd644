"""Reads the user's own words, each with a synonym or a parent."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from wordkin.errors import WordkinError, some
from wordkin.network.additions import AddedWord
from wordkin.network.lookup.finder import spell
from wordkin.runtime.files import PathLike
from wordkin.tables import read_table
from wordkin.tables.layout import column_key

MAX_ADDED_WORDS = 100_000

_COLUMNS = {
    "word": re.compile("(new)?(word|term|lemma)|label|name|child"),
    "synonym": re.compile("synonym(of)?|sameas|means"),
    "parent": re.compile("parent|hypernym|isa|kindof|broader"),
    "definition": re.compile("definition|gloss|description"),
}


def read_added_words(given: PathLike | Iterable[Mapping[str, Any]], encoding: str | None) -> list[AddedWord]:
    """From a table, or from its rows as dictionaries. A repeated row counts once."""
    if isinstance(given, str | os.PathLike):
        table = read_table(given, encoding=encoding, is_header=lambda row: len(_roles(row)) > 1)
        source = table.source
        names = table.names
        columns = list(map(table.text, range(len(names))))
    else:
        records = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(record, Mapping) for record in records):
            raise WordkinError("add takes the path of a table, or its rows as dictionaries: [{'word': ..., ...}]")
        source = "add"
        names = list(dict.fromkeys(name for record in records for name in record)) or list(_COLUMNS)
        columns = [[spell(record.get(name)).strip() for record in records] for name in names]
    roles = _roles(names)
    if "word" not in roles or not roles.keys() & {"synonym", "parent"}:
        raise WordkinError(f"{source} needs a column named word, and one named synonym or parent; it has {some(names)}")
    if repeated := [names[index] for indexes in roles.values() if len(indexes) > 1 for index in indexes]:
        raise WordkinError(f"{source} has several columns for one purpose: {some(repeated)}; rename or remove one")
    if len(columns[0]) > MAX_ADDED_WORDS:
        raise WordkinError(f"{source} has more than {MAX_ADDED_WORDS:,} words, which is the limit")
    cells = [columns[roles[role][0]] if role in roles else [""] * len(columns[0]) for role in AddedWord._fields]
    return list(dict.fromkeys(AddedWord(*row) for row in zip(*cells, strict=True) if any(row)))


def _roles(names: list[str]) -> dict[str, list[int]]:
    keys = [column_key(str(name)) for name in names]
    found = {role: [n for n, key in enumerate(keys) if pattern.fullmatch(key)] for role, pattern in _COLUMNS.items()}
    return {role: indexes for role, indexes in found.items() if indexes}
