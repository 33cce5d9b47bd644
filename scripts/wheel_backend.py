"""Hatchling's build backend, except that a wheel also gets the tables of the built-in lexicon.

The wheel's own code builds them in an empty cache, by running `first_uses.py`.
"""

import base64
import hashlib
import os
import subprocess
import sys
import tempfile
import tomllib
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling import build as hatchling
from hatchling.build import *  # noqa: F403

READY = "wordkin/runtime/ready"
_PIECE = 1 << 20  # bytes
_SAMPLE = 1 << 15


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    """Building the tables takes all that wordkin itself does, which an editable install is spared."""
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    return hatchling.get_requires_for_build_wheel(config_settings) + project["dependencies"]


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        name = hatchling.build_wheel(scratch, config_settings, metadata_directory)
        with zipfile.ZipFile(Path(scratch, name)) as plain:
            tables = _built_tables(plain, Path(scratch))
            _write_wheel(Path(wheel_directory, name), plain, tables)
    return name


def _built_tables(wheel: zipfile.ZipFile, scratch: Path) -> list[Path]:
    wheel.extractall(scratch / "site")
    search_path = [str(scratch / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]  # pip isolates a build by it
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path), "WORDKIN_CACHE": str(scratch / "cache")}
    command = [sys.executable, "-X", "utf8", Path(__file__).with_name("first_uses.py")]
    subprocess.check_output(command, env=environment)
    # A second run does not open the tables that only served to build others.
    opened = subprocess.check_output(command, env=environment, encoding="utf-8").splitlines()
    return sorted(set(map(Path, opened)).intersection(scratch.glob("cache/*.arrays")))


def _write_wheel(path: Path, plain: zipfile.ZipFile, tables: list[Path]) -> None:
    [record] = (entry for entry in plain.infolist() if entry.filename.endswith(".dist-info/RECORD"))
    listing = plain.read(record)
    with zipfile.ZipFile(path, "w") as wheel:
        for table in tables:
            content = table.read_bytes()
            entry = zipfile.ZipInfo(f"{READY}/{table.name}", record.date_time)
            entry.external_attr = record.external_attr
            entry.compress_type = zipfile.ZIP_DEFLATED
            with wheel.open(entry, "w") as stream:
                stream._compressor = _Deflater()  # zipfile has no argument for it
                stream.write(content)
            sha256 = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            listing = f"{entry.filename},sha256={sha256},{len(content)}\n".encode() + listing
        for entry in plain.infolist():
            wheel.writestr(entry, listing if entry is record else plain.read(entry))


class _Deflater:
    """Deflates piece by piece, on all cores. Vectors have no repeats worth finding, and looking would cost 6 MB."""

    def compress(self, content: bytes) -> bytes:
        pieces = (content[start : start + _PIECE] for start in range(0, len(content), _PIECE))
        with ThreadPoolExecutor() as threads:
            return b"".join(threads.map(_deflated_the_better_way, pieces))

    def flush(self) -> bytes:
        return zlib.compress(b"", wbits=-zlib.MAX_WBITS)  # an empty last block


def _deflated_the_better_way(piece: bytes) -> bytes:
    def deflated(content: bytes, strategy: int) -> bytes:
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS, memLevel=9, strategy=strategy)
        return compressor.compress(content) + compressor.flush(zlib.Z_SYNC_FLUSH)

    strategies = zlib.Z_HUFFMAN_ONLY, zlib.Z_DEFAULT_STRATEGY
    return deflated(piece, min(strategies, key=lambda strategy: len(deflated(piece[:_SAMPLE], strategy))))
