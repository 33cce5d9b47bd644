"""Corpus frequencies of synsets, each including those of its descendants, as WordNet::Similarity keeps them."""

import re

import numpy as np

from wordkin import ragged
from wordkin.errors import WordkinError
from wordkin.files import PathLike
from wordkin.lexicon.network import Network
from wordkin.lexicon.source import CHILDREN, PARENTS
from wordkin.lexicon.taxonomy import cycles, top_down
from wordkin.tables import read_text

_COUNT_LINE = re.compile(r"(\d{1,8})([nv])\s+(\d+\.?\d*(?:e[-+]?\d\d?)?)(?:\s+ROOT)?", re.IGNORECASE)


def semcor_frequencies(network: Network) -> np.ndarray:
    """By synset, summed down the hyponym links from the tops: a descendant counts once for each route to it."""
    links = network.links(*CHILDREN)
    acyclic = cycles(links.target, links.source) < 0
    child, parent = links.target[acyclic], links.source[acyclic]
    starts = ragged.starts_by(parent, len(network))
    by_level = [ragged.items_of(starts, level)[1] for level in top_down(child, parent, len(network))]
    reached = np.bincount(network.links(*PARENTS).source, minlength=len(network)) == 0
    for link in by_level:
        reached[child[link[reached[parent[link]]]]] = True
    frequency = network.synset_counts()
    for link in reversed(by_level):
        np.add.at(frequency, parent[link], frequency[child[link]])
    return frequency * reached


def read_counts(network: Network, path: PathLike) -> np.ndarray:
    """By synset, from a file of lines such as `1740n 128767 ROOT` under a `wnver::` line."""
    counts = {}
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if found := _COUNT_LINE.fullmatch(line):
            counts[f"{found[1]:0>8}-{found[2].lower()}"] = float(found[3])
        elif line and not line.lower().startswith("wnver::"):
            raise WordkinError(f"{path}, line {number}: expected a count such as '1740n 128767', not {line[:40]!r}")
    if not any(counts.values()):
        raise WordkinError(f"{path} holds no counts")
    ids = network.ids.tolist()
    if (matching := len(counts.keys() & ids)) < len(counts):
        raise WordkinError(
            f"{path} was counted for another wordnet: only {matching:,} of its {len(counts):,} offsets"
            f" are in {network.title}"
        )
    return np.array([counts.get(each, 0.0) for each in ids])
