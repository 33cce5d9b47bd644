"""Why an item matches a label, as users see it."""

from dataclasses import asdict, dataclass

from wordkin.types import JsonObject


@dataclass(frozen=True)
class MatchExplanation:
    """Why an item scores as it does with a label. Print it, or read its fields.

    Attributes:
        item, label: What was asked about.
        score: What `match` gives.
        item_senses, label_senses: The names of the likeliest senses of their head words.
        parts: The quantities in the formula, by name.
        notes: Anything else, such as a misspelling that was mended.
    """

    item: str
    label: str
    score: float
    item_senses: list[str]
    label_senses: list[str]
    parts: dict[str, float]
    notes: list[str]

    def to_dict(self) -> JsonObject:
        """The fields, ready for JSON."""
        return asdict(self)

    def __str__(self) -> str:
        lines = [f"match({self.item}, {self.label}) = {self.score:.4f}", ""]
        for text, senses in (self.item, self.item_senses), (self.label, self.label_senses):
            lines.append(f"{text}: {', '.join(senses) or 'no known word'}")
        lines += ["", *(f"{name:16}{value:.3f}" for name, value in self.parts.items())]
        return "\n".join([*lines, *([""] if self.notes else []), *self.notes])
