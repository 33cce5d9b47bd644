"""Results as sections, which print as text or become one self-contained HTML file."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from wordkin.errors import require
from wordkin.runtime.files import PathLike, replacing
from wordkin.version import __version__

DIGITS = 3


class PValue(float):
    """A number that is shown by its leading digits, however small it is."""

    def __format__(self, specification: str) -> str:
        return f"{float(self):.2g}"


class Bar(NamedTuple):
    """A figure to draw with its error bar, and perhaps a dot for each participant."""

    value: float
    interval: tuple[float, float]
    participants: Sequence[float] = ()


def p_value(p: float | None) -> PValue | None:
    return None if p is None else PValue(p)


def span(interval: tuple[float, float] | None) -> str | None:
    return interval and f"{interval[0]:.{DIGITS}f} to {interval[1]:.{DIGITS}f}"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    header: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    draw: Callable[[ModuleType], Any] | None = None  # given the `pictures` module, so that text needs no Matplotlib
    wraps: bool = False  # whether its cells are long text

    def to_dict(self) -> dict[str, Any]:
        rows = [dict(zip(self.header, row, strict=True)) for row in self.rows]
        return {"title": self.title, "text": self.text, "rows": rows}


def check_extra() -> None:
    """Fail now, not after the work, if a page could not be written."""
    for module in "jinja2", "matplotlib", "nibabel":
        require(module, "brain")


def write_page(path: PathLike, title: str, sections: Sequence[Section]) -> None:
    from wordkin.brain.report import pictures

    template = require("jinja2", "brain").Template(
        Path(__file__).with_suffix(".html").read_text(encoding="utf-8"), autoescape=True
    )
    images = [section.draw and base64.b64encode(pictures.svg(section.draw(pictures))).decode() for section in sections]
    page = template.render(title=title, parts=zip(sections, images, strict=True), digits=DIGITS, version=__version__)
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8", errors="replace")
