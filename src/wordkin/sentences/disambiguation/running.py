"""Chooses the senses of the words in running text."""

from collections.abc import Mapping

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.network.lookup.terms import Terms
from wordkin.network.lookup.vocabulary import NAMED, kinds
from wordkin.network.source import POS_LETTERS, POS_NAMES
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation import tagger
from wordkin.sentences.disambiguation.model import Decision, weighted, weights
from wordkin.sentences.disambiguation.passages import Passages
from wordkin.sentences.disambiguation.usage import NEIGHBOURS, Usage, beside
from wordkin.sentences.disambiguation.votes import Votes
from wordkin.sentences.disambiguation.windows import WINDOWS, Windows, Words, window_bounds
from wordkin.vectorspace.readings import OWN_KINDS

MEASURED_REACH = 4  # content words to each side that a measure is asked about
_KINDS_OF_POS = np.array([kinds(range(NAMED + 1), pos) for pos in POS_LETTERS])


class Running:
    """The evidence on some passages' words."""

    def __init__(self, usage: Usage, passages: Passages) -> None:
        self.usage = usage
        self.candidates = candidates = passages.candidates
        forms = passages.forms
        token = passages.token
        sense = candidates.sense
        pos = usage.network.pos[usage.network.synset[sense]]
        grammar = usage.grammar(passages.tokens, token, candidates)
        case = passages.capital[token][candidates.word] * usage.capitalised[sense]
        self.features = usage.traits(sense) | grammar | {name: pos == k for k, name in enumerate(POS_NAMES) if k}
        self.features |= {"own spelling": candidates.is_own, "name with a capital": case > 0, "name without": case < 0}
        # The tagger mends what the features get wrong, so it is added to their weighted sum.
        self.mending = np.zeros(len(sense))
        if passages.english and (np.diff(pos)[np.diff(candidates.word) == 0] != 0).any():
            self.mending = tagger.odds(passages.spellings, passages.tokens, token)[candidates.word, pos]

        familiarity = usage.familiarity(sense) + self.mending
        likeliest = ragged.best_of(candidates.word, familiarity + sum(grammar.values()))
        spans = passages.terms.spans.copy()
        spans[:, 2] &= _KINDS_OF_POS[pos[likeliest]] & np.where(candidates.is_own[likeliest], OWN_KINDS, ~OWN_KINDS)
        identity = forms.identity[passages.form]
        self.words = Words(
            text=passages.text[token],
            sentence=passages.sentence[token],
            identity=identity[token],
            neighbours=np.column_stack([beside(identity, passages.sentence, token, gap) for gap in NEIGHBOURS]),
            lemma=sense[likeliest],
            terms=Terms(passages.terms.entries, spans),
        )

    def by_topics(self) -> Decision:
        fitted = weights("text")
        windows = self.windows(fitted)
        scores = weighted(self.features | windows.features, fitted) + windows.topical + self.mending
        synset = self.usage.network.synset[self.candidates.sense]
        return Decision(self.candidates, scores, lambda word, a, b: windows.support(word, synset[a], synset[b]))

    def windows(self, fitted: Mapping[str, float]) -> Windows:
        return Windows(self.usage, self.words, self.candidates, [fitted[name] for name in WINDOWS])

    def by_measure(self, plan: Plan) -> Decision:
        votes = self.votes(plan)
        scores = weighted(self.features | {"votes": votes.total}, weights("text by measure")) + self.mending
        return Decision(self.candidates, scores, votes.support)

    def votes(self, plan: Plan) -> Votes:
        words = self.words
        return Votes(plan, self.candidates, words.terms, words.lemma, *window_bounds(words.text, MEASURED_REACH))
