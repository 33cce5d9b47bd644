"""The sections that the reports of both analyses have."""

from collections.abc import Sequence

from wordkin.brain.inference import Difference
from wordkin.brain.recordings import Recordings, gap_text
from wordkin.brain.regions import RegionRow
from wordkin.brain.report.page import Bar, Section, counted, p_value, sentences, span


def resampled(people: int, resamples: int) -> str:
    what = "participants and words together" if people > 1 else "the words, and hold for this participant alone"
    return f"Intervals are 95%, from {resamples:,} resamples of {what}."


def gaps(recordings: Recordings | None) -> str:
    people = recordings.participants if recordings else {}
    missing = recordings.gaps if recordings else {}
    return sentences(*(f"{gap_text(people[name], trials)}." for name, trials in missing.items()))


def differences(title: str, text: str, header: Sequence[str], found: Sequence[Difference]) -> list[Section]:
    """`header` names the two models and their difference. There is no section without a difference."""
    rows = [
        (each.first, each.second, each.difference, span(each.interval), p_value(each.p), p_value(each.uncorrected_p))
        for each in found
    ]
    return [Section(title, text, [*header, "interval", "p", "uncorrected"], rows)] if rows else []


def holm_text(comparisons: int) -> str:
    return f"p is two-sided, and corrected by Holm's method for {counted(comparisons, 'comparison')}."


def regions(rows: Sequence[RegionRow], figure: str, chance: float, baseline: str | None) -> list[Section]:
    groups: dict[str, dict[str, Bar]] = {}
    for row in rows:
        groups.setdefault(row.region, {})[row.model] = Bar(row.value, row.interval)
    text = sentences(
        "The same analysis on each region's voxels, for the participants who have at least three there.",
        f"Against {chance:g},",
        holm_text(sum(row.p is not None for row in rows)),
    )
    section = Section(
        "By region",
        text,
        ["region", "participants", "voxels", "model", figure, "interval", "p"],
        [(*row[:5], span(row.interval), p_value(row.p)) for row in rows],
        lambda pictures: pictures.grouped(groups, figure, chance, baseline),
    )
    return [section] if rows else []
