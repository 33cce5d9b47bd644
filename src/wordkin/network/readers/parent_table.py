"""Reads a taxonomy from a table of children and their parents."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.readers import outlines
from wordkin.network.readers.hierarchy import MAX_NODES, check_node_count, hierarchy
from wordkin.network.readers.node_names import Nodes, listed
from wordkin.network.source import Source
from wordkin.tables import Table, read_batches
from wordkin.tables.layout import column_key

_NODE = "(child|node|term|concept|class|category|taxon|tax|item)"
_ABOVE = "(broader(term|concept)?|hypernym|superclass|supercategory|subclassof|isa)"
_BELOW = "(narrower(term|concept)?|hyponym|subclass|subcategory)"
_ID = "(id|code|key|uri|iri)"
_NAME = "(pref|preferred|display)?(label|name|title)"
# For each column, patterns for its name: the likeliest first.
_NAMES = {
    "parent": [f"parents?{_NODE}?{_ID}s?", "parents?", f"parent{_NODE}?({_NAME})?", f"{_ABOVE}s?{_ID}?", "parent1"],
    "children": [f"children|child{_ID}s|hyponyms|subclasses|subcategories"],
    "child": [
        f"child{_ID}",
        "child",
        f"{_NODE}?{_ID}",
        _BELOW,
        _NODE,
        f"child{_NAME}",
        "treenumbers?|notation|(full)?path",
    ],
    "label": [f"child{_NAME}", f"{_NODE}?{_NAME}s?"],
    "definition": [f"{_NODE}?(definition|def|gloss)s?", f"{_NODE}?(description|desc)s?"],
    "synonyms": ["synonyms?|alias(es)?|altlabels?"],
    "parent_label": [f"parent{_NAME}"],
}
_EDGE_ENDS = ({"source", "target"}, {"from", "to"})
_RELATION = re.compile(rf"(?i)[-=<>]+|is.a|{_ABOVE}")  # between the two nodes of a link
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
    table = _read(path, encoding)
    named = _named_columns(table.names) if table.has_header else {}
    if "parent" not in named and (source := _read_places(table)):
        return source
    if len(table.names) < 2:
        raise WordkinError(f"{path} is not a wordnet, an ontology or a table with columns for child and parent")
    roles = _roles(table, named)
    rows = _Rows(*(table.columns[roles[role]] if role in roles else [] for role in _Rows._fields))
    if "" in rows.child:
        cells = [column[rows.child.index("")] for column in rows if column]
        advice = "" if "parent" in named else f"; if parents come first, {_ADVICE}"
        raise WordkinError(f"{path}: the row with {some(filter(None, cells))} has no child{advice}")

    keys = list(map(column_key, table.names))
    parents = [rows.parent, *compress(table.columns, (re.fullmatch("parent(id)?[2-9]", key) for key in keys))]
    nodes = Nodes(table.source, rows.child, list(filter(None, [*parents, rows.label, rows.definition])))
    check_node_count(table.source, len(nodes.ids))
    downward = "children" in roles
    row, parent = nodes.links(parents, plural=downward or bool(re.search("(?<!s)s$", keys[roles["parent"]])))
    child = nodes.of_row[row]
    if "" in rows.parent and not downward and (unlisted := nodes.ids[nodes.with_rows :]):
        warn(f"{path} gives roots a row of their own, but not {some(unlisted)}; took them as roots too")
    if not table.has_header:
        _check_unnamed_columns(table.source, rows, child, parent, nodes.ids)

    labels: list[list[str]] = [[] for _ in nodes.ids]
    for each, label in dict.fromkeys(_labels(rows, nodes.of_row, row, parent)):
        if label:
            labels[each].append(label)
    glosses = [""] * len(nodes.ids)
    for each, gloss in zip(nodes.of_row.tolist(), rows.definition, strict=False):
        glosses[each] = glosses[each] or gloss.replace('"', "'")  # in a gloss, double quotes mark an example
    return hierarchy(table.source, nodes.ids, labels, glosses, *((parent, child) if downward else (child, parent)))


def _labels(rows: _Rows, node: np.ndarray, row: np.ndarray, parent: np.ndarray) -> Iterator[tuple[int, str]]:
    """(node, word), a node's label before its synonyms."""
    yield from zip(node.tolist(), rows.label or (rows.child if rows.synonyms else ()), strict=False)
    if rows.parent_label:
        yield from zip(parent.tolist(), map(rows.parent_label.__getitem__, row.tolist()), strict=True)
    for each, cell in zip(node.tolist(), rows.synonyms, strict=False):
        yield from ((each, word) for word in listed(cell))


def _read(path: Path, encoding: str | None, header: bool | None = None) -> Table:
    """The whole table as text."""
    columns: list[list[str]] = []
    for table in read_batches(path, encoding=encoding, header=header, is_header=_is_header):
        columns = columns or [[] for _ in table.names]
        for index, column in enumerate(columns):
            column += table.text(index)
        if len(columns[0]) > 2 * MAX_NODES:
            raise WordkinError(f"{path} has more than {2 * MAX_NODES:,} rows, which is the limit")
    if table.has_header and table.names[0] in columns[0]:  # files that were joined with their headers
        kept = [list(row) != table.names for row in zip(*columns, strict=True)]
        columns = [list(compress(column, kept)) for column in columns]
    named = _named_columns(table.names)
    if table.has_header and header is None and not {"child", "parent"} <= named.keys():
        # In `mother,parent` above `parent,relative`, the word is a node.
        nodes = [n for n, name in enumerate(table.names) if name and any(name in column for column in columns)]
        if nodes and named.get("parent", nodes[0]) in nodes:
            return _read(path, encoding, header=False)
        if not set(nodes) <= set(named.values()):
            raise WordkinError(f"{path}: the row {some(table.names)} could be the header or a link; {_ADVICE}")
    return replace(table, columns=columns, typed=False)


