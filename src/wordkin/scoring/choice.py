"""A sense that was chosen for a word."""

from typing import NamedTuple

from wordkin.scoring.senses import Sense


class Choice(NamedTuple):
    """The sense that a word has in its context.

    Attributes:
        text: The word, compound or label, as it was written.
        start, end: Where it stands in the text, in characters.
        sense: Its likeliest sense.
        confidence: The chance that this is right, from 0 to 1.
        runners_up: With `explain=True`, the next likeliest senses, each with its chance.
        clues: With `explain=True`, the words of the context that favoured it most over the first runner-up.
    """

    text: str
    start: int
    end: int
    sense: Sense
    confidence: float
    runners_up: tuple[tuple[Sense, float], ...] = ()
    clues: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Choice {self.text!r} {self.start}:{self.end} {self.sense.name} {self.confidence:.2f}>"
