"""Terms to score, drawn from a seed."""

import random
from collections import Counter
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from wordkin.network.builtin import wordnet30
from wordkin.network.relations import CHILDREN
from wordkin.network.source import NOUN

# The stimuli and the feature verbs of Mitchell et al. 2008.
NOUNS = """bear cat cow dog horse arm eye foot hand leg apartment barn church house igloo arch chimney closet door
window coat dress pants shirt skirt bed chair desk dresser table ant bee beetle butterfly fly bottle cup glass knife
spoon bell key refrigerator telephone watch chisel hammer pliers saw screwdriver carrot celery corn lettuce tomato
airplane bicycle car train truck""".split()  # noqa: SIM905
VERBS = """see say taste wear open run near eat hear drive ride touch break enter move listen approach fill clean lift
rub smell fear push manipulate""".split()  # noqa: SIM905


class Workloads:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.network = wordnet30()

    def pairs(self, pool: list[str], count: int) -> tuple[list[str], list[str]]:
        return self.random.choices(pool, k=count), self.random.choices(pool, k=count)

    def sample(self, pool: list[str], count: int) -> list[str]:
        return self.random.sample(pool, count)

    @cached_property
    def noun_senses(self) -> list[str]:
        names = self.network.names
        return [names[synset] for synset in np.flatnonzero(self.network.pos == NOUN)]

    def _frequencies(self, nouns_only: bool) -> Counter[str]:
        network, found = self.network, Counter[str]()
        for word, pos, count in zip(network.words.tolist(), network.pos[network.synset], network.count, strict=True):
            if word.isalpha() and word.islower() and (pos == NOUN or not nouns_only):
                found[word] += int(count)
        return found

    @cached_property
    def common_nouns(self) -> list[str]:
        """The 5,000 most frequent in SemCor."""
        return [word for word, _ in self._frequencies(True).most_common(5000)]

    @cached_property
    def common_words(self) -> list[str]:
        return [word for word, _ in self._frequencies(False).most_common(5000)]

    @cached_property
    def rare_nouns(self) -> list[str]:
        return [word for word, count in self._frequencies(True).items() if not count]

    @cached_property
    def hubs(self) -> list[str]:
        """The 50 synsets with the most hyponyms."""
        children = np.bincount(self.network.relations.links(CHILDREN).source)
        return [self.network.names[synset] for synset in np.argsort(-children) if self.network.pos[synset] == NOUN][:50]

    @cached_property
    def mostly_unknown(self) -> list[str]:
        return self.common_nouns + [word[::-1] + "q" for word in self.common_nouns + self.rare_nouns[:5000]]

    def phrases(self, count: int, words: range = range(2, 5)) -> list[str]:
        """Of common words, so that nearly all are distinct and none is a term."""
        return [" ".join(self.sample(self.common_words, self.random.choice(words))) for _ in range(count)]

    def sentences(self, count: int) -> list[str]:
        """Definitions with their examples."""
        synsets = self.random.choices(range(len(self.network)), k=count)
        return [self.network.glosses[synset].replace('"', "") for synset in synsets]

    def misspelt(self, text: str) -> str:
        """With a letter changed in each word, never its first."""
        places = ((word, self.random.randint(1, len(word))) for word in text.split())
        return " ".join(word[:at] + self.random.choice(ascii_lowercase) + word[at + 1 :] for word, at in places)

    def made_up(self, count: int) -> list[str]:
        return ["".join(self.random.choices(ascii_lowercase, k=9)) for _ in range(count)]
