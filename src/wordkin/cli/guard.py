"""Keeps every command from writing over a file that it reads."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from wordkin.errors import WordkinError

OUTPUT_FLAGS = ("output", "plot", "report", "by_voxel")

# The running command's outputs that already exist, by device and inode, so that links count too.
_at_risk: dict[tuple[int, int], str] = {}


@contextmanager
def inputs_protected(args: argparse.Namespace) -> Iterator[None]:
    """Refuse an output that another argument names, or that the command opens to read, as it may in a folder."""
    for output in filter(None, map(vars(args).get, OUTPUT_FLAGS)):
        if output != "-" and Path(output).is_file():
            _at_risk[_identity(output)] = output
    try:
        if _at_risk:
            _watch_opened_files()
            for name in _possible_inputs(args):  # a file whose content is in the cache may never be opened
                _check("/dev/stdin" if name == "-" else name)
        yield
    finally:
        _at_risk.clear()


def _possible_inputs(args: argparse.Namespace) -> Iterator[str]:
    for flag, given in vars(args).items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, str) and flag not in (*OUTPUT_FLAGS, "argv"):
                yield value
                yield from re.split("[,#]", value)  # a.csv,b.csv and ratings.csv#n


def _identity(path: Any) -> tuple[int, int]:
    found = Path(os.fsdecode(path)).stat()
    return found.st_dev, found.st_ino


def _check(path: Any) -> None:
    output = None
    with suppress(OSError, TypeError, ValueError):  # it names no file
        output = _at_risk.get(_identity(path))
    if output:
        raise WordkinError(f"{output} is also an input, and would be overwritten: choose another output")


@cache
def _watch_opened_files() -> None:
    """Python tells an audit hook of every file that is opened, whichever library opens it."""

    def hook(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and _at_risk and not details[2] & (os.O_WRONLY | os.O_RDWR):
            _check(details[0])

    sys.addaudithook(hook)
