"""Reads an ontology in the OBO format, 1.0 to 1.4. Imports are never followed: a term from one is a bare node.

Only the tags in `_TAGS` are looked at, because releases break the grammar elsewhere. That is why no library is used:
fastobo and pronto refuse the Gene Ontology, and obonet loses the links that follow a blank line in a stanza.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.lookup.spelling import fold
from wordkin.network.readers.hierarchy import check_node_count, hierarchy
from wordkin.network.relations import Relation, both_ways
from wordkin.network.source import Source

_TAGS = "id|name|namespace|def|synonym|exact_synonym|alt_id|is_a|relationship|is_obsolete|replaced_by|consider|use_term"
_LINE = re.compile(rf"\n[ \t]*(?:\[(\w+)\]|({_TAGS})(?![\w-])[ \t]*(:?)(.*))")
_QUOTED = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"\s*(\w*)')  # and the word after it, which is a synonym's scope
_TRAILER = re.compile(r"\s(?:!|\{\s*[\w:-]+\s*=).*")  # a comment, or qualifiers such as {source="x"}
_ID = re.compile(r"[^\s!{]+")
_ESCAPE = re.compile(r"\\(.)")
_PART_OF = ("part_of", "BFO:0000050")


@dataclass(slots=True)
class _Term:
    words: list[str] = field(default_factory=list)
    definition: str = ""
    namespace: str = ""
    other_ids: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    wholes: list[str] = field(default_factory=list)
    obsolete: bool = False
    replacements: list[str] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)  # for replacing it, which take a person's judgement

    def take(self, tag: str, value: str) -> None:
        match tag:
            case "name":
                self.words.insert(0, _unescaped(_TRAILER.sub("", value)))
            case "synonym" | "exact_synonym":
                text, scope = _quoted(value)
                if scope == "EXACT" or tag == "exact_synonym":  # the others name broader, narrower or related things
                    self.words.append(text)
            case "def":
                self.definition = _quoted(value)[0].replace('"', "'")  # in a gloss, double quotes mark an example
            case "namespace":
                self.namespace = _id(value)
            case "alt_id":
                self.other_ids.append(_id(value))
            case "is_a" if "gci_relation" not in value:  # which holds only in some setting, such as one species
                self.parents.append(_id(value))
            case "relationship" if value.startswith(_PART_OF) and _id(value) in _PART_OF:
                self.wholes.append(_id(value.removeprefix(_id(value)).lstrip()))
            case "is_obsolete":
                self.obsolete = _id(value).lower() == "true"
            case "replaced_by":
                self.replacements.append(_id(value))
            case "consider" | "use_term":
                self.candidates.append(_id(value))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text) if "\\" in text else text


def _quoted(value: str) -> tuple[str, str]:
    found = _QUOTED.match(value)
    return (_unescaped(found[1]), found[2]) if found else (_unescaped(value), "")


def _id(value: str) -> str:
    found = _ID.match(value)
    return _unescaped(found[0]) if found else ""


def read_obo(name: str, text: str) -> Source:
    terms = _terms(name, text)
    current = {node: term for node, term in terms.items() if not term.obsolete}
    successors = _successors(terms)
    for parent in [parent for term in current.values() for parent in term.parents]:
        if parent and parent not in terms and parent not in successors:
            current.setdefault(parent, _Term())
    number = {node: position for position, node in enumerate(current)}
    aliases = {old: number[new] for old, new in successors.items()}
    number |= aliases

    def links(targets: list[list[str]]) -> np.ndarray:
        pairs = [(source, number[node]) for source, nodes in enumerate(targets) for node in nodes if node in number]
        return np.array(pairs, np.int64).reshape(-1, 2).T

    child, parent = links([term.parents for term in current.values()])
    part, whole = links([term.wholes for term in current.values()])
    labels = [list(dict.fromkeys(filter(None, map(str.strip, term.words)))) for term in current.values()]
    source = hierarchy(name, list(current), labels, [term.definition for term in current.values()], child, parent)
    source.links += both_ways(part, whole, Relation.PART_HOLONYM, Relation.PART_MERONYM)
    source.lexnames = [term.namespace for term in current.values()]
    source.realms = _realms(source.lexnames, np.array([node in terms for node in current]), child, parent)
    source.aliases = aliases
    source.obsolete = {
        fold(old): term.replacements or term.candidates
        for node, term in terms.items()
        for old in (node, *term.other_ids)
        if old not in number
    }
    return source


def _terms(name: str, text: str) -> dict[str, _Term]:
    """Stanzas that have one id add up."""
    terms: dict[str, _Term] = {}
    for clauses in _term_stanzas(name, text):
        node = next((_id(value) for tag, value in clauses if tag == "id"), "")
        if not node:
            raise WordkinError(f"{name} is not valid OBO: the [Term] after {next(reversed(terms), name)!r} has no id")
        term = terms.setdefault(node, _Term())
        for tag, value in clauses:
            term.take(tag, value)
        check_node_count(name, len(terms))
    return terms


def _term_stanzas(name: str, text: str) -> Iterator[list[tuple[str, str]]]:
    """The (tag, value) of each line that is used."""
    clauses: list[tuple[str, str]] | None = None
    for line in _LINE.finditer(f"\n{text}\n[End]"):
        stanza, tag, colon, value = line.groups()
        if stanza:
            if clauses is not None:
                yield clauses
            clauses = [] if stanza.lower() == "term" else None
        elif clauses is not None:
            if not colon:
                number = text.count("\n", 0, line.start()) + 1
                raise WordkinError(f"{name}, line {number}: not valid OBO (no colon after {tag!r})")
            clauses.append((tag, value.strip()))


def _successors(terms: dict[str, _Term]) -> dict[str, str]:
    """For each id that is no longer a term's own, the one term that has taken its place, if there is one."""
    step = {old: node for node, term in terms.items() for old in term.other_ids if old}
    step |= {node: term.replacements[0] for node, term in terms.items() if len(set(term.replacements)) == 1}
    current = {node for node, term in terms.items() if not term.obsolete}
    successors = {}
    for old in step:
        node = old
        seen = set()
        while node not in current and node in step and node not in seen:
            seen.add(node)
            node = step[node]
        if node in current and node != old:
            successors[old] = node
    return successors


def _realms(namespaces: list[str], defined: np.ndarray, child: np.ndarray, parent: np.ndarray) -> list[int]:
    """Each namespace is a hierarchy of its own, unless is-a links join it to another."""
    from scipy.sparse import coo_array, csgraph

    _, first, namespace = np.unique(np.array(namespaces)[defined], return_index=True, return_inverse=True)
    members = np.flatnonzero(defined)
    ends = np.append(child, members), np.append(parent, members[first][namespace])
    graph = coo_array((np.ones(len(ends[0]), bool), ends), shape=(len(defined), len(defined)))
    return csgraph.connected_components(graph, directed=False)[1].tolist()
