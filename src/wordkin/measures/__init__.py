"""The table of measures. The commands and every batch form learn of a measure from here."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from wordkin.errors import WordkinError
from wordkin.measures.rules import ByRule
from wordkin.measures.scorer import Scorer
from wordkin.measures.settings import CONVENTIONS, Settings
from wordkin.network.arrays import Network


@dataclass(frozen=True)
class Measure:
    name: str
    module: str  # has a function of the measure's name: (network, settings) -> SenseScorer
    summary: str
    bounded: bool = True
    conventions: tuple[str, ...] = ()
    needs_glosses: bool = False
    own_rule: str | None = None  # a function in the module, (network, settings) -> Scorer, for when `senses` is unset

    def scorer(self, network: Network, settings: Settings, rule: str | None = None) -> Scorer:
        if settings.convention and settings.convention not in self.conventions:
            offered = ", ".join(each.name for each in MEASURES.values() if settings.convention in each.conventions)
            raise WordkinError(f"convention {settings.convention!r} has no measure {self.name!r}; it has {offered}")
        if self.needs_glosses and not network.has_glosses:
            raise WordkinError(f"{self.name} needs definitions, and {network.title} has none")
        if rule is None and self.own_rule:
            return self._function(self.own_rule)(network, settings)
        senses = self._function(self.name)(network, settings)
        return ByRule(network, senses, rule or "max", symmetric=settings.convention is None)

    def _function(self, name: str) -> Any:
        # Imported on demand, so that a command pays only for the measure that it uses.
        return getattr(import_module(f"{__name__}.{self.module}"), name)


_PERL = ("perl",)
_TABLE = [
    Measure("path", "taxonomic.path_measures", "Inverse of the shortest is-a path", conventions=CONVENTIONS),
    Measure(
        "wup",
        "taxonomic.path_measures",
        "Wu-Palmer: depth of the subsumer against the way down",
        conventions=CONVENTIONS,
    ),
    Measure(
        "lch",
        "taxonomic.path_measures",
        "Leacock-Chodorow: path length on a log scale",
        bounded=False,
        conventions=CONVENTIONS,
    ),
    Measure(
        "res",
        "taxonomic.content_measures",
        "Resnik: information in the subsumer",
        bounded=False,
        conventions=CONVENTIONS,
    ),
    Measure("lin", "taxonomic.content_measures", "Lin: the share of information in common", conventions=CONVENTIONS),
    Measure(
        "jcn", "taxonomic.content_measures", "Jiang-Conrath: the information not in common", conventions=CONVENTIONS
    ),
    Measure(
        "lesk", "gloss.lesk", "Phrases shared by the glosses of the senses and their neighbours", False, _PERL, True
    ),
    Measure("vector", "gloss.vector", "Cosine of gloss co-occurrence vectors", conventions=_PERL, needs_glosses=True),
    Measure("vector_pairs", "gloss.vector", "Mean cosine of definitions, examples and parents", True, _PERL, True),
    Measure("hso", "hso", "Hirst-St-Onge: the shortest, straightest walk over many kinds of link", False, _PERL),
    Measure("hybrid", "hybrid", "jcn and vector, weighted by the distance to the subsumer", needs_glosses=True),
    Measure("li", "taxonomic.content_measures", "Li: path length and the subsumer's depth"),
    Measure("wpath", "taxonomic.content_measures", "Path length, discounted by the subsumer's information"),
    Measure("zhou", "taxonomic.content_measures", "Zhou: path length and jcn in equal parts"),
    Measure("meng", "taxonomic.content_measures", "Meng: lin, sharpened by path length"),
    Measure("his", "taxonomic.path_measures", "Shared against unshared ancestors"),
    Measure(
        "similar", "similar.formula", "Same meaning: car and automobile", needs_glosses=True, own_rule="similar_words"
    ),
    Measure("related", "similar.formula", "Association: car and road", needs_glosses=True, own_rule="related_words"),
]
MEASURES = {measure.name: measure for measure in _TABLE}
