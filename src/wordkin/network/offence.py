"""The senses that a wordnet marks as slurs or as obscene."""

import re

import numpy as np

from wordkin.network.arrays import Network
from wordkin.network.extension import added_senses, appended
from wordkin.network.relations import WHOLE_SYNSET, Relation
from wordkin.runtime.cache import Arrays

_USAGES = {"ethnic_slur", "disparagement", "obscenity"}
# Many senses are marked only in their definitions.
_MARK = re.compile(
    r"\b(offensive|derogatory|disparaging|pejorative|contemptuous|insulting|racist|vulgar|obscene)\)?"
    r" (terms?|names?|words?|slang|reference) (for|of|to|used|applied)\b"
    r"|\((ethnic slur|slur|offensive|derogatory|disparaging|pejorative|vulgar|obscene)\)"
    r"|\bconsidered (offensive|derogatory)|\bterm of abuse"
)
# Words for people that have become slurs, or always were, and that WordNet 3.0 leaves unmarked.
_UNMARKED = {
    "negro", "negroid", "negress", "mongoloid", "mulatto", "quadroon", "octoroon", "squaw", "jewess", "hottentot",
    "retard", "retardate", "cripple", "midget", "bitch", "cunt", "slut", "whore", "sodomite", "homo",
    "oriental", "crippled",
}  # fmt: skip
_OF_PEOPLE = ("noun.person", "adj.all", "adj.pert")


def offensive(network: Network) -> np.ndarray:
    """By sense. An ontology that describes an offensive odour has none, and the user's own words are none."""

    def extend(base: Arrays) -> Arrays:
        return {"offensive": appended(base["offensive"], 0 * added_senses(network))}

    def build(network: Network) -> Arrays:
        if network.named_by_id:
            return {"offensive": np.zeros(len(network.synset), bool)}
        by_synset = np.array([bool(_MARK.search(gloss.partition('"')[0])) for gloss in network.glosses.tolist()])
        links = network.relations.links([Relation.USAGE])
        usages = [usage for usage in set(links.target.tolist()) if _USAGES.intersection(network.words_of(usage))]
        marked = np.isin(links.target, usages)
        by_word = links.source_sense != WHOLE_SYNSET
        by_synset[links.source[marked & ~by_word]] = True
        by_sense = by_synset[network.synset]
        by_sense[links.source_sense[marked & by_word]] = True
        is_listed = np.array([word.lower() in _UNMARKED for word in network.words.tolist()])
        of_people = np.isin(network.lexfile, list(map(network.lexnames.index, _OF_PEOPLE)))
        return {"offensive": by_sense | (is_listed & of_people[network.synset])}

    return network.extensible("offensive-senses", build, extend)["offensive"]
