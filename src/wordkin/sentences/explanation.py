"""The word alignment of two texts, as users see it."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import NamedTuple

from wordkin.sentences.formula import DOUBT, NUMBERS_DIFFER
from wordkin.types import JsonObject, MeasureName

_WIDEST_COLUMN = 30


class Match(NamedTuple):
    """A word or compound, and its best match in the other text.

    Attributes:
        word: The word or compound, in lower case.
        weight: From 0 to 1 a word, by its rarity. The uses of a word in one text divide its weight among them.
        match: What matched it best, if anything did.
        credit: What that match is worth, from 0 to 1.
        reason: Such as `inflection`, or the measure's name.
    """

    word: str
    weight: float
    match: str | None
    credit: float
    reason: str | None


@dataclass(frozen=True)
class TextExplanation:
    """Why two texts score as they do. Print it, or read its fields.

    Attributes:
        texts: The two texts that were asked about.
        measure: The name of the measure that scored the words.
        score: What `text_similarity` gives.
        left, right: The words of each text in order, with their matches.
        numbers_differ: Whether each text has a number that the other lacks, which lowers the score.
        embedding: With one, the cosine that it gives the two texts, and that cosine's share of the score.
    """

    texts: tuple[str, str]
    measure: MeasureName
    score: float
    left: list[Match]
    right: list[Match]
    numbers_differ: bool
    embedding: tuple[float, float] | None = None

    def to_dict(self) -> JsonObject:
        """The fields, ready for JSON."""
        return asdict(self) | {side: [match._asdict() for match in getattr(self, side)] for side in ("left", "right")}

    def __str__(self) -> str:
        lines = [f"{self.measure} text similarity = {self.score:.4f}"]
        matches = self.left + self.right
        if not (self.left and self.right):
            return f"{lines[0]}\n\nA text is empty."
        words = ["match", *(word for each in matches for word in (each.word, each.match or ""))]
        width = min(max(map(len, words)), _WIDEST_COLUMN)
        for text, side in zip(self.texts, (self.left, self.right), strict=True):
            lines += ["", " ".join(text.split()), f"  {'word':{width}}  weight  {'match':{width}}  credit"]
            for word, weight, match, credit, reason in side:
                lines.append(f"  {word:{width}}  {weight:6.2f}  {match or '-':{width}}  {credit:6.2f}  {reason or ''}")
        matched = sum(each.weight * each.credit for each in matches)
        total = sum(each.weight for each in matches)
        formula = f"{matched:.2f} / ({total:.2f} + {DOUBT} x {1 - matched / total:.2f})"
        lines += ["", f"matched weight / (all weight + {DOUBT} x unmatched share) = {formula}"]
        if self.numbers_differ:
            lines.append(f"x {NUMBERS_DIFFER}, because each text has a number that the other lacks")
        if self.embedding:
            cosine, share = self.embedding
            lines.append(f"score = {1 - share:.2f} x that + {share:.2f} x the embedding's cosine, {max(cosine, 0):.2f}")
        return "\n".join(map(str.rstrip, lines))
