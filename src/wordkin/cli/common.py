"""The flags that commands share, and how they print."""

import argparse
import codecs
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from wordkin.errors import warn
from wordkin.types import MeasureName

if TYPE_CHECKING:
    from wordkin.scoring import Lexicon


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


class _Once(argparse.Action):
    """For a flag that users may expect to repeat: argparse would keep the last value without a word."""

    def __call__(self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, flag: Any = None) -> None:
        if getattr(args, self.dest) not in (self.default, value):
            warn(f"this command takes only one {flag}; using the last")
        setattr(args, self.dest, value)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.lower().split(",")]


def _languages(text: str) -> str | tuple[str, ...]:
    names = tuple(name.strip() for name in text.split(","))
    return names[0] if len(names) == 1 else names


def _encoding(name: str) -> str:
    try:
        "a".encode(name)  # unlike a look-up, this refuses codecs that are not for text
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


# The scoring keywords of the Python interface, which checks their values. None stands for the default.
_OPTIONS: dict[str, dict[str, Any]] = {
    "pos": {"action": "append", "help": "limit plain words to these parts of speech: some of n v a r, such as nv"},
    "senses": {"metavar": "RULE", "help": "how sense scores become a word score: max, min, mean, first or weighted"},
    "exact": {"action": "store_true", "default": None, "help": "leave out the senses of a word's base forms"},
    "ic": {"help": "information content: seco, sanchez, semcor or a WordNet::Similarity count file"},
    "convention": {"metavar": "TOOL", "help": "give another tool's numbers: perl or nltk"},
    "stopwords": {"metavar": "FILE", "help": "the stop list of the gloss measures"},
    "depth_factor": {"type": float, "metavar": "X", "help": "the hybrid measure's depth factor"},
    "max_depth": {"type": float, "metavar": "N", "help": "the hybrid measure's maximum depth"},
    "threads": {"type": positive, "metavar": "N", "help": "use at most this many threads"},
    "lang": {
        "action": _Once,
        "type": _languages,
        "help": "the language of plain words (spa), or one for each side (eng,spa)",
    },
}


def add_measure(parser: argparse.ArgumentParser, *, many: bool = False) -> None:
    """Add `-m`: `args.measure`, or with `many` the list `args.measures`. Either is None if not given."""
    text = "see 'wordkin measures'"
    if many:
        parser.add_argument(
            "-m",
            "--measure",
            dest="measures",
            action="extend",
            type=_names,
            metavar="M",
            help=f"a measure; may repeat ({text})",
        )
    else:
        parser.add_argument("-m", "--measure", action=_Once, type=str.lower, metavar="M", help=f"the measure ({text})")


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add every scoring option but the measure, and `--lexicon`, `--encoding` and `--json`."""
    group = parser.add_argument_group("scoring options")
    for name, settings in _OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", **settings)
    add_lexicon(parser)
    add_encoding(parser)
    add_json(parser)


def add_lexicon(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lexicon",
        action="append",
        metavar="PATH",
        help="a wordnet or taxonomy in place of WordNet 3.0; repeat it to add .tab files of other languages",
    )
    parser.add_argument(
        "--add", action=_Once, metavar="TABLE", help="your own words, with the columns word, and synonym or parent"
    )
    parser.add_argument(
        "--embedding",
        action=_Once,
        metavar="MODEL",
        help="also listen to this: a model on the Hugging Face hub or its folder, or a file of word vectors",
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, help="of text files that are not in UTF-8, UTF-16 or Windows-1252"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with null for an undefined score")


def options(args: argparse.Namespace) -> dict[str, Any]:
    """The scoring keywords that were given as flags, without the measure."""
    return {name: value for name in _OPTIONS if (value := getattr(args, name)) is not None}


def open_lexicon(args: argparse.Namespace) -> "Lexicon":
    from wordkin.scoring import load

    return load(*args.lexicon or (), add=args.add, embedding=args.embedding, encoding=getattr(args, "encoding", None))


def chosen_measures(args: argparse.Namespace, lexicon: "Lexicon") -> list[MeasureName]:
    """The distinct measures of a repeated `-m`, or else the lexicon's default."""
    return list(dict.fromkeys(args.measures or [lexicon.default_measure]))


def print_json(value: object) -> None:
    """Print dictionaries, sequences and NumPy values as strict JSON: NaN becomes null."""
    print(json.dumps(_plain(value), indent=2, ensure_ascii=False))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_explanation(explanation: Any, *, as_json: bool) -> None:
    if as_json:
        print_json(explanation.to_dict())
    else:
        print(explanation)


def print_table(rows: Iterable[Sequence[object]], header: Sequence[str] | None = None, *, digits: int = 4) -> None:
    """Print aligned columns: text to the left, numbers to the right, floats with `digits` decimals, None as blank."""
    body = list(rows)
    lines = [[_shown(cell, digits) for cell in row] for row in ([header, *body] if header else body)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [any(isinstance(row[index], Real) for row in body) for index in range(len(widths))]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print("  ".join(cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells).rstrip())


def _shown(cell: Any, digits: int) -> str:
    cell = cell.item() if hasattr(cell, "item") else cell
    if isinstance(cell, float):
        return "NaN" if math.isnan(cell) else f"{cell:.{digits}f}"
    return "" if cell is None else str(cell)
