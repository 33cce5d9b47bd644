"""Which node a cell of a taxonomy table names, and which nodes a cell of parents lists."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.arrays import identify
from wordkin.network.lookup.spelling import fold, fold_all, joined
from wordkin.tables.layout import column_key

# How databases, R and Python write the parent of a root. The last two may also be names, as of North America.
_NO_PARENT = {"", "NULL", "\\N", "N/A", "n/a", "#N/A", "NaN", "-", "'-"}
_NO_PARENT_OR_NAME = ("NA", "None")
_LISTED = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^,\s][^,]*""")


def listed(cell: str) -> list[str]:
    """The items of a cell like `a|b` or `a; b`, or of a list as JSON, Python or SQL write it."""
    if not re.fullmatch(r"\[.*\]|\{.*\}", cell, re.DOTALL):
        return list(filter(None, map(str.strip, re.split("[|;]", cell))))
    items = []
    for item in map(str.strip, _LISTED.findall(cell[1:-1])):
        if item not in ("None", "null"):
            with suppress(ValueError, SyntaxError):
                item = str(ast.literal_eval(item)) if item[0] in "'\"" else item
            items.append(item.strip())
    return list(filter(None, items))


def _is_plain(name: str) -> bool:
    """Whether its letter case may be a matter of style. That of `CO` or `pH` is not."""
    return name in (name.lower(), name.title(), name.capitalize()) or (len(name) > 2 and name.isupper())


