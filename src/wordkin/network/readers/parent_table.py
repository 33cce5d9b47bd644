"""Reads a taxonomy from a table of children and their parents."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.arrays import identify
from wordkin.network.lookup.spelling import fold, fold_all
from wordkin.network.readers.hierarchy import MAX_NODES, check_node_count, hierarchy
from wordkin.network.source import Source
from wordkin.tables import Table, read_batches
from wordkin.tables.layout import MOST_TITLE_ROWS, column_key

_NODE = "(child|node|term|concept|class|category|taxon|tax|item)"
_ABOVE = "(broader(term|concept)?|hypernym|superclass|supercategory|subclassof|isa)"
_ID = "(id|code|key|uri|iri)"
_NAME = "(pref|preferred|display)?(label|name|title)"
# For each column, patterns for its name: the likeliest first.
_NAMES = {
    "parent": [f"parents?{_NODE}?{_ID}s?", "parents?", f"parent{_NODE}?({_NAME})?", f"{_ABOVE}s?{_ID}?"],
    "child": [
        f"child{_ID}",
        "child",
        f"{_NODE}?{_ID}",
        "narrower(term|concept)?|hyponym|subclass|subcategory",
        _NODE,
        f"child{_NAME}",
    ],
    "label": [f"child{_NAME}", f"{_NODE}?{_NAME}s?"],
    "definition": [f"{_NODE}?(definition|def|gloss)s?", f"{_NODE}?(description|desc)s?"],
    "synonyms": ["synonyms?|alias(es)?|altlabels?"],
    "parent_label": [f"parent{_NAME}"],
}
_EDGE_ENDS = ({"source", "target"}, {"from", "to"})
# How databases, R and Python write the parent of a root.
_NO_PARENT = {"NULL", "\\N", "NA", "N/A", "n/a", "#N/A", "None", "NaN", "-"}
_ADVICE = "name its columns in a first row: child, parent and, if it has them, label and definition"


class _Rows(NamedTuple):
    """The columns as text. One that the table lacks is empty."""

    child: list[str]
    parent: list[str]
    label: list[str]
    definition: list[str]
    synonyms: list[str]
    parent_label: list[str]


def read_parent_table(path: Path, encoding: str | None) -> Source:
    name = str(path)
    rows, has_header = _read_rows(path, encoding)
    if "" in rows.child:
        cells = [column[rows.child.index("")] for column in rows if column]
        advice = "" if has_header else f"; if parents come first, {_ADVICE}"
        raise WordkinError(f"{name}: the row with {some(filter(None, cells))} has no child{advice}")

    numbers: dict[str, int] = {}
    node = identify(fold_all(rows.child), numbers)
    check_node_count(name, len(numbers))
    ids = [rows.child[row] for row in np.unique(node, return_index=True)[1].tolist()]
    row, parent = _parents(rows.parent, numbers, ids)
    if "" in rows.parent and (unlisted := ids[node.max() + 1 :]):
        warn(f"{name} gives roots a row of their own, but not {some(unlisted)}; took them as roots too")
    _check_letter_case(name, rows, node)
    if not has_header:
        _check_unnamed_columns(name, rows, node[row], parent, numbers)

    labels: list[list[str]] = [[] for _ in ids]
    for each, label in dict.fromkeys(_labels(rows, node, row, parent)):
        if label:
            labels[each].append(label)
    glosses = [""] * len(ids)
    for each, gloss in zip(node.tolist(), rows.definition, strict=False):
        glosses[each] = glosses[each] or gloss.replace('"', "'")  # in a gloss, double quotes mark an example
    return hierarchy(name, ids, labels, glosses, node[row], parent)


def _labels(rows: _Rows, node: np.ndarray, row: np.ndarray, parent: np.ndarray) -> Iterator[tuple[int, str]]:
    """(node, word), a node's label before its synonyms."""
    yield from zip(node.tolist(), rows.label or (rows.child if rows.synonyms else ()), strict=False)
    if rows.parent_label:
        yield from zip(parent.tolist(), map(rows.parent_label.__getitem__, row.tolist()), strict=True)
    for each, cell in zip(node.tolist(), rows.synonyms, strict=False):
        yield from ((each, word) for word in _parts(cell))


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in re.split("[|;]", cell)]


