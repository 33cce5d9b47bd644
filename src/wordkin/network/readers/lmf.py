"""Reads WN-LMF, from a file or from the lexicons installed with `wn`."""

import re
import tempfile
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from wordkin.errors import WordkinError, require, some
from wordkin.network.lookup.spelling import fold, without_marker
from wordkin.network.readers.omw import Lemma
from wordkin.network.relations import CHILDREN, HOLONYMS, MERONYMS, PARENTS, RELATION_NAMES, WHOLE_SYNSET, Relation
from wordkin.network.source import ENGLISH, POS_LETTERS, Source, warn_of_dangling

_Element = dict[str, Any]  # as wn.lmf gives it

_UP = (*PARENTS, *HOLONYMS)
_DOWN = (*CHILDREN, *MERONYMS)
_INVERSES: dict[int, int] = dict(zip(_UP + _DOWN, _DOWN + _UP, strict=True))
_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*")
_KEY_IN_ID = re.compile(r".+__[1-5]\.\d\d\.\d\d\..*")
_MOST_SENSES = 1000  # of one entry
_PIECE = 1 << 20  # characters; a whole copy of a wordnet would take hundreds of megabytes
_PROLOG = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">\n'
)


def read_lmf(name: str, text: str) -> tuple[Source, list[Lemma]]:
    """The first lexicon that has a hierarchy, and the words that the others give to its synsets.

    If it is not the first in the file, the first one's words are also those of the default language, "".
    """
    lexicons = _parse(name, text)
    whole = [lexicon for lexicon in lexicons if "extends" not in lexicon]
    main = next(filter(_has_hierarchy, whole), whole[0] if whole else None)
    if main is None or (main.get("requires") and not _has_hierarchy(main)):
        needed = [each["id"] for lex in lexicons for each in lex.get("requires") or [lex.get("extends")] if each]
        advice = f"; install it and {some(needed)} with wn, and load it by name" if needed else ""
        raise WordkinError(f"{name} has no lexicon with a hierarchy of its own{advice}")
    parts = _with_extensions(main, lexicons)
    reader = _Reader(name, parts)
    warn_of_dangling(name, reader.dangling)
    by_ili = {synset["ili"]: reader.number.get(synset["id"]) for synset in _defined(parts, "synsets")}
    by_ili |= {"": None, "in": None}  # no interlingual index, or only a proposed one
    lemmas = []
    for other in whole:
        if other is main:
            continue
        language = (other["id"] if other["language"] == main["language"] else other["language"]).lower()
        parts = _with_extensions(other, lexicons)
        shared = {synset["id"]: by_ili.get(synset["ili"]) for synset in _defined(parts, "synsets")}
        lemmas += [
            Lemma(each, entry["lemma"]["writtenForm"], synset)
            for entry in _defined(parts, "entries")
            for sense in entry.get("senses", ())
            if (synset := shared.get(sense["synset"])) is not None and entry["lemma"]["writtenForm"].strip()
            for each in ([language, ""] if other is whole[0] else [language])
        ]
    if not reader.source.english:
        own = zip(reader.source.words, reader.source.synsets, strict=True)
        lemmas += [Lemma(main["language"].lower(), word, synset) for word, synset in own]
    return reader.source, lemmas


def _with_extensions(base: _Element, lexicons: list[_Element]) -> list[_Element]:
    """A lexicon, its extensions, and theirs."""
    parts = [base]
    for part in parts:  # which grows as it is read
        known = {each["id"] for each in parts}
        parts += [
            each for each in lexicons if each.get("extends", {}).get("id") == part["id"] and each["id"] not in known
        ]
    return parts


def _defined(parts: list[_Element], kind: str) -> list[_Element]:
    """The entries or synsets, without an extension's references to those of its base."""
    return [element for part in parts for element in part.get(kind, ()) if not element.get("external")]


def installed_state(specifier: str) -> str | None:
    """Changes whenever the lexicons that `wn` has under this name may have. None if it has none."""
    if not find_spec("wn") or not (database := require("wn", "lmf").config.database_path).is_file():
        return None
    lexicons = _installed(specifier)
    stat = database.stat()
    return repr(([each.specifier() for each in lexicons], stat.st_size, stat.st_mtime_ns)) if lexicons else None


