"""Senses and explanations as users see them."""

from __future__ import annotations

import textwrap
from dataclasses import asdict, dataclass, field

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.measures.scorer import Overlap
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import label
from wordkin.network.lookup.spelling import fold
from wordkin.network.lookup.terms import Terms
from wordkin.network.source import NOUN, POS_NAMES, VERB
from wordkin.network.taxonomy import VIRTUAL_ROOT, taxonomy
from wordkin.scoring.senses import Sense, describe
from wordkin.types import JsonObject, MeasureName, Term

ROOT_NAME = "(root)"
_OVERLAPS_SHOWN = 10


@dataclass(frozen=True)
class Explanation:
    """Why two terms score as they do. Print it, or read its fields.

    Attributes:
        terms: The two terms that were asked about.
        measure: The measure's name.
        score: What `similarity` gives.
        senses: The two that counted most; empty if the score is undefined.
        subsumer: The name of their common ancestor, if the measure uses one.
        chains: The names from each sense up to the subsumer.
        overlaps: The phrases that their glosses share, the weightiest first.
        parts: The quantities in the formula, by name.
        weights: The weights of those parts that are weighted.
        notes: Anything else, such as a base form that was used, or why the score is undefined.
        labels: In a taxonomy, the word for each name that is a bare id, such as `GO:0008150`.
    """

    terms: tuple[str, str]
    measure: MeasureName
    score: float
    senses: tuple[Sense, ...] = ()
    subsumer: str | None = None
    chains: tuple[tuple[str, ...], ...] = ()
    overlaps: list[Overlap] = field(default_factory=list)
    parts: dict[str, float] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)

    def to_dict(self) -> JsonObject:
        """The fields, ready for JSON."""
        return asdict(self) | {"overlaps": [overlap._asdict() for overlap in self.overlaps]}

    def __str__(self) -> str:
        heading = f"{self.measure}({self.terms[0]}, {self.terms[1]}) = {self.score:.4f}"
        glosses = [
            textwrap.fill(f"{self._shown(sense.name)}  {sense.gloss}", 100, subsequent_indent="    ")
            for sense in self.senses
        ]
        sections = [[heading], glosses, self._tree(), self._overlap_lines(), self._part_lines(), self.notes]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)

    def _shown(self, name: str) -> str:
        return f"{name} ({self.labels[name]})" if name in self.labels else name

    def _tree(self) -> list[str]:
        branches = [list(map(self._shown, chain[-2::-1])) for chain in self.chains if len(chain) > 1]
        lines = [self._shown(self.subsumer)] if self.subsumer and branches else []
        for number, branch in enumerate(branches, 1):
            fork, margin = ("└─ ", "   ") if number == len(branches) else ("├─ ", "│  ")
            lines += [fork + branch[0], *(f"{margin}{'   ' * n}└─ {name}" for n, name in enumerate(branch[1:]))]
        return lines

    def _overlap_lines(self) -> list[str]:
        shown = self.overlaps[:_OVERLAPS_SHOWN]
        rest = self.overlaps[_OVERLAPS_SHOWN:]
        lines = [f'{each.points:7.4g}  "{each.phrase}"  ({each.left} / {each.right})' for each in shown]
        return lines + ([f"{sum(each.points for each in rest):7.4g}  from {len(rest)} more"] if rest else [])

    def _part_lines(self) -> list[str]:
        width = max(map(len, self.parts), default=0)
        weights = {name: f"  x {weight:.4g}" for name, weight in self.weights.items()}
        return [f"{name:{width}}  {value:.4g}{weights.get(name, '')}" for name, value in self.parts.items()]


def explain(plan: Plan, a: Term, b: Term) -> Explanation:
    network = plan.left.network
    sides = (plan.left.one(a), plan.right.one(b))
    terms = (label(a), label(b))
    score = plan.similarity(a, b)
    evidence = plan.scorer.evidence(*sides)
    if evidence.senses is None:
        notes = [_why_undefined(plan, terms, sides)] if score != score and not evidence.notes else evidence.notes
        return Explanation(terms, plan.measure.name, score, parts=evidence.parts, weights=evidence.weights, notes=notes)
    senses = tuple(describe(network, sense) for sense in evidence.senses)
    notes = [
        f"{term!r} was read as a form of {fold(sense.form)!r}; exact=True (--exact) leaves base forms out."
        for term, side, chosen, sense in zip(terms, sides, evidence.senses, senses, strict=True)
        if chosen not in side.own_senses()[1]
    ]
    ways_up = [] if evidence.subsumer is None else [_way_up(network, s, evidence.subsumer) for s in evidence.senses]
    chains = tuple(tuple(ROOT_NAME if s == VIRTUAL_ROOT else network.names[s] for s in way) for way in ways_up)
    shown = network.synset[list(evidence.senses)].tolist() + [s for way in ways_up for s in way if s != VIRTUAL_ROOT]
    words = {network.names[synset]: network.words_of(synset)[0] for synset in shown if network.named_by_id}
    return Explanation(
        terms,
        plan.measure.name,
        score,
        senses,
        chains[0][-1] if chains else None,
        chains,
        sorted(evidence.overlaps, key=lambda overlap: -overlap.points),
        evidence.parts,
        evidence.weights,
        notes + evidence.notes,
        {name: word for name, word in words.items() if fold(word) != fold(name)},
    )


def _way_up(network: Network, sense: int, subsumer: int) -> list[int]:
    """The synsets on the shortest way."""
    tree = taxonomy(network)

    def steps_left(node: int) -> float:
        return min(tree.steps[tree.run(node)][tree.ancestors[tree.run(node)] == subsumer], default=float("inf"))

    nodes = [int(tree.sense_node[sense])]
    while nodes[-1] != subsumer:
        nodes.append(min(tree.parents(nodes[-1]), key=steps_left))
    return tree.synset[nodes].tolist()


def _why_undefined(plan: Plan, terms: tuple[str, str], sides: tuple[Terms, Terms]) -> str:
    network = plan.left.network
    left, right = (sorted(set(network.pos[network.synset[side.senses()[1]]].tolist())) for side in sides)
    if {NOUN, VERB} & set(left) & set(right):
        synsets = [network.synset[side.senses()[1]] for side in sides]
        if np.isin(*(network.realm[each] for each in synsets)).any():
            return "There is no usable number here: a sense has no corpus count, or NLTK's jcn distance is zero."
        namespaces = " and ".join(network.lexnames[network.lexfile[each[0]]] or "none" for each in synsets)
        return f"{plan.measure.name} needs two terms of one namespace, not {namespaces}."
    kinds = [
        f"{term!r}: {', '.join(POS_NAMES[p] for p in pos)}" for term, pos in zip(terms, (left, right), strict=True)
    ]
    return f"{plan.measure.name} needs two nouns or two verbs ({'; '.join(kinds)}). Try similar or related."
