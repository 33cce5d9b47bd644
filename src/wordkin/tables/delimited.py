"""Text to rows of cells: which separator a file uses, and how it quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from wordkin.errors import WordkinError
from wordkin.tables.numbers import is_number

if TYPE_CHECKING:
    from _csv import Reader

SPACES = " "
WHOLE_LINES = "\0"  # never occurs in text
# In order of preference: commas also occur inside numbers and sentences.
_SEPARATORS = ["\t", "<>", ";", "|", ","]
_SAMPLE_LINES = 200
_SPACED_HEADER = re.compile(r"\A(word 1) +(word 2)(?!\S)", re.IGNORECASE)
_IMAGENET_LABEL = re.compile(r"(?m)^(n\d{8}) .*")  # n01440764 tench, Tinca tinca


def delimited_rows(blocks: Iterator[str], source: str, *, one_column: bool) -> tuple[str, Iterator[list[str]]]:
    """The separator and the rows. With `one_column`, a space is part of a word rather than a separator."""
    first = next(blocks, "")
    if hint := re.match(r'"?sep=([^\w"\n])"?\n', first):  # Excel's way to name the separator
        separator = hint[1]
        first = "\n" + first[hint.end() :]
    elif one_column and _IMAGENET_LABEL.match(first) and "\t" not in first:
        ids = (_IMAGENET_LABEL.sub(r"\1", block) for block in chain([first], blocks))
        return WHOLE_LINES, _checked(_reader(ids, WHOLE_LINES), source)
    else:
        separator = _find_separator(list(islice(filter(str.strip, _lines([first])), _SAMPLE_LINES)), one_column)
    # Tab-separated sentences are often written without quoting, so that a quotation mark is just a character.
    quoted = separator in ",;" or _is_quoted(first, separator)
    return separator, _checked(_reader(chain([first], blocks), separator, quoted=quoted), source)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    unfenced = (re.sub(r"(?m)^```\w*$", "", block) if "```" in block else block for block in blocks)
    return chain.from_iterable(map(io.StringIO, unfenced))


def _reader(blocks: Iterable[str], separator: str, *, quoted: bool = True, strict: bool = True) -> "Reader":
    return csv.reader(
        _lines(_tidy(block, separator) for block in blocks),
        delimiter="\t" if separator == "<>" else separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _tidy(block: str, separator: str) -> str:
    """Rewrite what the csv module cannot be told."""
    if separator == "<>":
        return block.replace("<>", "\t")
    if separator == "|" and "---" in block:  # the rule below a Markdown table's header
        block = re.sub(r"(?m)^[|: ]*---[-|: ]*$", "", block)
    if separator == SPACES:  # any run of white space separates, and WordNet::Similarity's comments start with //
        block = re.sub(r"(?<!\S)//.*", "", block) if "//" in block else block
        block = _SPACED_HEADER.sub(r'"\1" "\2"', block.replace("\t", " "))
        return "\n".join(map(str.rstrip, block.split("\n"))) if " \n" in block or block.endswith(" ") else block
    if '" ' in block:  # spaces after a closing quotation mark
        return re.sub(rf'(?<=[^"\n{re.escape(separator)}])" +(?=[\n{re.escape(separator)}]|\Z)', '"', block)
    return block


def _checked(reader: "Reader", source: str) -> Iterator[list[str]]:
    try:
        yield from reader
    except csv.Error as error:
        too_long = "field limit" in str(error)
        cause = f"a cell is over {csv.field_size_limit():,} characters long, or " if too_long else ""
        raise WordkinError(
            f"{source}, at or above line {reader.line_num:,}: {cause}a quotation mark is unclosed or misplaced"
        ) from None


def _is_quoted(sample: str, separator: str) -> bool:
    if '"' not in sample:
        return True
    rows: list[list[str]] = []
    try:
        rows.extend(_reader([sample], separator))
    except csv.Error as error:
        # A block of a long file may end inside a quoted cell.
        if "end of data" not in str(error) or len(rows) < _SAMPLE_LINES:
            return False
    # Two stray marks would swallow the rows between them.
    width = max(map(len, rows))
    return not any(len(row) < width and "\n" in cell and separator in cell for row in rows for cell in row)


def _find_separator(lines: list[str], one_column: bool) -> str:
    lines = [line for line in lines if not line.startswith(("# ", "//"))] or lines
    sample = "".join(lines)
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS if separator in sample}
    best = max(fits, key=fits.__getitem__, default=None)
    if best and fits[best][0] < (0.7 if one_column and best != "\t" else 0.5):
        best = None
    spaced = _fit(sample, SPACES)
    if best == "," and spaced[0] >= fits[best][0] and all(is_number(cell) for cell in sample.split() if "," in cell):
        best = None  # dog cat 3,5
    if best == "\t" and not one_column and fits[best][0] < 1 and spaced == (1, 1) and '"' not in sample:
        best = None  # tabs on some lines and spaces on others
    if best:
        return best
    if one_column:  # `dog 1520` is a word and its count, but `hot dog` is a word
        counted = [len(cells) > 1 and is_number(cells[-1]) for cells in map(str.split, lines)]
        return SPACES if len(counted) > 1 and all(counted[1:]) and spaced == (1, 1) else WHOLE_LINES
    return SPACES if spaced[0] >= 0.5 else WHOLE_LINES


def _fit(sample: str, separator: str) -> tuple[float, float]:
    """The share of rows that the separator splits, and the share that it splits into the commonest number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for row in _reader([sample], separator, quoted=separator != "\t", strict=False) if row)
    split = [count for width, count in widths.items() if width > 1]
    return (sum(split) / widths.total(), max(split) / widths.total()) if split else (0, 0)
