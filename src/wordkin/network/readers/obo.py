"""Reads an ontology in the OBO format. Imports are never followed: a term from one is a bare node."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordkin.errors import WordkinError, require
from wordkin.network.lookup.spelling import fold
from wordkin.network.readers.hierarchy import both_ways, check_node_count, hierarchy
from wordkin.network.relations import Relation
from wordkin.network.source import Source

_PART_OF = ("part_of", "BFO:0000050")


@dataclass(slots=True)
class _Term:
    words: list[str] = field(default_factory=list)
    definition: str = ""
    parents: list[str] = field(default_factory=list)
    wholes: list[str] = field(default_factory=list)
    obsolete: bool = False

    def take(self, clause: Any) -> None:
        match clause.raw_tag():
            case "name":
                self.words.insert(0, clause.name)
            case "synonym" if clause.synonym.scope == "EXACT":  # the others name broader, narrower or related things
                self.words.append(clause.synonym.desc)
            case "alt_id":
                self.words.append(str(clause.alt_id))
            case "def":
                self.definition = clause.definition.replace('"', "'")  # in a gloss, double quotes mark an example
            case "is_a":
                self.parents.append(str(clause.term))
            case "relationship" if str(clause.typedef) in _PART_OF:
                self.wholes.append(str(clause.term))
            case "is_obsolete":
                self.obsolete = clause.obsolete


def read_obo(name: str, text: str) -> Source:
    terms: dict[str, _Term] = {}
    for frame in _term_frames(name, text):
        term = terms.setdefault(str(frame.id), _Term())
        for clause in frame:
            term.take(clause)
        check_node_count(name, len(terms))
    for parent in [parent for term in terms.values() if not term.obsolete for parent in term.parents]:
        terms.setdefault(parent, _Term())
    terms = {node: term for node, term in terms.items() if not term.obsolete}
    folded: dict[str, str] = {}
    for node in terms:
        if (other := folded.setdefault(fold(node), node)) != node:
            raise WordkinError(f"{name} has both {other!r} and {node!r}, but ids must differ in more than letter case")
    number = {node: position for position, node in enumerate(terms)}

    def links(targets: list[list[str]]) -> np.ndarray:
        pairs = [(source, number[node]) for source, nodes in enumerate(targets) for node in nodes if node in number]
        return np.array(pairs, np.int64).reshape(-1, 2).T

    child, parent = links([term.parents for term in terms.values()])
    part, whole = links([term.wholes for term in terms.values()])
    labels = [list(dict.fromkeys(filter(None, map(str.strip, term.words)))) for term in terms.values()]
    source = hierarchy(name, list(terms), labels, [term.definition for term in terms.values()], child, parent)
    source.links += both_ways(part, whole, Relation.PART_HOLONYM, Relation.PART_MERONYM)
    return source


def _term_frames(name: str, text: str) -> Iterator[Any]:
    fastobo = require("fastobo", "obo")
    try:
        for frame in fastobo.iter(io.BytesIO(f"{text}\n".encode()), threads=1):
            if isinstance(frame, fastobo.term.TermFrame):
                yield frame
    except SyntaxError as error:
        raise WordkinError(f"{name}, line {error.lineno}: not valid OBO ({error.msg[:100]})") from None
