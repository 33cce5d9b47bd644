"""The word alignment of two texts, as users see it."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

_WIDEST_COLUMN = 30


class Match(NamedTuple):
    """A word or compound, and its best match in the other text."""

    word: str
    weight: float
    match: str | None
    credit: float
    reason: str | None


@dataclass(frozen=True)
class TextExplanation:
    """Why two texts score as they do. Print it, or read its fields."""

    texts: tuple[str, str]
    measure: str
    score: float
    left: list[Match]
    right: list[Match]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {side: [match._asdict() for match in getattr(self, side)] for side in ("left", "right")}

    def __str__(self) -> str:
        lines, matches = [f"{self.measure} text similarity = {self.score:.4f}"], self.left + self.right
        if not (self.left and self.right):
            return f"{lines[0]}\n\nA text is empty."
        words = ["match", *(word for each in matches for word in (each.word, each.match or ""))]
        width = min(max(map(len, words)), _WIDEST_COLUMN)
        for text, side in zip(self.texts, (self.left, self.right), strict=True):
            lines += ["", " ".join(text.split()), f"  {'word':{width}}  weight  {'match':{width}}  credit"]
            for word, weight, match, credit, reason in side:
                lines.append(f"  {word:{width}}  {weight:6.2f}  {match or '-':{width}}  {credit:6.2f}  {reason or ''}")
        matched, total = sum(each.weight * each.credit for each in matches), sum(each.weight for each in matches)
        formula = f"{matched:.2f} / ({total:.2f} + {1 - matched / total:.2f})"
        lines += ["", f"matched weight / (all weight + unmatched share) = {formula}"]
        return "\n".join(map(str.rstrip, lines))