def _read_rows(path: Path, encoding: str | None) -> tuple[_Rows, bool]:
    """The rows, and whether a header said which column is which."""
    batches = read_batches(path, encoding=encoding, header=False)
    table = next(batches)
    header = table.names if table.has_header else _find_header(table)
    if header and not table.has_header:
        batches = read_batches(path, encoding=encoding, header=True, expected=list(filter(None, header)))
        table = next(batches)
    if len(table.names) < 2:
        raise WordkinError(f"{path} is not a wordnet, an ontology or a table with columns for child and parent")
    named = _named_columns(table.names) if header else {}
    if has_header := "parent" in named:
        columns = _with_child(table, named)
    elif header:
        ends = set(map(column_key, table.names[:2])) in _EDGE_ENDS
        if not ends and (len(table.names) > 2 or named.get("label") == 1 or named.get("definition") == 1):
            raise WordkinError(f"{path} has no column named parent; its columns are {some(table.names, 12)}")
        columns = {"child": 0, "parent": 1}
    else:
        columns = dict(zip(_Rows._fields[:4], range(len(table.names)), strict=False))
    rows = _Rows(*([] for _ in _Rows._fields))
    for batch in chain([table], batches):
        for role, index in columns.items():
            getattr(rows, role).extend(batch.text(index))
        if len(rows.child) > 2 * MAX_NODES:
            raise WordkinError(f"{path} has more than {2 * MAX_NODES:,} rows, which is the limit")
    if has_header and (first := table.names[columns["parent"]]) in rows.parent:  # files joined with their headers
        names = table.names[columns["child"]], first
        kept = [row != names for row in zip(rows.child, rows.parent, strict=True)]
        rows = _Rows(*(list(compress(column, kept)) for column in rows))
    return rows, has_header


def _named_columns(names: list[str]) -> dict[str, int]:
    keys = list(map(column_key, names))
    columns = dict[str, int]()
    for role, patterns in _NAMES.items():
        fitting = (index for pattern in patterns for index, key in enumerate(keys) if re.fullmatch(pattern, key))
        if (index := next((index for index in fitting if index not in columns.values()), None)) is not None:
            columns[role] = index
    return columns


def _find_header(table: Table) -> list[str] | None:
    """The row that names the columns. In `mother,parent` above `parent,relative`, the word is a node."""
    columns = [table.text(index) for index in range(len(table.names))]
    for number, cells in enumerate(islice(zip(*columns, strict=True), MOST_TITLE_ROWS)):
        named = _named_columns(list(cells))
        if {"child", "parent"} <= named.keys() and number == 0:
            return list(cells)
        if "parent" in named and (number == 0 or len(named) > 1):
            names = [cells[named["parent"]]]
        elif number == 0 and (0 in named.values() or set(map(column_key, cells[:2])) in _EDGE_ENDS):
            names = list(cells[:2])  # item,group
        else:
            continue
        if all(sum(column.count(name) for column in columns) == 1 for name in names):
            return list(cells)
    return None


def _with_child(table: Table, named: dict[str, int]) -> dict[str, int]:
    """Parents refer to the child column, so their values settle `id,name,parent` and `species,parent`."""
    parents = set(fold_all(table.text(named["parent"]))) - {""}
    taken = [index for role, index in named.items() if role not in ("child", "label")]
    candidates = [index for index, name in enumerate(table.names) if name and index not in taken]
    candidates.sort(key=lambda index: index != named.get("child"))
    if not candidates:
        raise WordkinError(f"{table.source} has no column of children; its columns are {some(table.names, 12)}")
    if column_key(table.names[candidates[0]]).startswith("child") and "child" in named:
        return named
    child = max(candidates, key=lambda index: len(parents.intersection(fold_all(table.text(index)))))
    other_id = {"synonyms": named["child"]} if named.get("child", child) != child else {}
    return other_id | {role: index for role, index in named.items() if index != child} | {"child": child}


