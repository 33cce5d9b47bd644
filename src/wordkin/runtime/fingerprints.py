"""Digests that name what is in the cache, so that nothing built by other code is ever used."""

import hashlib
import os
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordkin.version import __version__

_IMPORT = re.compile(rb"from wordkin(?:\.| import )(\w+)")


def digest(*parts: object) -> str:
    """Stands for the `repr` of the parts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def code_digest(module: str) -> str:
    """Stands for all the code that a module can run: that of its layer, and of the layers below it."""
    return _layer_digest(module.removeprefix("wordkin.").partition(".")[0])


@cache
def _layer_digest(layer: str) -> str:
    layers = [layer]
    for each in layers:  # which grows as it is read
        layers += sorted(_read_layer(each).imports.difference(layers))
    return digest(__version__, [_read_layer(each).sha256 for each in layers])


class _Layer(NamedTuple):
    sha256: bytes
    imports: set[str]


@cache
def _read_layer(layer: str) -> _Layer:
    code = b"".join(_CODE.get(layer, ()))
    return _Layer(hashlib.sha256(code).digest(), {name.decode() for name in _IMPORT.findall(code)})


def _read_code() -> dict[str, list[bytes]]:
    """The source files of each layer: each package or module directly inside wordkin."""
    package = str(Path(__file__).parents[1])
    code = defaultdict(list)
    for folder, subfolders, names in os.walk(package):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        subpackage = folder[len(package) + 1 :].partition(os.sep)[0]
        for name in sorted(names):
            if name.endswith(".py") and not name.startswith("."):
                with open(f"{folder}{os.sep}{name}", "rb", buffering=0) as file:  # noqa: PTH123 (Path is slower)
                    code[subpackage or name.removesuffix(".py")].append(file.read())
    return code


# Read at import, because a file that is edited later is not the code that is running.
_CODE = _read_code()
