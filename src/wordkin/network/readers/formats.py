"""Tells what kind of lexicon a file or folder holds, and hands it to its reader."""

import re
from contextlib import closing
from pathlib import Path

from wordkin.errors import WordkinError
from wordkin.network.readers.archives import unpacked
from wordkin.network.readers.lmf import read_lmf
from wordkin.network.readers.obo import read_obo
from wordkin.network.readers.omw import Lemma, is_tab_file
from wordkin.network.readers.outlines import from_lines
from wordkin.network.readers.parent_table import read_parent_table
from wordkin.network.readers.wndb import read_wndb
from wordkin.network.source import Source
from wordkin.tables.text import read_text, text_blocks

_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".parquet", ".pq")
_OBO_LINE = re.compile(r"^(format-version:|\[Term\]\s*$)", re.MULTILINE)


def read_lexicon(path: Path, encoding: str | None) -> tuple[Source, list[Lemma]]:
    """The lexicon, and any words that it has in other languages."""
    with unpacked(path) as files:
        if len(files) > 1:
            return read_wndb(str(path), lambda name: read_text(files[name], encoding) if name in files else ""), []
        [file] = files.values()
        start = "" if file.suffix.lower() in _NOT_TEXT else _start(file, encoding)
        if start.lstrip().startswith(("<?xml", "<!", "<LexicalResource")):
            return read_lmf(str(path), read_text(file, encoding))
        if file.suffix.lower() == ".obo" or _OBO_LINE.search(start):
            return read_obo(str(path), read_text(file, encoding)), []
        if is_tab_file(file):
            raise WordkinError(f"{path} holds the words of a language; give the .tab file itself")
        if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv|sense)", file.name):
            raise WordkinError(f"{path} is one file of a WordNet database; give its folder")
        if file.suffix.lower() in (".owl", ".ttl", ".rdf", ".nt"):
            raise WordkinError(f"{path}: RDF cannot be read; give the ontology as OBO, or as a child,parent table")
        is_table = not start or start.lstrip().startswith(("{", "[", '"'))
        outline = None if is_table else from_lines(str(path), read_text(file, encoding))
        return outline or read_parent_table(file, encoding), []


def _start(file: Path, encoding: str | None) -> str:
    with closing(text_blocks(file, encoding)) as blocks:
        return next(blocks, "")[:10_000]
