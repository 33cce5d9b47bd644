"""The rules that settle every table's header and columns. Where two readings are plausible, the table is refused."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median_high
from typing import Literal, TypedDict

from wordkin.errors import WordkinError, some, warn
from wordkin.tables.numbers import MISSING, are_numbers, counts_up, decimal_mark, is_number

IsWord = Callable[[str], bool]
Row = list[str]
Verdict = Literal["header", "likely header", "ask", "likely data", "data"]  # a likely one comes with a notice

MOST_TITLE_ROWS = 20
_CELLS_WEIGHED = 30

# The names that we know for the columns to score, the likeliest first. Spaces part the patterns within a group.
_NUMBERED = "{0}(1|a|one)|(first|left){0} {0}(2|b|two)|(second|right){0} {0}(3|c|three)|third{0}".format
_WORD = "words?|terms?|lemmas?|synsets?|wnids?"
_STEMS = ["word", "w", "term", "lemma", "synset", "sense", "concept", "noun", "verb", "stimulus", "stim"]
_WORDS = [*_WORD.split("|"), *map(_NUMBERED, _STEMS), "prime(word)? target(word)?", "cue(word)? target(word)?"]
_TEXTS = ["texts?", "sentences?", *map(_NUMBERED, ["sentence", "text", "phrase", "question"]), "premise hypothesis"]
_EITHER = ["cue response", "word target", "left right", "first second", "source target", "answer reference"]
_LIST = f"{_WORD}|stimuli|(concept|item|label|name|noun|object|stimulus|verb)s?"
_ASIDE = (  # of columns that describe a row
    r"(pair|row|item|trial|word)?(id|index|no|number|type|class)|(block|category|comment|cond|condition|count|file|freq"
    r"|frequency|genre|group|list|note|participant|pos|rating|relation|rt|score|split|subject|tag|trial)s?\d?"
)
_USUAL = (
    f"{_LIST}|{_ASIDE}|[abwxy]|(answer|child|col|column|cue|definition|description|first|gloss|gold|hypernym|hyponym"
    "|hypothesis|left|mean|other|pair|parent|phrase|premise|prime|query|question|reference|relatedness|response|right"
    "|second|sense|sentence|sim|similarity|source|stim|target|text|value)s?"
)


class Hints(TypedDict, total=False):
    """What a caller may tell the readers about a file."""

    encoding: str | None  # by default UTF-8, UTF-16 or Windows-1252
    header: bool | None  # whether the first row names the columns; by default the rules decide
    expected: Sequence[str]  # column names that make a row the header if it has them all
    is_header: Callable[[Row], bool]  # for a table of ids, whose cells are no evidence: whether a row has its names
    is_word: IsWord  # whether the lexicon knows a cell
    sheet: str | None  # of a workbook; by default the first with anything in it
    one_column: bool  # the file may be a list, so spaces do not separate columns


def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


class Column:
    """The evidence about a column: its name, if it has one, and a sample of its cells."""

    def __init__(self, index: int, name: str, sample: list[str], is_word: IsWord) -> None:
        self.index = index
        self.name = name
        self.key = column_key(name)
        self.sample = sample
        self.cells = list(filter(None, sample))
        self.variety = len(set(self.cells))
        self.is_word = is_word

    def __str__(self) -> str:
        return repr(self.name) if self.name else f"column {self.index + 1} ({some(self.cells[:1])})"

    def share(self, test: Callable[[str], object]) -> float:
        cells = self.cells[:: len(self.cells) // _CELLS_WEIGHED + 1]
        return sum(bool(test(cell)) for cell in cells) / max(len(cells), 1)

    @property
    def holds_texts(self) -> bool:
        """Whether most cells are several words that make no term."""
        return self.share(lambda cell: " " in cell and not self.is_word(cell)) > 0.5

    @cached_property
    def kind(self) -> Literal["numbers", "tags", "words", "sentences", "codes", "unknown"]:
        if are_numbers(self.cells[:_CELLS_WEIGHED]):
            return "numbers"
        if self.share(re.compile(r"(?i)[nvarsj]|nn|vb|jj|rb|(noun|verb|adj(ective)?|adv(erb)?)s?\.?").fullmatch) > 0.9:
            return "tags"
        if self.share(lambda cell: self.is_word(cell) or self.is_word(re.sub("-[nvajr]$", "", cell))) > 0.25:
            return "words"
        if self.share(lambda cell: cell.count(" ") > 1) > 0.5:
            return "sentences"
        return "codes" if self.share(re.compile(r"[^\s\d]*\d\S*").fullmatch) > 0.5 else "unknown"


def _is_usual(name: str) -> bool:
    """Whether it reads like a column's name: `word`, `first word`, `leftTerm`, `spoken_word`."""
    parts = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).casefold().split(" ")
    return len(parts) <= 3 and (all(re.fullmatch(_USUAL, part) for part in parts) or parts[1:] in (["word"], ["id"]))


