"""The report of either analysis."""

from __future__ import annotations

from collections.abc import Sequence

from wordkin.brain.evaluation import Evaluation
from wordkin.brain.participant import Participant
from wordkin.brain.recordings import Recordings
from wordkin.brain.report import evaluation_sections, rsa_sections
from wordkin.brain.report.page import Section, write_page
from wordkin.brain.report.provenance import repeating
from wordkin.brain.representations.analysis import Rsa
from wordkin.runtime.files import PathLike


def write_report(
    evaluation: Evaluation | Rsa,
    path: PathLike,
    *,
    participants: str | Sequence[str] = (),
    command: str | None = None,
    files: Sequence[PathLike] = (),
) -> None:
    """Write the tables and figures of an analysis, and what is needed to repeat it.

    Args:
        evaluation: What `evaluate` or `rsa` returned.
        path: The HTML file to write, which is self-contained.
        participants: Whose voxels and slices an evaluation shows, or `all`. By default the first with coordinates.
        command: The command or code that made the result, to be printed.
        files: Further inputs to give checksums of.
    """
    if isinstance(evaluation, Rsa):
        write_page(path, rsa_sections.TITLE, _of_rsa(evaluation, command, files))
    else:
        shown = shown_participants(evaluation.recordings, participants)
        write_page(path, evaluation_sections.TITLE, _of_evaluation(evaluation, shown, command, files))


def shown_participants(recordings: Recordings, names: str | Sequence[str]) -> list[Participant]:
    people = list(recordings.participants.values())
    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    if names == ["all"]:
        return people
    return list(map(recordings.participant, names)) or [next(filter(evaluation_sections.is_placed, people), people[0])]


def _of_evaluation(
    evaluation: Evaluation, shown: list[Participant], command: str | None, files: Sequence[PathLike]
) -> list[Section]:
    method = evaluation.method
    plan = evaluation.plan
    settings: dict[str, object] = {"model": method.model, "voxels": method.voxels or "all", "hold_out": method.hold_out}
    settings |= {"weight": plan.weight} if "linear" in plan.schemes.values() else {}
    settings |= {"permutations": plan.permutations, **vars(plan.resampling)}
    models = {name: (space.files, space.values) for name, space in method.spaces.items()}
    return [
        *evaluation_sections.tables(evaluation),
        evaluation_sections.by_word(evaluation),
        *(section for person in shown for section in evaluation_sections.by_voxel(evaluation, person)),
        *repeating(command, settings, plan.options, evaluation.recordings, models, files),
    ]


def _of_rsa(result: Rsa, command: str | None, files: Sequence[PathLike]) -> list[Section]:
    comparison = result.comparison
    settings = {"method": result.method, "distance": comparison.distance, "voxels": comparison.voxels or "all"}
    models = {name: (each.files, each.pairs) for name, each in (comparison.nuisance | comparison.models).items()}
    data = result.recordings or result.distances
    return [
        *rsa_sections.tables(result),
        rsa_sections.matrices(result),
        *repeating(command, settings | vars(comparison.resampling), comparison.options, data, models, files),
    ]
