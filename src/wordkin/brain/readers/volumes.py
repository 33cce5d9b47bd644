"""Recordings from NIfTI images: whose they are, and which word each volume shows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from wordkin.brain.readers import columns, nifti
from wordkin.brain.readers.paths import in_number_order, one_each, participant_names, pattern_of, stem_of
from wordkin.brain.recordings import Recordings
from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold_all
from wordkin.tables import Table

# SPM describes a beta as `spm_spm:beta (0001) - Sn(1) dog*bf(1)`: session 1's response to the condition dog.
_REGRESSOR = re.compile(r"Sn\((\d+)\) (.+)")
_RESPONSE = "*bf(1)"
_MODULATED = re.compile(r"\^\d+\*bf")
_NAME_THE_FILES = "Give the labels a column that names each row's file"


class _Labels(NamedTuple):
    words: list[str]
    presentations: list[str] | None
    categories: list[str] | None

    def rows(self, rows: list[int]) -> "_Labels":
        presentations, categories = (texts and [texts[row] for row in rows] for texts in self[1:])
        return _Labels([self.words[row] for row in rows], presentations, categories)


def is_spm_folder(folder: Path) -> bool:
    return (folder / "SPM.mat").is_file()


def spm_files(folder: Path, stem: str) -> list[Path]:
    return nifti.distinct(in_number_order(filter(nifti.is_nifti, folder.glob(f"{stem}.*"))))


def read_images(paths: list[Path], labels: list[Path], masks: list[Path], encoding: str | None) -> Iterator[Recordings]:
    """One `Recordings` for each participant."""
    groups = _by_participant(nifti.distinct(paths), max(len(labels), len(masks)))
    firsts = [files[0] for files in groups.values()]
    tables = one_each(labels, firsts, "label tables") if labels else [None] * len(groups)
    inside = one_each(masks, firsts, "masks") if masks else [None] * len(groups)
    for (name, files), table, mask in zip(groups.items(), tables, inside, strict=True):
        if mask is None and is_spm_folder(files[0].parent):
            mask = next(iter(spm_files(files[0].parent, "mask")), None)
        if len(files) > 1:
            files, found = _labelled_files(files, table, encoding)
        else:
            found = _labelled_volumes(files[0], table, encoding)
        grid = nifti.masked_grid(files[0], mask)
        trials = nifti.read_volumes(files, grid)
        recordings = Recordings.from_trials(name, found.words, trials, *found[1:]).with_grid(name, grid)
        yield replace(recordings, files=(*files, *filter(None, [table, mask])))


def _by_participant(paths: list[Path], tables: int) -> dict[str, list[Path]]:
    """A file of several volumes is a participant. Files of one volume are the trials of one, or of one a folder."""
    if any(nifti.volume_count(path) > 1 for path in paths):
        return {name: [path] for name, path in zip(participant_names(paths), paths, strict=True)}
    folders: dict[Path, list[Path]] = {}
    for path in paths:
        folders.setdefault(path.absolute().parent, []).append(path)
    if len(folders) == tables or all(map(is_spm_folder, folders)):
        return dict(zip(participant_names(list(folders)), folders.values(), strict=True))
    return {next(iter(folders)).resolve().name: paths}


def _read_labels(path: Path | None, encoding: str | None) -> tuple[Table, _Labels]:
    if path is None:
        raise WordkinError("NIfTI images need a table of labels, with the word of each volume (--labels)")
    table, word = columns.read_word_table(path, encoding)
    details = (columns.named_groups(table, kind) for kind in (columns.PRESENTATION, columns.CATEGORY))
    return table, _Labels(table.text(word), *details)


def _labelled_volumes(file: Path, labels: Path | None, encoding: str | None) -> _Labels:
    table, found = _read_labels(labels, encoding)
    if (volumes := nifti.volume_count(file)) != len(table):
        raise WordkinError(f"{file} has {volumes:,} images and {len(table):,} labels")
    return found.rows(_in_order(table))


def _in_order(table: Table) -> list[int]:
    return columns.numbered_order(table, columns.named_column(table, columns.VOLUME)).tolist()


def _labelled_files(files: list[Path], labels: Path | None, encoding: str | None) -> tuple[list[Path], _Labels]:
    """The files that show words, and their labels in the same order."""
    regressors = {file: _REGRESSOR.search(nifti.description(file)) for file in files}
    nuisance = {file for file, found in regressors.items() if found and not _is_response(found[2])}
    if labels is None and all(regressors.values()):
        described = {file: found for file, found in regressors.items() if found and file not in nuisance}
        words = [found[2].removesuffix(_RESPONSE) for found in described.values()]
        chosen, found = list(described), _Labels(words, [found[1] for found in described.values()], None)
    else:
        table, found = _read_labels(labels, encoding)
        chosen = _named_files(table, files)
        if not chosen:
            counted = files if len(files) == len(table) else [file for file in files if file not in nuisance]
            chosen, found = _in_position(counted, table), found.rows(_in_order(table))
        if is_spm_folder(files[0].parent):
            named = zip(chosen, found.words, strict=True)
            nuisance |= {file for file, word in named if not regressors[file] and word.lower().endswith("constant")}
        rows = [row for row, file in enumerate(chosen) if file not in nuisance and found.words[row]]
        chosen, found = [chosen[row] for row in rows], found.rows(rows)
    if not chosen:
        raise WordkinError(f"none of {some(files)} is the response to a word")
    if unused := in_number_order({*files} - {*chosen}):
        warn(f"left out {some(file.name for file in unused)}, as not the response to a word")
    return chosen, found


def _is_response(regressor: str) -> bool:
    return regressor.endswith(_RESPONSE) and not _MODULATED.search(regressor)


def _named_files(table: Table, files: list[Path]) -> list[Path]:
    """Each row's file, if a column names them: by path, by name, or by a beta's number."""
    known: dict[str, list[Path]] = {}
    for stem, file in zip(fold_all([stem_of(file) for file in files]), files, strict=True):
        known.setdefault(stem, []).append(file)
    for column in range(len(table.names)):
        cells = table.text(column)
        if column == columns.named_column(table, columns.BETA) and table.is_numeric(column):
            cells = [f"beta_{cell.zfill(4)}" for cell in cells]
        paths = [PureWindowsPath(cell) for cell in cells]
        stems = fold_all([stem_of(path) if nifti.is_nifti(path.name) else path.name for path in paths])
        if any(map(nifti.is_nifti, cells)) or (known.keys() >= {*stems} and len({*paths}) == len(paths)):
            found = [_closest(path, known.get(stem, []), table) for path, stem in zip(paths, stems, strict=True)]
            if len({*found}) < len(found):
                raise WordkinError(f"{table.source}: {table.names[column]!r} names a file twice")
            return found
    return []


def _closest(named: PureWindowsPath, alike: list[Path], table: Table) -> Path:
    """Files of one name are told apart by their folders."""
    if len(alike) > 1:
        alike = [file for file in alike if file.absolute().parent.name == named.parent.name]
    if len(alike) != 1:
        raise WordkinError(f"{table.source} names {named.as_posix()!r}, which is not one of the images given")
    return alike[0]


def _in_position(files: list[Path], table: Table) -> list[Path]:
    """The order that labels without file names must follow."""
    if len(files) != len(table):
        raise WordkinError(f"there are {len(files):,} images and {len(table):,} labels. {_NAME_THE_FILES}")
    ordered = in_number_order(files)
    texts = list(map(str, files))
    shell_orders = sorted(texts), sorted(texts, key=lambda text: re.sub(r"[\W_]", "", text).casefold())
    if files != ordered and texts in shell_orders:
        warn(f"took the images in the order of their numbers, not as a shell lists them: {some(ordered, 3)}")
        return ordered
    if files != ordered and len({*map(pattern_of, texts)}) == 1:
        raise WordkinError(
            f"the labels could follow the images as given ({some(files, 3)}) or by their numbers. {_NAME_THE_FILES}"
        )
    return files