def _named(columns: list[Column], groups: list[str], count: int) -> list[Column]:
    """The columns that have the names of the first group that fits."""
    for patterns in (each for each in map(str.split, groups) if len(each) == count or len(each) > count > 1):
        found = [[each for each in columns if re.fullmatch(pattern, each.key)] for pattern in patterns[:count]]
        if all(len(each) == 1 for each in found):
            return [each[0] for each in found]
    return []


def _shaped(columns: list[Column], count: int) -> list[Column]:
    """Columns named like `x1` and `x2`. Above `n3,n1`, the cells `n1,n2` are no names."""
    firsts = (each for each in columns if re.fullmatch(r"[^\W\d]+[ .-]?1", each.name))
    stems = [each.key[:-1] for each in firsts if not each.share(re.compile(rf"(?i){each.key[:-1]}\W?_?\d").match)]
    return _named(columns, [f"{stem}1 {stem}2 {stem}3" for stem in stems], count)


class _Top:
    """The evidence about a row that may be the header."""

    def __init__(self, row: Row, below: list[Row], hints: Hints, plain_text: bool) -> None:
        is_word = hints["is_word"]
        samples = (["".join(other[n : n + 1]) for other in below[:_CELLS_WEIGHED]] for n in range(len(row)))
        columns = [Column(n, row[n], sample, is_word) for n, sample in enumerate(samples)]
        self.row = row
        self.hints = hints
        self.named = [each for each in columns if each.name]
        self.has = lambda names: any(re.fullmatch(names, each.name.casefold()) for each in self.named)
        self.plain_list = len(row) == 1 and plain_text  # which seldom has a header
        self.wide = len(self.named) > (1 if hints.get("one_column") else 2)  # for the job in hand
        self.above_list = hints.get("one_column") and below
        self.beside_index = not row[0] and all(row[1:]) and counts_up(columns[0].sample)
        self.usual = [each for each in self.named if _is_usual(each.name) and each.cells.count(each.name) < 2]
        self.all_usual = len(self.usual) == len(self.named)
        tops = {each.name for each in self.named if each.kind == "numbers" and each.name.lower() not in MISSING}
        self.numbers = sum(map(is_number, tops))  # above numbers, as are the next
        self.names = sum(not is_number(top) and bool(re.match(r"(?!#[A-Z]).*[^\W\d]", top)) for top in tops)
        texts = (each for each in self.named if each.kind != "numbers")
        self.like_data = [" " in each.name if each.kind == "sentences" else is_word(each.name) for each in texts]
        sure = (each for each in self.usual if each.key not in ("no", *"abwxy"))  # which may stand in for a number
        self.contrast = any(c.kind in ("numbers", "sentences") or (c.key, c.kind) == ("id", "codes") for c in sure)
        self.names_codes = any(each.kind == "codes" and not re.search(r"\d", each.name) for each in self.named)


def _names_itself(row: Row, others: list[Row], hints: Hints) -> bool:
    """Whether the row has the names that the caller gave, or a pair of names that are not both words."""
    if "is_header" in hints:
        return hints["is_header"](row)
    expected = {column_key(name) for name in hints.get("expected", ()) if not name.isdecimal()}
    texts = (n for n, cell in enumerate(row) if cell[:1].isalpha())
    columns = [Column(n, row[n], ["".join(other[n : n + 1]) for other in others[:5]], bool) for n in texts]
    pair = _named(columns, _WORDS + _TEXTS, 2) or _shaped(columns, 2)
    return bool(expected and expected <= {*map(column_key, row)}) or not all(hints["is_word"](c.name) for c in pair)


