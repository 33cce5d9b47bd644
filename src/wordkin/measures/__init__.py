"""The table of measures. The commands and every batch form learn of a measure from here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from wordkin.conventions import CONVENTIONS, Convention
from wordkin.errors import WordkinError
from wordkin.measures.rules import ByRule
from wordkin.measures.scorer import Scorer
from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.types import MeasureName


class Measure(NamedTuple):
    name: MeasureName
    module: str  # has a function of the measure's name, (network, settings) -> scorer, whose docstring is the formula
    summary: str
    bounded: bool = True
    needs_glosses: bool = False
    pools_senses: bool = False  # whether that scorer takes whole words, where the others take two senses

    @property
    def conventions(self) -> list[str]:
        return [name for name, convention in CONVENTIONS.items() if convention.offers(self.name)]

    @property
    def function(self) -> Callable[[Network, Settings], Any]:
        # Imported on demand, so that a command pays only for the measure that it uses.
        return getattr(import_module(f"{__name__}.{self.module}"), self.name)

    def is_bounded(self, convention: Convention) -> bool:
        """Whether its scores lie in [0, 1]."""
        return self.bounded and not (self.name == "jcn" and convention.reciprocal_jcn)

    def obstacle(self, network: Network, convention: Convention) -> str | None:
        """Why it cannot be used, if it cannot."""
        if self.name not in MEASURES:
            return "the measure embedding needs one: give embedding= to load, or --embedding"
        if not convention.offers(self.name):
            offered = ", ".join(filter(convention.offers, MEASURES))
            return f"convention {convention.name!r} has no measure {self.name!r}; it has {offered}"
        if self.needs_glosses and not network.has_glosses:
            return f"{self.name} needs definitions, and {network.title} has none"
        return None

    def scorer(self, network: Network, settings: Settings, rule: str | None = None) -> Scorer:
        if obstacle := self.obstacle(network, settings.convention):
            raise WordkinError(obstacle)
        scorer = self.function(network, settings)
        if self.pools_senses:
            if rule is None:
                return scorer
            scorer = scorer.by_sense()
        return ByRule(network, scorer, rule or "max", settings.convention.symmetric)


_PATHS = "taxonomic.path_measures"
_CONTENT = "taxonomic.content_measures"
_TABLE = [
    Measure("path", _PATHS, "Inverse of the shortest is-a path"),
    Measure("wup", _PATHS, "Wu-Palmer: depth of the subsumer against the way down"),
    Measure("lch", _PATHS, "Leacock-Chodorow: path length on a log scale", bounded=False),
    Measure("res", _CONTENT, "Resnik: information in the subsumer", bounded=False),
    Measure("lin", _CONTENT, "Lin: the share of information in common"),
    Measure("jcn", _CONTENT, "Jiang-Conrath: the information not in common"),
    Measure(
        "lesk",
        "gloss.lesk",
        "Phrases shared by the glosses of the senses and their neighbours",
        bounded=False,
        needs_glosses=True,
    ),
    Measure("vector", "gloss.vector", "Cosine of gloss co-occurrence vectors", needs_glosses=True),
    Measure("vector_pairs", "gloss.vector", "Mean cosine of definitions, examples and parents", needs_glosses=True),
    Measure("hso", "hso", "Hirst-St-Onge: the shortest, straightest walk over many kinds of link", bounded=False),
    Measure("hybrid", "hybrid", "jcn and vector, weighted by the distance to the subsumer", needs_glosses=True),
    Measure("li", _CONTENT, "Li: path length and the subsumer's depth"),
    Measure("wpath", _CONTENT, "Path length, discounted by the subsumer's information"),
    Measure("zhou", _CONTENT, "Zhou: path length and jcn in equal parts"),
    Measure("meng", _CONTENT, "Meng: lin, sharpened by path length"),
    Measure("his", _PATHS, "Shared against unshared ancestors"),
    Measure("similar", "similar.scorer", "Same meaning: car and automobile", needs_glosses=True, pools_senses=True),
    Measure("related", "similar.scorer", "Association: car and road", needs_glosses=True, pools_senses=True),
]
MEASURES: dict[str, Measure] = {measure.name: measure for measure in _TABLE}


EMBEDDING = Measure(
    "embedding",
    "blended.scorers",
    "The cosine of an embedding alone, if the lexicon was loaded with one",
    bounded=False,
)
ALL_MEASURES = MEASURES | {EMBEDDING.name: EMBEDDING}