def _is_header(row: list[str]) -> bool:
    named = _named_columns(row)
    ends = set(map(column_key, row[:2])) in _EDGE_ENDS
    lower_second = len(row) > 1 and re.fullmatch(f"child|{_BELOW}|treenumbers?", column_key(row[1]))
    named_first = 0 in named.values() and re.fullmatch(r"\D+", "".join(row[1:]))
    if len(named) < 2 and any(re.search(r"\d\d", cell) for cell in row):  # a node beside an id
        return False
    return bool(named.keys() & {"parent", "children"} or named_first or lower_second or ends)


def _read_places(table: Table) -> Source | None:
    """A table of paths, of tree numbers, or with each node one column to the right of its parent."""
    filled = [[index for index, cell in enumerate(row) if cell] for row in zip(*table.columns, strict=True)]
    if len(table.names) > 1 and filled and all(len(each) == 1 for each in filled) and not table.has_header:
        labels = [table.columns[column][row] for row, [column] in enumerate(filled)]
        return outlines.from_outline(table.source, [column for [column] in filled], labels)
    if len(table.names) > 2 or not filled:
        return None
    if len(table.names) == 1:
        return outlines.from_paths(table.source, table.columns[0])
    for places, others in table.columns, table.columns[::-1]:
        if set(places).isdisjoint(others):  # or else the others are their parents
            source = outlines.from_tree_numbers(table.source, places, others)
            if source := source or outlines.from_paths(table.source, places, others):
                return source
    return None


def _roles(table: Table, named: dict[str, int]) -> dict[str, int]:
    """The column of each of `_Rows`. Beside a list of `children`, that list takes the place of the parent."""
    if "children" in named and ("parent" not in named or "child" not in named):
        own = {"child": named["parent"]} if "parent" in named else {}
        return _with_child(table, named | own | {"parent": named["children"]})
    if "parent" in named:
        return _with_child(table, {role: index for role, index in named.items() if role != "children"})
    ends = set(map(column_key, table.names[:2])) in _EDGE_ENDS
    if table.has_header and not ends and (len(table.names) > 2 or 1 in map(named.get, ("label", "definition"))):
        raise WordkinError(f"{table.source} has no column named parent; its columns are {some(table.names, 12)}")
    if not table.has_header and (len(table.names) > 4 or all(map(_RELATION.fullmatch, table.columns[1]))):
        raise WordkinError(f"{table.source} does not seem to hold child, parent, label and definition; {_ADVICE}")
    roles = dict(zip(_Rows._fields[: 2 if table.has_header else 4], range(len(table.names)), strict=False))
    named_second = re.fullmatch(f"child|{_BELOW}", column_key(table.names[1]))
    return roles | {"child": 1, "parent": 0} if named_second or _parents_come_first(table) else roles


def _parents_come_first(table: Table) -> bool:
    """Most nodes have one parent and many have several children, so the column that repeats itself is the parents'."""
    links = set(filter(all, zip(*table.columns[:2], strict=True)))
    first, second = ({link[side] for link in links} for side in (0, 1))
    repeats_in_first = len(links) - len(first)
    repeats_in_second = len(links) - len(second)
    if repeats_in_first <= repeats_in_second:
        return False
    if repeats_in_first < 3 + 4 * repeats_in_second or first.isdisjoint(second):
        raise WordkinError(f"{table.source} could list children before parents, or parents before children; {_ADVICE}")
    warn(f"{table.source}: took the first column as the parents, and the second as their children")
    return True


def _named_columns(names: list[str]) -> dict[str, int]:
    keys = list(map(column_key, names))
    columns = dict[str, int]()
    for role, patterns in _NAMES.items():
        fitting = (index for pattern in patterns for index, key in enumerate(keys) if re.fullmatch(pattern, key))
        if (index := next((index for index in fitting if index not in columns.values()), None)) is not None:
            columns[role] = index
    return columns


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


def _check_unnamed_columns(name: str, rows: _Rows, child: np.ndarray, parent: np.ndarray, ids: list[str]) -> None:
    """Refuse a table that does not look like child, parent, label, definition."""
    as_child, as_parent = (np.bincount(ends, minlength=len(ids)) for ends in (child, parent))
    roots = np.sum((as_child == 0) & (as_parent > 0))
    alone = (as_child[child] + as_parent[child] == 1) & (as_child[parent] + as_parent[parent] == 1)
    if len(child) > 4 and alone.all():
        raise WordkinError(f"{name} is not a table of children and parents, since no two of its rows share a node")
    if len(child) > 1 and child[0] == 0 and alone[0]:
        doubt = f"{name}: {some([rows.child[0], rows.parent[0]])} may be a header, since no other row mentions either"
        if len(child) > 5 and roots == 2:
            raise WordkinError(f"{doubt}; {_ADVICE}")
        warn(f"{doubt}; took it as a child and its parent")
    if rows.label:
        others = Counter(key for key, own in zip(fold_all(rows.label), fold_all(rows.child), strict=True) if key != own)
        labelled = {(own, label) for own, label in zip(rows.child, rows.label, strict=True) if label}
        are_nodes = 2 * sum(others[key] for key in fold_all(ids)) >= len(rows.label)
        are_classes = 2 * len({label for _, label in labelled}) < len(labelled)
        if are_nodes or are_classes or len(labelled) > len(dict(labelled)):
            raise WordkinError(f"{name}: the third column does not seem to hold labels; {_ADVICE}")
