"""Results as sections, which print as text or become one self-contained HTML file."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from wordkin.errors import require
from wordkin.runtime.files import PathLike, replacing
from wordkin.version import __version__

DIGITS = 3


class PValue(float):
    """A number that is shown by its leading digits, however small it is."""

    def __format__(self, specification: str) -> str:
        return f"{float(self):.2g}"


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    header: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    draw: Callable[[ModuleType], Any] | None = None  # given the `pictures` module, so that text needs no Matplotlib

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
    images = [section.draw and base64.b64encode(pictures.png(section.draw(pictures))).decode() for section in sections]
    page = template.render(title=title, parts=zip(sections, images, strict=True), digits=DIGITS, version=__version__)
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8", errors="replace")
