"""Uses a fitted model: the image for a word that was never scanned, and the word for an image."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

import numpy as np

from wordkin.brain.model.ridge import Basis, ModelName, choose_penalty, penalty_steps
from wordkin.brain.model.stability import most_stable
from wordkin.brain.model.stacking import Evidence, stacked_weights
from wordkin.brain.participant import Grid, Participant, VoxelCount
from wordkin.brain.readers import nifti
from wordkin.brain.readers.loading import read_image
from wordkin.brain.recordings import Recordings
from wordkin.brain.spaces.choice import SpaceOptions, Spaces, checked, named_features
from wordkin.brain.words import FEWEST_TRAINING_WORDS
from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.finder import as_list
from wordkin.network.lookup.spelling import fold, fold_all
from wordkin.runtime.files import PathLike, save_array
from wordkin.tables import write_table
from wordkin.vectorspace.rows import unit_rows

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
_WORDS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Prediction:
    """What `predict` gave.

    Attributes:
        words: The words that were asked for, each once.
        images: Words x voxels, in the recordings' units, with NaN for a voxel that was left out.
        mean: Of the training images.
        participant: Whose images they are.
    """

    words: list[str]
    images: np.ndarray = field(repr=False)
    mean: np.ndarray = field(repr=False)
    participant: Participant

    def save(self, path: PathLike | None) -> None:
        """Write the images.

        Args:
            path: By its extension an `.npy` array, NIfTI volumes, a picture, or a table with a row for each voxel.
                None prints the table.
        """
        suffix = Path(path or "").suffix.lower()
        if path and suffix == ".npy":
            save_array(path, self.images)
        elif path and nifti.is_nifti(path):
            nifti.write_volumes(path, self.images, self._grid())
        elif path and suffix in PICTURE_SUFFIXES:
            from wordkin.brain.report import pictures

            rows = dict(zip(self.words, self.images - self.mean, strict=True))
            pictures.save(pictures.slices(rows, self._grid()), path)
        else:
            voxels = voxel_columns(self.participant)
            write_table(path, [*voxels, *self.words], [*voxels.values(), *self.images])

    def _grid(self) -> Grid:
        if self.participant.grid is None or not self.participant.grid.placed.any():
            raise WordkinError(f"{self.participant.name} has no voxel coordinates: give them, or save an .npy or table")
        return self.participant.grid


def voxel_columns(participant: Participant) -> dict[str, np.ndarray]:
    """What identifies a voxel in a table: its column in the recordings, from 0, and its place if known."""
    place = dict(zip("xyz", participant.grid.millimetres().T, strict=True)) if participant.grid else {}
    return {"voxel": np.arange(len(participant.usable)), **place}


class _Model:
    """One participant's model, trained on all but some words. A prediction is a weighted sum of training images."""

    def __init__(
        self, recordings: Recordings, person: Participant, left_out: Sequence[str], model: str, voxels: VoxelCount
    ) -> None:
        penalty_steps(model)
        seen = [recordings.words[row] for row in person.seen]
        kept = np.isin(fold_all(seen), fold_all(left_out), invert=True)
        self.words = np.array(seen)[kept].tolist()
        self.model = model
        if len(self.words) < FEWEST_TRAINING_WORDS:
            raise WordkinError(f"a model needs {FEWEST_TRAINING_WORDS} training words, and has {len(self.words)}")
        presentations = person.data[:, kept]
        count = person.voxels_to_choose(voxels)
        self.voxels = np.arange(presentations.shape[2]) if count is None else most_stable(presentations, count)
        self.mean = presentations.mean(axis=(0, 1), dtype=float)
        self.centred = presentations.mean(axis=0, dtype=float) - self.mean

    def weights(self, features: Spaces, words: list[str], options: SpaceOptions) -> Iterator[np.ndarray]:
        """Blocks of words x training words. Several spaces are weighted as under `stacked`."""
        spaces = {name: each.values for name, each in named_features(features, self.words + words, options).items()}
        known = len(self.words)
        bases = [Basis.of(checked(name, values[:known]), self.model) for name, values in spaces.items()]
        choices = [choose_penalty(basis, self.centred[:, self.voxels], self.model) for basis in bases]
        shares = stacked_weights(Evidence.of(choices))[:, 0]
        for start in range(known, known + len(words), _WORDS_AT_ONCE):
            parts = [
                share * choice.gain * basis.word_weights(choice.penalty, values[start : start + _WORDS_AT_ONCE])
                for share, choice, basis, values in zip(shares, choices, bases, spaces.values(), strict=True)
            ]
            yield np.sum(parts, axis=0)