def installed_text(specifier: str) -> str:
    """One document for them all, although wn exports an extension only apart from its base."""
    bodies = []
    with tempfile.TemporaryDirectory(prefix="wordkin-") as scratch:
        for lexicon in _installed(specifier):
            require("wn", "lmf").export([lexicon], Path(scratch, "export.xml"))
            text = Path(scratch, "export.xml").read_text(encoding="utf-8")
            opening, body = text.split("<Lexicon", 1)
            bodies.append("<Lexicon" + body.removesuffix("\n").removesuffix("</LexicalResource>"))
    return f"{opening}{''.join(bodies)}</LexicalResource>"


def _installed(specifier: str) -> list[Any]:
    """The lexicon, then those that it extends or whose hierarchy it borrows, and so on."""
    wn = require("wn", "lmf")
    try:
        found = wn.lexicons(lexicon=specifier)
    except wn.Error as error:
        raise WordkinError(f"wn cannot open {specifier!r}: {error}") from None
    if len(found) > 1:
        raise WordkinError(f"wn has several lexicons named {specifier!r}: {some(each.specifier() for each in found)}")
    for lexicon in found:  # which grows as it is read
        known = {each.specifier() for each in found}
        needed = filter(None, [lexicon.extends(), *lexicon.requires().values()])
        found += {each.specifier(): each for each in needed if each.specifier() not in known}.values()
    return found


def _parse(name: str, text: str) -> list[_Element]:
    lmf = require("wn.lmf", "lmf")
    root = text.find("<LexicalResource")
    prolog = text[:root]
    if "<!ENTITY" in prolog:
        raise WordkinError(f"{name} declares XML entities, which WN-LMF does not allow")
    if root < 0 or not (version := re.search(r"WN-LMF(?:-relaxed)?-(\d\.\d)", prolog)):
        raise WordkinError(f"{name} is XML, but not WN-LMF with its DOCTYPE (such as WN-LMF-1.3.dtd)")
    with tempfile.TemporaryDirectory(prefix="wordkin-") as scratch:
        # wn accepts one spelling of the first two lines. Giving it ours also leaves the file no DTD of its own.
        copy = Path(scratch, "lexicon.xml")
        padding = "\n" * (prolog.count("\n") - 2)  # keeps the line numbers
        with copy.open("w", encoding="utf-8") as file:
            file.write(_PROLOG.format(version[1]) + padding)
            file.writelines(text[start : start + _PIECE] for start in range(root, len(text), _PIECE))
        try:
            return lmf.load(copy, progress_handler=None)["lexicons"]
        except (lmf.LMFError, AssertionError, KeyError, ValueError) as error:
            cause = str(error.__cause__ or error) or "a required attribute or element is missing"
            raise WordkinError(f"{name} is not valid WN-LMF {version[1]}: {cause}") from None


def _has_hierarchy(lexicon: _Element) -> bool:
    relations = (relation for synset in lexicon.get("synsets", ()) for relation in synset.get("relations", ()))
    return any(relation["relType"] in ("hypernym", "hyponym") for relation in relations)


def _sense_key(sense: _Element, word: str) -> str:
    if _SENSE_KEY.fullmatch(key := (sense.get("meta") or {}).get("identifier", "")):
        return without_marker(key)
    if not _KEY_IN_ID.fullmatch(sense["id"]):
        return ""
    # Open English WordNet escapes the word in ways that vary by edition, so take it from the lemma.
    return f"{fold(word)}%{sense['id'].rpartition('__')[2].replace('.', ':').replace('-sp-', '_')}"


