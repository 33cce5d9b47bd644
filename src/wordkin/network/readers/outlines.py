"""Reads hierarchies that give each node its place instead of its parent: paths, tree numbers and indented outlines.

Each function gives None for what is not in its layout.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.network.lookup.spelling import fold, fold_all
from wordkin.network.readers.hierarchy import hierarchy
from wordkin.network.source import Source
from wordkin.network.taxonomy import MAX_DEPTH

Place = tuple[str, ...]  # the steps from the root down

_STEP = re.compile(r"\s*(?<![-=<])>\s*")
_TREE_NUMBER = re.compile(r"[A-Za-z]*\d+(\.\d+)*\.?")
_INDENT = re.compile(r"[\s│├└─]*(?:[-*+•] +)?")


def from_lines(name: str, text: str) -> Source | None:
    """An outline, or a text file with one path or tree number a line."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    while lines and lines[0].startswith("# "):
        del lines[0]
    if not lines:
        return None
    if all(re.match(r"\S+ - ", line) for line in lines):  # as Google's product taxonomy is
        ids, paths = zip(*(line.split(" - ", 1) for line in lines), strict=True)
        return from_tree_numbers(name, ids, paths) or from_paths(name, paths, ids)
    if all(re.match(rf"\s*{_TREE_NUMBER.pattern} +[^,;|\s]", line) for line in lines):
        numbers, labels = zip(*(line.split(None, 1) for line in lines), strict=True)
        return from_tree_numbers(name, numbers, labels)
    return None if _are_cells(lines) else from_paths(name, lines) or _from_indents(name, lines)


def _are_cells(lines: list[str]) -> bool:
    """Whether a separator cuts most lines. The commas in the names of paths and outlines are followed by a space."""
    sample = lines[:: len(lines) // 1000 + 1]
    in_names = " > " in sample[-1] or ("," not in sample[0] and sample[-1][0].isspace())
    separator = re.compile(r"[\t;|]|<>|,(?! )" if in_names else r"[\t;|,]|<>")
    return 10 * sum(bool(separator.search(line.strip())) for line in sample) >= 7 * len(sample)


def from_paths(name: str, paths: Sequence[str], ids: Sequence[str] = ()) -> Source | None:
    """Paths such as `Animals > Pets > Dogs`, perhaps with an id for each."""
    if 3 * sum(map(bool, map(_STEP.search, paths))) < len(paths):
        return None
    places = [tuple(_STEP.split(path.strip())) for path in paths]
    if any("" in place for place in places):
        raise WordkinError(f"{name}: the path {some(' > '.join(p) for p in places if '' in p)} has an empty step")
    roots = {place[0] for place in places} - {place[0] for place in places if len(place) == 1}
    if inner := roots.intersection(step for place in places for step in place[1:]):
        raise WordkinError(f"{name}: a path must begin at a root, but {some(sorted(inner))} also lies below another")
    return _from_places(name, places, ids, [place[-1] for place in places])


def from_tree_numbers(name: str, numbers: Sequence[str], labels: Sequence[str]) -> Source | None:
    """Labels with numbers such as MeSH's `A01.236.500`, which lies below `A01.236`."""
    if not all(map(_TREE_NUMBER.fullmatch, numbers)) or not set(numbers).isdisjoint(labels):
        return None
    ids = [number.rstrip(".") for number in numbers]
    if set(ids).isdisjoint(each.rpartition(".")[0] for each in ids):
        return None
    steps = [each.split(".") for each in ids]
    return _from_places(name, [tuple(".".join(each[: n + 1]) for n in range(len(each))) for each in steps], ids, labels)


def _from_indents(name: str, lines: list[str]) -> Source | None:
    margins = [_INDENT.match(line).end() for line in lines]  # type: ignore[union-attr]
    # A table separated by spaces may have a stray one before a line.
    steps = [margin - margins[0] for margin in margins if margin > margins[0]]
    could_be_stray = all(len(line.split()) == 2 for line in lines) and 2 * len(steps) <= len(lines)
    if max(steps, default=0) < (2 if could_be_stray else 1):
        return None
    depths = [len(line[:margin].expandtabs(4)) for line, margin in zip(lines, margins, strict=True)]
    return from_outline(name, depths, [line[at:].removesuffix(":") for line, at in zip(lines, margins, strict=True)])


def from_outline(name: str, depths: Sequence[int], labels: Sequence[str]) -> Source:
    """Each line lies below the nearest one above it that is less indented."""
    places: list[Place] = []
    open_depths: list[int] = []
    for depth, label in zip(depths, labels, strict=True):
        if open_depths and depth < open_depths[-1] and depth not in open_depths:
            raise WordkinError(f"{name}: {label!r} is not indented like any line that it could follow")
        open_depths = [each for each in open_depths if each < depth]
        if len(open_depths) > MAX_DEPTH or not label or label.startswith("#"):
            raise WordkinError(f"{name} is not an outline of names, indented at most {MAX_DEPTH:,} levels deep")
        places.append((*(places[-1][: len(open_depths)] if places else ()), label))
        open_depths.append(depth)
    return _from_places(name, places, (), labels)


def _from_places(name: str, places: list[Place], given_ids: Sequence[str], given_labels: Sequence[str]) -> Source:
    """A node without an id goes by its last step or, if another node shares that, by its whole path."""
    if max(map(len, places)) > MAX_DEPTH:
        raise WordkinError(f"{name} is more than {MAX_DEPTH:,} levels deep, which is the limit")
    numbers: dict[Place, int] = {}
    for place in places:
        while place and place not in numbers:
            numbers[place] = len(numbers)
            place = place[:-1]
    uses = Counter(fold_all([place[-1] for place in numbers]))
    ids = [place[-1] if uses[fold(place[-1])] == 1 else " > ".join(place) for place in numbers]
    labels = [[place[-1]] for place in numbers]
    described: dict[Place, tuple[str, str]] = {}
    for place, node_id, label in zip(places, given_ids, given_labels, strict=False):
        if described.setdefault(place, (node_id, label)) != (node_id, label):
            raise WordkinError(f"{name} gives {some([' > '.join(place)])} to two nodes")
        ids[numbers[place]] = node_id or ids[numbers[place]]
        labels[numbers[place]] = [label or place[-1]]
    if repeated := [node_id for node_id, count in Counter(ids).items() if count > 1]:
        raise WordkinError(f"{name} gives the id {some(repeated)} to more than one node")
    links = np.array([(node, numbers.get(place[:-1], node)) for place, node in numbers.items()], np.int64)
    return hierarchy(name, ids, labels, [""] * len(ids), links[:, 0], links[:, 1])