def predict(
    recordings: Recordings,
    features: Spaces,
    words: str | Sequence[str],
    *,
    participant: str | None = None,
    model: ModelName = "ridge",
    voxels: VoxelCount = 500,
    **options: Unpack[SpaceOptions],
) -> Prediction:
    """The images that a participant would give for some words.

    Args:
        recordings: From `load_recordings`.
        features: A feature space, a list of them, or a mapping from names to them. See `brain.features`.
        words: One or several. Any that was scanned is left out of training.
        participant: Whose, if there are several.
        model: `ridge`, or `ols` for least squares.
        voxels: How many of the most stable decide the penalty. Every voxel is predicted.
        options: The scoring options, and the other keywords of `brain.features`.

    Returns:
        The images, which `save` writes.
    """
    person = recordings.participant(participant)
    wanted = _listed(words, "words")
    if scanned := sorted({*fold_all(wanted)} & {*fold_all(recordings.words)}):
        warn(f"left the images of {some(scanned)} out of training")
    fitted = _Model(recordings, person, wanted, model, voxels)
    images = np.concatenate(list(fitted.weights(features, wanted, options))) @ fitted.centred + fitted.mean
    return Prediction(wanted, person.spread(images), person.spread(fitted.mean), person)


def decode(
    recordings: Recordings,
    features: Spaces,
    image: np.ndarray | PathLike | None = None,
    candidates: Sequence[str] | None = None,
    *,
    held_out: str | None = None,
    participant: str | None = None,
    model: ModelName = "ridge",
    voxels: VoxelCount = 500,
    **options: Unpack[SpaceOptions],
) -> list[tuple[str, float]]:
    """Which word an image is most likely to be of.

    Args:
        recordings: From `load_recordings`.
        features: A feature space, a list of them, or a mapping from names to them. See `brain.features`.
        image: An array or file with a value for each voxel. Several rows are presentations, and are averaged.
        candidates: The words that compete; by default the recorded ones.
        held_out: In place of `image`, a recorded word, whose image is decoded by a model that never saw it.
        participant: Whose, if there are several.
        model: `ridge`, or `ols` for least squares.
        voxels: How many of the most stable to compare. `all` or None uses all.
        options: The scoring options, and the other keywords of `brain.features`.

    Returns:
        (candidate, correlation of its predicted image with the image), best first.
    """
    person = recordings.participant(participant)
    if held_out is not None and image is None:
        column = recordings.index(held_out)
        if column not in person.seen:
            raise WordkinError(f"{person.name} has no image of {held_out!r}")
        image = person.presentations[person.recorded[:, column], column]
    elif held_out is not None or image is None:
        raise WordkinError("give either an image or a recorded word to hold out")
    if isinstance(image, str | Path):
        image = read_image(image, person, options.get("encoding"))
    rows = np.atleast_2d(np.asarray(image, float))
    if rows.shape[1:] != person.usable.shape or not len(rows):
        raise WordkinError(f"{person.name} has {len(person.usable):,} voxels, and the image has the shape {rows.shape}")
    if held_out is None and len(rows) > 1:
        warn(f"averaged the {len(rows):,} images, as presentations of one word")
    fitted = _Model(recordings, person, [] if held_out is None else [held_out], model, voxels)
    observed = (rows.mean(axis=0)[person.usable] - fitted.mean)[fitted.voxels]
    if not np.isfinite(observed).all():
        raise WordkinError(f"the image is NaN or infinite in {np.sum(~np.isfinite(observed)):,} of the voxels compared")
    words = _listed(recordings.words if candidates is None else candidates, "candidates")
    images = fitted.centred[:, fitted.voxels]
    images -= images.mean(axis=1, keepdims=True)
    target = unit_rows(observed - observed.mean())
    scores = np.concatenate([unit_rows(block @ images) @ target for block in fitted.weights(features, words, options)])
    return [(words[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")]


def _listed(words: str | Sequence[str], what: str) -> list[str]:
    """Each word once, as first spelt."""
    distinct: dict[str, str] = {}
    for word in map(str, as_list(words)):
        distinct.setdefault(fold(word), word)
    if not distinct:
        raise WordkinError(f"the list of {what} is empty")
    return list(distinct.values())
