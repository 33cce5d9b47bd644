"""Which region each voxel lies in, from a table or an atlas."""

from pathlib import Path

import numpy as np

from wordkin.brain.participant import Participant
from wordkin.brain.readers import columns, nifti
from wordkin.brain.readers.binary import read_arrays, texts_of
from wordkin.brain.recordings import Recordings, with_details
from wordkin.errors import WordkinError, some, warn
from wordkin.tables import Table
from wordkin.tables.numbers import MISSING, parse_number

_REGION = ("region", "roi", "area", "parcel", "network", "regionname", "name", "label")
_VOXEL = ("voxel", "voxelid", "voxelindex", "column", "index")
_NUMBER = ("index", "id", "value", "number", "label")
_NO_REGION = MISSING | {"0", "not_labelled"}


def with_regions(recordings: Recordings, paths: list[Path], names: Path | None, encoding: str | None) -> Recordings:
    """`paths` holds one file for each participant. `names` is a table of an atlas's numbers and their names."""
    named = _read_names(names, encoding) if names else {}
    tables = {path: columns.read_rows(path, encoding, header=True) for path in {*paths} if not columns.is_binary(path)}
    known: set[str] = set()
    for person, path in zip(list(recordings.participants.values()), paths, strict=True):
        if path in tables:
            found = _from_table(tables[path], person, several=len(recordings.participants) > 1 == len(tables))
        else:
            found = _from_atlas(path, person) if nifti.is_nifti(path) else _from_coordinates(path, person)
        regions = np.array([named.get(each, "" if each.lower() in _NO_REGION else each) for each in found])
        recordings = with_details(recordings, person.name, regions=regions)
        known.update(regions.tolist())
    if not recordings.regions:
        raise WordkinError(f"{some(dict.fromkeys(paths))} puts no three usable voxels in one region")
    if small := sorted(known - {"", *recordings.regions}):
        warn(f"left out the region {some(small)}, in which nobody has three usable voxels")
    return recordings


def _read_names(path: Path, encoding: str | None) -> dict[str, str]:
    table = columns.read_rows(path, encoding)
    number = columns.named_column(table, _NUMBER)
    if number is None or not table.is_numeric(number):
        number = next(filter(table.is_numeric, range(len(table.names))), None)
    name = columns.named_column(table, _REGION, numeric=False)
    if number is None:
        raise WordkinError(f"{table.source} needs a column of the atlas's numbers, and one of their names")
    pairs = zip(table.text(number), table.text(columns.word_column(table) if name is None else name), strict=True)
    return {str(_whole(key)): text for key, text in pairs if _whole(key)}


def _from_table(table: Table, person: Participant, several: bool) -> list[str]:
    regions = columns.named_groups(table, _REGION)
    if regions is None:
        raise WordkinError(f"{table.source} needs a column named 'region'")
    owners = columns.named_groups(table, columns.PARTICIPANT)
    rows = [row for row in range(len(table)) if owners is None or owners[row].casefold() == person.name.casefold()]
    if not rows:
        warn(f"{table.source} has no regions for {person.name}")
    elif several and owners is None:
        warn(f"{table.source} has no column 'participant': took a voxel's number for the same place in everyone")
    found = [""] * len(person.usable)
    for row, voxel in zip(rows, _voxels(table, rows, person), strict=True):
        if found[voxel] not in ("", regions[row]):
            raise WordkinError(f"{table.source} puts a voxel in two regions, {some([found[voxel], regions[row]])}")
        found[voxel] = regions[row]
    return found


def _voxels(table: Table, rows: list[int], person: Participant) -> list[int]:
    """The voxel of each row: by its column's name, by its number, or else by the row's place."""
    size = len(person.usable)
    column = columns.named_column(table, _VOXEL)
    listed = None if column is None else table.text(column)
    if listed is None and len(rows) not in (0, size):
        raise WordkinError(
            f"{table.source} needs a column 'voxel', or a row for each of {person.name}'s {size:,} voxels"
        )
    if listed is None or not rows:
        return list(range(len(rows)))
    cells = [listed[row] for row in rows]
    by_name = {name: column for column, name in enumerate(person.columns or [])}
    if by_name.keys() >= {*cells}:
        return [by_name[cell] for cell in cells]
    numbers = [size + 1 if (number := _whole(cell)) is None else number for cell in cells]
    first = int(min(numbers) > 0 and max(numbers) == size)
    if strange := [cell for cell, number in zip(cells, numbers, strict=True) if number - first >= size]:
        raise WordkinError(f"{table.source}: {some(strange)} is none of the {size:,} voxels of {person.name}")
    if min(numbers) > 0:
        warn(f"{table.source}: counted the voxels from {first}")
    return [number - first for number in numbers]


def _whole(cell: str) -> int | None:
    number = parse_number(cell, ".")
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


def _from_atlas(path: Path, person: Participant) -> list[str]:
    if person.grid is None:
        raise WordkinError(
            f"{person.name} has no voxel coordinates to find in {path}: give them, or a table of regions"
        )
    numbers = nifti.values_at(path, person.grid.millimetres())
    if abs(numbers - np.rint(numbers)).max() > 1e-3:
        raise WordkinError(f"the atlas {path} must hold a whole number for each region, not probabilities")
    return list(map(str, np.rint(numbers).astype(int).tolist()))


def _from_coordinates(path: Path, person: Participant) -> list[str]:
    """`P1_aal` or `P1_region` names a region for each of P1's voxels, or for each row of `P1_colToCoord`."""
    arrays = read_arrays(path)
    key = next((key for suffix in ("region", "aal") if (key := f"{person.name}_{suffix}") in arrays), None)
    if key is None:
        raise WordkinError(f"{path} has no array {person.name}_region or {person.name}_aal")
    regions = texts_of(arrays[key])
    places = arrays.get(f"{person.name}_colToCoord")
    if len(regions) == len(person.usable):
        return regions
    if person.grid is None or places is None or places.shape != (len(regions), 3):
        raise WordkinError(
            f"{path} has {len(regions):,} regions for {person.name}'s {len(person.usable):,} voxels: "
            "give their coordinates"
        )
    by_place = dict(zip(map(tuple, (places.astype(int) - 1).tolist()), regions, strict=True))
    return [by_place.get(tuple(place), "") for place in person.grid.indices.tolist()]
