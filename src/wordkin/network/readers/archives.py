"""Finds a lexicon's files in a folder, an archive or a compressed file."""

import hashlib
import importlib
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from wordkin.errors import WordkinError, some
from wordkin.network.readers.wndb import OPTIONAL_FILES, REQUIRED_FILES
from wordkin.runtime.files import COMPRESSIONS

MAX_BYTES = 1_000_000_000
MAX_MEMBERS = 100_000

_SUFFIXES = (".xml", ".obo", ".csv", ".tsv", ".tab", ".xlsx", ".parquet", ".jsonl")
_SCRATCH_PREFIX = "wordkin-"
_BLOCK_BYTES = 1 << 20
# Besides their own errors, the standard library's readers raise these for a damaged archive, or for a password.
_DAMAGE = (EOFError, OSError, RuntimeError, ValueError)


def digest(path: Path) -> str:
    """Identifies the content of a file, or of the files that count in a folder."""
    files = _in_folder(path) if path.is_dir() else {path.name: path}
    _check_size(path, sum(file.stat().st_size for file in files.values()))
    whole = hashlib.sha256()
    for name, file in sorted(files.items()):
        with file.open("rb") as content:
            # The ending can decide how a file is read.
            whole.update(Path(name).suffix.lower().encode(errors="replace"))
            whole.update(hashlib.file_digest(content, "sha256").digest())
    return whole.hexdigest()[:32]


@contextmanager
def unpacked(path: Path) -> Iterator[dict[str, Path]]:
    """The files of a WordNet database by name, or else the lexicon's one file, uncompressed."""
    if path.is_dir():
        yield _in_folder(path)
        return
    import lzma
    import tarfile
    import tempfile
    import zipfile
    import zlib

    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX) as scratch:
        try:
            files = _Unpacker(path, Path(scratch)).files()
        except WordkinError:
            raise
        except (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, *_DAMAGE) as error:
            raise WordkinError(f"{path} cannot be unpacked: {str(error) or 'it is cut short'}") from None
        try:
            yield files
        except WordkinError as error:
            error.args = (without_scratch_folder(str(error), str(path)),)
            raise


def without_scratch_folder(message: str, archive: str) -> str:
    """A message about an unpacked file, with the archive's name in place of the temporary folder's."""
    import tempfile

    folder = re.escape(str(Path(tempfile.gettempdir(), _SCRATCH_PREFIX)))
    return re.sub(rf"{folder}\w+[/\\]files", lambda _: archive, message)


def _in_folder(folder: Path) -> dict[str, Path]:
    # A database may lie as deep as WordNet-3.0/dict/data.noun.
    above = next((above for above in ("", "*/", "*/*/") if any(folder.glob(f"{above}data.noun"))), "")
    names = [file.relative_to(folder).as_posix() for file in folder.glob(f"{above}*") if file.is_file()]
    return {name: folder / member for name, member in _chosen(folder, names).items()}


def _chosen(container: Path, members: Collection[str]) -> dict[str, str]:
    """For each file to read, its bare name and the member that holds it."""
    paths = {member: PurePosixPath(member.replace("\\", "/")) for member in members}
    paths = {member: path for member, path in paths.items() if not path.name.startswith(".")}
    found = [member for member, path in paths.items() if path.name in REQUIRED_FILES]
    if len(folders := {paths[member].parent for member in found}) == 1:
        wanted = {folder / name for folder in folders for name in (*REQUIRED_FILES, *OPTIONAL_FILES)}
        files = {path.name: member for member, path in paths.items() if path in wanted}
        if missing := [name for name in REQUIRED_FILES if name not in files]:
            raise WordkinError(f"the WordNet database in {container} lacks {some(missing, 8)}")
        return files
    found = sorted(map(str, folders)) or [member for member, path in paths.items() if path.suffix.lower() in _SUFFIXES]
    if not found:
        raise WordkinError(f"{container} holds no WordNet database (data.noun, ...), WN-LMF or OBO file, or table")
    if len(found) > 1:
        raise WordkinError(f"{container} holds several lexicons ({some(sorted(found))}); give the path of one")
    return {paths[found[0]].name: found[0]}


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise WordkinError(f"{path} holds more than {MAX_BYTES:,} bytes, which is the limit for a lexicon")


class _Unpacker:
    """Writes files under bare names only, and never as links, so that an archive cannot reach outside `scratch`."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.path = path
        self.scratch = scratch
        (scratch / "files").mkdir()

    def files(self) -> dict[str, Path]:
        import tarfile
        import zipfile

        with self.path.open("rb") as file:
            head = file.read(8)
        if head.startswith(b"PK\x03\x04") and self.path.suffix.lower() not in (".xlsx", ".xlsm"):
            with zipfile.ZipFile(self.path) as zipped:
                chosen = self._choose(
                    {each.filename: each.file_size for each in zipped.infolist() if not each.is_dir()}
                )
                return {name: self._copy(zipped.open(member), name) for name, member in chosen.items()}
        plain = self.path
        for magic, module in COMPRESSIONS.items():
            if head.startswith(magic):
                plain = self._copy(importlib.import_module(module).open(self.path), self.path.stem)
        with plain.open("rb") as file:
            if file.read(262)[257:] != b"ustar":
                return {plain.name: plain}
        with tarfile.open(plain if plain == self.path else plain.rename(self.scratch / "tar"), "r:") as tar:
            members = {}
            for count, each in enumerate(tar):
                self._check_count(count)
                if each.isfile():
                    members[each.name] = each
            chosen = self._choose({name: each.size for name, each in members.items()})
            return {name: self._copy(tar.extractfile(members[key]), name) for name, key in chosen.items()}  # type: ignore[arg-type]

    def _check_count(self, members: int) -> None:
        if members > MAX_MEMBERS:
            raise WordkinError(f"{self.path} holds more than {MAX_MEMBERS:,} files, which is the limit")

    def _choose(self, sizes: dict[str, int]) -> dict[str, str]:
        self._check_count(len(sizes))
        chosen = _chosen(self.path, sizes)
        _check_size(self.path, sum(sizes[member] for member in chosen.values()))
        return chosen

    def _copy(self, content: IO[bytes], name: str) -> Path:
        target = self.scratch / "files" / name
        with content, target.open("wb") as copy:
            while block := content.read(_BLOCK_BYTES):
                _check_size(self.path, copy.tell() + len(block))
                copy.write(block)
        return target
