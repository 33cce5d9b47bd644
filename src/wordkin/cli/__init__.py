"""The `wordkin` command: choose a subcommand, run it, and turn whatever goes wrong into a line or two.

A subcommand is a module with `configure(parser)`, which adds its arguments and calls `parser.set_defaults(run=...)`.
`run` takes the parsed arguments and returns an exit status, or None for success.
"""

import argparse
import importlib
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn

from wordkin.cli.guard import inputs_protected
from wordkin.errors import WordkinError, WordkinWarning
from wordkin.runtime.jit import only_job
from wordkin.version import __version__

# name -> (summary, its module in this package or its own subcommands). Only the chosen module is imported.
Commands = Mapping[str, tuple[str, "str | Commands"]]
COMMANDS: Commands = {
    "sim": ("score two words or senses", "sim"),
    "pairs": ("score every row of a table of pairs", "pairs"),
    "matrix": ("score every word of a list against every other", "matrix"),
    "nearest": ("list the words closest to a word", "nearest"),
    "explain": ("show why two words get their score", "explain"),
    "text": ("score two phrases or sentences, or a table of them", "text"),
    "match": ("give each item of a table the label that fits it best", "match"),
    "disambiguate": ("choose the sense of each word in a text or list", "disambiguate"),
    "vectors": ("export the vectors of words or senses", "vectors"),
    "senses": ("list the senses of a word", "senses"),
    "measures": ("list the measures", "measures"),
    "count": ("count information content from a corpus", "count"),
    "evaluate": ("compare measures with people's ratings", "evaluate"),
    "brain": ("predict and decode brain activity from word features", "brain"),
    "reproduce": (
        "rerun the experiments of a paper",
        {
            "gloss-overlap": ("the depth-weighted hybrid measure against people's ratings", "reproduce_gloss_overlap"),
            "brain": ("WordNet features as predictors of fMRI activity", "reproduce_brain"),
        },
    ),
    "cache": ("show, prune or clear the cache folder", "cache"),
}

FAILED = 1
MISUSED = 2
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143  # 128 + the signal's number, as shells report them


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(MISUSED, f"wordkin: error: {message}\nSee '{self.prog} --help'.\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line `argv` (by default the process's own) and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        with _warnings_as_notices(), _orderly_termination(), only_job():
            status = _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
            return status
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        print("wordkin: interrupted", file=sys.stderr)
        return INTERRUPTED
    except (WordkinError, OSError, MemoryError) as error:
        print(f"wordkin: error: {_cause(error)}", file=sys.stderr)
        return FAILED


def _run(argv: list[str]) -> int:
    parser = _Parser(prog="wordkin", description="How close two words are in meaning, from WordNet.")
    parser.add_argument("--version", action="version", version=f"wordkin {__version__}")
    _add_commands(parser, COMMANDS, argv)
    try:
        args = parser.parse_args(argv or ["--help"], argparse.Namespace(argv=argv))
        with inputs_protected(args):
            return args.run(args) or 0
    except SystemExit as stop:  # how argparse ends after --help or a usage mistake
        if not isinstance(stop.code, int):
            raise
        return stop.code


def _add_commands(parser: argparse.ArgumentParser, commands: Commands, argv: list[str]) -> None:
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (summary, source) in commands.items():
        command = choices.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if argv[:1] != [name]:
            continue
        if isinstance(source, str):
            importlib.import_module(f"{__name__}.{source}").configure(command)
        else:
            _add_commands(command, source, argv[1:])


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError) and not isinstance(error, WordkinError):
        return f"out of memory. {error}".strip()
    return str(error)


@contextmanager
def _warnings_as_notices() -> Iterator[None]:
    shown: set[str] = set()

    def show(message: Warning | str, *where: object, **more: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            print(f"wordkin: note: {message}", file=sys.stderr)

    with warnings.catch_warnings(action="always", category=WordkinWarning):
        warnings.showwarning = show
        yield


@contextmanager
def _orderly_termination() -> Iterator[None]:
    """Make `kill` unwind the stack as Ctrl-C does, so that a half-written output is removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