# For a row that does not name itself, the first rule that fits decides. Beside each is a row that it is for.
_HEADER_RULES: list[tuple[Callable[[_Top], object], Verdict]] = [
    (lambda top: "is_header" in top.hints, "data"),
    (lambda top: counts_up(top.row[1:]) and (not top.row[0] or (top.row[2:] and top.has(_LIST))), "header"),  # ,0,1
    (lambda top: top.numbers > top.names, "data"),  # left,right,3.5
    (lambda top: top.contrast, "header"),  # animal,food,score
    (lambda top: top.names > 1 and (top.usual or sum(top.like_data) < 2), "header"),  # animal,legs,mass
    (lambda top: top.names and 0 < len(top.usual) >= len(top.named) - 1, "header"),  # word,legs
    (lambda top: top.has(_LIST) and top.plain_list and any(top.like_data), "likely data"),  # word, in a .txt
    (lambda top: top.has(_LIST) and len(top.named) == 1, "likely header"),  # word, in a .csv
    (lambda top: top.has("trial_type|condition") and len(top.row) == 1 and not top.plain_list, "likely header"),
    (lambda top: len(top.row) == 1, "data"),  # dog
    (lambda top: _named(top.named, _WORDS + _TEXTS, 2), "header"),  # prime,target
    (lambda top: top.all_usual and (top.wide or not all(top.like_data)), "header"),  # first word,second word
    (lambda top: top.names_codes and top.usual, "likely header"),  # filename,noun
    (lambda top: top.has(_WORD) and (top.names or top.above_list), "likely header"),  # word,pet
    (lambda top: len(top.usual) > 2 or (top.has("a|x") and top.has("b|y")), "likely header"),  # cue,list,type,pet
    (lambda top: top.names > 1 or (top.names and len(set(top.like_data)) > 1), "ask"),  # dog,xyzzy,oops
    (lambda top: top.names and sum(top.like_data) > 1, "likely data"),  # dog,cat,oops
    (lambda top: top.names or (top.beside_index and not any(top.like_data)), "likely header"),  # Wort,Vergleich,Wert
    (lambda top: top.beside_index, "ask"),  # ,animal,food
    (lambda top: " " not in "".join(top.row) and any(each.kind == "sentences" for each in top.named), "ask"),  # Yes,No
    (lambda top: top.wide and any(re.fullmatch(_ASIDE, each.key) for each in top.usual), "ask"),  # group,animal,food
    (lambda top: top.all_usual or len(top.usual) > 1 or top.has(_WORD), "likely data"),  # left,right
    (lambda top: True, "data"),  # dog,cat
]


def find_header(rows: list[Row], source: str, hints: Hints, plain_text: bool) -> tuple[Row, int]:
    """The header among a file's first `rows` (empty if it has none), and the index of the first row of data."""
    used = [index for index, row in enumerate(rows) if any(row)]
    spaced = [index + 1 < len(rows) and not any(rows[index + 1]) for index in used]
    rows = [rows[index] for index in used]
    start, verdict = _start(rows, spaced, hints, plain_text)
    first = some(filter(None, rows[start]))
    has_header = verdict.endswith("header")
    if verdict == "ask":
        raise WordkinError(f"{source}: the row {first} could be the header or data; give --header or --no-header")
    if verdict.startswith("likely"):
        warn(f"{source}: took {first} as " + ("the header" if has_header else "data, not as a header"))
    second, third = rows[start + 1 : start + 3] if has_header and rows[start + 2 :] else ([], [])
    units = {is_number(below) and not is_number(cell) for cell, below in zip(second, third, strict=False) if cell}
    has_units = units == {True} and second[0][:1] in "([" and "is_header" not in hints
    if skipped := rows[:start] + rows[start + 1 : start + 1 + has_units]:
        warn(f"{source}: skipped {some((' '.join(filter(None, row)) for row in skipped), 2)} above the data")
    return (rows[start], used[start + has_units] + 1) if has_header else ([], used[start])


def _start(rows: list[Row], spaced: list[bool], hints: Hints, plain_text: bool) -> tuple[int, Verdict]:
    """The first row below any titles, and what it is. `spaced` says which rows have a blank one below."""
    cells = [list(filter(None, row)) for row in rows]
    width = median_high(map(len, cells))
    top = range(min(len(rows), MOST_TITLE_ROWS))
    remark = [bool(re.fullmatch(r"(#+( |$)|//).*|(\S+ ?){1,3}:", cells[n][0][:40])) and rows[n][0] != "#" for n in top]
    alone = [len(cells[n]) == 1 < width for n in top]
    recurs = [sum(not {*cells[n]}.isdisjoint(row) for row in cells) > 1 for n in top]
    if width == 1 and spaced[0] and sum(spaced) == 1 and len(rows) > 2:  # a list
        alone[0] = " " in cells[0][0] or bool(re.fullmatch(_LIST, column_key(cells[1][0])))

    def judged(n: int) -> Verdict:
        evidence = _Top(rows[n], rows[n + 1 :], hints, plain_text)
        return next(verdict for fits, verdict in _HEADER_RULES if fits(evidence))

    def is_title(n: int) -> bool:
        in_use = hints["is_word"](cells[n][0]) or recurs[n]
        among_sentences = Column(0, "", [row[0] for row in cells[n + 1 :]], hints["is_word"]).kind == "sentences"
        return remark[n] or (alone[n] and (spaced[n] or " " in cells[n][0]) and not (in_use or among_sentences))

    def could_be_data(n: int, header: int) -> bool:
        unlike_words = "word1" in map(column_key, rows[header]) and sum(map(hints["is_word"], cells[n])) < 2
        return not unlike_words and (recurs[n] or not spaced[header - 1])

    titles = next((n for n in top if not is_title(n)), 0)
    if hints.get("header") is False:
        return titles, "data"
    for n in top:
        above = (m for m in range(n) if len(cells[m]) >= len(cells[n]) and not remark[m])
        if _names_itself(rows[n], rows[:n] + rows[n + 1 :], hints) and not any(could_be_data(m, n) for m in above):
            return n, "header"
    names_second = rows[2:] and all(map(_is_usual, rows[1])) and any(map(is_number, rows[2]))
    if names_second and judged(1) == "header" and (len(cells[0]) < len(cells[1]) or judged(0) == "header"):
        return 1, "header"  # below names for groups of columns
    # Any lone cell may be a title if a header follows it. A header may be written as a comment, or beside an index.
    full = next((n for n in top if not (remark[n] or alone[n])), 0)
    if full and 1 + sum(map(bool, rows[full - 1][1:])) >= width > 1 and judged(full - 1).endswith("header"):
        return full - 1, "header"
    verdict = "header" if hints.get("header") else judged(full)
    return (titles if verdict.endswith("data") else full), verdict


