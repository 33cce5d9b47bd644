"""A lexicon that also listens to an embedding."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wordkin.batches.plan import Plan, Request
from wordkin.embeddings.embedding import open_embedding
from wordkin.measures import EMBEDDING
from wordkin.measures.blended.blend import Blend
from wordkin.measures.blended.finder import OpenFinder
from wordkin.measures.blended.scorers import BlendedScorer, EmbeddingScorer
from wordkin.measures.scorer import Scorer
from wordkin.scoring.lexicon import Lexicon


class EmbeddedLexicon(Lexicon):
    __slots__ = ("_alone", "_blend")

    def __init__(self, base: Lexicon, embedding: Any, reopen: Any) -> None:
        super().__init__(base._network, base._languages, reopen)
        opened = open_embedding(embedding)
        self._blend = Blend(base.network, opened)
        self._alone = Blend(base.network, opened, alone=True)

    @property
    def has_embedding(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, with {self._blend.embedding.name}>"

    def _topic_plan(self, keywords: Mapping[str, Any]) -> Plan:
        plan = super()._topic_plan(keywords)
        return plan if plan.blend or self._blend.is_useless else replace(plan, blend=self._blend)

    def _make_plan(self, request: Request) -> Plan:
        scorer: Scorer
        if request.measure == EMBEDDING.name:
            blend = self._alone
            closed = replace(super()._make_plan(request._replace(measure="path")), measure=EMBEDDING)
            scorer = EmbeddingScorer(blend)
        else:
            blend = self._blend
            closed = super()._make_plan(request)
            if not closed.measure.pools_senses or request.rule or blend.is_useless:
                return closed
            scorer = BlendedScorer(self.network, request.settings, closed.measure.name, blend)
        closed.blend = blend
        left = OpenFinder(closed.left, blend)
        right = left if closed.right is closed.left else OpenFinder(closed.right, blend)
        return Plan(request, scorer, left, right, closed.measure, blend=blend, closed=closed)
