"""An analysis repeated in each region, as one table."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from wordkin.brain.inference import holm
from wordkin.types import JsonObject


class RegionRow(NamedTuple):
    region: str
    participants: int
    voxels: int  # usable ones, on average
    model: str
    value: float
    interval: tuple[float, float]
    p: float | None  # against chance, corrected for all the rows


def region_rows(regions: Mapping[str, Any], tested: Collection[str]) -> list[RegionRow]:
    """From each region's `Evaluation` or `Rsa`. A model that is not in `tested` gets no p."""
    alone = {(region, name): result.models[name].estimate.p() for region, result in regions.items() for name in tested}
    corrected = dict(zip(alone, holm(list(alone.values())), strict=True))
    rows = []
    for region, result in regions.items():
        sizes = [np.count_nonzero(person.usable) for person in result.recordings.participants.values()]
        for name, model in result.models.items():
            figures = model.estimate.value, model.interval, corrected.get((region, name))
            rows.append(RegionRow(region, len(sizes), round(np.mean(sizes)), name, *figures))
    return rows


def regions_as_json(rows: list[RegionRow], figure: str) -> JsonObject:
    found: dict[str, Any] = {}
    for row in rows:
        entry = found.setdefault(row.region, {"participants": row.participants, "voxels": row.voxels, "models": {}})
        entry["models"][row.model] = {figure: row.value, "interval": row.interval, "p": row.p}
    return found
