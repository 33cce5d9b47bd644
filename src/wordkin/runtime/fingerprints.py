"""Digests that name what is in the cache, so that nothing built by other code is ever used.

A *layer* is a package or module directly inside wordkin.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordkin.version import __version__

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"from wordkin(?:\.| import )(\w+)")


def digest(*parts: object) -> str:
    """Stands for the `repr` of the parts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def code_digest(module: str) -> str:
    """Stands for all the code that a module can run: that of its layer, and of the layers below it.

    Files are read once. A package that caches asks as it is imported, since a later edit is not the running code.
    """
    layers = [module.removeprefix("wordkin.").partition(".")[0]]
    for layer in layers:  # which grows as it is read
        layers += sorted(_read_layer(layer).imports.difference(layers))
    return digest(__version__, [_read_layer(layer).sha256 for layer in layers])


class _Layer(NamedTuple):
    sha256: bytes
    imports: set[str]


@cache
def _read_layer(layer: str) -> _Layer:
    code = b"".join(path.read_bytes() for path in _source_files(layer))
    return _Layer(hashlib.sha256(code).digest(), {name.decode() for name in _IMPORT.findall(code)})


def _source_files(layer: str) -> Iterator[Path]:
    if (module := PACKAGE / f"{layer}.py").is_file():
        yield module
    for folder, subfolders, names in os.walk(PACKAGE / layer):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(".py") and not name.startswith("."))
