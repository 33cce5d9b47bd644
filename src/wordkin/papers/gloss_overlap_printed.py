"""The figures printed by Jayasooriya and Manandhar 2006 ("Gloss overlap extensions for a semantic network ...")."""

from typing import NamedTuple


class Row(NamedTuple):
    """One pair of Tables 1 and 4."""

    left: str
    right: str
    human: float
    jcn: float
    vector: float
    left_depth: int
    right_depth: int
    subsumer: str  # DNC where the paper found only the root
    subsumer_depth: int
    distance: int  # the paper's "depth"
    adjusted: float


ROWS = (
    Row("food", "rooster", 0.222, 0.018, 0.746, 4, 13, "entity", 2, 13, 0.473),
    Row("noon", "string", 0.020, 0.002, 0.474, 9, 7, "DNC", 1, 14, 0.305),
    Row("coast", "forest", 0.105, 0.011, 0.685, 9, 5, "DNC", 1, 12, 0.420),
    Row("boy", "lad", 0.950, 0.0919, 0.855, 7, 7, "male", 5, 4, 0.537),
    Row("chord", "smile", 0.045, 0.0194, 0.326, 7, 9, "abstraction", 2, 12, 0.205),
    Row("magician", "wizard", 0.875, 0.0157, 0.439, 7, 6, "person", 4, 5, 0.245),
    Row("tool", "implement", 0.75, 0.142, 0.822, 8, 6, "implement", 8, -2, 0.652),
    Row("gem", "jewel", 0.970, 1.0, 1.0, 7, 8, "jewel", 8, -1, 1.0),
    Row("journey", "car", 0.290, 0.030, 0.811, 7, 11, "DNC", 1, 16, 0.567),
    Row("midday", "noon", 0.82, 1.0, 1.0, 9, 11, "noon", 9, 2, 1.0),
    Row("monk", "slave", 0.137, 0.017, 0.619, 7, 5, "person", 4, 4, 0.368),
    Row("brother", "monk", 0.705, 0.019, 0.794, 8, 7, "person", 4, 7, 0.420),
    Row("furnace", "stove", 0.797, 0.009, 0.68, 7, 8, "artifact", 4, 7, 0.357),
    Row("glass", "magician", 0.025, 0.008, 0.43, 6, 7, "entity", 2, 9, 0.242),
    Row("cemetery", "woodland", 0.237, 0.005, 0.803, 8, 5, "entity", 2, 9, 0.447),
    Row("lad", "wizard", 0.105, 0.023, 0.472, 7, 6, "person", 4, 5, 0.266),
    Row("forest", "graveyard", 0.210, 0.008, 0.803, 5, 8, "DNC", 1, 11, 0.476),
    Row("shore", "woodland", 0.157, 0.012, 0.537, 6, 5, "object", 3, 5, 0.297),
    Row("car", "automobile", 1.0, 1.0, 1.0, 11, 11, "car", 11, 0, 1.0),
    Row("rooster", "voyage", 0.002, 0.001, 0.685, 13, 8, "DNC", 1, 19, 0.361),
)
TABLE_2 = ("boy-lad", "magician-wizard", "furnace-stove")
TABLE_3 = ("food-rooster", "boy-lad", "furnace-stove", "magician-wizard", "car-automobile", "midday-noon")

DEPTH_FACTOR = 6
MAX_DEPTH = 20
# Pearson correlations with the human scores, as the text states them.
JCN_CLAIM = 0.62226
VECTOR_CLAIM = 0.600489
HYBRID_CLAIM = 0.6822
SENSE_PICKING_CLAIM = 0.724
# On how many pairs the hybrid is said to beat each of its parts.
BEATS_VECTOR = 13
BEATS_JCN = 5