def _parents(cells: list[str], numbers: dict[str, int], ids: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """(row, parent) for every link. A parent without a row of its own joins `numbers` and `ids`."""
    distinct = dict.fromkeys(cells)
    keys = fold_all(list(distinct))
    children = len(numbers)
    mentioned = set(keys)

    def nodes_of(cell: str, key: str) -> list[int]:
        if key in numbers:
            return [numbers[key]]
        if not key or cell in _NO_PARENT:
            return []
        # pandas writes whole numbers as 7.0 in a column that has a blank.
        if re.fullmatch(r"\d+\.0", key) and numbers.get(key[:-2], children) < children:
            return [numbers[key[:-2]]]
        parts = _parts(cell)
        if len(parts) > 1 and any(fold(part) in numbers or fold(part) in mentioned for part in parts if part):
            return [node for part in parts for node in nodes_of(part, fold(part))]
        numbers[key] = len(ids)
        ids.append(cell)
        return [numbers[key]]

    nodes = dict(zip(distinct, map(nodes_of, distinct, keys), strict=True))
    by_row = list(map(nodes.__getitem__, cells))
    rows = np.repeat(np.arange(len(cells)), list(map(len, by_row)))
    return rows, np.array([node for each in by_row for node in each], np.int64)


def _check_letter_case(name: str, rows: _Rows, node: np.ndarray) -> None:
    """`Dog` and `dog` are one node, unless the table describes them as two."""
    repeated = np.flatnonzero(np.bincount(node)[node] > 1).tolist()
    for column in filter(None, (rows.label, rows.definition)):
        described: dict[int, int] = {}
        for row in filter(column.__getitem__, repeated):
            first = described.setdefault(node[row], row)
            if rows.child[row] != rows.child[first] and fold(column[row]) != fold(column[first]):
                raise WordkinError(
                    f"{name} describes {rows.child[first]!r} and {rows.child[row]!r} as two nodes, but ids must differ"
                    " in more than letter case and spacing"
                )


def _check_unnamed_columns(
    name: str, rows: _Rows, child: np.ndarray, parent: np.ndarray, numbers: dict[str, int]
) -> None:
    """Refuse a table that does not look like child, parent, label, definition."""
    as_child, as_parent = (np.bincount(ends, minlength=len(numbers)) for ends in (child, parent))
    roots = np.sum((as_child == 0) & (as_parent > 0))
    leaves = np.sum((as_child > 0) & (as_parent == 0))
    if roots >= 2 * leaves > 0 and roots > 2:
        raise WordkinError(f"{name} seems to list parents before children; {_ADVICE}")
    alone = (as_child[child] + as_parent[child] == 1) & (as_child[parent] + as_parent[parent] == 1)
    if len(child) > 1 and child[0] == 0 and alone[0]:
        doubt = f"{name}: {some([rows.child[0], rows.parent[0]])} may be a header, since no other row mentions either"
        if len(child) > 5 and roots == 2:
            raise WordkinError(f"{doubt}; {_ADVICE}")
        warn(f"{doubt}; took it as a child and its parent")
    if rows.label:
        others = Counter(key for key, own in zip(fold_all(rows.label), fold_all(rows.child), strict=True) if key != own)
        labelled = {(own, label) for own, label in zip(rows.child, rows.label, strict=True) if label}
        if 2 * sum(others[key] for key in numbers) >= len(rows.label) or len(labelled) > len(dict(labelled)):
            raise WordkinError(f"{name}: the third column does not seem to hold labels; {_ADVICE}")
