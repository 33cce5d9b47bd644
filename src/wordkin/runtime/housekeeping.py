"""Names the files in the cache folder, tells them from anyone else's, and prunes those that nobody uses.

Several installations may share a folder, so each keeps a *claim* there: a small file that lists the digests of its
code. An upgrade replaces the claim, and prunes whatever no claim covers any longer.
"""

import os
import platform
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordkin.runtime.fingerprints import PACKAGE, code_digest, digest

TABLE, KERNEL, CLAIM, ENCODING = "arrays", "kernel", "claim", "encoding"

_CODE_DIGITS = 8
_DAY = 86_400
_CLAIM_LASTS = 30 * _DAY  # from the installation's last run
# The first release put no code in its names, and kept its kernels in a folder.
_NAME = re.compile(
    rf"(?:\.part-[0-9a-f]{{8}}-)?(?P<name>[a-z0-9-]+?)(?:-(?P<code>[0-9a-f]{{{_CODE_DIGITS}}}))?-[0-9a-f]{{24}}"
    rf"\.(?P<kind>{TABLE}|{KERNEL}|{CLAIM}|lock)"
)
_IN_SUBFOLDERS = {
    "kernels": (KERNEL, re.compile(r"[0-9a-f]{24}(\.nbi|\.\d+\.nbc)")),
    "encodings": (ENCODING, re.compile(r"[0-9a-f]{24}\.sqlite(-wal|-shm|-journal)?")),  # by embedding models
}


class Entry(NamedTuple):
    """One of wordkin's files."""

    path: Path
    name: str
    kind: str
    code: str | None
    size: int
    changed: float


def file_name(name: str, module: str, key: object, kind: str) -> str:
    """For what the code of a module makes from `key`."""
    code = code_digest(module)
    return f"{name}-{code[:_CODE_DIGITS]}-{digest(code, name, key)}.{kind}"


def entries(folder: Path) -> list[Entry]:
    """Downloads are not among them, since they may have been put there by hand."""
    named = [
        (path, match["name"], match["kind"], match["code"])
        for path in folder.glob("*")
        if (match := _NAME.fullmatch(path.name))
    ]
    for subfolder, (kind, pattern) in _IN_SUBFOLDERS.items():
        named += [(path, kind, kind, None) for path in folder.glob(f"{subfolder}/*") if pattern.fullmatch(path.name)]
    found = []
    for path, name, kind, code in named:
        with suppress(FileNotFoundError):  # another process may be pruning too
            status = path.lstat()
            if path.is_file() and not (kind == "lock" and status.st_size):
                found.append(Entry(path, name, kind, code, status.st_size, status.st_mtime))
    return found


@cache
def own_codes() -> frozenset[str]:
    return frozenset(code_digest(path.stem)[:_CODE_DIGITS] for path in PACKAGE.iterdir() if path.stem.isalpha())


def unclaimed(folder: Path) -> list[Entry]:
    """What neither this installation nor any other that ran lately can use, and the claims that have lapsed."""
    found = entries(folder)
    claims = [each for each in found if each.kind == CLAIM and time.time() - each.changed < _CLAIM_LASTS]
    codes = own_codes().union(*(_claimed(claim.path) for claim in claims if claim.path != _own_claim(folder)))
    return [each for each in found if each.code not in codes and each.kind != ENCODING and each not in claims]


def remove(unwanted: Iterable[Entry]) -> None:
    for entry in unwanted:
        entry.path.unlink(missing_ok=True)


@cache
def visit(folder: Path) -> None:
    """Before reading. Once only, or a program that outlives an upgrade would prune what the new version builds."""
    claim = _own_claim(folder)
    with suppress(OSError):
        if _claimed(claim) != own_codes():
            if entries(folder):  # a folder that holds nothing of wordkin's is left as it is
                _stake_claim(folder)
        elif time.time() - claim.stat().st_mtime > _DAY:
            os.utime(claim)


def prepare(folder: Path) -> None:
    """Before writing."""
    folder.mkdir(parents=True, exist_ok=True)
    visit(folder)
    if not _own_claim(folder).exists():
        _stake_claim(folder)


def _stake_claim(folder: Path) -> None:
    for entry in unclaimed(folder):  # first, since the disk may be full
        with suppress(OSError):  # Windows keeps a file that some process has mapped
            remove([entry])
    _own_claim(folder).write_text(" ".join(sorted(own_codes())), "ascii")


def _own_claim(folder: Path) -> Path:
    return folder / f"installation-{digest(platform.node(), str(PACKAGE))}.{CLAIM}"


def _claimed(claim: Path) -> set[str]:
    try:
        return set(claim.read_text("latin-1").split())
    except OSError:
        return set()