class Nodes:
    """The nodes of a table: first its children, then those parents that have no row."""

    def __init__(self, source: str, children: list[str], descriptions: Sequence[list[str]]) -> None:
        """`descriptions` are the other columns. Spellings like `Dog` and `dog` are one node only if those agree."""
        self.source = source
        spellings = list(map(joined, children))
        same = _restyled(spellings, descriptions)
        self._numbers: dict[str, int] = {}
        self.of_row = identify((same.get(each, each) for each in spellings), self._numbers)
        self.ids = [children[row] for row in np.unique(self.of_row, return_index=True)[1].tolist()]
        self.with_rows = len(self.ids)
        self._numbers |= {spelling: self._numbers[first] for spelling, first in same.items()}
        self._respelt: list[str] = []

    @cached_property
    def _folded(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, key in enumerate(fold_all(self.ids)):
            nodes.setdefault(key, []).append(node)
        return nodes

    def links(self, columns: Sequence[list[str]], *, plural: bool) -> tuple[np.ndarray, np.ndarray]:
        """(row, parent) for every link. `plural` says that the column's name promises lists."""
        cells = dict.fromkeys(cell for column in columns for cell in column)
        alone = set(fold_all(list(cells)))
        names = {cell: self._names(cell, alone, plural) for cell in cells}
        for marker in filter(cells.__contains__, _NO_PARENT_OR_NAME):
            if marker not in self._numbers and self._marks_roots(marker, columns[0], names):
                names[marker] = []
        nodes = {cell: list(map(self._node, each)) for cell, each in names.items()}
        if self._respelt:
            warn(f"{self.source}: took the parents {some(self._respelt)} for nodes that differ in letter case")
        if len(self.ids) > self.with_rows + all(names.values()):  # one root alone is no slip
            self._mention_look_alikes()
        links = [(row, node) for column in columns for row, cell in enumerate(column) for node in nodes[cell]]
        rows, parents = np.array(links, np.int64).reshape(-1, 2).T
        return rows, parents

    def _names(self, cell: str, alone: set[str], plural: bool) -> list[str]:
        """The parents that a cell lists. `alone` holds the folded cells of their column."""
        if cell in self._numbers or joined(cell) in self._numbers:
            return [cell]
        if cell in _NO_PARENT:
            return []
        if re.fullmatch(r"\d+\.0", cell) and cell[:-2] in self._numbers:  # as pandas writes a column with a blank
            return [cell[:-2]]
        if re.match(r"""\[?\{['"]\w+['"]:""", cell):
            raise WordkinError(f"{self.source}: the parent {some([cell])} must be an id, or a list of ids")
        if (items := listed(cell)) != [cell]:
            quoted = cell[0] in "[{" and cell[1] in "'\""  # then each item is one name, whatever it holds
            return items if quoted else [name for item in items for name in self._names(item, alone, plural)]
        ids = cell.split()
        if len(ids) > 1 and all(each in self._numbers and re.search(r"\d", each) for each in ids):
            return ids
        parts = list(filter(None, map(str.strip, cell.split(","))))
        known = [fold(part) in self._folded or fold(part) in alone for part in parts]
        if len(parts) < 2 or fold(cell) in self._folded or (re.search(" (&|and) ", parts[-1]) and not any(known)):
            return [cell]
        if all(known) or plural or (any(known) and ", " not in cell):
            return parts
        raise WordkinError(
            f"{self.source}: {some([cell])} could be one parent or several;"
            " put | between several, or give the one a row of its own"
        )

    def _marks_roots(self, marker: str, parents: list[str], names: dict[str, list[str]]) -> bool:
        """`NA` marks roots in a table that gives every other parent a row, and is a node in one that gives none."""
        others = {fold(name) for cell, each in names.items() if cell != marker for name in each}
        below = Counter(node for node, cell in zip(self.of_row.tolist(), parents, strict=True) if cell == marker)
        rows = np.bincount(self.of_row)
        only_parent = all(rows[node] == count for node, count in below.items())
        roots_have_rows = others <= self._folded.keys()
        if roots_have_rows and only_parent and "" not in parents:
            if len(below) > 1:
                warn(f"{self.source}: took {marker!r} for no parent; if it is a node, give it a row of its own")
            return True
        if not roots_have_rows and others.isdisjoint(fold(self.ids[node]) for node in below):
            return False
        raise WordkinError(
            f"{self.source}: the parent {marker!r} could be a node or mean that there is none;"
            " give the node a row of its own, or leave those cells empty"
        )

    def _mention_look_alikes(self) -> None:
        """A slip in a parent's name, such as `animal.`, makes a root of its own."""
        keys = [column_key(unicodedata.normalize("NFKC", each)) for each in self.ids]
        uses = Counter(keys)
        if alike := [self.ids[node] for node in range(self.with_rows, len(keys)) if uses[keys[node]] > 1]:
            warn(f"{self.source}: took {some(alike)} for separate roots, although other nodes are spelt nearly so")

    def _node(self, name: str) -> int:
        spelling = name if name in self._numbers else joined(name)
        if spelling not in self._numbers:
            alike = self._folded.setdefault(fold(name), [])
            plain = [node for node in alike if _is_plain(name) and _is_plain(self.ids[node])]
            if len(plain) > 1:
                raise WordkinError(f"{self.source}: the parent {name!r} could be {some(self.ids[n] for n in plain)}")
            if plain:
                self._respelt.append(name)
            else:
                alike.append(len(self.ids))
                self.ids.append(name)
            self._numbers[spelling] = (plain or alike)[-1]
        return self._numbers[spelling]


def _restyled(spellings: list[str], descriptions: Sequence[list[str]]) -> dict[str, str]:
    """For a spelling that only repeats an earlier one's rows with other capitals, that earlier one."""
    distinct = list(dict.fromkeys(spellings))
    number = identify(fold_all(distinct), {})
    twins = [distinct[index] for index in np.flatnonzero(np.bincount(number)[number] > 1).tolist()]
    rows: dict[str, set[tuple[str, ...]]] = {
        each: set() for each in twins if len(each) > 2 and _is_plain(each) and not each.isupper()
    }
    for row, spelling in enumerate(spellings if rows else ()):
        if spelling in rows:
            rows[spelling].add(tuple(fold(column[row]) for column in descriptions))
    first: dict[object, str] = {}
    return {each: first.setdefault((fold(each), frozenset(said)), each) for each, said in rows.items()}
