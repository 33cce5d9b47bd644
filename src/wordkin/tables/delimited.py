"""Text to rows of cells: which separator a file uses, and how it quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from wordkin.errors import WordkinError, some
from wordkin.tables.numbers import is_number

# Rows are handed on a few at a time: that many lists die before the garbage collector looks at them.
ROWS_AT_ONCE = 256
SPACES = " "
WHOLE_LINES = "\0"  # never occurs in text
# In order of preference: commas also occur inside numbers and sentences.
_SEPARATORS = ["\t", "<>", ";", "|", ","]
_SAMPLE_LINES = 200


def delimited_rows(
    first: str, rest: Iterator[str], source: str, *, one_column: bool, may_be_prose: bool
) -> tuple[str, Iterator[Any]]:
    """The separator and the rows. With `one_column`, a space is part of a word rather than a separator."""
    first = re.sub(r"(?s)\A\s*```\w*(\n.*\n)```\s*\Z", r"\1", first)  # pasted with its code fence
    if hint := re.match(r'"?sep=([^\w"\n])"?\n', first):  # Excel's way to name the separator
        separator = hint[1]
        first = "\n" + first[hint.end() :]
    elif one_column and re.fullmatch(r"(n\d{8} [^\t\n]*\n+)+", first + "\n"):  # n01440764 tench, Tinca tinca
        return WHOLE_LINES, ([line[:9]] for line in (first + "".join(rest)).splitlines())
    else:
        lines = list(islice(filter(str.strip, io.StringIO(first)), _SAMPLE_LINES))
        separator = _find_separator(lines, one_column)
        if may_be_prose and separator == "," and _is_prose(lines):
            separator = WHOLE_LINES
    if separator == "|":  # the rule below a Markdown table's header
        first = re.sub(r"(?m)^[|: ]*---[-|: ]*$", "", first, count=1)
    # Tab-separated sentences are often written without quoting, so that a quotation mark is just a character.
    quoted = separator in ",;" or _is_quoted(first, separator)
    reader = _reader(chain([first], rest), separator, quoted=quoted)
    return separator, chain.from_iterable(_checked(reader, separator, source))


def _reader(blocks: Iterable[str], separator: str, *, quoted: bool = True, strict: bool = True) -> Any:
    return csv.reader(
        chain.from_iterable(io.StringIO(_tidy(block, separator)) for block in blocks),
        delimiter="\t" if separator == "<>" else separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _tidy(block: str, separator: str) -> str:
    """Rewrite what the csv module cannot be told."""
    if separator == "<>":
        return block.replace("<>", "\t")
    if separator == SPACES:  # any run of white space separates, and WordNet::Similarity's comments start with //
        block = re.sub(r"(?<!\S)//.*", "", block) if "//" in block else block
        block = re.sub(r"(?i)\A(word 1) +(word 2)(?!\S)", r'"\1" "\2"', block.replace("\t", " "))
        return "\n".join(map(str.rstrip, block.split("\n"))) if " \n" in block or block.endswith(" ") else block
    if '" ' in block:  # spaces after a closing quotation mark
        return re.sub(rf'(?<=[^"\n{re.escape(separator)}])" +(?=[\n{re.escape(separator)}]|\Z)', '"', block)
    return block


def _checked(reader: Any, separator: str, source: str) -> Iterator[list[list[str]]]:
    line = 0
    width = 0
    try:
        while rows := list(islice(reader, ROWS_AT_ONCE)):
            width = width or max(map(len, rows))
            for row in rows if reader.line_num > line + len(rows) else ():
                if _holds_rows(row, separator, width):
                    raise WordkinError(
                        f"{source}: a quotation mark in {some([separator.join(row)])} joins lines that look like rows;"
                        " remove it or, if they are one cell, save the table as .xlsx or .jsonl"
                    )
            line = reader.line_num
            yield rows
    except csv.Error as error:
        cause = f"a cell is over {csv.field_size_limit():,} characters long, or " * ("field limit" in str(error))
        place = f"{source}, at or above line {reader.line_num:,}"
        raise WordkinError(f"{place}: {cause}a quotation mark is unclosed or misplaced") from None


def _holds_rows(row: list[str], separator: str, width: int) -> bool:
    """Whether a cell runs over lines that each look like a row, as between two stray quotation marks."""
    lines = [line.split(separator) for line in separator.join(row).split("\n") if line]
    rows = [cells for cells in lines if sum(map(bool, cells)) >= min(2, width)]
    unlike_prose = sum(not cells[-1].startswith(" ") for cells in rows)
    return len(lines) > 1 and (unlike_prose > 5 or list(map(len, rows)) == [width] * len(lines))


def _is_quoted(sample: str, separator: str) -> bool:
    rows: list[list[str]] = []
    try:
        rows.extend(_reader([sample] if '"' in sample else [], separator))
    except csv.Error as error:
        # A block of a long file may end inside a quoted cell.
        if "end of data" not in str(error) or len(rows) < _SAMPLE_LINES:
            return False
    width = max(map(len, rows), default=0)
    unlikely = (row for row in rows if len(row) < width or "".join(row).count("\n") > 1)
    return not any(_holds_rows(row, separator, width) for row in unlikely)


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
    return best or (SPACES if spaced[0] >= 0.5 and not one_column else WHOLE_LINES)


def _is_prose(lines: list[str]) -> bool:
    """Whether the lines are sentences that have commas, as against rows that have a word or a number in a column."""
    rows = [line.strip().split(", ") for line in lines]
    phrases = sum(" " in row[0] and " ".join(row).count(" ") > 2 for row in rows)
    has_fields = any(re.search(r",(?!\s|\d{3})", line) for line in lines) or all(
        is_number(row[-1]) for row in rows[-2:]
    )
    return len(rows) > 1 and 2 * phrases > len(rows) and lines[0].count(" ") > 1 and not has_fields


def _fit(sample: str, separator: str) -> tuple[float, float]:
    """The share of rows that the separator splits, and the share that it splits into the commonest number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for row in _reader([sample], separator, quoted=separator != "\t", strict=False) if row)
    split = [count for width, count in widths.items() if width > 1]
    return (sum(split) / widths.total(), max(split) / widths.total()) if split else (0, 0)