# Where no names settle the columns, each rule in turn sets aside those that fail it, provided that enough pass.
# `few` is a third of the variety that the columns to score can have: a study's conditions stay below it.
_COLUMN_RULES: list[tuple[str, Callable[[Column, float], object]]] = [
    ("words texts", lambda each, _: each.kind not in ("tags", "codes") and 2 * len(each.cells) > len(each.sample)),
    ("words texts", lambda each, _: not re.fullmatch(_ASIDE, each.key)),
    ("texts", lambda each, _: each.share(lambda cell: " " in cell) > 0.5),
    ("texts", lambda each, _: each.kind == "sentences"),
    ("words", lambda each, _: each.share(re.compile(r"n\d{8}").fullmatch) > 0.5),  # ImageNet's ids beat its labels
    ("words", lambda each, _: each.kind != "sentences"),
    ("words", lambda each, few: each.kind == "words" and each.variety > few),
    ("words texts", lambda each, few: each.variety > few),
    ("words", lambda each, _: re.fullmatch(_LIST, each.key)),
]


def choose_columns(columns: list[Column], count: int, source: str, flag: str | None, unit: str) -> list[int]:
    """The `count` columns of words or texts (the `unit`): by names that we know, else by what they hold."""
    found = [each for each in columns if each.kind != "numbers" and (each.cells or not each.sample)]
    if found[count:] and not found[-1].name and columns[-2].kind == "numbers" and found[-1].share(str.isupper) == 1:
        found.pop()  # a relation after the rating, as in SimVerb
    whole = [each for each in columns if each.kind != "numbers" or not decimal_mark(each.cells)]  # 7 is a word too
    own = _TEXTS if unit == "text" else _WORDS
    chosen = _named(found, own + _EITHER, count) or (_named(whole, own, count) if count > 1 else [])
    only_choice = len(columns) == count and not (found and found[0].name)
    chosen = chosen or (whole if only_choice else _by_content(found, count, unit))
    if len(chosen) < count:
        first = some((each.sample or [each.name])[0] for each in columns)
        wanted = ["a column", "two columns", "three columns"][count - 1]
        raise WordkinError(f"{source} needs {wanted} of {unit}s; its first row is {first}")
    if len(chosen) > count:
        remedy = f"choose with {flag}" if flag else f"name the right one {unit!r}"
        raise WordkinError(f"{source}: the {unit}s could be in any of {', '.join(map(str, chosen[:8]))}; {remedy}")
    others = any(each.kind != "tags" for each in found if each not in chosen)
    if others and not all(re.fullmatch(rf"({unit}|sentence)\d?", each.key) for each in chosen):
        warn(f"{source}: using {' and '.join(map(str, chosen))} as the {unit}s")
    return [each.index for each in chosen]


def _by_content(columns: list[Column], count: int, unit: str) -> list[Column]:
    found = columns
    for units, passes in _COLUMN_RULES:
        few = min([75, *sorted(each.variety for each in found)[-count:]]) / 3
        if unit in units and len(passed := [each for each in found if passes(each, few)]) >= count:
            found = passed
    # The shape of a name is the weakest evidence, and counts only if the other columns make no rival set.
    found = _named(found, _WORDS + _TEXTS, count) or (_shaped(found, count) if len(found) < 2 * count else []) or found
    doubtful = unit == "word" and any(each.kind != "words" for each in found)
    return [each for each in columns if each in found or (doubtful and each.kind == "words")]
