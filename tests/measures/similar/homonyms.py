"""A sample of unrelated senses of one word, drawn by a rule that owes nothing to the measures."""

import re
from collections import defaultdict

import numpy as np

import wordkin
from wordkin.network.relations import Relation
from wordkin.text.glosses import definition
from wordkin.text.stopwords import STOPWORDS


def unrelated_senses():
    """Two random senses of each noun that SemCor has twice, if they are in different lexicographer files and they
    and their linked synsets share no word but that noun in their names and definitions."""
    network = wordkin.load().network
    linked = network.relations.between_synsets(Relation, both_ways=True)
    senses_of = defaultdict(list)
    for sense in np.flatnonzero(network.pos[network.synset] == 0).tolist():
        senses_of[network.words[sense]].append(sense)

    def stems(synset):
        around = [synset, *linked.follow(np.array([synset]))[1]]
        text = " ".join(" ".join([definition(network.glosses[each]), *network.words_of(each)]) for each in around)
        return {word[:5] for word in re.findall("[a-z]+", text.lower()) if word not in STOPWORDS}

    random = np.random.default_rng(0)
    pairs = []
    for word, senses in senses_of.items():
        if word.isalpha() and word.islower() and len(senses) > 1 and network.count[senses].sum() > 1:
            a, b = network.synset[random.choice(senses, 2, replace=False)]
            if network.lexfile[a] != network.lexfile[b] and stems(a) & stems(b) <= {word[:5]}:
                pairs.append((network.names[a], network.names[b]))
    return tuple(map(list, zip(*pairs, strict=True)))
