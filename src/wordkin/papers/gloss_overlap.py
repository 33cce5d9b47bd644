"""Jayasooriya and Manandhar 2006, recomputed: from the paper's printed inputs, and afresh from WordNet 3.0."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.hybrid import blend, lean
from wordkin.network.lookup.finder import Finder
from wordkin.network.taxonomy import taxonomy
from wordkin.papers import gloss_overlap_printed as printed
from wordkin.ratings.correlation import PEARSON, correlate, interval
from wordkin.ratings.inference import RESAMPLES
from wordkin.runtime.files import PathLike
from wordkin.scoring import load
from wordkin.scoring.options import Options
from wordkin.types import JsonObject

RULES = ("text", "table")
# The paper says only "normalized using log10". This floor, about its smallest raw score, matches its column best.
_JCN_FLOOR = 0.05
_PERL = Options(convention="perl", pos="n")

_LEFT = [row.left for row in printed.ROWS]
_RIGHT = [row.right for row in printed.ROWS]
_PAIRS = [f"{row.left}-{row.right}" for row in printed.ROWS]
_HUMAN = np.array([row.human for row in printed.ROWS])
_ADJUSTED = np.array([row.adjusted for row in printed.ROWS])


class PaperTable(NamedTuple):
    """One table or claim of the paper.

    Attributes:
        title: What it is.
        rows: Each row, by the names of the columns.
        note: How to read it, if that needs saying.
    """

    title: str
    rows: list[JsonObject]
    note: str = ""


class Inputs(NamedTuple):
    """What the hybrid is made from, by pair."""

    jcn: np.ndarray
    vector: np.ndarray
    distance: np.ndarray

    def hybrid(self, rule: str, depth_factor: float = printed.DEPTH_FACTOR) -> np.ndarray:
        """The text leans towards jcn below the depth factor. Table 4 leans towards vector on both sides of it."""
        leans = [lean(distance, depth_factor, printed.MAX_DEPTH) for distance in self.distance]
        return np.array(list(map(blend, self.jcn, self.vector, np.abs(leans) if rule == "table" else leans)))


PRINTED = Inputs(*np.array([(row.jcn, row.vector, row.distance) for row in printed.ROWS]).T)


class _Meeting(NamedTuple):
    """Where the senses that jcn chooses meet. Depths count from a root above *entity*, as the paper's do."""

    subsumer: str
    left_depth: int
    right_depth: int
    subsumer_depth: int

    @property
    def distance(self) -> int:
        return self.left_depth + self.right_depth - 2 * self.subsumer_depth


def reproduce(stopwords: PathLike | Iterable[str] | None = None) -> dict[str, PaperTable]:
    """Every table and claim of the paper, beside what it should be.

    Args:
        stopwords: The gloss vectors' stop list: words, or the path of a file of them.

    Returns:
        The tables, under keys such as `table1` and `correlations`.
    """
    options = _PERL | {"stopwords": stopwords}
    ours, meetings = _recompute(_LEFT, _RIGHT, options)
    return {
        "table1": _table_1(ours),
        "table2": _table_2(ours),
        "table3": _table_3(ours, meetings),
        "table4_depths": _table_4_depths(meetings),
        "table4": _table_4(ours),
        "correlations": _correlations(ours),
        "upper_bound": _upper_bound(options),
        "improved": _improved(ours),
        "midday_noon": _midday_noon(options),
        "sweep": _sweep(ours),
    }


def _recompute(left: list[str], right: list[str], options: Options) -> tuple[Inputs, list[_Meeting]]:
    """As in the paper, jcn and vector each take their own best senses."""
    lexicon = load()
    raw = lexicon.pairs(left, right, "jcn", **_PERL)
    largest = lexicon.similarity("car.n.01", "car.n.01", "jcn", **_PERL)
    jcn = np.log(np.maximum(raw, _JCN_FLOOR) / _JCN_FLOOR) / np.log(largest / _JCN_FLOOR)
    meetings = list(map(_meeting, left, right))
    distances = np.array([meeting.distance for meeting in meetings])
    return Inputs(jcn, lexicon.pairs(left, right, "vector", **options), distances), meetings


def _meeting(left: str, right: str) -> _Meeting:
    why = load().explain(left, right, "jcn", **_PERL)
    network = load().network
    names = [*(sense.name for sense in why.senses), why.subsumer]
    tree = taxonomy(network)
    senses = Finder(network).find(names)[0].senses()[1]
    return _Meeting(str(why.subsumer), *(tree.depth[tree.sense_node[senses]] + 1).tolist())


