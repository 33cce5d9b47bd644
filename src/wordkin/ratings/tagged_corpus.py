"""Sense-tagged text in the XML and key format of Raganato, Camacho-Collados and Navigli (2017)."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from wordkin.errors import WordkinError, some
from wordkin.runtime.files import PathLike
from wordkin.tables import read_text

Token = tuple[str, str | None, str | None]  # word, lemma, tag


class Document(NamedTuple):
    sentences: list[list[Token]]
    answers: dict[int, list[str]]  # by the token's place in the document, the senses that are right


def read_corpus(path: PathLike, key: PathLike | None = None) -> list[Document]:
    """`key` is by default NAME.gold.key.txt beside NAME.data.xml."""
    path = Path(path)
    key = key or path.with_name(f"{path.stem.removesuffix('.data')}.gold.key.txt")
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise WordkinError(f"{path} is not valid XML: {error}") from None
    if root.find(".//sentence/instance") is None:
        raise WordkinError(f"{path} has no <instance> in a <sentence>, as a sense-tagged corpus does")
    if not Path(key).is_file():
        raise WordkinError(f"the answers to {path} are not at {key}: name their file with --key")
    answers: dict[str, list[str]] = {}
    for name, *senses in filter(None, map(str.split, read_text(key).splitlines())):
        answers.setdefault(name, []).extend(senses)
    instances = [each.get("id", "") for each in root.iter("instance")]
    if unanswered := [name for name in instances if not answers.get(name)]:
        raise WordkinError(f"{key} has no answer for {len(unanswered):,} of the words of {path}: {some(unanswered)}")
    return [_document(text, answers) for text in root.findall(".//text") or [root]]


def _document(text: ElementTree.Element, answers: dict[str, list[str]]) -> Document:
    sentences = list(text.iter("sentence"))
    tokens = (token for sentence in sentences for token in sentence)
    return Document(
        [[(token.text or "", token.get("lemma"), token.get("pos")) for token in sentence] for sentence in sentences],
        {place: answers[token.get("id", "")] for place, token in enumerate(tokens) if token.tag == "instance"},
    )
