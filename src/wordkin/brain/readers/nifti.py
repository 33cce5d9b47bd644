"""Reads and writes NIfTI images."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.brain.participant import Grid
from wordkin.brain.readers.binary import check_size, parsing
from wordkin.errors import WordkinError, require, warn
from wordkin.runtime.files import PathLike, replacing

SUFFIXES = (".nii", ".nii.gz", ".img", ".img.gz", ".hdr", ".hdr.gz")


def is_nifti(path: PathLike) -> bool:
    return str(path).lower().endswith(SUFFIXES)


def distinct(paths: Sequence[Path]) -> list[Path]:
    """An `.img` file and its `.hdr` are one image."""
    return list({re.sub(r"(?i)\.hdr(?=(\.gz)?$)", ".img", str(path)): path for path in paths}.values())


def _open(path: Path) -> Any:
    nibabel = require("nibabel", "brain")
    with parsing(path, "a NIfTI image"):
        image = nibabel.load(path, keep_file_open=True)  # or else each volume would unpack the file from its start
        if (
            image.ndim < 3
            or sum(size > 1 for size in image.shape[3:]) > 1
            or min(image.shape) < 1
            or image.get_data_dtype().kind not in "fiu"
        ):
            raise WordkinError(
                f"{path} must hold real numbers as one volume or a series of them; its shape is {image.shape}"
            )
        check_size(path, math.prod(image.shape) * image.get_data_dtype().itemsize)
        if not np.isfinite(image.affine).all() or np.linalg.matrix_rank(image.affine) < 4:
            raise WordkinError(f"{path} is damaged: its affine matrix does not place the voxels")
        return image


def volume_count(path: Path) -> int:
    return math.prod(_open(path).shape[3:])


def description(path: Path) -> str:
    return _open(path).header["descrip"].item().decode(errors="replace").strip()


def _lies_on(image: Any, shape: tuple[int, ...], affine: np.ndarray) -> bool:
    return image.shape[:3] == shape and np.allclose(image.affine, affine, atol=1e-3)


def masked_grid(path: Path, mask_path: Path | None) -> Grid:
    """The voxels of the image at `path` that lie in the mask, or all of them."""
    image = _open(path)
    shape = image.shape[:3]
    with parsing(path, "a NIfTI image"):
        image.dataobj[(-1,) * image.ndim]  # the file must hold as much as its header says
    everywhere = Grid(shape, image.affine, np.argwhere(np.ones(shape, bool)))
    if mask_path is None:
        return everywhere
    inside = values_at(mask_path, everywhere.millimetres()) != 0
    if not _lies_on(_open(mask_path), shape, image.affine):
        warn(f"resampled the mask {mask_path} to the grid of {path}")
    if not inside.any():
        raise WordkinError(f"the mask {mask_path} covers no voxel of {path}")
    return Grid(shape, image.affine, everywhere.indices[inside])


def read_volumes(paths: Sequence[Path], grid: Grid) -> np.ndarray:
    """Every volume of the files, in order, as volumes x the grid's voxels."""
    for path in paths:
        if not _lies_on(_open(path), grid.shape, grid.affine):
            raise WordkinError(f"{path} is not on the same grid as the other images")
    voxels = np.concatenate([_volumes(path, tuple(grid.indices.T)) for path in paths])
    return voxels if grid.placed.all() else np.where(grid.placed, voxels, np.nan)


def values_at(path: Path, millimetres: np.ndarray) -> np.ndarray:
    """A single volume's nearest value to each of some places, with 0 outside it."""
    if volume_count(path) > 1:
        raise WordkinError(f"{path} must be a single volume")
    volume = np.nan_to_num(_volumes(path, ...)[0])
    inverse = np.linalg.inv(_open(path).affine)
    indices = np.nan_to_num(np.rint(millimetres @ inverse[:3, :3].T + inverse[:3, 3]), nan=-1)
    inside = ((indices >= 0) & (indices < volume.shape)).all(axis=1)
    return np.where(inside, volume[tuple((indices * inside[:, None]).astype(int).T)], 0)


def _volumes(path: Path, voxels: Any) -> np.ndarray:
    image = _open(path)
    with parsing(path, "a NIfTI image"):
        parts = [(..., *index) for index in np.ndindex(image.shape[3:])]
        return np.array([np.array(image.dataobj[part][voxels]) for part in parts])


def write_volumes(path: PathLike, images: np.ndarray, grid: Grid) -> None:
    """Write images x voxels: one volume each, with 0 outside the recorded voxels."""
    nibabel = require("nibabel", "brain")
    volumes = np.nan_to_num(np.stack([grid.volume(image) for image in images], axis=-1))
    image = nibabel.Nifti1Image(volumes[..., 0] if len(images) == 1 else volumes, grid.affine)
    image.header.set_xyzt_units("mm")
    with replacing(path) as scratch:
        nibabel.save(image, scratch)