def _rows(columns: dict[str, Any]) -> list[dict[str, Any]]:
    listed = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*listed, strict=True)]


def _pearson(scores: np.ndarray) -> float:
    return float(correlate(_HUMAN, scores[None])[0, PEARSON, 0])


def _scores(ours: Inputs) -> dict[str, Any]:
    jcn = {"jcn printed": PRINTED.jcn, "jcn": ours.jcn}
    vector = {"vector printed": PRINTED.vector, "vector": ours.vector}
    return {"pair": _PAIRS, "human": _HUMAN, **jcn, **vector}


def _table_1(ours: Inputs) -> PaperTable:
    note = (
        "Unmarked columns are recomputed from WordNet 3.0 nouns under convention=perl; the paper seems to have used an "
        f"earlier WordNet. jcn is scaled as log(jcn / {_JCN_FLOOR}) / log(largest / {_JCN_FLOOR})."
    )
    return PaperTable("Table 1: jcn and vector beside people's scores", _rows(_scores(ours)), note)


def _table_2(ours: Inputs) -> PaperTable:
    def above_both(inputs: Inputs) -> np.ndarray:
        return np.maximum(inputs.jcn, inputs.vector) < _HUMAN

    marks = {
        "listed": np.isin(_PAIRS, printed.TABLE_2),
        "holds as printed": above_both(PRINTED),
        "holds": above_both(ours),
    }
    rows = [row for row in _rows(_scores(ours) | marks) if any(row[mark] for mark in marks)]
    return PaperTable("Table 2: pairs that people score above both measures", rows)


def _table_3(ours: Inputs, meetings: list[_Meeting]) -> PaperTable:
    columns = {
        "pair": _PAIRS,
        "subsumer printed": [row.subsumer for row in printed.ROWS],
        "subsumer": [meeting.subsumer for meeting in meetings],
        "jcn printed": PRINTED.jcn,
        "jcn": ours.jcn,
        "human": _HUMAN,
    }
    rows = _rows(columns)
    return PaperTable("Table 3: jcn's subsumers", [rows[_PAIRS.index(pair)] for pair in printed.TABLE_3])


def _table_4_depths(meetings: list[_Meeting]) -> PaperTable:
    def described(found: printed.Row | _Meeting, label: str = "") -> dict[str, Any]:
        return {
            f"depths{label}": f"{found.left_depth}, {found.right_depth}",
            f"subsumer{label}": f"{found.subsumer} ({found.subsumer_depth})",
            f"distance{label}": found.distance,
        }

    rows = [
        {"pair": pair} | described(row, " printed") | described(meeting)
        for pair, row, meeting in zip(_PAIRS, printed.ROWS, meetings, strict=True)
    ]
    return PaperTable(
        "Table 4: depths", rows, "The distance is the two depths less twice the subsumer's. DNC is the root."
    )


def _by_rule(ours: Inputs, depth_factor: float = printed.DEPTH_FACTOR) -> dict[str, np.ndarray]:
    sources = {"printed inputs": PRINTED, "recomputed": ours}
    return {
        f"{source}, {rule}": inputs.hybrid(rule, depth_factor) for source, inputs in sources.items() for rule in RULES
    }


def _table_4(ours: Inputs) -> PaperTable:
    text, table = (np.count_nonzero(np.abs(PRINTED.hybrid(rule) - _ADJUSTED) <= 0.002) for rule in RULES)
    note = (
        "The text's rule favours jcn when the distance is under the depth factor; the table's favours vector on both "
        f"sides. From the printed inputs, the text's rule gives {text} of the {len(_PAIRS)} printed scores to 0.002 "
        f"and the table's gives {table}."
    )
    rows = _rows({"pair": _PAIRS, "human": _HUMAN, "printed": _ADJUSTED, **_by_rule(ours)})
    return PaperTable("Table 4: the hybrid under the text's rule and the table's", rows, note)