class _Reader:
    """Fills a `Source` from a lexicon and its extensions."""

    def __init__(self, name: str, parts: list[_Element]) -> None:
        self.source = Source(name, english=parts[0]["language"].lower().partition("-")[0] in ENGLISH)
        self.number: dict[str, int] = {}  # of a synset, by its id
        self.sense_number: dict[str, int] = {}
        self.left_out: set[str] = set()  # synsets of other parts of speech, and their senses
        self.dangling: list[str] = []  # for each link that was dropped, the id that nothing has
        synsets = [synset for part in parts for synset in part.get("synsets", ())]
        entries = [entry for part in parts for entry in part.get("entries", ())]
        members = self._members(entries)
        for synset in _defined(parts, "synsets"):
            self._add(synset, members.pop(synset["id"], []))
        for synset_id, orphans in members.items():
            self.dangling += [synset_id] * len(orphans)
        if not self.number:
            raise WordkinError(f"{name} holds no synsets")
        self._link(synsets, [sense for entry in entries for sense in entry.get("senses", ())])

    def _members(self, entries: list[_Element]) -> dict[str, list[tuple[_Element, _Element, int]]]:
        """(sense, lemma, rank) by synset. Inflected forms become exceptions on the way."""
        lemmas = {
            entry["id"]: entry["lemma"] | {"entry": entry["id"]} for entry in entries if not entry.get("external")
        }
        # Unless the file numbers them, the senses of cat come before those of Cat and CAT, and an extension's last.
        ranked = {key: _MOST_SENSES * sum(map(str.isupper, lemma["writtenForm"])) for key, lemma in lemmas.items()}
        members = defaultdict(list)
        for entry in entries:
            if not (lemma := lemmas.get(entry["id"])):
                self.dangling.append(entry["id"])
                continue
            for sense in entry.get("senses", ()):
                if not sense.get("external"):
                    ranked[entry["id"]] += 1
                    members[sense["synset"]].append((sense, lemma, sense.get("n") or ranked[entry["id"]]))
            if (pos := lemma["partOfSpeech"].replace("s", "a")) in tuple(POS_LETTERS):
                for form in filter(None, (each.get("writtenForm") for each in entry.get("forms", ()))):
                    bases = self.source.exceptions[POS_LETTERS.index(pos)].setdefault(fold(form), [])
                    bases.append(fold(lemma["writtenForm"]))
        return members

    def _add(self, synset: _Element, members: list[tuple[_Element, _Element, int]]) -> None:
        source = self.source
        pos = synset.get("partOfSpeech") or (members[0][1]["partOfSpeech"] if members else "")
        if pos not in (*POS_LETTERS, "s"):
            self.left_out.update([synset["id"]], (sense["id"] for sense, _, _ in members))
            return
        if self.number.setdefault(synset["id"], len(source.ids)) != len(source.ids):
            raise WordkinError(f"{source.title} defines {synset['id']!r} twice")
        order = {member: position for position, member in enumerate(synset.get("members") or ())}
        # The list names senses or, in Open English WordNet, their entries.
        members.sort(key=lambda member: order.get(member[0]["id"], order.get(member[1]["entry"], len(order))))
        definitions = [each["text"].replace('"', "'") for each in synset.get("definitions", ())[:1]]
        examples = [f'"{each["text"].replace(chr(34), "").strip()}"' for each in synset.get("examples", ())]
        source.glosses.append("; ".join(definitions + examples))
        source.pos.append(pos)
        source.lexnames.append(synset.get("lexfile") or (synset.get("meta") or {}).get("subject", ""))
        # A synset without words, which is a gap in the language, goes by its id.
        for sense, lemma, rank in members or [({"id": ""}, {"writtenForm": ""}, 0)]:
            word = "_".join(lemma["writtenForm"].split()) or synset["id"]
            self.sense_number[sense["id"]] = len(source.words)
            source.synsets.append(len(source.ids))
            source.words.append(word)
            source.ranks.append(rank)
            source.counts.append(min(max(sum(count["value"] for count in sense.get("counts", ())), 0), 2**31 - 1))
            source.keys.append(_sense_key(sense, word))
        source.ids.append(synset["id"])

    def _link(self, synsets: list[_Element], senses: list[_Element]) -> None:
        links: dict[tuple[Any, ...], None] = {}
        kinds = {name: number for number, name in enumerate(RELATION_NAMES)}
        for element in (*synsets, *senses):
            for relation in element.get("relations", ()):
                name = relation["relType"]
                if name == "other":
                    name = (relation.get("meta") or {}).get("type", name)
                kind = kinds.setdefault(name, len(kinds))
                if not self.left_out.isdisjoint((element["id"], relation["target"])):
                    continue
                try:
                    source, source_sense = self._end(element["id"])
                    target, target_sense = self._end(relation["target"])
                except KeyError as error:
                    self.dangling.append(error.args[0])
                    continue
                if kind == Relation.SIMILAR_TO and self.source.pos[source] == "v":
                    kind = Relation.VERB_GROUP
                links[source, kind, target, source_sense, target_sense] = None
        # A file need state only one direction. Where the two contradict each other, each stands as it is stated.
        links |= {
            (target, _INVERSES[kind], source, *ends[::-1]): None
            for source, kind, target, *ends in links
            if kind in _INVERSES and (source, _INVERSES[kind], target, *ends) not in links
        }
        self.source.links = [int(item) for link in links for item in link]
        self.source.other_relations = list(kinds)[len(RELATION_NAMES) :]

    def _end(self, name: str) -> tuple[int, int]:
        if name in self.number:
            return self.number[name], WHOLE_SYNSET
        return self.source.synsets[self.sense_number[name]], self.sense_number[name]