def _correlations(ours: Inputs) -> PaperTable:
    def row(
        name: str, claimed: float | None, from_print: np.ndarray | None, afresh: np.ndarray | None
    ) -> dict[str, Any]:
        found = [None, None] if afresh is None else interval(correlate(_HUMAN, afresh[None], RESAMPLES)[0, PEARSON, 1:])
        figures = [None if scores is None else _pearson(scores) for scores in (from_print, afresh)]
        keys = ("score", "claimed", "printed inputs", "recomputed", "low", "high")
        return dict(zip(keys, [name, claimed, *figures, *found], strict=True))

    rows = [
        row("jcn", printed.JCN_CLAIM, PRINTED.jcn, ours.jcn),
        row("vector", printed.VECTOR_CLAIM, PRINTED.vector, ours.vector),
        row("hybrid, printed column", printed.HYBRID_CLAIM, _ADJUSTED, None),
        *(row(f"hybrid, {rule}'s rule", None, PRINTED.hybrid(rule), ours.hybrid(rule)) for rule in RULES),
        row("plain mean", None, PRINTED.jcn + PRINTED.vector, ours.jcn + ours.vector),
        row("wordkin's hybrid", None, None, load().pairs(_LEFT, _RIGHT, "hybrid", pos="n")),
    ]
    note = "low and high bound the recomputed figure's 95% bootstrap interval. wordkin's hybrid has its own defaults."
    return PaperTable("Pearson correlations with people's scores", rows, note)


def _upper_bound(options: Options) -> PaperTable:
    def senses(word: str) -> list[str]:
        return [f"{sense.form}#n#{number}" for number, sense in enumerate(load().senses(word, **_PERL), 1)]

    pairs = [
        (row, a, b) for row, each in enumerate(printed.ROWS) for a in senses(each.left) for b in senses(each.right)
    ]
    owner, left, right = (list(column) for column in zip(*pairs, strict=True))
    inputs = _recompute(left, right, options)[0]

    def picked(rule: str) -> np.ndarray:
        scores = inputs.hybrid(rule)
        choices = (scores[np.equal(owner, row)] for row in range(len(_HUMAN)))
        return np.array([each[np.abs(each - human).argmin()] for each, human in zip(choices, _HUMAN, strict=True)])

    rows = [
        {"rule": rule, "claimed": printed.SENSE_PICKING_CLAIM, "upper bound": _pearson(picked(rule))} for rule in RULES
    ]
    note = "Each pair takes the senses whose score is nearest people's. That uses the answer, so it is no measure."
    return PaperTable("Sense picking: an upper bound, not a method", rows, note)


def _improved(ours: Inputs) -> PaperTable:
    def count(hybrid: np.ndarray, part: np.ndarray) -> int:
        return int(np.count_nonzero(np.abs(hybrid - _HUMAN) < np.abs(part - _HUMAN) - 1e-9))

    hybrids = {"printed column": _ADJUSTED, **_by_rule(ours)}
    rows = [{"hybrid": "claimed", "beats vector": printed.BEATS_VECTOR, "beats jcn": printed.BEATS_JCN}]
    for name, hybrid in hybrids.items():
        parts = ours if name.startswith("recomputed") else PRINTED
        rows.append(
            {"hybrid": name, "beats vector": count(hybrid, parts.vector), "beats jcn": count(hybrid, parts.jcn)}
        )
    return PaperTable(f"Pairs, of {len(_PAIRS)}, on which the hybrid is nearer to people than one of its parts", rows)


def _midday_noon(options: Options) -> PaperTable:
    midday = _PAIRS.index("midday-noon")
    car = _PAIRS.index("car-automobile")
    rows = []
    for measure in "vector", "vector_pairs", "lesk":
        # The Perl's lesk has no stop list.
        scores = load().pairs(_LEFT, _RIGHT, measure, **_PERL if measure == "lesk" else options).round(4)
        rank = 1 + int(np.count_nonzero(scores > scores[midday]))
        found = {
            "midday-noon": float(scores[midday]),
            "car-automobile": float(scores[car]),
            "rank of midday-noon": rank,
        }
        rows.append({"measure": measure} | found)
    note = "Both pairs are synonyms. In the Perl only vector gives every sense the same score with itself."
    return PaperTable("The claim that lesk and vector_pairs miss midday-noon", rows, note)


def _sweep(ours: Inputs) -> PaperTable:
    rows = []
    for factor in range(1, printed.MAX_DEPTH):
        own = load().pairs(_LEFT, _RIGHT, "hybrid", pos="n", depth_factor=factor)
        hybrids = _by_rule(ours, factor) | {"wordkin's hybrid": own}
        rows.append({"depth factor": factor} | {name: _pearson(scores) for name, scores in hybrids.items()})
    best = "; ".join(f"{name} {max(rows, key=itemgetter(name))['depth factor']}" for name in hybrids)
    return PaperTable(
        "Pearson correlation by depth factor",
        rows,
        f"The paper calls {printed.DEPTH_FACTOR} optimal. Best here: {best}.",
    )
